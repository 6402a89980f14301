//! Tools for any set of triangles: joining vertices, finding edges and filling polygons.

mod chain;
pub mod edges;
mod point_tree;
pub mod polygon;
mod weld;

pub use chain::{chain, runs_straight};
pub use point_tree::PointTree;
pub use weld::{Groups, Welder};
