//! Convex polygons, held as slices of corners with positive area.

use std::hint::select_unpredictable;

use super::intervals::Stretch;
use super::{Ramp, Vec2};

/// A point this near an edge, in pixels, is on it. Faces hide lines this far past their edges, or a
/// line would leak between two neighbours in an exact isometric view.
pub const ON_EDGE: f64 = 1e-6;

pub fn edges<T: Copy + Default>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    let mut previous = corners.last().copied().unwrap_or_default();
    corners.iter().map(move |&corner| (std::mem::replace(&mut previous, corner), corner))
}

pub fn area(corners: &[Vec2]) -> f64 {
    let Some(&first) = corners.first() else { return 0.0 };
    edges(corners).map(|(from, to)| (from - first).perp_dot(to - first)).sum::<f64>() / 2.0
}

/// The least and greatest value of `ramp` on the polygon.
#[inline]
pub fn range(corners: &[Vec2], ramp: Ramp) -> (f64, f64) {
    corners.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(least, greatest), &corner| {
        let value = ramp.at(corner);
        (if value < least { value } else { least }, if value > greatest { value } else { greatest })
    })
}

pub enum Sidedness {
    Positive,
    Negative,
    Both,
}

/// Which side of the line `ramp = 0` the polygon is on. One that only touches it is on one side.
#[inline]
pub fn side(corners: &[Vec2], ramp: Ramp) -> Sidedness {
    let margin = margin(ramp);
    match range(corners, ramp) {
        (_, greatest) if greatest <= margin => Sidedness::Negative,
        (least, _) if least >= -margin => Sidedness::Positive,
        _ => Sidedness::Both,
    }
}

/// Appends the two parts of a polygon that lies on [`Sidedness::Both`].
pub fn split(corners: &[Vec2], ramp: Ramp, positive: &mut Vec<Vec2>, negative: &mut Vec<Vec2>) {
    let margin = margin(ramp);
    for (from, to) in edges(corners) {
        let (a, b) = (ramp.at(from), ramp.at(to));
        if (a > margin && b < -margin) || (a < -margin && b > margin) {
            let crossing = from + (to - from) * (a / (a - b));
            positive.push(crossing);
            negative.push(crossing);
        }
        if b >= -margin {
            positive.push(to);
        }
        if b <= margin {
            negative.push(to);
        }
    }
}

/// The parts of a polygon where `ramp` is positive and negative. Either may be empty.
pub fn halves(corners: Vec<Vec2>, ramp: Ramp) -> (Vec<Vec2>, Vec<Vec2>) {
    match side(&corners, ramp) {
        Sidedness::Positive => (corners, Vec::new()),
        Sidedness::Negative => (Vec::new(), corners),
        Sidedness::Both => {
            let (mut positive, mut negative) = (Vec::with_capacity(8), Vec::with_capacity(8));
            split(&corners, ramp, &mut positive, &mut negative);
            (positive, negative)
        }
    }
}

/// What two polygons share, which is empty if they only touch.
pub fn intersection(corners: &[Vec2], other: &[Vec2]) -> Vec<Vec2> {
    // An edge too short to have a direction would cut along an arbitrary line.
    let sides = edges(other).filter(|(from, to)| !from.abs_diff_eq(*to, ON_EDGE));
    sides.fold(corners.to_vec(), |rest, (from, to)| halves(rest, Ramp::inside_of(from, to)).0)
}

fn margin(ramp: Ramp) -> f64 {
    ON_EDGE * (ramp.slope.x.abs() + ramp.slope.y.abs())
}

/// Whether two triangles or quadrilaterals plainly share no area. It is false of other polygons.
#[inline]
pub fn are_apart(a: &[Vec2], b: &[Vec2]) -> bool {
    // This is asked of every face and each of its neighbours, and a branch would cost more than all
    // the arithmetic.
    #[inline(always)]
    fn separates<const N: usize, const M: usize>(own: &[Vec2; N], other: &[Vec2; M]) -> bool {
        (0..N).fold(false, |found, at| {
            let (from, along) = (own[at], own[(at + 1) % N] - own[at]);
            let margin = ON_EDGE * (along.x.abs() + along.y.abs());
            let is_outside = |all, &corner: &Vec2| all & (along.perp_dot(corner - from) <= margin);
            found | other.iter().fold(true, is_outside)
        })
    }
    fn sized<const N: usize>(a: &[Vec2; N], b: &[Vec2]) -> bool {
        match (b.as_array::<3>(), b.as_array::<4>()) {
            (Some(b), _) => separates(a, b) | separates(b, a),
            (_, Some(b)) => separates(a, b) | separates(b, a),
            _ => false,
        }
    }
    match (a.as_array::<3>(), a.as_array::<4>()) {
        (Some(a), _) => sized(a, b),
        (_, Some(a)) => sized(a, b),
        _ => false,
    }
}

/// The part of the segment between `ends` that is within the polygon.
#[inline]
pub fn clip_segment(corners: &[Vec2], ends: [Vec2; 2]) -> Option<Stretch> {
    let (mut start, mut end, mut misses) = (0.0, 1.0, false);
    for (from, to) in edges(corners) {
        let along = to - from;
        let margin = ON_EDGE * (along.x.abs() + along.y.abs());
        let (a, b) =
            (along.perp_dot(ends[0] - from) + margin, along.perp_dot(ends[1] - from) + margin);
        let (crossing, starts_inside, ends_inside) = (a / (a - b), a > 0.0, b > 0.0);
        misses |= !(starts_inside | ends_inside);
        start = select_unpredictable(!starts_inside & (crossing > start), crossing, start);
        end = select_unpredictable(!ends_inside & (crossing < end), crossing, end);
    }
    (!misses & (start < end)).then_some((start, end))
}

/// The corners of the convex hull of some points, which lie at `place`, without those that hardly
/// turn. This is Andrew's monotone chain.
pub fn hull<T: Copy>(mut points: Vec<T>, place: impl Fn(T) -> Vec2) -> Vec<T> {
    /// No side of a figure that someone typed lies across this direction, so there are no ties.
    const SWEEP: Vec2 = Vec2::new(1.0, std::f64::consts::E / 7.0);
    /// A corner whose turn has about this sine is straight, but for rounding.
    const NO_TURN: f64 = 1e-12;
    points.sort_by(|&a, &b| place(a).dot(SWEEP).total_cmp(&place(b).dot(SWEEP)));
    let mut corners = Vec::with_capacity(points.len());
    for _half in 0..2 {
        let mut side: Vec<T> = Vec::new();
        for &point in &points {
            while let [.., a, b] = side[..]
                && let [a, b, c] = [a, b, point].map(&place)
                && (b - a).perp_dot(c - b) <= NO_TURN * a.distance_squared(c)
            {
                side.pop();
            }
            side.push(point);
        }
        corners.extend(side.into_iter().skip(1));
        points.reverse();
    }
    corners
}
