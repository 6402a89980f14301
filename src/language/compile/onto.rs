//! `onto`, the one transform that has options.

use super::Compiler;
use super::command::Pushed;
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::statements::{ArgumentKind, StatementSpec};
use crate::language::syntax::Argument;
use crate::language::value::Value;

impl Compiler<'_> {
    /// Pushes its point, and then each option after its name, since a chain may have several
    /// transforms with the same options. Returns the rest of the chain.
    pub(super) fn onto<'r, 't>(
        &mut self,
        statement: &StatementSpec,
        keyword: Span,
        arguments: &'r [Argument<'t>],
        pushed: &mut Pushed,
    ) -> Result<&'r [Argument<'t>]> {
        let mut positional = (0..arguments.len()).filter(|&at| arguments[at].name.is_none());
        let Some(point) = positional.next().map(|at| &arguments[at].value) else {
            let fault = Fault::new("`onto` needs a point");
            return Err(fault.hint(statement.how_to_write()).at(keyword));
        };
        let (own, rest) = arguments.split_at(positional.next().unwrap_or(arguments.len()));
        self.expression(point);
        pushed.push((point.span, ArgumentKind::Positional));
        let mut options = Pushed::new();
        for (name, argument) in own.iter().filter_map(|it| Some((it.name?, it))) {
            let known = statement.option_named(name.text);
            self.constant(Value::Word(known.map_or("", |option| option.name())), name.span);
            self.option(statement.name, statement.options, name, argument, &mut options);
            pushed
                .extend([name.span, argument.value.span].map(|at| (at, ArgumentKind::Positional)));
        }
        Ok(rest)
    }
}
