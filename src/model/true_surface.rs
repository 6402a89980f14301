//! The surface that a patch's facets stand for.
//!
//! Facets stray from it by a fraction of a pixel, so where two patches are about that close, only
//! their true surfaces can tell whether they coincide, touch or cross.

use super::Chart;
use crate::base::geometry::Vec3;

/// Surfaces closer than this many pixels are in one place. Feet are found about ten times as
/// precisely, and surfaces that only touch are this close over far less than a pixel.
const NO_GAP: f64 = 1e-7;

pub trait TrueSurface: Send + Sync {
    /// Where the surface is, beside a point within a few pixels of it.
    fn foot(&self, near: Vec3) -> Option<Foot>;

    /// About how far a point could move and still not reach the surface. One that has no foot for
    /// distant points says this, so that a search can stride past them.
    fn clearance(&self, _point: Vec3) -> f64 {
        0.0
    }

    fn chart(&self) -> Option<&dyn Chart> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Foot {
    pub point: Vec3,
    /// A unit vector, to either side.
    pub normal: Vec3,
    /// False where the surface ends, or has a crease, short of the true foot. The tangent plane at
    /// `point` then stands in for it.
    pub is_exact: bool,
}

impl Foot {
    /// With its normal on the same side as `direction`.
    pub fn facing(self, direction: Vec3) -> Self {
        Self { normal: self.normal * self.normal.dot(direction).signum(), ..self }
    }

    /// How far a point is from the surface, on the side of the normal.
    pub fn height_of(&self, point: Vec3) -> f64 {
        (point - self.point).dot(self.normal)
    }
}

/// A plane is its own foot, moved along itself.
impl TrueSurface for Foot {
    #[inline]
    fn foot(&self, near: Vec3) -> Option<Foot> {
        Some(Self { point: near - self.normal * self.height_of(near), ..*self })
    }
}

/// The gap at a point that is no gap, where a pixel has this length.
pub fn no_gap_at(point: Vec3, pixel: f64) -> f64 {
    /// What a chain of transforms can lose, in units of the last place.
    const ROUNDING: f64 = 64.0 * f64::EPSILON;
    (NO_GAP * pixel).max(ROUNDING * point.abs().max_element())
}
