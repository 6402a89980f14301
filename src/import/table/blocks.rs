//! The runs of rows between empty ones, which gnuplot calls blocks and takes as the rows of a grid.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::Table;
use crate::base::geometry::{Vec2, Vec3};

/// The share of steps along a block that must point the same way as those beside them. In a grid
/// nearly all do, and among points that were only written in equal groups about half.
const SIDE_BY_SIDE: f64 = 0.75;
/// How far past a whole turn a line must wind to overlap itself, in radians. A closed ring turns by
/// less than a whole turn between its ends, so this only absorbs rounding.
const OVERWOUND: f64 = 1e-6;

impl Table {
    /// The file's rows that start a new block within this table, each with the gap above it.
    fn gaps(&self) -> &[(usize, usize)] {
        let gaps = &self.file.gaps;
        let before = |row: usize| gaps.partition_point(|gap| gap.0 < row);
        gaps.get(before(self.rows.start + 1)..before(self.rows.end)).unwrap_or_default()
    }

    pub fn block_count(&self) -> usize {
        self.gaps().len() + usize::from(!self.rows.is_empty())
    }

    /// The blocks as tables with the same columns, made once.
    pub fn blocks(&self) -> &[Arc<Table>] {
        self.blocks.get_or_init(|| {
            let breaks = || self.gaps().iter().map(|gap| gap.0);
            let starts = std::iter::once(self.rows.start).chain(breaks());
            let rows = starts.zip(breaks().chain([self.rows.end])).take(self.block_count());
            rows.map(|(start, end)| Self::of_rows(self.file.clone(), start..end).into()).collect()
        })
    }

    /// How many rows each block has, if they make one grid of at least 2 by 2. To gnuplot, a gap
    /// that is wider than the others starts another surface.
    pub(super) fn block_length(&self) -> Option<usize> {
        let &(second, gap) = self.gaps().first()?;
        let length = second - self.rows.start;
        let is_regular =
            (1..).zip(self.gaps()).all(|(n, &it)| it == (self.rows.start + n * length, gap));
        let is_grid = length > 1 && is_regular && self.row_count() == length * self.block_count();
        is_grid.then_some(length)
    }
}

/// Points in rows of `width`. A missing one is not a number.
pub(super) struct PointGrid<'a> {
    pub points: &'a [Vec3],
    pub width: usize,
}

impl PointGrid<'_> {
    /// The corners of each whole cell, in order round it.
    fn cells(&self) -> impl Iterator<Item = [Vec3; 4]> {
        let Self { points, width } = *self;
        let firsts = (0..points.len() - width).filter(move |first| (first + 1) % width != 0);
        let corners =
            move |at: usize| [at, at + 1, at + width + 1, at + width].map(|at| points[at]);
        firsts.map(corners).filter(|corners| corners.iter().all(|corner| !corner.is_nan()))
    }

    /// Whether each row runs beside the last, so that joining them makes a surface.
    pub fn has_rows_side_by_side(&self) -> bool {
        let (mut along, mut against) = (0.0, 0.0);
        for agreement in self.cells().map(|[a, b, c, d]| (b - a).dot(c - d)) {
            along += f64::from(agreement > 0.0);
            against += f64::from(agreement < 0.0);
        }
        along > SIDE_BY_SIDE * (along + against)
    }

    /// Whether, seen from above, the grid folds back or winds round over itself.
    pub fn overhangs(&self) -> bool {
        let areas =
            || self.cells().map(|[a, b, c, d]| (c - a).truncate().perp_dot((d - b).truncate()));
        let folds = areas().any(|area| area > 0.0) == areas().any(|area| area < 0.0);
        let Self { points, width } = *self;
        let rows = points.chunks(width).map(|row| turning(row.iter()));
        let columns = (0..width).map(|first| turning(points[first..].iter().step_by(width)));
        folds || rows.chain(columns).any(|angle| angle.abs() > TAU + OVERWOUND)
    }
}

/// The angle that a line turns through, seen from above.
fn turning<'a>(line: impl Iterator<Item = &'a Vec3> + Clone) -> f64 {
    let steps = line.clone().zip(line.skip(1)).map(|(from, to)| (to - from).truncate());
    let steps = steps.filter(|&step| step.is_finite() && step != Vec2::ZERO);
    steps.clone().zip(steps.skip(1)).map(|(a, b)| libm::atan2(a.perp_dot(b), a.dot(b))).sum()
}
