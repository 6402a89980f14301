//! Which stretch of a segment one face or ball hides, in fractions of the way along it.

use super::stretch::{Stretch, where_positive};
use crate::base::geometry::{Vec2, Vec3};
use crate::visibility::convex;
use crate::visibility::stage::{Face, PlacedBall, Stage};
use crate::visibility::tolerance::{IN_PLANE, ON_BALL, ON_EDGE, STEEPEST};

/// A segment in screen space. Its ends may be one point.
#[derive(Clone, Copy)]
pub struct Leg {
    pub ends: [Vec3; 2],
    /// For an outline, the segment that is tested in its place, and against what.
    pub stand_in: Option<(Against, [Vec3; 2])>,
    /// The most of a face's slack that it may claim, in pixels.
    pub slack: f64,
    /// Whether its ink depends on the fill beneath it.
    pub adapts: bool,
}

impl Leg {
    /// The part between two fractions of the way along.
    pub fn part(&self, between: [f64; 2]) -> Self {
        let part = |[a, b]: [Vec3; 2]| [a.lerp(b, between[0]), a.lerp(b, between[1])];
        let stand_in = self.stand_in.map(|(against, ends)| (against, part(ends)));
        Self { ends: part(self.ends), stand_in, ..*self }
    }
}

#[derive(Clone, Copy)]
pub enum Against {
    /// The faces of this body that are not wholly nearer than this.
    Body(u32, f64),
    Facets,
}

pub fn behind(stage: &Stage, face: &Face, leg: &Leg) -> Option<Stretch> {
    if let Some((ball, _)) = stage.ball(face) {
        return behind_near_side(ball, leg);
    }
    let ([a, b], slack) = match leg.stand_in {
        Some((Against::Body(body, nearest), ends))
            if body == stage.sheet(face).body
                && face.extent_of(stage.corners(face)).min[2] as f64 <= nearest =>
        {
            (ends, 0.0)
        }
        Some((Against::Facets, ends)) => (ends, 0.0),
        _ => (leg.ends, leg.slack.min(f64::from(face.slack))),
    };
    let steepness = f64::from(face.steepness);
    let tolerance =
        IN_PLANE * steepness + slack * steepness.min(STEEPEST * stage.screen.depth_unit(a.z));
    let [a_depth, b_depth] = [a, b].map(|end| face.nearness.at(end.truncate()) - end.z);
    if a_depth <= tolerance && b_depth <= tolerance {
        return None;
    }
    let within = within_polygon(stage.corners(face), [a.truncate(), b.truncate()])?;
    // The tolerance only tells lying in a face from passing behind it. The cut itself is exact, so
    // that a hidden edge leaves no stub.
    let depth = |t: f64| a_depth + (b_depth - a_depth) * t;
    (depth(within.0).max(depth(within.1)) > tolerance)
        .then(|| where_positive(within, a_depth, b_depth))?
}

pub fn within_polygon(corners: &[Vec2], ends: [Vec2; 2]) -> Option<Stretch> {
    convex::edges(corners).try_fold((0.0, 1.0), |within, (from, to)| {
        let along = to - from;
        let margin = ON_EDGE * (along.x.abs() + along.y.abs());
        let inside = |end: Vec2| along.perp_dot(end - from) + margin;
        where_positive(within, inside(ends[0]), inside(ends[1]))
    })
}

/// Where the leg from `a` to `b` is within `radius` of the origin.
fn within_radius(a: Vec3, b: Vec3, radius: f64) -> Option<Stretch> {
    let along = b - a;
    if along.length_squared() < 1e-24 {
        return (a.length() < radius).then_some((0.0, 1.0));
    }
    let nearest = -a.dot(along) / along.length_squared();
    let room = radius * radius - (a + along * nearest).length_squared();
    let half = (room / along.length_squared()).sqrt();
    let (from, to) = ((nearest - half).max(0.0), (nearest + half).min(1.0));
    (room > 0.0 && from < to).then_some((from, to))
}

/// The leg's ends where the ball is the unit ball, and the ball's slack there.
fn in_units(ball: &PlacedBall, leg: &Leg) -> ([Vec3; 2], f64) {
    (leg.ends.map(|end| ball.shape.locate(end)), (ON_BALL / ball.shape.radius()).min(0.5))
}

fn behind_middle(leg: &Leg, [a, b]: [Vec3; 2], slack: f64) -> Option<Stretch> {
    // A true curve is hidden at the very outline. A line along facets that touch the ball is not.
    let radius = if leg.slack.is_finite() { 1.0 - slack } else { 1.0 };
    where_positive(within_radius(a.with_z(0.0), b.with_z(0.0), radius)?, -a.z - slack, -b.z - slack)
}

fn behind_near_side(ball: &PlacedBall, leg: &Leg) -> Option<Stretch> {
    let (ends @ [a, b], slack) = in_units(ball, leg);
    // The ball and its shadow are one convex set.
    let parts = [within_radius(a, b, 1.0 - slack), behind_middle(leg, ends, slack)];
    parts.into_iter().flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

pub fn behind_far_side(ball: &PlacedBall, leg: &Leg) -> [Option<Stretch>; 2] {
    let (ends @ [a, b], slack) = in_units(ball, leg);
    let Some((from, to)) = behind_middle(leg, ends, slack) else { return [None; 2] };
    let (enters, leaves) = within_radius(a, b, 1.0 + slack).unwrap_or((1.0, 1.0));
    [(from, to.min(enters)), (from.max(leaves), to)].map(Some)
}
