//! Exact surfaces, each known both by an equation and by parameters.

use std::f64::consts::{PI, TAU};

use glam::{DAffine3, DMat3, DVec2};

use crate::camera::Ray;
use crate::common::{Rgb, distance_to_segment};
use crate::{Vec3, xyz};

/// Lengths below this are rounding error.
pub const EXACT: f64 = 1e-6;

/// A surface in its own coordinates.
#[derive(Clone)]
pub enum Form {
    /// In z = 0, as are the next two.
    Polygon(Vec<DVec2>),
    Disc,
    Plane,
    Sphere,
    /// From radius 1 at z = 0 to radius `top` at z = 1.
    Cone {
        top: f64,
    },
    /// Round the unit circle.
    Torus {
        tube: f64,
    },
    /// z = height · sin(a x) · cos(b y), over ±1.
    Wave {
        height: f64,
        a: f64,
        b: f64,
    },
    /// x² + y² − z² = 1, for z within ±1.
    Hyperboloid,
}

impl Form {
    fn level(&self, Vec3 { x, y, z }: Vec3) -> f64 {
        let (square, round) = (|value: f64| value * value, x * x + y * y);
        match *self {
            Self::Polygon(_) | Self::Disc | Self::Plane => z,
            Self::Sphere => round + z * z - 1.0,
            Self::Cone { top } => round - square(1.0 + (top - 1.0) * z),
            Self::Torus { tube } => square(round.sqrt() - 1.0) + z * z - tube * tube,
            Self::Wave { height, a, b } => z - height * libm::sin(a * x) * libm::cos(b * y),
            Self::Hyperboloid => round - z * z - 1.0,
        }
    }

    /// Whether a solution of the equation is within the borders.
    fn holds(&self, point: Vec3) -> bool {
        let most = 1.0 + EXACT;
        match self {
            Self::Polygon(corners) => encloses(corners, point.truncate()),
            Self::Disc => point.length() < most,
            Self::Cone { .. } => (-EXACT..most).contains(&point.z),
            Self::Wave { .. } => point.x.abs().max(point.y.abs()) < most,
            Self::Hyperboloid => point.z.abs() < most,
            Self::Plane | Self::Sphere | Self::Torus { .. } => true,
        }
    }

    /// Opposite corners of a box round it, with room to spare.
    fn extent(&self) -> [Vec3; 2] {
        let reach = match *self {
            Self::Polygon(ref corners) => {
                let bound =
                    |pick: fn(DVec2, DVec2) -> DVec2| corners.iter().copied().reduce(pick).unwrap();
                return [bound(DVec2::min) - 0.01, bound(DVec2::max) + 0.013]
                    .map(|p| p.extend(0.0));
            }
            Self::Plane => xyz(9, 9, 0),
            Self::Disc => xyz(1.01, 1.01, 0),
            Self::Sphere | Self::Wave { .. } => Vec3::ONE,
            Self::Cone { top } => xyz(top.max(1.0), top.max(1.0), 1),
            Self::Torus { .. } | Self::Hyperboloid => xyz(1.5, 1.5, 1),
        };
        [-reach, reach]
    }

    /// The unit square of parameters covers at least the whole surface.
    fn point(&self, DVec2 { x: u, y: v }: DVec2) -> Vec3 {
        let ring = |radius: f64, z: f64| {
            let (sin, cos) = libm::sincos(TAU * u + 0.1);
            xyz(radius * cos, radius * sin, z)
        };
        let across = xyz(2.0 * u - 1.0, 2.0 * v - 1.0, 0);
        match *self {
            Self::Polygon(_) | Self::Disc | Self::Plane => {
                let [low, high] = self.extent();
                low + (high - low) * xyz(u, v, 0)
            }
            Self::Sphere => ring(libm::sin(PI * v), libm::cos(PI * v)),
            Self::Cone { top } => ring(1.0 + (top - 1.0) * v * 0.9999, v * 0.9999),
            Self::Torus { tube } => {
                let (sin, cos) = libm::sincos(TAU * v + 0.1);
                ring(1.0 + tube * cos, tube * sin)
            }
            Self::Wave { .. } => across.with_z(-self.level(across)),
            Self::Hyperboloid => ring(libm::hypot(1.0, across.y), across.y),
        }
    }

    /// Where `from + t · along` solves the equation.
    fn roots(&self, from: Vec3, along: Vec3, mut found: impl FnMut(f64)) {
        let level = |t: f64| self.level(from + along * t);
        let closest = -from.dot(along) / along.length_squared();
        match self {
            Self::Polygon(_) | Self::Disc | Self::Plane => {
                if along.z.abs() > 1e-9 {
                    found(-from.z / along.z);
                }
            }
            Self::Sphere | Self::Cone { .. } | Self::Hyperboloid => {
                let [before, c, after] = [-1.0, 0.0, 1.0].map(|step| level(closest + step));
                let (a, b) = ((after + before) / 2.0 - c, (after - before) / 2.0);
                let q = -(b + (b * b - 4.0 * a * c).sqrt().copysign(b)) / 2.0;
                let roots = [q / a, c / q].into_iter().filter(|root| root.is_finite());
                roots.for_each(|root| found(closest + root));
            }
            Self::Torus { .. } | Self::Wave { .. } => {
                // Both fit in a ball of radius 1.6, which is crossed in steps of about a pixel.
                let half = (1.6 * 1.6 - (from + along * closest).length_squared()).max(0.0).sqrt();
                let step = 0.025 / along.length();
                let mut t = closest - half / along.length();
                let mut outside = level(t) > 0.0;
                for _ in 0..(2.0 * half / 0.025).ceil() as usize {
                    if (level(t + step) > 0.0) != outside {
                        outside = !outside;
                        found(bisect(level, t, t + step));
                    }
                    t += step;
                }
            }
        }
    }
}

/// A zero of `function` between two places where its signs differ.
pub fn bisect(function: impl Fn(f64) -> f64, mut low: f64, mut high: f64) -> f64 {
    let sign = function(low) > 0.0;
    for _ in 0..34 {
        let middle = (low + high) / 2.0;
        *(if (function(middle) > 0.0) == sign { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The border counts as inside.
pub fn encloses(corners: &[DVec2], point: DVec2) -> bool {
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed = sides().filter(|(a, b)| {
        (a.y <= point.y) != (b.y <= point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossed.count() % 2 == 1
        || sides().any(|(a, b)| {
            (point - *a).perp_dot(*b - *a).abs() < 10.0 * EXACT
                && distance_to_segment(point.into(), (*a).into(), (*b).into()) < EXACT
        })
}

/// Puts the origin at `origin` and z along `axis`, and scales x and y by `radius`.
pub fn frame(origin: Vec3, axis: Vec3, radius: f64) -> DAffine3 {
    let (x, y) = axis.normalize().any_orthonormal_pair();
    DAffine3::from_mat3_translation(DMat3::from_cols(x * radius, y * radius, axis), origin)
}

#[derive(Clone)]
pub struct Face {
    pub form: Form,
    pub fill: Option<Rgb>,
    to_world: DAffine3,
    to_local: DAffine3,
    /// The centre and radius of a ball that holds it.
    ball: (Vec3, f64),
}

impl Face {
    pub fn new(form: Form, to_world: DAffine3) -> Self {
        let [low, high] = form.extent();
        let center = to_world.transform_point3(low.midpoint(high));
        let corner = |n: u32| Vec3::select([n & 1 > 0, n & 2 > 0, n & 4 > 0].into(), low, high);
        let radii = (0..8).map(|n| to_world.transform_point3(corner(n)).distance(center));
        let ball = (center, radii.fold(0.0, f64::max));
        Self { form, fill: None, to_world, to_local: to_world.inverse(), ball }
    }

    pub fn polygon(corners: &[Vec3]) -> Self {
        let fan = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
        let place = frame(corners[0], fan.sum::<Vec3>().normalize(), 1.0);
        let flat =
            corners.iter().map(|&corner| place.inverse().transform_point3(corner).truncate());
        Self::new(Form::Polygon(flat.collect()), place)
    }

    pub fn moved(&self, by: DAffine3) -> Self {
        Self { fill: self.fill, ..Self::new(self.form.clone(), by * self.to_world) }
    }

    pub fn is_curved(&self) -> bool {
        !matches!(self.form, Form::Polygon(_) | Form::Disc | Form::Plane)
    }

    pub fn point(&self, parameters: DVec2) -> Vec3 {
        self.to_world.transform_point3(self.form.point(parameters))
    }

    /// Zero on the surface, and of opposite signs on its two sides.
    pub fn level(&self, point: Vec3) -> f64 {
        self.form.level(self.to_local.transform_point3(point))
    }

    fn gradient(&self, point: Vec3) -> Vec3 {
        if !self.is_curved() {
            return self.to_local.matrix3.row(2);
        }
        let slope = |axis: Vec3| self.level(point + axis * 1e-5) - self.level(point - axis * 1e-5);
        Vec3::from(Vec3::AXES.map(slope)) / 2e-5
    }

    pub fn normal(&self, point: Vec3) -> Vec3 {
        self.gradient(point).normalize_or_zero()
    }

    pub fn passes_through(&self, point: Vec3) -> bool {
        if (point - self.ball.0).length_squared() > self.ball.1 * self.ball.1 {
            return false;
        }
        let level = self.level(point).abs();
        level < 1e-3
            && level <= EXACT * self.gradient(point).length().max(1e-3)
            && self.form.holds(self.to_local.transform_point3(point))
    }

    /// False for a polygon that at most touches a flat `other`.
    pub fn may_cross(&self, other: &Self) -> bool {
        let (Form::Polygon(corners), false) = (&self.form, other.is_curved()) else { return true };
        let level =
            |corner: &DVec2| other.level(self.to_world.transform_point3(corner.extend(0.0)));
        corners.iter().any(|c| level(c) > EXACT) && corners.iter().any(|c| level(c) < -EXACT)
    }

    /// Reports the distance to each meeting ahead.
    pub fn meet(&self, ray: Ray, mut found: impl FnMut(f64)) {
        if (self.ball.0 - ray.from).cross(ray.along).length_squared() > self.ball.1 * self.ball.1 {
            return;
        }
        let from = self.to_local.transform_point3(ray.from);
        let along = self.to_local.transform_vector3(ray.along);
        self.form.roots(from, along, |t| {
            if (0.0..1e3).contains(&t) && self.form.holds(from + along * t) {
                found(t);
            }
        });
    }
}
