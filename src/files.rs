//! How a scene reaches the files that it names.

use std::path::{Path, PathBuf};

/// Supplies the files that a scene includes or loads.
pub trait Files: Sync {
    /// Reads `path`, which is the name written in the scene joined to the folder of the file that
    /// wrote it. A file longer than `limit` bytes is refused unread.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError>;
}

/// Why a file could not be supplied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The file lies outside the folder that the scene may read.
    #[error("it lies outside the root, {}", root.display())]
    OutsideRoot {
        /// The folder that the scene may read.
        root: PathBuf,
    },
    /// The file is longer than its kind may be.
    #[error("it is past the limit of {} MiB", limit >> 20)]
    TooLarge {
        /// The most bytes allowed.
        limit: u64,
    },
    /// The scene was compiled without access to files.
    #[error("this scene was compiled without access to files")]
    Unavailable,
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Supplies nothing.
pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        Err(FileError::Unavailable)
    }
}
