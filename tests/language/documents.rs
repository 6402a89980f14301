//! Every `scene` block in the manual compiles with no warning, and the README shows the sample that it says it does.

use std::fs;
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;
use scenec::{Compiler, Figure, Folder, Source};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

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
            let body = body.map(without_option).collect::<Vec<_>>().join("\n");
            if info.split([' ', ',']).next() == Some("scene") {
                found.push((index + 1, body));
            }
        }
    }
    found
}

/// What a line of a block means to the compiler, which knows nothing of a host's options.
fn without_option(line: &str) -> String {
    match line.strip_prefix(":file: ") {
        Some(file) => format!("include \"{file}\""),
        None if line.starts_with(':') => String::new(),
        None => line.to_owned(),
    }
}

#[test]
fn every_example_compiles() {
    let root = Path::new(ROOT);
    let mut pages: Vec<PathBuf> = ["grammar.md", "README.md"].map(|name| root.join(name)).into();
    pages.extend(fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    let (mut count, mut errors) = (0, Vec::new());
    for page in pages {
        for (lines_before, scene) in blocks(&fs::read_to_string(&page).unwrap()) {
            let source = Source::new(&page, scene).embedded(lines_before, 0);
            let compiled = Compiler::new().files(&Folder::new(root)).compile(source);
            errors.extend(
                compiled.and_then(Figure::deny_warnings).err().map(|error| error.to_string()),
            );
            count += 1;
        }
    }
    assert!(errors.is_empty(), "{}", errors.join("\n\n"));
    assert!(count >= 10, "only {count} examples were found");
}

#[test]
fn the_readme_shows_a_sample_beside_its_figure_from_the_gallery() {
    let read = |name| fs::read_to_string(Path::new(ROOT).join(name)).unwrap();
    let (readme, gallery) = (read("README.md"), read("docs/gallery.md"));
    assert_eq!(blocks(&readme)[0].1, read("samples/torus-knot.scene").trim_end());

    let (_, entry) = gallery.split_once("samples/torus-knot.scene").unwrap();
    let picture = &entry[entry.find("<picture>").unwrap()..entry.find("</picture>").unwrap()];
    let picture = picture.replace("scene-figures/", "docs/scene-figures/");
    assert!(readme.contains(&picture), "README.md should hold {picture}</picture>");
}
