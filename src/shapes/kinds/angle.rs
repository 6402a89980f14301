//! `angle`: an arc, a square or a sector between two arms.

use std::f64::consts::FRAC_PI_2;

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3, basis_around, sin_cos};
use crate::model::{CURVE_TOLERANCE, Course, Hint, Look};
use crate::scene::kind::Angle;
use crate::scene::{Ink, Shade, Style};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits, bounds};

/// The default radius in pixels. A narrow angle takes more, up to the second figure, to get an arc
/// of `ARC_LENGTH`.
const RADIUS: (f64, f64) = (36.0, 64.0);
const ARC_LENGTH: f64 = 28.0;
/// The default side of a right angle's square, in pixels.
const SQUARE_SIDE: f64 = 13.0;
/// From one of several arcs to the next, in pixels, beyond their width.
const ARC_GAP: f64 = 2.8;
/// By default a mark takes no more than this share of the shorter arm.
const ARM_SHARE: f64 = 0.45;
/// An angle this many radians from a right one, about 0.03°, is right: enough for coordinates
/// typed to three or four figures.
const RIGHT_TOLERANCE: f64 = 5e-4;
/// Arms whose angle has a smaller sine than this lie in one line.
const COLLINEAR: f64 = 1e-9;

impl Drawable for Angle {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let reach = |end: Vec3| {
            self.vertex + (end - self.vertex).normalize_or_zero() * self.radius.unwrap_or(0.0)
        };
        bounds::of_points(&[self.vertex, reach(self.from), reach(self.to)], transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::MEASURE
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { from, vertex, to, radius, sector, marks } = *self;
        let transform = *builder.shape.transform;
        let moved = |point: Vec3| transform.transform_point3(point);
        let scale = |end: Vec3| moved(end).distance(moved(vertex)) / end.distance(vertex);
        let radius = radius.map(|radius| radius * (scale(from) + scale(to)) / 2.0);
        builder.use_data_coordinates();
        add(builder, [from, vertex, to].map(moved), radius, sector, marks)
    }
}

fn add(
    builder: &mut ShapeBuilder,
    [from, vertex, to]: [Vec3; 3],
    radius: Option<f64>,
    sector: bool,
    marks: Option<u32>,
) -> Result<(), Fault> {
    let (Some(first), Some(second)) =
        ((from - vertex).try_normalize(), (to - vertex).try_normalize())
    else {
        return Err(super::no_length("an arm of this angle"));
    };
    let normal = first.cross(second);
    let angle = libm::atan2(normal.length(), first.dot(second));
    let collinear = normal.length() < COLLINEAR;
    let across = if collinear {
        facing_viewer(builder, vertex, first)
    } else {
        normal.normalize().cross(first)
    };
    let spoke = |turn: f64| {
        let (sin, cos) = sin_cos(turn);
        first * cos + across * sin
    };

    let right = marks.is_none() && (angle - FRAC_PI_2).abs() < RIGHT_TOLERANCE;
    let pixel = builder.pixel_along(vertex, first).min(builder.pixel_along(vertex, across));
    let radius = radius.unwrap_or_else(|| {
        let wanted =
            if right { SQUARE_SIDE } else { (ARC_LENGTH / angle).clamp(RADIUS.0, RADIUS.1) };
        (wanted * pixel).min(ARM_SHARE * from.distance(vertex).min(to.distance(vertex)))
    });
    let (rim, course) = if right {
        (vec![first, first + second, second], Course::Straight)
    } else {
        let longest_step = (8.0 * CURVE_TOLERANCE * pixel / radius).sqrt();
        let steps = (angle / longest_step).ceil().clamp(4.0, 1000.0) as u32;
        let turns = (0..=steps).map(|step| angle * f64::from(step) / f64::from(steps));
        (turns.map(spoke).collect(), Course::Curved)
    };
    let rim: Vec<_> = rim.into_iter().map(|spoke| vertex + spoke * radius).collect();

    let style = &*builder.instance.style();
    let opacity = if sector { None } else { style.opacity };
    builder.use_thin_lines(&Style { opacity, ..style.clone() });
    let open = !collinear || angle > FRAC_PI_2;
    if let Some(text) = builder.shape.label() {
        let middle = if right { first + second } else { spoke(angle / 2.0) } * radius;
        let hint = Hint::Between { arms: [first * radius, second * radius], middle };
        builder.anchor(text, (vertex + middle, hint), open);
    }
    if open {
        // Inward, so that the label and the sector are as they would be with one.
        let count = marks.unwrap_or(1);
        let pitch = (ARC_GAP + style.width.unwrap_or(Style::THIN)) * pixel / radius;
        for nth in 0..count {
            let inset = f64::from(nth) * pitch.min(1.0 / f64::from(count + 1));
            builder.wire(rim.iter().map(|point| point.lerp(vertex, inset)).collect(), course);
        }
        if sector {
            add_sector(builder, vertex, &rim);
        }
    }
    Ok(())
}

/// A straight angle has no plane of its own, so it opens upward in the one that faces the viewer.
fn facing_viewer(builder: &ShapeBuilder, vertex: Vec3, arm: Vec3) -> Vec3 {
    let camera = &builder.context.projection.camera;
    let across = camera.toward_eye(builder.place(vertex)).cross(arm);
    let across = if across.length() < COLLINEAR { basis_around(arm).0 } else { across.normalize() };
    if across.dot(camera.v) < -COLLINEAR { -across } else { across }
}

fn add_sector(builder: &mut ShapeBuilder, vertex: Vec3, rim: &[Vec3]) {
    let style = &*builder.shape.style;
    let style = Style {
        stroke: Some(Ink::None),
        shade: style.shade.filter(|&shade| shade != Shade::Hatch).or(Some(Shade::None)),
        crossings: Some(false),
        wire: None,
        ..style.clone()
    };
    builder.use_look(Look::of_solid(&style, builder.context.palette));
    let triangles = (1..rim.len() as u32).map(|at| [0, at, at + 1]).collect();
    builder.flat_body([&[vertex], rim].concat(), triangles, false);
}
