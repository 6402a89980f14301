use std::io::ErrorKind;
use std::path::Path;

use scenec::{Compiler, Error, Figure, FileError, Files, Source};

/// Files as pairs of a path and a text.
pub struct Memory<'a>(pub &'a [(&'a str, &'a str)]);

impl Files for Memory<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        match self.0.iter().find(|(name, _)| Path::new(name) == path) {
            Some((_, text)) if text.len() as u64 > limit => Err(FileError::TooLarge { limit }),
            Some((_, text)) => Ok(text.as_bytes().to_vec()),
            None => Err(FileError::Io(ErrorKind::NotFound.into())),
        }
    }
}

impl Memory<'_> {
    pub fn compile(&self, text: impl Into<Vec<u8>>) -> Result<Figure, Error> {
        Compiler::new().files(self).compile(Source::new("a.scene", text))
    }
}
