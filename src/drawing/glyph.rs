//! What a format needs to write lettering as text.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Outline;
use crate::base::geometry::Vec2;

/// A letter with its marks, a ligature, a space, or a rule in a formula.
#[derive(Clone, Debug)]
pub struct Glyph {
    pub outline: Arc<Outline>,
    /// Its origin on the baseline.
    pub at: Vec2,
    /// The size of its em.
    pub scale: f64,
    /// `None` for what is only ink, and for the glyphs of a font that may not be embedded.
    pub reading: Option<Reading>,
}

#[derive(Clone, Debug)]
pub struct Reading {
    /// The characters that it stands for, from left to right.
    pub text: SmallVec<[char; 4]>,
    /// In ems, without kerning.
    pub advance: f64,
    pub typeface: Arc<Typeface>,
}

/// What a font says of itself.
#[derive(Debug, PartialEq)]
pub struct Typeface {
    /// For PostScript: printable ASCII, with no spaces or delimiters.
    pub name: String,
    pub copyright: String,
    pub weight: f32,
    pub is_italic: bool,
    /// OpenType's `fsType`, which an embedded copy must keep.
    pub permissions: u16,
}

impl Glyph {
    pub fn rule(outline: Outline, at: Vec2) -> Self {
        Self { outline: Arc::new(outline), at, scale: 1.0, reading: None }
    }
}
