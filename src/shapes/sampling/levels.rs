//! The lines across a mesh's facets along which some value is constant.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::mesh::SampledMesh;
use crate::base::Fault;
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
        chain(segments, |ends| {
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
pub fn chain<End: Copy + Eq + Hash>(
    segments: &[[End; 2]],
    position: impl Fn(End) -> Vec3,
) -> Vec<Vec<Vec3>> {
    let mut starts: FxHashMap<End, usize> =
        segments.iter().enumerate().map(|(index, segment)| (segment[0], index)).collect();
    let next: Vec<Option<usize>> = segments.iter().map(|[_, end]| starts.remove(end)).collect();
    let mut follows = vec![false; segments.len()];
    next.iter().flatten().for_each(|&index| follows[index] = true);

    let mut taken = vec![false; segments.len()];
    let mut lines = Vec::new();
    let heads = (0..segments.len()).filter(|&index| !follows[index]);
    for first in heads.chain(0..segments.len()) {
        if taken[first] {
            continue;
        }
        let mut points = vec![position(segments[first][0])];
        let mut at = Some(first);
        while let Some(index) = at.filter(|&index| !taken[index]) {
            taken[index] = true;
            points.push(position(segments[index][1]));
            at = next[index];
        }
        lines.push(points);
    }
    lines
}
