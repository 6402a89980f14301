//! A surface given by a table of heights.

use super::field::JOIN;
use super::lattice::Lattice;
use super::thin::Ruler;
use super::{UNFILLED_LINES, fraction, line_places, needs_grid};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::import::table::Heights;
use crate::scene::Values;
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
    let is_parametric = matches!(heights, Heights::Parametric { .. });
    let pixel = super::survey(&surface.source).pixel(instance);
    let join = is_parametric.then_some(JOIN * pixel);
    // Values may have detail where the heights have none.
    let keeps_all = matches!(instance.shape.values, Some(Values::Formula { .. }));
    let pixels = |vector: Vec3| if keeps_all { f64::INFINITY } else { vector.length() / pixel };
    let (mut mesh, knots) =
        mesh(heights, &|point| instance.place(point), &pixels, join.unwrap_or(0.0))?;
    let is_small = heights.shape().is_some_and(|[across, down]| across.max(down) <= MOST_OWN_LINES);
    let own = knots.filter(|_| unfilled && is_small);
    let lines = own.map_or([even.clone(), even], |own| own.map(|it| it[1..it.len() - 1].to_vec()));
    mesh.fill_missing_normals();
    Markings {
        lines,
        height_axis: 2,
        contours: surface.contours.clone(),
        is_height_variable: false,
        join,
        crosses_itself: is_parametric,
        is_height_field: !is_parametric,
        may_be_coarse: true,
        surface: None,
    }
    .add(mesh, instance, model)?;
    Ok(())
}

type Knots = [Vec<f64>; 2];

/// The triangles, with each point where `place` puts it, and the knots of their rows and columns if
/// they have any. Points within `join` of each other are one.
pub fn mesh(
    heights: &Heights,
    place: &dyn Fn(Vec3) -> Vec3,
    pixels: Ruler,
    join: f64,
) -> Result<(SampledMesh, Option<Knots>), Fault> {
    let of_lattice = |lattice: Lattice| {
        let lattice = lattice.thinned(pixels);
        let [across, down] = lattice.knots.each_ref().map(|knots| (knots.len() - 1) as f64);
        check_count(2.0 * across * down, "thin out the data")?;
        let knots = lattice.knots.clone();
        Ok::<_, Fault>((lattice.into_sheet().without_holes(), knots))
    };
    Ok(match heights {
        Heights::Grid { xs, ys, heights } => {
            let (mesh, knots) = of_lattice(lattice(xs, ys, heights, place))?;
            (mesh, Some(knots))
        }
        &Heights::Parametric { ref points, width } => {
            let even = |count: usize| (0..count).map(|at| fraction(at, count - 1)).collect();
            let knots = [width, points.len() / width].map(even);
            let points = points.iter().copied().map(place).collect();
            let (mut mesh, knots) = of_lattice(Lattice { knots, points })?;
            smooth_seams(&mut mesh, knots[0].len(), join);
            (mesh, Some(knots))
        }
        Heights::Scattered(points) => {
            check_count(2.0 * points.len() as f64, "thin out the data")?;
            (triangulated(points, &heights.bounds(), place)?, None)
        }
    })
}

/// Where a row or column ends within `join` of its start, gives both ends the mean of their normals,
/// each of which saw only one side.
fn smooth_seams(mesh: &mut SampledMesh, width: usize, join: f64) {
    let count = mesh.positions.len();
    let rows = (0..count).step_by(width).map(|first| (first, first + width - 1));
    for (first, last) in rows.chain((0..width).zip(count - width..)) {
        let (one, other) = (mesh.normals[first], mesh.normals[last]);
        if mesh.positions[first].distance(mesh.positions[last]) <= join && one.dot(other) > 0.0 {
            let mean = (one + other).normalize();
            (mesh.normals[first], mesh.normals[last]) = (mean, mean);
        }
    }
}

fn lattice(xs: &[f64], ys: &[f64], heights: &[f64], placed: &dyn Fn(Vec3) -> Vec3) -> Lattice {
    let knots = [xs, ys].map(|values| {
        let (first, last) = (values[0], values[values.len() - 1]);
        values.iter().map(|value| (value - first) / (last - first)).collect()
    });
    let places = ys.iter().flat_map(|&y| xs.iter().map(move |&x| Vec2::new(x, y)));
    let points = places.zip(heights).map(|(place, &height)| match height.is_nan() {
        true => Vec3::NAN,
        false => placed(place.extend(height)),
    });
    Lattice { knots, points: points.collect() }
}

/// The Delaunay triangles, with x and y each scaled to 0..1 since their units may differ.
fn triangulated(
    points: &[Vec3],
    bounds: &Bounds,
    placed: &dyn Fn(Vec3) -> Vec3,
) -> Result<SampledMesh, Fault> {
    let size = bounds.size().truncate().max(Vec2::splat(f64::MIN_POSITIVE));
    let mut mesh = SampledMesh::default();
    for &point in points {
        let place = (point - bounds.min).truncate() / size;
        mesh.add_vertex(placed(point), Vec3::ZERO, place, false);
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
