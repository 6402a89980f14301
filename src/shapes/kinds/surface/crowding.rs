//! Where a surface's facets pile up on screen, as they do round waves too quick to resolve and poles
//! without end. More facets there would show nothing new, and hiding them costs the square of their
//! number.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::geometry::Vec3;
use crate::view::Projection;

/// The side of a cell of the screen, in pixels.
const CELL: f64 = 16.0;
/// A facet is counted in at most this many cells.
const MOST_STEPS: f64 = 64.0;
/// Facets that are shorter than this many pixels in all cannot crowd enough to matter.
const HARMLESS: f64 = 2e5;

type Cell = [i64; 2];

/// Facets are given by their longest sides. One that ends in a hole is not a number.
pub struct Crowding<'a> {
    projection: &'a Projection,
    /// The world length of a pixel.
    pixel: f64,
    full: FxHashSet<Cell>,
}

impl<'a> Crowding<'a> {
    pub fn new(projection: &'a Projection, pixel: f64) -> Self {
        Self { projection, pixel, full: FxHashSet::default() }
    }

    fn cell(&self, point: Vec3) -> Option<Cell> {
        Some((self.projection.pixel(point)? / CELL).floor().to_array().map(|it| it as i64))
    }

    /// About how many pairs of facets overlap in each cell, from the fewest to the most.
    fn by_cell(&self, sides: impl Iterator<Item = [Vec3; 2]> + Clone) -> Vec<(f64, Cell)> {
        let sides = sides.map(|[from, to]| (from, to, from.distance(to) / (CELL * self.pixel)));
        let sides = sides.filter(|side| side.2.is_finite());
        if CELL * sides.clone().map(|side| side.2).sum::<f64>() < HARMLESS {
            return Vec::new();
        }
        let mut facets: FxHashMap<Cell, f64> = FxHashMap::default();
        for (from, to, cells) in sides {
            let steps = cells.ceil().clamp(1.0, MOST_STEPS);
            let points = (0..steps as u32).map(|nth| from.lerp(to, (f64::from(nth) + 0.5) / steps));
            for cell in points.filter_map(|point| self.cell(point)) {
                *facets.entry(cell).or_default() += (cells / steps).min(1.0);
            }
        }
        let mut overlaps: Vec<_> =
            facets.into_iter().map(|(cell, count)| (count * count, cell)).collect();
        overlaps.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        overlaps
    }

    /// About how many pairs of facets overlap.
    pub fn overlaps(&self, sides: impl Iterator<Item = [Vec3; 2]> + Clone) -> f64 {
        self.by_cell(sides).iter().map(|cell| cell.0).sum()
    }

    /// Marks as full the cells that would have to be thinned, all to one level, to leave so many
    /// overlaps.
    pub fn mark(&mut self, sides: impl Iterator<Item = [Vec3; 2]> + Clone, mut allowed: f64) {
        let cells = self.by_cell(sides);
        let full = cells.iter().zip((1..=cells.len()).rev()).skip_while(|&(&(own, _), left)| {
            let has_room = own * left as f64 <= allowed;
            allowed -= own;
            has_room
        });
        self.full.extend(full.map(|(cell, _)| cell.1));
    }

    pub fn has_room_everywhere(&self) -> bool {
        self.full.is_empty()
    }

    pub fn is_full_at(&self, point: Vec3) -> bool {
        self.cell(point).is_some_and(|cell| self.full.contains(&cell))
    }
}

pub fn longest_side([a, b, c]: [Vec3; 3]) -> [Vec3; 2] {
    let length = |[from, to]: [Vec3; 2]| from.distance_squared(to);
    let longer = |one, other| if length(other) > length(one) { other } else { one };
    longer(longer([a, b], [b, c]), [c, a])
}
