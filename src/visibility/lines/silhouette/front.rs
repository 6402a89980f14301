//! Which part of a patch faces the viewer, and the pieces of that part's boundary.
//!
//! A triangle is divided where its interpolated normal is square to the line of sight, unless the
//! fill would then stand out from the outline. Such a triangle faces one way as a whole, as its
//! facet does. The boundary is unbroken however the two kinds are mixed.

use smallvec::SmallVec;

use crate::base::geometry::Vec3;
use crate::base::triangles::Welder;
use crate::model::Patch;
use crate::view::Projection;

/// A face seen exactly edge-on counts as turned away, whatever rounding says.
const FACING: f64 = 1e-9;

/// An outline may be this many times as far from the facets' own in depth as across the picture.
/// Farther, and it would be on the wrong side of the lines and faces that pass by.
const DEPTH_ALLOWANCE: f64 = 16.0;

/// A point of the boundary: on the edge from a vertex that faces the viewer to one that does not,
/// or on a vertex, which is then named twice.
pub type Joint = (u32, u32);

pub struct Piece {
    pub ends: [Joint; 2],
    /// The triangle whose normals place it, then the one across the edge that it runs along, if it
    /// does, or else the same again.
    pub triangles: [[u32; 3]; 2],
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Smooth,
    /// A whole edge between a front and a back facet.
    Fold,
    /// The same, beside a divided triangle whose facet may stand out from it.
    LooseFold,
}

pub struct Front<'a> {
    pub patch: &'a Patch,
    pub projection: &'a Projection,
    /// Positive at vertices that face the viewer.
    pub facing: Vec<f64>,
    /// It is part of an opaque solid seen from outside, which shows only folds that its normals
    /// point out of.
    pub from_outside: bool,
}

impl<'a> Front<'a> {
    pub fn new(patch: &'a Patch, projection: &'a Projection, from_outside: bool) -> Self {
        let vertices = patch.normals.iter().zip(&patch.positions);
        let facing =
            vertices.map(|(normal, &at)| normal.dot(projection.camera.toward_eye(at)) - FACING);
        Self { patch, projection, facing: facing.collect(), from_outside }
    }

    /// `tolerance` is how many pixels a facet may stand out from the boundary, if that is limited.
    pub fn boundary(&self, tolerance: Option<f64>) -> Vec<Piece> {
        let (mut pieces, mut whole, mut overhanging) = (Vec::new(), Vec::new(), Vec::new());
        // A border is stroked where it is, so even a slight overhang would hide it.
        let on_border = if tolerance.is_some() { self.on_border() } else { Vec::new() };
        let is_whole = |triangle: [u32; 3], most: f64| {
            Some(
                self.overhang(triangle)? >= most
                    || triangle.iter().any(|&at| on_border[at as usize]),
            )
        };
        for (index, &triangle) in self.patch.triangles.iter().enumerate() {
            match tolerance.and_then(|most| is_whole(triangle, most)) {
                Some(true) => {
                    whole.push(index);
                    continue;
                }
                Some(false) => overhanging.extend(triangle),
                None => {}
            }
            if let Some(ends) = self.crossings(triangle) {
                pieces.push(Piece { ends, triangles: [triangle; 2], kind: Kind::Smooth });
            }
        }
        if !whole.is_empty() {
            overhanging.sort_unstable();
            self.add_sides(&whole, &overhanging, &mut pieces);
        }
        pieces
    }

    /// Whether each vertex is on a border or a crease. Round any other, each neighbour comes once
    /// after it and once before.
    fn on_border(&self) -> Vec<bool> {
        let mut unmatched = vec![0; self.facing.len()];
        for &[a, b, c] in &self.patch.triangles {
            unmatched[a as usize] ^= b ^ c;
            unmatched[b as usize] ^= c ^ a;
            unmatched[c as usize] ^= a ^ b;
        }
        unmatched.into_iter().map(|bits| bits != 0).collect()
    }

    fn faces(&self, vertex: u32) -> bool {
        self.facing[vertex as usize] > 0.0
    }

    fn facet_faces(&self, triangle: [u32; 3]) -> bool {
        let [a, b, c] = self.patch.corners(triangle);
        let camera = &self.projection.camera;
        let (area, sight) = ((b - a).cross(c - a), camera.eye().map_or(camera.back, |eye| eye - a));
        let facing = area.dot(sight);
        facing * facing.abs() > FACING * FACING * area.length_squared() * sight.length_squared()
    }

    fn joint(&self, a: u32, b: u32) -> Joint {
        if self.faces(a) { (a, b) } else { (b, a) }
    }

    fn crossings(&self, [a, b, c]: [u32; 3]) -> Option<[Joint; 2]> {
        let (odd, others) = match (self.faces(a) == self.faces(b), self.faces(b) == self.faces(c)) {
            (true, true) => return None,
            (true, false) => (c, [a, b]),
            (false, true) => (a, [b, c]),
            (false, false) => (b, [c, a]),
        };
        Some(others.map(|other| self.joint(odd, other)))
    }

    /// Positive where the surface turns to face the viewer as it comes nearer, so that its normal
    /// points out of the fold.
    pub fn fold(&self, triangle: [u32; 3]) -> f64 {
        let [a, b, c] = triangle.map(|vertex| self.patch.positions[vertex as usize]);
        let [at_a, at_b, at_c] = triangle.map(|vertex| self.facing[vertex as usize]);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let gradient = normal.cross((c - b) * at_a + (a - c) * at_b + (b - a) * at_c);
        gradient.normalize_or_zero().dot(self.projection.camera.toward_eye(a))
    }

    /// How many pixels the part of a facet that its normals put on the wrong side extends across
    /// the outline, or a share of how far it does in depth. `None` if there is no such part.
    fn overhang(&self, triangle: [u32; 3]) -> Option<f64> {
        let faces = self.facet_faces(triangle);
        let wrong = triangle.into_iter().filter(|&vertex| self.faces(vertex) != faces);
        wrong.clone().next()?;
        let joints = wrong
            .map(|vertex| (vertex, vertex))
            .chain(self.crossings(triangle).into_iter().flatten());
        let corners: SmallVec<[(Vec3, Vec3); 4]> = joints.map(|joint| self.at(joint)).collect();
        let origin = corners[0].0;
        let across = self.on_screen(origin, corners.iter().map(|corner| corner.1).sum());
        let extent = |way: Vec3| {
            let offsets = corners.iter().map(|corner| (corner.0 - origin).dot(way));
            let (least, most) = offsets.fold((0.0, 0.0), |(lo, hi), at| (at.min(lo), at.max(hi)));
            most - least
        };
        // Where there is a true surface, the outline is nearer to that than the facets' edges are.
        let depth = match self.patch.surface {
            Some(_) => 0.0,
            None => extent(self.projection.camera.toward_eye(origin)),
        };
        let pixels = corners.iter().map(|corner| self.projection.pixel_size(corner.0));
        Some(extent(across).max(depth / DEPTH_ALLOWANCE) / pixels.fold(f64::INFINITY, f64::min))
    }

    /// Adds the stretches of the `whole` triangles' sides that have front on one hand only.
    /// `overhanging` has, in order, the corners of divided triangles that may stand out a little.
    fn add_sides(&self, whole: &[usize], overhanging: &[u32], pieces: &mut Vec<Piece>) {
        let triangles = &self.patch.triangles;
        let mut is_corner = vec![false; self.facing.len()];
        whole.iter().flat_map(|&at| triangles[at]).for_each(|at| is_corner[at as usize] = true);
        // Sides are matched by position, since a cone's apex is one vertex for each facet.
        let (mut welder, mut sides) = (Welder::default(), Vec::new());
        for (index, &[a, b, c]) in triangles.iter().enumerate() {
            for ends in [[a, b], [b, c], [c, a]] {
                if ends.iter().any(|&end| is_corner[end as usize]) {
                    let mut ends = ends.map(|end| (welder.index(self.vertex(end).0), end));
                    ends.sort_unstable();
                    sides.push((ends.map(|end| end.0), ends.map(|end| end.1), index));
                }
            }
        }
        sides.sort_unstable();
        for &pair in sides.array_windows().filter(|[one, other]| one.0 == other.0) {
            let is_whole = |index: usize| whole.binary_search(&index).is_ok();
            let [(_, [a, b], one), (_, [c, d], other)] =
                if is_whole(pair[0].2) { [pair[1], pair[0]] } else { pair };
            if !is_whole(other) || (a != c && b != d) {
                continue;
            }
            let triangles = [triangles[one], triangles[other]];
            let facets = triangles.map(|triangle| self.facet_faces(triangle));
            let divides_at =
                |vertex| facets[1] != if is_whole(one) { facets[0] } else { self.faces(vertex) };
            let (ends, is_fold) = match (divides_at(a), divides_at(b)) {
                (false, false) => continue,
                (true, true) => ([(a, a), (b, b)], facets[0] != facets[1]),
                (true, false) => ([(a, a), self.joint(a, b)], false),
                (false, true) => ([self.joint(a, b), (b, b)], false),
            };
            let is_loose = |corner| overhanging.binary_search(corner).is_ok();
            let kind = match is_fold {
                false => Kind::Smooth,
                true if triangles.as_flattened().iter().any(is_loose) => Kind::LooseFold,
                true => Kind::Fold,
            };
            pieces.push(Piece { ends, triangles, kind });
        }
    }

    /// How far along its edge a joint is.
    pub fn share(&self, (front, back): Joint) -> f64 {
        let [ahead, behind] = [front, back].map(|vertex| self.facing[vertex as usize]);
        if front == back { 0.0 } else { ahead / (ahead - behind) }
    }

    /// The position and the normal.
    pub fn vertex(&self, index: u32) -> (Vec3, Vec3) {
        (self.patch.positions[index as usize], self.patch.normals[index as usize])
    }

    /// The same at a joint.
    pub fn at(&self, joint: Joint) -> (Vec3, Vec3) {
        let ((a, a_normal), (b, b_normal)) = (self.vertex(joint.0), self.vertex(joint.1));
        let t = self.share(joint);
        (a.lerp(b, t), a_normal.lerp(b_normal, t).normalize_or(a_normal))
    }

    /// The unit vector, square to the line of sight at a point, that looks like `direction`.
    pub fn on_screen(&self, point: Vec3, direction: Vec3) -> Vec3 {
        let camera = &self.projection.camera;
        direction.reject_from_normalized(camera.toward_eye(point)).normalize_or(camera.h)
    }
}
