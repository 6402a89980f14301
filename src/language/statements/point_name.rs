//! The label that `point A = P` gives.

use crate::language::syntax::PRIMES;
use crate::scene::Text;

/// Sets one letter, with any subscript and primes, as maths. Any other name stays as typed.
pub fn typeset_name(name: Text) -> Text {
    match formula(&name.source) {
        Some(formula) => Text { source: formula.into(), spoken: Some(name.source.clone()), ..name },
        None => name,
    }
}

fn formula(name: &str) -> Option<String> {
    let stem = name.trim_end_matches(PRIMES);
    let primes = "'".repeat(name[stem.len()..].chars().count());
    // Scripts with no capitals have no italics either, and one of their characters may be a word.
    let is_letter = |c: &char| c.is_uppercase() || c.is_lowercase();
    let letter = stem.chars().next().filter(is_letter)?;
    let subscript: Option<String> = match &stem[letter.len_utf8()..] {
        "" => return Some(format!("${letter}{primes}$")),
        "_" => None,
        rest => match rest.strip_prefix('_') {
            Some(rest) => rest
                .chars()
                .map(|c| Some(c).filter(|c| c.is_ascii_digit() || is_letter(c)))
                .collect(),
            None => rest
                .chars()
                .map(|c| ('₀'..='₉').zip('0'..='9').find(|it| it.0 == c).map(|it| it.1))
                .collect(),
        },
    };
    Some(format!("${letter}_{{{}}}{primes}$", subscript?))
}
