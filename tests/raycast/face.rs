//! An exact surface in its place.

use glam::{DAffine3, DMat3, DVec2};

use crate::Vec3;
use crate::body::Region;
use crate::camera::Ray;
use crate::common::Rgb;
use crate::form::{EXACT, FAR, Form};

/// Puts the origin at `origin` and z along `axis`, and scales x and y by `radius`.
pub fn frame(origin: Vec3, axis: Vec3, radius: f64) -> DAffine3 {
    let (x, y) = axis.normalize().any_orthonormal_pair();
    DAffine3::from_mat3_translation(DMat3::from_cols(x * radius, y * radius, axis), origin)
}

/// A bound on where something is.
#[derive(Clone, Copy)]
pub struct Ball {
    pub center: Vec3,
    pub radius: f64,
}

impl Ball {
    pub fn around(balls: impl Iterator<Item = Self> + Clone) -> Self {
        let count = balls.clone().count().max(1) as f64;
        let center = balls.clone().map(|ball| ball.center).sum::<Vec3>() / count;
        let reaches = balls.map(|ball| ball.center.distance(center) + ball.radius);
        Self { center, radius: reaches.fold(0.0, f64::max) }
    }

    pub fn is_near(&self, point: Vec3, reach: f64) -> bool {
        point.distance_squared(self.center) <= (self.radius + reach) * (self.radius + reach)
    }

    pub fn is_on(&self, ray: &Ray) -> bool {
        (self.center - ray.from).cross(ray.along).length_squared() <= self.radius * self.radius
    }
}

#[derive(Clone)]
pub struct Face {
    pub form: Form,
    pub fill: Option<Rgb>,
    pub ball: Ball,
    /// The part of the form that is there, in its own coordinates.
    trim: Option<Region>,
    extent: [Vec3; 2],
    to_world: DAffine3,
    to_local: DAffine3,
}

impl Face {
    pub fn new(form: Form, to_world: DAffine3) -> Self {
        let (extent, ball) = (form.extent(), Ball { center: Vec3::ZERO, radius: 0.0 });
        let [here, back] = [DAffine3::IDENTITY; 2];
        Self { form, fill: None, ball, trim: None, extent, to_world: here, to_local: back }
            .moved(to_world)
    }

    pub fn unit(form: Form) -> Self {
        Self::new(form, DAffine3::IDENTITY)
    }

    pub fn polygon(corners: &[Vec3]) -> Self {
        let fan = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
        let place = frame(corners[0], fan.sum::<Vec3>().normalize(), 1.0);
        let flat =
            corners.iter().map(|&corner| place.inverse().transform_point3(corner).truncate());
        Self::new(Form::Polygon(flat.collect()), place)
    }

    pub fn trimmed(self, keeps: impl Fn(Vec3) -> bool + 'static) -> Self {
        Self { trim: Some(std::rc::Rc::new(keeps)), ..self }
    }

    pub fn moved(&self, by: DAffine3) -> Self {
        let (to_world, [low, high]) = (by * self.to_world, self.extent);
        let corner = |n: u32| Vec3::select([n & 1 > 0, n & 2 > 0, n & 4 > 0].into(), low, high);
        let corners =
            (0..8).map(|n| Ball { center: to_world.transform_point3(corner(n)), radius: 0.0 });
        Self { ball: Ball::around(corners), to_world, to_local: to_world.inverse(), ..self.clone() }
    }

    pub fn is_curved(&self) -> bool {
        self.form.is_curved()
    }

    pub fn point(&self, parameters: DVec2) -> Vec3 {
        self.to_world.transform_point3(self.form.point(parameters))
    }

    /// Zero on the surface, and of opposite signs on its two sides.
    pub fn level(&self, point: Vec3) -> f64 {
        self.form.level(self.to_local.transform_point3(point))
    }

    fn gradient(&self, point: Vec3) -> Vec3 {
        let local = self.form.gradient(self.to_local.transform_point3(point));
        self.to_local.matrix3.transpose() * local
    }

    pub fn normal(&self, point: Vec3) -> Vec3 {
        self.gradient(point).normalize_or_zero()
    }

    fn holds_locally(&self, point: Vec3) -> bool {
        self.form.holds(point) && self.trim.as_ref().is_none_or(|keeps| keeps(point))
    }

    /// Whether a point where the level is zero is within the borders.
    pub fn holds(&self, point: Vec3) -> bool {
        self.holds_locally(self.to_local.transform_point3(point))
    }

    pub fn passes_through(&self, point: Vec3) -> bool {
        if !self.ball.is_near(point, EXACT) {
            return false;
        }
        let level = self.level(point).abs();
        level < 1e-3
            && level <= EXACT * self.gradient(point).length().max(1e-3)
            && self.holds(point)
    }

    /// The point of the surface under one that is very near it.
    pub fn foot(&self, point: Vec3) -> Vec3 {
        if !self.is_curved() {
            return point;
        }
        let gradient = self.gradient(point);
        let per_level = gradient / gradient.length_squared();
        (0..2).fold(point, |point, _| point - per_level * self.level(point))
    }

    /// False for a polygon that at most touches a flat `other`.
    pub fn may_cross(&self, other: &Self) -> bool {
        let (Form::Polygon(corners), false) = (&self.form, other.is_curved()) else { return true };
        let level =
            |corner: &DVec2| other.level(self.to_world.transform_point3(corner.extend(0.0)));
        corners.iter().any(|c| level(c) > EXACT) && corners.iter().any(|c| level(c) < -EXACT)
    }

    /// Reports the distance to each meeting ahead.
    pub fn meet(&self, ray: &Ray, mut found: impl FnMut(f64)) {
        if !self.ball.is_on(ray) {
            return;
        }
        let from = self.to_local.transform_point3(ray.from);
        let along = self.to_local.transform_vector3(ray.along);
        self.form.roots(&self.extent, from, along, |t| {
            if (0.0..FAR).contains(&t) && self.holds_locally(from + along * t) {
                found(t);
            }
        });
    }
}
