//! The functions that reorder and search lists.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::mem::discriminant;

use super::bodies::items;
use crate::base::Fault;
use crate::base::color::Colormap;
use crate::base::wording::abridged;
use crate::language::Result;
use crate::language::value::meter::{ALLOCATION, Meter};
use crate::language::value::{List, ROUNDING, Range, Unit, Value, operators, shown};

/// A value, as far as its order goes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Number(Ordered),
    Length(Ordered),
    Point([Ordered; 3]),
    Text(Box<str>),
    List(Box<[Key]>),
    /// As it reads in a string, which tells it from others but is no order to sort by.
    Other(Box<str>),
    Missing,
}

#[derive(PartialEq)]
struct Ordered(f64);

impl Ordered {
    /// An undefined number, which only a sample can hold, makes a gap.
    fn new(number: f64) -> Result<Self> {
        if number.is_nan() { Err(Fault::silent()) } else { Ok(Self(number + 0.0)) }
    }
}

impl Eq for Ordered {}

impl Ord for Ordered {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Ordered {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Key {
    fn of(value: &Value, meter: &mut Meter) -> Result<Self> {
        // This also pays for the comparisons that it will take part in.
        meter.spend(2 * ALLOCATION + value.characters().map_or(0, |text| text.len() as u64))?;
        Ok(match (value, value.characters()) {
            _ if value.is_missing() => Self::Missing,
            (_, Some(text)) => Self::Text(text.into()),
            (Value::Number(pixels, unit), _) if unit.is_length() => {
                Self::Length(Ordered::new(*pixels)?)
            }
            (Value::Number(number, _), _) => Self::Number(Ordered::new(*number)?),
            (Value::Point(point, _), _) => {
                let [x, y, z] = point.to_array().map(Ordered::new);
                Self::Point([x?, y?, z?])
            }
            (Value::List(_) | Value::Range(_), _) => Self::List(
                items(value, meter)?.map(|it| Self::of(&it, meter)).collect::<Result<_>>()?,
            ),
            _ => {
                let wanted = "numbers, strings, points or lists of them";
                Self::Other(value.brief().ok_or_else(|| value.mismatch(wanted))?.into())
            }
        })
    }
}

fn keyed(list: &Value, meter: &mut Meter) -> Result<Vec<(Key, Value)>> {
    meter.check_elements(list.item_count()?)?;
    // Cells go by the dates that they spell only if all do.
    let is_text =
        |item: Value| item.characters().is_some_and(|it| !it.is_empty()) && item.days().is_none();
    let by_date = !(0..list.item_count()?).map(|at| list.item(at)).any(is_text);
    let key = |item: &Value, meter: &mut Meter| match item.days().filter(|_| by_date) {
        Some((days, _)) => Key::of(&days.into(), meter),
        None => Key::of(item, meter),
    };
    items(list, meter)?.map(|item| Ok((key(&item, meter)?, item))).collect()
}

pub fn reverse(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let list = &arguments[0];
    if let Value::Word(name) = list
        && let Some(reversed) = Colormap::name_of_reverse(name)
    {
        return Ok(Value::Word(reversed));
    }
    List::of((0..list.item_count()?).rev().map(|index| list.item(index)), meter)
}

pub fn sort(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let mut keyed = keyed(&arguments[0], meter)?;
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    let present = &keyed[..keyed.partition_point(|(key, _)| *key != Key::Missing)];
    if let Some((first, last)) = present.first().zip(present.last())
        && (discriminant(&first.0) != discriminant(&last.0) || matches!(last.0, Key::Other(_)))
    {
        // A cell of text among numbers can say where it is.
        if let (Key::Number(_), Value::Cell(..)) = (&first.0, &last.1) {
            last.1.number()?;
        }
        return Err(Fault::new(format!("cannot order {} and {}", first.1.kind(), last.1.kind())));
    }
    List::of(keyed.into_iter().map(|(_, item)| item), meter)
}

pub fn unique(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let (keyed, mut seen) = (keyed(&arguments[0], meter)?, BTreeSet::new());
    let firsts = keyed.into_iter().filter_map(|(key, item)| seen.insert(key).then_some(item));
    List::of(firsts.collect::<Vec<_>>().into_iter(), meter)
}

pub fn index(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let (list, wanted) = (&arguments[0], &arguments[1]);
    for index in 0..list.item_count()? {
        meter.spend(2)?;
        if operators::equal(&list.item(index), wanted, meter)? {
            return Ok((index as f64).into());
        }
    }
    let shown = wanted.characters().map(String::from).or_else(|| wanted.brief());
    let shown = shown.map_or("this item".into(), |text| format!("`{}`", abridged(&text)));
    wanted.as_missing().ok_or_else(|| Fault::new(format!("{shown} is not in the list")))
}

/// The range that `iterate` runs over.
pub fn steps(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let count = arguments[0].defined_number()?;
    let end = count.round();
    if !((count - end).abs() <= ROUNDING && end >= 0.0) {
        let rule = "the number of steps must be whole and at least 0";
        return Err(Fault::new(format!("{rule}, but this is {}", shown(count))));
    }
    meter.spend(ALLOCATION)?;
    Ok(Value::Range(Range { start: 1.0, end, step: None, unit: Unit::Bare }.into()))
}
