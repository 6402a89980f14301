//! Recognises segments that lie on one line.

use crate::base::geometry::Vec2;

/// No drawing favours this direction, so rounding never flips a line that matters.
const FORWARD: Vec2 = Vec2::new(0.913_545, 0.406_737);

/// The same for segments on one line, whichever way they run. Rounding may, very rarely, give such
/// segments different keys, so callers must treat a miss as harmless.
pub fn line_key(a: Vec2, b: Vec2) -> u64 {
    let (from, to) = if (b - a).dot(FORWARD) > 0.0 { (a, b) } else { (b, a) };
    let along = to - from;
    let direction = along / (along.x.abs() + along.y.abs());
    // The odd offsets keep round numbers away from the edges of cells.
    let cell = |value: f64, cells: f64| (value * cells + (1u64 << 40) as f64 + 0.37) as u64;
    let turn = cell(direction.perp_dot(FORWARD), 250_007.0);
    let offset = cell(direction.perp_dot(from), 251.0);
    turn << 40 ^ offset ^ u64::from(direction.dot(FORWARD) > 0.5) << 63
}
