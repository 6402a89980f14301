//! From world space to the canvas.

mod camera;
mod projection;
mod tidy;
mod too_near;
mod turn;

pub use camera::Camera;
pub use projection::Projection;
pub use too_near::check_in_front;
pub use turn::turned_statement;
