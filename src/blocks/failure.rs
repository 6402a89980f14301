//! Why a block has no figure.

use super::origin::Place;
use crate::language::diagnostic::Error;

/// One reason. It displays as the command prints it.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The scene does not compile.
    #[error(transparent)]
    Scene(#[from] Error),
    /// The block is wrongly written, and this is where.
    #[error("error: {}", .0.told_at(.1))]
    Block(Mistake, Place),
    /// Something that has no place in a page, such as a failed write.
    #[error("error: {0}")]
    Other(String),
}

/// What went wrong with one block, or with several, in the order written.
pub type Failures = Vec<Failure>;

/// Every result, or every failure.
pub fn gather<T>(results: Vec<Result<T, Failures>>) -> Result<Vec<T>, Failures> {
    let (mut good, mut bad) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => good.push(value),
            Err(failures) => bad.extend(failures),
        }
    }
    if bad.is_empty() { Ok(good) } else { Err(bad) }
}

/// A fault in how a block is written.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// Counted from the block's first line; the opening fence is [`OPENING_LINE`].
    pub line: isize,
    pub message: String,
    /// Empty if there is none.
    pub hint: String,
    /// The option that a misspelt one most likely meant.
    pub meant: Option<&'static str>,
}

pub const OPENING_LINE: isize = -1;

impl Mistake {
    pub fn new(line: isize, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { line, message: message.into(), hint: hint.into(), meant: None }
    }

    /// The message, its place and the hint, without the word "error" or "warning".
    pub fn told_at(&self, place: &Place) -> String {
        let help = if self.hint.is_empty() { "" } else { "\n  = help: " };
        format!("{}\n --> {place}{help}{}", self.message, self.hint)
    }
}
