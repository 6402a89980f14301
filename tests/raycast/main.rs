//! Checks finished pictures against a ray caster that shares no code with the compiler.
//!
//! Each scene is built twice over, as text and as exact surfaces. A few seeds of each family run by
//! default; `RAYCAST_SEEDS=0..500 cargo test --test raycast seeded` runs any others.

mod body;
mod camera;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod dice;
mod face;
mod families;
mod fills;
mod ink;
mod lies;
mod lines;
mod scene;
mod seeded;
mod shapes;
mod sight;
mod strokes;
mod trace;

pub type Vec3 = glam::DVec3;

pub fn xyz(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into())
}

/// A point in the scene language.
pub fn spell(point: Vec3) -> String {
    format!("({},{},{})", point.x, point.y, point.z)
}
