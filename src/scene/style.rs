//! The style options of a shape, and their defaults.

use std::sync::Arc;

use super::{Align, Emphasis, Marker, Text, TextStyle};
use crate::base::color::{Color, Colormap};

/// The style options in force on a shape, its own over inherited ones. `None` is the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub color: Option<Color>,
    pub fill: Option<Ink>,
    pub stroke: Option<Ink>,
    pub opacity: Option<f64>,
    pub width: Option<f64>,
    pub size: Option<f64>,
    /// `Some(None)` is `marker=none`.
    pub marker: Option<Option<Marker>>,
    pub colormap: Option<Colormap>,
    pub hatch: Option<Hatch>,
    pub dash: Option<Dash>,
    pub gap: Option<f64>,
    pub head_size: Option<f64>,
    pub hidden: Option<Hidden>,
    pub shade: Option<Shade>,
    pub spacing: Option<f64>,
    pub crossings: Option<bool>,
    pub shadow: Option<bool>,
    pub wire: Option<bool>,
    pub font_size: Option<f64>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub align: Option<Align>,
    /// Its entry in the legend, unless that is empty.
    pub legend: Option<Arc<Text>>,
    /// The innermost named group.
    pub group: Option<Arc<Group>>,
}

impl Style {
    /// The defaults, which the table of options states and a look fills in. Lengths are in pixels.
    /// A line is a little heavier than an edge, so that it stands out on a solid.
    pub const LINE_WIDTH: f64 = 1.2;
    pub const EDGE_WIDTH: f64 = 1.0;
    pub const DOT_SIZE: f64 = 5.0;
    /// A browser's default, so that labels match the text round them.
    pub const FONT_SIZE: f64 = 16.0;
    /// Of `shade=hatch`. Closer strokes would blur to grey on a screen.
    pub const SPACING: f64 = 2.5;
    pub const OPACITY: f64 = 1.0;
    pub const CROSSINGS: bool = true;

    /// The widths that the built-in styles `thin` and `thick` set.
    pub const THIN: f64 = 0.7;
    pub const THICK: f64 = 2.2;

    /// What most often tells apart the styles of a scene that has many.
    pub fn inks(&self) -> Inks {
        [self.color.map(Ink::Color), self.fill, self.stroke]
    }

    pub fn text_style(&self) -> TextStyle {
        let emphasis =
            Emphasis { bold: self.bold == Some(true), italic: self.italic == Some(true) };
        TextStyle { emphasis, align: self.align.unwrap_or_default() }
    }
}

pub type Inks = [Option<Ink>; 3];

/// A colour or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    None,
    Color(Color),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hatch {
    None,
    /// Anticlockwise from level, in the plane of the face.
    At(f64),
}

impl Hatch {
    pub fn angle(self) -> Option<f64> {
        if let Self::At(angle) = self { Some(angle) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dash {
    Solid,
    /// The built-in patterns, which scale with the stroke's width.
    Dashed,
    Dotted,
    /// `dashdot`.
    Chain,
    /// Lengths in pixels, on and off in turn, with a positive sum.
    Pattern(Arc<[f64]>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Hidden {
    #[default]
    None,
    Dashed,
    Dotted,
    Faint,
    Solid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shade {
    #[default]
    Auto,
    Flat,
    Hatch,
    None,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub name: String,
    pub parent: Option<Arc<Group>>,
}
