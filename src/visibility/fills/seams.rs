//! Where two opaque fills meet with no stroke over the join, anti-aliasing would let the background
//! through. A hairline under both stops that without fattening either.

use std::collections::BTreeMap;

use super::region::{Edge, Region};
use crate::drawing::{Cap, Item, Mark, Paint, Pen, Stroke, StrokeRole};
use crate::geometry::{Path, Vec2};
use crate::visibility::fit::{Precision, fit_polyline};
use crate::visibility::tolerance::FIT_FILL;

pub struct Neighbour<'a> {
    pub region: &'a Region,
    pub paint: Paint,
    /// Whether its own strokes cover its edges.
    pub stroked: bool,
}

pub fn seams(neighbours: &[Neighbour]) -> Vec<Item> {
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
                if first.stroked && second.stroked {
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

    let stroke = |(paint, mut onward): (Paint, BTreeMap<_, Vec<_>>)| {
        let mut path = Path::default();
        for start in onward.keys().copied().collect::<Vec<super::region::Knot>>() {
            while onward.get(&start).is_some_and(|ends| !ends.is_empty()) {
                let knots = std::iter::successors(Some(start), |at| onward.get_mut(at)?.pop());
                let points: Vec<Vec2> = knots.map(|knot| knot.position()).collect();
                path.push_polyline([points[0]]);
                fit_polyline(&points, Precision::curved(FIT_FILL), &mut path);
            }
        }
        let pen = Pen { paint, opacity: 1.0, width: 1.0, dash: Vec::new(), cap: Cap::Butt };
        Item { mark: Mark::Stroke(Stroke { path, pen, role: StrokeRole::Seam }), group: None }
    };
    by_paint.into_iter().map(stroke).collect()
}
