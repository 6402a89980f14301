//! Trims triangles at a plane.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::CuttingPlane;
use crate::base::triangles::polygon::{area_vector, fan};
use crate::model::Patch;

/// What is left of a patch, if anything. `closed` says that it bounds a solid.
pub fn trim(whole: &Patch, plane: &CuttingPlane, closed: bool) -> Option<Patch> {
    let heights: Vec<f64> = whole.positions.iter().map(|&at| plane.height(at)).collect();
    let mut trimmed = Trimmed {
        whole,
        plane,
        patch: Patch { surface: whole.surface.clone(), ..Patch::empty(whole.part) },
        copies: vec![None; heights.len()],
        crossings: FxHashMap::default(),
    };
    for (index, &triangle) in whole.triangles.iter().enumerate() {
        let height = triangle.map(|vertex| heights[vertex as usize]);
        let stays = match height == [0.0; 3] {
            // A solid's face in the plane stays only if the solid behind it does.
            true => !closed || area_vector(&whole.positions, triangle).dot(plane.normal) >= 0.0,
            false => height.iter().any(|&height| height < 0.0),
        };
        if !stays {
            continue;
        }
        let mut ring = SmallVec::<[u32; 4]>::new();
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            if height[from] <= 0.0 {
                ring.push(trimmed.copy(triangle[from] as usize));
            }
            for (kept, removed) in [(from, to), (to, from)] {
                if height[kept] < 0.0 && height[removed] > 0.0 {
                    ring.push(
                        trimmed.crossing(triangle[kept] as usize, triangle[removed] as usize),
                    );
                }
            }
        }
        for piece in fan(&ring) {
            trimmed.patch.triangles.push(piece);
            trimmed.patch.slack.extend(whole.slack.get(index));
        }
    }
    (!trimmed.patch.triangles.is_empty()).then_some(trimmed.patch)
}

struct Trimmed<'a> {
    whole: &'a Patch,
    plane: &'a CuttingPlane,
    patch: Patch,
    copies: Vec<Option<u32>>,
    crossings: FxHashMap<(usize, [u64; 3]), u32>,
}

impl Trimmed<'_> {
    fn copy(&mut self, vertex: usize) -> u32 {
        *self.copies[vertex].get_or_insert_with(|| {
            self.patch.positions.push(self.whole.positions[vertex]);
            self.patch.normals.extend(self.whole.normals.get(vertex));
            self.patch.values.extend(self.whole.values.get(vertex));
            self.patch.positions.len() as u32 - 1
        })
    }

    /// Patches that share an edge get the very same point, which keeps a solid watertight.
    fn crossing(&mut self, kept: usize, removed: usize) -> u32 {
        let Patch { positions, normals, values, .. } = self.whole;
        let t = self.plane.crossing(positions[kept], positions[removed]);
        // Facets that share one end of an edge meet smoothly along it, even if the other end is an
        // apex, where each has a vertex of its own.
        let keys = [(kept, removed), (removed, kept)]
            .map(|(vertex, other)| (vertex, positions[other].to_array().map(f64::to_bits)));
        let normal = normals.get(kept).map(|&n| n.lerp(normals[removed], t).normalize_or(n));
        if let Some(&known) = keys.iter().find_map(|key| self.crossings.get(key)) {
            if let (Some(normal), Some(shared)) =
                (normal, self.patch.normals.get_mut(known as usize))
            {
                *shared = (*shared + normal).normalize_or(normal);
            }
            return known;
        }
        let index = self.patch.positions.len() as u32;
        self.crossings.extend(keys.map(|key| (key, index)));
        self.patch.positions.push(positions[kept].lerp(positions[removed], t));
        self.patch.normals.extend(normal);
        self.patch
            .values
            .extend(values.get(kept).map(|value| value + (values[removed] - value) * t));
        index
    }
}
