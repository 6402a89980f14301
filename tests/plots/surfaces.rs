use std::f64::consts::{PI, TAU};

use pretty_assertions::assert_eq;

use super::*;
use crate::common::Random;

#[test]
fn a_surface_covers_what_its_formula_does() {
    // From the front, the picture of z = f(x, y) is the span of f over x at each y.
    let height = |x: f64, y: f64| libm::sin(3.0 * x) * libm::cos(2.0 * y) + 0.3 * x * y;
    let picture = plotted("front", "surface sin(3*x)*cos(2*y) + 0.3*x*y x=-2..2 y=-3..3");
    let mut random = Random(6);
    for _ in 0..60 {
        let y = random.between(-2.9, 2.9);
        let heights = (0..=2000).map(|step| height(f64::from(step) / 500.0 - 2.0, y));
        let (low, high) = heights.fold((9.0, -9.0), |(low, high), z| (z.min(low), z.max(high)));
        let margin = 1.0 / SCALE;
        assert!(is_filled(&picture, [y, high - margin]) && is_filled(&picture, [y, low + margin]));
        assert!(
            !is_filled(&picture, [y, high + margin]) && !is_filled(&picture, [y, low - margin])
        );
    }
}

#[test]
fn a_hole_has_a_round_rim_however_coarse_the_samples() {
    for samples in ["", "samples=7"] {
        let scene = format!("surface sqrt(9 - x^2 - y^2) x=-3.5..3.5 y=-3.5..3.5 {samples}");
        let picture = plotted("top", &scene);
        for point in lines(&picture).concat() {
            assert_near(common::distance(point, [0.0; 2]), 3.0, 0.3 / SCALE);
        }
        assert!(length(&picture) > 3.0 * TAU - 0.1, "{samples}");
    }
}

#[test]
fn a_lone_bad_sample_leaves_no_hole() {
    let picture = plotted("top", "surface sin(hypot(x, y))/hypot(x, y) x=-1..1 y=-1..1");
    assert_near(length(&picture), 8.0, 0.01);
}

#[test]
fn a_jump_has_no_wall() {
    for samples in ["", "samples=12"] {
        let picture =
            plotted("orbit 0 30", &format!("surface 2*floor(x) x=-0.7..0.8 y=-1..1 {samples}"));
        // The upper step covers v from 0 to -0.4, and the lower from -1.38 to -1.73.
        assert!(is_filled(&picture, [0.0, -0.39]) && is_filled(&picture, [0.0, -1.72]));
        let picture =
            plotted("orbit 180 30", &format!("surface 2*floor(x) x=-0.7..0.8 y=-1..1 {samples}"));
        assert!(is_filled(&picture, [0.0, 0.01]) && is_filled(&picture, [0.0, -1.74]));
        assert!(!is_filled(&picture, [0.0, -0.9]), "{samples}");
    }
}

#[test]
fn poles_do_not_flatten_the_plot() {
    for height in
        ["1 - y/x", "tan(x)", "1/(x^2 + y^2)", "ln(x^2 + y^2)", "1/(x - y - 0.123)", "exp(1/x)"]
    {
        let picture = picture(&format!("surface {height} x=-2..2 y=-2..2"));
        assert!(picture.width > 0.15 * picture.height, "{height}");
        let boxed = common::picture(&format!("surface {height} x=-2..2 y=-2..2\naxes box"));
        let ticks =
            labels(&boxed).into_iter().filter_map(|tick| tick.replace('−', "-").parse().ok());
        assert!(ticks.map(f64::abs).fold(0.0, f64::max) <= 20.0, "{height}");
    }
}

#[test]
fn a_tall_narrow_peak_is_kept_whole() {
    let picture =
        plotted("front", "surface 3.5/(1 + 3000*((x - 0.31)^2 + (y - 0.43)^2)) x=-2..2 y=-2..2");
    assert!(is_filled(&picture, [0.43, 3.45]));
}

#[test]
fn closed_surfaces_show_no_join() {
    for view in ["orbit 0 0", "orbit 20 50", "top"] {
        let picture = plotted(view, "surface spherical(2, v, u) u=0..tau v=0..pi");
        assert_near(length(&picture), 2.0 * TAU, 0.1);
    }
    let torus = "surface ((2 + cos(v))*cos(u), (2 + cos(v))*sin(u), sin(v)) u=0..tau v=0..tau";
    assert_near(length(&plotted("top", torus)), TAU * (1.0 + 3.0), 0.1);
}

#[test]
fn a_mobius_strip_has_no_line_across_it() {
    let strip = "surface ((2 + v*cos(u/2))*cos(u), (2 + v*cos(u/2))*sin(u), v*sin(u/2))";
    let picture = plotted("top", &format!("{strip} u=0..tau v=-0.8..0.8"));
    assert!(is_filled(&picture, [2.0, 0.001]) && is_filled(&picture, [2.0, -0.001]));
    assert!(
        lines(&picture).concat().into_iter().all(|point| common::distance(point, [2.0, 0.0]) > 0.7)
    );
}

#[test]
fn grid_lines_count_the_borders() {
    for samples in ["", "samples=5", "samples=3", "samples=18"] {
        let picture =
            plotted("top", &format!("surface x*y/4 x=-1..1 y=-1..1 lines=5 fill=none {samples}"));
        assert_near(length(&picture), 2.0 * 5.0 * 2.0, 0.01);
    }
}

#[test]
fn contours_are_level_at_round_heights() {
    let cone = "surface (r*cos(t), r*sin(t), r) r=0.2..2.2 t=0..tau contours=4 fill=none";
    let picture = plotted("top", cone);
    assert_near(length(&picture), TAU * (0.2 + 0.5 + 1.0 + 1.5 + 2.0 + 2.2), 0.1);
}

#[test]
fn a_curve_on_the_true_surface_shows_through_coarse_facets() {
    let scene = "surface x^2 + y^2 x=-1..1 y=-1..1 samples=4 stroke=none
        curve (t, 0.1, t^2 + 0.01) t=-0.9..0.9";
    assert_near(length(&plotted("top", scene)), 1.8, 0.01);
}

#[test]
fn coarse_facets_are_outlined_along_their_own_edges() {
    // Three samples a side make a pyramid, whose outline from the front is a triangle.
    let picture = plotted("front", "surface 2*(1 - x^2)*(1 - y^2) x=-1..1 y=-1..1 samples=3");
    assert_near(length(&picture), 2.0 + 2.0 * 5f64.sqrt(), 0.02);
}

#[test]
fn contours_cross_at_a_saddle() {
    let picture = plotted("top", "surface x*y x=-1..1 y=-1..1 contours=1 fill=none");
    assert_near(length(&picture), 8.0 + 4.0, 0.01);
}

#[test]
fn noise_is_joined_from_sample_to_sample() {
    let picture =
        plotted("top", "surface random(x, y) x=-1..1 y=-1..1 samples=6 lines=6 fill=none");
    assert_near(length(&picture), 2.0 * 6.0 * 2.0, 0.01);
    assert_eq!(lines(&plotted("top", "curve (t, random(t)) t=-3..3")).len(), 1);
}

#[test]
fn surfaces_share_one_colour_range() {
    let scene = "surface x x=-2..0 y=0..1 colormap=greys\nsurface x x=0..2 y=0..1 colormap=greys";
    let picture = plotted("top", scene);
    let grey = |x: f64| picture.fill_at(pixel([x, 0.5]))[0];
    assert!(grey(-1.95) > 245 && grey(1.95) < 15);
    assert!(grey(-0.02).abs_diff(grey(0.02)) < 12);
}

#[test]
fn a_solid_of_revolution_has_its_profile_and_flat_ends() {
    let picture = plotted("front", "revolve sqrt(z) z=0..3");
    for [radius, height] in lines(&picture).concat() {
        assert!(
            (height - 3.0).abs() < 0.004 || (radius * radius - height).abs() < 0.012,
            "{radius} {height}"
        );
    }
    assert!(is_filled(&picture, [1.7, 2.98]));
    assert_near(length(&plotted("top", "revolve sqrt(z) z=0..3")), 2.0 * PI * 3f64.sqrt(), 0.05);
}

#[test]
fn too_many_samples_are_refused() {
    for option in ["samples=100000", "lines=100000", "contours=900000"] {
        let message = error(&format!("surface x*y x=0..1 y=0..1 {option}"));
        assert_eq!((option, message.contains("limit")), (option, true), "{message}");
    }
}

#[test]
fn grid_lines_reach_both_poles() {
    for view in ["top", "orbit 0 -90"] {
        let picture =
            plotted(view, "surface spherical(2, v, u) u=0..tau v=0..pi lines=3 fill=none");
        assert_near(length(&picture), 2.0 * TAU + 3.0 * 2.0, 0.03);
    }
}
