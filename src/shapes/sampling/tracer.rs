//! Samples a curve as finely as its bends need, and breaks it at gaps and jumps.

use super::breaks::{SIDESTEP, Sample, last_before_break, within};
use super::noise::{Extent, is_noise};
use super::subdivide::{follow_colors, is_speckled};
use super::survey::{Survey, uneven};
use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::shapes::Instance;
use crate::shapes::values::formula_of;

const FIRST_STEPS: usize = 32;
const NOISE_STEPS: u32 = 200;
/// Bounds the work on a curve that never settles, such as sin(1/t).
const HALVINGS: u32 = 13;
/// A curve that starts with more spans than this, as a long spline does, has fewer halvings of each.
const MOST_FULL_SPANS: usize = 64;
const LEAST_HALVINGS: u32 = 2;
/// How often a span with no value at either end is halved in search of one.
const SEARCH_HALVINGS: u32 = 4;
/// A curve whose ends are within this many pixels is a loop.
const CLOSES: f64 = 0.01;

/// Follows a function on 0..1.
pub struct Tracer<'a> {
    pub at: &'a dyn Fn(f64) -> Vec3,
    /// Takes the function's points to where they are measured and returned.
    pub place: &'a dyn Fn(Vec3) -> Vec3,
    /// The function has a gap wherever it leaves this box.
    pub window: Bounds,
    pub pixel: f64,
    /// In pixels.
    pub tolerance: f64,
}

type End = (f64, Option<Vec3>);

impl Tracer<'_> {
    /// The unbroken pieces, in order, of two points or more. A loop ends on its first point.
    pub fn trace(&self, survey: &Survey) -> Vec<Vec<Sample>> {
        let mut pieces = match is_noise(&|t| self.point(t), self.pixel, Extent::Curve) {
            true => self.joined_samples(),
            false => self.followed(survey),
        };
        for piece in &mut pieces {
            self.thin(piece);
        }
        pieces.retain(|piece| piece.len() > 1);
        pieces
    }

    /// Adds the samples that the shape's formula for its values needs. False if it has none.
    pub fn follow_colors(&self, pieces: &mut [Vec<Sample>], instance: &Instance) -> bool {
        let Some(value_at) = formula_of(instance.shape) else { return false };
        let place_at = |t: f64| instance.context.plot.place_in_map(value_at(Vec2::splat(t)));
        let point_at = |t: f64| self.point(t).unwrap_or(Vec3::NAN);
        if !is_speckled(&place_at, Extent::Curve) {
            pieces.iter_mut().for_each(|it| follow_colors(it, self.pixel, &point_at, &place_at));
        }
        true
    }

    fn joined_samples(&self) -> Vec<Vec<Sample>> {
        let places = (0..=NOISE_STEPS).map(|step| f64::from(step) / f64::from(NOISE_STEPS));
        let points: Vec<_> = places.map(|t| Some((t, self.point(t)?))).collect();
        points.split(Option::is_none).map(|run| run.iter().flatten().copied().collect()).collect()
    }

    fn followed(&self, survey: &Survey) -> Vec<Vec<Sample>> {
        let mut knots: Vec<f64> = (0..=FIRST_STEPS).map(|at| uneven(at, FIRST_STEPS)).collect();
        knots.extend(survey.landmarks.iter().map(|place| place.x));
        knots.sort_by(f64::total_cmp);
        knots.dedup();
        let ends: Vec<End> = knots.into_iter().map(|t| self.end(t)).collect();
        let mut pieces = vec![Vec::from_iter(sample(ends[0]))];
        let depth = (ends.len() / MOST_FULL_SPANS).max(1).ilog2().min(HALVINGS - LEAST_HALVINGS);
        for span in ends.windows(2) {
            self.follow(span[0], span[1], depth, &mut pieces);
        }
        pieces
    }

    fn point(&self, t: f64) -> Option<Vec3> {
        within(&self.window, (self.at)(t)).map(self.place)
    }

    fn end(&self, t: f64) -> End {
        (t, self.point(t).or_else(|| self.point(t + SIDESTEP.copysign(0.5 - t))))
    }

    /// Extends `pieces` from `from`, which they already hold, to `to`.
    fn follow(&self, from: End, to: End, depth: u32, pieces: &mut Vec<Vec<Sample>>) {
        if depth == HALVINGS {
            return self.cross(from, to, pieces);
        }
        let middle = self.end((from.0 + to.0) / 2.0);
        match (from.1, middle.1, to.1) {
            (None, None, None) if depth >= SEARCH_HALVINGS => {}
            (Some(a), Some(m), Some(b)) if self.is_straight((from.0, a), m, (to.0, b)) => {
                extend(pieces, (to.0, b));
            }
            _ => {
                self.follow(from, middle, depth + 1, pieces);
                self.follow(middle, to, depth + 1, pieces);
            }
        }
    }

    fn is_straight(&self, from: Sample, middle: Vec3, to: Sample) -> bool {
        let fits = |point: Vec3, fraction: f64| {
            // A jump keeps its samples on the chord, but bunches them at the ends.
            let lag = point.distance(from.1.lerp(to.1, fraction));
            off_segment(point, [from.1, to.1]) <= self.tolerance * self.pixel
                && lag <= (0.1 * from.1.distance(to.1)).max(0.1 * self.pixel)
        };
        // The middle alone would pass an S-bend, or a whole number of waves.
        const ASIDE: f64 = 0.2113;
        fits(middle, 0.5)
            && self.point(from.0 + (to.0 - from.0) * ASIDE).is_some_and(|at| fits(at, ASIDE))
    }

    /// Passes a span that is too short to halve again.
    fn cross(&self, from: End, to: End, pieces: &mut Vec<Vec<Sample>>) {
        let last = |start: End, end: End| {
            last_before_break(&|t| self.point(t), (start.0, start.1?), end, self.pixel)
        };
        let before = last(from, to);
        if before.is_some() || from.1.is_none() {
            before.into_iter().for_each(|sample| extend(pieces, sample));
            pieces.push(last(to, from).into_iter().collect());
        }
        sample(to).into_iter().for_each(|sample| extend(pieces, sample));
    }

    /// Drops the points that crowd toward a break, and closes a loop exactly.
    fn thin(&self, piece: &mut Vec<Sample>) {
        let Some(&last) = piece.last() else { return };
        piece.dedup_by(|next, kept| next.1.distance(kept.1) < self.tolerance * self.pixel);
        let may_close = piece.len() > 2;
        if let [first, .., end] = &mut piece[..] {
            *end = if may_close && first.1.distance(last.1) < CLOSES * self.pixel {
                (last.0, first.1)
            } else {
                last
            };
        }
    }
}

/// The points of some traced pieces, without their parameters.
pub fn points_of(pieces: &[Vec<Sample>]) -> Vec<Vec<Vec3>> {
    pieces.iter().map(|piece| piece.iter().map(|sample| sample.1).collect()).collect()
}

fn sample((t, point): End) -> Option<Sample> {
    Some((t, point?))
}

fn extend(pieces: &mut [Vec<Sample>], point: Sample) {
    if let Some(piece) = pieces.last_mut() {
        piece.push(point);
    }
}
