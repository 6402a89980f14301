//! Draws each stretch of line once, where several fall in the same place.

use std::cell::Cell;
use std::ops::ControlFlow;

use glam::FloatExt;

use super::capsule::TieRank;
use super::inked::Inked;
use super::pens::Pens;
use crate::base::geometry::Vec2;
use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::intervals::{Stretch, subtract, where_positive};
use crate::base::parallel;
use crate::model::{Course, Model};
use crate::paint::collinear::line_key;
use crate::paint::tolerance::SAME_CURVE;
use crate::visibility::tolerance::REMNANT;
use crate::visibility::{LineKind, Visibility};

/// A span is compared with at most this many others that are still drawn on the same stretch.
const MOST_RIVALS: usize = 16;
/// A stroke replaces one up to this many pixels wider, whose edges would be only a fringe.
const FRINGE: f64 = 0.5;
/// A line is retraced though this share of it, up to so many pixels, runs on past the other's end.
const OVERRUN_SHARE: f64 = 0.03;
const MOST_OVERRUN: f64 = 6.0;
/// A curve this many pixels in front of another is no copy of it that facets have misplaced.
const NEARER: f64 = 12.0;
/// How many pixels apart a line is tested for being retraced.
const TEST_SPACING: f64 = 1.5;
/// The search for such lines ends after this many steps, and so many more for each span. Only a
/// tangle that is solid ink takes so long, and there a line that is drawn twice does not show.
const MOST_STEPS: u64 = 10_000_000;
const STEPS_PER_SPAN: u64 = 10;

/// A span's visibility and pen.
type Manner = (Visibility, u32);

/// Of two curves that retrace each other, the greater stays.
fn rank(span: &Inked, model: &Model) -> (Visibility, bool, LineKind, u32) {
    let TieRank { stands_out, order } = TieRank::of(span.part, model);
    (span.surroundings.cover.visibility, stands_out, span.kind, order)
}

/// Whether drawing `upper` leaves nothing of `lower` worth seeing.
fn replaces(upper: Manner, lower: Manner, pens: &Pens) -> bool {
    let (over, under) = (pens.pen(upper.1), pens.pen(lower.1));
    let covers = over.opacity >= 1.0
        && over.width >= under.width - FRINGE
        && (over.dash.is_empty() || !under.dash.is_empty());
    upper.1 == lower.1
        || covers
        || (lower.0 == Visibility::Hidden && upper.0 != Visibility::Hidden && over.opacity >= 1.0)
}

/// Cuts from each span what another on the same straight line covers and replaces.
pub fn remove_collinear(spans: &mut Vec<Inked>, model: &Model, pens: &Pens) {
    let mut lines: Vec<(u64, u32)> =
        spans.iter().map(|span| line_key(span.ends[0], span.ends[1])).zip(0..).collect();
    parallel::sort(&mut lines);
    let (mut along, mut rivals) = (Vec::new(), Vec::<usize>::new());
    for line in lines.chunk_by(|a, b| a.0 == b.0).filter(|line| line.len() > 1) {
        let [origin, toward] = spans[line[0].1 as usize].ends;
        let direction = (toward - origin).normalize();
        along.clear();
        along.extend(line.iter().map(|&(_, id)| {
            let [a, b] = spans[id as usize].ends.map(|end| (end - origin).dot(direction));
            Placed {
                id: id as usize,
                stretch: (a.min(b), a.max(b)),
                reversed: a > b,
                remains: None,
            }
        }));
        along.sort_by(|a, b| a.stretch.0.total_cmp(&b.stretch.0));
        rivals.clear();
        for next in 0..along.len() {
            rivals.retain(|&rival| along[rival].reach() > along[next].stretch.0 + REMNANT);
            for &rival in rivals.iter().rev().take(MOST_RIVALS) {
                let shared =
                    (along[next].stretch.0, along[next].stretch.1.min(along[rival].stretch.1));
                let ends = [shared.0, shared.1].map(|at| origin + direction * at);
                for (upper, lower) in [(rival, next), (next, rival)] {
                    let ids = [along[upper].id, along[lower].id];
                    if let Some((from, to)) = replaced(ids, ends, spans, model, pens) {
                        along[lower]
                            .remove((shared.0.lerp(shared.1, from), shared.0.lerp(shared.1, to)));
                    }
                }
            }
            rivals.push(next);
        }
        along.iter().for_each(|placed| placed.write(spans));
    }
    spans.retain(|span| span.ends[0] != span.ends[1]);
}

/// How much of the way between two points that they share the first span replaces the second.
fn replaced(
    ids: [usize; 2],
    ends: [Vec2; 2],
    spans: &[Inked],
    model: &Model,
    pens: &Pens,
) -> Option<Stretch> {
    let [upper, lower] = ids.map(|id| &spans[id]);
    let [over, under] = [upper, lower].map(|span| (span.surroundings.cover.visibility, span.pen));
    if over.0 < under.0 || !replaces(over, under, pens) {
        return None;
    }
    let leads = ends.map(|end| upper.nearness.at(end) - lower.nearness.at(end));
    let steepness = upper.nearness.slope.length().min(lower.nearness.slope.length()).max(1.0);
    let tolerance = (upper.slack() + lower.slack()) * steepness;
    match () {
        () if over.0 > under.0 => Some((0.0, 1.0)),
        () if leads.iter().any(|lead| lead.abs() > tolerance) => {
            where_positive((0.0, 1.0), leads[0], leads[1])
        }
        () => {
            // A crossing belongs to two shapes, so it has no one place in the order written.
            let tie = |span: &Inked| {
                let TieRank { stands_out, order } = TieRank::of(span.part, model);
                (stands_out, span.kind != LineKind::Crossing, order, span.kind)
            };
            ((tie(upper), ids[1]) > (tie(lower), ids[0])).then_some((0.0, 1.0))
        }
    }
}

/// A span, measured along its line.
struct Placed {
    id: usize,
    stretch: Stretch,
    reversed: bool,
    /// What is left of it, once any has been removed.
    remains: Option<Vec<Stretch>>,
}

impl Placed {
    /// How far along the line it is still drawn.
    fn reach(&self) -> f64 {
        let last = |remains: &[Stretch]| remains.last().map_or(f64::NEG_INFINITY, |last| last.1);
        self.remains.as_deref().map_or(self.stretch.1, last)
    }

    fn remove(&mut self, stretch: Stretch) {
        subtract(self.remains.get_or_insert_with(|| vec![self.stretch]), stretch);
    }

    /// A span that goes entirely is left with no length.
    fn write(&self, spans: &mut Vec<Inked>) {
        let (Some(remains), (from, to), span) = (&self.remains, self.stretch, spans[self.id])
        else {
            return;
        };
        let mut parts =
            remains.iter().filter(|remain| remain.1 - remain.0 > REMNANT).map(|&(a, b)| {
                let [a, b] = [a, b].map(|at| (at - from) / (to - from));
                span.part(if self.reversed { (1.0 - b, 1.0 - a) } else { (a, b) })
            });
        spans[self.id] = parts.next().unwrap_or(span.part((0.0, 0.0)));
        spans.extend(parts);
    }
}

/// Removes outlines and crossings that run, from end to end, along a greater curve. Curves are
/// sampled at different points, so their spans are not collinear.
pub fn remove_retraced(spans: &mut Vec<Inked>, model: &Model, pens: &Pens) {
    let derived = spans.iter().filter(|span| span.kind != LineKind::Wire);
    let thinnest = derived.map(|span| pens.pen(span.pen).width).fold(f64::INFINITY, f64::min);
    let may_replace =
        |span: &Inked| span.course == Course::Curved || pens.pen(span.pen).width >= thinnest;
    let entries =
        (0..).zip(spans.iter()).filter(|(_, span)| thinnest.is_finite() && may_replace(span));
    let around = |points: [Vec2; 2]| TreeBox::of(points.map(|point| point.extend(0.0)));
    let index =
        BoxTree::new(entries.map(|(id, span)| Entry { extent: around(span.ends), id }).collect());

    let has_colors = pens.shared.iter().any(|it| it.pen.paint != pens.shared[0].pen.paint);
    let mut kept = Vec::with_capacity(spans.len());
    let steps_left = Cell::new(MOST_STEPS + STEPS_PER_SPAN * spans.len() as u64);
    for run in spans.chunk_by(|a, b| a.leads_to(b) && rank(a, model) == rank(b, model)) {
        let (own, first) = (&run[0], kept.len());
        // A line of another colour may pass between the two.
        let keeps_nearer = has_colors && !own.is_hidden() && pens.pen(own.pen).dash.is_empty();
        let is_retraced = |span: &Inked, point: Vec2| {
            let (near, mut found) = (around([point - SAME_CURVE, point + SAME_CURVE]), false);
            let steps = index.each(
                |node| node.meets(&near),
                |id| {
                    let other = &spans[id as usize];
                    // Among equals, the earlier one stays, and never a part of the run itself.
                    let greater = rank(other, model)
                        .cmp(&rank(own, model))
                        .then(first.cmp(&(id as usize + 1)));
                    let authored = other.kind == LineKind::Wire && other.course == Course::Curved;
                    let manners =
                        [other, own].map(|span| (span.surroundings.cover.visibility, span.pen));
                    let alike = pens.pen(other.pen).paint == pens.pen(own.pen).paint;
                    found = greater.is_ge()
                        && !(keeps_nearer
                            && span.nearness.at(point) > other.nearness.at(point) + NEARER)
                        && (authored || alike && replaces(manners[0], manners[1], pens))
                        && distance_to(other, point) < SAME_CURVE;
                    if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            );
            steps_left.update(|left| left.saturating_sub(steps));
            found
        };
        let length: f64 = run.iter().map(Inked::length).sum();
        let mut allowance = (OVERRUN_SHARE * length).min(MOST_OVERRUN);
        let retraced = own.kind != LineKind::Wire
            && steps_left.get() > 0
            && run.iter().all(|span| {
                let samples = (span.length() / TEST_SPACING).ceil();
                let points = (0..samples as u32)
                    .map(|at| span.ends[0].lerp(span.ends[1], (f64::from(at) + 0.5) / samples));
                let mut bare = points.filter(|&point| !is_retraced(span, point));
                bare.all(|_| {
                    allowance -= span.length() / samples;
                    allowance >= 0.0
                })
            });
        kept.resize(first + run.len(), !retraced);
    }
    let mut kept = kept.into_iter();
    spans.retain(|_| kept.next() == Some(true));
}

fn distance_to(span: &Inked, point: Vec2) -> f64 {
    let [from, to] = span.ends;
    let t = (point - from).dot(to - from) / from.distance_squared(to);
    from.lerp(to, t.clamp(0.0, 1.0)).distance(point)
}
