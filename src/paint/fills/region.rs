//! A union of polygons that do not overlap, held as the sum of their directed edges.
//!
//! Edges that two polygons share run opposite ways and cancel. Cancelling only ever replaces edges
//! on one line by others with the same net ends, so the sum stays closed whatever rounding does,
//! and an edge that fails to cancel costs bytes but changes no pixel.

use smallvec::SmallVec;

use crate::base::geometry::{Rect, Vec2, convex};
use crate::paint::collinear::line_key;
use crate::visibility::tolerance::SLIVER;

/// Grid steps in a pixel.
const GRID: f64 = 512.0;
/// The golden ratio's fraction, in 64 bits. Its multiples spread evenly.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GridPoint(i32, i32);

impl GridPoint {
    fn near(point: Vec2) -> Self {
        // Truncation rounds down only when positive. The odd fraction keeps round numbers away
        // from the edges of cells.
        let snap =
            |value: f64| ((value * GRID + (1u64 << 32) as f64 + 0.4871) as i64 - (1 << 32)) as i32;
        Self(snap(point.x), snap(point.y))
    }

    pub fn position(self) -> Vec2 {
        Vec2::new(f64::from(self.0), f64::from(self.1)) / GRID
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub line: u64,
    pub from: GridPoint,
    pub to: GridPoint,
}

impl Edge {
    /// Orders points along the edge's line.
    pub fn progress(&self, point: GridPoint) -> (i64, GridPoint) {
        let along = |to: i32, from: i32, at: i32| (i64::from(to) - i64::from(from)) * i64::from(at);
        (along(self.to.0, self.from.0, point.0) + along(self.to.1, self.from.1, point.1), point)
    }
}

/// An edge whose line has not been worked out.
#[derive(Clone, Copy)]
struct Side {
    exact: [Vec2; 2],
    from: GridPoint,
    to: GridPoint,
}

impl Side {
    fn edge(self) -> Edge {
        Edge { line: line_key(self.exact[0], self.exact[1]), from: self.from, to: self.to }
    }
}

#[inline]
fn sides(corners: &[Vec2]) -> impl Iterator<Item = Side> {
    let mut last = GridPoint::near(corners.last().copied().unwrap_or_default());
    convex::edges(corners).filter_map(move |(a, b)| {
        let to = GridPoint::near(b);
        let from = std::mem::replace(&mut last, to);
        (from != to).then_some(Side { exact: [a, b], from, to })
    })
}

/// Adds polygons to numbered regions. Each side waits a while for the neighbour that cancels it, so
/// that few of a mesh's inner edges are ever stored or sorted.
pub struct Mosaic {
    regions: Vec<Region>,
    /// By a hash of their ends, each with its region.
    waiting: Vec<Option<(u32, Side)>>,
}

impl Mosaic {
    pub fn new(polygons: usize) -> Self {
        /// Fewer polygons than this share too few sides for waiting to pay.
        const FEW: usize = 16;
        const MOST_WAITING: usize = 1024;
        let slots = if polygons < FEW { 0 } else { polygons.next_power_of_two().min(MOST_WAITING) };
        Self { regions: Vec::new(), waiting: vec![None; slots] }
    }

    /// Regions are numbered from 0 as they first come.
    pub fn add_polygon(&mut self, region: usize, corners: &[Vec2]) {
        self.regions.resize_with(self.regions.len().max(region + 1), Region::default);
        if self.waiting.is_empty() {
            return self.regions[region].add_polygon(corners);
        }
        for side in sides(corners) {
            let Side { from, to, .. } = side;
            // Which sides wait can reach the output, so this hash must be the same on every machine.
            let parts = [from.0.wrapping_add(to.0), from.1.wrapping_add(to.1), region as i32];
            let mix = |hash: u64, part: i32| (hash ^ u64::from(part as u32)).wrapping_mul(GOLDEN);
            let slot = (parts.into_iter().fold(0, mix) >> 48) as usize & (self.waiting.len() - 1);
            match self.waiting[slot].replace((region as u32, side)) {
                Some((own, other))
                    if (own as usize, other.from, other.to) == (region, to, from) =>
                {
                    self.waiting[slot] = None;
                }
                Some((own, other)) => self.regions[own as usize].edges.push(other.edge()),
                None => {}
            }
        }
    }

    /// With all their inner edges cancelled.
    pub fn into_regions(mut self) -> Vec<Region> {
        for (own, side) in self.waiting.into_iter().flatten() {
            self.regions[own as usize].edges.push(side.edge());
        }
        self.regions.iter_mut().for_each(Region::cancel);
        self.regions
    }
}

#[derive(Clone, Default)]
pub struct Region {
    pub edges: Vec<Edge>,
}

impl Region {
    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    pub fn add_polygon(&mut self, corners: &[Vec2]) {
        self.edges.extend(sides(corners).map(Side::edge));
    }

    pub fn add(&mut self, other: &Self) {
        self.edges.extend_from_slice(&other.edges);
    }

    pub fn reverse(&mut self) {
        self.edges.iter_mut().for_each(|edge| std::mem::swap(&mut edge.from, &mut edge.to));
    }

    /// Removes the edges inside the region.
    pub fn cancel(&mut self) {
        self.edges.sort_unstable_by_key(|edge| edge.line);
        let (mut kept, mut events) = (Vec::new(), Vec::new());
        for edges in self.edges.chunk_by(|a, b| a.line == b.line) {
            match edges {
                [only] => kept.push(*only),
                [a, b] if (a.from, a.to) == (b.to, b.from) => {}
                _ => cancel_along_line(edges, &mut events, &mut kept),
            }
        }
        self.edges = kept;
    }

    /// The boundary as closed polylines, each ending on its first point. Slivers are left out.
    pub fn rings(&self) -> Vec<Vec<Vec2>> {
        let mut edges: Vec<(GridPoint, GridPoint)> =
            self.edges.iter().map(|edge| (edge.from, edge.to)).collect();
        edges.sort_unstable();
        let mut used = vec![false; edges.len()];
        let mut rings = Vec::new();
        for first in 0..edges.len() {
            let start = edges[first].0;
            let mut ring = Vec::new();
            let mut next = Some(first).filter(|&first| !used[first]);
            while let Some(edge) = next {
                used[edge] = true;
                let (from, to) = edges[edge];
                ring.push(from.position());
                let leaving = edges.partition_point(|edge| edge.0 < to)..edges.len();
                let mut leaving = leaving.take_while(|&edge| to != start && edges[edge].0 == to);
                next = leaving.find(|&edge| !used[edge]);
            }
            if is_visible(&ring) {
                ring.push(ring[0]);
                rings.push(ring);
            }
        }
        rings
    }
}

pub fn is_visible(ring: &[Vec2]) -> bool {
    is_thicker(ring, SLIVER)
}

/// Whether its area is more than its length times this many pixels. Edges that fail to cancel add to
/// its perimeter, and may join it to a hole whose area is the same by symmetry, so neither its
/// perimeter nor its net area settles that.
pub fn is_thicker(ring: &[Vec2], pixels: f64) -> bool {
    let bounds = Rect::of(ring.iter().copied());
    let least = pixels * bounds.size().length();
    convex::area(ring).abs() > least
        || (ring.len() > 3
            && bounds.size().element_product() > least
            && covered_area(ring, bounds) > 2.0 * least)
}

/// An estimate, from a few rows, of the area that a ring winds round either way.
fn covered_area(ring: &[Vec2], bounds: Rect) -> f64 {
    const ROWS: u32 = 8;
    let pitch = bounds.size().y / f64::from(ROWS);
    let covered = |row: u32| {
        let y = bounds.min.y + pitch * (f64::from(row) + 0.5);
        let mut crossings: SmallVec<[(f64, f64); 8]> = convex::edges(ring)
            .filter(|(a, b)| (a.y < y) != (b.y < y))
            .map(|(a, b)| (a.lerp(b, (y - a.y) / (b.y - a.y)).x, (b.y - a.y).signum()))
            .collect();
        crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let spans = crossings.array_windows().scan(0.0, |winding, [(from, turn), (to, _)]| {
            *winding += turn;
            Some(winding.abs() * (to - from))
        });
        spans.sum::<f64>()
    };
    (0..ROWS).map(covered).sum::<f64>() * pitch
}

fn cancel_along_line(
    edges: &[Edge],
    events: &mut Vec<((i64, GridPoint), i32)>,
    kept: &mut Vec<Edge>,
) {
    let guide = edges[0];
    events.clear();
    for edge in edges {
        events.extend([(guide.progress(edge.from), 1), (guide.progress(edge.to), -1)]);
    }
    events.sort_unstable();
    let (mut flow, mut since) = (0i32, guide.from);
    for meeting in events.chunk_by(|a, b| a.0 == b.0) {
        let (point, change) = (meeting[0].0.1, meeting.iter().map(|event| event.1).sum::<i32>());
        if change != 0 {
            let (from, to) = if flow > 0 { (since, point) } else { (point, since) };
            kept.extend((0..flow.abs()).map(|_| Edge { line: guide.line, from, to }));
            (flow, since) = (flow + change, point);
        }
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> [Vec2; 4] {
        [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from)
    }

    #[test]
    fn a_ring_whose_lobes_wind_opposite_ways_is_no_sliver() {
        let bow_tie = [(0.0, 0.0), (9.0, 9.0), (9.0, 0.0), (0.0, 9.0)].map(Vec2::from);
        let sliver = [(0.0, 0.0), (9.0, 9.0), (9.0, 9.1), (0.0, 0.1)].map(Vec2::from);
        assert_eq!([bow_tie, sliver].map(|ring| is_thicker(&ring, 0.5)), [true, false]);
    }

    #[test]
    fn pieces_that_meet_at_t_junctions_merge_into_a_frame_with_a_hole() {
        let mut region = Region::default();
        region.add_polygon(&rectangle(0.0, 0.0, 9.0, 3.0));
        region.add_polygon(&rectangle(0.0, 3.0, 3.0, 6.0));
        region.add_polygon(&rectangle(6.0, 3.0, 9.0, 6.0));
        region.add_polygon(&rectangle(0.0, 6.0, 9.0, 9.0));
        region.cancel();
        let rings: Vec<_> =
            region.rings().iter().map(|ring| (ring.len(), convex::area(ring))).collect();
        assert_eq!(rings, [(5, 81.0), (5, -9.0)]);
    }
}
