//! What the parser keeps beside the tree: the mistakes, and for tools the tokens.

use std::cell::{Cell, RefCell};

use super::lexical::{first_line, is_blank};
use super::{Locator, Name, ParseFailure, Token, TokenKind};
use crate::base::{Fault, Span};
use crate::language::faults::Errors;

/// More than are ever shown. Past this many, mistakes are only counted.
const MOST_KEPT: usize = 100;

/// Counts mistakes, the unreported ones too, so that a construct can tell if it holds any.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    mistakes: u32,
    /// Those that leave the parser unsure where it is, as a missing bracket does and `2pi` does not.
    derailments: u32,
}

pub struct Reader<'a> {
    text: &'a str,
    pub locator: Locator,
    /// How deep blocks, and brackets, may go.
    pub nesting: u16,
    pub tally: Cell<Tally>,
    /// Whether a block lacked its `{`, which explains a later `}` or `else`.
    pub lacks_brace: Cell<bool>,
    /// Whether the latest statement ended with the parser unsure of its place.
    pub ended_astray: Cell<bool>,
    /// Those not yet handed over.
    mistakes: RefCell<Vec<Fault>>,
    reported: Cell<usize>,
    /// Where the latest of them starts.
    latest: Cell<Option<u32>>,
    went_too_deep: Cell<bool>,
    tokens: Option<RefCell<Vec<Token>>>,
}

impl<'a> Reader<'a> {
    /// `start` is the position of the text's first byte.
    pub fn new(text: &'a str, start: u32, nesting: usize) -> Self {
        Self {
            text,
            locator: Locator { end: start + text.len() as u32 },
            nesting: nesting as u16,
            tally: Cell::default(),
            lacks_brace: Cell::default(),
            ended_astray: Cell::default(),
            mistakes: RefCell::default(),
            reported: Cell::default(),
            latest: Cell::default(),
            went_too_deep: Cell::default(),
            tokens: None,
        }
    }

    pub fn keeping_tokens(self) -> Self {
        Self { tokens: Some(RefCell::default()), ..self }
    }

    pub fn keeps_tokens(&self) -> bool {
        self.tokens.is_some()
    }

    /// All that comes before `input`.
    pub fn before(&self, input: &str) -> &'a str {
        &self.text[..self.text.len() - input.len()]
    }

    /// Notes that the text between `from` and `to` is one token, and returns `to`.
    #[inline]
    pub fn token<'t>(&self, kind: TokenKind, from: &str, to: &'t str) -> &'t str {
        if let Some(tokens) = &self.tokens {
            push(tokens, kind, self.locator.span(from, to));
        }
        to
    }

    /// Takes a token of one byte.
    #[inline]
    pub fn symbol<'t>(&self, kind: TokenKind, input: &'t str) -> &'t str {
        self.token(kind, input, &input[1..])
    }

    #[inline]
    pub fn name(&self, kind: TokenKind, name: Name) {
        if let Some(tokens) = &self.tokens {
            push(tokens, kind, name.span);
        }
    }

    /// Notes a mistake that leaves no doubt about what follows it. A place has only one.
    #[cold]
    pub fn report(&self, fault: Fault) {
        self.tally.update(|tally| Tally { mistakes: tally.mistakes + 1, ..tally });
        let start = fault.span.map(|span| span.start);
        if self.latest.replace(start) != start && self.has_room() {
            self.reported.update(|count| count + 1);
            self.mistakes.borrow_mut().push(fault);
        }
    }

    /// Notes a mistake after which the parser must guess, and reports it if it `is_news`.
    #[cold]
    pub fn derail(&self, is_news: bool, fault: impl FnOnce() -> Fault) {
        self.derail_quietly();
        if is_news && self.has_room() {
            self.report(fault());
        }
    }

    pub fn derail_quietly(&self) {
        let Tally { mistakes, derailments } = self.tally.get();
        self.tally.set(Tally { mistakes: mistakes + 1, derailments: derailments + 1 });
    }

    pub fn has_room(&self) -> bool {
        self.reported.get() < MOST_KEPT
    }

    pub fn erred_since(&self, earlier: Tally) -> bool {
        self.tally.get().mistakes != earlier.mistakes
    }

    pub fn derailed_since(&self, earlier: Tally) -> bool {
        self.tally.get().derailments != earlier.derailments
    }

    /// How many mistakes wait to be handed over.
    pub fn pending(&self) -> usize {
        self.mistakes.borrow().len()
    }

    /// Takes back the mistakes up to the position `end`, but for the first `kept` that are pending.
    /// `fault` takes their place.
    pub fn replace_mistakes(&self, kept: usize, end: u32, fault: Option<Fault>) {
        let mut mistakes = self.mistakes.borrow_mut();
        let mut later = mistakes.split_off(kept);
        later.retain(|it| it.span.is_some_and(|at| at.start > end));
        mistakes.extend(fault.into_iter().chain(later));
    }

    /// Ends the reading, at the nesting limit.
    #[cold]
    pub fn give_up(&self, error: nom::Err<ParseFailure>) {
        self.went_too_deep.set(true);
        self.mistakes.borrow_mut().push(ParseFailure::into_fault(error));
    }

    pub fn went_too_deep(&self) -> bool {
        self.went_too_deep.get()
    }

    #[inline]
    pub fn hand_over(&self, errors: &mut Errors) {
        let mut mistakes = self.mistakes.borrow_mut();
        if !mistakes.is_empty() {
            mistakes.drain(..).for_each(|fault| errors.add(fault));
        }
    }

    /// The parser skips comments and continuations, often more than once, so they are listed here,
    /// from the gaps that it left.
    pub fn into_tokens(self) -> Vec<Token> {
        let read = self.tokens.unwrap_or_default().into_inner();
        let mut all = Vec::with_capacity(read.len());
        let mut at = 0;
        for token in read.into_iter().map(Some).chain([None]) {
            let gap_end = token.map_or(self.text.len(), |token| token.span.start as usize);
            let mut gap = &self.text[at..gap_end];
            loop {
                gap = gap.trim_start_matches(|c| c == '\n' || is_blank(c));
                let (kind, length) = match gap.as_bytes().first() {
                    None => break,
                    Some(b'#') => (TokenKind::Comment, first_line(gap).len()),
                    Some(b'\\') => (TokenKind::Continuation, 1),
                    Some(_) => (TokenKind::Unknown, first_line(gap).len()),
                };
                let start = (gap_end - gap.len()) as u32;
                all.push(Token { kind, span: Span { start, end: start + length as u32 } });
                gap = &gap[length..];
            }
            all.extend(token);
            at = token.map_or(at, |token| token.span.end as usize);
        }
        all
    }
}

#[inline(never)]
fn push(tokens: &RefCell<Vec<Token>>, kind: TokenKind, span: Span) {
    if span.len() > 0 {
        tokens.borrow_mut().push(Token { kind, span });
    }
}
