//! Which stretch of a segment one face or ball hides, in fractions of the way along it.

use crate::base::geometry::box_tree::TreeBox;
use crate::base::geometry::intervals::{self, Stretch, where_positive, within_radius};
use crate::base::geometry::{Vec3, convex};
use crate::visibility::projected::{Face, PlacedBall, Projected};
use crate::visibility::tolerance::{ON_BALL, STEEPEST};

/// A facet within a third of a pixel of its outline is steeper than this, unless its surface is
/// only a few pixels across.
const NEAR_OUTLINE: f64 = 3.0;

/// A segment in screen space. Its ends may be one point.
#[derive(Clone, Copy)]
pub struct ScreenSegment {
    pub ends: [Vec3; 2],
    /// For an outline, the segment that is tested in its place, and against what.
    pub stand_in: Option<(Against, [Vec3; 2])>,
    /// The most of a face's slack that it may claim, in pixels.
    pub slack: f64,
    /// It is part of a wire, not of a line that facets place.
    pub is_wire: bool,
    /// Whether opaque faces leave all of it or none, if that is known without a search.
    pub is_seen: Option<bool>,
}

impl ScreenSegment {
    /// The part between two fractions of the way along.
    pub fn part(&self, between: [f64; 2]) -> Self {
        let part = |[a, b]: [Vec3; 2]| [a.lerp(b, between[0]), a.lerp(b, between[1])];
        let stand_in = self.stand_in.map(|(against, ends)| (against, part(ends)));
        Self { ends: part(self.ends), stand_in, ..*self }
    }

    /// The box round it and its stand-in.
    #[inline]
    pub fn extent(&self) -> TreeBox {
        let own = TreeBox::of(self.ends);
        self.stand_in.map_or(own, |(_, ends)| own.union(TreeBox::of(ends)))
    }

    /// Moved just off any edge that it runs along, so that the faces on both sides do not both count.
    pub fn off_edges(&self) -> Self {
        // No edge that someone typed runs this way.
        let step = Vec3::new(1.0, std::f64::consts::E / 7.0, 0.0) * 100.0 * convex::ON_EDGE;
        Self { ends: self.ends.map(|end| end + step), ..*self }
    }
}

#[derive(Clone, Copy)]
pub enum Against {
    /// The faces of this body that are not wholly nearer than this.
    Body(u32, f64),
    Facets,
}

#[inline]
pub fn behind(projected: &Projected, face: &Face, segment: &ScreenSegment) -> Option<Stretch> {
    match projected.ball(face) {
        Some((ball, _)) => behind_near_side(projected, ball, segment),
        None if segment.stand_in.is_some() => outline_behind(projected, face, segment),
        None => line_behind(projected, face, segment),
    }
}

#[inline]
fn line_behind(projected: &Projected, face: &Face, segment: &ScreenSegment) -> Option<Stretch> {
    let steepest = STEEPEST * projected.screen.depth_unit(segment.ends[0].z);
    let slack = segment.slack.min(f64::from(face.slack)) * f64::from(face.steepness).min(steepest);
    behind_plane(projected, face, segment.ends, slack)
}

fn outline_behind(projected: &Projected, face: &Face, segment: &ScreenSegment) -> Option<Stretch> {
    let (steepness, unit) =
        (f64::from(face.steepness), projected.screen.depth_unit(segment.ends[0].z));
    let slack = segment.slack.min(f64::from(face.slack));
    let as_it_is = || line_behind(projected, face, segment);
    let (nearest, ends) = match segment.stand_in {
        Some((Against::Facets, ends)) => return behind_plane(projected, face, ends, 0.0),
        Some((Against::Body(body, nearest), ends)) if body == projected.sheet(face).body => {
            (nearest, ends)
        }
        // Another body's facets may stand for the very surface whose outline this is.
        Some(_) if face.reach > 0.0 && steepness > NEAR_OUTLINE * unit => {
            let within =
                |steepness| behind_plane(projected, face, segment.ends, 2.0 * slack * steepness);
            let is_elsewhere = |&(from, to): &Stretch| {
                !lies_on(projected, face, segment.ends[0].lerp(segment.ends[1], from.midpoint(to)))
            };
            return within(steepness).or_else(|| {
                (steepness > STEEPEST * unit).then(|| within(STEEPEST * unit))?.filter(is_elsewhere)
            });
        }
        _ => return as_it_is(),
    };
    let stand_in = || behind_plane(projected, face, ends, 0.0);
    let extent = face.extent_of(projected.corners(face));
    let (far, depth) = (f64::from(extent.min[2]), f64::from(extent.max[2] - extent.min[2]));
    match far - nearest {
        ..=0.0 => stand_in(),
        // The stand-in is a little to one side. Where faces that test it adjoin those that test the
        // line itself, each could be over a face that tests the other, so these faces test both.
        beyond if beyond < 2.0 * depth => {
            [stand_in(), as_it_is()].into_iter().flatten().reduce(intervals::hull)
        }
        _ => as_it_is(),
    }
}

/// The stretch that shares its place on screen with a face, whichever is nearer.
pub fn over_or_under(
    projected: &Projected,
    face: &Face,
    segment: &ScreenSegment,
) -> Option<Stretch> {
    match projected.ball(face) {
        Some((ball, _)) => {
            let (ends, slack) = in_units(projected, ball, segment);
            within_outline(segment, ends, slack)
        }
        None => convex::clip_segment(projected.corners(face), segment.ends.map(Vec3::truncate)),
    }
}

/// Whether a point in screen space is within a pixel of the face's true surface.
fn lies_on(projected: &Projected, face: &Face, point: Vec3) -> bool {
    let point = projected.screen.unproject(point);
    let foot = projected.patch(face).and_then(|patch| patch.surface.as_ref()?.foot(point));
    foot.is_some_and(|foot| {
        foot.point.distance(point) < projected.screen.projection.pixel_size(point)
    })
}

/// `slack` is how far behind the face, in nearness, a line still lies in it.
#[inline]
fn behind_plane(
    projected: &Projected,
    face: &Face,
    [a, b]: [Vec3; 2],
    slack: f64,
) -> Option<Stretch> {
    let tolerance = face.depth_tolerance() + slack;
    let (a_depth, b_depth) =
        (face.nearness.at(a.truncate()) - a.z, face.nearness.at(b.truncate()) - b.z);
    if (a_depth <= tolerance) & (b_depth <= tolerance) {
        return None;
    }
    let within = convex::clip_segment(projected.corners(face), [a.truncate(), b.truncate()])?;
    // The tolerance only tells lying in a face from passing behind it. The cut itself is exact, so
    // that a hidden edge leaves no stub.
    let depth = |t: f64| a_depth + (b_depth - a_depth) * t;
    (depth(within.0).max(depth(within.1)) > tolerance)
        .then(|| where_positive(within, a_depth, b_depth))?
}

/// The segment's ends where the ball is the unit ball, and the ball's slack there.
fn in_units(projected: &Projected, ball: &PlacedBall, segment: &ScreenSegment) -> ([Vec3; 2], f64) {
    let ([a, b], shape) = (segment.ends, &ball.shape);
    // Near the eye, a pixel's length is a larger share of the ball's depth than of its width.
    let pixel = (projected.screen.depth_unit(a.z) / shape.depth()).max(shape.radius().recip());
    ([shape.locate(a), shape.locate(b)], (ON_BALL * pixel).min(0.5))
}

fn within_outline(segment: &ScreenSegment, [a, b]: [Vec3; 2], slack: f64) -> Option<Stretch> {
    // A true curve is hidden at the very outline. A line along facets that touch the ball is not.
    let radius = if segment.slack.is_finite() { 1.0 - slack } else { 1.0 };
    within_radius([a.with_z(0.0), b.with_z(0.0)], radius)
}

fn behind_middle(segment: &ScreenSegment, [a, b]: [Vec3; 2], slack: f64) -> Option<Stretch> {
    where_positive(within_outline(segment, [a, b], slack)?, -a.z - slack, -b.z - slack)
}

fn behind_near_side(
    projected: &Projected,
    ball: &PlacedBall,
    segment: &ScreenSegment,
) -> Option<Stretch> {
    let (ends, slack) = in_units(projected, ball, segment);
    // The ball and its shadow are one convex set.
    let parts = [within_radius(ends, 1.0 - slack), behind_middle(segment, ends, slack)];
    parts.into_iter().flatten().reduce(intervals::hull)
}

pub fn behind_far_side(
    projected: &Projected,
    ball: &PlacedBall,
    segment: &ScreenSegment,
) -> [Option<Stretch>; 2] {
    let (ends, slack) = in_units(projected, ball, segment);
    let Some((from, to)) = behind_middle(segment, ends, slack) else { return [None; 2] };
    let (enters, leaves) = within_radius(ends, 1.0 + slack).unwrap_or((1.0, 1.0));
    [(from, to.min(enters)), (from.max(leaves), to)].map(Some)
}
