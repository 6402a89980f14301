//! Coordinates on a curved surface, which engraved strokes follow.

use crate::base::geometry::{Vec2, Vec3};

/// The main strokes are level lines of the first coordinate. Both run from 0 to 1.
pub trait Chart {
    fn coordinates(&self) -> [Coordinate; 2];

    /// Where a point of the facets is.
    fn locate(&self, point: Vec3) -> Option<Place>;
}

#[derive(Clone, Copy)]
pub struct Coordinate {
    /// A typical length in the world, from 0 to 1.
    pub length: f64,
    pub run: Run,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Run {
    Open,
    /// 1 is 0 again.
    Round,
    /// The same, with straight level lines that meet at an apex.
    Fanned,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub at: Vec2,
    /// In proportion to the distance from the apex of a [`Run::Fanned`] coordinate.
    pub spread: f64,
}

impl Place {
    pub fn new(first: f64, second: f64) -> Self {
        Self { at: Vec2::new(first, second), spread: 1.0 }
    }
}
