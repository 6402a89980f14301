//! Sets labels, with their maths, as outlines.

use std::sync::Arc;

use crate::drawing::UnsetRun;
use crate::geometry::{Path, Rect};
use crate::scene::{Fault, FontFile, Text};

/// Holds the fonts, which load on first use. Shared between threads.
pub struct Typesetter {}

/// A label in pixels, y down, with its first baseline starting at the origin.
pub struct SetText {
    pub outlines: Path,
    pub unset: Vec<UnsetRun>,
    /// The box round all of its ink.
    pub bounds: Rect,
}

impl Typesetter {
    pub fn new(fonts: &[FontFile]) -> Result<Self, Fault> {
        todo!()
    }

    pub fn set(&self, text: &Text, font_size: f64) -> Result<Arc<SetText>, Fault> {
        todo!()
    }
}
