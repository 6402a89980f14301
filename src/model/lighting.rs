//! Where the light comes from, and what it casts shadows on.

use super::Model;
use crate::base::geometry::Vec3;
use crate::view::Camera;

/// Toward the default light: right, up and toward the viewer. It is near the draughtsman's cube
/// diagonal, but off it, so that it grazes no face of a box in a named view.
const UPPER_LEFT: Vec3 = Vec3::new(-0.55, 0.61, 0.57);

/// A direction that rises by a smaller sine than this is level, but for rounding.
const LEVEL: f64 = 1e-9;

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

    /// The ground, if the eye and the light are both above it.
    pub fn ground_seen_by(&self, camera: &Camera) -> Option<&Ground> {
        self.ground.as_ref().filter(|ground| {
            let ways = [self.toward(camera), camera.toward_eye(ground.corners[0])];
            ways.iter().all(|way| way.dot(ground.up) > LEVEL)
        })
    }

    /// Lambert's cosine for a unit normal: 1 facing the light, 0 at the terminator, and negative
    /// beyond it.
    pub fn brightness(&self, normal: Vec3, camera: &Camera) -> f64 {
        normal.dot(self.toward(camera))
    }
}

impl Model {
    /// Whether the shadow on the ground is strokes, as it is when an engraved shape casts it.
    pub fn has_engraved_ground(&self) -> bool {
        self.lighting.ground.is_some()
            && self.parts.iter().any(|part| part.look.is_engraved() && part.look.has_shadows())
    }
}
