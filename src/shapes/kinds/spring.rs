//! `spring`: a right-handed coil between two straight ends.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::curve::add_curve;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3, basis_around, sin_cos};
use crate::scene::kind::Curve;
use crate::scene::marks::Spring;
use crate::scene::{Heads, Interval, Shape};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits, bounds};

/// As shares of its length: each straight end, and the default radius.
const LEAD: f64 = 0.12;
const RADIUS: f64 = 0.07;
/// In `view flat` each turn leans by this share of its radius, as if seen from one side. Square on
/// it would be a mere wave.
const LEAN: f64 = 0.5;

impl Drawable for Spring {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let rim = |share: f64| {
            bounds::of_circle(
                self.from.lerp(self.to, share),
                self.to - self.from,
                radius(self),
                transform,
            )
        };
        let core = bounds::of_points(&[self.from, self.to], transform);
        let core = core.union(rim(LEAD)).union(rim(1.0 - LEAD));
        bounds::thickened(core, self.tube.unwrap_or(0.0), transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::ROUND
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Some(axis) = (self.to - self.from).try_normalize() else {
            return Err(super::no_length("this spring"));
        };
        let camera = builder.context.projection.camera;
        let unlabelled = Shape { label: None, ..builder.shape.clone() };
        let wire = wire(self, axis, camera.is_flat);
        add_curve(&wire, false, &mut ShapeBuilder::new(&unlabelled, builder.world))?;

        let from_world = builder.to_world.inverse();
        let upper_left = from_world.transform_vector3(camera.v - 0.1 * camera.h);
        let side = axis.cross(from_world.transform_vector3(camera.back));
        let side = side.normalize_or(basis_around(axis).0);
        let side = side * side.dot(upper_left).signum() * (radius(self) + self.tube.unwrap_or(0.0));
        let reach = (self.to - self.from) * (0.5 - LEAD);
        builder.label_beside(self.from.midpoint(self.to) + side, reach, side);
        Ok(())
    }
}

fn radius(spring: &Spring) -> f64 {
    spring.radius.unwrap_or(RADIUS * spring.from.distance(spring.to))
}

/// Its parameter counts turns of the coil. The straight end and the spoke at each end take 1 each.
fn wire(spring: &Spring, axis: Vec3, is_flat: bool) -> Curve {
    let (&Spring { from, to, tube, .. }, radius) = (spring, radius(spring));
    let [start, end] = [LEAD, 1.0 - LEAD].map(|share| from.lerp(to, share));
    // A leaning coil starts at the back of its first loop, and ends at the front of its last.
    let turns = f64::from(spring.turns) - if is_flat { 0.5 } else { 0.0 };
    let lean = axis * if is_flat { (LEAN * radius).min(start.distance(end) / 4.0) } else { 0.0 };
    let (u, v) = basis_around(axis);
    let coil = move |turn: f64| {
        let (sin, cos) = sin_cos(TAU * turn);
        (start + lean).lerp(end - lean, turn / turns) + (u * sin - v * cos) * radius - lean * cos
    };
    let at = move |t: f64| match t {
        ..-1.0 => from.lerp(start, t + 2.0),
        ..0.0 => start.lerp(coil(0.0), t + 1.0),
        _ if t <= turns => coil(t),
        _ if t <= turns + 1.0 => coil(turns).lerp(end, t - turns),
        _ => end.lerp(to, t - turns - 1.0),
    };
    let quarters = (0..=(4.0 * turns) as u32).map(|quarter| f64::from(quarter) / 4.0);
    let knots = [-2.0, -1.0].into_iter().chain(quarters).chain([turns + 1.0, turns + 2.0]);
    Curve {
        at: Arc::new(at),
        range: Interval { start: -2.0, end: turns + 2.0 },
        knots: Some(knots.collect()),
        tube,
        is_filled: false,
        heads: Heads::NONE,
    }
}
