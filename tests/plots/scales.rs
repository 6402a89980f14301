//! Every value lands where the ticks of its axes say.

use common::{BLACK, Random, Shape, distance};
use pretty_assertions::assert_eq;

use super::*;

const RED: common::Rgb = [255, 0, 0];

/// The number that a tick label shows.
fn value(label: &str) -> Option<f64> {
    match label.strip_prefix("$10^{") {
        Some(power) => format!("1e{}", power.strip_suffix("}$")?).parse().ok(),
        None => label.replace('−', "-").parse().ok(),
    }
}

/// Each label that `read` makes a number of, with the foot of the tick that it stands by.
fn ticks(picture: &Picture, read: impl Fn(&str) -> Option<f64>) -> Vec<(f64, Point)> {
    let black = picture.strokes().filter(|shape| shape.stroke == Some(BLACK));
    let marks: Vec<_> = black
        .flat_map(Shape::segments)
        .filter(|[a, b]| (3.5..4.5).contains(&distance(*a, *b)))
        .collect();
    let tick = |label: &Shape| {
        let [min, max] = label.bounds();
        let middle = [0, 1].map(|axis| min[axis].midpoint(max[axis]));
        let away = |at: &Point| {
            distance(*at, [0, 1].map(|axis| at[axis].clamp(min[axis], max[axis])))
                + 0.1 * distance(*at, middle)
        };
        let mark = marks
            .iter()
            .min_by(|a, b| away(&a[0]).min(away(&a[1])).total_cmp(&away(&b[0]).min(away(&b[1]))))?;
        let foot = mark.iter().max_by(|a, b| away(a).total_cmp(&away(b)))?;
        // A tick at a corner is written as part of the frame.
        let is_own = away(foot) < 13.0 + 0.1 * distance(*foot, middle);
        Some((read(label.label.as_deref()?).filter(|_| is_own)?, *foot))
    };
    picture.labels().filter_map(tick).collect()
}

/// An axis as a reader finds it from its ticks.
struct Scale {
    is_log: bool,
    first: (f64, Point),
    /// Pixels for each unit, or each decade.
    step: Point,
}

impl Scale {
    /// From the ticks whose values are `within` a range. All of them must agree.
    #[track_caller]
    fn read(ticks: &[(f64, Point)], within: std::ops::RangeInclusive<f64>, is_log: bool) -> Self {
        let own: Vec<_> = ticks.iter().filter(|tick| within.contains(&tick.0)).collect();
        let [&first, .., &last] = own[..] else { panic!("too few ticks in {ticks:?}") };
        let mut scale = Self { is_log, first, step: [1.0; 2] };
        let span = scale.between(first.0, last.0)[0];
        scale.step = [0, 1].map(|axis| (last.1[axis] - first.1[axis]) / span);
        own.iter().for_each(|tick| assert_near(distance(scale.at(tick.0), tick.1), 0.0, 0.15));
        scale
    }

    fn between(&self, from: f64, to: f64) -> Point {
        let span = if self.is_log { libm::log10(to / from) } else { to - from };
        self.step.map(|pixels| pixels * span)
    }

    fn at(&self, value: f64) -> Point {
        [0, 1].map(|axis| self.first.1[axis] + self.between(self.first.0, value)[axis])
    }
}

/// A flat plot whose x values are all under 1000, and whose y values are all over.
struct Plot {
    picture: Picture,
    x: Scale,
    y: Scale,
}

impl Plot {
    #[track_caller]
    fn new(scene: &str) -> Self {
        let picture = picture(&format!("view flat\naxes box\n{scene}"));
        let (ticks, is_log) =
            (ticks(&picture, value), |axis| scene.contains(&format!("axis {axis} log")));
        let x = Scale::read(&ticks, f64::MIN..=999.0, is_log("x"));
        let y = Scale::read(&ticks, 1000.0..=f64::MAX, is_log("y"));
        Self { picture, x, y }
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        [self.x.at(x)[0], self.y.at(y)[1]]
    }

    fn red(&self) -> impl Iterator<Item = &Shape> {
        self.picture.strokes().filter(|shape| shape.stroke == Some(RED))
    }

    #[track_caller]
    fn assert_on_red(&self, point: Point) {
        let off = self
            .red()
            .map(|line| line.distance_to(self.pixel(point)))
            .fold(f64::INFINITY, f64::min);
        assert!(off < 0.3, "{point:?} is {off} px from the red line");
    }
}

#[test]
fn points_land_on_flat_axes_of_every_kind() {
    let mut random = Random(1);
    for kind in 0..32 {
        let [is_log_x, is_log_y, flips_x, flips_y, is_sized] =
            [0, 1, 2, 3, 4].map(|bit| kind >> bit & 1 == 1);
        let mut pick = |is_log: bool, decades: (f64, f64), range: (f64, f64)| match is_log {
            true => libm::exp10(random.between(decades.0, decades.1)),
            false => random.between(range.0, range.1),
        };
        let points: Vec<Point> = (0..12)
            .map(|_| {
                [
                    pick(is_log_x, (-4.0, 2.0), (-50.0, 80.0)),
                    pick(is_log_y, (4.0, 12.0), (2000.0, 9000.0)),
                ]
            })
            .collect();
        let word = |is_on: bool, word: &'static str| if is_on { word } else { "" };
        let mut scene = format!(
            "axis x {} {}\naxis y {} {}\n{}\n",
            word(is_log_x, "log"),
            word(flips_x, "reversed"),
            word(is_log_y, "log"),
            word(flips_y, "reversed"),
            word(is_sized, "canvas 520 260"),
        );
        points.iter().for_each(|[x, y]| scene += &format!("point ({x:e}, {y:e}) red\n"));
        let plot = Plot::new(&scene);
        points.iter().for_each(|&point| plot.assert_on_red(point));
        assert_eq!([plot.x.step[0] < 0.0, plot.y.step[1] > 0.0], [flips_x, flips_y]);
    }
}

#[test]
fn points_land_on_log_and_reversed_axes_in_space() {
    let mut random = Random(2);
    for _ in 0..12 {
        let azimuth = 90.0 * random.between(0.0, 4.0).floor() + random.between(25.0, 65.0);
        let [x, y, z] = [(-5.0, -1.0), (20.0, 60.0), (3.0, 7.0)].map(|(a, b)| random.between(a, b));
        let point = [libm::exp10(x), y, libm::exp10(z)];
        let picture = picture(&format!(
            "view orbit {azimuth} 25\naxes box\naxis x 1e-5..0.1 log\naxis y 60..20\naxis z 1e7..1e3 log
             point (1e-3, 40, 1e5) blue\npoint ({:e}, {}, {:e}) red",
            point[0], point[1], point[2]
        ));
        let ticks = ticks(&picture, value);
        let scales = [(0.0..=1.0, true), (2.0..=99.0, false), (100.0..=1e9, true)]
            .map(|(within, is_log)| Scale::read(&ticks, within, is_log));
        let dot =
            |color| picture.strokes().find(|it| it.stroke == Some(color)).unwrap().subpaths[0][0];
        let moves = scales
            .iter()
            .zip([1e-3, 40.0, 1e5])
            .zip(point)
            .map(|((it, from), to)| it.between(from, to));
        let expected = moves.fold(dot([0, 0, 255]), |at, by| [at[0] + by[0], at[1] + by[1]]);
        assert_near(distance(dot(RED), expected), 0.0, 0.3);
        assert!(scales[2].step[1] > 0.0, "z must run downward");
    }
}

#[test]
fn a_line_is_straight_between_its_ends_but_a_curve_is_sampled() {
    let line = Plot::new("axis y log\nline (0, 1e4) (4, 1e8) red");
    (0..=4).for_each(|x| line.assert_on_red([x.into(), libm::exp10(f64::from(4 + x))]));
    let curve = Plot::new("axis y log\ncurve (x, 1e4 + 1e7*x) x=0..10 red");
    [0.0, 0.01, 0.1, 1.0, 5.0, 10.0].iter().for_each(|&x| curve.assert_on_red([x, 1e4 + 1e7 * x]));
}

#[test]
fn a_curve_is_followed_through_every_decade() {
    let gain =
        |x: f64| 1e6 / libm::hypot(1.0 - (x / 1e-6) * (x / 1e-6), 0.2 * x / 1e-6).sqrt().sqrt();
    let formula = "1e6/((1 - (x/1e-6)^2)^2 + (0.2*x/1e-6)^2)^0.125";
    let plot =
        Plot::new(&format!("axis x log\naxis y log\ncurve (x, 1e4*{formula}) x=1e-9..100 red"));
    for x in (-90..=20).map(|tenths| libm::exp10(f64::from(tenths) / 10.0)) {
        plot.assert_on_red([x, 1e4 * gain(x)]);
    }
}

#[test]
fn transforms_come_before_the_logarithm() {
    let plot =
        Plot::new("axis y log\ntranslate (1, 9e4) scale 2 { line (0, 5e3) (3, 4955e3) red }");
    plot.assert_on_red([1.0, 1e5]);
    plot.assert_on_red([4.0, 1e6]);
    plot.assert_on_red([7.0, 1e7]);
}

#[test]
fn a_circle_is_bent_by_a_log_axis() {
    let plot = Plot::new("axis y log 1e3..1e5\nscale (1, 1e4, 1) { circle (0, 5) 4.8 red }");
    for (sin, cos) in (0..24).map(|step| libm::sincos(f64::from(step))) {
        plot.assert_on_red([4.8 * cos, 1e4 * (5.0 + 4.8 * sin)]);
    }
}

#[test]
fn a_bar_from_zero_stands_on_the_frame() {
    let scene = "axis y log\nbox (1, 0) (2, 3e4) red\nbox (3, 0) (4, 5e6) red\n";
    let plot = Plot::new(scene);
    let is_filled = |point| plot.picture.fill_at(plot.pixel(point)) == RED;
    assert!(is_filled([1.5, 2.9e4]) && is_filled([3.5, 4.8e6]) && is_filled([1.5, 1.03e4]));
    assert!(!is_filled([1.5, 3.2e4]) && !is_filled([3.5, 5.3e6]) && !is_filled([1.5, 0.97e4]));
    assert_eq!(warnings(&format!("view flat\naxes box\n{scene}")), [""; 0]);
}

#[test]
fn a_disc_that_reaches_zero_is_still_filled() {
    let plot = Plot::new("axis y log 1e3..1e5\nscale (1, 1e4, 1) { circle (0, 3) 3 fill=red }");
    let is_filled = |point| plot.picture.fill_at(plot.pixel(point)) == RED;
    // At y = 6000 its half-width is 1.8.
    assert!(is_filled([1.7, 6e3]) && !is_filled([1.9, 6e3]) && is_filled([0.1, 1.1e3]));
}

#[test]
fn axes_with_nothing_to_letter_are_no_trouble() {
    assert_eq!(picture("view flat\naxes box\naxis x none\naxis y none").shapes.len(), 0);
    let endless = picture("view flat\naspect equal\naxes\naxis y log\npoint [(1, 1), (1e40, 10)]");
    assert!(endless.labels().count() < 20);
}

#[test]
fn a_concave_band_is_filled_between_its_mapped_corners() {
    let plot = Plot::new("axis y log\npolygon (0,1e4) (2,1e8) (4,1e4) (2,1e6) red");
    let is_filled = |point| plot.picture.fill_at(plot.pixel(point)) == RED;
    assert!(is_filled([1.0, 3e5]) && is_filled([2.0, 1e7]) && is_filled([3.0, 3e5]));
    assert!(!is_filled([1.0, 2e6]) && !is_filled([2.0, 5e5]) && !is_filled([3.0, 5e4]));
}

#[test]
fn values_not_above_zero_leave_gaps_and_one_warning() {
    let scene =
        "axis y log\nline (0,1e4) (1,1e5) (2,0) (3,1e6) (4,1e7) red\npoint [(1,-5), (2,1e6)]\n";
    let plot = Plot::new(scene);
    assert_eq!(plot.red().map(|line| line.subpaths.len()).sum::<usize>(), 2);
    assert_eq!(plot.picture.dots().len(), 1);
    let warnings = warnings(&format!("view flat\naxes box\n{scene}"));
    assert!(matches!(&warnings[..], [only] if only.contains("2 points")), "{warnings:?}");
}

#[test]
fn a_surface_is_sampled_on_its_log_axes_and_keeps_its_colours() {
    let scene = "view front\naxes box\naxis y log\naxis z log
        surface 1e4 + 1e5*y x=0..1 y=1e-3..100 stroke=red colormap=greys";
    let picture = picture(scene);
    let ticks = ticks(&picture, value);
    let (x, y) = (Scale::read(&ticks, 0.0..=999.0, true), Scale::read(&ticks, 1e3..=1e9, true));
    let plot = Plot { picture, x, y };
    for y in (-6..=4).map(|halves| libm::exp10(f64::from(halves) / 2.0)) {
        plot.assert_on_red([y, 1e4 + 1e5 * y]);
    }
    // From above, colours are those of the heights themselves, whatever the scale of z.
    let from_above = |z: &str| {
        common::picture(&format!(
            "view top\ncanvas 200 200\naxes box ticks=none labels=none\naxis z {z}
             surface 1 + 99*x x=0..1 y=0..1 colormap=greys"
        ))
    };
    let (log, linear) = (from_above("log"), from_above(""));
    for x in [30.0, 70.0, 110.0, 150.0] {
        assert!(log.fill_at([x, 100.0])[0].abs_diff(linear.fill_at([x, 100.0])[0]) < 8);
    }
}

#[test]
fn level_lines_of_formulas_and_grids_land_on_log_axes() {
    // The level line of x y = 1e6, from a formula and from its logarithms on a grid of decades.
    for contour in [
        "x*y x=0.1..100 y=1e4..1e7 levels=[1e6]",
        "[[3, 4, 5, 6], [4, 5, 6, 7], [5, 6, 7, 8], [6, 7, 8, 9]] x=[0.1, 1, 10, 100] y=[1e4, 1e5, 1e6, 1e7] levels=[6]",
    ] {
        let plot = Plot::new(&format!("axis x log\naxis y log\ncontour {contour} red"));
        [0.3, 2.0, 30.0].iter().for_each(|&x| plot.assert_on_red([x, 1e6 / x]));
    }
}

#[test]
fn the_key_of_a_grid_on_a_log_axis_shows_its_heights() {
    let scene = "surface [[10, 100], [100, 1000]] colormap=greys\naxes box ticks=none labels=none\naxis z log\ncolorbar";
    assert_eq!(labels(&picture(scene)), ["200", "400", "600", "800", "1000"]);
}

#[test]
fn a_sphere_on_a_log_axis_is_round_at_its_centre() {
    let plot =
        Plot::new("axis y log\naxis x 0..10\nsphere (2, 1e4) 0.1 red\nsphere (7, 1e8) 0.1 blue");
    let [min, max] = plot.picture.fills().find(|it| it.fill == Some(RED)).unwrap().bounds();
    assert_near(max[0] - min[0], max[1] - min[1], 0.3);
    assert_near(
        distance([0, 1].map(|it| min[it].midpoint(max[it])), plot.pixel([2.0, 1e4])),
        0.0,
        0.3,
    );
}

#[test]
fn a_filled_curve_may_be_a_speck() {
    let scene =
        "view flat\naxes box x=0..1e6 y=0..1e6\ncurve (5 + cos(t), 5 + sin(t)) t=0..tau fill=red";
    assert!(picture(scene).fills().all(|face| face.fill != Some(RED)));
}

#[test]
fn log_axes_have_minor_ticks_at_each_digit() {
    let plot = Plot::new("axis x log 1..100\naxis y 2000..3000");
    let black = plot.picture.strokes().filter(|shape| shape.stroke == Some(BLACK));
    let minor: Vec<_> =
        black.flat_map(Shape::segments).filter(|[a, b]| distance(*a, *b) < 3.0).collect();
    assert_eq!(minor.len(), 16);
    for value in (2..10).flat_map(|digit| [digit, 10 * digit]) {
        assert!(minor.iter().any(|mark| (mark[0][0] - plot.x.at(value.into())[0]).abs() < 0.15));
    }
}

#[test]
fn plain_axes_take_log_and_reversed_scales() {
    let picture = picture(
        "view flat\naxes\naxis x log\naxis y 5000..2000 ticks=1000\npoint [(0.1, 2500), (100, 4000)] red",
    );
    let on_arrow = |label: &str| {
        let [min, max] =
            picture.labels().find(|it| it.label.as_deref() == Some(label)).unwrap().bounds();
        [min[0].midpoint(max[0]), min[1].midpoint(max[1])]
    };
    let dots = picture.dots();
    let dot = dots.iter().max_by(|a, b| a[0].total_cmp(&b[0])).unwrap();
    assert_near(dot[0], on_arrow("$10^{2}$")[0], 0.2);
    assert_near(dot[1], on_arrow("4000")[1], 0.5);
    assert!(on_arrow("4000")[1] > on_arrow("3000")[1]);
}

#[test]
fn dates_land_by_the_calendar() {
    let picture = picture(
        r#"view flat; canvas 240; axes box; axis y none
        point [(date("2023-12-20"), 0), (date("2024-02-15"), 1), (date("2024-04-10"), 2)] red"#,
    );
    assert_eq!(labels(&picture), ["Jan 2024", "Feb", "Mar", "Apr"]);
    // Days since the new year, which is a leap year.
    let day = |label: &str| {
        [("Jan", 0.0), ("Feb", 31.0), ("Mar", 60.0), ("Apr", 91.0)]
            .iter()
            .find(|it| label.starts_with(it.0))
            .map(|it| it.1)
    };
    let scale = Scale::read(&ticks(&picture, day), 0.0..=91.0, false);
    for day in [-12.0, 45.0, 100.0] {
        assert!(picture.dots().iter().any(|dot| (dot[0] - scale.at(day)[0]).abs() < 0.2), "{day}");
    }
}

#[test]
fn times_say_which_day_they_are_in() {
    let scene = r#"view flat; axes box; axis y none
        axis x date("2024-02-28 15:00")..date("2024-02-29 13:00") ticks=0.25"#;
    assert_eq!(
        labels(&picture(scene)),
        ["18:00 28 Feb 2024", "00:00 29 Feb 2024", "06:00", "12:00"]
    );
}

#[test]
fn names_stand_at_their_ticks() {
    for (options, first, step) in [
        ("", 0.0, 1.0),
        ("ticks=1..3", 1.0, 1.0),
        ("ticks=[30, 20, 10]", 30.0, -10.0),
        ("ticks=5", 0.0, 5.0),
    ] {
        let at = first + 2.0 * step;
        let picture = picture(&format!(
            "view flat\naxes box\naxis y none\naxis x {options} labels=[\"a\", \"b\", \"c\"]\npoint [({at}, 0), ({first}, 0)]"
        ));
        let ticks = ticks(&picture, |label| "abc".find(label).map(|nth| first + nth as f64 * step));
        assert_eq!(ticks.len(), 3);
        let x = Scale::read(&ticks, 0.0..=30.0, false).at(at)[0];
        assert!(picture.dots().iter().any(|dot| (dot[0] - x).abs() < 0.15), "{options}");
    }
}

#[test]
fn a_tiny_range_has_an_offset_and_a_factor() {
    let picture = picture(
        "view flat\nline (0, 1 - 1e-9) (1, 1 + 1e-9)\naxes box\naxis x none\naxis y \"\" ticks=1e-9",
    );
    assert_eq!(labels(&picture), ["−1", "0", "1", r"$\times 10^{-9}+1$"]);
}

#[test]
fn one_range_fits_the_other_to_what_shows() {
    for graph in ["curve (x, 2000 + x^2) x=0..900", "line [(x, 2000 + x^2) for x in 0..900]"] {
        let plot = Plot::new(&format!("axis x 0..30\n{graph} red"));
        plot.assert_on_red([30.0, 2900.0]);
        assert_near(plot.x.between(0.0, 30.0)[0] / plot.y.between(2900.0, 2000.0)[1], 1.5, 0.15);
    }
}

#[test]
fn marks_keep_off_a_flat_frame_but_graphs_run_up_to_it() {
    let air = |shapes: &str| {
        let plot = Plot::new(shapes);
        let frame = plot.picture.strokes().find(|it| it.stroke == Some(BLACK)).unwrap().bounds();
        let corner = plot.pixel([10.0, 3000.0]);
        [frame[1][0] - corner[0] > 5.0, corner[1] - frame[0][1] > 5.0]
    };
    assert_eq!(air("point [(0, 2000), (10, 3000)] red"), [true, true]);
    assert_eq!(air("line (0, 2000) (10, 3000) red"), [false, true]);
    assert_eq!(air("line (0, 2000) (10, 3000) red marker=dot"), [true, true]);
    assert_eq!(air("surface x x=0..10 y=2000..3000 stroke=red"), [false, false]);
}
