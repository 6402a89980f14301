//! A canvas of a fixed scale, on which pixels can be turned back into the view's coordinates.

use super::{Picture, Point, picture};

/// Pixels for each unit.
pub const SCALE: f64 = 100.0;

/// The statements that set that canvas up.
pub fn preamble(view: &str) -> String {
    format!("view {view}\ncanvas 801 801 scale={SCALE} origin=(400,400)\n")
}

pub fn plotted(view: &str, shapes: &str) -> Picture {
    picture(&format!("{}{shapes}\n", preamble(view)))
}

pub fn units([x, y]: Point) -> Point {
    [(x - 400.0) / SCALE, (400.0 - y) / SCALE]
}

pub fn pixel([h, v]: Point) -> Point {
    [400.0 + h * SCALE, 400.0 - v * SCALE]
}
