//! Checks cast shadows, by a second ray from each point seen toward the light.

use crate::camera::{HEIGHT, Ray, WIDTH};
use crate::common::{Picture, Point, Random};
use crate::coverage::Coverage;
use crate::dice::Dice;
use crate::fills::{alike, around};
use crate::scene::{BACKGROUND, FACETING, FaceId, Hidden, Scene};
use crate::{Vec3, body::Body, general, special, spell, xyz};

/// How far off its face a ray toward the light starts, so as not to meet that face at once.
const CLEARANCE: f64 = 1e-4;
/// Where a curved face has a smaller cosine than this with the light or the eye, a facet's error moves
/// a shadow's edge by pixels.
const GRAZING: f64 = 0.15;

/// A point that the eye sees directly, on an opaque face.
struct Spot {
    face: FaceId,
    point: Vec3,
    /// On the viewer's side.
    normal: Vec3,
    is_grazed: bool,
}

fn spot(scene: &Scene, place: Point) -> Option<Spot> {
    let ray = scene.camera.ray(place);
    let hits = scene.cast(ray);
    let hit =
        hits.first().filter(|hit| scene.is_opaque(hit.face) && !scene.is_clipped(ray, &hits))?;
    let point = ray.at(hit.distance);
    let normal = scene.face(hit.face).normal(point);
    let cosine = normal.dot(ray.along);
    Some(Spot {
        face: hit.face,
        point,
        normal: normal * -cosine.signum(),
        is_grazed: cosine.abs() < GRAZING,
    })
}

fn is_lit(scene: &Scene, Spot { point, normal, .. }: &Spot, toward: Vec3, nudge: Vec3) -> bool {
    let ray = Ray { from: *point + *normal * CLEARANCE + nudge, along: toward };
    normal.dot(toward) > 0.0
        && !scene.cast(ray).iter().any(|hit| hit.distance > 0.0 && scene.is_opaque(hit.face))
}

/// Whether the verdict at a place holds for a pixel round it, and for facets as for true surfaces.
fn is_settled(scene: &Scene, place: Point, own: &Spot, toward: Vec3) -> bool {
    let (lit, is_curved) =
        (is_lit(scene, own, toward, Vec3::ZERO), scene.face(own.face).is_curved());
    let agrees =
        |near: Spot| near.face == own.face && is_lit(scene, &near, toward, Vec3::ZERO) == lit;
    let (u, v) = own.normal.any_orthonormal_pair();
    let cosine = own.normal.dot(toward).abs();
    let play = FACETING * scene.camera.pixel_at(own.point) / cosine.max(GRAZING);
    let play = if is_curved { 2.0 * play } else { play };
    let (a, b) = (u * play, v * play);
    !(is_curved && (own.is_grazed || cosine < GRAZING))
        && [0.3, 1.0]
            .iter()
            .flat_map(|&by| around(place, by, 16))
            .all(|at| spot(scene, at).is_some_and(agrees))
        && (is_curved
            || around([0.0; 2], 1.0, 8)
                .all(|[x, y]| is_lit(scene, own, toward, a * x + b * y) == lit))
        && (!is_curved
            || [1.0, 2.0].iter().all(|&by| {
                let lift = own.normal * FACETING * scene.camera.pixel_at(own.point) * by / 2.0;
                around([0.0; 2], 1.0, 8).all(|[x, y]| {
                    let (u, v) = toward.any_orthonormal_pair();
                    is_lit(scene, own, toward, lift + (u * x + v * y) * lift.length()) == lit
                })
            }))
}

/// The places that are wrong, and how many were in a cast shadow.
fn judge(scene: &Scene, text: &str, toward: Vec3) -> (Vec<Point>, usize) {
    const PITCH: usize = 4;
    let picture = Picture::parse(&scene.compile(text).unwrap().svg());
    let (coverage, mut random) = (Coverage::new(&picture), Random(1));
    let (mut wrong, mut cast) = (Vec::new(), 0);
    for x in (0..WIDTH as usize - PITCH).step_by(PITCH) {
        for y in (0..HEIGHT as usize - PITCH).step_by(PITCH) {
            let place = [x, y].map(|at| at as f64 + random.between(0.0, PITCH as f64));
            let Some(own) = spot(scene, place) else { continue };
            let lit = is_lit(scene, &own, toward, Vec3::ZERO);
            cast += usize::from(!lit && own.normal.dot(toward) > 0.0);
            let plain = scene.through(&[own.face], BACKGROUND);
            if alike(coverage.over(BACKGROUND, 0, place), plain) != lit
                && is_settled(scene, place, &own, toward)
            {
                wrong.push(place);
            }
        }
    }
    (wrong, cast)
}

/// `SHADOW_SEEDS=200` tries more than the usual few.
fn agree(bodies: fn(&mut Dice) -> Vec<Body>, is_special: bool) {
    let seeds = std::env::var("SHADOW_SEEDS").map_or(5, |count| count.parse().unwrap());
    let (mut reports, mut cast) = (Vec::new(), 0);
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        dice.glass = if seed % 3 == 2 { 0.3 } else { 0.0 };
        let bodies = bodies(&mut dice);
        let camera = if is_special { dice.plain_camera() } else { dice.camera() };
        let light = match is_special {
            true => {
                dice.pick(&[xyz(0, 0, 1), xyz(1, 1, 1), xyz(1, 0, 1), xyz(0, -1, 0), xyz(2, -1, 2)])
            }
            false => dice.vector(1.0),
        };
        let scene = Scene::new(camera, Hidden::None, bodies);
        let text = format!("light {}\nshadow\n{}", spell(light), scene.text());
        let (wrong, own) = judge(&scene, &text, light.normalize());
        cast += own;
        if let Some(first) = wrong.first() {
            reports.push(format!(
                "# seed {seed}: {} places, such as {first:.1?}\n{text}",
                wrong.len()
            ));
        }
    }
    assert!(reports.is_empty(), "{}", reports.join("\n"));
    assert!(cast > 0, "no scene had a cast shadow");
}

macro_rules! families {
    ($position:ident $is_special:literal: $($name:ident)*) => {$(
        #[test]
        fn $name() {
            agree($position::$name, $is_special);
        }
    )*};
}

families!(general false: sheets polyhedra touching round_solids surfaces cuts booleans tubes revolves);
families!(special true: coincident patches tangent lattice_round_solids lattice_polyhedra shells);
