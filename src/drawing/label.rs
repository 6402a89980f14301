//! Lettering in its place.

use std::sync::Arc;

use super::{Glyph, Paint};
use crate::base::Origin;
use crate::base::geometry::{Path, Rect, TurnedRect, Vec2, sin_cos};

/// Lettering within a degree of vertical reads upward whichever way it leans. This is that sine.
const NEARLY_VERTICAL: f64 = 0.0175;
/// The same for an axis title, within 30°: in perspective, an upright axis leans about that far.
const STEEP: f64 = 0.5;
/// A direction that leans less than this is level or upright, but for rounding.
const ROUNDING: f64 = 1e-9;

/// Made by `SetText::label`, and moved only by its own methods.
#[derive(Clone, Debug)]
pub struct Label {
    /// As the author typed it, for screen readers and search.
    pub source: Arc<str>,
    pub outlines: Path,
    /// The same shapes one by one, in pixels from the centre of its ink before it was turned.
    pub glyphs: Arc<[Glyph]>,
    /// Characters that no font has.
    pub unset: Vec<UnsetRun>,
    /// The upright box round all of its ink.
    pub bounds: Rect,
    /// The size of its ink, along its baseline and across it.
    pub size: Vec2,
    pub baseline: Baseline,
    pub paint: Paint,
    pub opacity: f64,
    /// A rim round the glyphs, for a label that straddles light and dark fills.
    pub halo: Option<Paint>,
    pub origin: Origin,
}

/// Text left for the SVG viewer's own fonts, with `width` reserved from `start` on the baseline.
#[derive(Clone, Debug)]
pub struct UnsetRun {
    pub text: String,
    pub start: Vec2,
    pub width: f64,
    pub font_size: f64,
}

/// The way that lettering runs on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Baseline(Vec2);

impl Baseline {
    pub const LEVEL: Self = Self(Vec2::X);

    /// Turned anticlockwise by an angle in radians.
    pub fn at_angle(angle: f64) -> Self {
        let (sin, cos) = sin_cos(angle);
        Self(Vec2::new(cos, 0.0 - sin))
    }

    /// Along a vector on the canvas or against it, so as not to be upside down.
    pub fn along(vector: Vec2) -> Self {
        Self::upward_within(NEARLY_VERTICAL, vector)
    }

    /// The same, but reading upward wherever it is steep.
    pub fn rising(vector: Vec2) -> Self {
        Self::upward_within(STEEP, vector)
    }

    fn upward_within(lean: f64, vector: Vec2) -> Self {
        let Some(unit) = vector.try_normalize() else { return Self::LEVEL };
        let forward = if unit.x.abs() < lean { -unit.y } else { unit.x };
        let unit = unit * forward.signum();
        Self(if unit.abs().min_element() < ROUNDING { unit.round() + 0.0 } else { unit })
    }

    /// A unit vector, with y down.
    pub fn direction(self) -> Vec2 {
        self.0
    }
}

impl Label {
    /// The box round its ink, turned as it is.
    pub fn ink(&self) -> TurnedRect {
        TurnedRect { center: self.bounds.center(), half: self.size / 2.0, axis: self.baseline.0 }
    }

    pub fn translate(&mut self, by: Vec2) {
        self.outlines.translate(by);
        self.unset.iter_mut().for_each(|run| run.start += by);
        self.bounds = self.bounds.translated(by);
    }

    /// Turns it about the centre of its ink, to run along `baseline`.
    pub fn turn_to(&mut self, baseline: Baseline) {
        if baseline == self.baseline || self.bounds.is_empty() {
            return;
        }
        let ink = self.ink();
        let turned = |point: Vec2| ink.center + baseline.0.rotate(ink.resolve(point - ink.center));
        self.outlines.move_rigidly(turned);
        self.unset.iter_mut().for_each(|run| run.start = turned(run.start));
        self.baseline = baseline;
        self.bounds = self.ink().bounds();
    }
}
