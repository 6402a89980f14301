//! The lettering of axes: nothing overlaps or leaves the canvas, and the data gets the room.

use common::{Random, Shape};
use pretty_assertions::assert_eq;

use super::*;

const PLOTS: [&str; 5] = [
    r#"axis x "Time (s)" -3..3; axis y "Offset (mm)" -3..3; axis z "Amplitude" -1..1"#,
    r#"axis x "Temperature (kelvin)" 250..1250; axis y "Pressure in the vessel (Pa)" 1e5..1e6
       axis z "Yield of product" 0..1"#,
    r#"axis x "$\omega$" 1e-3..1e4 log; axis y "Depth (m)" 150..90; axis z "$f(x, y)$" 1..1.00001"#,
    r#"axis x "Day" date("2023-11-20")..date("2024-02-03"); axis y "Share" -0.25..0.25"#,
    r#"axis x labels=["North", "East", "Far south", "West"]; axis y "Sales" 0..25000"#,
];

fn ink(label: &Shape) -> Vec<Point> {
    label.subpaths.concat()
}

/// The points of a label that reach farthest in each of many directions.
fn outermost(label: &Shape) -> Vec<Point> {
    let ink = ink(label);
    let farthest = |step: i32| {
        let (sin, cos) = libm::sincos(f64::from(15 * step).to_radians());
        let along = |point: &Point| point[0] * cos + point[1] * sin;
        ink.iter().copied().max_by(|a, b| along(a).total_cmp(&along(b)))
    };
    (0..24).filter_map(farthest).collect()
}

/// Whether two sets of points are a pixel apart, across any of many directions.
fn are_apart(one: &[Point], other: &[Point]) -> bool {
    (0..4).map(|quarter| 90 * quarter).chain(0..360).any(|degrees| {
        let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
        let along = |point: &Point| point[0] * cos + point[1] * sin;
        let nearest = other.iter().map(along).fold(f64::INFINITY, f64::min);
        one.iter().all(|point| along(point) + 1.0 < nearest)
    })
}

/// The width and the height of the frame, with its ticks.
fn frame_size(picture: &Picture) -> Point {
    let points: Vec<_> = picture.strokes().flat_map(ink).collect();
    [0, 1].map(|axis| {
        let along = || points.iter().map(|point| point[axis]);
        along().fold(f64::NEG_INFINITY, f64::max) - along().fold(f64::INFINITY, f64::min)
    })
}

#[track_caller]
fn assert_legible(picture: &Picture, scene: &str) {
    let inks: Vec<_> = picture.labels().map(outermost).collect();
    let lines: Vec<_> = picture.strokes().flat_map(Shape::segments).collect();
    for (nth, (own, name)) in inks.iter().zip(labels(picture)).enumerate() {
        let is_inside = |at: &Point| {
            at[0] >= 0.0 && at[1] >= 0.0 && at[0] <= picture.width && at[1] <= picture.height
        };
        assert!(own.iter().all(is_inside), "{name} leaves the canvas in\n{scene}");
        assert!(
            inks[..nth].iter().all(|it| are_apart(own, it)),
            "{name} meets a label in\n{scene}"
        );
        assert!(lines.iter().all(|it| are_apart(own, it)), "{name} meets a line in\n{scene}");
    }
}

#[test]
fn lettering_is_clear_at_any_width_from_any_view() {
    let mut random = Random(15);
    let count = std::env::var("LETTERING_SEEDS").map_or(60, |count| count.parse().unwrap());
    for seed in 0..count {
        let [width, azimuth, elevation] = [(60.0, 180.0), (-180.0, 180.0), (-40.0, 80.0)]
            .map(|(a, b)| random.between(a, b).round());
        let width = (if seed % 3 == 0 { 60.0 } else { width } * 96.0 / 25.4).round();
        let view = match seed % 7 {
            0 | 1 => "flat".into(),
            2 => format!(
                "orbit {} {}",
                (azimuth / 45.0).round() * 45.0,
                (elevation / 45.0).round() * 45.0
            ),
            3 => {
                ["cabinet", "oblique 20 40", "perspective rot y 35 rot x -20"][seed / 7 % 3].into()
            }
            _ => format!("orbit {azimuth} {elevation}"),
        };
        let height = if seed % 4 == 1 { (0.8 * width).round().to_string() } else { String::new() };
        let font = ["serif; set fontsize=9pt", "sans; set fontsize=8pt"][seed % 2];
        let plot = PLOTS[seed % PLOTS.len()];
        let scene = format!("canvas {width} {height}\nfont {font}\nview {view}\naxes box\n{plot}");
        let picture = picture(&scene);
        assert_legible(&picture, &scene);
        let [across, down] = frame_size(&picture);
        let share = (across / picture.width).max(if height.is_empty() {
            0.0
        } else {
            down / picture.height
        });
        assert!(share > 0.5, "the frame takes {share} of\n{scene}");
    }
}

fn views() -> Vec<String> {
    let turns =
        (0..360).step_by(40).flat_map(|az| [-35, 4, 25, 80].map(|el| format!("orbit {az} {el}")));
    let others = ["top", "front", "side", "isometric", "cabinet", "oblique 30 30"];
    let y_up = ["perspective rot x -20 rot y 30", "orthographic rot x 20 rot y -50 rot z 10"];
    turns.chain(others.into_iter().chain(y_up).map(String::from)).collect()
}

#[test]
fn labels_of_a_box_never_touch_and_are_never_cropped() {
    let frames = [
        r#"axes box x=-10..10 y=0..1 z=-0.25..1 labels=["a long title (m)", "$y$", "$f(x,y)$"]"#,
        "canvas 360 280\naxes box x=0..1e-6 y=1e9..2e9 z=-12345..-12340",
    ];
    for scene in frames
        .iter()
        .flat_map(|it| views().into_iter().map(move |view| format!("view {view}\n{it}")))
    {
        let picture = picture(&scene);
        assert!(picture.labels().count() >= 6, "{scene}");
        assert_legible(&picture, &scene);
    }
}

fn size_of(picture: &Picture, text: &str) -> Point {
    let label = picture.labels().find(|label| label.label.as_deref() == Some(text));
    let [min, max] = label.unwrap_or_else(|| panic!("{:?}", labels(picture))).bounds();
    [max[0] - min[0], max[1] - min[1]]
}

#[test]
fn words_run_along_their_axis_and_symbols_stay_level() {
    let title =
        |text: &str| size_of(&picture(&format!("view flat\naxes box\naxis y \"{text}\"")), text);
    for (text, is_turned) in
        [("Age", true), ("$f(x, y, z)$", true), ("$f(x)$", false), ("Re", false)]
    {
        let [width, height] = title(text);
        assert_eq!(height > width, is_turned, "{text}");
    }
}

#[test]
fn a_title_longer_than_its_axis_is_broken() {
    let text = "Pressure in the vessel during the second run (Pa)";
    let scene = format!("view flat\ncanvas 300 200\naxes box\naxis y \"{text}\"");
    let picture = picture(&scene);
    assert_legible(&picture, &scene);
    assert!(size_of(&picture, text)[0] > 30.0);
}

#[test]
fn a_title_clears_the_labels_that_the_scene_pins() {
    let scene = r#"view orbit -60 25
        line (0,0,-10) (1,1,10) stroke=none
        axes box ticks=none labels=["time", "y", "amplitude"]
        label (0,0,0) "a long one" at=left"#;
    assert_legible(&picture(scene), scene);
}

#[test]
fn names_are_turned_rather_than_left_out() {
    let names: Vec<_> = (1..=12).map(|nth| format!("Category {nth}")).collect();
    for width in [260, 400, 700, 1200] {
        let scene = format!(
            "view flat\ncanvas {width}\nset fontsize=12\naxes box\naxis x labels={names:?}"
        );
        let picture = picture(&scene);
        assert_legible(&picture, &scene);
        assert!(names.iter().all(|name| labels(&picture).contains(&name.as_str())), "{width}");
    }
}

#[test]
fn names_in_a_row_share_a_baseline() {
    let picture = picture("view flat\naxes box\naxis x labels=[\"mum\", \"Hill\"]\naxis y none");
    let feet: Vec<_> = picture.labels().map(|label| label.bounds()[1][1]).collect();
    assert_near(feet[0], feet[1], 0.35);
}

#[test]
fn a_flat_frame_is_four_by_three_unless_told_otherwise() {
    let size = |setup: &str| {
        let scene =
            format!("view flat\n{setup}\naxes box x=0..1000 y=0..0.1 ticks=none labels=none");
        frame_size(&picture(&scene))
    };
    for (setup, ratio) in [("", 4.0 / 3.0), ("canvas 321", 4.0 / 3.0), ("aspect (2,1)", 2.0)] {
        let [width, height] = size(setup);
        assert_near(width / height, ratio, 0.01);
    }
    let [width, height] = size("canvas 500 150");
    assert_near(width, 480.0, 2.0);
    assert_near(height, 130.0, 2.0);
}

#[test]
fn a_flat_frame_lies_on_whole_pixels() {
    for canvas in ["", "canvas 333", "canvas 407 211"] {
        let picture =
            picture(&format!("view flat\n{canvas}\naxes box x=0..7 y=-0.3..1.1 ticks=none"));
        let corners = picture.strokes().next().unwrap().bounds();
        corners.as_flattened().iter().for_each(|&side| assert_near(side, side.round(), 0.011));
    }
}

#[test]
fn an_upright_title_reads_upward_however_perspective_leans_it() {
    for view in ["-60 25", "30 40", "-60 -25", "120 8"] {
        let picture = picture(&format!(
            "view orbit {view} distance=5; axes box x=0..1 y=0..1 z=0..1; axis z \"MMMM. . . .\""
        ));
        let title = picture.labels().find(|it| it.label.as_deref() == Some("MMMM. . . .")).unwrap();
        let ([top, bottom], ink) = (title.bounds(), ink(title));
        let is_low = |point: &&Point| point[1] > top[1].midpoint(bottom[1]);
        assert!(2 * ink.iter().filter(is_low).count() > ink.len(), "{view}");
    }
}

#[test]
fn ticks_that_need_a_note_anyway_take_an_offset_before_long_decimals() {
    let picture = picture("view flat; axes box x=1e5..100012 y=2019..2019.5; axis x ticks=4");
    let found = labels(&picture);
    assert!(["4", "12", "$+100000$", "2019.1"].iter().all(|it| found.contains(it)), "{found:?}");
}
