//! Splits the edges that stray too far, at points of the true surface.

use super::{EDGES_PER_THREAD, Skin, Vertex};
use crate::base::geometry::Vec3;
use crate::base::parallel::filter_map;
use crate::shapes::kinds::implicit::field::axes_of;

/// An edge shorter than this many pixels is left as it is, as those round a singular point must be.
const SHORTEST: f64 = 0.3;
/// Enough to halve the edges of a draft on the largest canvas, twice over.
const MOST_PASSES: usize = 24;
/// No pass starts once a skin has this many vertices, which only a close-up of a small part needs.
const MOST_VERTICES: usize = 250_000;
/// How far the surface is sought from the middle of an edge, as a share of its length, and the first
/// step, as a share of that.
const REACH: f64 = 0.6;
const FIRST_STEP: f64 = 0.01;
/// Where a wall all but touches the surface, normals say little of how its border bends.
const LEAST_SLANT: f64 = 0.3;
/// Halvings that find where an equation ends along an edge.
const END_STEPS: usize = 12;

impl Skin<'_> {
    pub fn refine(&mut self) {
        self.is_fresh.fill(true);
        // Some were lost among edges too tiny to judge, which are now gone.
        self.add_corners();
        for _ in 0..MOST_PASSES {
            let edges = self.take_fresh_edges();
            if edges.is_empty() || self.vertices.len() > MOST_VERTICES {
                break;
            }
            self.flip_all(&edges);
            let is_wanted = |edge: &[u32; 2]| {
                self.length(*edge) > SHORTEST
                    && (!self.is_sheet || edge.iter().any(|&end| self.vertex(end).is_zero))
            };
            let mut coarse = filter_map(&edges, EDGES_PER_THREAD, |&edge| {
                let misfit = is_wanted(&edge).then(|| self.misfit(edge, self.is_rim(edge)))?;
                (misfit > 1.0 && self.wings(edge) != [None; 2])
                    .then(|| (misfit, edge, self.over(edge, 0.5)))
            });
            coarse.sort_by(|a, b| b.0.total_cmp(&a.0));
            for (_, edge, over) in coarse {
                if self.wings(edge) != [None; 2]
                    && let Some(middle) = self.sharp_middle(edge).or(over)
                {
                    self.split(edge, middle);
                }
            }
            self.add_corners();
        }
    }

    /// The walls that an edge runs along, which only a border does.
    pub fn walls_of(&self, edge: [u32; 2]) -> u8 {
        let walls = self.vertex(edge[0]).walls & self.vertex(edge[1]).walls;
        if walls != 0 && self.wings(edge).contains(&None) { walls } else { 0 }
    }

    /// The point of the surface over a share of the way along an edge.
    fn over(&self, edge: [u32; 2], share: f64) -> Option<Vertex> {
        let ([a, b], walls) = (edge.map(|end| self.vertex(end)), self.walls_of(edge));
        let (way, [from, to]) = (b.point - a.point, a.normals_with(b));
        let across = self.wall_normals(walls).fold(from + to, Vec3::reject_from_normalized);
        let across = across.reject_from(way).try_normalize()?;
        // Along a wall, the way to the surface is aslant.
        let slant = across.dot((from + to).normalize_or_zero()).max(LEAST_SLANT);
        let bulge = (to - from).dot(way) / 2.0 * share * (1.0 - share) / slant;
        let bulge = bulge.min(way.length() / 4.0);
        let mut outward = self.metric.to_unit * across;
        axes_of(walls).for_each(|axis| outward[axis] = 0.0);
        let start = a.at + (b.at - a.at) * share + outward * bulge;
        // A longer step could pass right through a thin layer.
        let reach = REACH * way.length();
        let first = FIRST_STEP.min(self.leeway / reach);
        let found = self.field.meet(start, outward * reach, first, walls)?;
        Some(Vertex::new(found, &self.metric))
    }

    /// Splits each edge that runs from a zero to where the formula jumps or ends, at its last zero.
    pub fn end_at_last_zeros(&mut self) {
        if self.vertices.iter().all(|vertex| vertex.is_zero) {
            return;
        }
        self.is_fresh.fill(true);
        for [a, b] in self.take_fresh_edges() {
            let edge = match [a, b].map(|end| self.vertex(end).is_zero) {
                [true, false] => [a, b],
                [false, true] => [b, a],
                _ => continue,
            };
            let (mut low, mut high, mut last) = (0.0f64, 1.0, None);
            for _ in 0..END_STEPS {
                let share = low.midpoint(high);
                match self.over(edge, share).filter(|it| it.is_zero) {
                    Some(vertex) => (low, last) = (share, Some(vertex)),
                    None => high = share,
                }
            }
            last.into_iter().for_each(|vertex| self.split(edge, vertex));
        }
    }
}
