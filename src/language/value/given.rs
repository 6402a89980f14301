//! Turns the data that a program gives into values.

use std::sync::Arc;

use super::list::Rows;
use super::meter::{LiveCount, Meter};
use super::{Datings, List, Str, Unit, Value};
use crate::base::Fault;
use crate::base::calendar::Dating;
use crate::base::geometry::Vec3;
use crate::base::limits::NESTING;
use crate::import::data::Data;
use crate::import::table::Table;
use crate::language::Result;

/// `live` counts the elements of all that is given.
pub fn given_value(name: &str, data: &Data, live: &LiveCount) -> Result<Value> {
    let places = Table::of_list(name).into();
    Conversion { name, places, meter: Meter::new(u64::MAX, live) }.value(data, 0, 0)
}

struct Conversion<'a> {
    name: &'a str,
    places: Arc<Table>,
    meter: Meter<'a>,
}

impl Conversion<'_> {
    /// `item` says which of the outermost list's items this is, or is within.
    fn value(&mut self, data: &Data, item: usize, depth: usize) -> Result<Value> {
        Ok(match data {
            _ if depth > NESTING => return Err(Fault::too_deep("this list is")),
            _ if let Some((number, dating)) = quantity(data) => match number.is_finite() {
                true => Value::Number(number, Unit::from(dating)),
                false => self.missing(item),
            },
            Data::Bool(truth) => Value::Bool(*truth),
            Data::Text(text) => Str::computed(text, true, &mut self.meter)?,
            Data::Table(columns) => Value::Table(Table::of_columns(self.name, columns)?.into()),
            Data::Tuple(parts) if is_point(parts) => self.point(parts, item),
            Data::List(items) | Data::Tuple(items) => self.list(items, item, depth)?,
            _ => self.missing(item),
        })
    }

    fn missing(&self, item: usize) -> Value {
        Value::Missing(self.places.clone(), item, 0)
    }

    fn point(&self, parts: &[Data], item: usize) -> Value {
        let (mut point, mut datings) = (Vec3::ZERO, Datings::NONE);
        for (axis, part) in parts.iter().enumerate() {
            (point[axis], datings.0[axis]) = quantity(part).unwrap_or_default();
        }
        if point.is_finite() { Value::Point(point, datings) } else { self.missing(item) }
    }

    fn list(&mut self, items: &[Data], item: usize, depth: usize) -> Result<Value> {
        let place = |index| if depth == 0 { index } else { item };
        let width = items.first().map_or(0, |first| parts(first).len());
        let are_points = items.iter().map(parts).all(|it| it.len() == width && is_point(it));
        self.meter.check_elements(items.len())?;
        let mut list = List::empty(&mut self.meter)?;
        for (index, data) in items.iter().enumerate() {
            let value = match are_points {
                true => self.point(parts(data), place(index)),
                false => self.value(data, place(index), depth + 1)?,
            };
            list.extend(std::iter::once(value), &mut self.meter)?;
        }
        if are_points && width > 0 {
            let numbers = items.iter().flat_map(parts).filter_map(quantity);
            let finite = |number: f64| if number.is_finite() { number } else { f64::NAN };
            list.rows =
                Some(Rows { width, numbers: numbers.map(|it| finite(it.0)).collect() }.into());
        }
        Ok(list.into())
    }
}

fn parts(data: &Data) -> &[Data] {
    if let Data::List(parts) | Data::Tuple(parts) = data { parts } else { &[] }
}

fn is_point(parts: &[Data]) -> bool {
    matches!(parts.len(), 2 | 3) && parts.iter().all(|part| quantity(part).is_some())
}

fn quantity(data: &Data) -> Option<(f64, Dating)> {
    Some(match *data {
        Data::Missing => (f64::NAN, Dating::None),
        Data::Number(number) => (number, Dating::None),
        Data::Date(days) => (days, Dating::Calendar),
        Data::Time(days) => (days, Dating::Clock),
        _ => return None,
    })
}
