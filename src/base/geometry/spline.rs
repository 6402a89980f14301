//! Curves made of cubic pieces.

use super::{Bounds, Vec3};

/// Each sweep at least halves the error in the slopes, so this many leave only rounding.
const SWEEPS: usize = 56;
/// A cubic whose slopes at both ends are within this many times its chord's never turns back.
const STEEPEST_MONOTONE: f64 = 3.0;

pub struct Spline {
    /// The rising parameters at which its pieces meet, with those of its two ends.
    knots: Vec<f64>,
    /// The Bézier points of each piece.
    pieces: Vec<[Vec3; 4]>,
}

/// A curve's point and velocity at a parameter.
#[derive(Clone, Copy)]
pub struct State {
    pub time: f64,
    pub point: Vec3,
    pub velocity: Vec3,
}

impl Spline {
    /// Through two states or more, in rising order.
    pub fn hermite(states: &[State]) -> Self {
        let piece = |[from, to]: &[State; 2]| {
            bezier([from.point, to.point], [from.velocity, to.velocity], to.time - from.time)
        };
        let knots = states.iter().map(|state| state.time).collect();
        Self { knots, pieces: states.array_windows().map(piece).collect() }
    }

    /// Straight between two points or more, which it passes at 0, 1, 2 …
    pub fn straight(points: &[Vec3]) -> Self {
        let piece = |&[from, to]: &[Vec3; 2]| bezier([from, to], [to - from; 2], 1.0);
        Self::numbered(points.array_windows().map(piece).collect())
    }

    /// Through two points or more, which it passes at 0, 1, 2 …, with no jump in its curvature.
    /// Neighbours must differ. If it ends where it starts and `is_loop`, it is smooth there too.
    ///
    /// Each piece takes as long as the root of its chord, which keeps uneven points from making
    /// loops. Points that go steadily along x are a graph, whose units may be unrelated: it never
    /// turns back along x, and is the same however its axes are stretched.
    pub fn smooth(points: &[Vec3], is_loop: bool) -> Self {
        let chords: Vec<Vec3> = points.array_windows().map(|&[from, to]| to - from).collect();
        let is_graph = chords.iter().all(|chord| chord.x * chords[0].x.signum() > 0.0);
        let size = Bounds::of(points.iter().copied()).size();
        let unit = size.max_element();
        let units = if is_graph { size.max(Vec3::splat(unit * 1e-12)) } else { Vec3::splat(unit) };
        let time = |chord: &Vec3| (*chord / units).length().sqrt().max(f64::EPSILON);
        let times: Vec<f64> = chords.iter().map(time).collect();
        let means: Vec<Vec3> = chords.iter().zip(&times).map(|(&by, &time)| by / time).collect();

        let mut slopes = smooth_slopes(&means, &times, is_loop);
        for (at, slope) in slopes.iter_mut().enumerate().filter(|_| is_graph) {
            let [before, after] = [at.max(1) - 1, at.min(means.len() - 1)].map(|it| means[it].x);
            let most = STEEPEST_MONOTONE * before.abs().min(after.abs());
            slope.x = (slope.x * after.signum()).clamp(0.0, most) * after.signum();
        }
        let piece = |at: usize| {
            bezier([points[at], points[at + 1]], [slopes[at], slopes[at + 1]], times[at])
        };
        Self::numbered((0..chords.len()).map(piece).collect())
    }

    fn numbered(pieces: Vec<[Vec3; 4]>) -> Self {
        Self { knots: (0..=pieces.len()).map(|knot| knot as f64).collect(), pieces }
    }

    pub fn knots(&self) -> &[f64] {
        &self.knots
    }

    /// A piece, and a share of the way along it.
    fn locate(&self, time: f64) -> (usize, f64) {
        let piece = self.knots[1..self.pieces.len()].partition_point(|&knot| knot <= time);
        (piece, (time - self.knots[piece]) / (self.knots[piece + 1] - self.knots[piece]))
    }

    pub fn state_at(&self, time: f64) -> State {
        let (piece, t) = self.locate(time);
        let ([from, a, b, to], s) = (self.pieces[piece], 1.0 - t);
        let change = s * s * (a - from) + 2.0 * s * t * (b - a) + t * t * (to - b);
        let velocity = 3.0 * change / (self.knots[piece + 1] - self.knots[piece]);
        State { time, point: self.at(time), velocity }
    }

    /// Exact at the knots.
    pub fn at(&self, time: f64) -> Vec3 {
        let (piece, t) = self.locate(time);
        let ([from, a, b, to], s) = (self.pieces[piece], 1.0 - t);
        // From the nearer end, so that a coordinate that does not vary stays exactly as it is.
        let base = if t < 0.5 { from } else { to };
        let [from, a, b, to] = [from, a, b, to].map(|point| point - base);
        base + s * s * (s * from + 3.0 * t * a) + t * t * (3.0 * s * b + t * to)
    }
}

fn bezier([from, to]: [Vec3; 2], velocities: [Vec3; 2], time: f64) -> [Vec3; 4] {
    [from, from + velocities[0] * (time / 3.0), to - velocities[1] * (time / 3.0), to]
}

/// The velocity at each knot, given each piece's mean velocity and time. Open ends are parabolas.
fn smooth_slopes(means: &[Vec3], times: &[f64], is_loop: bool) -> Vec<Vec3> {
    let last = means.len();
    let mut slopes = [means, &means[last - 1..]].concat();
    for _ in 0..SWEEPS {
        for at in usize::from(!is_loop)..last {
            let before = (at + last - 1) % last;
            let share = times[at] / (times[before] + times[at]);
            let [behind, ahead] =
                [3.0 * means[before] - slopes[before], 3.0 * means[at] - slopes[at + 1]];
            slopes[at] = (ahead + (behind - ahead) * share) / 2.0;
        }
        if is_loop {
            slopes[last] = slopes[0];
        } else {
            slopes[0] = 2.0 * means[0] - slopes[1];
            slopes[last] = 2.0 * means[last - 1] - slopes[last - 1];
        }
    }
    slopes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flat(points: &[(f64, f64)]) -> Vec<Vec3> {
        points.iter().map(|&(x, y)| Vec3::new(x, y, 0.0)).collect()
    }

    #[test]
    fn curvature_is_continuous_through_uneven_points() {
        let points =
            flat(&[(0.0, 0.0), (5.0, 1.0), (5.2, 1.3), (1.0, 4.0), (-2.0, 1.0), (0.0, 0.0)]);
        for is_loop in [false, true] {
            let Spline { pieces, .. } = Spline::smooth(&points, is_loop);
            let curvature =
                |[a, b, c]: [Vec3; 3]| (b - a).normalize().cross(c - b).z / a.distance_squared(b);
            for at in usize::from(!is_loop)..pieces.len() {
                let ([_, a, b, c], [d, e, f, _]) = (pieces[(at + 4) % 5], pieces[at]);
                assert!((c - b).normalize().abs_diff_eq((e - d).normalize(), 1e-12));
                assert!((curvature([c, b, a]) + curvature([d, e, f])).abs() < 1e-9);
            }
        }
    }

    #[test]
    fn a_graph_never_turns_back_and_stretches_with_its_axes() {
        let points = flat(&[(0.0, 0.0), (1.0, 0.0), (1.01, 9.0), (3.0, 9.0), (3.02, 0.0)]);
        let stretch = Vec3::new(1.0, 1000.0, 1.0);
        let stretched: Vec<_> = points.iter().map(|&point| point * stretch).collect();
        let [spline, tall] = [points, stretched].map(|points| Spline::smooth(&points, false));
        for step in 0..400 {
            let [now, next] = [step, step + 1].map(|step| f64::from(step) / 100.0);
            assert!(spline.at(now).x <= spline.at(next).x);
            assert!((tall.at(now) / stretch).abs_diff_eq(spline.at(now), 1e-9));
        }
    }
}
