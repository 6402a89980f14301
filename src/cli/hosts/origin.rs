//! The pages on disk that a host's blocks came from.

use std::fs;
use std::path::{Path, PathBuf};

use scenec::blocks::{Originals, Place};

use super::fences;

/// The fenced blocks of some pages, to be matched in order with those that a host hands over.
pub struct FenceMatcher {
    /// Each block's text without spaces, its place, and whether it has been claimed.
    blocks: Vec<(String, Place, bool)>,
}

impl FenceMatcher {
    pub fn of(originals: &Originals) -> Self {
        let blocks = originals.pages().flat_map(|(file, text)| {
            let fences = fences::scan(text).fences.into_iter();
            fences.map(|fence| (without_spaces(&fence.text), fence.place_in(file), false))
        });
        Self { blocks: blocks.collect() }
    }

    /// The place of the next fenced block that says this. Asking again gives its next twin.
    pub fn claim(&mut self, text: &str) -> Option<Place> {
        let wanted = without_spaces(text);
        let twins = self.blocks.iter_mut().filter(|(text, ..)| *text == wanted);
        let (_, place, claimed) = twins.min_by_key(|(.., claimed)| *claimed)?;
        *claimed = true;
        Some(place.clone())
    }
}

/// Hosts expand tabs and trim lines, each in its own way.
fn without_spaces(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| line.split_whitespace().chain(["\n"])).collect()
}

/// The text of a regular file.
pub fn read_text(path: &Path) -> Option<String> {
    path.is_file().then(|| fs::read_to_string(path).ok()).flatten()
}

/// The path as an author at the working directory would type it.
pub fn shorten(path: &Path) -> PathBuf {
    let working = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(working).unwrap_or(path).to_owned()
}
