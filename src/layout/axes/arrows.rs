//! Plain `axes`: labelled arrows through the origin.

use super::graduation::named_places;
use super::lettering::{Letterer, Ruler, anchor};
use super::titles::{title, with_note};
use super::{pens, range};
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::model::{Course, Hint, Look, Wire};
use crate::scene::{Axes, AxisSettings, Ticks, Turn};
use crate::shapes::{Instance, ModelBuilder};
use crate::text::Typesetter;

const AXIS_WIDTH: f64 = 1.0;
/// How far an arrow runs past the content, and its least length, as parts of the content's size.
const OVERSHOOT: f64 = 0.2;
const SHORTEST: f64 = 0.4;
/// In a flat view no arrow is foreshortened or has to clear a solid.
const FLAT_OVERSHOOT: f64 = 0.1;
/// The pixels at an arrow's tip that its head takes, which get no tick.
const HEAD_ROOM: f64 = 10.0;
/// An axis foreshortened to less than this is seen end on, but for rounding.
const END_ON: f64 = 1e-6;
/// Content that dips below zero by less than this share of its size needs no negative axis.
const NEGLIGIBLE_DIP: f64 = 0.02;

/// The ends of the arrows, in the axes' own coordinates. `content` is in the world.
pub fn reach(axes: &Axes, content: &Bounds, to_world: &Affine, is_flat: bool) -> Bounds {
    let own = content.transformed(&to_world.inverse());
    let mut own = if own.is_empty() { Bounds::of([Vec3::ZERO]) } else { own };
    let unit = range::unit_lengths(to_world);
    for (axis, settings) in axes.each.iter().enumerate() {
        let held = named_places(settings).map(|it| it.0).chain(settings.is_plain().then_some(0.0));
        let ends = held
            .fold((own.min[axis], own.max[axis]), |(low, high), at| (at.min(low), at.max(high)));
        (own.min[axis], own.max[axis]) = match settings.range {
            _ if is_flat && axis == 2 => (0.0, 0.0),
            Some(range) => range.ends(),
            None => ends,
        };
    }
    let size = (own.size() * unit).max_element() / unit;
    let overshoot = if is_flat { FLAT_OVERSHOOT } else { OVERSHOOT };
    let mut reach = own;
    for axis in (0..if is_flat { 2 } else { 3 }).filter(|&axis| axes.each[axis].range.is_none()) {
        let (low, high, size) = (own.min[axis], own.max[axis], size[axis]);
        let start = match &axes.each[axis] {
            settings if settings.is_log() && high - low >= 1.0 => (low + range::ON_TICK).floor(),
            settings if !settings.is_plain() => low,
            _ if low < -NEGLIGIBLE_DIP * size => low - size * overshoot / 2.0,
            _ => 0.0,
        };
        let least = if axes.each[axis].is_plain() { 0.0 } else { start } + size * SHORTEST;
        (reach.min[axis], reach.max[axis]) = match axes.length {
            Some(length) if axes.each[axis].is_plain() => (0.0, length),
            _ if size == 0.0 => (start, start + 1.0),
            _ => (start, (high + size * overshoot).max(least)),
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
    let is_flat = instance.context.projection.camera.is_flat;
    let reach = reach(axes, content, &instance.to_world, is_flat);
    let origin = [0, 1, 2].map(|axis| axes.each[axis].crossing(reach.min[axis], reach.max[axis]));
    let origin = Vec3::from_array(origin);
    let mut look = Look { recedes: true, ..instance.line_look() };
    look.pen
        .iter_mut()
        .for_each(|pen| pen.width = instance.shape.style.width.unwrap_or(AXIS_WIDTH));
    let mut letterer = Letterer::new(instance, typesetter, &look, model)?;
    let part = model.add_part(instance.shape, look);
    let (mut worded, mut dropped_zeros) = (Vec::new(), 0);
    let count = if is_flat { 2 } else { 3 };
    for axis in (0..count).filter(|&axis| !axes.each[axis].is_hidden()) {
        let settings = &axes.each[axis];
        let Some(ruler) = ruler(axis, &reach, origin, instance) else { continue };
        let (points, heads) = (vec![ruler.from, ruler.to], [false, true].into());
        model.add_arrow(Wire::arrow(part, points, Course::Straight, heads));

        let needs_ticks = axes.each[..count].iter().any(|axis| !axis.is_plain())
            || settings.has_grid == Some(true);
        let default = if needs_ticks { Ticks::Auto } else { Ticks::None };
        let mut graduation = letterer.graduate(settings, &default, &ruler, model)?;
        let last = ruler.high - (ruler.high - ruler.low) * HEAD_ROOM / letterer.length(&ruler);
        graduation.minor.retain(|&place| place <= last);
        graduation.ticks.retain(|tick| tick.place <= last);
        // In the plane, a label at the crossing is clear unless the other axis runs through it.
        let other = if axis == 1 { 0 } else { 1 };
        let is_crossed = !is_flat
            || [reach.min, reach.max].iter().any(|end| {
                let arm = instance.place_vector(Vec3::AXES[other] * (end[other] - origin[other]));
                instance.on_canvas(ruler.from, arm).dot(ruler.normal) > letterer.tick_length()
            });
        let before = graduation.ticks.len();
        graduation.ticks.retain(|tick| tick.place != origin[axis] || !is_crossed);
        dropped_zeros += usize::from(
            graduation.ticks.len() < before && is_numbered_from_zero(settings, origin[axis]),
        );

        let places = range::grid_places(settings, false, &graduation, &ruler);
        if !places.is_empty() {
            let grid_part = pens::add_grid_part(instance, model);
            for place in places {
                let line = [reach.min, reach.max].map(|end| {
                    let mut point = origin;
                    (point[axis], point[other]) = (place, end[other]);
                    instance.place(point)
                });
                model.add_wire(grid_part, line.to_vec(), Course::Straight);
            }
        }
        letterer.add_marks(&graduation, &ruler, 1.0, model);
        let labels = letterer.add_labels(&graduation.ticks, settings.has_names(), &ruler, model)?;
        let named = title(settings, axis, instance);
        let runs_along = match (&settings.title, &named) {
            (Some(title), Some(text)) => {
                !title.names_tip && !letterer.is_symbol(part, text, model)?
            }
            _ => false,
        };
        let Some(text) = with_note(named, graduation.note.as_deref(), instance) else { continue };
        if runs_along {
            worded.push((text, longer_arm(ruler, origin[axis]), labels));
        } else {
            let hint = Hint::Beyond((ruler.to - ruler.from).normalize());
            model.add_anchors([anchor(part, text, ruler.to, hint)]);
        }
    }
    if is_flat && dropped_zeros == 2 {
        add_zero(instance.place(origin), &mut letterer, model)?;
    }
    for (text, arm, labels) in worded {
        letterer.add_title((part, text), &arm, &labels, model)?;
    }
    model.add_anchors(instance.label(part, instance.place(origin), Hint::Around));
    Ok(())
}

/// An axis seen end on has none, since it would be a label with nothing to name.
fn ruler(axis: usize, reach: &Bounds, origin: Vec3, instance: &Instance) -> Option<Ruler> {
    let (low, high) = (reach.min[axis], reach.max[axis]);
    let [from, to] = [low, high].map(|end| {
        let mut point = origin;
        point[axis] = end;
        instance.place(point)
    });
    let run = instance.on_canvas(from.midpoint(to), to - from);
    let seen = run.length() * instance.context.projection.pixel_size(from);
    // Labels go below an axis, or to the left of one that is nearly upright.
    let normal = run.perp().normalize_or(Vec2::Y);
    let normal = normal * normal.dot(Vec2::new(-0.2, 1.0)).signum();
    (seen >= END_ON * from.distance(to)).then_some(Ruler {
        from,
        to,
        low,
        high,
        outward: normal,
        normal,
    })
}

/// A title runs along one side of the crossing, clear of the other axes.
fn longer_arm(ruler: Ruler, crossing: f64) -> Ruler {
    let crossing = crossing.clamp(ruler.low, ruler.high);
    match ruler.high - crossing >= crossing - ruler.low {
        true => Ruler { from: ruler.at(crossing), low: crossing, ..ruler },
        false => Ruler { to: ruler.at(crossing), high: crossing, ..ruler },
    }
}

fn is_numbered_from_zero(settings: &AxisSettings, crossing: f64) -> bool {
    crossing == 0.0 && settings.is_plain() && settings.labels.is_none()
}

/// The one label that two axes share where they cross.
fn add_zero(origin: Vec3, letterer: &mut Letterer, model: &mut ModelBuilder) -> Result<(), Fault> {
    let text = (letterer.tick_part, letterer.instance.text("0"));
    if let Some((mut zero, _)) = letterer.pin(text, origin, Turn::None, model)? {
        zero.shift((zero.ink.half + letterer.label_distance()) * Vec2::new(-1.0, 1.0));
        letterer.add_outward(zero, Vec2::Y, 0.0, model);
    }
    Ok(())
}
