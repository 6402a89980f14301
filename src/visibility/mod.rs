//! Decides what can be seen of a [`Model`], and flattens it to drawing items.
//!
//! Nothing is hidden by painting over it. Each face is cut to the part that no opaque face covers,
//! each line to the stretches that none covers, and translucent layers go on in their true order.

mod ball;
mod circle;
mod collinear;
mod convex;
mod effort;
mod fills;
mod fit;
mod index;
mod light;
mod lines;
mod screen;
mod stage;
mod tolerance;

use effort::Effort;
use fills::{Layers, Pieces};
use screen::Screen;
use stage::Stage;

use crate::base::Fault;
use crate::base::geometry::Rect;
use crate::drawing::Item;
use crate::model::Model;
use crate::view::Projection;

pub struct Picture {
    pub items: Vec<Item>,
    /// For each part, whether any of it is drawn.
    pub drawn: Vec<bool>,
}

/// Draws what lies within `window`, which is in canvas pixels, for one of so many `frames`.
pub fn draw(
    model: &Model,
    projection: &Projection,
    window: Rect,
    frames: usize,
) -> Result<Picture, Fault> {
    let screen = Screen::new(projection, window, &model.bounds());
    let stage = Stage::new(model, &screen);
    let segments: usize = model.wires.iter().map(|wire| wire.points.len()).sum();
    let effort = Effort::for_elements(stage.faces.len() + segments + model.dots.len(), frames);
    let mut drawn = vec![false; model.parts.len()];

    let pieces = Pieces::visible(&stage, &effort)?;
    let layers = Layers::order(&stage, &pieces, &effort)?;
    let mut layered = lines::lines(&stage, &pieces, &layers, &effort, &mut drawn)?;
    let pieces = layers.separate(&stage, pieces, &effort)?;
    let fills = fills::fills(&stage, &pieces, &layers, &mut drawn);

    // The sort is stable, so each layer's faces go over the lines and dots that lie behind them.
    layered.extend(fills.translucent);
    layered.sort_by_key(|(layer, _)| *layer);
    let mut items = fills.opaque;
    items.extend(layered.into_iter().map(|(_, item)| item));
    Ok(Picture { items, drawn })
}
