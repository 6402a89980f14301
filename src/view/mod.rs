//! From world space to the canvas.

mod camera;
mod projection;

pub use camera::Camera;
pub use projection::Projection;
