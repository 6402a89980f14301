//! What holds of any shape holds of shaped lines, marks, fields, flows and lettering too.

use scenec::{Format, Rendering};

use super::*;
use crate::common::figure;

/// All within 1..3 along x and y. Those from `LINES` on have faces.
const SHAPES: [&str; 14] = [
    "line (1,1) (2,3) (3,1) smooth",
    "arrow (1,1) (3,2) bend=20",
    "line (1,1) (3,2) marks=2",
    "angle (3,1) (1,1) (2,3) marks=2",
    "brace (1,2) (3,2)",
    "spring (1,1) (3,3)",
    "field (y, -x) x=1..3 y=1..3 samples=4",
    "flow (2 - y, x - 2) from=[(2.5,2), (2.9,2)] t=0..6",
    "polygon (1.5,1.5) (2.5,1.5) (2,2.8) smooth",
    "text (2,2) \"Hg\"",
    "line (1.2,1.2) (2,2.8) (2.8,1.2) smooth tube=0.1",
    "spring (1.2,1.2) (2.8,2.8) turns=2 radius=0.3 tube=0.1",
    "flow (2 - y, x - 2) from=(2.5,2) t=0..5 tube=0.1",
    "translate (2,2,0) { revolve 1 - z z=-0.1..0.5 angle=250",
];
const LINES: usize = 8;

/// Each shape with these options.
fn shapes(options: &str) -> impl Iterator<Item = String> {
    let close = |shape: &str| if shape.contains('{') { "}" } else { "" };
    SHAPES.into_iter().map(move |shape| format!("{shape} {options} {}", close(shape)))
}

fn has_colour(picture: &Picture, colour: [u8; 3]) -> bool {
    picture.shapes.iter().any(|shape| [shape.fill, shape.stroke].contains(&Some(colour)))
}

#[test]
fn each_is_written_in_every_format_and_kind_of_view() {
    let settings = [
        "view flat",
        "view orbit 40 30 distance=9; set opacity=0.5 hidden=dashed",
        "view flat; axes box; axis x log; axis y log",
        "animate a=0..90 frames=2; view orbit a 30",
    ];
    for (shape, setting) in shapes("red shade=none")
        .skip(LINES)
        .chain(shapes("red").take(LINES))
        .flat_map(|shape| settings.map(|it| (shape.clone(), it)))
    {
        let scene = format!("canvas 160; {setting}\n{shape}");
        let figure = figure(&scene);
        assert!(has_colour(&Picture::parse(&figure.svg()), [255, 0, 0]), "{scene}");
        for format in [Format::Png, Format::Pdf, Format::Ppm]
            .into_iter()
            .filter(|_| !setting.contains("animate"))
        {
            assert!(!figure.render(format, &Rendering::default()).unwrap().is_empty());
        }
    }
}

#[test]
fn each_moves_with_its_block_and_is_cut_and_hidden() {
    for shape in shapes("") {
        let [min, max] = plotted("top", &shape).ink_bounds();
        let moved = plotted("top", &format!("translate (-3,0,0) {{ {shape} }}")).ink_bounds();
        assert!(common::distance(moved[0], [min[0] - 300.0, min[1]]) < 0.3, "{shape}");

        let middle = (min[0].midpoint(max[0]) - 400.0) / SCALE;
        let cut = plotted("top", &format!("cut ({middle},0,0) normal=(1,0,0) {{ {shape} }}"));
        let [left, right] = cut.ink_bounds().map(|corner| corner[0]);
        assert!((left - min[0]).abs() < 0.5 && right < min[0].midpoint(max[0]) + 4.0, "{shape}");

        let covered = plotted("top", &format!("{shape}; plane (2,2,2) size=4 stroke=none"));
        assert_eq!(covered.shapes.len(), 1, "{shape}");
    }
}

#[test]
fn each_takes_a_value_a_legend_and_a_label() {
    for shape in shapes("value=1 colormap=[blue, lime, blue] legend=\"entry\"") {
        let picture = picture(&format!("view top; {shape}"));
        let is_green =
            |it: &common::Shape| it.fill.or(it.stroke).is_some_and(|[_, g, b]| g > 240 && b < 60);
        assert!(picture.shapes.iter().filter(|it| is_green(it)).count() >= 2, "{shape}");
        label_at(&picture, "entry");
    }
    for shape in shapes("\"name\"").filter(|shape| !shape.starts_with("text")) {
        let picture = plotted("top", &shape);
        assert_eq!(picture.labels().count(), 1, "{shape}");
        assert!(common::distance(label_at(&picture, "name"), [2.0, 2.0]) < 2.0, "{shape}");
    }
}

#[test]
fn those_with_faces_take_booleans() {
    for (nth, shape) in shapes("").enumerate().skip(LINES) {
        let half = match nth < LINES + 2 {
            true => "polygon (2,0) (4,0) (4,4) (2,4)",
            false => "box (2,0,-1) (4,4,1)",
        };
        let rest = plotted("top", &format!("difference {{ {shape}; {half} }}"));
        let [left, right] = rest.ink_bounds().map(|corner| units(corner)[0]);
        assert!(left < 1.7 && right < 2.01, "{shape}");
    }
}

#[test]
fn a_field_on_log_axes_is_evenly_spaced_and_follows_its_flow() {
    let scene =
        "view flat; field (x, y) x=1..100 y=1..100 samples=3 red; axes box; axis x log; axis y log";
    let picture = picture(scene);
    let red = picture.strokes().filter(|shape| shape.stroke == Some([255, 0, 0]));
    let shafts: Vec<_> = red.flat_map(|shape| &shape.subpaths).collect();
    let run = |shaft: &[Point]| [0, 1].map(|axis| (shaft[1][axis] - shaft[0][axis]).abs());
    assert_eq!(shafts.len(), 9);
    assert!(shafts.iter().all(|shaft| common::distance(run(shaft), run(shafts[0])) < 0.3));
}

#[test]
fn a_scenes_own_names_hide_the_new_words() {
    let own = "def field(P) { point P }; def text(P) { field P }; def onto(P) { text P }
        def flow(P) { onto P }; def spring(P) { flow P }; def brace(P) { spring P }
        let smooth = (2,0); brace (0,0); line (0,0) (1,1) smooth";
    assert_eq!(figure(own).svg(), figure("point (0,0); line (0,0) (1,1) (2,0)").svg());
}
