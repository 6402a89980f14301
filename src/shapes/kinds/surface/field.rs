//! A surface's function, on the unit square and in world space.

use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::shapes::sampling::breaks::{SIDESTEP, is_usable, within};

/// The step of the differences that give normals.
pub const STEP: f64 = 1e-5;
/// Points closer than this many pixels are the same point.
pub const JOIN: f64 = 1e-3;

pub struct Field<'a> {
    pub at: &'a (dyn Fn(Vec2) -> Vec3 + Sync),
    pub to_world: Affine,
    /// The surface has a hole wherever it leaves this box, which is in its own coordinates.
    pub window: Bounds,
    /// The world length of a pixel.
    pub pixel: f64,
}

impl Field<'_> {
    pub fn point(&self, place: Vec2) -> Option<Vec3> {
        within(&self.window, (self.at)(place)).map(|point| self.to_world.transform_point3(point))
    }

    /// The point for a vertex, which is not a number in a hole. A lone bad value makes no hole.
    pub fn vertex(&self, place: Vec2) -> Vec3 {
        let aside = || self.point(place + inward(place) * SIDESTEP);
        self.point(place).or_else(aside).unwrap_or(Vec3::NAN)
    }

    /// The unit normal, or zero if there is none. At a pole it is taken just beside it.
    pub fn normal(&self, place: Vec2) -> Vec3 {
        let at = |place: Vec2| {
            let here = self.unbounded(place)?;
            let [u, v] = [Vec2::X, Vec2::Y].map(|way| self.tangent(place, here, way * STEP));
            u?.cross(v?).try_normalize()
        };
        at(place).or_else(|| at(place + inward(place) * 10.0 * STEP)).unwrap_or(Vec3::ZERO)
    }

    fn unbounded(&self, place: Vec2) -> Option<Vec3> {
        let inside = place.min_element() >= 0.0 && place.max_element() <= 1.0;
        inside.then(|| (self.at)(place)).filter(|&point| is_usable(point))
    }

    fn tangent(&self, place: Vec2, here: Vec3, step: Vec2) -> Option<Vec3> {
        let change = |sign: f64| {
            let there = self.unbounded(place + step * sign)?;
            Some(self.to_world.transform_vector3(there - here) * sign)
        };
        let tangent = match (change(1.0), change(-1.0)) {
            // The far longer side crosses a jump.
            (Some(ahead), Some(behind)) if ahead.length() > 8.0 * behind.length() => behind,
            (Some(ahead), Some(behind)) if behind.length() > 8.0 * ahead.length() => ahead,
            (Some(ahead), Some(behind)) => ahead.midpoint(behind),
            (ahead, behind) => ahead.or(behind)?,
        };
        (tangent.length() > JOIN * self.pixel * STEP).then(|| tangent.normalize())
    }

    /// How the two ends of one parameter's range meet.
    pub fn join(&self, axis: usize) -> Join {
        let at = |end: f64, across: f64| {
            let mut place = Vec2::splat(across.rem_euclid(1.0));
            place[axis] = end;
            self.vertex(place)
        };
        let meet = |ends: [f64; 2], sign: f64, shift: f64| {
            let same = |across: f64| {
                let (one, other) = (at(ends[0], across), at(ends[1], shift + sign * across));
                (!one.is_nan()).then(|| one.distance(other) < JOIN * self.pixel)
            };
            [0.137, 0.419, 0.683, 0.911].into_iter().filter_map(same).reduce(|a, b| a && b)
                == Some(true)
        };
        let twists = [(-1.0, 0.0), (-1.0, 0.5), (1.0, 0.5)];
        let twisted = |ends| twists.iter().any(|&(sign, shift)| meet(ends, sign, shift));
        let folded = |end: f64| twisted([end, end]) && !meet([end, end], 0.0, 0.5);
        if meet([0.0, 1.0], 1.0, 0.0) {
            Join { wraps: true, twisted: false }
        } else {
            let wraps = twisted([0.0, 1.0]);
            Join { wraps, twisted: wraps || folded(0.0) || folded(1.0) }
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Join {
    /// The range ends where it began.
    pub wraps: bool,
    /// An end meets an end mirrored or half a turn on, as a Möbius strip's does.
    pub twisted: bool,
}

/// A direction into the unit square that runs along no axis or diagonal.
fn inward(place: Vec2) -> Vec2 {
    Vec2::new(1.0, 0.7).copysign(0.5 - place)
}
