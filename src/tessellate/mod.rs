//! Turns shapes into a [`Model`], finely enough for the view, with cuts and booleans applied.

use crate::drawing::Palette;
use crate::geometry::{Affine, Bounds};
use crate::model::Model;
use crate::plot::Plot;
use crate::scene::{Fault, Node};
use crate::view::Projection;

/// What a shape needs to know to become part of a model.
pub struct Context<'a> {
    pub plot: &'a Plot,
    /// Close to the final projection, for sizes and tolerances in pixels.
    pub projection: &'a Projection,
    pub palette: &'a Palette,
}

/// A box round the shapes before the plot's stretch, found without fine sampling. It leaves out
/// axes that size themselves from the content.
pub fn rough_bounds(nodes: &[Node]) -> Bounds {
    todo!()
}

/// Everything but `axes`, which [`crate::plot::add_axes`] adds once the content's size is known.
pub fn tessellate(nodes: &[Node], context: &Context) -> Result<Model, Fault> {
    todo!()
}
