//! Runs a scene's statements.
//!
//! `compile` resolves every name and flattens the tree to a `Program`, which `run` executes once a
//! frame on a machine with stacks of its own, so no scene can overflow the real one. `statements`
//! holds the table of what each keyword takes and does.

mod compile;
mod frames;
mod functions;
mod loader;
mod meter;
mod operators;
mod places;
mod program;
mod run;
mod statements;
mod value;

use std::sync::Arc;

use crate::import::files::{Files, NoFiles};
use crate::language::diagnostic::{Diagnostic, Error, Problem};
use crate::language::source::Source;
use crate::scene::{Scene, View};
use loader::Loader;
pub use places::Places;

type Result<T, E = Problem> = std::result::Result<T, E>;

pub struct Evaluation {
    /// One for each frame; just one unless the scene is animated.
    pub scenes: Vec<Scene>,
    /// Frames a second, if the scene is animated.
    pub fps: Option<f64>,
    pub warnings: Vec<Diagnostic>,
    pub places: Places,
}

/// `defines` are the names and value texts of `-D`. `view`, the text of a `view` statement, stands
/// in for the scene's own.
pub fn evaluate(
    source: Source,
    defines: &[(String, String)],
    view: Option<&str>,
    files: &dyn Files,
) -> Result<Evaluation, Error> {
    let loader = Loader::new(files);
    let (program, places, mut problems) = compile::compile(source, defines, view, &loader);
    let world = run::World { program: Arc::new(program), places: &places, loader: &loader };
    let film = frames::evaluate(&world, &mut problems);
    match film {
        Some(frames::Frames { scenes, fps, warnings }) if problems.is_empty() => {
            Ok(Evaluation { scenes, fps, warnings: warnings.diagnostics(&places.sources), places })
        }
        _ => Err(Error::new(problems.sorted(), &places.sources)),
    }
}

/// The view that a `view` statement gives on its own, with no scene round it.
pub fn evaluate_view(statement: &str) -> Result<View, Error> {
    let mut alone = evaluate(Source::new("<view>", ""), &[], Some(statement), &NoFiles)?;
    Ok(alone.scenes.swap_remove(0).view)
}

#[cfg(test)]
mod tests;
