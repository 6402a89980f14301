//! Joins a file's polygons into connected triangles, with no cracks, slivers or copies.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::read::Soup;
use crate::base::geometry::{Bounds, Vec3};
use crate::base::parallel;
use crate::base::triangles::edges::{Edges, ends, far_corner};
use crate::base::triangles::polygon::{area_vector, fan, fill, ring_area_vector, turned};
use crate::base::triangles::{Groups, PointTree, Welder};

/// A triangle thinner than this fraction of the mesh has no trustworthy normal.
const SLIVER: f64 = 1e-6;
/// Borders this close, as a fraction of the mesh, are one. Text files often round to six digits.
const CRACK: f64 = 1e-5;
/// Mending one side of a triangle can leave work on its other two.
const STITCHING_ROUNDS: usize = 3;

pub struct Triangles {
    pub positions: Vec<Vec3>,
    pub corners: Vec<[u32; 3]>,
    /// Which of the file's polygons each triangle is part of.
    pub polygons: Vec<u32>,
    pub edges: Edges,
}

/// The distinct positions that are used, and which of them each corner is at.
fn welded(soup: &Soup) -> (Vec<Vec3>, Cow<'_, [u32]>) {
    if soup.is_welded {
        return (soup.positions.clone(), Cow::Borrowed(&soup.corners));
    }
    let mut welder = Welder::with_capacity(soup.positions.len());
    let mut known = vec![None; soup.positions.len()];
    let vertex = |&corner: &u32| {
        *known[corner as usize].get_or_insert_with(|| welder.index(soup.positions[corner as usize]))
    };
    let vertices = soup.corners.iter().map(vertex).collect();
    (welder.positions, vertices)
}

impl Triangles {
    pub fn split(soup: &Soup) -> Self {
        let (positions, vertices) = welded(soup);
        let (mut corners, mut polygons) =
            (Vec::with_capacity(soup.ends.len()), Vec::with_capacity(soup.ends.len()));
        let (mut ring, mut start) = (Vec::new(), 0);
        for (polygon, &end) in (0..).zip(&soup.ends) {
            ring.clear();
            ring.extend_from_slice(&vertices[start..end as usize]);
            start = end as usize;
            // A polygon that is listed twice is then split alike, wherever each listing starts.
            let least = (0..ring.len()).min_by_key(|&at| ring[at]).unwrap_or_default();
            if let [a, b, c] = ring[..]
                && (a != b && b != c && c != a)
            {
                corners.push(turned([a, b, c], least));
                polygons.push(polygon);
                continue;
            }
            ring.rotate_left(least);
            ring.dedup();
            let first = ring[0];
            ring.pop_if(|last| *last == first);
            let normal = (ring.len() > 3).then(|| ring_area_vector(&positions, &ring));
            match normal.and_then(Vec3::try_normalize) {
                Some(normal) => fill(&positions, &[&ring], normal, &mut corners),
                None => corners.extend(fan(&ring)),
            }
            polygons.resize(corners.len(), polygon);
        }
        Self { positions, corners, polygons, edges: Edges::of(&[], 0) }
    }

    pub fn mend(&mut self) {
        let size = Bounds::of(self.positions.iter().copied()).size().length();
        self.drop_slivers(SLIVER * size);
        if self.close_gaps(CRACK * size) {
            self.drop_slivers(SLIVER * size);
        }
        self.drop_copies();
        for _ in 0..STITCHING_ROUNDS {
            if !self.stitch(CRACK * size) {
                break;
            }
        }
    }

    pub fn link(&mut self) {
        self.edges = Edges::of(&self.corners, self.positions.len());
    }

    pub fn halves(&self) -> std::ops::Range<usize> {
        0..3 * self.corners.len()
    }

    pub fn ends(&self, half: usize) -> [u32; 2] {
        ends(&self.corners, half)
    }

    #[inline]
    pub fn points(&self, triangle: usize) -> [Vec3; 3] {
        let [a, b, c] = self.corners[triangle];
        [self.positions[a as usize], self.positions[b as usize], self.positions[c as usize]]
    }

    pub fn area_vector(&self, triangle: usize) -> Vec3 {
        area_vector(&self.positions, self.corners[triangle])
    }

    /// What `work` gives for each triangle.
    pub fn each_triangle<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        parallel::tabulate(self.corners.len(), self.is_large(), work)
    }

    /// Whether going through it takes longer than starting threads does.
    pub fn is_large(&self) -> bool {
        self.corners.len() > 10_000
    }

    fn remove(&mut self, unwanted: &[bool]) {
        let mut flags = unwanted.iter().chain(unwanted);
        self.corners.retain(|_| flags.next() == Some(&false));
        self.polygons.retain(|_| flags.next() == Some(&false));
        self.link();
    }

    /// The cracks that this leaves are closed with the others.
    fn drop_slivers(&mut self, height: f64) {
        let is_sliver = |triangle: usize| {
            let [a, b, c] = self.points(triangle);
            let base = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
            self.area_vector(triangle).length_squared() <= height * height * base
        };
        self.remove(&self.each_triangle(is_sliver));
    }

    fn border_vertices(&self) -> Vec<u32> {
        let borders = self.halves().filter(|&half| self.edges.is_border(half));
        let mut vertices: Vec<u32> = borders.flat_map(|half| self.ends(half)).collect();
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }

    fn tree_of(&self, vertices: &[u32]) -> PointTree {
        PointTree::new(vertices.iter().map(|&vertex| (self.positions[vertex as usize], vertex)))
    }

    /// Welds border vertices that nearly coincide, and says whether there were any.
    fn close_gaps(&mut self, gap: f64) -> bool {
        let vertices = self.border_vertices();
        if vertices.is_empty() {
            return false;
        }
        let tree = self.tree_of(&vertices);
        let mut targets = FxHashMap::default();
        for &vertex in &vertices {
            if !targets.contains_key(&vertex) {
                let near = Bounds::of([self.positions[vertex as usize]]).grown(gap);
                tree.within(&near, &mut |_, other| {
                    if other > vertex {
                        targets.entry(other).or_insert(vertex);
                    }
                });
            }
        }
        for corner in self.corners.as_flattened_mut() {
            *corner = *targets.get(corner).unwrap_or(corner);
        }
        !targets.is_empty()
    }

    /// Keeps one copy of each triangle, and none of a wall that two touching solids both list.
    fn drop_copies(&mut self) {
        let mut copies = vec![false; self.corners.len()];
        let mut two_sided = copies.clone();
        for half in self.halves() {
            let other = self.edges.next_around(half);
            if half < other && far_corner(&self.corners, half) == far_corner(&self.corners, other) {
                copies[other / 3] = true;
                two_sided[half / 3] |= self.ends(half) != self.ends(other);
            }
        }
        if !copies.contains(&true) {
            return;
        }
        let two_sided: Vec<bool> =
            two_sided.iter().zip(&copies).filter(|t| !t.1).map(|t| *t.0).collect();
        self.remove(&copies);
        let patches = self.patches();
        let mut joins_others = vec![false; patches.len()];
        let mut stands_alone = joins_others.clone();
        for half in self.halves() {
            let patch = patches[half / 3] as usize;
            stands_alone[patch] |= !two_sided[half / 3] || self.edges.is_border(half);
            joins_others[patch] |= self.edges.ring(half).take(3).any(|other| !two_sided[other / 3]);
        }
        let is_wall = |&patch: &u32| joins_others[patch as usize] && !stands_alone[patch as usize];
        self.remove(&patches.iter().map(is_wall).collect::<Vec<_>>());
    }

    /// For each triangle, the first one that it reaches across edges where just two meet.
    fn patches(&self) -> Vec<u32> {
        let mut patches = Groups::new(self.corners.len());
        for half in self.halves() {
            patches.join(half / 3, self.edges.twin(half).unwrap_or(half) / 3);
        }
        patches.names()
    }

    /// Splits border edges at the border vertices that lie on them, and says whether any did.
    fn stitch(&mut self, gap: f64) -> bool {
        let tree = self.tree_of(&self.border_vertices());
        let count = self.corners.len();
        for triangle in 0..count {
            let borders =
                (3 * triangle..3 * triangle + 3).filter(|&half| self.edges.is_border(half));
            let mut found = borders.map(|half| (half, self.junctions(half, &tree, gap)));
            let Some((half, between)) = found.find(|(_, between)| !between.is_empty()) else {
                continue;
            };
            drop(found);
            let ([from, to], apex) = (self.ends(half), far_corner(&self.corners, half));
            let stops = [&between[..], &[to]].concat();
            self.corners[triangle] = [apex, from, stops[0]];
            self.corners.extend(stops.windows(2).map(|pair| [apex, pair[0], pair[1]]));
            self.polygons.resize(self.corners.len(), self.polygons[triangle]);
        }
        if self.corners.len() > count {
            self.link();
        }
        self.corners.len() > count
    }

    /// The vertices along a half-edge, in order.
    fn junctions(&self, half: usize, tree: &PointTree, gap: f64) -> Vec<u32> {
        let [from, to] = self.ends(half).map(|vertex| self.positions[vertex as usize]);
        let (heading, length) = (to - from).normalize_and_length();
        let mut found = Vec::new();
        tree.within(&Bounds::of([from, to]).grown(gap), &mut |at, vertex| {
            let along = (at - from).dot(heading);
            let on_edge = along > gap / 2.0
                && along < length - gap / 2.0
                && at.distance(from + heading * along) < gap;
            if on_edge && vertex != far_corner(&self.corners, half) {
                found.push((along, vertex));
            }
        });
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found.into_iter().map(|(_, vertex)| vertex).collect()
    }
}
