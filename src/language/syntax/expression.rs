//! Expressions, by precedence climbing.

use super::context::{Context, Spacing};
use super::lexical::{self, MINUS, after_keyword, skip_lines, skip_space};
use super::mistake::{self, Intent, unexpected};
use super::reader::Tally;
use super::{Expr, ExprKind, Link, Name, Operator, Parsed, TokenKind};
use crate::base::Fault;

/// How tightly operators bind, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Any,
    Or,
    And,
    Comparison,
    Range,
    Sum,
    Product,
    Power,
}

#[derive(Clone, Copy)]
enum Infix {
    Or,
    And,
    Range,
    Binary(Operator),
    /// One of another language, such as `**`.
    Foreign,
}

fn infix(input: &str) -> Option<(&str, Infix, Precedence)> {
    let binary =
        |length: usize, operator, level| (&input[length..], Infix::Binary(operator), level);
    Some(match input.as_bytes() {
        [b'+', ..] => binary(1, Operator::Add, Precedence::Sum),
        [b'-', ..] => binary(1, Operator::Subtract, Precedence::Sum),
        [0xe2, 0x88, 0x92, ..] => binary('−'.len_utf8(), Operator::Subtract, Precedence::Sum),
        [b'*', b'*', ..] | [b'/', b'/' | b'*', ..] | [b'.', b'.', b'.', ..] => foreign(input)?,
        [b'&' | b'|' | 0xc2 | 0xc3 | 0xe2, ..] => foreign(input)?,
        [b'*', ..] => binary(1, Operator::Multiply, Precedence::Product),
        [b'/', ..] => binary(1, Operator::Divide, Precedence::Product),
        [b'%', ..] => binary(1, Operator::Remainder, Precedence::Product),
        [b'^', ..] => binary(1, Operator::Power, Precedence::Power),
        [b'=', b'=', ..] => binary(2, Operator::Equal, Precedence::Comparison),
        [b'!', b'=', ..] => binary(2, Operator::NotEqual, Precedence::Comparison),
        [b'<', b'=', ..] => binary(2, Operator::LessOrEqual, Precedence::Comparison),
        [b'>', b'=', ..] => binary(2, Operator::GreaterOrEqual, Precedence::Comparison),
        [b'<', ..] => binary(1, Operator::Less, Precedence::Comparison),
        [b'>', ..] => binary(1, Operator::Greater, Precedence::Comparison),
        [b'.', b'.', ..] => (&input[2..], Infix::Range, Precedence::Range),
        [b'o' | b'O', ..] => (after_keyword(input, "or")?, Infix::Or, Precedence::Or),
        [b'a' | b'A', ..] => (after_keyword(input, "and")?, Infix::And, Precedence::And),
        _ => return None,
    })
}

#[cold]
fn foreign(input: &str) -> Option<(&str, Infix, Precedence)> {
    let found = mistake::foreign_symbol(input).filter(|found| found.intent == Intent::Operator)?;
    Some((&input[found.symbol.len()..], Infix::Foreign, Precedence::Or))
}

pub fn starts_operator(input: &str) -> bool {
    infix(input).is_some()
}

impl Infix {
    fn token_kind(self) -> TokenKind {
        match self {
            Self::Or | Self::And => TokenKind::Keyword,
            Self::Range => TokenKind::Dots,
            Self::Binary(operator) => TokenKind::Operator(operator),
            Self::Foreign => TokenKind::Unknown,
        }
    }
}

impl Context<'_> {
    pub fn expression<'a>(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.tighter_than(Precedence::Any, input)
    }

    fn tighter_than<'a>(mut self, floor: Precedence, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let (reader, input) = (self.reader, self.skip(input));
        let (mut rest, mut left) = self.operand(input)?;
        // An operator that stands where a value should may lack one after it too.
        self.is_lost |= rest.len() == input.len();
        let (mut previous, mut is_broken) = (Precedence::Any, false);
        loop {
            let at = self.skip(rest);
            let Some((after, infix, level)) = infix(at).filter(|it| it.2 > floor) else { break };
            let signs_next = level == Precedence::Sum
                && self.spacing == Spacing::Argument
                && at.len() < rest.len()
                && self.skip(after).len() == after.len()
                && !lexical::ends_statement(after);
            if signs_next {
                break;
            }
            reader.token(infix.token_kind(), at, after);
            if let Infix::Foreign = infix {
                reader.report(unexpected(reader.locator, at, "an operator"));
                is_broken = true;
            } else if level == previous
                && matches!(level, Precedence::Comparison | Precedence::Range)
            {
                let span = reader.locator.span(at, after);
                let fault = || mistake::chained(span, level == Precedence::Range);
                reader.derail(!is_broken && !self.is_lost, fault);
                is_broken = true;
            }
            previous = level;
            let right;
            (rest, right) = match level {
                Precedence::Power => self.deeper(at)?.tighter_than(Precedence::Product, after)?,
                _ => self.right_of_operator(at)?.tighter_than(level, after)?,
            };
            let mut step = None;
            if let Infix::Range | Infix::Foreign = infix {
                (rest, step) = self.right_of_operator(at)?.range_step(rest)?;
            }
            let kind = match infix {
                Infix::Or if !is_broken => linked(left, Link::Or(right)),
                Infix::And if !is_broken => linked(left, Link::And(right)),
                Infix::Binary(it) if !is_broken => linked(left, Link::Binary(it, right)),
                Infix::Range if !is_broken => {
                    ExprKind::Range([left, right].into_iter().chain(step).collect())
                }
                _ => {
                    left.mark_broken([right].into_iter().chain(step));
                    left.kind
                }
            };
            left = Expr { kind, span: reader.locator.span(input, rest) };
        }
        Ok((rest, left))
    }

    fn range_step<'a>(self, input: &'a str) -> Parsed<'a, Option<Expr<'a>>> {
        let at = self.skip(input);
        match after_keyword(at, "step") {
            Some(rest) if lexical::find_equals(rest).is_none() => {
                self.reader.token(TokenKind::Keyword, at, rest);
                self.tighter_than(Precedence::Range, rest).map(|(rest, step)| (rest, Some(step)))
            }
            _ => Ok((input, None)),
        }
    }

    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    pub fn operand<'a>(self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        if let Some(rest) = input.strip_prefix(MINUS) {
            self.reader.token(TokenKind::Sign, input, rest);
            let (rest, inner) = self.deeper(input)?.tighter_than(Precedence::Product, rest)?;
            let kind = match inner.kind {
                ExprKind::Number(number) => ExprKind::Number(-number),
                _ => ExprKind::Negate(Box::new(inner)),
            };
            return self.node(input, rest, kind);
        }
        if input.starts_with('+') {
            let rest = self.reader.symbol(TokenKind::Sign, input);
            return self.deeper(input)?.tighter_than(Precedence::Product, rest);
        }
        if let Some(rest) = self.keyword(input, "not") {
            let (rest, inner) = self.deeper(input)?.tighter_than(Precedence::And, rest)?;
            return self.node(input, rest, ExprKind::Not(Box::new(inner)));
        }
        if let Some(rest) = self.keyword(input, "if") {
            return self.deeper(input)?.conditional(input, rest);
        }
        let (rest, kind) = self.atom(input)?;
        let value = Expr { kind, span: self.reader.locator.span(input, rest) };
        if rest.starts_with(['[', '.']) { self.selections(rest, value) } else { Ok((rest, value)) }
    }

    /// Indexes and fields, which follow their value with no space.
    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    fn selections<'a>(self, mut rest: &'a str, mut value: Expr<'a>) -> Parsed<'a, Expr<'a>> {
        let (reader, tally) = (self.reader, self.reader.tally.get());
        loop {
            let link;
            (rest, link) = match rest.as_bytes() {
                [b'[', ..] => self.index(rest)?,
                [b'.', b'.' | b'0'..=b'9', ..] => break,
                [b'.', ..] => self.field(reader.symbol(TokenKind::Dot, rest)),
                _ => break,
            };
            let span = value.span.to(reader.locator.first(rest, 0));
            value = Expr { kind: linked(value, link), span };
        }
        if reader.derailed_since(tally) {
            value.mark_broken([]);
        }
        Ok((rest, value))
    }

    fn field<'a>(self, input: &'a str) -> (&'a str, Link<'a>) {
        let (rest, name) = lexical::name(input, self.reader.locator).unwrap_or_else(|_| {
            let fault = || unexpected(self.reader.locator, input, "a name after the `.`");
            self.reader.derail(!self.is_lost, fault);
            (input, self.no_name(input))
        });
        self.reader.name(TokenKind::Field, name);
        (rest, Link::Field(name))
    }

    /// `start` is where the first `if` is, and `input` follows that.
    fn conditional<'a>(self, start: &str, mut input: &'a str) -> Parsed<'a, Expr<'a>> {
        let (enclosed, tally) = (self.enclosed(), self.reader.tally.get());
        let (mut branches, mut strays) = (Vec::new(), Vec::new());
        let (rest, otherwise) = loop {
            let (rest, condition) = enclosed.expression(input)?;
            let (rest, value) = match enclosed.expect(rest, "then", tally, &mut strays)? {
                (rest, true) => enclosed.expression(rest)?,
                (rest, false) => (rest, self.missing(rest)),
            };
            branches.push((condition, value));
            let rest = match self.keyword(skip_lines(rest), "else") {
                Some(rest) => rest,
                None => match enclosed.expect(rest, "else", tally, &mut strays)? {
                    (rest, true) => rest,
                    (rest, false) => break (rest, self.missing(rest)),
                },
            };
            match self.keyword(self.skip(rest), "if") {
                Some(next) => input = next,
                None => break self.expression(rest)?,
            }
        };
        let (_, mut value) = self.node(start, rest, ExprKind::If(branches, Box::new(otherwise)))?;
        if self.reader.derailed_since(tally) {
            value.mark_broken(strays);
        }
        Ok((rest, value))
    }

    /// Takes `word`, after any strays, and tells whether it was there. `tally` is from the start
    /// of the construct that it belongs to.
    fn expect<'a>(
        self,
        input: &'a str,
        word: &str,
        tally: Tally,
        strays: &mut Vec<Expr<'a>>,
    ) -> Parsed<'a, bool> {
        let (reader, at) = (self.reader, self.skip(input));
        if let Some(rest) = self.keyword(at, word) {
            return Ok((rest, true));
        }
        reader.derail(!self.is_lost && !reader.derailed_since(tally), || {
            let fault = unexpected(reader.locator, at, &format!("`{word}`"));
            if word == "in" { fault.hint("a loop is written `for i in 1..5`") } else { fault }
        });
        let is_wanted = |at: &str| [word, "else"].iter().any(|it| after_keyword(at, it).is_some());
        let (rest, ()) = self.strays(input, is_wanted, strays)?;
        Ok(self.keyword(skip_space(rest, false), word).map_or((rest, false), |rest| (rest, true)))
    }

    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    fn atom<'a>(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        let reader = self.reader;
        let literal = match input.as_bytes() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return self.number(input),
            [b'(', ..] => return self.parenthesised(input),
            [b'[', ..] => return self.list(input),
            [b'"', ..] => lexical::string(input)
                .map(|(rest, text)| (rest, TokenKind::Text, ExprKind::Text(text))),
            [b'#', ..] => lexical::hex_color(input)
                .map(|(rest, color)| (rest, TokenKind::Color, ExprKind::Color(color))),
            _ => match lexical::name(input, reader.locator) {
                Ok((_, name)) if lexical::is_reserved(name.text) => None,
                Ok((rest, name)) if rest.starts_with('(') => return self.call(input, name, rest),
                Ok((rest, name)) => Some((rest, TokenKind::Name, ExprKind::Name(name))),
                Err(_) => None,
            },
        };
        match literal {
            Some((rest, token, kind)) => Ok((reader.token(token, input, rest), kind)),
            None => self.no_value(input),
        }
    }

    fn number<'a>(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        let (rest, number) = lexical::number(input)?;
        self.reader.token(TokenKind::Number, input, rest);
        number.map(|kind| (rest, kind)).or_else(|fault| {
            self.reader.report(fault.at(self.reader.locator.span(input, rest)));
            // As in `1else`, the unit may be a keyword that is now missed.
            if lexical::is_reserved(lexical::first_word(input)) {
                self.reader.derail_quietly();
            }
            self.with_adjoining(rest)
        })
    }

    /// `NAME in VALUES`.
    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    pub fn loop_head<'a>(
        self,
        input: &'a str,
        strays: &mut Vec<Expr<'a>>,
    ) -> Parsed<'a, (Name<'a>, Expr<'a>)> {
        let tally = self.reader.tally.get();
        let (rest, name) = self.new_name(self.skip(input));
        self.reader.name(TokenKind::NewName, name);
        let (rest, over) = match self.expect(rest, "in", tally, strays)? {
            (rest, true) => self.expression(rest)?,
            (rest, false) => (rest, self.missing(rest)),
        };
        Ok((rest, (name, over)))
    }

    /// A name that is being defined. The caller notes its token.
    pub fn new_name<'a>(self, input: &'a str) -> (&'a str, Name<'a>) {
        let reader = self.reader;
        let Ok((rest, name)) = lexical::name(input, reader.locator) else {
            reader.derail(!self.is_lost, || unexpected(reader.locator, input, "a name"));
            return (input, self.no_name(input));
        };
        if lexical::is_reserved(name.text) {
            let message = format!("`{}` is a keyword, so it cannot be a name", name.text);
            reader.derail(!self.is_lost, || Fault::new(message).at(name.span));
        }
        (rest, name)
    }
}

fn linked<'a>(left: Expr<'a>, link: Link<'a>) -> ExprKind<'a> {
    match left.kind {
        ExprKind::Chain(first, mut links) => {
            links.push(link);
            ExprKind::Chain(first, links)
        }
        _ => ExprKind::Chain(Box::new(left), vec![link]),
    }
}
