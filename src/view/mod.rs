//! From world space to the canvas.

mod camera;
mod projection;
pub mod tidy;
mod turn;

pub use camera::Camera;
pub use projection::Projection;
pub use turn::turned_statement;
