//! Names the cause of a syntax error.

use super::Locator;
use super::lexical::{self, first_line, skip_space};
use super::recovery::starts_statement;
use crate::base::wording::abridged;
use crate::base::{Fault, Span};
use crate::language::habits;

const COMMENTS: &str = "a comment starts with `#`";
const QUOTES: &str = "write a string in straight double quotes: `\"text\"`";
const BLOCK: &str = "put `{` at the end of the line that it belongs to";
const NO_OPERATOR: &str = "is not an operator";
const ASCII: &str = "type its ASCII form";

/// What the author meant by a symbol that the language lacks, which tells how to read on.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Operator,
    /// To enclose text, as far as one of these.
    Quote(&'static [char]),
    LineComment,
    BlockComment,
    Other,
}

/// Symbols from other languages and from word processors, and what to write instead.
#[rustfmt::skip]
const FOREIGN_SYMBOLS: &[(&[&str], Intent, &str, &str)] = &[
    (&["//"], Intent::LineComment, "does not start a comment", COMMENTS),
    (&["/*"], Intent::BlockComment, "does not start a comment", COMMENTS),
    (&["“", "”", "„", "«", "»"], Intent::Quote(&['“', '”', '«', '»', '"']), "is a curly quote", QUOTES),
    (&["‘"], Intent::Quote(&['’', '\'']), "is a curly quote", "write a string as `\"text\"`, and a prime as `A'`"),
    (&["’"], Intent::Other, "is a curly quote", "write a string as `\"text\"`, and a prime as `A'`"),
    (&["'", "`"], Intent::Quote(&['\'', '`']), "does not start a string", QUOTES),
    (&["$"], Intent::Quote(&['$']), "stands outside a string", "put maths in quotes: `\"$x^2$\"`"),
    (&["–", "—", "‐", "‑"], Intent::Operator, "is a dash, not a minus", "write `-`"),
    (&["**"], Intent::Operator, NO_OPERATOR, "write a power as `x^2`"),
    (&["²", "³"], Intent::Other, NO_OPERATOR, "write a power as `x^2`"),
    (&["×", "·", "⋅"], Intent::Operator, NO_OPERATOR, "write `*`, `dot(a, b)` or `cross(a, b)`"),
    (&["÷"], Intent::Operator, NO_OPERATOR, "write `/`"),
    (&["≤", "≥", "≠"], Intent::Operator, NO_OPERATOR, "write `<=`, `>=` or `!=`"),
    (&["&&", "&"], Intent::Operator, NO_OPERATOR, "write `and`"),
    (&["||"], Intent::Operator, NO_OPERATOR, "write `or`"),
    (&["...", "…"], Intent::Operator, NO_OPERATOR, "a range has two dots: `1..5`"),
    (&["（"], Intent::Quote(&['）', ')']), "is a full-width character", ASCII),
    (&["）", "，", "；", "＝"], Intent::Other, "is a full-width character", ASCII),
    (&["\\"], Intent::Other, "continues a statement only at the end of a line", "move it there, or remove it"),
];

/// One of those, which a text starts with.
pub struct ForeignSymbol {
    pub symbol: &'static str,
    pub intent: Intent,
    what: &'static str,
    hint: &'static str,
}

#[cold]
pub fn foreign_symbol(input: &str) -> Option<ForeignSymbol> {
    FOREIGN_SYMBOLS.iter().find_map(|&(symbols, intent, what, hint)| {
        let symbol = symbols.iter().find(|symbol| input.starts_with(**symbol))?;
        Some(ForeignSymbol { symbol, intent, what, hint })
    })
}

/// The fault with finding `input` where `expected` should be.
#[cold]
pub fn unexpected(locator: Locator, input: &str, expected: &str) -> Fault {
    if let Some(ForeignSymbol { symbol, what, hint, .. }) = foreign_symbol(input) {
        let span = locator.first(input, symbol.len());
        return Fault::new(format!("`{symbol}` {what}")).hint(hint).at(span);
    }
    let word = lexical::word(input).ok().map(|(_, word)| word);
    let (found, length) = match (word, input.chars().next()) {
        (Some(word), _) => (format!("`{}`", abridged(word)), word.len()),
        (_, None) => ("the end of the file".into(), 0),
        (_, Some('\n')) => ("the end of the line".into(), 0),
        (_, Some(c)) if c.is_ascii_graphic() => (format!("`{c}`"), 1),
        (_, Some(c)) => (format!("`{c}` (U+{:04X})", u32::from(c)), c.len_utf8()),
    };
    let fault = Fault::new(format!("expected {expected}, found {found}"));
    let fault = match (input.chars().next(), expected) {
        (_, "a value") if word == Some("in") => fault.hint("inches follow their number: `3in`"),
        (Some('!'), _) => fault.hint("write `not`"),
        (Some('%'), "a statement") => fault.hint(COMMENTS),
        (Some('{'), "a statement") => fault.hint(BLOCK),
        (Some('='), "`{`" | "`then`") => fault.hint("to compare, write `==`"),
        (Some('\n'), "a value") => fault.hint("to continue on the next line, end this with `\\`"),
        _ => fault,
    };
    fault.at(locator.first(input, length))
}

/// `input` follows the last thing inside the bracket that starts `opening`.
#[cold]
pub fn unclosed(locator: Locator, input: &str, opening: &str, takes_commas: bool) -> Fault {
    let closer = if opening.starts_with('(') { ')' } else { ']' };
    let (on_line, next) = (skip_space(input, false), skip_space(input, true));
    let line_ended = on_line.starts_with('\n') && starts_statement(next);
    if line_ended || next.is_empty() || next.starts_with(['{', '}']) {
        let message = format!("this `{}` is never closed", &opening[..1]);
        return Fault::new(message).hint(format!("add `{closer}`")).at(locator.first(opening, 1));
    }
    let comma = if takes_commas { "`,` or " } else { "" };
    let fault = unexpected(locator, next, &format!("{comma}`{closer}`"));
    if next.starts_with('(') && lexical::ends_in_name(&opening[..opening.len() - input.len()]) {
        return fault.hint("to call a function, leave no space before its `(`");
    }
    if takes_commas && next.starts_with(|c: char| c.is_alphanumeric() || "(\";".contains(c)) {
        return fault.or_hint("separate values with commas, as in `(1, 2, 3)`; `*` multiplies");
    }
    fault
}

/// The fault with a broken statement, if it starts as one of another tool does.
pub fn foreign(locator: Locator, input: &str) -> Option<Fault> {
    let (word, advice) = habits::for_line(input)?;
    let fault = Fault::new(format!("this `{}` is written for another tool", &input[word.clone()]));
    Some(fault.hint(advice).at(locator.first(&input[word.start..], word.len())))
}

pub fn chained(span: Span, is_range: bool) -> Fault {
    let (message, hint) = match is_range {
        true => ("a range has only two ends", "give a step as `0..10 step 2`"),
        false => ("comparisons do not chain", "write `a < b and b < c`"),
    };
    Fault::new(message).hint(hint).at(span)
}

pub fn coordinates(span: Span, count: usize) -> Fault {
    Fault::new(format!("a point has 2 or 3 coordinates, but this has {count}"))
        .hint("a decimal is written `1.5`, and a list `[a, b, c, d]`")
        .at(span)
}

pub fn braced_numbers(locator: Locator, brace: &str) -> Fault {
    let fault = Fault::new("braces hold statements, not numbers").at(locator.first(brace, 1));
    fault.hint("a point is written `(1, 2, 3)`, and a list `[1, 2, 3]`")
}

pub fn late_block(locator: Locator, brace: &str) -> Fault {
    let fault = Fault::new("a block cannot start on a line of its own");
    fault.hint(BLOCK).at(locator.first(brace, 1))
}

/// `input` starts with a `+` that has a space before it and none after, and goes on with `right`.
pub fn ambiguous_plus(locator: Locator, before: &str, input: &str, right: &str) -> Fault {
    let (before, right) = (abridged(before), abridged(right));
    Fault::new("this `+` could add or start a new argument")
        .hint(format!("to add, write `{before} + {right}`"))
        .hint(format!("for two arguments, write `{before} {right}`"))
        .at(locator.first(input, 1))
}

pub fn unclosed_string(locator: Locator, input: &str) -> Fault {
    let line = first_line(input);
    let hint = if line.contains(['”', '“']) {
        "close it with a straight quote, `\"`, not a curly one"
    } else if line.contains("\\\"") {
        "`\\\"` is a quote inside a string; put a space after a final backslash"
    } else {
        "close it with `\"` on the same line; `\\n` breaks a label's line"
    };
    Fault::new("this string is never closed").hint(hint).at(locator.first(input, line.len()))
}

/// `input` starts with a closing bracket that has no partner.
pub fn unopened(locator: Locator, input: &str) -> Fault {
    Fault::new(format!("this `{}` closes nothing", &input[..1])).at(locator.first(input, 1))
}
