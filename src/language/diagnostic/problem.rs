//! A mistake on its way to becoming a diagnostic.

use std::ops::{Deref, DerefMut};

use crate::base::Fault;
use crate::language::source::Span;

const LEVELS: &str = "levels of nesting or recursion";

/// Boxed, so that results stay small on the paths that succeed.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub message: String,
    pub hints: Vec<String>,
    pub span: Option<Span>,
    /// The calls that led here, innermost first.
    pub trace: Vec<Span>,
    pub effect: Effect,
}

/// What a problem does to the evaluation that meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Follows from something that is reported elsewhere, or is only a gap in a sampled shape.
    Silent,
    /// A value is a missing cell. A shape is left out with a warning; for anything else it is an error.
    Missing,
    /// The statement is abandoned and the search for mistakes goes on.
    SkipsStatement,
    /// A limit: nothing more is tried.
    Fatal,
}

impl Problem {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        let (message, effect) = (message.into(), Effect::SkipsStatement);
        Self(Box::new(Details { message, hints: vec![], span: None, trace: vec![], effect }))
    }

    pub fn silent() -> Self {
        Self::new("").with_effect(Effect::Silent)
    }

    /// Says that `what` is past the limit of `limit`.
    pub fn limit(what: &str, limit: impl std::fmt::Display) -> Self {
        Self::new(format!("{what} past the limit of {limit}")).with_effect(Effect::Fatal)
    }

    pub fn too_deep(what: &str) -> Self {
        Self::limit(what, format_args!("{} {LEVELS}", crate::base::limits::NESTING))
    }

    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effect = effect;
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Adds a did-you-mean, if there is a candidate.
    pub fn suggest(self, candidate: Option<&str>) -> Self {
        match candidate {
            Some(candidate) => self.hint(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// Adds a hint only where there is none yet.
    pub fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.hints.is_empty() { self.hint(hint) } else { self }
    }

    /// Attaches a place, unless an inner function already has.
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }
}

impl Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        fault.hints.into_iter().fold(Self::new(fault.message), Self::hint)
    }
}

/// The mistakes of one run: at most one for each place, and not too many to read.
#[derive(Clone, Default)]
pub struct Problems {
    found: Vec<Problem>,
}

impl Problems {
    pub(super) const MOST: usize = 20;

    pub fn add(&mut self, problem: Problem) {
        let repeats = self.found.iter().any(|known| known.span == problem.span);
        if problem.effect != Effect::Silent && !repeats && !self.is_full() {
            self.found.push(problem);
        }
    }

    /// Takes back the problem at `span`.
    pub fn withdraw(&mut self, span: Span) {
        self.found.retain(|problem| problem.span != Some(span));
    }

    pub fn hint_all(&mut self, hint: &str) {
        self.found.iter_mut().for_each(|problem| problem.hints.push(hint.into()));
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn went_too_deep(&self) -> bool {
        self.found.last().is_some_and(|last| last.message.ends_with(LEVELS))
    }

    /// Whether to stop looking for more.
    pub fn is_full(&self) -> bool {
        let fatal = self.found.last().is_some_and(|last| last.effect == Effect::Fatal);
        fatal || self.found.len() >= Self::MOST
    }

    /// In the order of the source.
    pub fn sorted(mut self) -> Vec<Problem> {
        self.found.sort_by_key(|problem| problem.span);
        self.found
    }
}
