//! Places meshes that were read from files.

use super::site::Site;
use crate::base::Fault;
use crate::base::geometry::Bounds;
use crate::import::mesh::Mesh;
use crate::model::{Course, Hint, Patch};

pub fn mesh(
    site: &mut Site,
    mesh: &Mesh,
    crease: Option<f64>,
    all_edges: bool,
) -> Result<(), Fault> {
    site.reserve(mesh.triangle_count())?;
    let shaded = mesh.shaded(crease, all_edges);
    site.reserve(shaded.strokes.iter().map(|stroke| stroke.len() - 1).sum())?;
    let curved = !all_edges && shaded.shells.iter().any(|shell| !shell.normals.is_empty());
    for stroke in shaded.strokes {
        site.wire(stroke, if curved { Course::OnFacets } else { Course::Straight });
    }
    for shell in shaded.shells {
        let flat = site.flat_patch(shell.positions, shell.triangles);
        site.body(vec![Patch { normals: shell.normals, ..flat }], shell.closed);
    }
    site.label(|| (Bounds::of(mesh.positions().iter().copied()).center(), Hint::Center));
    Ok(())
}
