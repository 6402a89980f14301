//! Leads from an [`Origin`] back to the source.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::parallel::lock;
use crate::base::{Fault, Origin, Span};
use crate::language::diagnostic::{Diagnostic, Error, Severity};
use crate::language::machine::SampleMonitor;
use crate::language::source::{Mark, Sources};

/// Knows which source text each [`Origin`] stands for.
///
/// Outside any `def` an origin is just a mark. Origins past the last mark each pair a mark with the
/// origin of the call that led to it. One place has the same origin in every frame.
pub struct Places {
    pub(super) sources: Sources,
    pub(super) marks: Vec<Span>,
    pub(super) monitor: Arc<SampleMonitor>,
    called: Mutex<Called>,
}

#[derive(Default)]
struct Called {
    pairs: Vec<(Mark, Origin)>,
    known: FxHashMap<(Mark, Origin), Origin>,
}

/// Past this many pairs, as in a large recursive figure, new places go without their trace.
const MOST_CALLED: usize = 100_000;

impl Places {
    pub(super) fn new(sources: Sources, marks: Vec<Span>) -> Self {
        Self { sources, marks, monitor: Arc::default(), called: Mutex::default() }
    }

    pub(super) fn origin(&self, mark: Mark, caller: Option<Origin>) -> Origin {
        let Some(caller) = caller else { return Origin(mark) };
        let Called { pairs, known } = &mut *lock(&self.called);
        match known.get(&(mark, caller)) {
            Some(&origin) => origin,
            None if pairs.len() >= MOST_CALLED => Origin(mark),
            None => {
                let origin = Origin((self.marks.len() + pairs.len()) as u32);
                pairs.push((mark, caller));
                known.insert((mark, caller), origin);
                origin
            }
        }
    }

    /// The place of `origin`, then the calls that led there.
    pub(super) fn trace(&self, mut origin: Origin) -> Vec<Span> {
        let called = lock(&self.called);
        let mut spans = Vec::new();
        while let Some(pair) = (origin.0 as usize).checked_sub(self.marks.len()) {
            let Some(&(mark, caller)) = called.pairs.get(pair) else { return spans };
            spans.push(self.marks[mark as usize]);
            origin = caller;
        }
        spans.push(self.marks[origin.0 as usize]);
        spans
    }

    /// Runs a drawing of the scene, with its own allowance of steps for sampling curves and
    /// surfaces. A sampled expression that failed is reported first, since the gaps that it left
    /// may be the cause of any other fault.
    pub fn while_sampling<T>(&self, draw: impl FnOnce() -> Result<T, Fault>) -> Result<T, Error> {
        self.monitor.reset();
        let drawn = draw();
        self.check_samples()?;
        drawn.map_err(|fault| self.explain(fault))
    }

    /// The error to show for a fault of a later stage.
    pub fn explain(&self, fault: Fault) -> Error {
        Error::new([self.locate(fault)], &self.sources)
    }

    /// The warnings of any stages, in the order of the source, and each said once.
    pub fn warnings(&self, faults: Vec<Fault>) -> Vec<Diagnostic> {
        let mut faults: Vec<_> = faults.into_iter().map(|fault| self.locate(fault)).collect();
        faults.sort_by_key(|fault| fault.span);
        let mut said = FxHashSet::default();
        let new = faults.iter().filter(|fault| said.insert((fault.span, &fault.message)));
        new.map(|fault| Diagnostic::new(fault, Severity::Warning, &self.sources)).collect()
    }

    /// Gives a fault the span and the trace of its origin, if it has one.
    fn locate(&self, mut fault: Fault) -> Fault {
        let trace = fault.origin.map(|origin| self.trace(origin)).unwrap_or_default();
        if let Some((&span, calls)) = trace.split_first() {
            let narrowed =
                fault.within_text.clone().and_then(|bytes| self.within_literal(span, bytes));
            fault.span = Some(narrowed.unwrap_or(span));
            fault.trace = calls.to_vec();
        }
        fault
    }

    /// Fails if sampling a curve or surface has met a mistake or the step limit.
    pub fn check_samples(&self) -> Result<(), Error> {
        let Some((mut fault, origin)) = self.monitor.failure() else { return Ok(()) };
        fault.trace.extend(self.trace(origin).into_iter().skip(1));
        Err(Error::new([fault], &self.sources))
    }

    /// Where `bytes` of a text are, if they lie in a string literal that starts `span`.
    fn within_literal(&self, span: Span, bytes: Range<usize>) -> Option<Span> {
        let written = self.sources.text(span).strip_prefix('"')?;
        let offset = |wanted: usize| {
            let mut at = 0;
            for _ in 0..wanted {
                at += match written.as_bytes()[at..] {
                    [b'\\', b'"', ..] => 2,
                    [] | [b'"', ..] => return None,
                    _ => 1,
                };
            }
            written.is_char_boundary(at).then_some(span.start + 1 + at as u32)
        };
        Some(Span { start: offset(bytes.start)?, end: offset(bytes.end.max(bytes.start))? })
    }
}
