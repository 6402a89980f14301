//! What the call or the statement round the cursor takes.

use std::ops::Range;

use super::Document;
use super::analysis::Analysis;
use super::cursor::{Callee, Cursor, Probe, find};
use super::describe;
use crate::language::compile::{Definition, Namespace};
use crate::language::functions::FunctionSpec;
use crate::language::statements::{OptionId, STYLE_OPTIONS, StatementSpec};
use crate::language::syntax::{Argument, TokenKind, parse};

/// How a function or a statement is used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// Such as `mix(a, b, t)` or `sphere CENTER RADIUS`.
    pub label: String,
    /// In Markdown.
    pub documentation: String,
    /// In the order of the label.
    pub parameters: Vec<SignatureParameter>,
    /// Which of those the cursor is at.
    pub active: Option<usize>,
}

/// One part of a [`Signature`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignatureParameter {
    /// Its bytes in the signature's label.
    pub range: Range<usize>,
    /// In Markdown.
    pub documentation: String,
}

/// Which argument the cursor is in.
#[derive(Clone, Copy)]
struct Position<'t> {
    name: Option<&'t str>,
    /// How many with no name come before it.
    place: usize,
}

impl Document<'_> {
    /// The signature of the innermost call round an offset, or else of the statement there.
    pub fn signature(&self, offset: usize) -> Option<Signature> {
        let probe = Probe::new(self.text, offset);
        let tree = parse(&probe.text);
        let cursor = Cursor::new(&tree, probe.word.start)?;
        if matches!(cursor.token.kind, TokenKind::Comment | TokenKind::Command) {
            return None;
        }
        let analysis = probe.document(self).analyze();
        let names = analysis.names_at(self.path, probe.word.start);
        let position = |arguments: &[Argument]| {
            let name = arguments.iter().find(|it| cursor.holds(it)).and_then(|it| it.name);
            let name = name.map(|name| match name.span == cursor.token.span {
                true => &self.text[probe.word.clone()],
                false => &probe.text[super::analysis::range_of(name.span)],
            });
            Position { name, place: cursor.positional_before(arguments) }
        };
        if let Some((name, arguments)) = cursor.call() {
            return match find(&names, Namespace::Function, name.text) {
                Some(own) => Some(of_own(&analysis, own, position(arguments))),
                None => Some(of_function(FunctionSpec::named(name.text)?, position(arguments))),
            };
        }
        let invoked = cursor.invoked(&names)?;
        Some(match invoked.callee {
            Callee::Builtin(statement) => of_statement(statement, position(invoked.arguments)),
            Callee::Def(own) => of_own(&analysis, own, position(invoked.arguments)),
        })
    }
}

impl Signature {
    fn push(&mut self, separator: &str, text: &str, documentation: String, is_active: bool) {
        self.label += separator;
        let range = self.label.len()..self.label.len() + text.len();
        self.label += text;
        self.mark(range, documentation, is_active);
    }

    fn mark(&mut self, range: Range<usize>, documentation: String, is_active: bool) {
        self.active = self.active.or(is_active.then_some(self.parameters.len()));
        self.parameters.push(SignatureParameter { range, documentation });
    }

    /// Shows the option that the cursor is in, if the label lacks it.
    fn push_option(&mut self, option: Option<OptionId>) {
        if let Some(option) = option.filter(|_| self.active.is_none()) {
            let text = format!("{}=…", option.name());
            self.push(" ", &text, describe::option(option).markdown, true);
        }
    }
}

impl Position<'_> {
    fn option(self, mut options: impl Iterator<Item = OptionId>) -> Option<OptionId> {
        options.find(|it| self.name.is_some_and(|name| it.name().eq_ignore_ascii_case(name)))
    }
}

fn of_function(function: &FunctionSpec, at: Position) -> Signature {
    let documentation = describe::result(function);
    let label = format!("{}(", function.name);
    let mut signature = Signature { label, documentation, ..Signature::default() };
    let active = function.parameter_for(at.name, at.place).map(|it| it.name);
    for (nth, parameter) in function.parameters.iter().enumerate() {
        let separator = if nth == 0 { "" } else { ", " };
        signature.push(
            separator,
            parameter.name,
            parameter.accepts(),
            active == Some(parameter.name),
        );
    }
    signature.label += if function.variadic { ", …)" } else { ")" };
    signature
}

fn of_own(analysis: &Analysis, callee: &Definition, at: Position) -> Signature {
    let is_def = callee.symbol.0 == Namespace::Def;
    let label = format!("{}{}", callee.name, if is_def { "" } else { "(" });
    let documentation = describe::own(analysis, callee).markdown;
    let mut signature = Signature { label, documentation, ..Signature::default() };
    for (nth, parameter) in describe::own_parameters(analysis, callee).iter().enumerate() {
        let separator = if is_def {
            " "
        } else if nth > 0 {
            ", "
        } else {
            ""
        };
        let is_active = at.name.map_or(at.place == nth, |name| name == parameter.name);
        signature.push(separator, parameter.written, String::new(), is_active);
    }
    match is_def {
        true => signature.push_option(at.option(STYLE_OPTIONS.iter().copied())),
        false => signature.label.push(')'),
    }
    signature
}

fn of_statement(statement: &StatementSpec, at: Position) -> Signature {
    let (label, documentation) = (statement.example(), describe::meaning(statement));
    let arguments = describe::example_arguments(&label, statement.name);
    let (head, block) = label.split_at(label.find(" {").unwrap_or(label.len()));
    let mut signature = Signature { label: head.into(), documentation, ..Signature::default() };
    let option = at.option(statement.all_options());
    let mut place = 0;
    for (range, name) in arguments {
        let own = Position { name: name.as_deref(), place }.option(statement.all_options());
        let is_active = match (&name, at.name) {
            (None, None) => place == at.place,
            (Some(name), Some(wanted)) => name.eq_ignore_ascii_case(wanted),
            _ => false,
        };
        place += usize::from(name.is_none());
        let documentation = own.map(|it| describe::option(it).markdown).unwrap_or_default();
        signature.mark(range, documentation, is_active);
    }
    if let Some(before) = head.strip_suffix('…') {
        signature.mark(before.len()..head.len(), String::new(), at.name.is_none());
    }
    signature.push_option(option);
    signature.label += block;
    signature
}
