//! Gives a mesh normals that are smooth between its creases.

use rustc_hash::FxHashMap;

use super::mend::Triangles;
use crate::base::geometry::Vec3;
use crate::base::parallel;
use crate::base::triangles::Groups;
use crate::base::triangles::edges::next_in_triangle;

/// The cosine of 0.1°: triangles this near to parallel are one flat face.
const LEVEL: f64 = 0.999_998_5;
/// A flat face this many times larger than any other at a vertex gives the vertex its own normal,
/// and so stays flat right up to a fillet.
const DOMINANT: f64 = 4.0;

pub struct Smoothing {
    /// For each corner of each triangle, its place in `normals`. Corners that meet smoothly share one.
    pub fans: Vec<u32>,
    pub normals: Vec<Vec3>,
    /// Whether each triangle meets another at an angle, with no crease between them.
    pub curved: Vec<bool>,
}

/// The faces round a vertex, between two creases.
#[derive(Clone, Copy, Default)]
struct Fan {
    sum: Vec3,
    /// The area vector of the largest face that is more than one triangle.
    largest: Vec3,
    /// The squared area of the largest of the rest.
    runner_up: f64,
}

impl Fan {
    fn add(&mut self, area: Vec3, several_triangles: bool) {
        self.sum += area;
        let mut lesser = area;
        if several_triangles && area.length_squared() > self.largest.length_squared() {
            lesser = std::mem::replace(&mut self.largest, area);
        }
        self.runner_up = self.runner_up.max(lesser.length_squared());
    }

    fn normal(&self) -> Option<Vec3> {
        let dominates = self.largest.length_squared() > DOMINANT * DOMINANT * self.runner_up;
        if dominates { self.largest } else { self.sum }.try_normalize()
    }
}

/// `units` holds each triangle's normal.
pub fn smooth(mesh: &Triangles, units: Vec<Vec3>, sharp: &[bool]) -> Smoothing {
    let smooth_pairs = || {
        let pairs = mesh.halves().map(|half| (half, mesh.edges.next_around(half)));
        pairs.filter(|&(half, twin)| {
            half < twin && !sharp[half] && mesh.ends(half)[0] != mesh.ends(twin)[0]
        })
    };
    let join_corners = || {
        let mut fans = Groups::new(sharp.len());
        for (half, twin) in smooth_pairs() {
            fans.join(half, next_in_triangle(twin));
            fans.join(twin, next_in_triangle(half));
        }
        fans.names()
    };
    let (mut fans, FlatFaces { names, areas, within, curved }) =
        parallel::join(mesh.is_large(), join_corners, || {
            FlatFaces::new(mesh, units, smooth_pairs())
        });
    let mut sums = Vec::with_capacity(mesh.positions.len());
    for (triangle, face) in names.into_iter().enumerate() {
        let own = mesh.area_vector(triangle);
        let is_alone = within[3 * triangle..][..3] == [false; 3];
        let area = if is_alone { own } else { areas[&face] };
        for corner in 3 * triangle..3 * triangle + 3 {
            fans[corner] = if fans[corner] as usize == corner {
                sums.push((triangle, Fan::default()));
                sums.len() as u32 - 1
            } else {
                fans[fans[corner] as usize]
            };
            // Each face counts once, at the edge where it ends, however it was split into triangles.
            if !within[corner] {
                sums[fans[corner] as usize].1.add(area, !is_alone);
            }
        }
    }
    let normal = |&(first, fan): &(usize, Fan)| {
        fan.normal().unwrap_or_else(|| mesh.area_vector(first).normalize_or(Vec3::Z))
    };
    let normals = parallel::tabulate(sums.len(), mesh.is_large(), |at| normal(&sums[at]));
    Smoothing { fans, normals, curved }
}

struct FlatFaces {
    /// For each triangle, the first of its face.
    names: Vec<u32>,
    /// By name, the area vectors of the faces of more than one triangle.
    areas: FxHashMap<u32, Vec3>,
    /// Whether each half-edge has one face on both sides.
    within: Vec<bool>,
    curved: Vec<bool>,
}

impl FlatFaces {
    fn new(
        mesh: &Triangles,
        units: Vec<Vec3>,
        smooth_pairs: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let (mut faces, mut curved) = (Groups::new(units.len()), vec![false; units.len()]);
        let mut within = vec![false; 3 * units.len()];
        for (half, twin) in smooth_pairs {
            let (here, there) = (half / 3, twin / 3);
            if units[here].dot(units[there]) <= LEVEL {
                (curved[here], curved[there]) = (true, true);
            } else if units[faces.find(here)].dot(units[faces.find(there)]) > LEVEL {
                faces.join(here, there);
                (within[half], within[twin]) = (true, true);
            }
        }
        let (names, mut areas) = (faces.names(), FxHashMap::default());
        for (triangle, sides) in within.as_chunks::<3>().0.iter().enumerate() {
            if sides.contains(&true) {
                *areas.entry(names[triangle]).or_default() += mesh.area_vector(triangle);
            }
        }
        Self { names, areas, within, curved }
    }
}
