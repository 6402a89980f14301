//! `:slider: k 0..2`, checked against the scene's own `let`.

use std::f64::consts::PI;

use serde_json::{Value, json};

use super::failure::Mistake;
use super::lets::{LetValue, Measure, top_level_lets};
use crate::base::paper::MILLIMETRE;
use crate::base::wording::{MOST_LISTED, abridged, alternatives, closest};
use crate::import::files::NoFiles;
use crate::language::source::Source;

/// With no `step`, a slider has at least this many, which is about one for every third pixel.
const FEWEST_STEPS: f64 = 100.0;
const EXAMPLE: &str =
    "write a name and a range, as in `:slider: k 0..2` or `:slider: n 3..9 step 1`";

/// A slider as the block states it.
pub struct SliderOption {
    pub name: String,
    pub line: isize,
    ends: [f64; 2],
    step: Option<f64>,
    measure: Measure,
}

/// A slider whose numbers are in the unit of its `let`.
pub struct Slider {
    pub name: String,
    pub line: isize,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    pub has_own_step: bool,
    /// The scene's own, which may lie between two steps.
    pub value: f64,
    /// What follows a number to give it that unit.
    unit: &'static str,
}

impl SliderOption {
    /// The range is one of the language, so it may hold `pi`, `deg` and arithmetic.
    pub(super) fn parse(text: &str, line: isize) -> Result<Self, Mistake> {
        let mistake = |message: String| Mistake::new(line, message, EXAMPLE);
        let Some((name, range)) = text.split_once([' ', '\t', '=']) else {
            return Err(mistake("a slider needs a name and a range".into()));
        };
        let range = range.trim_start_matches([' ', '\t', '=']);
        let no_range = format!("`{}` is not a range", abridged(range));
        let lets = top_level_lets(Source::new("", format!("let range = {range}")), &NoFiles)
            .map_err(|error| mistake(format!("{no_range}: {}", error.diagnostics()[0].message)))?;
        let [(_, LetValue::Range { ends, step, measure })] = lets[..] else {
            return Err(mistake(no_range));
        };
        let span = ends[1] - ends[0];
        if span <= 0.0 || !span.is_finite() {
            return Err(mistake(format!("a slider's range must rise, and `{range}` does not")));
        } else if step.is_some_and(|step| step < 0.0 || tidy(step) > tidy(span)) {
            return Err(mistake("a slider's step must be positive, and fit its range".into()));
        }
        Ok(Self { name: name.into(), line, ends, step, measure })
    }

    /// Finds the slider's `let` among the scene's.
    pub(super) fn bind(&self, lets: &[(Box<str>, LetValue)]) -> Result<Slider, Mistake> {
        let Self { name, line, .. } = self;
        let (value, own) = match lets.iter().find(|(known, _)| **known == **name) {
            Some(&(_, LetValue::Number(value, measure))) => (value, measure),
            Some(_) => {
                let message = format!("`{name}` is not a number, an angle or a length");
                let hint = "give the slider a number, and make this value from it";
                return Err(Mistake::new(*line, message, hint));
            }
            None => return Err(self.unknown(lets)),
        };
        // A value keeps the unit of the `let`, or what the scene makes of it would change. Only a
        // bare zero suits any.
        let measure = if value == 0.0 && own == Measure::Bare { self.measure } else { own };
        let (unit, each) = unit_of(measure);
        let range_each = match (measure, self.measure) {
            (Measure::Angle, Measure::Bare) => 1.0,
            (Measure::Bare, Measure::Bare | Measure::Pi)
            | (Measure::Pi, Measure::Bare)
            | (Measure::Pi | Measure::Angle, Measure::Pi | Measure::Angle)
            | (Measure::Pixels | Measure::Paper, Measure::Pixels | Measure::Paper) => each,
            _ => {
                let message = format!("this range is not in the unit of `{name}`");
                let hint = format!("the scene's own value is {}{unit}", tidy(value * each));
                return Err(Mistake::new(*line, message, hint));
            }
        };
        let (value, [min, max]) = (tidy(value * each), self.ends.map(|end| tidy(end * range_each)));
        if !(min..=max).contains(&value) {
            let message = format!("`{name}` is {value}{unit}, which is outside this range");
            return Err(Mistake::new(*line, message, "widen the range, or change the `let`"));
        }
        let step = self.step.map_or_else(|| round_step(max - min), |step| tidy(step * range_each));
        let has_own_step = self.step.is_some();
        Ok(Slider { name: name.clone(), line: *line, min, max, step, has_own_step, value, unit })
    }

    fn unknown(&self, lets: &[(Box<str>, LetValue)]) -> Mistake {
        let numbers = lets.iter().filter(|(_, value)| matches!(value, LetValue::Number(..)));
        let names: Vec<&str> = numbers.map(|(name, _)| &**name).collect();
        let name = abridged(&self.name);
        let hint = match closest(&self.name, names.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if (1..=MOST_LISTED).contains(&names.len()) => {
                format!("a slider can set {}", alternatives(names))
            }
            None => format!("give it a value outside any block, as in `let {name} = 1`"),
        };
        Mistake::new(self.line, format!("the scene has no top-level `let {name}`"), hint)
    }
}

impl Slider {
    /// How many steps fit the range.
    pub(super) fn steps(&self) -> f64 {
        tidy((self.max - self.min) / self.step).floor()
    }

    /// The value after this many steps, as a definition's text.
    pub(super) fn at(&self, steps: f64) -> String {
        format!("{}{}", tidy(self.min + steps * self.step), self.unit)
    }

    pub(super) fn json(&self) -> Value {
        let Self { name, min, max, step, value, unit, .. } = self;
        json!({ "name": name, "min": min, "max": max, "step": step, "value": value, "unit": unit })
    }
}

/// How a number of this measure is written, and how many of that unit make one as it is held.
fn unit_of(measure: Measure) -> (&'static str, f64) {
    match measure {
        Measure::Bare => ("", 1.0),
        Measure::Pi => ("*pi", 1.0 / PI),
        Measure::Angle => ("deg", 180.0 / PI),
        Measure::Pixels => ("px", 1.0),
        Measure::Paper => ("mm", 1.0 / MILLIMETRE),
    }
}

/// The largest of 1, 2 and 5 times a power of ten that gives enough steps.
fn round_step(span: f64) -> f64 {
    let most = tidy(span / FEWEST_STEPS);
    let power = libm::exp10(libm::floor(libm::log10(most)));
    [5.0, 2.0].map(|it| tidy(it * power)).into_iter().find(|it| *it <= most).unwrap_or(tidy(power))
}

/// Without the last digits, which a change of unit disturbs.
fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}
