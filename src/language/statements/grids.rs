//! Reads a surface from lists: rows of heights, rows of points, or scattered points.

use std::sync::Arc;

use super::given::Given;
use super::{ArgumentKind, Arguments, grid_values};
use crate::base::calendar::Dating;
use crate::base::geometry::Vec3;
use crate::base::wording::counted;
use crate::base::{Effect, Fault};
use crate::import::data::Data;
use crate::import::table::{Heights, Table};
use crate::language::Result;
use crate::language::machine::Formula;
use crate::language::value::{Datings, List, Unit, Value};
use crate::scene::Interval;

/// The list that a formula is, whatever its variables are.
pub fn constant_list(formula: &Formula, arguments: &Arguments) -> Result<Option<Value>> {
    let has_list =
        arguments.all(ArgumentKind::Variable).any(|it| matches!(it.value, Value::List(_)));
    match formula.evaluate([(f64::NAN, Unit::Bare); 2], |value| Ok(value.clone())) {
        Ok(list @ Value::List(_)) => Ok(Some(list)),
        Err(fault) if fault.is_fatal() || (has_list && fault.effect != Effect::Silent) => {
            Err(fault)
        }
        _ => Ok(None),
    }
}

/// `list` is the statement's first argument, and its variables, if it has any, give x and y.
pub fn surface(list: &List, arguments: &mut Arguments) -> Result<Arc<Table>> {
    if let Some(second) = arguments.next_if(|value| matches!(value, Value::List(_))) {
        return Err(second.error("a surface takes one list").hint("write `surface (X, Y, Z)`"));
    }
    let places: Vec<_> = arguments.all(ArgumentKind::Variable).collect();
    let first = list.items().iter().find(|item| !item.is_missing());
    let (table, datings) = match (first, &places[..]) {
        // As in a file, three columns are x, y and z unless they could be a square of heights.
        (Some(Value::Point(..)), [])
            if list.rows.as_ref().is_none_or(|it| it.width == 3 && it.numbers.len() > 9) =>
        {
            scattered(&points_in(list, arguments)?, list.datings())?
        }
        (Some(Value::List(row)), [])
            if row.items().iter().any(|it| matches!(it, Value::Point(..))) =>
        {
            (parametric(list, arguments)?, list.datings())
        }
        (_, []) => {
            let heights = Array::of(list)?;
            let [xs, ys] = [heights.width()?, heights.height()].map(Array::counting);
            over_plane(xs, ys, heights, None, arguments)?
        }
        (_, &[x, y]) => {
            let heights = Array::of(list)?;
            let (width, height) =
                (heights.row_length.unwrap_or(heights.numbers.len()), heights.height());
            let (xs, ys) = (Array::along(x, width)?, Array::along(y, height)?);
            if heights.row_length.is_some() {
                over_plane(xs, ys, heights, Some([x, y]), arguments)?
            } else {
                let points = columns_as_points([(&xs, x), (&ys, y)], list, &heights, arguments)?;
                scattered(&points, Datings([xs.dating, ys.dating, heights.dating]))?
            }
        }
        _ => return Err(arguments.lacks("both `x=` and `y=`, or neither")),
    };
    arguments.found_dates = datings;
    Ok(table.into())
}

/// A list of numbers, or of equal rows of them. A missing one is NaN.
#[derive(Default)]
pub struct Array {
    pub numbers: Vec<f64>,
    pub row_length: Option<usize>,
    dating: Dating,
}

impl Array {
    pub fn of(list: &List) -> Result<Self> {
        if let Some(rows) = &list.rows {
            let dating = list.datings().0[0];
            return Ok(Self {
                numbers: rows.numbers.to_vec(),
                row_length: Some(rows.width),
                dating,
            });
        }
        let mut array = Self::default();
        if !matches!(list.items().first(), Some(Value::List(_))) {
            array.extend(list)?;
            return Ok(array);
        }
        let (rows, length) = equal_rows(list)?;
        rows.into_iter().try_for_each(|row| array.extend(row))?;
        Ok(Self { row_length: Some(length), ..array })
    }

    fn extend(&mut self, list: &List) -> Result<()> {
        for item in list.items() {
            self.numbers.push(if item.is_missing() { f64::NAN } else { item.number()? });
            self.dating = self.dating.max(item.dating());
        }
        Ok(())
    }

    fn counting(count: usize) -> Self {
        Self { numbers: (0..count).map(|at| at as f64).collect(), ..Self::default() }
    }

    /// The coordinates of `x=` or `y=`. A range with no step is spread over `count` places.
    fn along(given: Given, count: usize) -> Result<Self> {
        let numbers = match given.value {
            Value::List(list) => return given.read(|_| Self::of(list)),
            Value::Range(range) if range.step.is_some() => {
                // One too many is enough to be refused.
                (0..range.count().min(count as u64 + 1)).map(|at| range.at(at)).collect()
            }
            Value::Range(range) => {
                let whole = Interval { start: range.start, end: range.end };
                (0..count).map(|at| whole.at(at as f64 / (count.max(2) - 1) as f64)).collect()
            }
            other => return Err(other.mismatch("a range or a list").at(given.span)),
        };
        Ok(Self { numbers, row_length: None, dating: given.value.dating() })
    }

    fn width(&self) -> Result<usize> {
        self.row_length.ok_or_else(|| {
            Fault::new("a list of heights needs places")
                .hint("give it `x=` and `y=`, or make it a list of rows")
        })
    }

    fn height(&self) -> usize {
        self.numbers.len() / self.row_length.unwrap_or(1).max(1)
    }
}

/// The rows of a list, and the length that they all have.
fn equal_rows(list: &List) -> Result<(Vec<&List>, usize)> {
    let mut rows: Vec<&List> = Vec::new();
    for (index, item) in list.items().iter().enumerate() {
        let Value::List(row) = item else {
            return Err(Fault::new(format!(
                "item {index} of this list is {}, not a row",
                item.kind()
            )));
        };
        let (own, first) = (row.items().len(), rows.first().unwrap_or(&&**row).items().len());
        if own != first {
            let own = counted(own, "item");
            return Err(Fault::new(format!("row {index} has {own}, but row 0 has {first}")));
        }
        rows.push(row);
    }
    let length = rows.first().map_or(0, |first| first.items().len());
    Ok((rows, length))
}

fn check_size(width: usize, height: usize) -> Result<()> {
    if width < 2 || height < 2 {
        return Err(Fault::new(format!(
            "a grid must be at least 2 by 2, but this is {height} by {width}"
        )));
    }
    Ok(())
}

/// Rows of heights. `xs` and `ys` each have a value for every height, or else one for each column
/// and for each row.
fn over_plane(
    xs: Array,
    ys: Array,
    heights: Array,
    given: Option<[Given; 2]>,
    arguments: &mut Arguments,
) -> Result<(Table, Datings)> {
    let (width, height) = (heights.width()?, heights.height());
    check_size(width, height)?;
    for (axis, (places, given)) in
        [&xs, &ys].into_iter().zip(given.into_iter().flatten()).enumerate()
    {
        let (wanted, line) = [(width, "column"), (height, "row")][axis];
        let fits = match places.row_length {
            None => places.numbers.len() == wanted,
            // NumPy's sparse grids are one row, and one column.
            Some(length) => [(height, width), [(1, width), (height, 1)][axis]]
                .contains(&(places.height(), length)),
        };
        if !fits {
            return Err(given
                .error(format!(
                    "this does not fit {} of {}",
                    counted(height, "row"),
                    counted(width, "height")
                ))
                .hint(format!(
                    "give {wanted} values, one for each {line}, or rows as long as the heights'"
                )));
        }
    }
    let is_full = |places: &Array| places.numbers.len() == heights.numbers.len();
    let point = |(at, &z): (usize, &f64)| {
        let x = xs.numbers[if is_full(&xs) { at } else { at % width }];
        Vec3::new(x, ys.numbers[if is_full(&ys) { at } else { at / width }], z)
    };
    let points = heights.numbers.iter().enumerate().map(point).collect();
    let datings = Datings([xs.dating, ys.dating, heights.dating]);
    Ok((of_rows(points, width, arguments)?, datings))
}

fn parametric(list: &List, arguments: &mut Arguments) -> Result<Table> {
    let (rows, width) = equal_rows(list)?;
    check_size(width, rows.len())?;
    let point = |item: &Value| if item.is_missing() { Ok(Vec3::NAN) } else { item.point() };
    let points = rows.iter().flat_map(|row| row.items()).map(point).collect::<Result<_>>()?;
    of_rows(points, width, arguments)
}

fn of_rows(mut points: Vec<Vec3>, width: usize, arguments: &mut Arguments) -> Result<Table> {
    arguments.grid_values = grid_values::read(&mut points, width, arguments)?;
    if points.iter().all(|point| point.is_nan()) {
        return Err(Fault::new("every height in this grid is missing"));
    }
    Ok(Table::of_heights(Heights::of_rows(points, width)))
}

/// With NaN for those that are missing.
fn points_in(list: &List, arguments: &mut Arguments) -> Result<Vec<Vec3>> {
    list.items().iter().map(|item| or_left_out(item.point(), arguments)).collect()
}

fn or_left_out(point: Result<Vec3>, arguments: &mut Arguments) -> Result<Vec3> {
    match point {
        Err(missing) if missing.effect == Effect::Missing => {
            let span = arguments.span();
            arguments.warnings.leave_out(1, "point", || missing.at(span));
            Ok(Vec3::NAN)
        }
        point => point,
    }
}

/// The points of three lists of one length.
fn columns_as_points(
    places: [(&Array, Given); 2],
    list: &List,
    heights: &Array,
    arguments: &mut Arguments,
) -> Result<Vec<Vec3>> {
    let count = heights.numbers.len();
    for (array, given) in places {
        if array.numbers.len() != count || array.row_length.is_some() {
            return Err(given
                .error(format!("this does not fit {}", counted(count, "height")))
                .hint("give a list with a value for each"));
        }
    }
    let [(xs, x), (ys, y)] = places;
    let point = |at: usize| {
        let point = Vec3::new(xs.numbers[at], ys.numbers[at], heights.numbers[at]);
        let mut parts = [x.value.item(at), y.value.item(at), list.items()[at].clone()].into_iter();
        or_left_out(parts.find_map(|part| part.blame_missing()).map_or(Ok(point), Err), arguments)
    };
    (0..count).map(point).collect()
}

/// They are read as a table's rows are, so those that fill a grid are one.
fn scattered(points: &[Vec3], datings: Datings) -> Result<(Table, Datings)> {
    let column = |axis: usize| {
        let name = Data::Text(["x", "y", "z"][axis].into());
        (name, points.iter().map(|point| Data::Number(point[axis])).collect())
    };
    let table = Table::of_columns("surface", &[0, 1, 2].map(column))?;
    table.surface()?;
    Ok((table, datings))
}
