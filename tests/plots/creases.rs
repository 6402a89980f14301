use std::f64::consts::{SQRT_2, TAU};

use super::*;
use crate::common::distance;

/// The points of the lines of a surface over -1..1, seen from the top, that are not its border.
fn inner_points(picture: &Picture) -> impl Iterator<Item = Point> {
    lines(picture).concat().into_iter().filter(|[x, y]| x.abs().max(y.abs()) < 0.999)
}

fn from_top(height: &str) -> Picture {
    plotted("top", &format!("surface {height} x=-1..1 y=-1..1"))
}

#[test]
fn a_curved_crease_is_one_clean_line() {
    for height in [
        "max(0, 0.64 - x^2 - y^2)",
        "abs(0.64 - x^2 - y^2)",
        "min(0.8, hypot(x, y)) samples=12",
        "sqrt(max(0, 0.64 - x^2 - y^2))",
    ] {
        let picture = from_top(height);
        for point in inner_points(&picture) {
            assert_near(distance(point, [0.0; 2]), 0.8, 0.2 / SCALE);
        }
        assert_near(length(&picture), 8.0 + 0.8 * TAU, 0.06);
    }
}

#[test]
fn straight_creases_are_whole_wherever_they_run_and_meet() {
    for (height, creases) in [
        ("abs(x)", 2.0),
        ("abs(x - 0.1234) samples=4", 2.0),
        ("abs(x - y)", 2.0 * SQRT_2),
        ("abs(x + y) samples=9", 2.0 * SQRT_2),
        ("max(abs(x), abs(y))", 4.0 * SQRT_2),
        ("abs(x) + abs(y)", 4.0),
        ("abs(x - 0.137) + abs(y + 0.291)", 4.0),
        ("max(x - 0.137, y - 0.137, 0)", 2.0 * 1.137 + 0.863 * SQRT_2),
        ("(if x < 0.3 then x^2 else 0.09)", 2.0),
        ("0.05*abs(x - 0.31) + 0.3*sin(2*x)*cos(2*y)", 2.0),
    ] {
        let found = length(&from_top(height)) - 8.0;
        assert!((found - creases).abs() < 0.02, "{height}: {found}, not {creases}");
    }
}

#[test]
fn tips_and_tight_bends_are_not_creases() {
    for height in [
        "hypot(x, y)",
        "hypot(x - 0.137, y + 0.291)",
        "sqrt(x^2 + 1e-6)",
        "max(0, x)^2",
        "x*abs(x)",
        "(1e9 + sqrt(x^2 + 1e-3)) - 1e9",
        "0.2*tanh(80*(x - y/3))",
    ] {
        assert_eq!((height, inner_points(&from_top(height)).next()), (height, None));
    }
}

#[test]
fn light_is_sharp_across_a_crease() {
    let picture = from_top("abs(x - 0.3*y - 0.1)");
    let tone = |x: f64| picture.fill_at(pixel([x + 0.1 + 0.3 * 0.4, 0.4]));
    assert_eq!([tone(-0.008), tone(0.008)], [tone(-0.6), tone(0.6)]);
    assert_ne!(tone(-0.6), tone(0.6));
}

#[test]
fn a_domes_outline_reaches_its_foot() {
    let picture = plotted("orbit 0 30", "surface max(0, 1 - x^2 - y^2) x=-3..3 y=-3..3");
    // The outline is where x = -tan(30°)/2, and it meets the crease where y² = 1 - x².
    let x = -0.5 / 3f64.sqrt();
    for step in -100..=100 {
        let y = f64::from(step) / 100.0 * (1.0 - x * x).sqrt();
        let point = pixel([y, (1.0 - x * x - y * y) * 0.75f64.sqrt() - 0.5 * x]);
        assert!(picture.strokes().any(|stroke| stroke.distance_to(point) < 0.5), "{y}");
    }
}

#[test]
fn a_closed_surface_has_its_creases_and_sharp_seams() {
    // An octahedron, with one edge along its seam and two corners at its poles.
    let around = "(cos(u), sin(u), 0)/(abs(cos(u)) + abs(sin(u)))";
    let solid = format!("surface {around}*(1 - abs(v)) + (0, 0, v) u=0..tau v=-1..1");
    assert_near(length(&plotted("top", &solid)), 4.0 + 4.0 * SQRT_2, 0.03);
    // It is still a solid, which a cut caps.
    let section = plotted(
        "top",
        &format!("cut (0, 0, 0.5) normal=(0, 0, 1) cap=red {{ {solid} shade=none }}"),
    );
    assert_eq!(section.fill_at(pixel([0.1, 0.1])), [255, 0, 0]);

    // A ring whose section is a drop, with its point on top.
    let ring = "surface polar(1 + 0.3*sin(v), u) + (0, 0, -sin(v/2)) u=0..tau v=0..tau";
    assert_near(length(&plotted("top", ring)), TAU * (0.7 + 1.0 + 1.3), 0.05);
}

#[test]
fn contours_run_unbroken_over_a_crease() {
    let picture = from_top("min(1, abs(x - 0.013) + abs(y + 0.021)) contours=1 fill=none width=2");
    let contour = picture.strokes().find(|stroke| stroke.width < 2.0).unwrap();
    assert_eq!(contour.subpaths.len(), 1);
    let length: f64 = contour.segments().map(|[from, to]| distance(from, to)).sum();
    assert_near(length / SCALE, 2.0 * SQRT_2, 0.01);
}
