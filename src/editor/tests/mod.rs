//! In these scenes, `|` is the cursor.

mod completion;
mod help;
mod names;

use std::path::Path;

use super::*;
use crate::import::files::FileError;

struct Memory<'a>(&'a [(&'a str, &'a str)]);

impl Files for Memory<'_> {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        let found = self.0.iter().find(|file| Path::new(file.0) == normalized(path));
        found.map(|file| file.1.into()).ok_or(FileError::NotAFile)
    }
}

const FILES: Memory = Memory(&[
    ("parts.scene", "# A round pin.\ndef peg(P, h=1) { cylinder P P + (0,0,h) 0.1 }\n"),
    ("rain.csv", "month,depth,in mm\n1,20,a\n2,35,b\n"),
]);

fn at<T>(marked: &str, ask: impl FnOnce(Document, usize) -> T) -> T {
    let text = marked.replacen('|', "", 1);
    ask(Document::new("main.scene", &text).files(&FILES), marked.find('|').unwrap())
}

#[test]
fn no_offset_of_an_unfinished_scene_is_too_odd() {
    let whole = "\u{feff}# é\r\nlet f(θ, k=2) = [θ*i for i in 1..k]\ninclude \"parts.scene\"\n\
                 view orbit 1 2; rotate z 3 { peg (0,0).x h=f(1)[0] #f80 \"𝛼\" }\n";
    for end in (0..=whole.len()).filter(|&end| whole.is_char_boundary(end)) {
        let document = Document::new("main.scene", &whole[..end]).files(&FILES);
        for offset in [end.saturating_sub(3), end, end + 1] {
            let replaces = document.complete(offset).replaces;
            assert!(whole[..end].get(replaces).is_some());
            let hover = document.hover(offset);
            assert!(hover.is_none_or(|it| whole[..end].get(it.range).is_some()));
            _ = (document.signature(offset), document.definition(offset));
            _ = document.rename(offset, "q");
        }
        _ = (document.swatches(), document.outline(), document.set_view("view top"));
    }
}
