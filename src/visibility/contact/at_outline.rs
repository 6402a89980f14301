//! Crossings on facets that are seen nearly edge-on.
//!
//! On screen such facets are slivers, and the true crossing may miss their overlap altogether. So
//! they are compared as they would be seen face on.

use super::divide::Chord;
use super::gap::{self, Gap};
use super::relation::Relation;
use super::{Division, facing};
use crate::base::geometry::{Ramp, Vec2, Vec3, basis_around, convex};
use crate::model::Patch;
use crate::visibility::projected::{Face, Projected, Slant};
use crate::visibility::tolerance::{COARSEST, IN_PLANE};

impl Projected<'_> {
    pub fn are_compared_face_on(&self, a: &Face, b: &Face) -> bool {
        a.reach + b.reach > 0.0 && (self.is_grazed(a) || self.is_grazed(b))
    }

    /// The crossings of two faces, in screen space. `None` if they are better found on screen.
    pub fn crossings_at_outline(&self, ids: [u32; 2]) -> Option<Division> {
        let faces @ [a, b] = self.curved_first(ids).0.map(|id| self.face(id));
        self.are_compared_face_on(a, b).then_some(())?;
        let is_edge_on = faces.iter().any(|face| face.fan.slant == Slant::EdgeOn);
        let (Some(patch), Some(other), true) =
            (self.patch(a), self.patch(b), self.sheet(a).body != self.sheet(b).body)
        else {
            return is_edge_on.then(Division::default);
        };
        let ((normal, bend), (other_normal, other_bend)) = (facing(a, patch), facing(b, other));
        let cosine = normal.dot(other_normal);
        let is_glancing = libm::acos(cosine.abs().min(1.0)) <= gap::TRANSVERSE + bend + other_bend
            && self.have_true_surfaces(a, b);
        (is_glancing || is_edge_on).then_some(())?;

        let origin = patch.corners(patch.triangles[a.fan.first as usize])[0];
        let (pixel, (u, v)) = (self.screen.projection.pixel_size(origin), basis_around(normal));
        let face_on = |face: &Face, patch: &Patch| -> Vec<Vec3> {
            let vertices = face.fan.vertices(patch).into_iter();
            let offsets = vertices.map(|at| (patch.positions[at as usize] - origin) / pixel);
            offsets.map(|at| Vec3::new(at.dot(u), at.dot(v), at.dot(normal))).collect()
        };
        let (own, theirs) = (face_on(a, patch), face_on(b, other));
        let place = |at: Vec2| origin + (u * at.x + v * at.y) * pixel;
        let mut division = Division::default();
        if is_glancing {
            let lead = Ramp::default() - Ramp::across(theirs.iter().copied()).0;
            let overlap = convex::intersection(&outline(&own), &outline(&theirs));
            let doubt = COARSEST * f64::from(a.slack + b.slack);
            let near = division.without_far_parts(overlap, lead, doubt);
            if near.len() > 2 {
                let (slot, plane) = self.relation_slot(a, b, other);
                let relation = || {
                    slot.get_or_init(|| Relation::of(patch, other, plane, self.screen.projection))
                };
                let (screen, patches) = (self.screen, [patch, other]);
                let toward_eye = other_normal * cosine.signum();
                let gap = Gap { screen, faces, patches, plane, toward_eye, relation: &relation };
                if !(other.is_curved() && matches!(relation(), Relation::Coincident)) {
                    let of_facets = |at: Vec2| lead.at(at) * cosine.abs();
                    division.divide(&near, &|at| gap.beside(place(at), |_| of_facets(at)));
                }
            }
        } else {
            division.crossings.extend(chord_through(&outline(&own), &theirs));
        }
        division.crossings.retain_mut(|chord| {
            chord.ends.iter_mut().all(|end| {
                let Some(placed) = self.screen.place(place(end.truncate()), 0.0) else {
                    return false;
                };
                // A flat face has no slack, and would hide a line just beneath it.
                let floor =
                    if other.is_curved() { placed.z } else { b.nearness.at(placed.truncate()) };
                *end = placed.with_z(placed.z.max(floor));
                true
            })
        });
        Some(division)
    }
}

/// Where a polygon passes through a face that lies in z = 0.
fn chord_through(face: &[Vec2], polygon: &[Vec3]) -> Option<Chord> {
    // A corner in the plane counts as below it, whatever rounding says.
    let passes = |(from, to): &(Vec3, Vec3)| (from.z > IN_PLANE) != (to.z > IN_PLANE);
    let meeting =
        |(from, to): (Vec3, Vec3)| from.lerp(to, (from.z / (from.z - to.z)).clamp(0.0, 1.0));
    let mut meetings = convex::edges(polygon).filter(passes).map(meeting);
    let (from, to) = (meetings.next()?, meetings.next()?);
    let (start, end) = convex::clip_segment(face, [from.truncate(), to.truncate()])?;
    let ends = [start, end].map(|share| from.lerp(to, share));
    (ends[0].distance(ends[1]) > IN_PLANE).then_some(Chord { ends, along_edge: None })
}

/// With positive area.
fn outline(corners: &[Vec3]) -> Vec<Vec2> {
    let mut flat: Vec<Vec2> = corners.iter().map(|corner| corner.truncate()).collect();
    if convex::area(&flat) < 0.0 {
        flat.reverse();
    }
    flat
}
