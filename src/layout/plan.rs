//! Decides the stretch, the clipping box and the colour range before anything is sampled finely.

use super::axes::{self, Gauge};
use crate::base::geometry::{Bounds, Vec3};
use crate::base::round_numbers::{is_flat, round_step};
use crate::scene::{Aspect, Axes, Interval, Kind, Node, Scene, Shape, View};
use crate::shapes::{DataMap, Plot, drawable, value_range};

/// The proportions that `axes box` stretches data to, in space and in the plane.
const BOX_PROPORTIONS: Vec3 = Vec3::new(1.0, 1.0, 0.7);
const FLAT_PROPORTIONS: Vec3 = Vec3::new(4.0, 3.0, 3.0);
/// A part of a unit vector smaller than this is rounding.
const NO_LEAN: f64 = 1e-9;
/// A box this many times as long as it is thin is too hard to read in its true proportions, if only
/// spheres ask for them, and those are under `LARGEST_MARKER` of its thinnest side.
const SLENDER: f64 = 4.0;
const LARGEST_MARKER: f64 = 0.2;

/// One plan for all frames, so that the axes and colours of an animation hold still.
pub fn plan(scenes: &[&Scene], view: &View) -> Plot {
    let is_flat = *view == View::Flat;
    let all_axes: Vec<_> = scenes.iter().copied().flat_map(axes::all_in).collect();
    let boxes = || all_axes.iter().filter(|(_, axes)| axes.boxed);
    let boxed = boxes().next().is_some();
    let count = if is_flat { 2 } else { 3 };
    let settings = || all_axes.iter().flat_map(|(_, axes)| &axes.each[..count]);

    let window =
        boxes().map(|(shape, axes)| ranged_sides(shape, axes, count)).reduce(Bounds::union);
    let window = window.filter(|window| window.min.cmpgt(Vec3::NEG_INFINITY).any());
    let logs = boxes().next().map(|(_, axes)| [0, 1].map(|axis| axes.each[axis].is_log()));
    let mut gauge = Gauge::new(window, logs.filter(|_| is_flat));
    let (mut mapped, mut solids) = (Vec::new(), RoundSolids::default());
    for scene in scenes {
        scene.each_shape(|shape| {
            let traits = drawable(&shape.kind).traits();
            solids.count += usize::from(traits.keeps_proportions);
            mapped.extend(shape.values.as_ref().map(|_| shape));
        });
        if boxed {
            scene.nodes.iter().for_each(|node| solids.note_sphere(node));
        }
        gauge.add(&scene.nodes);
    }

    let frames = |stretched: bool| {
        let own = |&(shape, axes): &(&Shape, &Axes)| {
            (axes::frame_around(axes, gauge.content(&shape.transform), stretched), *shape.transform)
        };
        boxes().map(own).collect::<Vec<_>>()
    };
    let around = |frames: &[(Bounds, _)]| {
        let placed = frames.iter().map(|(own, transform)| own.transformed(transform));
        placed.reduce(Bounds::union).unwrap_or(gauge.bounds())
    };
    let aspect = scenes.iter().find_map(|scene| scene.aspect);
    let stretches = aspect.is_none()
        && (settings().any(|axis| !axis.is_plain())
            || boxed && solids.allow_stretch(&around(&frames(false)), count));
    let proportions = match aspect {
        Some(Aspect::Box(proportions)) => Some(proportions),
        _ if is_flat => stretches.then(|| flat_proportions(scenes[0])),
        _ => stretches.then_some(BOX_PROPORTIONS),
    };
    let frames = frames(proportions.is_some());
    let data = around(&frames);

    let mut map = proportions.map_or(DataMap::IDENTITY, |to| DataMap::stretching(&data, to));
    map.rounds_spheres = stretches;
    let map = map.reversing(reversed(&all_axes, count), &data);
    let mut bounds = map.bounds(&data);
    for &(shape, axes) in all_axes.iter().filter(|(_, axes)| !axes.boxed) {
        let to_world = map.after(&shape.transform);
        let reach = axes::reach(axes, &map.bounds(&data), &to_world, is_flat);
        bounds = bounds.union(reach.transformed(&to_world));
    }
    let stated = scenes.iter().find_map(|scene| scene.colorbar.as_ref()?.range);
    let values = stated.or_else(|| range_of_values(&mapped, boxed.then_some(data)));
    Plot {
        map,
        clip: window.map(|window| map.bounds(&window)),
        bounds,
        frame: boxed.then(|| map.bounds(&data)),
        settled_frame: frames.iter().map(|frame| frame.0).reduce(Bounds::union).filter(|_| is_flat),
        colors: stated.or(values.map(with_length)),
        values,
    }
}

/// A plot that will fill a sized canvas starts from its shape, so that little stretch is left to do.
fn flat_proportions(scene: &Scene) -> Vec3 {
    match scene.canvas.width.zip(scene.canvas.height) {
        Some((width, height)) => Vec3::new(width, height, width.min(height)),
        None => FLAT_PROPORTIONS,
    }
}

/// The shapes that would look wrong stretched.
#[derive(Default)]
struct RoundSolids {
    count: usize,
    /// How many are whole, round spheres, and the diameter of the largest.
    spheres: usize,
    diameter: f64,
}

impl RoundSolids {
    fn note_sphere(&mut self, node: &Node) {
        if let Node::Shape(shape @ Shape { kind: Kind::Sphere(_), .. }) = node {
            let size = drawable(&shape.kind).bounds(&shape.transform).size();
            if size.min_element() >= (1.0 - 1e-6) * size.max_element() {
                self.spheres += 1;
                self.diameter = self.diameter.max(size.x);
            }
        }
    }

    /// Of a frame whose first `count` sides are seen.
    fn allow_stretch(&self, frame: &Bounds, count: usize) -> bool {
        let sides = frame.size().to_array().into_iter().take(count);
        let thinnest = sides.clone().fold(f64::INFINITY, f64::min);
        let is_slender = sides.fold(0.0, f64::max) > SLENDER * thinnest;
        self.count == 0
            || (self.count == self.spheres
                && is_slender
                && self.diameter < LARGEST_MARKER * thinnest)
    }
}

/// Which of the data's axes run backwards.
fn reversed(all_axes: &[(&Shape, &Axes)], count: usize) -> [bool; 3] {
    let mut reversed = [false; 3];
    for (shape, axes) in all_axes {
        for axis in (0..count).filter(|&axis| axes.each[axis].is_reversed()) {
            reversed[shape.transform.matrix3.col(axis).abs().max_position()] = true;
        }
    }
    reversed
}

/// The sides of a frame that the author gave ranges for, among its first `count` axes, with the
/// others at infinity.
fn ranged_sides(shape: &Shape, axes: &Axes, count: usize) -> Bounds {
    let range = |axis: usize| axes.each[axis].range.filter(|_| axis < count);
    let ends = [0, 1, 2].map(|axis| range(axis).map_or((0.0, 0.0), Interval::ends));
    let own = Bounds { min: ends.map(|end| end.0).into(), max: ends.map(|end| end.1).into() };
    let mut sides = own.transformed(&shape.transform);
    for open in (0..3).filter(|&axis| range(axis).is_none()) {
        let along = shape.transform.matrix3.col(open).normalize().abs().cmpgt(Vec3::splat(NO_LEAN));
        sides.min = Vec3::select(along, Vec3::NEG_INFINITY, sides.min);
        sides.max = Vec3::select(along, Vec3::INFINITY, sides.max);
    }
    sides
}

fn range_of_values(mapped: &[&Shape], frame: Option<Bounds>) -> Option<Interval> {
    let (mut start, mut end) = (f64::INFINITY, f64::NEG_INFINITY);
    for shape in mapped {
        let frame = || frame.map(|frame| frame.transformed(&shape.transform.inverse()));
        if let Some((low, high)) = value_range(shape, frame) {
            (start, end) = (start.min(low), end.max(high));
        }
    }
    (start <= end).then_some(Interval { start, end })
}

/// The range of a colour map for these values, which may all be the same.
pub fn with_length(Interval { start, end }: Interval) -> Interval {
    let margin = match is_flat(start, end) {
        false => 0.0,
        true if start == 0.0 => 1.0,
        true => round_step(start.abs() / 10.0),
    };
    Interval { start: start - margin, end: end + margin }
}
