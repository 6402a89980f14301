//! Glancing crossings on facets that are seen nearly edge-on.
//!
//! On screen such facets are slivers, and the true crossing may miss their overlap altogether. So
//! they are compared as they would be seen face on.

use super::gap::{self, Gap};
use super::relation::Relation;
use super::{Division, facing};
use crate::base::geometry::{Ramp, Vec2, Vec3, basis_around, convex};
use crate::model::Patch;
use crate::visibility::projected::{Face, Projected};
use crate::visibility::tolerance::COARSEST;

impl Projected<'_> {
    /// The crossings of two faces, in screen space. `None` unless one is at an outline and they meet
    /// at a glancing angle.
    pub fn crossings_at_outline(&self, ids: [u32; 2]) -> Option<Division> {
        let (ids, _) = self.curved_first(ids);
        let faces @ [a, b] = ids.map(|id| self.face(id));
        ((a.fan.is_at_outline || b.fan.is_at_outline) && self.have_true_surfaces(a, b))
            .then_some(())?;
        let patches @ [patch, other] = [self.patch(a)?, self.patch(b)?];
        let ((normal, bend), (other_normal, other_bend)) = (facing(a, patch), facing(b, other));
        let cosine = normal.dot(other_normal);
        (libm::acos(cosine.abs().min(1.0)) <= gap::TRANSVERSE + bend + other_bend).then_some(())?;

        let origin = patch.corners(patch.triangles[a.fan.first as usize])[0];
        let (pixel, (u, v)) = (self.screen.projection.pixel_size(origin), basis_around(normal));
        let face_on = |face: &Face, patch: &Patch| -> Vec<Vec3> {
            let vertices = face.fan.vertices(patch).into_iter();
            let offsets = vertices.map(|at| (patch.positions[at as usize] - origin) / pixel);
            offsets.map(|at| Vec3::new(at.dot(u), at.dot(v), at.dot(normal))).collect()
        };
        let (own, theirs) = (face_on(a, patch), face_on(b, other));
        let lead = Ramp::default() - Ramp::across(theirs.iter().copied()).0;
        let overlap = convex::intersection(&outline(&own), &outline(&theirs));
        let mut division = Division::default();
        let near =
            division.without_far_parts(overlap, lead, COARSEST * f64::from(a.slack + b.slack));
        if near.len() < 3 {
            return Some(division);
        }
        let (slot, plane) = self.relation_slot(a, b, other);
        let relation =
            || slot.get_or_init(|| Relation::of(patch, other, plane, self.screen.projection));
        if other.is_curved() && matches!(relation(), Relation::Coincident) {
            return Some(division);
        }

        let toward_eye = other_normal * cosine.signum();
        let gap =
            Gap { screen: self.screen, faces, patches, plane, toward_eye, relation: &relation };
        let place = |at: Vec2| origin + (u * at.x + v * at.y) * pixel;
        division.divide(&near, &|at| gap.beside(place(at), |_| lead.at(at) * cosine.abs()));
        division.crossings.retain_mut(|chord| {
            chord.ends.iter_mut().all(|end| {
                let Some(placed) = self.screen.place(place(end.truncate()), 0.0) else {
                    return false;
                };
                // A flat face has no slack, and would hide a line just beneath it.
                let floor = plane.map_or(placed.z, |_| b.nearness.at(placed.truncate()));
                *end = placed.with_z(placed.z.max(floor));
                true
            })
        });
        Some(division)
    }
}

/// With positive area.
fn outline(corners: &[Vec3]) -> Vec<Vec2> {
    let mut flat: Vec<Vec2> = corners.iter().map(|corner| corner.truncate()).collect();
    if convex::area(&flat) < 0.0 {
        flat.reverse();
    }
    flat
}
