//! The nearest point of a curve that a formula gives, and the tube round such a curve.

use std::sync::OnceLock;

use super::charts::ChordStart;
use super::{MOST_STEPS, REACH};
use crate::base::geometry::nearest::{Neighbourhood, off_segment, on_segment};
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::model::{Chart, Foot, TrueSurface};
use crate::shapes::sampling::breaks::Sample;

/// The step of the differences that give derivatives, as a share of the nearest chord.
const STEP: f64 = 1e-4;
/// A point this many pixels along the curve from the nearest is farther by much less than any gap.
const SETTLED: f64 = 1e-4;
/// Near a centre of curvature Newton's step grows without end, so it is held to this many times
/// the step for a straight line, and as many times more after each step that falls short.
const MOST_GAIN: f64 = 4.0;
/// Enough to narrow a chord of 1,000 pixels to much less than any gap.
const GOLDEN_STEPS: usize = 54;
const GOLDEN_SECTION: f64 = 0.381_966_011_250_105;

pub struct FollowedCurve {
    at: Box<dyn Fn(f64) -> Vec3 + Send + Sync>,
    pub(super) chords: Vec<[Sample; 2]>,
    pub(super) pixel: f64,
    neighbourhood: OnceLock<Neighbourhood>,
    pub(super) chord_starts: OnceLock<Vec<ChordStart>>,
}

pub struct Nearest {
    pub point: Vec3,
    /// A unit vector, or zero at a corner.
    pub tangent: Vec3,
    pub is_exact: bool,
}

impl FollowedCurve {
    /// `pieces` are samples of `at`, which is a function on 0..1.
    pub fn new(
        at: impl Fn(f64) -> Vec3 + Send + Sync + 'static,
        pieces: &[Vec<Sample>],
        pixel: f64,
    ) -> Self {
        let chords = pieces.iter().flat_map(|piece| piece.array_windows().copied()).collect();
        let (neighbourhood, chord_starts) = Default::default();
        Self { at: Box::new(at), chords, pixel, neighbourhood, chord_starts }
    }

    pub fn at(&self, t: f64) -> Vec3 {
        (self.at)(t)
    }

    pub(super) fn nearest_chord(&self, near: Vec3, distance: f64) -> Option<usize> {
        let ends = |chord: usize| self.chords[chord].map(|sample| sample.1);
        let neighbourhood = self.neighbourhood.get_or_init(|| {
            Neighbourhood::new(
                (0..self.chords.len()).map(|chord| Bounds::of(ends(chord))),
                self.pixel,
            )
        });
        let reach = distance + REACH * self.pixel;
        neighbourhood.nearest(near, reach, |chord| off_segment(near, ends(chord)))
    }

    /// The nearest point where that is a corner or a cusp, at which Newton's method cannot settle.
    /// `None` at an end of the curve.
    fn nearest_corner(&self, near: Vec3, distance: f64) -> Option<Vec3> {
        let chord = self.nearest_chord(near, distance)?;
        let [from, to] = self.chords[chord];
        let count = self.chords.len();
        let before = Some(self.chords[(chord + count - 1) % count]).filter(|it| it[1].1 == from.1);
        let after = Some(self.chords[(chord + 1) % count]).filter(|it| it[0].1 == to.1);
        // The search is long, and all that lies off an end of the curve would ask for it.
        let lies_beyond = |(t, end): Sample, (other_t, other): Sample| {
            let inward = [self.at(t + (other_t - t) * STEP), other].map(|point| point - end);
            inward.iter().all(|inward| inward.dot(near - end) < 0.0)
        };
        if before.is_none() && lies_beyond(from, to) || after.is_none() && lies_beyond(to, from) {
            return None;
        }
        let nearest_on = |[(mut low, _), (mut high, _)]: [Sample; 2]| {
            let sample = |t: f64| (t, self.at(t));
            // It stays nearer to `low` than to `high`, which may change places.
            let mut best = sample(low + (high - low) * GOLDEN_SECTION);
            for _ in 0..GOLDEN_STEPS {
                let next = sample(best.0 + (high - best.0) * GOLDEN_SECTION);
                match near.distance_squared(next.1) < near.distance_squared(best.1) {
                    true => (low, best) = (best.0, next),
                    false => (low, high) = (next.0, low),
                }
            }
            best.1
        };
        let points = [before, Some([from, to]), after].into_iter().flatten().map(nearest_on);
        let point = points.min_by(|a, b| near.distance(*a).total_cmp(&near.distance(*b)))?;
        let is_at = |end: Sample| point.distance(end.1) < SETTLED * self.pixel;
        (!(before.is_none() && is_at(from) || after.is_none() && is_at(to))).then_some(point)
    }

    /// For a point that is about `distance` from the curve.
    pub fn nearest(&self, near: Vec3, distance: f64) -> Option<Nearest> {
        let chord = self.nearest_chord(near, distance)?;
        let [(start, from), (end, to)] = self.chords[chord];
        let (span, mut t) = (end - start, start + (end - start) * on_segment(near, [from, to]));
        let (step, mut found) = ((STEP * span).abs(), None);
        let (mut gain, mut last_lead) = (MOST_GAIN, 0.0);
        for _ in 0..MOST_STEPS {
            t = t.clamp(step, 1.0 - step);
            let [before, point, after] = [t - step, t, t + step].map(&self.at);
            let (velocity, bend) = ((after - before) / 2.0, after + before - point * 2.0);
            let Some(tangent) = velocity.try_normalize().filter(|_| point.is_finite()) else {
                break;
            };
            let lead = (near - point).dot(tangent);
            gain = if lead * last_lead > 0.0 { gain * MOST_GAIN } else { MOST_GAIN };
            last_lead = lead;
            let is_exact = lead.abs() < SETTLED * self.pixel;
            found = Some(Nearest { point, tangent, is_exact });
            let slope = (velocity.length_squared() - (near - point).dot(bend))
                .max(velocity.length_squared() / gain);
            let next =
                t + (step * (near - point).dot(velocity) / slope).clamp(-span.abs(), span.abs());
            if is_exact || next.clamp(step, 1.0 - step) == t {
                break;
            }
            t = next;
        }
        found
    }
}

pub struct Tube {
    /// In the shape's own coordinates, as is the radius.
    pub center_line: FollowedCurve,
    pub radius: f64,
    pub to_world: Affine,
}

impl TrueSurface for Tube {
    fn chart(&self) -> Option<&dyn Chart> {
        Some(self)
    }

    fn foot(&self, near: Vec3) -> Option<Foot> {
        let from_world = self.to_world.inverse();
        let own = from_world.transform_point3(near);
        let smooth = self.center_line.nearest(own, self.radius);
        let is_settled = smooth.as_ref().is_some_and(|nearest| nearest.is_exact);
        let corner = (!is_settled).then(|| self.center_line.nearest_corner(own, self.radius));
        let Nearest { point, tangent, is_exact } = match corner.flatten() {
            // The tube is part of a ball there.
            Some(point) => Nearest { point, tangent: Vec3::ZERO, is_exact: true },
            None => smooth?,
        };
        let outward = (own - point - tangent * tangent.dot(own - point)).try_normalize()?;
        Some(Foot {
            point: self.to_world.transform_point3(point + outward * self.radius),
            normal: (from_world.matrix3.transpose() * outward).try_normalize()?,
            is_exact,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    /// With a count of the points of its curve that are asked for.
    fn tube(curve: fn(f64) -> Vec3, chords: u32, radius: f64) -> (Tube, Arc<AtomicUsize>) {
        let samples = Arc::new(AtomicUsize::new(0));
        let counter = samples.clone();
        let at = move |t| {
            counter.fetch_add(1, Relaxed);
            curve(t)
        };
        let shares = (0..=chords).map(|end| f64::from(end) / f64::from(chords));
        let center_line = FollowedCurve::new(at, &[shares.map(|t| (t, curve(t))).collect()], 0.01);
        (Tube { center_line, radius, to_world: Affine::IDENTITY }, samples)
    }

    #[test]
    fn a_foot_near_the_axis_of_a_bend_takes_no_search() {
        let arc = |t: f64| Vec3::new(libm::cos(t), libm::sin(t), 0.0);
        let (tube, samples) = tube(arc, 8, 1.25);
        let foot = tube.foot(arc(0.4) * 0.02 + Vec3::Z * 0.78).unwrap();
        assert!(foot.is_exact && (foot.point.distance(arc(0.4)) - 1.25).abs() < 1e-9);
        assert!(samples.load(Relaxed) < GOLDEN_STEPS);
    }

    #[test]
    fn a_foot_outside_a_corner_is_on_the_ball_round_it() {
        let (tube, _) = tube(|t| Vec3::new(t, -(t - 0.45).abs(), 0.0), 8, 0.5);
        let foot = tube.foot(Vec3::new(0.45 + 0.28 * 0.51, 0.96 * 0.51, 0.0)).unwrap();
        assert!(foot.is_exact && foot.point.distance(Vec3::new(0.59, 0.48, 0.0)) < 1e-9);
    }

    #[test]
    fn a_foot_off_either_end_of_a_tube_takes_no_search() {
        let (tube, samples) = tube(|t| Vec3::X * t, 2, 0.5);
        for (x, end) in [(-0.01, 0.0), (1.01, 1.0)] {
            let foot = tube.foot(Vec3::new(x, 0.5, 0.0)).unwrap();
            assert!(!foot.is_exact && foot.point.distance(Vec3::new(end, 0.5, 0.0)) < 1e-3);
        }
        assert!(samples.load(Relaxed) < GOLDEN_STEPS);
    }
}
