//! Parses scene text to a tree with spans, for the compiler and for tools alike.
//!
//! Every statement but `let`, `for`, `if` and `def` has one form, so a new shape needs no change
//! here. Runs that can be long, such as `a + b + …` and `else if`, are flat in the tree; all else
//! counts towards the nesting limit, so walking or dropping a tree never recurses far.
//!
//! A mistake is noted and reading goes on, so any text has a tree. Only the nesting limit makes a
//! parser fail. The compiler takes [`Statements`] one at a time. Tools call [`parse`], for which
//! the same parser also lists every [`Token`].

mod brackets;
mod context;
mod expression;
mod lexical;
mod mistake;
mod reader;
mod recovery;
mod statement;
mod token;
mod tree;

pub use lexical::{PRIMES, RESERVED, continues_word, first_word, hex_color, is_reserved};
pub use token::{Bracket, Token, TokenKind};
pub use tree::{
    Argument, Block, Clause, Command, Damage, Expr, ExprKind, Form, Link, Name, Operator,
    Parameter, Statement,
};

use nom::error::{ErrorKind, ParseError};

use crate::base::limits::NESTING;
use crate::base::{Fault, Span};
use crate::language::faults::Errors;
use crate::language::source::SourceFile;
use context::Context;
use reader::Reader;

/// All that a text says. Its spans are byte offsets into that text.
pub struct Tree<'a> {
    pub statements: Vec<Statement<'a>>,
    pub tokens: Vec<Token>,
    /// The first of its syntax errors.
    pub mistakes: Errors,
}

/// Parses any text of less than 4 GiB.
pub fn parse(text: &str) -> Tree<'_> {
    let attempt = |nesting| {
        let reader = Reader::new(text, 0, nesting).keeping_tokens();
        let mut source = Statements { rest: text, reader, depth: 0 };
        let mut mistakes = Errors::default();
        let statements = std::iter::from_fn(|| source.read(&mut mistakes)).collect();
        let went_too_deep = source.reader.went_too_deep();
        (Tree { statements, tokens: source.reader.into_tokens(), mistakes }, went_too_deep)
    };
    with_enough_stack(attempt, |outcome| outcome.1).0
}

/// Does `work`, which is told how deep it may nest, and does it again if that was not enough.
pub fn with_enough_stack<T: Send>(
    work: impl Fn(usize) -> T + Sync,
    went_too_deep: impl Fn(&T) -> bool,
) -> T {
    /// Parsing and compiling recurse, by some 10 kB a level in an unoptimised build. This many
    /// levels fit any caller's stack; a deeper scene is read again on a stack of its own.
    const SHALLOW: usize = 24;
    const DEEP_STACK: usize = 64 << 20;
    // WebAssembly has no threads, and the module is linked with a stack that is deep enough.
    if cfg!(target_family = "wasm") {
        return work(NESTING);
    }
    let shallow = work(SHALLOW);
    if !went_too_deep(&shallow) {
        return shallow;
    }
    std::thread::scope(|scope| {
        let deep = || work(NESTING);
        match std::thread::Builder::new().stack_size(DEEP_STACK).spawn_scoped(scope, deep) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => shallow,
        }
    })
}

/// Hands out a file's statements one at a time, so that a long file's tree is never held whole.
pub struct Statements<'a> {
    rest: &'a str,
    reader: Reader<'a>,
    depth: usize,
}

impl<'a> Statements<'a> {
    /// `depth` is how many blocks and includes the file stands in, of the `nesting` allowed.
    pub fn of(file: &'a SourceFile, depth: usize, nesting: usize) -> Self {
        Self { rest: &file.text, reader: Reader::new(&file.text, file.start, nesting), depth }
    }

    /// Gives no more once `errors` is full.
    pub fn next(&mut self, errors: &mut Errors) -> Option<Statement<'a>> {
        if errors.is_full() { None } else { self.read(errors) }
    }

    fn read(&mut self, errors: &mut Errors) -> Option<Statement<'a>> {
        let read = statement::next_in_file(&self.reader, self.rest, self.depth);
        let statement;
        (self.rest, statement) = read.unwrap_or_else(|error| {
            self.reader.give_up(error);
            ("", None)
        });
        self.reader.hand_over(errors);
        statement
    }
}

/// Parses a text that is one expression. The error is its first mistake.
pub fn lone_expression(file: &SourceFile, nesting: usize) -> Result<Expr<'_>, Fault> {
    let reader = Reader::new(&file.text, file.start, nesting);
    let parsed = Context::bracketed(&reader).expression(&file.text);
    let (rest, value) = parsed.map_err(ParseFailure::into_fault)?;
    let mut errors = Errors::default();
    reader.hand_over(&mut errors);
    match (errors.sorted().into_iter().next(), lexical::skip_lines(rest)) {
        (Some(first), _) => Err(first),
        (None, "") => Ok(value),
        (None, rest) => Err(mistake::unexpected(reader.locator, rest, "the end of the value")),
    }
}

type Parsed<'a, T> = nom::IResult<&'a str, T, ParseFailure>;

/// `None` where a parser merely did not match, which costs no allocation.
struct ParseFailure(Option<Fault>);

impl ParseFailure {
    fn into_fault(error: nom::Err<Self>) -> Fault {
        match error {
            nom::Err::Failure(Self(Some(fault))) => fault,
            _ => unreachable!("a parser that does not match always has an alternative"),
        }
    }
}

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
}

impl Locator {
    fn span(self, from: &str, to: &str) -> Span {
        Span { start: self.end - from.len() as u32, end: self.end - to.len() as u32 }
    }

    /// The first `length` bytes of `input`.
    fn first(self, input: &str, length: usize) -> Span {
        let start = self.end - input.len() as u32;
        Span { start, end: start + length as u32 }
    }
}

#[cfg(test)]
mod tests;
