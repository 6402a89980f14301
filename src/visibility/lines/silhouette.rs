//! The outlines of smooth surfaces: where the interpolated normal is square to the line of sight.
//!
//! Unlike the edges between front and back facets, these kind long chains with no zigzags. Those
//! edges serve only where facets are meant to show, or are so large that a smooth outline would miss
//! their fill.

use rustc_hash::FxHashMap;

use crate::base::chains::Chains;
use crate::base::geometry::Vec3;
use crate::model::{Look, Patch};
use crate::scene::Shade;
use crate::view::{Camera, Projection};
use crate::visibility::tolerance::OUTLINE_CLEARANCE;

/// A face seen exactly edge-on counts as turned away, whatever rounding says.
const FACING: f64 = 1e-9;
/// A facet this many pixels from the surface that it stands for is plain to see.
const COARSE: f64 = 2.0;
/// How far, in pixels, an outline may round off a coarse mesh and still cover the edge of its fill.
const ROUNDING: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct SilhouettePoint {
    pub position: Vec3,
    /// A step that takes it clear of the facets that it runs along.
    pub clearance: Vec3,
    /// How far those facets extend toward the viewer.
    pub reach: f64,
}

/// An edge that the outline crosses: its vertex that faces the viewer, then the one that does not.
type Gate = (u32, u32);

pub fn silhouettes(
    patch: &Patch,
    look: &Look,
    closed: bool,
    projection: &Projection,
) -> Vec<Vec<SilhouettePoint>> {
    if patch.normals.is_empty() {
        return Vec::new();
    }
    let vertices = patch.normals.iter().zip(&patch.positions);
    let facing =
        vertices.map(|(normal, &at)| normal.dot(projection.camera.toward_eye(at)) - FACING);
    let surface = Facing { patch, projection, facing: facing.collect() };
    let crossed: Vec<([u32; 3], [Gate; 2])> = patch
        .triangles
        .iter()
        .filter_map(|&triangle| Some((triangle, surface.gates(triangle)?)))
        .collect();
    let is_coarse = |(triangle, _): &&([u32; 3], _)| {
        surface.sag(*triangle)
            > COARSE * projection.pixel_size(patch.positions[triangle[0] as usize])
    };
    if look.shade == Shade::Flat || crossed.iter().filter(is_coarse).count() * 3 > crossed.len() {
        return folded_edges(patch, &projection.camera);
    }
    let chains = Chains::link(crossed.iter().map(|(_, gates)| *gates), |_, _| Some(0.0));
    let gate = |end: u32| crossed[end as usize / 2].1[end as usize % 2];
    let ends = chains.iter().map(|chain| [gate(chain[0]), gate(chain[chain.len() - 1] ^ 1)]);
    let tips = surface.tips(ends.filter(|[first, last]| first != last).flatten());

    let in_front = |&at: &Vec3| projection.camera.remoteness(at) > 0.0;
    let from_outside = closed && look.opacity >= 1.0 && patch.positions.iter().all(in_front);
    let trace = |chain: &[u32]| {
        let triangles: Vec<_> = chain.iter().map(|&end| crossed[end as usize / 2].0).collect();
        let gates: Vec<_> = Chains::joints(chain).map(gate).collect();
        let mut points = surface.points(&gates, &triangles, from_outside);
        if gates.first() != gates.last() {
            surface.reach_border(&mut points, gates[gates.len() - 1], &tips);
            points.reverse();
            surface.reach_border(&mut points, gates[0], &tips);
        }
        points
    };
    chains.iter().map(trace).collect()
}

/// Chains of the edges that have a front facet on one side and a back facet on the other.
fn folded_edges(patch: &Patch, camera: &Camera) -> Vec<Vec<SilhouettePoint>> {
    let mut sides = Vec::new();
    for &triangle @ [a, b, c] in &patch.triangles {
        let [first, second, third] = triangle.map(|vertex| patch.positions[vertex as usize]);
        let normal = (second - first).cross(third - first).normalize_or_zero();
        let front = normal.dot(camera.toward_eye(first)) > FACING;
        sides.extend([(a, b), (b, c), (c, a)].map(|(a, b)| ([a.min(b), a.max(b)], front)));
    }
    sides.sort_unstable();
    let folds = sides.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
    let folds: Vec<[u32; 2]> = folds.map(|pair| pair[0].0).collect();
    let position = |end: u32| patch.positions[folds[end as usize / 2][end as usize % 2] as usize];
    let chains = Chains::link(folds.iter().copied(), |_, _| Some(0.0));
    let trace = |chain: &[u32]| {
        let ends = Chains::joints(chain);
        ends.map(|end| SilhouettePoint {
            position: position(end),
            clearance: Vec3::ZERO,
            reach: 0.0,
        })
        .collect()
    };
    chains.iter().map(trace).collect()
}

struct Facing<'a> {
    patch: &'a Patch,
    projection: &'a Projection,
    /// Positive at vertices that face the viewer.
    facing: Vec<f64>,
}

impl Facing<'_> {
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

    /// The outline's point at each gate. `triangles` are those between the gates. An opaque solid
    /// seen `from_outside` shows only folds that its normals point out of.
    fn points(
        &self,
        gates: &[Gate],
        triangles: &[[u32; 3]],
        from_outside: bool,
    ) -> Vec<SilhouettePoint> {
        let sags: Vec<f64> = triangles.iter().map(|&triangle| self.sag(triangle)).collect();
        let folds: Vec<f64> = triangles.iter().map(|&triangle| self.fold(triangle)).collect();
        let point = |(index, &gate): (usize, &Gate)| {
            let near = index.saturating_sub(2)..(index + 2).min(triangles.len());
            let (position, normal) = self.crossing(gate);
            let outward = from_outside || folds[near.clone()].iter().sum::<f64>() >= 0.0;
            let sag = sags[near.clone()].iter().copied().fold(0.0, f64::max);
            let distance = OUTLINE_CLEARANCE * self.projection.pixel_size(position) + sag;
            let corners = triangles[near].iter().flatten().map(|&vertex| self.vertex(vertex).0);
            let reach = corners.map(|corner| corner.distance(position)).fold(0.0, f64::max);
            let clearance = normal * if outward { distance } else { -distance };
            SilhouettePoint { position, clearance, reach: 2.0 * reach }
        };
        gates.iter().enumerate().map(point).collect()
    }

    /// Finishes an outline that ends, at `gate`, on a border or a crease. That comes into view only
    /// at a vertex, so the outline runs on along it to the next one.
    fn reach_border(
        &self,
        points: &mut Vec<SilhouettePoint>,
        gate: Gate,
        tips: &FxHashMap<Gate, Vec3>,
    ) {
        let [.., before, last] = &mut points[..] else { return };
        if let Some(&tip) = tips.get(&gate) {
            last.position = tip;
            return;
        }
        let (a, b) = (self.vertex(gate.0).0, self.vertex(gate.1).0);
        let flat = |point: Vec3| self.projection.camera.flatten(point);
        let heading = flat(last.position) - flat(before.position);
        last.position = a.lerp(b, self.share(gate));
        let onward = SilhouettePoint {
            position: if heading.dot(flat(b) - flat(a)) > 0.0 { b } else { a },
            ..*last
        };
        points.push(onward);
    }

    /// How far along a gate the outline crosses it.
    fn share(&self, (front, back): Gate) -> f64 {
        self.facing[front as usize] / (self.facing[front as usize] - self.facing[back as usize])
    }

    fn vertex(&self, index: u32) -> (Vec3, Vec3) {
        (self.patch.positions[index as usize], self.patch.normals[index as usize])
    }

    /// The outline's point and normal at a gate, lifted onto the curve that the edge stands for.
    fn crossing(&self, (front, back): Gate) -> (Vec3, Vec3) {
        let ((a, a_normal), (b, b_normal)) = (self.vertex(front), self.vertex(back));
        let t = self.share((front, back));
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
        let mut wanted = vec![false; self.facing.len()];
        by_vertex.keys().for_each(|&vertex| wanted[vertex as usize] = true);
        for triangle in self
            .patch
            .triangles
            .iter()
            .filter(|corners| corners.iter().any(|&at| wanted[at as usize]))
        {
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
