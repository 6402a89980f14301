//! Compiles a scene and runs it once for each frame.

mod all_frames;
mod frame;
mod inspect;

use std::sync::Arc;

use crate::base::Fault;
use crate::import::files::{Files, NoFiles};
use crate::language::compile::{Compiled, compile};
use crate::language::diagnostic::Error;
use crate::language::loader::Loader;
pub use crate::language::places::Places;
use crate::language::source::Source;
use crate::language::statements::Environment;
use crate::scene::{Scene, View};
pub use inspect::{Inspection, inspect, quick_check, watch};

pub struct Evaluation {
    /// One for each frame; just one unless the scene is animated.
    pub scenes: Vec<Scene>,
    /// Frames a second, if the scene is animated.
    pub fps: Option<f64>,
    pub warnings: Vec<Fault>,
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
    let Compiled { program, invocations, places, mut errors } =
        compile(source, defines, view, &loader);
    let (program, leaves_out) = (Arc::new(program), |_: &_| false);
    let environment =
        Environment { program, invocations, places: &places, loader: &loader, leaves_out };
    match all_frames::evaluate(&environment, &mut errors) {
        Some(all_frames::Frames { scenes, fps, warnings }) if errors.is_empty() => {
            Ok(Evaluation { scenes, fps, warnings: warnings.sorted(), places })
        }
        _ => Err(Error::new(errors.sorted(), &places.sources)),
    }
}

/// The view that a `view` statement gives on its own, with no scene round it.
pub fn evaluate_view(statement: &str) -> Result<View, Error> {
    let mut alone = evaluate(Source::new("<view>", ""), &[], Some(statement), &NoFiles)?;
    Ok(alone.scenes.swap_remove(0).view)
}

#[cfg(test)]
mod tests;
