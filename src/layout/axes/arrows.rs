//! Plain `axes`: three labelled arrows through the origin.

use super::lettering::{Letterer, Ruler, anchor, title};
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::model::{Course, Hint, Look, Wire};
use crate::scene::kind::{Axes, Ticks};
use crate::shapes::{Instance, ModelBuilder};
use crate::text::Typesetter;

const AXIS_WIDTH: f64 = 1.0;
/// How far an arrow runs past the content, and its least length, as parts of the content's size.
const OVERSHOOT: f64 = 0.2;
const SHORTEST: f64 = 0.4;
/// The pixels at an arrow's tip that its head takes, which get no tick.
const HEAD_ROOM: f64 = 10.0;
/// An axis foreshortened to less than this is seen end on, but for rounding.
const END_ON: f64 = 1e-6;
/// Content that dips below zero by less than this share of its size needs no negative axis.
const NEGLIGIBLE_DIP: f64 = 0.02;

/// The ends of the arrows, in the axes' own coordinates. `content` is in the world.
pub fn reach(axes: &Axes, content: &Bounds, to_world: &Affine) -> Bounds {
    let own = content.transformed(&to_world.inverse()).including(Vec3::ZERO);
    let unit = Vec3::from_array([0, 1, 2].map(|axis| to_world.matrix3.col(axis).length()));
    let mut stated = own;
    for (axis, range) in axes.ranges.iter().enumerate() {
        if let Some(range) = *range {
            (stated.min[axis], stated.max[axis]) = range.ends();
        }
    }
    let size = (stated.size() * unit).max_element() / unit;
    let mut reach = stated;
    for axis in (0..3).filter(|&axis| axes.ranges[axis].is_none()) {
        let (low, high, size) = (own.min[axis], own.max[axis], size[axis]);
        (reach.min[axis], reach.max[axis]) = match axes.length {
            Some(length) => (0.0, length),
            None if size == 0.0 => (0.0, 1.0),
            None => (
                if low < -NEGLIGIBLE_DIP * size { low - size * OVERSHOOT / 2.0 } else { 0.0 },
                (high + size * OVERSHOOT).max(size * SHORTEST),
            ),
        };
    }
    reach
}

pub fn add(
    axes: &Axes,
    content: &Bounds,
    instance: &Instance,
    typesetter: &Typesetter,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let reach = reach(axes, content, &instance.to_world);
    let mut look = Look { recedes: true, ..instance.line_look() };
    look.pen
        .iter_mut()
        .for_each(|pen| pen.width = instance.shape.style.width.unwrap_or(AXIS_WIDTH));
    let mut letterer = Letterer::new(instance, typesetter, &look, model);
    let part = model.add_part(instance.shape, look);
    for axis in 0..3 {
        let (low, high) = (reach.min[axis], reach.max[axis]);
        let [from, to] = [low, high].map(|end| instance.place(Vec3::AXES[axis] * end));
        let run = instance.on_canvas(from.midpoint(to), to - from);
        // An axis seen end-on would be a label with nothing to name.
        if run.length() * instance.context.projection.pixel_size(from) < END_ON * from.distance(to)
        {
            continue;
        }
        let points = vec![from, to];
        model.add_arrow(Wire::arrow(part, points, Course::Straight, [false, true].into()));

        let ruler = Ruler { from, to, low, high, outward: label_side(run) };
        let mut scale =
            letterer.scale(axes.ticks.as_ref().unwrap_or(&Ticks::None), &ruler, model)?;
        let last = high - (high - low) * HEAD_ROOM / run.length();
        scale.ticks.retain(|&(value, _)| value != 0.0 && value <= last);
        letterer.add_ticks(&scale, &ruler, 1.0, model)?;
        let hint = Hint::Beyond((to - from).normalize());
        model.add_anchors(title(axes, axis, &scale, instance).map(|t| anchor(part, t, to, hint)));
    }
    model.add_anchors(instance.label(part, instance.place(Vec3::ZERO), Hint::Around));
    Ok(())
}

/// Below an axis, or to the left of one that is nearly upright.
fn label_side(run: Vec2) -> Vec2 {
    let normal = run.perp().normalize_or(Vec2::Y);
    normal * normal.dot(Vec2::new(-0.2, 1.0)).signum()
}
