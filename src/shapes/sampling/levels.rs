//! The lines across a mesh's facets along which some value is constant.

use super::mesh::SampledMesh;
use crate::base::Fault;
use crate::base::chains::{Chains, End};
use crate::base::geometry::Vec3;
use crate::shapes::check_count;

/// A point of a level line: on the edge from a vertex below the level to one above it, or on a
/// vertex, which is then named twice.
type Crossing = [u32; 2];

/// The polylines at each of the rising `levels`. A triangle with a value that is not a number has
/// none. A level that runs along edges comes out once, from the side that is below it.
pub fn level_lines(
    mesh: &SampledMesh,
    value: impl Fn(usize) -> f64,
    levels: &[f64],
) -> Result<Vec<Vec<Vec3>>, Fault> {
    if levels.is_empty() {
        return Ok(Vec::new());
    }
    // How many levels each vertex is at or above.
    let rank = |vertex: usize| match value(vertex) {
        value if value.is_nan() => u32::MAX,
        value => levels.partition_point(|&level| level <= value) as u32,
    };
    let ranks: Vec<u32> = (0..mesh.positions.len()).map(rank).collect();
    let crossed = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| ranks[corner as usize]);
        let top = a.max(b).max(c);
        if top == u32::MAX { 0..0 } else { a.min(b).min(c)..top }
    };
    let count: usize = mesh.triangles.iter().map(|corners| crossed(corners).len()).sum();
    // Half of these may only touch a corner.
    check_count(count as f64 / 2.0, "use fewer `lines` or `contours`")?;

    let mut segments: Vec<Vec<[Crossing; 2]>> = vec![Vec::new(); levels.len()];
    for corners @ &[a, b, c] in &mesh.triangles {
        for index in crossed(corners) {
            let above = |vertex: u32| ranks[vertex as usize] > index;
            let crossing = |low: u32, high: u32| {
                [if value(high as usize) == levels[index as usize] { high } else { low }, high]
            };
            let mut segment = [[0; 2]; 2];
            for (from, to) in [(a, b), (b, c), (c, a)] {
                match (above(from), above(to)) {
                    (false, true) => segment[0] = crossing(from, to),
                    (true, false) => segment[1] = crossing(to, from),
                    _ => {}
                }
            }
            if segment[0] != segment[1] {
                segments[index as usize].push(segment);
            }
        }
    }
    let lines = segments.iter().zip(levels).flat_map(|(segments, level)| {
        join_directed(segments, |ends| {
            let [low, high] = ends.map(|end| end as usize);
            if low == high {
                return mesh.positions[low];
            }
            let fraction = (level - value(low)) / (value(high) - value(low));
            mesh.positions[low] + (mesh.positions[high] - mesh.positions[low]) * fraction
        })
    });
    Ok(lines.collect())
}

/// Joins directed segments end to start into polylines. A loop ends on its first point.
pub fn join_directed<K: Copy + Ord + Send>(
    segments: &[[K; 2]],
    position: impl Fn(K) -> Vec3,
) -> Vec<Vec<Vec3>> {
    let chains = Chains::link(segments.iter().copied(), |a, b| (a % 2 != b % 2).then_some(0.0));
    let point = |end: End| position(segments.as_flattened()[end as usize]);
    chains.iter().map(|chain| Chains::joints(chain).map(point).collect()).collect()
}
