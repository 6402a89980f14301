//! The outlines of smooth surfaces: where the interpolated normal is square to the line of sight.
//!
//! Unlike the edges between front and back facets, these form long chains with no zigzags.

use rustc_hash::FxHashMap;

use super::link::Chains;
use crate::geometry::Vec3;
use crate::model::Patch;
use crate::view::{Camera, Projection};
use crate::visibility::tolerance::OUTLINE_CLEARANCE;

/// A face seen exactly edge-on counts as turned away, whatever rounding says.
const FACING: f64 = 1e-9;
/// A normal within this cosine of square to the line of sight never contradicts its facets.
const DOUBT: f64 = 0.05;
/// How far, in pixels, an outline may round off a coarse mesh and still cover the edge of its fill.
const ROUNDING: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct OutlinePoint {
    pub position: Vec3,
    /// A step that takes it clear of the facets that it runs along.
    pub clearance: Vec3,
}

/// An edge that the outline crosses: its vertex that faces the viewer, then the one that does not.
type Gate = (u32, u32);

pub fn outlines(
    patch: &Patch,
    opaque_solid: bool,
    projection: &Projection,
) -> Vec<Vec<OutlinePoint>> {
    if patch.normals.is_empty() {
        return Vec::new();
    }
    let surface = Surface { patch, projection, facing: facing(patch, &projection.camera) };
    let crossed: Vec<([u32; 3], [Gate; 2])> = patch
        .triangles
        .iter()
        .filter_map(|&triangle| Some((triangle, surface.gates(triangle)?)))
        .collect();
    let chains = Chains::link(crossed.iter().map(|(_, gates)| *gates), |_, _| Some(0.0));
    let gate = |end: u32| crossed[end as usize / 2].1[end as usize % 2];
    let ends = chains.iter().map(|chain| [gate(chain[0]), gate(chain[chain.len() - 1] ^ 1)]);
    let tips = surface.tips(ends.filter(|[first, last]| first != last).flatten());

    let trace = |chain: &[u32]| {
        let triangles: Vec<[u32; 3]> =
            chain.iter().map(|&end| crossed[end as usize / 2].0).collect();
        let sags: Vec<f64> = triangles.iter().map(|&triangle| surface.sag(triangle)).collect();
        let folds: Vec<f64> = triangles.iter().map(|&triangle| surface.fold(triangle)).collect();
        let gates = std::iter::once(gate(chain[0])).chain(chain.iter().map(|&end| gate(end ^ 1)));
        let point = |(index, gate): (usize, Gate)| {
            let near = index.saturating_sub(2)..(index + 2).min(triangles.len());
            let (mut position, normal) = surface.crossing(gate);
            if let Some(&tip) = tips.get(&gate) {
                position = tip;
            }
            let outward = opaque_solid || folds[near.clone()].iter().sum::<f64>() >= 0.0;
            let sag = sags[near].iter().copied().fold(0.0, f64::max);
            let distance = OUTLINE_CLEARANCE * projection.pixel_size(position) + sag;
            OutlinePoint {
                position,
                clearance: normal * if outward { distance } else { -distance },
            }
        };
        gates.enumerate().map(point).collect()
    };
    chains.iter().map(trace).collect()
}

/// How squarely each vertex faces the viewer. On a coarse mesh a normal may face away while every
/// facet round it faces the viewer, or the reverse; the facets are what is drawn, so they win.
fn facing(patch: &Patch, camera: &Camera) -> Vec<f64> {
    let (mut seen, eye) = (vec![[false; 2]; patch.positions.len()], camera.eye());
    for triangle in &patch.triangles {
        let [a, b, c] = triangle.map(|vertex| patch.positions[vertex as usize]);
        let front = (b - a).cross(c - a).dot(eye.map_or(camera.back, |eye| eye - a)) > 0.0;
        for &vertex in triangle {
            seen[vertex as usize][usize::from(front)] = true;
        }
    }
    let of_vertex = |((normal, &at), seen): ((&Vec3, &Vec3), [bool; 2])| {
        let facing = normal.dot(camera.toward_eye(at)) - FACING;
        match seen {
            [false, true] if facing < -DOUBT => DOUBT,
            [true, false] if facing > DOUBT => -DOUBT,
            _ => facing,
        }
    };
    patch.normals.iter().zip(&patch.positions).zip(seen).map(of_vertex).collect()
}

struct Surface<'a> {
    patch: &'a Patch,
    projection: &'a Projection,
    /// Positive at vertices that face the viewer.
    facing: Vec<f64>,
}

impl Surface<'_> {
    fn gates(&self, [a, b, c]: [u32; 3]) -> Option<[Gate; 2]> {
        let faces = |vertex: u32| self.facing[vertex as usize] > 0.0;
        let (odd, others) = match (faces(a) == faces(b), faces(b) == faces(c)) {
            (true, true) => return None,
            (true, false) => (c, [a, b]),
            (false, true) => (a, [b, c]),
            (false, false) => (b, [c, a]),
        };
        Some(others.map(|other| if faces(odd) { (odd, other) } else { (other, odd) }))
    }

    fn vertex(&self, index: u32) -> (Vec3, Vec3) {
        (self.patch.positions[index as usize], self.patch.normals[index as usize])
    }

    /// The outline's point and normal at a gate, lifted onto the curve that the edge stands for.
    fn crossing(&self, (front, back): Gate) -> (Vec3, Vec3) {
        let ((a, a_normal), (b, b_normal)) = (self.vertex(front), self.vertex(back));
        let (a_facing, b_facing) = (self.facing[front as usize], self.facing[back as usize]);
        let t = a_facing / (a_facing - b_facing);
        let (point, normal) = (a.lerp(b, t), a_normal.lerp(b_normal, t).normalize_or(a_normal));
        let lift = t * (1.0 - t) / 2.0 * (b - a).dot(b_normal - a_normal);
        let reach = (b - a).dot(normal).abs() * t.min(1.0 - t)
            + ROUNDING * self.projection.pixel_size(point);
        (point + normal * lift.min(reach).max(-reach), normal)
    }

    /// How far the triangle may lie from the surface that it stands for.
    fn sag(&self, [a, b, c]: [u32; 3]) -> f64 {
        let of_edge = |(from, to): (u32, u32)| {
            let ((from, from_normal), (to, to_normal)) = (self.vertex(from), self.vertex(to));
            (to - from).dot(to_normal - from_normal).abs() / 8.0
        };
        [(a, b), (b, c), (c, a)].into_iter().map(of_edge).fold(0.0, f64::max)
    }

    /// Positive where the surface turns to face the viewer as it comes nearer, so that its normal
    /// points out of the fold.
    fn fold(&self, triangle: [u32; 3]) -> f64 {
        let [a, b, c] = triangle.map(|vertex| self.patch.positions[vertex as usize]);
        let [at_a, at_b, at_c] = triangle.map(|vertex| self.facing[vertex as usize]);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let gradient = normal.cross((c - b) * at_a + (a - c) * at_b + (b - a) * at_c);
        gradient.normalize_or_zero().dot(self.projection.camera.toward_eye(a))
    }

    /// A cone's apex is one vertex for each facet, so an outline stops on the edge that leads to it.
    /// Gives the apex for each of `gates` that is such an edge.
    fn tips(&self, gates: impl Iterator<Item = Gate>) -> FxHashMap<Gate, Vec3> {
        let mut by_vertex: FxHashMap<u32, Vec<(u32, Gate)>> = FxHashMap::default();
        for gate @ (a, b) in gates {
            by_vertex.entry(a).or_default().push((b, gate));
            by_vertex.entry(b).or_default().push((a, gate));
        }
        let mut tips = FxHashMap::default();
        for triangle in self.patch.triangles.iter().filter(|_| !by_vertex.is_empty()) {
            for &(far, gate) in triangle.iter().filter_map(|vertex| by_vertex.get(vertex)).flatten()
            {
                let tip = self.patch.positions[far as usize];
                if triangle
                    .iter()
                    .any(|&twin| twin != far && self.patch.positions[twin as usize] == tip)
                {
                    tips.insert(gate, tip);
                }
            }
        }
        tips
    }
}
