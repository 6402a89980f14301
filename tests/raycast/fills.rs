//! Checks the colours of areas.

use std::f64::consts::TAU;

use scenec::{Figure, Format, Rendering};

use crate::camera::{HEIGHT, WIDTH, on_canvas};
use crate::common::{Pixels, Point, Random, Rgb};
use crate::coverage::Coverage;
use crate::ink;
use crate::scene::{BACKGROUND, ENOUGH_FAULTS, Fault, Scene};

/// Lays colours with their opacities on `below`, the lowest first.
pub fn composite(below: Rgb, layers: impl Iterator<Item = (Rgb, f64)>) -> Rgb {
    let blended = layers.fold(below.map(f64::from), |below, (above, opacity)| {
        [0, 1, 2].map(|i| below[i] + (f64::from(above[i]) - below[i]) * opacity)
    });
    blended.map(|channel| channel.round() as u8)
}

/// Each layer may be rounded to 8 bits.
pub fn alike(a: Rgb, b: Rgb) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 3)
}

/// Places evenly round a centre, on no line that a symmetric scene favours.
pub fn around([x, y]: Point, radius: f64, count: u32) -> impl Iterator<Item = Point> {
    (0..count).map(move |step| {
        let (sin, cos) = libm::sincos(0.37 + TAU * f64::from(step) / f64::from(count));
        [x + radius * cos, y + radius * sin]
    })
}

/// Places close enough together to meet any slit or sliver that reaches into a square.
fn fence([x, y]: Point, half_side: f64) -> impl Iterator<Item = Point> {
    let along = (-100..=100).map(move |step| f64::from(step) / 100.0 * half_side);
    along.flat_map(move |by| {
        [-half_side, 0.0, half_side]
            .into_iter()
            .flat_map(move |off| [[x + by, y + off], [x + off, y + by]])
    })
}

/// One place in each square of the canvas with this side.
fn scattered(side: u32) -> impl Iterator<Item = Point> {
    let (mut random, columns) = (Random(1), WIDTH as u32 / side);
    (0..columns * (HEIGHT as u32 / side)).map(move |cell| {
        [cell % columns, cell / columns]
            .map(|at| f64::from(side * at) + random.between(0.0, side.into()) - 0.5)
    })
}

/// The middle of each ring of fill, since a wrong one may be too small for scattered places.
fn middles(coverage: &Coverage) -> impl Iterator<Item = Point> {
    let rings = coverage.picture.fills().flat_map(|fill| &fill.subpaths);
    let middle = |ring: &Vec<Point>| {
        [0, 1].map(|i| ring.iter().map(|corner| corner[i]).sum::<f64>() / ring.len() as f64)
    };
    rings.map(middle).filter(|&place| on_canvas(place, 0.0))
}

/// Whether the ray grazes a face that shows. Where two outlines only just overlap, facets may open
/// a slit between them.
fn is_by_outline(scene: &Scene, place: Point) -> bool {
    /// Below this cosine, a curve of radius 50 px is within a quarter of a pixel of its outline.
    const GRAZING: f64 = 0.1;
    let (ray, shown) = (scene.camera.ray(place), scene.layers_at(place).len());
    scene.cast(ray).iter().take(shown).any(|hit| {
        let face = scene.face(hit.face);
        face.is_curved() && face.normal(ray.at(hit.distance)).dot(ray.along).abs() < GRAZING
    })
}

/// Whether a place is more than a pixel from any boundary.
fn is_settled(scene: &Scene, place: Point) -> bool {
    let (layers, ray) = (scene.layers_at(place), scene.camera.ray(place));
    let mut near =
        around(place, 1.0, 24).chain(around(place, 0.5, 12)).chain(around(place, 0.2, 8));
    near.all(|near| scene.layers_at(near) == layers)
        && !is_by_outline(scene, place)
        && !scene.is_clipped(ray, &scene.cast(ray))
        && fence(place, 0.7).all(|near| scene.layers_at(near) == layers)
}

fn compare(scene: &Scene, kind: &'static str, at: Point, drawn: Rgb) -> Option<Fault> {
    let truth = scene.through(&scene.layers_at(at), BACKGROUND);
    (!alike(drawn, truth) && is_settled(scene, at)).then(|| Fault {
        kind,
        at,
        detail: format!("{drawn:?} should be {truth:?}"),
    })
}

pub fn in_svg(scene: &Scene, coverage: &Coverage) -> Vec<Fault> {
    let inks = ink::index(coverage.picture);
    let is_inked = |at: Point| {
        let mut near = inks.near(at, ink::WIDEST);
        near.any(|(gap, ink)| gap < ink.pen.width / 2.0 && ink.pen.dashes.is_empty())
    };
    // A hairline of fill under a stroke is no part of the picture.
    (middles(coverage).chain(scattered(6)))
        .filter_map(|at| compare(scene, "wrong fill", at, coverage.over(BACKGROUND, 0, at)))
        .filter(|fault| !is_inked(fault.at))
        .take(ENOUGH_FAULTS)
        .collect()
}

pub fn in_ppm(scene: &Scene, figure: &Figure, coverage: &Coverage) -> Vec<Fault> {
    let pixels = Pixels::from_ppm(&figure.render(Format::Ppm, &Rendering::default()).unwrap());
    let inks = ink::index(coverage.picture);
    let is_inked = |at: Point| {
        inks.near(at, ink::WIDEST + 1.5).any(|(gap, ink)| gap < ink.pen.width / 2.0 + 1.5)
            || around(at, 1.0, 8).any(|at| coverage.heads_at(at).next().is_some())
    };
    (scattered(8).map(|at| at.map(f64::round)).filter(|&at| !is_inked(at)))
        .filter_map(|at| {
            compare(scene, "wrong pixel", at, pixels.at(at[0] as usize, at[1] as usize))
        })
        .take(ENOUGH_FAULTS)
        .collect()
}

/// Pixels well inside opaque shapes through which the page shows, in a lit, anti-aliased picture.
pub fn leaks_when_shaded(scene: &Scene, coverage: &Coverage) -> Vec<Fault> {
    /// Two fills that meet exactly leave up to a quarter of a pixel bare, as each covers half. The
    /// stroke over their join covers at least half of that.
    const UNDER_A_FRINGE: u8 = 223;
    let inks = ink::index(coverage.picture);
    let is_fringe = |at: Point| inks.near(at, 0.7).any(|(_, ink)| ink.pen.dashes.is_empty());
    let figure = scene.compile(&scene.text_with("none", "auto")).unwrap();
    let pixels = Pixels::from_png(&figure.render(Format::Png, &Rendering::default()).unwrap());
    let is_covered = |at: Point| {
        let (last, ray) = (scene.layers_at(at).pop(), scene.camera.ray(at));
        last.is_some_and(|face| scene.is_opaque(face) && scene.face(face).fill.is_some())
            && !scene.is_clipped(ray, &scene.cast(ray))
    };
    let is_inside = |at: Point| {
        let rings = [1.5, 1.0, 0.6, 0.3].into_iter().flat_map(|radius| around(at, radius, 24));
        rings.chain(fence(at, 1.0)).all(is_covered) && !is_by_outline(scene, at)
    };
    let alpha = |x: usize, y: usize| pixels.rgba[y * pixels.width + x][3];
    // A seam is partly covered; a hole is wide enough for a sparser search.
    (pixels.places())
        .filter(|&(x, y)| alpha(x, y) < 230 && (alpha(x, y) > 0 || (x % 5, y % 5) == (0, 0)))
        .map(|(x, y)| ([x as f64, y as f64], alpha(x, y)))
        .filter(|&(at, alpha)| !(alpha >= UNDER_A_FRINGE && is_fringe(at)) && is_inside(at))
        .take(ENOUGH_FAULTS)
        .map(|(at, alpha)| Fault { kind: "leak when shaded", at, detail: format!("alpha {alpha}") })
        .collect()
}
