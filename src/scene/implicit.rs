//! Shapes that are given by equations and inequalities, or swept out by a point.

use std::sync::{Arc, OnceLock};

use super::kind::Sampler;
use super::{Heads, Levels};
use crate::base::geometry::{Affine, Bounds, Vec3};

/// A `region`, or the `curve` or `surface` of an equation. Its functions take points of the unit
/// cube, or of the unit square if it is flat.
#[derive(Clone)]
pub struct Implicit {
    /// From there to the shape's own coordinates.
    pub from_unit: Affine,
    pub is_flat: bool,
    /// The shape is where this is zero. A region has none.
    pub equation: Option<Level>,
    /// What a region fills, or an equation's solutions are trimmed to.
    pub condition: Condition,
    pub value: Option<Sampler<Vec3, f64>>,
    pub samples: Option<u32>,
    pub lines: Option<u32>,
    pub contours: Option<Levels>,
    pub tube: Option<f64>,
    pub heads: Heads,
    /// A curve has a face inside it.
    pub is_filled: bool,
    /// Points of it in the unit cube, found when they are first needed.
    pub outline: OnceLock<Vec<Vec3>>,
}

impl Implicit {
    /// The search for each level takes about as long as drawing this many faces.
    pub fn least_size(&self) -> usize {
        const SEARCH: usize = 1_000;
        SEARCH * if self.equation.is_some() { 1 } else { self.condition.levels.len() }
    }

    pub fn is_curve(&self) -> bool {
        self.is_flat && self.equation.is_some()
    }
}

/// What a point sweeps out as its variables cross the unit cube, or the unit square.
#[derive(Clone)]
pub struct Swept {
    pub at: Sampler<Vec3, Vec3>,
    pub is_flat: bool,
    pub value: Option<Sampler<Vec3, f64>>,
}

/// A function that is negative inside something. Where it has no value is outside.
#[derive(Clone)]
pub struct Level {
    pub at: Sampler<Vec3, f64>,
    /// Found when it is first needed, and the same for every view.
    pub draft: Arc<OnceLock<Draft>>,
}

impl Level {
    pub fn new(at: impl Fn(Vec3) -> f64 + Send + Sync + 'static) -> Self {
        Self { at: Arc::new(at), draft: Arc::default() }
    }

    /// The same function, of a point that `map` first moves.
    pub fn after(&self, map: impl Fn(Vec3) -> Vec3 + Send + Sync + 'static) -> Self {
        let at = self.at.clone();
        Self::new(move |place| at(map(place)))
    }
}

/// Inequalities joined by `and` and `or`. By default there are none, and it always holds.
#[derive(Clone, Default)]
pub struct Condition {
    pub levels: Vec<Level>,
    pub logic: Logic,
}

impl Condition {
    pub fn holds(&self, place: Vec3) -> bool {
        self.logic.holds(&|level| (self.levels[level].at)(place) <= 0.0)
    }

    /// Also requires that `level` is negative.
    pub fn require(&mut self, level: Level) {
        let also = Logic::Inside(self.levels.len());
        self.levels.push(level);
        match &mut self.logic {
            Logic::All(parts) => parts.push(also),
            other => *other = Logic::All(vec![std::mem::take(other), also]),
        }
    }
}

#[derive(Clone)]
pub enum Logic {
    /// The level of this number is negative.
    Inside(usize),
    All(Vec<Logic>),
    Any(Vec<Logic>),
}

impl Default for Logic {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl Logic {
    pub fn holds(&self, is_inside: &impl Fn(usize) -> bool) -> bool {
        match self {
            Self::Inside(level) => is_inside(*level),
            Self::All(parts) => parts.iter().all(|part| part.holds(is_inside)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(is_inside)),
        }
    }
}

/// A first mesh of the boundary of a level's inside. It has the right pieces, joined in the right
/// way, but is as coarse as that allows.
#[derive(Default)]
pub struct Draft {
    pub crossings: Vec<Crossing>,
    /// Anticlockwise as seen from outside. A flat level has segments instead, with the inside on
    /// their left and their last point twice.
    pub cells: Vec<[u32; 3]>,
    /// Whether each corner of the cube is inside, with x in the lowest bit of its number.
    pub corners: [bool; 8],
    pub detail: Detail,
    /// That of its layers, if they are thinner than its cells.
    pub thickness: Option<f64>,
    /// How many points were tried.
    pub searched: usize,
    /// If cusps divide the cube, each part with a draft in its own unit cube. The above are then
    /// those put together, with no join between them.
    pub rooms: Vec<(Bounds, Draft)>,
}

/// A point on the boundary of a level's inside.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub at: Vec3,
    /// Outward, and of any length.
    pub normal: Vec3,
    /// A bit for each wall of the cube that it must stay on: low x, high x, low y and so on.
    pub walls: u8,
    /// The level passes through zero here. Otherwise it jumps, or ends.
    pub is_zero: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    #[default]
    Followed,
    /// Some parts may be too thin to have been found.
    TooThin,
    Noise,
}
