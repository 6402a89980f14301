//! Dates among numbers: they count in days, and stay dates when they are moved.

use super::{Unit, Value};
use crate::base::calendar::{self, Dating, Moment};
use crate::language::syntax::Operator;

/// Which of a point's coordinates are dates or times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Datings(pub [Dating; 3]);

impl Datings {
    pub const NONE: Self = Self([Dating::None; 3]);

    pub fn either(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis].max(other.0[axis])))
    }

    pub fn after(self, operator: Operator, right: Self) -> Self {
        Self(std::array::from_fn(|axis| dating_after(operator, self.0[axis], right.0[axis])))
    }
}

/// A date or time that is moved by some days is still one, and so is a date that is moved by a time
/// of day. Any other result is a plain number, as the days between two dates are.
pub fn dating_after(operator: Operator, left: Dating, right: Dating) -> Dating {
    match operator {
        Operator::Add if left != right => left.max(right),
        Operator::Subtract if left > right => left,
        _ => Dating::None,
    }
}

impl From<Dating> for Unit {
    fn from(dating: Dating) -> Self {
        match dating {
            Dating::None => Self::Bare,
            Dating::Clock => Self::Time,
            Dating::Calendar => Self::Date,
        }
    }
}

impl Unit {
    #[inline]
    pub fn dating(self) -> Dating {
        match self {
            Self::Time => Dating::Clock,
            Self::Date => Dating::Calendar,
            _ => Dating::None,
        }
    }

    /// The unit of the difference between two such numbers.
    pub fn undated(self) -> Self {
        if self.dating() == Dating::None { self } else { Self::Bare }
    }
}

impl Value {
    /// The days that a date or a time counts.
    pub fn days(&self) -> Option<(f64, Dating)> {
        match self {
            Self::Number(days, unit) => Some((*days, unit.dating())),
            Self::Cell(table, row, column) => table.days(*row, *column),
            _ => None,
        }
        .filter(|days| days.1 != Dating::None)
    }

    /// Of a number or a range.
    pub fn dating(&self) -> Dating {
        match self {
            Self::Range(range) => range.unit.dating(),
            _ => self.days().map_or(Dating::None, |days| days.1),
        }
    }

    /// Of a point, or of the points in a list.
    #[inline]
    pub fn datings(&self) -> Datings {
        match self {
            Self::Point(_, datings) => *datings,
            Self::List(list) => list.datings(),
            _ => Datings::NONE,
        }
    }
}

/// The days of both, if one is a date and the other is one too or is a string that spells one.
pub fn both_dates(left: &Value, right: &Value) -> Option<[(f64, Unit); 2]> {
    let spelled = |value: &Value| calendar::parse(value.characters()?);
    let pair = match (left.days(), right.days()) {
        (Some(left), Some(right)) => [left, right],
        (Some(left), None) => [left, spelled(right)?],
        (None, Some(right)) => [spelled(left)?, right],
        (None, None) => return None,
    };
    Some(pair.map(|(days, dating)| (days, dating.into())))
}

pub const PARTS: [&str; 7] = ["year", "month", "day", "weekday", "hour", "minute", "second"];

/// One of a date's [`PARTS`].
pub fn part(days: f64, name: &str) -> Option<f64> {
    let Moment { year, month, day, weekday, hour, minute, second, .. } = Moment::of(days);
    let index = PARTS.iter().position(|part| part.eq_ignore_ascii_case(name))?;
    Some([year, month, day, weekday, hour, minute, second][index] as f64)
}
