//! Where two faces meet.

use std::f64::consts::TAU;

use crate::base::geometry::circle::{self, Boundary};
use crate::base::geometry::{Vec2, Vec3, convex};
use crate::visibility::ellipsoid::SphericalCap;
use crate::visibility::projected::{Face, Pairing, PlacedBall, Projected};
use crate::visibility::tolerance::BALL_RIM;

/// Faces that share less than this only meet at a corner.
const NO_LENGTH_SQUARED: f64 = 1e-8;

/// The sides of another face's plane that a face reaches.
type Sides = u8;
const NEARER: Sides = 1;
const FARTHER: Sides = 2;
const BOTH: Sides = NEARER | FARTHER;

/// Reports each segment in which the faces meet, in screen space, with whether it is along an edge
/// of each.
pub fn meet(
    projected: &Projected,
    a: &Face,
    b: &Face,
    mut report: impl FnMut([Vec3; 2], [bool; 2]),
) {
    let mut follow = |ball: &PlacedBall, cap: SphericalCap, from: Vec2, sweep: f64| {
        let frame = cap.frame();
        let points = circle::arc_points(
            from,
            sweep,
            circle::step(cap.radius() * ball.shape.radius(), BALL_RIM),
        );
        let points = points.map(|at| ball.shape.point(frame * at.extend(cap.height)));
        points.reduce(|from, to| {
            if is_long_enough([from, to]) {
                report([from, to], [false; 2]);
            }
            to
        });
    };
    match ((projected.ball(a), a), (projected.ball(b), b)) {
        ((Some((a, _)), _), (Some((b, _)), _)) => {
            if let Pairing::Crossing([cap, _]) = projected.pairing(a, b) {
                follow(a, cap, Vec2::X * cap.radius(), TAU);
            }
        }
        ((Some((ball, _)), _), (None, face)) | ((None, face), (Some((ball, _)), _)) => {
            if let Some((cap, corners)) = projected.entered_cap(ball, face) {
                circle::clip(&corners, cap.radius(), |boundary| {
                    if let Boundary::Arc { from, sweep } = boundary {
                        follow(ball, cap, from, sweep);
                    }
                });
            }
        }
        _ => {
            if let Some((ends, sides)) = common_segment(projected, a, b) {
                report(ends, sides);
            }
        }
    }
}

fn is_long_enough([from, to]: [Vec3; 2]) -> bool {
    from.distance_squared(to) > NO_LENGTH_SQUARED
}

fn common_segment(projected: &Projected, a: &Face, b: &Face) -> Option<([Vec3; 2], [bool; 2])> {
    let along = (a.nearness - b.nearness).slope.perp();
    let gentler = if a.steepness < b.steepness { a } else { b };
    let along = along.extend(gentler.nearness.slope.dot(along));
    let (a_ends, a_sides) = section(projected, a, b, along)?;
    let (b_ends, b_sides) = section(projected, b, a, along)?;
    let later = |p: Vec3, q: Vec3| (q - p).dot(along) > 0.0;
    let start = if later(a_ends[0], b_ends[0]) { b_ends[0] } else { a_ends[0] };
    let end = if later(a_ends[1], b_ends[1]) { a_ends[1] } else { b_ends[1] };
    (later(start, end) && is_long_enough([start, end]) && !projected.coplanar(a, b))
        .then_some(([start, end], [a_sides != BOTH, b_sides != BOTH]))
}

/// Where `face` meets the plane of `other`, in order `along` it, and the sides that it reaches.
fn section(
    projected: &Projected,
    face: &Face,
    other: &Face,
    along: Vec3,
) -> Option<([Vec3; 2], Sides)> {
    let lead = face.nearness - other.nearness;
    // Tighter than a tie, or a shallow crossing would come out in steps.
    let tolerance = other.depth_tolerance() / 100.0;
    let side = |lead: f64| {
        Sides::from(lead > tolerance) * NEARER + Sides::from(lead < -tolerance) * FARTHER
    };
    let (mut ends, mut sides): (Option<[Vec3; 2]>, Sides) = (None, 0);
    for (from, to) in convex::edges(projected.corners(face)) {
        let (a, b) = (lead.at(from), lead.at(to));
        sides |= side(b);
        let point = match (side(a), side(b)) {
            (_, 0) => to,
            (NEARER, FARTHER) | (FARTHER, NEARER) => from.lerp(to, a / (a - b)),
            _ => continue,
        };
        let point = point.extend(face.nearness.at(point));
        let [first, last] = ends.get_or_insert([point; 2]);
        if (point - *first).dot(along) < 0.0 {
            *first = point;
        } else if (point - *last).dot(along) > 0.0 {
            *last = point;
        }
    }
    Some((ends?, sides))
}
