//! Curves, surfaces, axes and data, checked in the finished SVG against their formulas.

#[path = "../common/mod.rs"]
mod common;

mod axes;
mod contours;
mod creases;
mod curves;
mod data;
mod lettering;
mod painting;
mod regions;
mod scales;
mod surfaces;
mod tubes;
mod values;

use common::{Picture, Point, picture};

/// Pixels for each unit in [`flat`] pictures.
const SCALE: f64 = 100.0;

/// A picture whose pixels [`units`] turns back into the view's own coordinates.
fn flat(view: &str, shapes: &str) -> Picture {
    picture(&format!("view {view}\ncanvas 801 801 scale={SCALE} origin=(400,400)\n{shapes}\n"))
}

fn units([x, y]: Point) -> Point {
    [(x - 400.0) / SCALE, (400.0 - y) / SCALE]
}

fn pixel([h, v]: Point) -> Point {
    [400.0 + h * SCALE, 400.0 - v * SCALE]
}

/// The polylines of every black line, in units, with the middle of each segment too.
fn lines(picture: &Picture) -> Vec<Vec<Point>> {
    let lines = picture.strokes().filter(|shape| shape.stroke == Some(common::BLACK));
    let with_middles = |points: &Vec<Point>| {
        let spans = points.windows(2);
        let rest = spans.flat_map(|s| [[0, 1].map(|axis| s[0][axis].midpoint(s[1][axis])), s[1]]);
        [points[0]].into_iter().chain(rest).map(units).collect()
    };
    lines.flat_map(|shape| &shape.subpaths).map(with_middles).collect()
}

fn length(picture: &Picture) -> f64 {
    let lines = lines(picture);
    lines.iter().flat_map(|line| line.windows(2)).map(|s| common::distance(s[0], s[1])).sum()
}

fn is_filled(picture: &Picture, point: Point) -> bool {
    picture.fills().any(|shape| shape.contains(pixel(point)))
}

fn labels(picture: &Picture) -> Vec<&str> {
    picture.labels().filter_map(|shape| shape.label.as_deref()).collect()
}

fn error(scene: &str) -> String {
    scenec::compile(scene).err().unwrap_or_else(|| panic!("no error in {scene}")).to_string()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
