//! Splits a label into lines of words and maths.

use std::ops::Range;

use crate::scene::Text;

#[derive(Debug, PartialEq)]
pub enum Piece {
    Words(String),
    Maths(Formula),
}

#[derive(Debug, PartialEq)]
pub struct Formula {
    pub tex: String,
    /// Written between `$$`.
    pub display: bool,
    /// For each byte of `tex`, and for its end, the byte of the label that it came from.
    sources: Vec<usize>,
}

impl Formula {
    /// The bytes of the label behind these bytes of the TeX, unless those are out of range.
    pub fn source_of(&self, tex: Range<usize>) -> Option<Range<usize>> {
        Some(*self.sources.get(tex.start)?..*self.sources.get(tex.end)?)
    }
}

#[derive(Clone, Copy)]
struct Letter {
    value: char,
    at: usize,
    plain: bool,
}

pub fn lines(text: &Text) -> Vec<Vec<Piece>> {
    let mut plain = vec![false; text.source.len()];
    for range in &text.plain {
        plain[range.clone()].fill(true);
    }
    let letters = text.source.char_indices();
    let letters: Vec<_> =
        letters.map(|(at, value)| Letter { value, at, plain: plain[at] }).collect();

    let (mut lines, mut line) = (Vec::new(), Vec::new());
    let mut rest = &letters[..];
    while let Some(first) = rest.first() {
        let mut used = 1;
        if let Some((formula, length)) = formula(rest) {
            line.push(Piece::Maths(formula));
            used = length;
        } else if starts(rest, r"\n") {
            lines.push(std::mem::take(&mut line));
            used = 2;
        } else if starts(rest, r"\$") {
            push_letter(&mut line, '$');
            used = 2;
        } else if first.value == '\n' {
            lines.push(std::mem::take(&mut line));
        } else if let Some(value) = printable(first.value) {
            push_letter(&mut line, value);
        }
        rest = &rest[used..];
    }
    lines.push(line);
    lines
}

fn printable(letter: char) -> Option<char> {
    if letter == '\t' { Some(' ') } else { (!letter.is_control()).then_some(letter) }
}

fn push_letter(line: &mut Vec<Piece>, letter: char) {
    match line.last_mut() {
        Some(Piece::Words(words)) => words.push(letter),
        _ => line.push(Piece::Words(letter.into())),
    }
}

/// Whether the author typed `markup` here.
fn starts(letters: &[Letter], markup: &str) -> bool {
    letters.len() >= markup.len()
        && markup.chars().zip(letters).all(|(mark, letter)| letter.value == mark && !letter.plain)
}

/// The formula that opens here, and how many letters it takes. By Pandoc's rule, a single `$` has
/// no space on its inner side, and the closing one has no digit after it.
fn formula(letters: &[Letter]) -> Option<(Formula, usize)> {
    let fence = ["$$", "$"].into_iter().find(|fence| starts(letters, fence))?;
    let inner = &letters[fence.len()..];
    let (body, closing) = inner.split_at(next_dollar(inner)?);
    let spaced = body.first()?.value.is_whitespace() || body.last()?.value.is_whitespace();
    let price = closing.get(1).is_some_and(|letter| letter.value.is_ascii_digit());
    let display = fence.len() == 2;
    let closes = if display { starts(closing, fence) } else { !spaced && !price };
    closes.then(|| (to_tex(body, closing[0].at, display), body.len() + 2 * fence.len()))
}

/// Finds the first `$` that is neither escaped nor inside `\text{…}`.
fn next_dollar(letters: &[Letter]) -> Option<usize> {
    let (mut at, mut depth, mut first_nested) = (0, 0, None);
    while let Some(letter) = letters.get(at) {
        match letter.value {
            _ if letter.plain => {}
            '\\' if depth == 0 && starts(&letters[at..], r"\text{") => (at, depth) = (at + 5, 1),
            '\\' => at += 1,
            '{' if depth > 0 => depth += 1,
            '}' if depth > 0 => depth -= 1,
            '$' if depth == 0 => return Some(at),
            '$' => first_nested = first_nested.or(Some(at)),
            _ => {}
        }
        at += 1;
    }
    // An unclosed `\text{` is a mistake for TeX to report.
    first_nested.filter(|_| depth > 0)
}

/// Quotes the parts that came from a data file, so that TeX sets them as they are.
fn to_tex(body: &[Letter], end: usize, display: bool) -> Formula {
    let (mut tex, mut sources) = (String::new(), Vec::new());
    let mut push = |part: &str, at: usize| {
        tex.push_str(part);
        sources.resize(tex.len(), at);
    };
    for run in body.chunk_by(|a, b| a.plain == b.plain) {
        let (open, close) = if run[0].plain { (r"{\text{", "}}") } else { ("", "") };
        push(open, run[0].at);
        let mut escaped = false;
        for &Letter { value, at, plain } in run {
            match printable(if value == '\n' { ' ' } else { value }) {
                Some('\\') if plain => push(r"\textbackslash{}", at),
                Some('^') if plain => push(r"\textasciicircum{}", at),
                Some('~') if plain => push(r"\textasciitilde{}", at),
                // TeX would drop the rest of the formula as a comment.
                Some('%') if !escaped => push(r"\%", at),
                Some('-') if plain => push("{-}", at),
                Some(value) if plain && "{}$&#_".contains(value) => push(&format!(r"\{value}"), at),
                Some(value) => push(value.encode_utf8(&mut [0; 4]), at),
                None => {}
            }
            escaped = value == '\\' && !plain && !escaped;
        }
        push(close, run[run.len() - 1].at);
    }
    sources.push(end);
    Formula { tex, display, sources }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::base::Origin;

    /// Shows maths in angle brackets and line breaks as bars.
    fn split(source: &str, plain: Option<Range<usize>>) -> String {
        let text = Text { source: source.into(), plain: Vec::from_iter(plain), origin: Origin(0) };
        let show = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Maths(formula) => format!("<{}>", formula.tex),
        };
        let lines = lines(&text).into_iter().map(|line| line.iter().map(show).collect::<String>());
        lines.collect::<Vec<_>>().join("|")
    }

    #[test]
    fn maths_follows_pandocs_rule() {
        for (source, expected) in [
            ("a $x$ b", "a <x> b"),
            ("$5 or $10", "$5 or $10"),
            ("$5-$10", "$5-$10"),
            ("$ x$", "$ x$"),
            ("$5 and $y$", "$5 and <y>"),
            (r"\$x\$", "$x$"),
            (r"$\$1$", r"<\$1>"),
            (r"$\nu$\nu", r"<\nu>|u"),
            (r"$\text{if $x$}$", r"<\text{if $x$}>"),
            (r"$\text{a$", r"<\text{a>"),
            ("$a$$b$", "<a><b>"),
            ("$$ x $$", "< x >"),
            ("$$", "$$"),
            (r"$5% 6\%$", r"<5\% 6\%>"),
            ("A_1'\u{7}", "A_1'"),
        ] {
            assert_eq!(split(source, None), expected);
        }
    }

    #[test]
    fn data_is_never_markup() {
        assert_eq!(split(r"$a$\n$b$", Some(0..5)), r"$a$\n<b>");
        assert_eq!(split("$x_a$}$", Some(3..6)), r"<x_{\text{a\$\}}}>");
    }
}
