//! Points, boxes and paths that every stage shares.

mod bounds;
pub mod box_tree;
pub mod circle;
pub mod clipper;
pub mod convex;
pub mod intervals;
pub mod nearest;
mod path;
mod ramp;
mod rect;
pub mod scan;
mod spline;
mod turn;
mod turned_rect;

pub use bounds::Bounds;
pub use glam::{DAffine3 as Affine, DVec2 as Vec2, DVec3 as Vec3, DVec4 as Vec4};
pub use path::{Path, Segment, arc_as_cubics, quad_as_cubic};
pub use ramp::Ramp;
pub use rect::Rect;
pub use spline::{Spline, State};
pub use turn::{basis_around, sin_cos};
pub use turned_rect::TurnedRect;
