//! Smooth values between those of a grid, by monotone cubics along its rows and then its columns.
//!
//! No value in a cell lies outside those of its corners, so no line is drawn that the data lacks.

use crate::base::geometry::Vec2;

pub struct SmoothGrid<'a> {
    pub xs: &'a [f64],
    pub ys: &'a [f64],
    /// A row for each y, with NaN for holes.
    pub heights: &'a [f64],
}

impl SmoothGrid<'_> {
    /// At a place in the unit square. NaN in a cell that lacks a corner.
    pub fn at(&self, place: Vec2) -> f64 {
        let in_row = |row: usize| {
            along(self.xs, place.x, |column| self.heights[row * self.xs.len() + column])
        };
        along(self.ys, place.y, in_row)
    }
}

/// The value a `fraction` of the way from the first of the rising `knots` to the last.
fn along(knots: &[f64], fraction: f64, value: impl Fn(usize) -> f64) -> f64 {
    let last = knots.len() - 1;
    let at = knots[0] + (knots[last] - knots[0]) * fraction;
    let cell = knots.partition_point(|&knot| knot <= at).clamp(1, last) - 1;
    let nodes = [cell.wrapping_sub(1), cell, cell + 1, cell + 2]
        .map(|at| knots.get(at).map_or(Vec2::NAN, |&knot| Vec2::new(knot, value(at))));
    let [before, own, after] = [0, 1, 2].map(|at| nodes[at + 1] - nodes[at]);
    let t = (at - nodes[1].x) / own.x;
    let (start, end) = (slope(own, before, after) * own.x, slope(own, after, before) * own.x);
    nodes[1].y + own.y * t + t * (1.0 - t) * ((start - own.y) * (1.0 - t) + (own.y - end) * t)
}

/// Steffen's slope at the end that the step `own` shares with `beside`: that of the parabola through
/// three nodes, held to where the cubic stays monotone. `opposite` is the step at its other end.
fn slope(own: Vec2, beside: Vec2, opposite: Vec2) -> f64 {
    let [here, next, far] = [own, beside, opposite].map(|step| step.y / step.x);
    let (parabola, steepest) = match (next.is_nan(), far.is_nan()) {
        (true, true) => return here,
        (true, false) => (here + (here - far) * own.x / (own.x + opposite.x), here.abs()),
        _ if here * next <= 0.0 => return 0.0,
        _ => ((here * beside.x + next * own.x) / (own.x + beside.x), here.abs().min(next.abs())),
    };
    here.signum() * (parabola * here.signum()).max(0.0).min(2.0 * steepest)
}
