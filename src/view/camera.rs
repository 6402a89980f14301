//! The formulas of each view.

use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3, sin_cos};
use crate::scene::{Axis, View};

/// Without `Z=`, the eye stands this many scene radii from the scene.
const RADII_TO_EYE: f64 = 4.0;
/// Directions whose angle has a smaller sine than this are one line, but for rounding.
const PARALLEL: f64 = 1e-9;

/// Maps world points to (h, v), h right and v up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point that lands on h = v = 0.
    pub target: Vec3,
    /// The gradients of h and v. They are orthonormal except in oblique views.
    pub h: Vec3,
    pub v: Vec3,
    /// The unit vector from the target toward the viewer.
    pub back: Vec3,
    /// From the target to the eye, in a perspective. Lengths are true at the target.
    pub distance: Option<f64>,
    /// Of `view flat`, where depth hides nothing.
    pub is_flat: bool,
}

impl Camera {
    /// `content` places the views that follow the scene's centre or size.
    pub fn new(view: &View, content: &Bounds) -> Result<Self, Fault> {
        let (center, radius) = match content.is_empty() {
            true => (Vec3::ZERO, 0.0),
            false => (content.center(), content.size().length() / 2.0),
        };
        match *view {
            View::Flat => Ok(Self { is_flat: true, ..Self::parallel(Vec3::X, Vec3::Y)? }),
            View::Oblique { phi, theta } => {
                let ((sin_phi, cos_phi), (sin_theta, cos_theta)) = (sin_cos(phi), sin_cos(theta));
                Self::parallel(
                    Vec3::new(-cos_theta, cos_phi, 0.0),
                    Vec3::new(-sin_theta, -sin_phi, 1.0),
                )
            }
            View::Receding { k } => {
                Self::parallel(Vec3::new(-k, 1.0, 0.0), Vec3::new(-k, 0.0, 1.0))
            }
            View::Orthographic { ref rotations } => Self::rotated(rotations),
            View::Perspective { distance, ref rotations } => {
                let camera = Self::rotated(rotations)?;
                let reach = RADII_TO_EYE * (radius + center.length());
                let distance = distance.unwrap_or(if reach > 0.0 { reach } else { 1.0 });
                Ok(Self { distance: Some(distance), ..camera })
            }
            View::Orbit { azimuth, elevation, distance } => {
                let ((sin_az, cos_az), (sin_el, cos_el)) = (sin_cos(azimuth), sin_cos(elevation));
                let h = Vec3::new(-sin_az, cos_az, 0.0);
                let back = Vec3::new(cos_el * cos_az, cos_el * sin_az, sin_el);
                let target = if distance.is_some() { center } else { Vec3::ZERO };
                Ok(Self { target, h, v: back.cross(h), back, distance, is_flat: false })
            }
            View::Camera { eye, target, up, .. } => Self::looking(eye, target, up),
        }
    }

    fn parallel(h: Vec3, v: Vec3) -> Result<Self, Fault> {
        let back = h.cross(v);
        if back.length() < PARALLEL {
            return Err(Fault::new("these angles flatten the picture to a line")
                .hint("keep one of them away from 90°, as in `view oblique 30 30`"));
        }
        Ok(Self {
            target: Vec3::ZERO,
            h,
            v,
            back: back.normalize(),
            distance: None,
            is_flat: false,
        })
    }

    fn rotated(rotations: &[(Axis, f64)]) -> Result<Self, Fault> {
        let (mut i, mut j, mut k) = (Vec3::X, -Vec3::Y, Vec3::Z);
        for &(axis, angle) in rotations {
            let (s, c) = sin_cos(angle);
            (i, j, k) = match axis {
                Axis::X => (i, j * c - k * s, j * s + k * c),
                Axis::Y => (k * s + i * c, j, k * c - i * s),
                Axis::Z => (i * c - j * s, i * s + j * c, k),
            };
        }
        Self::parallel(i, -j)
    }

    fn looking(eye: Vec3, target: Vec3, up: Option<Vec3>) -> Result<Self, Fault> {
        let back = (eye - target)
            .try_normalize()
            .ok_or_else(|| Fault::new("the camera's eye and target are the same point"))?;
        let sideways =
            |up: Vec3| Some(up.normalize().cross(back)).filter(|h| h.length() > PARALLEL);
        let h = match up {
            Some(up) => sideways(up).ok_or_else(|| {
                Fault::new("`up` lies along the line of sight").hint("choose a direction across it")
            })?,
            None => sideways(Vec3::Z).unwrap_or(Vec3::X),
        }
        .normalize();
        let distance = Some(eye.distance(target));
        Ok(Self { target, h, v: back.cross(h), back, distance, is_flat: false })
    }

    pub fn eye(&self) -> Option<Vec3> {
        self.distance.map(|distance| self.target + self.back * distance)
    }

    /// The point's distance in front of the eye over the target's; 1 in a parallel view.
    pub fn remoteness(&self, point: Vec3) -> f64 {
        self.distance.map_or(1.0, |distance| 1.0 - (point - self.target).dot(self.back) / distance)
    }

    /// The (h, v) of a point in front of the eye.
    pub fn flatten(&self, point: Vec3) -> Vec2 {
        let from_target = point - self.target;
        Vec2::new(from_target.dot(self.h), from_target.dot(self.v)) / self.remoteness(point)
    }

    /// The unit vector from a point toward the viewer.
    pub fn toward_eye(&self, point: Vec3) -> Vec3 {
        self.eye().map_or(self.back, |eye| (eye - point).normalize_or(self.back))
    }
}
