//! How a skin's triangles are joined, and the three ways to change that.

use smallvec::SmallVec;

use super::{EDGE_TOLERANCE, FINEST_TOLERANCE, Field, LAYER_SHARE, Metric, Skin, Vertex};
use crate::base::triangles::polygon::turned;
use crate::model::RULED_TOLERANCE;
use crate::scene::Draft;

/// In the place of a triangle that has been removed.
pub const GONE: [u32; 3] = [u32::MAX; 3];

/// In pixels. Following a layer that is thinner than this would take too many vertices.
const LEAST_LEEWAY: f64 = 1e-4;

pub type Neighbours = SmallVec<[u32; 12]>;

impl<'a> Skin<'a> {
    pub fn new(draft: &Draft, field: &'a Field, metric: Metric, is_sheet: bool) -> Self {
        let count = draft.crossings.len();
        let side = (0..3).map(|axis| metric.to_pixels.col(axis).length()).fold(f64::MAX, f64::min);
        let leeway =
            draft.thickness.map_or(f64::MAX, |it| (LAYER_SHARE * it * side).max(LEAST_LEEWAY));
        let mut skin = Self {
            field,
            metric,
            is_sheet,
            has_creases: false,
            leeway,
            tolerance: leeway.clamp(FINEST_TOLERANCE, EDGE_TOLERANCE),
            rim_tolerance: if is_sheet { RULED_TOLERANCE } else { leeway.min(RULED_TOLERANCE) },
            vertices: draft.crossings.iter().map(|&it| Vertex::new(it, &metric)).collect(),
            triangles: Vec::with_capacity(draft.cells.len()),
            fans: vec![SmallVec::new(); count],
            is_fresh: vec![true; count],
        };
        draft.cells.iter().for_each(|&cell| skin.add(cell));
        skin
    }

    pub fn vertex(&self, number: u32) -> &Vertex {
        &self.vertices[number as usize]
    }

    pub fn length(&self, [from, to]: [u32; 2]) -> f64 {
        self.vertex(from).point.distance(self.vertex(to).point)
    }

    /// The other two corners of each triangle round a vertex, anticlockwise.
    pub fn fan(&self, vertex: u32) -> impl Iterator<Item = [u32; 2]> + Clone {
        self.fans[vertex as usize].iter().map(move |&number| {
            match self.triangles[number as usize] {
                [a, b, c] if a == vertex => [b, c],
                [a, b, c] if b == vertex => [c, a],
                [a, b, _] => [a, b],
            }
        })
    }

    pub fn neighbours(&self, vertex: u32) -> Neighbours {
        let mut all: Neighbours = self.fan(vertex).map(|it| it[0]).collect();
        if self.vertex(vertex).walls != 0 {
            let last = self.fan(vertex).map(|it| it[1]).find(|it| !all.contains(it));
            all.extend(last);
        }
        all
    }

    /// The corner opposite an edge, on its left and on its right.
    pub fn wings(&self, [from, to]: [u32; 2]) -> [Option<u32>; 2] {
        let mut wings = [None; 2];
        for [next, last] in self.fan(from) {
            if next == to {
                wings[0] = Some(last);
            } else if last == to {
                wings[1] = Some(next);
            }
        }
        wings
    }

    /// Each edge that has a fresh end, once. No vertex is fresh afterwards.
    pub fn take_fresh_edges(&mut self) -> Vec<[u32; 2]> {
        let mut edges = Vec::new();
        for from in (0..self.vertices.len() as u32).filter(|&it| self.is_fresh[it as usize]) {
            let is_ours = |&to: &u32| from < to || !self.is_fresh[to as usize];
            edges.extend(self.neighbours(from).into_iter().filter(is_ours).map(|to| [from, to]));
        }
        self.is_fresh.fill(false);
        edges
    }

    /// Whether an edge runs along a border or a crease.
    pub fn is_rim(&self, edge @ [from, to]: [u32; 2]) -> bool {
        let [a, b] = edge.map(|end| self.vertex(end));
        if a.walls & b.walls == 0 && !(a.is_sharp() && b.is_sharp()) {
            return false;
        }
        let [Some(left), Some(right)] = self.wings(edge) else { return true };
        self.side_in([from, to, left]) != self.side_in([from, right, to])
    }

    /// Which of the normals of a triangle's first corner belongs to it.
    pub fn side_in(&self, triangle: [u32; 3]) -> usize {
        let [a, b, c] = triangle.map(|corner| self.vertex(corner));
        if !a.is_sharp() {
            return 0;
        }
        let facet = (b.point - a.point).cross(c.point - a.point).normalize_or_zero();
        let fit = |&side: &usize| {
            let normal = a.sides[side];
            b.agreement(normal) + c.agreement(normal) + facet.dot(normal) / 4.0
        };
        (0..a.sides.len()).max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(0)
    }

    fn add(&mut self, triangle: [u32; 3]) {
        for corner in triangle {
            self.fans[corner as usize].push(self.triangles.len() as u32);
            self.is_fresh[corner as usize] = true;
        }
        self.triangles.push(triangle);
    }

    /// Removes the triangle on the left of an edge.
    fn remove(&mut self, [from, to]: [u32; 2]) {
        let Some(nth) = self.fan(from).position(|it| it[0] == to) else { return };
        let number = self.fans[from as usize][nth];
        for corner in std::mem::replace(&mut self.triangles[number as usize], GONE) {
            self.fans[corner as usize].retain(|it| *it != number);
            self.is_fresh[corner as usize] = true;
        }
    }

    fn add_vertex(&mut self, vertex: Vertex) -> u32 {
        self.vertices.push(vertex);
        self.fans.push(SmallVec::new());
        self.is_fresh.push(true);
        self.vertices.len() as u32 - 1
    }

    pub fn split(&mut self, edge @ [from, to]: [u32; 2], vertex: Vertex) {
        let (wings, middle) = (self.wings(edge), self.add_vertex(vertex));
        for (wing, [from, to]) in wings.into_iter().zip([[from, to], [to, from]]) {
            if let Some(wing) = wing {
                self.remove([from, to]);
                self.add([from, middle, wing]);
                self.add([middle, to, wing]);
            }
        }
    }

    pub fn split_triangle(&mut self, triangle: [u32; 3], vertex: Vertex) -> u32 {
        let middle = self.add_vertex(vertex);
        self.remove([triangle[0], triangle[1]]);
        for [from, to, _] in [0, 1, 2].map(|turn| turned(triangle, turn)) {
            self.add([from, to, middle]);
        }
        middle
    }

    /// Whether two vertices could have a new edge between them.
    pub fn may_join(&self, ends @ [a, b]: [u32; 2]) -> bool {
        self.vertex(a).walls & self.vertex(b).walls == 0 && self.wings(ends) == [None; 2]
    }

    /// Joins an edge's wings instead of its ends.
    pub fn flip(&mut self, [from, to]: [u32; 2], [left, right]: [u32; 2]) {
        self.remove([from, to]);
        self.remove([to, from]);
        self.add([from, right, left]);
        self.add([to, left, right]);
    }

    /// Moves the start of an edge onto its end.
    pub fn collapse(&mut self, [from, to]: [u32; 2]) {
        self.remove([from, to]);
        self.remove([to, from]);
        for number in std::mem::take(&mut self.fans[from as usize]) {
            for corner in &mut self.triangles[number as usize] {
                *corner = if *corner == from { to } else { *corner };
                self.is_fresh[*corner as usize] = true;
            }
            self.fans[to as usize].push(number);
        }
    }
}
