//! Trims polylines at a plane.

use rustc_hash::FxHashSet;

use super::CuttingPlane;
use crate::base::geometry::{Bounds, Vec3};
use crate::base::triangles::PointTree;
use crate::model::{Model, Wire};

/// Decides what stays of a cut solid's old edges that lie in the plane. The rest of them have lost
/// their faces, or are stroked anew with the section.
#[derive(Default)]
pub struct Survivors {
    /// The `order` of each shape that has lost faces.
    pub cut_shapes: FxHashSet<u32>,
    /// The sides of triangles that lie in the plane between two faces, each way round.
    pub inner_edges: Vec<[Vec3; 2]>,
}

/// Adds what is left of `wires` to the model.
pub fn trim_all(wires: Vec<Wire>, plane: &CuttingPlane, survivors: &Survivors, model: &mut Model) {
    let starts = PointTree::new(survivors.inner_edges.iter().map(|edge| edge[0]).zip(0..));
    let inner_edges_along = |from: Vec3, to: Vec3| {
        let heading = (to - from).normalize_or_zero();
        let along = |point: Vec3| (point - from).dot(heading);
        let on_line =
            |&point: &Vec3| point.distance(from + heading * along(point)) <= plane.tolerance;
        let mut found = Vec::new();
        starts.within(&Bounds::of([from, to]).grown(plane.tolerance), &mut |_, edge| {
            let [a, b] = survivors.inner_edges[edge as usize];
            if [a, b].iter().all(on_line)
                && along(a) < along(b)
                && along(b) <= along(to) + plane.tolerance
            {
                found.push([a, b]);
            }
        });
        found.sort_by(|a, b| along(a[0]).total_cmp(&along(b[0])));
        found
    };
    for whole in wires {
        let cut = survivors.cut_shapes.contains(&model.part(whole.part).order);
        let in_plane = |a, b| if cut { inner_edges_along(a, b) } else { vec![[a, b]] };
        trim(whole, plane, in_plane, &mut model.wires);
    }
}

/// `in_plane` gives what stays of a segment that lies in the plane.
fn trim(
    whole: Wire,
    plane: &CuttingPlane,
    in_plane: impl Fn(Vec3, Vec3) -> Vec<[Vec3; 2]>,
    out: &mut Vec<Wire>,
) {
    if whole.points.iter().all(|&point| plane.height(point) < 0.0) {
        return out.push(whole);
    }
    let mut runs: Vec<Vec<Vec3>> = Vec::new();
    let mut keep =
        |piece: [Vec3; 2]| match runs.last_mut().filter(|run| run.last() == Some(&piece[0])) {
            Some(run) => run.push(piece[1]),
            None => runs.push(piece.to_vec()),
        };
    for &[a, b] in whole.points.array_windows() {
        match (plane.height(a), plane.height(b)) {
            (0.0, 0.0) => in_plane(a, b).into_iter().for_each(&mut keep),
            (from, to) if from >= 0.0 && to >= 0.0 => {}
            (from, _) if from > 0.0 => keep([b.lerp(a, plane.crossing(b, a)), b]),
            (_, to) if to > 0.0 => keep([a, a.lerp(b, plane.crossing(a, b))]),
            _ => keep([a, b]),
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
        let heads_along = lying_on(&points, &whole.heads_along, plane.tolerance);
        Wire { points, heads, heads_along, ..whole }
    }));
}

/// Those of `places` that are on a polyline, in the order that it passes them.
fn lying_on(points: &[Vec3], places: &[Vec3], tolerance: f64) -> Box<[Vec3]> {
    let (mut left, mut found) = (places.to_vec(), Vec::new());
    for &[a, b] in points.array_windows() {
        found.extend(left.extract_if(.., |&mut place| {
            let along = (place - a).dot(b - a) / a.distance_squared(b);
            a.lerp(b, along.clamp(0.0, 1.0)).distance(place) <= tolerance
        }));
    }
    found.into()
}
