//! The [`TrueSurface`](crate::model::TrueSurface) of each kind of curved shape. Those that follow a
//! formula do no work until they are first asked.

mod charts;
mod followed;
mod formula;
mod turned;

pub use followed::{FollowedCurve, Tube};
pub use formula::{FormulaSurface, Start};
pub use turned::{Profile, Turned};

/// How many pixels from a formula's facets a foot is sought.
const REACH: f64 = 6.0;
/// Newton's method takes three or four steps from a facet, so one that needs this many is at a crease.
const MOST_STEPS: usize = 10;
