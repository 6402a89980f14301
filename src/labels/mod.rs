//! Finds each label a place clear of the drawing.

use crate::drawing::Palette;
use crate::geometry::{Rect, Vec3};
use crate::model::Model;
use crate::scene::Fault;
use crate::text::Typesetter;
use crate::view::Projection;
use crate::visibility::Picture;

/// One frame's model and what can be seen of it.
pub struct Frame<'a> {
    pub model: &'a Model,
    pub projection: &'a Projection,
    pub picture: &'a mut Picture,
}

/// For each label, its anchor and the room it is likely to take, in pixels from that anchor. A
/// canvas of fixed size reserves this.
pub fn room(
    model: &Model,
    projection: &Projection,
    typesetter: &Typesetter,
) -> Result<Vec<(Vec3, Rect)>, Fault> {
    todo!()
}

/// Adds the labels to each frame's picture, within `walls` if the canvas has a fixed size. Frames
/// are placed together so that labels do not jump between them.
pub fn place(
    frames: &mut [Frame],
    walls: Option<Rect>,
    palette: &Palette,
    typesetter: &Typesetter,
) -> Result<(), Fault> {
    todo!()
}
