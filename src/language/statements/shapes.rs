//! Reads the shapes that are given by points and lengths.

use std::f64::consts::FRAC_PI_2;

use super::arguments::Given;
use super::blocks::rotation;
use super::options::{ALL_EDGES, AXIS, HEADS};
use super::{Arguments, Key, SceneBuilder};
use crate::base::Fault;
use crate::base::geometry::{Affine, Vec3};
use crate::language::Result;
use crate::scene::kind::{
    Angle, Arc, Circle, Cone, Cuboid, Dimension, Hull, Label, Line, Mesh, Plane, Point, Polygon,
    Prism, Pyramid, Sphere, Torus,
};
use crate::scene::{Axis, Kind};

/// Points are taken to lie on a line, or in a plane, within this fraction of their spread.
const FLATNESS: f64 = 1e-12;

pub fn normal(arguments: &Arguments) -> Result<Vec3> {
    Ok(given_normal(arguments)?.unwrap_or(Vec3::Z))
}

fn given_normal(arguments: &Arguments) -> Result<Option<Vec3>> {
    arguments.option(Key::Normal, |given| given.direction("a normal"))
}

pub fn heads(arguments: &Arguments, at_end: bool) -> Result<[bool; 2]> {
    Ok(arguments.option(Key::Heads, |given| given.choice(&HEADS))?.unwrap_or([false, at_end]))
}

fn radius(arguments: &mut Arguments) -> Result<f64> {
    arguments.require("a radius")?.positive("a radius")
}

/// A point that is not `other`, which `same` would be said of.
fn apart(arguments: &mut Arguments, what: &str, other: Vec3, same: &str) -> Result<Vec3> {
    let given = arguments.require(what)?;
    Some(given.point()?).filter(|&point| point != other).ok_or_else(|| given.error(same))
}

pub fn point(arguments: &mut Arguments) -> Result<Kind> {
    let point = arguments.point("a point").map_err(|fault| match arguments.find(Key::Name) {
        Some(_) => fault.hint("a first `name=` names the point; options come after it"),
        None => fault,
    });
    Ok(Kind::Point(Point(point?)))
}

pub fn label(arguments: &mut Arguments) -> Result<Kind> {
    Ok(Kind::Label(Label(arguments.point("a point")?)))
}

fn polyline(arguments: &mut Arguments, has_head: bool) -> Result<Kind> {
    let (closed, heads) = (arguments.flag(Key::Closed)?, heads(arguments, has_head)?);
    Ok(Kind::Line(Line { points: arguments.points_with_gaps(2)?, closed, heads }))
}

pub fn line(arguments: &mut Arguments) -> Result<Kind> {
    polyline(arguments, false)
}

pub fn arrow(arguments: &mut Arguments) -> Result<Kind> {
    polyline(arguments, true)
}

pub fn circle(arguments: &mut Arguments) -> Result<Kind> {
    let center = arguments.point("a centre")?;
    Ok(Kind::Circle(Circle {
        center,
        radius: radius(arguments)?,
        normal: normal(arguments)?,
        disc: false,
    }))
}

pub fn arc(arguments: &mut Arguments) -> Result<Kind> {
    let center = arguments.point("a centre")?;
    Ok(Kind::Arc(Arc {
        center,
        start: apart(arguments, "a start", center, "an arc cannot start at its centre")?,
        toward: apart(arguments, "an end", center, "an arc cannot end at its centre")?,
        normal: given_normal(arguments)?,
        heads: heads(arguments, false)?,
    }))
}

pub fn angle(arguments: &mut Arguments) -> Result<Kind> {
    let from = arguments.point("three points")?;
    let same = "an angle's arms must leave its vertex, the second point";
    let vertex = apart(arguments, "three points", from, same)?;
    let to = apart(arguments, "three points", vertex, same)?;
    let radius = arguments.option(Key::Radius, |given| given.positive("a radius"))?;
    Ok(Kind::Angle(Angle { from, vertex, to, radius, sector: false }))
}

pub fn dimension(arguments: &mut Arguments) -> Result<Kind> {
    let from = arguments.point("two points")?;
    let to = apart(arguments, "two points", from, "a dimension's two ends are the same point")?;
    Ok(Kind::Dimension(Dimension { from, to, offset: arguments.option(Key::Shift, Given::point)? }))
}

/// The unit normal of a large triangle among the points.
fn spanning_normal(points: &[Vec3]) -> Result<Vec3> {
    let longest =
        |a: Vec3, b: Vec3| if b.abs().max_element() > a.abs().max_element() { b } else { a };
    let offsets = || points.iter().map(|&point| point - points[0]);
    let reach = offsets().fold(Vec3::ZERO, longest);
    let size = reach.abs().max_element();
    let normal =
        offsets().map(|offset| (reach / size).cross(offset / size)).fold(Vec3::ZERO, longest);
    if normal.length() > FLATNESS {
        return Ok(normal.normalize());
    }
    Err(Fault::new("these points are collinear: they lie on one line, so they make no face")
        .hint("`line` joins points without a face"))
}

/// Whether `offset` leaves the plane with this normal.
fn leaves(offset: Vec3, normal: Vec3) -> bool {
    offset.dot(normal).abs() > FLATNESS * offset.abs().max_element()
}

pub fn polygon(arguments: &mut Arguments) -> Result<Kind> {
    let points = arguments.points(3)?;
    spanning_normal(&points)?;
    Ok(Kind::Polygon(Polygon { points }))
}

pub fn hull(arguments: &mut Arguments) -> Result<Kind> {
    let points = arguments.points(3)?;
    spanning_normal(&points)?;
    Ok(Kind::Hull(Hull { points }))
}

/// A face's corners, its normal, and the point after them.
fn base_and_last(arguments: &mut Arguments) -> Result<(Vec<Vec3>, Vec3, Vec3)> {
    let mut base = arguments.points(4)?;
    let last = base.pop().unwrap_or_default();
    let normal = spanning_normal(&base)?;
    Ok((base, normal, last))
}

pub fn prism(arguments: &mut Arguments) -> Result<Kind> {
    let (base, normal, along) = base_and_last(arguments)?;
    if !leaves(along, normal) {
        let fault = Fault::new("this prism is flat: its vector does not leave the base's plane");
        return Err(fault.hint("the last argument is the vector that the base is swept along"));
    }
    Ok(Kind::Prism(Prism { base, along }))
}

pub fn pyramid(arguments: &mut Arguments) -> Result<Kind> {
    let (base, normal, apex) = base_and_last(arguments)?;
    if !leaves(apex - base[0], normal) {
        let fault = Fault::new("this pyramid is flat: its apex lies in the base's plane");
        return Err(fault.hint("the last argument is the apex"));
    }
    Ok(Kind::Pyramid(Pyramid { base, apex }))
}

pub fn plane(arguments: &mut Arguments) -> Result<Kind> {
    let center = arguments.point("a centre")?;
    let size = arguments.option(Key::Side, |given| given.positive("a plane's size"))?;
    Ok(Kind::Plane(Plane { center, normal: normal(arguments)?, size: size.unwrap_or(2.0) }))
}

/// One side may be zero, as for an empty bar in a chart.
pub fn cuboid(arguments: &mut Arguments) -> Result<Kind> {
    let first = arguments.point("two opposite corners")?;
    let given = arguments.require("two opposite corners")?;
    let second = given.point()?;
    if first.cmpeq(second).bitmask().count_ones() > 1 {
        let fault = given.error("this box has no faces");
        return Err(fault.hint("give opposite corners, which differ in x, y and z"));
    }
    Ok(Kind::Cuboid(Cuboid([first, second])))
}

pub fn sphere(arguments: &mut Arguments) -> Result<Kind> {
    Ok(Kind::Sphere(Sphere { center: arguments.point("a centre")?, radius: radius(arguments)? }))
}

pub fn cylinder(arguments: &mut Arguments) -> Result<Kind> {
    let base = arguments.point("two ends")?;
    let top = apart(arguments, "two ends", base, "this cylinder has no length: its ends coincide")?;
    let radius = radius(arguments)?;
    Ok(Kind::Cone(Cone { base, top, base_radius: radius, top_radius: radius }))
}

pub fn cone(arguments: &mut Arguments) -> Result<Kind> {
    let base = arguments.point("a base")?;
    let top =
        apart(arguments, "an apex", base, "this cone has no height: its apex is at its base")?;
    let top_radius = arguments.option(Key::Top, |given| given.not_negative("a radius"))?;
    Ok(Kind::Cone(Cone {
        base,
        top,
        base_radius: radius(arguments)?,
        top_radius: top_radius.unwrap_or(0.0),
    }))
}

pub fn torus(arguments: &mut Arguments) -> Result<Kind> {
    let (center, major) = (arguments.point("a centre")?, radius(arguments)?);
    let minor = arguments.require("a second radius, its tube's")?.positive("a radius")?;
    Ok(Kind::Torus(Torus { center, major, minor, normal: normal(arguments)? }))
}

pub fn mesh(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let crease = arguments.option(Key::Crease, |given| match given.angle()? {
        angle if (0.0..=180f64.to_radians()).contains(&angle) => Ok(angle),
        _ => Err(given.error("a crease angle must be from 0° to 180°")),
    })?;
    let all_edges = arguments.option(Key::Edges, |given| given.choice(&ALL_EDGES))? == Some(true);
    let upright = match arguments.option(Key::Up, |given| given.choice(&AXIS))? {
        Some(Axis::X) => rotation(Vec3::Y, -FRAC_PI_2),
        Some(Axis::Y) => rotation(Vec3::X, FRAC_PI_2),
        _ => Affine::IDENTITY,
    };
    let (environment, file) = (arguments.environment, arguments.require("a file's name")?);
    let mesh = file.read(|value| {
        let (name, path) = environment.file(value, file.span)?;
        environment.loader.mesh(name, &path)
    })?;
    builder.enter();
    builder.scope.transform *= upright;
    let drawn = builder.draw(Kind::Mesh(Mesh { file: mesh, crease, all_edges }), arguments);
    builder.leave();
    drawn
}
