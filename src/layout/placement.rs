//! Where a picture stands on the canvas.

use super::page::Page;
use super::surround::{Edge, Surround};
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::view::Projection;

/// Lines are clipped at least this far outside the canvas, so that no cut end is seen or snapped.
pub const BLEED: f64 = 4.0;
/// How far beyond the geometry a label may go on a side that hugs, when another side does not.
const LABEL_LEEWAY: f64 = 300.0;
/// How far a label may go into the gap before a key or a title.
const GAP_LEEWAY: f64 = 3.0;
/// Fills are snapped to a grid that ends at twice this.
const LONGEST_SIDE: f64 = 2e6;

pub struct Layout {
    /// One for each frame.
    pub projections: Vec<Projection>,
    /// The room that the drawing was given.
    pub ink: Rect,
    /// What keys and titles line up with.
    pub frame: Rect,
    /// That is the box of the axes, seen square on.
    pub is_square_on: bool,
    /// The part of the picture plane that is worth drawing.
    pub window: Rect,
    /// What labels must stay within, unless the canvas will be cropped round them.
    pub walls: Option<Rect>,
    pub keys: Surround,
    pub titles: Surround,
    /// The frame was chosen to hold the content, rather than by `scale=`, `fov=` or `bounds`.
    pub fitted: bool,
    /// Its row among the panels, and all the room that it has there.
    pub cell: Option<(usize, Rect)>,
}

impl Layout {
    pub fn new(
        projections: Vec<Projection>,
        (ink, frame): (Rect, Rect),
        keys: Surround,
        titles: Surround,
    ) -> Self {
        let (is_square_on, fitted) = (false, false);
        let (window, walls, cell) = (ink, None, None);
        Self { projections, ink, frame, is_square_on, window, walls, keys, titles, fitted, cell }
    }

    /// With the whole canvas to itself. Its strokes reach up to `overhang` from their geometry.
    pub fn filling(mut self, page: &Page, overhang: f64) -> Self {
        let edges = page.edges(self.ink.grown(page.margin));
        self.window = edges.grown(BLEED + overhang);
        self.walls = match self.fitted {
            true if page.size == [None; 2] => None,
            true => Some(page.edges(self.ink.grown(LABEL_LEEWAY))),
            false => Some(edges),
        };
        // Where the canvas hugs the ink, keys and titles make way for labels.
        let is_rigid = [0, 1].map(|axis| page.side(axis).is_some() || !self.fitted);
        self.walls = self.walls.map(|walls| self.clear_of(&self.keys, walls, is_rigid));
        self.walls = self.walls.map(|walls| self.clear_of(&self.titles, walls, is_rigid));
        self
    }

    /// `walls`, drawn in on those sides of the rigid axes where `surround` stands.
    pub fn clear_of(&self, surround: &Surround, mut walls: Rect, is_rigid: [bool; 2]) -> Rect {
        let near = self.ink.grown(GAP_LEEWAY);
        for (axis, before, after) in [(0, Edge::Left, Edge::Right), (1, Edge::Top, Edge::Bottom)] {
            if is_rigid[axis] && surround.has(before) {
                walls.min[axis] = near.min[axis];
            }
            if is_rigid[axis] && surround.has(after) {
                walls.max[axis] = near.max[axis];
            }
        }
        walls
    }
}

pub fn check_size(edges: Rect) -> Result<(), Fault> {
    if edges.size().cmple(Vec2::splat(LONGEST_SIDE)).all() {
        return Ok(());
    }
    Err(Fault::new("the canvas would be past the limit of 2 million pixels a side")
        .hint("look for a huge `scale=`, `margin=` or `offset=`"))
}
