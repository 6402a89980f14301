//! Carries one shape's pieces from its own coordinates into the model.

use std::f64::consts::PI;

use super::bounds;
use super::builder::Builder;
use crate::base::Fault;
use crate::base::geometry::{Affine, Vec3};
use crate::model::{Anchor, Body, Course, Hint, PartId, Patch, Wire};
use crate::scene::{Kind, Shape};

pub struct Site<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    pub part: PartId,
    /// The shape's transform, then the plot's stretch.
    pub to_world: Affine,
    shape: &'b Shape,
}

impl<'b, 'a> Site<'b, 'a> {
    pub fn new(shape: &'b Shape, solid: bool, builder: &'b mut Builder<'a>) -> Self {
        let part = builder.add_part(shape, solid);
        Self { part, to_world: builder.context.plot.stretch * shape.transform, builder, shape }
    }

    pub fn reserve(&mut self, faces_and_segments: usize) -> Result<(), Fault> {
        self.builder.reserve(faces_and_segments)
    }

    /// The most pixels that a unit of length can span in the plane of two unit vectors.
    pub fn pixels_per_unit(&self, (u, v): (Vec3, Vec3)) -> f64 {
        let pixel = self.builder.boolean_pixel.unwrap_or_else(|| {
            let stretch = &self.builder.context.plot.stretch;
            let bounds = bounds::of_shape(self.shape).transformed(stretch);
            self.builder.context.projection.finest_pixel_size(&bounds)
        });
        let [u, v] = [u, v].map(|unit| self.to_world.transform_vector3(unit) / pixel);
        let (uu, vv) = (u.length_squared(), v.length_squared());
        ((uu + vv) / 2.0 + libm::hypot((uu - vv) / 2.0, u.dot(v))).sqrt()
    }

    pub fn wire(&mut self, points: Vec<Vec3>, course: Course) {
        self.arrow(points, course, [false; 2]);
    }

    pub fn arrow(&mut self, mut points: Vec<Vec3>, course: Course, heads: [bool; 2]) {
        points.iter_mut().for_each(|point| *point = self.to_world.transform_point3(*point));
        self.builder.model.wires.push(Wire { part: self.part, points, course, heads });
    }

    pub fn flat_patch(&self, positions: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Patch {
        Patch { positions, triangles, ..empty_patch(self.part) }
    }

    /// Closed patches must wind outward in the shape's own coordinates.
    pub fn body(&mut self, mut patches: Vec<Patch>, closed: bool) {
        let linear = self.to_world.matrix3;
        for patch in &mut patches {
            patch.positions.iter_mut().for_each(|at| *at = self.to_world.transform_point3(*at));
            if !patch.normals.is_empty() {
                let turn = linear.inverse().transpose();
                patch.normals.iter_mut().for_each(|n| *n = (turn * *n).normalize_or(*n));
            }
            if linear.determinant() < 0.0 {
                turn_over(&mut patch.triangles);
            }
        }
        self.builder.model.bodies.push(Body { patches, closed, ..Body::default() });
    }

    /// Anchors the shape's label, if it has one.
    pub fn label(&mut self, place: impl FnOnce() -> (Vec3, Hint)) {
        let Some(text) = self.shape.label.clone() else { return };
        let (position, hint) = place();
        let hint = match hint {
            Hint::Beyond(way) => Hint::Beyond(self.to_world.transform_vector3(way)),
            Hint::Beside(reach) => Hint::Beside(self.to_world.transform_vector3(reach)),
            other => other,
        };
        self.builder.model.anchors.push(Anchor {
            part: self.part,
            text,
            position: self.to_world.transform_point3(position),
            hint,
            placement: self.shape.placement,
            follows_shape: !matches!(self.shape.kind, Kind::Label(_)),
        });
    }
}

pub fn empty_patch(part: PartId) -> Patch {
    Patch {
        part,
        positions: Vec::new(),
        normals: Vec::new(),
        values: Vec::new(),
        triangles: Vec::new(),
        slack: Vec::new(),
    }
}

/// Reverses the winding. A fan stays a fan.
pub fn turn_over(triangles: &mut [[u32; 3]]) {
    triangles.reverse();
    triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
}

/// How many chords keep within `tolerance` of a circle, both in pixels: a multiple of four.
pub fn chords(radius: f64, tolerance: f64, most: usize) -> usize {
    let needed = PI * (radius / (2.0 * tolerance)).sqrt();
    (needed.ceil() as usize).clamp(8, most).next_multiple_of(4)
}
