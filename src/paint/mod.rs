//! Decides how what is seen looks: light and its bands, pens, dashes and arrowheads, and the few
//! lines, arcs and Béziers that paths are written with.

mod collinear;
mod engraving;
mod fills;
mod fit;
mod flat;
mod light;
mod lines;
mod markers;
mod tolerance;

pub use markers::Stamp;

use crate::base::timing::timed;
use crate::base::{Fault, parallel};
use crate::drawing::Item;
use crate::model::Model;
use crate::visibility::{Screen, Seen};
use lines::Backdrop;

pub struct Picture {
    pub items: Vec<Item>,
    /// For each part, whether any of it is drawn.
    pub drawn: Vec<bool>,
}

/// For one of so many `frames`, which share the limit on work.
pub fn paint_model(model: &Model, screen: &Screen, frames: usize) -> Result<Picture, Fault> {
    if screen.projection.camera.is_flat {
        return flat::paint(model, screen, frames);
    }
    let seen = Seen::new(model, screen, frames)?;
    paint_over(&seen, &timed("backdrop", || Backdrop::new(&seen.projected, &seen.fragments, model)))
}

fn paint_over(seen: &Seen, backdrop: &Backdrop) -> Result<Picture, Fault> {
    let mut drawn = vec![false; seen.projected.model.parts.len()];
    let mut filled = drawn.clone();
    let faces = || {
        let separated = seen.separated_fragments()?;
        let fragments = separated.as_ref().unwrap_or(&seen.fragments);
        let fills = timed("fills", || fills::fills(seen, fragments, &mut filled));
        timed("engraving", || engraving::strokes(seen, fragments)).map(|strokes| (fills, strokes))
    };
    let (layered, faces) =
        parallel::join(seen.is_heavy, || lines::lines(seen, backdrop, &mut drawn), faces);
    let (mut layered, (fills, engraved)) = (layered?, faces?);
    drawn.iter_mut().zip(filled).for_each(|(drawn, filled)| *drawn |= filled);

    // The sort is stable, so each layer's faces go over the lines and dots that lie behind them.
    layered.extend(fills.translucent);
    layered.extend(engraved.translucent);
    layered.sort_by_key(|(layer, _)| *layer);
    let mut items = fills.opaque;
    items.extend(engraved.opaque);
    items.extend(layered.into_iter().map(|(_, item)| item));
    Ok(Picture { items, drawn })
}
