//! How dark each surface is in the light, and the colour that makes it.
//!
//! Darkness runs from 0 to 1. A face square to the eye is at [`NEUTRAL`], and has its own colour.

use crate::base::color::Color;
use crate::base::geometry::{Vec2, Vec3};
use crate::drawing::Paint;
use crate::model::Lighting;
use crate::view::Camera;

pub const NEUTRAL: f64 = 0.3;
/// The darkness in a shadow. A directed light falls to it at the terminator, so a shadow that runs
/// into one leaves no edge there.
pub const IN_SHADOW: f64 = 0.87;

/// Where the soft light is brightest on a unit ball, with y down.
pub const HIGHLIGHT: Vec2 = Vec2::new(-0.33, -0.56);
/// Rounds the highlight's peak.
const SOFTNESS: f64 = 0.3;
/// Brings the darkness of the rim opposite the highlight to just under 1.
const FALLOFF: f64 = 0.72;
/// A face square to the eye that has less of a directed light than this is in shade.
const LEAST_SQUARE_COSINE: f64 = 0.3;
/// Gloss takes at least this much of the cosine to build up, so a light by the eye gives little.
const GLOSS_SPREAD: f64 = 0.4;

/// How much black the darkest face has. More would hide dark lines on it.
const DEEPEST_SHADE: f64 = 0.36;
/// How much white the highlight has. More would lose a pale shape against the page.
const BRIGHTEST_GLOSS: f64 = 0.27;
/// White is spared this share of its shade, so that pale colours stay pale.
const PALE_RELIEF: f64 = 0.25;
/// A weak channel loses up to this share more, which keeps chroma that even darkening would drain.
const DEEPENING: f64 = 0.6;
/// Yellow is spared these shares in each channel. Darkened evenly, it would be seen as olive.
const YELLOW_RELIEF: [f64; 3] = [0.62, 0.22, 0.0];

#[derive(Clone, Copy)]
pub enum Light {
    /// The default, fixed to the viewer. Darkness depends only on how far a normal's shadow on the
    /// screen lies from the highlight's, so a ball's bands are circles, which are short to write.
    Soft {
        /// The directions across the line of sight.
        right: Vec3,
        down: Vec3,
    },
    /// One that the scene states, or that casts shadows.
    Directed(Beam),
}

/// Parallel rays, whose darkness follows Lambert's cosine.
#[derive(Clone, Copy)]
pub struct Beam {
    pub toward: Vec3,
    /// The cosine at which a face has its own colour.
    neutral: f64,
}

impl Light {
    pub fn along(lighting: &Lighting, camera: &Camera, toward_eye: Vec3) -> Self {
        if lighting.stated.is_some() || lighting.casts_shadows {
            let neutral = lighting.brightness(camera.back, camera).max(LEAST_SQUARE_COSINE);
            return Self::Directed(Beam { toward: lighting.toward(camera), neutral });
        }
        let right = camera.v.cross(toward_eye).normalize_or(camera.h);
        Self::Soft { right, down: right.cross(toward_eye) }
    }

    /// For a unit normal on the viewer's side.
    pub fn darkness(&self, normal: Vec3) -> f64 {
        match self {
            Self::Soft { right, down } => {
                let away = Vec2::new(normal.dot(*right), normal.dot(*down)) - HIGHLIGHT;
                ((away.length_squared() + SOFTNESS * SOFTNESS).sqrt() - SOFTNESS) * FALLOFF
            }
            Self::Directed(beam) => follow(beam.knots(), normal.dot(beam.toward)),
        }
    }
}

impl Beam {
    /// Cosines and their darkness, with the cosines rising.
    fn knots(&self) -> [Vec2; 4] {
        let brightest = (self.neutral + GLOSS_SPREAD).max(1.0);
        [(-1.0, 1.0), (0.0, IN_SHADOW), (self.neutral, NEUTRAL), (brightest, 0.0)].map(Vec2::from)
    }

    /// It may be over 1, where nothing is that bright.
    pub fn cosine_of(&self, darkness: f64) -> f64 {
        follow(self.knots().map(|knot| Vec2::new(-knot.y, knot.x)), -darkness)
    }
}

/// The height of a polyline whose x rises.
fn follow(knots: [Vec2; 4], x: f64) -> f64 {
    let nth = usize::from(x > knots[1].x) + usize::from(x > knots[2].x);
    let (from, to) = (knots[nth], knots[nth + 1]);
    from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)
}

/// The radius, round the soft light's highlight on a unit ball, of the circle with this darkness.
pub fn radius_of(darkness: f64) -> f64 {
    let reach = darkness / FALLOFF + SOFTNESS;
    (reach * reach - SOFTNESS * SOFTNESS).sqrt()
}

pub fn shaded(paint: Paint, darkness: f64) -> Paint {
    if darkness <= NEUTRAL {
        let gloss = BRIGHTEST_GLOSS * (1.0 - darkness / NEUTRAL);
        return paint.map(|color| color.mix(Color::WHITE, gloss));
    }
    paint.map(|color| darkened(color, DEEPEST_SHADE * (darkness - NEUTRAL) / (1.0 - NEUTRAL)))
}

/// Takes about this `share` of its light.
fn darkened(color: Color, share: f64) -> Color {
    let channels @ [red, green, blue] = [color.r, color.g, color.b].map(|it| f64::from(it) / 255.0);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue).max(f64::EPSILON));
    let yellowness = ((red.min(green) - blue).max(0.0) / most).sqrt() * red.min(green) / most;
    let share = share * (1.0 - PALE_RELIEF * least * least);
    let [r, g, b] = [0, 1, 2].map(|nth| {
        let loss = (1.0 + DEEPENING * (1.0 - channels[nth] / most))
            * (1.0 - YELLOW_RELIEF[nth] * yellowness);
        (channels[nth] * (1.0 - share * loss) * 255.0 + 0.5) as u8
    });
    Color { r, g, b, a: color.a }
}
