//! Meshes, read from OBJ, STL, PLY and OFF files.

mod creases;
mod mend;
mod read;
mod shells;
mod smooth;
#[cfg(test)]
mod tests;

use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::base::triangles::{chain, polygon};
pub use creases::DEFAULT_CREASE_DEGREES;
use mend::Triangles;
use shells::Component;

/// Welded triangles with no slivers, copies or T-junctions. Closed components wind outward.
pub struct Mesh {
    triangles: Triangles,
    components: Vec<Component>,
}

/// A mesh ready to draw.
pub struct Shaded {
    pub shells: Vec<Shell>,
    pub strokes: Vec<Vec<Vec3>>,
}

/// A solid with its cavities, or an open surface. Vertices are shared only between creases.
pub struct Shell {
    pub positions: Vec<Vec3>,
    /// Empty if every face is flat.
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub closed: bool,
}

impl Mesh {
    /// `name` is the file as the scene wrote it; its extension gives the format.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let named = |fault: Fault| fault.prefixed(format_args!("cannot read `{name}`: "));
        let mut triangles = Triangles::split(read::read(name, bytes).map_err(named)?);
        triangles.mend();
        if triangles.corners.is_empty() {
            return Err(named(Fault::new("none of its faces has any area")));
        }
        let components = shells::orient(&mut triangles);
        Ok(Self { triangles, components })
    }

    pub fn positions(&self) -> &[Vec3] {
        &self.triangles.positions
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.corners.len()
    }

    /// Strokes borders and the creases sharper than `crease`, or with `all_edges` every side of the
    /// file's polygons.
    pub fn shaded(&self, crease: Option<f64>, all_edges: bool) -> Shaded {
        let mesh = &self.triangles;
        let areas =
            mesh.corners.iter().map(|&corners| polygon::area_vector(&mesh.positions, corners));
        let areas: Vec<Vec3> = areas.collect();
        let sharp = creases::find(mesh, &areas, crease);
        let smoothing = smooth::smooth(mesh, &areas, &sharp);
        let stroked = |&half: &usize| {
            let other = mesh.edges.next_around(half);
            half <= other
                && (sharp[half]
                    || (all_edges && mesh.polygons[half / 3] != mesh.polygons[other / 3]))
        };
        let strokes = chain(
            mesh.halves().filter(stroked).map(|half| mesh.ends(half)).collect(),
            &mesh.positions,
        );
        let mut vertices = vec![None; smoothing.normals.len()];
        let shells = self.components.iter().map(|component| {
            let curved =
                component.triangles.iter().any(|&triangle| smoothing.curved[triangle as usize]);
            let (mut positions, mut normals) = (Vec::new(), Vec::new());
            let mut vertex = |corner: usize| {
                let fan = smoothing.fans[corner] as usize;
                *vertices[fan].get_or_insert_with(|| {
                    positions.push(mesh.positions[mesh.ends(corner)[0] as usize]);
                    normals.extend(curved.then(|| smoothing.normals[fan]));
                    positions.len() as u32 - 1
                })
            };
            let corners = component
                .triangles
                .iter()
                .map(|&triangle| [0, 1, 2].map(|c| 3 * triangle as usize + c));
            let triangles = corners.map(|corners| corners.map(&mut vertex)).collect();
            Shell { positions, normals, triangles, closed: component.closed }
        });
        Shaded { shells: shells.collect(), strokes }
    }
}
