//! Reads a statement's values, checking each and blaming its place.

use std::path::Path;
use std::sync::Arc;

use super::given::Given;
use super::macros::Macros;
use super::options::{ArgumentKind, Declared, HasDefault, OptionId, OptionType, ValueClass};
use super::{Callee, Environment, Invocation, SceneBuilder, StatementSpec, Term};
use crate::base::geometry::Vec3;
use crate::base::{Fault, Origin, Span};
use crate::language::Result;
use crate::language::faults::Warnings;
use crate::language::loader::Loader;
use crate::language::machine::Formula;
use crate::language::source::Mark;
use crate::language::value::{Datings, Value, missing_cell};
use crate::scene::{Text, Values};

pub struct Arguments<'a> {
    environment: &'a Environment<'a>,
    pub formula: Option<Formula>,
    pub value_formula: Option<Formula>,
    /// The parts of a region or an equation, in order.
    pub terms: Vec<(Term, Option<Formula>)>,
    pub warnings: &'a mut Warnings,
    /// The dates that were found in a table or a formula.
    pub found_dates: Datings,
    /// The `value=` of a grid, a region or an equation, which is read along with the shape.
    pub grid_values: Option<Values>,
    pub macros: Macros,
    invocation: &'a Invocation,
    values: &'a [Value],
    kinds: &'a [ArgumentKind],
    /// The call of the `def` that the statement is in.
    caller: Option<Origin>,
    /// How many values the search for positional ones has passed.
    passed: usize,
}

impl<'a> Arguments<'a> {
    pub fn new(
        environment: &'a Environment<'a>,
        invocation: &'a Invocation,
        values: &'a [Value],
        builder: &SceneBuilder,
        formula: Option<Formula>,
        warnings: &'a mut Warnings,
    ) -> Self {
        let kinds = &environment.invocations.kinds[invocation.mark as usize + 1..][..values.len()];
        Self {
            environment,
            formula,
            value_formula: None,
            terms: Vec::new(),
            warnings,
            found_dates: Datings::NONE,
            grid_values: None,
            invocation,
            values,
            kinds,
            caller: builder.caller(),
            macros: builder.macros.clone(),
            passed: 0,
        }
    }

    /// `None` for a `def`.
    pub fn statement(&self) -> Option<&'static StatementSpec> {
        if let Callee::Builtin(statement, _) = self.invocation.callee {
            Some(statement)
        } else {
            None
        }
    }

    pub fn value_function(&self) -> Option<u32> {
        ArgumentKind::value_function(self.kinds)
    }

    pub fn origin(&self) -> Origin {
        self.environment.places.origin(self.invocation.mark, self.caller)
    }

    /// Which coordinates are dates, in any of its points.
    pub fn datings(&self) -> Datings {
        self.values.iter().map(Value::datings).fold(self.found_dates, Datings::either)
    }

    pub fn span(&self) -> Span {
        self.environment.places.marks[self.invocation.mark as usize]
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

    fn next_index(&self) -> Option<usize> {
        (self.passed..self.kinds.len()).find(|&at| self.kinds[at].is_positional())
    }

    /// The next positional argument, if `wanted` accepts it.
    pub fn next_if(&mut self, wanted: impl FnOnce(&Value) -> bool) -> Option<Given<'a>> {
        let index = self.next_index()?;
        wanted(&self.values[index]).then(|| {
            self.passed = index + 1;
            self.nth(index)
        })
    }

    pub fn next(&mut self) -> Option<Given<'a>> {
        self.next_if(|_| true)
    }

    /// Passes a `def`'s own arguments, and returns the index of each that turned out to be none: a
    /// colour or a style ends them, unless it stands where the default is one too.
    pub fn pass_parameters(&mut self, count: usize) -> impl Iterator<Item = usize> + use<'a> {
        let kinds = self.kinds;
        let styles_body = |&at: &usize| match (kinds[at], &self.values[at]) {
            (ArgumentKind::Optional(class), value @ (Value::Color(_) | Value::Style(_))) => {
                class != ValueClass::of(value)
            }
            _ => false,
        };
        self.passed = (0..count).find(styles_body).unwrap_or(count);
        (self.passed..count).filter(move |&at| kinds[at].is_positional())
    }

    /// Whether `wanted` accepts the next positional argument.
    pub fn next_is(&self, wanted: impl FnOnce(&Value) -> bool) -> bool {
        self.next_index().is_some_and(|at| wanted(&self.values[at]))
    }

    pub fn require(&mut self, what: &str) -> Result<Given<'a>> {
        self.next().ok_or_else(|| self.lacks(what))
    }

    pub fn point(&mut self, what: &str) -> Result<Vec3> {
        let given = self.require(what)?;
        given.point().map_err(|fault| self.explain(fault, given))
    }

    /// A run of points, lists of points and tables.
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
        let is_in_run = |value: &Value| {
            matches!(
                value,
                Value::Point(..) | Value::List(_) | Value::Table(_) | Value::Missing(..)
            )
        };
        while let Some(given) = self.next_if(is_in_run) {
            if let Value::Table(table) = given.value {
                let columns = given.read(|_| table.point_columns())?;
                self.found_dates = self.found_dates.either(Datings(columns.dating));
                if let Some(warning) = &columns.warning {
                    self.warnings.add_nth(given.span, table.warnings().len(), || warning.clone());
                }
                for row in 0..table.data_row_count() {
                    points.push(match given.read(|_| table.point(row, &columns))? {
                        Ok(point) => point,
                        Err(column) => if_missing(
                            self.warnings,
                            missing_cell(table, row, column).at(given.span),
                        )?,
                    });
                }
                continue;
            }
            let Value::List(list) = given.value else {
                points.push(given.point()?);
                continue;
            };
            points.reserve(list.items().len());
            for (index, item) in list.items().iter().enumerate() {
                points.push(if let Value::Point(point, _) = item {
                    *point
                } else if let Some(missing) = item.blame_missing() {
                    if_missing(self.warnings, missing.at(given.span))?
                } else {
                    let kind = item.kind();
                    let fault =
                        given.error(format!("item {index} of this list is {kind}, not a point"));
                    return Err(match item.quantity() {
                        Ok(_) if index == 0 => {
                            fault.hint("lists of coordinates make points in brackets: `(xs, ys)`")
                        }
                        _ => fault,
                    });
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
        if !matches!(first.value, Value::Number(..)) || first.value.is_length() {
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

    pub fn all(&self, kind: ArgumentKind) -> impl Iterator<Item = Given<'a>> {
        (0..self.kinds.len()).filter(move |&at| self.kinds[at] == kind).map(|at| self.nth(at))
    }

    pub fn is_column(&self, given: Given) -> bool {
        self.environment.invocations.kinds[given.mark as usize] == ArgumentKind::Column
    }

    /// Whether some argument could be a label, even an empty one.
    pub fn has_label(&self) -> bool {
        let is_point_name =
            |kind| kind == ArgumentKind::Name && self.find(ArgumentKind::Variable).is_none();
        let is_text = |kind: ArgumentKind, value: &Value| {
            kind.is_positional() && value.characters().is_some()
        };
        let mut given = self.kinds.iter().zip(self.values);
        given.any(|(&kind, value)| {
            kind == ArgumentKind::Column || is_point_name(kind) || is_text(kind, value)
        })
    }

    /// Whether the option is written out as `none`.
    pub fn says_none(&self, option: OptionId) -> bool {
        self.says(option, "none")
    }

    pub fn says(&self, option: OptionId, word: &str) -> bool {
        let written = |given: Given| self.environment.places.sources.text(given.span);
        self.option(option).is_some_and(|given| written(given).eq_ignore_ascii_case(word))
    }

    /// Every option that was given, in the order written.
    pub fn options(&self) -> impl Iterator<Item = (OptionId, Given<'a>)> {
        self.kinds.iter().enumerate().filter_map(|(at, &kind)| match kind {
            ArgumentKind::Option(option) => Some((option, self.nth(at))),
            _ => None,
        })
    }

    pub fn find(&self, kind: ArgumentKind) -> Option<Given<'a>> {
        self.all(kind).next()
    }

    /// An option as it was given, unread.
    pub fn option(&self, id: OptionId) -> Option<Given<'a>> {
        self.find(ArgumentKind::Option(id))
    }

    /// An option's value, checked against its type, if it was given.
    pub fn optional<O: Declared>(&self, _: O) -> Result<Option<O::Value>> {
        self.option(O::ID).map(O::read).transpose()
    }

    /// An option's value or its default.
    pub fn get<O: HasDefault>(&self, option: O) -> Result<O::Value> {
        Ok(self.optional(option)?.unwrap_or_else(O::default))
    }

    /// The next argument, which `what` stands for in errors, as a value of this type.
    pub fn read<T: OptionType>(&mut self, what: &str, kind: T) -> Result<T::Value> {
        kind.read(self.require(what)?)
    }

    /// Loads the file that the next argument names, and gives that argument's origin too.
    pub fn file<T>(
        &mut self,
        load: fn(&Loader<'a>, &str, &Path) -> Result<T>,
    ) -> Result<(T, Origin)> {
        let (environment, given) = (self.environment, self.require("a file's name")?);
        let loaded = given.read(|value| {
            let (name, path) = environment.file(value, given.span)?;
            load(environment.loader, name, &path)
        })?;
        Ok((loaded, self.origin_of(given)))
    }

    /// A label. A number or a point reads as it would when joined to a string, but for its minus.
    pub fn text(&self, given: Given) -> Result<Text> {
        let (source, plain, mark): (Arc<str>, _, _) = match given.value {
            Value::Text(string) => (string.text.clone(), string.plain.clone(), string.literal),
            Value::Cell(..) => {
                let text = given.string()?;
                (text.into(), std::iter::once(0..text.len()).collect(), None)
            }
            Value::Number(..) | Value::Point(..) => {
                (given.value.brief().unwrap_or_default().into(), Vec::new(), None)
            }
            other => return Err(other.mismatch("a string").at(given.span)),
        };
        let origin = self.environment.places.origin(mark.unwrap_or(given.mark), self.caller);
        let macros = self.macros.used_by(&source).map_err(|fault| fault.at(given.span))?;
        let is_numeric = || match given.value {
            Value::Cell(table, row, column) => {
                table.number(*row, *column).is_ok() && table.days(*row, *column).is_none()
            }
            other => matches!(other, Value::Number(..) | Value::Point(..)),
        };
        if source.contains('-') && is_numeric() {
            return Ok(Text {
                spoken: Some(source.clone()),
                ..Text::new(source.replace('-', "−"), origin)
            });
        }
        Ok(Text { plain, macros, ..Text::new(source, origin) })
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
        self.environment.places.sources.text(self.span())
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
