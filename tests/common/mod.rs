//! Reads the compiler's output back, sharing no code with it.
//!
//! An area's `main.rs` takes these in with `#[path = "../common/mod.rs"] mod common;`.
#![allow(dead_code, unused_imports, reason = "each test binary uses its own share of these")]

mod files;
pub mod graph_paper;
mod path_data;
mod picture;
mod pixels;

pub use files::{Disk, OneFile};
pub use picture::{Picture, Shape};
pub use pixels::Pixels;
use scenec::{Figure, Format, Rendering};

pub type Point = [f64; 2];
pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0; 3];
pub const WHITE: Rgb = [255; 3];

#[track_caller]
pub fn figure(scene: &str) -> Figure {
    scenec::compile(scene).unwrap_or_else(|error| panic!("{error}\n\nin this scene:\n{scene}"))
}

/// The scene's SVG as flattened shapes.
#[track_caller]
pub fn picture(scene: &str) -> Picture {
    Picture::parse(&figure(scene).svg())
}

/// The scene's PPM.
#[track_caller]
pub fn pixels(scene: &str) -> Pixels {
    Pixels::from_ppm(&figure(scene).render(Format::Ppm, &Rendering::default()).unwrap())
}

/// The messages of the scene's warnings.
#[track_caller]
pub fn warnings(scene: &str) -> Vec<String> {
    figure(scene).warnings().iter().map(|warning| warning.message.clone()).collect()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

pub fn distance(a: Point, b: Point) -> f64 {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    (x * x + y * y).sqrt()
}

pub fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let step = [to[0] - from[0], to[1] - from[1]];
    let along = (point[0] - from[0]) * step[0] + (point[1] - from[1]) * step[1];
    let t = (along / (step[0] * step[0] + step[1] * step[1]).max(1e-300)).clamp(0.0, 1.0);
    distance(point, [from[0] + t * step[0], from[1] + t * step[1]])
}

/// The same numbers from the same seed, everywhere (SplitMix64).
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A point in the scene language, each coordinate within `reach` of zero.
    pub fn point(&mut self, reach: f64) -> String {
        let [x, y, z] = [(); 3].map(|()| self.between(-reach, reach));
        format!("({x:.4}, {y:.4}, {z:.4})")
    }
}
