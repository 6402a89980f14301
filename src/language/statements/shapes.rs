//! Reads the shapes that are given by points and lengths.

use std::f64::consts::FRAC_PI_2;

use super::marks::line_form;
use super::options::{Number, OptionId, Rule, option};
use super::{ArgumentKind, Arguments};
use crate::base::Fault;
use crate::base::geometry::{Affine, Vec3};
use crate::language::Result;
use crate::language::functions::rotation;
use crate::language::loader::Loader;
use crate::language::value::Value;
use crate::scene::kind::{
    Angle, Arc, Circle, Cone, Cuboid, Dimension, Hull, Label, Line, Mesh, Plane, Point, Polygon,
    Prism, Pyramid, Sphere, Torus,
};
use crate::scene::marks::SmoothPolygon;
use crate::scene::{Axis, Heads, Kind};

/// Points are taken to lie on a line, or in a plane, within this fraction of their spread: a few
/// thousand roundings, so that any face that an author means, however thin, is accepted.
const FLATNESS: f64 = 1e-12;
const RADIUS: Number = Number("a radius", Rule::Positive);

fn radius(arguments: &mut Arguments) -> Result<f64> {
    arguments.read("a radius", RADIUS)
}

/// A point that is not `other`, which `same` would be said of.
pub fn apart(arguments: &mut Arguments, what: &str, other: Vec3, same: &str) -> Result<Vec3> {
    let given = arguments.require(what)?;
    Some(given.point()?).filter(|&point| point != other).ok_or_else(|| given.error(same))
}

pub fn point(arguments: &mut Arguments) -> Result<Kind> {
    let point =
        arguments.point("a point").map_err(|fault| match arguments.find(ArgumentKind::Name) {
            Some(_) => fault.hint("a first `name=` names the point; options come after it"),
            None => fault,
        });
    Ok(Kind::Point(Point(point?)))
}

pub fn label(arguments: &mut Arguments) -> Result<Kind> {
    Ok(Kind::Label(Label { at: arguments.point("a point")?, to: arguments.optional(option::To)? }))
}

fn polyline(arguments: &mut Arguments, heads: Heads) -> Result<Kind> {
    let (closed, form) = (arguments.get(option::Closed)?, line_form(arguments)?);
    Ok(Kind::Line(Box::new(Line {
        closed,
        form,
        ..Line::new(arguments.points_with_gaps(2)?, heads)
    })))
}

pub fn line(arguments: &mut Arguments) -> Result<Kind> {
    polyline(arguments, arguments.get(option::Heads)?)
}

pub fn arrow(arguments: &mut Arguments) -> Result<Kind> {
    polyline(arguments, arguments.get(option::ArrowHeads)?)
}

pub fn circle(arguments: &mut Arguments) -> Result<Kind> {
    let mut points = match arguments.next_is(|value| matches!(value, Value::List(_))) {
        true => Vec::new(),
        false => vec![arguments.point("a centre")?],
    };
    points.extend(arguments.points(0)?);
    let (center, radius, normal) = match points[..] {
        [center] => (center, radius(arguments)?, arguments.get(option::Normal)?),
        [a, b, c] => match arguments.option(OptionId::Normal) {
            Some(normal) => return Err(normal.error("three points already fix the circle's plane")),
            None => circle_through(a, b, c)?,
        },
        _ => return Err(arguments.lacks("a centre and a radius, or three points")),
    };
    let heads = arguments.get(option::CircleHeads)?;
    Ok(Kind::Circle(Box::new(Circle { center, radius, normal, disc: false, heads })))
}

/// The centre, the radius, and the normal about which the points run anticlockwise.
fn circle_through(a: Vec3, b: Vec3, c: Vec3) -> Result<(Vec3, f64, Vec3)> {
    let size = (b - a).abs().max((c - a).abs()).max_element();
    let (u, v) = ((b - a) / size, (c - a) / size);
    let normal = u.cross(v);
    let reach = (v * u.length_squared() - u * v.length_squared()).cross(normal)
        / (2.0 * normal.length_squared());
    let (center, radius) = (a + reach * size, reach.length() * size);
    if normal.length() > FLATNESS && center.is_finite() && radius.is_finite() {
        return Ok((center, radius, normal.normalize()));
    }
    Err(Fault::new("these points lie on one line, so no circle passes through them"))
}

pub fn arc(arguments: &mut Arguments) -> Result<Kind> {
    let center = arguments.point("a centre")?;
    Ok(Kind::Arc(Box::new(Arc {
        center,
        start: apart(arguments, "a start", center, "an arc cannot start at its centre")?,
        toward: apart(arguments, "an end", center, "an arc cannot end at its centre")?,
        normal: arguments.optional(option::ArcNormal)?,
        heads: arguments.get(option::Heads)?,
    })))
}

pub fn angle(arguments: &mut Arguments) -> Result<Kind> {
    let from = arguments.point("three points")?;
    let same = "an angle's arms must leave its vertex, the second point";
    let vertex = apart(arguments, "three points", from, same)?;
    let to = apart(arguments, "three points", vertex, same)?;
    let (radius, marks) = (arguments.optional(option::Radius)?, arguments.optional(option::Arcs)?);
    Ok(Kind::Angle(Box::new(Angle { from, vertex, to, radius, sector: false, marks })))
}

pub fn dimension(arguments: &mut Arguments) -> Result<Kind> {
    span_of(arguments, "a dimension's two ends are the same point")
        .map(Box::new)
        .map(Kind::Dimension)
}

/// Two points and an `offset=`. `same` is what is said if they are one.
pub fn span_of(arguments: &mut Arguments, same: &str) -> Result<Dimension> {
    let from = arguments.point("two points")?;
    let to = apart(arguments, "two points", from, same)?;
    Ok(Dimension { from, to, offset: arguments.optional(option::DimensionOffset)? })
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
    Ok(match arguments.get(option::Smooth)? {
        true => Kind::SmoothPolygon(SmoothPolygon { points }),
        false => Kind::Polygon(Polygon { points }),
    })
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
    let size = arguments.get(option::PlaneSize)?;
    Ok(Kind::Plane(Plane { center, normal: arguments.get(option::Normal)?, size }))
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
    let top_radius = arguments.get(option::Top)?;
    Ok(Kind::Cone(Cone { base, top, base_radius: radius(arguments)?, top_radius }))
}

pub fn torus(arguments: &mut Arguments) -> Result<Kind> {
    let (center, major) = (arguments.point("a centre")?, radius(arguments)?);
    let minor = arguments.read("a second radius, its tube's", RADIUS)?;
    Ok(Kind::Torus(Torus { center, major, minor, normal: arguments.get(option::Normal)? }))
}

/// With the rotation that stands the file's vertical axis upright.
pub fn mesh(arguments: &mut Arguments) -> Result<(Kind, Affine)> {
    let (crease, all_edges) =
        (arguments.optional(option::Crease)?, arguments.get(option::AllEdges)?);
    let up = arguments.optional(option::MeshUp)?;
    let (file, _) = arguments.file(Loader::mesh)?;
    let upright = match up.unwrap_or(if file.has_y_up { Axis::Y } else { Axis::Z }) {
        Axis::X => rotation(Vec3::Y, -FRAC_PI_2),
        Axis::Y => rotation(Vec3::X, FRAC_PI_2),
        Axis::Z => Affine::IDENTITY,
    };
    Ok((Kind::Mesh(Mesh { file, crease, all_edges }), upright))
}
