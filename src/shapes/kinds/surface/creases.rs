//! Makes a function's creases edges of its mesh, with a normal for each side.
//!
//! An edge that crosses a crease is split there. Where creases curve or meet, the triangles beside
//! them are split further, until each lies on one smooth piece of the surface.

use rustc_hash::FxHashMap;

use super::field::{Field, JOIN};
use super::kinks::{LEAST_TURN, Spot, spread};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::triangles::polygon::{sides, split_sides};
use crate::shapes::sampling::mesh::SampledMesh;

const PASSES: usize = 16;
/// No pass begins once this many vertices have been added.
const MOST_VERTICES: usize = 60_000;
/// The longest chord of a curved crease, in pixels.
const CHORD: f64 = 3.0;
/// Where creases meet, no edge shorter than this many pixels is halved.
const SHORTEST: f64 = 0.2;
/// The sides of a sharp vertex begin this far from it in the unit square, which is a few hundredths
/// of a pixel. An edge that leaves along a crease may cross it again until then.
const ASIDE: f64 = 1e-4;
/// Where an edge is tested for running along a crease. Others often cross it just at its middle.
const OFF_CENTER: f64 = 0.47;

type Edge = [u32; 2];

struct Cutter<'a> {
    field: &'a Field<'a>,
    mesh: &'a mut SampledMesh,
    /// For each vertex, if it has been looked at.
    spots: Vec<Option<Spot>>,
    /// The vertex, if any, that splits each edge that has been looked at.
    splits: FxHashMap<Edge, Option<u32>>,
}

pub fn cut(mesh: &mut SampledMesh, field: &Field) {
    let first_count = mesh.positions.len();
    let mut cutter =
        Cutter { field, mesh, spots: vec![None; first_count], splits: FxHashMap::default() };
    let mut open = cutter.mesh.triangles.clone();
    open.retain(|corners| edges(corners).any(|edge| cutter.may_cross(edge)));
    for _ in 0..PASSES {
        if open.is_empty() || cutter.spots.len() - first_count > MOST_VERTICES {
            break;
        }
        let first_new = cutter.spots.len();
        open.iter().flat_map(edges).for_each(|edge| cutter.judge(edge));
        open.iter().for_each(|corners| cutter.halve_if_mixed(corners));
        open = cutter.split(first_new);
    }
    for index in 0..cutter.mesh.triangles.len() {
        let corners = cutter.mesh.triangles[index];
        for corner in (0..3).filter(|&corner| cutter.is_shared(corners[corner])).collect::<Vec<_>>()
        {
            let normal = cutter.normal_within(corners[corner], &corners);
            cutter.mesh.sharp_corners.push((3 * index + corner, normal));
        }
    }
}

fn edges(corners: &[u32; 3]) -> impl Iterator<Item = Edge> {
    sides(corners).map(|[a, b]| [a.min(b), a.max(b)])
}

impl Cutter<'_> {
    fn place(&self, vertex: u32) -> Vec2 {
        self.mesh.parameters[vertex as usize]
    }

    fn pixels(&self, edge: Edge) -> f64 {
        let [a, b] = edge.map(|end| self.mesh.positions[end as usize]);
        a.distance(b) / self.field.pixel
    }

    /// Such an edge may be joined to another, and must be split just as that one is.
    fn ends_a_range(&self, edge: Edge) -> bool {
        let [a, b] = edge.map(|end| self.place(end));
        (0..2).any(|axis| a[axis] == b[axis] && (a[axis] == 0.0 || a[axis] == 1.0))
    }

    /// Normals that come from neighbouring samples show half of a crease between them, or more.
    fn may_cross(&self, edge: Edge) -> bool {
        let [a, b] = edge.map(|end| self.mesh.normals[end as usize]);
        a.distance(b) > LEAST_TURN / 2.0 || self.ends_a_range(edge)
    }

    /// Also corrects a normal that came from samples across a crease.
    fn look_at(&mut self, vertex: u32) {
        if self.spots[vertex as usize].is_none() {
            let spot = self.field.spot(self.place(vertex));
            if let Spot::Smooth(normal) = spot {
                self.mesh.normals[vertex as usize] = normal;
            }
            self.spots[vertex as usize] = Some(spot);
        }
    }

    /// Whether the triangles round a vertex may have different normals there.
    fn is_shared(&self, vertex: u32) -> bool {
        matches!(self.spots[vertex as usize], Some(Spot::Sharp(_) | Spot::Pole))
    }

    fn judge(&mut self, edge: Edge) {
        if self.splits.contains_key(&edge) {
            return;
        }
        edge.into_iter().for_each(|end| self.look_at(end));
        let vertex = self.place_to_split(edge).and_then(|place| self.add_vertex(place, edge));
        self.splits.insert(edge, vertex);
    }

    fn place_to_split(&self, edge: Edge) -> Option<Vec2> {
        let [from, to] = edge.map(|end| self.place(end));
        let is_chord = edge.iter().all(|&end| self.is_shared(end));
        let is_smooth_within =
            || matches!(self.field.spot(from + (to - from) * OFF_CENTER), Spot::Smooth(_));
        if self.pixels(edge) <= JOIN || (is_chord && !is_smooth_within()) {
            return None;
        }
        let start = |end: u32, other: Vec2| match self.is_shared(end) {
            true => self.beside(end, other),
            false => Some((self.place(end), self.mesh.normals[end as usize])),
        };
        let ends = start(edge[0], to).zip(start(edge[1], from));
        let ends = ends.filter(|(first, last)| (last.0 - first.0).dot(to - from) > 0.0);
        let is_too_long = is_chord && self.pixels(edge) > CHORD && !self.ends_a_range(edge);
        (ends.and_then(|(first, last)| self.field.kink([first, last])))
            .or(is_too_long.then(|| from.midpoint(to)))
    }

    /// The first smooth place on the way from a sharp vertex to another place, and its normal.
    fn beside(&self, vertex: u32, toward: Vec2) -> Option<(Vec2, Vec3)> {
        let (start, run) = (self.place(vertex), toward - self.place(vertex));
        let shares = std::iter::successors(Some(ASIDE / run.length()), |share| Some(share * 4.0));
        let places = shares.take_while(|&share| share < 1.0).map(|share| start + run * share);
        places.chain([toward]).find_map(|place| match self.field.spot(place) {
            Spot::Smooth(normal) => Some((place, normal)),
            _ => None,
        })
    }

    fn add_vertex(&mut self, place: Vec2, edge: Edge) -> Option<u32> {
        let point = self.field.point(place)?;
        let [a, b] = edge.map(|end| end as usize);
        // The edge may be a chord of a jump, with its middle on the far side.
        let off_end = |end: usize| point.distance(self.mesh.positions[end]) / self.field.pixel;
        let on_rim = self.mesh.on_rim[a] && self.mesh.on_rim[b];
        if on_rim && !self.ends_a_range(edge) && off_end(a).min(off_end(b)) > self.pixels(edge) {
            return None;
        }
        let vertex = self.mesh.add_vertex(point, self.mesh.normals[a], place, on_rim);
        self.spots.push(None);
        self.look_at(vertex);
        Some(vertex)
    }

    /// Halves the sides of a triangle that touches a crease and is not all on one side of it.
    fn halve_if_mixed(&mut self, corners: &[u32; 3]) {
        let turns = corners.iter().filter_map(|&corner| match self.spots[corner as usize] {
            Some(Spot::Sharp(turn)) => Some(turn),
            _ => None,
        });
        let Some(turn) = turns.reduce(f64::min) else { return };
        if edges(corners).any(|edge| self.splits[&edge].is_some() || self.pixels(edge) <= JOIN) {
            return;
        }
        let normals = corners.map(|corner| self.normal_within(corner, corners));
        if spread(&normals) > (turn / 2.0).max(2.0 * LEAST_TURN) {
            for edge in edges(corners) {
                if self.pixels(edge) > SHORTEST && !self.ends_a_range(edge) {
                    let middle = self.place(edge[0]).midpoint(self.place(edge[1]));
                    let vertex = self.add_vertex(middle, edge);
                    self.splits.insert(edge, vertex);
                }
            }
        }
    }

    /// Splits the triangles at the vertices from `first_new` on, and returns the parts.
    fn split(&mut self, first_new: usize) -> Vec<[u32; 3]> {
        let mut is_end = vec![false; first_new];
        let pending = self.splits.iter().filter(|(_, middle)| middle.is_some());
        pending.flat_map(|(edge, _)| edge).for_each(|&end| is_end[end as usize] = true);
        let SampledMesh { triangles, parameters, .. } = self.mesh;
        let length =
            |a: u32, b: u32| parameters[a as usize].distance_squared(parameters[b as usize]);
        let mut parts = Vec::new();
        triangles.retain(|&corners| {
            let [a, b, c] = corners;
            let middle = |[a, b]: Edge| {
                let may_be_split = is_end[a as usize] && is_end[b as usize];
                *may_be_split.then(|| self.splits.get(&[a.min(b), a.max(b)]))??
            };
            let middles = [[a, b], [b, c], [c, a]].map(middle);
            if middles != [None; 3] {
                split_sides(corners, middles, length, &mut parts);
            }
            middles == [None; 3]
        });
        triangles.extend(&parts);
        self.splits.retain(|_, middle| middle.is_none());
        parts
    }

    /// The normal at a corner, on the triangle's side of any crease.
    fn normal_within(&self, vertex: u32, corners: &[u32; 3]) -> Vec3 {
        let own = self.mesh.normals[vertex as usize];
        if !self.is_shared(vertex) {
            return own;
        }
        // A side crosses no crease, but the middle of a sliver may lie beyond a curved one.
        let toward = match corners.iter().find(|&&corner| !self.is_shared(corner)) {
            Some(&corner) => self.place(corner),
            None => corners.iter().map(|&corner| self.place(corner)).sum::<Vec2>() / 3.0,
        };
        self.beside(vertex, toward).map_or(own, |(_, normal)| normal)
    }
}
