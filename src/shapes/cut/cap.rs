//! The opening that a cut leaves, and the faces that close it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::CuttingPlane;
use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::base::triangles::polygon::{cancel_opposites, fill, rings, sides};
use crate::base::triangles::{Groups, Welder, chain};
use crate::drawing::Paint;
use crate::model::{Body, Coloring, Course, Look, Model, Part, PartId, Patch, Wire};
use crate::scene::Ink;
use crate::shapes::ModelBuilder;

/// The edges of a trimmed body that lie in the cutting plane.
pub struct Section {
    normal: Vec3,
    positions: Vec<Vec3>,
    /// Each with its part, and whether its patch is curved.
    edges: BTreeMap<[u32; 2], (PartId, bool)>,
    /// The edges with a triangle on one side only.
    opening: Vec<[u32; 2]>,
    /// The sides of triangles that lie in the plane.
    flush: FxHashSet<[u32; 2]>,
}

impl Section {
    pub fn of(patches: &[Patch], plane: &CuttingPlane) -> Self {
        let (mut welder, mut edges, mut all) = (Welder::default(), BTreeMap::new(), Vec::new());
        let mut flush = FxHashSet::default();
        for patch in patches {
            let mut weld = |&at: &Vec3| (plane.height(at) == 0.0).then(|| welder.index(at));
            let welded: Vec<Option<u32>> = patch.positions.iter().map(&mut weld).collect();
            for side in patch.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
                if let [Some(from), Some(to)] = side.map(|vertex| welded[vertex as usize]) {
                    edges.insert([from, to], (patch.part, !patch.normals.is_empty()));
                    all.push([from, to]);
                }
            }
            for triangle in &patch.triangles {
                if let [Some(a), Some(b), Some(c)] = triangle.map(|vertex| welded[vertex as usize])
                {
                    flush.extend([[a, b], [b, c], [c, a]]);
                }
            }
        }
        Self {
            normal: plane.normal,
            positions: welder.positions,
            edges,
            opening: cancel_opposites(all),
            flush,
        }
    }

    /// The edges that still have a triangle on both sides, each way round.
    pub fn inner_edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let inner = self.edges.keys().filter(|&&[from, to]| self.edges.contains_key(&[to, from]));
        inner.map(|edge| edge.map(|vertex| self.positions[vertex as usize]))
    }

    /// A cap that `blends` with the solid has no edge where it continues one of its faces.
    pub fn stroke(&self, blends: bool, model: &mut Model) {
        let mut strokes = BTreeMap::<_, Vec<[u32; 2]>>::new();
        self.opening
            .iter()
            .filter(|edge| !(blends && self.flush.contains(*edge)))
            .for_each(|edge| strokes.entry(self.edges[edge]).or_default().push(*edge));
        for ((part, curved), edges) in strokes {
            let course = if curved { Course::OnFacets } else { Course::Straight };
            let polylines = chain(edges, &self.positions).into_iter();
            model.wires.extend(polylines.map(|points| Wire::new(part, points, course)));
        }
    }

    /// Triangles that close the opening. Each island of them goes with the earliest part round it,
    /// which is the solid and not the holes drilled in it.
    fn lids(&self, model: &Model) -> BTreeMap<PartId, Vec<[u32; 3]>> {
        let reversed = self.opening.iter().map(|&[from, to]| [to, from]).collect();
        let mut triangles = Vec::new();
        fill(
            &self.positions,
            &rings(&self.positions, reversed, self.normal),
            self.normal,
            &mut triangles,
        );
        let mut islands = Groups::new(self.positions.len());
        for [a, b] in triangles.iter().flat_map(|triangle| sides(triangle)) {
            islands.join(a as usize, b as usize);
        }
        let islands = islands.names();
        let mut owners = FxHashMap::default();
        for edge in &self.opening {
            let part = self.edges[edge].0;
            let rank = (model.part(part).order, part);
            let owner = owners.entry(islands[edge[0] as usize]).or_insert(rank);
            *owner = rank.min(*owner);
        }
        let mut lids = BTreeMap::<_, Vec<_>>::new();
        for triangle in triangles {
            lids.entry(owners[&islands[triangle[0] as usize]].1).or_default().push(triangle);
        }
        lids
    }
}

/// Closes the solids of one cut.
pub struct Caps {
    ink: Option<Ink>,
    hatch: bool,
}

impl Caps {
    pub fn new(ink: Option<Ink>, hatch: bool) -> Self {
        Self { ink, hatch }
    }

    pub fn are_plain(&self) -> bool {
        self.ink.is_none() && !self.hatch
    }

    pub fn close(
        &self,
        body: &mut Body,
        section: &Section,
        builder: &mut ModelBuilder,
    ) -> Result<(), Fault> {
        if self.ink == Some(Ink::None) {
            body.closed = section.opening.is_empty();
            return Ok(());
        }
        for (solid, triangles) in section.lids(builder.model) {
            builder.count(triangles.len())?;
            let mut lid = Patch::empty(self.part(solid, builder));
            let mut corners = Welder::default();
            let mut copy = |vertex: u32| corners.index(section.positions[vertex as usize]);
            lid.triangles = triangles.into_iter().map(|triangle| triangle.map(&mut copy)).collect();
            lid.positions = corners.positions;
            body.patches.push(lid);
        }
        Ok(())
    }

    fn part(&self, solid: PartId, builder: &mut ModelBuilder) -> PartId {
        let part = builder.model.part(solid).clone();
        let filled = |paint: Paint, opacity: f64| {
            let fill = Some(Coloring::Plain(paint));
            Arc::new(Look { fill, opacity, occludes: true, ..Look::clone(&part.look) })
        };
        let look = match (self.ink, &part.look.fill) {
            (Some(Ink::Color(color)), _) => {
                filled(Paint::fixed(color), part.look.opacity * color.alpha())
            }
            (_, Some(Coloring::Mapped(_))) => {
                filled(builder.context.palette.fill, part.look.opacity)
            }
            _ => part.look.clone(),
        };
        // A part of its own marks a hatched cap through later cuts and booleans.
        let axes = part.axes.clone().filter(|_| !self.hatch);
        let cap = builder.model.add_part(Part { look, axes, ..part });
        if self.hatch {
            builder.hatched.push(cap);
        }
        cap
    }
}
