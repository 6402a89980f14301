//! Writes outputs so that a reader only ever sees the whole old file or the whole new one.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use scenec::Folder;
use tempfile::TempPath;

use super::inputs::is_scene;

/// What becomes of a file that already holds the right bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfUnchanged {
    /// Its time stays the same, so nothing that watches it stirs.
    Leave,
    /// Its time is renewed, or Make would never take it for up to date.
    Rewrite,
}

/// Replaces the file's contents, creating its folder if need be, and says whether they changed.
pub fn file(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    stage(path, bytes, IfUnchanged::Leave)?.commit()
}

/// Replaces the text of a scene, which only the formatter may do. The file must still hold `old`.
pub fn scene(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let (target, metadata) = (Folder::resolve(path)?, fs::metadata(path)?);
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Renaming would replace even a file that may not be written.
    OpenOptions::new().write(true).open(&target)?;
    #[cfg(windows)]
    refuse_held(path)?;
    let folder = target.parent().unwrap_or(&target);
    let temporary = write_temporary(folder, new, Some(metadata.clone()))?;
    // Unlike a figure, a scene cannot be made again after a power cut.
    OpenOptions::new().write(true).open(&temporary)?.sync_all()?;
    if fs::read(&target)? != old {
        return Err(io::Error::other("it changed while it was being formatted"));
    }
    if can_stand_in(&temporary, &metadata) {
        return Staged::Replacement { temporary, target }.commit().map(drop);
    }
    let mut file = OpenOptions::new().write(true).open(&target)?;
    let written = file.write_all(new).and_then(|()| file.set_len(new.len() as u64));
    written.and_then(|()| file.sync_all()).or_else(|error| {
        let copy = temporary.keep()?;
        Err(io::Error::other(format!("{error}; its whole text is in {}", copy.display())))
    })
}

/// Gives a new file the owner of an old one. If it cannot, or the old has other names, only writing
/// in place keeps those.
#[cfg(unix)]
fn can_stand_in(new: &Path, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, chown};
    old.nlink() == 1 && chown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn can_stand_in(_: &Path, _: &Metadata) -> bool {
    true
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
pub fn stage(path: &Path, bytes: &[u8], if_unchanged: IfUnchanged) -> io::Result<Staged> {
    refuse_scene(path)?;
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        if old.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if !old.is_file() || names_open_file(path) {
            return Ok(Staged::Stream { target: path.to_owned(), bytes: bytes.to_vec() });
        }
        if if_unchanged == IfUnchanged::Leave
            && old.len() == bytes.len() as u64
            && fs::read(path).is_ok_and(|held| held == bytes)
        {
            return Ok(Staged::Unchanged);
        }
        #[cfg(windows)]
        refuse_held(path)?;
    }
    let target = Folder::resolve(path)?;
    let folder = target.parent().unwrap_or(&target);
    fs::create_dir_all(folder)?;
    Ok(Staged::Replacement { temporary: write_temporary(folder, bytes, old)?, target })
}

/// Keeps every output away from the author's scenes, whether or not this run reads them: neither the
/// path nor any link on the way to its file may be named like one.
pub fn refuse_scene(path: &Path) -> io::Result<()> {
    // Links that form a loop lead to no file, and the write itself fails on them.
    let Ok(real) = Folder::resolve(path) else { return Ok(()) };
    let names = iter::successors(Some(path.to_owned()), |link| {
        let folder = Folder::resolve(link.parent()?).ok()?;
        Some(folder.join(fs::read_link(folder.join(link.file_name()?)).ok()?))
    });
    let cause = match names.chain([real]).find(|name| is_scene(name)) {
        None => return Ok(()),
        Some(scene) if scene == path => "scenec never writes a .scene file".to_owned(),
        Some(scene) => {
            format!("it leads to {}; scenec never writes a .scene file", scene.display())
        }
    };
    Err(io::Error::other(cause))
}

/// Windows cannot replace a file that a viewer holds open, and says only "Access is denied". Asking
/// for the right to delete it tells the two apart, and does so before any output has changed.
#[cfg(windows)]
fn refuse_held(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE: u32 = 0x1_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match OpenOptions::new().access_mode(DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            Err(io::Error::other("another program has it open; close it there and try again"))
        }
        _ => Ok(()),
    }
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
            Self::Replacement { mut temporary, target } => {
                // Unlike tempfile's `persist`, this replaces a file on Windows under a reader that
                // allows it, such as an editor or a virus scanner.
                fs::rename(&temporary, target)?;
                temporary.disable_cleanup(true);
            }
            Self::Stream { target, bytes } => {
                stream(OpenOptions::new().append(true).open(target)?, &bytes)?;
            }
        }
        Ok(true)
    }
}
