//! The files that a scene may read, as the editor has them.

use std::path::{Path, PathBuf};

use scenec::editor::verbatim;
use scenec::{FileError, Files, Folder};

use crate::cli::inputs::real;

/// The files under a root, with the open documents in place of what was saved of them.
pub struct Overlay<'a> {
    root: PathBuf,
    saved: Folder,
    unsaved: Vec<(&'a Path, &'a str)>,
}

impl<'a> Overlay<'a> {
    pub fn new(root: &Path, unsaved: Vec<(&'a Path, &'a str)>) -> Self {
        Self { root: real(root), saved: Folder::new(root), unsaved }
    }

    pub fn allows(&self, path: &Path) -> bool {
        real(path).starts_with(&self.root)
    }
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let wanted = real(path);
        match self.unsaved.iter().find(|open| open.0 == wanted && self.allows(path)) {
            Some((_, text)) => Ok(verbatim(text)),
            None => self.saved.read(path, limit),
        }
    }
}
