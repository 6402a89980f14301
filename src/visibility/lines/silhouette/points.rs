//! Places an outline's points, and says how each is to be tested for visibility.

use rustc_hash::FxHashMap;

use super::OVERHANG;
use super::front::{Front, Joint, Kind, Piece};
use crate::base::geometry::Vec3;
use crate::view::Projection;
use crate::visibility::tolerance::OUTLINE_CLEARANCE;

/// How far, in pixels, an outline may round off a coarse mesh and still cover the edge of its fill.
const ROUNDING: f64 = 0.3;
/// An edge of facets is clear of them, but for rounding, this many pixels away.
const LEAST_CLEARANCE: f64 = 0.01;

/// A segment longer than this many pixels has a direction that is more than the noise of facets.
const LONG: f64 = 6.0;

#[derive(Clone, Copy, PartialEq)]
pub struct SilhouettePoint {
    pub position: Vec3,
    /// A step that takes it clear of the facets that it runs along.
    pub clearance: Vec3,
    /// How far those facets extend toward the viewer.
    pub reach: f64,
}

impl SilhouettePoint {
    /// The point that is a `share` of the way to another on screen.
    pub fn toward(self, other: Self, share: f64, projection: &Projection) -> Self {
        if share == 0.0 || share == 1.0 {
            return if share == 0.0 { self } else { other };
        }
        let [from, to] = [self, other].map(|end| projection.camera.remoteness(end.position));
        let t = share * from / (share * from + (1.0 - share) * to);
        Self {
            position: self.position.lerp(other.position, t),
            clearance: self.clearance.lerp(other.clearance, t),
            reach: self.reach.max(other.reach),
        }
    }
}

impl Front<'_> {
    /// The ends of an edge between a front and a back facet.
    pub fn on_fold(&self, piece: &Piece, ends: [u32; 2]) -> [SilhouettePoint; 2] {
        let [from, to] = ends.map(|end| self.vertex(end).0);
        let corners = piece.triangles.into_iter().flatten().map(|corner| self.vertex(corner).0);
        let across = (to - from).cross(self.projection.camera.toward_eye(from)).normalize_or_zero();
        let outward = across * across.dot(from - corners.clone().sum::<Vec3>() / 6.0).signum();
        let pixels = if piece.kind == Kind::LooseFold {
            OVERHANG + LEAST_CLEARANCE
        } else {
            LEAST_CLEARANCE
        };
        [from, to].map(|position| SilhouettePoint {
            position,
            clearance: outward * pixels * self.projection.pixel_size(position),
            reach: 2.0 * corners.clone().map(|at| at.distance(position)).fold(0.0, f64::max),
        })
    }

    /// The outline's point at each joint. `triangles` are those between the joints.
    pub fn points(&self, joints: &[Joint], triangles: &[[u32; 3]]) -> Vec<SilhouettePoint> {
        let sags: Vec<f64> = triangles.iter().map(|&triangle| self.sag(triangle)).collect();
        let folds: Vec<f64> = triangles.iter().map(|&triangle| self.fold(triangle)).collect();
        // A solid hides the outline of a valley. Only true normals tell one from a ridge for sure.
        let is_taken_outward = self.from_outside && self.patch.fitted_surface().is_none();
        let point = |(index, &joint): (usize, &Joint)| {
            let near = index.saturating_sub(2)..(index + 2).min(triangles.len());
            let (position, normal) = self.lifted(joint);
            let pixel = self.projection.pixel_size(position);
            let outward = is_taken_outward || folds[near.clone()].iter().sum::<f64>() >= 0.0;
            let sag = sags[near.clone()].iter().copied().fold(0.0, f64::max);
            let distance = OUTLINE_CLEARANCE * pixel + sag.min(OVERHANG * pixel);
            let corners = triangles[near].iter().flatten().map(|&vertex| self.vertex(vertex).0);
            let reach = corners.map(|corner| corner.distance(position)).fold(0.0, f64::max);
            let clearance = normal * if outward { distance } else { -distance };
            SilhouettePoint { position, clearance, reach: 2.0 * reach }
        };
        joints.iter().enumerate().map(point).collect()
    }

    /// The normals of a coarse mesh may run almost along its outline, where a step would clear
    /// nothing. A long segment's ends step straight off it instead.
    pub fn squared_off(
        &self,
        piece: &Piece,
        ends @ [from, to]: [SilhouettePoint; 2],
    ) -> [SilhouettePoint; 2] {
        let sight = self.projection.camera.toward_eye(from.position);
        let across = (to.position - from.position).cross(sight);
        let is_long = across.length() > LONG * self.projection.pixel_size(from.position);
        if !is_long || self.patch.fitted_surface().is_some() {
            return ends;
        }
        let facets: Vec3 = piece.triangles.iter().map(|&it| self.patch.normal_of(it)).sum();
        let side =
            if self.from_outside || self.fold(piece.triangles[0]) >= 0.0 { 1.0 } else { -1.0 };
        let outward = across.normalize() * across.dot(facets).signum() * side;
        ends.map(|end| SilhouettePoint { clearance: outward * end.clearance.length(), ..end })
    }

    /// Finishes an outline that ends, at `joint`, on a border or a crease. That comes into view only
    /// at a vertex, so the outline runs on along it to the next one.
    pub fn reach_border(
        &self,
        points: &mut Vec<SilhouettePoint>,
        joint: Joint,
        tips: &FxHashMap<Joint, Vec3>,
    ) {
        let ([.., before, last], true) = (&mut points[..], joint.0 != joint.1) else { return };
        if let Some(&tip) = tips.get(&joint) {
            last.position = tip;
            return;
        }
        let (a, b) = (self.vertex(joint.0).0, self.vertex(joint.1).0);
        let flat = |point: Vec3| self.projection.camera.flatten(point);
        let heading = flat(last.position) - flat(before.position);
        last.position = self.at(joint).0;
        let onward = SilhouettePoint {
            position: if heading.dot(flat(b) - flat(a)) > 0.0 { b } else { a },
            ..*last
        };
        points.push(onward);
    }

    /// The outline's point and normal at a joint, lifted toward the curve that its edge stands for.
    fn lifted(&self, joint: Joint) -> (Vec3, Vec3) {
        let (point, normal) = self.at(joint);
        if joint.0 == joint.1 {
            return (point, self.on_screen(point, normal));
        }
        let ((a, a_normal), (b, b_normal)) = (self.vertex(joint.0), self.vertex(joint.1));
        let t = self.share(joint);
        let lift = t * (1.0 - t) / 2.0 * (b - a).dot(b_normal - a_normal);
        let most = ROUNDING * self.projection.pixel_size(point);
        (point + normal * lift.min(most).max(-most), normal)
    }

    /// How far the triangle may lie from the surface that it stands for.
    fn sag(&self, [a, b, c]: [u32; 3]) -> f64 {
        let of_edge = |(from, to): (u32, u32)| {
            let ((from, from_normal), (to, to_normal)) = (self.vertex(from), self.vertex(to));
            (to - from).dot(to_normal - from_normal).abs() / 8.0
        };
        [(a, b), (b, c), (c, a)].into_iter().map(of_edge).fold(0.0, f64::max)
    }

    /// A cone's apex is one vertex for each facet, so an outline stops on the edge that leads to it.
    /// Gives the apex for each of `joints` that is such an edge.
    pub fn tips(&self, joints: impl Iterator<Item = Joint>) -> FxHashMap<Joint, Vec3> {
        let mut by_vertex: FxHashMap<u32, Vec<(u32, Joint)>> = FxHashMap::default();
        for joint @ (a, b) in joints.filter(|(a, b)| a != b) {
            by_vertex.entry(a).or_default().push((b, joint));
            by_vertex.entry(b).or_default().push((a, joint));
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
            for &(far, joint) in
                triangle.iter().filter_map(|vertex| by_vertex.get(vertex)).flatten()
            {
                let tip = self.patch.positions[far as usize];
                if triangle
                    .iter()
                    .any(|&twin| twin != far && self.patch.positions[twin as usize] == tip)
                {
                    tips.insert(joint, tip);
                }
            }
        }
        tips
    }
}
