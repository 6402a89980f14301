//! `grammar.md` mentions everything in the tables.

use crate::language::functions::FUNCTIONS;
use crate::language::statements::{Key, STATEMENTS, STYLE_OPTIONS, VIEWS};
use crate::language::value::Cascade;

const GRAMMAR: &str = include_str!("../../../../grammar.md");

/// Whether `word` stands whole in one of the text's code spans.
fn mentions(text: &str, word: &str) -> bool {
    let mut spans = text.lines().flat_map(|line| line.split('`').skip(1).step_by(2));
    spans
        .any(|span| span.split(|c: char| !c.is_alphanumeric() && c != '_').any(|part| part == word))
}

#[test]
fn each_statement_has_a_row_with_its_own_options() {
    for statement in STATEMENTS.iter().chain(VIEWS) {
        let starts = [" ", "`"].map(|after| format!("| `{}{after}", statement.name));
        let rows =
            GRAMMAR.lines().filter(|line| starts.iter().any(|start| line.starts_with(start)));
        let rows = rows.collect::<Vec<_>>().join("\n");
        assert!(!rows.is_empty(), "`{}` has no row", statement.name);
        let is_shared =
            |key: &Key| STYLE_OPTIONS.contains(key) || [Key::At, Key::Offset].contains(key);
        for key in statement.keys() {
            let text = if is_shared(&key) { GRAMMAR } else { &rows };
            assert!(mentions(text, key.name()), "`{}` lacks `{}`", statement.name, key.name());
            for word in key.words().iter() {
                assert!(mentions(GRAMMAR, word), "`{}={word}` is missing", key.name());
            }
        }
    }
}

#[test]
fn each_function_and_style_is_there() {
    for name in FUNCTIONS.iter().map(|builtin| builtin.name) {
        assert!(GRAMMAR.contains(&format!("`{name}(")), "`{name}()` is missing");
    }
    for name in Cascade::BUILT_IN {
        assert!(mentions(GRAMMAR, name), "`{name}` is missing");
    }
}
