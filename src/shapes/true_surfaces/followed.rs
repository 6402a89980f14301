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
/// the step for a straight line.
const MOST_GAIN: f64 = 4.0;
/// Enough to narrow a chord of 1,000 pixels to much less than any gap.
const TERNARY_STEPS: usize = 64;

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
            for _ in 0..TERNARY_STEPS {
                let [a, b] = [1.0, 2.0].map(|thirds| low + (high - low) * thirds / 3.0);
                match near.distance_squared(self.at(a)) < near.distance_squared(self.at(b)) {
                    true => high = b,
                    false => low = a,
                }
            }
            self.at(low)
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
        for _ in 0..MOST_STEPS {
            t = t.clamp(step, 1.0 - step);
            let [before, point, after] = [t - step, t, t + step].map(&self.at);
            let (velocity, bend) = ((after - before) / 2.0, after + before - point * 2.0);
            let Some(tangent) = velocity.try_normalize().filter(|_| point.is_finite()) else {
                break;
            };
            let is_exact = (near - point).dot(tangent).abs() < SETTLED * self.pixel;
            found = Some(Nearest { point, tangent, is_exact });
            let slope = (velocity.length_squared() - (near - point).dot(bend))
                .max(velocity.length_squared() / MOST_GAIN);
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

    #[test]
    fn a_foot_off_either_end_of_a_tube_takes_no_search() {
        let samples = Arc::new(AtomicUsize::new(0));
        let counter = samples.clone();
        let at = move |t| {
            counter.fetch_add(1, Relaxed);
            Vec3::X * t
        };
        let piece = [0.0, 0.5, 1.0].map(|t| (t, Vec3::X * t)).to_vec();
        let center_line = FollowedCurve::new(at, &[piece], 0.01);
        let tube = Tube { center_line, radius: 0.5, to_world: Affine::IDENTITY };
        for (x, end) in [(-0.01, 0.0), (1.01, 1.0)] {
            let foot = tube.foot(Vec3::new(x, 0.5, 0.0)).unwrap();
            assert!(!foot.is_exact && foot.point.distance(Vec3::new(end, 0.5, 0.0)) < 1e-3);
        }
        assert!(samples.load(Relaxed) < TERNARY_STEPS);
    }
}
