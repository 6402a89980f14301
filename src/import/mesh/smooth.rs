//! Gives a mesh normals that are smooth between its creases.

use super::mend::Triangles;
use crate::base::geometry::Vec3;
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

pub fn smooth(mesh: &Triangles, areas: &[Vec3], sharp: &[bool]) -> Smoothing {
    let units: Vec<Vec3> = areas.iter().map(|area| area.normalize_or(Vec3::Z)).collect();
    let (mut fans, mut faces) = (Groups::new(sharp.len()), Groups::new(areas.len()));
    let mut curved = vec![false; areas.len()];
    let mut within_face = vec![false; sharp.len()];
    for half in mesh.halves().filter(|&half| !sharp[half]) {
        let twin = mesh.edges.next_around(half);
        if half < twin && mesh.ends(half)[0] != mesh.ends(twin)[0] {
            fans.join(half, next_in_triangle(twin));
            fans.join(twin, next_in_triangle(half));
            let (here, there) = (half / 3, twin / 3);
            if units[here].dot(units[there]) <= LEVEL {
                (curved[here], curved[there]) = (true, true);
            } else if units[faces.find(here)].dot(units[faces.find(there)]) > LEVEL {
                faces.join(here, there);
                (within_face[half], within_face[twin]) = (true, true);
            }
        }
    }
    let faces = faces.names();
    let mut face_areas = vec![Vec3::ZERO; areas.len()];
    faces.iter().zip(areas).for_each(|(&face, area)| face_areas[face as usize] += area);
    let mut fans = fans.names();
    let (mut sums, mut normals) = (Vec::new(), Vec::new());
    for corner in mesh.halves() {
        let triangle = corner / 3;
        fans[corner] = if fans[corner] as usize == corner {
            sums.push(Fan::default());
            normals.push(units[triangle]);
            sums.len() as u32 - 1
        } else {
            fans[fans[corner] as usize]
        };
        // Each face counts once, at the edge where it ends, however it was split into triangles.
        if !within_face[corner] {
            let area = face_areas[faces[triangle] as usize];
            sums[fans[corner] as usize].add(area, area != areas[triangle]);
        }
    }
    normals
        .iter_mut()
        .zip(sums)
        .for_each(|(normal, fan)| *normal = fan.normal().unwrap_or(*normal));
    Smoothing { fans, normals, curved }
}
