use std::f64::consts::{PI, SQRT_2, TAU};

use super::*;
use crate::model::FACET_TOLERANCE;

const CUBE: &str = "x=-1..1 y=-1..1 z=-1..1";
const SQUARE: &str = "x=-1..1 y=-1..1";
const PIXEL: f64 = 0.01;

#[test]
fn curved_solids_measure_what_their_formulas_say() {
    let cap = 2.0 - SQRT_2;
    let cases = [
        ("surface x^2 + y^2 + z^2 == 1", [4.0 * PI / 3.0, 4.0 * PI, 0.0]),
        ("surface 1 == x^2 + y^2 + z^2", [4.0 * PI / 3.0, 4.0 * PI, 0.0]),
        ("surface (hypot(x, y) - 0.7)^2 + z^2 == 0.09", [0.126 * PI * PI, 0.84 * PI * PI, 0.0]),
        ("region x^2 + y^2 <= 1", [TAU, 6.0 * PI, 2.0 * TAU]),
        ("region x^2 + y^2 <= z^2", [TAU / 3.0, TAU * (1.0 + SQRT_2), 2.0 * TAU]),
        ("region z >= x^2 + y^2", [PI / 2.0, PI + PI / 6.0 * (125f64.sqrt() - 1.0), TAU]),
        ("region x^2 + y^2 <= 1 and x^2 + z^2 <= 1", [16.0 / 3.0, 16.0, 15.281]),
        ("region z >= 0 and z <= sqrt(1 - x^2 - y^2)", [TAU / 3.0, 3.0 * PI, TAU]),
        ("region not x^2 + y^2 + z^2 < 0.25", [8.0 - PI / 6.0, 24.0 + PI, 24.0]),
        ("region max(hypot(x, y), abs(z)) <= 0.5", [PI / 4.0, 1.5 * PI, TAU]),
        (
            "region z >= hypot(x, y) and x^2 + y^2 + z^2 <= 1",
            [PI * cap / 3.0, PI * (cap + SQRT_2 / 2.0), PI * SQRT_2],
        ),
    ];
    for (shape, expected) in cases {
        assert_measures(&format!("{shape} {CUBE}"), expected, FACETED);
    }
}

#[test]
fn planes_make_exact_polyhedra_with_flat_faces() {
    let root_3 = 3f64.sqrt();
    let tetrahedron = [1.0 / 6.0, 1.5 + root_3 / 2.0, 3.0 + 3.0 * SQRT_2];
    let cases = [
        ("x + y + z <= 1 x=0..1 y=0..1 z=0..1", tetrahedron),
        (&format!("x >= 0 and y >= 0 and z >= 0 and x + y + z <= 1 {CUBE}"), tetrahedron),
        ("x >= 0 and y >= 0 and z >= 0 and x + y + z <= 1 x=0..1 y=0..1 z=0..1", tetrahedron),
        ("true x=0..1 y=0..1 - x z=0..1 - x - y", tetrahedron),
        ("(x, y, z) x=0..1 y=0..1 - x z=0..1 - x - y", tetrahedron),
        ("y <= x x=0..1 y=0..1 z=0..1", [0.5, 3.0 + SQRT_2, 7.0 + 2.0 * SQRT_2]),
        ("z >= -5 x=0..1 y=0..2 z=0..3", [6.0, 22.0, 24.0]),
        (&format!("x <= 0 or y <= 0 {CUBE}"), [6.0, 22.0, 28.0]),
        (&format!("z >= -0.004 and z <= 0.004 {CUBE}"), [0.032, 8.064, 16.032]),
    ];
    for (region, expected) in cases {
        let text = format!("region {region}");
        assert_measures(&text, expected, 1e-5);
        assert!(!patches(&model(&text)).any(Patch::is_curved), "{text}");
    }
}

#[test]
fn the_creases_and_corners_of_one_formula_are_sharp() {
    let root_3 = 3f64.sqrt();
    let octahedron = |r: f64| [4.0 / 3.0 * r * r * r, 4.0 * root_3 * r * r, 12.0 * SQRT_2 * r];
    for (condition, expected) in [
        ("abs(x) + abs(y) + abs(z) <= 1", octahedron(1.0)),
        ("abs(x) + abs(y) + abs(z) <= 0.83", octahedron(0.83)),
        ("abs(x - 0.1) + abs(y + 0.23) + abs(z - 0.05) <= 0.6", octahedron(0.6)),
        ("max(abs(x), abs(y), abs(z)) <= 0.5", [1.0, 6.0, 12.0]),
        ("max(abs(x + y) - z, abs(x - y) + z) <= 0.5", [1.0 / 3.0, 2.0 * root_3, 6.0 * SQRT_2]),
    ] {
        let text = format!("region {condition} {CUBE}");
        assert_measures(&text, expected, 1e-4);
        assert!(!patches(&model(&text)).any(Patch::is_curved), "{text}");
    }
}

#[test]
fn every_edge_of_a_staircase_is_drawn() {
    for (region, expected) in [
        ("z <= floor(x) x=0..3.5 y=0..4 z=-1..4", [32.0, 76.0, 70.0]),
        ("z >= floor(x) x=0..3.5 y=0..4 z=-1..4", [38.0, 79.0, 70.0]),
        ("y >= floor(2*x) x=0..2.25 y=-1..5 z=0..2", [14.5, 43.5, 53.0]),
    ] {
        assert_measures(&format!("region {region}"), expected, 1e-5);
    }
}

#[test]
fn the_corner_where_six_faces_of_steps_meet_is_found() {
    let model = try_model("region z <= floor(x) + floor(y) x=0..1.5 y=0..1.5 z=-1..3").unwrap();
    assert_near(volume(&model), 3.75, 1e-4);
    let mut vertices = patches(&model).flat_map(|patch| &patch.positions);
    assert!(vertices.any(|at| at.distance(Vec3::ONE) < 1e-6));
}

#[test]
fn a_small_staircase_can_be_combined() {
    let text = "canvas 90 90 scale=30\nregion z <= x*y and y <= floor(2*x) x=0..pi y=0..pi z=0..pi";
    assert!(crate::compile(text).is_ok());
}

#[test]
fn roots_may_start_at_a_wall_or_meet_in_a_cusp() {
    let astroid = "abs(x)^(2/3) + abs(y)^(2/3) + abs(z)^(2/3)";
    let parabola = 1.0 + libm::asinh(1.0) / SQRT_2;
    let roots = "sqrt(abs(x - 0.1)) + sqrt(abs(y)) + sqrt(abs(z + 0.3)) <= 1";
    for (text, expected, edges) in [
        (
            "region sqrt(x) + sqrt(y) + sqrt(z) <= 1 x=0..1 y=0..1 z=0..1",
            1.0 / 90.0,
            3.0 + 3.0 * parabola,
        ),
        (&format!("region {astroid} <= 1 x=0..1 y=0..1 z=0..1"), PI / 70.0, 7.5),
        (&format!("region {astroid} <= 1 {CUBE}"), 4.0 * PI / 35.0, 18.0),
        (&format!("surface {astroid} == 1 {CUBE}"), 4.0 * PI / 35.0, 18.0),
        (&format!("region {astroid} <= 1 x=-1.2..1.3 y=-1.1..1.5 z=0..2"), 2.0 * PI / 35.0, 12.0),
        (&format!("region {astroid} >= 1 x=-2..2 y=-2..2 z=-2..2"), 64.0 - 4.0 * PI / 35.0, 66.0),
        (&format!("region {roots} x=-1..1.5 y=-1..1 z=-1.4..1"), 4.0 / 45.0, 12.0 * parabola),
    ] {
        let model = try_model(text).unwrap();
        let found = [volume(&model) / expected, ink(&model) / edges];
        // The needles at the tips are thinner than a stroke, and have a few edges more.
        assert!(
            (found[0] - 1.0).abs() < 0.03 && (0.99..1.15).contains(&found[1]),
            "{found:?} in {text}"
        );
    }
}

#[test]
fn a_pole_at_the_end_of_a_range_that_varies_is_cut_short_as_any_other() {
    let [varying, plain] = ["ln(x*y) x=0..3 y=0..x", "(x, x*y, ln(x*x*y)) x=0..3 y=0..1"]
        .map(|surface| try_model(&format!("surface {surface}")).unwrap().bounds().min.z);
    assert_near(varying, plain, 0.01);
}

#[test]
fn a_sweep_may_pass_through_zero_radius() {
    let sweep = |ranges: &str| format!("region polar(r, a) + (0, 0, z) {ranges} z=0..1");
    assert_measures(&sweep("r=-1..1 a=0..180deg"), [PI, 4.0 * PI, 2.0 * TAU], FACETED);
    for (ranges, expected) in
        [("r=-0.5..1 a=0..90deg", 5.0 / 16.0), ("r=-0.5..1 a=0..270deg", 13.0 / 16.0)]
    {
        assert_near(volume(&model(&sweep(ranges))), expected * PI, FACETED);
    }
}

/// How many pieces a closed body has, less its tunnels.
fn pieces_less_tunnels(model: &Model) -> i64 {
    let (mut welder, mut faces) = (Welder::default(), 0);
    for corners in patches(model).flat_map(triangles) {
        corners.into_iter().for_each(|corner| _ = welder.index(corner));
        faces += 1;
    }
    (welder.positions.len() as i64 - faces / 2) / 2
}

#[test]
fn thin_layers_and_threads_have_no_holes() {
    let shell = 0.64 * 4.0 * PI;
    // Each with the area of one side, its thickness, and its pieces less its tunnels.
    for (condition, side, thickness, count) in [
        ("abs(hypot(x, y, z) - 0.8) <= 0.004", shell, 0.008, 2),
        ("(x^2 + y^2 + z^2 - 0.64)^2 <= 0.0016^2", shell, 0.002, 2),
        ("abs(hypot(x, y) - 0.5) <= 1e-4", TAU, 2e-4, 0),
        ("abs(hypot(x, y, z - 0.7) - 0.8) <= 1e-4", 1.76 * PI, 2e-4, 1),
        ("abs(z - (x^2 + y^2)/4) <= 0.003", 4.315, 0.006 * 4.0 / 4.315, 1),
        ("hypot(hypot(x, y) - 0.8, z) <= 0.005", 0.008 * PI * PI, 0.005, 0),
    ] {
        let layer = model(&format!("region {condition} {CUBE}"));
        assert_eq!(pieces_less_tunnels(&layer), count, "{condition}");
        assert_near(area(&layer) / (2.0 * side), 1.0, 0.03);
        if thickness > 0.1 * PIXEL {
            assert_near(volume(&layer) / (side * thickness), 1.0, 0.15);
        }
    }
    let sheets = format!("surface abs(hypot(x, y, z) - 0.8) == 0.002 {CUBE}");
    assert_near(area(&model(&sheets)), 2.0 * shell, FACETED);
    let slit = model(&format!("region abs(hypot(x, y, z) - 0.8) >= 0.002 {CUBE}"));
    assert_eq!(pieces_less_tunnels(&slit), 3);
    let ring = format!("region abs(hypot(x, y) - 0.8) <= 1e-4 {SQUARE}");
    assert_measures(&ring, [0.0, 0.0, 1.6 * TAU], FACETED);
}

#[test]
fn swept_regions_lose_their_seams_and_their_faces_with_no_area() {
    let cases = [
        ("spherical(r, a, b) r=0..1 a=0..pi b=0..tau", [4.0 * PI / 3.0, 4.0 * PI, 0.0]),
        ("spherical(r, a, b) b=0..tau r=1..2 a=0..pi/2", [14.0 * PI / 3.0, 13.0 * PI, 3.0 * TAU]),
        ("spherical(r, a, b) r=0..1 a=0..90deg b=0..90deg", [PI / 6.0, 1.25 * PI, 3.0 + 1.5 * PI]),
        (
            "polar(r, a) + (0, 0, z) r=0..1 a=0..tau z=0..r",
            [TAU / 3.0, PI * (3.0 + SQRT_2), 2.0 * TAU],
        ),
        (
            "(x, y, z) x=-1..1 y=-sqrt(1 - x^2)..sqrt(1 - x^2) z=0..sqrt(1 - x^2 - y^2)",
            [TAU / 3.0, 3.0 * PI, TAU],
        ),
        ("polar(r, a) a=0..tau r=0..1 + cos(a)", [0.0, 1.5 * PI, 8.0]),
    ];
    for (region, expected) in cases {
        assert_measures(&format!("region {region}"), expected, FACETED);
    }
}

#[test]
fn faces_and_curves_measure_what_their_formulas_say() {
    let cases = [
        ("region x^2 + y^2 <= 1", [PI, TAU]),
        ("region y >= x^2 and y <= 1", [4.0 / 3.0, 2.0 + 2.957_885_7]),
        ("region abs(x) + abs(y) <= 1", [2.0, 4.0 * SQRT_2]),
        ("region not (x > 0 and y > 0)", [3.0, 8.0]),
        ("region x*y >= 0", [2.0, 8.0]),
        ("region y >= 0 and y <= sqrt(1 - x^2)", [PI / 2.0, 2.0 + PI]),
        ("region (x^2 + y^2 - 0.25)^2 <= 1e-6", [0.002 * PI, TAU]),
        ("let disc(x, y) = hypot(x, y) < 0.5; region disc(x, y)", [PI / 4.0, PI]),
        ("curve (x^2 + y^2)^2 == x^2 - y^2", [0.0, 5.244_115]),
        ("curve x^2 + y^2 == 1e-4", [0.0, 0.01 * TAU]),
        ("curve y == sqrt(0.25 - x^2)", [0.0, PI / 2.0]),
        ("curve y == floor(2*x)/3 + 0.1", [0.0, 2.0]),
        ("curve x^2 + y^2 == 0.25 fill=gold", [PI / 4.0, PI]),
        ("surface 0 where=x^2 + y^2 <= 1 and y >= 0", [PI / 2.0, 2.0 + PI]),
        ("surface x where=abs(y - 0.1) < 0.01", [0.04 * SQRT_2, 4.0 * SQRT_2 + 0.04]),
    ];
    for (shape, [area, length]) in cases {
        assert_measures(&format!("{shape} {SQUARE}"), [0.0, area, length], 4e-3);
    }
    assert_measures("surface 0 x=0..1 y=0..1 - x", [0.0, 0.5, 2.0 + SQRT_2], 1e-6);
    assert_measures("surface 0 y=0..1 x=y..1", [0.0, 0.5, 2.0 + SQRT_2], 1e-6);
    assert_measures("curve x == y x=0..1 y=0..1 - x", [0.0, 0.0, SQRT_2 / 2.0], 1e-6);
}

#[test]
fn open_surfaces_end_at_their_box_their_trim_or_their_last_solution() {
    let cases = [
        ("x^2 + y^2 == 1", [2.0 * TAU, 2.0 * TAU]),
        ("x^2 + y^2 == z^2", [TAU * SQRT_2, 2.0 * TAU]),
        ("z == -1", [4.0, 8.0]),
        ("z == 1", [4.0, 8.0]),
        ("z == sqrt(0.81 - x^2 - y^2)", [0.81 * TAU, 0.9 * TAU]),
        ("x^2 + y^2 + z^2 == 1 where=z >= 0.6", [0.4 * TAU, 0.8 * TAU]),
    ];
    for (surface, [area, length]) in cases {
        assert_measures(&format!("surface {surface} {CUBE}"), [0.0, area, length], FACETED);
    }
}

#[test]
fn facets_keep_within_the_tolerance_of_their_true_surface() {
    let shapes = [
        format!("surface x^2 + y^2 + z^2 == 1 {CUBE}"),
        format!("surface x^4 + y^4 + z^4 == 0.8 {CUBE}"),
        format!("surface z == x*y {CUBE}"),
        format!("scale (2, -1, 0.5) {{ surface (hypot(x, y) - 0.7)^2 + z^2 == 0.04 {CUBE} }}"),
        "region spherical(r, a, b) r=1..2 a=0.3rad..2rad b=0..pi".into(),
    ];
    for text in shapes {
        for patch in patches(&model(&text)).filter(|patch| patch.is_curved()) {
            for [a, b, c] in triangles(patch) {
                for point in [(a + b + c) / 3.0, a.midpoint(b)] {
                    let foot = patch.surface.as_ref().unwrap().foot(point).unwrap();
                    let strays = foot.height_of(point).abs() / PIXEL;
                    assert!(strays <= FACET_TOLERANCE, "{strays} px at {point} in {text}");
                }
            }
        }
    }
}

#[test]
fn a_dome_has_true_normals_down_to_where_its_square_root_ends() {
    for shape in ["surface z == ", "region z >= 0 and z <= "] {
        let dome = model(&format!("{shape}sqrt(0.81 - x^2 - y^2) {CUBE}"));
        for (at, normal) in patches(&dome).flat_map(|it| it.positions.iter().zip(&it.normals)) {
            assert!(at.normalize().cross(*normal).length() < 0.03, "{normal} at {at} of {shape}");
        }
    }
}

#[test]
fn a_surface_reaches_its_apex_or_its_pinch() {
    for (equation, pixels) in [("x^2 + y^2 == z^2", 0.1), ("x^2 == y^2*z", 0.3)] {
        let surface = model(&format!("surface {equation} {CUBE}"));
        let vertices = patches(&surface).flat_map(|patch| &patch.positions);
        assert!(vertices.map(|at| at.length()).fold(1.0, f64::min) < pixels * PIXEL, "{equation}");
    }
}

#[test]
fn ellipsoids_and_slabs_of_any_size_and_place_have_their_volumes() {
    for seed in 1..=4 {
        let part = |nth: u32| (f64::from(seed * (nth + 3) * (nth + 7)) * 0.618_034).fract();
        let [a, b, c] = [0, 1, 2].map(|nth| 0.2 + 0.5 * part(nth));
        let [x, y, z] = [3, 4, 5].map(|nth| 0.6 * part(nth) - 0.3);
        let ball = format!("((x - {x})/{a})^2 + ((y - {y})/{b})^2 + ((z - {z})/{c})^2 <= 1");
        let half = format!("{a}*(x - {x}) + {y}*(y - {y}) + {z}*(z - {z}) >= 0");
        let whole = 4.0 * PI / 3.0 * a * b * c;
        for (condition, expected) in [
            (ball.clone(), whole),
            (format!("{ball} and {half}"), whole / 2.0),
            (format!("not ({ball} and {half})"), 8.0 - whole / 2.0),
        ] {
            assert_near(volume(&model(&format!("region {condition} {CUBE}"))), expected, FACETED);
        }
    }
}

#[test]
fn regions_can_be_cut_combined_and_made_tubes() {
    let ball = format!("surface x^2 + y^2 + z^2 == 1 {CUBE}");
    let half = [TAU / 3.0, 3.0 * PI, TAU];
    assert_measures(&format!("cut (0,0,0) {{ {ball} }}"), half, FACETED);
    assert_measures(&format!("intersection {{ {ball}; region z >= 0 {CUBE} }}"), half, FACETED);
    let lens = format!("region x^2 + y^2 + z^2 <= 1 and z >= -0.5 {CUBE}");
    assert_measures(&format!("difference {{ {lens}; box (-2,-2,-2) (2,2,0) }}"), half, FACETED);
    let faces = format!("difference {{ region true {SQUARE}; curve hypot(x, y) == 0.5 {SQUARE} }}");
    assert_measures(&faces, [0.0, 4.0 - PI / 4.0, 8.0 + PI], FACETED);
    let ring = format!("curve x^2 + y^2 == 0.49 {SQUARE} tube=0.3");
    assert_measures(&ring, [0.126 * PI * PI, 0.84 * PI * PI, 0.0], FACETED);
}
