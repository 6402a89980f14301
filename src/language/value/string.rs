//! Strings, and how other values read when joined to one.

use std::ops::Range;
use std::sync::Arc;

use super::meter::{Lease, Meter, PRINTING};
use super::{Unit, Value, shown};
use crate::base::calendar;
use crate::base::color::Color;
use crate::base::paper::MILLIMETRE;
use crate::language::Result;
use crate::language::source::Mark;

pub struct Str {
    pub text: Arc<str>,
    /// The bytes that came from a data file.
    pub plain: Vec<Range<usize>>,
    /// Where it is written, if it is one literal.
    pub literal: Option<Mark>,
    _lease: Option<Lease>,
}

impl Str {
    /// A string from the scene's own text, which is already paid for.
    pub fn written(text: &str, literal: Option<Mark>) -> Value {
        Value::Text(Arc::new(Self { text: text.into(), plain: Vec::new(), literal, _lease: None }))
    }

    pub fn computed(text: &str, is_plain: bool, meter: &mut Meter) -> Result<Value> {
        let mut builder = StrBuilder::new(meter)?;
        builder.push(text, is_plain)?;
        Ok(builder.finish())
    }

    pub fn joined(values: &[&Value], meter: &mut Meter) -> Result<Value> {
        let mut builder = StrBuilder::new(meter)?;
        values.iter().try_for_each(|value| builder.push_value(value))?;
        Ok(builder.finish())
    }
}

impl Value {
    /// How a value that holds no other reads in a label.
    pub fn brief(&self) -> Option<String> {
        Some(match *self {
            Self::Number(angle, Unit::Angle) => format!("{}°", shown(angle.to_degrees())),
            Self::Number(pixels, Unit::Pixels) => format!("{}px", shown(pixels)),
            Self::Number(pixels, Unit::Paper) => format!("{}mm", shown(pixels / MILLIMETRE)),
            Self::Offset(pair) => format!("({}px, {}px)", shown(pair.x), shown(pair.y)),
            Self::Number(days, unit @ (Unit::Time | Unit::Date)) => {
                calendar::shown(days, unit.dating())
            }
            Self::Number(number, _) => shown(number),
            Self::Bool(truth) => truth.to_string(),
            Self::Point(point, datings) => {
                let coordinate = |axis| Self::Number(point[axis], datings.0[axis].into()).brief();
                format!("({})", [coordinate(0)?, coordinate(1)?, coordinate(2)?].join(", "))
            }
            Self::Color(Color { r, g, b, a: 255 }) => format!("#{r:02x}{g:02x}{b:02x}"),
            Self::Color(Color { r, g, b, a }) => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
            Self::Word(word) => word.into(),
            _ => return None,
        })
    }
}

struct StrBuilder<'m, 'a> {
    text: String,
    plain: Vec<Range<usize>>,
    lease: Lease,
    meter: &'m mut Meter<'a>,
}

impl<'m, 'a> StrBuilder<'m, 'a> {
    fn new(meter: &'m mut Meter<'a>) -> Result<Self> {
        Ok(Self { text: String::new(), plain: Vec::new(), lease: meter.lease(0)?, meter })
    }

    fn push(&mut self, text: &str, is_plain: bool) -> Result<()> {
        self.meter.extend(&mut self.lease, text.chars().count())?;
        let start = self.text.len();
        self.text.push_str(text);
        if is_plain {
            self.mark_plain(start..self.text.len());
        }
        Ok(())
    }

    fn mark_plain(&mut self, bytes: Range<usize>) {
        match self.plain.last_mut() {
            Some(last) if last.end == bytes.start => last.end = bytes.end,
            _ if bytes.is_empty() => {}
            _ => self.plain.push(bytes),
        }
    }

    fn push_value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Text(string) => {
                let start = self.text.len();
                self.push(&string.text, false)?;
                string.plain.iter().for_each(|r| self.mark_plain(start + r.start..start + r.end));
                Ok(())
            }
            Value::Cell(..) => self.push(value.string()?, true),
            Value::Missing(..) => Err(value.mismatch("a string")),
            Value::List(list) => {
                self.push("[", false)?;
                for (index, item) in list.items().iter().enumerate() {
                    self.push(if index > 0 { ", " } else { "" }, false)?;
                    self.push_value(item)?;
                }
                self.push("]", false)
            }
            Value::Range(range) => {
                let parts = [
                    ("", Some(range.start), range.unit),
                    ("..", Some(range.end), range.unit),
                    (" step ", range.step, range.unit.undated()),
                ];
                for (lead, number, unit) in parts {
                    let Some(number) = number else { break };
                    self.push(lead, false)?;
                    self.push_value(&Value::Number(number, unit))?;
                }
                Ok(())
            }
            _ => {
                self.meter.spend(PRINTING)?;
                self.push(&value.brief().unwrap_or_else(|| value.kind().into()), false)
            }
        }
    }

    fn finish(self) -> Value {
        let (text, _lease) = (self.text.into(), Some(self.lease));
        Value::Text(Arc::new(Str { text, plain: self.plain, literal: None, _lease }))
    }
}
