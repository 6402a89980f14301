//! What every other folder shares: geometry, colour, limits, threads and the fault type.

pub mod calendar;
pub mod chains;
pub mod color;
mod fault;
pub mod geometry;
pub mod graph;
pub mod hash;
pub mod limits;
pub mod paper;
pub mod parallel;
pub mod recent;
pub mod round_numbers;
pub mod timing;
pub mod triangles;
pub mod wording;

pub use fault::{Effect, Fault, Origin, Span};
