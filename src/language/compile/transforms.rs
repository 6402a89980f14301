//! Compiles a chain of transforms, such as `translate V rotate z 30`.

use super::Compiler;
use super::command::Pushed;
use super::expression::detached_unit;
use super::words::BareWords;
use crate::base::wording::{alternatives, closest, counted};
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::statements::{ArgumentKind, StatementSpec, Syntax};
use crate::language::syntax::{Argument, Command};
use crate::language::value::Value;

impl Compiler<'_> {
    /// Pushes each transform of a chain as its keyword and its arguments.
    pub(super) fn transforms(
        &mut self,
        mut statement: &'static StatementSpec,
        command: &Command,
        pushed: &mut Pushed,
    ) -> Result<()> {
        let (mut rest, mut keyword) = (&command.arguments[..], command.head);
        loop {
            self.constant(Value::Word(statement.name), keyword);
            pushed.push((keyword, ArgumentKind::Positional));
            let later = match statement.options {
                [] => self.plain_transform(statement, keyword, rest, pushed)?,
                _ => self.onto(statement, keyword, rest, pushed)?,
            };
            let Some(next) = later.first() else { return Ok(()) };
            let chained = next.word().and_then(StatementSpec::named);
            keyword = next.value.span;
            statement =
                chained.filter(|next| next.syntax == Syntax::Transform).ok_or_else(|| {
                    if let Some(unit @ ("deg" | "rad")) = next.word() {
                        return detached_unit(unit).at(keyword);
                    }
                    let transforms =
                        StatementSpec::all().filter(|it| it.syntax == Syntax::Transform);
                    let known: Vec<_> = transforms.map(|it| it.name).collect();
                    let word = next.word().unwrap_or("");
                    Fault::new(format!("expected `{{`, {}", alternatives(known.clone())))
                        .suggest(word, closest(word, known))
                        .or_hint(statement.how_to_write() + "; a vector is written `(1, 2, 3)`")
                        .at(keyword)
                })?;
            rest = &later[1..];
        }
    }

    /// Pushes the arguments of a transform that has no options. Returns the rest of the chain.
    fn plain_transform<'r, 't>(
        &mut self,
        statement: &StatementSpec,
        keyword: Span,
        arguments: &'r [Argument<'t>],
        pushed: &mut Pushed,
    ) -> Result<&'r [Argument<'t>]> {
        let count = if statement.words.is_empty() { 1 } else { 2 };
        if let Some(name) = arguments.iter().take(count + 1).find_map(|argument| argument.name) {
            let fault = Fault::new(format!("`{}` takes no options", statement.name));
            return Err(fault.hint("to style a block, use `group`").at(name.span));
        }
        let Some((own, later)) = arguments.split_at_checked(count) else {
            let message = format!("`{}` takes {}", statement.name, counted(count, "argument"));
            return Err(Fault::new(message).hint(statement.how_to_write()).at(keyword));
        };
        for (argument, words) in
            own.iter().zip([BareWords::of_statement(statement), BareWords::NONE])
        {
            self.word_or_expression(&argument.value, words);
            pushed.push((argument.value.span, ArgumentKind::Positional));
        }
        Ok(later)
    }

    /// Pushes the point of an `onto`, and then each option after its name, since a chain may have
    /// several transforms with the same options. Returns the rest of the chain.
    fn onto<'r, 't>(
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
