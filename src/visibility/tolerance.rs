//! The tolerances that several parts of visibility share, in pixels.

use crate::base::geometry::Vec2;
use crate::model::{CURVE_TOLERANCE, FACET_TOLERANCE, RULED_TOLERANCE};

/// Things this near a face's plane lie in it. Wide enough for meshes stored in single precision,
/// and far below any gap that an author means.
pub const IN_PLANE: f64 = 2e-3;

/// Boxes that overlap by less than this only touch, as those of neighbouring faces do.
pub const TOUCHING: f64 = 2e-3;

/// A sampled curve on a curved surface strays this far from the surface's facets.
pub const ON_SURFACE: f64 = FACET_TOLERANCE + CURVE_TOLERANCE + 1.5 * RULED_TOLERANCE;

/// Facets are made for a guessed scale, so they may stray this many times their slack.
pub const COARSEST: f64 = 1.5;

/// A facet seen nearly edge-on turns a small gap into a great depth. Past this factor, lines far
/// behind it would show through.
pub const STEEPEST: f64 = 40.0;

/// The sine of about 5°. Where a surface is nearer edge-on than this, its facets may hide one another.
pub const GRAZING: f64 = 0.09;

/// A fragment of line shorter than this is rounding noise.
pub const REMNANT: f64 = 0.01;

/// A curve that changes between seen and hidden for less than this is only grazing some facets.
pub const FLICKER: f64 = 0.75;

/// An outline is tested this far outside its surface, clear of the facets that it runs along.
pub const OUTLINE_CLEARANCE: f64 = 0.3;

/// Ends of strokes this near each other are joined.
pub const JOIN: f64 = 0.02;

/// A filled ring thinner than this cannot be seen.
pub const SLIVER: f64 = 0.02;

/// How far the polygon for a circle on a ball strays from it: as a line, and as the edge of a fill.
pub const BALL_RIM: f64 = 0.04;
pub const BALL_DISC: f64 = 0.08;

/// A sampled curve on a ball dips this far into it.
pub const ON_BALL: f64 = BALL_RIM + CURVE_TOLERANCE;

/// A key that is the same for points that are one joint.
pub fn joint(point: Vec2) -> u64 {
    let cell = |value: f64| (value / JOIN + (1u64 << 31) as f64 + 0.41) as u64;
    cell(point.x) << 32 | cell(point.y)
}
