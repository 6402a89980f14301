//! Holds the source to the order of folders that `docs/architecture.md` describes.

mod inner;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;

/// Each may use only those before it.
const PIPELINE: [&str; 16] = [
    "base",
    "import",
    "scene",
    "language",
    "editor",
    "view",
    "drawing",
    "model",
    "text",
    "shapes",
    "visibility",
    "paint",
    "layout",
    "output",
    "blocks",
    "cli",
];

/// The library's own face, which the folders after `output` stand on.
const LIBRARY: [&str; 3] = ["Compiler", "evaluated", "figure"];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The code under a folder, without its tests, which may run the whole pipeline.
fn code_in(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().is_some_and(|name| name == "tests") {
        } else if path.is_dir() {
            files.extend(code_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            files.push((path, code.join("\n")));
        }
    }
    files
}

/// What follows each `crate::`, and each run of `super::` that climbs out of a top folder. A group
/// in braces gives an empty name, which is in no folder's list, so none can hide an import.
fn top_level_names(code: &str, depth: usize) -> BTreeSet<&str> {
    let to_root = "super::".repeat(depth);
    let paths = code.split("crate::").skip(1).chain(code.split(&*to_root).skip(1));
    paths.filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

/// Each file of a top folder, with the top-level names that it uses.
fn imports(folder: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for (path, code) in code_in(&source().join(folder)) {
        let parts = path.strip_prefix(source()).unwrap().components().count();
        let depth = parts - usize::from(path.ends_with("mod.rs"));
        found.extend(
            top_level_names(&code, depth).iter().map(|name| (path.clone(), name.to_string())),
        );
    }
    found
}

#[test]
fn the_folders_are_the_pipeline() {
    let entries = fs::read_dir(source()).unwrap().map(|entry| entry.unwrap().path());
    let folders: BTreeSet<String> = (entries.filter(|path| path.is_dir()))
        .map(|path| path.file_name().unwrap().to_string_lossy().into())
        .collect();
    assert_eq!(folders, PIPELINE.map(String::from).into());
}

#[test]
fn each_folder_uses_only_those_before_it() {
    for (index, folder) in PIPELINE.iter().enumerate() {
        let mut backward = imports(folder);
        backward.retain(|(_, name)| !PIPELINE[..=index].contains(&name.as_str()));
        if PIPELINE[..index].contains(&"output") {
            backward.retain(|(_, name)| !LIBRARY.contains(&name.as_str()));
        }
        assert_eq!(backward, []);
    }
}

#[test]
fn visibility_knows_nothing_of_colour() {
    for (path, code) in code_in(&source().join("visibility")) {
        for word in ["crate::drawing", "color::", "Coloring", ".pen", ".fill)", ".fill."] {
            assert!(!code.contains(word), "{} has `{word}`", path.display());
        }
    }
}

#[test]
fn the_manual_lists_the_folders_in_order() {
    let mut sections = include_str!("../../docs/architecture.md").split("\n## ");
    let rows = sections.find(|section| section.starts_with("Folders")).unwrap().lines();
    let listed: Vec<_> =
        rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(listed, PIPELINE);
}

#[test]
fn an_import_is_found_however_it_is_written() {
    let code =
        "use crate::paint::X; use crate::{a, b}; super::super::layout::f(); super::near::g()";
    assert_eq!(top_level_names(code, 2), ["", "layout", "paint"].into());
}
