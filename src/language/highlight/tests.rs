//! Writes the words of the language's tables into the TextMate grammar and the Pygments lexer.
//! `BLESS=1 cargo test --lib highlight` brings them up to date.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;

use super::{Class, bare_words};
use crate::base::color::Color;
use crate::language::functions::FUNCTIONS;
use crate::language::statements::{OptionId, StatementSpec, Syntax, VIEWS};
use crate::language::syntax::RESERVED;
use crate::language::value::{AXES, predefined_names};

fn lists() -> [(&'static str, BTreeSet<&'static str>); 4] {
    let transforms = StatementSpec::all().filter(|it| it.syntax == Syntax::Transform);
    let constants = (predefined_names().chain(["π", "τ", "transparent"]))
        .chain(StatementSpec::all().chain(VIEWS).flat_map(bare_words))
        .chain(VIEWS.iter().map(StatementSpec::view_kind))
        .chain(OptionId::ALL.iter().flat_map(|option| option.words()));
    [
        ("keywords", RESERVED.into_iter().chain(["step"]).collect()),
        ("transforms", transforms.map(|it| it.name).collect()),
        ("functions", FUNCTIONS.iter().map(|it| it.name).collect()),
        // The axes have rules of their own.
        ("constants", constants.filter(|word| !AXES.contains(word)).collect()),
    ]
}

/// `list` gives, for a list's name and words, what comes before it, its text and what ends it.
fn assert_current(file: &str, list: fn(&str, Vec<&str>) -> (String, String, &'static str)) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let written = fs::read_to_string(&path).unwrap();
    let mut current = written.clone();
    for (name, words) in lists() {
        let (opening, text, closing) = list(name, words.into_iter().collect());
        let start = current.find(&opening).expect(&opening) + opening.len();
        current.replace_range(start..start + current[start..].find(closing).unwrap(), &text);
    }
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, current).unwrap();
        panic!("blessed {file}; read the changes, then run again without BLESS");
    }
    assert_eq!(written, current, "run `BLESS=1 cargo test --lib highlight`");
}

#[test]
fn the_textmate_grammar_has_the_words_of_the_tables() {
    assert_current("packages/vscode/syntaxes/scene.tmLanguage.json", |name, words| {
        (format!("(?#{name})"), words.join("|"), ")")
    });
}

#[test]
fn the_pygments_lexer_has_the_words_of_the_tables() {
    assert_current("packages/python/scenec/lexer.py", |name, words| {
        let mut lines = vec![String::new()];
        for word in words {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < 100 => *line += &format!(" {word}"),
                _ => lines.push(format!(" {word}")),
            }
        }
        let text = lines.iter().map(|line| format!("{}\n", line.trim())).collect();
        (format!("_{} = \"\"\"\n", name.to_uppercase()), text, "\"\"\"")
    });
}

#[test]
fn every_colour_can_be_read_on_a_listing_s_usual_ground() {
    // What WCAG asks of small text.
    const LEAST_CONTRAST: f64 = 4.5;
    for class in Class::ALL {
        for (hex, ground) in class.colors().into_iter().zip([0xf2f2f2, 0x2b303b]) {
            let contrast = Color::from_digits(&hex[1..]).unwrap().contrast(Color::hex(ground));
            assert!(contrast >= LEAST_CONTRAST, "{hex}: {contrast}");
        }
    }
}
