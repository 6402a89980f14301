//! `axes` and `axes box`.

mod arrows;
mod frame;
mod lettering;
mod ticks;

pub use arrows::reach;
pub use frame::frame_around;
pub use lettering::TICK_FONT_SCALE;
pub use ticks::{Scale, multiples, round_step};

use super::Stage;
use super::plan::visit_shapes;
use super::stage::{check_count, check_range};
use crate::base::Fault;
use crate::base::geometry::Bounds;
use crate::model::Model;
use crate::scene::{Kind, Scene};
use crate::tessellate::Context;
use crate::text::Typesetter;

/// Adds the scene's axes. `content` holds the tessellated shapes of every frame.
pub fn add_axes(
    scene: &Scene,
    content: &Bounds,
    context: &Context,
    typesetter: &Typesetter,
    model: &mut Model,
) -> Result<(), Fault> {
    let mut found = Vec::new();
    visit_shapes(&scene.nodes, &mut |shape| {
        if let Kind::Axes(axes) = &shape.kind {
            found.push((shape, axes));
        }
    });
    let before = model.wires.len();
    let added = |model: &Model| ((model.wires.len() - before) * context.frames) as f64;
    found.into_iter().try_for_each(|(shape, axes)| {
        let add = if axes.boxed { frame::add } else { arrows::add };
        (axes.ranges.into_iter().flatten().try_for_each(check_range))
            .and_then(|()| add(axes, content, &Stage::new(shape, context), typesetter, model))
            .and_then(|()| context.check_label_count(model))
            .and_then(|()| check_count(added(model), "use fewer axes, ticks or frames"))
            .map_err(|fault| fault.at(shape.origin))
    })
}
