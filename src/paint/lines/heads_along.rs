//! Arrowheads along a line. Each is centred on its place, unless a corner or a crossing with a gap
//! is there, when it slides a little way off.

use std::ops::ControlFlow;

use super::arrowhead::{Arrowhead, END_ON, NOTCH};
use super::capsule::{Capsule, closest_approach};
use super::inked::{Inked, Surroundings};
use super::marks::Marks;
use crate::base::geometry::Vec3;
use crate::base::geometry::box_tree::{BoxTree, Entry};
use crate::base::geometry::intervals::subtract;
use crate::model::{Look, PartId};
use crate::visibility::TracedLine;
use crate::visibility::tolerance::IN_PLANE;

/// A head slides in steps of this share of its length, and at most so many each way.
const SLIDE: f64 = 0.5;
const MOST_SLIDES: u32 = 8;
/// A stretch of line whose chord is less than this share of it bends too much to carry a head.
const STRAIGHT_ENOUGH: f64 = 0.98;

/// A head that has yet to choose its place.
pub struct HeadAlong {
    part: PartId,
    /// The best first.
    seats: Vec<Seat>,
}

struct Seat {
    /// From the head's notch to its tip.
    axis: [Vec3; 2],
    surroundings: Surroundings,
    is_bent: bool,
}

/// A line's spans, measured on the page.
struct Track<'a> {
    spans: &'a [Inked],
    /// How far along each one ends.
    ends: Vec<f64>,
}

impl<'a> Track<'a> {
    fn new(spans: &'a [Inked]) -> Self {
        let ends = spans.iter().scan(0.0, |passed, span| {
            *passed += span.length();
            Some(*passed)
        });
        Self { spans, ends: ends.collect() }
    }

    fn length(&self) -> f64 {
        self.ends.last().copied().unwrap_or(0.0)
    }

    /// The span and the point that far along, or at the nearer end.
    fn at(&self, distance: f64) -> (&Inked, Vec3) {
        let index = self.ends.partition_point(|&end| end < distance).min(self.spans.len() - 1);
        let span = &self.spans[index];
        let back = (self.ends[index] - distance) / span.length().max(f64::MIN_POSITIVE);
        let [from, to] = span.ends_in_depth();
        (span, to.lerp(from, back.clamp(0.0, 1.0)))
    }

    /// For a head of this length with its middle that far along.
    fn seat(&self, middle: f64, length: f64) -> Option<Seat> {
        let reach = NOTCH * length;
        let [from, to] = [-reach, reach].map(|offset| self.at(middle + offset / 2.0).1);
        let chord = from.truncate().distance(to.truncate());
        let (center, heading) = (from.midpoint(to), (to - from) / chord);
        (chord >= END_ON.min(reach / 2.0)).then(|| Seat {
            axis: [reach, 0.0].map(|back| center + heading * (length / 2.0 - back)),
            surroundings: self.at(middle).0.surroundings,
            is_bent: chord < STRAIGHT_ENOUGH * reach,
        })
    }
}

/// How far along the line, on the page, each of its heads is. One where it runs straight at the eye
/// has no span, and is left out.
fn distances(line: &TracedLine) -> Vec<f64> {
    let (mut first, mut before) = (0, 0.0);
    let find = |&place: &Vec3| {
        let mut passed = before;
        for (index, span) in line.spans.iter().enumerate().skip(first) {
            let [from, to] = span.ends;
            let [along, _] = closest_approach(span.ends, [place; 2]);
            let length = from.truncate().distance(to.truncate());
            if from.lerp(to, along).distance(place) <= IN_PLANE {
                (first, before) = (index, passed);
                return Some(passed + along * length);
            }
            passed += length;
        }
        None
    };
    line.heads_along.iter().filter_map(find).collect()
}

impl HeadAlong {
    /// Adds those that are drawn. `spans` are all of the line's, hidden or not.
    pub fn of_line(line: &TracedLine, look: &Look, spans: &[Inked], heads: &mut Vec<Self>) {
        if line.heads_along.is_empty() {
            return;
        }
        let (track, distances, length) = (Track::new(spans), distances(line), look.arrowhead().x);
        for (index, &middle) in distances.iter().enumerate() {
            let (span, _) = track.at(middle);
            if span.is_hidden() && !look.shows_hidden() {
                continue;
            }
            // It keeps to its own side of half way to each neighbour.
            let border = |other: &f64| middle.midpoint(*other);
            let least = distances[..index].last().map_or(0.0, border) + length / 2.0;
            let most = distances.get(index + 1).map_or(track.length(), border) - length / 2.0;
            let slides = (1..=MOST_SLIDES).map(|step| f64::from(step) * SLIDE * length);
            let others = slides.flat_map(|slide| [middle + slide, middle - slide]);
            let places =
                [middle].into_iter().chain(others.filter(|at| (least..=most).contains(at)));
            let mut seats: Vec<_> = (places.filter_map(|at| track.seat(at, length)))
                .filter(|seat| {
                    seat.surroundings.cover.visibility == span.surroundings.cover.visibility
                })
                .collect();
            seats.sort_by_key(|seat| seat.is_bent);
            heads.push(Self { part: line.part, seats });
        }
    }
}

fn tree_of(capsules: &[Capsule]) -> BoxTree {
    let entry = |(id, capsule): (u32, &Capsule)| Entry { extent: capsule.flat_box(), id };
    BoxTree::new((0..).zip(capsules).map(entry).collect())
}

/// Adds the heads to `marks`, clear of the `breaks` that gaps have made. One that has no such place
/// is left out.
pub fn settle(heads: &[HeadAlong], breaks: &[Capsule], marks: &mut Marks) {
    let (model, tree) = (marks.model, tree_of(breaks));
    let mut covered = Vec::new();
    for &HeadAlong { part, ref seats } in heads {
        let size = model.look(part).arrowhead();
        let is_clear = |seat: &&Seat| {
            let head = marks.capsule(seat.axis, size.y, part);
            let (extent, mut is_clear) = (head.flat_box(), true);
            tree.each(
                |node| node.meets(&extent),
                |id| {
                    let other = &breaks[id as usize];
                    is_clear &= head.stretch_near(other, head.radius + other.radius).is_none();
                    if is_clear { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            );
            is_clear
        };
        let Some(&Seat { axis, surroundings, .. }) = seats.iter().find(is_clear) else { continue };
        let Some(id) = marks.pens.find(model, part, surroundings.cover.visibility) else {
            continue;
        };
        marks
            .heads
            .push(Arrowhead { pen: id, ..Arrowhead::pointed(part, surroundings, axis, size) });
        let pen = marks.pens.pen(id);
        if pen.opacity < 1.0 {
            // Toward the tip, the head is narrower than its shaft, which must stay.
            let narrow = (pen.width / size.y / NOTCH / 2.0).min(1.0);
            let wide_part = [axis[0], axis[1].lerp(axis[0], narrow)];
            covered.push(marks.capsule(wide_part, pen.width / 2.0, part));
        }
    }
    if !covered.is_empty() {
        remove_shafts(&covered, marks);
    }
}

/// A translucent shaft would show through its heads, so it stops where they are `covered`.
fn remove_shafts(covered: &[Capsule], marks: &mut Marks) {
    let (tree, capsules) = (tree_of(covered), marks.span_capsules());
    let mut remains = Vec::new();
    for (span, shaft) in std::mem::take(&mut marks.spans).into_iter().zip(capsules) {
        remains.clear();
        remains.push((0.0, 1.0));
        let extent = shaft.flat_box();
        tree.each(
            |node| node.meets(&extent),
            |id| {
                let head = Some(&covered[id as usize]).filter(|head| head.rank == shaft.rank);
                if let Some(under) =
                    head.and_then(|head| shaft.stretch_near(head, head.radius / 2.0))
                {
                    subtract(&mut remains, under);
                }
                ControlFlow::Continue(())
            },
        );
        marks.spans.extend(remains.iter().map(|&stretch| span.part(stretch)));
    }
}
