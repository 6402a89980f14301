//! Straight rulings on flat faces, parallel to an edge.

use super::levels::{self, ScalarTriangle};
use super::ruling::{Family, Order, Plate, Ruling};
use crate::base::geometry::Vec3;
use crate::base::triangles::Groups;
use crate::base::triangles::edges::{Edges, ends};
use crate::model::Patch;

/// The cosine of half a degree. Normals that close belong to one plane.
const SAME_PLANE: f64 = 0.999_96;
/// An edge shorter than this share of its face's border is a chord of some curve.
const LEAST_EDGE: f64 = 0.07;
/// How much an edge is preferred for running along each of the shape's own axes. It decides between
/// equal edges, and makes a box's walls upright.
const PREFERENCE: Vec3 = Vec3::new(0.03, 0.07, 0.6);
/// The cosine and sine of the angle between the two families.
const CROSSING: (f64, f64) = (0.34, 0.94);

/// The triangles of each flat face of a patch, or of each smooth piece of a curved one.
pub struct Faces {
    pub edges: Edges,
    triangles: Vec<u32>,
    names: Vec<u32>,
}

impl Faces {
    pub fn of(patch: &Patch) -> Self {
        let edges = Edges::of(&patch.triangles, patch.positions.len());
        let mut groups = Groups::new(patch.triangles.len());
        for half in 0..3 * patch.triangles.len() {
            let twin = edges.twin(half).filter(|&twin| twin < half);
            if let Some(twin) = twin.filter(|twin| is_joined(patch, half / 3, twin / 3)) {
                groups.join(half / 3, twin / 3);
            }
        }
        let names = groups.names();
        let mut triangles: Vec<u32> = (0..names.len() as u32).collect();
        triangles.sort_by_key(|&triangle| names[triangle as usize]);
        Self { edges, triangles, names }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.triangles.chunk_by(|&a, &b| self.names[a as usize] == self.names[b as usize])
    }
}

fn is_joined(patch: &Patch, a: usize, b: usize) -> bool {
    let normal = |triangle: usize| patch.normal_of(patch.triangles[triangle]);
    patch.is_curved() || normal(a).dot(normal(b)) > SAME_PLANE
}

pub fn is_flat(patch: &Patch, face: &[u32]) -> bool {
    let vertices = face.iter().flat_map(|&triangle| patch.triangles[triangle as usize]);
    let mut normals = vertices.filter_map(|vertex| patch.normals.get(vertex as usize));
    normals.next().is_none_or(|first| normals.all(|normal| normal.dot(*first) > SAME_PLANE))
}

pub fn rule(plate: &Plate, edges: &Edges, face: &[u32]) -> Vec<Ruling> {
    let area = |&triangle: &u32| plate.area_vector(triangle);
    let Some(normal) = face.iter().map(area).sum::<Vec3>().try_normalize() else {
        return Vec::new();
    };
    let along = grain(plate, edges, face, normal);
    let across = normal.cross(along);
    let mut rulings = slices(plate, face, across, (Family::Main, Order::Parallel));
    let slanted = across * CROSSING.0 + along * CROSSING.1;
    rulings.extend(slices(plate, face, slanted, (Family::Crossing, Order::Parallel)));
    rulings
}

/// Where evenly spaced planes meet some triangles. The first and the last only touch them, so no
/// stroke runs just beside an edge.
pub fn slices(plate: &Plate, face: &[u32], across: Vec3, kind: (Family, Order)) -> Vec<Ruling> {
    let origin = plate.corners(face[0])[0];
    let heights =
        |triangle| Vec3::from(plate.corners(triangle).map(|at| (at - origin).dot(across)));
    let (low, high) = face.iter().map(|&it| heights(it)).fold((0.0, 0.0), |(low, high), own| {
        (own.min_element().min(low), own.max_element().max(high))
    });
    // An even number, so that the face is still ruled evenly when it loses every other line.
    let strokes = 2.0 * ((high - low) / plate.pitch() / 2.0).round();
    let scalars = face.iter().filter(|&&it| strokes > 0.0 && plate.shows(it)).map(|&triangle| {
        // The lines at the very ends are left to the edges.
        let counts = (heights(triangle) - low) / (high - low) * strokes;
        ScalarTriangle { triangle, counts: counts.max(Vec3::splat(1e-3)), spreads: Vec3::ONE }
    });
    levels::rule(plate, kind, None, scalars)
}

/// The direction of the longest edge, or on a round face that of one of the shape's axes.
fn grain(plate: &Plate, edges: &Edges, face: &[u32], normal: Vec3) -> Vec3 {
    let patch = plate.patch;
    let halves = face.iter().flat_map(|&it| (0..3).map(move |side| 3 * it as usize + side));
    let border = halves
        .filter(|&half| edges.twin(half).is_none_or(|twin| !is_joined(patch, half / 3, twin / 3)));
    let sides: Vec<Vec3> = border
        .map(|half| ends(&patch.triangles, half).map(|vertex| patch.positions[vertex as usize]))
        .map(|[from, to]| to - from)
        .collect();
    let least = LEAST_EDGE * sides.iter().map(|side| side.length()).sum::<f64>();
    let own = plate.axes.transpose();
    let merit = |side: &Vec3| side.length() + (own * *side).abs().dot(PREFERENCE);
    let best = |sides: &mut dyn Iterator<Item = Vec3>| {
        // Equals go to the first, whatever rounding has made of them.
        sides.reduce(|best, side| if merit(&side) > merit(&best) * 1.000_001 { side } else { best })
    };
    let axes = [0, 1, 2].map(|axis| plate.axes.col(axis).reject_from_normalized(normal));
    best(&mut sides.iter().copied().filter(|side| side.length() > least))
        .or_else(|| best(&mut axes.into_iter()))
        .and_then(Vec3::try_normalize)
        .unwrap_or_else(|| normal.any_orthonormal_vector())
}
