//! What the meshes of regions and equations need before they are marked: colours and flat faces.

use super::mesh::SampledMesh;
use super::subdivide::{Edge, subdivide};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::triangles::Groups;
use crate::base::triangles::polygon::sides;
use crate::shapes::Instance;

/// Normals that differ by less than this are those of one plane, but for rounding.
const ONE_NORMAL: f64 = 1e-5;

/// The value at a vertex, from its parameters and its position.
pub type ValueAt<'a> = &'a (dyn Fn(Vec2, Vec3) -> f64 + Sync);

impl SampledMesh {
    /// Adds the vertices that colours need and the form does not.
    pub fn follow_colors(&mut self, value_at: ValueAt, pixel: f64, instance: &Instance) {
        let place_at = |at, point| instance.context.plot.place_in_map(value_at(at, point));
        // Corners are known by their places in the list of triangles, which will change.
        self.part_at_creases();
        let vertices = self.parameters.iter().zip(&self.positions);
        let mut places = vertices.map(|(&at, &point)| place_at(at, point)).collect();
        subdivide(self, &mut places, pixel, place_at, Edge::misses_colors);
    }

    /// Makes a cap of each connected piece whose normals all agree.
    pub fn find_caps(&mut self) {
        let mut groups = Groups::new(self.positions.len());
        for [from, to] in self.triangles.iter().flat_map(|corners| sides(corners)) {
            groups.join(from as usize, to as usize);
        }
        let pieces = groups.names();
        let mut is_curved = vec![false; pieces.len()];
        for (normal, &piece) in self.normals.iter().zip(&pieces) {
            is_curved[piece as usize] |= normal.distance(self.normals[piece as usize]) > ONE_NORMAL;
        }
        let flat = (0..).zip(&pieces).filter(|&(_, &piece)| !is_curved[piece as usize]);
        self.caps = flat.map(|(vertex, _)| vertex..vertex + 1).collect();
    }
}
