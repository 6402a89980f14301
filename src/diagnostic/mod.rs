//! Errors as users see them.

use std::path::PathBuf;

/// Why a scene did not compile. It displays as rustc's errors do.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.render(false))]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Each mistake that was found; never empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Every diagnostic with its source lines, in terminal colours if asked.
    pub fn render(&self, colored: bool) -> String {
        self.diagnostics.iter().map(|one| one.render(colored)).collect::<Vec<_>>().join("\n\n")
    }
}

/// One mistake.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// Where it is.
    pub location: Location,
    /// How to put it right.
    pub hints: Vec<String>,
    /// The calls and includes that led there, innermost first, each with a description.
    pub trace: Vec<(String, Location)>,
}

impl Diagnostic {
    /// The message with its source lines, in terminal colours if asked.
    pub fn render(&self, colored: bool) -> String {
        todo!()
    }
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}
