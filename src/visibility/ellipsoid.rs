//! Balls in screen space, where each is an ellipsoid, and the circles in which planes cut them.

use std::f64::consts::TAU;

use glam::DMat3;

use super::screen::{Screen, lower};
use super::tolerance::BALL_DISC;
use crate::base::geometry::{Ramp, Vec2, Vec3, basis_around, circle};
use crate::model::Ball;
use crate::view::Projection;

/// An arc of fewer radians than this is a point where two outlines touch.
const NO_ARC: f64 = 1e-5;
/// Stands in for a length of zero, so that it can be divided by.
const NOT_ZERO: f64 = 1e-12;

/// The image of the unit ball under a map that keeps z along the line of sight.
#[derive(Clone, Copy)]
pub struct Ellipsoid {
    center: Vec3,
    axes: DMat3,
    inverse: DMat3,
}

impl Ellipsoid {
    /// Projects the sphere's dual quadric, and factors it. `None` if the ball reaches the eye.
    pub fn of(ball: &Ball, screen: &Screen) -> Option<Self> {
        let lifted = screen.lift(ball.center);
        let middle = lower(lifted);
        let (mut spread, mut shift, mut weight) = (DMat3::ZERO, Vec3::ZERO, lifted.w * lifted.w);
        let outer = |a: Vec3| DMat3::from_cols(a * a.x, a * a.y, a * a.z);
        for axis in Vec3::AXES {
            let step = screen.lift(ball.center + axis * ball.radius) - lifted;
            let offset = step.truncate() - middle * step.w;
            spread += outer(offset);
            shift -= offset * step.w;
            weight -= step.w * step.w;
        }
        if lifted.w < Projection::NEAR || weight <= 0.0 {
            return None;
        }
        let shift = shift / weight;
        let shape = spread / weight + outer(shift);
        let x = shape.x_axis / shape.x_axis.x.sqrt();
        let y = (shape.y_axis - x * x.y).with_x(0.0);
        let y = y / y.y.sqrt();
        let z = Vec3::Z * (shape.z_axis.z - x.z * x.z - y.z * y.z).sqrt();
        let axes = DMat3::from_cols(x, y, z);
        let inverse = axes.inverse();
        inverse.is_finite().then_some(Self { center: middle + shift, axes, inverse })
    }

    pub fn point(&self, unit: Vec3) -> Vec3 {
        self.center + self.axes * unit
    }

    /// Where a point is when this is the unit ball.
    pub fn locate(&self, point: Vec3) -> Vec3 {
        self.inverse * (point - self.center)
    }

    /// Half its width or height on screen, whichever is more.
    pub fn radius(&self) -> f64 {
        self.axes.x_axis.x.max(self.axes.row(1).length())
    }

    /// How far each half stands out from the plane of its outline.
    pub fn depth(&self) -> f64 {
        self.axes.z_axis.z
    }

    /// Its outline, ending where it starts.
    pub fn rim(&self, tolerance: f64) -> impl ExactSizeIterator<Item = Vec3> {
        let points = circle::arc_points(Vec2::X, TAU, circle::step(self.radius(), tolerance));
        points.map(|at| self.point(at.extend(0.0)))
    }

    /// The cap on the viewer's side of a face's plane.
    pub fn cap_before(&self, nearness: Ramp) -> SphericalCap {
        let normal = self.axes.transpose() * (-nearness.slope).extend(1.0);
        let height = nearness.at(self.center.truncate()) - self.center.z;
        SphericalCap { normal: normal.normalize(), height: height / normal.length() }
    }

    /// The outline of a cap on screen, which is convex.
    pub fn around_cap(&self, cap: SphericalCap) -> Vec<Vec2> {
        let level = cap.normal.truncate();
        let toward = level.try_normalize().unwrap_or(Vec2::X);
        // The rim within the cap, and then the cap's edge on the half that the cap leans toward.
        let arc = |cosine: f64, radius: f64| {
            let half = libm::acos(cosine.clamp(-1.0, 1.0));
            let step = circle::step(radius * self.radius(), BALL_DISC);
            let points = circle::arc_points(Vec2::from_angle(-half), 2.0 * half, step);
            // Each arc starts where the other ends.
            points.skip(1).filter(move |_| half > NO_ARC)
        };
        let (tilt, lean, radius) = (level.length().max(NOT_ZERO), cap.normal.z.abs(), cap.radius());
        let rim = arc(cap.height / tilt, 1.0);
        let edge = arc(-cap.height * lean / (radius * tilt), radius)
            .map(|at| Vec2::new(cap.height * tilt - at.x * radius * lean, -at.y * radius));
        rim.chain(edge).map(|at| self.point(toward.rotate(at).extend(0.0)).truncate()).collect()
    }
}

/// The part of the unit ball beyond a plane.
#[derive(Clone, Copy)]
pub struct SphericalCap {
    pub normal: Vec3,
    /// The plane's distance from the centre, along `normal`.
    pub height: f64,
}

impl SphericalCap {
    /// The rest of the ball.
    pub fn remainder(self) -> Self {
        Self { normal: -self.normal, height: -self.height }
    }

    pub fn radius(&self) -> f64 {
        (1.0 - self.height * self.height).max(NOT_ZERO * NOT_ZERO).sqrt()
    }

    /// From coordinates in its plane, measured from the centre of its edge, to the unit ball's.
    pub fn frame(&self) -> DMat3 {
        let (u, v) = basis_around(self.normal);
        DMat3::from_cols(u, v, self.normal)
    }
}
