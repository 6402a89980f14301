//! What is worth saying about a scene that still compiles.

use std::collections::BTreeMap;

use super::{Diagnostic, Problem, Problems, Severity, counted};
use crate::language::source::{Sources, Span};

/// The first warning for each place, and not too many to read.
#[derive(Default)]
pub struct Warnings {
    found: BTreeMap<(Span, usize), Problem>,
    /// How many of each kind of thing were left out for missing cells, and the first such cell.
    left_out: BTreeMap<&'static str, usize>,
    first_missing: Option<Problem>,
}

impl Warnings {
    /// `word` is called only for a new place, so a warning inside a long loop costs little.
    pub fn add(&mut self, span: Span, word: impl FnOnce() -> Problem) {
        self.add_nth(span, 0, word);
    }

    /// For a place that has several things to say.
    pub fn add_nth(&mut self, span: Span, nth: usize, word: impl FnOnce() -> Problem) {
        if self.found.len() < Problems::MOST {
            self.found.entry((span, nth)).or_insert_with(|| word().at(span));
        }
    }

    /// Counts things that are not drawn because of the missing cell that `cause` names.
    pub fn leave_out(&mut self, count: usize, noun: &'static str, cause: impl FnOnce() -> Problem) {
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
    pub fn diagnostics(&self, sources: &Sources) -> Vec<Diagnostic> {
        let summary = self.summary_of_missing();
        let mut all: Vec<_> = self.found.values().chain(&summary).collect();
        all.sort_by_key(|warning| warning.span);
        all.into_iter().map(|one| Diagnostic::new(one, Severity::Warning, sources)).collect()
    }

    fn summary_of_missing(&self) -> Option<Problem> {
        let mut warning = self.first_missing.clone()?;
        let counts: Vec<_> =
            self.left_out.iter().map(|(noun, &count)| counted(count, noun)).collect();
        let summary = format!("missing cells leave out {}", counts.join(" and "));
        let cause = std::mem::replace(&mut warning.message, summary);
        warning.hints = vec![cause, "to skip them on purpose, test with `missing(v)`".into()];
        Some(warning)
    }
}
