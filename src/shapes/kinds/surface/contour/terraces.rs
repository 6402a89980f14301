//! The bands of a `raised` contour, cut apart so that each can lie at its own height.

use rustc_hash::FxHashMap;

use super::height_mesh::HeightMesh;
use crate::base::geometry::Vec3;
use crate::model::{PartId, Patch};

/// A corner of a band: a vertex of the sheet, twice, or else an edge and the level that crosses it.
type Corner = (u32, u32, usize);

/// A flat patch for each band, from the one below the first level to the one above the last.
pub fn cut(sheet: &HeightMesh, levels: &[f64], part: PartId) -> Vec<Patch> {
    let band_of =
        |vertex: u32| levels.partition_point(|&level| level <= sheet.values[vertex as usize]);
    let mut bands: Vec<(Patch, FxHashMap<Corner, u32>)> =
        (0..=levels.len()).map(|_| (Patch::empty(part), FxHashMap::default())).collect();
    for &[a, b, c] in &sheet.mesh.triangles {
        let mut reached = [a, b, c].map(band_of);
        reached.sort_unstable();
        for (band, (patch, known)) in
            bands.iter_mut().enumerate().take(reached[2] + 1).skip(reached[0])
        {
            let corners = [[a, b], [b, c], [c, a]].into_iter().flat_map(|[from, to]| {
                let (start, end) = (band_of(from), band_of(to));
                let crossing = |level: usize| {
                    let is_crossed = (start.min(end)..start.max(end)).contains(&level);
                    is_crossed.then_some((from.min(to), from.max(to), level))
                };
                let (floor, ceiling) = (band.checked_sub(1).and_then(crossing), crossing(band));
                let own = (start == band).then_some((from, from, 0));
                if start < end { [own, floor, ceiling] } else { [own, ceiling, floor] }
            });
            let number = |corner: Corner| {
                let corner = at_vertex(corner, sheet, levels);
                *known.entry(corner).or_insert_with(|| {
                    patch.positions.push(position(corner, sheet, levels));
                    patch.positions.len() as u32 - 1
                })
            };
            let mut ring: Vec<u32> = corners.flatten().map(number).collect();
            ring.dedup();
            let fan = ring[1..].windows(2).filter(|side| !side.contains(&ring[0]));
            patch.triangles.extend(fan.map(|side| [ring[0], side[0], side[1]]));
        }
    }
    bands.into_iter().map(|band| band.0).collect()
}

/// A level that crosses an edge at its very end is that vertex.
fn at_vertex(corner @ (from, to, level): Corner, sheet: &HeightMesh, levels: &[f64]) -> Corner {
    let is_on_level = |&end: &u32| from != to && sheet.values[end as usize] == levels[level];
    [from, to].into_iter().find(is_on_level).map_or(corner, |end| (end, end, 0))
}

fn position((from, to, level): Corner, sheet: &HeightMesh, levels: &[f64]) -> Vec3 {
    let [(start, low), (end, high)] =
        [from, to].map(|at| (sheet.mesh.positions[at as usize], sheet.values[at as usize]));
    if from == to { start } else { start.lerp(end, (levels[level] - low) / (high - low)) }
}
