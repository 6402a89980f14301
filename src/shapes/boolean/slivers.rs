//! Removes the triangles that have no area once the nudges are undone, keeping the surface closed.
//!
//! A triangle with a side of no length is collapsed. One with a corner on its longest side is
//! flipped into its neighbour, which splits the neighbour at that corner.

use super::result::Combined;
use crate::base::triangles::Groups;
use crate::base::triangles::edges::{far_corner, next_in_triangle};

/// Each flip shortens a side, so the work ends by itself; this bounds it against rounding.
const MOST_PASSES: usize = 64;

pub fn remove(solid: &mut Combined) {
    let count = solid.triangles.len();
    let mut work =
        Work { vertices: Groups::new(solid.positions.len()), alive: vec![true; count], solid };
    let mut suspects: Vec<usize> = (0..count).collect();
    for _ in 0..MOST_PASSES {
        suspects =
            suspects.into_iter().flat_map(|triangle| work.improve(triangle)).flatten().collect();
        suspects.sort_unstable();
        suspects.dedup();
    }
    (0..count).for_each(|triangle| work.rename(triangle));
    let Work { alive, .. } = work;
    let kept: Vec<usize> = (0..count).filter(|&triangle| alive[triangle]).collect();
    let mut places = vec![0; count];
    kept.iter().enumerate().for_each(|(place, &triangle)| places[triangle] = place);
    let twins = kept.iter().flat_map(|&triangle| &solid.twins[3 * triangle..][..3]);
    solid.twins = twins.map(|twin| 3 * places[twin / 3] + twin % 3).collect();
    solid.triangles = kept.iter().map(|&triangle| solid.triangles[triangle]).collect();
    solid.facets = kept.iter().map(|&triangle| solid.facets[triangle]).collect();
}

struct Work<'w, 'a> {
    solid: &'w mut Combined<'a>,
    vertices: Groups,
    alive: Vec<bool>,
}

impl Work<'_, '_> {
    fn rename(&mut self, triangle: usize) {
        let corners = &mut self.solid.triangles[triangle];
        *corners = corners.map(|vertex| self.vertices.find(vertex as usize) as u32);
    }

    /// The half-edges from shortest to longest, with their lengths, and whether it is a sliver.
    fn measure(&mut self, triangle: usize) -> ([(f64, usize); 3], bool) {
        self.rename(triangle);
        let [a, b, c] = self.solid.triangles[triangle].map(|v| self.solid.positions[v as usize]);
        let first = 3 * triangle;
        let mut sides =
            [(a.distance(b), first), (b.distance(c), first + 1), (c.distance(a), first + 2)];
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        (sides, (b - a).cross(c - a).length() < self.solid.nudge * sides[2].0)
    }

    /// Returns the triangles to look at again.
    fn improve(&mut self, triangle: usize) -> Option<[usize; 2]> {
        if !self.alive[triangle] {
            return None;
        }
        let ([shortest, _, longest], sliver) = self.measure(triangle);
        if shortest.0 < 4.0 * self.solid.nudge {
            self.collapse(shortest.1);
            return None;
        }
        if !sliver {
            return None;
        }
        let neighbour = self.solid.twins[longest.1] / 3;
        let (beyond, also_sliver) = self.measure(neighbour);
        // A neighbour that is a longer sliver goes first.
        if !also_sliver || beyond[2].0 <= longest.0 {
            self.flip(longest.1);
        }
        Some([triangle, neighbour])
    }

    fn glue(&mut self, one: usize, other: usize) {
        (self.solid.twins[one], self.solid.twins[other]) = (other, one);
    }

    fn collapse(&mut self, half: usize) {
        let corners = self.solid.triangles.as_flattened();
        self.vertices.join(corners[half] as usize, corners[next_in_triangle(half)] as usize);
        for side in [half, self.solid.twins[half]] {
            let next = next_in_triangle(side);
            self.glue(self.solid.twins[next], self.solid.twins[next_in_triangle(next)]);
            self.alive[side / 3] = false;
        }
    }

    fn flip(&mut self, half: usize) {
        let twin = self.solid.twins[half];
        let [near, far] = [half, twin].map(|side| far_corner(&self.solid.triangles, side));
        let [after_half, after_twin] = [half, twin].map(next_in_triangle);
        let corners = self.solid.triangles.as_flattened_mut();
        (corners[after_half], corners[after_twin]) = (far, near);
        // Each triangle takes over one outer side of the other.
        let moved = |side: usize| match side {
            _ if side == after_twin => half,
            _ if side == after_half => twin,
            _ => side,
        };
        let outer = [after_twin, after_half].map(|side| moved(self.solid.twins[side]));
        self.glue(half, outer[0]);
        self.glue(twin, outer[1]);
        self.glue(after_half, after_twin);
        self.solid.facets[half / 3] = self.solid.facets[twin / 3];
    }
}
