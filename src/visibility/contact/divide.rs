//! Divides a convex polygon by the sign of a smooth function, and traces where that changes.
//!
//! The polygon is cut into triangles until the sign changes at most once along any side. A side is
//! judged by its own ends alone, so neighbouring polygons agree on where a crossing passes between
//! them. A parabola through three samples suggests where the sign might dip between them, and a
//! fourth sample there tells.

use std::cmp::Ordering::{self, Equal};

use rustc_hash::FxHashMap;

use crate::base::geometry::{Vec2, Vec3, convex};

/// In pixels, as are the next four: a side shorter than this is not looked into.
const SHORTEST: f64 = 0.1;
/// How far a traced chord may be from the true line.
const TOLERANCE: f64 = 0.04;
/// How precisely a zero is placed. Ends that should meet then do.
const PRECISION: f64 = 1e-5;
/// How far from a zero the function is sampled, to tell which way it leaves.
const ASIDE: f64 = 0.3;
/// How precisely the edge of an area of zeros is placed.
const EDGE_PRECISION: f64 = 0.02;
/// Each split about halves a triangle's distance from a saddle point, so this is deep enough.
const DEEPEST: u32 = 16;
/// Each halving of a chord quarters its error.
const MOST_HALVINGS: u32 = 5;
/// False position nearly always needs under ten steps; this many end a search at a jump.
const MOST_STEPS: usize = 40;
/// Samples that are all within this ratio of one another are far from any zero.
const EVEN: f64 = 0.5;

#[derive(Default)]
pub struct Division {
    /// Convex cells, each with the function's sign there.
    pub cells: Vec<(Vec<Vec2>, Ordering)>,
    /// The sign of every cell, if they agree.
    pub uniform: Option<Ordering>,
    pub crossings: Vec<Chord>,
    /// How often the function was sampled.
    pub samples: u64,
}

pub struct Chord {
    pub ends: [Vec3; 2],
    /// For one along the polygon's own edge, which the polygon beyond will find too: the sign on
    /// this side.
    pub along_edge: Option<Ordering>,
}

impl Division {
    pub fn add(&mut self, cell: Vec<Vec2>, sign: Ordering) {
        if convex::area(&cell) > 0.0 {
            self.cells.push((cell, sign));
        }
    }

    pub fn divide(&mut self, polygon: &[Vec2], function: &dyn Fn(Vec2) -> f64) {
        if polygon.len() < 3 {
            return;
        }
        let mut divider = Divider { function, known: FxHashMap::default(), division: self };
        let corners: Vec<Sample> = polygon.iter().map(|&at| divider.sample(at)).collect();
        let middle = divider.sample(polygon.iter().sum::<Vec2>() / polygon.len() as f64);
        let is_even = |corner: &Sample| (EVEN..1.0 / EVEN).contains(&(corner.value / middle.value));
        if corners.iter().all(is_even) {
            divider.division.add(polygon.to_vec(), middle.sign());
        } else {
            corners[1..]
                .windows(2)
                .for_each(|pair| divider.triangle([corners[0], pair[0], pair[1]], 0));
        }
        self.samples += divider.known.len() as u64;
    }

    /// Keeps only the cells, and only if they do not agree.
    pub fn finish(&mut self) {
        self.crossings = Vec::new();
        let first = self.cells.first().map_or(Equal, |cell| cell.1);
        self.uniform = self.cells.iter().all(|cell| cell.1 == first).then_some(first);
        if self.uniform.is_some() {
            self.cells = Vec::new();
        }
    }
}

#[derive(Clone, Copy)]
struct Sample {
    at: Vec2,
    value: f64,
}

impl Sample {
    fn sign(self) -> Ordering {
        self.value.partial_cmp(&0.0).unwrap_or(Equal)
    }

    fn opposes(self, other: Self) -> bool {
        self.sign() != Equal && self.sign() == other.sign().reverse()
    }
}

/// The two ends of a side, in an order that does not depend on whose side it is.
fn in_order(a: Sample, b: Sample) -> (Sample, Sample) {
    if a.at.to_array() <= b.at.to_array() { (a, b) } else { (b, a) }
}

struct Divider<'a> {
    function: &'a dyn Fn(Vec2) -> f64,
    known: FxHashMap<[u64; 2], f64>,
    division: &'a mut Division,
}

impl Divider<'_> {
    fn sample(&mut self, at: Vec2) -> Sample {
        let value = *self
            .known
            .entry(at.to_array().map(f64::to_bits))
            .or_insert_with(|| (self.function)(at));
        Sample { at, value }
    }

    fn between(&mut self, from: Sample, to: Sample, fraction: f64) -> Sample {
        self.sample(from.at.lerp(to.at, fraction))
    }

    fn triangle(&mut self, corners: [Sample; 3], depth: u32) {
        let turned = |turn: usize| [0, 1, 2].map(|index| corners[(index + turn) % 3]);
        if depth < DEEPEST {
            for [a, b, c] in [0, 1, 2].map(turned) {
                if let Some(split) = self.split_of_side(a, b).or_else(|| self.saddle_on_side(a, b))
                {
                    self.triangle([a, split, c], depth + 1);
                    return self.triangle([split, b, c], depth + 1);
                }
            }
        }
        let stands_alone = |[a, b, c]: &[Sample; 3]| {
            (a.opposes(*b) || a.opposes(*c)) && a.sign() != b.sign() && a.sign() != c.sign()
        };
        if let Some(corners) = [0, 1, 2].map(turned).into_iter().find(stands_alone) {
            return self.crossed(corners);
        }
        let Some(signed) = corners.into_iter().find(|corner| corner.sign() != Equal) else {
            let middle = self.sample(corners.iter().map(|corner| corner.at).sum::<Vec2>() / 3.0);
            return self.division.add(corners.map(|corner| corner.at).to_vec(), middle.sign());
        };
        if let Some(dip) =
            self.dip_within(corners).filter(|dip| depth < DEEPEST && dip.opposes(signed))
        {
            return [0, 1, 2]
                .map(turned)
                .into_iter()
                .for_each(|[a, b, _]| self.triangle([a, b, dip], depth + 1));
        }
        self.division.add(corners.map(|corner| corner.at).to_vec(), signed.sign());
        for [a, b, _] in
            [0, 1, 2].map(turned).into_iter().filter(|[a, b, _]| a.value == 0.0 && b.value == 0.0)
        {
            let outward = -(b.at - a.at).perp().normalize_or_zero();
            if self.sample(a.at.midpoint(b.at) + outward * ASIDE).opposes(signed) {
                self.cross(a.at, b.at, Some(signed.sign()));
            }
        }
    }

    /// A point at which to split a side whose sign does more than its ends show.
    fn split_of_side(&mut self, a: Sample, b: Sample) -> Option<Sample> {
        let (a, b) = in_order(a, b);
        let length = a.at.distance(b.at);
        if length < SHORTEST || a.opposes(b) {
            return None;
        }
        let middle = self.between(a, b, 0.5);
        let (zero, signed) = match (a.sign(), b.sign()) {
            (Equal, Equal) => return Some(middle).filter(|middle| middle.sign() != Equal),
            _ if middle.opposes(a) || middle.opposes(b) => return Some(middle),
            (Equal, _) => (a, b),
            (_, Equal) => (b, a),
            _ => {
                let bend = 2.0 * (a.value + b.value - 2.0 * middle.value);
                let lowest = 0.5 - (b.value - a.value) / (2.0 * bend);
                let may_dip = bend * a.value > 0.0 && lowest > 0.0 && lowest < 1.0;
                return may_dip.then(|| self.between(a, b, lowest)).filter(|dip| dip.opposes(a));
            }
        };
        let beside = self.between(zero, signed, (ASIDE / length).min(0.25));
        if beside.sign() != Equal {
            return beside.opposes(signed).then_some(beside);
        }
        let (mut last, mut first) = (beside, signed);
        while last.at.distance(first.at) > EDGE_PRECISION {
            let middle = self.between(last, first, 0.5);
            *(if middle.sign() == Equal { &mut last } else { &mut first }) = middle;
        }
        Some(last)
    }

    /// Where a second crossing leaves a side that is all zeros, so that the sign beside it changes.
    fn saddle_on_side(&mut self, a: Sample, b: Sample) -> Option<Sample> {
        let length = a.at.distance(b.at);
        (a.sign() == Equal && b.sign() == Equal && length > 4.0 * ASIDE).then_some(())?;
        let inward = (b.at - a.at).perp() * (EDGE_PRECISION / length);
        let [first, last] = [ASIDE / length, 1.0 - ASIDE / length]
            .map(|share| self.sample(a.at.lerp(b.at, share) + inward));
        let zero = first.opposes(last).then(|| self.zero_between(first, last))?;
        Some(self.sample(zero - inward))
    }

    /// The sample at the top or bottom of the quadratic through the corners and the sides' middles,
    /// if that is inside the triangle.
    fn dip_within(&mut self, [a, b, c]: [Sample; 3]) -> Option<Sample> {
        let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(from, to)| {
            let (from, to) = in_order(from, to);
            4.0 * (from.value + to.value - 2.0 * self.between(from, to, 0.5).value)
        });
        let slope = Vec2::new(b.value - a.value - ab / 2.0, c.value - a.value - ca / 2.0);
        let mixed = (ab + ca - bc) / 2.0;
        let determinant = ab * ca - mixed * mixed;
        let at =
            Vec2::new(mixed * slope.y - ca * slope.x, mixed * slope.x - ab * slope.y) / determinant;
        let is_inside = determinant > 0.0 && at.min_element() > 0.0 && at.element_sum() < 1.0;
        is_inside.then(|| self.sample(a.at + (b.at - a.at) * at.x + (c.at - a.at) * at.y))
    }

    /// For a triangle whose first corner has a sign that the others lack. Each ray from that corner
    /// to the far side meets the crossing, so the crossing is traced by those rays.
    fn crossed(&mut self, [apex, b, c]: [Sample; 3]) {
        let ends = [b, c].map(|far| (far, self.zero_between(apex, far)));
        let mut rays = vec![ends[0]];
        self.trace(apex, ends, 0, &mut rays);
        for &[(b, from), (c, to)] in rays.array_windows() {
            self.division.add(vec![apex.at, from, to], apex.sign());
            let mut beyond = vec![from, b.at, c.at, to];
            beyond.dedup();
            self.division.add(beyond, apex.sign().reverse());
            self.cross(from, to, None);
        }
    }

    /// Adds the rays after the first of `ends`, each as its far end and its zero.
    fn trace(
        &mut self,
        apex: Sample,
        ends @ [(b, from), (c, to)]: [(Sample, Vec2); 2],
        halvings: u32,
        rays: &mut Vec<(Sample, Vec2)>,
    ) {
        if halvings < MOST_HALVINGS && from.distance(to) > 4.0 * SHORTEST {
            // The ray through the middle of the chord.
            let (toward, along) = (from.midpoint(to) - apex.at, c.at - b.at);
            let fraction = toward.perp_dot(apex.at - b.at) / toward.perp_dot(along);
            let far =
                self.between(b, c, if fraction > 0.0 && fraction < 1.0 { fraction } else { 0.5 });
            let zero = self.zero_between(apex, far);
            if far.sign() != apex.sign()
                && (zero - from).perp_dot(to - from).abs() > TOLERANCE * from.distance(to)
            {
                self.trace(apex, [ends[0], (far, zero)], halvings + 1, rays);
                return self.trace(apex, [(far, zero), ends[1]], halvings + 1, rays);
            }
        }
        rays.push(ends[1]);
    }

    /// By the Illinois form of false position. It is `far` itself unless their signs differ.
    fn zero_between(&mut self, apex: Sample, far: Sample) -> Vec2 {
        if !apex.opposes(far) {
            return far.at;
        }
        let (mut kept, mut last) = in_order(apex, far);
        for step in 0..MOST_STEPS {
            // Values that differ by many powers of ten would only creep, so later steps also halve.
            let fraction = if step >= 6 && step % 2 == 0 {
                0.5
            } else {
                kept.value / (kept.value - last.value)
            };
            let next = self.between(kept, last, fraction);
            if next.sign() == Equal {
                return next.at;
            }
            kept =
                if next.opposes(last) { last } else { Sample { value: kept.value / 2.0, ..kept } };
            last = next;
            if kept.at.distance(last.at) < PRECISION {
                break;
            }
        }
        last.at
    }

    fn cross(&mut self, from: Vec2, to: Vec2, along_edge: Option<Ordering>) {
        if from.distance(to) > PRECISION {
            self.division
                .crossings
                .push(Chord { ends: [from.extend(0.0), to.extend(0.0)], along_edge });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering::Greater;
    use std::f64::consts::{PI, SQRT_2};

    use super::*;

    /// The area where the function is positive, and the length of its crossings, in a 20 px square.
    fn measure(function: impl Fn(Vec2) -> f64) -> (f64, f64) {
        let mut division = Division::default();
        let square = [(-10.0, -10.0), (10.0, -10.0), (10.0, 10.0), (-10.0, 10.0)].map(Vec2::from);
        division.divide(&square, &|at| {
            Some(function(at)).filter(|value| value.abs() > 1e-7).unwrap_or(0.0)
        });
        let area = |sign| {
            division
                .cells
                .iter()
                .filter(|cell| cell.1 == sign)
                .map(|cell| convex::area(&cell.0))
                .sum::<f64>()
        };
        assert!((area(Greater) + area(Equal) + area(Ordering::Less) - 400.0).abs() < 1e-6);
        let once =
            division.crossings.iter().filter(|chord| chord.along_edge != Some(Ordering::Less));
        (area(Greater), once.map(|chord| chord.ends[0].distance(chord.ends[1])).sum())
    }

    #[track_caller]
    fn assert_measures(function: impl Fn(Vec2) -> f64, area: f64, length: f64) {
        let found = measure(function);
        assert!((found.0 - area).abs() < 1.0 && (found.1 - length).abs() < 0.5, "{found:?}");
    }

    #[test]
    fn a_small_loop_inside_one_triangle_is_found() {
        assert_measures(
            |at| (4.0 - at.distance_squared(Vec2::new(5.0, -4.0))) / 400.0,
            4.0 * PI,
            4.0 * PI,
        );
    }

    #[test]
    fn lines_through_a_saddle_are_whole_wherever_it_lies() {
        assert_measures(|at| (at.x * at.x - at.y * at.y) / 400.0, 200.0, 40.0 * SQRT_2);
        assert_measures(|at| (at.x - 3.0) * (at.y + 2.0) / 400.0, 7.0 * 12.0 + 13.0 * 8.0, 40.0);
        // One line is the square's diagonal, and the other leaves it at an ordinary point.
        assert_measures(
            |at| (at.x - at.y) * (at.x - 3.0) / 400.0,
            115.5 + 175.5,
            20.0 + 20.0 * SQRT_2,
        );
    }

    #[test]
    fn a_touch_is_no_crossing() {
        assert_measures(|at| (at.x - at.y) * (at.x - at.y) / 400.0, 400.0, 0.0);
        assert_measures(|at| -at.length_squared() / 400.0, 0.0, 0.0);
    }

    #[test]
    fn an_area_of_zeros_ends_where_the_function_leaves_it() {
        assert_measures(|at| (at.x - 3.0).max(0.0), 140.0, 0.0);
    }
}
