//! `axes box` in `view flat`: a rectangle over the data and a grid under it, with ticks on the left
//! and along the bottom.

use super::lettering::{Letterer, Ruler, lettering_order};
use super::titles::title;
use super::{pens, range};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::model::Course;
use crate::scene::{Axes, Ticks};
use crate::shapes::{Instance, ModelBuilder};
use crate::text::Typesetter;

/// `frame` is in the axes' own coordinates.
pub fn add(
    axes: &Axes,
    frame: Bounds,
    instance: &Instance,
    typesetter: &Typesetter,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let look = pens::frame_look(instance);
    let grid_part = pens::add_grid_part(instance, model);
    let mut letterer = Letterer::new(instance, typesetter, &look, model)?;
    let part = model.add_part(instance.shape, look);
    let shown = lettering_order(axes, &[1, 0]);
    if shown.len() == 2 {
        let corners = [0, 1, 3, 2, 0].map(|corner| instance.place(frame.corners()[corner]));
        model.add_wire(part, corners.to_vec(), Course::Straight);
    }

    let mut lettered = Vec::new();
    for &axis in &shown {
        let (settings, (ruler, across)) = (&axes.each[axis], ruler(axis, &frame, instance));
        if shown.len() == 1 {
            model.add_wire(part, vec![ruler.from, ruler.to], Course::Straight);
        }
        let graduation = letterer.graduate(settings, &Ticks::Auto, &ruler, model)?;
        for place in range::grid_places(settings, true, &graduation, &ruler) {
            let foot = ruler.at(place);
            model.add_wire(grid_part, vec![foot, foot + across], Course::Straight);
        }
        letterer.add_marks(&graduation, &ruler, 0.0, model);
        let labels = letterer.add_labels(&graduation.ticks, settings.has_names(), &ruler, model)?;
        lettered.push((title(settings, axis, instance), graduation.note, ruler, labels));
    }
    for (title, note, ruler, labels) in lettered {
        if let Some(title) = title {
            letterer.add_title((part, title), &ruler, &labels, model)?;
        }
        if let Some(note) = note {
            letterer.add_note(&note, &ruler, &labels, model)?;
        }
    }
    Ok(())
}

/// The lower or the left of the two sides along an axis, and the world vector to the other.
fn ruler(axis: usize, frame: &Bounds, instance: &Instance) -> (Ruler, Vec3) {
    let side = |axis: usize| instance.place_vector(Vec3::AXES[axis] * frame.size()[axis]);
    let (mut from, along, mut across) = (instance.place(frame.min), side(axis), side(1 - axis));
    let normal = instance.on_canvas(from, along).perp().normalize_or(Vec2::Y);
    let normal = normal * normal.dot(Vec2::new(-0.3, 1.0)).signum();
    if instance.on_canvas(from, across).dot(normal) > 0.0 {
        (from, across) = (from + across, -across);
    }
    let (low, high) = (frame.min[axis], frame.max[axis]);
    (Ruler { from, to: from + along, low, high, outward: normal, normal }, across)
}
