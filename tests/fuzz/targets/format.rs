//! Any text, through the highlighter and the formatter.
#![no_main]

use scenec::{Class, Compiler, Source};
use scenec_fuzz::FILES;

/// Each coloured piece with its class, and then all but the spaces and the separators.
fn substance(text: &str) -> (Vec<(&str, Class)>, String) {
    let pieces = scenec::highlight(text);
    assert!(pieces.is_sorted_by(|left, right| left.range.end <= right.range.start));
    let is_kept = |c: &char| !c.is_whitespace() && !",;\u{200b}\u{2060}\u{feff}".contains(*c);
    let pieces = pieces.into_iter().map(|piece| (&text[piece.range], piece.class));
    (pieces.collect(), text.chars().filter(is_kept).collect())
}

/// Of the errors, whose hints may quote the text. The last statement fails, so nothing is drawn.
fn messages(text: &str) -> Vec<String> {
    let source = Source::new("<scene>", format!("{text}\n\nlet stop = [][0]"));
    let error = Compiler::new().files(&FILES).evaluate(source).err().expect("it ends in a mistake");
    error.diagnostics().iter().map(|it| it.message.replace([' ', '\t'], "")).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let before = substance(text);
    let Ok(formatted) = scenec::format(text) else { return };
    assert_eq!(before, substance(&formatted));
    assert_eq!(formatted, scenec::format(&formatted).unwrap());
    assert_eq!(messages(text), messages(&formatted));
});
