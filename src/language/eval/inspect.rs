//! What a scene's names are, and the values that they take, for an editor.

use std::sync::Arc;

use super::frame::run;
use crate::base::Span;
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::import::files::Files;
use crate::language::compile::{Compiled, Index, Namespace, Symbol, compile_indexed};
use crate::language::faults::Errors;
use crate::language::loader::Loader;
use crate::language::source::{Source, Sources};
use crate::language::statements::{Budget, Environment};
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
    let (Compiled { program, invocations, places, .. }, _) =
        compile_indexed(&source, &loader, names);
    let environment =
        Environment { program: Arc::new(program), invocations, places: &places, loader: &loader };
    let budget = Budget { steps, primitives: FACES_AND_SEGMENTS, stored: 0 };
    let first = run(&environment, None, budget, Errors::default());
    match first.animation {
        Some(animation) => run(&environment, Some(animation.time(0)), budget, Errors::default()),
        None => first,
    }
    .watched
}
