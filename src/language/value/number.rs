//! Numbers, angles, lengths and ranges of them.

use super::Value;
use crate::base::Fault;
use crate::language::Result;

/// How far from a whole number, or past a bound, arithmetic may leave a number that is meant to be
/// exact. A million steps of rounding stay within it, and nobody types so small a difference.
pub const ROUNDING: f64 = 1e-9;
/// In days, about 10 µs: a few dozen roundings of a date in these centuries.
pub const DATE_ROUNDING: f64 = 1e-10;
/// The sizes of number that are shown without an exponent. Past them, the zeros are hard to count,
/// and whole numbers are no longer all exact.
const SHOWN_IN_FULL: std::ops::Range<f64> = 1e-6..1e15;

/// What a number means where an angle or a length is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    /// Degrees to a statement; an error beside an angle.
    Bare,
    /// A time of day, in days since midnight.
    Time,
    /// In days since 1970-01-01.
    Date,
    /// A number made from `pi` or `tau`, which counts as radians.
    Pi,
    /// Held in radians.
    Angle,
    /// A length on the page.
    Pixels,
    /// A length that was written in `mm` or its like. It is held in pixels.
    Paper,
}

impl Unit {
    #[inline]
    pub fn is_length(self) -> bool {
        self >= Self::Pixels
    }

    /// The unit of a sum, or of anything else that needs like quantities.
    #[inline]
    pub fn common(left: (f64, Self), right: (f64, Self)) -> Result<Self> {
        let unit = left.1.max(right.1);
        if unit == Self::Angle {
            Self::radians(left)?;
            Self::radians(right)?;
        } else if unit.is_length() {
            Self::check_is_length(left)?;
            Self::check_is_length(right)?;
        }
        Ok(unit)
    }

    fn check_is_length((number, unit): (f64, Self)) -> Result<()> {
        if unit.is_length() || number == 0.0 || number.is_nan() {
            return Ok(());
        }
        Err(Value::Number(number, unit)
            .mismatch("another length")
            .hint("give it a unit, as in `2px`, or for a name `a*1px`; scene units are free"))
    }

    /// The quantity where only something that is plainly an angle will do.
    pub fn radians((number, unit): (f64, Self)) -> Result<f64> {
        if unit.is_length() {
            return Err(Value::Number(number, unit).mismatch("an angle"));
        } else if unit.undated() != Self::Bare || number == 0.0 || number.is_nan() {
            return Ok(number);
        }
        let number = shown(number);
        Err(Fault::new(format!("the bare number {number} is used as an angle"))
            .hint(format!("write `{number}deg` or `{number}rad`"))
            .hint("for a name or a formula, multiply by the unit: `a*1deg` or `a*1rad`"))
    }

    pub fn of_product(self, other: Self) -> Self {
        if self == other { Self::Bare } else { self.max(other) }
    }

    pub fn of_quotient(self, divisor: Self) -> Self {
        if divisor == Self::Bare || (self.is_length() && divisor == Self::Pi) {
            self
        } else {
            Self::Bare
        }
    }
}

/// A number to ten significant digits, which hides the rounding in `0.1 + 0.2`.
pub fn shown(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < SHOWN_IN_FULL.end {
        return (number as i64).to_string();
    }
    let rounded = format!("{number:.9e}").parse().unwrap_or(number);
    if SHOWN_IN_FULL.contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

pub struct Range {
    pub start: f64,
    pub end: f64,
    pub step: Option<f64>,
    pub unit: Unit,
}

impl Range {
    /// From the two ends and perhaps a step.
    pub fn new(parts: &[Value]) -> Result<Self> {
        let mut widest = (0.0, Unit::Bare);
        for part in parts {
            widest.1 = widest.1.max(part.quantity()?.1);
        }
        for part in parts {
            Unit::common(widest, part.quantity()?)?;
        }
        if !parts.iter().all(Value::is_finite) {
            return Err(Fault::silent());
        }
        let step = parts.get(2).map(Value::quantity).transpose()?.map(|step| step.0);
        if step == Some(0.0) {
            return Err(Fault::new("a range's step cannot be zero"));
        }
        Ok(Self {
            start: parts[0].quantity()?.0,
            end: parts[1].quantity()?.0,
            step,
            unit: widest.1,
        })
    }

    fn stride(&self) -> f64 {
        self.step.unwrap_or(match self.unit {
            Unit::Angle => 1f64.to_radians(),
            Unit::Time => 1.0 / 24.0,
            _ => 1.0,
        })
    }

    /// What part of a stride is only rounding.
    fn slack(&self) -> f64 {
        match self.unit {
            Unit::Date => (DATE_ROUNDING / self.stride().abs()).clamp(ROUNDING, 0.5),
            _ => ROUNDING,
        }
    }

    pub fn count(&self) -> u64 {
        (((self.end - self.start) / self.stride() + self.slack()).floor() + 1.0) as u64
    }

    /// Exactly the end or zero where only rounding says otherwise, as in `-0.3..0.3 step 0.1`.
    #[inline]
    pub fn at(&self, index: u64) -> f64 {
        let stride = self.stride();
        let value = self.start + index as f64 * stride;
        let near = |mark: f64| index > 0 && (value - mark).abs() <= self.slack() * stride.abs();
        [self.end, 0.0].into_iter().find(|&mark| near(mark)).unwrap_or(value)
    }
}
