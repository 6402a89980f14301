//! `view flat`: nothing is lit, and each shape is painted over those before it.
//!
//! Neighbours in that order that are drawn alike form a run. Each run is stacked in depth and painted
//! as any model is, so that its shapes share paths and the seams between its faces are closed.

mod layers;
mod stack;

use self::layers::{ShapeLayer, layers};
use self::stack::Stacker;
use super::lines::{Backdrop, may_need_backdrop};
use super::{Picture, paint_over};
use crate::base::Fault;
use crate::model::Model;
use crate::visibility::{Screen, Seen};

/// For one of so many `frames`.
pub fn paint(model: &Model, screen: &Screen, frames: usize) -> Result<Picture, Fault> {
    let pieces = layers::pieces(model);
    let layers = layers(model, &pieces);
    let mut stacker = Stacker::new(model, screen.projection.scale.max_element().recip());

    let has_backdrop = may_need_backdrop(model);
    let faces = layers.iter().filter(|layer| has_backdrop && layer.has_faces());
    let (faces, _) = stacker.stack(&faces.copied().collect::<Vec<_>>());
    let faces = Seen::new(&faces, screen, frames)?;
    let backdrop = Backdrop::new(&faces.projected, &faces.fragments, model);

    // These two need to know what lies over a line, whatever that looks like.
    let is_one_run = model.parts.iter().any(|part| part.look.shows_hidden() || part.look.gap > 0.0);
    let joins = |a: &ShapeLayer, b: &ShapeLayer| {
        a.stratum == b.stratum && (is_one_run || a.is_drawn_like(b))
    };
    let mut picture = Picture { items: Vec::new(), drawn: vec![false; model.parts.len()] };
    for run in layers.chunk_by(joins) {
        let (stacked, parts) = stacker.stack(run);
        let painted = paint_over(&Seen::new(&stacked, screen, frames)?, &backdrop)?;
        picture.items.extend(painted.items);
        for (part, is_drawn) in parts.into_iter().zip(painted.drawn) {
            picture.drawn[part.0 as usize] |= is_drawn;
        }
    }
    Ok(picture)
}
