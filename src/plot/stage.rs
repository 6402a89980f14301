//! One shape on its way into a model.

use std::sync::Arc;

use super::Survey;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::model::{Anchor, Course, Hint, Look, Model, Part, PartId, Wire};
use crate::scene::{Interval, Shape, Text};
use crate::tessellate::Context;
use crate::view::Projection;

pub struct Stage<'a> {
    pub shape: &'a Shape,
    pub context: &'a Context<'a>,
    /// The shape's own transform, then the plot's stretch.
    pub to_world: Affine,
}

impl<'a> Stage<'a> {
    pub fn new(shape: &'a Shape, context: &'a Context<'a>) -> Self {
        Self { shape, context, to_world: context.plot.stretch * shape.transform }
    }

    pub fn place(&self, point: Vec3) -> Vec3 {
        self.to_world.transform_point3(point)
    }

    pub fn line_look(&self) -> Look {
        Look::of_line(&self.shape.style, self.context.palette)
    }

    pub fn solid_look(&self) -> Look {
        Look::of_solid(&self.shape.style, self.context.palette)
    }

    pub fn add_part(&self, look: Look, model: &mut Model) -> PartId {
        let Shape { order, origin, .. } = *self.shape;
        model.add_part(Part { look: Arc::new(look), order, origin })
    }

    /// Anchors the shape's label, if it has one.
    pub fn add_label(&self, part: PartId, position: Vec3, hint: Hint, model: &mut Model) {
        model.anchors.extend(self.shape.label.clone().map(|text| Anchor {
            part,
            text,
            position,
            hint,
            placement: self.shape.placement,
            follows_shape: true,
        }));
    }

    /// The frame of `axes box`, in the shape's own coordinates.
    pub fn frame(&self) -> Option<Bounds> {
        self.context.plot.frame.map(|frame| frame.transformed(&self.to_world.inverse()))
    }

    /// The world length of a pixel, where the shape is nearest.
    pub fn pixel(&self, survey: &Survey) -> f64 {
        let shown = survey.shown_within(self.frame().as_ref());
        let world = shown.transformed(&self.to_world);
        let world = if world.is_empty() { Bounds::of([Vec3::ZERO]) } else { world };
        self.context.projection.finest_pixel_size(&world)
    }

    /// A text that the shape adds of its own accord.
    pub fn text(&self, source: &str) -> Text {
        Text { source: source.into(), plain: Vec::new(), origin: self.shape.origin }
    }

    /// The pixels that a world vector at a point spans, were perspective the same all along it.
    pub fn on_canvas(&self, point: Vec3, vector: Vec3) -> Vec2 {
        let projection = self.context.projection;
        let [here, there] = [point, point + vector].map(|end| projection.homogeneous(end));
        let (change, w) = (there - here, here.w.max(Projection::NEAR));
        (Vec2::new(change.x, change.y) - Vec2::new(here.x, here.y) * change.w / w) / w
    }

    /// The world vector at a point, square to the view, that spans these pixels.
    pub fn in_world(&self, point: Vec3, pixels: Vec2) -> Vec3 {
        let Projection { camera, scale, .. } = self.context.projection;
        let flat = pixels / *scale * camera.remoteness(point).max(Projection::NEAR);
        let (right, up) = (camera.v.cross(camera.back), camera.back.cross(camera.h));
        right * flat.x / right.dot(camera.h) - up * flat.y / up.dot(camera.v)
    }

    /// The longest that a unit length of the shape's own becomes in the world, near enough.
    pub fn magnification(&self) -> f64 {
        (0..3).map(|axis| self.to_world.matrix3.col(axis).length()).fold(0.0, f64::max)
    }
}

pub fn add_wire(part: PartId, points: Vec<Vec3>, course: Course, model: &mut Model) {
    model.wires.push(Wire { part, points, course, heads: [false; 2] });
}

/// The value a fraction of the way along a range, exact at both ends.
pub fn along(range: Interval, fraction: f64) -> f64 {
    range.start * (1.0 - fraction) + range.end * fraction
}

/// A range's lower and upper end.
pub fn ends(range: Interval) -> (f64, f64) {
    (range.start.min(range.end), range.start.max(range.end))
}

/// Refuses a shape that would have too many faces or segments.
pub fn check_count(count: f64, remedy: &str) -> Result<(), Fault> {
    if count <= FACES_AND_SEGMENTS as f64 {
        return Ok(());
    }
    Err(Fault::too_many_faces("this").hint(remedy))
}

pub fn check_range(range: Interval) -> Result<(), Fault> {
    if range.start == range.end {
        return Err(Fault::new(format!("the range {0}..{0} has no length", range.start))
            .hint("give it two different ends"));
    }
    Ok(())
}
