//! A level on the unit cube, and points of the boundary of its inside.

use std::sync::Arc;

use glam::DMat3;

use crate::base::geometry::{Affine, Bounds, Vec3, basis_around};
use crate::model::{Foot, TrueSurface};
use crate::scene::Crossing;
use crate::scene::kind::Sampler;
use crate::shapes::sampling::root::root;

/// The step of the differences that give gradients.
const STEP: f64 = 1e-7;
/// A root that starts at a wall has no slope there, so it is given its mean slope over this step.
const ROOT_STEP: f64 = 1e-3;
/// Where there is no gradient, the normal comes from other points of the boundary this far away,
/// which may be this many times as far out of line.
const PROBE: f64 = 1e-5;
const STEEPEST: f64 = 100.0;
/// Newton's method takes three or four steps from a facet, so one that needs this many is at a crease.
const MOST_STEPS: usize = 10;
/// In pixels: how far a foot is sought, and a step too short to matter to its height.
const REACH: f64 = 6.0;
const SETTLED: f64 = 1e-5;
/// A slope says little of what lies more pixels away than this.
const CLEAREST: f64 = 50.0;

#[derive(Clone)]
pub struct Field {
    pub level: Sampler<Vec3, f64>,
    /// 2 or 3.
    pub dimensions: usize,
}

pub fn into_cube(at: Vec3) -> Vec3 {
    at.clamp(Vec3::ZERO, Vec3::ONE)
}

/// The bit that stands for a wall of the cube.
pub fn wall(axis: usize, is_high: bool) -> u8 {
    1 << (2 * axis + usize::from(is_high))
}

/// The axes that these walls are square to.
pub fn axes_of(walls: u8) -> impl Iterator<Item = usize> {
    (0..3).filter(move |axis| walls >> (2 * axis) & 3 != 0)
}

/// The point, exactly on these walls and within the others.
pub fn onto_walls(mut at: Vec3, walls: u8) -> Vec3 {
    axes_of(walls).for_each(|axis| at[axis] = f64::from(walls & wall(axis, true) != 0));
    into_cube(at)
}

impl Field {
    /// A part of it, as a unit cube of its own.
    pub fn within(&self, room: Bounds) -> Self {
        let whole = self.level.clone();
        Self { level: Arc::new(move |at| whole(room.at(at))), ..*self }
    }

    /// The formula is never asked about a point outside its ranges.
    pub fn value(&self, at: Vec3) -> f64 {
        Some((self.level)(into_cube(at))).filter(|it| it.is_finite()).unwrap_or(f64::NAN)
    }

    /// At a point of the cube where the level has this value. Not finite if there is none.
    pub fn gradient(&self, at: Vec3, value: f64) -> Vec3 {
        let mut gradient = Vec3::ZERO;
        for axis in 0..self.dimensions {
            let slope = |step: f64| {
                let step = step.copysign(0.5 - at[axis]);
                (self.value(at + Vec3::AXES[axis] * step) - value) / step
            };
            let (local, is_on_wall) = (slope(STEP), at[axis] == 0.0 || at[axis] == 1.0);
            let mean = is_on_wall.then(|| slope(ROOT_STEP));
            gradient[axis] = mean.filter(|mean| local / mean > 2.0).unwrap_or(local);
        }
        gradient
    }

    /// The boundary between a point inside and one that is not, each with its value.
    pub fn between(&self, inside: (Vec3, f64), outside: (Vec3, f64), walls: u8) -> Crossing {
        let (at, is_zero) = self.bracketed(inside, outside);
        let (at, outward) = (onto_walls(at, walls), (outside.0 - inside.0).normalize());
        let sloped = || self.gradient(at, self.value(at)).try_normalize().filter(|_| is_zero);
        let probed = || self.probed_normal(at, outward);
        // Where a formula is about to end, as a square root does, its slope is too steep to measure.
        let normal = match is_zero && !outside.1.is_nan() {
            true => sloped().or_else(probed),
            false => probed().or_else(sloped),
        };
        let normal = normal.unwrap_or(outward);
        Crossing { at, normal, walls, is_zero }
    }

    /// The boundary near `start`, sought as far as `outward` either way. The first step is the
    /// share `first` of that.
    pub fn meet(&self, start: Vec3, outward: Vec3, first: f64, walls: u8) -> Option<Crossing> {
        let [inside, outside] = self.bracket(start, outward, first)?;
        Some(self.between(inside, outside, walls))
    }

    /// Only the place of the crossing that [`Self::meet`] gives.
    pub fn place_of_meeting(&self, start: Vec3, outward: Vec3, first: f64) -> Option<Vec3> {
        let [inside, outside] = self.bracket(start, outward, first)?;
        Some(self.bracketed(inside, outside).0)
    }

    fn bracket(&self, start: Vec3, outward: Vec3, first: f64) -> Option<[(Vec3, f64); 2]> {
        let mut near = (start, self.value(start));
        let is_inside = near.1 < 0.0;
        let shares =
            std::iter::successors(Some(first), |&it| (it < 1.0).then(|| (3.0 * it).min(1.0)));
        for share in shares {
            let at = start + outward * if is_inside { share } else { -share };
            let far = (at, self.value(at));
            if (far.1 < 0.0) != is_inside {
                return Some(if is_inside { [near, far] } else { [far, near] });
            }
            near = far;
        }
        None
    }

    fn bracketed(&self, inside: (Vec3, f64), outside: (Vec3, f64)) -> (Vec3, bool) {
        let at = |t: f64| if t == 1.0 { outside.0 } else { inside.0 + (outside.0 - inside.0) * t };
        let found = root(|t| self.value(at(t)), inside.1, outside.1);
        (at(found.at), found.is_zero)
    }

    fn probed_normal(&self, at: Vec3, outward: Vec3) -> Option<Vec3> {
        // Clear of the walls, where the level stops changing.
        let margin =
            Vec3::new(1.0, 1.0, if self.dimensions == 3 { 1.0 } else { 0.0 }) * 3.0 * PROBE;
        let at = at.clamp(margin, Vec3::ONE - margin);
        let beside = |offset: Vec3| {
            let reach = outward * (STEEPEST * PROBE);
            self.place_of_meeting(at + offset * PROBE, reach, STEEPEST.recip())
        };
        let (u, v) = basis_around(outward);
        let here = beside(Vec3::ZERO)?;
        let normal = match self.dimensions {
            2 => (beside(outward.cross(Vec3::Z))? - here).cross(Vec3::Z),
            _ => (beside(u)? - here).cross(beside(v)? - here),
        };
        (normal * normal.dot(outward).signum()).try_normalize()
    }
}

/// The unit cube as the picture sees it, with lengths in pixels. It is never mirrored.
#[derive(Clone, Copy)]
pub struct Metric {
    pub to_pixels: DMat3,
    pub to_unit: DMat3,
}

impl Metric {
    pub fn new(to_world: &Affine, pixel: f64) -> Self {
        let to_pixels = to_world.matrix3 * (to_world.matrix3.determinant().signum() / pixel);
        Self { to_pixels, to_unit: to_pixels.inverse() }
    }

    /// A gradient in the cube, as one in pixels.
    pub fn slope(&self, gradient: Vec3) -> Vec3 {
        self.to_unit.transpose() * gradient
    }

    pub fn normal(&self, gradient: Vec3) -> Vec3 {
        self.slope(gradient).normalize_or(Vec3::Z)
    }
}

/// Where a level is zero, with feet found by Newton's method.
pub struct LevelSurface {
    field: Field,
    to_unit: Affine,
    pixel: f64,
}

impl LevelSurface {
    pub fn new(field: Field, to_world: &Affine, pixel: f64) -> Self {
        Self { field, to_unit: to_world.inverse(), pixel }
    }
}

impl TrueSurface for LevelSurface {
    fn clearance(&self, point: Vec3) -> f64 {
        let at = into_cube(self.to_unit.transform_point3(point));
        let value = self.field.value(at);
        let slope = self.to_unit.matrix3.transpose() * self.field.gradient(at, value);
        let distance = value.abs() / slope.length();
        if distance.is_finite() { (distance / 2.0).min(CLEAREST * self.pixel) } else { 0.0 }
    }

    fn foot(&self, near: Vec3) -> Option<Foot> {
        let (mut point, mut found) = (near, None);
        for _ in 0..MOST_STEPS {
            let wanted = self.to_unit.transform_point3(point);
            let at = into_cube(wanted);
            let value = self.field.value(at);
            let gradient = self.field.gradient(at, value);
            let slope = self.to_unit.matrix3.transpose() * gradient;
            // Beyond a wall, the level is carried on evenly.
            let height = value + gradient.dot(wanted - at) + slope.dot(near - point);
            let next = near - slope * (height / slope.length_squared());
            if !next.is_finite() || next.distance(near) > REACH * self.pixel {
                return None;
            }
            let is_settled = next.distance(point) < SETTLED * self.pixel;
            let is_exact = is_settled && wanted.abs_diff_eq(at, STEP);
            (point, found) =
                (next, Some(Foot { point: next, normal: slope.normalize(), is_exact }));
            if is_settled {
                break;
            }
        }
        found
    }
}
