//! Rulings as the level lines of a quantity that counts strokes across a patch.
//!
//! There is a line at each whole number, and finer ones at halves, quarters and so on. Where they
//! crowd, every other one ends, so any form is covered evenly by lines that never move on it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::ruling::{Family, Knot, Order, Plate, Ruling, weight_gradients};
use super::tone::CLOSEST_ON_SHAPE;
use crate::base::chains::Chains;
use crate::base::geometry::Vec3;
use crate::base::geometry::nearest::weighted;

/// The rank of the lines at odd whole numbers. Lines of rank 0 are as many halvings finer.
const WHOLE_RANK: u32 = 6;
const FINEST: f64 = 1.0 / (1 << WHOLE_RANK) as f64;
/// That of the line at zero, which is the last to go.
const TOP_RANK: u32 = 30;
/// Keeps the lines off the vertices and seams that round numbers fall on.
const PHASE: f64 = 1.3e-4;
/// A facet with more lines than this is searched only where it is seen.
const MANY_LINES: f64 = 200.0;
/// A floor that runs to the horizon could have any number in sight.
const MOST_LINES: f64 = 20_000.0;
/// Pieces of one line meet within this many spacings.
const JOIN: f64 = 0.1;

/// The quantity across one triangle.
#[derive(Clone, Copy)]
pub struct ScalarTriangle {
    pub triangle: u32,
    pub counts: Vec3,
    /// How far apart the lines are at each corner, in proportion. They are straight between.
    pub spreads: Vec3,
}

/// A line's way across one triangle.
struct Piece {
    line: i64,
    ends: [Knot; 2],
    /// Names the edge that each end is on by its place, since an apex or a seam has several vertices.
    edges: [u64; 2],
}

/// Round a closed surface, the count may jump by multiples of `period`.
pub fn rule(
    plate: &Plate,
    (family, order): (Family, Order),
    period: Option<f64>,
    triangles: impl Iterator<Item = ScalarTriangle>,
) -> Vec<Ruling> {
    let mut pieces = Vec::new();
    triangles.for_each(|scalars| slice(plate, scalars, &mut pieces));
    let period = period.map(|period| (period / FINEST) as i64).filter(|&period| period > 0);
    // A seam may also turn the count round, as a Möbius band's does.
    let name = |line: i64| {
        period.map_or(line, |period| line.rem_euclid(period).min((-line).rem_euclid(period)))
    };
    let end = |end: u32| pieces[end as usize / 2].ends[end as usize % 2];
    let joints = pieces.iter().map(|piece| piece.edges.map(|edge| (edge, name(piece.line))));
    let near = JOIN * plate.pitch();
    let chains = Chains::link(joints, |a, b| {
        Some(-end(a).position.distance(end(b).position)).filter(|nearness| -nearness < near)
    });
    let rulings = chains.iter().map(|chain| {
        let mut knots: Vec<Knot> = Chains::joints(chain).map(end).collect();
        for (knot, &entry) in knots[1..].iter_mut().zip(&chain[1..]) {
            let next = end(entry).across;
            knot.across = knot.across.midpoint(next * next.dot(knot.across).signum());
        }
        let rank = name(pieces[chain[0] as usize / 2].line).trailing_zeros().min(TOP_RANK);
        Ruling { family, order, rank, knots }
    });
    rulings.collect()
}

fn slice(
    plate: &Plate,
    ScalarTriangle { triangle, counts, spreads }: ScalarTriangle,
    pieces: &mut Vec<Piece>,
) {
    let (corners, normals) = (plate.corners(triangle), plate.normals(triangle));
    let (gradients, counts) = (weight_gradients(corners), (counts - PHASE) / FINEST);
    let (mut low, mut high) = (counts.min_element(), counts.max_element());
    let gradient = |line: f64| weighted(gradients, (counts - line) * spreads);
    let widest = spreads.max_element() / gradient(low.midpoint(high)).length();
    if !widest.is_finite() {
        return;
    }
    let projection = plate.screen.projection;
    let stride_near = |points: &mut dyn Iterator<Item = Vec3>| {
        let pixel = points.map(|at| projection.pixel_size(at)).fold(f64::INFINITY, f64::min);
        power_of_two(CLOSEST_ON_SHAPE * plate.spacing * pixel / widest)
    };
    let mut stride = stride_near(&mut corners.into_iter());
    let shown = &plate.shown[triangle as usize];
    if high - low > MANY_LINES * stride && spreads == Vec3::ONE && !shown.is_ball {
        let outline = || plate.visible.outline(shown);
        let seen = outline().map(|at| counts.x + gradient(counts.x).dot(at - corners[0]));
        let (least, most) = seen.fold((high, low), |(a, b), count| (a.min(count), b.max(count)));
        (low, high, stride) = (low.max(least), high.min(most), stride_near(&mut outline()));
    }
    let stride = stride.max(power_of_two((high - low) / MOST_LINES));
    let names = corners.map(|at| FxBuildHasher.hash_one((at + 0.0).to_array().map(f64::to_bits)));
    for nth in (low / stride).ceil() as i64..=(high / stride).floor() as i64 {
        let line = nth as f64 * stride;
        let (above, slope) = ((counts - line).cmpge(Vec3::ZERO), gradient(line));
        let mut crossed = [(0, 1), (1, 2), (2, 0)].into_iter();
        let mut crossing = || {
            let (from, to) = crossed.find(|&(from, to)| above.test(from) != above.test(to))?;
            let [a, b] = [from, to].map(|corner| (counts[corner] - line) * spreads[corner]);
            let share = if a == b { 0.0 } else { a / (a - b) };
            let weights = Vec3::AXES[from].lerp(Vec3::AXES[to], share);
            let knot = Knot {
                position: corners[from].lerp(corners[to], share),
                normal: weighted(normals, weights),
                across: slope * (spreads.dot(weights) / slope.length_squared()),
                share: 1.0,
                triangle,
            };
            Some((knot, names[from].wrapping_add(names[to])))
        };
        if let (Some(a), Some(b)) = (crossing(), crossing()) {
            pieces.push(Piece { line: line as i64, ends: [a.0, b.0], edges: [a.1, b.1] });
        }
    }
}

/// The least that is no less than `least`, nor than 1.
fn power_of_two(least: f64) -> f64 {
    (least.ceil().clamp(1.0, f64::from(1 << TOP_RANK)) as u32).next_power_of_two().into()
}
