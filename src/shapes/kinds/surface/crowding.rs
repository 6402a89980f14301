//! Where a surface's facets pile up on screen, as they do round waves too quick to resolve and poles
//! without end. More facets there would show nothing new, and hiding them costs the square of their
//! number.

use rustc_hash::FxHashMap;

use crate::base::geometry::Vec3;
use crate::view::Projection;

/// The side of a cell, in pixels.
const CELL: f64 = 16.0;
/// A side is shared among at most this many cells.
const MOST_STEPS: f64 = 64.0;
/// Sides that are shorter than this many pixels in all cannot crowd enough to matter.
const HARMLESS: f64 = 2e5;

type Cell = [i32; 2];

pub struct Crowding<'a> {
    projection: &'a Projection,
    /// How many pixels of long sides run through each cell.
    lengths: FxHashMap<Cell, f64>,
}

impl<'a> Crowding<'a> {
    /// `sides` has the longest of each facet, and `pixel` is the world length of a pixel.
    pub fn of(
        sides: impl Iterator<Item = [Vec3; 2]> + Clone,
        pixel: f64,
        projection: &'a Projection,
    ) -> Self {
        let mut crowding = Self { projection, lengths: FxHashMap::default() };
        let sides = sides.map(|[from, to]| (from, to, from.distance(to) / pixel));
        let sides = sides.filter(|side| side.2.is_finite());
        if sides.clone().map(|side| side.2).sum::<f64>() > HARMLESS {
            for (from, to, length) in sides {
                let steps = (length / CELL).clamp(1.0, MOST_STEPS) as u32;
                for step in 0..steps {
                    let point = from.lerp(to, (f64::from(step) + 0.5) / f64::from(steps));
                    if let Some(cell) = crowding.cell(point) {
                        *crowding.lengths.entry(cell).or_default() +=
                            (length / f64::from(steps)).min(2.0 * CELL);
                    }
                }
            }
        }
        crowding
    }

    fn cell(&self, point: Vec3) -> Option<Cell> {
        Some((self.projection.pixel(point)? / CELL).floor().to_array().map(|it| it as i32))
    }

    fn rising_lengths(&self) -> Vec<f64> {
        let mut lengths: Vec<f64> = self.lengths.values().copied().collect();
        lengths.sort_by(f64::total_cmp);
        lengths
    }

    /// About how many pairs of facets overlap.
    pub fn overlaps(&self) -> f64 {
        self.rising_lengths().into_iter().map(overlaps_in_cell).sum()
    }

    /// Keeps only the fullest cells: those that would have to be thinned, all to one level, to leave
    /// so many overlaps.
    pub fn beyond(mut self, mut overlaps: f64) -> Self {
        let lengths = self.rising_lengths();
        let too_full = lengths.iter().zip((1..=lengths.len()).rev()).find(|&(&length, left)| {
            let is_too_full = overlaps_in_cell(length) * left as f64 > overlaps;
            overlaps -= overlaps_in_cell(length);
            is_too_full
        });
        self.lengths.retain(|_, length| too_full.is_some_and(|(least, _)| *length >= *least));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.lengths.is_empty()
    }

    pub fn holds(&self, point: Vec3) -> bool {
        !self.is_empty() && self.cell(point).is_some_and(|cell| self.lengths.contains_key(&cell))
    }
}

fn overlaps_in_cell(length: f64) -> f64 {
    (length / CELL) * (length / CELL)
}

/// A corner in a hole leaves it no length.
pub fn longest_side([a, b, c]: [Vec3; 3]) -> [Vec3; 2] {
    let length = |[from, to]: [Vec3; 2]| from.distance_squared(to);
    let longer = |one, other| {
        if length(other) > length(one) || length(other).is_nan() { other } else { one }
    };
    longer(longer([a, b], [b, c]), [c, a])
}
