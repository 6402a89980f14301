//! Which parts of the page are sure to be under discs of solid ink.

use std::ops::RangeInclusive;

use crate::base::geometry::{Rect, Vec2};

/// How many cells span a typical disc. With fewer, more discs that are covered cannot be told to be.
const CELLS_ACROSS: f64 = 20.0;
/// Bounds the memory, where a few discs lie far from the rest.
const MOST_CELLS: f64 = 1e8;

/// A bit for each cell of a grid, which is set once one disc holds all of the cell.
pub struct Coverage {
    origin: Vec2,
    cells_per_pixel: f64,
    words_per_row: usize,
    bits: Vec<u64>,
}

impl Coverage {
    /// For discs of about this `diameter`, which lie wholly within `bounds`.
    pub fn new(bounds: Rect, diameter: f64) -> Self {
        let finest = MOST_CELLS.sqrt() / bounds.size().max_element();
        let cells_per_pixel = (CELLS_ACROSS / diameter).min(finest);
        let size = bounds.size() * cells_per_pixel + 3.0;
        let words_per_row = (size.x as usize).div_ceil(64);
        let bits = vec![0; words_per_row * size.y as usize];
        Self { origin: bounds.min - 1.0 / cells_per_pixel, cells_per_pixel, words_per_row, bits }
    }

    pub fn add(&mut self, center: Vec2, radius: f64) {
        let (center, radius) = self.in_cells(center, radius);
        for row in rows(center, radius) {
            let half = half_chord(radius, (row as f64 + 0.5 - center.y).abs() + 0.5);
            let (first, end) = ((center.x - half) as usize + 1, (center.x + half) as usize);
            if first < end {
                for (word, mask) in words(first..=end - 1) {
                    self.bits[row * self.words_per_row + word] |= mask;
                }
            }
        }
    }

    pub fn holds(&self, center: Vec2, radius: f64) -> bool {
        let (center, radius) = self.in_cells(center, radius);
        rows(center, radius).all(|row| {
            let half = half_chord(radius, ((row as f64 + 0.5 - center.y).abs() - 0.5).max(0.0));
            words((center.x - half) as usize..=(center.x + half) as usize)
                .all(|(word, mask)| self.bits[row * self.words_per_row + word] & mask == mask)
        })
    }

    fn in_cells(&self, center: Vec2, radius: f64) -> (Vec2, f64) {
        ((center - self.origin) * self.cells_per_pixel, radius * self.cells_per_pixel)
    }
}

fn rows(center: Vec2, radius: f64) -> std::ops::Range<usize> {
    (center.y - radius) as usize..(center.y + radius) as usize + 1
}

fn half_chord(radius: f64, from_center: f64) -> f64 {
    (radius * radius - from_center * from_center).max(0.0).sqrt()
}

/// The words of a row that hold these columns, each with its bits for them.
fn words(columns: RangeInclusive<usize>) -> impl Iterator<Item = (usize, u64)> {
    let (first, last) = columns.into_inner();
    (first / 64..last / 64 + 1).map(move |word| {
        let (before, after) =
            (first.saturating_sub(64 * word), (64 * word + 63).saturating_sub(last));
        (word, u64::MAX << before & u64::MAX >> after)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disc_is_held_only_where_others_leave_none_of_it_bare() {
        // Four discs of radius 1 round the origin, which they leave bare if they are farther than 1.
        let holds = |distance: f64, radius: f64| {
            let mut coverage = Coverage::new(Rect::of([Vec2::ZERO]).grown(9.3), 2.0);
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                coverage.add(way * distance, 1.0);
            }
            coverage.holds(Vec2::ZERO, radius)
        };
        assert!(holds(0.7, 1.0));
        assert!(!holds(1.001, 0.5));
        // Neighbours cross 1.364 from the origin.
        assert!(!holds(0.7, 1.37));
    }
}
