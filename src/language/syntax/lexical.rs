//! Spaces, comments, words and literals.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, digit0, digit1, hex_digit1, one_of, satisfy};
use nom::combinator::{fail, not, opt};
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::{ExprKind, Locator, Name, ParseFailure, Parsed};
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::base::wording::abridged;
use crate::base::{Fault, paper};

pub const MINUS: [char; 2] = ['-', '−'];
pub const PRIMES: [char; 2] = ['\'', '′'];
pub const RESERVED: [&str; 8] = ["if", "then", "else", "and", "or", "not", "for", "in"];

/// Any space that does not end a line, the invisible ones that come with pasted text included.
pub fn is_blank(c: char) -> bool {
    (c.is_whitespace() && c != '\n') || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

fn starts_word(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

pub fn continues_word(c: char) -> bool {
    let combining = matches!(c, '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ff}');
    starts_word(c) || c.is_ascii_digit() || combining || matches!(c, '₀'..='₉')
}

pub fn to_line_end(input: &str) -> &str {
    &input[input.find('\n').unwrap_or(input.len())..]
}

/// Skips what separates the words of a statement: blanks, a comment, and a `\` that ends a line.
/// Line ends go too if `bracketed`.
#[inline]
pub fn skip_space(input: &str, bracketed: bool) -> &str {
    let stops = |byte: &u8| matches!(byte, b'"' | b'$'..=b'[' | b']'..=b'~');
    match input.as_bytes() {
        [first, ..] if stops(first) => input,
        [b' ', second, ..] if stops(second) => &input[1..],
        [b'\n', ..] if !bracketed => input,
        _ => skip_some_space(input, bracketed),
    }
}

fn skip_some_space(mut input: &str, bracketed: bool) -> &str {
    loop {
        input = input.trim_start_matches(is_blank);
        input = match input.as_bytes().first() {
            Some(b'\n') if bracketed => &input[1..],
            Some(b'#') if hex_color(input).is_none() => to_line_end(input),
            Some(b'\\') => match input[1..].trim_start_matches(is_blank) {
                rest if rest.is_empty() || rest.starts_with(['\n', '#']) => {
                    to_line_end(rest).get(1..).unwrap_or("")
                }
                _ => return input,
            },
            _ => return input,
        };
    }
}

/// Skips blank lines and comments where a keyword is next, so that no `#` is a colour.
pub fn skip_lines(mut input: &str) -> &str {
    loop {
        input = skip_space(input, true);
        if !input.starts_with('#') {
            return input;
        }
        input = to_line_end(input);
    }
}

/// The text that `parser` takes. nom's own `recognize` compares addresses, and so loses the digits
/// that `digit0` finds at the very end of the input.
fn recognize<'a>(
    mut parser: impl Parser<&'a str, Error = ParseFailure>,
) -> impl FnMut(&'a str) -> Parsed<'a, &'a str> {
    move |input| parser.parse(input).map(|(rest, _)| (rest, &input[..input.len() - rest.len()]))
}

/// Most of what is asked about is no word, or one in plain ASCII, and is told by its bytes.
#[inline]
pub fn word(input: &str) -> Parsed<'_, &str> {
    match input.as_bytes().first() {
        Some(b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..) => {}
        _ => return fail().parse(input),
    }
    match input.bytes().position(|byte| !(byte.is_ascii_alphanumeric() || byte == b'_')) {
        Some(end) if matches!(input.as_bytes()[end], b'\'' | 0x80..) => any_word(input),
        end => Ok(input.take_split(end.unwrap_or(input.len()))),
    }
}

fn any_word(input: &str) -> Parsed<'_, &str> {
    let primes = take_while(|c| PRIMES.contains(&c));
    recognize((satisfy(starts_word), take_while(continues_word), primes)).parse(input)
}

/// The first word of a text that may start with brackets.
pub fn first_word(text: &str) -> &str {
    word(text.trim_start_matches(|c| !starts_word(c))).map_or("", |(_, word)| word)
}

pub fn is_reserved(word: &str) -> bool {
    RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(word))
}

#[inline]
pub fn name(input: &str, locator: Locator) -> Parsed<'_, Name<'_>> {
    word(input).map(|(rest, text)| (rest, Name { text, span: locator.first(input, text.len()) }))
}

/// What follows `keyword`, if the input starts with that whole word in any case.
#[inline]
pub fn after_keyword<'a>(input: &'a str, keyword: &str) -> Option<&'a str> {
    input.as_bytes().first().filter(|first| first.eq_ignore_ascii_case(&keyword.as_bytes()[0]))?;
    let (start, rest) = input.split_at_checked(keyword.len())?;
    let whole = || !rest.starts_with(|c| continues_word(c) || PRIMES.contains(&c));
    (start.eq_ignore_ascii_case(keyword) && whole()).then_some(rest)
}

/// Finds a single `=` after any blanks, and gives the text from there on.
pub fn find_equals(input: &str) -> Option<&str> {
    let at = skip_space(input, false);
    let parsed: Parsed<_> = terminated(char('='), not(char('='))).parse(at);
    parsed.is_ok().then_some(at)
}

/// Whether a statement that has been read this far is over.
pub fn ends_statement(input: &str) -> bool {
    matches!(input.as_bytes(), [] | [b'\n' | b';' | b'}', ..])
}

/// A point of plain numbers on one line. Generated scenes are mostly these, so they get a short cut
/// past the expression parser, which reads the same text the same way.
pub fn coordinates(input: &str) -> Option<(&str, Vec3)> {
    let (mut rest, mut point) = (input.strip_prefix('(')?, Vec3::ZERO);
    for axis in 0..3 {
        rest = rest.strip_prefix(' ').unwrap_or(rest);
        let length = rest.bytes().position(|byte| !matches!(byte, b'0'..=b'9' | b'.' | b'-'))?;
        point[axis] = rest[..length].parse().ok().filter(|number: &f64| number.is_finite())?;
        match rest.as_bytes()[length] {
            b',' => rest = &rest[length + 1..],
            b')' if axis > 0 => return Some((&rest[length + 1..], point)),
            _ => break,
        }
    }
    None
}

/// A number, with its unit if it is an angle or a length. `1..5` is not `1.` and `.5`.
pub fn number(input: &str) -> Parsed<'_, Result<ExprKind<'_>, Fault>> {
    let fraction = (char('.'), not(char('.')), digit0);
    let mantissa = alt((recognize((digit1, opt(fraction))), recognize((char('.'), digit1))));
    let exponent = (satisfy(|c| c == 'e' || c == 'E'), opt(one_of("+-−")), digit1);
    (recognize((mantissa, opt(exponent))), opt(alt((word, tag("°")))))
        .map(|(digits, unit)| quantity(digits, unit))
        .parse(input)
}

fn quantity<'a>(digits: &str, unit: Option<&str>) -> Result<ExprKind<'a>, Fault> {
    let finite = |value: Option<f64>| {
        value.filter(|it| it.is_finite()).ok_or_else(|| Fault::new("this number is too large"))
    };
    let value = finite(digits.parse().or_else(|_| digits.replace('−', "-").parse()).ok())?;
    let Some(unit) = unit else { return Ok(ExprKind::Number(value)) };
    let lower = unit.to_lowercase();
    if let Some((_, size)) = paper::UNITS.iter().find(|known| known.0 == lower) {
        return Ok(ExprKind::Length { pixels: finite(Some(value * size))?, is_on_paper: true });
    }
    let hint = match lower.as_str() {
        "px" => return Ok(ExprKind::Length { pixels: value, is_on_paper: false }),
        "deg" | "°" => return Ok(ExprKind::Angle(value.to_radians())),
        "rad" => return Ok(ExprKind::Angle(value)),
        "º" | "degree" | "degrees" => format!("write `{digits}deg` or `{digits}°`"),
        "inch" | "inches" => format!("write `{digits}in`"),
        "m" => format!("scene units are free, so write `{digits}`; to multiply, `{digits}*{unit}`"),
        "em" | "ex" | "pc" | "bp" | "km" | "ft" => {
            "a length on the page is in `mm`, `cm`, `in`, `pt` or `px`; scene units are free".into()
        }
        word if is_reserved(word) => format!("put a space before `{unit}`"),
        _ => format!("to multiply, write `{}*{}`", abridged(digits), abridged(unit)),
    };
    let message = format!("`{}` is not a unit of angle or of length", abridged(unit));
    Err(Fault::new(message).hint(hint))
}

/// `#` and exactly 3, 4, 6 or 8 hex digits, with the text after them.
pub fn hex_color(input: &str) -> Option<(&str, Color)> {
    let whole = terminated(hex_digit1, not(satisfy(continues_word)));
    let parsed: Parsed<&str> = preceded(char('#'), whole).parse(input);
    let (rest, digits) = parsed.ok()?;
    Some((rest, Color::from_digits(digits)?))
}

/// What stands between two quotes on one line, with the text after them.
pub fn string(input: &str) -> Option<(&str, &str)> {
    let inside = input.strip_prefix('"')?;
    let (at, end) = inside
        .match_indices(['"', '\n'])
        .find(|&(at, found)| found == "\n" || !inside[..at].ends_with('\\'))?;
    (end == "\"").then(|| (&inside[at + 1..], &inside[..at]))
}

/// The line that starts `input`, without the blanks that end it.
pub fn first_line(input: &str) -> &str {
    input[..input.len() - to_line_end(input).len()].trim_end_matches(is_blank)
}

pub fn ends_in_name(text: &str) -> bool {
    let text = text.trim_end_matches(PRIMES);
    let last_word = &text[text.trim_end_matches(continues_word).len()..];
    word(last_word).is_ok()
}
