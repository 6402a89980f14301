//! Adds vertices in the pleats that a view finds: strips, narrower than a facet, that face the other
//! way from the surface on both sides. Without them an outline breaks off, or is missed altogether.

use rustc_hash::FxHashMap;

use super::field::Field;
use crate::base::geometry::Vec2;
use crate::base::triangles::polygon::split_sides;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::view::Camera;

/// A pleat can lie only between vertices where the sine of the surface's angle to the line of sight
/// is below this. Facets bend by less.
const GRAZING: f64 = 0.12;
/// Below this sine the surface is edge-on, but for the error of its normals.
const EDGE_ON: f64 = 1e-6;
/// Each pass follows a pleat across the sides that the last one made.
const PASSES: usize = 3;

pub fn split(mesh: &mut SampledMesh, field: &Field, camera: &Camera) {
    let facing = |mesh: &SampledMesh, vertex: u32| {
        mesh.normals[vertex as usize].dot(camera.toward_eye(mesh.positions[vertex as usize]))
    };
    let grazes: Vec<bool> =
        (0..mesh.positions.len() as u32).map(|at| facing(mesh, at).abs() < GRAZING).collect();
    let has_grazing_side =
        |corners: &mut [u32; 3]| corners.iter().filter(|&&at| grazes[at as usize]).count() > 1;
    let mut open: Vec<[u32; 3]> = mesh.triangles.extract_if(.., has_grazing_side).collect();
    // The normals of a lattice are estimates. A rim's are exact, and some are taken off a break.
    for vertex in (0..grazes.len()).filter(|&at| grazes[at] && !mesh.on_rim[at]) {
        let exact = field.normal(mesh.parameters[vertex]);
        // A terrace that is only just edge-on is no fold, and the estimate knows which way it faces.
        if exact.dot(camera.toward_eye(mesh.positions[vertex])).abs() > EDGE_ON {
            mesh.normals[vertex] = exact;
        }
    }

    let mut middles: FxHashMap<[u32; 2], Option<u32>> = FxHashMap::default();
    for _ in 0..PASSES {
        let known = mesh.positions.len();
        for corners in std::mem::take(&mut open) {
            let found = [0, 1, 2].map(|side| {
                let (from, to) = (corners[side], corners[(side + 1) % 3]);
                let ends = [from.min(to), from.max(to)];
                // The two sides of a join would have to be split alike.
                let may_split = ends.iter().all(|&end| grazes.get(end as usize) != Some(&false))
                    && !ends.iter().all(|&end| mesh.on_rim[end as usize]);
                may_split.then_some(())?;
                *middles.entry(ends).or_insert_with(|| {
                    let places = ends.map(|end| mesh.parameters[end as usize]);
                    let place = pleat(places, ends.map(|end| facing(mesh, end)), field, camera)?;
                    Some(mesh.add_vertex(field.point(place)?, field.normal(place), place, false))
                })
            });
            let place = |vertex: u32| mesh.parameters[vertex as usize];
            split_sides(corners, found, |a, b| place(a).distance_squared(place(b)), &mut open);
        }
        if mesh.positions.len() == known {
            break;
        }
    }
    mesh.triangles.append(&mut open);
}

/// A place between two that face one way, where the surface faces the other.
fn pleat([from, to]: [Vec2; 2], [a, b]: [f64; 2], field: &Field, camera: &Camera) -> Option<Vec2> {
    (a * b > 0.0).then_some(())?;
    let facing = |share: f64| {
        let place = from.lerp(to, share);
        Some(field.normal(place).dot(camera.toward_eye(field.point(place)?)))
    };
    // The turning point of the parabola through the ends and the middle.
    let bend = 2.0 * (a + b - 2.0 * facing(0.5)?);
    let share = 0.5 - (b - a) / (2.0 * bend);
    (bend * a > 0.0 && share > 0.0 && share < 1.0 && facing(share)? * a.signum() < -EDGE_ON)
        .then(|| from.lerp(to, share))
}
