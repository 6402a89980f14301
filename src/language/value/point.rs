//! What `(a, b, c)` makes: a point, a pair of lengths, or from lists a list of points.

use super::list::Rows;
use super::meter::Meter;
use super::{Datings, List, Unit, Value};
use crate::base::Fault;
use crate::base::calendar::Dating;
use crate::base::geometry::{Vec2, Vec3};
use crate::language::Result;

#[inline]
pub fn point(coordinates: &[Value], meter: &mut Meter) -> Result<Value> {
    if let [x, y] = coordinates
        && (x.is_length() || y.is_length())
    {
        return Ok(Value::Offset(Vec2::new(x.pixels()?, y.pixels()?)));
    }
    let (mut point, mut datings) = (Vec3::ZERO, Datings::NONE);
    for (axis, coordinate) in coordinates.iter().enumerate() {
        (point[axis], datings.0[axis]) = match *coordinate {
            Value::Number(number, Unit::Bare) => (number, Dating::None),
            _ if coordinates.iter().any(is_list) => return points(coordinates, meter),
            _ => (coordinate.number()?, coordinate.dating()),
        };
    }
    Ok(Value::Point(point, datings))
}

fn is_list(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Range(_))
}

/// The point of the first items, then that of the second, and so on. A lone number is in them all.
#[inline(never)]
fn points(coordinates: &[Value], meter: &mut Meter) -> Result<Value> {
    let lists = coordinates.iter().filter(|it| is_list(it));
    let counts = lists.map(Value::exact_count).collect::<Result<Vec<_>>>()?;
    if let Some(other) = counts.iter().find(|&&count| count != counts[0]) {
        return Err(Fault::new(format!("these lists differ in length: {} and {other}", counts[0]))
            .hint("a point made of lists takes one item from each in turn"));
    }
    let count = counts[0].try_into().unwrap_or(usize::MAX);
    meter.check_elements(count)?;
    let mut list = List::empty(meter)?;
    for index in 0..count {
        meter.spend(coordinates.len() as u64)?;
        let mut own: [Value; 3] = Default::default();
        for (own, whole) in own.iter_mut().zip(coordinates) {
            *own = match whole {
                Value::List(list) if let Some(rows) = &list.rows => row(rows, index, whole, meter)?,
                _ if is_list(whole) => whole.item(index),
                _ => whole.clone(),
            };
        }
        let own = &own[..coordinates.len()];
        let missing = own.iter().find_map(Value::as_missing).filter(|_| !own.iter().any(is_list));
        let made = missing.map_or_else(|| point(own, meter), Ok)?;
        if !made.is_finite() {
            return Err(Fault::silent());
        }
        list.extend(std::iter::once(made), meter)?;
    }
    Ok(list.into())
}

/// One row of a narrow array, as a list of numbers again.
fn row(rows: &Rows, index: usize, whole: &Value, meter: &mut Meter) -> Result<Value> {
    let (as_point, numbers) =
        (whole.item(index), &rows.numbers[index * rows.width..][..rows.width]);
    let value = |(axis, number): (usize, &f64)| match number.is_nan() {
        true => as_point.clone(),
        false => Value::Number(*number, whole.datings().0[axis].into()),
    };
    List::of(numbers.iter().enumerate().map(value), meter)
}
