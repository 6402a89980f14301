//! The room that the colour key takes beside the drawing.

use super::Setting;
use super::colorbar::colorbar;
use super::page::Page;
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::drawing::Item;

/// In pixels, between the drawing and the key.
pub const KEY_GAP: f64 = 16.0;
/// The colour key's height as a share of the drawing's, and the least that is legible.
const KEY_SHARE: f64 = 0.65;
const KEY_LEAST_HEIGHT: f64 = 120.0;

/// The colour key in each frame, and the box round them all.
pub struct Key {
    pub frames: Vec<Vec<Item>>,
    pub bounds: Rect,
}

impl Key {
    pub fn beside(setting: &Setting, page: &Page, drawing_height: f64) -> Result<Self, Fault> {
        let tallest = page.side(1).map_or(f64::INFINITY, |side| KEY_SHARE * side);
        let height = (KEY_SHARE * drawing_height).max(KEY_LEAST_HEIGHT).min(tallest).ceil();
        let mut key = Self { frames: Vec::new(), bounds: Rect::EMPTY };
        for scene in setting.frames.scenes {
            let bar =
                colorbar(scene, &setting.plot, height, &setting.palette, &setting.typesetter)?;
            let (items, bounds) = bar.unwrap_or((Vec::new(), Rect::EMPTY));
            key.frames.push(items);
            key.bounds = key.bounds.union(bounds);
        }
        Ok(key)
    }

    /// The width that it takes from the drawing.
    pub fn room(&self) -> f64 {
        if self.bounds.is_empty() { 0.0 } else { KEY_GAP + self.bounds.size().x }
    }

    /// The move, in whole pixels, that stands it to the right of `ink`.
    pub fn shift_beside(&self, ink: Rect) -> Vec2 {
        let shift = Vec2::new(
            ink.max.x + KEY_GAP - self.bounds.min.x,
            ink.center().y - self.bounds.center().y,
        );
        if self.bounds.is_empty() { Vec2::ZERO } else { shift.floor() }
    }
}
