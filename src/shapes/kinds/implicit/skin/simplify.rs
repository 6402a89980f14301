//! Removes slivers, and the vertices that the picture does not need.

use smallvec::SmallVec;

use super::{EDGES_PER_THREAD, Skin, TINY};
use crate::base::parallel::filter_map;

/// The cosine of the angle within which a facet faces the way of its surface, and the same while
/// the skin is still to be refined.
const FACES_TRUE: f64 = 0.97;
const FACES_ROUGHLY: f64 = 0.9;
/// An edge that is this share of the longest beside it makes slivers.
const SHORT: f64 = 0.4;
/// Each pass removes about a third of the vertices that it can, so this many flatten any plane.
const MOST_PASSES: usize = 24;
/// More passes than this over the slivers would wear away the draft itself.
const SLIVER_PASSES: usize = 2;
/// A vertex is tried on this many of its nearest neighbours.
const TRIED: usize = 3;
/// A flip must gain this much, so that flips come to an end.
const GAIN: f64 = 0.9;

impl Skin<'_> {
    /// If it `will_be_refined`, slivers go even where that leaves the facets too coarse.
    pub fn simplify(&mut self, will_be_refined: bool) {
        self.is_fresh.fill(true);
        for pass in 0..MOST_PASSES {
            let count = self.vertices.len();
            let was_fresh = std::mem::replace(&mut self.is_fresh, vec![false; count]);
            // No vertex takes in two others in one pass, which keeps the triangles even.
            let mut has_grown = vec![false; count];
            for from in (0..count as u32).filter(|&it| was_fresh[it as usize]) {
                if !has_grown[from as usize]
                    && let Some(to) =
                        self.best_collapse(from, will_be_refined && pass < SLIVER_PASSES)
                {
                    self.pass_on_sides([from, to]);
                    self.collapse([from, to]);
                    has_grown[to as usize] = true;
                }
            }
            if !self.is_fresh.contains(&true) {
                break;
            }
        }
        self.is_fresh.fill(true);
        let edges = self.take_fresh_edges();
        self.flip_all(&edges);
    }

    fn best_collapse(&self, from: u32, may_coarsen: bool) -> Option<u32> {
        let neighbours = self.neighbours(from);
        let mut near: SmallVec<[_; 12]> =
            neighbours.iter().map(|&to| (self.length([from, to]), to)).collect();
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let longest = near.last()?.0;
        let movable = near.into_iter().filter(|&(length, to)| self.may_move([from, to], length));
        let found = movable.take(TRIED).find(|&(length, to)| {
            let is_sliver = may_coarsen && length < SHORT * longest;
            (length < TINY || self.still_fits([from, to], &neighbours, is_sliver))
                && self.stays_whole([from, to], &neighbours)
        });
        found.map(|it| it.1)
    }

    /// A vertex keeps to its wall and its crease.
    fn may_move(&self, edge: [u32; 2], length: f64) -> bool {
        let [from, to] = edge.map(|end| self.vertex(end));
        let is_along_wall = || self.wings(edge).contains(&None) && from.walls.is_power_of_two();
        let is_along_crease = || from.sides.len() == 2 && from.walls == 0 && self.is_rim(edge);
        from.walls & !to.walls == 0
            && from.sides.len() <= to.sides.len()
            && (from.walls == 0 || is_along_wall())
            && (length < TINY || !from.is_sharp() || is_along_crease())
            && (length < TINY || !self.is_sheet || from.is_zero == to.is_zero)
    }

    /// Whether every edge would still have two triangles, or one and a cap.
    pub fn stays_whole(&self, edge @ [from, to]: [u32; 2], neighbours: &[u32]) -> bool {
        let (wings, others) = (self.wings(edge), self.neighbours(to));
        let would_lie_in_wall = |other: u32| {
            self.vertex(other).walls & self.vertex(to).walls != 0
                && !self.wings([from, other]).contains(&None)
        };
        let mut moved = neighbours.iter().filter(|&&it| it != to && !wings.contains(&Some(it)));
        let least = if wings.contains(&None) { 4 } else { 6 };
        neighbours.len() + others.len() > least
            && moved.all(|&other| !others.contains(&other) && !would_lie_in_wall(other))
    }

    fn still_fits(&self, edge @ [from, to]: [u32; 2], neighbours: &[u32], is_sliver: bool) -> bool {
        let fits = |&other: &u32| {
            let is_rim = self.is_rim([from, other]);
            other == to || self.misfit([to, other], is_rim) <= 1.0
        };
        let [gone, kept] = edge.map(|end| self.vertex(end));
        let rise = gone.normals_with(kept)[0].dot(kept.point - gone.point).abs();
        if !is_sliver && (rise > 4.0 * self.tolerance || !neighbours.iter().all(fits)) {
            return false;
        }
        let left = self.fan(from).filter(|ends| !ends.contains(&to));
        let after = left.map(|[b, c]| self.facing([to, b, c])).fold(1.0, f64::min);
        let before = || self.fan(from).map(|[b, c]| self.facing([from, b, c])).fold(1.0, f64::min);
        after > if is_sliver { FACES_ROUGHLY } else { FACES_TRUE } || after > before().max(0.0)
    }

    /// Turns each of these edges whose other diagonal lies nearer the surface.
    pub fn flip_all(&mut self, edges: &[[u32; 2]]) {
        let wanted = |&edge: &[u32; 2]| self.better_diagonal(edge).map(|_| edge);
        for edge in filter_map(edges, EDGES_PER_THREAD, wanted) {
            // An earlier flip may have changed its wings.
            if let Some(wings) = self.better_diagonal(edge) {
                self.flip(edge, wings);
            }
        }
    }

    fn better_diagonal(&self, edge @ [from, to]: [u32; 2]) -> Option<[u32; 2]> {
        let [Some(left), Some(right)] = self.wings(edge) else { return None };
        let before = self.facing([from, to, left]).min(self.facing([to, from, right]));
        let [old, new] = [edge, [left, right]].map(|it| self.misfit(it, false));
        let is_nearer = new < GAIN * old && old > 1.0 - GAIN;
        if before >= FACES_TRUE && !is_nearer {
            return None;
        }
        let after = self.facing([from, right, left]).min(self.facing([to, left, right]));
        let is_better = match before >= FACES_TRUE {
            true => after >= FACES_TRUE,
            false => 1.0 - after < GAIN * (1.0 - before) && new <= old.max(1.0),
        };
        // A needle that lies along a crease goes, and leaves the crease to its two short sides.
        let keeps_creases = || before < 0.0 && after >= FACES_TRUE || !self.is_rim(edge);
        (is_better && self.may_join([left, right]) && keeps_creases()).then_some([left, right])
    }
}
