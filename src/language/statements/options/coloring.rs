//! The types of `marker=`, `hatch`, `levels=` and `contours=`.

use super::types::{Choices, Count, OptionType, ShowValue, WordList};
use crate::base::limits::PLOT_LINES;
use crate::language::Result;
use crate::language::statements::given::Given;
use crate::language::value::Value;
use crate::scene::{Hatch, Levels, Marker};

pub const MARKER: Choices<Option<Marker>> = Choices(&[
    ("dot", Some(Marker::Dot)),
    ("ring", Some(Marker::Ring)),
    ("square", Some(Marker::Square)),
    ("triangle", Some(Marker::Triangle)),
    ("diamond", Some(Marker::Diamond)),
    ("cross", Some(Marker::Cross)),
    ("plus", Some(Marker::Plus)),
    ("none", None),
]);

pub struct HatchAngle;

impl OptionType for HatchAngle {
    type Value = Hatch;

    fn read(&self, given: Given) -> Result<Hatch> {
        match given.value {
            Value::Bool(true) => Ok(Hatch::At(std::f64::consts::FRAC_PI_4)),
            Value::Bool(false) => Ok(Hatch::None),
            _ if given.is_none() => Ok(Hatch::None),
            _ => given.angle().map(Hatch::At),
        }
    }

    fn accepts(&self) -> String {
        "the word alone for 45°, an angle, or `none`".into()
    }

    fn words(&self) -> WordList {
        ["none"].into_iter().collect()
    }

    fn is_flag(&self) -> bool {
        true
    }
}

/// A count of level lines, which errors call this, or their values.
pub struct LevelList(pub &'static str);

impl LevelList {
    fn count(&self) -> Count {
        Count { things: self.0, least: 0, most: PLOT_LINES }
    }
}

impl OptionType for LevelList {
    type Value = Levels;

    fn read(&self, given: Given) -> Result<Levels> {
        let (Value::List(_) | Value::Range(_)) = given.value else {
            let count = self.count().read(given).map(Levels::About);
            return count.map_err(|fault| fault.or_hint("values go in a list, as in `[0, 0.5]`"));
        };
        let mut levels = given.line_values(self.0)?;
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        Ok(Levels::At(levels.into()))
    }

    fn accepts(&self) -> String {
        format!("a list of values, or {}", self.count().accepts())
    }
}

impl ShowValue for LevelList {
    fn show(&self, value: &Levels) -> String {
        match value {
            Levels::About(count) => count.to_string(),
            Levels::At(levels) => format!("`{levels:?}`"),
        }
    }
}
