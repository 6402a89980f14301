//! `axes` and `axes box`, which are added once the size of the content is known.

mod arrows;
mod frame;
mod lettering;
mod ticks;

pub use arrows::reach;
pub use frame::frame_around;
pub use lettering::TICK_FONT_SCALE;
pub use ticks::TickScale;

use crate::base::Fault;
use crate::base::geometry::Bounds;
use crate::scene::kind::Axes;
use crate::scene::{Interval, Kind, Scene, Shape};
use crate::shapes::{Instance, ModelBuilder, check_count};
use crate::text::Typesetter;

pub fn all_in(scene: &Scene) -> Vec<(&Shape, &Axes)> {
    let mut found = Vec::new();
    scene.each_shape(|shape| {
        if let Kind::Axes(axes) = &shape.kind {
            found.push((shape, &**axes));
        }
    });
    found
}

/// Adds one frame's axes. `content` holds the tessellated shapes of every frame.
pub fn add(
    all_axes: &[(&Shape, &Axes)],
    content: &Bounds,
    typesetter: &Typesetter,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let (context, before) = (model.context, model.model().wires.len());
    let added =
        |model: &ModelBuilder| ((model.model().wires.len() - before) * context.frames) as f64;
    all_axes.iter().try_for_each(|&(shape, axes)| {
        let add = if axes.boxed { frame::add } else { arrows::add };
        (axes.ranges.into_iter().flatten().try_for_each(Interval::check_length))
            .and_then(|()| add(axes, content, &Instance::new(shape, context), typesetter, model))
            .and_then(|()| model.check_label_count())
            .and_then(|()| check_count(added(model), "use fewer axes, ticks or frames"))
            .map_err(|fault| fault.at(shape.origin))
    })
}
