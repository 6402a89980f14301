//! Finds the text in a formula that must be shaped. TeX sets each character alone and from left to
//! right, which reverses Hebrew and breaks Arabic and the Indic scripts apart.

use std::ops::Range;

use harfrust::Script;

use super::runs::script_of;

/// Scripts that read properly one character at a time.
const SIMPLE_SCRIPTS: [Script; 8] = [
    Script::LATIN,
    Script::GREEK,
    Script::CYRILLIC,
    Script::HAN,
    Script::HIRAGANA,
    Script::KATAKANA,
    Script::BOPOMOFO,
    Script::HANGUL,
];

#[derive(Debug, PartialEq)]
pub struct Phrase {
    /// Bytes of the TeX.
    pub range: Range<usize>,
    pub text: String,
}

/// A character to be set, or else a piece of markup.
struct Token {
    range: Range<usize>,
    character: Option<char>,
    in_text_mode: bool,
}

fn is_complex(character: char) -> bool {
    script_of(character).is_some_and(|script| !SIMPLE_SCRIPTS.contains(&script))
}

/// In text mode a phrase is all that lies between two pieces of markup. In maths it is one word.
pub fn find(tex: &str) -> Vec<Phrase> {
    if !tex.chars().any(is_complex) {
        return Vec::new();
    }
    let may_join = |token: &Token| {
        let is_mark = |c: char| harfrust::unicode::script(c.into()) == Script::INHERITED;
        token.character.is_some_and(|c| token.in_text_mode || is_complex(c) || is_mark(c))
    };
    let tokens = tokenize(tex);
    let phrase = |tokens: &[Token]| {
        // TeX's own spaces stay on the side where they were typed.
        let is_inked = |token: &Token| token.character != Some(' ');
        let tokens =
            &tokens[tokens.iter().position(is_inked)?..=tokens.iter().rposition(is_inked)?];
        let text: String = tokens.iter().filter_map(|token| token.character).collect();
        let range = tokens[0].range.start..tokens[tokens.len() - 1].range.end;
        text.chars().any(is_complex).then_some(Phrase { range, text })
    };
    tokens.chunk_by(|a, b| may_join(a) && may_join(b)).filter_map(phrase).collect()
}

/// Whether the group after this command is in text mode.
fn takes_text(command: &str) -> bool {
    command.ends_with("box")
        || command.starts_with(r"\text") && ![r"\textstyle", r"\textcolor"].contains(&command)
}

fn tokenize(tex: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    // For each open group, the mode outside it and the command before it.
    let mut groups: Vec<(bool, &str)> = Vec::new();
    let (mut at, mut in_text_mode, mut command) = (0, false, "");
    while at < tex.len() {
        let (spelling, character) = next_token(&tex[at..]);
        tokens.push(Token { range: at..at + spelling.len(), character, in_text_mode });
        at += spelling.len();
        let before = std::mem::replace(&mut command, spelling);
        match spelling {
            " " => command = before,
            "$" | r"\(" | r"\)" => in_text_mode = !in_text_mode,
            "{" => {
                groups.push((in_text_mode, before));
                in_text_mode |= takes_text(before);
            }
            "}" => {
                let (outside, owner) = groups.pop().unwrap_or_default();
                in_text_mode = outside;
                // Its text is its second argument.
                if owner == r"\raisebox" {
                    command = r"\hbox";
                }
            }
            _ => {}
        }
    }
    tokens
}

/// The token that `tex` starts with, and the character that it stands for.
fn next_token(tex: &str) -> (&str, Option<char>) {
    let mut characters = tex.chars();
    let first = characters.next().unwrap_or_default();
    let (length, character) = match (first, characters.next()) {
        // A hyphen from a data file, kept from making a dash.
        _ if tex.starts_with("{-}") => (3, Some('-')),
        ('\\', Some(letter)) if letter.is_ascii_alphabetic() => {
            (tex.len() - tex[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic()).len(), None)
        }
        ('\\', Some(symbol)) => {
            (1 + symbol.len_utf8(), "{}$&#_% ".contains(symbol).then_some(symbol))
        }
        ('~', _) => (1, Some(' ')),
        _ => (first.len_utf8(), (!r"\{}$&#^_".contains(first)).then_some(first)),
    };
    (&tex[..length], character)
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    #[test]
    fn a_phrase_is_text_between_markup_or_a_word_in_maths() {
        for (tex, expected) in [
            (r"v_\text{ср} + 坐标", &[][..]),
            ("א + בג", &["א", "בג"]),
            (r"\text{ אב, גד 12! }x", &["אב, גד 12!"]),
            (r"\textrm {אב $ג + ד$ הו 1}", &["אב", "ג", "ד", "הו 1"]),
            (r"\raisebox{1pt}{א ב}{ג ד}", &["א ב", "ג", "ד"]),
            (r"{\text{אב{-}גד 5\%}}", &["אב-גד 5%"]),
            (r"\textstyle{א ב}\", &["א", "ב"]),
        ] {
            let found: Vec<_> = super::find(tex).into_iter().map(|phrase| phrase.text).collect();
            assert_eq!(found, expected, "{tex}");
        }
    }
}
