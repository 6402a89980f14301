//! What is worth saying about a scene that still compiles.

use std::collections::BTreeMap;

use super::{Diagnostic, Problem, Problems, Severity};
use crate::language::source::{Sources, Span};

/// The first warning for each place, and not too many to read.
#[derive(Default)]
pub struct Warnings {
    found: BTreeMap<Span, Problem>,
}

impl Warnings {
    /// `word` is called only for a new place, so a warning inside a long loop costs little.
    pub fn add(&mut self, span: Span, word: impl FnOnce() -> Problem) {
        if self.found.len() < Problems::MOST {
            self.found.entry(span).or_insert_with(|| word().at(span));
        }
    }

    /// Takes in a later frame's warnings.
    pub fn merge(&mut self, later: Self) {
        later.found.into_iter().for_each(|(span, warning)| self.add(span, || warning));
    }

    /// In the order of the source.
    pub fn diagnostics(&self, sources: &Sources) -> Vec<Diagnostic> {
        self.found.values().map(|one| Diagnostic::new(one, Severity::Warning, sources)).collect()
    }
}
