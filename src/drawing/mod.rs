//! The finished flat picture that every output format reads.
//!
//! A drawing guarantees that:
//! - coordinates are finite canvas pixels, y down, with pixel centres on whole numbers;
//! - items are painted in order, and nothing hidden is among them;
//! - paths fill by the non-zero rule and join round;
//! - paints are opaque, with translucency stated beside them.

mod glyph;
mod ink;
mod label;
mod outline;
mod palette;
mod probes;

use std::sync::Arc;

pub use glyph::{Glyph, Reading, Typeface};
pub use label::{Baseline, Label, UnsetRun};
pub use outline::{Outline, is_straight};
pub use palette::{Paint, Palette};
pub use probes::paints_under;

use crate::base::geometry::{Path, Vec2};
use crate::scene::{Background, Group};

#[derive(Clone, Debug)]
pub struct Drawing {
    pub width: u32,
    pub height: u32,
    /// Its exact size in pixels, if that was given in a unit of paper. The two above are the nearest
    /// whole numbers.
    pub paper: Option<Vec2>,
    pub background: Background,
    pub title: Option<String>,
    pub description: Option<String>,
    pub items: Vec<Item>,
}

impl Drawing {
    pub fn exact_size(&self) -> Vec2 {
        self.paper.unwrap_or(Vec2::new(self.width.into(), self.height.into()))
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub mark: Mark,
    pub group: Option<Arc<Group>>,
}

#[derive(Clone, Debug)]
pub enum Mark {
    Area(Area),
    Stroke(Stroke),
    Dots(Dots),
    Label(Box<Label>),
}

/// Fills painted over one another, and then laid on the picture as one layer.
#[derive(Clone, Debug)]
pub struct Area {
    pub fills: Vec<Fill>,
    pub opacity: f64,
    pub role: AreaRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AreaRole {
    Face,
    Arrowheads,
    /// Lies under fills that meet, so that anti-aliasing lets no background through.
    Seams,
}

#[derive(Clone, Debug)]
pub struct Fill {
    pub path: Path,
    pub paint: Paint,
}

#[derive(Clone, Debug)]
pub struct Stroke {
    pub path: Path,
    pub pen: Pen,
    /// It only gives tone, so a label may clear a place in it.
    pub is_shading: bool,
}

impl Stroke {
    pub fn line(path: Path, pen: Pen) -> Self {
        Self { path, pen, is_shading: false }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pen {
    pub paint: Paint,
    pub opacity: f64,
    pub width: f64,
    /// Lengths on and off in turn, from the start of each subpath; empty for a solid line.
    pub dash: Vec<f64>,
    pub cap: Cap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cap {
    Round,
    Butt,
}

#[derive(Clone, Debug)]
pub struct Dots {
    pub centers: Vec<Vec2>,
    pub diameter: f64,
    pub paint: Paint,
    pub opacity: f64,
}
