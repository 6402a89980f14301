//! Leaves out the rows and columns of a large grid that its picture would not show.

use super::lattice::Lattice;
use crate::base::geometry::{Bounds, Vec3};
use crate::model::FACET_TOLERANCE;

/// A grid of fewer points is quick to draw whole.
const FEWEST_POINTS: usize = 50_000;
/// In pixels. Light and level lines on flat ground need cells this small, however well they fit.
const LONGEST_CELL: f64 = 4.0;
/// Heights also pick colours, so even when they are seen from above they keep to this share of
/// their range, which is under a step of a colour map.
const HEIGHT_SHARE: f64 = 1e-3;

/// How many pixels a vector spans.
pub type Ruler<'a> = &'a dyn Fn(Vec3) -> f64;

impl Lattice {
    /// A row or column goes only if each of its points lies between those that stay, so a lone spike
    /// or hole keeps its own.
    pub fn thinned(self, pixels: Ruler) -> Self {
        if self.points.len() < FEWEST_POINTS {
            return self;
        }
        let known = self.points.iter().copied().filter(|point| !point.is_nan());
        let height_tolerance = HEIGHT_SHARE * Bounds::of(known).size().z;
        // The errors across and down add up.
        let is_near = |error: Vec3| {
            2.0 * error.z.abs() <= height_tolerance && 2.0 * pixels(error) <= FACET_TOLERANCE
        };
        let [width, height] = self.knots.each_ref().map(Vec::len);
        let kept = |knots: &[f64], along: usize, across: usize, count: usize| {
            kept_lines(knots.len(), |first, last| {
                (0..count).all(|other| {
                    let point = |line: usize| self.points[line * along + other * across];
                    let (from, to) = (point(first), point(last));
                    if from.is_nan() || to.is_nan() {
                        return (first..=last).all(|line| point(line).is_nan());
                    }
                    let share =
                        |line: usize| (knots[line] - knots[first]) / (knots[last] - knots[first]);
                    pixels(to - from) <= LONGEST_CELL
                        && (first + 1..last)
                            .all(|line| is_near(point(line) - from.lerp(to, share(line))))
                })
            })
        };
        let columns = kept(&self.knots[0], 1, width, height);
        let rows = kept(&self.knots[1], width, 1, width);
        let places =
            rows.iter().flat_map(|row| columns.iter().map(move |column| row * width + column));
        let knots_of =
            |axis: usize, lines: &[usize]| lines.iter().map(|&at| self.knots[axis][at]).collect();
        Self {
            points: places.map(|at| self.points[at]).collect(),
            knots: [knots_of(0, &columns), knots_of(1, &rows)],
        }
    }
}

/// Halves the run of `count` lines until each part `may_span` all that is between its ends.
fn kept_lines(count: usize, may_span: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let (mut kept, mut ends) = (vec![0], vec![count - 1]);
    while let (Some(&first), Some(&last)) = (kept.last(), ends.last()) {
        if last == first + 1 || may_span(first, last) {
            kept.extend(ends.pop());
        } else {
            ends.push(first.midpoint(last));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_smooth_grid_loses_most_of_its_lines_but_not_a_spike_or_a_hole() {
        let knots: Vec<f64> = (0..400).map(|at| f64::from(at) / 399.0).collect();
        let bowl = |x: f64, y: f64| Vec3::new(x, y, x * x + y * y);
        let mut points: Vec<_> =
            knots.iter().flat_map(|&y| knots.iter().map(move |&x| bowl(x, y))).collect();
        points[123 * 400 + 77].z += 0.01;
        points[301 * 400 + 211] = Vec3::NAN;
        let spike = points[123 * 400 + 77];
        let thin = Lattice { knots: [knots.clone(), knots.clone()], points }
            .thinned(&|it| 100.0 * it.length());
        assert!(thin.points.len() < 8_000, "{}", thin.points.len());
        assert!(thin.points.contains(&spike));
        assert_eq!(thin.points.iter().filter(|point| point.is_nan()).count(), 1);
        for (kept, lines) in
            thin.knots.iter().zip([[0, 76, 78, 210, 212, 399], [0, 122, 124, 300, 302, 399]])
        {
            assert!(lines.iter().all(|&line| kept.contains(&knots[line])));
        }
    }
}
