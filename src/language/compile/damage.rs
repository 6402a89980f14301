//! A statement with a syntax error is never run, but its sound parts and its blocks are checked.

use super::Compiler;
use super::names::Namespace;
use crate::base::wording::closest;
use crate::language::machine::program::Op;
use crate::language::statements::{StatementSpec, Syntax};
use crate::language::syntax::{Command, Damage, Expr, ExprKind, Form, Statement};

impl Compiler<'_> {
    /// Sees to it that no use of what `statement` was meant to define is a further mistake.
    #[cold]
    pub(super) fn poison_definitions(&mut self, damage: &Damage, statement: &Statement) {
        self.emit(Op::Fail, statement.keyword.span);
        damage.strays.iter().for_each(|stray| self.poison_names_in(stray));
        // Where a `{` is missing, what should be the block follows the statement.
        let outside = match &statement.form {
            Form::For { name, body, .. } if body.span.len() == 0 => vec![*name],
            Form::Def { parameters, body, .. } if body.span.len() == 0 => {
                parameters.iter().map(|parameter| parameter.name).collect()
            }
            _ => Vec::new(),
        };
        outside.iter().for_each(|name| _ = self.names.poison(name.text));
        match &statement.form {
            Form::Def { name, .. } | Form::Let { name, parameters: Some(_), .. } => {
                self.names.poison(name.text);
                self.damaged_functions.insert(self.program.functions.len() as u32);
            }
            // As in `let f x = 2*x`, it may have been meant as a function.
            Form::Let { name, .. } => _ = self.names.poison(name.text),
            Form::Command(command) => self.poison_command_names(statement.keyword.text, command),
            Form::For { .. } | Form::If { .. } => {}
        }
    }

    fn poison_command_names(&mut self, keyword: &str, command: &Command) {
        let Some(statement) = StatementSpec::named(keyword) else { return };
        match (statement.syntax, command.arguments.first()) {
            (Syntax::Include, _) => self.names.lacks_file = true,
            (Syntax::Point | Syntax::Anchor | Syntax::Animate | Syntax::Style, Some(first)) => {
                match first.name {
                    Some(name) => _ = self.names.poison(name.text),
                    None if statement.syntax == Syntax::Point => {}
                    None => self.poison_names_in(&first.value),
                }
            }
            _ => {}
        }
    }

    fn poison_names_in(&mut self, expr: &Expr) {
        if let ExprKind::Name(name) = expr.kind {
            self.names.poison(name.text);
        }
        expr.for_each_part(|part| self.poison_names_in(part));
    }

    /// Tells a slip in a keyword from a line that is no statement at all.
    pub(super) fn is_misspelt(&self, keyword: &str) -> bool {
        let known = StatementSpec::all().map(|statement| statement.name);
        let is_value = self.names.find(Namespace::Value, keyword).is_some();
        !keyword.is_empty()
            && !is_value
            && closest(keyword, self.names.all(Namespace::Def))
                .or(closest(keyword, known))
                .is_some()
    }
}
