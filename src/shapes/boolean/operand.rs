//! Hands bodies to the boolean library, remembering where each face came from.

use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, MeshGLP};

use super::nudge::Nudge;
use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::base::triangles::Welder;
use crate::base::triangles::polygon::area_vector;
use crate::model::{Body, Coloring, Patch};
use crate::shapes::ModelBuilder;

/// A sharp spike moves no more than this many times the growth.
const LONGEST_MITRE: f64 = 50.0;
/// The library merges what is this many nudges apart, which must not undo a nudge.
const LIBRARY_TOLERANCE: f64 = 1e-4;
/// Triangles within this many nudges of one plane are one face.
const COPLANAR: f64 = 1e-3;
/// A triangle narrower than this many nudges has no direction to be moved in.
const SLIVER: f64 = 0.01;

/// A flat face, or one facet of a curved surface.
pub struct SourceFace<'a> {
    pub patch: &'a Patch,
    /// The patch's number among all the operands'.
    pub surface: u32,
    pub triangle: [u32; 3],
    /// Its place among the sources.
    pub number: usize,
    pub slack: f32,
    /// Zero for a triangle with no area.
    pub normal: Vec3,
    /// It belongs to a solid that shapes the first one.
    pub tool: bool,
    /// It has no colour of its own, and takes that of the solid that it cuts.
    pub borrows: bool,
    /// Its look suits other faces: it is neither hatched nor colour-mapped.
    pub lends: bool,
}

pub struct SourceFaces<'a> {
    pub faces: Vec<SourceFace<'a>>,
    /// The library works relative to this point.
    pub origin: Vec3,
    /// About how far solids are grown.
    pub nudge: f64,
    /// The fill of a solid that names no colour of its own.
    plain: Option<Coloring>,
    surfaces: u32,
}

impl SourceFace<'_> {
    pub fn corners(&self) -> [Vec3; 3] {
        self.triangle.map(|vertex| self.patch.positions[vertex as usize])
    }

    pub fn is_curved(&self) -> bool {
        !self.patch.normals.is_empty()
    }

    /// How far a point is outside the face's plane.
    pub fn height(&self, point: Vec3) -> f64 {
        (point - self.corners()[0]).dot(self.normal)
    }

    /// Each corner's vertex, with its share in a point of the facet.
    fn shares(&self, point: Vec3) -> impl Iterator<Item = (usize, f64)> {
        let [a, b, c] = self.corners().map(|corner| corner - point);
        let areas = [b.cross(c), c.cross(a), a.cross(b)];
        let areas = areas.map(|area| area.dot(self.normal).max(f64::MIN_POSITIVE));
        let total: f64 = areas.iter().sum();
        self.triangle
            .into_iter()
            .zip(areas)
            .map(move |(vertex, area)| (vertex as usize, area / total))
    }

    /// The normal of the true surface.
    pub fn normal_at(&self, point: Vec3) -> Vec3 {
        if !self.is_curved() {
            return self.normal;
        }
        let blend = self.shares(point).map(|(vertex, share)| self.patch.normals[vertex] * share);
        blend.sum::<Vec3>().normalize_or(self.normal)
    }

    pub fn value_at(&self, point: Vec3) -> Option<f64> {
        self.shares(point).map(|(vertex, share)| Some(self.patch.values.get(vertex)? * share)).sum()
    }
}

impl<'a> SourceFaces<'a> {
    pub fn new(origin: Vec3, nudge: f64, plain: Option<Coloring>) -> Self {
        Self { faces: Vec::new(), origin, nudge, plain, surfaces: 0 }
    }

    /// The body as the library's solid, with every face moved outward by `growth`.
    pub fn add(
        &mut self,
        body: &'a Body,
        growth: f64,
        tool: bool,
        builder: &ModelBuilder,
    ) -> Result<Manifold, Fault> {
        let mut mesh = MeshGLP::<f64, u32> {
            num_prop: 3,
            tolerance: self.nudge * LIBRARY_TOLERANCE,
            ..Default::default()
        };
        let (mut welder, mut nudges) = (Welder::default(), Vec::new());
        for patch in &body.patches {
            self.surfaces += 1;
            let hatched = builder.hatched.binary_search(&patch.part).is_ok();
            let lends = !hatched && patch.values.is_empty();
            let borrows = tool && lends && builder.model.look(patch.part).fill == self.plain;
            let welded: Vec<u32> = patch.positions.iter().map(|&at| welder.index(at)).collect();
            nudges.resize(welder.positions.len(), Nudge::default());
            for (index, &triangle) in patch.triangles.iter().enumerate() {
                let mut face = SourceFace {
                    patch,
                    surface: self.surfaces,
                    triangle,
                    number: self.faces.len(),
                    slack: patch.slack.get(index).copied().unwrap_or_default(),
                    normal: area_vector(&patch.positions, triangle),
                    tool,
                    borrows,
                    lends,
                };
                let [a, b, c] = face.corners();
                let sliver =
                    face.normal.length() <= SLIVER * self.nudge * (a.distance(b) + a.distance(c));
                face.normal = if sliver { Vec3::ZERO } else { face.normal.normalize() };
                let corners = triangle.map(|vertex| welded[vertex as usize]);
                corners.iter().for_each(|&vertex| nudges[vertex as usize].add(face.normal, growth));
                mesh.tri_verts.extend(corners);
                mesh.face_id.push(self.number(face));
            }
        }
        for (position, nudge) in welder.positions.iter().zip(nudges) {
            let moved = nudge.solve().clamp_length_max(LONGEST_MITRE * growth.abs());
            mesh.vert_properties.extend((position - self.origin + moved).to_array());
        }
        let solid = Manifold::from_mesh_glp(&mesh);
        match solid.status() {
            Error::NoError => Ok(solid),
            _ => Err(Fault::new("one of these solids is not watertight, so it cannot be combined")),
        }
    }

    /// Consecutive triangles of one flat face share a number, which lets the library merge them.
    fn number(&mut self, face: SourceFace<'a>) -> u32 {
        let continues = self.faces.last().is_some_and(|last| {
            last.surface == face.surface
                && !face.is_curved()
                && face.patch.values.is_empty()
                && last.normal.dot(face.normal) > 0.5
                && face.corners().iter().all(|&at| last.height(at).abs() < COPLANAR * self.nudge)
        });
        if !continues {
            self.faces.push(face);
        }
        self.faces.len() as u32 - 1
    }
}
