//! Follows one line across the screen, and cuts it into spans by what lies in front.

use super::crossing::Crossing;
use super::occluders::{Cover, Occluders};
use super::segment::{Against, ScreenSegment};
use super::silhouette::{Silhouette, SilhouettePoint};
use crate::base::Fault;
use crate::base::geometry::{Vec3, Vec4};
use crate::model::{Course, PartId, Wire};
use crate::view::Projection;
use crate::visibility::Seen;
use crate::visibility::budget::{Budget, KEEPING};
use crate::visibility::projected::{Overlap, PlacedBall, Projected};
use crate::visibility::screen::lower;
use crate::visibility::tolerance::{BALL_RIM, ON_BALL, ON_SURFACE, REMNANT};

/// A segment whose ends are this many pixels apart on screen is seen end on.
const END_ON: f64 = 1e-9;
/// How many segments share a search for the faces near them.
const TOGETHER: usize = 8;

pub enum Polyline<'a> {
    Wire(&'a Wire),
    Silhouette(&'a Silhouette),
    Rim(&'a PlacedBall),
    Crossing(Crossing),
}

/// Where a line came from, from the least sure of its place to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineKind {
    Crossing,
    Silhouette,
    Wire,
}

/// A straight stretch of line in screen space, with one cover.
#[derive(Clone, Copy)]
pub struct Span {
    pub ends: [Vec3; 2],
    pub cover: Cover,
}

/// All of one line that is in view, hidden or not.
pub struct TracedLine<'a> {
    pub part: PartId,
    pub course: Course,
    pub kind: LineKind,
    pub spans: &'a [Span],
    /// The wire that it is, if it is one.
    pub wire: Option<&'a Wire>,
    /// For each end with an arrowhead that is in view, its tip and what covers that.
    pub tips: [Option<(Vec3, Cover)>; 2],
    /// The middles of the arrowheads along it that are in view, in order.
    pub heads_along: Vec<Vec3>,
}

impl Polyline<'_> {
    /// Roughly how many segments it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Wire(wire) => wire.points.len(),
            Self::Silhouette(outline) => outline.points.len(),
            Self::Rim(_) => 50,
            Self::Crossing(crossing) => crossing.points.len(),
        }
    }
}

pub struct LineTracer<'a> {
    seen: &'a Seen<'a>,
    budget: &'a Budget,
    pub occluders: Occluders<'a>,
    spans: Vec<Span>,
    /// Those that are waiting to be tested together.
    segments: Vec<ScreenSegment>,
}

/// How a line is tested.
#[derive(Clone, Copy)]
struct Test {
    hidden_too: bool,
    slack: f64,
    is_wire: bool,
    is_on_sheet: bool,
}

impl<'a> LineTracer<'a> {
    pub fn new(seen: &'a Seen, budget: &'a Budget) -> Self {
        Self {
            seen,
            budget,
            occluders: Occluders::new(seen),
            spans: Vec::new(),
            segments: Vec::new(),
        }
    }

    /// `None` for a line that is not stroked.
    pub fn trace<'t>(
        &'t mut self,
        polyline: &Polyline<'t>,
    ) -> Result<Option<TracedLine<'t>>, Fault> {
        let screen = self.seen.projected.screen;
        let (part, course, kind) = match polyline {
            Polyline::Wire(wire) => (wire.part, wire.course, LineKind::Wire),
            Polyline::Silhouette(outline) => (outline.part, Course::OnFacets, LineKind::Silhouette),
            Polyline::Rim(ball) => (ball.ball.part, Course::Curved, LineKind::Silhouette),
            Polyline::Crossing(crossing) => (crossing.part, Course::OnFacets, LineKind::Crossing),
        };
        let look = self.seen.projected.model.look(part);
        if !look.is_stroked() {
            return Ok(None);
        }
        let slack = match (kind, course) {
            (LineKind::Wire, Course::Curved) => f64::INFINITY,
            _ => ON_SURFACE,
        };
        let wire = if let Polyline::Wire(wire) = *polyline { Some(wire) } else { None };
        let test = Test {
            hidden_too: look.shows_hidden(),
            slack,
            is_wire: wire.is_some(),
            is_on_sheet: wire.is_some_and(|wire| wire.is_on_sheet),
        };
        self.spans.clear();
        match polyline {
            Polyline::Wire(wire) => {
                self.follow(test, wire.points.iter().map(|&at| (screen.lift(at), None)))
            }
            Polyline::Silhouette(Silhouette { body, points, .. }) => {
                let lift = |at: &SilhouettePoint| {
                    let lifted = screen.lift(at.position);
                    let (nearness, reach) =
                        (lower(lifted).z, at.reach / screen.projection.pixel_size(at.position));
                    let against =
                        Against::Body(*body, nearness + reach * screen.depth_unit(nearness));
                    (lifted, Some((against, screen.lift(at.position + at.clearance))))
                };
                self.follow(test, points.iter().map(lift))
            }
            Polyline::Rim(ball) => {
                // Tested a little inside the ball, so that it stays within facets that it touches.
                let (middle, inset) =
                    (ball.shape.point(Vec3::ZERO), (ON_BALL / ball.shape.radius()).min(0.5));
                let inner = |at: Vec3| Some((Against::Facets, at.lerp(middle, inset).extend(1.0)));
                self.follow(test, ball.shape.rim(BALL_RIM).map(|at| (at.extend(1.0), inner(at))))
            }
            Polyline::Crossing(crossing) => {
                self.follow(test, crossing.points.iter().map(|at| (at.extend(1.0), None)))
            }
        }?;

        let tips = [0, 1].map(|end| {
            let wire = wire.filter(|wire| wire.heads[end])?;
            let tip = screen.place(wire.points[end * (wire.points.len() - 1)], 0.0)?;
            Some((tip, self.occluders.point(tip)))
        });
        let heads_along = wire.iter().flat_map(|wire| &wire.heads_along);
        let heads_along = heads_along.filter_map(|&at| screen.place(at, 0.0)).collect();
        Ok(Some(TracedLine { part, course, kind, spans: &self.spans, wire, tips, heads_along }))
    }

    /// Each point is lifted, and may have a stand-in.
    fn follow(
        &mut self,
        Test { hidden_too, slack, is_wire, is_on_sheet }: Test,
        mut points: impl Iterator<Item = (Vec4, Option<(Against, Vec4)>)>,
    ) -> Result<(), Fault> {
        let Some(mut from) = points.next() else { return Ok(()) };
        let Projected { screen, overlap, .. } = &self.seen.projected;
        // What is known of the segment before, if this one follows on from it.
        let mut is_seen = None;
        for to in points {
            let from = std::mem::replace(&mut from, to);
            let Some((start, end)) = screen.clip_segment(from.0, to.0) else { continue };
            is_seen = is_seen.filter(|_| start == 0.0);
            let clip = |from: Vec4, to: Vec4| [from.lerp(to, start), from.lerp(to, end)];
            let lowered = |[from, to]: [Vec4; 2]| [lower(from), lower(to)];
            let stand_in = from.1.zip(to.1).map(|((body, from), (_, to))| (body, clip(from, to)));
            let in_front = |(_, ends): &(Against, [Vec4; 2])| {
                ends.iter().all(|end| end.w > Projection::NEAR / 2.0)
            };
            let stand_in = stand_in.filter(in_front).map(|(body, ends)| (body, lowered(ends)));
            let ends = lowered(clip(from.0, to.0));
            if !ends[0].truncate().abs_diff_eq(ends[1].truncate(), END_ON) {
                let segment = ScreenSegment { ends, stand_in, slack, is_wire, is_seen: None };
                is_seen = match is_on_sheet.then(|| overlap.under(&ends.map(Vec3::truncate))) {
                    Some(Overlap::Single) => Some(true),
                    Some(Overlap::Layered) => {
                        is_seen.or_else(|| self.occluders.sure_verdict(&segment))
                    }
                    _ => None,
                };
                self.segments.push(ScreenSegment { is_seen, ..segment });
            } else {
                is_seen = None;
            }
            if self.segments.len() == TOGETHER {
                self.test_waiting(hidden_too)?;
            }
        }
        self.test_waiting(hidden_too)
    }

    fn test_waiting(&mut self, hidden_too: bool) -> Result<(), Fault> {
        let Self { seen: Seen { projected, .. }, budget, occluders, spans, segments } = self;
        occluders.approach(segments);
        for segment in &*segments {
            let first = spans.len();
            let mut test = |piece: &ScreenSegment| {
                let [a, b] = piece.ends;
                occluders.inspect(piece, hidden_too, |from, to, cover| {
                    extend(spans, first, Span { ends: [a.lerp(b, from), a.lerp(b, to)], cover });
                });
            };
            let length = || segment.ends[0].truncate().distance(segment.ends[1].truncate());
            match projected.tile_side.map(|side| (length() / side).ceil()) {
                Some(pieces @ 2.0..) => (0..pieces as u32).for_each(|piece| {
                    test(&segment.part([piece, piece + 1].map(|at| f64::from(at) / pieces)));
                }),
                _ => test(segment),
            }
            occluders.steps += KEEPING * (spans.len() - first) as u64;
            budget.tally(&mut occluders.steps)?;
        }
        segments.clear();
        Ok(())
    }
}

/// Adds the next stretch of a segment, whose own spans are those from `first` on.
#[inline]
fn extend(spans: &mut Vec<Span>, first: usize, Span { ends, cover }: Span) {
    let is_noise = |[from, to]: [Vec3; 2]| from.truncate().abs_diff_eq(to.truncate(), REMNANT);
    match spans[first..].last_mut() {
        Some(last) if last.cover == cover || is_noise(ends) => last.ends[1] = ends[1],
        Some(last) if is_noise(last.ends) => (last.ends[1], last.cover) = (ends[1], cover),
        _ => spans.push(Span { ends, cover }),
    }
}
