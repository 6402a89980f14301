//! Quick looks at a scene, for an editor: its names, their values, and its first mistakes.

use std::sync::Arc;

use super::frame::{FrameResult, run};
use crate::base::Span;
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::import::files::Files;
use crate::language::compile::{Compiled, Index, Namespace, Symbol, compile, compile_indexed};
use crate::language::diagnostic::{Diagnostic, Error};
use crate::language::faults::Errors;
use crate::language::loader::Loader;
use crate::language::places::Places;
use crate::language::source::{Source, Sources};
use crate::language::statements::{Budget, Environment, StatementSpec};
use crate::language::value::Value;

pub struct Inspection {
    pub index: Index,
    pub sources: Sources,
    /// The variable of `animate`, which every statement can see.
    pub time: Option<Symbol>,
    /// How many were found without running it.
    pub mistakes: usize,
}

pub fn inspect(source: Source, files: &dyn Files) -> Inspection {
    let (Compiled { program, places, errors, .. }, mut index) =
        compile_indexed(&source, &Loader::new(files), &[]);
    let sources = places.sources;
    let written = index.definitions.iter().filter(|it| sources.text(it.span) == &*it.name);
    index.mentions.extend(written.filter(|it| !it.name.is_empty()).map(|it| (it.span, it.symbol)));
    let time = program.time_variable.map(|(slot, _)| (Namespace::Value, slot));
    Inspection { index, sources, time, mistakes: errors.count() }
}

/// The values of the names at these spans, each time that the first frame comes to them. No shape
/// is made, and the scene is run for no more than `steps`.
pub fn watch(source: Source, files: &dyn Files, names: &[Span], steps: u64) -> Vec<(Span, Value)> {
    let loader = Loader::new(files);
    let (compiled, _) = compile_indexed(&source, &loader, names);
    let compiled = Compiled { errors: Errors::default(), ..compiled };
    first_frame(compiled, &loader, steps, StatementSpec::is_shape).0.watched
}

/// The errors, or else the warnings, that show in the first `steps` of the first frame, without
/// its slow shapes.
pub fn quick_check(source: Source, files: &dyn Files, steps: u64) -> Vec<Diagnostic> {
    let loader = Loader::new(files);
    let compiled = compile(source, &[], None, &loader);
    let could_run = !compiled.errors.is_full();
    let (frame, places) = first_frame(compiled, &loader, steps, StatementSpec::is_slow);
    let mut errors = frame.errors.sorted();
    // The limit that stopped the run may be only that of this glance.
    errors.retain(|fault| !(could_run && fault.is_fatal()));
    match errors.is_empty() {
        true => places.warnings(frame.warnings.sorted()),
        false => Error::new(errors, &places.sources).diagnostics().to_vec(),
    }
}

fn first_frame(
    Compiled { program, invocations, places, errors }: Compiled,
    loader: &Loader,
    steps: u64,
    leaves_out: fn(&StatementSpec) -> bool,
) -> (FrameResult, Places) {
    let program = Arc::new(program);
    let environment = Environment { program, invocations, places: &places, loader, leaves_out };
    let budget = Budget { steps, primitives: FACES_AND_SEGMENTS, stored: 0 };
    let mut frame = run(&environment, None, budget, errors.clone());
    if let Some(animation) = &frame.animation {
        frame = run(&environment, Some(animation.time(0)), budget, errors);
    }
    (frame, places)
}
