//! Follows one line across the screen, and cuts it into spans by what lies in front.

use super::arrowhead::Arrowhead;
use super::backdrop::adapts;
use super::crossing::Crossing;
use super::leg::{Against, Leg};
use super::outline::OutlinePoint;
use super::sight::{Exposure, Inspector, Sight};
use crate::base::Fault;
use crate::base::geometry::{Vec2, Vec3, Vec4};
use crate::model::{Course, PartId, Wire};
use crate::scene::Hidden;
use crate::view::Projection;
use crate::visibility::effort::{Effort, PIECE};
use crate::visibility::screen::lower;
use crate::visibility::stage::{PlacedBall, Stage};
use crate::visibility::tolerance::{BALL_RIM, FLICKER, ON_BALL, ON_SURFACE, REMNANT, SPECK};

pub enum Track<'a> {
    Wire(&'a Wire),
    Outline { part: PartId, body: u32, points: Vec<OutlinePoint> },
    Rim(&'a PlacedBall),
    Crossing(Crossing),
}

/// Where a line came from. Of two in one place, the greater is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Crossing,
    Outline,
    Wire,
}

/// A straight piece of line with one exposure.
#[derive(Clone, Copy)]
pub struct Span {
    pub ends: [Vec2; 2],
    pub exposure: Exposure,
    pub part: PartId,
    pub course: Course,
    pub source: Source,
    /// Set once the pens are known.
    pub pen: u32,
}

impl Span {
    pub fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn leads_to(&self, next: &Self) -> bool {
        self.ends[1] == next.ends[0] && self.pen == next.pen && self.source == next.source
    }
}

impl Track<'_> {
    /// Roughly how many legs it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Wire(wire) => wire.points.len(),
            Self::Outline { points, .. } => points.len(),
            Self::Rim(_) => 50,
            Self::Crossing(crossing) => crossing.points.len(),
        }
    }
}

pub struct Tracer<'a> {
    pub stage: &'a Stage<'a>,
    pub inspector: Inspector<'a>,
    pub spans: Vec<Span>,
    pub heads: Vec<Arrowhead>,
}

impl Tracer<'_> {
    pub fn trace(&mut self, track: &Track, effort: &Effort) -> Result<(), Fault> {
        let screen = self.stage.screen;
        let (part, course, source) = match track {
            Track::Wire(wire) => (wire.part, wire.course, Source::Wire),
            Track::Outline { part, .. } => (*part, Course::OnFacets, Source::Outline),
            Track::Rim(ball) => (ball.ball.part, Course::Curved, Source::Outline),
            Track::Crossing(crossing) => (crossing.part, Course::OnFacets, Source::Crossing),
        };
        let look = self.stage.model.look(part);
        let Some(pen) = &look.pen else { return Ok(()) };
        let exposure = Exposure::OPEN;
        let kind = Span { ends: [Vec2::ZERO; 2], exposure, part, course, source, pen: 0 };
        let first = self.spans.len();
        match track {
            Track::Wire(wire) => {
                self.follow(kind, effort, wire.points.iter().map(|&at| (screen.lift(at), None)))
            }
            Track::Outline { body, points, .. } => {
                let lift = |at: &OutlinePoint| {
                    let lifted = screen.lift(at.position);
                    let (nearness, reach) =
                        (lower(lifted).z, at.reach / screen.projection.pixel_size(at.position));
                    let against =
                        Against::Body(*body, nearness + reach * screen.depth_unit(nearness));
                    (lifted, Some((against, screen.lift(at.position + at.clearance))))
                };
                self.follow(kind, effort, points.iter().map(lift))
            }
            Track::Rim(ball) => {
                // Tested a little inside the ball, so that it stays within facets that it touches.
                let (middle, inset) =
                    (ball.shape.point(Vec3::ZERO), (ON_BALL / ball.shape.radius()).min(0.5));
                let inner = |at: Vec3| Some((Against::Facets, at.lerp(middle, inset).extend(1.0)));
                self.follow(
                    kind,
                    effort,
                    ball.shape.rim(BALL_RIM).map(|at| (at.extend(1.0), inner(at))),
                )
            }
            Track::Crossing(crossing) => {
                self.follow(kind, effort, crossing.points.iter().map(|at| (at.extend(1.0), None)))
            }
        }?;

        let spans = &mut self.spans[first..];
        steady(spans, if course == Course::Straight { SPECK } else { FLICKER });
        if let Track::Wire(wire) = track {
            self.heads.extend(Arrowhead::of_wire(wire, spans, self.stage, &mut self.inspector));
        }
        if look.hidden == Hidden::None {
            stop_short(spans, pen.width / 2.0 - 0.75);
        }
        let mut kept = first;
        for index in first..self.spans.len() {
            let span = self.spans[index];
            if span.ends[0] != span.ends[1]
                && (span.exposure.sight != Sight::Hidden || look.hidden != Hidden::None)
            {
                self.spans[kept] = span;
                kept += 1;
            }
        }
        self.spans.truncate(kept);
        Ok(())
    }

    /// Each point is lifted, and may have a stand-in.
    fn follow(
        &mut self,
        kind: Span,
        effort: &Effort,
        mut points: impl Iterator<Item = (Vec4, Option<(Against, Vec4)>)>,
    ) -> Result<(), Fault> {
        let Some(mut from) = points.next() else { return Ok(()) };
        let look = self.stage.model.look(kind.part);
        let (hidden_too, adapts) = (look.hidden != Hidden::None, adapts(look));
        let slack = match (kind.source, kind.course) {
            (Source::Wire, Course::Curved) => f64::INFINITY,
            _ => ON_SURFACE,
        };
        for to in points {
            let from = std::mem::replace(&mut from, to);
            let Some((start, end)) = self.stage.screen.clip_segment(from.0, to.0) else { continue };
            let clip = |from: Vec4, to: Vec4| [start, end].map(|t| from.lerp(to, t));
            let stand_in = from.1.zip(to.1).map(|((body, from), (_, to))| (body, clip(from, to)));
            let in_front = |(_, ends): &(Against, [Vec4; 2])| {
                ends.iter().all(|end| end.w > Projection::NEAR / 2.0)
            };
            let stand_in = stand_in.filter(in_front).map(|(body, ends)| (body, ends.map(lower)));
            let leg = Leg { ends: clip(from.0, to.0).map(lower), stand_in, slack, adapts };
            let [a, b] = leg.ends.map(Vec3::truncate);
            if a.abs_diff_eq(b, 1e-9) {
                continue;
            }
            let (first, spans) = (self.spans.len(), &mut self.spans);
            let pieces = self.stage.tile_side.map_or(1.0, |side| (a.distance(b) / side).ceil());
            for piece in 0..pieces as u32 {
                let leg = if pieces > 1.0 {
                    leg.part([piece, piece + 1].map(|at| f64::from(at) / pieces))
                } else {
                    leg
                };
                self.inspector.inspect(&leg, hidden_too, |from, to, exposure| {
                    let ends = [from, to].map(|t| leg.ends[0].lerp(leg.ends[1], t).truncate());
                    let noise = |ends: [Vec2; 2]| ends[0].abs_diff_eq(ends[1], REMNANT);
                    match spans[first..].last_mut() {
                        Some(last) if last.exposure == exposure || noise(ends) => {
                            last.ends[1] = ends[1]
                        }
                        Some(last) if noise(last.ends) => {
                            (last.ends[1], last.exposure) = (ends[1], exposure)
                        }
                        _ => spans.push(Span { ends, exposure, ..kind }),
                    }
                });
            }
            self.inspector.steps += PIECE * (self.spans.len() - first) as u64;
            effort.tally(&mut self.inspector.steps)?;
        }
        Ok(())
    }
}

/// Gives brief changes of exposure the exposure of what comes before or after them. Many in a row,
/// as behind a fine grating, are real and stay.
fn steady(spans: &mut [Span], brief: f64) {
    if spans.iter().all(|span| span.exposure == spans[0].exposure) {
        return;
    }
    let (mut previous, mut start, mut end, mut length) = (None, 0, 0, 0.0);
    loop {
        let run = spans[end..].chunk_by(|a, b| a.exposure == b.exposure).next();
        let run =
            run.map(|run| (run.len(), run[0].exposure, run.iter().map(Span::length).sum::<f64>()));
        if let Some((count, _, own)) = run.filter(|run| run.2 < brief) {
            (end, length) = (end + count, length + own);
            continue;
        }
        if let Some(exposure) = previous.or(run.map(|run| run.1)).filter(|_| length < 2.0 * brief) {
            spans[start..end].iter_mut().for_each(|span| span.exposure = exposure);
        }
        let Some((count, exposure, _)) = run else { return };
        (previous, start, end, length) = (Some(exposure), end + count, end + count, 0.0);
    }
}

/// Keeps the round cap of a thick line from lapping over the shape that it disappears behind.
fn stop_short(spans: &mut [Span], length: f64) {
    if length <= 0.0 {
        return;
    }
    let hidden = |span: &Span| span.exposure.sight == Sight::Hidden;
    let mut runs = spans.chunk_by_mut(|a, b| hidden(a) == hidden(b)).enumerate().peekable();
    while let Some((index, run)) = runs.next() {
        for (end, cut) in [index > 0, runs.peek().is_some()].into_iter().enumerate() {
            if cut && !hidden(&run[0]) {
                erase(run, end, length);
            }
        }
    }
}

/// Shrinks away `length` pixels from the first (0) or last (1) end of a run of spans, and returns
/// the point reached.
pub fn erase(spans: &mut [Span], end: usize, mut length: f64) -> Option<Vec2> {
    let mut reached = None;
    for step in 0..spans.len() {
        let span = &mut spans[if end == 0 { step } else { spans.len() - 1 - step }];
        let own = span.length();
        span.ends[end] = if own > length {
            span.ends[end].lerp(span.ends[1 - end], length / own)
        } else {
            span.ends[1 - end]
        };
        reached = Some(span.ends[end]);
        length -= own;
        if length <= 0.0 {
            break;
        }
    }
    reached
}
