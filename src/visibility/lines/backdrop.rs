//! Where a line lies over a pale fill. The pale default ink of a dark theme would be lost there, so
//! it turns black.

use std::ops::ControlFlow;

use super::leg::within_polygon;
use super::stretch::{Stretch, subtract};
use crate::base::color::Color;
use crate::base::geometry::Vec2;
use crate::drawing::{Paint, Pen};
use crate::model::{Coat, Look};
use crate::visibility::fills::Pieces;
use crate::visibility::index::{Entry, Extent, Index};
use crate::visibility::stage::Stage;

/// Ink is lost on a fill below this contrast, unless the fill is more translucent than this.
const LEAST_CONTRAST: f64 = 2.6;
const LEAST_OPACITY: f64 = 0.75;

pub struct Backdrop<'a> {
    pieces: &'a Pieces,
    pale: Index,
}

impl<'a> Backdrop<'a> {
    pub fn new(stage: &Stage, pieces: &'a Pieces) -> Self {
        let mut entries = Vec::new();
        if stage.model.parts.iter().any(|part| adapts(&part.look)) {
            let mut pale_sheets = vec![None; stage.sheets.len()];
            for (id, piece) in (0..).zip(&pieces.list) {
                let face = stage.face(piece.face);
                if *pale_sheets[face.sheet as usize]
                    .get_or_insert_with(|| is_pale(stage.look(face)))
                {
                    entries.push(Entry { extent: flat_extent(pieces.corners(piece)), id });
                }
            }
        }
        Self { pieces, pale: Index::new(entries) }
    }

    /// Takes from `clear` the stretches of a segment over pale fills. Returns the steps taken.
    pub fn find_clear(&self, ends: [Vec2; 2], clear: &mut Vec<Stretch>) -> u64 {
        let extent = flat_extent(&ends);
        self.pale.each(
            |node| node.meets(&extent),
            |id| {
                let corners = self.pieces.corners(&self.pieces.list[id as usize]);
                within_polygon(corners, ends).into_iter().for_each(|over| subtract(clear, over));
                if clear.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )
    }
}

fn flat_extent(points: &[Vec2]) -> Extent {
    Extent::of(points.iter().map(|point| point.extend(0.0)))
}

/// Whether the look's lines are in the default ink.
pub fn adapts(look: &Look) -> bool {
    look.pen.as_ref().is_some_and(|pen| pen.paint == look.default_ink)
}

fn is_pale(look: &Look) -> bool {
    let Some(Coat::Plain(fill)) = look.coat else { return false };
    look.opacity >= LEAST_OPACITY
        && look.default_ink.dark != Color::BLACK
        && look.default_ink.dark.contrast(fill.dark) < LEAST_CONTRAST
}

pub fn paint_for(pen: &Pen, over_pale: bool) -> Paint {
    if over_pale { Paint::fixed(Color::BLACK) } else { pen.paint }
}
