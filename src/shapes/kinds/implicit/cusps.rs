//! Finds where a level has a cusp along a plane square to an axis, as `abs(x)^(2/3)` does.
//!
//! The solid there tapers to an edge with no angle at all, which no grid can follow. So the cube is
//! divided into rooms, and that edge becomes a border on the wall between two.

use super::field::Field;
use crate::base::geometry::{Bounds, Vec3};
use crate::shapes::sampling::survey::uneven;

/// Lines along an axis pass through these. A cusp is found on the first, and must be on the second.
const THROUGH: [Vec3; 2] = [Vec3::new(0.43, 0.57, 0.46), Vec3::new(0.61, 0.38, 0.64)];
const STEPS: usize = 32;
/// From the first steps, this many reach the last digit.
const HALVINGS: usize = 48;
/// The level's changes over these two distances from a cusp tell its power.
const NEAR: f64 = 1e-8;
const FAR: f64 = 1e-5;
/// Their ratios for the powers 0.85 and 0.1. Those of a crease and a jump lie outside.
const CUSPED: std::ops::Range<f64> = 0.0028..0.5;
/// A smaller change than this share of the value may be rounding.
const ROUNDING: f64 = 1e-11;

/// The parts of the cube between its cusps, of which each axis has one at most.
pub fn rooms(field: &Field) -> Vec<Bounds> {
    let mut rooms = vec![Bounds { min: Vec3::ZERO, max: Vec3::ONE }];
    for (axis, at) in (0..3).filter_map(|axis| Some((axis, cusp(field, axis)?))) {
        let halves = |&room: &Bounds| {
            let (mut low, mut high) = (room, room);
            (low.max[axis], high.min[axis]) = (at, at);
            [low, high]
        };
        rooms = rooms.iter().flat_map(halves).collect();
    }
    rooms
}

fn cusp(field: &Field, axis: usize) -> Option<f64> {
    let value = |line: usize, along: f64| {
        let mut at = THROUGH[line];
        at[axis] = along;
        field.value(at)
    };
    let sharpest = |places: &mut dyn Iterator<Item = f64>, step: f64| {
        let bend = |at: f64| value(0, at - step) - 2.0 * value(0, at) + value(0, at + step);
        let bends = places.map(|at| (bend(at).abs(), at)).filter(|it| it.0.is_finite());
        bends.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    };
    let mut step = 1.0 / STEPS as f64;
    let mut at = sharpest(&mut (2..STEPS - 1).map(|nth| uneven(nth, STEPS)), step)?;
    for _ in 0..HALVINGS {
        step /= 2.0;
        at = sharpest(&mut [at - step, at + step, at].into_iter(), step)?;
    }
    let is_cusp = |line: usize| {
        let here = value(line, at);
        let [before, after] =
            [-1.0, 1.0].map(|way| [NEAR, FAR].map(|it| value(line, at + way * it) - here));
        before[0] * after[0] > 0.0
            && [before, after].iter().all(|[near, far]| {
                near.abs() > ROUNDING * here.abs() && CUSPED.contains(&(near / far))
            })
    };
    (is_cusp(0) && is_cusp(1)).then_some(at)
}
