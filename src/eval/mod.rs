//! Runs a scene's statements.

use crate::diagnostic::Error;
use crate::files::Files;
use crate::scene::{Fault, Scene};
use crate::source::Source;

pub struct Evaluated {
    /// One for each frame; just one unless the scene is animated.
    pub scenes: Vec<Scene>,
    /// Frames a second, if the scene is animated.
    pub fps: Option<f64>,
    pub places: Places,
}

/// Knows which source text each [`crate::scene::Origin`] stands for.
pub struct Places {}

impl Places {
    pub fn explain(&self, fault: Fault) -> Error {
        todo!()
    }
}

/// `defines` are the names and value texts of `-D`. `view`, the text of a `view` statement, stands
/// in for the scene's own.
pub fn evaluate(
    source: Source,
    defines: &[(String, String)],
    view: Option<&str>,
    files: &dyn Files,
) -> Result<Evaluated, Error> {
    todo!()
}
