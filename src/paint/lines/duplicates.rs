//! Draws each stretch of line once, where several fall in the same place.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::capsule::TieRank;
use super::inked::Inked;
use super::pens::Pens;
use crate::base::geometry::Vec2;
use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::intervals::{Stretch, subtract};
use crate::base::parallel;
use crate::model::{Course, Model};
use crate::paint::collinear::line_key;
use crate::paint::tolerance::SAME_CURVE;
use crate::visibility::tolerance::{IN_PLANE, REMNANT};
use crate::visibility::{LineKind, Visibility};

/// Among this many different pens on one stretch, further ones are drawn regardless.
const MOST_PENS: usize = 16;
/// Depths are compared in steps this long, offset so that round ones are not on an edge.
const SAME_DEPTH: f64 = 10.0 * IN_PLANE;
const OFF_ROUND: f64 = 0.37;
/// A stroke replaces one up to this many pixels wider, whose edges would be only a fringe.
const FRINGE: f64 = 0.5;
/// A line is retraced though this share of it, up to so many pixels, runs on past the other's end.
const OVERRUN_SHARE: f64 = 0.03;
const MOST_OVERRUN: f64 = 6.0;
/// How many pixels apart a line is tested for being retraced.
const TEST_SPACING: f64 = 1.5;

/// A span's visibility and pen.
type Manner = (Visibility, u32);

/// Of two spans in one place and at one depth, the greater stays.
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

/// Cuts from each span what a greater one on the same straight line replaces.
pub fn remove_collinear(spans: &mut Vec<Inked>, model: &Model, pens: &Pens) {
    let mut lines: Vec<(u64, u32)> =
        spans.iter().map(|span| line_key(span.ends[0], span.ends[1])).zip(0..).collect();
    parallel::sort(&mut lines);
    let mut along = Vec::new();
    for line in lines.chunk_by(|a, b| a.0 == b.0).filter(|line| line.len() > 1) {
        let [origin, toward] = spans[line[0].1 as usize].ends;
        let direction = (toward - origin).normalize();
        along.clear();
        along.extend(line.iter().map(|&(_, id)| {
            let [a, b] = spans[id as usize].ends.map(|end| (end - origin).dot(direction));
            Placed { id: id as usize, stretch: (a.min(b), a.max(b)), reversed: a > b }
        }));
        along.sort_by(|a, b| a.stretch.0.total_cmp(&b.stretch.0));
        let mut rest = &mut along[..];
        while let Some(first) = rest.first() {
            let mut reach = first.stretch.1;
            let overlapping = rest[1..].iter().take_while(|next| {
                let overlaps = next.stretch.0 < reach - REMNANT;
                reach = reach.max(next.stretch.1);
                overlaps
            });
            let count = 1 + overlapping.count();
            let pile;
            (pile, rest) = rest.split_at_mut(count);
            if count > 1 {
                let [start, end] = [
                    pile[0].stretch.0,
                    pile.iter().map(|placed| placed.stretch.1).fold(f64::MIN, f64::max),
                ];
                let is_in_order = sort_pile(
                    pile,
                    [start, end].map(|at| origin + direction * at),
                    spans,
                    model,
                    pens,
                );
                thin_out(pile, is_in_order, spans, pens);
            }
        }
    }
    spans.retain(|span| span.ends[0] != span.ends[1]);
}

struct Placed {
    id: usize,
    stretch: Stretch,
    reversed: bool,
}

/// Puts the span that should show first. False if that differs between the pile's two `ends`.
fn sort_pile(
    pile: &mut [Placed],
    ends: [Vec2; 2],
    spans: &[Inked],
    model: &Model,
    pens: &Pens,
) -> bool {
    let color = |placed: &Placed| pens.pen(spans[placed.id].pen).paint.light;
    let has_one_color = pile.iter().all(|placed| color(placed) == color(&pile[0]));
    let key = |placed: &Placed, at: Vec2| {
        let span = &spans[placed.id];
        let nearness = if has_one_color {
            0
        } else {
            (span.nearness.at(at) / SAME_DEPTH + OFF_ROUND).floor() as i64
        };
        (Reverse((span.surroundings.cover.visibility, nearness, rank(span, model))), placed.id)
    };
    pile.sort_by_key(|placed| key(placed, ends[0]));
    pile.is_sorted_by_key(|placed| key(placed, ends[1]))
}

/// `pile` is sorted, and only if it `is_in_order` may one colour replace another. Spans that go entirely are left with no length.
fn thin_out(pile: &[Placed], is_in_order: bool, spans: &mut Vec<Inked>, pens: &Pens) {
    // For each manner of span in the pile, the stretches that no greater span replaces it on.
    let mut vacancies: Vec<(Manner, Vec<Stretch>)> = Vec::new();
    let manner_of = |span: &Inked| (span.surroundings.cover.visibility, span.pen);
    for placed in pile {
        let manner = manner_of(&spans[placed.id]);
        if vacancies.len() < MOST_PENS && vacancies.iter().all(|(known, _)| *known != manner) {
            vacancies.push((manner, vec![(f64::NEG_INFINITY, f64::INFINITY)]));
        }
    }
    for &Placed { id, stretch: (from, to), reversed } in pile {
        let span = spans[id];
        if let Some((_, vacant)) = vacancies.iter().find(|(manner, _)| *manner == manner_of(&span))
        {
            let [first, last] = if reversed { [span.ends[1], span.ends[0]] } else { span.ends };
            let point = |at: f64| first.lerp(last, (at - from) / (to - from));
            let near = vacant[vacant.partition_point(|gap| gap.1 <= from)..]
                .iter()
                .take_while(|gap| gap.0 < to);
            let mut remains = near
                .map(|gap| (gap.0.max(from), gap.1.min(to)))
                .filter(|&remain| remain.1 - remain.0 > REMNANT || remain == (from, to))
                .map(|(a, b)| if reversed { [point(b), point(a)] } else { [point(a), point(b)] });
            spans[id].ends = remains.next().unwrap_or([Vec2::ZERO; 2]);
            spans.extend(remains.map(|ends| Inked { ends, ..span }));
        }
        for (manner, vacant) in &mut vacancies {
            let is_sure = is_in_order
                || manner.0 < manner_of(&span).0
                || pens.pen(manner.1).paint == pens.pen(span.pen).paint;
            if is_sure && replaces(manner_of(&span), *manner, pens) {
                subtract(vacant, (from, to));
            }
        }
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

    let mut kept = Vec::with_capacity(spans.len());
    for run in spans.chunk_by(|a, b| a.leads_to(b) && rank(a, model) == rank(b, model)) {
        let (own, first) = (&run[0], kept.len());
        let is_retraced = |point: Vec2| {
            let (near, mut found) = (around([point - SAME_CURVE, point + SAME_CURVE]), false);
            index.each(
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
                        && (authored || alike && replaces(manners[0], manners[1], pens))
                        && distance_to(other, point) < SAME_CURVE;
                    if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            );
            found
        };
        let length: f64 = run.iter().map(Inked::length).sum();
        let mut allowance = (OVERRUN_SHARE * length).min(MOST_OVERRUN);
        let retraced = own.kind != LineKind::Wire
            && run.iter().all(|span| {
                let samples = (span.length() / TEST_SPACING).ceil();
                let points = (0..samples as u32)
                    .map(|at| span.ends[0].lerp(span.ends[1], (f64::from(at) + 0.5) / samples));
                let mut bare = points.filter(|&point| !is_retraced(point));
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
