//! How far a drawing reaches at any scale.

use super::ground;
use crate::base::geometry::{Bounds, Rect, Vec2, Vec3};
use crate::model::{Ball, Model, PartId};
use crate::view::Camera;

/// Geometry that grows with the scale, and the ink round it that does not.
#[derive(Clone, Copy)]
struct Padded {
    /// In the view's units, y down.
    geometry: Rect,
    /// In pixels from the geometry's edges.
    padding: Rect,
}

#[derive(Default)]
pub struct Extent {
    boxes: Vec<Padded>,
}

impl Extent {
    pub fn of(geometry: Rect) -> Self {
        Self { boxes: vec![Padded { geometry, padding: square(0.0) }] }
    }

    /// Of a model that is in front of the eye, but for the room that its labels take.
    pub fn of_model(model: &Model, camera: &Camera) -> Self {
        let mut extent = Self::default();
        let half_width =
            |part: PartId| model.look(part).pen.as_ref().map_or(0.0, |p| p.width / 2.0);
        let outline =
            |points: &[Vec3]| Rect::of(points.iter().map(|&point| flatten(camera, point)));
        for (part, points) in model.points() {
            extent.add(outline(points), square(half_width(part)));
        }
        for ball in &model.balls {
            extent.add(ball_outline(ball, camera), square(half_width(ball.part)));
        }
        extent.add(
            Rect::of(ground::shadow(model, camera).map(|at| flatten(camera, at))),
            square(0.0),
        );
        for dot in &model.dots {
            extent.add_point(camera, dot.position, square(model.look(dot.part).dot_size / 2.0));
        }
        // A head's barbs are beside the shaft, and on a short arrow they are near its tail.
        for arrow in model.wires.iter().filter(|wire| wire.has_heads()) {
            extent.add(outline(&arrow.points), square(model.look(arrow.part).arrowhead().y));
        }
        extent
    }

    pub fn append(&mut self, other: Self) {
        other.boxes.into_iter().for_each(|padded| self.add(padded.geometry, padded.padding));
    }

    pub fn add_box(&mut self, camera: &Camera, bounds: &Bounds) {
        self.add(Rect::of(bounds.corners().map(|corner| flatten(camera, corner))), square(0.0));
    }

    pub fn add_point(&mut self, camera: &Camera, point: Vec3, padding: Rect) {
        self.add(Rect::of([flatten(camera, point)]), padding);
    }

    fn add(&mut self, geometry: Rect, padding: Rect) {
        match self.boxes.last_mut() {
            _ if geometry.is_empty() => {}
            Some(last) if last.padding == padding => last.geometry = last.geometry.union(geometry),
            _ => self.boxes.push(Padded { geometry, padding }),
        }
    }

    pub fn geometry(&self) -> Rect {
        self.boxes.iter().map(|padded| padded.geometry).fold(Rect::EMPTY, Rect::union)
    }

    /// The box round all the ink, in pixels from where h = v = 0.
    pub fn ink(&self, scale: Vec2) -> Rect {
        self.boxes.iter().map(|padded| padded.ink(scale)).fold(Rect::EMPTY, Rect::union)
    }

    /// The largest scale at which the ink spans at most `room` along an axis where the geometry has
    /// a length. Ink that cannot fit leaves the geometry a quarter of the room.
    pub fn largest_scale(&self, axis: usize, room: f64) -> f64 {
        let mut scale = room / self.geometry().size()[axis];
        let least = scale / 4.0;
        // The span is convex and piecewise linear in the scale, so Newton's method ends exactly.
        loop {
            let ink = |padded: &Padded| padded.ink(Vec2::splat(scale));
            let boxes = || self.boxes.iter();
            let first = boxes().min_by(|a, b| ink(a).min[axis].total_cmp(&ink(b).min[axis]));
            let last = boxes().max_by(|a, b| ink(a).max[axis].total_cmp(&ink(b).max[axis]));
            let Some((first, last)) = first.zip(last) else { return scale };
            let length = last.geometry.max[axis] - first.geometry.min[axis];
            let padding = last.padding.max[axis] - first.padding.min[axis];
            let next = ((room - padding) / length).max(least);
            if length > 0.0 && next < scale {
                scale = next;
            } else {
                return scale;
            }
        }
    }
}

impl Padded {
    fn ink(&self, scale: Vec2) -> Rect {
        Rect {
            min: self.geometry.min * scale + self.padding.min,
            max: self.geometry.max * scale + self.padding.max,
        }
    }
}

/// A point's (h, v) with y down.
pub fn flatten(camera: &Camera, point: Vec3) -> Vec2 {
    camera.flatten(point) * Vec2::new(1.0, -1.0)
}

fn square(half_side: f64) -> Rect {
    Rect::of([Vec2::ZERO]).grown(half_side)
}

/// The box round a ball's outline, which is an ellipse in oblique views and in perspective.
fn ball_outline(&Ball { center, radius, .. }: &Ball, camera: &Camera) -> Rect {
    let middle = flatten(camera, center);
    let Some(distance) = camera.distance else {
        let half = radius * Vec2::new(camera.h.length(), camera.v.length());
        return Rect { min: middle - half, max: middle + half };
    };
    // The planes through the eye that touch the ball, in units of the ball's depth.
    let (slope, sine) = (middle / distance, radius / (distance * camera.remoteness(center)));
    let spread = (slope * slope + 1.0 - sine * sine).map(f64::sqrt) * sine;
    let scale = distance / (1.0 - sine * sine);
    Rect { min: (slope - spread) * scale, max: (slope + spread) * scale }
}
