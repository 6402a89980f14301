//! The statements that a scene has one of.

use std::sync::Arc;

use super::{Interval, Side, Style, Text};
use crate::base::Origin;
use crate::base::color::Color;
use crate::base::geometry::{Vec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone, Debug, PartialEq)]
pub enum View {
    /// x to the right and y up, with no depth.
    Flat,
    Oblique {
        phi: f64,
        theta: f64,
    },
    /// `view cavalier` and `view cabinet`: h = y − kx, v = z − kx.
    Receding {
        k: f64,
    },
    Perspective {
        distance: Option<f64>,
        rotations: Vec<(Axis, f64)>,
    },
    Orthographic {
        rotations: Vec<(Axis, f64)>,
    },
    Orbit {
        azimuth: f64,
        elevation: f64,
        distance: Option<f64>,
    },
    Camera {
        eye: Vec3,
        target: Vec3,
        up: Option<Vec3>,
        fov: Option<f64>,
    },
}

impl View {
    /// The unit vector that leads up from the ground.
    pub fn up(&self) -> Vec3 {
        match self {
            Self::Perspective { .. } | Self::Orthographic { .. } => Vec3::Y,
            Self::Camera { up: Some(up), .. } => up.normalize(),
            _ => Vec3::Z,
        }
    }
}

impl Default for View {
    fn default() -> Self {
        Self::Orbit { azimuth: 30f64.to_radians(), elevation: 20f64.to_radians(), distance: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    /// In pixels, which are whole unless it is on paper.
    pub width: Option<f64>,
    /// Only with a width.
    pub height: Option<f64>,
    /// Whether its size was given in `mm` or the like.
    pub is_on_paper: bool,
    pub fit: Fit,
    pub margin: Option<f64>,
    pub background: Background,
    pub origin: Option<Origin>,
}

impl Canvas {
    /// The default, in pixels.
    pub const MARGIN: f64 = 10.0;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fit {
    #[default]
    Uniform,
    Stretch,
    /// `scale=`, with the pixel where h = v = 0 if `origin=` gives it.
    Fixed {
        scale: f64,
        zero: Option<Vec2>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Background {
    #[default]
    Theme,
    None,
    Color(Color),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Equal,
    Box(Vec3),
}

/// What shadows fall on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shadows {
    OnShapes,
    OnGroundToo,
}

pub struct Colorbar {
    pub label: Option<Text>,
    /// The values at the two ends, where the scene states them.
    pub range: Option<Interval>,
    /// To the right or below, where the scene says which.
    pub side: Option<Side>,
    pub style: Arc<Style>,
    pub origin: Origin,
}
