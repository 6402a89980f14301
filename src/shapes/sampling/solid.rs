//! What the meshes of regions and equations need before they are marked: colours and flat faces.

use super::mesh::SampledMesh;
use super::noise::{Extent, across};
use super::subdivide::{Edge, is_speckled, subdivide};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::triangles::Groups;
use crate::base::triangles::polygon::{area_vector, sides};
use crate::shapes::Instance;

/// Normals that differ by less than this are those of one plane, but for rounding.
const ONE_NORMAL: f64 = 1e-5;

/// The value at a vertex, from its parameters and its position.
pub type ValueAt<'a> = &'a (dyn Fn(Vec2, Vec3) -> f64 + Sync);

impl SampledMesh {
    /// Adds the vertices that colours need and the form does not.
    pub fn follow_colors(&mut self, value_at: ValueAt, pixel: f64, instance: &Instance) {
        let place_at = |at, point| instance.context.plot.place_in_map(value_at(at, point));
        if self.has_speckled_colors(&place_at) {
            return;
        }
        // Corners are known by their places in the list of triangles, which will change.
        self.part_at_creases();
        let vertices = self.parameters.iter().zip(&self.positions);
        let mut places = vertices.map(|(&at, &point)| place_at(at, point)).collect();
        subdivide(self, &mut places, pixel, place_at, Edge::misses_colors);
    }

    /// Judged over its largest triangle, since parameters need mean nothing between triangles.
    fn has_speckled_colors(&self, place_at: &dyn Fn(Vec2, Vec3) -> f64) -> bool {
        let areas =
            self.triangles.iter().map(|&it| (area_vector(&self.positions, it).length(), it));
        let Some((_, largest)) = areas.max_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        let [a, b, c] = largest.map(|corner| corner as usize);
        let within = |t: f64| {
            let (share, on, points) = (across(t), &self.parameters, &self.positions);
            place_at(
                on[a].lerp(on[b].lerp(on[c], share.y), share.x),
                points[a].lerp(points[b].lerp(points[c], share.y), share.x),
            )
        };
        is_speckled(&within, Extent::Colors)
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
