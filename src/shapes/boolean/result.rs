//! Turns the library's answer back into patches.

use std::collections::BTreeMap;

use manifold_rust::manifold::Manifold;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::nudge::Nudge;
use super::operand::{SourceFace, SourceFaces};
use super::{crumbs, slivers};
use crate::base::geometry::Vec3;
use crate::base::triangles::Groups;
use crate::base::triangles::edges::{Edges, ends};
use crate::model::{Body, PartId, Patch};
use crate::scene::Operation;

/// The cosine of 12°. Normals of one surface that are closer than this meet smoothly; they differ
/// at all only near a cone's apex.
pub const SMOOTH: f64 = 0.978;
/// The cosine of a quarter of a degree, which is less than any facet turns.
const SAME_NORMAL: f64 = 0.999_99;

pub struct Combined<'a> {
    /// Where the faces truly meet, with the nudges undone.
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// For each half-edge, the one that runs back along it.
    pub twins: Vec<usize>,
    pub facets: Vec<Facet<'a>>,
    pub nudge: f64,
}

/// What is known of one triangle.
#[derive(Clone, Copy)]
pub struct Facet<'a> {
    pub source: &'a SourceFace<'a>,
    pub part: PartId,
    /// It faces the other way from its source, as the wall of a hole does.
    reversed: bool,
}

impl Facet<'_> {
    pub fn normal_at(&self, point: Vec3) -> Vec3 {
        self.source.normal_at(point) * if self.reversed { -1.0 } else { 1.0 }
    }
}

impl<'a> Combined<'a> {
    pub fn new(
        solid: &Manifold,
        sources: &'a SourceFaces<'a>,
        operation: Operation,
        pixel: f64,
    ) -> Self {
        let mesh = solid.get_mesh_glp::<f64, u32>(-1);
        let coordinates = mesh.vert_properties.as_chunks::<3>().0.iter();
        let positions: Vec<Vec3> = coordinates.map(|&at| Vec3::from(at) + sources.origin).collect();
        let all = mesh.tri_verts.as_chunks::<3>().0;
        let source = |triangle: usize| &sources.faces[mesh.face_id[triangle] as usize];
        let outside = if operation == Operation::Difference { 1.0 } else { -1.0 };
        let crumbs = crumbs::find(&positions, all, source, outside, pixel);
        let kept = || (0..all.len()).filter(|&triangle| !crumbs[triangle]);
        let triangles: Vec<[u32; 3]> = kept().map(|triangle| all[triangle]).collect();
        let facets = kept().map(source).map(|source| {
            let reversed = operation == Operation::Difference && source.tool;
            Facet { source, part: source.patch.part, reversed }
        });
        let edges = Edges::of(&triangles, positions.len());
        let mut combined = Self {
            twins: (0..3 * triangles.len()).map(|half| edges.next_around(half)).collect(),
            facets: facets.collect(),
            nudge: sources.nudge,
            positions,
            triangles,
        };
        combined.undo_nudges();
        slivers::remove(&mut combined);
        // A merged vertex may now touch faces that it was not moved onto.
        combined.undo_nudges();
        let first = sources.faces.iter().find(|face| face.lends && !face.tool);
        combined.lend_colours(first.map(|face| face.patch.part));
        combined
    }

    fn undo_nudges(&mut self) {
        let mut nudges = vec![Nudge::default(); self.positions.len()];
        for (triangle, Facet { source, .. }) in self.triangles.iter().zip(&self.facets) {
            for vertex in triangle.map(|vertex| vertex as usize) {
                let height = source.height(self.positions[vertex]);
                // The library may hand a sliver to a face that does not pass through its corners.
                if height.abs() < 4.0 * self.nudge {
                    nudges[vertex].add(source.normal, -height);
                }
            }
        }
        self.positions.iter_mut().zip(nudges).for_each(|(at, nudge)| *at += nudge.solve());
    }

    /// Gives each stretch of an uncoloured tool's faces the part that it shares most rim with.
    fn lend_colours(&mut self, first: Option<PartId>) {
        let pairs = (0..3 * self.triangles.len()).map(|half| (half, self.twins[half] / 3));
        let borrows = |triangle: usize| self.facets[triangle].source.borrows;
        let (within, rims): (Vec<_>, Vec<_>) =
            pairs.filter(|&(half, _)| borrows(half / 3)).partition(|&(_, other)| borrows(other));
        let mut stretches = Groups::new(self.triangles.len());
        within.into_iter().for_each(|(half, other)| stretches.join(half / 3, other));
        let stretches = stretches.names();
        let mut shared = BTreeMap::<(u32, PartId), f64>::new();
        for (half, other) in rims {
            let Facet { source, part, .. } = self.facets[other];
            if !source.tool && source.lends {
                let [a, b] = self.ends(half);
                *shared.entry((stretches[half / 3], part)).or_default() += a.distance(b);
            }
        }
        let mut lenders = FxHashMap::default();
        for ((stretch, part), length) in shared {
            let best = lenders.entry(stretch).or_insert((part, length));
            if length > best.1 {
                *best = (part, length);
            }
        }
        for (facet, stretch) in self.facets.iter_mut().zip(stretches) {
            if facet.source.borrows {
                facet.part =
                    lenders.get(&stretch).map(|lender| lender.0).or(first).unwrap_or(facet.part);
            }
        }
    }

    pub fn ends(&self, half: usize) -> [Vec3; 2] {
        ends(&self.triangles, half).map(|vertex| self.positions[vertex as usize])
    }

    /// The vertices where these triangles do not all meet smoothly, as at a cone's apex. Lending one
    /// facet's normal to its neighbours there would draw an outline where there is none.
    fn sharp_vertices(&self, triangles: &[usize]) -> FxHashSet<u32> {
        let (mut first_normals, mut sharp) = (FxHashMap::default(), FxHashSet::default());
        for &triangle in triangles.iter().filter(|&&at| self.facets[at].source.is_curved()) {
            for vertex in self.triangles[triangle] {
                let normal = self.facets[triangle].normal_at(self.positions[vertex as usize]);
                if first_normals.entry(vertex).or_insert(normal).dot(normal) <= SMOOTH {
                    sharp.insert(vertex);
                }
            }
        }
        sharp
    }

    /// A patch for each curved surface, and one for all the flat faces of each part.
    pub fn body(&self) -> Body {
        let patch_of = |&triangle: &usize| {
            let Facet { source, part, .. } = self.facets[triangle];
            (part, source.is_curved().then_some(source.surface), source.patch.values.is_empty())
        };
        let mut sorted: Vec<usize> = (0..self.triangles.len()).collect();
        sorted.sort_by_key(|triangle| (patch_of(triangle), self.facets[*triangle].source.number));
        let patches = sorted.chunk_by(|a, b| patch_of(a) == patch_of(b)).map(|triangles| {
            let Facet { part, source, .. } = self.facets[triangles[0]];
            let mut patch = Patch { surface: source.patch.surface.clone(), ..Patch::empty(part) };
            let mut copies = FxHashMap::<u32, SmallVec<[u32; 2]>>::default();
            let sharp = self.sharp_vertices(triangles);
            for &triangle in triangles {
                let facet = &self.facets[triangle];
                let corners = self.triangles[triangle].map(|vertex| {
                    let position = self.positions[vertex as usize];
                    let normal = facet.source.is_curved().then(|| facet.normal_at(position));
                    let alike = if sharp.contains(&vertex) { SAME_NORMAL } else { SMOOTH };
                    let smooth = |&&copy: &&u32| {
                        normal.is_none_or(|n| n.dot(patch.normals[copy as usize]) > alike)
                    };
                    let copies = copies.entry(vertex).or_default();
                    copies.iter().find(smooth).copied().unwrap_or_else(|| {
                        copies.push(patch.positions.len() as u32);
                        patch.positions.push(position);
                        patch.normals.extend(normal);
                        patch.values.extend(facet.source.value_at(position));
                        patch.positions.len() as u32 - 1
                    })
                });
                patch.triangles.push(corners);
                patch.slack.push(facet.source.slack);
            }
            if patch.slack.iter().all(|&slack| slack == 0.0) {
                patch.slack.clear();
            }
            patch
        });
        Body { patches: patches.collect(), closed: true, has_bare_joins: true, ..Body::default() }
    }
}
