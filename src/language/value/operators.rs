//! Arithmetic, comparison, indexes and fields.

use std::sync::Arc;

use super::dates::{self, both_dates, dating_after};
use super::meter::{ALLOCATION, Meter};
use super::number::DATE_ROUNDING;
use super::{EACH_ITEM, List, ROUNDING, Str, Unit, Value, shown};
use crate::base::Fault;
use crate::base::calendar::Dating;
use crate::base::wording::{MOST_LISTED, abridged, alternatives, closest, counted};
use crate::import::table::{Cell, Table};
use crate::language::Result;
use crate::language::syntax::Operator;

/// The relative error of a few hundred roundings, which covers turning degrees into radians and
/// adding or multiplying them.
const ANGLE_ROUNDING: f64 = 1e-13;

/// An arithmetic operator on two numbers; `None` for a comparison.
#[inline]
pub fn arithmetic(operator: Operator, a: f64, b: f64) -> Option<f64> {
    Some(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Remainder => floored_remainder(a, b),
        Operator::Power if b == 2.0 => a * a,
        Operator::Power => libm::pow(a, b),
        _ => return None,
    })
}

fn floored_remainder(a: f64, b: f64) -> f64 {
    let remainder = libm::fmod(a, b);
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) { remainder + b } else { remainder + 0.0 }
}

pub fn binary(operator: Operator, left: &Value, right: &Value, meter: &mut Meter) -> Result<Value> {
    use Operator::{Add, Divide, Equal, Multiply, NotEqual, Subtract};
    use Value::{Cell, Number, Offset, Point, Text};
    Ok(match (operator, left, right) {
        (_, missing @ Value::Missing(..), _) | (_, _, missing @ Value::Missing(..)) => {
            missing.clone()
        }
        (Add, Cell(..), Cell(..)) if left.is_missing() && right.is_missing() => left.clone(),
        (Equal, ..) => Value::Bool(equal(left, right, meter)?),
        (NotEqual, ..) => Value::Bool(!equal(left, right, meter)?),
        (Add, Cell(..), Cell(..)) if is_date_and_time(left, right) => {
            numeric(operator, left.quantity()?, right.quantity()?)?
        }
        (Add, Text(_), _) | (Add, _, Text(_)) | (Add, Cell(..), Cell(..)) => {
            Str::joined(&[left, right], meter)?
        }
        (_, Number(..) | Cell(..), Number(..) | Cell(..)) => {
            numeric(operator, left.quantity()?, right.quantity()?)?
        }
        (_, Text(_), _) | (_, _, Text(_)) if let Some([a, b]) = both_dates(left, right) => {
            numeric(operator, a, b)?
        }
        (Add, Point(a, of_a), Point(b, of_b)) => Point(*a + *b, of_a.after(Add, *of_b)),
        (Subtract, Point(a, of_a), Point(b, of_b)) => Point(*a - *b, of_a.after(Subtract, *of_b)),
        (Multiply, Point(point, _), factor @ (Number(..) | Cell(..)))
        | (Multiply, factor @ (Number(..) | Cell(..)), Point(point, _)) => {
            (*point * factor.number()?).into()
        }
        (Divide, Point(point, _), Number(..) | Cell(..)) => (*point / right.number()?).into(),
        (Add, Offset(a), Offset(b)) => Offset(*a + *b),
        (Subtract, Offset(a), Offset(b)) => Offset(*a - *b),
        (Multiply, Offset(pair), factor @ Number(..))
        | (Multiply, factor @ Number(..), Offset(pair)) => Offset(*pair * factor.number()?),
        (Divide, Offset(pair), Number(..)) => Offset(*pair / right.number()?),
        (Add, Value::List(a), Value::List(b)) => {
            meter.check_elements(a.items().len() + b.items().len())?;
            let mut list = List::empty(meter)?;
            list.extend(a.items().iter().cloned(), meter)?;
            list.extend(b.items().iter().cloned(), meter)?;
            list.into()
        }
        _ => {
            left.as_missing().or(right.as_missing()).ok_or_else(|| misuse(operator, left, right))?
        }
    })
}

/// Whether two cells are one moment between them. Any other two are joined as text.
fn is_date_and_time(left: &Value, right: &Value) -> bool {
    (left.dating(), right.dating()) == (Dating::Calendar, Dating::Clock)
}

fn numeric(operator: Operator, left: (f64, Unit), right: (f64, Unit)) -> Result<Value> {
    if left.1.is_length() || right.1.is_length() {
        check_lengths(operator, left, right)?;
    }
    let Some(number) = arithmetic(operator, left.0, right.0) else {
        let order = compare(left, right)?;
        return Ok(Value::Bool(match operator {
            Operator::Less => order.is_lt(),
            Operator::LessOrEqual => order.is_le(),
            Operator::Greater => order.is_gt(),
            _ => order.is_ge(),
        }));
    };
    let dating = dating_after(operator, left.1.dating(), right.1.dating());
    let (left, right) = ((left.0, left.1.undated()), (right.0, right.1.undated()));
    let unit = match operator {
        Operator::Multiply => left.1.of_product(right.1),
        Operator::Divide => left.1.of_quotient(right.1),
        Operator::Power => Unit::Bare,
        _ => Unit::common(left, right)?,
    };
    Ok(Value::Number(number, if dating == Dating::None { unit } else { dating.into() }))
}

/// A length scales by a plain number, and otherwise goes only with another length.
#[cold]
fn check_lengths(operator: Operator, left: (f64, Unit), right: (f64, Unit)) -> Result<()> {
    let is_allowed = match operator {
        Operator::Multiply => left.1.min(right.1) < Unit::Angle,
        Operator::Divide => left.1.is_length() && right.1 != Unit::Angle,
        Operator::Power => false,
        _ => return Unit::common(left, right).map(drop),
    };
    let [left, right] = [left, right].map(|(number, unit)| Value::Number(number, unit));
    if is_allowed { Ok(()) } else { Err(misuse(operator, &left, &right)) }
}

/// Angles, lengths and dates are equal within rounding, so that `3*20deg == 60deg`. An undefined
/// number, which only a sample can hold, makes a gap.
fn compare(left: (f64, Unit), right: (f64, Unit)) -> Result<std::cmp::Ordering> {
    let have_units = left.1 != Unit::Bare && right.1 != Unit::Bare;
    let are_dates = left.1.dating() != Dating::None;
    let rounding = if are_dates { DATE_ROUNDING } else { ANGLE_ROUNDING * left.0.abs() };
    if have_units && (left.0 - right.0).abs() < rounding {
        return Ok(std::cmp::Ordering::Equal);
    }
    left.0.partial_cmp(&right.0).ok_or_else(Fault::silent)
}

pub fn equal(left: &Value, right: &Value, meter: &mut Meter) -> Result<bool> {
    if let (Some(a), Some(b)) = (left.characters(), right.characters()) {
        meter.spend(a.len().min(b.len()) as u64 / ALLOCATION)?;
        let is_same_date = || both_dates(left, right).is_some_and(|[a, b]| a == b);
        return Ok(a == b || is_same_date());
    }
    Ok(match (left, right) {
        (Value::Number(..), Value::Number(..)) if left.is_length() == right.is_length() => {
            compare(left.quantity()?, right.quantity()?)?.is_eq()
        }
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Point(a, _), Value::Point(b, _)) => a == b,
        (Value::Offset(a), Value::Offset(b)) => a == b,
        (Value::Color(a), Value::Color(b)) => a == b,
        (Value::Word(a), Value::Word(b)) => a == b,
        (Value::Style(a), Value::Style(b)) => a == b,
        (Value::Row(a, i), Value::Row(b, j)) => Arc::ptr_eq(a, b) && i == j,
        (Value::Table(a), Value::Table(b)) => Arc::ptr_eq(a, b),
        (Value::List(_) | Value::Range(_), Value::List(_) | Value::Range(_)) => {
            if left.exact_count()? != right.exact_count()? {
                return Ok(false);
            }
            for index in 0..left.item_count()? {
                meter.spend(2)?;
                if !equal(&left.item(index), &right.item(index), meter)? {
                    return Ok(false);
                }
            }
            true
        }
        _ if let Some([a, b]) = both_dates(left, right) => compare(a, b)?.is_eq(),
        _ => false,
    })
}

#[cold]
fn misuse(operator: Operator, left: &Value, right: &Value) -> Fault {
    let (a, b) = (left.kind(), right.kind());
    let fault = Fault::new(match operator {
        Operator::Add => format!("cannot add {a} and {b}"),
        Operator::Subtract => format!("cannot subtract {b} from {a}"),
        Operator::Multiply => format!("cannot multiply {a} by {b}"),
        Operator::Divide | Operator::Remainder => format!("cannot divide {a} by {b}"),
        Operator::Power => format!("cannot raise {a} to the power of {b}"),
        _ => format!("cannot compare {a} with {b}"),
    });
    match (operator, left, right) {
        (Operator::Multiply, Value::Point(..), Value::Point(..)) => {
            fault.hint("write `dot(a, b)` or `cross(a, b)`")
        }
        (Operator::Add, Value::List(_), _) => fault.hint("to append, write `list + [item]`"),
        (_, Value::List(_), _) | (_, _, Value::List(_)) => fault.hint(EACH_ITEM),
        _ => fault,
    }
}

pub fn negate(value: &Value) -> Result<Value> {
    match value {
        // Subtracting leaves no negative zeros.
        Value::Point(point, _) => Ok((0.0 - *point).into()),
        Value::Offset(pair) => Ok(Value::Offset(0.0 - *pair)),
        _ => value.quantity().map(|(number, unit)| Value::Number(-number, unit.undated())),
    }
}

pub fn index(target: &Value, key: &Value, meter: &mut Meter) -> Result<Value> {
    if let (Value::Row(..) | Value::Table(_), Some(header)) = (target, key.characters()) {
        return field(target, header, meter);
    }
    match (target, target.characters()) {
        (Value::Point(..), _) => Ok(coordinate(target, position(key, 3, target)?)),
        (Value::Row(table, row), _) => {
            Ok(cell(table, *row, position(key, table.headers().len(), target)?))
        }
        (_, Some(text)) => {
            meter.spend(text.len() as u64)?;
            let wanted = position(key, text.chars().count(), target)?;
            let (start, c) = text.char_indices().nth(wanted).unwrap_or_default();
            let is_plain = match target {
                Value::Text(string) => string.plain.iter().any(|bytes| bytes.contains(&start)),
                _ => true,
            };
            Str::computed(&text[start..][..c.len_utf8()], is_plain, meter)
        }
        _ => {
            let count = target.exact_count().map_err(|fault| {
                fault.hint("if this is a separate list, put a space before its `[`")
            })?;
            let place = far_position(key, count, target)?;
            Ok(match target {
                Value::Range(range) => Value::Number(range.at(place), range.unit),
                _ => target.item(place as usize),
            })
        }
    }
}

fn position(key: &Value, count: usize, target: &Value) -> Result<usize> {
    Ok(far_position(key, count as u64, target)? as usize)
}

fn far_position(key: &Value, count: u64, target: &Value) -> Result<u64> {
    let number = key.defined_number()?;
    let whole = number.round();
    if (number - whole).abs() > ROUNDING {
        let message = format!("an index must be a whole number, but this is {}", shown(number));
        return Err(Fault::new(message).hint("`floor` or `round` makes it one"));
    }
    let from_start = if whole < 0.0 { whole + count as f64 } else { whole };
    if from_start < 0.0 || from_start >= count as f64 {
        let (kind, items) = (target.kind(), counted(count, "item"));
        let message = format!("index {} is outside {kind} of {items}", shown(whole));
        return Err(Fault::new(message)
            .hint("indexes count up from 0 at the start, or down from -1 at the end"));
    }
    Ok(from_start as u64)
}

pub fn field(target: &Value, name: &str, meter: &mut Meter) -> Result<Value> {
    match (target, name) {
        (Value::Point(..), "x" | "X") => Ok(coordinate(target, 0)),
        (Value::Point(..), "y" | "Y") => Ok(coordinate(target, 1)),
        (Value::Point(..), "z" | "Z") => Ok(coordinate(target, 2)),
        _ if let Some(missing) = target.as_missing() => Ok(missing),
        _ if let Some((days, _)) = target.days() => {
            dates::part(days, name).map(Value::from).ok_or_else(|| {
                Fault::new(format!("a date has no `.{}`", abridged(name)))
                    .hint(format!("use {}", alternatives(dates::PARTS)))
            })
        }
        (Value::Row(table, row), _) => {
            let column = table.column(name).ok_or_else(|| no_column(table, name))?;
            meter.spend((column + name.len()) as u64)?;
            Ok(cell(table, *row, column))
        }
        (Value::Table(table), _) => {
            let column = table.column(name).ok_or_else(|| no_column(table, name))?;
            meter.spend((column + name.len()) as u64)?;
            List::of((0..table.row_count()).map(|row| cell(table, row, column)), meter)
        }
        _ => {
            let fault = Fault::new(format!("{} has no `.{}`", target.kind(), abridged(name)));
            Err(fault.hint(
                "a point has `.x`, `.y` and `.z`, and a table or a row has its file's headers",
            ))
        }
    }
}

fn coordinate(point: &Value, axis: usize) -> Value {
    let Value::Point(point, datings) = point else { return Value::Unset };
    Value::Number(point[axis], datings.0[axis].into())
}

fn cell(table: &Arc<Table>, row: usize, column: usize) -> Value {
    match table.cell(row, column) {
        Cell::Number(number) => {
            Value::Number(number, table.days(row, column).unwrap_or_default().1.into())
        }
        Cell::Bool(truth) => Value::Bool(truth),
        _ => Value::Cell(table.clone(), row, column),
    }
}

#[cold]
fn no_column(table: &Table, name: &str) -> Fault {
    let headers = || table.headers().iter().map(String::as_str);
    let fault = Fault::new(format!("the file has no column `{}`", abridged(name)))
        .suggest(name, closest(name, headers()));
    let fault = fault.or_hint(match table.headers().len() {
        1..=MOST_LISTED => format!("use {}, or a number, as in `r[0]`", alternatives(headers())),
        _ => "columns can also be taken by number, as in `r[0]`".into(),
    });
    // Had the header been found, the name would most likely be near one of its own.
    match closest(name, headers()) {
        Some(_) => fault,
        None => fault
            .hint("if the header was misread, give `csv` its `skip=`, `header=` or `separator=`"),
    }
}
