//! Measures how far outlines are from the edges of their fills.

use std::f64::consts::{PI, TAU};

use scenec::{Compiler, Source};

use crate::common::{OneFile, Picture, Point, Random, distance};

const VIEWS: [&str; 5] =
    ["orbit 30 45", "orbit 100 10", "orbit -55 28 distance=8", "orbit 200 70", "orbit 0 0"];

fn draw(view: &str, shape: &str, file: &str) -> Picture {
    let source = Source::new("a.scene", format!("view {view}\n{shape} shade=none"));
    Picture::parse(&Compiler::new().files(&OneFile(file)).compile(source).unwrap().svg())
}

/// An OBJ file of quadrilaterals over the unit square.
fn quads([columns, rows]: [u32; 2], mut at: impl FnMut(u32, u32) -> [f64; 3]) -> String {
    let mut file = String::new();
    let points: Vec<Vec<_>> =
        (0..=rows).map(|row| (0..columns).map(|column| at(column, row)).collect()).collect();
    for row in points.windows(2) {
        for (this, next) in (0..row[0].len()).map(|this| (this, (this + 1) % row[0].len())) {
            for point in [row[0][this], row[0][next], row[1][next], row[1][this]] {
                let [x, y, z] = point.map(|value| (value * 1e6).round() / 1e6 + 0.0);
                file += &format!("v {x} {y} {z}\n");
            }
            file += "f -4 -3 -2 -1\n";
        }
    }
    file
}

fn part(of: f64, index: u32, count: u32) -> (f64, f64) {
    libm::sincos(of * f64::from(index) / f64::from(count))
}

/// `radius` is given the column and the row, which rises from pole to pole.
fn ball(size: [u32; 2], mut radius: impl FnMut(u32, u32) -> f64) -> String {
    quads(size, |column, row| {
        let ((y, x), (sin, cos)) = (part(TAU, column, size[0]), part(PI, row, size[1]));
        [x * sin, y * sin, -cos].map({
            let radius = radius(column, row);
            move |value| value * radius
        })
    })
}

fn ring(size: [u32; 2], twist: f64) -> String {
    quads(size, |column, row| {
        let turn = f64::from(column) + twist * f64::from(row % 2);
        let (y, x) = libm::sincos(TAU * turn / f64::from(size[0]));
        let (sin, cos) = part(TAU, row, size[1]);
        [x * (1.0 + 0.4 * cos), y * (1.0 + 0.4 * cos), 0.4 * sin]
    })
}

/// Points about a pixel apart along a segment, each with the unit vector across it.
fn along([a, b]: [Point; 2]) -> impl Iterator<Item = (Point, Point)> {
    let length = distance(a, b);
    let across = [(a[1] - b[1]) / length, (b[0] - a[0]) / length];
    let count = length.ceil() as u32;
    (0..count).map(move |step| {
        let t = (f64::from(step) + 0.5) / f64::from(count);
        ([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * t), across)
    })
}

fn is_filled(picture: &Picture, point: Point) -> bool {
    picture.fills().any(|fill| fill.contains(point))
}

/// The point of the fill's edge that is farthest from any stroke, and how far that is.
fn barest_edge(picture: &Picture) -> (f64, Point) {
    let points = picture.fills().flat_map(|fill| fill.segments()).flat_map(along);
    let is_edge = |&([x, y], [dx, dy]): &(Point, Point)| {
        [-0.3, 0.3].iter().any(|step| !is_filled(picture, [x + dx * step, y + dy * step]))
    };
    let gaps = points.filter(is_edge).map(|(point, _)| {
        let strokes = picture.strokes().map(|stroke| stroke.distance_to(point));
        (strokes.fold(f64::INFINITY, f64::min), point)
    });
    gaps.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// The same for the points of strokes that are `wanted`, and their distance from that edge.
fn farthest_stroke(picture: &Picture, wanted: impl Fn(Point) -> bool) -> (f64, Point) {
    let points = picture.strokes().flat_map(|stroke| stroke.segments()).flat_map(along);
    let gaps = points.filter(|&(point, _)| wanted(point)).map(|(point, _)| {
        (picture.fills().map(|fill| fill.distance_to(point)).fold(f64::INFINITY, f64::min), point)
    });
    gaps.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

#[track_caller]
fn assert_outline_keeps_to_fill(shape: &str, file: &str) {
    for view in VIEWS {
        let picture = draw(view, shape, file);
        let (gap, at) = barest_edge(&picture);
        assert!(gap < 1.0, "{shape}, {view}: the fill's edge at {at:?} is {gap} from a stroke");
        let (gap, at) = farthest_stroke(&picture, |point| !is_filled(&picture, point));
        assert!(gap < 1.0, "{shape}, {view}: a stroke at {at:?} is {gap} outside the fill");
    }
}

#[test]
fn an_outline_reaches_the_tip_of_a_spike() {
    for size in [[24, 19], [90, 45]] {
        let file = ball(size, |_, row| if row == size[1] { 1.8 } else { 1.0 });
        assert_outline_keeps_to_fill("mesh \"a.obj\"", &file);
        assert_outline_keeps_to_fill("mesh \"a.obj\" crease=180", &file);
    }
}

#[test]
fn an_outline_keeps_to_a_fine_mesh_with_a_few_thorns() {
    let is_thorn = |column, row| column % 10 == 3 && row % 8 == 4;
    let file = ball([60, 30], |column, row| if is_thorn(column, row) { 1.3 } else { 1.0 });
    assert_outline_keeps_to_fill("mesh \"a.obj\" crease=180", &file);
}

#[test]
fn an_outline_keeps_to_coarse_and_bumpy_meshes() {
    let mut random = Random(14);
    let bumpy =
        ball([30, 16], |_, row| if row % 16 == 0 { 1.0 } else { random.between(0.95, 1.05) });
    for file in [ball([7, 5], |_, _| 1.0), ring([14, 10], 0.0), ring([30, 14], 0.5), bumpy] {
        assert_outline_keeps_to_fill("mesh \"a.obj\" crease=180", &file);
    }
}

#[test]
fn a_coarse_saddle_has_no_ticks() {
    // From this high, all of a ring's outline is against the background.
    for view in ["orbit 10 55", "orbit 47 62", "orbit 80 70"] {
        for file in [ring([24, 16], 0.0), ring([30, 14], 0.5)] {
            let (gap, at) =
                farthest_stroke(&draw(view, "mesh \"a.obj\" crease=180", &file), |_| true);
            assert!(gap < 1.0, "{view}: a stroke at {at:?} is {gap} from the fill's edge");
        }
    }
}

#[test]
fn an_outline_reaches_the_apex_of_a_faceted_cone() {
    for samples in [7, 40] {
        assert_outline_keeps_to_fill(&format!("revolve 1 - z/2 z=0..2 samples={samples}"), "");
    }
}

#[test]
fn an_outline_keeps_to_a_tube_at_cusps_and_corners() {
    for curve in [
        "(cos(t)^3, sin(t)^3, 0) t=0..tau tube=0.1",
        "(t, 4*abs(t), t*t) t=-0.5..0.6 tube=0.2",
        "(sin(t), 0, 0) t=0..tau tube=0.3",
        "(t, sin(3*t), 0.2*t*t) t=-2..2 tube=0.4",
    ] {
        assert_outline_keeps_to_fill(&format!("curve {curve}"), "");
    }
}
