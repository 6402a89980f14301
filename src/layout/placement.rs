//! Where the drawing stands on the canvas.

use super::key::{KEY_GAP, Key};
use super::page::Page;
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::view::Projection;

/// Lines are clipped at least this far outside the canvas, so that no cut end is seen or snapped.
const BLEED: f64 = 4.0;
/// How far beyond the geometry a label may go on a side that hugs, when another side does not.
const LABEL_LEEWAY: f64 = 300.0;
/// Fills are snapped to a grid that ends at twice this.
const LONGEST_SIDE: f64 = 2e6;

pub struct Layout {
    /// One for each frame.
    pub projections: Vec<Projection>,
    pub page: Page,
    /// The room that the drawing was given.
    pub ink: Rect,
    /// How far a stroke or dot may reach from its geometry.
    pub overhang: f64,
    pub key: Key,
    /// The frame was chosen to hold the content, rather than by `scale=`, `fov=` or `bounds`.
    pub fitted: bool,
}

impl Layout {
    /// The part of the picture plane that is worth drawing.
    pub fn window(&self) -> Rect {
        self.uncropped_edges().grown(BLEED + self.overhang)
    }

    /// What labels must stay within, unless the canvas will be cropped round them.
    pub fn walls(&self) -> Option<Rect> {
        if self.fitted && self.page.size == [None; 2] {
            return None;
        }
        let mut walls = match self.fitted {
            true => self.page.edges(self.ink.grown(LABEL_LEEWAY)),
            false => self.uncropped_edges(),
        };
        if self.key.room() > 0.0 {
            walls.max.x = self.ink.max.x + KEY_GAP / 2.0;
        }
        Some(walls)
    }

    fn uncropped_edges(&self) -> Rect {
        self.page.edges(self.ink.grown(self.page.margin))
    }
}

pub fn check_size(edges: Rect) -> Result<(), Fault> {
    if edges.size().cmple(Vec2::splat(LONGEST_SIDE)).all() {
        return Ok(());
    }
    Err(Fault::new("the canvas would be past the limit of 2 million pixels a side")
        .hint("look for a huge `scale=`, `margin=` or `offset=`"))
}
