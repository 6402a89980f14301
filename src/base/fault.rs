use std::ops::Range;

use crate::base::limits::FACES_AND_SEGMENTS;

/// Stands for a place in the source, so that later stages can point at it without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(pub u32);

/// An error found after evaluation.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub message: String,
    pub hints: Vec<String>,
    pub origin: Option<Origin>,
    /// The bytes at fault within the label text that `origin` stands for.
    pub within_text: Option<Range<usize>>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hints: Vec::new(), origin: None, within_text: None }
    }

    /// `subject` would need more faces and segments than a figure may have.
    pub fn too_many_faces(subject: &str) -> Self {
        let millions = FACES_AND_SEGMENTS / 1_000_000;
        Self::new(format!("{subject} is past the limit of {millions} million faces and segments"))
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Puts `context`, such as a place in a data file, in front of the message.
    pub fn prefixed(mut self, context: impl std::fmt::Display) -> Self {
        self.message = format!("{context}{}", self.message);
        self
    }

    /// Attaches a place, unless an inner function already has.
    pub fn at(mut self, origin: Origin) -> Self {
        self.origin.get_or_insert(origin);
        self
    }
}
