//! Reads a table as the heights of a surface.

use super::{Cell, Table};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec3};

/// Points are a grid with holes if they fill this much of one.
const GRID_SHARE: f64 = 0.5;
/// Coordinates closer than this part of their range differ only by rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Debug, PartialEq)]
pub enum Heights {
    /// `xs` and `ys` rise, two or more of each. `heights` has a row for each y, with NaN for holes.
    Grid {
        xs: Vec<f64>,
        ys: Vec<f64>,
        heights: Vec<f64>,
    },
    Scattered(Vec<Vec3>),
}

impl Heights {
    pub(super) fn of(table: &Table) -> Result<Self, Fault> {
        let (width, rows) = (table.headers.len(), table.lines.len());
        let numbered = |header: &String| header.ends_with(|last: char| last.is_ascii_digit());
        // A first column without a header numbers the rows.
        let first = usize::from(table.headed && table.headers[0].is_empty());
        let others = |x, y| (first..width).filter(move |&column| column != x && column != y);
        match ["x", "y", "z"].map(|name| table.column(name)) {
            _ if has_coordinates(table) => framed_grid(table),
            _ if !table.headed && (width != 3 || rows <= 3) => bare_grid(table, 0),
            [Some(x), Some(y), Some(z)] => from_columns(table, [x, y, z]),
            [Some(x), Some(y), None] if width - first == 3 => {
                from_columns(table, [x, y, others(x, y).sum()])
            }
            _ if width - first == 3 => from_columns(table, [first, first + 1, first + 2]),
            _ if table.headers[first..].iter().all(numbered) => bare_grid(table, first),
            _ => Err(Fault::new(format!(
                "`{}` does not say which columns make the surface: it has {}",
                table.name,
                table
                    .headers
                    .iter()
                    .take(8)
                    .map(|name| format!("`{name}`"))
                    .collect::<Vec<_>>()
                    .join(", ")
            ))
            .hint("call three of them `x`, `y` and `z`")),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Scattered(points) => Bounds::of(points.iter().copied()),
            Self::Grid { xs, ys, heights } => {
                let known = heights.iter().enumerate().filter(|(_, height)| !height.is_nan());
                Bounds::of(known.map(|(at, &z)| Vec3::new(xs[at % xs.len()], ys[at / xs.len()], z)))
            }
        }
    }
}

/// A cell's number, or NaN if it is empty.
fn height(table: &Table, index: usize) -> Result<f64, Fault> {
    if table.stored(index) == Cell::Empty { Ok(f64::NAN) } else { table.number_at(index) }
}

/// Whether the top row and the left column hold x and y. Their shared corner is then no number.
fn has_coordinates(table: &Table) -> bool {
    let (width, rows) = (table.headers.len(), table.lines.len());
    let number = |index: usize| table.number_at(index).ok();
    let in_order = |count: usize, stride: usize| {
        let values: Option<Vec<f64>> = (1..count).map(|at| number(at * stride)).collect();
        values.is_some_and(|v| v.is_sorted_by(|a, b| a < b) || v.is_sorted_by(|a, b| a > b))
    };
    let numbers = (1..width).filter_map(number).count();
    match table.stored(0) {
        Cell::Number(_) => false,
        Cell::Text(_) => numbers > 0 && 2 * numbers >= width - 1,
        // An empty corner may be only a hole.
        Cell::Empty => {
            width > 1 && numbers == width - 1 && (in_order(width, 1) || in_order(rows, width))
        }
    }
}

fn framed_grid(table: &Table) -> Result<Heights, Fault> {
    let (width, rows) = (table.headers.len(), table.lines.len());
    let sorted = |count: usize, stride: usize| {
        let value = |at: usize| Ok((table.number_at(at * stride)?, at));
        let mut values = (1..count).map(value).collect::<Result<Vec<_>, Fault>>()?;
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        match values.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => {
                let fault = Fault::new(format!("the coordinate {} is given twice", pair[1].0));
                Err(table.fault_at(pair[1].1 * stride, fault))
            }
            None => Ok(values.into_iter().unzip::<_, _, Vec<f64>, Vec<usize>>()),
        }
    };
    let ((xs, columns), (ys, rows)) = (sorted(width, 1)?, sorted(rows, width)?);
    let cells = rows.iter().flat_map(|row| columns.iter().map(move |column| row * width + column));
    grid(table, xs, ys, cells)
}

/// Heights alone: x counts the columns from `first`, and y the rows, both from 0.
fn bare_grid(table: &Table, first: usize) -> Result<Heights, Fault> {
    let (width, rows) = (table.headers.len(), table.row_count());
    let count = |count: usize| (0..count).map(|index| index as f64).collect();
    let cells =
        (0..rows).flat_map(|row| (first..width).map(move |column| table.index(row, column)));
    grid(table, count(width - first), count(rows), cells)
}

fn grid(
    table: &Table,
    xs: Vec<f64>,
    ys: Vec<f64>,
    cells: impl Iterator<Item = usize>,
) -> Result<Heights, Fault> {
    if xs.len() < 2 || ys.len() < 2 {
        return Err(too_few(table));
    }
    let heights = cells.map(|index| height(table, index)).collect::<Result<_, _>>()?;
    Ok(Heights::Grid { xs, ys, heights })
}

fn too_few(table: &Table) -> Fault {
    Fault::new(format!("`{}` has too few heights for a surface", table.name))
        .hint("it needs a grid of at least 2 by 2, or three rows of x, y and z")
}

fn from_columns(table: &Table, [x, y, z]: [usize; 3]) -> Result<Heights, Fault> {
    let point = |row: usize| {
        let z = height(table, table.index(row, z))?;
        Ok(Vec3::new(table.number(row, x)?, table.number(row, y)?, z))
    };
    let points = (0..table.row_count()).map(point).collect::<Result<Vec<_>, Fault>>()?;
    let [xs, ys] = [0, 1].map(|axis| distinct(points.iter().map(|point| point[axis]).collect()));
    let slot = |values: &[f64], value: f64| values.partition_point(|&known| known <= value) - 1;
    let cell = |point: &Vec3| slot(&ys, point.y) * xs.len() + slot(&xs, point.x);
    let mut cells: Vec<(usize, usize)> = points.iter().map(cell).zip(0..).collect();
    cells.retain(|&(_, row)| !points[row].z.is_nan());
    cells.sort_unstable();
    let clash = |pair: &&[(usize, usize)]| {
        pair[0].0 == pair[1].0 && points[pair[0].1].z != points[pair[1].1].z
    };
    if let Some(&[(_, earlier), (_, row)]) = cells.windows(2).find(clash) {
        let line = table.lines[earlier + usize::from(table.headed)];
        let fault = Fault::new(format!("row {line} gives another height for the same x and y"));
        return Err(
            table.fault_at(table.index(row, z), fault.hint("keep one height for each place"))
        );
    }
    cells.dedup_by_key(|(cell, _)| *cell);
    if cells.len() < 3 {
        return Err(too_few(table));
    }
    let size = xs.len() as f64 * ys.len() as f64;
    // A handful of points fills half a grid by chance.
    let share = if size > 16.0 { GRID_SHARE } else { 0.75 };
    if xs.len() < 2 || ys.len() < 2 || points.len() as f64 <= share * size {
        return Ok(Heights::Scattered(cells.into_iter().map(|(_, row)| points[row]).collect()));
    }
    let mut heights = vec![f64::NAN; xs.len() * ys.len()];
    cells.into_iter().for_each(|(cell, row)| heights[cell] = points[row].z);
    Ok(Heights::Grid { xs, ys, heights })
}

fn distinct(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let range = values.last().zip(values.first()).map_or(0.0, |(last, first)| last - first);
    values.dedup_by(|next, kept| *next - *kept <= ROUNDING * range);
    values
}
