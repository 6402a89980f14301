//! `-D name=value`, and the data and the view that are given from outside the scene.

use std::sync::Arc;

use super::Compiler;
use super::names::Namespace;
use crate::base::wording::{MOST_LISTED, abridged, alternatives, closest};
use crate::base::{Fault, Span};
use crate::import::data::Data;
use crate::language::machine::program::Op;
use crate::language::syntax::{Expr, ExprKind, Link, Name, Operator, Statements, lone_expression};
use crate::language::value::meter::LiveCount;
use crate::language::value::{Str, given_value};

pub struct Define<'a> {
    name: &'a str,
    value: &'a str,
    used: bool,
}

impl<'a> Define<'a> {
    pub fn new((name, value): &'a (String, String)) -> Self {
        Self { name: name.trim(), value, used: false }
    }
}

impl Compiler<'_> {
    /// As if each were a `let` above the scene's first line.
    pub(super) fn declare_data(&mut self, all: &[(String, Arc<Data>)]) {
        let live = LiveCount::default();
        for (name, data) in all {
            let start = self.open_text("data", name).start;
            let span = Span { start, end: start + name.len() as u32 };
            let begin = self.emit(Op::Begin(0), span);
            match given_value(name, data, &live) {
                Ok(value) => self.constant(value, span),
                Err(fault) => self.fail(fault, span),
            }
            self.store(Name { text: name, span });
            self.patch_jump(begin);
        }
    }

    /// The value of a `let`, or the last `-D` for it. Only a name's first `let` is replaced, so a
    /// later `let a = 2*a` builds on the new value.
    pub(super) fn let_value(&mut self, name: Name, written: &Expr) {
        let mut replacement = None;
        if self.blocks == 0 && !self.defines.is_empty() {
            self.top_level_lets.push(name.text.into());
            for define in self.defines.iter_mut().filter(|one| one.name == name.text && !one.used) {
                define.used = true;
                replacement = Some(define.value);
            }
        }
        match replacement {
            Some(value) => self.replace(name, value, written),
            None => self.expression(written),
        }
    }

    /// A shell eats quotes, so a value without any is text where the scene's own is. It is text
    /// too when it is no expression, unless the scene's own is plainly something else.
    fn replace(&mut self, name: Name, value: &str, written: &Expr) {
        let file = self.open_text(&format!("-D {}", name.text), value);
        let span = Span { start: file.start, end: file.start + value.len() as u32 };
        let is_text = is_text(written);
        if !is_text || value.contains('"') {
            let before =
                (self.errors.clone(), self.names.unresolved.clone(), self.program.ops.len());
            match lone_expression(&file, self.nesting) {
                Ok(expr) => self.expression(&expr),
                Err(fault) => self.fail(fault, span),
            }
            let may_be_text =
                is_text || matches!(written.kind, ExprKind::Call(..) | ExprKind::If(..));
            if !may_be_text || self.errors.count() == before.0.count() {
                return;
            }
            (self.errors, self.names.unresolved) = (before.0, before.1);
            self.program.ops.truncate(before.2);
            self.program.spans.truncate(before.2);
        }
        self.constant(Str::written(value, None), span);
    }

    pub(super) fn finish_overrides(&mut self, view: Option<&str>) {
        for Define { name, used, .. } in std::mem::take(&mut self.defines) {
            if used || self.names.is_poisoned(name) {
                continue;
            }
            let start = self.open_text("-D", name).start;
            let lets = || self.top_level_lets.iter().map(String::as_str);
            let message = format!("the scene has no top-level `let {}` to replace", abridged(name));
            let mut fault = Fault::new(message).suggest(name, closest(name, lets()));
            if (1..=MOST_LISTED).contains(&self.top_level_lets.len()) {
                fault = fault.or_hint(format!("`-D` can set {}", alternatives(lets())));
            }
            self.errors.add(fault.at(Span { start, end: start + name.len() as u32 }));
        }
        let Some(view) = view else { return };
        self.skips_view = false;
        // It means the built-in statement, even if the scene has a `def view`.
        self.names.forget_all(Namespace::Def);
        let file = self.open_text("<view>", view);
        let mut statements = Statements::of(&file, 0, self.nesting);
        while let Some(statement) = statements.next(&mut self.errors) {
            let is_view = statement.keyword.text.eq_ignore_ascii_case("view");
            if is_view || statement.damage.is_some() {
                self.statement(&statement);
            } else {
                self.fail(Fault::new("expected a `view` statement"), statement.keyword.span);
            }
        }
    }
}

fn is_text(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Text(_) => true,
        ExprKind::Chain(first, links) => {
            let adds_text = |link: &Link| matches!(link, Link::Binary(_, right) if is_text(right));
            matches!(links.last(), Some(Link::Binary(Operator::Add, _)))
                && (is_text(first) || links.iter().any(adds_text))
        }
        _ => false,
    }
}
