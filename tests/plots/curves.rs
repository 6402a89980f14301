use std::f64::consts::{PI, TAU};

use pretty_assertions::assert_eq;

use super::*;

#[test]
fn a_curve_is_within_a_tenth_of_a_pixel() {
    let picture = plotted("top", "curve (3*cos(t), 3*sin(t)) t=0..tau");
    for shape in picture.strokes() {
        for &point in shape.subpaths.iter().flatten() {
            assert_near(common::distance(units(point), [0.0; 2]), 3.0, 0.1 / SCALE);
        }
    }
    assert_near(length(&picture), 3.0 * TAU, 0.01);
}

#[test]
fn no_frequency_falls_in_step_with_the_samples() {
    for waves in [8, 16, 32, 64, 96, 128] {
        let picture = plotted("top", &format!("curve (6*t - 3, sin({waves}*tau*t)) t=0..1"));
        assert!(length(&picture) > 3.99 * f64::from(waves), "{waves} waves");
    }
}

#[test]
fn a_narrow_peak_is_found_and_kept_whole() {
    let picture = plotted("top", "curve (t, 3*exp(-4000*(t - 0.377)^2)) t=-3..3");
    assert_near(lines(&picture).concat().iter().map(|p| p[1]).fold(0.0, f64::max), 3.0, 0.01);
}

#[test]
fn jumps_have_no_risers() {
    let picture = plotted("top", "curve (t, floor(t)) t=-2.5..2.5");
    assert_eq!(lines(&picture).len(), 6);
    assert_near(length(&picture), 5.0, 0.01);
}

#[test]
fn poles_part_the_branches_and_leave_the_scale_alone() {
    let picture = picture("view top\ncurve (t, tan(t)) t=-3*pi/2..3*pi/2");
    assert_eq!(lines(&picture).len(), 3);
    assert!(picture.width > 0.4 * picture.height, "{} by {}", picture.width, picture.height);
}

#[test]
fn a_gap_ends_where_the_function_does() {
    let picture = plotted("top", "curve (t, sqrt(1 - t^2)) t=-2..3");
    assert_near(length(&picture), PI, 0.01);
    assert_eq!(lines(&plotted("top", "curve (t, sin(t)/t) t=-3..3")).len(), 1);
}

#[test]
fn a_closed_tube_has_only_its_outlines() {
    let picture = plotted("top", "curve (2*cos(t), 2*sin(t), 0) t=0..tau tube=0.5");
    assert_near(length(&picture), TAU * (1.5 + 2.5), 0.1);
}

#[test]
fn tubes_and_solids_of_revolution_are_watertight() {
    for solid in [
        "curve (t, 0, 0) t=-1..1 tube=0.5",
        "curve (cos(t) - 1, sin(t), sin(3*t)/9) t=0..tau tube=0.4",
        "revolve sqrt(1 - z^2) z=-2..2",
        "scale (-1,1,1) { revolve 1 + floor(2*x)/4 x=-0.9..0.9 lines=5 }",
        "surface spherical(1, v, u) u=0..tau v=0..pi",
    ] {
        let picture =
            plotted("top", &format!("intersection {{\n{solid}\nbox (-3,-3,-3) (3,3,0) }}"));
        assert!(is_filled(&picture, [0.1, 0.1]), "{solid}");
        assert!(!is_filled(&picture, [2.0, 2.0]), "{solid}");
    }
}

#[test]
fn a_grid_has_lines_at_the_multiples_of_its_step() {
    let picture = plotted("top", "grid x=-1..2 y=0..1 step=0.5 black");
    assert_near(length(&picture), 7.0 * 1.0 + 3.0 * 3.0, 0.01);
    assert!(error("grid x=0..1 y=0..1 step=1e-9").contains("limit"));
}
