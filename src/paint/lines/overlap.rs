//! Draws each stretch of line once, where several fall in the same place.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::inked::Inked;
use super::pens::Pens;
use crate::base::geometry::Vec2;
use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::intervals::{Stretch, subtract};
use crate::base::parallel;
use crate::model::{Course, Model};
use crate::paint::collinear::line_key;
use crate::paint::tolerance::SAME_CURVE;
use crate::visibility::tolerance::REMNANT;
use crate::visibility::{LineKind, Visibility};

/// Among this many different pens on one stretch, further ones are drawn regardless.
const MOST_PENS: usize = 16;

/// A span's visibility and pen.
type Kind = (Visibility, u32);

/// Of two spans in one place, the greater stays: seen beats hidden, and later beats earlier.
fn rank(span: &Inked, model: &Model) -> (Visibility, LineKind, u32) {
    (span.surroundings.cover.visibility, span.kind, model.part(span.part).order)
}

/// Whether drawing `upper` leaves nothing of `lower` worth seeing.
fn replaces(upper: Kind, lower: Kind, pens: &Pens) -> bool {
    let (over, under) = (pens.pen(upper.1), pens.pen(lower.1));
    let covers = over.opacity >= 1.0
        && over.width >= under.width - 0.5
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
                pile.sort_by_key(|placed| (Reverse(rank(&spans[placed.id], model)), placed.id));
                thin_out(pile, spans, pens);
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

/// `pile` is in order of rank, greatest first. Spans that go entirely are left with no length.
fn thin_out(pile: &[Placed], spans: &mut Vec<Inked>, pens: &Pens) {
    // For each kind of span in the pile, the stretches that no greater span replaces it on.
    let mut vacancies: Vec<(Kind, Vec<Stretch>)> = Vec::new();
    let kind_of = |span: &Inked| (span.surroundings.cover.visibility, span.pen);
    for placed in pile {
        let kind = kind_of(&spans[placed.id]);
        if vacancies.len() < MOST_PENS && vacancies.iter().all(|(known, _)| *known != kind) {
            vacancies.push((kind, vec![(f64::NEG_INFINITY, f64::INFINITY)]));
        }
    }
    for &Placed { id, stretch: (from, to), reversed } in pile {
        let span = spans[id];
        if let Some((_, vacant)) = vacancies.iter().find(|(kind, _)| *kind == kind_of(&span)) {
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
        for (kind, vacant) in &mut vacancies {
            if replaces(kind_of(&span), *kind, pens) {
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
                    let kinds =
                        [other, own].map(|span| (span.surroundings.cover.visibility, span.pen));
                    let alike = pens.pen(other.pen).paint == pens.pen(own.pen).paint;
                    found = greater.is_ge()
                        && (authored || alike && replaces(kinds[0], kinds[1], pens))
                        && distance_to(other, point) < SAME_CURVE;
                    if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            );
            found
        };
        let length: f64 = run.iter().map(Inked::length).sum();
        let mut allowance = (0.03 * length).min(6.0);
        let retraced = own.kind != LineKind::Wire
            && run.iter().all(|span| {
                let samples = (span.length() / 1.5).ceil();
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
