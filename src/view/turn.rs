//! The `view` statement that a drag leads to.

use std::fmt::Write;

use super::{Camera, tidy};
use crate::base::geometry::{Bounds, Vec2, Vec3, sin_cos};
use crate::scene::{Axis, View};

/// A line of sight that leans less than this is along the y axis, but for rounding.
const UPRIGHT: f64 = 1e-9;

/// The view of the same kind in which the figure has turned `right` and `down` degrees.
pub fn turned_statement(view: &View, right: f64, down: f64) -> String {
    let drag = Some(Vec2::new(right, down)).filter(|drag| drag.is_finite()).unwrap_or_default();
    match *view {
        View::Flat => "view flat".into(),
        View::Oblique { phi, theta } => oblique(phi.to_degrees(), theta.to_degrees(), drag),
        View::Receding { k } if drag == Vec2::ZERO => {
            format!("view {}", if k > 0.5 { "cavalier" } else { "cabinet" })
        }
        View::Receding { k } => orbit(libm::atan(k), libm::atan2(k, libm::hypot(1.0, k)), drag),
        View::Orbit { azimuth, elevation, distance } => {
            orbit(azimuth, elevation, drag) + &option("distance", distance)
        }
        View::Orthographic { ref rotations } => {
            format!("view orthographic{}", rot_list(rotations, drag))
        }
        View::Perspective { distance, ref rotations } => {
            format!("view perspective{}{}", option("Z", distance), rot_list(rotations, drag))
        }
        View::Camera { eye, target, up, fov } => {
            let exact = |point: Vec3| format!("({}, {}, {})", point.x, point.y, point.z);
            let eye = match Camera::new(view, &Bounds::EMPTY) {
                Ok(camera) if drag != Vec2::ZERO => circled_eye(&camera, eye, up, drag),
                _ => exact(eye),
            };
            let up = up.map_or(String::new(), |up| format!(" up={}", exact(up)));
            let fov = fov.map(|fov| format!(" fov={}", degrees(fov.to_degrees(), 0.0)));
            format!("view camera {eye} {}{up}{}", exact(target), fov.unwrap_or_default())
        }
    }
}

/// The sum of the two angles raises the viewer, and their difference walks round the figure. Each
/// follows one direction of the drag, and stops without holding up the other.
fn oblique(phi: f64, theta: f64, drag: Vec2) -> String {
    // The squared width of the picture goes as 1 + cos(sum) cos(difference), so it is a bare line
    // when one reaches 180°. This far, it keeps half the width that it has when seen level.
    const MOST: f64 = 120.0;
    let step = |angle: f64, by: f64| stopped(angle, by, MOST) - angle;
    // An axis that points the other way flattens the picture at the same slopes.
    let slope = |angle: f64| angle - 180.0 * (angle / 180.0).round();
    let rise = step(slope(theta) + slope(phi), drag.y);
    let swing = step(slope(theta) - slope(phi), drag.x);
    let turn = |angle: f64, by: f64| degrees(angle + by / 2.0, drag.abs().max_element());
    format!("view oblique {} {}", turn(phi, rise - swing), turn(theta, rise + swing))
}

fn orbit(azimuth: f64, elevation: f64, drag: Vec2) -> String {
    let azimuth = spun(azimuth.to_degrees(), -drag.x);
    format!("view orbit {azimuth} {}", tilted(elevation.to_degrees(), drag.y))
}

/// Any list of rotations is a spin about y, then a tilt about x, then a roll about z.
fn rot_list(rotations: &[(Axis, f64)], drag: Vec2) -> String {
    let view = View::Orthographic { rotations: rotations.to_vec() };
    let angles = match Camera::new(&view, &Bounds::EMPTY) {
        Ok(Camera { h, v, back, .. }) if drag != Vec2::ZERO => {
            let tilt = libm::asin(-back.y.clamp(-1.0, 1.0));
            let spin = match back.x.abs().max(back.z.abs()) < UPRIGHT {
                true => libm::atan2(h.z, h.x),
                false => libm::atan2(-back.x, back.z),
            };
            let (sin_spin, cos_spin) = sin_cos(spin);
            let level = Vec3::new(cos_spin, 0.0, sin_spin);
            let roll = libm::atan2(-v.dot(level), h.dot(level));
            let drag = Vec2::from_angle(-roll).rotate(drag);
            vec![
                (Axis::Y, spun(spin.to_degrees(), drag.x)),
                (Axis::X, tilted(tilt.to_degrees(), -drag.y)),
                (Axis::Z, tidy::number(roll.to_degrees(), 1)),
            ]
        }
        _ => rotations.iter().map(|&(axis, a)| (axis, degrees(a.to_degrees(), 0.0))).collect(),
    };
    let mut list = String::new();
    for (axis, angle) in angles.into_iter().filter(|(_, angle)| angle != "0") {
        let _ = write!(list, " rot {} {angle}", ["x", "y", "z"][axis as usize]);
    }
    list
}

/// The eye after circling the target, short of the poles, where `up` would lie along the sight line.
fn circled_eye(camera: &Camera, eye: Vec3, up: Option<Vec3>, drag: Vec2) -> String {
    let pole = up.map_or(Vec3::Z, Vec3::normalize);
    let elevation = libm::asin(camera.back.dot(pole).clamp(-1.0, 1.0)).to_degrees() + drag.y;
    let (sin_el, cos_el) = sin_cos(elevation.clamp(-89.0, 89.0).to_radians());
    let (sin_az, cos_az) = sin_cos(-drag.x.to_radians());
    let level = camera.h.cross(pole) * cos_az + camera.h * sin_az;
    let distance = eye.distance(camera.target);
    let eye = camera.target + (level * cos_el + pole * sin_el) * distance;
    tidy::point(eye, tidy::decimals_for(distance, 4))
}

/// An angle that goes all the way round, from above −180° to 180°.
fn spun(angle: f64, by: f64) -> String {
    degrees(if by == 0.0 { angle } else { 180.0 - (180.0 - angle - by).rem_euclid(360.0) }, by)
}

/// An angle that stops overhead.
fn tilted(angle: f64, by: f64) -> String {
    degrees(stopped(angle, by, 90.0), by)
}

/// An angle that stops at the limit either way, unless it was already past that.
fn stopped(angle: f64, by: f64, limit: f64) -> f64 {
    let limit = angle.abs().max(limit);
    (angle + by).clamp(-limit, limit)
}

/// An angle that was not `changed` keeps enough digits to give the same picture.
fn degrees(angle: f64, changed: f64) -> String {
    tidy::number(angle, if changed == 0.0 { 4 } else { 1 })
}

fn option(name: &str, value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!(" {name}={value}"))
}
