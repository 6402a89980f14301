use std::f64::consts::TAU;

use pretty_assertions::assert_eq;

use crate::common::{WHITE, distance, figure, picture};
use crate::{FRONT, assert_ink, pixel};

const PIPE: &str = "difference { cylinder (-1,0,0) (1,0,0) 2 #00f; cylinder (-1,0,0) (1,0,0) 1 }";

#[test]
fn a_cut_pipe_shows_a_ring_in_the_caps_colour() {
    let section = picture(&format!("{FRONT}cut (0,0,0) normal=(1,0,0) cap=#f00 {{ {PIPE} }}"));
    let colours = [0.0, 1.5, 2.5].map(|y| section.fill_at(pixel(y, 0.1)));
    assert_eq!(colours, [WHITE, [255, 0, 0], WHITE]);
    assert_ink(&section, 300.0 * TAU);
}

#[test]
fn a_drilled_hole_is_round_and_takes_few_bytes() {
    let scene = format!("{FRONT}{PIPE}");
    for [a, b] in picture(&scene).strokes().flat_map(|stroke| stroke.segments()) {
        let radius = distance([0, 1].map(|axis| a[axis].midpoint(b[axis])), pixel(0.0, 0.0));
        assert!((radius - 100.0).abs().min((radius - 200.0).abs()) < 0.15, "{radius}");
    }
    assert!(figure(&scene).svg().len() < 1500);
}

#[test]
fn hatch_lines_are_six_pixels_apart_at_45_degrees() {
    let section =
        picture(&format!("{FRONT}cut (0,0,0) normal=(1,0,0) hatch {{ box (-1,-1,-1) (1,1,1) }}"));
    let mut offsets = Vec::new();
    for [a, b] in section.strokes().filter(|stroke| stroke.width < 1.0).flat_map(|s| s.segments()) {
        assert!((a[0] + a[1] - b[0] - b[1]).abs() < 0.03);
        offsets.push((a[0] + a[1]) / 2f64.sqrt());
    }
    offsets.sort_by(f64::total_cmp);
    assert!((46..=48).contains(&offsets.len()));
    assert!(offsets.windows(2).all(|pair| (pair[1] - pair[0] - 6.0).abs() < 0.03));
}

#[test]
fn a_union_has_no_edge_where_its_parts_are_flush() {
    let parts = "box (0,0,0) (1,0.3,1); box (0,0.1+0.2,0) (1,2,1)";
    assert_ink(&picture(&format!("{FRONT}{parts}")), 700.0);
    assert_ink(&picture(&format!("{FRONT}rotate x 20 {{ union {{ {parts} }} }}")), 600.0);
}

#[test]
fn a_capsule_is_one_outline() {
    let parts = "cylinder (0,-1,0) (0,1,0) 1; sphere (0,-1,0) 1; sphere (0,1,0) 1";
    assert_ink(&picture(&format!("{FRONT}union {{ {parts} }}")), 400.0 + 100.0 * TAU);
}

#[test]
fn the_bracket_is_under_ten_kilobytes() {
    assert!(figure(include_str!("../../samples/bracket.scene")).svg().len() < 10_000);
}

#[test]
fn an_error_points_at_the_shape_that_is_not_solid() {
    let scene = "union {\n  box (0,0,0) (1,1,1)\n  polygon (0,0) (1,0) (0,1)\n}";
    let error = scenec::compile(scene).err().unwrap();
    assert_eq!(error.diagnostics()[0].location.line, 3);
}
