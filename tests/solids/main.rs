//! Solids, meshes, cuts and booleans, from scene text to picture.

#[path = "../common/mod.rs"]
mod common;
mod meshes;
mod outlines;
mod sections;

use common::{Picture, Point, distance};

/// Looks along −x at 100 pixels a unit, with no shading.
const FRONT: &str = "view front\ncanvas 601 601 scale=100\nset shade=none\n";

/// The pixel of (y, z) in that view.
fn pixel(y: f64, z: f64) -> Point {
    [300.0 + 100.0 * y, 300.0 - 100.0 * z]
}

/// The length of all strokes, in pixels.
fn ink(picture: &Picture) -> f64 {
    picture.strokes().flat_map(|stroke| stroke.segments()).map(|[a, b]| distance(a, b)).sum()
}

#[track_caller]
fn assert_ink(picture: &Picture, expected: f64) {
    let found = ink(picture);
    assert!((found - expected).abs() < 0.002 * expected, "{found} px of strokes, not {expected}");
}
