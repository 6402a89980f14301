//! The statements that draw, each with its exact geometry.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::{DAffine3, DMat3};

use crate::body::{Body, DOT_SIZE, Edge};
use crate::face::{Face, Form, encloses, frame};
use crate::{Vec3, spell, xyz};

fn run(points: &[Vec3]) -> String {
    points.iter().map(|&point| spell(point)).collect::<Vec<_>>().join(" ")
}

fn segment(from: Vec3, to: Vec3) -> Edge {
    Edge { path: Rc::new(move |t| from.lerp(to, t)), curved: false }
}

fn bent(path: impl Fn(f64) -> Vec3 + 'static) -> Edge {
    Edge { path: Rc::new(path), curved: true }
}

fn ring(radius: f64, z: f64) -> Edge {
    bent(move |t| xyz(radius * libm::cos(TAU * t), radius * libm::sin(TAU * t), z))
}

fn sides(corners: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn border(corners: &[Vec3]) -> Vec<Edge> {
    sides(corners).map(|(from, to)| segment(from, to)).collect()
}

fn unit(form: Form) -> Face {
    Face::new(form, DAffine3::IDENTITY)
}

pub fn dot(at: Vec3) -> Body {
    let text = format!("point {} size={DOT_SIZE}", spell(at));
    Body { dot: Some(at), ..Body::open(text, vec![], vec![]) }
}

pub fn line(points: &[Vec3]) -> Body {
    let edges = points.windows(2).map(|pair| segment(pair[0], pair[1]));
    Body::open(format!("line {}", run(points)), vec![], edges.collect())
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
    let flat = |point: Vec3| point.truncate() * 1e4;
    let corners: Vec<_> = base.iter().map(|&corner| flat(back.transform_point3(corner))).collect();
    move |point| {
        let local = back.transform_point3(point);
        (0.0..1.0).contains(&local.z) && encloses(&corners, flat(local) / size(local.z))
    }
}

pub fn sphere(center: Vec3, radius: f64) -> Body {
    Body::open(format!("sphere {} {radius}", spell(center)), vec![unit(Form::Sphere)], vec![])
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
    let (mut faces, mut edges) =
        (vec![unit(Form::Cone { top }), unit(Form::Disc)], vec![ring(1.0, 0.0)]);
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
    let face = unit(Form::Torus { tube: tube / radius });
    Body::open(text, vec![face.clone()], vec![])
        .enclosing(move |point| face.level(point) < 0.0)
        .placed(frame(center, normal.normalize() * radius, radius))
}

/// A height field.
pub fn wave(height: f64, a: f64, b: f64) -> Body {
    let text = format!("surface {height}*sin({a}*x)*cos({b}*y) x=-1..1 y=-1..1 lines=0");
    let corners = [xyz(-1, -1, 0), xyz(1, -1, 0), xyz(1, 1, 0), xyz(-1, 1, 0)];
    let lift = move |p: Vec3| p.with_z(height * libm::sin(a * p.x) * libm::cos(b * p.y));
    let edges = sides(&corners).map(|(from, to)| bent(move |t| lift(from.lerp(to, t))));
    Body::open(text, vec![unit(Form::Wave { height, a, b })], edges.collect())
}

/// A parametric surface with one join and two borders.
pub fn hyperboloid() -> Body {
    let text = "surface (hypot(1,v)*cos(u), hypot(1,v)*sin(u), v) u=0..tau v=-1..1 lines=0";
    let rims = [-1.0, 1.0].map(|z| ring(2.0_f64.sqrt(), z));
    Body::open(text.into(), vec![unit(Form::Hyperboloid)], rims.into())
}

/// A parametric surface with two joins and no border.
pub fn parametric_torus(tube: f64) -> Body {
    let radius = format!("(1 + {tube}*cos(v))");
    let point = format!("({radius}*cos(u), {radius}*sin(u), {tube}*sin(v))");
    let text = format!("surface {point} u=0..tau v=0..tau lines=0");
    Body::open(text, vec![unit(Form::Torus { tube })], vec![])
}

/// A parametric surface with a join and two poles.
pub fn parametric_sphere() -> Body {
    let text = "surface (sin(v)*cos(u), sin(v)*sin(u), cos(v)) u=0..tau v=0..pi lines=0";
    Body::open(text.into(), vec![unit(Form::Sphere)], vec![])
}
