//! Decides what can be seen of a [`Model`]: which fragments of its faces, which stretches of its
//! lines, and through which translucent layers. It knows nothing of colour.

pub mod budget;
mod contact;
mod ellipsoid;
mod faces;
mod lines;
mod projected;
mod screen;
mod shadows;
pub mod tolerance;

pub use ellipsoid::Ellipsoid;
pub use faces::{Fragment, Fragments, Layer, Layers};
pub use lines::{Cover, LineKind, Occluders, Span, TracedLine, Visibility};
pub use projected::{Face, PlacedBall, Projected, Role, Sheet, SheetKind};
pub use screen::Screen;
pub use shadows::{Exposure, Shadows, Umbra, Unlit};

use crate::base::timing::timed;
use crate::base::{Fault, parallel};
use crate::model::{Checkpoint, Model};
use budget::Budget;

/// So many faces and segments take longer than starting threads does.
const WORTH_THREADS: usize = 1000;

/// One frame's faces as they are seen. Lines and points are tested against it.
pub struct Seen<'a> {
    pub projected: Projected<'a>,
    silhouettes: Vec<lines::Silhouette>,
    /// What the opaque faces leave of each filled face.
    pub fragments: Fragments,
    pub layers: Layers,
    pub shadows: Shadows,
    pub budget: Budget,
    /// How many frames share the limits on work.
    pub frames: usize,
    /// Its stages are worth running side by side.
    pub is_heavy: bool,
}

impl<'a> Seen<'a> {
    /// For one of so many `frames`, which share the limit on work.
    pub fn new(model: &'a Model, screen: &'a Screen, frames: usize) -> Result<Self, Fault> {
        let is_heavy = model.size_since(Checkpoint::default()) > WORTH_THREADS;
        let (projected, silhouettes) = parallel::join(
            is_heavy,
            || timed("project", || Projected::new(model, screen)),
            || timed("outlines", || lines::silhouettes(model, screen.projection)),
        );
        let segments: usize = model.wires.iter().map(|wire| wire.points.len()).sum();
        let budget =
            Budget::for_elements(projected.faces.len() + segments + model.dots.len(), frames);
        let fragments = timed("visible faces", || Fragments::visible(&projected, &budget))?;
        let layers = timed("layers", || Layers::order(&projected, &fragments, &budget))?;
        let shadows = timed("shadows", || Shadows::new(&projected, &fragments, &budget))?;
        Ok(Self { projected, silhouettes, fragments, layers, shadows, budget, frames, is_heavy })
    }

    /// The fragments, with those of translucent faces that have no one order cut up by depth.
    /// `None` if there are no such faces.
    pub fn separated_fragments(&self) -> Result<Option<Fragments>, Fault> {
        timed("layers", || self.layers.separate(&self.projected, &self.fragments, &self.budget))
    }
}
