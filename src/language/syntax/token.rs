//! The text as the parser read it, piece by piece, for tools that must lose nothing.

use super::Operator;
use crate::base::Span;

/// Tokens are in order and never empty, and only blanks and line ends lie between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// The part that a token plays where it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Comment,
    /// The `\` that carries a statement over a line end.
    Continuation,
    /// The first word of a statement, unless that is a `Keyword`.
    Command,
    /// A word of the grammar itself, such as `let`, `else`, `and` or `step`.
    Keyword,
    /// A name or a bare word that stands as a value.
    Name,
    /// The name that a `let`, a `for` or a parameter gives to a value.
    NewName,
    /// The name in a call.
    Function,
    /// The name that a `let` gives to a function.
    NewFunction,
    /// The name that a `def` gives to a statement.
    NewCommand,
    /// The name before the `=` of an option or of a named argument.
    OptionName,
    /// The name after a `Dot`.
    Field,
    /// With its unit.
    Number,
    /// With its quotes. One that is never closed runs to the end of its line.
    Text,
    Color,
    /// A `-` or a `+` before one value.
    Sign,
    Operator(Operator),
    /// The `..` of a range.
    Dots,
    Dot,
    Equals,
    Comma,
    Semicolon,
    Open(Bracket),
    Close(Bracket),
    /// What the language has no use for.
    Unknown,
}

/// What a pair of brackets holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bracket {
    /// One value, or the coordinates of a point.
    Round,
    /// The arguments of a call, or the parameters of a definition.
    Call,
    List,
    Index,
    Block,
}
