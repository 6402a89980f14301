//! Where the light comes from, and what it casts shadows on.

use crate::base::geometry::Vec3;
use crate::view::Camera;

/// Toward the default light: right, up and toward the viewer. It is near the draughtsman's cube
/// diagonal, but off it, so that it grazes no face of a box in a named view.
const UPPER_LEFT: Vec3 = Vec3::new(-0.55, 0.61, 0.57);

#[derive(Clone, Copy, Default)]
pub struct Lighting {
    /// The unit vector toward the light, where the scene states one.
    pub stated: Option<Vec3>,
    pub casts_shadows: bool,
    pub ground: Option<Ground>,
}

/// An unseen floor, which shows only the shadows on it.
#[derive(Clone, Copy)]
pub struct Ground {
    /// A unit vector.
    pub up: Vec3,
    /// Those of a rectangle, in order.
    pub corners: [Vec3; 4],
}

impl Lighting {
    /// The unit vector toward the light, which is the same at every point.
    pub fn toward(&self, camera: &Camera) -> Vec3 {
        self.stated.unwrap_or_else(|| {
            let right = camera.v.cross(camera.back).normalize_or(camera.h);
            let (up, Vec3 { x, y, z }) = (camera.back.cross(right), UPPER_LEFT);
            (right * x + up * y + camera.back * z).normalize()
        })
    }

    /// Lambert's cosine for a unit normal: 1 facing the light, 0 at the terminator, and negative
    /// beyond it.
    pub fn brightness(&self, normal: Vec3, camera: &Camera) -> f64 {
        normal.dot(self.toward(camera))
    }
}
