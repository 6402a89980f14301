//! Level lines lie on their levels, and bands between theirs.

use std::f64::consts::TAU;

use libm::{cos, hypot, sin};

use crate::common::{Picture, Point, Random, figure};
use crate::data::draw;
use crate::values::{MAP, place};
use crate::{SCALE, assert_near, is_filled, labels, length, lines, pixel, plotted, units};

/// How many pixels a point is from the nearest of the levels.
fn miss(f: &impl Fn(f64, f64) -> f64, levels: &[f64], [x, y]: Point) -> f64 {
    const STEP: f64 = 1e-6;
    let slope = hypot(f(x + STEP, y) - f(x, y), f(x, y + STEP) - f(x, y)) / STEP;
    levels.iter().map(|level| (f(x, y) - level).abs() / slope * SCALE).fold(f64::INFINITY, f64::min)
}

/// Each point of the lines must have a level within so many pixels of it.
#[track_caller]
fn check(picture: &Picture, f: impl Fn(f64, f64) -> f64, levels: &[f64], pixels: f64) {
    let points = lines(picture).concat();
    assert!(points.len() > 10);
    for [x, y] in points {
        let turns = (0..32).map(|step| TAU * f64::from(step) / 32.0);
        let around =
            turns.map(|turn| f(x + pixels / SCALE * cos(turn), y + pixels / SCALE * sin(turn)));
        let (low, high) =
            around.fold((f(x, y), f(x, y)), |ends, it| (it.min(ends.0), it.max(ends.1)));
        assert!(
            levels.iter().any(|level| (low..=high).contains(level)),
            "({x}, {y}) is on no level"
        );
    }
}

#[test]
fn circles_are_whole_smooth_and_compact_and_there_is_no_border() {
    let statement = "contour x^2 + y^2 x=-3..3 y=-3..3 levels=[4, 1, 0.01, 50]";
    let drawn = plotted("top", statement);
    check(&drawn, |x, y| x * x + y * y, &[0.01, 1.0, 4.0], 0.25);
    assert_near(length(&drawn), TAU * 3.1, 0.03);
    assert!(lines(&drawn).iter().all(|line| line.first() == line.last()));
    assert_eq!(drawn.fills().count(), 0);
    assert!(figure(&format!("view top\n{statement}")).svg().len() < 900);
}

#[test]
fn seeded_waves_are_on_their_levels() {
    let mut random = Random(11);
    for _ in 0..6 {
        let [a, b, c] = [(); 3].map(|()| (random.between(0.5, 3.0) * 4.0).round() / 4.0);
        let drawn = plotted(
            "flat",
            &format!(
                "contour sin({a}*x + y) + cos({b}*y) + x/{c} x=-2..2 y=-2..2 levels=-1.1..1.2 step 0.7"
            ),
        );
        check(&drawn, |x, y| sin(a * x + y) + cos(b * y) + x / c, &[-1.1, -0.4, 0.3, 1.0], 0.3);
    }
}

#[test]
fn a_low_level_of_a_steep_function_is_found() {
    let drawn =
        plotted("top", "contour (1 - x)^2 + 100*(y - x^2)^2 x=-2..2 y=-1..3 levels=[0.1, 1000]");
    check(
        &drawn,
        |x, y| (1.0 - x) * (1.0 - x) + 100.0 * (y - x * x) * (y - x * x),
        &[0.1, 1000.0],
        0.4,
    );
    let loops = lines(&drawn).into_iter().filter(|line| line.first() == line.last());
    assert_eq!(loops.count(), 1);
}

#[test]
fn a_level_through_saddles_is_drawn_once_and_not_along_the_border() {
    assert_near(
        length(&plotted("top", "contour sin(x)*cos(y) x=-pi..pi y=-pi..pi levels=[0]")),
        3.0 * TAU,
        0.03,
    );
    assert_near(
        length(&plotted("top", "contour x^2 - y^2 x=-1..1 y=-1..1 levels=[0]")),
        32f64.sqrt(),
        0.03,
    );
}

#[test]
fn jumps_poles_and_holes_have_no_lines() {
    for stepped in ["floor(x + y/2)", "sign(x)", "if x^2 + y^2 < 1 then 1 else 0"] {
        assert_eq!(
            length(&plotted("top", &format!("contour {stepped} x=-2..2 y=-2..2 levels=[0.5]"))),
            0.0
        );
    }
    assert_near(
        length(&plotted("top", "contour 1/x x=-2..2 y=-2..2 levels=[-1, 0, 1]")),
        8.0,
        0.01,
    );
    let dome = plotted(
        "top",
        "contour sqrt(4 - x^2 - y^2) x=-3..3 y=-3..3 levels=[1] colormap=reds stroke=black",
    );
    assert_near(length(&dome), TAU * 3f64.sqrt(), 0.02);
    assert!(is_filled(&dome, [1.4, 1.4]) && !is_filled(&dome, [1.43, 1.43]));
}

#[test]
fn a_count_gives_round_levels_which_the_labels_name() {
    let drawn = plotted("flat", "contour x/10 + y/20 x=-3..3 y=-3..3 levels=9 labels=auto");
    let mut named = labels(&drawn);
    named.sort_unstable();
    named.dedup();
    assert_eq!(named, ["0", "0.1", "0.2", "0.3", "0.4", "−0.1", "−0.2", "−0.3", "−0.4"]);
    for label in drawn.labels() {
        let level: f64 = label.label.as_ref().unwrap().replace('−', "-").parse().unwrap();
        let [min, max] = label.bounds();
        let middle = [0, 1].map(|axis| min[axis].midpoint(max[axis]));
        assert_near(miss(&|x, y| x / 10.0 + y / 20.0, &[level], units(middle)), 0.0, 2.5);
        assert!(drawn.strokes().all(|line| line.distance_to(middle) > 3.0), "its line is broken");
        assert!(level == 0.0 || max[1] - min[1] > max[0] - min[0], "it runs along its line");
    }
}

#[test]
fn a_label_goes_where_its_line_is_hidden() {
    for view in ["top", "flat"] {
        let contour = "contour x x=-2..2 y=-2..2 levels=[-1, 1] labels=auto";
        assert_eq!(labels(&plotted(view, &format!("{contour}\nbox (0,-3,1) (3,3,2)"))), ["−1"]);
    }
}

#[test]
fn each_band_has_the_colour_of_its_middle() {
    let drawn =
        plotted("top", &format!("contour x^2 + y^2 x=-2..2 y=-2..2 levels=[1, 2, 5] {MAP}"));
    let mut random = Random(3);
    for _ in 0..300 {
        let [x, y] = [(); 2].map(|()| random.between(-2.0, 2.0));
        if miss(&|x, y| x * x + y * y, &[1.0, 2.0, 5.0], [x, y]) > 0.3 {
            // The key runs from the first level to the last.
            let band = [1.0, 2.0, 5.0].partition_point(|&level| level < x * x + y * y);
            assert_near(place(drawn.fill_at(pixel([x, y]))), [0.0, 0.125, 0.625, 1.0][band], 0.013);
        }
    }
}

#[test]
fn it_lies_in_its_own_plane_under_any_transform() {
    let contour = "contour 1e6*(x^2 + y^2) x=-2..2 y=-2..2 levels=[1e6]";
    let wall =
        plotted("side", &format!("translate (0,5,1) rotate x 90 scale (2,1,-7) {{ {contour} }}"));
    check(&wall, |h, v| h * h / 4.0 + (v - 1.0) * (v - 1.0), &[1.0], 0.25);
    assert!(lines(&plotted("front", contour)).concat().iter().all(|point| point[1] == 0.0));
}

#[test]
fn a_surface_takes_listed_contours() {
    for levels in ["[1, 2]", "1..2"] {
        let drawn =
            plotted("top", &format!("surface hypot(x, y) x=-3..3 y=-3..3 wire contours={levels}"));
        assert_near(length(&drawn), 24.0 + 3.0 * TAU, 0.05);
    }
}

#[test]
fn a_coarse_grid_gives_smooth_lines() {
    let rows = (-3..=3).flat_map(|x| (-3..=3).map(move |y| format!("{x},{y},{}\n", x * x + y * y)));
    let table = format!("x,y,z\n{}", rows.collect::<String>());
    let drawn = Picture::parse(&draw("top", "contour csv(\"a\") levels=[0.5, 6]", &table).unwrap());
    check(&drawn, |x, y| x * x + y * y, &[0.5, 6.0], 0.3);
    assert_near(length(&drawn), TAU * (0.5f64.sqrt() + 6f64.sqrt()), 0.03);
}

#[test]
fn raised_lines_are_at_their_own_heights() {
    let drawn = plotted("front", "contour x^2 + y^2 x=-2..2 y=-2..2 levels=[0.25, 1, 3] raised");
    for level in [0.25f64, 1.0, 3.0] {
        let points = lines(&drawn).concat().into_iter().filter(|[_, z]| (z - level).abs() < 0.005);
        assert_near(points.fold(0.0, |most, [y, _]| y.max(most)), level.sqrt(), 0.005);
    }
}

#[test]
fn raised_bands_are_at_their_middles_and_hide_those_below() {
    let cone = format!("contour 2 - hypot(x, y) x=-2..2 y=-2..2 levels=[0, 1, 2] raised {MAP}");
    let drawn = plotted("orbit -90 30", &format!("{cone} stroke=none"));
    let mut random = Random(5);
    for _ in 0..300 {
        let [h, v] = [random.between(-1.9, 1.9), random.between(-0.5, 2.0)];
        let radius_at = |z: f64| hypot(h, 2.0 * (v - z * 0.75f64.sqrt()));
        let (upper, lower) = (radius_at(1.5), radius_at(0.5));
        let found = || place(drawn.fill_at(pixel([h, v])));
        if upper < 0.97 {
            assert_near(found(), 0.75, 0.02);
        } else if upper > 1.03 && (1.03..1.97).contains(&lower) {
            assert_near(found(), 0.25, 0.02);
        } else if upper > 1.03 && lower < 0.97 && radius_at(1.0 - 2f64.sqrt()) < 1.97 {
            assert!(!is_filled(&drawn, [h, v]), "({h}, {v}) is between the bands");
        }
    }
}

#[test]
fn raised_lines_are_at_their_ticks_on_a_log_axis() {
    let drawn = crate::picture(
        "view front; axes box; axis z log 0.1..1000
        contour 10^x x=-0.5..2.5 y=0..1 levels=[1, 10, 100] raised red",
    );
    let red = || drawn.strokes().filter(|shape| shape.stroke == Some([255, 0, 0]));
    let mut heights: Vec<f64> = red().flat_map(|it| &it.subpaths).map(|it| it[0][1]).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    assert_eq!(heights.len(), 3);
    assert_near(heights[0] - heights[1], heights[1] - heights[2], 0.2);
    let tick = drawn.labels().find(|it| it.label.as_deref() == Some("$10^{1}$")).unwrap();
    let [top, bottom] = tick.bounds();
    assert!((top[1]..bottom[1]).contains(&heights[1]));
}
