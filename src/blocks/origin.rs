//! Finds where the author wrote a block.
//!
//! Hosts hand over text after expanding includes and removing front matter, or with no positions
//! at all, so the only place that is surely right is the one found in the files themselves.

use std::fmt;
use std::path::{Path, PathBuf};

/// Gives the text of a page or of another file of the site, if there is one.
pub type ReadText<'a> = &'a (dyn Fn(&Path) -> Option<String> + Sync);

/// Where a block's text, or one line of it, begins.
#[derive(Clone, Debug)]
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
}

impl Originals {
    /// Reads these pages and the files that they include, which are sought beside the including
    /// page, as mdBook does, and in `root`, as pymdownx.snippets does.
    pub fn read(pages: impl IntoIterator<Item = PathBuf>, root: &Path, read: ReadText) -> Self {
        const MOST_FILES: usize = 1000;
        let mut paths: Vec<PathBuf> = pages.into_iter().collect();
        let mut files = Vec::new();
        for next in 0..MOST_FILES {
            let Some(path) = paths.get(next).cloned() else { break };
            let Some(text) = read(&path) else { continue };
            for name in text.lines().filter_map(included_name) {
                for folder in [folder_of(&path), root] {
                    let candidate: PathBuf = folder.join(name).components().collect();
                    if !paths.contains(&candidate) {
                        paths.push(candidate);
                    }
                }
            }
            files.push((path, text));
        }
        Self { files }
    }

    /// Each file that was read, and its text.
    pub fn pages(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.files.iter().map(|(path, text)| (path.as_path(), text.as_str()))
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
    /// The place this many lines further on, or back.
    pub fn down(&self, lines: isize) -> Self {
        Self { lines_before: self.lines_before.saturating_add_signed(lines), ..self.clone() }
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The file in `{{#include FILE:anchor}}`, `--8<-- "FILE:anchor"`, `{{< include FILE >}}` or
/// `<!--@include: FILE#anchor-->`.
fn included_name(line: &str) -> Option<&str> {
    let openings = ["#include ", "--8<-- ", "{{< include ", "@include:"];
    let (_, rest) = openings.iter().find_map(|opening| line.split_once(opening))?;
    rest.trim_start_matches([' ', '"', '\''])
        .split([':', '{', '}', '#', '>', '"', '\''])
        .next()
        .map(|name| name.trim_end_matches('-').trim())
}

/// Whether a line, or several, hold nothing but indentation and quote marks.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(is_margin)
}

pub fn is_margin(letter: char) -> bool {
    letter.is_ascii_whitespace() || letter == '>'
}

fn says_the_same(written: &str, wanted: &str) -> bool {
    let mut rest = written.trim_start_matches('\u{feff}');
    for word in wanted.split_whitespace().rev() {
        let Some(shorter) = rest.trim_end().strip_suffix(word) else { return false };
        rest = shorter;
    }
    // A directive's text can start on its opening line.
    is_blank(rest) || rest.trim_end().ends_with("scene::")
}
