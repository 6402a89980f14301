use std::f64::consts::{PI, SQRT_2, TAU};

use super::*;
use crate::model::{FACET_TOLERANCE, Hint, RULED_TOLERANCE};

const KEYHOLE: &str = "[(0,0),(3,0),(3,3),(0,3),(0,0),(1,1),(1,2),(2,2),(2,1),(1,1)]";

#[test]
fn solids_match_their_formulas_however_they_are_turned_or_mirrored() {
    let solids = [
        ("box (1,2,3) (0,0,0)", [6.0, 22.0, 24.0], EXACT),
        ("prism [(0,0),(0,2),(1,2),(1,1),(2,1),(2,0),(1,0)] (0,0,1)", [3.0, 14.0, 22.0], EXACT),
        (&format!("prism {KEYHOLE} (0,0,-1)"), [8.0, 32.0, 40.0], EXACT),
        (
            "pyramid [(-3,-3),(3,-3),(3,3),(-3,3)] (0,0,-4)",
            [48.0, 96.0, 24.0 + 4.0 * 34f64.sqrt()],
            EXACT,
        ),
        ("hull [(i%3, floor(i/3)%3, floor(i/9)) for i in 0..26]", [8.0, 24.0, 24.0], EXACT),
        ("cylinder (0,0,0) (0,3,4) 1", [5.0 * PI, 12.0 * PI, 4.0 * PI], FACETED),
        ("cone (0,0,0) (4,0,0) 3", [12.0 * PI, 24.0 * PI, 6.0 * PI], FACETED),
        ("cone (0,0,0) (0,0,4) 1 top=4", [28.0 * PI, 42.0 * PI, 10.0 * PI], FACETED),
        ("torus (0,0,0) 3 1 normal=(1,1,0)", [6.0 * PI * PI, 12.0 * PI * PI, 0.0], FACETED),
        ("torus (0,0,0) 1 1", [2.0 * PI * PI, 4.0 * PI * PI, 0.0], FACETED),
        ("scale 10 { mesh \"cube.off\" }", [1.0, 6.0, 12.0], 1e-6),
    ];
    for (solid, measures, fraction) in solids {
        for transform in
            ["scale 1", "scale (1,-1,1)", "translate (5,6,7) rotate (1,2,3) 40 scale -1"]
        {
            assert_measures(&format!("{transform} {{ {solid} }}"), measures, fraction);
        }
    }
}

#[test]
fn faces_are_stroked_only_along_the_sides_that_bound_them() {
    assert_measures(&format!("polygon {KEYHOLE}"), [0.0, 8.0, 16.0], EXACT);
    assert_measures("polygon (0,0) (1,0) (1,0) (1,1) (0,1) (0,0)", [0.0, 1.0, 4.0], EXACT);
    assert_measures("box (0,0,1) (2,3,1)", [0.0, 6.0, 10.0], EXACT);
    assert_measures("plane (1,1,1) normal=(1,2,3) size=2", [0.0, 4.0, 8.0], EXACT);
    assert_measures("hull [(i%3, 0, floor(i/3)) for i in 0..8]", [0.0, 4.0, 8.0], EXACT);
    assert_measures("circle (0,0,0) 1 fill=red", [0.0, PI, TAU], FACETED);
    assert_measures(
        "polygon (0,0,0) (1,0,1) (1,1,0) (0,1,1)",
        [0.0, 3f64.sqrt(), 4.0 * SQRT_2],
        EXACT,
    );
}

#[test]
fn a_polygon_that_crosses_itself_is_filled_wherever_it_winds() {
    assert_measures("polygon (0,0) (2,2) (2,0) (0,2)", [0.0, 2.0, 4.0 + 4.0 * SQRT_2], 1e-6);
    assert_measures("polygon [polar(1, 144deg*i) for i in 0..4]", [0.0, 1.122_57, 9.510_565], 1e-5);
}

#[test]
fn a_dodecahedron_typed_to_three_decimals_has_thirty_edges() {
    let corners = "let s(i) = if i % 2 == 0 then 1 else -1
        let corner(i, a, b) = if i < 8 then (a, b, s(floor(i/4))) else if i < 12 then (0, a*0.618, b*1.618) \\
          else if i < 16 then (a*0.618, b*1.618, 0) else (a*1.618, 0, b*0.618)
        hull [corner(i, s(i), s(floor(i/2))) for i in 0..19]";
    assert_eq!(model(corners).wires.iter().map(|wire| wire.points.len() - 1).sum::<usize>(), 30);
}

#[test]
fn a_round_sphere_is_a_ball_and_an_ellipsoid_has_true_normals() {
    let ball = model("rotate x 30 scale -2 { sphere (0,0,0) 1.5 }").balls[0];
    assert_near(ball.radius, 3.0, EXACT);
    let radii = Vec3::new(-1.0, 2.0, 0.5);
    let ellipsoid = model("scale (-1, 2, 0.5) { sphere (0,0,0) 1 }");
    assert_near(volume(&ellipsoid), 4.0 / 3.0 * PI, FACETED);
    let patch = &ellipsoid.bodies[0].patches[0];
    for (&at, normal) in patch.positions.iter().zip(&patch.normals) {
        assert!((at / radii / radii).normalize().abs_diff_eq(*normal, 1e-9));
    }
}

#[test]
fn facets_keep_within_their_tolerances() {
    let across = |at: Vec3| at.truncate().length();
    for [a, b, c] in triangles(&model("cylinder (0,0,0) (0,0,1) 2").bodies[0].patches[0]) {
        assert_near(across(a), 2.0, EXACT);
        assert!(2.0 - across(a.midpoint(c)).min(across(a.midpoint(b))) <= RULED_TOLERANCE / 100.0);
    }
    let depth = |at: Vec3| 100.0 * (1.0 - Vec2::new(across(at) - 3.0, at.z).length());
    for [a, _, c] in triangles(&model("torus (0,0,0) 3 1").bodies[0].patches[0]) {
        assert_near(depth(a), 0.0, 1e-6);
        assert!(depth(a.midpoint(c)) <= FACET_TOLERANCE);
    }
}

#[test]
fn arcs_go_the_short_way_unless_a_normal_says_otherwise() {
    assert_near(ink(&model("arc (0,0,0) (2,0,0) (0,5,0)")), PI, 1e-3);
    assert_near(ink(&model("arc (0,0,0) (2,0,0) (0,5,0) normal=(0,0,-1)")), 3.0 * PI, 1e-3);
    assert_near(model("arc (0,0,0) (2,0,0) (-1,0,0)").bounds().max.y, 2.0, 1e-3);
}

#[test]
fn labels_start_from_their_natural_places() {
    let anchor = |shape: &str| {
        let anchor = &model(&format!("scale 2 {{ {shape} \"a\" }}")).anchors[0];
        (anchor.position, anchor.hint)
    };
    assert_eq!(anchor("arrow (0,0,0) (1,0,0)"), (2.0 * Vec3::X, Hint::Beyond(2.0 * Vec3::X)));
    assert_eq!(anchor("line (0,0,0) (1,0,0)"), (Vec3::X, Hint::Beside(Vec3::X)));
    assert_eq!(anchor("polygon (0,0) (3,0) (0,3)"), (Vec3::new(2.0, 2.0, 0.0), Hint::Center));
    assert_eq!(anchor("box (0,0,0) (1,1,1)"), (Vec3::ONE, Hint::Center));
}

#[test]
fn a_polygon_that_doubles_back_is_refused() {
    assert!(refusal("polygon (0,0) (1,0) (1,1) (1,0)").contains("no area"));
}

#[test]
fn too_many_facets_are_refused() {
    assert!(refusal("for i in 1..1000 { torus (0,0,0) 300 100 }").contains("limit of 5 million"));
}
