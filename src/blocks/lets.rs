//! The values of a scene's top-level `let`s, which are what a definition can replace.

use crate::Compiler;
use crate::base::Span;
use crate::base::limits::EVALUATION_STEPS;
use crate::import::files::Files;
use crate::language::compile::{Definition, Namespace};
use crate::language::diagnostic::Error;
use crate::language::eval::{inspect, watch};
use crate::language::source::Source;
use crate::language::value::{Unit, Value};

/// As much of a value as a slider needs. Angles are in radians, and lengths in pixels.
#[derive(Clone, Copy)]
pub enum LetValue {
    Number(f64, Measure),
    Range { ends: [f64; 2], step: Option<f64>, measure: Measure },
    Other,
}

/// A [`Unit`] that is no date or time.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Bare,
    Pi,
    Angle,
    Pixels,
    Paper,
}

/// Each name and its value, in the order written, and as in the first frame.
pub fn top_level_lets(
    source: Source,
    files: &dyn Files,
) -> Result<Vec<(Box<str>, LetValue)>, Error> {
    Compiler::new().files(files).evaluate(source.clone())?;
    let scene = inspect(source.clone(), files);
    let is_let = |definition: &&Definition| {
        let statement = &scene.index.statements[definition.statement];
        let before = Span { start: statement.span.start, end: definition.span.start };
        definition.symbol.0 == Namespace::Value
            && statement.is_top_level
            && (before.start..=statement.span.end).contains(&before.end)
            && scene.sources.text(before).trim().eq_ignore_ascii_case("let")
    };
    let names: Vec<_> = scene.index.definitions.iter().filter(is_let).map(|it| it.span).collect();
    let values = watch(source, files, &names, EVALUATION_STEPS).into_iter();
    let named = |(name, value)| {
        (scene.sources.text(name).into(), let_value(&value).unwrap_or(LetValue::Other))
    };
    Ok(values.map(named).collect())
}

fn let_value(value: &Value) -> Option<LetValue> {
    if let Value::Range(range) = value {
        let (ends, measure) = ([range.start, range.end], measure(range.unit)?);
        return Some(LetValue::Range { ends, step: range.step, measure });
    }
    let (number, unit) = value.quantity().ok()?;
    Some(LetValue::Number(number, measure(unit)?))
}

fn measure(unit: Unit) -> Option<Measure> {
    match unit {
        Unit::Bare => Some(Measure::Bare),
        Unit::Pi => Some(Measure::Pi),
        Unit::Angle => Some(Measure::Angle),
        Unit::Pixels => Some(Measure::Pixels),
        Unit::Paper => Some(Measure::Paper),
        Unit::Time | Unit::Date => None,
    }
}
