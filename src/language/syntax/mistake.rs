//! Names the cause of a syntax error, and finds where parsing can go on.

use super::token::{self, after_keyword, is_blank, skip_lines, skip_space, to_line_end};
use super::{Locator, expression};
use crate::base::wording::abridged;
use crate::base::{Fault, Span};
use crate::language::habits;

const COMMENTS: &str = "a comment starts with `#`";
const QUOTES: &str = "write a string in straight double quotes: `\"text\"`";
const BLOCK: &str = "put `{` at the end of the line that it belongs to";

/// Habits from other languages and from word processors: how they start, and what to write.
const HABITS: &[(&[&str], &str, &str)] = &[
    (&["//", "/*"], "does not start a comment", COMMENTS),
    (&["“", "”", "„", "«", "»"], "is a curly quote", QUOTES),
    (&["‘", "’"], "is a curly quote", "write a string as `\"text\"`, and a prime as `A'`"),
    (&["'", "`"], "does not start a string", QUOTES),
    (&["$"], "stands outside a string", "put maths in quotes: `\"$x^2$\"`"),
    (&["–", "—", "‐", "‑"], "is a dash, not a minus", "write `-`"),
    (&["**"], "is not an operator", "write a power as `x^2`"),
    (&["²", "³"], "is not an operator", "write a power as `x^2`"),
    (&["×", "·", "⋅"], "is not an operator", "write `*`, `dot(a, b)` or `cross(a, b)`"),
    (&["÷"], "is not an operator", "write `/`"),
    (&["≤", "≥", "≠"], "is not an operator", "write `<=`, `>=` or `!=`"),
    (&["&&", "&"], "is not an operator", "write `and`"),
    (&["||"], "is not an operator", "write `or`"),
    (&["...", "…"], "is not an operator", "a range has two dots: `1..5`"),
    (&["（", "）", "，", "；", "＝"], "is a full-width character", "type its ASCII form"),
    (&["\\"], "continues a statement only at the end of a line", "move it there, or remove it"),
];

/// The fault with finding `input` where `expected` should be.
#[cold]
pub fn unexpected(locator: Locator, input: &str, expected: &str) -> Fault {
    for (starts, what, hint) in HABITS {
        if let Some(start) = starts.iter().find(|start| input.starts_with(**start)) {
            let span = locator.first(input, start.len());
            return Fault::new(format!("`{start}` {what}")).hint(*hint).at(span);
        }
    }
    let word = token::word(input).ok().map(|(_, word)| word);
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
pub fn unclosed(locator: Locator, input: &str, opening: &str, closer: char) -> Fault {
    let (on_line, next) = (skip_space(input, false), skip_space(input, true));
    let line_ended = on_line.starts_with('\n') && starts_statement(next);
    if line_ended || next.is_empty() || next.starts_with(['{', '}']) {
        let message = format!("this `{}` is never closed", &opening[..1]);
        return Fault::new(message).hint(format!("add `{closer}`")).at(locator.first(opening, 1));
    }
    let fault = unexpected(locator, next, &format!("`,` or `{closer}`"));
    if next.starts_with('(') && token::ends_in_name(&opening[..opening.len() - input.len()]) {
        return fault.hint("to call a function, leave no space before its `(`");
    }
    if next.starts_with(|c: char| c.is_alphanumeric() || "(\";".contains(c)) {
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

pub fn late_block(locator: Locator, brace: &str) -> Fault {
    let fault = Fault::new("a block cannot start on a line of its own");
    fault.hint(BLOCK).at(locator.first(brace, 1))
}

/// `input` starts with a `+` that has a space before it and none after.
pub fn ambiguous_plus(locator: Locator, before: &str, input: &str) -> Fault {
    let right = expression::expression(&input[1..], expression::Context::argument(locator));
    let right = right.map_or("…", |(rest, _)| &input[1..input.len() - rest.len()]);
    let (before, right) = (abridged(before), abridged(right));
    Fault::new("this `+` could add or start a new argument")
        .hint(format!("to add, write `{before} + {right}`"))
        .hint(format!("for two arguments, write `{before} {right}`"))
        .at(locator.first(input, 1))
}

/// Whether a line looks like a statement rather than more of a bracketed list.
fn starts_statement(line: &str) -> bool {
    let Ok((rest, word)) = token::word(line) else { return line.starts_with('}') };
    let next = rest.trim_start_matches(is_blank);
    let continues = next.starts_with([',', ')', ']', '+', '*', '/']);
    // A word that stands alone is a point's name if it is as short as `A1'`, and otherwise a keyword.
    const LONGEST_POINT_NAME: usize = 3;
    !continues && (next.len() < rest.len() || word.len() > LONGEST_POINT_NAME)
}

/// Skips the statement that starts `input`, with any block.
pub fn skip_statement(mut input: &str, locator: Locator) -> &str {
    let (mut brackets, mut braces) = (0usize, 0usize);
    loop {
        input = skip_space(input, false);
        let Some(c) = input.chars().next() else { return input };
        let mut rest = &input[c.len_utf8()..];
        match c {
            '"' => {
                rest = token::string(input, locator).map_or_else(|_| to_line_end(input), |s| s.0)
            }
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
