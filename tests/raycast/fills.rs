//! Checks the colours of areas.

use std::f64::consts::TAU;

use scenec::{Figure, Format, Rendering};

use crate::camera::{HEIGHT, WIDTH};
use crate::common::{self, Picture, Pixels, Point, Random, Rgb};
use crate::ink;
use crate::scene::{BACKGROUND, Fault, Scene};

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

/// One place in each 4 px square of the canvas.
fn scattered() -> impl Iterator<Item = Point> {
    let (mut random, columns) = (Random(1), WIDTH as u32 / 4);
    (0..columns * (HEIGHT as u32 / 4)).map(move |cell| {
        [cell % columns, cell / columns].map(|at| f64::from(4 * at) + random.between(-0.5, 3.5))
    })
}

/// Whether a place is more than a pixel from any boundary.
fn is_settled(scene: &Scene, place: Point) -> bool {
    let (layers, ray) = (scene.layers_at(place), scene.camera.ray(place));
    let mut near =
        around(place, 1.0, 24).chain(around(place, 0.5, 12)).chain(around(place, 0.2, 8));
    near.all(|near| scene.layers_at(near) == layers)
        && scene.close_calls(place, false).is_empty()
        && !scene.is_clipped(ray, &scene.cast(ray))
}

fn compare(scene: &Scene, kind: &'static str, at: Point, drawn: Rgb) -> Option<Fault> {
    let truth = scene.through(&scene.layers_at(at), BACKGROUND);
    (!alike(drawn, truth) && is_settled(scene, at)).then(|| Fault {
        kind,
        at,
        detail: format!("{drawn:?} should be {truth:?}"),
    })
}

pub fn in_svg(scene: &Scene, picture: &Picture) -> Vec<Fault> {
    scattered().filter_map(|at| compare(scene, "wrong fill", at, picture.fill_at(at))).collect()
}

pub fn in_ppm(scene: &Scene, figure: &Figure, picture: &Picture) -> Vec<Fault> {
    let pixels = Pixels::from_ppm(&figure.render(Format::Ppm, &Rendering::default()).unwrap());
    let is_inked = |at| ink::pens(picture).any(|pen| pen.distance_to(at) < pen.width / 2.0 + 1.5);
    (scattered().map(|at| at.map(f64::round)))
        .filter_map(|at| {
            compare(scene, "wrong pixel", at, pixels.at(at[0] as usize, at[1] as usize))
        })
        .filter(|fault| !is_inked(fault.at))
        .collect()
}

/// Pixels well inside opaque shapes through which the page shows, in a lit, anti-aliased picture.
pub fn leaks_when_shaded(scene: &Scene) -> Vec<Fault> {
    let figure = common::figure(&scene.text_with("none", "auto"));
    let pixels = Pixels::from_png(&figure.render(Format::Png, &Rendering::default()).unwrap());
    let is_covered = |at: Point| {
        let (last, ray) = (scene.layers_at(at).pop(), scene.camera.ray(at));
        last.is_some_and(|face| scene.is_opaque(face) && scene.face(face).fill.is_some())
            && !scene.is_clipped(ray, &scene.cast(ray))
    };
    let is_inside = |at: Point| {
        let rings = [1.5, 1.0, 0.6, 0.3].into_iter().flat_map(|radius| around(at, radius, 24));
        std::iter::once(at).chain(rings).all(is_covered) && scene.close_calls(at, false).is_empty()
    };
    let alpha = |x: usize, y: usize| pixels.rgba[y * pixels.width + x][3];
    // A seam is partly covered; a hole is wide enough for a sparser search.
    (pixels.places())
        .filter(|&(x, y)| alpha(x, y) < 230 && (alpha(x, y) > 0 || (x % 3, y % 3) == (0, 0)))
        .map(|(x, y)| ([x as f64, y as f64], alpha(x, y)))
        .filter(|&(at, _)| is_inside(at))
        .map(|(at, alpha)| Fault { kind: "leak when shaded", at, detail: format!("alpha {alpha}") })
        .collect()
}
