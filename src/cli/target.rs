//! Where an output goes.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use scenec::Folder;

use super::inputs::is_dash;
use super::report::Failure;
use super::write::{self, IfUnchanged, Staged};

const FRAME_NUMBER: &[u8] = b"{n}";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Stdout,
    File(PathBuf),
}

impl Target {
    pub fn named(path: &Path) -> Self {
        if is_dash(path) || path == Path::new("/dev/stdout") {
            Self::Stdout
        } else {
            Self::File(path.to_owned())
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::File(path) => Some(path),
        }
    }

    /// The same for every spelling of one place.
    pub fn resolved(&self) -> Self {
        let real = self.path().and_then(|path| Folder::resolve(path).ok());
        real.map_or_else(|| self.clone(), Self::File)
    }

    pub fn numbers_frames(&self) -> bool {
        let bytes = self.path().map_or(&[][..], |path| path.as_os_str().as_encoded_bytes());
        bytes.windows(FRAME_NUMBER.len()).any(|window| window == FRAME_NUMBER)
    }

    /// Puts the frame's number for each `{n}`, padded so that the names sort in order.
    pub fn numbered(&self, frame: usize, count: usize) -> Self {
        let Self::File(pattern) = self else { return Self::Stdout };
        let width = count.saturating_sub(1).to_string().len();
        let mut name = Vec::new();
        for &byte in pattern.as_os_str().as_encoded_bytes() {
            name.push(byte);
            if name.ends_with(FRAME_NUMBER) {
                name.truncate(name.len() - FRAME_NUMBER.len());
                name.extend(format!("{frame:0width$}").bytes());
            }
        }
        // SAFETY: these are an `OsStr`'s own bytes, with some ASCII exchanged for other ASCII.
        Self::File(unsafe { OsString::from_encoded_bytes_unchecked(name) }.into())
    }

    pub fn refuse_scene(&self) -> Result<(), Failure> {
        self.path().map_or(Ok(()), write::refuse_scene).map_err(|error| self.failure(error))
    }

    pub fn stage(&self, bytes: &[u8], if_unchanged: IfUnchanged) -> Result<Staged, Failure> {
        match self {
            Self::Stdout => Ok(Staged::Stdout(bytes.to_vec())),
            Self::File(path) => {
                write::stage(path, bytes, if_unchanged).map_err(|error| self.failure(error))
            }
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let staged = self.stage(bytes, IfUnchanged::Leave)?;
        staged.commit().map(drop).map_err(|error| self.failure(error))
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::Other(format!("cannot write {self}: {cause}"))
    }
}

impl Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stdout => formatter.write_str("standard output"),
            Self::File(path) => path.display().fmt(formatter),
        }
    }
}
