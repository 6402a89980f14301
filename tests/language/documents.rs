//! Every `scene` block in the manual compiles.

use std::fs;
use std::path::{Path, PathBuf};

use scenec::{Compiler, FileError, Files, Source};

use crate::memory::Memory;

/// The files that examples name when the page has none beside it.
const EXAMPLES: Memory = Memory(&[
    ("parts.scene", "def frame(O, s) { arrow O O + (s,0,0) }"),
    ("data.csv", "x,y,z,name\n0,0,1,a\n1,0,2,b\n0,1,3,c\n1,1,1,d\n"),
    ("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"),
]);

struct BesideThePage;

impl Files for BesideThePage {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        fs::read(path).or_else(|_| EXAMPLES.read(path.file_name().unwrap().as_ref(), limit))
    }
}

/// The text of each block that is fenced as `scene`, with the number of lines before it.
fn blocks(page: &str) -> Vec<(usize, String)> {
    let mut lines = page.lines().enumerate();
    let mut found = Vec::new();
    while let Some((index, line)) = lines.next() {
        let line = line.trim_start();
        let info = line.trim_start_matches('`');
        let fence = &line[..line.len() - info.len()];
        if fence.len() >= 3 && !info.contains('`') {
            let body = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != fence);
            // A host reads the `:name: value` lines.
            let body = body.map(|line| if line.starts_with(':') { "" } else { line });
            let body = body.collect::<Vec<_>>().join("\n");
            if info.split([' ', ',']).next() == Some("scene") {
                found.push((index + 1, body));
            }
        }
    }
    found
}

#[test]
fn every_example_compiles() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages: Vec<PathBuf> = ["grammar.md", "README.md"].map(|name| root.join(name)).into();
    pages.extend(fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    let (mut count, mut errors) = (0, Vec::new());
    for page in pages {
        for (lines_before, scene) in blocks(&fs::read_to_string(&page).unwrap()) {
            let source = Source::new(&page, scene).embedded(lines_before, 0);
            let compiled = Compiler::new().files(&BesideThePage).compile(source);
            errors.extend(compiled.err().map(|error| error.to_string()));
            count += 1;
        }
    }
    assert!(errors.is_empty(), "{}", errors.join("\n\n"));
    assert!(count >= 10, "only {count} examples were found");
}
