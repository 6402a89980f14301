//! Splits a label into lines of words and maths.

use std::ops::Range;

use crate::scene::Text;

#[derive(Debug, PartialEq)]
pub enum Span {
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

    /// With one character in place of each of these ranges of the TeX, which are in order.
    pub fn replacing(&self, replacements: impl Iterator<Item = (Range<usize>, char)>) -> Self {
        let (mut tex, mut sources, mut copied) = (String::new(), Vec::new(), 0);
        for (range, character) in replacements {
            tex += &self.tex[copied..range.start];
            sources.extend(&self.sources[copied..range.start]);
            tex.push(character);
            sources.resize(tex.len(), self.sources[range.start]);
            copied = range.end;
        }
        tex += &self.tex[copied..];
        sources.extend(&self.sources[copied..]);
        Self { tex, display: self.display, sources }
    }
}

#[derive(Clone, Copy)]
struct Character {
    value: char,
    at: usize,
    plain: bool,
}

fn characters(source: &str, plain_ranges: &[Range<usize>]) -> Vec<Character> {
    let mut plain = vec![false; source.len()];
    for range in plain_ranges {
        plain[range.clone()].fill(true);
    }
    source.char_indices().map(|(at, value)| Character { value, at, plain: plain[at] }).collect()
}

/// Text that is all maths, with no dollars round it.
pub fn as_formula(source: &str, plain: &[Range<usize>]) -> Formula {
    to_tex(&characters(source, plain), source.len(), false)
}

pub fn lines(text: &Text) -> Vec<Vec<Span>> {
    let characters = characters(&text.source, &text.plain);
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    let mut rest = &characters[..];
    while let Some(first) = rest.first() {
        let mut used = 1;
        if let Some((formula, length)) = formula(rest) {
            line.push(Span::Maths(formula));
            used = length;
        } else if starts(rest, r"\n") {
            lines.push(std::mem::take(&mut line));
            used = 2;
        } else if starts(rest, r"\$") {
            push_character(&mut line, '$');
            used = 2;
        } else if first.value == '\n' {
            lines.push(std::mem::take(&mut line));
        } else if let Some(value) = printable(first.value) {
            push_character(&mut line, value);
        }
        rest = &rest[used..];
    }
    lines.push(line);
    lines
}

fn printable(character: char) -> Option<char> {
    if character == '\t' { Some(' ') } else { (!character.is_control()).then_some(character) }
}

fn push_character(line: &mut Vec<Span>, character: char) {
    match line.last_mut() {
        Some(Span::Words(words)) => words.push(character),
        _ => line.push(Span::Words(character.into())),
    }
}

/// Whether the author typed `markup` here.
fn starts(characters: &[Character], markup: &str) -> bool {
    characters.len() >= markup.len()
        && markup
            .chars()
            .zip(characters)
            .all(|(mark, character)| character.value == mark && !character.plain)
}

/// The formula that opens here, and how many characters it takes. By Pandoc's rule, a single `$` has
/// no space on its inner side, and the closing one has no digit after it.
fn formula(characters: &[Character]) -> Option<(Formula, usize)> {
    let fence = ["$$", "$"].into_iter().find(|fence| starts(characters, fence))?;
    let inner = &characters[fence.len()..];
    let (body, closing) = inner.split_at(next_dollar(inner)?);
    let spaced = body.first()?.value.is_whitespace() || body.last()?.value.is_whitespace();
    let price = closing.get(1).is_some_and(|character| character.value.is_ascii_digit());
    let display = fence.len() == 2;
    let closes = if display { starts(closing, fence) } else { !spaced && !price };
    closes.then(|| (to_tex(body, closing[0].at, display), body.len() + 2 * fence.len()))
}

/// Finds the first `$` that is neither escaped nor inside braces, where it belongs to a formula
/// nested in `\text`, `\fbox` or their like.
fn next_dollar(characters: &[Character]) -> Option<usize> {
    let (mut at, mut depth, mut first_nested) = (0, 0, None);
    while let Some(character) = characters.get(at) {
        match character.value {
            _ if character.plain => {}
            '\\' => at += 1,
            '{' => depth += 1,
            '}' if depth > 0 => depth -= 1,
            '$' if depth == 0 => return Some(at),
            '$' => first_nested = first_nested.or(Some(at)),
            _ => {}
        }
        at += 1;
    }
    // An unclosed brace is a mistake for TeX to report.
    first_nested.filter(|_| depth > 0)
}

/// Quotes the parts that came from a data file, so that TeX sets them as they are.
fn to_tex(body: &[Character], end: usize, display: bool) -> Formula {
    let (mut tex, mut sources) = (String::new(), Vec::new());
    let mut push = |part: &str, at: usize| {
        tex.push_str(part);
        sources.resize(tex.len(), at);
    };
    for run in body.chunk_by(|a, b| a.plain == b.plain) {
        let (open, close) = if run[0].plain { (r"{\text{", "}}") } else { ("", "") };
        push(open, run[0].at);
        let mut escaped = false;
        for &Character { value, at, plain } in run {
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
        let text = Text { plain: Vec::from_iter(plain), ..Text::new(source, Origin(0)) };
        let show = |span: &Span| match span {
            Span::Words(words) => words.clone(),
            Span::Maths(formula) => format!("<{}>", formula.tex),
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
            (r"$\fbox {$x$ or {$y$}}$ $z$", r"<\fbox {$x$ or {$y$}}> <z>"),
            (r"$$\textrm{$x$}$$", r"<\textrm{$x$}>"),
            (r"$\{x$ and $y\}$", r"<\{x> and <y\}>"),
            ("$5 {or $x$}", "$5 {or <x>}"),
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
