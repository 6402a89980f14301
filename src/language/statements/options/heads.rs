//! The type of `heads=`.

use super::types::{Choices, Count, OptionType, ShowValue, WordList};
use crate::language::Result;
use crate::language::statements::given::Given;
use crate::language::value::Value;
use crate::scene::Heads;

/// A word for where the arrowheads are, or how many there are along the line.
pub struct HeadPlaces(Choices<Heads>);

const HEAD_COUNT: Count = Count { things: "heads", least: 0, most: 1000 };
pub const HEADS: HeadPlaces = HeadPlaces(Choices(&[
    ("end", Heads::at_ends(false, true)),
    ("start", Heads::at_ends(true, false)),
    ("both", Heads::at_ends(true, true)),
    ("mid", Heads::along(1)),
    ("none", Heads::NONE),
]));
pub const HEADS_ALONG: HeadPlaces =
    HeadPlaces(Choices(&[("mid", Heads::along(1)), ("none", Heads::NONE)]));

impl OptionType for HeadPlaces {
    type Value = Heads;

    fn read(&self, given: Given) -> Result<Heads> {
        match given.value {
            Value::Number(..) => HEAD_COUNT.read(given).map(Heads::along),
            _ => self.0.read(given).map_err(|fault| fault.or_hint("or give a number of heads")),
        }
    }

    fn accepts(&self) -> String {
        format!("{}, or {}", self.0.accepts(), HEAD_COUNT.accepts())
    }

    fn words(&self) -> WordList {
        self.0.words()
    }
}

impl ShowValue for HeadPlaces {
    fn show(&self, value: &Heads) -> String {
        self.0.show(value)
    }
}
