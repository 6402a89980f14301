//! Where two fills meet with no stroke over the join, anti-aliasing would let the background
//! through. A fill under both stops that without fattening either.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::region::{Edge, GridPoint, Region};
use crate::base::geometry::Vec2;
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Paint};
use crate::paint::fit::{Precision, fit_rings};
use crate::paint::tolerance::FIT_FILL;
use crate::scene::Group;

/// In pixels: nearly half a diagonal, so that a ribbon covers each pixel that its seam passes
/// through.
const RIBBON_HALF_WIDTH: f64 = 0.65;

pub struct Neighbour<'a> {
    pub region: &'a Region,
    pub paint: Paint,
    /// Whether its own strokes cover its edges.
    pub stroked: bool,
    pub body: u32,
}

/// A ribbon under each join that `may_show`.
pub fn ribbons(
    neighbours: &[Neighbour],
    may_show: impl Fn(&Neighbour, &Neighbour) -> bool,
) -> Vec<Fill> {
    let mut edges: Vec<(&Edge, &Neighbour)> = neighbours
        .iter()
        .flat_map(|neighbour| neighbour.region.edges.iter().map(move |edge| (edge, neighbour)))
        .collect();
    edges.sort_by_key(|(edge, _)| edge.line);

    let mut by_paint: BTreeMap<Paint, BTreeMap<_, Vec<_>>> = BTreeMap::new();
    for line in edges.chunk_by_mut(|a, b| a.0.line == b.0.line) {
        let guide = *line[0].0;
        let ends = |edge: &Edge| {
            let (from, to) = (guide.progress(edge.from), guide.progress(edge.to));
            (from.min(to), from.max(to))
        };
        line.sort_by_key(|(edge, _)| ends(edge));
        for (index, (edge, first)) in line.iter().enumerate() {
            let later =
                line[index + 1..].iter().take_while(|(other, _)| ends(other).0 < ends(edge).1);
            for (other, second) in later {
                if !may_show(first, second) {
                    continue;
                }
                let (start, end) = (ends(other).0.1, ends(other).1.min(ends(edge).1).1);
                // Running as the lesser paint's edge does makes a whole seam run one way.
                let leader = if first.paint < second.paint { edge } else { other };
                let forward = guide.progress(leader.from) < guide.progress(leader.to);
                let (from, to) = if forward { (start, end) } else { (end, start) };
                let paint = first.paint.min(second.paint).mix(first.paint.max(second.paint), 0.5);
                by_paint.entry(paint).or_default().entry(from).or_default().push(to);
            }
        }
    }

    let fill = |(paint, mut onward): (Paint, BTreeMap<GridPoint, Vec<GridPoint>>)| {
        let mut rings = Vec::new();
        for start in onward.keys().copied().collect::<Vec<_>>() {
            while onward.get(&start).is_some_and(|ends| !ends.is_empty()) {
                let points = std::iter::successors(Some(start), |at| onward.get_mut(at)?.pop());
                rings.push(ribbon(&points.map(GridPoint::position).collect::<Vec<_>>()));
            }
        }
        Fill { path: fit_rings(&rings, Precision::rough(FIT_FILL)), paint }
    };
    by_paint.into_iter().map(fill).collect()
}

/// One fill under all the faces of a solid, whose joins may not be stroked.
pub fn underlay(faces: &[Neighbour]) -> Option<Fill> {
    let paint = faces.iter().max_by_key(|face| face.region.edges.len())?.paint;
    if faces.iter().all(|face| face.paint == paint) {
        return None;
    }
    let mut whole = Region::default();
    faces.iter().for_each(|face| whole.add(face.region));
    whole.cancel();
    Some(Fill { path: fit_rings(&whole.rings(), Precision::rough(FIT_FILL)), paint })
}

pub fn beneath(mut fills: Vec<Fill>, group: Option<Arc<Group>>) -> Option<Item> {
    fills.retain(|fill| !fill.path.is_empty());
    let area = Area { fills, opacity: 1.0, role: AreaRole::Seams };
    (!area.fills.is_empty()).then_some(Item { mark: Mark::Area(area), group })
}

/// A ring along both sides of a polyline, wide enough to cover the pixels that it passes through.
fn ribbon(points: &[Vec2]) -> Vec<Vec2> {
    let mut ring: Vec<Vec2> = Vec::new();
    let steps = points.array_windows().map(|&[from, to]| (from, to));
    for (from, to) in steps.clone().chain(steps.rev().map(|(from, to)| (to, from))) {
        let across = (to - from).normalize().perp() * RIBBON_HALF_WIDTH;
        // Round a gentle bend, one step's side ends about where the next one's starts.
        ring.pop_if(|last| last.distance(from + across) < FIT_FILL);
        ring.extend([from + across, to + across]);
    }
    ring.push(ring[0]);
    ring
}
