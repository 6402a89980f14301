//! The functions that make and print dates.

use crate::base::Fault;
use crate::base::calendar::{self, Moment};
use crate::base::wording::abridged;
use crate::language::Result;
use crate::language::value::meter::{Meter, PRINTING};
use crate::language::value::{Str, Unit, Value};

/// Of years, months or days: far past any calendar, and far from overflow.
const LARGEST_COUNT: f64 = 1e8;

pub fn date(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let count = |index: usize| match arguments.get(index) {
        None | Some(Value::Unset) => Ok(1.0),
        Some(value) => value.defined_number(),
    };
    let (first, month, day) = (&arguments[0], count(1)?, count(2)?);
    let text = first.characters().filter(|_| !first.is_missing());
    if arguments.len() > 1 && (text.is_some() || first.days().is_some()) {
        return Err(Fault::new("`date` takes either a text, or a year, a month and a day"));
    } else if let Some(text) = text {
        meter.spend(PRINTING)?;
        let (days, dating) = calendar::parse(text).ok_or_else(|| {
            Fault::new(format!("`{}` is not a date or a time", abridged(text)))
                .hint("write one as `2024-03-01`, `14:30` or `2024-03-01 14:30:05`")
        })?;
        return Ok(Value::Number(days, dating.into()));
    } else if first.days().is_some() {
        return Ok(first.clone());
    }
    let year = first.defined_number()?;
    if [year, month].iter().any(|count| count.fract() != 0.0 || count.abs() > LARGEST_COUNT) {
        return Err(Fault::new("a year and a month must be whole numbers of ordinary size")
            .hint("to count days from a date, add them: `date(\"1970-01-01\") + n`"));
    }
    Ok(Value::Number(calendar::day_number(year as i64, month as i64, 0) as f64 + day, Unit::Date))
}

pub fn strftime(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let (days, pattern) = (arguments[0].defined_number()?, arguments[1].string()?);
    meter.spend(PRINTING + pattern.len() as u64)?;
    let text = Moment::of(days).format(pattern).map_err(|code| {
        Fault::new(format!("`{code}` is not a code for part of a date"))
            .hint("the codes are %Y %y %m %B %b %d %j %A %a %H %I %p %M %S %f and %%")
    })?;
    Str::computed(&text, false, meter)
}
