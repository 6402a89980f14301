//! One shape as it stands in the world and on the canvas.

use std::borrow::Cow;

use super::Context;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::model::{Anchor, Hint, Look, PartId};
use crate::scene::{Shape, Style, Text};
use crate::view::Projection;

#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub shape: &'a Shape,
    pub context: &'a Context<'a>,
    /// The shape's own transform, then the plot's map.
    pub to_world: Affine,
}

impl<'a> Instance<'a> {
    pub fn new(shape: &'a Shape, context: &'a Context<'a>) -> Self {
        Self { shape, context, to_world: context.plot.map.after(&shape.transform) }
    }

    pub fn place(&self, point: Vec3) -> Vec3 {
        self.to_world.transform_point3(point)
    }

    pub fn place_vector(&self, vector: Vec3) -> Vec3 {
        self.to_world.transform_vector3(vector)
    }

    /// With the colour that the shape's value picks.
    pub fn style(&self) -> Cow<'a, Style> {
        self.context.plot.style_of(self.shape)
    }

    pub fn line_look(&self) -> Look {
        Look::of_line(&self.style(), self.context.palette)
    }

    pub fn solid_look(&self) -> Look {
        Look::of_solid(&self.style(), self.context.palette)
    }

    /// The shape's label, if it has one, at a world point.
    pub fn label(&self, part: PartId, position: Vec3, hint: Hint) -> Option<Anchor> {
        let (text, placement) = (self.shape.label()?, self.shape.placement());
        Some(Anchor { part, text, position, hint, placement, follows_shape: true })
    }

    /// The frame of `axes box`, in the shape's own coordinates.
    pub fn frame(&self) -> Option<Bounds> {
        self.context.plot.frame.map(|frame| frame.transformed(&self.to_world.inverse()))
    }

    /// The world length of a pixel, at the nearest corner of a box in the shape's own coordinates.
    /// It is for sampling, and so is larger in a draft.
    pub fn finest_pixel(&self, shown: &Bounds) -> f64 {
        let world = shown.transformed(&self.to_world);
        let world = if world.is_empty() { Bounds::of([Vec3::ZERO]) } else { world };
        self.context.projection.finest_pixel_size(&world) * self.context.coarseness
    }

    /// A text that the shape adds of its own accord.
    pub fn text(&self, source: &str) -> Text {
        Text::new(source, self.shape.origin)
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
