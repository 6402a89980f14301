//! Rings cut by a circle round the origin.

use std::f64::consts::TAU;

use super::{Vec2, convex};

/// A stretch of the boundary of what a ring and a circle share.
pub enum Boundary {
    Corner(Vec2),
    Arc { from: Vec2, sweep: f64 },
}

/// Pulls the parts of a ring that lie outside the circle onto it. Every point inside the circle
/// keeps its winding number, whatever the ring's shape.
pub fn clip(ring: &[Vec2], radius: f64, mut visit: impl FnMut(Boundary)) {
    let arc = |from: Vec2, to: Vec2, passes: i32| Boundary::Arc {
        from,
        sweep: to.to_angle() - from.to_angle() + TAU * f64::from(passes),
    };
    let inside = |at: Vec2| at.length_squared() < radius * radius;
    // The present excursion: where it left the circle, and its net passes across the negative x axis.
    let (mut exit, mut passes) = (None, 0);
    // The end of the excursion that the ring starts in.
    let mut first_entry = None;
    for (from, to) in convex::edges(ring) {
        if inside(from) && inside(to) {
            visit(Boundary::Corner(to));
            continue;
        }
        let along = to - from;
        let nearest = -from.dot(along) / along.length_squared();
        let clearance = radius * radius - (from + along * nearest).length_squared();
        if !(inside(from) || inside(to) || clearance > 0.0 && (0.0..1.0).contains(&nearest)) {
            passes += pass(from, to);
            continue;
        }
        let half = (clearance.max(0.0) / along.length_squared()).sqrt();
        if !inside(from) {
            let entry = from + along * (nearest - half);
            passes += pass(from, entry);
            match exit.take() {
                Some(exit) => visit(arc(exit, entry, passes)),
                None => first_entry = Some((entry, passes)),
            }
            visit(Boundary::Corner(entry));
            passes = 0;
        }
        if inside(to) {
            visit(Boundary::Corner(to));
        } else {
            let leaving = from + along * (nearest + half);
            (exit, passes) = (Some(leaving), pass(leaving, to));
        }
    }
    match exit.zip(first_entry) {
        Some((exit, (entry, before))) => visit(arc(exit, entry, passes + before)),
        None if passes != 0 => visit(arc(Vec2::X * radius, Vec2::X * radius, passes)),
        None => {}
    }
}

/// 1 or −1 if the segment crosses the negative x axis, by the way that it turns round the origin.
fn pass(from: Vec2, to: Vec2) -> i32 {
    match (from.y.is_sign_negative(), to.y.is_sign_negative()) {
        (false, true) => i32::from(from.perp_dot(to) > 0.0),
        (true, false) => -i32::from(from.perp_dot(to) < 0.0),
        _ => 0,
    }
}

/// The angle of a chord that strays `tolerance` from a circle of `radius`.
pub fn step(radius: f64, tolerance: f64) -> f64 {
    (8.0 * tolerance / radius).sqrt().clamp(0.003, 0.7)
}

/// Points along an arc, at most `step` radians apart, with both its ends.
pub fn arc_points(from: Vec2, sweep: f64, step: f64) -> impl ExactSizeIterator<Item = Vec2> {
    let count = (sweep.abs() / step).ceil().max(1.0);
    let (turn, mut next) = (Vec2::from_angle(sweep / count), from);
    (0..count as usize + 1).map(move |_| {
        let following = turn.rotate(next);
        std::mem::replace(&mut next, following)
    })
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    fn area_within_unit_circle(left: f64, top: f64, right: f64, bottom: f64) -> f64 {
        let ring = [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from);
        let mut shared = Vec::new();
        clip(&ring, 1.0, |boundary| match boundary {
            Boundary::Corner(corner) => shared.push(corner),
            Boundary::Arc { from, sweep } => shared.extend(arc_points(from, sweep, 0.01)),
        });
        convex::area(&shared)
    }

    #[test]
    fn a_ring_keeps_the_area_that_it_shares_with_the_circle() {
        let cases = [
            (area_within_unit_circle(-2.0, -2.0, 2.0, 2.0), PI),
            (area_within_unit_circle(-3.0, -2.0, 0.0, 2.0), PI / 2.0),
            (area_within_unit_circle(0.0, 0.0, 2.0, 2.0), PI / 4.0),
            (area_within_unit_circle(-0.5, -0.5, 0.5, 0.5), 1.0),
            (area_within_unit_circle(-4.0, -1.0, -2.0, 1.0), 0.0),
        ];
        for (found, expected) in cases {
            assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
        }
    }
}
