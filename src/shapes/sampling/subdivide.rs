//! Adds samples where a value changes faster than a shape's own samples can follow.

use rustc_hash::FxHashMap;

use super::breaks::Sample;
use super::mesh::SampledMesh;
use super::noise::{Extent, is_noise};
use crate::base::color::Colormap;
use crate::base::geometry::{Vec2, Vec3};
use crate::base::triangles::polygon::split_sides;

/// In pixels. A wave could hide between the ends and the middle of a longer edge, and a shorter one
/// is not worth splitting.
const LONGEST: f64 = 12.0;
const SHORTEST: f64 = 0.7;
/// How far a colour may be from its place in the map: a sixth of a band.
pub const COLOR_TOLERANCE: f64 = 1.0 / (6 * Colormap::BANDS) as f64;
/// Enough to halve the side of a large canvas down to a pixel.
const HALVINGS: u32 = 12;
/// No pass starts once this many samples have been added.
const MOST_ADDED: usize = 60_000;

/// A side of a triangle, as it is judged.
pub struct Edge {
    /// In pixels.
    length: f64,
    /// The parameters of its middle.
    pub place: Vec2,
    /// At one end, in the middle and at the other end.
    pub values: [f64; 3],
    /// The change in value for each pixel straight up the triangle.
    pub slope: f64,
    /// It may lie along a border, a join or a jump.
    pub is_on_rim: bool,
}

impl Edge {
    pub fn is_long(&self) -> bool {
        self.length > LONGEST
    }

    /// Whether it needs a vertex in the middle, if its values are places in a colour map.
    pub fn misses_colors(&self) -> bool {
        let is_past = |is_past: fn(f64) -> bool| self.values.into_iter().all(is_past);
        let is_off_key = is_past(|place| place < 0.0) || is_past(|place| place > 1.0);
        // The two sides of a seam must be split alike, whatever their values.
        self.is_long() || (self.error() > COLOR_TOLERANCE && !self.is_on_rim && !is_off_key)
    }

    /// How far the middle's value is from what the ends give it.
    pub fn error(&self) -> f64 {
        (self.values[1] - self.values[0].midpoint(self.values[2])).abs()
    }
}

/// Halves each edge that `misfits`, leaving the facets where they are. `values` has one
/// for each vertex, and `value_at` takes parameters and a position.
pub fn subdivide(
    mesh: &mut SampledMesh,
    values: &mut Vec<f64>,
    pixel: f64,
    value_at: impl Fn(Vec2, Vec3) -> f64,
    misfits: impl Fn(&Edge) -> bool,
) {
    let (first_count, mut fresh) = (values.len(), 0);
    let key = |a: u32, b: u32| (a.min(b), a.max(b));
    let mut middle_values = FxHashMap::default();
    for _ in 0..HALVINGS {
        let (count, mut middles) = (values.len(), FxHashMap::default());
        let mut is_touched = vec![false; count];
        let triangles = std::mem::take(&mut mesh.triangles);
        for &[a, b, c] in triangles.iter().filter(|it| it.iter().any(|&at| at as usize >= fresh)) {
            let slope =
                slope([a, b, c].map(|at| (mesh.positions[at as usize], values[at as usize])));
            for edge in [key(a, b), key(b, c), key(c, a)] {
                let [from, to] = [edge.0 as usize, edge.1 as usize];
                let length = mesh.positions[from].distance(mesh.positions[to]) / pixel;
                if length < SHORTEST || middles.contains_key(&edge) {
                    continue;
                }
                let place = mesh.parameters[from].midpoint(mesh.parameters[to]);
                let point = mesh.positions[from].midpoint(mesh.positions[to]);
                let middle: f64 =
                    *middle_values.entry(edge).or_insert_with(|| value_at(place, point));
                let is_on_rim = mesh.on_rim[from] && mesh.on_rim[to];
                let ends = [values[from], middle, values[to]];
                let judged = Edge { length, place, values: ends, slope: slope * pixel, is_on_rim };
                if middle.is_finite() && misfits(&judged) {
                    let normal = (mesh.normals[from] + mesh.normals[to]).normalize_or(Vec3::Z);
                    middles.insert(edge, mesh.add_vertex(point, normal, place, is_on_rim));
                    values.push(middle);
                    is_touched[from] = true;
                }
            }
        }
        for corners @ [a, b, c] in triangles {
            let middle = |(from, to): (u32, u32)| {
                is_touched[from as usize].then(|| middles.get(&(from, to)).copied())?
            };
            let length = |from: u32, to: u32| {
                mesh.positions[from as usize].distance_squared(mesh.positions[to as usize])
            };
            let middles = [key(a, b), key(b, c), key(c, a)].map(middle);
            split_sides(corners, middles, length, &mut mesh.triangles);
        }
        if middles.is_empty() || values.len() - first_count > MOST_ADDED {
            break;
        }
        fresh = count;
    }
}

fn slope([(a, at_a), (b, at_b), (c, at_c)]: [(Vec3, f64); 3]) -> f64 {
    ((c - a) * (at_b - at_a) - (b - a) * (at_c - at_a)).length() / (b - a).cross(c - a).length()
}

/// Whether a place in a colour map, as a function on 0..1, is noise.
pub fn is_speckled(place_at: &dyn Fn(f64) -> f64, extent: Extent) -> bool {
    let lifted = |t: f64| Some(Vec3::Z * place_at(t)).filter(|point| point.is_finite());
    is_noise(&lifted, COLOR_TOLERANCE, extent)
}

/// Adds samples to a piece of a curve until its place in a colour map runs evenly between each two.
/// `point_at` and `place_at` take the samples' parameter.
pub fn follow_colors(
    piece: &mut Vec<Sample>,
    pixel: f64,
    point_at: &dyn Fn(f64) -> Vec3,
    place_at: &dyn Fn(f64) -> f64,
) {
    let placed = |sample: Sample| (sample, place_at(sample.0));
    let mut ahead: Vec<_> = piece.drain(..).rev().map(placed).collect();
    let Some(mut from) = ahead.pop() else { return };
    let most = ahead.len() + MOST_ADDED;
    piece.push(from.0);
    while let Some(&to) = ahead.last() {
        let (t, length) = (from.0.0.midpoint(to.0.0), from.0.1.distance(to.0.1) / pixel);
        let may_split = length > SHORTEST && from.0.0 < t && t < to.0.0 && piece.len() < most;
        let middle = may_split.then(|| placed((t, point_at(t))));
        let is_needed = |&((_, point), place): &(Sample, f64)| {
            let error = (place - from.1.midpoint(to.1)).abs();
            point.is_finite() && (length > LONGEST || error > COLOR_TOLERANCE)
        };
        match middle.filter(is_needed) {
            Some(middle) => ahead.push(middle),
            None => {
                ahead.pop();
                piece.push(to.0);
                from = to;
            }
        }
    }
}
