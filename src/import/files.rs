//! How a scene reaches the files that it names.

use crate::base::parallel::lock;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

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
    /// The path names a folder, a pipe or a device.
    #[error("it is not a regular file")]
    NotAFile,
    /// The scene was compiled without access to files.
    #[error("this scene was compiled without access to files")]
    Unavailable,
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Supplies nothing.
pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        Err(FileError::Unavailable)
    }
}

/// Supplies the regular files that lie under one folder once links are followed, and remembers
/// what it was asked for. Relative paths start from the working directory.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    requested: Mutex<BTreeSet<PathBuf>>,
}

impl Folder {
    /// Supplies the files under `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), requested: Mutex::default() }
    }

    /// The usual root for the scene at this path: the working directory if the scene is inside it,
    /// else the scene's own folder.
    pub fn around(scene: &Path) -> Self {
        let folder = scene.parent().unwrap_or(scene);
        let inside = match (Self::resolve(folder), Self::resolve(Path::new("."))) {
            (Ok(folder), Ok(working)) => folder.starts_with(working),
            _ => false,
        };
        Self::new(if inside { Path::new(".") } else { folder })
    }

    /// Every path asked for so far, sorted, including those that were missing or refused.
    pub fn requested(&self) -> Vec<PathBuf> {
        lock(&self.requested).iter().cloned().collect()
    }

    /// The absolute path that `path` leads to once links are followed, whether or not a file is
    /// there yet.
    pub fn resolve(path: &Path) -> io::Result<PathBuf> {
        const MOST_LINKS: usize = 40;
        let mut rest = Path::new(".").join(path);
        let mut real = match fs::canonicalize(&rest) {
            Ok(real) => return Ok(real),
            Err(_) if rest.is_absolute() => PathBuf::new(),
            Err(_) => fs::canonicalize(".")?,
        };
        let mut links = 0;
        loop {
            let mut parts = rest.components();
            let Some(part) = parts.next() else { return Ok(real) };
            let mut next = parts.as_path().to_owned();
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = real.pop(),
                Component::Prefix(_) => real.push(part),
                Component::RootDir | Component::Normal(_) => {
                    real.push(part);
                    // As much as exists is spelled the system's way, as the root is, so that the
                    // two compare: Windows adds `\\?\`, and undoes short names and changes of case.
                    if let Ok(existing) = fs::canonicalize(&real) {
                        real = existing;
                    } else if let Ok(target) = fs::read_link(&real) {
                        links += 1;
                        if links > MOST_LINKS {
                            return Err(io::Error::other("its links form a loop"));
                        }
                        real.pop();
                        next = target.join(next);
                    }
                }
            }
            rest = next;
        }
    }
}

impl Files for Folder {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        lock(&self.requested).insert(path.to_owned());
        let root = Self::resolve(&self.root)?;
        let real = Self::resolve(path)?;
        if !real.starts_with(&root) {
            return Err(FileError::OutsideRoot { root });
        }
        // Asked before opening, because opening a pipe waits for a writer.
        if !fs::metadata(&real)?.is_file() {
            return Err(FileError::NotAFile);
        }
        read_file(&real, limit)
    }
}

pub(crate) fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let file = File::open(path)?;
    read_within(&file, file.metadata()?.len(), limit)
}

/// A stream, or a file that is still growing, can be longer than `expected`.
pub(crate) fn read_within(
    reader: impl Read,
    expected: u64,
    limit: u64,
) -> Result<Vec<u8>, FileError> {
    if expected <= limit {
        let mut bytes = Vec::with_capacity(expected as usize);
        if reader.take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64 <= limit {
            return Ok(bytes);
        }
    }
    Err(FileError::TooLarge { limit })
}
