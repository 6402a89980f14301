//! What can be said of two true surfaces as a whole, from a sample of their vertices.

use crate::base::geometry::Vec3;
use crate::model::{Foot, Patch, TrueSurface, no_gap_at};
use crate::view::Projection;

/// How many vertices of a patch are tried, at most.
const SAMPLES: usize = 500;
/// Fewer samples than this could all lie on a crossing by chance.
const FEWEST_SHARED: usize = 8;
/// The cosine of a tenth of a degree, within which the normals of one surface agree.
const PARALLEL: f64 = 0.999_998;
/// How many of the samples with no gap are followed to where there is one.
const TRIALS: usize = 6;
const HALVINGS: usize = 12;
/// A gap fades if it grows less than so many times over this many pixels, from where it is first
/// noticed. That of a bell curve about doubles, and that of a tangent surface grows by thousands.
const FADING_GROWTH: f64 = 100.0;
const FADING_DISTANCE: f64 = 2.0;

pub enum Relation {
    /// They are one surface wherever both are.
    Coincident,
    /// The gap dies away to nothing, as a bell curve's does over its plane. They are never truly in
    /// one place, so where the gap cannot be measured it keeps the sign that it had.
    Fading(Sides),
    /// Each place must be looked at by itself.
    Local,
}

/// Points of the first surface, each with 1 if the second is behind it and −1 if it is in front,
/// going by the first's normals.
pub struct Sides(Vec<(Vec3, f64)>);

impl Sides {
    pub fn near(&self, point: Vec3) -> f64 {
        let distance = |side: &&(Vec3, f64)| side.0.distance_squared(point);
        self.0.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0.0, |side| side.1)
    }
}

#[derive(Clone, Copy)]
struct Sample {
    foot: Foot,
    /// In multiples of the least gap that counts.
    gap: f64,
    is_parallel: bool,
}

impl Sample {
    fn is_shared(&self) -> bool {
        self.gap.abs() <= 1.0 && self.is_parallel
    }
}

struct Sampler<'a> {
    own: &'a dyn TrueSurface,
    other: &'a dyn TrueSurface,
    projection: &'a Projection,
}

impl Relation {
    /// `plane` is that of the face in question, if `other` is flat.
    pub fn of(patch: &Patch, other: &Patch, plane: Option<Foot>, projection: &Projection) -> Self {
        let theirs =
            plane.as_ref().map(|plane| plane as &dyn TrueSurface).or(other.surface.as_deref());
        let (Some(own), Some(theirs)) = (patch.surface.as_deref(), theirs) else {
            return Self::Local;
        };
        let sampler = Sampler { own, other: theirs, projection };
        let samples = sampler.at_vertices(patch);
        if samples.iter().all(Sample::is_shared) {
            let reverse = Sampler { own: theirs, other: own, projection }.at_vertices(other);
            let coincide = samples.len() + reverse.len() >= FEWEST_SHARED
                && reverse.iter().all(Sample::is_shared);
            return if coincide { Self::Coincident } else { Self::Local };
        }
        let shared: Vec<&Sample> = samples.iter().filter(|sample| sample.is_shared()).collect();
        let apart = || samples.iter().filter(|sample| sample.gap.abs() > 1.0);
        let fades = |from: &&Sample| {
            let distance = |to: &&Sample| to.foot.point.distance_squared(from.foot.point);
            apart()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .is_some_and(|to| sampler.fades(from, to))
        };
        if !shared.iter().step_by(shared.len().div_ceil(TRIALS).max(1)).any(fades) {
            return Self::Local;
        }
        let mut sides: Vec<_> =
            apart().map(|sample| (sample.foot.point, sample.gap.signum())).collect();
        if sides.iter().all(|side| side.1 == sides[0].1) {
            sides.truncate(1);
        }
        Self::Fading(Sides(sides))
    }
}

impl Sampler<'_> {
    fn at_vertices(&self, patch: &Patch) -> Vec<Sample> {
        let vertices = patch.positions.iter().zip(&patch.normals);
        // An odd stride is less likely to fall in step with the rows of a grid.
        let some = vertices.step_by(patch.positions.len().div_ceil(SAMPLES) | 1);
        some.filter_map(|(&position, &normal)| self.at(position, normal)).collect()
    }

    fn at(&self, near: Vec3, outward: Vec3) -> Option<Sample> {
        let foot = self.own.foot(near)?.facing(outward);
        let other = self.other.foot(foot.point).filter(|other| other.is_exact)?.facing(foot.normal);
        let gap = other.height_of(foot.point) / no_gap_at(near, self.projection.pixel_size(near));
        Some(Sample { foot, gap, is_parallel: other.normal.dot(foot.normal) > PARALLEL })
    }

    /// Whether the gap opens slowly on the way from a sample that has none to one that has.
    fn fades(&self, from: &Sample, to: &Sample) -> bool {
        let gap =
            |point: Vec3| self.at(point, from.foot.normal).map_or(f64::INFINITY, |at| at.gap.abs());
        let (mut shared, mut apart) = (from.foot.point, to.foot.point);
        let onward = (apart - shared).normalize_or_zero()
            * FADING_DISTANCE
            * self.projection.pixel_size(shared);
        for _ in 0..HALVINGS {
            let middle = shared.midpoint(apart);
            *(if gap(middle) <= 1.0 { &mut shared } else { &mut apart }) = middle;
        }
        (1.0..FADING_GROWTH).contains(&gap(apart + onward))
    }
}
