//! Joins loose edges into long polylines.

use crate::base::geometry::Vec3;

/// A stroke carries on through a junction only if the cosine of its turn is above this.
const STRAIGHT_ON: f64 = 0.9;
/// At a junction of more edges than this, every stroke ends.
const BUSIEST_JUNCTION: usize = 12;
/// The sine of a turn too slight to need a point.
const NO_TURN: f64 = 1e-7;
const LOOSE: u32 = u32::MAX;

/// Each distinct edge once. A closed polyline ends on its first point.
pub fn chain(mut edges: Vec<[u32; 2]>, positions: &[Vec3]) -> Vec<Vec<Vec3>> {
    edges.retain(|[a, b]| a != b);
    edges.iter_mut().for_each(|edge| edge.sort_unstable());
    edges.sort_unstable();
    edges.dedup();
    // Tip `t` is one end of an edge, and `t ^ 1` is the other.
    let tips = edges.as_flattened();
    let partners = pair_tips(tips, positions);
    let mut used = vec![false; edges.len()];
    let loose_tips = (0..tips.len()).filter(|&tip| partners[tip] == LOOSE);
    let mut polylines = Vec::new();
    for start in loose_tips.chain(0..tips.len()) {
        if used[start / 2] {
            continue;
        }
        let mut points = vec![positions[tips[start] as usize]];
        let mut tip = start as u32;
        while tip != LOOSE && !std::mem::replace(&mut used[tip as usize / 2], true) {
            extend(&mut points, positions[tips[tip as usize ^ 1] as usize]);
            tip = partners[tip as usize ^ 1];
        }
        start_at_a_turn(&mut points);
        polylines.push(points);
    }
    polylines
}

fn pair_tips(tips: &[u32], positions: &[Vec3]) -> Vec<u32> {
    let mut by_vertex: Vec<u32> = (0..tips.len() as u32).collect();
    by_vertex.sort_unstable_by_key(|&tip| (tips[tip as usize], tip));
    let at = |tip: u32| positions[tips[tip as usize] as usize];
    let heading = |tip: u32| (at(tip ^ 1) - at(tip)).normalize_or_zero();
    let mut partners = vec![LOOSE; tips.len()];
    let mut pairs = Vec::new();
    for junction in by_vertex.chunk_by(|&a, &b| tips[a as usize] == tips[b as usize]) {
        match junction.len() {
            2 => pairs.push((1.0, junction[0], junction[1])),
            3..=BUSIEST_JUNCTION => {
                for (index, &a) in junction.iter().enumerate() {
                    let later = junction[index + 1..].iter();
                    let turns = later.map(|&b| (-heading(a).dot(heading(b)), a, b));
                    pairs.extend(turns.filter(|turn| turn.0 > STRAIGHT_ON));
                }
                pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
            }
            _ => {}
        }
        for (_, a, b) in pairs.drain(..) {
            if partners[a as usize] == LOOSE && partners[b as usize] == LOOSE {
                (partners[a as usize], partners[b as usize]) = (b, a);
            }
        }
    }
    partners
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
