//! Carries one shape's geometry from its own coordinates into the model.

use std::ops::Deref;
use std::sync::Arc;

use super::{Instance, ModelBuilder};
use crate::base::geometry::{Affine, Vec3};
use crate::base::triangles::polygon::turn_over;
use crate::model::{Anchor, Body, Course, Dot, Hint, Look, PartId, Patch, Wire};
use crate::scene::{Heads, Kind, Shape, Style, Text, Turn};
use crate::shapes::drawable;

pub struct ShapeBuilder<'b, 'a> {
    pub instance: Instance<'b>,
    /// For geometry that is worked out in world space, as samples to a tolerance in pixels are.
    pub world: &'b mut ModelBuilder<'a>,
    part: Option<PartId>,
}

impl<'b> Deref for ShapeBuilder<'b, '_> {
    type Target = Instance<'b>;

    fn deref(&self) -> &Self::Target {
        &self.instance
    }
}

impl<'b, 'a> ShapeBuilder<'b, 'a> {
    pub fn new(shape: &'b Shape, world: &'b mut ModelBuilder<'a>) -> Self {
        Self { instance: Instance::new(shape, world.context), world, part: None }
    }

    /// From here on, takes points to which the shape's own transform has been applied. Lengths and
    /// angles between those are the ones that the author means to measure.
    pub fn use_data_coordinates(&mut self) {
        self.instance.to_world = self.context.plot.map.after(&Affine::IDENTITY);
    }

    /// The part that geometry is added to, which has the shape's own look unless it was given another.
    pub fn part(&mut self) -> PartId {
        let shape = self.instance.shape;
        *self.part.get_or_insert_with(|| {
            let look = self.world.look_of(shape);
            self.world.add_part(shape, look)
        })
    }

    /// Starts another part, for all that is added from here on.
    pub fn use_look(&mut self, look: impl Into<Arc<Look>>) {
        self.part = Some(self.world.add_part(self.instance.shape, look));
    }

    /// Goes back to a part that was started earlier.
    pub fn use_part(&mut self, part: PartId) {
        self.part = Some(part);
    }

    /// Starts a part for lines, which are thin unless the author gave a width.
    pub fn use_thin_lines(&mut self, style: &Style) {
        let style = Style { width: style.width.or(Some(Style::THIN)), ..style.clone() };
        self.use_look(Look::of_line(&style, self.context.palette));
    }

    pub fn is_in_boolean(&self) -> bool {
        self.world.boolean_pixel.is_some()
    }

    /// The most pixels that a unit of length can span in the plane of two unit vectors.
    pub fn pixels_per_unit(&self, (u, v): (Vec3, Vec3)) -> f64 {
        let pixel = self.world.boolean_pixel.unwrap_or_else(|| {
            let bounds = drawable(&self.shape.kind).bounds(&self.shape.transform);
            let (bounds, projection) =
                (self.context.plot.map.bounds(&bounds), self.context.projection);
            match self.shape.kind {
                Kind::Sphere(_) | Kind::Torus(_) => projection.finest_pixel_size(&bounds),
                _ => projection.finest_pixel_size_for_chords(&bounds),
            }
        });
        let [u, v] = [u, v].map(|unit| self.place_vector(unit) / pixel);
        let (uu, vv) = (u.length_squared(), v.length_squared());
        ((uu + vv) / 2.0 + libm::hypot((uu - vv) / 2.0, u.dot(v))).sqrt()
    }

    /// The length along the unit vector `direction` that spans a pixel when seen square on.
    pub fn pixel_along(&self, at: Vec3, direction: Vec3) -> f64 {
        self.context.projection.pixel_size(self.place(at)) / self.place_vector(direction).length()
    }

    pub fn dot(&mut self, position: Vec3) {
        let dot = Dot { part: self.part(), position: self.place(position) };
        self.world.add_dot(dot);
    }

    pub fn wire(&mut self, points: Vec<Vec3>, course: Course) {
        self.arrow(points, course, [false; 2]);
    }

    pub fn arrow(&mut self, mut points: Vec<Vec3>, course: Course, heads: impl Into<Heads>) {
        points.iter_mut().for_each(|point| *point = self.place(*point));
        let wire = Wire::arrow(self.part(), points, course, heads.into());
        self.world.add_arrow(wire);
    }

    /// Strokes a ring of `positions`.
    pub fn ring(&mut self, positions: &[Vec3], ring: &[u32]) {
        let points = ring.iter().chain(&ring[..1]).map(|&corner| positions[corner as usize]);
        self.wire(points.collect(), Course::Straight);
    }

    /// A body of flat faces. See [`Self::body`].
    pub fn flat_body(&mut self, positions: Vec<Vec3>, triangles: Vec<[u32; 3]>, closed: bool) {
        let patch = Patch::new(self.part(), positions, triangles);
        self.body(vec![patch], closed);
    }

    /// Closed patches must wind outward in the shape's own coordinates.
    pub fn body(&mut self, patches: Vec<Patch>, closed: bool) {
        self.place_body(Body { patches, closed, ..Body::default() });
    }

    pub fn place_body(&mut self, mut body: Body) {
        let linear = self.to_world.matrix3;
        for patch in &mut body.patches {
            patch.positions.iter_mut().for_each(|at| *at = self.place(*at));
            if patch.is_curved() {
                let turn = linear.inverse().transpose();
                patch.normals.iter_mut().for_each(|n| *n = (turn * *n).normalize_or(*n));
            }
            if linear.determinant() < 0.0 {
                turn_over(&mut patch.triangles);
            }
        }
        self.world.add_body(body);
    }

    /// Anchors the shape's label, if it has one. It goes when none of the shape is drawn.
    pub fn label(&mut self, place: impl FnOnce() -> (Vec3, Hint)) {
        if let Some(text) = self.shape.label() {
            self.anchor(text, place(), true);
        }
    }

    /// The same for a shape that is no one line to follow. It `reach`es each way from `at`, and the
    /// label goes on the `side` of it.
    pub fn label_beside(&mut self, at: Vec3, reach: Vec3, side: Vec3) {
        let hint = Hint::Flank { reach, side }.map(|vector| self.place_vector(vector));
        let part = self.part();
        let mut anchor = self.instance.label(part, self.place(at), hint);
        if let Some(anchor) = anchor.as_mut().filter(|it| it.placement.turn == Turn::Sloped) {
            anchor.placement.turn = Turn::Along(self.place_vector(reach));
        }
        self.world.add_anchors(anchor);
    }

    pub fn anchor(&mut self, text: Text, (position, hint): (Vec3, Hint), follows_shape: bool) {
        let anchor = Anchor {
            part: self.part(),
            text,
            position: self.place(position),
            hint: hint.map(|vector| self.place_vector(vector)),
            placement: self.shape.placement(),
            follows_shape,
        };
        self.world.add_anchors([anchor]);
    }
}
