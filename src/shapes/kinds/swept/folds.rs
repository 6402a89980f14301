//! Finds where a sweep turns inside out, as it does when a radius passes through zero.

use std::sync::Arc;

use crate::base::geometry::{Bounds, Vec3};
use crate::scene::Swept;
use crate::scene::kind::Sampler;
use crate::shapes::sampling::root::root;
use crate::shapes::sampling::survey::uneven;

/// Lines along an axis pass through these. A fold is found on the first, and must be on the second.
const THROUGH: [Vec3; 2] = [Vec3::new(0.43, 0.57, 0.46), Vec3::new(0.29, 0.18, 0.73)];
const STEPS: usize = 24;
/// The step of the differences that give slopes, and how far each side of a fold they are compared.
const STEP: f64 = 1e-6;
const BESIDE: f64 = 1e-4;
/// Less than this share of the most that a line sweeps is nothing but rounding.
const NO_VOLUME: f64 = 1e-7;

impl Swept {
    /// Its parts on the two sides of the first value of a variable at which it turns inside out.
    pub(super) fn unfolded(&self) -> Option<[Self; 2]> {
        let (axis, at) = (0..3).find_map(|axis| Some((axis, self.fold(axis)?)))?;
        let mut halves = [Bounds { min: Vec3::ZERO, max: Vec3::ONE }; 2];
        (halves[0].max[axis], halves[1].min[axis]) = (at, at);
        Some(halves.map(|half| Self {
            at: within(half, &self.at),
            is_flat: false,
            value: self.value.as_ref().map(|value| within(half, value)),
        }))
    }

    fn fold(&self, axis: usize) -> Option<f64> {
        let jacobian = |line: usize, along: f64| {
            let mut place = THROUGH[line];
            place[axis] = along;
            let [u, v, w] =
                Vec3::AXES.map(|way| (self.at)(place + way * STEP) - (self.at)(place - way * STEP));
            u.cross(v).dot(w)
        };
        let places = (1..STEPS).map(|step| uneven(step, STEPS));
        let mut samples: Vec<_> = places.map(|at| (at, jacobian(0, at))).collect();
        let least = NO_VOLUME * samples.iter().map(|it| it.1.abs()).fold(0.0, f64::max);
        samples.retain(|it| it.1.abs() > least);
        let &[(from, start), (to, end)] =
            samples.array_windows().find(|[a, b]| (a.1 < 0.0) != (b.1 < 0.0))?;
        let (between, sign) = (|t: f64| from + (to - from) * t, end.signum());
        let at = between(root(|t| sign * jacobian(0, between(t)), sign * start, sign * end).at);
        let [before, after] = [at - BESIDE, at + BESIDE].map(|at| jacobian(1, at));
        (before.min(after) < -least && before.max(after) > least).then_some(at)
    }
}

fn within<T: 'static>(part: Bounds, whole: &Sampler<Vec3, T>) -> Sampler<Vec3, T> {
    let whole = whole.clone();
    Arc::new(move |place| whole(part.at(place)))
}
