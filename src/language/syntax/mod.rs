//! Parses scene text to a tree with spans.
//!
//! Every statement but `let`, `for`, `if` and `def` has one form, so a new shape needs no change
//! here. Runs that can be long, such as `a + b + …` and `else if`, are flat in the tree; all else
//! counts towards the nesting limit, so walking or dropping a tree never recurses far.

mod expression;
mod mistake;
mod statement;
mod token;
mod tree;

pub use statement::Statements;
pub use token::{PRIMES, first_word, hex_color};
pub use tree::{
    Argument, Block, Clause, Command, Expr, ExprKind, Form, Link, Name, Operator, Parameter,
    Statement,
};

use nom::error::{ErrorKind, ParseError};

use crate::base::{Fault, Span};
use crate::language::source::SourceFile;

type Parsed<'a, T> = nom::IResult<&'a str, T, ParseFailure>;

/// `None` where a parser merely did not match, which costs no allocation.
struct ParseFailure(Option<Fault>);

impl ParseError<&str> for ParseFailure {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self(None)
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl From<Fault> for nom::Err<ParseFailure> {
    fn from(fault: Fault) -> Self {
        Self::Failure(ParseFailure(Some(fault)))
    }
}

/// Turns the text that remains into a position, since the input is always a tail of the file.
#[derive(Clone, Copy)]
struct Locator {
    end: u32,
    /// How deep blocks, and brackets, may go.
    nesting: u16,
}

impl Locator {
    fn of(file: &SourceFile, nesting: usize) -> Self {
        Self { end: file.start + file.text.len() as u32, nesting: nesting as u16 }
    }

    fn span(self, from: &str, to: &str) -> Span {
        Span { start: self.end - from.len() as u32, end: self.end - to.len() as u32 }
    }

    /// The first `length` bytes of `input`.
    fn first(self, input: &str, length: usize) -> Span {
        self.span(input, &input[length..])
    }

    fn explain(self, error: nom::Err<ParseFailure>, input: &str) -> Fault {
        match error {
            nom::Err::Failure(ParseFailure(Some(fault))) => fault,
            _ => mistake::unexpected(self, input, "a statement"),
        }
    }
}

/// Parses a text that is one expression.
pub fn lone_expression(file: &SourceFile, nesting: usize) -> Result<Expr<'_>, Fault> {
    let locator = Locator::of(file, nesting);
    let (rest, value) = expression::expression(&file.text, expression::Context::bracketed(locator))
        .map_err(|error| locator.explain(error, &file.text))?;
    match token::skip_lines(rest) {
        "" => Ok(value),
        rest => Err(mistake::unexpected(locator, rest, "the end of the value")),
    }
}
