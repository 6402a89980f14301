//! The visible fragments of every filled face.

use std::ops::Range;
use std::sync::Arc;

use super::carve::{Carver, Effect, Rule};
use super::layers::Layer;
use crate::base::Fault;
use crate::base::geometry::Vec2;
use crate::visibility::budget::{Budget, KEEPING};
use crate::visibility::projected::{Face, Overlap, Projected, Role};

/// The store of an uncut face's corners, and that of a piece until its run has a number.
const WHOLE: u32 = 0;
const OWN_RUN: u32 = u32::MAX;

/// Convex fragments, in the order of their faces.
#[derive(Default)]
pub struct Fragments {
    pub list: Vec<Fragment>,
    /// The corners of whole faces, and then those of the pieces of each run that was carved together.
    stores: Vec<Arc<Vec<Vec2>>>,
}

pub struct Fragment {
    pub face: u32,
    /// With its level counted from that of its sheet.
    pub layer: Layer,
    store: u32,
    corners: Range<u32>,
}

struct Hide<'a> {
    projected: &'a Projected<'a>,
    is_solid_ball: bool,
}

impl Rule for Hide<'_> {
    const EFFECT: Effect = Effect::Remove;

    fn applies_to(&self, cover: &Face) -> bool {
        !(self.is_solid_ball && self.projected.sheet(cover).slender)
    }
}

/// A vertex, after its patch.
type Vertex = (u32, u32);

/// Whether the vertices of recent [`Overlap::Layered`] faces are seen. So then are their neighbours.
struct KnownVertices([Option<(Vertex, bool)>; 512]);

impl Default for KnownVertices {
    fn default() -> Self {
        Self([None; _])
    }
}

impl KnownVertices {
    fn any_of(&self, vertices: [Vertex; 3]) -> Option<bool> {
        let find =
            |vertex: Vertex| self.0[vertex.1 as usize % self.0.len()].filter(|it| it.0 == vertex);
        vertices.into_iter().find_map(find).map(|(_, is_seen)| is_seen)
    }

    fn note(&mut self, vertices: [Vertex; 3], is_seen: bool) {
        for vertex in vertices {
            self.0[vertex.1 as usize % self.0.len()] = Some((vertex, is_seen));
        }
    }
}

impl Fragments {
    /// What the opaque faces leave of each filled face.
    pub fn visible(projected: &Projected, budget: &Budget) -> Result<Self, Fault> {
        if projected.sheets.iter().all(|sheet| !projected.model.look(sheet.part).is_filled()) {
            return Ok(Self::default());
        }
        Self::carved(projected, budget, |carver, known: &mut KnownVertices, id| {
            let face = projected.face(id);
            if !projected.is_filled(face) {
                carver.start(id, None);
                return Ok(());
            }
            let (corners, sheet) = (projected.corners(face), projected.sheet(face));
            let is_opaque = sheet.role == Role::Opaque;
            let is_solid_ball = is_opaque && face.is_ball() && !projected.look(face).is_engraved();
            let overlap =
                if is_opaque { projected.overlap.under(corners) } else { Overlap::Unknown };
            let vertices = (sheet.patch.filter(|_| overlap == Overlap::Layered)).map(|patch| {
                let triangle = projected.patches[patch as usize].triangles[face.fan.first as usize];
                triangle.map(|vertex| (patch, vertex))
            });
            let mut is_seen = match overlap {
                Overlap::Single => Some(true),
                _ => vertices.and_then(|vertices| known.any_of(vertices)),
            };
            carver.start(id, (is_seen != Some(false)).then_some(corners));
            if is_seen.is_none() {
                carver.carve(&projected.opaque, &mut Hide { projected, is_solid_ball })?;
                is_seen = carver
                    .remainders()
                    .next()
                    .map_or(Some(false), |(left, _)| (left == corners).then_some(true));
            }
            if let (Some(vertices), Some(is_seen)) = (vertices, is_seen) {
                known.note(vertices, is_seen);
            }
            Ok(())
        })
    }

    /// The fragments that `carve` leaves of each face in turn. It has a memory for each run of them.
    pub fn carved<'a, M: Default>(
        projected: &'a Projected,
        budget: &Budget,
        carve: impl Fn(&mut Carver<'a, '_>, &mut M, u32) -> Result<(), Fault> + Sync,
    ) -> Result<Self, Fault> {
        let runs = projected.map_runs_of_faces(budget, |faces, budget| {
            let mut carver = Carver::new(projected, budget);
            let (mut list, mut corners, mut steps) = (Vec::new(), Vec::new(), 0);
            let mut memory = M::default();
            for face in faces {
                carve(&mut carver, &mut memory, face)?;
                for (own, layer) in carver.remainders() {
                    let (whole, start) = (projected.face(face), corners.len() as u32);
                    list.push(if own == projected.corners(whole) {
                        Fragment { face, layer, store: WHOLE, corners: whole.corners.clone() }
                    } else {
                        corners.extend_from_slice(own);
                        Fragment {
                            face,
                            layer,
                            store: OWN_RUN,
                            corners: start..corners.len() as u32,
                        }
                    });
                    steps += KEEPING;
                }
                budget.tally(&mut steps)?;
            }
            corners.shrink_to_fit();
            carver.finish().and(budget.spend(steps)).map(|()| (list, corners))
        })?;
        let list = Vec::with_capacity(runs.iter().map(|run| run.0.len()).sum());
        let mut all = Self { list, stores: vec![projected.corners.clone()] };
        for (run, (list, corners)) in (1..).zip(runs) {
            let placed =
                |it: Fragment| if it.store == WHOLE { it } else { Fragment { store: run, ..it } };
            all.list.extend(list.into_iter().map(placed));
            all.stores.push(Arc::new(corners));
        }
        Ok(all)
    }

    pub fn corners(&self, Fragment { store, corners, .. }: &Fragment) -> &[Vec2] {
        &self.stores[*store as usize][corners.start as usize..corners.end as usize]
    }

    pub fn of_face(&self, face: u32) -> impl Iterator<Item = &[Vec2]> + Clone {
        let first = self.list.partition_point(|fragment| fragment.face < face);
        let own = self.list[first..].iter().take_while(move |fragment| fragment.face == face);
        own.map(|fragment| self.corners(fragment))
    }
}
