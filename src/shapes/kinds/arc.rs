//! `arc`.

use std::f64::consts::TAU;

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3, sin_cos};
use crate::model::{Course, Hint};
use crate::scene::kind::Arc;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::lathe::chords_of_curve;
use crate::shapes::{Drawable, Traits, bounds};

/// Directions whose angle has a smaller sine than this are one line, but for rounding.
const PARALLEL: f64 = 1e-9;
/// Enough chords to find an arc's box to within a hundredth of its radius.
const ROUGH_CHORDS: usize = 24;

impl Drawable for Arc {
    fn bounds(&self, transform: &Affine) -> Bounds {
        match Sweep::of(self) {
            Ok(sweep) => {
                bounds::of_points(&sweep.points(ROUGH_CHORDS).collect::<Vec<_>>(), transform)
            }
            Err(_) => bounds::of_points(&[self.start], transform),
        }
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let sweep = Sweep::of(self)?;
        let pixels = sweep.radius * builder.pixels_per_unit(sweep.basis);
        let whole = chords_of_curve(pixels) as f64;
        let count = ((whole * sweep.angle / TAU).ceil() as usize).max(4);
        builder.label(|| (sweep.at(0.5), Hint::Beyond(sweep.at(0.5) - sweep.center)));
        builder.arrow(sweep.points(count).collect(), Course::Curved, self.heads);
        Ok(())
    }
}

/// The point at each fraction of the way along an arc.
pub fn arc_path(arc: &Arc) -> Result<impl Fn(f64) -> Vec3 + use<>, Fault> {
    Sweep::of(arc).map(|sweep| move |fraction| sweep.at(fraction))
}

/// An arc, turning from the first of its basis vectors toward the second.
struct Sweep {
    center: Vec3,
    basis: (Vec3, Vec3),
    radius: f64,
    angle: f64,
}

impl Sweep {
    fn of(&Arc { center, start, toward, normal, .. }: &Arc) -> Result<Self, Fault> {
        let unit = |point: Vec3| {
            let fault = || Fault::new("an arc's ends must be away from its centre");
            (point - center).try_normalize().ok_or_else(fault)
        };
        let (u, end) = (unit(start)?, unit(toward)?);
        let spanned = Some(u.cross(end)).filter(|axis| axis.length() > PARALLEL);
        let axis = match (normal.map(Vec3::normalize), spanned) {
            // The three points fix the plane, so the normal only chooses the way round.
            (Some(normal), Some(axis)) => axis * if axis.dot(normal) < 0.0 { -1.0 } else { 1.0 },
            (Some(axis), None) | (None, Some(axis)) => axis,
            (None, None) if u.z.abs() < PARALLEL => Vec3::Z,
            (None, None) => u,
        };
        let v =
            Some(axis.normalize().cross(u)).filter(|v| v.length() > PARALLEL).ok_or_else(|| {
                Fault::new("this arc's three points are in a line, so they do not fix its plane")
                    .hint("give it a `normal=` that lies across that line")
            })?;
        let v = v.normalize();
        let angle = libm::atan2(end.dot(v), end.dot(u));
        let angle = if angle > PARALLEL { angle } else { angle + TAU };
        Ok(Self { center, basis: (u, v), radius: center.distance(start), angle })
    }

    fn at(&self, fraction: f64) -> Vec3 {
        let (sin, cos) = sin_cos(self.angle * fraction);
        self.center + (self.basis.0 * cos + self.basis.1 * sin) * self.radius
    }

    /// `count` chords' ends.
    fn points(&self, count: usize) -> impl Iterator<Item = Vec3> {
        (0..=count).map(move |step| self.at(step as f64 / count as f64))
    }
}
