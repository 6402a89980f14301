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

use common::graph_paper::{SCALE, pixel, plotted, units};
use common::{Picture, Point, assert_near, picture, warnings};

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
