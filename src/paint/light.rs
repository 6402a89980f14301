//! The default light: soft, from the upper left, and fixed to the viewer.
//!
//! Darkness depends only on how far a normal's shadow on the screen lies from the highlight's. Lines
//! of equal light on a ball are therefore circles, which are short to write.

use crate::base::color::Color;
use crate::base::geometry::{Vec2, Vec3};
use crate::drawing::Paint;
use crate::view::Camera;

/// Where the light is brightest on a unit ball, with y down.
pub const HIGHLIGHT: Vec2 = Vec2::new(-0.33, -0.56);
/// Rounds the highlight's peak.
const SOFTNESS: f64 = 0.3;
/// Brings the darkness of the rim opposite the highlight to just under 1.
const FALLOFF: f64 = 0.72;
/// How much black the darkest face has. More would hide dark lines on it.
const DEEPEST_SHADOW: f64 = 0.34;
/// How much white the highlight has. More would lose a pale shape against the page.
const BRIGHTEST_GLOSS: f64 = 0.35;

/// The directions right and down across a line of sight.
#[derive(Clone, Copy)]
pub struct Light {
    right: Vec3,
    down: Vec3,
}

impl Light {
    pub fn along(camera: &Camera, toward_eye: Vec3) -> Self {
        let right = camera.v.cross(toward_eye).normalize_or(camera.h);
        Self { right, down: right.cross(toward_eye) }
    }

    /// From 0 to 1, for a unit normal on the viewer's side.
    pub fn darkness(&self, normal: Vec3) -> f64 {
        let away = Vec2::new(normal.dot(self.right), normal.dot(self.down)) - HIGHLIGHT;
        ((away.length_squared() + SOFTNESS * SOFTNESS).sqrt() - SOFTNESS) * FALLOFF
    }
}

/// The radius, round the highlight of a unit ball, of the circle with this darkness.
pub fn radius_of(darkness: f64) -> f64 {
    let reach = darkness / FALLOFF + SOFTNESS;
    (reach * reach - SOFTNESS * SOFTNESS).sqrt()
}

pub fn shaded(paint: Paint, darkness: f64) -> Paint {
    let brightness = 1.0 - darkness;
    let shadow = DEEPEST_SHADOW * darkness * darkness.sqrt();
    let gloss = BRIGHTEST_GLOSS * brightness * brightness * brightness.sqrt();
    paint.map(|color| color.mix(Color::BLACK, shadow).mix(Color::WHITE, gloss))
}
