//! `axes` and `axes box`, which are added once the size of the content is known.

mod arrows;
mod content;
mod dates;
mod decades;
mod flat;
mod frame;
mod graduation;
mod lettering;
mod pens;
mod range;
mod ticks;
mod titles;

pub use arrows::reach;
pub use content::Gauge;
pub use lettering::tick_font_size;
pub use range::frame_around;
pub use ticks::TickScale;

use crate::base::Fault;
use crate::base::calendar::Dating;
use crate::base::geometry::Bounds;
use crate::scene::{Axes, AxisSettings, Kind, Scene, Shape};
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

/// What the numbers along each axis are: whether it is logarithmic or reversed, and its dating.
/// Pictures can share ranges only if these agree.
pub fn scales(scene: &Scene) -> [(bool, bool, Dating); 3] {
    let last = all_in(scene).pop();
    let of = |axis: &AxisSettings| (axis.is_log(), axis.is_reversed(), axis.dating);
    last.map(|(_, axes)| axes.each.each_ref().map(of)).unwrap_or_default()
}

/// Adds one frame's axes. `content` holds the tessellated shapes of every frame. Returns the world
/// box of its `axes box`, if it has one.
pub fn add(
    all_axes: &[(&Shape, &Axes)],
    content: &Bounds,
    typesetter: &Typesetter,
    model: &mut ModelBuilder,
) -> Result<Option<Bounds>, Fault> {
    let mut framed = None;
    let (context, before) = (model.context, model.model().wires.len());
    let added =
        |model: &ModelBuilder| ((model.model().wires.len() - before) * context.frames) as f64;
    all_axes.iter().try_for_each(|&(shape, axes)| {
        let instance = &Instance::new(shape, context);
        let mut frame = || {
            let frame = range::final_frame(axes, content, instance);
            framed = Some(frame.transformed(&instance.to_world));
            frame
        };
        let drawn = match (axes.boxed, context.projection.camera.is_flat) {
            (false, _) => arrows::add(axes, content, instance, typesetter, model),
            (true, false) => frame::add(axes, frame(), instance, typesetter, model),
            (true, true) => flat::add(axes, frame(), instance, typesetter, model),
        };
        drawn
            .and_then(|()| model.check_label_count())
            .and_then(|()| check_count(added(model), "use fewer axes, ticks or frames"))
            .map_err(|fault| fault.at(shape.origin))
    })?;
    Ok(framed)
}
