//! Cuts a ruling into strokes: finds what is seen of it, weighs that, and leaves out the stubs.

use std::collections::BTreeMap;

use super::ruling::{Knot, Order, Plate, Ruling};
use super::tone::{IN_SHADOW, Light, Room, grade_of, weight};
use crate::base::geometry::intervals::{Stretch, holds};
use crate::base::geometry::{Path, Segment, Vec2, Vec4};
use crate::paint::fit::{Precision, fit_polyline, roughen};
use crate::paint::tolerance::SPECK;
use crate::visibility::Layer;

/// The shortest stroke, in spacings: one that runs from edge to edge, and one that the light ends.
pub const SHORTEST: f64 = 1.0;
const SHORTEST_FREE: f64 = 2.5;
/// A stroke keeps each width for at least this many spacings.
const STEADY: f64 = 1.0;
/// The most spacings between two weighings of a stroke.
const STEP: f64 = 1.5;
/// How many pixels a written stroke may stray.
const FIT: f64 = 0.1;

/// The strokes of each grade in each layer. Those on opaque faces have no layer.
pub type StrokePaths = BTreeMap<(Option<Layer>, u8), Path>;

pub struct Stroker<'a> {
    plate: &'a Plate<'a>,
    light: Light,
    pub cuts: StrokePaths,
    seen: Vec<(Stretch, Option<Layer>)>,
    /// The unbroken line that is being followed.
    track: Vec<Point>,
    last_weight: f64,
    was_in_shadow: bool,
}

/// With how the line is drawn on its way here.
#[derive(Clone, Copy)]
struct Point {
    at: Vec2,
    distance: f64,
    grade: Option<u8>,
    layer: Option<Layer>,
}

/// Points of the track, from the first to the last, between which it has one grade.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    last: usize,
    grade: Option<u8>,
}

impl<'a> Stroker<'a> {
    pub fn new(plate: &'a Plate<'a>, light: Light) -> Self {
        let (cuts, seen, track) = Default::default();
        Self { plate, light, cuts, seen, track, last_weight: 0.0, was_in_shadow: false }
    }

    pub fn cut(&mut self, ruling: &Ruling) {
        for [from, to] in ruling.knots.array_windows() {
            if self.plate.shows(to.triangle) {
                self.follow(ruling, from, to);
            }
        }
        self.finish_track();
    }

    fn follow(&mut self, ruling: &Ruling, from: &Knot, to: &Knot) {
        let Plate { screen, visible, shown, spacing, .. } = *self.plate;
        let lifted = [from, to].map(|knot| screen.lift(knot.position));
        let Some((start, end)) = screen.clip_segment(lifted[0], lifted[1]) else { return };
        let [a, b] = [start, end].map(|t| lifted[0].lerp(lifted[1], t));
        let ends = [a, b].map(on_page);
        let Some(way) = (ends[1] - ends[0]).try_normalize() else { return };
        let shown = &shown[to.triangle as usize];
        let mut seen = std::mem::take(&mut self.seen);
        visible.stretches(shown, ends, &mut seen);

        let side = if shown.faces_viewer { 1.0 } else { -1.0 };
        let next_across = to.across * to.across.dot(from.across).signum();
        let is_even = ruling.order == Order::Parallel && screen.projection.camera.eye().is_none();
        let weigh = |stroker: &Self, seen_at: f64, in_shadow: bool| {
            let t = start + (end - start) * seen_at * a.w / (b.w + (a.w - b.w) * seen_at);
            let position = from.position.lerp(to.position, t);
            let (across, here) = (from.across.lerp(next_across, t), screen.lift(position));
            let step = screen.lift(position + across) - here;
            let beside = (Vec2::new(step.x, step.y) - on_page(here) * step.w) / here.w;
            let room = Room {
                on_shape: across.length() / screen.projection.pixel_size(position) / spacing,
                on_page: way.perp_dot(beside).abs() / spacing,
                share: from.share + (to.share - from.share) * t,
                is_even,
            };
            let normal = from.normal.lerp(to.normal, t).normalize_or_zero() * side;
            let toward_eye = screen.projection.camera.toward_eye(position);
            let darkness = stroker.light.darkness(normal, toward_eye, ruling.order);
            weight(ruling, if in_shadow { darkness.max(IN_SHADOW) } else { darkness }, &room)
        };
        let place = |t: f64| ends[0].lerp(ends[1], t);
        let shadowed = if seen.is_empty() { Vec::new() } else { visible.shadowed(shown, ends) };
        for &((mut enters, hides), layer) in &seen {
            if self.track.last().is_none_or(|last| last.at.distance(place(enters)) > SPECK) {
                self.finish_track();
                self.track.push(Point { at: place(enters), distance: 0.0, grade: None, layer });
            }
            while enters < hides {
                let (in_shadow, until) = holds(&shadowed, enters);
                let leaves = until.min(hides);
                if self.track.len() == 1 || in_shadow != self.was_in_shadow {
                    (self.last_weight, self.was_in_shadow) =
                        (weigh(self, enters, in_shadow), in_shadow);
                }
                let length = place(enters).distance(place(leaves));
                let steps = if is_even { 1.0 } else { (length / (STEP * spacing)).ceil() };
                for step in 1..=steps as u32 {
                    let t = enters + (leaves - enters) * f64::from(step) / steps;
                    self.advance(place(t), weigh(self, t, in_shadow), layer);
                }
                enters = leaves;
            }
        }
        self.seen = seen;
    }

    /// Extends the track, with a point wherever its grade changes on the way.
    fn advance(&mut self, to: Vec2, weight: f64, layer: Option<Layer>) {
        let Some(&from) = self.track.last() else { return };
        let (before, length) =
            (std::mem::replace(&mut self.last_weight, weight), from.at.distance(to));
        let mut add = |share: f64, grade: Option<u8>| {
            let (at, distance) = (from.at.lerp(to, share), from.distance + length * share);
            self.track.push(Point { at, distance, grade, layer });
        };
        let (old, new) = (grade_of(before), grade_of(weight));
        if old != new {
            let threshold = old.min(new).map_or(0.0, |grade| f64::from(grade) + 1.0);
            add((threshold - before) / (weight - before), old);
        }
        add(1.0, new);
    }

    /// Ends the track, and writes its strokes.
    fn finish_track(&mut self) {
        let (track, spacing) = (&self.track, self.plate.spacing);
        let length =
            |span: &Span| (track[span.last].distance - track[span.first].distance) / spacing;
        let mut spans: Vec<Span> = Vec::new();
        for (last, point) in track.iter().enumerate().skip(1) {
            spans.push(Span { first: last - 1, last, grade: point.grade });
        }
        merge(&mut spans, |last, next| last.grade == next.grade);
        let end = track.len().saturating_sub(1);
        merge(&mut spans, |last, next| {
            let is_nick = next.grade.is_none() && next.last < end && length(next) < STEADY;
            last.grade.is_some() && is_nick
        });
        for stroke in spans.chunk_by_mut(|a, b| a.grade.is_some() == b.grade.is_some()) {
            let whole = Span { last: stroke[stroke.len() - 1].last, ..stroke[0] };
            // One that starts or stops at full width has met the edge of a shadow.
            let is_free = (whole.first > 0 || whole.last < end)
                && stroke.iter().any(|it| it.grade == Some(0));
            match length(&whole) < if is_free { SHORTEST_FREE } else { SHORTEST } {
                true => stroke.iter_mut().for_each(|span| span.grade = None),
                false => steady(stroke, length),
            }
        }
        merge(&mut spans, |last, next| last.grade == next.grade);
        for Span { mut first, last, grade } in spans {
            let Some(grade) = grade else { continue };
            for alike in track[first + 1..=last].chunk_by(|a, b| a.layer == b.layer) {
                let points = track[first..=first + alike.len()].iter().map(|point| point.at);
                write(points.collect(), self.cuts.entry((alike[0].layer, grade)).or_default());
                first += alike.len();
            }
        }
        self.track.clear();
    }
}

fn on_page(lifted: Vec4) -> Vec2 {
    Vec2::new(lifted.x, lifted.y) / lifted.w
}

/// Lets each span take in those after it that it `absorbs`.
fn merge(spans: &mut Vec<Span>, absorbs: impl Fn(&Span, &Span) -> bool) {
    spans.dedup_by(|next, last| absorbs(last, next).then(|| last.last = next.last).is_some());
}

/// Gives each run of short spans their mean grade.
fn steady(mut stroke: &mut [Span], length: impl Fn(&Span) -> f64) {
    let mut left: f64 = stroke.iter().map(&length).sum();
    while stroke.first().is_some_and(|span| span.grade.is_some()) {
        let (mut count, mut taken, mut ink) = (0, 0.0, 0.0);
        while count < stroke.len() && (taken < STEADY || left - taken < STEADY) {
            taken += length(&stroke[count]);
            ink += length(&stroke[count]) * stroke[count].grade.map_or(0.0, f64::from);
            count += 1;
        }
        let (run, rest) = stroke.split_at_mut(count);
        run.iter_mut().for_each(|span| span.grade = Some((ink / taken).round() as u8));
        (stroke, left) = (rest, left - taken);
    }
}

pub fn write(mut points: Vec<Vec2>, path: &mut Path) {
    points.dedup_by(|next, last| next.distance(*last) < FIT / 10.0);
    if points.len() > 1 {
        let mut stroke = Path { segments: vec![Segment::Move(points[0])] };
        fit_polyline(&points, Precision::rough(FIT), &mut stroke);
        roughen(&mut stroke, FIT / 2.0);
        path.segments.extend(stroke.segments);
    }
}
