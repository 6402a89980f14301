//! One value that was given to a statement, with the place to blame for it.

use crate::base::geometry::Vec3;
use crate::base::limits::PLOT_LINES;
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::source::Mark;
use crate::language::value::{Range, Value, shown};
use crate::scene::Interval;

/// One argument or option.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub value: &'a Value,
    pub span: Span,
    pub mark: Mark,
}

impl<'a> Given<'a> {
    pub fn error(self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(self.span)
    }

    pub fn read<T>(self, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
        read(self.value).map_err(|fault| fault.at(self.span))
    }

    /// An item of this list, which has no place of its own.
    pub fn with<'b>(self, value: &'b Value) -> Given<'b> {
        Given { value, span: self.span, mark: self.mark }
    }

    pub fn point(self) -> Result<Vec3> {
        self.read(Value::point)
    }

    pub fn string(self) -> Result<&'a str> {
        self.read(Value::string)
    }

    /// Whether it is this word, bare or in quotes.
    pub fn is_word(self, word: &str) -> bool {
        matches!(self.value, Value::Word(own) if *own == word)
            || self.value.characters() == Some(word)
    }

    pub fn is_none(self) -> bool {
        self.is_word("none")
    }

    /// The items of a list or a range, each of which gets a line. Errors call them `things`.
    pub fn line_values(self, things: &str) -> Result<Vec<f64>> {
        let count = self.read(Value::item_count)?;
        if count > PLOT_LINES as usize {
            return Err(Fault::limit("this is", format!("{PLOT_LINES} {things}")).at(self.span));
        }
        (0..count).map(|index| self.read(|list| list.item(index).number())).collect()
    }

    /// `what` must be `rule`, and is `number`.
    pub fn breaks_rule(self, what: &str, rule: &str, number: f64) -> Fault {
        self.error(format!("{what} must be {rule}, but this is {}", shown(number)))
    }

    /// In radians. A bare number is degrees.
    pub fn angle(self) -> Result<f64> {
        self.read(Value::turn)
    }

    /// A range of all the numbers between its ends.
    pub fn unbroken_range(self) -> Result<&'a Range> {
        match self.value {
            Value::Range(range) if range.step.is_some() => Err(self
                .error("a step has no meaning here, where every value in the range counts")
                .hint("a grid takes `step=`, axes `ticks=`, and an animation `frames=`")),
            Value::Range(range) if (range.end - range.start).is_finite() => Ok(range),
            Value::Range(_) => Err(self.error("this range is too long to measure")),
            other => Err(other.mismatch("a range, such as `0..1`").at(self.span)),
        }
    }

    pub fn interval(self) -> Result<Interval> {
        let &Range { start, end, unit, .. } = self.unbroken_range()?;
        self.with(&Value::Number(start, unit)).read(Value::number)?;
        if end <= start {
            let message = format!("the range {}..{} is empty", shown(start), shown(end));
            return Err(self.error(message).hint("its end must be above its start"));
        }
        Ok(Interval { start, end })
    }
}
