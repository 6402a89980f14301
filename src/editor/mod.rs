//! Help for an editor: completion, hover, signatures, definitions, renaming and colour swatches.
//!
//! All of it comes from the parser, the compiler and the tables that define the language. Places
//! are byte offsets, and the text may be unfinished.
//!
//! ```
//! use scenec::editor::Document;
//!
//! let text = "box (0,0,0) (1,1,1) hidden=";
//! let offered = Document::new("cube.scene", text).complete(text.len());
//! assert!(offered.items.iter().any(|item| item.label == "dashed"));
//! ```

mod analysis;
mod complete;
mod cursor;
mod describe;
mod hover;
mod outline;
mod rename;
mod signature;
mod swatches;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub use complete::{Completion, Completions};
pub use hover::Hover;
pub use outline::Heading;
pub use rename::Refusal;
pub use signature::{Signature, SignatureParameter};
pub use swatches::{Swatch, spellings};

use crate::import::files::{Files, NoFiles};
pub use crate::language::compile::normalized;
use crate::language::diagnostic::Diagnostic;
use crate::language::eval::quick_check;
use crate::language::source::Source;

/// About ten milliseconds, and far more than a scene that is written by hand takes.
const QUICK_STEPS: u64 = 1_000_000;

/// A scene's text, as it stands in an editor.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    files: &'a dyn Files,
    neighbors: &'a [(PathBuf, String)],
}

impl<'a> Document<'a> {
    /// The files that the scene names are sought beside `path`.
    pub fn new(path: &'a (impl AsRef<Path> + ?Sized), text: &'a str) -> Self {
        Self { path: path.as_ref(), text, files: &NoFiles, neighbors: &[] }
    }

    /// Lets the scene read from `files`.
    pub fn files(self, files: &'a dyn Files) -> Self {
        Self { files, ..self }
    }

    /// Gives the path and the text of other scenes. One that includes this document lends it its
    /// names, and a rename reaches all that share the name.
    pub fn neighbors(self, neighbors: &'a [(PathBuf, String)]) -> Self {
        Self { neighbors, ..self }
    }

    /// The errors or, if there are none, the warnings that can be found in a few milliseconds.
    /// Compiling may find more: in a later frame, a `flow`, a `mesh` or the drawing, or after a
    /// long loop or a large table.
    pub fn check(&self) -> Vec<Diagnostic> {
        quick_check(self.source(), &analysis::SmallData(self.files), QUICK_STEPS)
    }

    /// The scene to compile, whose columns count the text as it stands.
    pub fn source(&self) -> Source {
        Source::new(self.path, verbatim(self.text))
    }
}

/// The bytes from which the compiler reads just this text. They start with a byte order mark for it
/// to drop, so that it keeps one of the text's own, and every offset stays true.
pub fn verbatim(text: &str) -> Vec<u8> {
    ["\u{feff}", text].concat().into()
}

/// Some bytes of a file's text. In a file that was read, a byte order mark is not counted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The file, with no `.` or needless `..` in its path.
    pub file: PathBuf,
    /// The bytes.
    pub range: Range<usize>,
}

/// A change to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What is replaced.
    pub place: Place,
    /// What replaces it.
    pub text: String,
}

/// What a word is, by which an editor may choose its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A statement, or a `def`.
    Statement,
    /// A word of the grammar, such as `then`.
    Keyword,
    /// An option, or a parameter that is named in a call.
    Option,
    /// A bare word that a statement or an option takes.
    Word,
    /// A value that the scene has named.
    Name,
    /// A value that the language has named.
    Constant,
    /// A function.
    Function,
    /// A colour.
    Color,
    /// A coordinate or a column, after a dot.
    Field,
}

#[cfg(test)]
mod tests;
