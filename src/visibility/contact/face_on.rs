//! Crossings that the picture cannot place: those where surfaces meet at a small angle, and those on a
//! facet that is seen edge-on.
//!
//! Two facets that stray from one crossing may not overlap on screen at all. So they are compared
//! as they would be seen face on, where every facet beside one has its own share of it, whatever the view.

use smallvec::SmallVec;

use super::divide::Chord;
use super::gap::{self, Gap};
use super::relation::Relation;
use super::{Division, facing};
use crate::base::geometry::{Ramp, Vec2, Vec3, basis_around, convex};
use crate::model::Patch;
use crate::visibility::projected::{Face, Projected, Slant};
use crate::visibility::screen::lower;
use crate::visibility::tolerance::{COARSEST, IN_PLANE};

/// Pixels along and above a face, from one of its corners.
struct Frame {
    origin: Vec3,
    axes: [Vec3; 3],
    pixel: f64,
}

impl Frame {
    fn on(face: &Face, patch: &Patch, normal: Vec3, projected: &Projected) -> Self {
        let origin = patch.corners(patch.triangles[face.fan.first as usize])[0];
        // A pixel is measured in view, since a long face may reach past the eye.
        let (corners, screen) = (projected.corners(face), projected.screen);
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f64;
        let middle = screen.unproject(middle.extend(face.nearness.at(middle)));
        let (u, v) = basis_around(normal);
        Self { origin, axes: [u, v, normal], pixel: screen.projection.pixel_size(middle) }
    }

    fn corners(&self, face: &Face, patch: &Patch) -> SmallVec<[Vec3; 4]> {
        let offset = |vertex: u32| (patch.positions[vertex as usize] - self.origin) / self.pixel;
        let offsets = face.fan.vertices(patch).into_iter().map(offset);
        offsets.map(|offset| Vec3::from(self.axes.map(|axis| offset.dot(axis)))).collect()
    }

    fn to_world(&self, at: Vec2) -> Vec3 {
        self.origin + (self.axes[0] * at.x + self.axes[1] * at.y) * self.pixel
    }
}

impl Projected<'_> {
    /// Whether their depths on screen say nothing of whether two faces meet.
    pub fn are_grazed(&self, a: &Face, b: &Face) -> bool {
        a.reach + b.reach > 0.0 && (self.is_grazed(a) || self.is_grazed(b))
    }

    /// The crossings of two faces, in screen space. `None` if their planes on screen can tell. Of
    /// those along an edge, only the ones with the first face in front are sure to be given.
    pub fn crossings_face_on(&self, ids: [u32; 2]) -> Option<Division> {
        let (ids, swapped) = self.curved_first(ids);
        let faces @ [a, b] = ids.map(|id| self.face(id));
        (a.reach > 0.0).then_some(())?;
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

        let relation_slot = is_glancing.then(|| self.relation_slot(a, b, other));
        // It would come to nothing below, so it does not matter whether this is known yet.
        if other.is_curved()
            && let Some((slot, _)) = &relation_slot
            && matches!(slot.get(), Some(Relation::Coincident))
        {
            return Some(Division::default());
        }

        let frame = Frame::on(a, patch, normal, self);
        let (own, theirs) = (outline(&frame.corners(a, patch)), frame.corners(b, other));
        let mut division = Division::default();
        if let Some((slot, plane)) = relation_slot {
            let lead = Ramp::default() - Ramp::across(theirs.iter().copied()).0;
            let overlap = convex::intersection(&own, &outline(&theirs));
            let doubt = COARSEST * f64::from(a.slack + b.slack);
            let near = division.without_far_parts(overlap, lead, doubt);
            if near.len() > 2 {
                let relation = || {
                    slot.get_or_init(|| Relation::of(patch, other, plane, self.screen.projection))
                };
                let (screen, patches) = (self.screen, [patch, other]);
                let toward_eye = other_normal * cosine.signum();
                let gap = Gap { screen, faces, patches, plane, toward_eye, relation: &relation };
                if !(other.is_curved() && matches!(relation(), Relation::Coincident)) {
                    let of_facets = |at: Vec2| lead.at(at) * cosine.abs();
                    division.divide(&near, &|at| gap.beside(frame.to_world(at), |_| of_facets(at)));
                }
            }
        } else {
            division.crossings.extend(chord_through(&own, &theirs));
        }

        let has_front = cosine > 0.0 && !self.are_grazed(a, b);
        // Or the second face might hide it. A flat one has no slack at all.
        let most_lift = match other.is_curved() {
            true if self.is_grazed(b) => 0.0,
            true => f64::from(a.reach + b.reach),
            false => f64::INFINITY,
        };
        let place = |chord: &mut Chord| {
            let [from, to] = chord.ends.map(|end| self.screen.lift(frame.to_world(end.truncate())));
            let (start, end) = self.screen.clip_segment(from, to)?;
            chord.ends = [start, end].map(|share| {
                let placed = lower(from.lerp(to, share));
                let lift = (b.nearness.at(placed.truncate()) - placed.z).clamp(0.0, most_lift);
                placed + Vec3::Z * lift
            });
            Some(())
        };
        division.crossings.retain_mut(|chord| {
            !(has_front && chord.along_edge.is_some_and(|side| side.is_gt() == swapped))
                && place(chord).is_some()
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
fn outline(corners: &[Vec3]) -> SmallVec<[Vec2; 4]> {
    let mut flat: SmallVec<[Vec2; 4]> = corners.iter().map(|corner| corner.truncate()).collect();
    if convex::area(&flat) < 0.0 {
        flat.reverse();
    }
    flat
}
