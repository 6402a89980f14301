//! The fonts, styles and macros that labels are set with.

use std::ops::Range;
use std::sync::Arc;

use crate::base::Origin;

/// What a figure's `font` statements say.
#[derive(Clone, Default)]
pub struct FontChoice {
    /// Tried in order, ahead of the built-in family.
    pub files: Vec<FontFile>,
    pub family: Family,
}

#[derive(Clone)]
pub struct FontFile {
    pub bytes: Arc<[u8]>,
    /// Which font of a collection.
    pub index: Option<u32>,
    pub weight: Option<f32>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Family {
    #[default]
    Serif,
    Sans,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextStyle {
    pub emphasis: Emphasis,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Emphasis {
    pub bold: bool,
    pub italic: bool,
}

impl Emphasis {
    pub const NONE: Self = Self { bold: false, italic: false };
}

/// How the lines of one label line up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    Left,
    #[default]
    Center,
    Right,
}

/// A TeX command of the scene's own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Macro {
    /// With its backslash.
    pub name: Arc<str>,
    pub body: Arc<str>,
    /// The bytes of `body` that came from a data file.
    pub plain: Vec<Range<usize>>,
}

/// Each backslash in `tex` with the letters, or the one other character, after it.
pub fn commands(mut tex: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        tex = &tex[tex.find('\\')?..];
        let letters = tex[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
        let length = if letters > 0 { letters } else { tex[1..].chars().next()?.len_utf8() };
        let command;
        (command, tex) = tex.split_at(1 + length);
        Some(command)
    })
}
