//! A scene's text and where it came from.

use std::path::PathBuf;

/// A scene to compile.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
    pub(crate) lines_before: usize,
    pub(crate) columns_before: usize,
}

impl Source {
    /// Diagnostics name `path`, and files that the scene names are sought beside it.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: text.into(), lines_before: 0, columns_before: 0 }
    }

    /// For a block inside a page: how many lines precede it, and how far each of its lines was
    /// indented, so that diagnostics point into the page.
    pub fn embedded(self, lines_before: usize, columns_before: usize) -> Self {
        Self { lines_before, columns_before, ..self }
    }
}
