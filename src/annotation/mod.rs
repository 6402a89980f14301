//! Angle marks and dimension lines.
//!
//! Both measure the scene after its transforms and before the plot's stretch.

mod angle;
mod dimension;

use std::sync::Arc;

use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::model::{Anchor, Course, Hint, Look, Model, Part, PartId, Wire};
use crate::scene::{Kind, Shape, Style, Text};
use crate::tessellate::Context;

/// Adds an `angle` or a `dimension`, with its label.
pub fn add_shape(shape: &Shape, context: &Context, model: &mut Model) -> Result<(), Fault> {
    let mut sheet = Sheet { shape, context, model };
    let world = |point: Vec3| shape.transform.transform_point3(point);
    match shape.kind {
        Kind::Angle { from, vertex, to, radius, sector } => {
            let scale = |end: Vec3| world(end).distance(world(vertex)) / end.distance(vertex);
            let radius = radius.map(|radius| radius * (scale(from) + scale(to)) / 2.0);
            angle::add(&mut sheet, [from, vertex, to].map(world), radius, sector)
        }
        Kind::Dimension { from, to, offset } => {
            let offset = offset.map(|offset| shape.transform.transform_vector3(offset));
            dimension::add(&mut sheet, [from, to].map(world), offset)
        }
        _ => Ok(()),
    }
    .map_err(|fault| fault.at(shape.origin))
}

/// Takes one shape's marks in unstretched world space, and adds them to the model.
struct Sheet<'a> {
    shape: &'a Shape,
    context: &'a Context<'a>,
    model: &'a mut Model,
}

impl Sheet<'_> {
    fn stretched(&self, point: Vec3) -> Vec3 {
        self.context.plot.stretch.transform_point3(point)
    }

    fn stretched_vector(&self, vector: Vec3) -> Vec3 {
        self.context.plot.stretch.transform_vector3(vector)
    }

    /// The length along the unit vector `direction` that spans a pixel when seen square on.
    fn pixel(&self, at: Vec3, direction: Vec3) -> f64 {
        self.context.projection.pixel_size(self.stretched(at))
            / self.stretched_vector(direction).length()
    }

    fn part(&mut self, look: Look) -> PartId {
        let Shape { order, origin, .. } = *self.shape;
        self.model.add_part(Part { look: Arc::new(look), order, origin })
    }

    /// A part for lines, which are thin unless the author gave a width.
    fn thin_part(&mut self, style: &Style) -> PartId {
        let style = Style { width: style.width.or(Some(Style::THIN)), ..style.clone() };
        self.part(Look::of_line(&style, self.context.palette))
    }

    fn wire(&mut self, part: PartId, points: &[Vec3], course: Course, heads: [bool; 2]) {
        let points = points.iter().map(|&point| self.stretched(point)).collect();
        self.model.wires.push(Wire { part, points, course, heads });
    }

    fn label(&mut self, part: PartId, text: Text, at: Vec3, hint: Hint, follows_shape: bool) {
        let (position, placement) = (self.stretched(at), self.shape.placement);
        self.model.anchors.push(Anchor { part, text, position, hint, placement, follows_shape });
    }
}
