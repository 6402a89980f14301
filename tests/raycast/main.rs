//! Checks finished pictures against a ray caster that shares no code with the compiler.
//!
//! Each scene is built twice over, as text and as exact surfaces. A few seeds of each family run by
//! default, and `survey` runs any others.

mod body;
mod camera;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod convex;
mod coverage;
mod dice;
mod face;
mod families;
mod fills;
mod form;
mod general;
mod implicit;
mod index;
mod ink;
mod lies;
mod lines;
mod marks;
mod overlaps;
mod plots;
mod portrait;
mod roots;
mod scene;
mod seeded;
mod shadows;
mod shapes;
mod sight;
mod special;
mod strokes;
mod survey;
mod trace;

pub type Vec3 = glam::DVec3;

/// From the low end to the high.
pub type Range = [f64; 2];

pub fn xyz(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into())
}

/// A point in the scene language.
pub fn spell(point: Vec3) -> String {
    format!("({},{},{})", point.x, point.y, point.z)
}
