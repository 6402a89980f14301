//! Every tolerance of the visibility stage, in pixels, each with its reason.

use crate::model::{CURVE_TOLERANCE, FACET_TOLERANCE, RULED_TOLERANCE};

/// A point this near a face's edge is on it. Faces hide lines this far past their edges, or a line
/// would leak between two neighbours in an exact isometric view.
pub const ON_EDGE: f64 = 1e-6;

/// Things this near a face's plane lie in it. Wide enough for meshes stored in single precision,
/// and far below any gap that an author means.
pub const IN_PLANE: f64 = 2e-3;

/// Boxes that overlap by less than this only touch, as those of neighbouring faces do.
pub const TOUCHING: f64 = 2e-3;

/// A sampled curve on a curved surface strays this far from the surface's facets.
pub const ON_SURFACE: f64 = FACET_TOLERANCE + CURVE_TOLERANCE + 1.5 * RULED_TOLERANCE;

/// A facet seen nearly edge-on turns a small gap into a great depth. Past this factor, lines far
/// behind it would show through.
pub const STEEPEST: f64 = 40.0;

/// A piece of line shorter than this is rounding noise.
pub const REMNANT: f64 = 0.01;

/// A glimpse of a line shorter than this would print as a speck.
pub const SPECK: f64 = 0.25;

/// A curve that changes between seen and hidden for less than this is only grazing some facets.
pub const FLICKER: f64 = 0.75;

/// An outline is tested this far outside its surface, clear of the facets that it runs along.
pub const OUTLINE_CLEARANCE: f64 = 0.3;

/// Ends of strokes this near each other are joined.
pub const JOIN: f64 = 0.02;

/// Two curves this near each other all along are one.
pub const SAME_CURVE: f64 = 0.25;

/// A filled ring thinner than this cannot be seen.
pub const SLIVER: f64 = 0.02;

/// Nor can one this thin, between the strokes on its edges.
pub const UNDER_STROKES: f64 = 0.5;

/// How far the polygon for a circle on a ball strays from it: as a line, and as the edge of a fill.
pub const BALL_RIM: f64 = 0.04;
pub const BALL_DISC: f64 = 0.08;

/// A sampled curve on a ball dips this far into it.
pub const ON_BALL: f64 = BALL_RIM + CURVE_TOLERANCE;

/// How far written arcs and Béziers may stray: on a true curve, on a line along facets, on the edge
/// of a fill, and between two bands of nearly the same shade.
pub const FIT_CURVE: f64 = 0.05;
pub const FIT_FACETS: f64 = 0.1;
pub const FIT_FILL: f64 = 0.1;
pub const FIT_SHADE: f64 = 0.3;
