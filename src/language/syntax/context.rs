//! Where an expression stands, which decides what its spaces mean and how deep it may go.

use super::lexical::{after_keyword, skip_space};
use super::reader::Reader;
use super::recovery::is_surely_statement;
use super::{Expr, ExprKind, Parsed, TokenKind};
use crate::base::Fault;

#[derive(Clone, Copy)]
pub struct Context<'r> {
    pub reader: &'r Reader<'r>,
    /// How many brackets and signs are open, and how many operators await their right side.
    depth: u16,
    operators: u16,
    pub spacing: Spacing,
    /// Whether a round bracket is open, and a square one.
    in_round: bool,
    in_square: bool,
    /// After a derailment, when what seems out of place may not be.
    pub is_lost: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// One of several arguments, so that ` -1` starts the next.
    Argument,
    /// The only expression that can stand here.
    Free,
    /// As `Free`, and line ends are spaces.
    Bracketed,
}

impl<'r> Context<'r> {
    pub fn free(reader: &'r Reader<'r>) -> Self {
        let (in_round, in_square, is_lost) = Default::default();
        Self {
            reader,
            depth: 0,
            operators: 0,
            spacing: Spacing::Free,
            in_round,
            in_square,
            is_lost,
        }
    }

    pub fn among_arguments(reader: &'r Reader<'r>) -> Self {
        Self { spacing: Spacing::Argument, ..Self::free(reader) }
    }

    pub fn bracketed(reader: &'r Reader<'r>) -> Self {
        Self { spacing: Spacing::Bracketed, ..Self::free(reader) }
    }

    /// For what lies between two keywords, where no other argument can start.
    pub fn enclosed(self) -> Self {
        if self.spacing == Spacing::Argument {
            Self { spacing: Spacing::Free, ..self }
        } else {
            self
        }
    }

    pub fn lost(self) -> Self {
        Self { is_lost: true, ..self }
    }

    pub fn is_bracketed(self) -> bool {
        self.spacing == Spacing::Bracketed
    }

    /// Whether a bracket that `closer` would end is open.
    pub fn awaits(self, closer: u8) -> bool {
        if closer == b')' { self.in_round } else { self.in_square }
    }

    /// In brackets it passes line ends, but not one that a statement follows.
    #[inline]
    pub fn skip(self, input: &str) -> &str {
        let on_line = skip_space(input, false);
        let goes_on = self.is_bracketed() && on_line.starts_with('\n');
        if goes_on { past_line_end(on_line) } else { on_line }
    }

    pub fn deeper(self, at: &str) -> Result<Self, Fault> {
        if self.depth >= self.reader.nesting {
            return Err(self.too_deep(at));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    pub fn at_depth_of(self, other: Self) -> Self {
        Self { depth: other.depth, ..self }
    }

    /// Two operators a bracket, as in `a + x*(…)`, may reach the full depth.
    pub fn right_of_operator(self, at: &str) -> Result<Self, Fault> {
        if self.operators >= 2 * self.reader.nesting {
            return Err(self.too_deep(at));
        }
        Ok(Self { operators: self.operators + 1, ..self })
    }

    #[cold]
    fn too_deep(self, at: &str) -> Fault {
        Fault::too_deep("this expression is").at(self.reader.locator.first(at, 0))
    }

    pub fn inside_brackets(self, at: &str, closer: u8) -> Result<Self, Fault> {
        let (in_round, in_square) =
            (self.in_round || closer == b')', self.in_square || closer == b']');
        Ok(Self { spacing: Spacing::Bracketed, in_round, in_square, ..self.deeper(at)? })
    }

    pub fn node<'a>(self, from: &str, rest: &'a str, kind: ExprKind<'a>) -> Parsed<'a, Expr<'a>> {
        Ok((rest, Expr { kind, span: self.reader.locator.span(from, rest) }))
    }

    /// Takes `word`, if `input` starts with it.
    #[inline]
    pub fn keyword<'a>(self, input: &'a str, word: &str) -> Option<&'a str> {
        Some(self.reader.token(TokenKind::Keyword, input, after_keyword(input, word)?))
    }
}

#[inline(never)]
fn past_line_end(input: &str) -> &str {
    let next = skip_space(input.trim_ascii_start(), true);
    if is_surely_statement(next) { input } else { next }
}
