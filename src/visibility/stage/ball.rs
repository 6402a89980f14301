//! Balls on screen. One that nothing crosses hides exactly what the disc within its outline hides,
//! so it needs a single face.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DMat3;

use super::{Builder, Form, PlacedBall, Polygon, Role, Sheet};
use crate::geometry::{Bounds, Vec2, Vec3};
use crate::model::{Ball, CURVE_TOLERANCE};
use crate::view::Projection;
use crate::visibility::index::Extent;
use crate::visibility::screen::{Ramp, Screen, lower};
use crate::visibility::tolerance::{BALL_FACETS, BALL_RIM, BALL_SINK};

/// The image of the unit ball under a map that keeps z along the line of sight.
#[derive(Clone, Copy)]
pub struct Ellipsoid {
    center: Vec3,
    axes: DMat3,
    inverse: DMat3,
}

impl Ellipsoid {
    /// Projects the sphere's dual quadric, and factors it. `None` if the ball reaches the eye.
    fn of(ball: &Ball, screen: &Screen) -> Option<Self> {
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

    pub fn to_unit(&self, point: Vec3) -> Vec3 {
        self.inverse * (point - self.center)
    }

    /// Half its width or height on screen, whichever is more.
    pub fn radius(&self) -> f64 {
        self.half_size().truncate().max_element()
    }

    pub fn extent(&self) -> Extent {
        Extent::around(Bounds {
            min: self.center - self.half_size(),
            max: self.center + self.half_size(),
        })
    }

    fn half_size(&self) -> Vec3 {
        Vec3::from_array([0, 1, 2].map(|axis| self.axes.row(axis).length()))
    }

    /// Its outline, as a polygon that does not repeat its first corner.
    pub fn rim(&self) -> Vec<Vec3> {
        let count = TAU / (8.0 * BALL_RIM / self.radius()).sqrt();
        circle(count.clamp(8.0, 2048.0)).map(|at| self.point(at.extend(0.0))).collect()
    }
}

/// At least `count` points round the unit circle, with one on each axis.
fn circle(count: f64) -> impl Iterator<Item = Vec2> {
    let count = (count / 4.0).ceil() as usize * 4;
    let step = Vec2::from_angle(TAU / count as f64);
    std::iter::successors(Some(Vec2::X), move |&at| Some(step.rotate(at))).take(count)
}

impl Builder<'_> {
    pub(super) fn add_balls(&mut self, crossed: &[bool]) -> Vec<PlacedBall> {
        let (model, window) = (self.model, self.screen.window);
        let mut placed = Vec::new();
        for (index, (ball, &crossed)) in model.balls.iter().zip(crossed).enumerate() {
            let shape = Ellipsoid::of(ball, self.screen);
            let in_view =
                |shape: &Ellipsoid| window.grown(shape.radius()).contains(shape.center.truncate());
            let Some(shape) = shape.filter(in_view) else { continue };
            let look = model.look(ball.part);
            let translucent = look.opacity < 1.0;
            let keep_backs = self.keep_backs;
            let mut add_side = |far_side: bool, role: Role| {
                let sheet = self.add_sheet(Sheet {
                    part: ball.part,
                    body: (model.bodies.len() + index) as u32,
                    role,
                    form: Form::Ball { ball: placed.len() as u32, far_side, crossed },
                });
                match crossed {
                    true => self.add_hemisphere(&shape, if far_side { -1.0 } else { 1.0 }, sheet),
                    false => self.add_ball_face(&shape.rim(), sheet),
                }
                sheet
            };
            let sheets = look.occludes.then(|| {
                if translucent {
                    let far = add_side(true, Role::Veil);
                    return (add_side(false, Role::Veil), Some(far));
                }
                if crossed && keep_backs {
                    add_side(true, Role::Back);
                }
                (add_side(false, Role::Opaque), None)
            });
            let facets = if crossed { BALL_FACETS + BALL_SINK } else { BALL_RIM };
            placed.push(PlacedBall {
                part: ball.part,
                shape,
                sheets,
                slack: facets + CURVE_TOLERANCE,
            });
        }
        placed
    }

    /// Rings of triangles from the outline to the pole on the `side` of the viewer.
    fn add_hemisphere(&mut self, shape: &Ellipsoid, side: f64, sheet: u32) {
        let step = (4.0 * BALL_FACETS / shape.radius()).sqrt().clamp(0.02, 0.6);
        let sunk = (1.0 - BALL_SINK / shape.radius()).max(0.9);
        let rings = (FRAC_PI_2 / step).ceil() as usize;
        let ring = |index: usize| -> Vec<Vec3> {
            let (height, radius) = libm::sincos(FRAC_PI_2 * index as f64 / rings as f64);
            let place = |at: Vec2| shape.point((at * radius).extend(height * side) * sunk);
            match index == rings {
                true => vec![place(Vec2::ZERO)],
                false => {
                    circle(TAU * radius.sqrt() * radius.sqrt().sqrt() / step).map(place).collect()
                }
            }
        };
        let mut outer = ring(0);
        for index in 1..=rings {
            let inner = ring(index);
            let (mut a, mut b) = (0, 0);
            while a < outer.len() || b < inner.len() {
                let edge = [outer[a % outer.len()], inner[b % inner.len()]];
                let third = if (2 * a + 1) * inner.len() <= (2 * b + 1) * outer.len() {
                    a += 1;
                    outer[a % outer.len()]
                } else {
                    b += 1;
                    inner[b % inner.len()]
                };
                self.add_ball_face(&[edge[0], edge[1], third], sheet);
            }
            outer = inner;
        }
    }

    fn add_ball_face(&mut self, corners: &[Vec3], sheet: u32) {
        let clipped: Vec<Vec3>;
        let corners = match corners.iter().all(|at| self.screen.window.contains(at.truncate())) {
            true => corners,
            false => {
                let lifted = corners.iter().map(|at| (at.extend(1.0), 0.0)).collect();
                clipped =
                    self.screen.clip_polygon(lifted).iter().map(|&(at, _)| lower(at)).collect();
                &clipped
            }
        };
        if let Some(polygon) = Polygon::new(corners) {
            self.add_face(&polygon, sheet, Ramp::default(), 0.0);
        }
    }
}
