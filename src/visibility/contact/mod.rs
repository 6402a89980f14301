//! Settles which of two faces is in front where they are too close for their facets to tell.
//!
//! Facets that are farther apart than they stray decide by their planes, and so do those that meet
//! at a good angle. For the rest, the [`gap`] between their true surfaces decides. No gap over an
//! area is coincidence, and the later shape shows. A change of sign is a crossing, placed at the
//! true zero. A zero with no change of sign is a touch, and draws nothing.

mod divide;
mod face_on;
mod gap;
mod relation;

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

pub use divide::Division;

use self::gap::Gap;
use self::relation::Relation;
use super::projected::{Face, Projected};
use super::tolerance::COARSEST;
use crate::base::geometry::{Ramp, Vec2, Vec3, convex};
use crate::base::parallel::lock;
use crate::model::{Foot, Patch};

/// In radians, about 2° and 60°. Faces turned back to back by less than three times their own
/// bending and the first of these, but at most the second, are the two sides of one fold.
const LEAST_FOLD: f64 = 0.035;
const WIDEST_FOLD: f64 = 1.05;
/// A surface's facets are within the reach of another's up to this many facets round a fold.
const FOLD_FACETS: f64 = 3.0;
/// Enough that threads seldom wait for one another.
const SHARDS: usize = 16;

pub enum Contact {
    /// Their planes decide: they meet at a good angle, or are on opposite sides of outlines that run
    /// together, within a sliver of those.
    Transverse,
    /// They lie in one surface wherever they overlap.
    Coincident,
    /// How their overlap divides. `Greater` is where the first is in front, or the second if the
    /// flag is set.
    Divided(Arc<Division>, bool),
}

/// What has been worked out so far. Each answer depends only on its key, so it does not matter
/// which thread asks first.
#[derive(Default)]
pub struct Contacts {
    relations: Memo<(u32, u32, u32), Relation>,
    divisions: Memo<(u32, u32), Arc<Division>>,
}

struct Memo<K, V>([Mutex<FxHashMap<K, Arc<OnceLock<V>>>>; SHARDS]);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl<K: Eq + Hash, V> Memo<K, V> {
    fn slot(&self, key: K) -> Arc<OnceLock<V>> {
        let shard = &self.0[(FxBuildHasher.hash_one(&key) >> 32) as usize % SHARDS];
        lock(shard).entry(key).or_default().clone()
    }
}

impl Projected<'_> {
    /// Whether two faces may be closer than their facets can tell. It is quick, and errs toward yes.
    #[inline]
    pub fn may_be_in_contact(&self, a: &Face, b: &Face) -> bool {
        let is_near = |face: &Face, other: &Face| {
            let (least, greatest) =
                convex::range(self.corners(face), face.nearness - other.nearness);
            least.max(-greatest) <= doubt(a, b)
        };
        a.reach + b.reach > 0.0 && is_near(a, b) && is_near(b, a) && self.have_true_surfaces(a, b)
    }

    /// Two different ones, since a surface cannot be measured against itself.
    fn have_true_surfaces(&self, a: &Face, b: &Face) -> bool {
        let has_truth = |face: &Face| {
            self.patch(face).is_some_and(|patch| patch.surface.is_some() || !patch.is_curved())
        };
        self.sheet(a).body != self.sheet(b).body && has_truth(a) && has_truth(b)
    }

    /// A pair is always compared the same way round. Says whether it had to be swapped.
    fn curved_first(&self, [a, b]: [u32; 2]) -> ([u32; 2], bool) {
        let rank = |id: u32| (self.face(id).reach == 0.0, self.sheet(self.face(id)).patch);
        if rank(a) > rank(b) { ([b, a], true) } else { ([a, b], false) }
    }

    /// Where the relation of two faces' surfaces is kept, and the second's plane if it is flat.
    fn relation_slot(
        &self,
        a: &Face,
        b: &Face,
        other: &Patch,
    ) -> (Arc<OnceLock<Relation>>, Option<Foot>) {
        let key = |face: &Face| self.sheet(face).patch.unwrap_or_default();
        let plane =
            (!other.is_curved()).then(|| other.plane_of(other.triangles[b.fan.first as usize]));
        (self.contacts.relations.slot((key(a), key(b), plane.map_or(0, |_| b.fan.first))), plane)
    }

    /// For two faces that [`Self::may_be_in_contact`].
    pub fn contact(&self, ids: [u32; 2]) -> Contact {
        let (ids, swapped) = self.curved_first(ids);
        let faces @ [a, b] = ids.map(|id| self.face(id));
        let [Some(patch), Some(other)] = faces.map(|face| self.patch(face)) else {
            return Contact::Transverse;
        };

        let ((a_normal, a_bend), (b_normal, b_bend)) = (facing(a, patch), facing(b, other));
        let (angle, bend) = (libm::acos(a_normal.dot(b_normal).clamp(-1.0, 1.0)), a_bend + b_bend);
        let from_opposite = std::f64::consts::PI - angle;
        let is_folded =
            other.is_curved() && from_opposite < (FOLD_FACETS * bend + LEAST_FOLD).min(WIDEST_FOLD);
        if is_folded || angle.min(from_opposite) > gap::TRANSVERSE + bend {
            return Contact::Transverse;
        }

        let (slot, plane) = self.relation_slot(a, b, other);
        let relation =
            || slot.get_or_init(|| Relation::of(patch, other, plane, self.screen.projection));
        let (reach, lead) = (doubt(a, b), a.nearness - b.nearness);
        let coincide = other.is_curved() && matches!(relation(), Relation::Coincident);
        if coincide {
            let (least, greatest) =
                convex::range(&convex::intersection(self.corners(a), self.corners(b)), lead);
            if least >= -reach && greatest <= reach {
                return Contact::Coincident;
            }
        }
        let division = self.contacts.divisions.slot((ids[0], ids[1]));
        let division = division.get_or_init(|| {
            let mut division = Division::default();
            let overlap = convex::intersection(self.corners(a), self.corners(b));
            let near = division.without_far_parts(overlap, lead, reach);
            match coincide {
                true => division.add(near, Ordering::Equal),
                false => {
                    let gap = Gap {
                        screen: self.screen,
                        faces,
                        patches: [patch, other],
                        plane,
                        toward_eye: b_normal,
                        relation: &relation,
                    };
                    division.divide(&near, &|at| gap.at(at));
                }
            }
            division.finish();
            Arc::new(division)
        });
        Contact::Divided(division.clone(), swapped)
    }
}

impl Division {
    /// Adds the parts of `polygon` where one face leads by more than `reach`, and returns the rest.
    fn without_far_parts(&mut self, mut polygon: Vec<Vec2>, lead: Ramp, reach: f64) -> Vec<Vec2> {
        for (ahead, order) in [(lead, Ordering::Greater), (Ramp::default() - lead, Ordering::Less)]
        {
            let far;
            (far, polygon) = convex::halves(polygon, ahead - Ramp::level(reach));
            self.add(far, order);
        }
        polygon
    }
}

/// How far one face must lead the other, in nearness, to be sure that its true surface does. It is
/// enough to clear either one's plane by what both may stray.
fn doubt(a: &Face, b: &Face) -> f64 {
    let stray = |face: &Face| if face.reach > 0.0 { COARSEST * f64::from(face.slack) } else { 0.0 };
    ((stray(a) + stray(b)) * f64::from(a.steepness.min(b.steepness)))
        .min(f64::from(a.reach + b.reach))
}

/// A face's unit normal on the viewer's side, and the widest angle between that and the true
/// surface's at its corners.
fn facing(face: &Face, patch: &Patch) -> (Vec3, f64) {
    let triangle = patch.triangles[face.fan.first as usize];
    let normal = patch.normal_of(triangle);
    let cosines = triangle
        .into_iter()
        .filter_map(|vertex| Some(patch.normals.get(vertex as usize)?.dot(normal)));
    let bend = libm::acos(cosines.fold(1.0, f64::min).max(-1.0));
    (if face.fan.faces_viewer { normal } else { -normal }, bend)
}
