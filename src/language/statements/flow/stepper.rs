//! One step of Dormand and Prince's Runge–Kutta pair, of orders 5 and 4.

use crate::base::geometry::{State, Vec3};
use crate::language::Result;

/// The velocity at a point and a time, which is NaN where there is none.
pub type Velocity<'a> = &'a dyn Fn(Vec3, f64) -> Result<Vec3>;

/// The error allowed in a step, as a share of the curve's size. Thousands of steps then stay within
/// a small part of a pixel on a large canvas, and so does a cubic between each two.
pub const TOLERANCE: f64 = 1e-8;

/// Each later stage's share of the step, and its weights for the stages before it. The last is the
/// result.
const STAGES: [(f64, &[f64]); 6] = [
    (1.0 / 5.0, &[1.0 / 5.0]),
    (3.0 / 10.0, &[3.0 / 40.0, 9.0 / 40.0]),
    (4.0 / 5.0, &[44.0 / 45.0, -56.0 / 15.0, 32.0 / 9.0]),
    (8.0 / 9.0, &[19372.0 / 6561.0, -25360.0 / 2187.0, 64448.0 / 6561.0, -212.0 / 729.0]),
    (1.0, &[9017.0 / 3168.0, -355.0 / 33.0, 46732.0 / 5247.0, 49.0 / 176.0, -5103.0 / 18656.0]),
    (1.0, &[35.0 / 384.0, 0.0, 500.0 / 1113.0, 125.0 / 192.0, -2187.0 / 6784.0, 11.0 / 84.0]),
];
/// The weights of the fifth order, less those of the fourth.
const ERROR: [f64; 7] = [
    71.0 / 57600.0,
    0.0,
    -71.0 / 16695.0,
    71.0 / 1920.0,
    -17253.0 / 339_200.0,
    22.0 / 525.0,
    -1.0 / 40.0,
];

pub struct Step {
    pub end: State,
    /// In each coordinate.
    pub error: Vec3,
    /// The velocity somewhere in it pointed against the first.
    pub turns_back: bool,
}

/// `None` if it meets a point that has no velocity.
pub fn step(velocity: Velocity, from: State, length: f64) -> Result<Option<Step>> {
    let (mut stages, mut end) = ([from.velocity; 7], from);
    let sum = |weights: &[f64], stages: &[Vec3]| {
        weights.iter().zip(stages).map(|(&weight, &stage)| stage * weight).sum::<Vec3>() * length
    };
    for (nth, (share, weights)) in STAGES.into_iter().enumerate() {
        let (time, point) = (from.time + share * length, from.point + sum(weights, &stages));
        end = State { time, point, velocity: Vec3::NAN };
        if point.is_finite() {
            end.velocity = velocity(point, time)?;
        }
        if !end.velocity.is_finite() {
            return Ok(None);
        }
        stages[nth + 1] = end.velocity;
    }
    let turns_back = stages.iter().any(|stage| stage.dot(from.velocity) < 0.0);
    Ok(Some(Step { end, error: sum(&ERROR, &stages).abs(), turns_back }))
}

/// How many times as long the next step should be, after one with `error_ratio` times the error
/// allowed.
pub fn step_factor(error_ratio: f64) -> f64 {
    /// Aims a little under the tolerance, so that few steps are taken twice.
    const SAFETY_FACTOR: f64 = 0.85;
    (SAFETY_FACTOR * libm::pow(error_ratio, -0.2)).clamp(0.2, 5.0)
}
