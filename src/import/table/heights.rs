//! Reads a table as a surface.

use std::ops::Range;

use super::blocks::PointGrid;
use super::header::{Header, is_monotonic};
use super::{AXES, Cell, Table, TableFile};
use crate::base::Fault;
use crate::base::calendar::Dating;
use crate::base::geometry::{Bounds, Vec3};
use crate::base::wording::MOST_LISTED;

/// Points are a grid with holes if they fill more than this much of one.
const GRID_SHARE: f64 = 0.5;
/// A handful of points fills half a grid by chance, so one of up to `SMALL_GRID` places needs more.
const SMALL_GRID_SHARE: f64 = 0.75;
const SMALL_GRID: f64 = 16.0;
/// Numbers closer than this part of their range differ only by rounding.
const ROUNDING: f64 = 1e-9;
/// Fewer rows than this may count 0, 1, 2 by chance.
const FEWEST_COUNTED_ROWS: usize = 4;

pub struct TableSurface {
    pub heights: Heights,
    /// The row and column of a missing cell in each row that leaves no hole to show for it.
    pub left_out: Vec<(usize, usize)>,
    pub warning: Option<Fault>,
    /// Of x, y and z.
    pub dating: [Dating; 3],
}

#[derive(Debug, PartialEq)]
pub enum Heights {
    /// `xs` and `ys` rise, two or more of each. `heights` has a row for each y, with NaN for holes.
    Grid {
        xs: Vec<f64>,
        ys: Vec<f64>,
        heights: Vec<f64>,
    },
    Scattered(Vec<Vec3>),
    /// Two or more rows of `width` points, which are no height over x and y. A hole is NaN.
    Parametric {
        points: Vec<Vec3>,
        width: usize,
    },
}

impl Heights {
    /// Row by row, with NaN in those that are holes.
    pub fn points(&self) -> Vec<Vec3> {
        match self {
            Self::Scattered(points) | Self::Parametric { points, .. } => points.clone(),
            Self::Grid { xs, ys, heights } => {
                let places = ys.iter().flat_map(|&y| xs.iter().map(move |&x| (x, y)));
                places.zip(heights).map(|((x, y), &z)| Vec3::new(x, y, z)).collect()
            }
        }
    }

    /// Two or more rows of `width` points, with NaN for what is missing. They are a grid of heights
    /// if x runs along the rows and y down them, or the other way about.
    pub fn of_rows(points: Vec<Vec3>, width: usize) -> Self {
        let steps = [(1, width), (width, points.len() / width)];
        let as_grid = |along: [(usize, usize); 2]| {
            // Each axis's rising coordinates, and how far into `points` each is.
            let [x, y] = [0, 1].map(|axis| {
                let (step, count) = along[axis];
                let mut lines: Vec<_> =
                    (0..count).map(|at| (points[at * step][axis], at * step)).collect();
                let is_in_order =
                    is_monotonic(&lines.iter().map(|line| line.0).collect::<Vec<_>>());
                lines.sort_by(|a, b| a.0.total_cmp(&b.0));
                is_in_order.then_some(lines)
            });
            let (x, y) = (x?, y?);
            let height =
                |(x, across): (f64, usize), (y, down): (f64, usize)| match points[across + down] {
                    point if point.is_nan() => Some(f64::NAN),
                    point => ((point.x, point.y) == (x, y)).then_some(point.z),
                };
            let heights = y.iter().flat_map(|&y| x.iter().map(move |&x| height(x, y)));
            let heights = heights.collect::<Option<_>>()?;
            let [xs, ys] = [x, y].map(|lines| lines.into_iter().map(|line| line.0).collect());
            Some(Self::Grid { xs, ys, heights })
        };
        as_grid(steps)
            .or_else(|| as_grid([steps[1], steps[0]]))
            .unwrap_or_else(|| Self::parametric(points, width))
    }

    /// A point that lacks any coordinate is a hole.
    fn parametric(points: Vec<Vec3>, width: usize) -> Self {
        let whole = |point: Vec3| if point.is_nan() { Vec3::NAN } else { point };
        Self::Parametric { points: points.into_iter().map(whole).collect(), width }
    }

    pub fn point_count(&self) -> usize {
        match self {
            Self::Grid { heights, .. } => heights.len(),
            Self::Scattered(points) | Self::Parametric { points, .. } => points.len(),
        }
    }

    /// How many columns and rows it has, unless it is scattered.
    pub fn shape(&self) -> Option<[usize; 2]> {
        match self {
            Self::Grid { xs, ys, .. } => Some([xs.len(), ys.len()]),
            Self::Parametric { points, width } => Some([*width, points.len() / width]),
            Self::Scattered(_) => None,
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Scattered(points) | Self::Parametric { points, .. } => {
                Bounds::of(points.iter().copied().filter(|point| !point.is_nan()))
            }
            Self::Grid { xs, ys, heights } => {
                let known = heights.iter().enumerate().filter(|(_, height)| !height.is_nan());
                Bounds::of(known.map(|(at, &z)| Vec3::new(xs[at % xs.len()], ys[at / xs.len()], z)))
            }
        }
    }
}

impl From<Heights> for TableSurface {
    fn from(heights: Heights) -> Self {
        Self { heights, left_out: Vec::new(), warning: None, dating: Default::default() }
    }
}

impl TableSurface {
    pub(super) fn of(whole: &Table) -> Result<Self, Fault> {
        let start = whole.rows.start;
        let table = &Table::of_rows(whole.file.clone(), start..start + whole.data_row_count());
        let (file, names) = (&*table.file, table.headers());
        let first = table.index_columns();
        let is_numbered = |name: &String| name.ends_with(|last: char| last.is_ascii_digit());
        let is_triple = names.len() - first == 3;
        let [x, y, z] = AXES.map(|name| table.column(name));
        let is_bare = match file.header {
            Header::None => {
                !is_triple || (table.row_count() <= 3 && table.dating(0) == Dating::None)
            }
            Header::Comment => !is_triple && x.zip(y).is_none(),
            Header::Row | Header::RowOneShort => false,
        };
        if let Some(margins) = margins(table) {
            let dating = |row, column| file.days(row, column).unwrap_or_default().1;
            let y = margins.body.clone().next().map(|row| dating(row, 0)).unwrap_or_default();
            let dating = [dating(margins.top, 1), y, Dating::None];
            return Ok(Self { dating, ..grid_with_margins(table, margins)?.into() });
        }
        match [x, y, z] {
            _ if is_bare => {
                Ok(Self { warning: row_numbers_warning(table), ..bare_grid(table, 0)?.into() })
            }
            [Some(x), Some(y), Some(z)] => from_columns(table, [x, y, z]),
            [Some(x), Some(y), None] if is_triple => {
                let other = (first..names.len()).find(|column| ![x, y].contains(column));
                from_columns(table, [x, y, other.unwrap_or(first)])
            }
            _ if is_triple => from_columns(table, [first, first + 1, first + 2]),
            _ if names[first..].iter().all(is_numbered) => Ok(bare_grid(table, first)?.into()),
            _ => {
                let listed = names.iter().take(MOST_LISTED).map(|name| format!("`{name}`"));
                Err(Fault::new(format!(
                    "`{}` does not say which columns make the surface: it has {}",
                    file.name,
                    listed.collect::<Vec<_>>().join(", ")
                ))
                .hint("call three of them `x`, `y` and `z`"))
            }
        }
    }
}

/// A cell's number, or NaN if it is missing.
fn number_or_nan(file: &TableFile, row: usize, column: usize) -> Result<f64, Fault> {
    if file.cell(row, column) == Cell::Missing { Ok(f64::NAN) } else { file.number(row, column) }
}

/// The file's rows that a grid's coordinates stand in.
struct GridMargins {
    /// Holds x values, after a corner that is no number.
    top: usize,
    /// Each starts with a y value.
    body: Range<usize>,
}

fn margins(table: &Table) -> Option<GridMargins> {
    let (file, Range { start, end }) = (&*table.file, table.rows.clone());
    let (top, body) = if file.has_header_row() { (0, start..end) } else { (start, start + 1..end) };
    let number = |row, column| match file.cell(row, column) {
        Cell::Number(number) => Some(number),
        _ => file.days(row, column).map(|days| days.0),
    };
    let width = file.names.len();
    let xs: Vec<f64> = (1..width).filter_map(|column| number(top, column)).collect();
    let ys = || body.clone().map(|row| number(row, 0)).collect::<Option<Vec<_>>>();
    let has_margins = match file.cell(top, 0) {
        _ if number(top, 0).is_some() => false,
        Cell::Number(_) | Cell::Text(_) | Cell::Bool(_) => 2 * xs.len() >= width - 1,
        // An empty corner may be only a hole.
        Cell::Missing => {
            xs.len() == width - 1 && (is_monotonic(&xs) || ys().is_some_and(|ys| is_monotonic(&ys)))
        }
    };
    (has_margins && !xs.is_empty()).then_some(GridMargins { top, body })
}

fn grid_with_margins(
    table: &Table,
    GridMargins { top, body }: GridMargins,
) -> Result<Heights, Fault> {
    let file = &*table.file;
    let (xs, columns) = coordinates(file, 1..file.names.len(), |column| (top, column))?;
    let (ys, rows) = coordinates(file, body, |row| (row, 0))?;
    grid(file, (xs, columns), (ys, rows))
}

/// Rising coordinates, and the column or row of the file that each stands for.
type GridLines = (Vec<f64>, Vec<usize>);

fn coordinates(
    file: &TableFile,
    indices: Range<usize>,
    cell: impl Fn(usize) -> (usize, usize),
) -> Result<GridLines, Fault> {
    let value = |at: usize| Ok((file.number(cell(at).0, cell(at).1)?, at));
    let mut values = indices.map(value).collect::<Result<Vec<_>, Fault>>()?;
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let Some(&[_, (value, at)]) = values.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        let fault = Fault::new(format!("the coordinate {value} is given twice"));
        return Err(file.fault_at(cell(at).0, cell(at).1, fault));
    }
    Ok(values.into_iter().unzip())
}

/// Heights alone: x counts the columns from `first`, and y the rows, both from 0.
fn bare_grid(table: &Table, first: usize) -> Result<Heights, Fault> {
    let counted = |indices: Range<usize>| (0u32..).map(f64::from).zip(indices).unzip();
    grid(&table.file, counted(first..table.headers().len()), counted(table.rows.clone()))
}

fn grid(
    file: &TableFile,
    (xs, columns): GridLines,
    (ys, rows): GridLines,
) -> Result<Heights, Fault> {
    if xs.len() < 2 || ys.len() < 2 {
        return Err(too_few(file));
    }
    let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
    let heights = cells.map(|(row, column)| number_or_nan(file, row, column));
    Ok(Heights::Grid { xs, ys, heights: heights.collect::<Result<_, _>>()? })
}

/// Warns of a first column that counts the rows, unless its neighbour climbs evenly too, as on a
/// slope.
fn row_numbers_warning(table: &Table) -> Option<Fault> {
    let column = |column: usize| {
        (0..table.row_count()).map(|row| table.number(row, column).ok()).collect::<Option<Vec<_>>>()
    };
    let first = column(0).filter(|first| first.len() >= FEWEST_COUNTED_ROWS)?;
    let counts = [0.0, 1.0].contains(&first[0]) && first.windows(2).all(|v| v[1] - v[0] == 1.0);
    let is_even = |v: &[f64]| (v[0] - 2.0 * v[1] + v[2]).abs() <= ROUNDING * (v[2] - v[0]).abs();
    let is_slope = || column(1).is_some_and(|it| is_monotonic(&it) && it.windows(3).all(is_even));
    (counts && table.headers().len() > 1 && !is_slope()).then(|| {
        Fault::new(format!(
            "the first column of `{}` counts its rows, but is drawn as heights",
            table.file.name
        ))
        .hint("to leave it out, give the file a header whose first cell is empty")
    })
}

fn too_few(file: &TableFile) -> Fault {
    Fault::new(format!("`{}` has too few heights for a surface", file.name))
        .hint("it needs a grid of at least 2 by 2, or three rows of x, y and z; rows with a missing cell do not count")
}

fn from_columns(table: &Table, columns: [usize; 3]) -> Result<TableSurface, Fault> {
    let point = |row: usize| {
        let [x, y, z] = columns.map(|column| number_or_nan(&table.file, row, column));
        Ok(Vec3::new(x?, y?, z?))
    };
    let points = table.rows.clone().map(point).collect::<Result<Vec<_>, Fault>>()?;
    let dating = columns.map(|column| table.dating(column));
    let over_plane = heights_over_plane(table, &points, columns[2]);
    let is_parametric = |&width: &usize| {
        let grid = PointGrid { points: &points, width };
        match over_plane {
            Ok(Heights::Grid { .. }) => false,
            Ok(_) => grid.has_rows_side_by_side() && grid.overhangs(),
            Err(_) => grid.has_rows_side_by_side(),
        }
    };
    if let Some(width) = table.block_length().filter(is_parametric) {
        return Ok(TableSurface { dating, ..Heights::parametric(points, width).into() });
    }
    let heights = over_plane?;
    // In a grid, a missing height shows as a hole.
    let needed = if matches!(heights, Heights::Grid { .. }) { 2 } else { 3 };
    let missing = |(row, point): (usize, &Vec3)| {
        (0..needed).find(|&axis| point[axis].is_nan()).map(|axis| (row, columns[axis]))
    };
    Ok(TableSurface {
        left_out: points.iter().enumerate().filter_map(missing).collect(),
        dating,
        ..heights.into()
    })
}

/// The points as a grid if they fill enough of one, and otherwise as they are. `z` is their column.
fn heights_over_plane(table: &Table, points: &[Vec3], z: usize) -> Result<Heights, Fault> {
    let placed = || points.iter().filter(|point| !point.truncate().is_nan());
    let [xs, ys] = [0, 1].map(|axis| distinct(placed().map(|point| point[axis]).collect()));
    let index = |values: &[f64], value: f64| values.partition_point(|&known| known <= value) - 1;
    let place = |point: Vec3| index(&ys, point.y) * xs.len() + index(&xs, point.x);
    let whole_rows = (0..points.len()).filter(|&row| !points[row].is_nan());
    let mut places: Vec<(usize, usize)> = whole_rows.map(|row| (place(points[row]), row)).collect();
    places.sort_unstable();
    let clash = |pair: &&[(usize, usize)]| {
        pair[0].0 == pair[1].0 && points[pair[0].1].z != points[pair[1].1].z
    };
    if let Some(&[(_, earlier), (_, row)]) = places.windows(2).find(clash) {
        let (file, start) = (&table.file, table.rows.start);
        let line = file.line(start + earlier);
        let fault = Fault::new(format!("row {line} gives another height for the same x and y"));
        let fault = fault.hint(match table.block_count() {
            1 => "keep one height for each place",
            _ => "keep one height for each place, or make the blocks equal rows of one grid",
        });
        return Err(file.fault_at(start + row, z, fault));
    }
    places.dedup_by_key(|(place, _)| *place);
    if places.len() < 3 {
        return Err(too_few(&table.file));
    }
    let size = xs.len() as f64 * ys.len() as f64;
    let share = if size > SMALL_GRID { GRID_SHARE } else { SMALL_GRID_SHARE };
    if xs.len() < 2 || ys.len() < 2 || placed().count() as f64 <= share * size {
        return Ok(Heights::Scattered(places.into_iter().map(|(_, row)| points[row]).collect()));
    }
    let mut heights = vec![f64::NAN; xs.len() * ys.len()];
    places.into_iter().for_each(|(place, row)| heights[place] = points[row].z);
    Ok(Heights::Grid { xs, ys, heights })
}

fn distinct(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let range = values.last().zip(values.first()).map_or(0.0, |(last, first)| last - first);
    values.dedup_by(|next, kept| *next - *kept <= ROUNDING * range);
    values
}
