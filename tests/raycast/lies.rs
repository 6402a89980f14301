//! Each check must notice when the text and the description disagree.

use crate::body::{Body, Look};
use crate::camera::Camera;
use crate::cases::painted;
use crate::common::Picture;
use crate::convex::Convex;
use crate::dice::INKS;
use crate::plots::{Height, Profile, Turn, UNIT, coiled_tube};
use crate::scene::{Hidden, Scene};
use crate::shapes::{self, cuboid, dot, line, plane, sphere};
use crate::strokes::{doubled, specks};
use crate::{Vec3, xyz};

fn honest() -> Scene {
    let mut bodies = painted([
        cuboid(xyz(-1, -1, -1), xyz(0.5, 0.5, 0.5)),
        sphere(xyz(0.2, 0, 0.2), 0.8),
        line(&[xyz(-2, -2, 0), xyz(-2, 1, 0)]),
        dot(xyz(0, 0, 2)),
        dot(xyz(0, 0, 0)),
        plane(xyz(1.5, -0.5, -0.5), Vec3::X, 1.5),
    ]);
    bodies[5].look.opacity = 0.5;
    bodies[5].text += " opacity=0.5";
    Scene::new(Camera::orbit(30.0, 20.0), Hidden::None, bodies)
}

#[test]
fn the_honest_scene_passes() {
    let faults = honest().faults(true);
    assert!(faults.is_empty(), "\n{}", honest().report(&faults));
}

#[test]
fn each_lie_is_caught() {
    for (truth, lie, kinds) in [
        (") 0.8 ", ") 0.92 ", &["wrong fill", "wrong pixel", "missing ink", "stray ink"][..]),
        (") 0.8 ", ") 0.8 crossings=false ", &["missing ink"]),
        (") 0.8 ", ") 0.8 opacity=0.5 ", &["leak when shaded"]),
        ("(-2,1,0)", "(-2,1,0) hidden=solid", &["stray ink"]),
        ("(-2,1,0)", "(-2,1,0) dashed", &["missing ink", "stray ink"]),
        ("(-2,1,0) #000000", "(-2,1,0) #000020", &["wrong ink colour"]),
        ("opacity=0.5", "opacity=0.45", &["wrong fill", "wrong ink colour"]),
        ("point (0,0,2)", "point (0,0,2.01)", &["missing dot"]),
        ("point (0,0,0)", "point (0,0,0) hidden=solid", &["stray dot"]),
    ] {
        let mut scene = honest();
        scene.bodies.iter_mut().for_each(|body| body.text = body.text.replace(truth, lie));
        let faults = scene.faults(true);
        for kind in kinds {
            assert!(faults.iter().any(|fault| fault.kind == *kind), "no {kind} for {lie}");
        }
    }
}

/// The kinds of fault found when `drawn` is compiled and `described` is what rays meet.
fn kinds(camera: Camera, described: &[Body], drawn: &[Body]) -> Vec<&'static str> {
    let mut bodies = described.to_vec();
    bodies.iter_mut().for_each(|body| body.text.clear());
    bodies[0].text = drawn.iter().map(|body| body.text.clone() + "\n").collect();
    bodies[0].files = drawn.iter().flat_map(|body| body.files.clone()).collect();
    let faults = Scene::new(camera, Hidden::None, bodies).faults(false);
    let mut kinds: Vec<_> = faults.iter().map(|fault| fault.kind).collect();
    kinds.dedup();
    kinds
}

fn inked(body: Body, ink: usize) -> Body {
    body.painted(Look { fill: None, ink: Some(INKS[ink]), opacity: 1.0 })
}

#[test]
fn a_wrong_plot_or_polyhedron_is_caught() {
    let spike = |top: f64| {
        Convex::around(&[xyz(1, 0, 0), xyz(0, 1, 0), xyz(-1, -1, 0), xyz(0, 0, top)]).unwrap()
    };
    let waves = |lines| Height::wave(0.2, 2.0, 1.0).graph([UNIT; 2], lines);
    for [truth, lie] in [
        [spike(1.5).hull(), spike(1.6).hull()],
        [spike(1.5).mesh(), spike(1.6).mesh()],
        [spike(1.5).smooth_mesh(), spike(1.5).mesh()],
        [0.2, 0.24].map(|tube| coiled_tube(0.2, tube, Turn(0, 3))),
        [0.5, 0.55].map(|top| Profile::VASE.revolve(2, [-1.0, top], 0)),
        [waves(5), waves(3)],
        [waves(3), waves(5)],
    ] {
        let ([truth, lie], camera) =
            ([truth, lie].map(|body| painted([body])), Camera::orbit(30.0, 20.0));
        assert_eq!(kinds(camera.clone(), &truth, &truth), [""; 0], "{}", truth[0].text);
        assert_ne!(kinds(camera, &truth, &lie), [""; 0], "{}", lie[0].text);
    }
}

/// Each picture is drawn from shapes that do not coincide, so this does not rest on the compiler's
/// handling of those that do.
#[test]
fn of_coincident_surfaces_the_later_must_show_with_its_border_and_no_crossing() {
    let camera = || Camera::orbit(30.0, 20.0);
    let band = |heights| Profile::VASE.patch(Turn::WHOLE, heights, 0);
    let described = painted([band([-0.5, 0.5]), band([0.0, 0.5])]);
    let abutting = painted([band([-0.5, 0.0]), band([0.0, 0.5])]);
    assert_eq!(kinds(camera(), &described, &abutting), [""; 0]);
    assert_eq!(kinds(camera(), &described, &described[..1]), ["missing ink", "wrong fill"]);
    let scribble = inked(shapes::circle(Vec3::Z / 4.0, Profile::VASE.radius(0.25), Vec3::Z), 0);
    assert_eq!(kinds(camera(), &described, &[abutting, vec![scribble]].concat()), ["stray ink"]);
}

#[test]
fn surfaces_that_touch_must_have_no_line() {
    let camera = || Camera::orbit(30.0, 60.0);
    let trough = Height::new("y^2/4", |_, y| y * y / 4.0);
    let described = painted([trough.graph([UNIT; 2], 0), plane(Vec3::ZERO, Vec3::Z, 1.0)]);
    assert_eq!(kinds(camera(), &described, &described[..1]), [""; 0]);
    let along = inked(line(&[xyz(-0.4, 0, 0), xyz(0.4, 0, 0)]), 0);
    assert_eq!(kinds(camera(), &described, &[described[0].clone(), along]), ["stray ink"]);
}

#[test]
fn a_crossing_must_be_whole_through_a_saddle_and_where_it_glances() {
    let camera = || Camera::orbit(20.0, 70.0);
    for (text, at, lines) in [
        ("x*y/2", (|x, y| x * y / 2.0) as fn(f64, f64) -> f64, &[Vec3::X, Vec3::Y][..]),
        ("y^3/2", |_, y| y * y * y / 2.0, &[Vec3::X]),
        ("y/20", |_, y| y / 20.0, &[Vec3::X]),
    ] {
        let described =
            painted([Height::new(text, at).graph([UNIT; 2], 0), plane(Vec3::ZERO, Vec3::Z, 2.4)]);
        let mut bare = described.clone();
        bare[0].text += " crossings=false";
        let lacks_ink = |gap: f64| {
            let halves = lines.iter().flat_map(|&end| [end, -end]);
            let halves = halves.map(|end| inked(line(&[end * gap, end]), 0));
            let drawn: Vec<_> = bare.iter().cloned().chain(halves).collect();
            kinds(camera(), &described, &drawn).contains(&"missing ink")
        };
        assert_eq!([lacks_ink(0.0), lacks_ink(0.05)], [false, true], "{text}");
    }
}

#[test]
fn the_wrong_ink_on_top_is_caught() {
    let front = || Camera::orbit(0.0, 0.0);
    let level = |x: f64| inked(line(&[xyz(x, -1, 0), xyz(x, 1, 0)]).widened(2.5), 1);
    let overs: [fn(f64) -> Body; 3] = [
        |x| line(&[xyz(x, 0, -1), xyz(x, 0, 1)]),
        |x| dot(xyz(x, 0, 0)),
        |x| shapes::arrow(xyz(x, 0, -1), xyz(x, 0, 0.1)),
    ];
    for (kind, over) in overs.into_iter().enumerate() {
        let over = |x: f64| inked(over(x), 2);
        let drawn = [level(0.0), over(1.0)];
        assert_eq!(kinds(front(), &[over(0.5), level(0.0)], &drawn), [""; 0]);
        assert_eq!(kinds(front(), &[level(0.0), over(-0.5)], &drawn), ["farther ink on top"]);
        if kind < 2 {
            // At equal depth the later wins, unless it yields as axes do.
            assert_eq!(kinds(front(), &[level(0.0), over(0.0)], &drawn), [""; 0]);
            assert_eq!(kinds(front(), &[over(0.0), level(0.0)], &drawn), ["earlier ink on top"]);
            let axis = Body { yields: true, ..over(0.0) };
            assert_eq!(kinds(front(), &[level(0.0), axis], &drawn), ["axes or grid on top"]);
        }
    }
}

#[test]
fn untidy_strokes_are_caught() {
    let count = |data: &str| {
        let path = format!(r##"<path stroke="#000" d="{data}"/>"##);
        let picture = Picture::parse(&format!(r#"<svg width="99" height="99">{path}</svg>"#));
        (doubled(&picture).len(), specks(&picture).len())
    };
    assert_eq!(count("M9 9h50v50h-50zM0 30h70"), (0, 0));
    assert_eq!(count("M9 9h50M40 9h50"), (2, 0));
    assert_eq!(count("M9 9h50M70 9h.3"), (0, 1));
}
