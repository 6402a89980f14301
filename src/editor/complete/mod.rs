//! What may be written at the cursor.

mod arguments;

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::cursor::{Callee, Cursor, Invoked, Probe, find};
use super::describe::{self, Description};
use super::{Document, Kind};
use crate::language::compile::{Definition, Namespace};
use crate::language::functions::FUNCTIONS;
use crate::language::statements::{StatementSpec, Syntax};
use crate::language::syntax::{
    Clause, ExprKind, Form, Link, RESERVED, TokenKind, first_word, parse,
};
use crate::language::value::{AXES, Value, predefined, predefined_names};

/// All that fits at one place, whatever of it is typed already.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Completions {
    /// The word that a choice replaces.
    pub replaces: Range<usize>,
    /// The likeliest first.
    pub items: Vec<Completion>,
    /// In a string that names a file, the extensions that it may have. `replaces` is then the
    /// string's content.
    pub file_extensions: &'static [&'static str],
}

/// One thing that may be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// What to show in the list. An option that needs a value ends in `=`.
    pub label: String,
    /// What it is.
    pub kind: Kind,
    /// How it is used, in one line of scene text.
    pub detail: String,
    /// In Markdown.
    pub documentation: String,
    /// What to write. If this ends in `()`, the cursor belongs between them.
    pub insert: String,
    /// A colour's red, green, blue and opacity.
    pub color: Option<[u8; 4]>,
    /// Whether the scene defines it, rather than the language.
    pub is_own: bool,
}

impl Document<'_> {
    /// What may be written at an offset.
    pub fn complete(&self, offset: usize) -> Completions {
        let mut completions = self.candidates(offset);
        // The scene's own names come first, and hide those of the language.
        let mut seen = FxHashSet::default();
        completions.items.retain(|it| seen.insert((it.label.clone(), it.kind == Kind::Function)));
        completions
    }

    pub(super) fn candidates(&self, offset: usize) -> Completions {
        let probe = Probe::new(self.text, offset);
        let tree = parse(&probe.text);
        let nothing = Completions { replaces: probe.word.clone(), ..Completions::default() };
        let Some(cursor) = Cursor::new(&tree, probe.word.start) else { return nothing };
        if cursor.token.kind == TokenKind::Text {
            let start = cursor.token_range().start + 1;
            let rest = &self.text[start..];
            let replaces = start..start + rest.find(['"', '\r', '\n']).unwrap_or(rest.len());
            return Completions { replaces, file_extensions: cursor.file_extensions(), ..nothing };
        }
        let analysis = probe.document(self).analyze();
        let names = analysis.names_at(self.path, probe.word.start);
        let mut completer = Completer { analysis: &analysis, names, cursor, items: Vec::new() };
        match completer.cursor.token.kind {
            TokenKind::Command => completer.statements(),
            TokenKind::Name => completer.value(),
            TokenKind::Function => completer.functions(""),
            TokenKind::OptionName => completer.option_name(),
            TokenKind::Field => completer.fields(),
            _ => {}
        }
        Completions { items: completer.items, ..nothing }
    }
}

struct Completer<'a> {
    analysis: &'a Analysis<'a>,
    names: Vec<&'a Definition>,
    cursor: Cursor<'a>,
    items: Vec<Completion>,
}

impl<'a> Completer<'a> {
    fn add(&mut self, label: &str, kind: Kind, about: Description) -> &mut Completion {
        let (detail, documentation) = (about.usage, about.markdown);
        let (label, insert) = (label.to_owned(), label.to_owned());
        let (color, is_own) = (None, false);
        self.items.push_mut(Completion {
            label,
            kind,
            detail,
            documentation,
            insert,
            color,
            is_own,
        })
    }

    fn add_words<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, about: &Description) {
        words.into_iter().for_each(|word| _ = self.add(word, Kind::Word, about.clone()));
    }

    fn own(&mut self, namespace: Namespace, suffix: &str) {
        for definition in self.names.clone().into_iter().filter(|it| it.symbol.0 == namespace) {
            let about = describe::own(self.analysis, definition);
            let item = self.add(&definition.name, describe::kind_of(definition), about);
            item.insert += suffix;
            item.is_own = true;
        }
    }

    fn statements(&mut self) {
        self.own(Namespace::Def, "");
        for statement in StatementSpec::all() {
            self.add(statement.name, Kind::Statement, describe::statement(statement));
        }
        self.add("else", Kind::Keyword, Description::default());
    }

    fn functions(&mut self, brackets: &str) {
        self.own(Namespace::Function, brackets);
        for function in FUNCTIONS {
            self.add(function.name, Kind::Function, describe::function(function)).insert +=
                brackets;
        }
    }

    /// The built-in names whose values pass a test.
    fn predefined(&mut self, fits: impl Fn(&Value) -> bool) {
        let mut names: Vec<_> = predefined_names().chain(["e"]).collect();
        names.sort_unstable();
        for (name, value) in names.into_iter().filter_map(|it| Some((it, predefined(it)?))) {
            if fits(&value) {
                let color = if let Value::Color(color) = value { Some(color) } else { None };
                let kind = if color.is_some() { Kind::Color } else { Kind::Constant };
                self.add(name, kind, describe::predefined(name, &value)).color =
                    color.map(describe::channels);
            }
        }
    }

    /// The scene's own values, from those that this very statement names outward.
    fn names(&mut self) {
        for name in self.names_within_statement() {
            self.add(name, Kind::Name, Description::default()).is_own = true;
        }
        self.own(Namespace::Value, "");
    }

    /// The compiler cannot tell these, since it leaves an unfinished statement unread.
    fn names_within_statement(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for expr in self.cursor.path.iter().rev() {
            let ExprKind::Comprehension(item, clauses) = &expr.kind else { continue };
            let is_in_item = self.cursor.at < item.span.end;
            names.extend(clauses.iter().filter_map(|clause| match clause {
                Clause::For(name, over) if is_in_item || over.span.end <= self.cursor.at => {
                    Some(name.text)
                }
                _ => None,
            }));
        }
        match &self.cursor.statement.form {
            Form::Let { parameters: Some(parameters), .. } | Form::Def { parameters, .. } => {
                let earlier = parameters.iter().filter(|it| it.name.span.end < self.cursor.at);
                names.extend(earlier.map(|it| it.name.text));
            }
            _ => {}
        }
        if let Some(Invoked { callee: Callee::Builtin(statement), arguments }) =
            self.cursor.invoked(&self.names)
            && matches!(statement.syntax, Syntax::Sampled(_) | Syntax::Vector)
        {
            let ranges = arguments.iter().filter(|it| it.is_range());
            names.extend(ranges.filter_map(|it| Some(it.name?.text)));
            names.extend(AXES.iter().filter(|_| statement.syntax == Syntax::Vector));
        }
        names.retain(|name| !name.is_empty());
        names
    }

    /// The start of any expression, with the built-in names that pass a test.
    fn expression(&mut self, fits: impl Fn(&Value) -> bool) {
        self.names();
        self.functions("()");
        self.predefined(|value| matches!(value, Value::Number(..)) || fits(value));
        for keyword in RESERVED.into_iter().chain(["step"]) {
            self.add(keyword, Kind::Keyword, Description::default());
        }
    }

    /// The headers of the table or the row before the dot, or else the coordinates of a point.
    fn fields(&mut self) {
        let owner = self.cursor.path.last().and_then(|expr| {
            let ExprKind::Chain(first, links) = &expr.kind else { return None };
            let field = links.iter().find(|link| !matches!(link, Link::Index(_)))?;
            matches!(field, Link::Field(name) if name.span == self.cursor.token.span)
                .then_some(())?;
            find(&self.names, Namespace::Value, first.word()?)
        });
        let values = owner.map(|owner| self.analysis.values(owner.span, owner));
        let fields = match values.as_ref().and_then(|all| all.first()) {
            Some(Value::Table(table) | Value::Row(table, _)) => table.headers().to_vec(),
            _ => AXES.iter().map(|&axis| axis.into()).collect(),
        };
        for field in fields.iter().filter(|it| first_word(it) == *it) {
            self.add(field, Kind::Field, Description::default());
        }
    }
}
