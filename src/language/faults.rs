//! Gathers the errors and the warnings of one run.

use std::collections::BTreeMap;

use crate::base::wording::counted;
use crate::base::{Effect, Fault, Span};

/// About a screenful each of errors and of warnings.
const MOST_REPORTED: usize = 20;

/// The mistakes of one run: at most one for each place, and not too many to read.
#[derive(Clone, Default)]
pub struct Errors {
    found: Vec<Fault>,
}

impl Errors {
    pub fn add(&mut self, fault: Fault) {
        let repeats = self.found.iter().any(|known| known.span == fault.span);
        if fault.effect != Effect::Silent && !repeats && !self.is_full() {
            self.found.push(fault);
        }
    }

    /// Takes back the fault at `span`.
    pub fn withdraw(&mut self, span: Span) {
        self.found.retain(|fault| fault.span != Some(span));
    }

    pub fn hint_all(&mut self, hint: &str) {
        self.found.iter_mut().for_each(|fault| fault.hints.push(hint.into()));
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn went_too_deep(&self) -> bool {
        self.found.last().is_some_and(|last| last.effect == Effect::TooDeep)
    }

    /// Whether to stop looking for more.
    pub fn is_full(&self) -> bool {
        let fatal = self.found.last().is_some_and(Fault::is_fatal);
        fatal || self.found.len() >= MOST_REPORTED
    }

    /// In the order of the source.
    pub fn sorted(mut self) -> Vec<Fault> {
        self.found.sort_by_key(|fault| fault.span);
        self.found
    }
}

/// The first warning for each place, and not too many to read.
#[derive(Default)]
pub struct Warnings {
    found: BTreeMap<(Span, usize), Fault>,
    /// How many of each kind of thing were left out for missing cells, and the first such cell.
    left_out: BTreeMap<&'static str, usize>,
    first_missing: Option<Fault>,
}

impl Warnings {
    /// `word` is called only for a new place, so a warning inside a long loop costs little.
    pub fn add(&mut self, span: Span, word: impl FnOnce() -> Fault) {
        self.add_nth(span, 0, word);
    }

    /// For a place that has several things to say.
    pub fn add_nth(&mut self, span: Span, nth: usize, word: impl FnOnce() -> Fault) {
        if self.found.len() < MOST_REPORTED {
            self.found.entry((span, nth)).or_insert_with(|| word().at(span));
        }
    }

    /// Counts things that are not drawn because of the missing cell that `cause` names.
    pub fn leave_out(&mut self, count: usize, noun: &'static str, cause: impl FnOnce() -> Fault) {
        *self.left_out.entry(noun).or_default() += count;
        self.first_missing.get_or_insert_with(cause);
    }

    /// Takes in a later frame's warnings. The counts stay those of the first frame that has any.
    pub fn merge(&mut self, later: Self) {
        for ((span, nth), warning) in later.found {
            self.add_nth(span, nth, || warning);
        }
        if self.first_missing.is_none() {
            (self.left_out, self.first_missing) = (later.left_out, later.first_missing);
        }
    }

    /// In the order of the source.
    pub fn sorted(self) -> Vec<Fault> {
        let summary = self.summary_of_missing();
        let mut all: Vec<_> = self.found.into_values().chain(summary).collect();
        all.sort_by_key(|warning| warning.span);
        all
    }

    fn summary_of_missing(&self) -> Option<Fault> {
        let mut warning = self.first_missing.clone()?;
        let counts: Vec<_> =
            self.left_out.iter().map(|(noun, &count)| counted(count, noun)).collect();
        let summary = format!("missing cells leave out {}", counts.join(" and "));
        let cause = std::mem::replace(&mut warning.message, summary);
        warning.hints = vec![cause, "to skip them on purpose, test with `missing(v)`".into()];
        Some(warning)
    }
}
