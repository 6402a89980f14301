//! Compiles a plot's expression as a function of its range variables.

use super::Compiler;
use super::command::Pushed;
use super::definition::Routine;
use super::names::Namespace;
use crate::base::wording::counted;
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::statements::{ArgumentKind, OptionId, StatementSpec};
use crate::language::syntax::{Argument, Expr, ExprKind, Link, Name, Parameter};
use crate::language::value::{Str, Value};

impl Compiler<'_> {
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
        // A variable may have the name of an option, if the formula uses it.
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
