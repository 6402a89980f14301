//! Reads a statement's values, checking each and blaming its place.

use super::options::{AXES, Choices};
use super::{Callee, Environment, Invocation, Key};
use crate::base::color::Color;
use crate::base::geometry::{Vec2, Vec3};
use crate::base::{Fault, Origin, Span};
use crate::language::Result;
use crate::language::faults::Warnings;
use crate::language::machine::Formula;
use crate::language::source::Mark;
use crate::language::value::{Range, Unit, Value, shown};
use crate::scene::{Ink, Interval, Text};

pub struct Arguments<'a> {
    pub environment: &'a Environment<'a>,
    pub formula: Option<Formula>,
    pub warnings: &'a mut Warnings,
    invocation: &'a Invocation,
    values: &'a [Value],
    keys: &'a [Key],
    /// The call of the `def` that the statement is in.
    caller: Option<Origin>,
    /// How many values the search for positional ones has passed.
    passed: usize,
}

/// One argument or option.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub value: &'a Value,
    pub span: Span,
    mark: Mark,
}

impl<'a> Arguments<'a> {
    pub fn new(
        environment: &'a Environment<'a>,
        invocation: &'a Invocation,
        values: &'a [Value],
        caller: Option<Origin>,
        formula: Option<Formula>,
        warnings: &'a mut Warnings,
    ) -> Self {
        let keys = &environment.invocations.keys[invocation.mark as usize + 1..][..values.len()];
        Self { environment, formula, warnings, invocation, values, keys, caller, passed: 0 }
    }

    pub fn origin(&self) -> Origin {
        self.environment.places.origin(self.invocation.mark, self.caller)
    }

    pub fn origin_of(&self, given: Given) -> Origin {
        self.environment.places.origin(given.mark, self.caller)
    }

    fn nth(&self, index: usize) -> Given<'a> {
        let mark = self.invocation.mark + 1 + index as Mark;
        Given {
            value: &self.values[index],
            span: self.environment.places.marks[mark as usize],
            mark,
        }
    }

    /// The next positional argument, if `wanted` accepts it.
    pub fn next_if(&mut self, wanted: impl FnOnce(&Value) -> bool) -> Option<Given<'a>> {
        let index = (self.passed..self.keys.len()).find(|&at| self.keys[at].is_positional())?;
        wanted(&self.values[index]).then(|| {
            self.passed = index + 1;
            self.nth(index)
        })
    }

    pub fn next(&mut self) -> Option<Given<'a>> {
        self.next_if(|_| true)
    }

    pub fn require(&mut self, what: &str) -> Result<Given<'a>> {
        self.next().ok_or_else(|| self.lacks(what))
    }

    pub fn point(&mut self, what: &str) -> Result<Vec3> {
        let given = self.require(what)?;
        given.point().map_err(|fault| self.explain(fault, given))
    }

    /// A run of points and lists of points.
    pub fn points(&mut self, least: usize) -> Result<Vec<Vec3>> {
        self.points_or(least, |_, missing| Err(missing))
    }

    /// The same, with NaN for each missing item of a list.
    pub fn points_with_gaps(&mut self, least: usize) -> Result<Vec<Vec3>> {
        self.points_or(least, |warnings, missing| {
            warnings.leave_out(1, "point", || missing);
            Ok(Vec3::NAN)
        })
    }

    fn points_or(
        &mut self,
        least: usize,
        if_missing: fn(&mut Warnings, Fault) -> Result<Vec3>,
    ) -> Result<Vec<Vec3>> {
        let mut points = Vec::with_capacity(least);
        let is_in_run =
            |value: &Value| matches!(value, Value::Point(_) | Value::List(_) | Value::Missing(..));
        while let Some(given) = self.next_if(is_in_run) {
            let Value::List(list) = given.value else {
                points.push(given.point()?);
                continue;
            };
            points.reserve(list.items().len());
            for (index, item) in list.items().iter().enumerate() {
                points.push(if let Value::Point(point) = item {
                    *point
                } else if let Some(missing) = item.blame_missing() {
                    if_missing(self.warnings, missing.at(given.span))?
                } else {
                    let kind = item.kind();
                    return Err(
                        given.error(format!("item {index} of this list is {kind}, not a point"))
                    );
                });
            }
        }
        if points.len() >= least {
            return Ok(points);
        }
        match self.next_if(|value| matches!(value, Value::Number(..))) {
            Some(given) => Err(self.explain(given.value.mismatch("a point").at(given.span), given)),
            None => Err(self.lacks(&format!("at least {least} points"))),
        }
    }

    /// Shows `1 2 3` as the point that was meant.
    fn explain(&mut self, mut fault: Fault, first: Given) -> Fault {
        if !matches!(first.value, Value::Number(..)) {
            return self.with_usage(fault);
        }
        let is_number = |value: &Value| matches!(value, Value::Number(..));
        let rest: Vec<_> = std::iter::from_fn(|| self.next_if(is_number)).take(2).collect();
        let Some(last) = rest.last() else { return self.with_usage(fault) };
        let sources = &self.environment.places.sources;
        let parts: Vec<_> = [first].iter().chain(&rest).map(|one| sources.text(one.span)).collect();
        fault.hints = vec![format!("a point has brackets and commas: `({})`", parts.join(", "))];
        fault.span = Some(first.span.to(last.span));
        fault
    }

    pub fn all(&self, key: Key) -> impl Iterator<Item = Given<'a>> {
        (0..self.keys.len()).filter(move |&at| self.keys[at] == key).map(|at| self.nth(at))
    }

    pub fn is_column(&self, given: Given) -> bool {
        self.environment.invocations.keys[given.mark as usize] == Key::Column
    }

    /// Whether some argument could be a label, even an empty one.
    pub fn has_label(&self) -> bool {
        let is_point_name = |key| key == Key::Name && self.find(Key::Variable).is_none();
        let is_text = |key: Key, value: &Value| key.is_positional() && value.characters().is_some();
        let mut given = self.keys.iter().zip(self.values);
        given.any(|(&key, value)| key == Key::Column || is_point_name(key) || is_text(key, value))
    }

    /// Whether the option is written out as `none`.
    pub fn says_none(&self, key: Key) -> bool {
        let written = |given: Given| self.environment.places.sources.text(given.span);
        self.find(key).is_some_and(|given| written(given).eq_ignore_ascii_case("none"))
    }

    /// Every option with its key.
    pub fn keyed(&self) -> impl Iterator<Item = (Key, Given<'a>)> {
        let options = self.keys.iter().enumerate().filter(|(_, key)| !key.is_positional());
        options.map(|(at, &key)| (key, self.nth(at)))
    }

    pub fn find(&self, key: Key) -> Option<Given<'a>> {
        self.all(key).next()
    }

    pub fn option<T>(
        &self,
        key: Key,
        read: impl FnOnce(Given<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.find(key).map(read).transpose()
    }

    pub fn flag(&self, key: Key) -> Result<bool> {
        Ok(self.option(key, Given::boolean)?.unwrap_or(false))
    }

    /// A label. A number or a point reads as it would when joined to a string.
    pub fn text(&self, given: Given) -> Result<Text> {
        let (source, plain, mark) = match given.value {
            Value::Text(string) => (string.text.clone(), string.plain.clone(), string.literal),
            Value::Cell(..) => {
                let text = given.string()?;
                (text.into(), std::iter::once(0..text.len()).collect(), None)
            }
            Value::Number(..) | Value::Point(_) => {
                (given.value.brief().unwrap_or_default().into(), Vec::new(), None)
            }
            other => return Err(other.mismatch("a string").at(given.span)),
        };
        let origin = self.environment.places.origin(mark.unwrap_or(given.mark), self.caller);
        Ok(Text { source, plain, origin })
    }

    /// Fails if any positional argument is left.
    pub fn finish(&mut self) -> Result<()> {
        self.next().map_or(Ok(()), |extra| Err(self.surplus(extra)))
    }

    pub fn surplus(&self, extra: Given) -> Fault {
        if let Value::Missing(..) = extra.value {
            return extra.value.mismatch("a style").at(extra.span);
        }
        self.with_usage(extra.error(format!("{} is not expected here", extra.value.kind())))
    }

    pub fn lacks(&self, what: &str) -> Fault {
        let name = crate::language::syntax::first_word(self.written()).to_ascii_lowercase();
        self.with_usage(Fault::new(format!("`{name}` needs {what}")))
    }

    fn written(&self) -> &str {
        self.environment
            .places
            .sources
            .text(self.environment.places.marks[self.invocation.mark as usize])
    }

    fn with_usage(&self, fault: Fault) -> Fault {
        match self.invocation.callee {
            Callee::Builtin(statement, _) => fault.hint(statement.how_to_write()),
            Callee::Def(_) => {
                fault.hint("after its own arguments, a `def` takes colours and styles")
            }
        }
    }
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

    pub fn boolean(self) -> Result<bool> {
        self.read(Value::boolean)
    }

    pub fn string(self) -> Result<&'a str> {
        self.read(Value::string)
    }

    pub fn color(self) -> Result<Color> {
        self.read(Value::color)
    }

    pub fn ink(self) -> Result<Ink> {
        if self.is_none() { Ok(Ink::None) } else { self.color().map(Ink::Color) }
    }

    pub fn is_none(self) -> bool {
        matches!(self.value, Value::Word("none")) || self.value.characters() == Some("none")
    }

    pub fn choice<T: Copy>(self, choices: &Choices<T>) -> Result<T> {
        let word = self.read(|value| value.word(choices.0))?;
        Ok(choices.1[choices.0.iter().position(|known| *known == word).unwrap_or(0)])
    }

    /// `what` must be `rule`, which `holds` tests.
    pub fn number_that(self, what: &str, rule: &str, holds: impl Fn(f64) -> bool) -> Result<f64> {
        let number = self.read(Value::number)?;
        if holds(number) {
            return Ok(number);
        }
        Err(self.error(format!("{what} must be {rule}, but this is {}", shown(number))))
    }

    pub fn positive(self, what: &str) -> Result<f64> {
        self.number_that(what, "greater than zero", |number| number > 0.0)
    }

    pub fn not_negative(self, what: &str) -> Result<f64> {
        self.number_that(what, "zero or more", |number| number >= 0.0)
    }

    /// A whole number of `things`, of which `most` is a limit.
    pub fn count(self, things: &str, least: u32, most: u32) -> Result<u32> {
        let is_count = |n: f64| (n - n.round()).abs() < 1e-9 && n.round() >= f64::from(least);
        let rule = format!("whole and at least {least}");
        let count = self.number_that(&format!("the number of {things}"), &rule, is_count)?.round();
        if count > f64::from(most) {
            let fault = Fault::limit(&format!("{} is", shown(count)), format!("{most} {things}"));
            return Err(fault.at(self.span));
        }
        Ok(count as u32)
    }

    /// In radians. A bare number is degrees.
    pub fn angle(self) -> Result<f64> {
        match self.value {
            Value::Number(radians, Unit::Pi | Unit::Angle) => Ok(*radians),
            Value::Number(..) | Value::Cell(..) => Ok(self.read(Value::number)?.to_radians()),
            other => Err(other.mismatch("an angle").at(self.span)),
        }
    }

    /// A unit vector, from a vector or the name of an axis.
    pub fn direction(self, what: &str) -> Result<Vec3> {
        if self.value.characters().is_some() || matches!(self.value, Value::Word(_)) {
            return self.choice(&Choices(AXES, &Vec3::AXES));
        }
        let Value::Point(vector) = *self.value else {
            return Err(self.value.mismatch("a vector, such as `(0, 0, 1)`").at(self.span));
        };
        let direction = (vector / vector.abs().max_element()).try_normalize();
        direction.ok_or_else(|| self.error(format!("{what} cannot be the zero vector")))
    }

    /// A pair of pixel coordinates.
    pub fn pair(self) -> Result<Vec2> {
        match self.point()? {
            point if point.z == 0.0 => Ok(point.truncate()),
            _ => Err(self.error("this is in pixels on the page, so it has only two coordinates")),
        }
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
        let &Range { start, end, .. } = self.unbroken_range()?;
        if end <= start {
            let message = format!("the range {}..{} is empty", shown(start), shown(end));
            return Err(self.error(message).hint("its end must be above its start"));
        }
        Ok(Interval { start, end })
    }
}
