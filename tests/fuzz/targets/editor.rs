//! Any text, through every function of the editor at a few of its offsets.
#![no_main]

use std::path::Path;

use scenec::Severity;
use scenec::editor::{Document, Edit};
use scenec_fuzz::FILES;

const PATH: &str = "scene";
/// Each offset costs a dozen compilations.
const OFFSETS: usize = 3;

fn applied(text: &str, edits: &[Edit]) -> String {
    let mut text = text.to_owned();
    edits.iter().rev().for_each(|edit| text.replace_range(edit.place.range.clone(), &edit.text));
    text
}

fn errors(text: &str) -> usize {
    let found = Document::new(PATH, text).files(&FILES).check();
    found.iter().filter(|it| it.severity == Severity::Error).count()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let document = Document::new(PATH, text).files(&FILES);
    let is_in_text = |range| assert!(text.get(range).is_some());
    let is_here = |edit: &Edit| edit.place.file == Path::new(PATH);
    document.swatches().into_iter().for_each(|swatch| is_in_text(swatch.range));
    document.outline().into_iter().flat_map(|it| [it.name, it.statement]).for_each(is_in_text);
    let view = Some(document.set_view("view top")).filter(is_here);
    view.into_iter().for_each(|edit| is_in_text(edit.place.range));

    let seed =
        text.bytes().fold(0usize, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    for offset in (0..OFFSETS).map(|nth| (seed >> (16 * nth)) % (text.len() + 2)) {
        is_in_text(document.complete(offset).replaces);
        document.hover(offset).into_iter().for_each(|hover| is_in_text(hover.range));
        if let Some(signature) = document.signature(offset) {
            assert!(
                signature
                    .parameters
                    .iter()
                    .all(|it| signature.label.get(it.range.clone()).is_some())
            );
            assert!(signature.active.is_none_or(|active| active < signature.parameters.len()));
        }
        _ = (document.definition(offset), document.references(offset));
        // These are likely to collide with the scene's names, or with the language's.
        let name = ["a", "x", "t", "P", "red", "sin", "step", "box", "width", "none"][seed % 10];
        if let Ok(edits) = document.rename(offset, name)
            && edits.iter().all(is_here)
            && errors(text) == 0
        {
            assert_eq!(errors(&applied(text, &edits)), 0, "renaming at {offset} to {name}");
        }
    }
});
