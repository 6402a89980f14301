//! `gap=`: breaks the lines that pass behind a line, as in a knot diagram.
//!
//! A break starts where one line crosses another on the page, or ends on it, and follows the lower
//! line each way until that is clear. So lines that only run close are whole, and so are those that
//! meet in space.

use std::iter::successors;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::capsule::{Capsule, closest_approach};
use super::inked::Inked;
use super::marks::Marks;
use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::base::geometry::box_tree::{BoxTree, Entry};
use crate::base::geometry::intervals::{Stretch, subtract};
use crate::drawing::Cap;
use crate::visibility::Seen;
use crate::visibility::tolerance::{REMNANT, joint};

/// Lines are followed from a crossing for this many times the clearance, which is enough for those
/// that cross at 5°.
const LONGEST_BREAK: f64 = 12.0;
/// Where a line loops back over itself, each strand takes one part in this many of the loop.
const LOOP_PARTS: usize = 3;
/// What comparing two capsules costs, in the steps of finding what is visible.
const PAIR_STEPS: u64 = 4;

struct Lines {
    /// The spans, and then the heads at the ends of lines.
    capsules: Vec<Capsule>,
    /// For each, the one before it and the one after it on its line.
    neighbours: Vec<[Option<usize>; 2]>,
}

/// A capsule, and a fraction of the way along it.
type Place = (usize, f64);

impl Lines {
    fn new(marks: &Marks) -> Self {
        let (spans, mut capsules) = (&marks.spans, marks.span_capsules());
        let key = |id: usize, end: usize| (spans[id].part, joint(spans[id].ends[end]));
        let starts = (0..spans.len()).filter(|&id| !capsules[id].continues);
        let starts: FxHashMap<_, _> = starts.map(|id| (key(id, 0), id)).collect();
        let mut neighbours = vec![[None; 2]; spans.len() + marks.heads.len()];
        for (id, capsule) in capsules.iter().enumerate() {
            let joins =
                |&next: &usize| capsules[next].ends[0].distance(capsule.ends[1]) <= capsule.slack;
            let next = match capsules.get(id + 1) {
                Some(next) if next.continues => Some(id + 1),
                _ => starts.get(&key(id, 1)).copied(),
            };
            if let Some(next) = next.filter(joins) {
                (neighbours[id][1], neighbours[next][0]) = (Some(next), Some(id));
            }
        }
        let heads = marks.heads.iter();
        capsules
            .extend(heads.map(|head| marks.capsule(head.axis, head.half_width / 2.0, head.part)));
        Self { capsules, neighbours }
    }

    /// Where `lower` passes behind `upper`, or stops behind its ink, on each of the two.
    fn crossing(&self, lower: usize, upper: usize) -> Option<[Place; 2]> {
        let [under, over] = [lower, upper].map(|id| &self.capsules[id]);
        let flat = |capsule: &Capsule| capsule.ends.map(|end| end.with_z(0.0));
        let [s, t] = closest_approach(flat(under), flat(over));
        let apart = over.at(t) - under.at(s);
        let stops = (0..2).any(|end| s == end as f64 && self.neighbours[lower][end].is_none());
        let ink = under.radius + over.radius;
        let (within, depth) = if stops { (ink, ink) } else { (REMNANT, 0.0) };
        (apart.truncate().length() < within && apart.z > depth + under.slack + over.slack)
            .then_some([(lower, s), (upper, t)])
    }

    /// The capsules that follow a place for `length` pixels, backward (0) or forward (1).
    fn onward(&self, (start, at): Place, way: usize, length: f64) -> impl Iterator<Item = usize> {
        let length_of = |id: usize| {
            let [from, to] = self.capsules[id].flat_ends();
            from.distance(to)
        };
        let mut left = length - length_of(start) * (way as f64 - at).abs();
        let line = successors(self.neighbours[start][way], move |&id| self.neighbours[id][way]);
        line.take(self.capsules.len()).take_while(move |&id| {
            let is_reached = left > 0.0 && id != start;
            left -= length_of(id);
            is_reached
        })
    }

    /// The same, but well short of `other` if the line loops round to that.
    fn strand(&self, place: Place, way: usize, length: f64, other: usize) -> Vec<usize> {
        let mut found: Vec<_> = self.onward(place, way, length).collect();
        if let Some(loop_size) = found.iter().position(|&id| id == other) {
            found.truncate(loop_size / LOOP_PARTS);
        }
        found
    }

    /// The stretches of the lower line that are within `reach` of the upper round a crossing. `None`
    /// if the two meet there, or are one line that turns back on itself.
    fn break_at(
        &self,
        [lower, upper]: [Place; 2],
        reach: f64,
        steps: &mut u64,
    ) -> Option<Vec<(usize, Stretch)>> {
        let near_by = (0..2).flat_map(|way| self.onward(upper, way, 2.0 * reach));
        if near_by.inspect(|_| *steps += 1).any(|id| id == lower.0) {
            return None;
        }
        let length = LONGEST_BREAK * reach;
        let mut strand = vec![upper.0];
        strand.extend((0..2).flat_map(|way| self.strand(upper, way, length, lower.0)));
        let mut covered_round = |place| {
            *steps += PAIR_STEPS * strand.len() as u64;
            self.covered_round(place, &strand, reach)
        };
        let first = covered_round(lower)?;
        let mut found = vec![(lower.0, first)];
        for way in 0..2 {
            let mut last = first;
            for id in self.strand(lower, way, length, upper.0) {
                if [last.0, last.1][way] != way as f64 {
                    break;
                }
                last = covered_round((id, 1.0 - way as f64))?;
                found.push((id, last));
            }
        }
        Some(found)
    }

    /// The unbroken stretch round a place that is within `reach` of a strand, unless it meets that.
    fn covered_round(&self, (id, at): Place, strand: &[usize], reach: f64) -> Option<Stretch> {
        let (under, mut clear) = (&self.capsules[id], vec![(0.0, 1.0)]);
        let mut strand = strand.iter().map(|&id| &self.capsules[id]);
        for near in strand.clone().filter_map(|over| under.stretch_near(over, reach)) {
            subtract(&mut clear, near);
        }
        let from = clear.iter().rfind(|clear| clear.0 < at).map_or(0.0, |clear| clear.1.min(at));
        let to = clear.iter().find(|clear| clear.1 > at).map_or(1.0, |clear| clear.0.max(at));
        let covered = [under.at(from), under.at(to)];
        let meets = strand.any(|over| {
            let [s, t] = closest_approach(covered, over.ends);
            covered[0].lerp(covered[1], s).distance(over.at(t)) <= under.slack + over.slack
        });
        (!meets).then_some((from, to))
    }
}

/// How far the ink of a line that is cut off reaches toward the line that it crosses.
fn end_reach(under: &Capsule, cap: Cap, over: &Capsule) -> f64 {
    let heading = |it: &Capsule| (it.ends[1] - it.ends[0]).truncate().normalize_or_zero();
    under.radius * if cap == Cap::Round { 1.0 } else { heading(under).dot(heading(over)).abs() }
}

/// Breaks the spans, and returns what was taken from them.
pub fn cut(marks: &mut Marks, seen: &Seen) -> Result<Vec<Capsule>, Fault> {
    let (lines, spans) = (Lines::new(marks), &marks.spans);
    let gap_of =
        |span: &Inked| if span.is_hidden() { 0.0 } else { marks.model.look(span.part).gap };
    let of_heads = marks.heads.iter().map(|head| marks.model.look(head.part).gap);
    let gaps: Vec<f64> = spans.iter().map(gap_of).chain(of_heads).collect();
    let entries = (0..).zip(&lines.capsules).filter(|&(id, _)| gaps[id as usize] > 0.0);
    let tree = BoxTree::new(entries.map(|(id, it)| Entry { extent: it.flat_box(), id }).collect());

    let mut remains: FxHashMap<usize, Vec<Stretch>> = FxHashMap::default();
    let (mut crossings, mut steps) = (Vec::new(), 0);
    for (id, (span, under)) in spans.iter().zip(&lines.capsules).enumerate() {
        let extent = under.flat_box();
        let searched = tree.each(
            |node| node.meets(&extent),
            |upper| {
                steps += PAIR_STEPS;
                crossings.extend(lines.crossing(id, upper as usize));
                ControlFlow::Continue(())
            },
        );
        steps += searched;
        for crossing @ [_, (upper, _)] in crossings.drain(..) {
            let over = &lines.capsules[upper];
            let reach =
                over.radius + gaps[upper] + end_reach(under, marks.pens.pen(span.pen).cap, over);
            for (id, stretch) in lines.break_at(crossing, reach, &mut steps).unwrap_or_default() {
                subtract(remains.entry(id).or_insert_with(|| vec![(0.0, 1.0)]), stretch);
            }
            seen.budget.tally(&mut steps)?;
        }
        seen.budget.tally(&mut steps)?;
    }

    let (mut kept, mut breaks) = (Vec::with_capacity(spans.len()), Vec::new());
    for (id, (span, capsule)) in spans.iter().zip(&lines.capsules).enumerate() {
        let Some(remains) = remains.get(&id) else {
            kept.push((*span, false));
            continue;
        };
        kept.extend(remains.iter().map(|&stretch| (span.part(stretch), true)));
        let mut taken = vec![(0.0, 1.0)];
        remains.iter().for_each(|&stretch| subtract(&mut taken, stretch));
        let ends = |(from, to): Stretch| -> [Vec3; 2] { [capsule.at(from), capsule.at(to)] };
        breaks.extend(taken.into_iter().map(|stretch| Capsule { ends: ends(stretch), ..*capsule }));
    }
    // What a break leaves of a line would read as a dot if it were shorter than it is wide.
    let is_speck = |run: &[(Inked, bool)]| {
        let length = run.iter().map(|(span, _)| span.length()).sum::<f64>();
        run.iter().any(|&(_, is_cut)| is_cut) && length < marks.pens.pen(run[0].0.pen).width
    };
    let runs = kept.chunk_by(|a, b| a.0.leads_to(&b.0)).filter(|run| !is_speck(run));
    marks.spans = runs.flatten().map(|(span, _)| *span).filter(|it| it.length() > 0.0).collect();
    Ok(breaks)
}
