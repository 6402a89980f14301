use super::Camera;
use crate::base::geometry::{Bounds, Vec2, Vec3, Vec4};

/// A camera placed on a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub camera: Camera,
    /// Pixels for each unit of h and of v, both positive.
    pub scale: Vec2,
    /// The pixel where h = v = 0.
    pub zero: Vec2,
}

impl Projection {
    /// Geometry whose [`Camera::remoteness`] is less than this is clipped.
    pub const NEAR: f64 = 1e-4;

    /// `(x, y, nearness, 1)` times the point's remoteness, in which form clipping is linear.
    #[inline]
    pub fn homogeneous(&self, point: Vec3) -> Vec4 {
        let camera = &self.camera;
        let from_target = point - camera.target;
        let ahead = from_target.dot(camera.back);
        let w = camera.distance.map_or(1.0, |distance| 1.0 - ahead / distance);
        Vec4::new(
            self.zero.x * w + self.scale.x * from_target.dot(camera.h),
            self.zero.y * w - self.scale.y * from_target.dot(camera.v),
            self.scale.max_element() * ahead,
            w,
        )
    }

    /// The pixel of a point, if it is in front of the eye.
    pub fn pixel(&self, point: Vec3) -> Option<Vec2> {
        let lifted = self.homogeneous(point);
        (lifted.w >= Self::NEAR).then(|| Vec2::new(lifted.x, lifted.y) / lifted.w)
    }

    /// The world length that spans one pixel at a point.
    pub fn pixel_size(&self, point: Vec3) -> f64 {
        self.camera.remoteness(point).max(Self::NEAR) / self.scale.max_element()
    }

    /// The smallest [`Self::pixel_size`] in a box. One that reaches the eye is judged a little way
    /// in, since what lies nearer is mostly off the canvas, and what lies behind is never seen.
    pub fn finest_pixel_size(&self, bounds: &Bounds) -> f64 {
        self.pixel_size_within(bounds, 1.0 / 8.0)
    }

    /// The same for a curve or a ruled surface. Their chords grow only as the root of the fineness,
    /// so they can be followed much nearer the eye.
    pub fn finest_pixel_size_for_chords(&self, bounds: &Bounds) -> f64 {
        self.pixel_size_within(bounds, 1.0 / 128.0)
    }

    /// Judged no nearer than this share of the way to the box's farthest corner.
    fn pixel_size_within(&self, bounds: &Bounds, least_share: f64) -> f64 {
        let remoteness = bounds.corners().map(|corner| self.camera.remoteness(corner));
        let (nearest, farthest) = (remoteness.iter())
            .fold((f64::INFINITY, 0.0), |(lo, hi), &at| (at.min(lo), at.abs().max(hi)));
        nearest.max(farthest * least_share).max(Self::NEAR) / self.scale.max_element()
    }
}
