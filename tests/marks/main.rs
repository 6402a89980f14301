//! Flows, shaped lines, marks and lettering, checked in the finished SVG against their formulas.

#[path = "../common/mod.rs"]
mod common;

mod as_shapes;
mod flows;
mod paths;

use common::graph_paper::{SCALE, pixel, plotted, units};
use common::{Picture, Point, picture, warnings};

/// How far, in units, a line may be from its place: a fifth of a pixel.
const NEAR: f64 = 1.0 / (5.0 * SCALE);

/// The polyline of each stroke, in units.
fn lines(picture: &Picture) -> Vec<Vec<Point>> {
    let subpaths = picture.strokes().flat_map(|shape| &shape.subpaths);
    subpaths.map(|points| points.iter().copied().map(units).collect()).collect()
}

fn length(picture: &Picture) -> f64 {
    let lines = lines(picture);
    lines.iter().flat_map(|line| line.windows(2)).map(|s| common::distance(s[0], s[1])).sum()
}

fn distance_to_ink(picture: &Picture, point: Point) -> f64 {
    picture.strokes().map(|shape| shape.distance_to(pixel(point))).fold(f64::INFINITY, f64::min)
        / SCALE
}

/// The picture's lines are `path` from 0 to 1, and no more.
#[track_caller]
fn assert_follows(picture: &Picture, path: impl Fn(f64) -> Point) {
    let points: Vec<_> = (0..=2000).map(|step| path(f64::from(step) / 2000.0)).collect();
    for &point in points.iter().step_by(10) {
        let distance = distance_to_ink(picture, point);
        assert!(distance < NEAR, "{point:?} is {distance} from the line");
    }
    let expected: f64 = points.windows(2).map(|s| common::distance(s[0], s[1])).sum();
    assert!(
        (length(picture) / expected - 1.0).abs() < 2e-3,
        "{} is not {expected}",
        length(picture)
    );
}

/// The middle of a label, in units.
fn label_at(picture: &Picture, text: &str) -> Point {
    let [min, max] =
        picture.labels().find(|it| it.label.as_deref() == Some(text)).unwrap().bounds();
    units([min[0].midpoint(max[0]), min[1].midpoint(max[1])])
}
