//! A shape as it was written: what it is, where it stands, and how it is styled and labelled.

use std::sync::Arc;

use super::Values;
use super::kind::Kind;
use super::{Macro, Style};
use crate::base::Origin;
use crate::base::geometry::{Affine, Vec2, Vec3};

/// A scene may hold millions, so what is large and seldom there is held apart.
#[derive(Clone)]
pub struct Shape {
    /// In the shape's own coordinates.
    pub kind: Kind,
    /// From those to the coordinates of the scene's data.
    pub transform: Arc<Affine>,
    pub style: Arc<Style>,
    pub values: Option<Values>,
    pub label: Option<Box<Text>>,
    pub placement: Option<Box<Placement>>,
    /// Counts up as shapes are evaluated. The later shape wins a tie.
    pub order: u32,
    pub origin: Origin,
}

impl Shape {
    pub fn label(&self) -> Option<Text> {
        self.label.as_deref().cloned()
    }

    pub fn placement(&self) -> Placement {
        self.placement.as_deref().copied().unwrap_or_default()
    }
}

/// A label as typed. In `source`, `$…$` is maths, `\n` breaks the line and `\$` is a dollar.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub source: Arc<str>,
    /// The bytes of `source` that came from a data file, where nothing is special.
    pub plain: Vec<std::ops::Range<usize>>,
    /// What screen readers and searches get, where that is not `source`.
    pub spoken: Option<Arc<str>>,
    /// Those of the scene's macros that it uses.
    pub macros: Option<Arc<[Macro]>>,
    pub origin: Origin,
}

impl Text {
    pub fn new(source: impl Into<Arc<str>>, origin: Origin) -> Self {
        Self { source: source.into(), plain: Vec::new(), spoken: None, macros: None, origin }
    }

    pub fn as_typed(&self) -> Arc<str> {
        self.spoken.as_ref().unwrap_or(&self.source).clone()
    }
}

/// The author's `at=`, `offset=` and the like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub side: Option<Side>,
    /// In canvas pixels, so y runs down.
    pub offset: Option<Vec2>,
    /// How far along its line it stands, from 0 to 1.
    pub along: Option<f64>,
    pub turn: Turn,
}

/// Which way a label runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Turn {
    #[default]
    None,
    /// Anticlockwise on the page, in radians.
    By(f64),
    /// Along a world vector as it is seen, and never upside down. Level if that points at the eye.
    Along(Vec3),
    /// The same, but reading upward wherever it is steep.
    Rising(Vec3),
    /// As `Along`, by the line that it labels.
    Sloped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Center,
    Above,
    Below,
    Left,
    Right,
    AboveLeft,
    AboveRight,
    BelowLeft,
    BelowRight,
}

impl Side {
    /// With x to the right and y down, each −1, 0 or 1.
    pub fn direction(self) -> Vec2 {
        Vec2::from(match self {
            Self::Center => (0.0, 0.0),
            Self::Above => (0.0, -1.0),
            Self::Below => (0.0, 1.0),
            Self::Left => (-1.0, 0.0),
            Self::Right => (1.0, 0.0),
            Self::AboveLeft => (-1.0, -1.0),
            Self::AboveRight => (1.0, -1.0),
            Self::BelowLeft => (-1.0, 1.0),
            Self::BelowRight => (1.0, 1.0),
        })
    }
}
