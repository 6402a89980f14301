//! A surface given by a table of heights.

use super::lattice::Lattice;
use super::{UNFILLED_LINES, line_places, needs_grid};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::import::table::Heights;
use crate::scene::kind::Surface;
use crate::shapes::sampling::markings::Markings;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::{Instance, ModelBuilder, check_count};

/// An unfilled grid of data shows its own rows and columns, if there are no more than this.
const MOST_OWN_LINES: usize = 120;
/// Thinner triangles than this, as parts of the data's width, come of rounding along its edge.
const SLIVER: f64 = 1e-9;

pub fn add(
    surface: &Surface,
    heights: &Heights,
    instance: &Instance,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let unfilled = needs_grid(surface, instance);
    let even = line_places(if unfilled { Some(UNFILLED_LINES) } else { surface.lines }, false)?;
    let mut lines = [even.clone(), even];
    let mut mesh = match heights {
        Heights::Grid { xs, ys, heights } => {
            let cells = (xs.len() - 1) as f64 * (ys.len() - 1) as f64;
            check_count(2.0 * cells, "thin out the data")?;
            let lattice = lattice(xs, ys, heights, instance);
            if unfilled && xs.len().max(ys.len()) <= MOST_OWN_LINES {
                lines = lattice.knots.each_ref().map(|knots| knots[1..knots.len() - 1].to_vec());
            }
            lattice.into_sheet().without_holes()
        }
        Heights::Scattered(points) => {
            check_count(2.0 * points.len() as f64, "thin out the data")?;
            triangulated(points, &heights.bounds(), instance)?
        }
    };
    mesh.fill_missing_normals();
    let Surface { contours, colormap, .. } = *surface;
    Markings {
        lines,
        height_axis: 2,
        contours,
        colormap,
        may_be_coarse: true,
        ..Markings::default()
    }
    .add(mesh, instance, model)?;
    Ok(())
}

fn lattice(xs: &[f64], ys: &[f64], heights: &[f64], instance: &Instance) -> Lattice {
    let knots = [xs, ys].map(|values| {
        let (first, last) = (values[0], values[values.len() - 1]);
        values.iter().map(|value| (value - first) / (last - first)).collect()
    });
    let places = ys.iter().flat_map(|&y| xs.iter().map(move |&x| Vec2::new(x, y)));
    let points = places.zip(heights).map(|(place, &height)| match height.is_nan() {
        true => Vec3::NAN,
        false => instance.place(place.extend(height)),
    });
    Lattice { knots, points: points.collect() }
}

/// The Delaunay triangles, with x and y each scaled to 0..1 since their units may differ.
fn triangulated(
    points: &[Vec3],
    bounds: &Bounds,
    instance: &Instance,
) -> Result<SampledMesh, Fault> {
    let size = bounds.size().truncate().max(Vec2::splat(f64::MIN_POSITIVE));
    let mut mesh = SampledMesh::default();
    for &point in points {
        let place = (point - bounds.min).truncate() / size;
        mesh.add_vertex(instance.place(point), Vec3::ZERO, place, false);
    }
    let flat: Vec<_> =
        mesh.parameters.iter().map(|&Vec2 { x, y }| delaunator::Point { x, y }).collect();
    let found = delaunator::triangulate(&flat);
    found.hull.iter().for_each(|&vertex| mesh.on_rim[vertex] = true);
    for &[a, b, c] in found.triangles.as_chunks().0 {
        let (ab, ac) =
            (mesh.parameters[b] - mesh.parameters[a], mesh.parameters[c] - mesh.parameters[a]);
        let area = ab.perp_dot(ac);
        if area.abs() <= SLIVER * ab.length().max(ac.length()) {
            [a, b, c].into_iter().for_each(|corner| mesh.on_rim[corner] = true);
        } else {
            mesh.triangles.push(if area > 0.0 { [a, b, c] } else { [a, c, b] }.map(|at| at as u32));
        }
    }
    if mesh.triangles.is_empty() {
        return Err(Fault::new("these points lie along one line, so they make no surface")
            .hint("a surface needs x and y to vary separately"));
    }
    Ok(mesh)
}
