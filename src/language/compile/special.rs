//! The statements whose arguments define names or have words of their own.

use super::Compiler;
use super::command::Pushed;
use super::names::Namespace;
use super::sampled::range_variables;
use super::words::BareWords;
use crate::base::Fault;
use crate::base::wording::{alternatives, closest};
use crate::language::Result;
use crate::language::machine::program::{Op, Request};
use crate::language::statements::{ArgumentKind, Callee, StatementSpec, VIEWS, ValueClass};
use crate::language::syntax::{Argument, Command, Name};
use crate::language::value::Str;

impl Compiler<'_> {
    /// `point A = P` defines `A`, and passes its name along as the default label.
    pub(super) fn point(
        &mut self,
        statement: &StatementSpec,
        arguments: &[Argument],
        pushed: &mut Pushed,
    ) -> Result<()> {
        let [Argument { name: Some(name), value, .. }, rest @ ..] = arguments else {
            return self.arguments(statement, arguments, pushed);
        };
        self.expression(value);
        let slot = self.store(*name);
        self.emit(Op::Load(slot), value.span);
        self.constant(Str::written(name.text, None), name.span);
        pushed.extend([(value.span, ArgumentKind::Positional), (name.span, ArgumentKind::Name)]);
        self.arguments(statement, rest, pushed)
    }

    pub(super) fn anchor(&mut self, statement: &StatementSpec, command: &Command) -> Result<()> {
        let [Argument { name: Some(name), value, .. }] = &command.arguments[..] else {
            let fault = Fault::new("`anchor` takes a name, `=` and a point");
            return Err(fault.hint(statement.how_to_write()));
        };
        self.expression(value);
        // An anchor with a syntax error is never placed, which its uses must not report.
        if self.names.is_poisoned(name.text) {
            return Ok(());
        }
        let fresh = self.new_slot();
        let slot = self.names.declare_anchor(name.text, fresh);
        self.names.note(|index| index.declare_anchor(*name, (Namespace::Value, slot)));
        self.program.anchors.entry(slot).or_insert_with(|| name.text.into());
        self.emit(Op::Request(Request::PlaceAnchor(slot)), value.span);
        self.watch(Op::Anchor(slot), name.span);
        Ok(())
    }

    pub(super) fn named_style(
        &mut self,
        statement: &'static StatementSpec,
        command: &Command,
    ) -> Result<()> {
        let first = command.arguments.first();
        let Some((text, first)) = first.and_then(Argument::word).zip(first) else {
            return Err(Fault::new("`style` needs a name").hint(statement.how_to_write()));
        };
        let mut pushed = Pushed::new();
        self.arguments(statement, &command.arguments[1..], &mut pushed)?;
        self.perform(Callee::Builtin(statement, None), command.head, &pushed);
        let slot = self.store(Name { text, span: first.value.span });
        self.note_class(Namespace::Value, slot, ValueClass::Style);
        Ok(())
    }

    pub(super) fn view(&mut self, keyword: Name, command: &Command) -> Result<()> {
        if self.skips_view && self.blocks == 0 {
            return Ok(());
        }
        self.check_single("view", keyword.span)?;
        let first = command.arguments.iter().position(|argument| argument.name.is_none());
        let word = first.and_then(|at| command.arguments[at].word()).unwrap_or("");
        let kinds = || VIEWS.iter().map(StatementSpec::view_kind);
        let Some(statement) = StatementSpec::view_named(word) else {
            let span = first.map_or(command.head, |at| command.arguments[at].value.span);
            let fault = Fault::new("expected a kind of view").suggest(word, closest(word, kinds()));
            return Err(fault.or_hint(format!("write {}", alternatives(kinds()))).at(span));
        };
        let mut pushed = Pushed::new();
        let mut rest = command.arguments.iter().enumerate().filter(|&(at, _)| Some(at) != first);
        while let Some((_, argument)) = rest.next() {
            if argument.name.is_some() || statement.words.is_empty() {
                self.arguments(statement, [argument], &mut pushed)?;
                continue;
            }
            let is_rot = argument.word().is_some_and(|word| word.eq_ignore_ascii_case("rot"));
            let mut positional = || rest.next().map(|(_, next)| next).filter(|n| n.name.is_none());
            let (true, Some(axis), Some(angle)) = (is_rot, positional(), positional()) else {
                let fault = Fault::new("expected `rot`, an axis and an angle");
                return Err(fault.hint(statement.how_to_write()).at(argument.value.span));
            };
            self.word_or_expression(&axis.value, BareWords::of_statement(statement));
            self.expression(&angle.value);
            pushed.extend([axis, angle].map(|part| (part.value.span, ArgumentKind::Positional)));
        }
        self.perform(Callee::Builtin(statement, None), command.head, &pushed);
        Ok(())
    }

    /// The variable is visible in the whole scene, so earlier uses of it were no mistake.
    pub(super) fn animate(
        &mut self,
        statement: &StatementSpec,
        keyword: Name,
        command: &Command,
        pushed: &mut Pushed,
    ) -> Result<()> {
        self.check_single(statement.name, keyword.span)?;
        let [(name, range)] = range_variables(statement, 1, &command.arguments, |_| false)[..]
        else {
            return Err(Fault::new("`animate` takes one range").hint(statement.how_to_write()));
        };
        self.expression(&range.value);
        pushed.push((range.value.span, ArgumentKind::Variable));
        let others = command.arguments.iter().filter(|argument| !std::ptr::eq(*argument, range));
        self.arguments(statement, others, pushed)?;
        let slot = match self.names.unresolved.remove(name.text) {
            Some((slot, first_use)) => {
                self.errors.withdraw(first_use);
                slot
            }
            None => self.new_slot(),
        };
        self.names.declare(Namespace::Value, name, slot);
        self.program.time_variable = Some((slot, command.head));
        Ok(())
    }
}
