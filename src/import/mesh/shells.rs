//! Sorts triangles into connected shells, and winds each closed one away from its material.

use rustc_hash::FxHashMap;

use super::mend::Triangles;
use crate::base::geometry::{Bounds, Vec3};
use crate::base::triangles::PointTree;

/// A solid with its cavities, or an open surface.
pub struct Component {
    pub triangles: Vec<u32>,
    pub closed: bool,
}

pub fn orient(mesh: &mut Triangles) -> Vec<Component> {
    let mut flipped = vec![false; mesh.corners.len()];
    let (mut shells, owners) = flood(mesh, &mut flipped);
    open_unbalanced(mesh, &flipped, &owners, &mut shells);
    let hosts = hosts(mesh, &shells);
    for (shell, host) in shells.iter().zip(&hosts).filter(|(shell, _)| shell.closed) {
        let origin = mesh.points(shell.triangles[0] as usize)[0];
        let volumes = shell.triangles.iter().map(|&triangle| {
            let [a, b, c] = mesh.points(triangle as usize).map(|corner| corner - origin);
            a.dot(b.cross(c)) * if flipped[triangle as usize] { -1.0 } else { 1.0 }
        });
        if (volumes.sum::<f64>() < 0.0) != host.is_some() {
            shell.triangles.iter().for_each(|&triangle| flipped[triangle as usize] ^= true);
        }
    }
    if flipped.contains(&true) {
        mesh.corners.iter_mut().zip(flipped).filter(|t| t.1).for_each(|t| t.0.swap(1, 2));
        mesh.link();
    }
    for (cavity, host) in hosts.into_iter().enumerate() {
        if let Some(host) = host {
            let walls = std::mem::take(&mut shells[cavity].triangles);
            shells[host].triangles.extend(walls);
        }
    }
    shells.retain(|shell| !shell.triangles.is_empty());
    shells
}

/// Finds the shells and each triangle's shell, and which triangles to flip to match their neighbours.
fn flood(mesh: &Triangles, flipped: &mut [bool]) -> (Vec<Component>, Vec<u32>) {
    const UNSEEN: u32 = u32::MAX;
    let mut owners = vec![UNSEEN; mesh.corners.len()];
    let mut shells = Vec::new();
    for seed in 0..mesh.corners.len() {
        if owners[seed] != UNSEEN {
            continue;
        }
        owners[seed] = shells.len() as u32;
        let (mut waiting, mut closed) = (vec![seed], true);
        while let Some(triangle) = waiting.pop() {
            for half in 3 * triangle..3 * triangle + 3 {
                closed &= !mesh.edges.is_border(half);
                let Some(twin) = mesh.edges.twin(half) else { continue };
                let flip = flipped[triangle] != (mesh.ends(half)[0] == mesh.ends(twin)[0]);
                if owners[twin / 3] == UNSEEN {
                    (owners[twin / 3], flipped[twin / 3]) = (owners[seed], flip);
                    waiting.push(twin / 3);
                }
                // A one-sided surface has no inside.
                closed &= flipped[twin / 3] == flip;
            }
        }
        shells.push(Component { triangles: Vec::new(), closed });
    }
    (0..)
        .zip(&owners)
        .for_each(|(triangle, &shell)| shells[shell as usize].triangles.push(triangle));
    (shells, owners)
}

/// Where more than two triangles meet, a closed shell leaves the edge as often as it comes to it.
fn open_unbalanced(mesh: &Triangles, flipped: &[bool], owners: &[u32], shells: &mut [Component]) {
    let mut balances = FxHashMap::<_, i32>::default();
    for half in
        mesh.halves().filter(|&half| !mesh.edges.is_border(half) && mesh.edges.twin(half).is_none())
    {
        let [a, b] = mesh.ends(half);
        let balance = balances.entry((owners[half / 3], a.min(b), a.max(b))).or_default();
        *balance += if (a < b) == flipped[half / 3] { 1 } else { -1 };
    }
    for ((shell, ..), balance) in balances {
        shells[shell as usize].closed &= balance == 0;
    }
}

/// For each shell that is a cavity, the shell that it is in. A shell inside a cavity is solid again.
fn hosts(mesh: &Triangles, shells: &[Component]) -> Vec<Option<usize>> {
    let closed: Vec<usize> = (0..shells.len()).filter(|&shell| shells[shell].closed).collect();
    if closed.len() < 2 {
        return vec![None; shells.len()];
    }
    let probes: Vec<[Vec3; 6]> = shells.iter().map(|shell| extremes(mesh, shell)).collect();
    let boxes: Vec<Bounds> = probes.iter().map(|&probes| Bounds::of(probes)).collect();
    let tree = PointTree::new(closed.iter().map(|&shell| (boxes[shell].min, shell as u32)));
    let mut containers = vec![(0usize, 0); shells.len()];
    let mut outermost_first = closed;
    outermost_first.sort_by(|&a, &b| boxes[b].size().x.total_cmp(&boxes[a].size().x));
    for outer in outermost_first {
        let mut inner = Vec::new();
        tree.within(&boxes[outer], &mut |min, shell| {
            if min.cmpgt(boxes[outer].min).all()
                && boxes[shell as usize].max.cmplt(boxes[outer].max).all()
            {
                inner.push(shell as usize);
            }
        });
        let points: Vec<Vec3> = inner.iter().flat_map(|&shell| probes[shell]).collect();
        let inside = encloses(mesh, &shells[outer], &points);
        for (&shell, inside) in inner.iter().zip(inside.as_chunks::<6>().0) {
            if !inside.contains(&false) {
                containers[shell] = (containers[shell].0 + 1, outer);
            }
        }
    }
    let host = |&(depth, host): &(usize, usize)| {
        (depth % 2 == 1 && containers[host].0.is_multiple_of(2)).then_some(host)
    };
    containers.iter().map(host).collect()
}

/// The shell's farthest vertex each way along each axis.
fn extremes(mesh: &Triangles, shell: &Component) -> [Vec3; 6] {
    let mut extremes = [mesh.points(shell.triangles[0] as usize)[0]; 6];
    for point in shell.triangles.iter().flat_map(|&triangle| mesh.points(triangle as usize)) {
        for axis in 0..3 {
            if point[axis] < extremes[axis][axis] {
                extremes[axis] = point;
            } else if point[axis] > extremes[axis + 3][axis] {
                extremes[axis + 3] = point;
            }
        }
    }
    extremes
}

/// Whether each point has an odd number of the shell's triangles above it.
fn encloses(mesh: &Triangles, shell: &Component, points: &[Vec3]) -> Vec<bool> {
    let mut inside = vec![false; points.len()];
    if points.is_empty() {
        return inside;
    }
    let tree = PointTree::new(points.iter().copied().zip(0..));
    for &triangle in &shell.triangles {
        let [a, b, c] = mesh.points(triangle as usize);
        let normal = (b - a).cross(c - a);
        let mut beneath = Bounds::of([a, b, c]);
        beneath.min.z = f64::NEG_INFINITY;
        tree.within(&beneath, &mut |at, point| {
            // Both triangles at an edge work it out alike, so a point under it is under just one.
            let passes = |p: Vec3, q: Vec3| {
                let (low, high) = if p.y < q.y { (p, q) } else { (q, p) };
                (low.y..high.y).contains(&at.y)
                    && (high - low).truncate().perp_dot((at - low).truncate()) > 0.0
            };
            let under = passes(a, b) ^ passes(b, c) ^ passes(c, a);
            inside[point as usize] ^= under && (a - at).dot(normal) * normal.z > 0.0;
        });
    }
    inside
}
