//! Cuts a mesh down to where a condition holds.

use rustc_hash::FxHashMap;

use super::mesh::SampledMesh;
use super::root::root;
use super::subdivide::{Edge, subdivide};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::triangles::polygon::{sides, split_sides};
use crate::model::CURVE_TOLERANCE;
use crate::scene::Condition;

/// Stands for a level that has no value, which is outside.
const FAR_OUTSIDE: f64 = 1e100;
/// An edge that comes within this many pixels of the border may bend it.
const NEAR: f64 = 4.0;
/// A vertex whose level is this share of its neighbour's is on the border.
const ON_BORDER: f64 = 1e-7;

/// `place` takes a vertex's parameters and position to where the condition is tested.
pub fn trim(
    mesh: &mut SampledMesh,
    condition: &Condition,
    pixel: f64,
    place: impl Fn(Vec2, Vec3) -> Vec3,
) {
    if condition.levels.is_empty() {
        return;
    }
    let level_at = |level: usize, parameters: Vec2, point: Vec3| {
        let value = (condition.levels[level].at)(place(parameters, point));
        if value.is_finite() { value } else { FAR_OUTSIDE }
    };
    let sample = |level: usize, mesh: &SampledMesh| -> Vec<f64> {
        let vertices = mesh.parameters.iter().zip(&mesh.positions);
        vertices.map(|(&parameters, &point)| level_at(level, parameters, point)).collect()
    };
    mesh.part_at_creases();
    for level in 0..condition.levels.len() {
        let mut values = sample(level, mesh);
        subdivide(mesh, &mut values, pixel, |at, point| level_at(level, at, point), misfits);
    }
    let mut values = Vec::new();
    for level in 0..condition.levels.len() {
        values.push(sample(level, mesh));
        split_along(mesh, &mut values, |at, point| level_at(level, at, point));
    }
    mesh.triangles.retain(|corners| {
        let total =
            |level: usize| corners.iter().map(|&at| values[level][at as usize]).sum::<f64>();
        let is_kept = condition.logic.holds(&|level| total(level) <= 0.0);
        corners.iter().for_each(|&corner| mesh.on_rim[corner as usize] |= !is_kept);
        is_kept
    });
}

fn misfits(edge: &Edge) -> bool {
    let is_crossed = edge.values.iter().any(|&it| (it < 0.0) != (edge.values[0] < 0.0));
    let least = edge.values.map(f64::abs).into_iter().fold(f64::INFINITY, f64::min);
    // The two sides of a seam must be split alike, and they have different triangles.
    let slope = if edge.is_on_rim { 0.0 } else { edge.slope };
    let is_near = is_crossed || least < 2.0 * edge.error() + NEAR * slope;
    let has_gap = edge.values.contains(&FAR_OUTSIDE);
    let bends = is_near && edge.error() > 2.0 * CURVE_TOLERANCE * slope;
    edge.is_long() || if has_gap { is_crossed } else { bends }
}

/// Splits every edge where the last of `values` changes sign. The others keep their signs.
fn split_along(mesh: &mut SampledMesh, values: &mut [Vec<f64>], level: impl Fn(Vec2, Vec3) -> f64) {
    let Some((own, earlier)) = values.split_last_mut() else { return };
    let triangles = std::mem::take(&mut mesh.triangles);
    for [from, to] in triangles.iter().flat_map(|it| sides(it)).flat_map(|[a, b]| [[a, b], [b, a]])
    {
        let other = own[to as usize];
        if own[from as usize].abs() < ON_BORDER * other.abs() && other != FAR_OUTSIDE {
            own[from as usize] = 0.0;
        }
    }
    let mut middles = FxHashMap::default();
    for corners @ [a, b, c] in triangles {
        let split = [[a, b], [b, c], [c, a]].map(|[a, b]| {
            let [from, to] =
                if own[a as usize] < 0.0 { [a, b] } else { [b, a] }.map(|it| it as usize);
            (own[from] < 0.0 && own[to] > 0.0).then(|| {
                *middles.entry([from, to]).or_insert_with(|| {
                    let place = |t: f64| mesh.parameters[from].lerp(mesh.parameters[to], t);
                    let point = |t: f64| mesh.positions[from].lerp(mesh.positions[to], t);
                    let t = root(|t| level(place(t), point(t)), own[from], own[to]).at;
                    let normal = mesh.normals[from].lerp(mesh.normals[to], t).normalize_or(Vec3::Z);
                    earlier.iter_mut().for_each(|it| it.push(it[from] + (it[to] - it[from]) * t));
                    own.push(0.0);
                    mesh.add_vertex(point(t), normal, place(t), true)
                })
            })
        });
        let length = |a: u32, b: u32| {
            mesh.positions[a as usize].distance_squared(mesh.positions[b as usize])
        };
        split_sides(corners, split, length, &mut mesh.triangles);
    }
}
