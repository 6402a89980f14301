//! Wording that many messages share.

use std::borrow::Cow;

/// In characters: half a terminal's line.
const LONGEST_QUOTE: usize = 40;
/// A hint lists up to this many names, which fill about two lines.
pub const MOST_LISTED: usize = 12;

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    if length > LONGEST_QUOTE {
        return None;
    }
    let word = word.to_lowercase();
    // One slip in about three letters, as rustc allows.
    let allowed = (length + 1) / 3;
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// "`a`, `b` or `c`".
pub fn alternatives<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut quoted: Vec<_> = words.into_iter().map(|w| format!("`{}`", abridged(w))).collect();
    let last = quoted.pop().unwrap_or_default();
    if quoted.is_empty() { last } else { format!("{} or {last}", quoted.join(", ")) }
}

/// A user's text, short enough to quote.
pub fn abridged(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

/// Text from a data file, short enough to quote and with its invisible characters spelled out.
pub fn escaped(text: &str) -> String {
    abridged(text).escape_debug().to_string()
}

/// "1 point", "2 points".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
