//! Finds things by their place on the canvas.

use crate::camera::{HEIGHT, WIDTH};
use crate::common::{Point, distance};

const CELL: f64 = 4.0;
const COLUMNS: usize = (WIDTH / CELL) as usize;
const ROWS: usize = (HEIGHT / CELL) as usize;

pub struct Index<T>(Vec<Vec<(Point, T)>>);

/// Places off the canvas go in the cells at its border.
fn cell([x, y]: Point) -> (usize, usize) {
    (((x / CELL) as usize).min(COLUMNS - 1), ((y / CELL) as usize).min(ROWS - 1))
}

impl<T> Index<T> {
    pub fn new(items: impl Iterator<Item = (Point, T)>) -> Self {
        let mut cells: Vec<_> = std::iter::repeat_with(Vec::new).take(COLUMNS * ROWS).collect();
        for item in items {
            let (column, row) = cell(item.0);
            cells[row * COLUMNS + column].push(item);
        }
        Self(cells)
    }

    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten().map(|(_, item)| item)
    }

    /// With their distances.
    pub fn near(&self, place @ [x, y]: Point, reach: f64) -> impl Iterator<Item = (f64, &T)> {
        let ((left, top), (right, bottom)) =
            (cell([x - reach, y - reach]), cell([x + reach, y + reach]));
        let cells = (top..bottom + 1).flat_map(move |row| &self.0[row * COLUMNS..][left..=right]);
        cells.flatten().filter_map(move |(at, item)| {
            let gap = distance(*at, place);
            (gap <= reach).then_some((gap, item))
        })
    }
}
