use std::f64::consts::{PI, TAU};

use super::*;
use crate::model::Course;

/// As it stands, and after a turn that rounds every coordinate.
#[track_caller]
fn assert_anyhow(scene: &str, measures: [f64; 3], fraction: f64) {
    assert_measures(scene, measures, fraction);
    assert_measures(
        &format!("translate (70,0,0.1) rotate (1,2,3) 50 {{ {scene} }}"),
        measures,
        fraction,
    );
}

#[test]
fn flush_faces_leave_no_skin_and_no_edge() {
    assert_anyhow(
        "union { box (0,0,0) (1,1,0.3); box (0,0,0.1+0.2) (1,1,1) }",
        [1.0, 6.0, 12.0],
        EXACT,
    );
    assert_anyhow(
        "difference { box (0,0,0) (2,1,0.1+0.2); box (1,0,0) (2,1,0.3) }",
        [0.3, 3.2, 9.2],
        EXACT,
    );
    assert_anyhow(
        "intersection { box (0,0,0) (1,1,0.1+0.2); box (0,0,0.3) (1,1,1) }",
        [0.0; 3],
        EXACT,
    );
    assert_anyhow("difference { box (0,0,0) (1,1,1); box (0,0,0) (1,1,1) }", [0.0; 3], EXACT);
    let mesh = "difference { scale 10 { mesh \"cube.off\" }; box (0.5,0,0) (1,1,1) }";
    assert_anyhow(mesh, [0.5, 4.0, 10.0], 1e-6);
}

#[test]
fn a_drilled_hole_has_two_round_rims_and_a_smooth_wall() {
    let plate = "difference { box (-2,-2,0) (2,2,1); cylinder (0,0,0) (0,0,1) 1 }";
    assert_anyhow(plate, [16.0 - PI, 48.0, 36.0 + 2.0 * TAU], 1e-3);
    let plate = model(plate);
    let rims: Vec<_> = plate.wires.iter().filter(|wire| wire.course == Course::OnFacets).collect();
    assert_eq!(rims.len(), 2);
    for point in rims.iter().flat_map(|rim| &rim.points) {
        assert_near(point.truncate().length(), 1.0, 1e-6);
    }
    let wall = patches(&plate).find(|patch| !patch.normals.is_empty()).unwrap();
    for (at, normal) in wall.positions.iter().zip(&wall.normals) {
        assert!(normal.abs_diff_eq(-at.with_z(0.0).normalize(), 1e-6));
    }
}

#[test]
fn equal_crossing_cylinders_meet_in_two_whole_ellipses() {
    let rods = "cylinder (-2,0,0) (2,0,0) 1; cylinder (0,-2,0) (0,2,0) 1";
    assert_anyhow(&format!("intersection {{ {rods} }}"), [16.0 / 3.0, 16.0, 2.0 * 7.640_396], 1e-3);
}

#[test]
fn tangent_solids_join_with_no_edge() {
    let capsule = "union { cylinder (0,0,0) (1,2,2) 1; sphere (0,0,0) 1; sphere (1,2,2) 1 }";
    assert_anyhow(capsule, [13.0 / 3.0 * PI, 10.0 * PI, 0.0], FACETED);
    let link =
        "union { box (0,-1,0) (3,1,1); cylinder (0,0,0) (0,0,1) 1; cylinder (3,0,0) (3,0,1) 1 }";
    let measures = [6.0 + PI, 18.0 + 4.0 * PI, 12.0 + 2.0 * TAU];
    assert_anyhow(link, measures, 1e-3);
    assert_anyhow(
        &link
            .replace("box (0,-1,0) (3,1,1)", "rotate z 17 { box (0,-1,0) (3,1,1) }")
            .replace("(3,0,0) (3,0,1)", "polar(3,17deg) polar(3,17deg)+(0,0,1)"),
        measures,
        2e-3,
    );
    let rod = "union { cylinder (0,0,0) (0,0,1) 1; cylinder (0,0,2) (0,0,1) 1 }";
    assert_anyhow(rod, [TAU, 3.0 * TAU, 2.0 * TAU], 1e-3);
}

#[test]
fn two_spheres_meet_in_a_circle() {
    let lens = "intersection { sphere (0,0,0) 1; sphere (0.6,0,0.8) 1 }";
    assert_anyhow(lens, [5.0 / 12.0 * PI, TAU, PI * 3f64.sqrt()], FACETED);
    assert_eq!(model(lens).wires.len(), 1);
}

#[test]
fn parts_keep_their_colours_and_a_plain_cutter_takes_the_colour_of_what_it_cuts() {
    let blocks = "union { box (0,0,0) (3,3,1) #f00; box (3,0,0) (6,3,1) #00f }";
    let drilled =
        model(&format!("difference {{ {blocks}; box (4,1,0) (5,2,1); box (1,1,0) (2,2,1) #0f0 }}"));
    for (rgb, expected) in [(0xff0000, 25.0), (0x0000ff, 29.0), (0x00ff00, 4.0)] {
        assert_near(area_coloured(&drilled, rgb), expected, EXACT);
    }
    let overlap = model("union { box (0,0,0) (2,1,1) #f00; box (1,0,0) (3,1,1) #00f }");
    assert_near(area_coloured(&overlap, 0x0000ff), 9.0, EXACT);
}

#[test]
fn booleans_nest_with_cuts_and_take_any_closed_body() {
    let pipe = "difference { cylinder (0,0,0) (0,0,1) 2; cylinder (0,0,0) (0,0,1) 1 }";
    let half = [1.5 * PI, 6.0 * PI + 2.0, 6.0 * PI + 8.0];
    assert_anyhow(&format!("cut (0,0,0) normal=(1,3,0) {{ {pipe} }}"), half, 1e-3);
    let halves =
        format!("union {{ for s in [1,-1] {{ cut (0,0,0) normal=(s,3*s,0) {{ {pipe} }} }} }}");
    assert_anyhow(&halves, [3.0 * PI, 12.0 * PI, 12.0 * PI], 1e-3);
    let bowl = "difference { revolve sqrt(z) z=0..2; box (0,-2,-1) (2,2,3) }";
    assert_near(volume(&model(bowl)), PI, FACETED);
    let bore = "difference { box (0,-1,-1) (1,1,1); curve (t,0,0) t=-1..2 tube=0.5 }";
    assert_near(volume(&model(bore)), 4.0 - PI / 4.0, FACETED);
}

#[test]
fn solids_combine_only_with_solids() {
    let beside_a_box = |shape: &str| refusal(&format!("union {{ box (0,0,0) (1,1,1); {shape} }}"));
    assert!(beside_a_box("mesh \"tray.off\"").contains("this mesh is open"));
    assert!(beside_a_box("plane (0,0,0) normal=(0,0,1) size=2").contains("a face among solids"));
    assert!(beside_a_box("surface x*y x=0..1 y=0..1").contains("no inside"));
    assert!(beside_a_box("line (0,0,0) (1,1,1)").contains("not a solid"));
    assert!(
        beside_a_box("cut (0,0,0) normal=(0,0,1) cap=none { sphere (0,0,0) 1 }")
            .contains("cap=none")
    );
}

#[test]
fn a_solid_is_the_sum_of_its_parts_inside_and_outside_another() {
    let shapes = [
        "sphere P 0.4",
        "cylinder P Q 0.25",
        "cone P Q 0.5",
        "torus P 0.5 0.25 normal=Q-P",
        "box P Q+(0.25,0.25,0.25)",
    ];
    for seed in (0..25).step_by(3) {
        // Halves, so that surfaces often touch or coincide.
        let [a, b] = [seed % 5, seed / 5].map(|kind| shapes[kind]);
        let point = |key: usize| {
            format!(
                "(round(2*random({seed},{key},1)), round(2*random({seed},{key},2)), {})/2",
                key % 2
            )
        };
        let a = a.replace('P', &point(0)).replace('Q', &point(1));
        let b = b.replace('P', &point(3)).replace('Q', &point(2));
        let inside = format!("intersection {{ {a}; {b} }}");
        let outside = format!("difference {{ {a}; {b} }}");
        let whole = volume(&model(&format!("union {{ {a} }}")));
        assert_near(volume(&model(&inside)) + volume(&model(&outside)), whole, 1e-5);
        let halves =
            [1, -1].map(|side| format!("cut (0.5,0.5,0) normal=({side},0,0) {{ {outside} }}"));
        let rejoined = format!("union {{ {inside}; {}; {} }}", halves[0], halves[1]);
        assert_near(volume(&model(&rejoined)), whole, 1e-4);
    }
}
