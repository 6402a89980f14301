//! Finds where the author wrote a block.
//!
//! Hosts hand over text after expanding includes and removing front matter, or with no positions
//! at all, so the only place that is surely right is the one found in the files themselves.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use super::fences;

/// Where a block's text, or one line of it, begins.
#[derive(Clone)]
pub struct Place {
    pub file: PathBuf,
    pub lines_before: usize,
    pub columns_before: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, lines_before, columns_before } = self;
        write!(out, "{}:{}:{}", file.display(), lines_before + 1, columns_before + 1)
    }
}

/// The files that a host may have read blocks from, likeliest first.
pub struct Originals {
    files: Vec<(PathBuf, String)>,
    /// Each fenced block's text without spaces, its place, and whether it has been claimed.
    blocks: Vec<(String, Place, bool)>,
}

impl Originals {
    /// Reads these pages and the files that they include, which are sought beside the including
    /// page, as mdBook does, and in `root`, as pymdownx.snippets does.
    pub fn read(pages: impl IntoIterator<Item = PathBuf>, root: &Path) -> Self {
        const MOST_FILES: usize = 1000;
        let mut paths: Vec<PathBuf> = pages.into_iter().collect();
        let mut files = Vec::new();
        for next in 0..MOST_FILES {
            let Some(path) = paths.get(next).cloned() else { break };
            let text = path.is_file().then(|| fs::read_to_string(&path).ok()).flatten();
            let Some(text) = text else { continue };
            for name in text.lines().filter_map(included_name) {
                for candidate in [folder_of(&path).join(name), root.join(name)] {
                    if !paths.contains(&candidate) {
                        paths.push(candidate);
                    }
                }
            }
            files.push((path, text));
        }
        let blocks = files.iter().flat_map(|(file, text)| {
            fences::scan(text)
                .fences
                .into_iter()
                .map(|fence| (without_spaces(&fence.text), Place::of(file, &fence), false))
        });
        Self { blocks: blocks.collect(), files }
    }

    /// The place of the next fenced block that says this. Asking again gives its next twin.
    pub fn claim(&mut self, text: &str) -> Option<Place> {
        let wanted = without_spaces(text);
        let twins = self.blocks.iter_mut().filter(|(text, ..)| *text == wanted);
        let (_, place, claimed) = twins.min_by_key(|(.., claimed)| *claimed)?;
        *claimed = true;
        Some(place.clone())
    }

    /// Where all of these lines stand together, in any kind of page: in the likeliest file, as near
    /// as can be to line `near`.
    pub fn find(&self, text: &str, near: usize) -> Option<Place> {
        let wanted: Vec<&str> = text.trim_end().lines().collect();
        let first = wanted.iter().position(|line| !line.trim().is_empty())?;
        self.files.iter().find_map(|(file, written)| {
            let written: Vec<&str> = written.lines().collect();
            let runs = written.windows(wanted.len()).enumerate();
            let (lines_before, run) = runs
                .filter(|(_, run)| run.iter().zip(&wanted).all(|(a, b)| says_the_same(a, b)))
                .min_by_key(|(index, _)| index.abs_diff(near))?;
            let width = |line: &str| line.trim_end().chars().count();
            let columns_before = width(run[first]).saturating_sub(width(wanted[first]));
            Some(Place { file: file.clone(), lines_before, columns_before })
        })
    }
}

impl Place {
    pub fn of(file: &Path, fence: &fences::Fence) -> Self {
        Self { file: file.into(), lines_before: fence.line, columns_before: fence.columns_before }
    }

    /// The place this many lines further on, or back.
    pub fn down(&self, lines: isize) -> Self {
        Self { lines_before: self.lines_before.saturating_add_signed(lines), ..self.clone() }
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The path as an author at the working directory would type it.
pub fn shorten(path: &Path) -> PathBuf {
    let working = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(working).unwrap_or(path).to_owned()
}

/// The file in `{{#include FILE:anchor}}`, `--8<-- "FILE:anchor"` or `{{< include FILE >}}`.
fn included_name(line: &str) -> Option<&str> {
    let openings = ["#include ", "--8<-- ", "{{< include "];
    let (_, rest) = openings.iter().find_map(|opening| line.split_once(opening))?;
    rest.trim_start_matches([' ', '"', '\''])
        .split([':', '}', '>', '"', '\''])
        .next()
        .map(str::trim)
}

/// Hosts expand tabs and trim lines, each in its own way.
fn without_spaces(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| line.split_whitespace().chain(["\n"])).collect()
}

fn says_the_same(written: &str, wanted: &str) -> bool {
    let mut rest = written.trim_start_matches('\u{feff}');
    for word in wanted.split_whitespace().rev() {
        let Some(shorter) = rest.trim_end().strip_suffix(word) else { return false };
        rest = shorter;
    }
    // A directive's text can start on its opening line.
    fences::is_blank(rest) || rest.trim_end().ends_with("scene::")
}
