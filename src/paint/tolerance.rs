//! The tolerances that several parts of painting share, in pixels.

/// A glimpse of a line shorter than this would print as a speck.
pub const SPECK: f64 = 0.25;

/// Two curves this near each other all along are one.
pub const SAME_CURVE: f64 = 0.25;

/// A filled ring thinner than this cannot be seen between the strokes on its edges.
pub const UNDER_STROKES: f64 = 0.5;

/// How far written arcs and Béziers may stray: on a true curve, on a line along facets, on the edge
/// of a fill, and between two bands of nearly the same shade.
pub const FIT_CURVE: f64 = 0.05;
pub const FIT_FACETS: f64 = 0.1;
pub const FIT_FILL: f64 = 0.1;
pub const FIT_SHADE: f64 = 0.3;

/// Straight lines that pass this near each other meet. Cutting a line where it is hidden moves its
/// end by up to half as much.
pub const SAME_DEPTH: f64 = 0.02;
