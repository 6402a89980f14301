//! Joins loose edges into long polylines.

use rustc_hash::FxHashMap;

use crate::base::chains::{Chains, End};
use crate::base::geometry::Vec3;

/// A stroke carries on through a junction only if the cosine of its turn is above this.
const STRAIGHT_ON: f64 = 0.9;
/// At a junction of more edges than this, every stroke ends.
const BUSIEST_JUNCTION: usize = 12;
/// The sine of a turn too slight to need a point.
const NO_TURN: f64 = 1e-7;

/// Each distinct edge once. A closed polyline ends on its first point.
pub fn chain(mut edges: Vec<[u32; 2]>, positions: &[Vec3]) -> Vec<Vec<Vec3>> {
    edges.retain(|[a, b]| a != b);
    edges.iter_mut().for_each(|edge| edge.sort_unstable());
    edges.sort_unstable();
    edges.dedup();
    let vertices = edges.as_flattened();
    let mut degrees = FxHashMap::<u32, usize>::default();
    vertices.iter().for_each(|&vertex| *degrees.entry(vertex).or_default() += 1);
    let at = |end: End| positions[vertices[end as usize] as usize];
    let heading = |end: End| (at(end ^ 1) - at(end)).normalize_or_zero();
    let chains = Chains::link(edges.iter().copied(), |a, b| match degrees[&vertices[a as usize]] {
        2 => Some(1.0),
        3..=BUSIEST_JUNCTION => {
            Some(-heading(a).dot(heading(b))).filter(|&cosine| cosine > STRAIGHT_ON)
        }
        _ => None,
    });
    let polyline = |chain: &[End]| {
        let mut points = Vec::new();
        Chains::joints(chain).for_each(|end| extend(&mut points, at(end)));
        start_at_a_turn(&mut points);
        points
    };
    chains.iter().map(polyline).collect()
}

/// Whether the way from `a` to `c` goes straight through `b`.
pub fn runs_straight(a: Vec3, b: Vec3, c: Vec3) -> bool {
    let (before, after) = (b - a, c - b);
    before.cross(after).length() < NO_TURN * before.dot(after)
}

fn extend(points: &mut Vec<Vec3>, next: Vec3) {
    match &mut points[..] {
        [.., a, b] if runs_straight(*a, *b, next) => *b = next,
        _ => points.push(next),
    }
}

fn start_at_a_turn(points: &mut Vec<Vec3>) {
    if let [first, second, .., last_but_one, last] = points[..]
        && first == last
        && runs_straight(last_but_one, first, second)
    {
        points.pop();
        points[0] = last_but_one;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_with_a_point_in_one_side_is_one_loop_of_four_sides() {
        let points = [(1., 0.), (2., 0.), (2., 2.), (0., 2.), (0., 0.)];
        let positions = points.map(|(x, y)| Vec3::new(x, y, 0.0));
        let loops = chain(vec![[2, 1], [0, 1], [3, 4], [2, 3], [0, 4], [1, 2]], &positions);
        assert_eq!(loops.len(), 1);
        assert_eq!(loops[0].len(), 5);
        assert_eq!(loops[0][0], loops[0][4]);
    }

    #[test]
    fn strokes_go_straight_over_a_crossing() {
        let positions = [Vec3::ZERO, Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y];
        let strokes = chain(vec![[0, 1], [0, 2], [0, 3], [0, 4]], &positions);
        assert_eq!(strokes, [[Vec3::X, -Vec3::X], [Vec3::Y, -Vec3::Y]]);
    }
}
