//! Decides where a mesh is sharp.

use super::Groups;
use super::mend::Triangles;
use crate::geometry::{Vec3, sin_cos};

/// Above the 30° between the sides of a coarse cylinder, and below the 45° of a chamfer.
const DEFAULT_DEGREES: f64 = 35.0;
/// Faces that meet at exactly the stated angle are smooth, however the file rounded them.
const ROUNDING: f64 = 1e-4;

/// Whether each half-edge is a crease, a border or a meeting of more than two triangles.
/// `areas` holds each triangle's area vector.
pub fn find(mesh: &Triangles, areas: &[Vec3], angle: Option<f64>) -> Vec<bool> {
    let least = sin_cos(
        (angle.unwrap_or(DEFAULT_DEGREES.to_radians()) + ROUNDING).min(std::f64::consts::PI),
    )
    .1;
    let normals = polygon_normals(mesh, areas);
    let is_sharp = |half: usize| {
        mesh.edges.twin(half).is_none_or(|twin| {
            // Across the seam of a one-sided surface, the windings disagree.
            let side = if mesh.ends(half)[0] == mesh.ends(twin)[0] { -1.0 } else { 1.0 };
            normals[half / 3].dot(normals[twin / 3]) * side < least
        })
    };
    mesh.halves().map(is_sharp).collect()
}

/// Each triangle takes its whole polygon's normal, so that a warped one has no crease across it.
fn polygon_normals(mesh: &Triangles, areas: &[Vec3]) -> Vec<Vec3> {
    let mut sums =
        vec![Vec3::ZERO; mesh.polygons.iter().max().map_or(0, |&last| last as usize + 1)];
    mesh.polygons.iter().zip(areas).for_each(|(&polygon, area)| sums[polygon as usize] += area);
    mesh.polygons.iter().map(|&polygon| sums[polygon as usize].normalize_or_zero()).collect()
}
