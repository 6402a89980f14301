//! Intervals along a line.

use super::Vec3;

pub type Stretch = (f64, f64);

/// The least stretch that holds both.
pub fn hull(a: Stretch, b: Stretch) -> Stretch {
    (a.0.min(b.0), a.1.max(b.1))
}

/// Removes a stretch from sorted, separate ones.
#[inline]
pub fn subtract(stretches: &mut Vec<Stretch>, (from, to): Stretch) {
    match &mut stretches[..] {
        [only] if to <= only.0 || from >= only.1 => {}
        [only] if from <= only.0 && to >= only.1 => stretches.clear(),
        [only] if from <= only.0 => only.0 = to,
        [only] if to >= only.1 => only.1 = from,
        _ => subtract_from_several(stretches, (from, to)),
    }
}

fn subtract_from_several(stretches: &mut Vec<Stretch>, (from, to): Stretch) {
    let first = stretches.partition_point(|stretch| stretch.1 <= from);
    let end = stretches.partition_point(|stretch| stretch.0 < to);
    if first < end {
        let remains = [(stretches[first].0, from), (to, stretches[end - 1].1)];
        match remains.map(|(from, to)| from < to) {
            [true, true] => drop(stretches.splice(first..end, remains)),
            [false, false] => drop(stretches.drain(first..end)),
            [before, _] => {
                stretches[first] = remains[usize::from(!before)];
                stretches.drain(first + 1..end);
            }
        }
    }
}

/// The part of a stretch where a value that runs from `a` to `b` from 0 to 1 is positive.
pub fn where_positive((from, to): Stretch, a: f64, b: f64) -> Option<Stretch> {
    let (from, to) = match (a > 0.0, b > 0.0) {
        (true, true) => (from, to),
        (false, false) => return None,
        (true, false) => (from, to.min(a / (a - b))),
        (false, true) => (from.max(a / (a - b)), to),
    };
    (from < to).then_some((from, to))
}

/// Whether sorted stretches between 0 and 1 hold what follows `at`, and where that next changes.
pub fn holds(stretches: &[Stretch], at: f64) -> (bool, f64) {
    match stretches.get(stretches.partition_point(|stretch| stretch.1 <= at)) {
        Some(&(from, to)) if from <= at => (true, to),
        next => (false, next.map_or(1.0, |next| next.0)),
    }
}

/// Where the segment from `a` to `b` is within `radius` of the origin.
pub fn within_radius([a, b]: [Vec3; 2], radius: f64) -> Option<Stretch> {
    /// A segment this short is a point.
    const NO_LENGTH_SQUARED: f64 = 1e-24;
    let along = b - a;
    if along.length_squared() < NO_LENGTH_SQUARED {
        return (a.length() < radius).then_some((0.0, 1.0));
    }
    let nearest = -a.dot(along) / along.length_squared();
    let room = radius * radius - (a + along * nearest).length_squared();
    let half = (room / along.length_squared()).sqrt();
    let (from, to) = ((nearest - half).max(0.0), (nearest + half).min(1.0));
    (room > 0.0 && from < to).then_some((from, to))
}
