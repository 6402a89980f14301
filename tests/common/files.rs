//! Files for a scene to read.

use std::path::Path;

use scenec::{FileError, Files};

/// Serves the same text under every name.
pub struct OneFile<'a>(pub &'a str);

impl Files for OneFile<'_> {
    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        Ok(self.0.into())
    }
}

/// The file system, with no root and no limit.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        Ok(std::fs::read(path)?)
    }
}
