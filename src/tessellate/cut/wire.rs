//! Trims polylines at a plane.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Plane;
use crate::geometry::Vec3;
use crate::mesh::Welder;
use crate::model::Wire;

/// Decides which of a cut body's old edges stay, among those that lie in the plane. The rest have
/// lost their faces, or are stroked anew with the section.
#[derive(Default)]
pub struct Survivors {
    /// The `order` of each shape that has lost faces.
    pub cut_shapes: FxHashSet<u32>,
    starts: Welder,
    headings: FxHashMap<u32, Vec<Vec3>>,
}

impl Survivors {
    pub fn note(&mut self, edges: impl Iterator<Item = [Vec3; 2]>) {
        for [from, to] in edges {
            self.headings.entry(self.starts.index(from)).or_default().push(to - from);
        }
    }

    pub fn keeps(&self, shape: u32, from: Vec3, to: Vec3) -> bool {
        let same_way =
            |heading: &Vec3| heading.cross(to - from).length() < 1e-6 * heading.dot(to - from);
        !self.cut_shapes.contains(&shape)
            || self
                .starts
                .find(from)
                .is_some_and(|start| self.headings[&start].iter().any(same_way))
    }
}

/// Adds what is left of a wire. `keeps` judges each segment that lies in the plane.
pub fn trim(whole: Wire, plane: &Plane, keeps: impl Fn(Vec3, Vec3) -> bool, out: &mut Vec<Wire>) {
    if whole.points.iter().all(|&point| plane.height(point) < 0.0) {
        return out.push(whole);
    }
    let mut runs: Vec<Vec<Vec3>> = Vec::new();
    for pair in whole.points.windows(2) {
        let (a, b) = (pair[0], pair[1]);
        let piece = match (plane.height(a), plane.height(b)) {
            (0.0, 0.0) if keeps(a, b) => [a, b],
            (from, to) if from >= 0.0 && to >= 0.0 => continue,
            (from, _) if from > 0.0 => [b.lerp(a, plane.crossing(b, a)), b],
            (_, to) if to > 0.0 => [a, a.lerp(b, plane.crossing(a, b))],
            _ => [a, b],
        };
        match runs.last_mut().filter(|run| run.last() == Some(&piece[0])) {
            Some(run) => run.push(piece[1]),
            None => runs.push(piece.to_vec()),
        }
    }
    let ends = [whole.points.first(), whole.points.last()];
    if let [first, .., last] = &mut runs[..]
        && first.first() == last.last()
        && whole.heads == [false; 2]
    {
        last.extend(&first[1..]);
        runs.swap_remove(0);
    }
    out.extend(runs.into_iter().map(|points| {
        let heads = [
            whole.heads[0] && points.first() == ends[0],
            whole.heads[1] && points.last() == ends[1],
        ];
        Wire { points, heads, ..whole }
    }));
}
