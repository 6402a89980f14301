//! Lines, faces and solids, each with its exact geometry.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::{DAffine3, DMat3};

use crate::body::{Body, DOT_SIZES, Edge, Role};
use crate::face::{Face, frame};
use crate::form::{Form, encloses};
use crate::{Vec3, spell, xyz};

pub fn run(points: &[Vec3]) -> String {
    points.iter().map(|&point| spell(point)).collect::<Vec<_>>().join(" ")
}

pub fn segment(from: Vec3, to: Vec3) -> Edge {
    Edge { path: Rc::new(move |t| from.lerp(to, t)), curved: false, role: Role::Drawn }
}

pub fn bent(path: impl Fn(f64) -> Vec3 + 'static) -> Edge {
    Edge { path: Rc::new(path), curved: true, role: Role::Drawn }
}

pub fn ring(radius: f64, z: f64) -> Edge {
    bent(move |t| xyz(radius * libm::cos(TAU * t), radius * libm::sin(TAU * t), z))
}

pub fn sides(corners: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn border(corners: &[Vec3]) -> Vec<Edge> {
    sides(corners).map(|(from, to)| segment(from, to)).collect()
}

pub fn dot(at: Vec3) -> Body {
    sized_dot(at, DOT_SIZES[0])
}

pub fn sized_dot(at: Vec3, size: f64) -> Body {
    Body { dot: Some(at), ..Body::open(format!("point {}", spell(at)), vec![], vec![]) }
        .widened(size)
}

pub fn line(points: &[Vec3]) -> Body {
    let edges = points.windows(2).map(|pair| segment(pair[0], pair[1]));
    Body::open(format!("line {}", run(points)), vec![], edges.collect())
}

fn shaft(from: Vec3, to: Vec3) -> Edge {
    Edge { role: Role::Shaft, ..segment(from, to) }
}

pub fn arrow(from: Vec3, to: Vec3) -> Body {
    Body::open(format!("arrow {}", run(&[from, to])), vec![], vec![shaft(from, to)])
}

pub fn axes() -> Body {
    let text = "axes x=-1..2 y=-1..2 z=-1..2 labels=none".into();
    let shafts = Vec3::AXES.map(|axis| shaft(-axis, axis * 2.0));
    Body { yields: true, ..Body::open(text, vec![], shafts.into()) }
}

pub fn grid() -> Body {
    let rules = [-1, 0, 1].into_iter().flat_map(|at| {
        [segment(xyz(at, -1, 0), xyz(at, 1, 0)), segment(xyz(-1, at, 0), xyz(1, at, 0))]
    });
    Body {
        yields: true,
        ..Body::open("grid x=-1..1 y=-1..1 step=1".into(), vec![], rules.collect())
    }
}

pub fn circle(center: Vec3, radius: f64, normal: Vec3) -> Body {
    let text = format!("circle {} {radius} normal={}", spell(center), spell(normal));
    Body::open(text, vec![], vec![ring(1.0, 0.0)]).placed(frame(center, normal.normalize(), radius))
}

pub fn disc(center: Vec3, radius: f64, normal: Vec3) -> Body {
    let face = Face::new(Form::Disc, frame(center, normal.normalize(), radius));
    Body { faces: vec![face], ..circle(center, radius, normal) }
}

/// `formula` and `path` say the same of `t` from 0 to 1.
pub fn curve(formula: &str, path: impl Fn(f64) -> Vec3 + 'static) -> Body {
    Body::open(format!("curve {formula} t=0..1"), vec![], vec![bent(path)])
}

pub fn polygon(corners: &[Vec3]) -> Body {
    Body::open(format!("polygon {}", run(corners)), vec![Face::polygon(corners)], border(corners))
}

pub fn plane(center: Vec3, normal: Vec3, size: f64) -> Body {
    let level = Vec3::Z.cross(normal).normalize_or(Vec3::X) * size / 2.0;
    let rising = normal.normalize().cross(level);
    let corners = [level + rising, rising - level, -level - rising, level - rising];
    let text = format!("plane {} normal={} size={size}", spell(center), spell(normal));
    Body { text, ..polygon(&corners.map(|corner| center + corner)) }
}

pub fn cuboid(p: Vec3, q: Vec3) -> Body {
    let base = [p, p.with_x(q.x), q.with_z(p.z), p.with_y(q.y)];
    Body { text: format!("box {}", run(&[p, q])), ..prism(&base, Vec3::Z * (q.z - p.z)) }
}

pub fn prism(base: &[Vec3], rise: Vec3) -> Body {
    let top: Vec<_> = base.iter().map(|&corner| corner + rise).collect();
    let walls = sides(base).map(|(a, b)| Face::polygon(&[a, b, b + rise, a + rise]));
    let faces = walls.chain([Face::polygon(base), Face::polygon(&top)]).collect();
    let uprights = base.iter().map(|&corner| segment(corner, corner + rise));
    let edges = uprights.chain(border(base)).chain(border(&top)).collect();
    Body::open(format!("prism [{}] {}", run(base).replace(' ', ", "), spell(rise)), faces, edges)
        .enclosing(swept(base, rise, |_| 1.0))
}

pub fn pyramid(base: &[Vec3], apex: Vec3) -> Body {
    let walls = sides(base).map(|(a, b)| Face::polygon(&[a, b, apex]));
    let faces = walls.chain([Face::polygon(base)]).collect();
    let edges = base.iter().map(|&corner| segment(corner, apex)).chain(border(base)).collect();
    Body::open(format!("pyramid [{}] {}", run(base).replace(' ', ", "), spell(apex)), faces, edges)
        .enclosing(swept(base, apex - base[0], |height| 1.0 - height))
}

/// The space that `base` passes through as its first corner moves by `rise` and its size changes.
fn swept(base: &[Vec3], rise: Vec3, size: fn(f64) -> f64) -> impl Fn(Vec3) -> bool + use<> {
    let (x, y) = Face::polygon(base).normal(base[0]).any_orthonormal_pair();
    let back = DAffine3::from_mat3_translation(DMat3::from_cols(x, y, rise), base[0]).inverse();
    // Enlarged, so that the polygon's tolerant border is far thinner than any probe.
    let flat = |point: Vec3| point.truncate() * 1e6;
    let corners: Vec<_> = base.iter().map(|&corner| flat(back.transform_point3(corner))).collect();
    move |point| {
        let local = back.transform_point3(point);
        (0.0..1.0).contains(&local.z) && encloses(&corners, flat(local) / size(local.z))
    }
}

pub fn sphere(center: Vec3, radius: f64) -> Body {
    Body::open(format!("sphere {} {radius}", spell(center)), vec![Face::unit(Form::Sphere)], vec![])
        .enclosing(|point| point.length() < 1.0)
        .placed(frame(center, Vec3::Z * radius, radius))
}

pub fn cylinder(from: Vec3, to: Vec3, radius: f64) -> Body {
    Body {
        text: format!("cylinder {} {radius}", run(&[from, to])),
        ..cone(from, to, radius, radius)
    }
}

pub fn cone(base: Vec3, apex: Vec3, radius: f64, top_radius: f64) -> Body {
    let top = top_radius / radius;
    let mut text = format!("cone {} {radius}", run(&[base, apex]));
    let square = Rc::new(move |z: f64| (1.0 + (top - 1.0) * z) * (1.0 + (top - 1.0) * z));
    let wall = Face::unit(Form::Lathe { square, heights: [0.0, 1.0], is_quadric: true });
    let (mut faces, mut edges) = (vec![wall, Face::unit(Form::Disc)], vec![ring(1.0, 0.0)]);
    if top > 0.0 {
        text += &format!(" top={top_radius}");
        faces.push(Face::new(Form::Disc, frame(Vec3::Z, Vec3::Z, top)));
        edges.push(ring(top, 1.0));
    }
    Body::open(text, faces, edges)
        .enclosing(move |p| {
            (0.0..1.0).contains(&p.z) && p.truncate().length() < 1.0 + (top - 1.0) * p.z
        })
        .placed(frame(base, apex - base, radius))
}

pub fn torus(center: Vec3, radius: f64, tube: f64, normal: Vec3) -> Body {
    let text = format!("torus {} {radius} {tube} normal={}", spell(center), spell(normal));
    let face = Face::unit(Form::Torus { tube: tube / radius });
    Body::open(text, vec![face.clone()], vec![])
        .enclosing(move |point| face.level(point) < 0.0)
        .placed(frame(center, normal.normalize() * radius, radius))
}
