//! Decides the stretch, the clipping box and the colour range before anything is sampled finely.

use super::axes;
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec3};
use crate::base::round_numbers::{is_flat, round_step};
use crate::scene::kind::Axes;
use crate::scene::{Aspect, Interval, Scene, Shape};
use crate::shapes::{DataMap, MappedColors, Plot, drawable, rough_bounds};

/// The proportions that `axes box` stretches data to.
const BOX_PROPORTIONS: Vec3 = Vec3::new(1.0, 1.0, 0.7);
/// A part of a unit vector smaller than this is rounding.
const NO_LEAN: f64 = 1e-9;

/// One plan for all frames, so that the axes and colours of an animation hold still.
pub fn plan(scenes: &[Scene]) -> Result<Plot, Fault> {
    let (mut content, mut all_axes, mut mapped) = (Bounds::EMPTY, Vec::new(), Vec::new());
    let mut keeps_proportions = false;
    for scene in scenes {
        scene.each_shape(|shape| {
            let traits = drawable(&shape.kind).traits();
            keeps_proportions |= traits.keeps_proportions;
            mapped.extend(traits.colors.map(|colors| (shape, colors)));
        });
        all_axes.extend(axes::all_in(scene));
        content = content.union(rough_bounds(&scene.nodes));
    }
    let boxed = all_axes.iter().any(|(_, axes)| axes.boxed);
    let proportions = match scenes.iter().find_map(|scene| scene.aspect) {
        Some(Aspect::Box(proportions)) => Some(proportions),
        None if boxed && !keeps_proportions => Some(BOX_PROPORTIONS),
        Some(Aspect::Equal) | None => None,
    };

    let (mut frame, mut clip) = (Bounds::EMPTY, Bounds::EMPTY);
    for &(shape, axes) in all_axes.iter().filter(|(_, axes)| axes.boxed) {
        let own = content.transformed(&shape.transform.inverse());
        let own = axes::frame_around(axes, &own, proportions.is_some())
            .map_err(|fault| fault.at(shape.origin))?;
        frame = frame.union(own.transformed(&shape.transform));
        clip = clip.union(ranged_sides(shape, axes, &own));
    }
    let data = if boxed { frame } else { content };
    let map = proportions.map_or(DataMap::IDENTITY, |to| DataMap::stretching(&data, to));

    let mut bounds = map.bounds(&data);
    for &(shape, axes) in all_axes.iter().filter(|(_, axes)| !axes.boxed) {
        let to_world = map.after(&shape.transform);
        bounds =
            bounds.union(axes::reach(axes, &map.bounds(&data), &to_world).transformed(&to_world));
    }
    let stated = scenes.iter().find_map(|scene| scene.colorbar.as_ref()?.range);
    Ok(Plot {
        map,
        clip: (boxed && clip.min.cmpgt(Vec3::NEG_INFINITY).any()).then(|| map.bounds(&clip)),
        bounds,
        frame: boxed.then(|| map.bounds(&frame)),
        colors: stated.or_else(|| color_range(&mapped, boxed.then_some(frame))),
    })
}

/// The sides of a frame that the author gave ranges for, with the others at infinity.
fn ranged_sides(shape: &Shape, axes: &Axes, frame: &Bounds) -> Bounds {
    let mut sides = frame.transformed(&shape.transform);
    for open in (0..3).filter(|&axis| axes.ranges[axis].is_none()) {
        let along = shape.transform.matrix3.col(open).normalize().abs().cmpgt(Vec3::splat(NO_LEAN));
        sides.min = Vec3::select(along, Vec3::NEG_INFINITY, sides.min);
        sides.max = Vec3::select(along, Vec3::INFINITY, sides.max);
    }
    sides
}

fn color_range(mapped: &[(&Shape, MappedColors)], frame: Option<Bounds>) -> Option<Interval> {
    let (mut start, mut end) = (f64::INFINITY, f64::NEG_INFINITY);
    for (shape, colors) in mapped {
        let frame = frame.map(|frame| frame.transformed(&shape.transform.inverse()));
        let (low, high) = colors.values.range_within(frame.as_ref());
        if low <= high {
            (start, end) = (start.min(low), end.max(high));
        }
    }
    if start <= end && is_flat(start, end) {
        let margin = if start == 0.0 { 1.0 } else { round_step(start.abs() / 10.0) };
        (start, end) = (start - margin, end + margin);
    }
    (start < end).then_some(Interval { start, end })
}
