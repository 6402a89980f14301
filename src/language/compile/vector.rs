//! `field` and `flow`, whose expression is a vector at each point.

use super::Compiler;
use super::command::Pushed;
use crate::base::Fault;
use crate::language::Result;
use crate::language::statements::{ArgumentKind, OptionId, StatementSpec};
use crate::language::syntax::{Argument, Name, Parameter};

impl Compiler<'_> {
    /// Compiles the first argument as a function of x, y, z and a time. Without `t=` the time has no
    /// name, so that `t` may still be the scene's own, or that of `animate`.
    pub(super) fn vector_formula(
        &mut self,
        statement: &StatementSpec,
        arguments: &[Argument],
        pushed: &mut Pushed,
    ) -> Result<u32> {
        let Some(formula) = Argument::first_positional(arguments) else {
            let fault = Fault::new(format!("`{}` needs a vector", statement.name));
            return Err(fault.hint(statement.how_to_write()));
        };
        let time =
            if arguments.iter().any(|it| it.is_named(OptionId::Time.name())) { "t" } else { "" };
        let variables = ["x", "y", "z", time]
            .map(|text| Parameter { name: Name { text, span: formula.value.span }, default: None });
        let function = self.formula(&variables, &formula.value);

        let varies = |it: &Argument| variables.iter().any(|one| it.value.mentions(one.name.text));
        let value = arguments.iter().find(|it| it.is_named(OptionId::Value.name()) && varies(it));
        if let Some(Argument { value, .. }) = value {
            let function = self.formula(&variables, value);
            self.placeholder(ArgumentKind::ValueFormula(function), value.span, pushed);
        }
        let is_left = |it: &&Argument| {
            [Some(formula), value].into_iter().flatten().all(|used| !std::ptr::eq(*it, used))
        };
        self.arguments(statement, arguments.iter().filter(is_left), pushed)?;
        Ok(function)
    }
}
