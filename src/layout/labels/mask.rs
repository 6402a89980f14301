//! One bit a pixel, so that asking about a box costs the same however much is drawn.

use std::ops::Range;

use crate::base::geometry::scan::for_each_run;
use crate::base::geometry::{Path, Rect, TurnedRect, Vec2};

/// Makes a cast round up all but whole numbers.
const JUST_UNDER: f64 = 1e-9;
/// A line that falls fewer pixels than this is level, and its slope must not be divided by.
const LEVEL: f64 = 1e-6;

/// Square cells over a rectangle. A cell belongs to a shape when its centre does.
#[derive(Clone, Copy)]
pub struct Raster {
    corner: Vec2,
    pub cell: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Raster {
    /// Cells are `finest` wide, or wider if there would be more than about `most` of them.
    pub fn new(region: Rect, finest: f64, most: usize) -> Self {
        if region.is_empty() {
            return Self { corner: Vec2::ZERO, cell: finest, columns: 0, rows: 0 };
        }
        let (size, most) = (region.size(), most as f64);
        let cell =
            (size.x * size.y / most).sqrt().max(64.0 * size.max_element() / most).max(finest);
        let count = (size / cell).ceil() + 2.0;
        let corner = (region.min / cell).floor() * cell;
        Self { corner, cell, columns: count.x as usize, rows: count.y as usize }
    }

    pub fn region(&self) -> Rect {
        Rect { min: self.corner, max: self.center(self.columns, self.rows) }
    }

    pub fn center(&self, column: usize, row: usize) -> Vec2 {
        self.corner + Vec2::new(column as f64, row as f64) * self.cell
    }

    pub fn columns_in(&self, left: f64, right: f64) -> Range<usize> {
        self.between(left - self.corner.x, right - self.corner.x, self.columns)
    }

    pub fn rows_in(&self, top: f64, bottom: f64) -> Range<usize> {
        self.between(top - self.corner.y, bottom - self.corner.y, self.rows)
    }

    fn between(&self, low: f64, high: f64, count: usize) -> Range<usize> {
        // Casts round toward zero and stop at it, and are much quicker than `ceil` and `floor`.
        let (low, high) = (low / self.cell + (1.0 - JUST_UNDER), high / self.cell + 1.0);
        let end = (high as u32 as usize).min(count);
        (low as u32 as usize).min(end)..end
    }

    /// Calls `visit` with each row of a triangle and its columns there.
    pub fn scan(&self, mut corners: [Vec2; 3], mut visit: impl FnMut(usize, Range<usize>)) {
        corners.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = corners;
        let cross = |a: Vec2, b: Vec2, y: f64| match b.y - a.y {
            0.0 => a.x,
            rise => a.x + (b.x - a.x) * ((y - a.y) / rise),
        };
        for row in self.rows_in(top.y, bottom.y) {
            let y = self.center(0, row).y;
            let long = cross(top, bottom, y);
            let short = if y < middle.y { cross(top, middle, y) } else { cross(middle, bottom, y) };
            visit(row, self.columns_in(long.min(short), long.max(short)));
        }
    }

    /// Calls `visit` with each row that a path winds round, and each run of its columns there.
    pub fn scan_path(&self, path: &Path, mut visit: impl FnMut(usize, Range<usize>)) {
        let near = |top: f64, bottom: f64| {
            self.rows_in(top - self.cell, bottom + self.cell)
                .map(|row| (row, self.center(0, row).y))
        };
        let edges = path.edges(self.cell / 2.0);
        for_each_run(edges, near, |row, left, right| visit(row, self.columns_in(left, right)));
    }

    /// For each row, an upright box that holds the same cells.
    fn slices(self, turned: &TurnedRect) -> impl Iterator<Item = Rect> {
        let whole = turned.bounds();
        self.rows_in(whole.min.y, whole.max.y).map(move |row| {
            let y = self.center(0, row).y;
            let ([left, right], half) = (turned.span_at(y), self.cell / 4.0);
            Rect { min: Vec2::new(left, y - half), max: Vec2::new(right, y + half) }
        })
    }

    /// Calls `visit` with each row of a disc and its columns there.
    pub fn scan_disc(&self, center: Vec2, radius: f64, mut visit: impl FnMut(usize, Range<usize>)) {
        for row in self.rows_in(center.y - radius, center.y + radius) {
            let rise = self.center(0, row).y - center.y;
            let half = (radius * radius - rise * rise).max(0.0).sqrt();
            visit(row, self.columns_in(center.x - half, center.x + half));
        }
    }
}

pub struct Mask {
    pub raster: Raster,
    /// A strip of 64 columns from top to bottom, then the next, so a box is a few runs of words.
    words: Vec<u64>,
}

impl Mask {
    pub fn new(raster: Raster) -> Self {
        Self { raster, words: vec![0; raster.columns.div_ceil(64) * raster.rows] }
    }

    fn fill(&mut self, rows: Range<usize>, columns: Range<usize>) {
        for (strip, bits) in strips(columns) {
            for word in &mut self.words[strip * self.raster.rows..][rows.clone()] {
                *word |= bits;
            }
        }
    }

    pub fn add_rect(&mut self, Rect { min, max }: Rect) {
        self.fill(self.raster.rows_in(min.y, max.y), self.raster.columns_in(min.x, max.x));
    }

    pub fn add_turned(&mut self, turned: &TurnedRect) {
        if turned.is_square_on() {
            return self.add_rect(turned.bounds());
        }
        { self.raster }.slices(turned).for_each(|slice| self.add_rect(slice));
    }

    pub fn add_triangle(&mut self, corners: [Vec2; 3]) {
        { self.raster }.scan(corners, |row, columns| self.fill(row..row + 1, columns));
    }

    /// Clears some of the columns of a row.
    pub fn erase(&mut self, row: usize, columns: Range<usize>) {
        for (strip, bits) in strips(columns) {
            self.words[strip * self.raster.rows + row] &= !bits;
        }
    }

    /// Sets at least the nearest cell.
    pub fn add_disc(&mut self, center: Vec2, radius: f64) {
        self.add_rect(Rect::of([center]).grown(self.raster.cell / 2.0));
        { self.raster }.scan_disc(center, radius, |row, columns| self.fill(row..row + 1, columns));
    }

    /// Draws with a square pen, never so thin that it could slip between cells.
    pub fn add_line(&mut self, from: Vec2, to: Vec2, width: f64) {
        let raster = self.raster;
        let half = width.max(raster.cell) / 2.0;
        let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
        if bottom.y - top.y < LEVEL {
            return self.add_rect(Rect::of([from, to]).grown(half));
        }
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        for row in raster.rows_in(top.y - half, bottom.y + half) {
            let y = raster.center(0, row).y;
            let [a, b] = [(y - half).max(top.y), (y + half).min(bottom.y)]
                .map(|y| top.x + (y - top.y) * slope);
            self.fill(row..row + 1, raster.columns_in(a.min(b) - half, a.max(b) + half));
        }
    }

    /// The strips that a box meets: each one's first column, its words there and the bits inside.
    fn window(&self, Rect { min, max }: Rect) -> impl Iterator<Item = (usize, &[u64], u64)> {
        let rows = self.raster.rows_in(min.y, max.y);
        strips(self.raster.columns_in(min.x, max.x)).map(move |(strip, bits)| {
            (strip * 64, &self.words[strip * self.raster.rows..][rows.clone()], bits)
        })
    }

    pub fn touches(&self, rect: Rect) -> bool {
        self.window(rect).any(|(_, words, bits)| words.iter().fold(0, |all, w| all | w) & bits != 0)
    }

    pub fn touches_turned(&self, turned: &TurnedRect) -> bool {
        self.touches(turned.bounds())
            && (turned.is_square_on() || self.raster.slices(turned).any(|row| self.touches(row)))
    }

    pub fn area_in_turned(&self, turned: &TurnedRect) -> f64 {
        if turned.is_square_on() {
            return self.area(turned.bounds());
        }
        self.raster.slices(turned).map(|slice| self.area(slice)).sum()
    }

    pub fn covers(&self, rect: Rect) -> bool {
        let region = self.raster.region();
        region.contains(rect.min)
            && region.contains(rect.max)
            && self.window(rect).all(|(_, words, bits)| words.iter().all(|w| w & bits == bits))
    }

    /// Whether anything is set within `reach` of a point on each axis, or in the nearest cell.
    pub fn near(&self, point: Vec2, reach: f64) -> bool {
        self.touches(Rect::of([point]).grown(reach.max(self.raster.cell / 2.0)))
    }

    /// The square pixels that are set within a box.
    pub fn area(&self, rect: Rect) -> f64 {
        let count = |(_, words, bits): (_, &[u64], u64)| {
            words.iter().map(|word| (word & bits).count_ones()).sum::<u32>()
        };
        f64::from(self.window(rect).map(count).sum::<u32>()) * self.raster.cell * self.raster.cell
    }

    /// Whether the centre of a set cell within a box passes `test`.
    pub fn any(&self, rect: Rect, test: impl Fn(Vec2) -> bool) -> bool {
        let top = self.raster.rows_in(rect.min.y, rect.max.y).start;
        self.window(rect).any(|(left, words, bits)| {
            words.iter().zip(top..).any(|(word, row)| {
                let mut rest = word & bits;
                while rest != 0 {
                    if test(self.raster.center(left + rest.trailing_zeros() as usize, row)) {
                        return true;
                    }
                    rest &= rest - 1;
                }
                false
            })
        })
    }
}

/// Each strip that `columns` meet, with the bits that they take of it.
fn strips(Range { start, end }: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let strips = if start < end { start / 64..end.div_ceil(64) } else { 0..0 };
    strips.map(move |strip| {
        let (low, high) = (start.saturating_sub(strip * 64), (end - strip * 64).min(64));
        (strip, (u64::MAX << low) & (u64::MAX >> (64 - high)))
    })
}
