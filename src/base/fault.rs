//! The one type for what went wrong, from reading a file to writing a picture.

use std::fmt::Display;
use std::ops::{Deref, DerefMut, Range};

use crate::base::limits::{FACES_AND_SEGMENTS, NESTING};

/// Stands for a place in the source and the calls that led to it, so that drawing can point there
/// without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(pub u32);

/// A run of bytes in the one numbering that all of a scene's source files share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// An error or a warning on its way to becoming a diagnostic. It dereferences to its details, which
/// are boxed so that results stay small on the paths that succeed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", details.message)]
pub struct Fault {
    pub origin: Option<Origin>,
    pub details: Box<FaultDetails>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FaultDetails {
    pub message: String,
    pub hints: Vec<String>,
    /// A misspelt word, and what was most likely meant.
    pub correction: Option<(String, String)>,
    /// The bytes at fault within the label text that the origin stands for.
    pub within_text: Option<Range<usize>>,
    /// Known at once to the language, and found from the origin for a later step.
    pub span: Option<Span>,
    /// The calls that led to the span, innermost first.
    pub trace: Vec<Span>,
    pub effect: Effect,
}

/// What a fault does to the evaluation that meets it. Any fault ends a later step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    /// Follows from something that is reported elsewhere, or is only a gap in a sampled shape.
    Silent,
    /// A value is a missing cell. A shape is left out with a warning, and anything else is an error.
    Missing,
    /// The statement is abandoned and the search for mistakes goes on.
    #[default]
    SkipsStatement,
    /// A limit: nothing more is tried.
    Fatal,
    /// The limit on nesting, which a deeper stack may yet satisfy.
    TooDeep,
}

/// Something that says where a fault is.
pub trait Place {
    fn attach_to(self, fault: &mut Fault);
}

impl Place for Origin {
    fn attach_to(self, fault: &mut Fault) {
        fault.origin.get_or_insert(self);
    }
}

impl Place for Span {
    fn attach_to(self, fault: &mut Fault) {
        fault.span.get_or_insert(self);
    }
}

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        let details = FaultDetails { message: message.into(), ..FaultDetails::default() };
        Self { origin: None, details: details.into() }
    }

    pub fn silent() -> Self {
        Self::new("").with_effect(Effect::Silent)
    }

    /// Says that `what`, which ends in a verb, is past the limit of `limit`.
    pub fn limit(what: &str, limit: impl Display) -> Self {
        Self::new(format!("{what} past the limit of {limit}")).with_effect(Effect::Fatal)
    }

    pub fn too_deep(what: &str) -> Self {
        Self::limit(what, format_args!("{NESTING} levels of nesting or recursion"))
            .with_effect(Effect::TooDeep)
    }

    pub fn face_limit(what: &str) -> Self {
        let millions = FACES_AND_SEGMENTS / 1_000_000;
        Self::limit(what, format_args!("{millions} million faces and segments"))
    }

    /// `subject` would need more faces and segments than a figure may have.
    pub fn too_many_faces(subject: &str) -> Self {
        Self::face_limit(&format!("{subject} is"))
    }

    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effect = effect;
        self
    }

    pub fn is_fatal(&self) -> bool {
        matches!(self.effect, Effect::Fatal | Effect::TooDeep)
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Adds a hint only where there is none yet.
    pub fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.hints.is_empty() { self.hint(hint) } else { self }
    }

    /// Adds a did-you-mean for `written`, if there is a candidate.
    pub fn suggest(mut self, written: &str, candidate: Option<&str>) -> Self {
        let Some(meant) = candidate else { return self };
        self.correction = Some((written.into(), meant.into()));
        self.hint(format!("did you mean `{meant}`?"))
    }

    /// Puts `context`, such as a place in a data file, in front of the message.
    pub fn prefixed(mut self, context: impl Display) -> Self {
        self.message = format!("{context}{}", self.message);
        self
    }

    /// Attaches a place, unless an inner function already has.
    pub fn at(mut self, place: impl Place) -> Self {
        place.attach_to(&mut self);
        self
    }

    /// Narrows the place to these bytes of a label, unless an inner function already has.
    pub fn at_bytes(mut self, bytes: Option<Range<usize>>) -> Self {
        self.within_text = self.within_text.take().or(bytes);
        self
    }
}

impl Deref for Fault {
    type Target = FaultDetails;

    fn deref(&self) -> &FaultDetails {
        &self.details
    }
}

impl DerefMut for Fault {
    fn deref_mut(&mut self) -> &mut FaultDetails {
        &mut self.details
    }
}
