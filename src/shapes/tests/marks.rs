use std::f64::consts::{PI, TAU};

use super::*;

#[test]
fn part_of_a_turn_is_closed_by_two_faces() {
    for degrees in [5.0, 90.0, 180.0, 200.0, 270.0, 359.0] {
        let share = degrees / 360.0;
        // At a half turn the two faces are one, with no edge along the axis.
        let axis = if degrees == 180.0 { 0.0 } else { 2.0 };
        for name in ["x", "y", "z"] {
            let cylinder = [TAU * share, 3.0 * TAU * share + 4.0, 2.0 * TAU * share + 8.0 + axis];
            assert_measures(&format!("revolve 1 {name}=0..2 angle={degrees}"), cylinder, FACETED);
        }
        let ball = [4.0 * PI / 3.0 * share, 4.0 * PI * share + PI, TAU + axis];
        assert_measures(&format!("revolve sqrt(1 - z^2) z=-1..1 angle={degrees}"), ball, FACETED);
    }
}

#[test]
fn steps_waists_and_gaps_stay_watertight_in_part_of_a_turn() {
    for (radius, whole) in [
        ("if z < 0 then 1 else 0.5", 1.25 * PI),
        ("if abs(z) < 0.5 then 1 else 0.5", 1.25 * PI),
        ("if abs(z) < 0.5 then 0.5 else 1", 1.25 * PI),
        ("abs(z)", TAU / 3.0),
        ("max(0, z)", PI / 3.0),
        ("sqrt(z^2 - 0.25)", PI / 3.0),
    ] {
        for mirror in [1, -1] {
            let model = model(&format!("scale {mirror} {{ revolve {radius} z=-1..1 angle=270 }}"));
            assert_near(volume(&model), 0.75 * whole, FACETED);
        }
    }
}

#[test]
fn part_of_a_turn_starts_at_the_next_axis_and_takes_booleans() {
    for (name, far) in [("x", [2.0, 1.0, 1.0]), ("y", [1.0, 2.0, 1.0]), ("z", [1.0, 1.0, 2.0])] {
        let bounds = model(&format!("revolve 1 {name}=0..2 angle=90")).bounds();
        assert!(bounds.min.length() < EXACT && bounds.max.abs_diff_eq(far.into(), EXACT));
    }
    let washers = "difference { revolve sqrt(x) x=0..4 angle=270; revolve x/2 x=0..4 angle=270 }";
    assert_near(volume(&model(washers)), 0.75 * 8.0 * PI / 3.0, FACETED);
    assert!(model("revolve 1 z=0..1 angle=0").bodies.is_empty());
}

#[test]
fn a_spring_is_a_helix_between_straight_ends() {
    let coil = libm::hypot(TAU * 0.5 * 6.0, 0.76 * 5.0);
    let spring = model("spring (1,1,1) (4,1,5) turns=6 radius=0.5");
    assert_near(ink(&spring), coil + 2.0 * 0.5 + 0.24 * 5.0, 1e-3);
    let solid = try_model("spring (0,0,0) (0,0,5) turns=6 radius=0.5 tube=0.1").unwrap();
    assert_near(volume(&solid) / (PI * 0.01), ink(&spring), 0.04);
}

#[test]
fn a_smooth_line_takes_a_tube() {
    let ring = "line [polar(1, 15deg*i) for i in 1..24] smooth closed";
    assert_near(ink(&model(ring)), TAU, 1e-3);
    let torus = [TAU * PI * 0.09, TAU * TAU * 0.3, 0.0];
    assert_measures(&format!("{ring} tube=0.3"), torus, FACETED);
    assert_measures("line (0,0,0) (0,0,2) tube=1", [TAU, 3.0 * TAU, 2.0 * TAU], FACETED);
}

#[test]
fn a_smooth_square_has_the_area_of_its_cubics() {
    // Each side is a cubic with handles half as long as the radius.
    let model = model("polygon (1,0) (0,1) (-1,0) (0,-1) smooth");
    assert_near(area(&model), 3.05, 1e-3);
}

#[test]
fn text_is_faces_with_holes_at_its_size() {
    let rule = model(r#"text (1,2,3) "$\rule{2em}{0.5em}$" size=3"#);
    assert_near(area(&rule), 9.0, 1e-3);
    assert!(rule.bounds().center().abs_diff_eq(Vec3::new(1.0, 2.0, 3.0), 1e-3));
    assert!(rule.wires.is_empty());

    // Overlapping ink is one face, and a counter is a hole.
    let twice = model(r#"text (0,0) "$\rule{1em}{1em}\kern-0.5em\rule{1em}{1em}$""#);
    assert_near(area(&twice), 1.5, 1e-3);
    let ring = model(r#"font sans; text (0,0) "O" stroke=red"#);
    let size = ring.bounds().size();
    assert!(ring.wires.len() == 2 && area(&ring) < 0.5 * size.x * size.y);
}

#[test]
fn onto_lays_the_xy_plane_with_x_level() {
    let lands = |transform: &str, expected: [f64; 3]| {
        let found = model(&format!("{transform} {{ point (1,2,3) }}")).dots[0].position;
        assert!(found.abs_diff_eq(expected.into(), EXACT), "{transform} gives {found}");
    };
    lands("onto (10,0,0)", [11.0, 2.0, 3.0]);
    lands("onto (10,0,0) normal=(2,0,0)", [13.0, 1.0, 2.0]);
    lands("onto normal=(0,1,0) (0,0,0)", [-1.0, 3.0, 2.0]);
    lands("onto (0,0,0) normal=(0,0,-1)", [1.0, -2.0, -3.0]);
    lands("onto (0,0,0) right=(0,1,5)", [-2.0, 1.0, 3.0]);
    lands("scale 2 onto (0,0,0) normal=(1,0,0) translate (1,0,0)", [6.0, 4.0, 4.0]);
    lands("onto (0,0,0) normal=(1,0,0) onto (0,0,0) normal=(1,0,0)", [2.0, 3.0, 1.0]);
}

fn arrows(text: &str) -> Vec<[Vec3; 2]> {
    let ends = |wire: &crate::model::Wire| [wire.points[0], wire.points[1]];
    let measured = |[tail, tip]: [Vec3; 2]| [tail.midpoint(tip), tip - tail];
    model(text).wires.iter().map(ends).map(measured).collect()
}

#[test]
fn the_arrows_of_a_field_are_its_vectors_to_one_scale() {
    let found = arrows("field (-y, x, 0) x=-2..2 y=-2..2 samples=5");
    assert_eq!(found.len(), 25);
    for [center, vector] in found {
        assert!(center.abs_diff_eq(center.round(), EXACT));
        assert!(vector.abs_diff_eq(Vec3::Z.cross(center) * 0.88 / 8f64.sqrt(), EXACT));
    }
    assert_eq!(arrows("field (x, y, z) x=0..1 y=0..1 z=0..1").len(), 125);
    assert!(arrows("field (1, 0, 1) x=0..2 z=0..1").iter().all(|[center, _]| center.y == 0.0));
}

#[test]
fn no_arrow_leaves_its_cell_even_by_a_pole() {
    let found = arrows("field (x, y/100)/hypot(x, y/100)^3 x=-4..4 y=-400..400 samples=9");
    assert_eq!(found.len(), 80);
    let lengths: Vec<_> =
        found.iter().map(|[_, vector]| (*vector / Vec3::new(1.0, 100.0, 1.0)).length()).collect();
    assert!(lengths.iter().all(|&length| length < 0.88 + EXACT));
    assert!(lengths.iter().filter(|&&length| length > 0.25).count() >= 40);
}
