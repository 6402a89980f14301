//! How each kind of shape follows a log axis.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::bend::{Bend, LogAxes};
use super::field::bend_field;
use super::formulas::{self, curve_samples, surface_samples};
use super::regions;
use crate::base::geometry::{Affine, Bounds, Vec3, basis_around, sin_cos};
use crate::scene::kind::{
    Circle, Cuboid, Curve, Hull, Label, Line, Point, Polygon, Prism, Sampler,
};
use crate::scene::marks::{Brace, SmoothPolygon};
use crate::scene::{Heads, Interval, Kind, Shape, Text, Values};
use crate::shapes::drawable;
use crate::shapes::kinds::{arc_path, length_text, plane_corners};
use crate::shapes::sampling::fraction;

/// A solid that is stretched evenly is true enough if its middle is within this share of its length
/// of the right place.
const TRUE_ENOUGH: f64 = 0.02;
/// Edges this near to alike, in decades, are so but for rounding.
const ROUNDING: f64 = 1e-9;

/// What a log axis could not show of a shape.
#[derive(Clone, Copy)]
pub enum Loss {
    None,
    Points(usize),
    Part,
    /// It is stretched evenly between its ends.
    Unbent,
}

/// The points that a shape is given by, or some of those on it.
pub fn corners(kind: &Kind) -> Vec<Vec3> {
    match kind {
        Kind::Point(Point(at)) => vec![*at],
        Kind::Label(Label { at, to }) => [*at].into_iter().chain(*to).collect(),
        Kind::Line(line) => line.points.clone(),
        Kind::Polygon(Polygon { points })
        | Kind::SmoothPolygon(SmoothPolygon { points })
        | Kind::Hull(Hull { points }) => points.clone(),
        Kind::Plane(plane) => plane_corners(plane).into(),
        Kind::Prism(Prism { base, along }) => {
            base.iter().flat_map(|&corner| [corner, corner + *along]).collect()
        }
        Kind::Pyramid(pyramid) => [&pyramid.base[..], &[pyramid.apex]].concat(),
        Kind::Angle(angle) => vec![angle.from, angle.vertex, angle.to],
        Kind::Dimension(it) | Kind::Brace(Brace(it)) => {
            vec![it.from, it.to, it.from + it.offset.unwrap_or_default()]
        }
        Kind::Spring(spring) => vec![spring.from, spring.to],
        Kind::Inscription(inscription) => vec![inscription.center],
        Kind::Field(field) => field.extent.corners().into(),
        Kind::Implicit(shape) => regions::corners(shape),
        Kind::Sphere(sphere) => vec![sphere.center],
        Kind::Curve(curve) => curve_samples(curve),
        Kind::Surface(surface) => surface_samples(&surface.source),
        Kind::Contour(contour) if contour.raised.is_some() => surface_samples(&contour.source),
        Kind::Contour(contour) => {
            surface_samples(&contour.source).into_iter().map(|at| at.with_z(0.0)).collect()
        }
        Kind::Axes(_) => Vec::new(),
        Kind::Circle(_)
        | Kind::Arc(_)
        | Kind::Grid(_)
        | Kind::Cuboid(_)
        | Kind::Cone(_)
        | Kind::Torus(_)
        | Kind::Revolve(_)
        | Kind::Swept(_)
        | Kind::Mesh(_) => {
            let bounds = drawable(kind).bounds(&Affine::IDENTITY);
            if bounds.is_empty() { Vec::new() } else { bounds.corners().into() }
        }
    }
}

/// Passes on whatever is left of the shape, in the places of the axes.
pub fn bent(mut shape: Shape, axes: &LogAxes, add: &mut impl FnMut(Shape)) -> Loss {
    if let Some(curve) = as_curve(&shape.kind) {
        shape.kind = Kind::Curve(curve.into());
    }
    let bend = Bend::new(axes, &shape.transform);
    if let Some(outline) = outline_near_zero(&shape.kind, &bend) {
        shape.kind = Kind::Line(Box::new(outline));
        shape.values.take_if(|values| matches!(values, Values::Formula { .. }));
    }
    let corners = corners(&shape.kind);
    let lost = corners.iter().filter(|&&corner| bend.loses(corner)).count();
    let is_under = |axis: usize| corners.iter().all(|&at| !bend.each_log(at)[axis].is_finite());
    let is_sampled = matches!(shape.kind, Kind::Curve(_) | Kind::Surface(_) | Kind::Contour(_));
    if lost > 0 && !is_sampled && (0..3).any(is_under) {
        let has_points = matches!(shape.kind, Kind::Point(_) | Kind::Line(_));
        return if has_points { Loss::Points(lost) } else { Loss::Part };
    }
    let floored = |points: &[Vec3]| points.iter().map(|&at| bend.floored(at)).collect::<Vec<_>>();
    let own_transform = std::mem::replace(&mut shape.transform, axes.transform.into());
    let mut loss = Loss::None;
    if let Kind::Dimension(it) = &shape.kind {
        let length = own_transform.transform_vector3(it.to - it.from).length();
        shape.label.get_or_insert_with(|| Text::new(length_text(length), shape.origin).into());
    }
    match &mut shape.kind {
        Kind::Line(line) if lost > 0 && !line.is_filled => {
            line.points.iter_mut().for_each(|point| *point = bend.place(*point));
            let (parts, mut label) = (line.between_gaps(shape.values.as_ref()), shape.label.take());
            shape.kind = Kind::Point(Point(Vec3::ZERO));
            for (kind, values) in parts {
                let values = values.or_else(|| shape.values.clone());
                add(Shape { kind, values, label: label.take(), ..shape.clone() });
            }
            return Loss::Points(lost);
        }
        Kind::Label(_) | Kind::Angle(_) | Kind::Dimension(_) | Kind::Brace(_) | Kind::Spring(_)
            if lost > 0 =>
        {
            return Loss::Part;
        }
        Kind::Point(Point(at)) => *at = bend.place(*at),
        Kind::Label(Label { at, to }) => {
            (*at, *to) = (bend.place(*at), to.map(|to| bend.place(to)))
        }
        Kind::Line(line) => line.points = floored(&line.points),
        Kind::Polygon(Polygon { points })
        | Kind::SmoothPolygon(SmoothPolygon { points })
        | Kind::Hull(Hull { points }) => *points = floored(points),
        Kind::Plane(_) => shape.kind = Kind::Polygon(Polygon { points: floored(&corners) }),
        Kind::Cuboid(Cuboid(ends)) if bend.is_aligned() => {
            *ends = ends.map(|end| bend.floored(end))
        }
        Kind::Cuboid(_) => shape.kind = Kind::Hull(Hull { points: floored(&corners) }),
        Kind::Prism(_) => shape.kind = swept(floored(&corners)),
        Kind::Pyramid(pyramid) => {
            (pyramid.base, pyramid.apex) = (floored(&pyramid.base), bend.floored(pyramid.apex));
        }
        Kind::Angle(angle) => {
            [angle.from, angle.vertex, angle.to] = [0, 1, 2].map(|nth| bend.place(corners[nth]));
            angle.radius = None;
        }
        Kind::Spring(spring) => {
            (spring.from, spring.to) = (bend.place(spring.from), bend.place(spring.to));
            spring.radius = None;
        }
        Kind::Implicit(it) if bend.is_aligned() => {
            if !regions::bend_implicit(it, shape.values.as_ref(), bend) {
                return Loss::Part;
            }
        }
        Kind::Swept(it) => regions::bend_swept(it, bend),
        Kind::Field(field) if bend.is_aligned() => {
            bend_field(field, bend);
            loss = if lost > 0 { Loss::Part } else { Loss::None };
        }
        Kind::Dimension(it) | Kind::Brace(Brace(it)) => {
            let [from, to, aside] = [0, 1, 2].map(|nth| bend.place(corners[nth]));
            (it.from, it.to, it.offset) = (from, to, it.offset.map(|_| aside - from));
        }
        // Its radius counts in decades, so that spheres of one size mark values of any.
        Kind::Sphere(sphere) => {
            let place = bend.place(std::mem::take(&mut sphere.center));
            shape.transform = (axes.transform
                * Affine::from_mat3_translation(bend.to_axes.matrix3, place))
            .into();
        }
        Kind::Inscription(it) => {
            shape.transform = (axes.transform * stretch_about(&mut it.center, &bend)).into()
        }
        Kind::Axes(own) => {
            shape.transform = own_transform;
            for (settings, is_log) in own.each.iter_mut().zip(axes.is_log) {
                settings.is_log = Some(is_log);
                if let Some(Interval { start, end }) = settings.range.as_mut().filter(|_| is_log) {
                    (*start, *end) = (libm::log10(*start), libm::log10(*end));
                }
            }
        }
        Kind::Curve(_) | Kind::Surface(_) | Kind::Contour(_) => {
            loss = if lost > 0 { Loss::Part } else { Loss::None };
            if !formulas::bend_shape(&mut shape, *own_transform, bend) {
                return Loss::Part;
            }
        }
        // An arc that is still one has a mistake, which is reported when it is drawn.
        Kind::Circle(_) | Kind::Arc(_) => {}
        Kind::Grid(_)
        | Kind::Cone(_)
        | Kind::Torus(_)
        | Kind::Revolve(_)
        | Kind::Mesh(_)
        | Kind::Implicit(_)
        | Kind::Field(_) => {
            let (stretch, error) = stretch_between_ends(&shape.kind, &bend);
            shape.transform = (axes.transform * stretch).into();
            // The straight lines of a cone join their mapped ends, as any others do.
            if error > TRUE_ENOUGH && !matches!(shape.kind, Kind::Cone(_)) {
                loss = Loss::Unbent;
            }
        }
    }
    add(shape);
    loss
}

/// Moves a shape's centre to the origin, and returns the even stretch that is true at its place.
fn stretch_about(center: &mut Vec3, bend: &Bend) -> Affine {
    let place = bend.place(std::mem::take(center));
    let linear = Affine::from_scale(bend.slope_at(place)) * Affine::from_mat3(bend.to_axes.matrix3);
    Affine::from_translation(place) * linear
}

/// A circle or an arc, which a log axis bends into something else.
fn as_curve(kind: &Kind) -> Option<Curve> {
    let curve = |at: Sampler<f64, Vec3>, heads: Heads, is_filled: bool| Curve {
        at,
        range: Interval { start: 0.0, end: 1.0 },
        knots: None,
        tube: None,
        is_filled,
        heads,
    };
    match *kind {
        Kind::Circle(ref circle) => {
            let Circle { center, radius, normal, disc, heads } = **circle;
            let (u, v) = basis_around(normal);
            let at = move |turns: f64| {
                let (sin, cos) = sin_cos(TAU * turns);
                center + (u * cos + v * sin) * radius
            };
            Some(curve(Arc::new(at), heads, disc))
        }
        Kind::Arc(ref arc) => Some(curve(Arc::new(arc_path(arc).ok()?), arc.heads, false)),
        _ => None,
    }
}

/// A filled curve that comes near zero would be traced with a break, and then have no inside. As a
/// polygon it can stand on the floor.
fn outline_near_zero(kind: &Kind, bend: &Bend) -> Option<Line> {
    const SIDES: usize = 720;
    const NEAR_ZERO: f64 = 1e-3;
    let Kind::Curve(curve) = kind else { return None };
    let values = curve.is_filled.then(|| drawable(kind).bounds(&bend.to_axes))?;
    let dips =
        |axis: usize| bend.axes.is_log[axis] && values.min[axis] <= NEAR_ZERO * values.max[axis];
    let points = (0..SIDES).map(|side| (curve.at)(curve.range.at(fraction(side, SIDES))));
    let points: Vec<_> = (0..3).any(dips).then(|| points.filter(|at| at.is_finite()).collect())?;
    (points.len() > 2).then_some(Line {
        closed: true,
        is_filled: true,
        ..Line::new(points, curve.heads)
    })
}

/// The solid whose `edges` are each a corner of its base and then of its top.
fn swept(edges: Vec<Vec3>) -> Kind {
    let along = edges[1] - edges[0];
    let pairs = edges.as_chunks().0;
    match pairs.iter().all(|[foot, top]| (*top - *foot).abs_diff_eq(along, ROUNDING)) {
        true => Kind::Prism(Prism { base: pairs.iter().map(|pair| pair[0]).collect(), along }),
        false => Kind::Hull(Hull { points: edges }),
    }
}

/// The even stretch that takes the box round a shape to its place, and how far that leaves its
/// middle from the right place, as a share of its length.
fn stretch_between_ends(kind: &Kind, bend: &Bend) -> (Affine, f64) {
    let values = drawable(kind).bounds(&bend.to_axes);
    if values.is_empty() {
        return (bend.to_axes, 0.0);
    }
    let along_axes = Bend { to_axes: Affine::IDENTITY, ..*bend };
    let [min, middle, max] =
        [values.min, values.center(), values.max].map(|at| along_axes.floored(at));
    let (places, has_length) = (Bounds { min, max }, max.cmpgt(min));
    let scale = Vec3::select(has_length, places.size() / values.size(), bend.slope_at(min));
    let error = Vec3::select(has_length, (middle - places.center()) / places.size(), Vec3::ZERO);
    let stretch = Affine::from_translation(min)
        * Affine::from_scale(scale)
        * Affine::from_translation(-values.min);
    (stretch * bend.to_axes, error.max_element())
}
