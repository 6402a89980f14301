//! Convex polyhedra, as hulls and as meshes.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::Vec3;
use crate::body::{Body, Edge, Role};
use crate::face::Face;
use crate::form::EXACT;
use crate::shapes::{run, segment, sides};

/// Faces that meet at less than about 3° might be taken for one.
const FLATTEST_COSINE: f64 = 0.9985;

pub struct Convex {
    points: Vec<Vec3>,
    /// Outward normals, with the corners anticlockwise about them.
    faces: Vec<(Vec3, Vec<Vec3>)>,
}

impl Convex {
    /// By trying the plane of every three points. `None` if it or one of its edges is nearly flat.
    pub fn around(points: &[Vec3]) -> Option<Self> {
        let mut faces: Vec<(Vec3, Vec<Vec3>)> = Vec::new();
        let pairs = points.iter().flat_map(|&a| points.iter().map(move |&b| (a, b)));
        for (a, b, c) in pairs.flat_map(|(a, b)| points.iter().map(move |&c| (a, b, c))) {
            let area = (b - a).cross(c - a);
            let normal = area.normalize_or_zero();
            let height = |point: &Vec3| (point - a).dot(normal);
            if area.length() > EXACT
                && points.iter().all(|point| height(point) < EXACT)
                && faces.iter().all(|face| face.0.distance(normal) > EXACT)
            {
                let level: Vec<_> = points.iter().copied().filter(|p| height(p) > -EXACT).collect();
                faces.push((normal, wrap(&level, normal)));
            }
        }
        let is_distinct =
            |i: usize| faces[..i].iter().all(|f| f.0.dot(faces[i].0) < FLATTEST_COSINE);
        (faces.len() > 3 && (0..faces.len()).all(is_distinct))
            .then(|| Self { points: points.to_vec(), faces })
    }

    pub fn hull(&self) -> Body {
        self.body(format!("hull {}", run(&self.points)), |_| Role::Drawn)
    }

    /// With every edge drawn, though its file cuts the faces into triangles.
    pub fn mesh(&self) -> Body {
        self.in_file("crease=1", |_| Role::Drawn)
    }

    /// With only its outline drawn.
    pub fn smooth_mesh(&self) -> Body {
        self.in_file("crease=180", Role::Fold)
    }

    fn in_file(&self, option: &str, role: fn([usize; 2]) -> Role) -> Body {
        let mut file = String::new();
        for (_, corners) in &self.faces {
            for pair in corners[1..].windows(2) {
                let vertices = [corners[0], pair[0], pair[1]];
                file.extend(vertices.map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)));
                file += "f -3 -2 -1\n";
            }
        }
        let mut hasher = DefaultHasher::new();
        file.hash(&mut hasher);
        let name = format!("{:x}.obj", hasher.finish());
        let body = self.body(format!("mesh \"{name}\" {option}"), role);
        Body { files: vec![(name, file)], ..body }
    }

    fn body(&self, text: String, role: fn([usize; 2]) -> Role) -> Body {
        let mut edges = Vec::new();
        for (index, (_, corners)) in self.faces.iter().enumerate() {
            for (from, to) in sides(corners) {
                let shares = |face: &(_, Vec<Vec3>)| face.1.contains(&from) && face.1.contains(&to);
                let other = self.faces[..index].iter().position(shares);
                edges.extend(
                    other.map(|other| Edge { role: role([other, index]), ..segment(from, to) }),
                );
            }
        }
        let faces = self.faces.iter().map(|(_, corners)| Face::polygon(corners)).collect();
        let planes: Vec<_> = self.faces.iter().map(|face| (face.0, face.1[0])).collect();
        Body::open(text, faces, edges)
            .enclosing(move |point| planes.iter().all(|(out, on)| (point - on).dot(*out) < 0.0))
    }
}

/// The corners of the convex polygon round points in one plane, by gift wrapping.
fn wrap(points: &[Vec3], normal: Vec3) -> Vec<Vec3> {
    let remoteness = |point: &Vec3| point.distance(points[0]);
    let start = points.iter().copied().max_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
    let next = |&from: &Vec3| {
        let rightmost = |best: Vec3, point: Vec3| {
            let turn = (best - from).cross(point - from).dot(normal);
            let is_farther = point.distance(from) > best.distance(from);
            if turn < -1e-9 || turn < 1e-9 && is_farther { point } else { best }
        };
        points.iter().copied().reduce(rightmost).filter(|&next| Some(next) != start)
    };
    std::iter::successors(start, next).collect()
}
