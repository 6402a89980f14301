//! Curves, surfaces, axes, grids and the colour key.

use crate::drawing::{Item, Palette};
use crate::geometry::{Affine, Bounds, Rect};
use crate::model::Model;
use crate::scene::{Fault, Scene, Shape};
use crate::tessellate::Context;
use crate::text::Typesetter;

/// How data coordinates become world space.
pub struct Plot {
    /// Applied after each shape's own transform.
    pub stretch: Affine,
    /// The stretched box that data is clipped to; sides without a range are infinite.
    pub clip: Option<Bounds>,
    /// Roughly holds the stretched and clipped content, with its axes.
    pub bounds: Bounds,
}

impl Plot {
    /// One plan for all frames, so that the axes and colours of an animation hold still.
    pub fn plan(scenes: &[Scene]) -> Result<Self, Fault> {
        todo!()
    }
}

/// A box round a curve, surface, solid of revolution or grid, in its own coordinates.
pub fn rough_bounds(shape: &Shape) -> Bounds {
    todo!()
}

/// Adds a curve, surface, solid of revolution or grid, with its label.
pub fn add_shape(shape: &Shape, context: &Context, model: &mut Model) -> Result<(), Fault> {
    todo!()
}

/// Adds the scene's axes. `content` holds the tessellated shapes of every frame.
pub fn add_axes(
    scene: &Scene,
    content: &Bounds,
    context: &Context,
    typesetter: &Typesetter,
    model: &mut Model,
) -> Result<(), Fault> {
    todo!()
}

/// The colour key of a scene that asks for one, about `height` pixels tall, and the box round it.
/// The caller moves it into place.
pub fn colorbar(
    scene: &Scene,
    plot: &Plot,
    height: f64,
    palette: &Palette,
    typesetter: &Typesetter,
) -> Result<Option<(Vec<Item>, Rect)>, Fault> {
    todo!()
}
