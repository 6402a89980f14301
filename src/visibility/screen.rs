//! Screen space: x and y in pixels, and a nearness that is linear across every plane. In it, every
//! view is a parallel one along the third axis.

use glam::DMat3;
use smallvec::SmallVec;

use crate::base::geometry::{Bounds, Rect, Vec2, Vec3, Vec4};
use crate::view::Projection;

pub struct Screen<'a> {
    pub projection: &'a Projection,
    pub window: Rect,
    /// Puts nearness 0 in the middle of the scene, where a unit of it is then about a pixel.
    nearness_offset: f64,
    /// How fast that unit shrinks toward the eye; 0 in a parallel view.
    convergence: f64,
    /// From h, v and the distance toward the viewer, to a step in the world.
    to_world: DMat3,
}

/// A corner before division by its remoteness, with a value that varies across its face.
pub type Lifted = (Vec4, f64);

impl<'a> Screen<'a> {
    pub fn new(projection: &'a Projection, window: Rect, content: &Bounds) -> Self {
        let camera = &projection.camera;
        let focal = camera.distance.map(|distance| distance * projection.scale.max_element());
        let nearness_offset = match focal {
            _ if content.is_empty() => 0.0,
            None => projection.homogeneous(content.center()).z,
            Some(focal) => {
                let remoteness =
                    content.corners().map(|c| camera.remoteness(c).max(Projection::NEAR));
                focal * (1.0 - remoteness.iter().sum::<f64>() / 8.0)
            }
        };
        let to_world = DMat3::from_cols(camera.h, camera.v, camera.back).transpose().inverse();
        Self {
            projection,
            window,
            nearness_offset,
            to_world,
            convergence: focal.map_or(0.0, f64::recip),
        }
    }

    #[inline]
    pub fn lift(&self, point: Vec3) -> Vec4 {
        self.projection.homogeneous(point) - Vec4::Z * self.nearness_offset
    }

    /// The point on screen, if it is in front of the eye and within `margin` of the window.
    #[inline]
    pub fn place(&self, point: Vec3, margin: f64) -> Option<Vec3> {
        let lifted = self.lift(point);
        let placed = lower(lifted);
        (lifted.w >= Projection::NEAR && self.window.grown(margin).contains(placed.truncate()))
            .then_some(placed)
    }

    /// The world point that is at a point of screen space.
    pub fn unproject(&self, point: Vec3) -> Vec3 {
        let Projection { camera, scale, zero } = self.projection;
        let closing = camera.distance.map_or(0.0, f64::recip);
        let ahead = (point.z + self.nearness_offset) / (scale.max_element() + point.z * closing);
        let flat = (point.truncate() - *zero) / *scale * (1.0 - ahead * closing);
        camera.target + self.to_world * Vec3::new(flat.x, -flat.y, ahead)
    }

    /// How much nearness changes over a pixel's length along the line of sight.
    pub fn depth_unit(&self, nearness: f64) -> f64 {
        1.0 + nearness * self.convergence
    }

    /// Each is positive on the side that is kept.
    fn walls(&self) -> [(Vec4, f64); 5] {
        let Rect { min, max } = self.window;
        [
            (Vec4::W, -Projection::NEAR),
            (Vec4::new(1.0, 0.0, 0.0, -min.x), 0.0),
            (Vec4::new(-1.0, 0.0, 0.0, max.x), 0.0),
            (Vec4::new(0.0, 1.0, 0.0, -min.y), 0.0),
            (Vec4::new(0.0, -1.0, 0.0, max.y), 0.0),
        ]
    }

    /// The part of a segment that is in view, as fractions of the way along it.
    pub fn clip_segment(&self, from: Vec4, to: Vec4) -> Option<(f64, f64)> {
        let (mut start, mut end) = (0.0f64, 1.0f64);
        let in_view = |at: Vec4| {
            let (point, Rect { min, max }) = (Vec2::new(at.x, at.y), self.window);
            at.w >= Projection::NEAR && Rect { min: min * at.w, max: max * at.w }.contains(point)
        };
        if in_view(from) && in_view(to) {
            return Some((start, end));
        }
        for (wall, offset) in self.walls() {
            let (a, b) = (wall.dot(from) + offset, wall.dot(to) + offset);
            match (a < 0.0, b < 0.0) {
                (true, true) => return None,
                (true, false) => start = start.max(a / (a - b)),
                (false, true) => end = end.min(a / (a - b)),
                (false, false) => {}
            }
        }
        (start < end).then_some((start, end))
    }

    pub fn clip_polygon(&self, mut corners: SmallVec<[Lifted; 8]>) -> SmallVec<[Lifted; 8]> {
        for (wall, offset) in self.walls() {
            let mut kept = SmallVec::new();
            for (index, &(from, from_value)) in corners.iter().enumerate() {
                let (to, to_value) = corners[(index + 1) % corners.len()];
                let (a, b) = (wall.dot(from) + offset, wall.dot(to) + offset);
                if a >= 0.0 {
                    kept.push((from, from_value));
                }
                if a * b < 0.0 {
                    let t = a / (a - b);
                    kept.push((from.lerp(to, t), from_value + (to_value - from_value) * t));
                }
            }
            corners = kept;
        }
        corners
    }
}

pub fn lower(lifted: Vec4) -> Vec3 {
    lifted.truncate() / lifted.w
}
