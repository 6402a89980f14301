//! What the visibility stage promises beyond true colours and lines, which the ray caster checks.

use pretty_assertions::assert_eq;
use scenec::{Rendering, Theme};

use crate::common::{BLACK, Picture, Point, distance_to_segment, figure, picture};
use crate::svg_with;

/// One unit is 100 px, and the origin is the canvas's centre.
const CANVAS: &str = "canvas 601 601 scale=100";

fn is_inked(picture: &Picture, point: Point) -> bool {
    let mut subpaths = picture.strokes().flat_map(|shape| &shape.subpaths);
    subpaths
        .any(|line| line.windows(2).any(|ends| distance_to_segment(point, ends[0], ends[1]) < 0.3))
}

#[test]
fn lines_stay_when_every_face_is_translucent() {
    let drawn =
        picture(&format!("{CANVAS}; view top; plane (0,0,0) opacity=0.4; line (-2,0,1) (2,0,1)"));
    assert!(is_inked(&drawn, [120.0, 300.0]) && is_inked(&drawn, [300.0, 300.0]));
}

#[test]
fn pale_ink_turns_black_exactly_where_it_lies_over_a_pale_fill() {
    let scene = format!(
        "{CANVAS}; view top; plane (0,0,0) size=2 wheat stroke=none; line (-2,0,1) (2,0,1)"
    );
    let dark = Rendering { theme: Theme::Dark, ..Rendering::default() };
    let drawn = Picture::parse(&svg_with(&figure(&scene), dark));
    let black = drawn.strokes().filter(|shape| shape.stroke == Some(BLACK));
    let black: Vec<_> = black.flat_map(|shape| shape.subpaths.clone()).collect();
    assert_eq!(black, [[[200.0, 300.0], [400.0, 300.0]]]);
    assert!(is_inked(&drawn, [150.0, 300.0]) && is_inked(&drawn, [450.0, 300.0]));
}

#[test]
fn a_surface_has_a_line_where_it_passes_through_itself_along_its_own_samples() {
    let drawn = picture(&format!(
        "{CANVAS}; view orbit 0 90; surface (sin(u), v, sin(2*u)/2) u=0..tau v=-1..1 hidden=solid"
    ));
    assert!([230.0, 300.0, 370.0].iter().all(|&x| is_inked(&drawn, [x, 300.0])));
    assert!(!is_inked(&drawn, [300.0, 330.0]));
}

#[test]
fn a_deep_pile_shows_the_nearest_of_its_planes() {
    // The planes all pass through the origin, so toward each the one that rises that way is on top.
    let drawn = picture(&format!(
        "{CANVAS}; view top; for k in 0..199 {{
           let d = polar(1, k*1.8deg)
           polygon [polar(2.5, a*90deg) + (0, 0, dot(polar(2.5, a*90deg), d)) for a in 0..3] \\
             rgb(k, 0, 0) shade=none stroke=none
         }}"
    ));
    for k in (0..200u8).step_by(7) {
        let (sin, cos) = libm::sincos((f64::from(k) * 1.8).to_radians());
        assert_eq!(drawn.fill_at([300.0 + 150.0 * cos, 300.0 - 150.0 * sin]), [k, 0, 0]);
    }
}

#[test]
fn the_light_on_a_ball_changes_in_small_steps_and_comes_from_the_upper_left() {
    for stroke in ["black", "none"] {
        let drawn = picture(&format!("{CANVAS}; sphere (0,0,0) 2 skyblue stroke={stroke}"));
        let along: Vec<_> = (170..430).map(|at| drawn.fill_at([f64::from(at); 2])[0]).collect();
        assert!(along.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 3), "{along:?}");
        assert!(along[40] > along[220] + 50, "{along:?}");
    }
}

#[test]
fn a_rod_before_a_ball_keeps_its_colour_and_one_behind_it_is_hidden() {
    let drawn = picture(&format!(
        "{CANVAS}; view top
         cylinder (-2,0.5,2) (2,0.5,2) 0.04 red shade=none
         cylinder (-2,-0.5,-2) (2,-0.5,-2) 0.04 red shade=none
         sphere (0,0,0) 1 blue"
    ));
    assert_eq!(drawn.fill_at([300.0, 250.0]), [255, 0, 0]);
    assert_eq!(drawn.fill_at([150.0, 350.0]), [255, 0, 0]);
    assert!(drawn.fill_at([300.0, 350.0])[2] > 150);
}

#[test]
fn fills_that_meet_without_a_stroke_have_a_ribbon_beneath_the_join() {
    let drawn = picture(&format!(
        "{CANVAS}; view top; set stroke=none shade=none
         polygon (0,0) (1,0) (0,1) red; polygon (1,1) (1,0) (0,1) blue"
    ));
    let seam = &drawn.shapes[0];
    assert_eq!((seam.fill, drawn.strokes().count()), (Some([128, 0, 128]), 0));
    assert!(seam.contains([350.2, 249.8]) && seam.contains([349.8, 250.2]));
    assert!(!seam.contains([351.0, 249.0]) && !seam.contains([349.0, 251.0]));
}

#[test]
fn a_large_field_of_boxes_keeps_each_box_its_colour() {
    let drawn = picture(&format!(
        "{CANVAS}; view top; set shade=none
         for i in 0..29 {{ for j in 0..29 {{
           box (i/10, j/10, 0) ((i + 1)/10, (j + 1)/10, 1) (if (i + j) % 2 == 0 then red else blue)
         }} }}"
    ));
    for (i, j) in [(0, 0), (1, 0), (14, 7), (29, 29)] {
        let point = [305.0 + 10.0 * f64::from(i), 295.0 - 10.0 * f64::from(j)];
        assert_eq!(drawn.fill_at(point), if (i + j) % 2 == 0 { [255, 0, 0] } else { [0, 0, 255] });
    }
}

#[test]
fn built_in_dashes_stretch_to_end_on_a_dash_and_stated_ones_do_not() {
    let dashes = |style: &str| {
        let drawn = picture(&format!("{CANVAS}; view top; line (0,0) (1.07,0) {style}"));
        drawn.strokes().next().unwrap().dashes.clone()
    };
    let [dash, gap] = dashes("dashed")[..] else { panic!() };
    let periods = (107.0 + gap) / (dash + gap);
    assert!((periods - periods.round()).abs() < 0.05, "{periods}");
    assert_eq!(dashes("dash=[4,2]"), [4.0, 2.0]);
}

#[test]
fn a_plain_cap_has_no_edge_where_it_continues_a_face_and_a_marked_one_has() {
    let step = "prism [(0,0,0), (2,0,0), (2,0,1), (1,0,1), (1,0,2), (0,0,2)] (0,1,0)";
    for (option, is_stroked) in [("", false), ("cap=red", true)] {
        let scene = format!("{CANVAS}; view top; cut (0,0,1) normal=(0,0,1) {option} {{ {step} }}");
        let drawn = picture(&scene);
        assert_eq!(is_inked(&drawn, [400.0, 250.0]), is_stroked);
        assert!(is_inked(&drawn, [350.0, 300.0]) && is_inked(&drawn, [450.0, 300.0]));
    }
}

#[test]
fn a_glass_solid_has_a_glass_cap() {
    let drawn = picture(&format!(
        "{CANVAS}; view top
         cut (0,0,1) normal=(0,0,1) cap=red {{ box (0,0,0) (1,1,2) white shade=none opacity=0.5 }}"
    ));
    assert_eq!(drawn.fill_at([350.0, 250.0]), [255, 128, 128]);
}

#[test]
fn a_cone_in_a_boolean_has_no_line_from_its_apex_but_its_outline() {
    let drawn = picture(
        "view orbit -146.624 -53.493; canvas 280 240 scale=50
         difference { union {
           cone (0.905,0.424,-0.994) (-0.817,0.646,0.26) 0.869
           translate (0.118,-0.27,-0.485) rotate (0.726,0.2,-0.351) 196.719 scale (1.144,0.854,-1.117) {
             cone (0.834,-0.731,1.388) (0.148,0.007,-0.28) 0.319 top=0.215
           }
         }; sphere (0.362,-0.358,0.616) 0.468 }",
    );
    assert!(is_inked(&drawn, [120.2, 120.26]), "the outline");
    assert!(!is_inked(&drawn, [120.2, 122.8]), "the face just within it");
}
