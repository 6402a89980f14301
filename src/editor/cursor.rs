//! What stands round the cursor.
//!
//! The word there is unfinished, and may be missing or spell a keyword. So it is replaced by a name
//! before the text is parsed, and the part that this name plays tells what may be written.

use std::ops::Range;

use super::Document;
use super::analysis::{range_of, touches};
use crate::language::compile::{Definition, Namespace};
use crate::language::statements::{StatementSpec, Syntax};
use crate::language::syntax::{
    Argument, Block, Expr, ExprKind, Form, Name, PRIMES, Statement, Token, TokenKind, Tree,
    continues_word,
};

const PLACEHOLDER: &str = "__cursor__";

/// The text with the word at an offset replaced.
pub struct Probe {
    pub text: String,
    /// Where the word was.
    pub word: Range<usize>,
}

impl Probe {
    pub fn new(text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let is_in_word = |letter: char| continues_word(letter) || PRIMES.contains(&letter);
        let (before, after) =
            (before.trim_end_matches(is_in_word), after.trim_start_matches(is_in_word));
        let word = before.len()..text.len() - after.len();
        let is_number = text[word.clone()].starts_with(|it: char| it.is_ascii_digit());
        let stand_in = if is_number { &text[word.clone()] } else { PLACEHOLDER };
        Self { text: [before, stand_in, after].concat(), word }
    }

    pub fn document<'a>(&'a self, original: &Document<'a>) -> Document<'a> {
        Document { text: &self.text, ..*original }
    }
}

pub struct Cursor<'t> {
    pub at: u32,
    pub token: Token,
    /// The innermost one.
    pub statement: &'t Statement<'t>,
    /// The expressions that hold the cursor, the outermost first.
    pub path: Vec<&'t Expr<'t>>,
}

/// A statement, and the arguments that belong to it.
pub struct Invoked<'t, 'd> {
    pub callee: Callee<'d>,
    pub arguments: &'t [Argument<'t>],
}

#[derive(Clone, Copy)]
pub enum Callee<'d> {
    Builtin(&'static StatementSpec),
    Def(&'d Definition),
}

impl<'t> Cursor<'t> {
    /// At the token that holds the byte at `offset`.
    pub fn new(tree: &'t Tree<'t>, offset: usize) -> Option<Self> {
        let at = offset as u32;
        let token = token_at(tree, offset)?;
        let holder = |all: &'t [Statement<'t>]| all.iter().rfind(|it| touches(it.span, at));
        let inner = |outer: &&'t Statement<'t>| {
            blocks(outer).into_iter().find_map(|block| holder(&block.statements))
        };
        let statement = std::iter::successors(holder(&tree.statements), inner).last()?;
        let holds = |expr: &Expr| (expr.span.start..expr.span.end).contains(&at);
        let part = |outer: &&'t Expr<'t>| {
            let mut found = None;
            outer.for_each_part(|part| found = found.or(Some(part).filter(|it| holds(it))));
            found
        };
        let outermost = expressions(statement).into_iter().find(|it| holds(it));
        Some(Self { at, token, statement, path: std::iter::successors(outermost, part).collect() })
    }

    pub fn holds(&self, argument: &Argument) -> bool {
        let start = argument.name.map_or(argument.value.span, |name| name.span).start;
        (start..argument.value.span.end).contains(&self.at)
    }

    /// Whether the cursor's word is all of this expression, or all of one branch of it.
    pub fn is_all_of(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::If(branches, otherwise) => {
                branches.iter().map(|it| &it.1).chain([&**otherwise]).any(|it| self.is_all_of(it))
            }
            _ => expr.span == self.token.span,
        }
    }

    /// The innermost call whose brackets hold the cursor.
    pub fn call(&self) -> Option<(Name<'t>, &'t [Argument<'t>])> {
        self.path.iter().rev().find_map(|expr| match &expr.kind {
            ExprKind::Call(name, arguments) if name.span.end < self.at => {
                Some((**name, &arguments[..]))
            }
            _ => None,
        })
    }

    /// The statement that takes an argument here: a `def`, a kind of view, the latest transform of
    /// a chain, or just the one that the keyword names.
    pub fn invoked<'d>(&self, names: &[&'d Definition]) -> Option<Invoked<'t, 'd>> {
        let Form::Command(command) = &self.statement.form else { return None };
        let (keyword, mut arguments) = (self.statement.keyword.text, &command.arguments[..]);
        if let Some(own) = find(names, Namespace::Def, keyword) {
            return Some(Invoked { callee: Callee::Def(own), arguments });
        }
        let mut statement = StatementSpec::named(keyword)?;
        let is_transform = |it: &&StatementSpec| it.syntax == Syntax::Transform;
        let chained = |(at, argument): (usize, &Argument)| {
            let word = argument.word().filter(|_| argument.value.span.end < self.at)?;
            let next = match statement.syntax {
                Syntax::View => StatementSpec::view_named(word),
                Syntax::Transform => StatementSpec::named(word)
                    .filter(is_transform)
                    .filter(|_| find(names, Namespace::Value, word).is_none()),
                _ => None,
            };
            Some((next?, at + 1))
        };
        if let Some((next, first)) = arguments.iter().enumerate().rev().find_map(chained) {
            (statement, arguments) = (next, &arguments[first..]);
        }
        Some(Invoked { callee: Callee::Builtin(statement), arguments })
    }

    /// How many arguments with no name come before the cursor's.
    pub fn positional_before(&self, arguments: &[Argument]) -> usize {
        arguments.iter().filter(|it| it.name.is_none() && it.value.span.end <= self.at).count()
    }

    /// Those that a file may have, if the cursor is where one is named.
    pub fn file_extensions(&self) -> &'static [&'static str] {
        let (keyword, arguments) = match (self.call(), &self.statement.form) {
            (Some(call), _) => call,
            (None, Form::Command(command)) => (self.statement.keyword, &command.arguments[..]),
            _ => return &[],
        };
        match keyword.text.to_ascii_lowercase().as_str() {
            _ if !arguments.first().is_some_and(|first| self.holds(first)) => &[],
            "include" => &["scene"],
            "mesh" => &["gltf", "glb", "3mf", "obj", "stl", "ply", "off"],
            "font" => &["ttf", "otf", "ttc", "otc"],
            "csv" => &["csv", "tsv", "txt", "dat"],
            _ => &[],
        }
    }

    pub fn token_range(&self) -> Range<usize> {
        range_of(self.token.span)
    }
}

pub fn token_at(tree: &Tree, offset: usize) -> Option<Token> {
    let next = tree.tokens.partition_point(|token| token.span.end as usize <= offset);
    tree.tokens.get(next).copied().filter(|token| token.span.start as usize <= offset)
}

pub fn is_name(token: &Token) -> bool {
    use TokenKind::{Command, Function, Name, NewCommand, NewFunction, NewName, OptionName};
    matches!(
        token.kind,
        Command | Name | NewName | Function | NewFunction | NewCommand | OptionName
    )
}

pub fn find<'d>(names: &[&'d Definition], kind: Namespace, name: &str) -> Option<&'d Definition> {
    names.iter().copied().find(|it| it.symbol.0 == kind && *it.name == *name)
}

pub fn blocks<'t>(statement: &'t Statement<'t>) -> Vec<&'t Block<'t>> {
    match &statement.form {
        Form::Command(command) => command.block.iter().collect(),
        Form::For { body, .. } | Form::Def { body, .. } => vec![body],
        Form::If { branches, otherwise } => {
            branches.iter().map(|it| &it.1).chain(otherwise).collect()
        }
        Form::Let { .. } => Vec::new(),
    }
}

/// Those of a statement that lie outside its blocks.
pub fn expressions<'t>(statement: &'t Statement<'t>) -> Vec<&'t Expr<'t>> {
    let mut all: Vec<_> = match &statement.form {
        Form::Command(command) => command.arguments.iter().map(|it| &it.value).collect(),
        Form::Let { parameters, value, .. } => {
            let defaults = parameters.iter().flatten().filter_map(|it| it.default.as_ref());
            defaults.chain([&**value]).collect()
        }
        Form::Def { parameters, .. } => {
            parameters.iter().filter_map(|it| it.default.as_ref()).collect()
        }
        Form::For { over, .. } => vec![over],
        Form::If { branches, .. } => branches.iter().map(|it| &it.0).collect(),
    };
    all.extend(statement.damage.iter().flat_map(|damage| &damage.strays));
    all
}
