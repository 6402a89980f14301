//! Dots, polylines, circles and arcs.

use std::f64::consts::TAU;

use super::round::ring;
use super::site::{Site, chords};
use crate::base::Fault;
use crate::base::geometry::{Vec3, basis_around, sin_cos};
use crate::model::{CURVE_TOLERANCE, Course, Dot, Hint};

const MOST_CHORDS: usize = 4096;

pub fn point(site: &mut Site, position: Vec3, dot: bool) -> Result<(), Fault> {
    site.reserve(1)?;
    if dot {
        let position = site.to_world.transform_point3(position);
        site.builder.model.dots.push(Dot { part: site.part, position });
    }
    site.label(|| (position, Hint::Around));
    Ok(())
}

pub fn line(site: &mut Site, points: &[Vec3], closed: bool, heads: [bool; 2]) -> Result<(), Fault> {
    site.reserve(points.len() + usize::from(closed) - 1)?;
    let mut path = [points, &points[..usize::from(closed)]].concat();
    path.dedup();
    // A vector field has arrows of no length, and they are no mistake.
    if let [only] = path[..] {
        site.label(|| (only, Hint::Around));
        path.push(only);
        site.wire(path, Course::Straight);
        return Ok(());
    }
    site.label(|| label_place(&path, heads));
    site.arrow(path, Course::Straight, heads);
    Ok(())
}

/// Past the tip of an arrow with one head, otherwise half way along.
fn label_place(path: &[Vec3], heads: [bool; 2]) -> (Vec3, Hint) {
    if let ([false, true], &[.., before, tip]) | ([true, false], &[tip, before, ..]) = (heads, path)
    {
        return (tip, Hint::Beyond(tip - before));
    }
    let length = |pair: &[Vec3]| pair[0].distance(pair[1]);
    let mut left = path.windows(2).map(length).sum::<f64>() / 2.0;
    let mut middle = &path[..2];
    for pair in path.windows(2) {
        middle = pair;
        if left <= length(pair) {
            break;
        }
        left -= length(pair);
    }
    (middle[0].midpoint(middle[1]), Hint::Beside((middle[1] - middle[0]) / 2.0))
}

pub fn circle(site: &mut Site, center: Vec3, radius: f64, normal: Vec3) -> Result<(), Fault> {
    let basis = basis_around(normal);
    let count = chords(radius * site.pixels_per_unit(basis), CURVE_TOLERANCE, MOST_CHORDS);
    site.reserve(count)?;
    let mut points: Vec<Vec3> = ring(basis, count).map(|spoke| center + spoke * radius).collect();
    points.push(points[0]);
    let camera = site.builder.context.projection.camera;
    let upper_right = site.to_world.matrix3.transpose() * (camera.h + camera.v);
    site.label(|| {
        let spoke = upper_right.reject_from(normal).normalize_or(basis.0);
        (center + spoke * radius, Hint::Beyond(spoke))
    });
    site.wire(points, Course::Curved);
    Ok(())
}

/// An arc, turning from the first of its basis vectors toward the second.
pub struct Sweep {
    center: Vec3,
    basis: (Vec3, Vec3),
    radius: f64,
    angle: f64,
}

impl Sweep {
    pub fn new(
        center: Vec3,
        start: Vec3,
        toward: Vec3,
        normal: Option<Vec3>,
    ) -> Result<Self, Fault> {
        let unit = |point: Vec3| {
            let fault = || Fault::new("an arc's ends must be away from its centre");
            (point - center).try_normalize().ok_or_else(fault)
        };
        let (u, end) = (unit(start)?, unit(toward)?);
        let spanned = Some(u.cross(end)).filter(|axis| axis.length() > 1e-9);
        let axis = match (normal.map(Vec3::normalize), spanned) {
            // The three points fix the plane, so the normal only chooses the way round.
            (Some(normal), Some(axis)) => axis * if axis.dot(normal) < 0.0 { -1.0 } else { 1.0 },
            (Some(axis), None) | (None, Some(axis)) => axis,
            (None, None) if u.z.abs() < 1e-9 => Vec3::Z,
            (None, None) => u,
        };
        let v = Some(axis.normalize().cross(u)).filter(|v| v.length() > 1e-9).ok_or_else(|| {
            Fault::new("this arc's three points are in a line, so they do not fix its plane")
                .hint("give it a `normal=` that lies across that line")
        })?;
        let v = v.normalize();
        let angle = libm::atan2(end.dot(v), end.dot(u));
        let angle = if angle > 1e-9 { angle } else { angle + TAU };
        Ok(Self { center, basis: (u, v), radius: center.distance(start), angle })
    }

    fn at(&self, fraction: f64) -> Vec3 {
        let (sin, cos) = sin_cos(self.angle * fraction);
        self.center + (self.basis.0 * cos + self.basis.1 * sin) * self.radius
    }

    /// `count` chords' ends.
    pub fn points(&self, count: usize) -> impl Iterator<Item = Vec3> {
        (0..=count).map(move |step| self.at(step as f64 / count as f64))
    }
}

pub fn arc(site: &mut Site, sweep: &Sweep, heads: [bool; 2]) -> Result<(), Fault> {
    let pixels = sweep.radius * site.pixels_per_unit(sweep.basis);
    let whole = chords(pixels, CURVE_TOLERANCE, MOST_CHORDS) as f64;
    let count = ((whole * sweep.angle / TAU).ceil() as usize).max(4);
    site.reserve(count)?;
    site.label(|| (sweep.at(0.5), Hint::Beyond(sweep.at(0.5) - sweep.center)));
    site.arrow(sweep.points(count).collect(), Course::Curved, heads);
    Ok(())
}
