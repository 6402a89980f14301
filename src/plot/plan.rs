//! Decides the stretch, the clipping box and the colour range before anything is sampled finely.

use super::axes::{self, round_step};
use super::survey;
use crate::base::Fault;
use crate::base::color::Colormap;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::scene::{Aspect, Axes, Interval, Kind, Node, Scene, Shape};
use crate::tessellate;

/// The proportions that `axes box` stretches data to.
const BOX_PROPORTIONS: Vec3 = Vec3::new(1.0, 1.0, 0.7);

/// Where a plane touches a surface, a small error in height moves their crossing line far. So a
/// scene that may have crossings shares this many cells among its surfaces.
const CELLS_FOR_CROSSINGS: f64 = 14_000.0;

/// How data coordinates become world space.
pub struct Plot {
    /// Applied after each shape's own transform.
    pub stretch: Affine,
    /// The stretched box that data is clipped to; sides without a range are infinite.
    pub clip: Option<Bounds>,
    /// Roughly holds the stretched and clipped content, with its axes.
    pub bounds: Bounds,
    /// The stretched frame of `axes box`, which poles run up to.
    pub(super) frame: Option<Bounds>,
    /// The heights at the two ends of every surface's colour map.
    pub(super) colors: Option<Interval>,
    pub(super) stretched: bool,
    /// How many cells each surface may spend on being finer than its outline needs.
    pub(super) spare_cells: f64,
}

impl Plot {
    /// One plan for all frames, so that the axes and colours of an animation hold still.
    pub fn plan(scenes: &[Scene]) -> Result<Self, Fault> {
        let mut cast = Cast::default();
        let mut content = Bounds::EMPTY;
        for scene in scenes {
            visit_shapes(&scene.nodes, &mut |shape| cast.note(shape));
            content = content.union(tessellate::rough_bounds(&scene.nodes));
        }
        let boxed = cast.axes.iter().any(|(_, axes)| axes.boxed);
        let proportions = match scenes.iter().find_map(|scene| scene.aspect) {
            Some(Aspect::Box(proportions)) => Some(proportions),
            None if boxed && !cast.needs_true_shape => Some(BOX_PROPORTIONS),
            _ => None,
        };
        let stretched = proportions.is_some();

        let (mut frame, mut clip) = (Bounds::EMPTY, Bounds::EMPTY);
        for &(shape, axes) in cast.axes.iter().filter(|(_, axes)| axes.boxed) {
            let own = content.transformed(&shape.transform.inverse());
            let own = axes::frame_around(axes, &own, stretched)
                .map_err(|fault| fault.at(shape.origin))?;
            frame = frame.union(own.transformed(&shape.transform));
            clip = clip.union(ranged_sides(shape, axes, &own));
        }
        let data = if boxed { frame } else { content };
        let stretch = proportions.map_or(Affine::IDENTITY, |to| stretch_to(&data, to));
        let clip = (clip.min.cmpgt(Vec3::NEG_INFINITY).any() && boxed).then_some(clip);

        let mut bounds = data.transformed(&stretch);
        for &(shape, axes) in cast.axes.iter().filter(|(_, axes)| !axes.boxed) {
            let to_world = stretch * shape.transform;
            let reach = axes::reach(axes, &data.transformed(&stretch), &to_world);
            bounds = bounds.union(reach.transformed(&to_world));
        }
        let stated = scenes.iter().find_map(|scene| scene.colorbar.as_ref()?.range);
        Ok(Self {
            stretch,
            clip: clip.map(|clip| Bounds {
                min: clip.min * diagonal(&stretch) + stretch.translation,
                max: clip.max * diagonal(&stretch) + stretch.translation,
            }),
            bounds,
            frame: boxed.then(|| frame.transformed(&stretch)),
            colors: stated.or_else(|| color_range(&cast.mapped, boxed.then_some(frame))),
            stretched,
            spare_cells: match cast.surfaces + cast.other_faces > scenes.len() {
                true => CELLS_FOR_CROSSINGS / cast.surfaces.max(1) as f64,
                false => 0.0,
            },
        })
    }
}

/// The shapes that bear on the plan.
#[derive(Default)]
struct Cast<'a> {
    axes: Vec<(&'a Shape, &'a Axes)>,
    mapped: Vec<&'a Shape>,
    needs_true_shape: bool,
    surfaces: usize,
    other_faces: usize,
}

impl<'a> Cast<'a> {
    fn note(&mut self, shape: &'a Shape) {
        if colormap_of(shape).is_some() {
            self.mapped.push(shape);
        }
        match shape.kind {
            Kind::Surface(_) => self.surfaces += 1,
            Kind::Plane { .. }
            | Kind::Polygon(_)
            | Kind::Box(..)
            | Kind::Sphere { .. }
            | Kind::Cone { .. } => self.other_faces += 1,
            _ => {}
        }
        match &shape.kind {
            Kind::Axes(axes) => self.axes.push((shape, axes)),
            Kind::Curve(curve) => self.needs_true_shape |= curve.tube.is_some(),
            Kind::Sphere { .. }
            | Kind::Cone { .. }
            | Kind::Torus { .. }
            | Kind::Revolve(_)
            | Kind::Mesh { .. }
            | Kind::Angle { .. }
            | Kind::Dimension { .. } => self.needs_true_shape = true,
            _ => {}
        }
    }
}

pub(super) fn visit_shapes<'a>(nodes: &'a [Node], visit: &mut impl FnMut(&'a Shape)) {
    for node in nodes {
        match node {
            Node::Shape(shape) => visit(shape),
            Node::Cut(cut) => visit_shapes(&cut.children, visit),
            Node::Boolean(boolean) => visit_shapes(&boolean.children, visit),
        }
    }
}

pub(super) fn colormap_of(shape: &Shape) -> Option<Colormap> {
    match &shape.kind {
        Kind::Surface(surface) => surface.colormap,
        Kind::Revolve(revolve) => revolve.colormap,
        _ => None,
    }
}

/// Which of a shape's own coordinates its colours and contours follow.
pub(super) fn height_axis(shape: &Shape) -> usize {
    match &shape.kind {
        Kind::Revolve(revolve) => revolve.axis as usize,
        _ => 2,
    }
}

fn diagonal(stretch: &Affine) -> Vec3 {
    stretch.transform_vector3(Vec3::ONE)
}

/// The sides of a frame that the author gave ranges for, with the others at infinity.
fn ranged_sides(shape: &Shape, axes: &Axes, frame: &Bounds) -> Bounds {
    let mut sides = frame.transformed(&shape.transform);
    for open in (0..3).filter(|&axis| axes.ranges[axis].is_none()) {
        let along = shape.transform.matrix3.col(open).normalize().abs().cmpgt(Vec3::splat(1e-9));
        sides.min = Vec3::select(along, Vec3::NEG_INFINITY, sides.min);
        sides.max = Vec3::select(along, Vec3::INFINITY, sides.max);
    }
    sides
}

/// Keeps the centre and the longest side, so that a view's distances still mean what they did.
fn stretch_to(data: &Bounds, proportions: Vec3) -> Affine {
    if data.is_empty() {
        return Affine::IDENTITY;
    }
    let wanted = proportions / proportions.max_element() * data.size().max_element();
    let scale = Vec3::from_array(std::array::from_fn(|axis| {
        if is_flat(data.min[axis], data.max[axis]) { 1.0 } else { wanted[axis] / data.size()[axis] }
    }));
    Affine::from_translation(data.center())
        * Affine::from_scale(scale)
        * Affine::from_translation(-data.center())
}

/// Whether two values differ by no more than rounding.
pub(super) fn is_flat(low: f64, high: f64) -> bool {
    high - low <= 1e-13 * low.abs().max(high.abs()) + 1e-150
}

fn color_range(mapped: &[&Shape], frame: Option<Bounds>) -> Option<Interval> {
    let (mut start, mut end) = (f64::INFINITY, f64::NEG_INFINITY);
    for shape in mapped {
        let axis = height_axis(shape);
        let frame = frame.map(|frame| frame.transformed(&shape.transform.inverse()));
        let shown = survey(shape).shown_within(frame.as_ref());
        let (low, high) = (shown.min[axis], shown.max[axis]);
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
