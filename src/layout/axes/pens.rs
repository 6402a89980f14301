//! How the lines of axes look.

use crate::model::{Look, PartId, Stratum};
use crate::scene::Hidden;
use crate::shapes::{Instance, ModelBuilder};

const FRAME_WIDTH: f64 = 0.8;
const GRID_WIDTH: f64 = 0.6;
/// Shares of the frame's ink.
const GRID_STRENGTH: f64 = 0.16;
const RIM_STRENGTH: f64 = 0.4;

pub fn frame_look(instance: &Instance) -> Look {
    Look { stratum: Stratum::Frame, ..look(instance, FRAME_WIDTH, 1.0) }
}

pub fn add_grid_part(instance: &Instance, model: &mut ModelBuilder) -> PartId {
    let look = Look { stratum: Stratum::Grid, ..look(instance, GRID_WIDTH, GRID_STRENGTH) };
    model.add_part(instance.shape, look)
}

/// For the edges of a box that have no ticks.
pub fn add_rim_part(instance: &Instance, model: &mut ModelBuilder) -> PartId {
    model.add_part(instance.shape, look(instance, GRID_WIDTH, RIM_STRENGTH))
}

/// Nothing of it shows through the data.
fn look(instance: &Instance, width: f64, strength: f64) -> Look {
    let mut look = Look { hidden: Hidden::None, recedes: true, ..instance.line_look() };
    if let Some(pen) = &mut look.pen {
        pen.width = instance.shape.style.width.map_or(width, |stated| stated * width / FRAME_WIDTH);
        pen.paint = instance.context.palette.background.mix(pen.paint, strength);
    }
    look
}
