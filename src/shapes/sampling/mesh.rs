//! Triangles that remember their parameters, and how their edges meet.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::levels::join_directed;
use super::subdivide::COLOR_TOLERANCE;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::base::triangles::chain;
use crate::model::{PartId, Patch, TrueSurface};

/// Normals at a join that agree to about two degrees are one normal.
const SMOOTH_COSINE: f64 = 0.9995;
/// A sealed mesh whose volumes cancel to less than this share is a doubled sheet.
const NO_VOLUME: f64 = 1e-4;
/// At a solid's farthest point in any direction, the normal points that way. A cosine below this
/// shows its inside.
const INSIDE_OUT: f64 = -0.7;

#[derive(Default)]
pub struct SampledMesh {
    /// Vertices that no triangle uses may be anywhere, or not a number.
    pub positions: Vec<Vec3>,
    /// Zero where not yet known.
    pub normals: Vec<Vec3>,
    /// Each vertex's parameters, which are not a number where no grid lines run.
    pub parameters: Vec<Vec2>,
    /// Whether each vertex may lie on a border, a join or a crease.
    pub on_rim: Vec<bool>,
    pub triangles: Vec<[u32; 3]>,
    pub slack: Vec<f32>,
    /// The runs of vertices, in order, that belong to flat faces rather than to the curved surface.
    pub caps: Vec<Range<u32>>,
    /// The corners, counted three to a triangle, that have a normal other than their vertex's.
    pub sharp_corners: Vec<(usize, Vec3)>,
}

/// For each vertex, the one that stands for all those at its position, and the one for all those
/// that share its normal too.
pub struct Welds {
    by_position: Vec<u32>,
    by_normal: Vec<u32>,
}

impl Welds {
    /// Keeps vertices apart whose values differ, as those on the two sides of a seam may.
    pub fn part_where_unlike(&mut self, values: &[f64]) {
        for ((vertex, shared), value) in (0..).zip(&mut self.by_normal).zip(values) {
            if (value - values[*shared as usize]).abs() > COLOR_TOLERANCE {
                *shared = vertex;
            }
        }
    }
}

pub struct Rims {
    /// The polylines along edges that only one triangle has.
    pub borders: Vec<Vec<Vec3>>,
    /// Those along which two welded triangles have different normals.
    pub creases: Vec<Vec<Vec3>>,
    /// There are no borders, and all the triangles wind one way.
    pub sealed: bool,
}

impl SampledMesh {
    pub fn add_vertex(&mut self, position: Vec3, normal: Vec3, place: Vec2, on_rim: bool) -> u32 {
        self.positions.push(position);
        self.normals.push(normal);
        self.parameters.push(place);
        self.on_rim.push(on_rim);
        self.positions.len() as u32 - 1
    }

    /// Joins two rings of `count` vertices, which start at `lower` and `upper`. The triangles face
    /// outward if the rings run anticlockwise seen from the upper one.
    pub fn add_band(&mut self, lower: u32, upper: u32, count: u32) {
        for (this, next) in (0..count - 1).zip(1..) {
            self.triangles.push([lower + this, lower + next, upper + next]);
            self.triangles.push([lower + this, upper + next, upper + this]);
        }
    }

    pub fn transform(&mut self, transform: &Affine) {
        let for_normals = transform.matrix3.inverse().transpose();
        self.positions.iter_mut().for_each(|point| *point = transform.transform_point3(*point));
        self.normals.iter_mut().for_each(|normal| *normal = (for_normals * *normal).normalize());
        if transform.matrix3.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
    }

    /// Drops whole every triangle that has a corner in a hole.
    pub fn without_holes(mut self) -> Self {
        self.triangles.retain(|corners| {
            let whole = corners.iter().all(|&corner| !self.positions[corner as usize].is_nan());
            corners.iter().for_each(|&corner| self.on_rim[corner as usize] |= !whole);
            whole
        });
        self
    }

    /// Gives each vertex without a normal that of the triangles round it, weighted by angle.
    pub fn fill_missing_normals(&mut self) {
        let missing: Vec<bool> = self.normals.iter().map(|&normal| normal == Vec3::ZERO).collect();
        if !missing.contains(&true) {
            return;
        }
        for &[a, b, c] in &self.triangles {
            for corners in [[a, b, c], [b, c, a], [c, a, b]] {
                if missing[corners[0] as usize] {
                    let [here, next, last] = corners.map(|at| self.positions[at as usize]);
                    let (across, along) =
                        ((next - here).cross(last - here), (next - here).dot(last - here));
                    let angle = libm::atan2(across.length(), along);
                    self.normals[corners[0] as usize] += across.normalize_or_zero() * angle;
                }
            }
        }
        for (normal, _) in self.normals.iter_mut().zip(missing).filter(|(_, missing)| *missing) {
            *normal = normal.normalize_or(Vec3::Z);
        }
    }

    /// Gives each sharp corner a vertex of its own. Welding joins those on one side of a crease.
    pub fn part_at_creases(&mut self) {
        for (corner, normal) in std::mem::take(&mut self.sharp_corners) {
            let shared = self.triangles.as_flattened()[corner] as usize;
            let own =
                self.add_vertex(self.positions[shared], normal, self.parameters[shared], true);
            self.triangles.as_flattened_mut()[corner] = own;
        }
    }

    /// Moves rim vertices within `tolerance` of each other together, and drops the triangles that
    /// have no area then.
    pub fn weld(&mut self, tolerance: Option<f64>) -> Welds {
        let own: Vec<u32> = (0..self.positions.len() as u32).collect();
        let mut welds = Welds { by_position: own.clone(), by_normal: own };
        let Some(tolerance) = tolerance else { return welds };
        // Sorted along a direction that no row of vertices is likely to lie across.
        let depth = |at: usize| self.positions[at].dot(Vec3::new(0.4713, 0.5941, 0.6518));
        let rim = (0..self.positions.len()).filter(|&at| self.on_rim[at]);
        let mut rim: Vec<(f64, usize)> = rim.map(|at| (depth(at), at)).collect();
        rim.retain(|(depth, _)| !depth.is_nan());
        rim.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut kept: Vec<(f64, usize)> = Vec::new();
        for (depth, vertex) in rim {
            let mut smooth = None;
            for &(_, other) in
                kept.iter().rev().take_while(|near| depth - near.0 <= 2.0 * tolerance)
            {
                if self.positions[other].distance(self.positions[vertex]) <= tolerance {
                    welds.by_position[vertex] = welds.by_position[other];
                    self.positions[vertex] = self.positions[other];
                    let cosine = self.normals[other].dot(self.normals[vertex]);
                    if cosine.abs() > SMOOTH_COSINE {
                        self.normals[vertex] = self.normals[other] * cosine.signum();
                        smooth = smooth.or((cosine > 0.0).then_some(other));
                    }
                }
            }
            match smooth {
                Some(other) => welds.by_normal[vertex] = other as u32,
                None => kept.push((depth, vertex)),
            }
        }
        let has_area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|at| self.positions[at as usize]);
            a != b && b != c && c != a
        };
        let mut triangles = self.triangles.iter();
        self.slack.retain(|_| triangles.next().is_some_and(has_area));
        self.triangles.retain(has_area);
        welds
    }

    pub fn rims(&self, welds: &Welds) -> Rims {
        let mut sides = Vec::new();
        for &[a, b, c] in &self.triangles {
            for ends in [[a, b], [b, c], [c, a]] {
                if ends.iter().all(|&end| self.on_rim[end as usize]) {
                    sides.push(ends);
                }
            }
        }
        let welded = |ends: [u32; 2]| ends.map(|end| welds.by_position[end as usize]);
        let mut edges: Vec<[u32; 2]> = sides.iter().copied().map(welded).collect();
        let mut uses: FxHashMap<[u32; 2], u32> = FxHashMap::default();
        edges.iter().for_each(|&edge| *uses.entry(edge).or_default() += 1);
        let count = |edge: [u32; 2]| uses.get(&edge).copied().unwrap_or(0);
        let sealed = edges.iter().all(|&[from, to]| count([from, to]) == count([to, from]));
        edges.retain(|&[from, to]| count([from, to]) + count([to, from]) == 1);
        let borders = join_directed(&edges, |vertex| self.positions[vertex as usize]);

        let undirected = |&ends: &[u32; 2]| {
            let [a, b] = welded(ends);
            [a.min(b), a.max(b)]
        };
        sides.sort_unstable_by_key(undirected);
        let creases = sides.chunk_by(|a, b| undirected(a) == undirected(b)).filter_map(|sides| {
            let &[[a, b], [c, d]] = sides else { return None };
            // Across the seam of a one-sided surface, the windings and the normals disagree.
            let (pairs, sign) = match welded([a, b]) == welded([c, d]) {
                true => ([[a, c], [b, d]], -1.0),
                false => ([[a, d], [b, c]], 1.0),
            };
            let is_sharp = |pair: [u32; 2]| {
                let [one, other] = pair.map(|vertex| self.normals[vertex as usize]);
                one.dot(other) * sign < SMOOTH_COSINE
            };
            pairs.into_iter().all(is_sharp).then(|| welded([a, b]))
        });
        Rims { borders, creases: chain(creases.collect(), &self.positions), sealed }
    }

    /// How far the surface that the normals describe bulges from a triangle.
    pub fn sag(&self, [a, b, c]: [u32; 3]) -> f64 {
        let of_edge = |[from, to]: [u32; 2]| {
            let [from, to] = [from as usize, to as usize];
            (self.normals[from] - self.normals[to]).dot(self.positions[from] - self.positions[to])
        };
        of_edge([a, b]).abs().max(of_edge([b, c]).abs()).max(of_edge([c, a]).abs()).max(0.0) / 8.0
    }

    /// Winds a sealed mesh outward. False if it has no volume, or if it may cross itself and part
    /// of it shows its inside.
    pub fn turn_outward(&mut self, crosses_itself: bool) -> bool {
        let used = || self.triangles.iter().flatten().map(|&corner| corner as usize);
        let center = Bounds::of(used().map(|at| self.positions[at])).center();
        let (volume, gross) = self.triangles.iter().fold((0.0, 0.0), |(net, gross), corners| {
            let [a, b, c] = corners.map(|at| self.positions[at as usize] - center);
            let volume = a.dot(b.cross(c));
            (net + volume, gross + volume.abs())
        });
        let ways = Bounds { min: Vec3::new(-1.0, -0.8, -0.6), max: Vec3::new(0.7, 0.9, 1.1) };
        let faces_out = |way: Vec3| {
            let reach = |&at: &usize| self.positions[at].dot(way);
            let farthest = used().max_by(|a, b| reach(a).total_cmp(&reach(b)));
            farthest.is_some_and(|at| {
                self.normals[at].dot(way.normalize()) * volume.signum() > INSIDE_OUT
            })
        };
        let solid = volume.abs() > NO_VOLUME * gross
            && (!crosses_itself || ways.corners().into_iter().all(faces_out));
        if solid && volume < 0.0 {
            self.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
            self.normals.iter_mut().for_each(|normal| *normal = -*normal);
        }
        solid
    }

    /// A patch for the curved `surface`, with smooth joins sharing their vertices, and one for the caps.
    pub fn into_patches(
        self,
        part: PartId,
        values: Vec<f64>,
        welds: &Welds,
        surface: Option<Arc<dyn TrueSurface>>,
    ) -> Vec<Patch> {
        let Self { positions, normals, mut triangles, mut slack, caps, .. } = self;
        let on_cap = |corners: &mut [u32; 3]| {
            let next = caps.partition_point(|cap| cap.end <= corners[0]);
            caps.get(next).is_some_and(|cap| cap.contains(&corners[0]))
        };
        let mut lids = Patch::empty(part);
        if !caps.is_empty() {
            keep(
                &mut slack,
                &triangles.iter_mut().map(|corners| !on_cap(corners)).collect::<Vec<_>>(),
            );
            let flat = triangles.extract_if(.., on_cap).collect();
            lids = Patch { values: values.clone(), ..Patch::new(part, positions.clone(), flat) };
        }
        let curved = Patch { part, positions, normals, values, triangles, slack, surface };
        let patches = [(curved, &welds.by_normal), (lids, &welds.by_position)].into_iter();
        patches
            .filter(|(patch, _)| !patch.triangles.is_empty())
            .map(|(patch, names)| compacted(patch, |at| names[at as usize]))
            .collect()
    }
}

/// The patch with each vertex replaced by the one of its `name`, and without those not in use.
pub fn compacted(mut patch: Patch, name: impl Fn(u32) -> u32) -> Patch {
    let mut used = vec![false; patch.positions.len()];
    for corner in patch.triangles.as_flattened_mut() {
        *corner = name(*corner);
        used[*corner as usize] = true;
    }
    if used.contains(&false) {
        let mut count = 0;
        let renumbered: Vec<u32> = (used.iter())
            .map(|&used| {
                count += u32::from(used);
                count.wrapping_sub(1)
            })
            .collect();
        for corner in patch.triangles.as_flattened_mut() {
            *corner = renumbered[*corner as usize];
        }
        keep(&mut patch.positions, &used);
        keep(&mut patch.normals, &used);
        keep(&mut patch.values, &used);
    }
    patch
}

fn keep<T>(items: &mut Vec<T>, wanted: &[bool]) {
    let mut wanted = wanted.iter();
    items.retain(|_| wanted.next() == Some(&true));
}
