//! Reads on after a mistake, so that the next one is found and none is made up.
//!
//! A construct that has derailed reports no more of its own structure. Whatever cannot be placed is
//! still read as expressions, called strays, for its tokens and for the mistakes that no derailment
//! explains, such as `2pi` or `**`.

use super::context::Context;
use super::expression::starts_operator;
use super::lexical::{
    self, after_keyword, first_line, is_blank, is_reserved, skip_lines, skip_space, to_line_end,
};
use super::mistake::{self, ForeignSymbol, Intent, unexpected};
use super::{Expr, ExprKind, Name, Parsed, TokenKind};

/// How many bytes are searched for a clue, which keeps a long text from being searched
/// again for each of its mistakes.
const LOOKAHEAD: usize = 1000;

impl Context<'_> {
    /// Reads what stands where a value should, and is none.
    #[cold]
    pub(super) fn no_value<'a>(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        let (reader, locator) = (self.reader, self.reader.locator);
        let fault = || unexpected(locator, input, "a value");
        let rest = match mistake::foreign_symbol(input) {
            Some(found) => {
                reader.report(fault());
                let after = self.past_foreign_symbol(&found, input);
                let rest = reader.token(TokenKind::Unknown, input, after);
                let next = skip_space(rest, false);
                let is_sign = found.intent == Intent::Operator && starts_value(next);
                return self.with_adjoining(if is_sign { next } else { rest });
            }
            None if input.starts_with('"') => {
                reader.derail(true, || mistake::unclosed_string(locator, input));
                let rest = reader.token(TokenKind::Text, input, past_line(input));
                return Ok((rest, ExprKind::Broken(Vec::new())));
            }
            None if input.starts_with('\n') => return self.no_value_on_line(input),
            None => {
                reader.derail(!self.is_lost, fault);
                if has_other_use(input) {
                    return Ok((input, ExprKind::Broken(Vec::new())));
                }
                input.trim_start_matches(|c| input.starts_with(c))
            }
        };
        self.with_adjoining(reader.token(TokenKind::Unknown, input, rest))
    }

    /// The line ends where a value should be. It is taken from the next, if that is set further in
    /// or cannot be a statement.
    fn no_value_on_line<'a>(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        let reader = self.reader;
        reader.derail(!self.is_lost, || {
            let mut fault = unexpected(reader.locator, input, "a value");
            fault.hints.retain(|_| !self.is_bracketed());
            fault
        });
        let next = skip_lines(input);
        let indentation = |at| {
            let line = reader.before(at).rsplit('\n').next().unwrap_or("");
            line.len() - line.trim_start_matches(is_blank).len()
        };
        let is_no_statement =
            lexical::word(next).is_err() && mistake::foreign_symbol(next).is_none();
        let goes_on = starts_value(next)
            && !self.is_bracketed()
            && (is_no_statement || indentation(next) > indentation(input));
        if !goes_on {
            return Ok((input, ExprKind::Broken(Vec::new())));
        }
        let (rest, value) = self.deeper(next)?.operand(next)?;
        Ok((rest, ExprKind::Broken(vec![value])))
    }

    fn past_foreign_symbol<'a>(self, found: &ForeignSymbol, input: &'a str) -> &'a str {
        let after = &input[found.symbol.len()..];
        let closed = match found.intent {
            Intent::Operator | Intent::Other => Some(after),
            Intent::LineComment => None,
            Intent::BlockComment => Some(after.split_once("*/").map_or("", |(_, rest)| rest)),
            Intent::Quote(closers) => {
                let inside = after.trim_start_matches(found.symbol);
                let end = inside.trim_start_matches(|c| c != '\n' && !closers.contains(&c));
                end.starts_with(closers).then(|| end.trim_start_matches(closers))
            }
        };
        closed.unwrap_or_else(|| {
            self.reader.derail_quietly();
            past_line(input)
        })
    }

    /// A mistake has just been read. A value that touches it is part of it, as in `–1` or `2sin(x)`.
    #[cold]
    pub(super) fn with_adjoining<'a>(self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        if !starts_value(input) || starts_operator(input) {
            return Ok((input, ExprKind::Broken(Vec::new())));
        }
        let (rest, value) = self.deeper(input)?.operand(input)?;
        Ok((rest, ExprKind::Broken(vec![value])))
    }

    /// Reads strays until `is_wanted`, or the end of the statement or of the bracket's item.
    #[cold]
    pub(super) fn strays<'a>(
        self,
        mut input: &'a str,
        is_wanted: impl Fn(&str) -> bool,
        strays: &mut Vec<Expr<'a>>,
    ) -> Parsed<'a, ()> {
        loop {
            let at = skip_space(input, false);
            let ends_item = self.is_bracketed() && at.starts_with([',', ')', ']']);
            if ends_item || lexical::ends_statement(at) || at.starts_with('{') || is_wanted(at) {
                return Ok((input, ()));
            }
            let stray;
            (input, stray) = self.stray(at)?;
            strays.extend(stray);
        }
    }

    /// Reads one stray, or else one word or symbol, which must be there.
    #[cold]
    pub(super) fn stray<'a>(self, input: &'a str) -> Parsed<'a, Option<Expr<'a>>> {
        match self.lost().expression(input)? {
            (rest, _) if rest.len() == input.len() => Ok((self.discard(input), None)),
            (rest, stray) => Ok((rest, Some(stray))),
        }
    }

    /// Takes a word or a symbol that has no place where it stands.
    #[cold]
    pub(super) fn discard(self, input: &str) -> &str {
        let (kind, rest) = match lexical::word(input) {
            Ok((rest, _)) => (TokenKind::Keyword, rest),
            Err(_) => (TokenKind::Unknown, &input[input.ceil_char_boundary(1)..]),
        };
        self.reader.token(kind, input, rest)
    }

    /// Stands for a name or a value that should start `input`.
    pub(super) fn no_name<'a>(self, input: &str) -> Name<'a> {
        Name { text: "", span: self.reader.locator.first(input, 0) }
    }

    pub(super) fn missing<'a>(self, input: &str) -> Expr<'a> {
        Expr { kind: ExprKind::Broken(Vec::new()), span: self.no_name(input).span }
    }
}

/// Whether something other than a value would take the start of `input`.
fn has_other_use(input: &str) -> bool {
    input.is_empty()
        || input.starts_with([',', ';', '=', ')', ']', '{', '}'])
        || starts_operator(input)
        || lexical::word(input).is_ok()
}

fn starts_value(input: &str) -> bool {
    match lexical::word(input) {
        Ok((_, word)) => !is_reserved(word),
        Err(_) => input.starts_with(|c: char| c.is_ascii_digit() || "([\"-−+".contains(c)),
    }
}

/// Skips the rest of a line that cannot be read, but for the braces of a block that end it.
pub fn past_line(input: &str) -> &str {
    let mut line = first_line(input);
    let mut closers = line.matches('}').count().saturating_sub(line.matches('{').count());
    line = line.strip_suffix(" {").unwrap_or(line);
    while let Some(shorter) = line.strip_suffix('}').filter(|_| closers > 0) {
        (line, closers) = (shorter.trim_end_matches(is_blank), closers - 1);
    }
    &input[line.trim_end_matches(is_blank).len()..]
}

/// Skips the `{1, 2}` that starts `input`, which is a point to some tools and cannot be a block.
pub fn past_braced_numbers(input: &str) -> Option<&str> {
    let is_numeric = |c: char| c.is_ascii_digit() || ".,- ".contains(c);
    let rest = input[1..].trim_start_matches(is_numeric);
    rest.strip_prefix('}').filter(|_| input[..input.len() - rest.len()].contains(','))
}

/// What a line, with those after it, shows of where it stands.
#[derive(PartialEq)]
pub enum Clue {
    /// A bracket from before it is closed ahead of any brace, or it ends in a comma.
    IsInBrackets,
    OpensBlock,
    None,
}

pub fn clue(input: &str) -> Clue {
    let mut rest = &input[..input.floor_char_boundary(LOOKAHEAD)];
    let (mut depth, mut last, mut is_first_line) = (0, ' ', true);
    while let Some(c) = rest.chars().next() {
        let mut after = &rest[c.len_utf8()..];
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' if depth == 0 => return Clue::IsInBrackets,
            ')' | ']' => depth -= 1,
            '\n' if is_first_line && last == ',' && depth == 0 => return Clue::IsInBrackets,
            '\n' => is_first_line = false,
            '{' if is_first_line => return Clue::OpensBlock,
            '{' | '}' => break,
            '"' => after = lexical::string(rest).map_or_else(|| to_line_end(rest), |it| it.0),
            _ => {}
        }
        (rest, last) = (skip_space(after, false), c);
    }
    Clue::None
}

/// Whether a line that follows a derailed statement is more of that one.
pub fn is_remnant(line: &str) -> bool {
    match lexical::word(line) {
        Ok((_, word)) if word.eq_ignore_ascii_case("else") => true,
        Ok(_) => {
            clue(first_line(&line[..line.floor_char_boundary(LOOKAHEAD)])) == Clue::IsInBrackets
        }
        Err(_) => mistake::foreign_symbol(line).is_none() && !line.starts_with('%'),
    }
}

/// Whether a line that follows an open bracket is a statement. No line that could go on with the
/// bracket is one, so this changes only how a mistake is read.
pub fn is_surely_statement(line: &str) -> bool {
    let is_among = |word: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(word));
    let joins = |word| is_reserved(word) || is_among(word, &["step"]);
    let Ok((rest, first)) = lexical::word(line) else { return false };
    if joins(first) {
        return is_among(first, &["for", "if"]) && clue(line) == Clue::OpensBlock;
    }
    let next = rest.trim_start_matches(is_blank);
    let has_argument = match lexical::word(next) {
        Ok((_, second)) => !joins(second),
        Err(_) => next.starts_with(|c: char| c.is_ascii_digit() || "([\"{".contains(c)),
    };
    has_argument && next.len() < rest.len() && clue(line) != Clue::IsInBrackets
}

/// Whether a line that lacks a comma before it looks like a statement rather than another item.
pub fn starts_statement(line: &str) -> bool {
    let Ok((rest, word)) = lexical::word(line) else { return line.starts_with('}') };
    let next = rest.trim_start_matches(is_blank);
    let continues = next.starts_with([',', ')', ']', '+', '*', '/']);
    // A word that stands alone is a point's name if it is as short as `A1'`, and otherwise a keyword.
    const LONGEST_POINT_NAME: usize = 3;
    let is_keyword = next.len() < rest.len() || word.len() > LONGEST_POINT_NAME;
    !continues && is_keyword && clue(line) != Clue::IsInBrackets
}

/// Skips a statement of another language, with any block.
pub fn skip_statement(mut input: &str) -> &str {
    let (mut brackets, mut braces) = (0usize, 0usize);
    loop {
        input = skip_space(input, false);
        let Some(c) = input.chars().next() else { return input };
        let mut rest = &input[c.len_utf8()..];
        match c {
            '"' => rest = lexical::string(input).map_or_else(|| to_line_end(input), |it| it.0),
            '/' if rest.starts_with('/') => rest = to_line_end(input),
            '(' | '[' => brackets += 1,
            ')' | ']' => brackets = brackets.saturating_sub(1),
            '{' => (brackets, braces) = (0, braces + 1),
            '}' if braces > 0 => (brackets, braces) = (0, braces - 1),
            '}' => return input,
            ';' if brackets + braces == 0 => return input,
            '\n' if braces == 0 => {
                rest = skip_lines(input);
                let goes_on = rest.starts_with('{') || after_keyword(rest, "else").is_some();
                if !goes_on && (brackets == 0 || starts_statement(rest)) {
                    return input;
                }
            }
            _ => {}
        }
        input = rest;
    }
}
