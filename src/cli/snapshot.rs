//! Copies of the files that a scene read, from which the same figure can be compiled later.

use std::path::Path;
use std::{fs, io};

use scenec::{FileError, Files};

use super::hosts::fingerprint;
use super::write;

/// Supplies each file as it was when it was first asked for.
pub struct Snapshot<'a> {
    /// The folder of copies, each named after the path that the scene gave.
    pub copies: &'a Path,
    pub originals: &'a dyn Files,
}

impl Files for Snapshot<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let copy = self.copies.join(fingerprint(path.as_os_str().as_encoded_bytes()));
        match fs::read(&copy) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let bytes = self.originals.read(path, limit)?;
                write::file(&copy, &bytes)?;
                Ok(bytes)
            }
            kept => Ok(kept?),
        }
    }
}
