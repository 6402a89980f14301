//! Chooses the scale and the canvas, once for all the frames of a scene.

mod extent;
mod fit;
mod layout;
mod sheet;

pub use fit::{fit, guess};
pub use layout::Layout;

use crate::base::Fault;

fn out_of_range() -> Fault {
    Fault::new("the scene's numbers are too large or too small to draw")
        .hint("keep coordinates and sizes between about 1e-100 and 1e100")
}
