//! Views, canvases and output formats.

mod animation;
mod canvas;
#[path = "../common/mod.rs"]
mod common;
mod contact;
mod crowds;
mod engraving;
mod equivalence;
mod formats;
mod gaps;
mod golden;
mod heads;
mod paper;
mod ppm;
mod svg;
mod turning;
mod views;
mod visibility;

use common::{Point, distance};
use scenec::{Figure, Format, Rendering};

/// SVG is written to 0.01 px.
#[track_caller]
fn assert_lands(actual: Point, expected: Point) {
    assert!(distance(actual, expected) < 0.008, "{actual:?} should be {expected:?}");
}

/// Where one point lands in a scene that has no other dot.
#[track_caller]
fn landing(setup: &str, [x, y, z]: [f64; 3]) -> Point {
    let dots = common::picture(&format!("{setup}\npoint ({x}, {y}, {z}) size=1")).dots();
    assert_eq!(dots.len(), 1, "({x}, {y}, {z}) in {setup}");
    dots[0]
}

#[track_caller]
fn refusal(scene: &str) -> scenec::Diagnostic {
    scenec::compile(scene).unwrap_err().diagnostics()[0].clone()
}

fn svg_with(figure: &Figure, rendering: Rendering) -> String {
    String::from_utf8(figure.render(Format::Svg, &rendering).unwrap()).unwrap()
}
