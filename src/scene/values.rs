//! The numbers that a shape takes its colours from, and those that its level lines run at.

use std::sync::Arc;

use super::Interval;
use super::kind::Sampler;
use crate::base::geometry::Vec2;

/// What picks a shape's colours from its colour map.
#[derive(Clone)]
pub enum Values {
    One(f64),
    /// The shape's own: the heights of a surface, or what a region's formula gives.
    Heights,
    /// One for each point of a line.
    AtPoints(Arc<[f64]>),
    /// Of the shape's range variables. With only one, the second range has no length.
    Formula {
        at: Sampler<Vec2, f64>,
        ranges: Box<[Interval; 2]>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Levels {
    /// About this many, at round values.
    About(u32),
    /// Rising.
    At(Arc<[f64]>),
}
