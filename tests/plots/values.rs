//! Every value has the colour that the key gives it.

use std::f64::consts::TAU;

use libm::{atan2, cos, exp, hypot, sin};

use crate::common::{Picture, Point, Random, Rgb, Shape, picture};
use crate::painting::png;
use crate::{assert_near, labels, pixel, plotted, units};

/// A colour's red is its place in this map.
pub const MAP: &str = "colormap=[#0000ff, #ff00ff]";
/// Half a band of the key, and a little for sampling.
const TOLERANCE: f64 = 0.5 / 48.0 + 0.006;

#[track_caller]
pub fn place([red, green, blue]: Rgb) -> f64 {
    assert_eq!([green, blue], [0, 255], "this colour is not in the map");
    f64::from(red) / 255.0
}

fn mapped(picture: &Picture) -> impl Iterator<Item = &Shape> {
    picture.strokes().filter(|shape| shape.stroke.is_some_and(|[_, g, b]| [g, b] == [0, 255]))
}

/// Checks the middle of each segment in a colour of the map, and returns their length in units.
#[track_caller]
fn check_lines(picture: &Picture, expected: impl Fn(Point) -> f64) -> f64 {
    let mut length = 0.0;
    for shape in mapped(picture) {
        for [from, to] in shape.segments().map(|ends| ends.map(units)) {
            let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
            assert_near(place(shape.stroke.unwrap()), expected(middle), TOLERANCE);
            length += hypot(to[0] - from[0], to[1] - from[1]);
        }
    }
    length
}

#[track_caller]
fn check_fills(picture: &Picture, reach: f64, expected: impl Fn(Point) -> f64) {
    let mut random = Random(5);
    for _ in 0..300 {
        let point = [(); 2].map(|()| random.between(-reach, reach));
        assert_near(place(picture.fill_at(pixel(point))), expected(point), TOLERANCE);
    }
}

#[test]
fn one_value_colours_any_shape_as_the_key_does() {
    let faces = [
        "polygon (-1,-1) (1,-1) (0,1)",
        "sphere (0,0) 1",
        "box (-1,-1,0) (1,1,1)",
        "torus (1,0) 1 0.3",
        "surface x*y x=-1..1 y=-1..1",
    ];
    let lines = [
        "line (0,0) (1,1)",
        "circle (0,0) 1",
        "point (0,0)",
        "curve (t, t^2) t=0..1",
        "box (0,0) (1,1,1) wire",
        "grid x=0..1 y=0..1",
        "angle (1,0) (0,0) (1,1)",
        "dimension (0,0) (1,0)",
    ];
    let ends = "point (-3,3) value=10 size=0; point (3,3) value=20 size=0";
    for (value, expected) in [(10.0, 0.0), (12.5, 0.25), (17.0, 0.7), (20.0, 1.0)] {
        let drawn = |shape| plotted("top", &format!("set {MAP}\n{ends}\n{shape} value={value}"));
        for face in faces {
            assert_near(place(drawn(face).fill_at(pixel([0.01, 0.02]))), expected, TOLERANCE);
        }
        for line in lines {
            assert_near(
                place(drawn(line).strokes().next().unwrap().stroke.unwrap()),
                expected,
                TOLERANCE,
            );
        }
    }
}

#[test]
fn the_key_shows_each_dots_colour_beside_its_value() {
    let drawn = picture(&format!(
        "view flat\npoint [(i, i) for i in 0..4] value=[-2, -1, 0, 1, 2] {MAP}\ncolorbar"
    ));
    assert_eq!(mapped(&drawn).count(), 5);
    let bands = drawn.fills().map(Shape::bounds);
    let [min, max] = bands
        .reduce(|a, b| [[a[0][0], a[0][1].min(b[0][1])], [a[1][0], a[1][1].max(b[1][1])]])
        .unwrap();
    for (dot, text) in mapped(&drawn).zip(["−2", "−1", "0", "1", "2"]) {
        let [top, bottom] =
            drawn.labels().find(|it| it.label.as_deref() == Some(text)).unwrap().bounds();
        let y = top[1].midpoint(bottom[1]).clamp(min[1] + 0.5, max[1] - 0.5);
        let in_key = drawn.fill_at([min[0].midpoint(max[0]), y]);
        assert_near(place(dot.stroke.unwrap()), place(in_key), 2.0 * TOLERANCE);
    }
}

#[test]
fn a_stated_range_holds_values_beyond_it_at_its_ends() {
    let drawn = plotted(
        "flat",
        &format!("surface 3*x x=-1..1 y=-1..1 samples=2 {MAP}\ncolorbar range=0..1"),
    );
    check_fills(&drawn, 0.99, |[x, _]| (3.0 * x).clamp(0.0, 1.0));
}

#[test]
fn a_curve_changes_colour_along_its_length() {
    let turn = |[x, y]: Point| atan2(y, x).rem_euclid(TAU) / TAU;
    let circle = format!("curve polar(2, t) t=0..tau value=t {MAP}");
    assert_near(check_lines(&plotted("top", &circle), turn), 2.0 * TAU, 0.01);
    // Its form needs only two samples.
    let straight = plotted("top", &format!("curve (t, 0) t=-3..3 value=sin(2*t) {MAP}"));
    assert_near(check_lines(&straight, |[x, _]| (1.0 + sin(2.0 * x)) / 2.0), 6.0, 0.01);
    // Dashes of 5.6 px are 3.9 px apart, whatever their colours.
    let dashed = plotted("top", &format!("{circle} dashed"));
    assert_near(check_lines(&dashed, turn), 2.0 * TAU * 5.6 / 9.5, 0.05);
}

#[test]
fn a_coloured_curve_keeps_its_arrowheads_whole() {
    for heads in ["end", "both", "3"] {
        let sizes = |options: &str| {
            let drawn = plotted("top", &format!("curve (t, 0) t=0..2 heads={heads} {options}"));
            let mut ends: Vec<f64> =
                drawn.fills().flat_map(|it| &it.subpaths).flatten().map(|at| at[0]).collect();
            ends.sort_by(f64::total_cmp);
            ends
        };
        let (plain, coloured) = (sizes(""), sizes("value=t"));
        assert_eq!(plain.len(), coloured.len());
        plain
            .iter()
            .zip(coloured)
            .for_each(|(plain, coloured)| assert_near(coloured, *plain, 0.02));
    }
}

#[test]
fn a_line_runs_evenly_between_the_values_of_its_points() {
    let drawn = plotted("flat", &format!("line (0,0) (1,0) (3,0) value=[0, 4, 2] {MAP}"));
    let expected = |[x, _]: Point| if x < 1.0 { x } else { 1.0 - (x - 1.0) / 4.0 };
    assert_near(check_lines(&drawn, expected), 3.0, 0.01);
}

#[test]
fn a_formula_colours_a_surface_a_solid_of_revolution_and_a_tube() {
    let wave = |x: f64, y: f64| (1.0 + sin(3.0 * x) * cos(2.0 * y)) / 2.0;
    let plane = plotted("top", &format!("surface 0 x=-2..2 y=-2..2 value=sin(3*x)*cos(2*y) {MAP}"));
    check_fills(&plane, 1.99, |[x, y]| wave(x, y));
    for solid in ["revolve 1.2 x=-2..2", "curve (x, 0, 0) x=-2..2 tube=1.2"] {
        let drawn = plotted("top", &format!("{solid} value=sin(3*x) {MAP}"));
        check_fills(&drawn, 1.1, |[x, _]| wave(x, 0.0));
    }
}

#[test]
fn colours_change_sharply_at_a_seam_which_stays_closed() {
    let torus = "surface polar(2 + cos(v), u) + (0, 0, sin(v)) u=0..tau v=0..tau value=u";
    let drawn = plotted("top", &format!("{torus} {MAP}"));
    assert_near(place(drawn.fill_at(pixel([2.0, 0.01]))), 0.0, TOLERANCE);
    assert_near(place(drawn.fill_at(pixel([2.0, -0.01]))), 1.0, TOLERANCE);
    assert_near(crate::length(&drawn), 4.0 * TAU, 0.05);
}

#[test]
fn no_page_shows_between_the_bands_of_a_flat_face() {
    for shape in ["true x=-1..1 y=-1..1", "x + y + z < 9 x=-1..1 y=-1..1 z=-1..1"] {
        let scene =
            format!("view top; canvas 100 100 margin=0; region {shape} value=x*y + x {MAP}");
        let pixels = png(&scene);
        let inner = pixels.places().filter(|(x, y)| (5..95).contains(x) && (5..95).contains(y));
        inner.for_each(|(x, y)| assert_eq!(pixels.at(x, y)[1], 0, "({x}, {y}) of {shape}"));
    }
}

#[test]
fn noise_in_a_regions_values_is_not_followed() {
    for value in ["random(x, y)", "sin(x/1e-9)"] {
        let picture = plotted("top", &format!("region true x=-1..1 y=-1..1 value={value}"));
        assert!(picture.fills().flat_map(Shape::segments).count() < 48 * 12, "{value}");
    }
}

#[test]
fn what_has_no_value_is_left_out() {
    let drawn = plotted("top", &format!("curve (t, 0) t=-1..1 value=sqrt(t) {MAP}"));
    assert_near(check_lines(&drawn, |[x, _]| x.max(0.0).sqrt()), 1.0, 0.01);
}

#[test]
fn a_missing_value_parts_a_line_and_leaves_a_lone_point_its_marker() {
    let table = "x,y,v\n0,0,0\n1,0,\n2,0,2\n3,0,3\n4,0,4\n";
    let scene =
        format!("let t = csv(\"a\")\nline [(r.x - 1, 0) for r in t] value=t.v marker=dot {MAP}");
    let drawn = Picture::parse(&crate::data::draw("flat", &scene, table).unwrap());
    assert_near(check_lines(&drawn, |[x, _]| (x + 1.0) / 4.0), 2.0, 0.01);
    assert_eq!(drawn.dots(), [-1.0, 1.0, 2.0, 3.0].map(|x| pixel([x, 0.0])));
}

#[test]
fn with_no_fill_a_map_colours_the_lines() {
    let bell = |[x, y]: Point| exp(-x * x - y * y);
    for style in ["wire contours=10", "fill=none lines=9", "wire contours=[0.5]"] {
        let drawn =
            plotted("top", &format!("surface exp(-x^2 - y^2) x=-2..2 y=-2..2 {style} {MAP}"));
        assert!(check_lines(&drawn, bell) > 16.0 + TAU * 0.83);
        assert_eq!(drawn.strokes().count(), mapped(&drawn).count());
    }
    let named = plotted("top", &format!("surface x*y x=-1..1 y=-1..1 wire stroke=black {MAP}"));
    assert_eq!(mapped(&named).count(), 0);
}

#[test]
fn a_surface_squashed_onto_the_floor_keeps_its_whole_range() {
    let floor =
        "translate (0,0,-1) scale (1,1,0.0001) { surface x*y x=-1..1 y=-1..1 colormap=reds }";
    let drawn =
        picture(&format!("{floor}\npoint (0,0,1)\naxes box labels=none ticks=none\ncolorbar"));
    let ticks = labels(&drawn);
    assert_eq!([ticks[0], ticks[ticks.len() - 1]], ["−1.0", "1.0"]);
}

#[test]
fn maps_can_be_listed_reversed_and_set() {
    let colour = |scene: &str| {
        plotted("top", &format!("{scene}\n")).strokes().next().unwrap().stroke.unwrap()
    };
    let sampled = |map: &str, t: f64| colour(&format!("point (0,0) colormap({map}, {t})"));
    assert_eq!(sampled("[black, red, white]", 0.25), [128, 0, 0]);
    assert_eq!(sampled("reverse([black, red, white])", 0.25), [255, 128, 128]);
    assert_eq!(
        [0.0, 0.5, 1.0].map(|t| sampled("coolwarm", t)),
        [[59, 76, 192], [221; 3], [180, 4, 38]]
    );
    assert_eq!(sampled("reverse(viridis)", 0.25), sampled("viridis", 0.75));
    assert_eq!(sampled("reverse(reverse(magma))", 0.25), sampled("magma", 0.25));
    let lowest = "point [(0,0), (1,0)] value=[0, 1]";
    assert_eq!(colour(lowest), sampled("viridis", 0.5 / 48.0));
    assert_eq!(colour(&format!("set colormap=magma\n{lowest}")), sampled("magma", 0.5 / 48.0));
}

#[test]
fn the_later_of_a_value_and_a_colour_wins() {
    let middle =
        |scene: &str| plotted("flat", &format!("set {MAP}\n{scene}")).fill_at(pixel([0.1, 0.0]));
    let (disc, sheet) = ("sphere (0,0) 1", "surface 0 x=-1..1 y=-1..1");
    for scene in [
        format!("set fill=red\n{disc} value=1"),
        format!("def ball() {{ {disc} }}\nball value=1"),
        format!("def ball(value) {{ {disc} value=value }}\nball value=1"),
        format!("group value=1 {{ {disc} }}"),
        format!("union value=1 {{ {disc} }}"),
        sheet.into(),
    ] {
        assert_near(place(middle(&scene)), 0.5, TOLERANCE);
    }
    for scene in [format!("group value=1 {{ {disc} red }}"), format!("{sheet} red")] {
        assert_eq!(middle(&scene), [255, 0, 0]);
    }
}

#[test]
fn a_range_named_like_an_option_is_still_a_variable() {
    let svg = |name: &str, scene: &str| crate::common::figure(&scene.replace('#', name)).svg();
    for name in ["value", "contours", "marker", "hatch"] {
        for scene in [
            "curve (#, #^2) #=0..1",
            "let r = 0..1\ncurve (#, #^2) #=r",
            "surface s*# s=0..1 #=0..1",
        ] {
            assert_eq!(svg(name, scene), svg("t", scene));
        }
    }
}

#[test]
fn extreme_and_noisy_values_are_drawn() {
    let ends =
        plotted("flat", &format!("point [(0,0), (1,1)] value=[-1e308, 1e308] {MAP}\ncolorbar"));
    let places: Vec<_> = mapped(&ends).map(|dot| place(dot.stroke.unwrap()).round()).collect();
    assert_eq!(places, [0.0, 1.0]);
    let noise = plotted("flat", &format!("curve (t, 0) t=0..3 value=random(t) {MAP}"));
    assert!(mapped(&noise).flat_map(Shape::segments).count() < 48 * 33);
}

#[test]
fn a_map_is_lit_only_when_asked_and_as_a_plain_fill_is() {
    let dome = |style: &str| {
        let dome = "surface -(x^2 + y^2)/2 x=-1..1 y=-1..1 stroke=none";
        plotted("top", &format!("light (1,0,1); {dome} {style}"))
    };
    let blues =
        |picture: Picture| [0.9, 0.3, -0.3, -0.9].map(|x| picture.fill_at(pixel([x, 0.05]))[2]);
    assert_eq!(blues(dome(MAP)), [255; 4]);
    for shade in ["shade=auto", "shade=flat samples=12"] {
        let lit = blues(dome(&format!("{MAP} {shade}")));
        assert!(lit.is_sorted_by(|a, b| a > b) && lit[0] > 225 && lit[3] > 130, "{lit:?}");
    }
    let glass = blues(dome(&format!("{MAP} shade=auto opacity=0.5")));
    assert!(glass[3] < glass[0] && glass[3] > 180, "{glass:?}");
}

#[test]
fn a_shadow_on_a_lit_map_is_as_dark_as_its_terminator() {
    // The ridge turns from the light at x = -0.5, and faces it again from x = -1.5, in its own shadow.
    let ridge = "surface 2/pi*cos(pi*x/2)/sin(pi/4) x=-3..1 y=-1..1 shade=auto";
    let picture = plotted("top", &format!("light (1,0,1); shadow; {ridge} {MAP}"));
    let blue = |x: f64| f64::from(picture.fill_at(pixel([x, 0.05]))[2]);
    for x in [-0.48, -0.52, -1.48, -1.52, -1.9] {
        assert_near(blue(x), 255.0 * libm::pow(0.975, 20.0), 5.0);
    }
    assert!(blue(0.5) > 240.0);
}
