//! Decides what can be seen of a [`Model`], and flattens it to drawing items.

use crate::drawing::Item;
use crate::geometry::Rect;
use crate::model::Model;
use crate::scene::Fault;
use crate::view::Projection;

pub struct Picture {
    pub items: Vec<Item>,
    /// For each part, whether any of it is drawn.
    pub drawn: Vec<bool>,
}

/// Draws what lies within `window`, which is in canvas pixels.
pub fn draw(model: &Model, projection: &Projection, window: Rect) -> Result<Picture, Fault> {
    todo!()
}
