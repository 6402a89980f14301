//! Tells what each piece of a text is, from the parser's tokens and the language's tables.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::statements::{OptionId, StatementSpec, Syntax};
use super::syntax::{self, Bracket, Token, TokenKind};
use super::value::{AXES, predefined};

/// A piece of text that has a colour of its own. It never holds a line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// In bytes.
    pub range: Range<usize>,
    /// What the piece is.
    pub class: Class,
}

/// What a [`Highlight`] is. A scene's own names, brackets and commas have no class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// From a `#` to the end of its line.
    Comment,
    /// A word of the grammar, such as `let`, `for` or `and`.
    Keyword,
    /// The name of a statement, built in or made by `def`.
    Statement,
    /// The name of an option or of a named argument.
    Option,
    /// The name of a function.
    Function,
    /// A colour, a style, or a word such as `pi`, `closed` or `above`.
    Constant,
    /// With its unit.
    Number,
    /// With its quotes.
    String,
    /// Such as `+`, `<=`, `..` or `=`.
    Operator,
}

impl Class {
    /// Every class.
    pub const ALL: &[Self] = &[
        Self::Comment,
        Self::Keyword,
        Self::Statement,
        Self::Option,
        Self::Function,
        Self::Constant,
        Self::Number,
        Self::String,
        Self::Operator,
    ];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        self.look().0
    }

    /// Its colour on a light page and on a dark one, as `#rrggbb`.
    pub fn colors(self) -> [&'static str; 2] {
        self.look().1
    }

    fn look(self) -> (&'static str, [&'static str; 2]) {
        match self {
            Self::Comment => ("comment", ["#626b74", "#9aa5b1"]),
            Self::Keyword => ("keyword", ["#b3261e", "#ff8f86"]),
            Self::Statement => ("statement", ["#1552b5", "#82b8ff"]),
            Self::Option => ("option", ["#855400", "#e6b866"]),
            Self::Function => ("function", ["#6f3cc0", "#cba8ff"]),
            Self::Constant => ("constant", ["#a32d78", "#f59fd0"]),
            Self::Number => ("number", ["#006b75", "#6fd0d6"]),
            Self::String => ("string", ["#1b6e30", "#93d68f"]),
            Self::Operator => ("operator", ["#4b5560", "#b4bec9"]),
        }
    }
}

/// Classifies the pieces of any text, however many mistakes it has. They are in order.
///
/// ```
/// use scenec::Class;
///
/// let pieces = scenec::highlight("sphere P 1 crimson");
/// let classes: Vec<_> = pieces.iter().map(|piece| piece.class).collect();
/// assert_eq!(classes, [Class::Statement, Class::Number, Class::Constant]);
/// assert_eq!(pieces[2].range, 11..18);
/// ```
pub fn highlight(text: &str) -> Vec<Highlight> {
    let mut classifier = Classifier::default();
    let classified = |Token { kind, span }| {
        let range = span.start as usize..span.end as usize;
        Some(Highlight { class: classifier.next(kind, &text[range.clone()])?, range })
    };
    syntax::parse(text).tokens.into_iter().filter_map(classified).collect()
}

/// Follows the tokens, to know which of the tables' words fit where.
#[derive(Default)]
struct Classifier<'a> {
    /// The names that the text has defined so far, in any block.
    own_names: FxHashSet<&'a str>,
    statement: Option<&'static StatementSpec>,
    /// The statement's latest option.
    option: Option<OptionId>,
    /// How many brackets of the statement are open.
    depth: usize,
    /// The token before, unless that is a comment or a continuation.
    previous: Option<(TokenKind, &'a str)>,
}

impl<'a> Classifier<'a> {
    fn next(&mut self, kind: TokenKind, text: &'a str) -> Option<Class> {
        let class = match kind {
            TokenKind::Comment => return Some(Class::Comment),
            TokenKind::Continuation => return None,
            TokenKind::Command => {
                self.start(StatementSpec::named(text));
                Some(Class::Statement)
            }
            TokenKind::NewName => self.define(text),
            TokenKind::OptionName if self.follows(&[Syntax::Point, Syntax::Anchor]) => {
                self.define(text)
            }
            TokenKind::Name if self.follows(&[Syntax::Style]) => self.define(text),
            TokenKind::OptionName => Some(self.option_name(text)),
            TokenKind::Name => self.word(text),
            TokenKind::Keyword => {
                if text.eq_ignore_ascii_case("let") {
                    self.start(None);
                }
                Some(Class::Keyword)
            }
            TokenKind::NewCommand => Some(Class::Statement),
            TokenKind::Function | TokenKind::NewFunction => Some(Class::Function),
            TokenKind::Number => Some(Class::Number),
            TokenKind::Text => Some(Class::String),
            TokenKind::Color => Some(Class::Constant),
            TokenKind::Sign | TokenKind::Operator(_) | TokenKind::Dots | TokenKind::Equals => {
                Some(Class::Operator)
            }
            TokenKind::Open(Bracket::Block) | TokenKind::Close(Bracket::Block) => {
                self.start(None);
                None
            }
            TokenKind::Open(_) => {
                self.depth += 1;
                None
            }
            TokenKind::Close(_) => {
                self.depth = self.depth.saturating_sub(1);
                None
            }
            TokenKind::Field | TokenKind::Dot | TokenKind::Unknown => None,
            TokenKind::Comma | TokenKind::Semicolon => None,
        };
        self.previous = Some((kind, text));
        class
    }

    fn start(&mut self, statement: Option<&'static StatementSpec>) {
        (self.statement, self.option, self.depth) = (statement, None, 0);
    }

    fn define(&mut self, name: &'a str) -> Option<Class> {
        self.own_names.insert(name);
        None
    }

    /// Whether the token before is the keyword of a statement with one of these syntaxes.
    fn follows(&self, syntaxes: &[Syntax]) -> bool {
        matches!(self.previous, Some((TokenKind::Command, _)))
            && self.statement.is_some_and(|statement| syntaxes.contains(&statement.syntax))
    }

    fn option_name(&mut self, name: &str) -> Class {
        if self.depth == 0 {
            let own = self.statement.and_then(|statement| statement.option_named(name));
            // The use of a `def` takes the options of a style.
            self.option = own.or_else(|| OptionId::named(name));
        }
        Class::Option
    }

    fn word(&mut self, word: &str) -> Option<Class> {
        let is = |known: &str| known.eq_ignore_ascii_case(word);
        if self.follows(&[Syntax::View])
            && let Some(view) = StatementSpec::view_named(word)
        {
            self.statement = Some(view);
            return Some(Class::Constant);
        }
        if self.depth == 0 && AXES.iter().any(|axis| is(axis)) {
            return self.wants_axis().then_some(Class::Constant);
        }
        if self.own_names.contains(word) {
            return None;
        }
        if self.depth == 0 {
            let is_transform = |it: &&StatementSpec| it.syntax == Syntax::Transform;
            let chained = self.statement.filter(is_transform).and(StatementSpec::named(word));
            if let Some(next) = chained.filter(is_transform) {
                self.start(Some(next));
                return Some(Class::Statement);
            }
            let of_option = self.option.is_some_and(|it| it.words().iter().any(|it| is(it)));
            if of_option || self.statement.is_some_and(|it| bare_words(it).any(is)) {
                return Some(Class::Constant);
            }
        }
        predefined(word).map(|_| Class::Constant)
    }

    /// Elsewhere `x`, `y` and `z` are mostly variables.
    fn wants_axis(&self) -> bool {
        match self.previous {
            Some((TokenKind::Equals, _)) => {
                self.option.is_some_and(|option| option.words().contains(&AXES[0]))
            }
            Some((TokenKind::Command | TokenKind::Name, before)) => {
                self.statement.is_some_and(|statement| {
                    let leads = [statement.name, TURN].map(|it| it.eq_ignore_ascii_case(before));
                    statement.words.contains(&AXES[0]) && leads.contains(&true)
                })
            }
            _ => false,
        }
    }
}

/// Comes before each axis of a view.
const TURN: &str = "rot";

/// The words that may stand alone among a statement's arguments.
fn bare_words(statement: &StatementSpec) -> impl Iterator<Item = &'static str> {
    let flags = statement.all_options().filter(|option| option.is_flag()).map(OptionId::name);
    let turns = statement.name.starts_with("view ") && !statement.words.is_empty();
    flags.chain(statement.words.iter().copied()).chain(turns.then_some(TURN))
}

#[cfg(test)]
mod tests;
