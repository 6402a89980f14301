//! Shapes that touch, coincide or cross at a tangent, measured against their formulas.

use std::f64::consts::{PI, SQRT_2};

use pretty_assertions::assert_eq;
use scenec::{Format, Rendering};

use crate::common::{Picture, Pixels, Point, Rgb, distance, figure, picture};

/// Seen from above, a unit is 100 px and the origin is at (300, 300).
const FROM_ABOVE: &str = "canvas 601 601 scale=100; view top; set shade=none";
const RED: Rgb = [255, 0, 0];
const BLUE: Rgb = [0, 0, 255];

fn from_above(statements: &str) -> Picture {
    picture(&format!("{FROM_ABOVE}\n{statements}"))
}

fn place([x, y]: Point) -> Point {
    [300.0 + 100.0 * x, 300.0 - 100.0 * y]
}

/// The length of all strokes of one colour, in units.
fn length_of(picture: &Picture, color: Rgb) -> f64 {
    let strokes = picture.strokes().filter(|shape| shape.stroke == Some(color));
    strokes.flat_map(|shape| shape.segments()).map(|[a, b]| distance(a, b)).sum::<f64>() / 100.0
}

#[track_caller]
fn assert_length(picture: &Picture, color: Rgb, expected: f64) {
    let found = length_of(picture, color);
    assert!((found - expected).abs() < 0.02, "{found} should be {expected}");
}

/// Checks the fill on a grid over the square that reaches this far from the origin.
#[track_caller]
fn assert_fills(picture: &Picture, reach: f64, expected: impl Fn(Point) -> Rgb) {
    let steps = || (0..24).map(move |step| reach * (f64::from(step) - 11.47) / 12.0);
    for point in steps().flat_map(|x| steps().map(move |y| [x, y])) {
        assert_eq!(picture.fill_at(place(point)), expected(point), "at {point:?}");
    }
}

#[test]
fn a_bell_curve_stays_over_its_plane_however_faint_it_gets() {
    for height in [0, 1] {
        let drawn = from_above(&format!(
            "surface {height} + exp(-9*x^2 - 9*y^2) x=-2..2 y=-2..2 red
             plane (0,0,{height}) size=5 blue stroke=blue"
        ));
        assert_fills(&drawn, 2.0, |_| RED);
        assert_length(&drawn, BLUE, 20.0);
    }
}

#[test]
fn a_faint_surface_keeps_its_sign_on_each_side_of_a_crossing() {
    let drawn = from_above(
        "surface x*exp(-9*x^2 - 9*y^2) x=-2..2 y=-2..2 red; plane (0,0,0) size=5 blue stroke=blue",
    );
    assert_fills(&drawn, 2.0, |[x, _]| if x > 0.0 { RED } else { BLUE });
    assert_length(&drawn, BLUE, 20.0 + 4.0);
}

#[test]
fn the_flat_part_of_a_formula_coincides_with_a_later_plane() {
    let drawn = from_above(
        "surface max(0, 1 - x^2 - y^2) x=-2..2 y=-2..2 red; plane (0,0,0) size=5 blue stroke=none",
    );
    for (point, color) in
        [([0.3, 0.2], RED), ([0.0, 0.97], RED), ([1.03, 0.0], BLUE), ([1.5, 1.2], BLUE)]
    {
        assert_eq!(drawn.fill_at(place(point)), color, "at {point:?}");
    }
}

#[test]
fn a_patch_on_a_surface_has_its_own_fill_and_border_and_no_other_line() {
    let drawn = from_above(
        "surface x^2 + y^2 x=-1..1 y=-1..1 blue
         surface x^2 + y^2 x=-0.5..0.25 y=-0.5..0.25 red stroke=red",
    );
    let is_within = |at: f64| (-0.5..0.25).contains(&at);
    assert_fills(&drawn, 1.0, |[x, y]| if is_within(x) && is_within(y) { RED } else { BLUE });
    assert_length(&drawn, RED, 3.0);
}

#[test]
fn the_nearer_of_two_close_surfaces_shows_though_it_is_the_earlier() {
    let drawn = from_above(
        "surface x*y + 1e-6 x=-1..1 y=-1..1 red; surface x*y x=-1.2..1.2 y=-1.2..1.2 blue",
    );
    assert_fills(&drawn, 1.0, |_| RED);
}

#[test]
fn a_plane_through_a_saddle_crosses_it_in_two_whole_lines() {
    let drawn =
        from_above("surface x^2 - y^2 x=-1..1 y=-1..1 red; plane (0,0,0) size=3 blue stroke=blue");
    assert_length(&drawn, BLUE, 12.0 + 4.0 * SQRT_2);
}

#[test]
fn a_surface_that_barely_breaks_through_a_plane_makes_a_true_circle() {
    // It rises a tenth of a pixel above the plane, which is less than its facets stray.
    let drawn = from_above(
        "plane (0,0,0) size=3 blue
         surface 0.001 - 0.1*((x - 0.13)^2 + (y - 0.07)^2) x=-1..1 y=-1..1 red stroke=red",
    );
    assert_length(&drawn, RED, 0.2 * PI);
    assert_eq!(drawn.fill_at(place([0.13, 0.16])), RED);
    assert_eq!(drawn.fill_at(place([0.13, 0.18])), BLUE);
}

#[test]
fn a_surface_that_only_touches_a_plane_from_beneath_does_not_show() {
    let drawn = from_above(
        "plane (0,0,0) size=4 blue; torus (0,0,-0.5) 1 0.5 red stroke=red
         surface -x^2 - y^2 x=-0.4..0.4 y=-0.4..0.4 red stroke=red",
    );
    assert_eq!(length_of(&drawn, RED), 0.0);
    assert!(drawn.fills().all(|shape| shape.fill != Some(RED)));
}

#[test]
fn a_cut_through_two_tangent_points_of_a_torus_gives_two_whole_circles() {
    let drawn = from_above(
        "rotate y -asin(0.4) { cut (0,0,0) normal=(0.4,0,sqrt(0.84)) { torus (0,0,0) 1 0.4 } }",
    );
    // These are Villarceau's circles, which have the torus's major radius.
    for (center, step) in [-0.4, 0.4].into_iter().flat_map(|y| (0..90).map(move |step| (y, step))) {
        let (sin, cos) = libm::sincos(f64::from(step) * PI / 45.0);
        let point = place([cos, center + sin]);
        let gap =
            drawn.strokes().map(|shape| shape.distance_to(point)).fold(f64::INFINITY, f64::min);
        assert!(gap < 0.6, "{point:?} is {gap} px from any stroke");
    }
}

#[test]
fn translucent_faces_that_adjoin_are_one_even_colour() {
    for scene in
        ["cylinder (0,0,0) (0,1,1) 0.5", "polygon (0,0) (1,0) (1,1); polygon (0,0) (1,1) (0,1)"]
    {
        let figure = figure(&format!("set navy opacity=0.5 shade=none stroke=none\n{scene}"));
        let pixels = Pixels::from_png(&figure.render(Format::Png, &Rendering::default()).unwrap());
        let is_inner = |&(x, y): &(usize, usize)| {
            [(x - 3, y), (x + 3, y), (x, y - 3), (x, y + 3)]
                .iter()
                .all(|&(x, y)| pixels.at(x, y)[0] < 200)
        };
        let reds: Vec<u8> =
            pixels.inked().into_iter().filter(is_inner).map(|(x, y)| pixels.at(x, y)[0]).collect();
        let spread = reds.iter().max().unwrap() - reds.iter().min().unwrap();
        assert!(reds.len() > 1000 && spread <= 2, "{scene} varies by {spread}");
    }
}

#[test]
fn a_shorter_arrow_is_a_smaller_mark() {
    let size = |length: f64| {
        let [low, high] = from_above(&format!("arrow (0,0) ({length},0) thin")).ink_bounds();
        (high[0] - low[0]) * (high[1] - low[1])
    };
    let sizes = [0.008, 0.019, 0.021, 0.05, 1.0].map(size);
    assert!(sizes.is_sorted(), "{sizes:?}");
}

#[test]
fn no_shape_changes_how_an_unrelated_one_is_written() {
    let own = "group \"own\" {
        line (0,0) (0.77,0.3) dashed; box (0,0.5,0) (0.4,0.9,0.3) gold
        surface x*y x=-1..-0.1 y=-1..0 teal
    }";
    let paths = |others: &str| {
        let drawn =
            picture(&format!("canvas 601 601 scale=100; view orbit -70 50\n{own}\n{others}"));
        let own = drawn.shapes.into_iter().filter(|shape| !shape.groups.is_empty());
        own.map(|shape| (shape.subpaths, shape.dashes)).collect::<Vec<_>>()
    };
    for others in [
        "for i in 1..100 { line (2,i/50) (2.5,i/50) dashed }",
        "for i in 1..30 { for j in 1..30 { box (1.5+i/30, j/30, 0) (1.52+i/30, j/30+0.02, 0.02) } }",
        "plane (2,2,0) size=0.5 crossings=false",
    ] {
        assert!(paths(others) == paths(""), "{others}");
    }
}
