//! Which pixels of a picture a legend would cover, known before the picture is painted.

use crate::base::Fault;
use crate::base::geometry::Rect;
use crate::layout::Shot;
use crate::layout::labels::{self, Mask, Raster};
use crate::layout::placement::Layout;
use crate::model::PartId;
use crate::text::Typesetter;

/// A legend keeps several pixels clear, so finer cells than this would change nothing.
const CELL: f64 = 2.0;
const MOST_CELLS: usize = 1 << 18;

/// What is drawn within `region` in any frame, hidden or not. Inside a square-on box, its own grid
/// does not count.
pub fn cover(
    shots: &[Shot],
    layout: &Layout,
    region: Rect,
    typesetter: &Typesetter,
) -> Result<Mask, Fault> {
    let mut mask = Mask::new(Raster::new(region, CELL, MOST_CELLS));
    for (shot, projection) in shots.iter().zip(&layout.projections) {
        let model = &*shot.whole()?;
        let counts = |part: PartId| !(layout.is_square_on && model.look(part).recedes);
        labels::add_solids(model, projection, &mut mask);
        for wire in model.wires.iter().filter(|wire| counts(wire.part)) {
            let look = model.look(wire.part);
            let Some(pen) = &look.pen else { continue };
            let width = if wire.has_heads() { 2.0 * look.arrowhead().y } else { pen.width };
            let mut previous = None;
            for pixel in wire.points.iter().map(|&point| projection.pixel(point)) {
                if let Some((from, to)) = previous.zip(pixel) {
                    mask.add_line(from, to, width);
                }
                previous = pixel;
            }
        }
        for dot in &model.dots {
            if let Some(center) = projection.pixel(dot.position) {
                mask.add_disc(center, model.look(dot.part).dot_size / 2.0);
            }
        }
        for (anchor, room) in labels::room(model, projection, typesetter)? {
            if let Some(pixel) = projection.pixel(anchor) {
                mask.add_rect(room.translated(pixel));
            }
        }
    }
    Ok(mask)
}
