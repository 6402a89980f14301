//! Chooses where a surface's sample rows and columns go.
//!
//! Rows crowd where most of the surface's width bends. A feature that only a few columns see is
//! left for local refinement, which costs fewer facets than whole rows would.

use super::field::Field;
use super::fraction;
use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Vec2, Vec3};
use crate::model::FACET_TOLERANCE;
use crate::shapes::sampling::breaks::last_before_break;
use crate::shapes::sampling::survey::jitter;

const FEWEST_SPANS: usize = 20;
const MOST_CELLS: f64 = 40_000.0;
/// The share of a row whose bends decide its spacing.
const COVERED: f64 = 0.9;
/// A cell's diagonal strays by the errors of both its sides together.
const SIDE_TOLERANCE: f64 = 0.8 * FACET_TOLERANCE;

/// What the knots along one parameter must allow for.
#[derive(Clone, Copy)]
pub struct Demand {
    /// The parts that grid lines divide the range into.
    pub line_parts: usize,
    /// The knots must fall on themselves when mirrored or moved half the range on.
    pub symmetric: bool,
}

/// `parts + 1` knots, as even as they can be with the grid lines among them.
pub fn stated(parts: usize, demand: Demand) -> Vec<f64> {
    let spans = if demand.symmetric || demand.line_parts > parts { 1 } else { demand.line_parts };
    let counts = (0..spans).map(|span| (span + 1) * parts / spans - span * parts / spans);
    subdivide(&counts.collect::<Vec<_>>())
}

/// Knots for both parameters that keep most facets within tolerance, or a `share` of them each way.
pub fn fitted(
    field: &Field,
    demands: [Demand; 2],
    landmarks: &[Vec2],
    share: f64,
) -> [Vec<f64>; 2] {
    let spans = demands.map(|Demand { line_parts, symmetric }| {
        let unit = if symmetric && line_parts % 2 == 1 { 2 * line_parts } else { line_parts };
        FEWEST_SPANS.next_multiple_of(unit)
    });
    if (spans[0] * spans[1]) as f64 >= MOST_CELLS {
        return spans.map(|spans| subdivide(&vec![1; spans]));
    }
    let probe = Probe::new(field, spans);
    let needs = [0, 1].map(|axis| {
        let mut needs: Vec<f64> = (0..spans[axis]).map(|span| probe.need(axis, span)).collect();
        if demands[axis].symmetric {
            let most = needs.iter().copied().fold(1.0, f64::max);
            needs.fill(most);
        }
        needs
    });
    let cells: f64 = needs.iter().map(|needs| needs.iter().sum::<f64>()).product();
    let share = share * (cells.min(MOST_CELLS) / cells).sqrt();
    [0, 1].map(|axis| {
        let counts = needs[axis].iter().map(|need| (need * share - 0.1).ceil().max(1.0) as usize);
        let mut knots = subdivide(&counts.collect::<Vec<_>>());
        if !demands[axis].symmetric {
            include(&mut knots, landmarks.iter().map(|place| place[axis]));
        }
        knots
    })
}

/// Adds a knot at each of the places that has none close by.
pub fn include(knots: &mut Vec<f64>, places: impl Iterator<Item = f64>) {
    for place in places {
        if knots.iter().all(|knot| (knot - place).abs() > 2e-4) {
            knots.insert(knots.partition_point(|&knot| knot < place), place);
        }
    }
}

/// Divides 0..1 into equal spans, and each of those into its count of equal parts.
fn subdivide(counts: &[usize]) -> Vec<f64> {
    let knots = counts.iter().enumerate().flat_map(|(span, &count)| {
        (0..count).map(move |part| fraction(span * count + part, counts.len() * count))
    });
    knots.chain([1.0]).collect()
}

/// Samples at the ends of each span and somewhere between, out of step with any period.
struct Probe<'a> {
    places: [Vec<f64>; 2],
    points: Vec<Vec3>,
    field: &'a Field<'a>,
}

impl<'a> Probe<'a> {
    fn new(field: &'a Field<'a>, spans: [usize; 2]) -> Self {
        let places = spans.map(|spans| {
            let shift = |index: usize| if index % 2 == 1 { 0.5 * jitter(index) } else { 0.0 };
            let place = |index| (index as f64 + shift(index)) / (2 * spans) as f64;
            (0..=2 * spans).map(place).collect::<Vec<_>>()
        });
        let row = |&v: &f64| places[0].iter().map(move |&u| field.vertex(Vec2::new(u, v)));
        let points = places[1].iter().flat_map(row).collect();
        Self { places, points, field }
    }

    /// Into how many parts a span should be cut, as a real number.
    fn need(&self, axis: usize, span: usize) -> f64 {
        let at = |along: usize, across: usize| {
            let [column, row] = if axis == 0 { [along, across] } else { [across, along] };
            self.points[row * self.places[0].len() + column]
        };
        let (places, others) = (&self.places[axis], &self.places[1 - axis]);
        let [start, middle, end] = [0, 1, 2].map(|step| 2 * span + step);
        let error_at = |row: usize| {
            // How far the span's chord strays, were the bend at `index` to hold all along it.
            let sag = |index: usize| {
                let [before, after] = [index - 1, index].map(|i| places[i + 1] - places[i]);
                let width = places[end] - places[start];
                off_segment(at(index, row), [at(index - 1, row), at(index + 1, row)])
                    * width
                    * width
                    / (4.0 * before * after)
            };
            let bend = (start.max(1)..=end.min(places.len() - 2)).map(sag).fold(0.0, f64::max);
            let near = row.min(others.len() - 3);
            let [a, b, c, d] =
                [at(start, near), at(end, near), at(start, near + 2), at(end, near + 2)];
            let twist = (a + d - b - c).dot((d - a).cross(c - b).normalize_or_zero()).abs() / 4.0;
            (!at(middle, row).is_nan()).then(|| (bend.max(twist * 0.7), row))
        };
        // More rows do nothing for a jump, so one that crosses it has no say.
        let is_unbroken = |row: usize| {
            let (first, last) = (start.max(1) - 1, (end + 1).min(places.len() - 1));
            let point = |along: f64| {
                let mut place = Vec2::splat(others[row]);
                place[axis] = along;
                self.field.point(place)
            };
            let [from, to] = [first, last].map(|index| (places[index], at(index, row)));
            (from.1 + to.1).is_finite()
                && last_before_break(&point, from, (to.0, Some(to.1)), self.field.pixel).is_none()
        };
        let mut errors: Vec<(f64, usize)> = (0..others.len()).filter_map(error_at).collect();
        errors.sort_by(|a, b| a.0.total_cmp(&b.0));
        errors.truncate((errors.len() as f64 * COVERED).ceil() as usize);
        let error =
            errors.into_iter().rfind(|&(_, row)| is_unbroken(row)).map_or(0.0, |found| found.0);
        (error / (SIDE_TOLERANCE * self.field.pixel)).sqrt().clamp(1.0, 32.0)
    }
}
