//! Finds where a function stops or jumps between two of its samples.

use crate::base::geometry::{Bounds, Vec3};

/// Splits fall off centre, so that they miss the round numbers where functions are exceptional.
const SPLIT: f64 = 0.47;
const RIM_HALVINGS: usize = 26;
const JUMP_HALVINGS: usize = 30;
/// A span is continuous once its middle is this many pixels from where its ends put it.
const SMALLEST_JUMP: f64 = 0.1;
/// A side of a jump that runs off this many pixels is a pole that nothing has cut short.
const RUNAWAY: f64 = 1e4;
/// How far a parameter in 0..1 steps aside from a lone bad value, such as sin(x)/x has at 0.
pub const SIDESTEP: f64 = 1e-7;

/// A parameter and the function's point there.
pub type Sample = (f64, Vec3);

/// Whether a point is finite, with room to square its coordinates.
pub fn is_usable(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(1e150)).all()
}

/// The point, if it is usable and inside `window`.
pub fn within(window: &Bounds, point: Vec3) -> Option<Vec3> {
    (is_usable(point) && point.cmpge(window.min).all() && point.cmple(window.max).all())
        .then_some(point)
}

/// The last sample that can be reached without a break from `from` on the way to `to`, or `None`
/// if `to` itself can. `pixel` is the length of a pixel.
pub fn last_before_break(
    at: &impl Fn(f64) -> Option<Vec3>,
    from: Sample,
    to: (f64, Option<Vec3>),
    pixel: f64,
) -> Option<Sample> {
    let last = match to {
        (end, Some(point)) => before_jump(at, from, (end, point), pixel)?,
        (end, None) => {
            let rim = rim(at, from, end);
            before_jump(at, from, rim, pixel).unwrap_or(rim)
        }
    };
    Some(if last.1.distance(from.1) > RUNAWAY * pixel { from } else { last })
}

fn rim(at: &impl Fn(f64) -> Option<Vec3>, mut inside: Sample, mut outside: f64) -> Sample {
    for _ in 0..RIM_HALVINGS {
        let middle = inside.0 + (outside - inside.0) * SPLIT;
        match at(middle) {
            Some(point) => inside = (middle, point),
            None => outside = middle,
        }
    }
    inside
}

/// The last sample before a jump between two, if there is one.
pub fn before_jump(
    at: &impl Fn(f64) -> Option<Vec3>,
    mut near: Sample,
    mut far: Sample,
    pixel: f64,
) -> Option<Sample> {
    for _ in 0..JUMP_HALVINGS {
        let middle = near.0 + (far.0 - near.0) * SPLIT;
        let Some(point) = at(middle) else { return Some(rim(at, near, middle)) };
        if point.distance(near.1.lerp(far.1, SPLIT)) < SMALLEST_JUMP * pixel {
            return None;
        }
        if point.distance(near.1) / SPLIT > point.distance(far.1) / (1.0 - SPLIT) {
            far = (middle, point);
        } else {
            near = (middle, point);
        }
    }
    Some(near)
}
