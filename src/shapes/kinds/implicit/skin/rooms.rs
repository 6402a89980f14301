//! Joins the skins of a level's rooms into one.

use glam::DMat3;
use rustc_hash::FxHashSet;

use super::Skin;
use crate::base::geometry::nearest::{off_segment, on_segment};
use crate::base::geometry::{Bounds, Vec3};
use crate::base::triangles::polygon::{cancel_opposites, sides};
use crate::scene::Draft;
use crate::shapes::kinds::implicit::field::{Field, Metric, wall};
use crate::shapes::sampling::levels::join_directed;
use crate::shapes::sampling::mesh::SampledMesh;

/// Two rooms find one point of the cube to within this.
const SAME_POINT: f64 = 1e-8;

pub fn joined(
    rooms: &[(Bounds, Draft)],
    field: &Field,
    metric: Metric,
    is_sheet: bool,
) -> SampledMesh {
    let skin_of = |(room, draft): &(Bounds, Draft)| {
        let to_pixels = metric.to_pixels * DMat3::from_diagonal(room.size());
        let (field, metric) =
            (field.within(*room), Metric { to_pixels, to_unit: to_pixels.inverse() });
        let outer = (0..3).map(|axis| {
            u8::from(room.min[axis] == 0.0) * wall(axis, false)
                + u8::from(room.max[axis] == 1.0) * wall(axis, true)
        });
        let mut mesh = Skin::fitted(draft, &field, metric, is_sheet).into_mesh(draft, outer.sum());
        mesh.positions.iter_mut().for_each(|at| *at = room.at(*at));
        mesh.normals.iter_mut().for_each(|it| *it = (*it / room.size()).normalize());
        mesh
    };
    let mut meshes: Vec<SampledMesh> = rooms.iter().map(skin_of).collect();
    for (own, other) in (0..rooms.len()).flat_map(|a| (0..rooms.len()).map(move |b| (a, b))) {
        // Only a shared wall has two sides that are not zero.
        let shared = rooms[own].0.intersection(rooms[other].0);
        if shared.size().cmpgt(Vec3::ZERO).bitmask().count_ones() == 2 {
            let points = border_places(&meshes[other], shared).into_flattened();
            stitch(&mut meshes[own], shared, &points);
            if other < own {
                let theirs = border_places(&meshes[other], shared);
                close_slits(&mut meshes[own], shared, theirs);
            }
        }
    }
    let mut whole = SampledMesh::default();
    for mesh in meshes {
        let first = whole.positions.len() as u32;
        whole.triangles.extend(mesh.triangles.iter().map(|it| it.map(|corner| first + corner)));
        for ((at, normal), on_rim) in mesh.positions.into_iter().zip(mesh.normals).zip(mesh.on_rim)
        {
            whole.add_vertex(at, normal, at.truncate(), on_rim);
        }
    }
    whole
}

/// The sides on a wall that only one triangle has, each with that triangle's number.
fn border(mesh: &SampledMesh, wall: Bounds) -> Vec<(usize, [u32; 2])> {
    let is_on = |&end: &u32| {
        let at = mesh.positions[end as usize];
        at.clamp(wall.min, wall.max).distance(at) < SAME_POINT
    };
    let all = mesh
        .triangles
        .iter()
        .enumerate()
        .flat_map(|(nth, it)| sides(it).map(move |side| (nth, side)));
    let mut found: Vec<_> = all.filter(|side| side.1.iter().all(is_on)).collect();
    // A cap's side is straight, and the same in both rooms. The curve may run very close to it.
    found.retain(|side| {
        let [from, to] = side.1.map(|end| mesh.positions[end as usize]);
        !(0..3).any(|axis| from[axis] == to[axis] && [0.0, 1.0].contains(&from[axis]))
    });
    // The two sides of a crease have vertices of their own.
    let place =
        |ends: [u32; 2]| ends.map(|end| mesh.positions[end as usize].to_array().map(f64::to_bits));
    let places: FxHashSet<_> = found.iter().map(|side| place(side.1)).collect();
    found.retain(|&(_, [from, to])| !places.contains(&place([to, from])));
    found
}

fn border_places(mesh: &SampledMesh, wall: Bounds) -> Vec<[Vec3; 2]> {
    let places = |(_, side): (usize, [u32; 2])| side.map(|end| mesh.positions[end as usize]);
    border(mesh, wall).into_iter().map(places).collect()
}

/// Gives the mesh's border on a wall the points that the neighbour has on the same curve.
fn stitch(mesh: &mut SampledMesh, wall: Bounds, points: &[Vec3]) {
    let mut border = border(mesh, wall);
    for &point in points {
        let ends = |side: [u32; 2]| side.map(|end| mesh.positions[end as usize]);
        let distances = border.iter().map(|side| off_segment(point, ends(side.1))).zip(0..);
        let Some((_, nearest)) = distances.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let (nth, side @ [from, to]) = border[nearest];
        if ends(side).iter().any(|end| end.distance(point) < SAME_POINT) {
            continue;
        }
        let share = on_segment(point, ends(side));
        let normal = mesh.normals[from as usize].lerp(mesh.normals[to as usize], share);
        let middle = mesh.add_vertex(point, normal.normalize(), point.truncate(), true);
        let (whole, added) = (mesh.triangles[nth], mesh.triangles.len());
        let [first, second] =
            [to, from].map(|end| whole.map(|it| if it == end { middle } else { it }));
        mesh.triangles[nth] = first;
        mesh.triangles.push(second);
        border[nearest].1 = [from, middle];
        border.iter_mut().filter(|it| it.0 == nth && it.1[0] == to).for_each(|it| it.0 = added);
        border.push((added, [middle, to]));
    }
}

/// At the tip of a needle a border may double back, and so pass its points in another order than the
/// neighbour's does. This fills the slits that are left between them.
fn close_slits(mesh: &mut SampledMesh, wall: Bounds, theirs: Vec<[Vec3; 2]>) {
    let mut points: Vec<Vec3> = Vec::new();
    let mut number = |point: Vec3| {
        let known = points.iter().position(|it| it.distance(point) < SAME_POINT);
        points.extend(known.is_none().then_some(point));
        known.unwrap_or(points.len() - 1) as u32
    };
    let both = border_places(mesh, wall).into_iter().chain(theirs);
    let mut open = cancel_opposites(both.map(|side| side.map(&mut number)).collect());
    open.retain(|[from, to]| from != to);
    let normal = Vec3::select(wall.size().cmpeq(Vec3::ZERO), Vec3::ONE, Vec3::ZERO);
    let slits = join_directed(&open, |end| points[end as usize]);
    for slit in slits.iter().filter(|it| it.first() == it.last()) {
        let corners = slit.iter().map(|&at| mesh.add_vertex(at, normal, at.truncate(), true));
        let corners: Vec<u32> = corners.collect();
        mesh.triangles.extend(corners[1..].array_windows().map(|&[a, b]| [corners[0], b, a]));
    }
}
