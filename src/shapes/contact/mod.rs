//! Prepares facets for the places where their surface is tangent to another, or lies in it.

mod balls;
mod tangents;

pub use balls::facet_grazed_balls;
pub use tangents::{refine_along_plane, refine_where_tangent};
