use std::f64::consts::{PI, SQRT_2, TAU};

use super::*;

fn cut(plane: &str, shapes: &str) -> String {
    format!("cut {plane} {{ {shapes} }}")
}

#[test]
fn a_cube_cut_through_its_vertices_edges_or_faces() {
    let cube = "box (0,0,0) (1,1,1)";
    for (plane, measures) in [
        ("(0,0,0.25) normal=(0,0,1)", [0.25, 3.0, 9.0]),
        ("(1,0,0) normal=(1,1,0)", [0.5, 3.0 + SQRT_2, 7.0 + 2.0 * SQRT_2]),
        ("(1,0,0) normal=(1,1,1)", [1.0 / 6.0, 1.5 + 0.75f64.sqrt(), 3.0 + 3.0 * SQRT_2]),
        ("(1,1,1) normal=(0,0,1)", [1.0, 6.0, 12.0]),
        ("(1,1,1) normal=(1,1,1)", [1.0, 6.0, 12.0]),
        ("(0,0,0) normal=(0,0,1)", [0.0; 3]),
        ("(0,0,0) normal=(0,1,1)", [0.0; 3]),
    ] {
        assert_measures(&cut(plane, cube), measures, EXACT);
        assert_measures(
            &format!("rotate (1,2,3) 50 scale -1 {{ {} }}", cut(plane, cube)),
            measures,
            EXACT,
        );
    }
}

#[test]
fn a_plane_along_a_step_keeps_the_tread_and_drops_the_ceiling() {
    let arch = "prism [(0,0),(1,0),(1,1),(2,1),(2,0),(3,0),(3,2),(0,2)] (0,0,1)";
    assert_measures(&cut("(0,1,0) normal=(0,1,0)", arch), [2.0, 12.0, 24.0], EXACT);
    let bridge = cut("(0,1,0) normal=(0,-1,0) cap=#f00", arch);
    assert_measures(&bridge, [3.0, 14.0, 22.0], EXACT);
    assert_near(area_coloured(&model(&bridge), 0xff0000), 2.0, EXACT);
}

#[test]
fn curved_solids_get_caps_with_holes() {
    let level = "(0,0,0) normal=(0,0,1)";
    assert_measures(&cut(level, "sphere (0,0,0) 1"), [TAU / 3.0, 3.0 * PI, TAU], FACETED);
    let half_torus = [3.0 * PI * PI, 6.0 * PI * PI + 12.0 * PI, 12.0 * PI];
    assert_measures(&cut(level, "torus (0,0,0) 3 1"), half_torus, FACETED);
    let through_apex = cut("(0,0,0) normal=(1,2,0)", "cone (0,0,0) (0,0,4) 3");
    assert_measures(&through_apex, [6.0 * PI, 12.0 * PI + 12.0, 3.0 * PI + 16.0], FACETED);
    // Tangent to the torus in two places, so that the section is two circles that cross.
    let villarceau = model(&cut("(0,0,0) normal=(1,0,sqrt(8))", "torus (0,0,0) 3 1"));
    assert_near(volume(&villarceau), 3.0 * PI * PI, FACETED);
}

#[test]
fn the_two_sides_of_any_cut_add_up() {
    let solids = "torus (0,0,0) 1 0.4; cone (0,0,-1) (0.3,0,1) 1; scale 10 { mesh \"cube.off\" }";
    let whole = volume(&model(solids));
    for seed in 0..20 {
        let side = |sign| {
            format!("(random({seed}),0,0) normal={sign}*(random({seed},1), random({seed},2), 0.3)")
        };
        let [a, b] = [1, -1].map(|sign| volume(&model(&cut(&side(sign), solids))));
        assert_near(a + b, whole, EXACT);
    }
}

#[test]
fn a_cut_cone_has_no_seams() {
    for sign in [1, -1] {
        let cone =
            model(&cut(&format!("(0,0,1) normal={sign}*(0.2,0,1)"), "cone (0,0,0) (0,0,2) 1"));
        let side = cone.bodies[0].patches[0].positions.iter().filter(|at| at.z < 2.0);
        let mut welder = Welder::default();
        assert_eq!(side.map(|&at| welder.index(at)).count(), welder.positions.len());
    }
}

#[test]
fn six_cuts_clip_a_lattice_to_its_cell() {
    let mut scene =
        "sphere (1,1,1) 0.5; for i in 0..7 { sphere 2*(i%2, floor(i/2)%2, floor(i/4)) 1 }"
            .to_owned();
    for axis in ["(1,0,0)", "(0,1,0)", "(0,0,1)"] {
        scene = cut(
            &format!("(2,2,2) normal={axis}"),
            &cut(&format!("(0,0,0) normal=-{axis}"), &scene),
        );
    }
    assert_measures(&scene, [4.0 / 3.0 * PI, 10.0 * PI, 12.0 * PI + 24.0], FACETED);
    assert_eq!(model(&scene).balls.len(), 1);
}

#[test]
fn sheets_and_lines_are_trimmed() {
    let plane = "(1,0,0) normal=(1,0,0)";
    assert_measures(&cut(plane, "polygon (0,0) (2,0) (2,2) (0,2)"), [0.0, 2.0, 6.0], EXACT);
    assert_measures(&cut(plane, "polygon (1,0,0) (1,1,0) (1,1,1) (1,0,1)"), [0.0, 1.0, 4.0], EXACT);
    assert_measures(
        &cut(&format!("{plane} cap=none"), "box (0,0,0) (2,1,1)"),
        [0.0, 5.0, 12.0],
        EXACT,
    );
    assert_eq!(model(&cut("(0,1,0) normal=(0,1,0)", "circle (0,1,0) 1")).wires.len(), 1);
    assert_eq!(model(&cut("(0,0,0) normal=(-1,0,0)", "circle (0,0,0) 1")).wires.len(), 1);
    let marks =
        model(&cut(plane, "arrow (0,0) (2,0) heads=both; point A = (1,0); point B = (1.1,0)"));
    assert_eq!(
        (&marks.wires[0].points[..], marks.wires[0].heads),
        (&[Vec3::ZERO, Vec3::X][..], [true, false])
    );
    assert_eq!((marks.dots.len(), marks.anchors.len()), (1, 1));
}

#[test]
fn hatching_avoids_holes_and_neighbours_slope_differently() {
    let solids =
        "difference { box (0,0,0) (2,2,2); box (0.5,0.5,-1) (1.5,1.5,3) }; box (2,0,0) (3,2,2)";
    let section = model(&cut("(0,0,1) normal=(0,0,1) hatch", solids));
    let thin = section
        .wires
        .iter()
        .filter(|wire| section.look(wire.part).pen.as_ref().unwrap().width < 1.0);
    let lines: Vec<[Vec3; 2]> = thin.map(|wire| [wire.points[0], wire.points[1]]).collect();
    assert!(lines.len() > 15);
    for [a, b] in lines {
        let middle = a.midpoint(b);
        assert!((middle - 1.0).abs().max_element() > 0.499);
        assert_near((b.y - a.y) / (b.x - a.x), if middle.x < 2.0 { 1.0 } else { -1.0 }, 1e-6);
    }
}

#[test]
fn the_ranges_of_a_plot_frame_clip_its_data() {
    let frame = "aspect equal; axes box x=0..0.3 y=0..1 z=0..1";
    let plot =
        model(&format!("{frame}; box (0,0,0) (1,1,2); point (0.1+0.2, 1, 1); point (0.31, 0, 0)"));
    assert_near(volume(&plot), 0.3, EXACT);
    assert_eq!(plot.dots.len(), 1);
}
