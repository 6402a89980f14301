//! `angle`: an arc, a square or a sector between two arms.

use std::f64::consts::FRAC_PI_2;

use super::Sheet;
use crate::base::Fault;
use crate::base::geometry::{Vec3, basis_around, sin_cos};
use crate::model::{Body, CURVE_TOLERANCE, Course, Hint, Look, Patch};
use crate::scene::{Ink, Shade, Style};

/// The default radius in pixels. A narrow angle takes more, up to the second figure, to get an arc
/// of `ARC_LENGTH`.
const RADIUS: (f64, f64) = (36.0, 64.0);
const ARC_LENGTH: f64 = 28.0;
/// The default side of a right angle's square, in pixels.
const SQUARE_SIDE: f64 = 13.0;
/// By default a mark takes no more than this share of the shorter arm.
const ARM_SHARE: f64 = 0.45;
/// An angle this many radians from a right one, about 0.03°, is right: enough for coordinates
/// typed to three or four figures.
const RIGHT_TOLERANCE: f64 = 5e-4;
/// Arms whose angle has a smaller sine than this lie in one line.
const COLLINEAR: f64 = 1e-9;

pub fn add(
    sheet: &mut Sheet,
    [from, vertex, to]: [Vec3; 3],
    radius: Option<f64>,
    sector: bool,
) -> Result<(), Fault> {
    let (Some(first), Some(second)) =
        ((from - vertex).try_normalize(), (to - vertex).try_normalize())
    else {
        return Err(Fault::new("an arm of this angle has no length")
            .hint("it is too small for its distance from the origin"));
    };
    let normal = first.cross(second);
    let angle = libm::atan2(normal.length(), first.dot(second));
    let collinear = normal.length() < COLLINEAR;
    let across = if collinear {
        facing_viewer(sheet, vertex, first)
    } else {
        normal.normalize().cross(first)
    };
    let spoke = |turn: f64| {
        let (sin, cos) = sin_cos(turn);
        first * cos + across * sin
    };

    let right = (angle - FRAC_PI_2).abs() < RIGHT_TOLERANCE;
    let pixel = sheet.pixel(vertex, first).min(sheet.pixel(vertex, across));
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

    let style = &*sheet.shape.style;
    let opacity = if sector { None } else { style.opacity };
    let part = sheet.thin_part(&Style { opacity, ..style.clone() });
    let open = !collinear || angle > FRAC_PI_2;
    if open {
        sheet.wire(part, &rim, course, [false; 2]);
        if sector && style.fill != Some(Ink::None) {
            add_sector(sheet, vertex, &rim);
        }
    }
    if let Some(text) = sheet.shape.label.clone() {
        let middle = if right { first + second } else { spoke(angle / 2.0) };
        let arms = [first, second].map(|arm| sheet.stretched_vector(arm * radius));
        let hint = Hint::Between { arms, middle: sheet.stretched_vector(middle * radius) };
        sheet.label(part, text, vertex + middle * radius, hint, open);
    }
    Ok(())
}

/// A straight angle has no plane of its own, so it opens upward in the one that faces the viewer.
fn facing_viewer(sheet: &Sheet, vertex: Vec3, arm: Vec3) -> Vec3 {
    let camera = &sheet.context.projection.camera;
    let across = camera.toward_eye(sheet.stretched(vertex)).cross(arm);
    let across = if across.length() < COLLINEAR { basis_around(arm).0 } else { across.normalize() };
    if across.dot(camera.v) < -COLLINEAR { -across } else { across }
}

fn add_sector(sheet: &mut Sheet, vertex: Vec3, rim: &[Vec3]) {
    let style = &*sheet.shape.style;
    let style = Style {
        stroke: Some(Ink::None),
        shade: style.shade.or(Some(Shade::None)),
        crossings: Some(false),
        wire: None,
        ..style.clone()
    };
    let part = sheet.part(Look::of_solid(&style, sheet.context.palette));
    let patch = Patch {
        part,
        positions: [vertex].iter().chain(rim).map(|&point| sheet.stretched(point)).collect(),
        normals: Vec::new(),
        values: Vec::new(),
        triangles: (1..rim.len() as u32).map(|at| [0, at, at + 1]).collect(),
        slack: Vec::new(),
    };
    sheet.model.bodies.push(Body { patches: vec![patch], ..Body::default() });
}
