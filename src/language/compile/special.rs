//! The statements whose arguments define names or have words of their own.

use super::Compiler;
use super::command::Pushed;
use super::definition::Routine;
use super::expression::detached_unit;
use super::names::Namespace;
use super::words::BareWords;
use crate::base::wording::{alternatives, closest, counted};
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::machine::program::{Op, Request};
use crate::language::statements::{
    ArgumentKind, Callee, Holds, OptionId, StatementSpec, Syntax, VIEWS,
};
use crate::language::syntax::{Argument, Command, Expr, ExprKind, Link, Name, Parameter};
use crate::language::value::{Str, Value};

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
        self.note_holds(Namespace::Value, slot, Holds::Style);
        Ok(())
    }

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

    /// Compiles the first argument as a function of the range variables, if there are any.
    pub(super) fn sampled(
        &mut self,
        statement: &StatementSpec,
        wanted: usize,
        arguments: &[Argument],
        pushed: &mut Pushed,
    ) -> Result<Option<u32>> {
        let formula = Argument::first_positional(arguments);
        let mut variables = range_variables(statement, wanted, arguments, |_| false);
        // A variable may be named like an option that the language gained later.
        if let Some(formula) = formula.filter(|_| variables.len() < wanted) {
            let more =
                range_variables(statement, wanted, arguments, |it| formula.value.mentions(it));
            if more.len() == wanted {
                variables = more;
            }
        }
        if variables.len() != wanted {
            variables.retain(|(name, _)| !lists_levels(statement, name.text));
        }
        let may_be_data =
            wanted == 2 && formula.is_some_and(|first| self.could_be_table(&first.value));
        if variables.is_empty() && may_be_data {
            return self.arguments(statement, arguments, pushed).map(|()| None);
        }
        let Some(formula) = formula.filter(|_| variables.len() == wanted) else {
            let (name, ranges) = (statement.name, counted(wanted, "range"));
            let fault = Fault::new(format!("`{name}` takes an expression and {ranges}"));
            return Err(fault.hint(statement.how_to_write()));
        };
        if let [(first, _), (second, _)] = variables[..]
            && (first.text == "y" || second.text == "x")
        {
            variables.swap(0, 1);
        }
        for (name, argument) in &variables {
            self.expression(&argument.value);
            self.constant(Str::written(name.text, None), name.span);
            pushed.extend([
                (argument.value.span, ArgumentKind::Variable),
                (name.span, ArgumentKind::Name),
            ]);
        }
        let names: Vec<_> =
            variables.iter().map(|&(name, _)| Parameter { name, default: None }).collect();
        let function = self.formula(&names, &formula.value);
        let is_used = |argument: &Argument| {
            std::ptr::eq(argument, formula) || variables.iter().any(|v| std::ptr::eq(argument, v.1))
        };
        let varies = |argument: &&Argument| {
            argument.is_named(OptionId::Value.name())
                && !is_used(argument)
                && names.iter().any(|variable| argument.value.mentions(variable.name.text))
        };
        let value = arguments.iter().find(varies);
        if let Some(Argument { value, .. }) = value {
            let function = self.formula(&names, value);
            self.placeholder(ArgumentKind::ValueFormula(function), value.span, pushed);
        }
        let is_left =
            |it: &&Argument| !is_used(it) && value.is_none_or(|value| !std::ptr::eq(*it, value));
        self.arguments(statement, arguments.iter().filter(is_left), pushed)?;
        Ok(Some(function))
    }

    pub(super) fn formula(&mut self, variables: &[Parameter], body: &Expr) -> u32 {
        self.formula_with(variables, body.span, |this| this.expression(body))
    }

    /// A formula whose ops `body` emits.
    pub(super) fn formula_with(
        &mut self,
        variables: &[Parameter],
        span: Span,
        body: impl FnOnce(&mut Self),
    ) -> u32 {
        let function = self.new_function();
        self.function(function, variables, span, Routine::Formula, body);
        self.note_uses(function);
        function
    }

    /// Fills the place on the stack of an argument that its `kind` alone describes.
    pub(super) fn placeholder(&mut self, kind: ArgumentKind, span: Span, pushed: &mut Pushed) {
        self.constant(Value::Bool(true), span);
        pushed.push((span, kind));
    }

    /// Tells `surface data` from a formula whose ranges were forgotten.
    fn could_be_table(&self, expr: &Expr) -> bool {
        let is_free = |part: &Expr| {
            part.word().is_some_and(|word| self.names.find(Namespace::Value, word).is_none())
        };
        match &expr.kind {
            ExprKind::Name(_) => !is_free(expr),
            ExprKind::Call(name, parts) => {
                let is_own = self.names.find(Namespace::Function, name.text).is_some();
                if is_own {
                    !parts.iter().any(|part| is_free(&part.value))
                } else {
                    ["csv", "reverse"].iter().any(|it| name.text.eq_ignore_ascii_case(it))
                }
            }
            ExprKind::Chain(_, links) => matches!(links.last(), Some(Link::Index(_))),
            ExprKind::Point(parts) => {
                let is_column = |part: &Expr| matches!(&part.kind, ExprKind::Chain(_, links) if matches!(links.last(), Some(Link::Field(_))));
                !parts.iter().any(is_free)
                    && parts.iter().any(|part| is_column(part) || self.could_be_table(part))
            }
            ExprKind::If(..)
            | ExprKind::Text(_)
            | ExprKind::List(_)
            | ExprKind::Comprehension(..) => true,
            _ => false,
        }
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

/// Whether a range of this name is an option's list, as in `levels=0..1 step 0.25`.
fn lists_levels(statement: &StatementSpec, name: &str) -> bool {
    let is_it =
        |option: OptionId| statement.takes(option) && option.name().eq_ignore_ascii_case(name);
    is_it(OptionId::Contours) || is_it(OptionId::ContourLevels)
}

/// The options that are written as ranges and, if those are too few, the unknown ones that might
/// hold a range. A name that `is_used` counts as unknown.
pub(super) fn range_variables<'t>(
    statement: &StatementSpec,
    wanted: usize,
    arguments: &'t [Argument<'t>],
    is_used: impl Fn(&str) -> bool,
) -> Vec<(Name<'t>, &'t Argument<'t>)> {
    let mut lacking = wanted.saturating_sub(arguments.iter().filter(|it| it.is_range()).count());
    let named = arguments.iter().filter_map(|argument| Some((argument.name?, argument)));
    named
        .filter(|(name, argument)| {
            let is_option = !is_used(name.text) && statement.option_named(name.text).is_some();
            let is_literal = matches!(argument.value.kind, ExprKind::Number(_) | ExprKind::Text(_));
            let fills_in = lacking > 0 && !is_option && !is_literal && !argument.is_range();
            lacking -= usize::from(fills_in);
            fills_in || argument.is_range()
        })
        .collect()
}
