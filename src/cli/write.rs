//! Writes outputs so that a reader only ever sees the whole old file or the whole new one.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use scenec::Folder;
use tempfile::TempPath;

/// Replaces the file's contents, creating its folder if need be, and says whether they changed.
pub fn file(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    stage(path, bytes)?.commit()
}

/// Writes to standard output. A reader that has gone away is no failure.
pub fn stdout(bytes: &[u8]) -> io::Result<()> {
    stream(io::stdout().lock(), bytes)
}

fn stream(mut sink: impl Write, bytes: &[u8]) -> io::Result<()> {
    match sink.write_all(bytes).and_then(|()| sink.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// A write that is ready to happen. Dropping it leaves the old output alone.
pub enum Staged {
    Unchanged,
    Stdout(Vec<u8>),
    Replacement {
        temporary: TempPath,
        target: PathBuf,
    },
    /// A device, a pipe or a file that the shell holds open: none can be replaced.
    Stream {
        target: PathBuf,
        bytes: Vec<u8>,
    },
}

/// Does all of a write that is likely to fail, without touching the old output.
pub fn stage(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        if old.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if !old.is_file() || names_open_file(path) {
            return Ok(Staged::Stream { target: path.to_owned(), bytes: bytes.to_vec() });
        }
        if old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|held| held == bytes) {
            return Ok(Staged::Unchanged);
        }
    }
    let target = Folder::resolve(path)?;
    let folder = target.parent().unwrap_or(&target);
    fs::create_dir_all(folder)?;
    Ok(Staged::Replacement { temporary: write_temporary(folder, bytes, old)?, target })
}

fn names_open_file(path: &Path) -> bool {
    ["/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|start| path.starts_with(start))
}

fn write_temporary(folder: &Path, bytes: &[u8], old: Option<Metadata>) -> io::Result<TempPath> {
    // Opened by hand to get the umask's permissions, where tempfile's own files are private.
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut temporary =
        tempfile::Builder::new().prefix(".scenec-").suffix(".tmp").make_in(folder, create)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    Ok(temporary.into_temp_path())
}

impl Staged {
    /// Puts the new contents in place, and says whether they differ from the old.
    pub fn commit(self) -> io::Result<bool> {
        match self {
            Self::Unchanged => return Ok(false),
            Self::Stdout(bytes) => stdout(&bytes)?,
            Self::Replacement { temporary, target } => temporary.persist(target)?,
            Self::Stream { target, bytes } => {
                stream(OpenOptions::new().append(true).open(target)?, &bytes)?;
            }
        }
        Ok(true)
    }
}
