//! What stands in round and square brackets.

use super::context::Context;
use super::lexical::{self, after_keyword, skip_space};
use super::mistake;
use super::reader::Tally;
use super::recovery::{Clue, clue, starts_statement};
use super::{Argument, Bracket, Clause, Expr, ExprKind, Link, Name, Parsed, TokenKind};
use crate::base::Fault;

/// A bracket that is being read.
struct Enclosure<'a, 'r> {
    /// The text from the bracket on.
    opening: &'a str,
    bracket: Bracket,
    closer: u8,
    outside: Context<'r>,
    inside: Context<'r>,
    tally: Tally,
}

/// What follows an item, with the text from there on.
enum Next<'a> {
    Item(&'a str),
    End(&'a str),
}

impl<'a, 'r> Enclosure<'a, 'r> {
    #[inline]
    fn open(opening: &'a str, bracket: Bracket, outside: Context<'r>) -> Result<Self, Fault> {
        let closer = if opening.starts_with('(') { b')' } else { b']' };
        let inside = outside.inside_brackets(opening, closer)?;
        outside.reader.symbol(TokenKind::Open(bracket), opening);
        Ok(Self { opening, bracket, closer, outside, inside, tally: outside.reader.tally.get() })
    }

    /// Reads items with commas between them, from `next` to the end of the bracket.
    #[cfg_attr(not(target_family = "wasm"), inline)]
    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    fn items<T>(
        &mut self,
        mut next: Next<'a>,
        mut items: Vec<T>,
        mut item: impl FnMut(Context<'r>, &'a str) -> Parsed<'a, T>,
    ) -> Parsed<'a, Vec<T>> {
        loop {
            let mut rest = match next {
                Next::Item(rest) => rest,
                Next::End(rest) => return Ok((rest, items)),
            };
            let at = self.inside.skip(rest);
            if !ends_items(at) {
                let read;
                (rest, read) = item(self.inside, at)?;
                items.push(read);
            }
            next = self.after_item(rest, true);
        }
    }

    /// Ends a bracket that takes no more items. Returns any strays.
    fn close(&mut self, input: &'a str) -> Parsed<'a, Vec<Expr<'a>>> {
        let next = self.after_item(input, false);
        self.items(next, Vec::new(), Context::expression)
    }

    #[inline]
    fn after_item(&mut self, input: &'a str, takes_commas: bool) -> Next<'a> {
        let (reader, at) = (self.inside.reader, self.inside.skip(input));
        match at.as_bytes().first() {
            Some(b',') if takes_commas => Next::Item(reader.symbol(TokenKind::Comma, at)),
            Some(&byte) if byte == self.closer => {
                Next::End(reader.symbol(TokenKind::Close(self.bracket), at))
            }
            _ => self.recover(input, at, takes_commas),
        }
    }

    /// `at` is what follows `input`, and is neither a comma nor the closing bracket.
    #[cold]
    fn recover(&mut self, input: &'a str, at: &'a str, takes_commas: bool) -> Next<'a> {
        let reader = self.inside.reader;
        let is_news = !self.inside.is_lost && !self.is_broken();
        let fault = || mistake::unclosed(reader.locator, input, self.opening, takes_commas);
        reader.derail(is_news, fault);
        self.inside = self.inside.lost();
        let on_line = skip_space(input, false);
        match at.as_bytes().first() {
            None | Some(b'\n' | b'{' | b'}') => Next::End(on_line),
            _ if on_line.starts_with('\n') && starts_statement(at) => Next::End(on_line),
            Some(b';') if clue(at) != Clue::IsInBrackets => Next::End(on_line),
            Some(&closer @ (b')' | b']')) if self.outside.awaits(closer) => Next::End(on_line),
            Some(b')' | b']') => Next::End(reader.symbol(TokenKind::Close(self.bracket), at)),
            Some(b',' | b';' | b'=') => Next::Item(self.inside.discard(at)),
            _ if lexical::word(at).is_ok_and(|(_, word)| lexical::is_reserved(word)) => {
                Next::Item(self.inside.discard(at))
            }
            _ => Next::Item(at),
        }
    }

    fn is_broken(&self) -> bool {
        self.inside.reader.derailed_since(self.tally)
    }

    /// What the brackets give, where `from` is the start of that and `rest` follows it.
    #[inline]
    fn finish(&self, from: &str, rest: &'a str, kind: ExprKind<'a>) -> Parsed<'a, ExprKind<'a>> {
        if !self.is_broken() {
            return Ok((rest, kind));
        }
        let span = self.inside.reader.locator.span(from, rest);
        Ok((rest, ExprKind::Broken(vec![Expr { kind, span }])))
    }

    fn start(&self) -> Next<'a> {
        Next::Item(&self.opening[1..])
    }
}

fn ends_items(input: &str) -> bool {
    matches!(input.as_bytes(), [] | [b')' | b']' | b'\n' | b'}', ..])
}

impl<'r> Context<'r> {
    /// One value in brackets, or a point.
    pub(super) fn parenthesised<'a>(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        if !self.reader.keeps_tokens()
            && let Some((rest, point)) = lexical::coordinates(input)
        {
            return Ok((rest, ExprKind::Coordinates(point)));
        }
        let mut round = Enclosure::open(input, Bracket::Round, self)?;
        let (rest, mut parts) =
            round.items(round.start(), Vec::with_capacity(3), Self::expression)?;
        let kind = match parts.len() {
            1 if !round.is_broken() => parts.remove(0).kind,
            2 | 3 => ExprKind::Point(parts),
            count => {
                if !self.is_lost && !round.is_broken() {
                    let span = self.reader.locator.span(input, rest);
                    self.reader.report(mistake::coordinates(span, count));
                }
                return Ok((rest, ExprKind::Broken(parts)));
            }
        };
        round.finish(input, rest, kind)
    }

    pub(super) fn list<'a>(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        let mut square = Enclosure::open(input, Bracket::List, self)?;
        let (mut next, mut items) = (square.start(), Vec::with_capacity(3));
        let start = square.inside.skip(&input[1..]);
        if !ends_items(start) {
            let (rest, first) = square.inside.expression(start)?;
            if after_keyword(square.inside.skip(rest), "for").is_some() {
                return comprehension(square, first, rest);
            }
            items.push(first);
            next = square.after_item(rest, true);
        }
        let (rest, items) = square.items(next, items, Self::expression)?;
        square.finish(input, rest, ExprKind::List(items))
    }

    /// `input` starts with the name, and `opening` with the bracket after it.
    pub(super) fn call<'a>(
        self,
        input: &'a str,
        name: Name<'a>,
        opening: &'a str,
    ) -> Parsed<'a, ExprKind<'a>> {
        self.reader.name(TokenKind::Function, name);
        let mut round = Enclosure::open(opening, Bracket::Call, self)?;
        let (rest, arguments) =
            round.items(round.start(), Vec::with_capacity(3), Self::argument)?;
        round.finish(input, rest, ExprKind::Call(Box::new(name), arguments))
    }

    /// A value, after `name=` if it is an option or a named argument.
    #[cfg_attr(not(target_family = "wasm"), inline)]
    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    pub(super) fn argument<'a>(self, mut input: &'a str) -> Parsed<'a, Argument<'a>> {
        let word = lexical::name(input, self.reader.locator).ok();
        let named = word.and_then(|(rest, name)| Some((name, lexical::find_equals(rest)?)));
        if let Some((name, equals)) = named {
            self.reader.name(TokenKind::OptionName, name);
            input = self.reader.symbol(TokenKind::Equals, equals);
        }
        let (rest, value) = self.expression(input)?;
        Ok((rest, Argument { name: named.map(|it| it.0), value, minus_after_name: false }))
    }

    pub(super) fn index<'a>(self, input: &'a str) -> Parsed<'a, Link<'a>> {
        let mut square = Enclosure::open(input, Bracket::Index, self)?;
        let (rest, mut index) = square.inside.expression(&input[1..])?;
        let (rest, strays) = square.close(rest)?;
        if square.is_broken() {
            index.mark_broken(strays);
        }
        Ok((rest, Link::Index(index)))
    }

    /// The parameters of a definition, in the round bracket that starts `input`.
    pub(super) fn parameter_list<'a, T>(
        self,
        input: &'a str,
        parameter: impl FnMut(Self, &'a str) -> Parsed<'a, T>,
    ) -> Parsed<'a, Vec<T>> {
        let mut round = Enclosure::open(input, Bracket::Call, self)?;
        round.inside = round.inside.at_depth_of(self);
        round.items(round.start(), Vec::new(), parameter)
    }
}

/// `rest` follows the item, and starts with `for`.
fn comprehension<'a>(
    mut square: Enclosure<'a, '_>,
    item: Expr<'a>,
    mut rest: &'a str,
) -> Parsed<'a, ExprKind<'a>> {
    let inside = square.inside;
    let (mut clauses, mut strays) = (Vec::new(), Vec::new());
    loop {
        let at = inside.skip(rest);
        if let Some(after) = inside.keyword(at, "for") {
            let (name, over);
            (rest, (name, over)) = inside.loop_head(after, &mut strays)?;
            clauses.push(Clause::For(name, over));
        } else if let Some(after) = inside.keyword(at, "if") {
            let condition;
            (rest, condition) = inside.expression(after)?;
            clauses.push(Clause::If(condition));
        } else {
            break;
        }
    }
    let (rest, last_strays) = square.close(rest)?;
    let kind = ExprKind::Comprehension(Box::new(item), clauses);
    let (rest, mut kind) = square.finish(square.opening, rest, kind)?;
    if let ExprKind::Broken(parts) = &mut kind {
        parts.extend(strays.into_iter().chain(last_strays));
    }
    Ok((rest, kind))
}
