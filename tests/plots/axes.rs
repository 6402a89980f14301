use pretty_assertions::assert_eq;

use super::*;

#[test]
fn ticks_keep_data_values_under_a_stretch() {
    let picture = picture("view front\npoint (0, 300, 0.004)\naxes box y=0..1000 z=0..0.01\n");
    let center = |text: &str| {
        let label = picture.labels().find(|label| label.label.as_deref() == Some(text));
        let [min, max] = label.unwrap_or_else(|| panic!("{:?}", labels(&picture))).bounds();
        [min[0].midpoint(max[0]), min[1].midpoint(max[1])]
    };
    let dot = picture.dots()[0];
    assert_near(dot[0], center("200")[0].midpoint(center("400")[0]), 0.5);
    assert_near(dot[1], center("0.004")[1], 0.5);
    assert_near((center("0.002")[1] - dot[1]) / (center("400")[0] - center("200")[0]), 0.7, 0.02);
}

#[test]
fn a_round_solid_keeps_true_proportions() {
    let picture = picture("view front\nsphere (0,0,0) 1 red shade=none\naxes box y=-3..3");
    let [min, max] = picture.fills().next().unwrap().bounds();
    assert_near(max[0] - min[0], max[1] - min[1], 0.5);
}

#[test]
fn a_range_clips_the_data() {
    let shapes = "aspect equal\ncurve (0, t, t^3) t=-2..2 red\naxes box y=-2..2 z=-1..1";
    let picture = plotted("front", shapes);
    let curve = picture.strokes().find(|shape| shape.stroke == Some([255, 0, 0])).unwrap();
    let [top_left, bottom_right] = curve.bounds().map(units);
    assert_near(common::distance(top_left, [-1.0, 1.0]), 0.0, 0.005);
    assert_near(common::distance(bottom_right, [1.0, -1.0]), 0.0, 0.005);
}

#[test]
fn flat_data_gets_a_box_with_depth() {
    let picture = picture("surface 5 x=0..1 y=0..1\naxes box");
    assert!(labels(&picture).contains(&"5.0"), "{:?}", labels(&picture));
    assert!(picture.height > 0.6 * picture.width);
}

#[test]
fn plain_axes_reach_past_the_content() {
    let picture = plotted("front", "point (0, 2, -1)\naxes");
    assert_eq!(labels(&picture), ["$y$", "$z$"]);
    let points = lines(&picture).concat();
    assert!(points.iter().any(|p| p[0] > 2.1) && points.iter().any(|p| p[1] < -1.0));
    assert!(points.iter().all(|p| p[0] > -0.01));
}

#[test]
fn plain_axes_take_ticks() {
    let picture = plotted("front", r#"axes y=-1.5..2.5 z=0..0.5 ticks=1 labels=["", "", ""]"#);
    assert_eq!(labels(&picture), ["−1", "1", "2"]);
}

#[test]
fn the_key_matches_the_surface() {
    let picture = picture("surface 20*x x=0..1 y=0..1 colormap=greys\ncolorbar");
    assert_eq!(labels(&picture), ["0", "5", "10", "15", "20"]);
    let [min, max] = picture.labels().nth(1).unwrap().bounds();
    let beside_five = picture.fill_at([min[0] - 12.0, min[1].midpoint(max[1])]);
    // The grey map is #d9d9d9 a quarter of the way along.
    assert!(beside_five[0].abs_diff(0xd9) < 8, "{beside_five:?}");
    assert!(error("box (0,0,0) (1,1,1)\ncolorbar").contains("no colour map"));
}

#[test]
fn titles_give_up_in_a_view_that_is_all_but_flat() {
    let picture = picture("view oblique -90 89.9999999\naxes box x=0..tau y=0..tau z=0..tau");
    assert!(picture.strokes().count() > 0);
}

#[test]
fn a_small_sphere_stays_round_in_a_stretched_box() {
    let plot = "view front\nline (0,-3,-100) (0,3,100)\naxes box x=-3..3";
    let (bare, marked) =
        (picture(plot), picture(&format!("{plot}\nsphere (0,1,0) 0.2 red shade=none")));
    assert_eq!(labels(&marked), labels(&bare));
    assert_eq!([marked.width, marked.height], [bare.width, bare.height]);
    let [min, max] = marked.fills().next().unwrap().bounds();
    assert_near(max[0] - min[0], max[1] - min[1], 0.2);
    assert_near(max[0] - min[0], 400.0 * 0.4 / 6.0, 1.0);
}

#[test]
fn a_second_frame_replaces_the_first() {
    let last = "box (0,0,0) (1,1,1)\naxes box z=0..2";
    let both = common::figure(&format!("axes box x=0..9 y=0..9 z=0..9\n{last}"));
    assert_eq!(both.svg(), common::figure(last).svg());
    assert!(matches!(both.warnings(), [only] if only.hints[0].contains("`panel")));
}

#[test]
fn grid_lines_and_whole_axes_can_be_left_out() {
    let grid_lines = |statements: &str| {
        let picture = picture(&format!("view flat\naxes box x=0..4 y=0..3 ticks=1\n{statements}"));
        let pale = picture.strokes().filter(|shape| shape.stroke != Some(common::BLACK));
        pale.map(|shape| shape.subpaths.len()).sum::<usize>()
    };
    assert_eq!(
        ["", "axis x grid=false", "axis y grid=false", "axis y none"].map(grid_lines),
        [5, 2, 3, 3]
    );
    let bare = picture("view flat\naxes box grid=false");
    assert!(bare.strokes().all(|shape| shape.stroke == Some(common::BLACK)));
    for axes in ["axes box", "axes"] {
        let picture = picture(&format!("{axes} ticks=none\naxis z none"));
        assert_eq!(labels(&picture), ["$x$", "$y$"]);
    }
    assert_eq!(labels(&picture("view flat\naxes box\naxis x labels=none\naxis y none")), ["$x$"]);
}

#[test]
fn a_flat_grid_lies_under_the_data_wherever_it_is_written() {
    let picture = picture("view flat\nbox (0,0) (4,3) red stroke=none\naxes box");
    let first = |is_it: fn(&common::Shape) -> bool| picture.shapes.iter().position(is_it).unwrap();
    let (face, frame) =
        (first(|it| it.fill.is_some()), first(|it| it.stroke == Some(common::BLACK)));
    assert!(first(|it| it.stroke.is_some()) < face && face < frame);
}

#[test]
fn the_nearest_statement_sets_an_axis() {
    let shown =
        |scene: &str| labels(&picture(&format!("view flat\naxis y none\n{scene}"))).join(" ");
    assert_eq!(shown("axis x \"a\" 0..2\naxes box ticks=1\naxis x 0..1"), "0 1 a");
    assert_eq!(
        shown("axes box x=0..5 ticks=1\naxis x \"a\" 0..1\npanel { axis x \"b\" }"),
        "0 1 b"
    );
    assert_eq!(shown("axis x \"a\" 0..1\npanel { axes box x=2..3 ticks=1 }"), "2 3 a");
    assert_eq!(shown("let x = [1, 2]\naxes box\naxis x \"a\" 1..2 ticks=x"), "1 2 a");
}

#[test]
fn mistakes_in_an_axis_are_named() {
    for (axis, message) in [
        ("x 0..100 log", "must be above zero"),
        ("x 3..3", "no length"),
        ("x ticks=1..3 labels=[\"a\"]", "3 ticks but 1 label"),
        ("x log labels=[\"a\", \"b\"]", "no place for a label at zero"),
        ("x log date(\"2024-01-01\")..date(\"2024-02-01\")", "cannot be logarithmic"),
        ("\"Time\"", "name the axis first"),
        ("x 0 10", "a range is written"),
    ] {
        let error = error(&format!("axes box\naxis {axis}"));
        assert!(error.contains(message) && error.contains(":2:"), "{error}");
    }
    let unused = common::figure("point (1, 1)\naxis x log");
    assert!(matches!(unused.warnings(), [only] if only.message.contains("without axes")));
}
