//! Arrowheads along lines, and their size.

use pretty_assertions::assert_eq;

use crate::common::{Point, distance, picture};

/// One unit is 100 px, and the origin is at (300, 300).
const TOP: &str = "canvas 601 601 scale=100; view top; set headsize=10 stroke=black";

/// Each head's middle, and the step from its base to its tip.
fn heads(scene: &str) -> Vec<[Point; 2]> {
    let drawn = picture(&format!("{TOP}; {scene}"));
    let outlines = drawn.fills().filter(|it| it.fill == Some([0; 3])).flat_map(|it| &it.subpaths);
    let head = |outline: &Vec<Point>| {
        let (tip, base) = (outline[0], [0, 1].map(|i| outline[1][i].midpoint(outline[3][i])));
        [[0, 1].map(|i| tip[i].midpoint(base[i])), [0, 1].map(|i| tip[i] - base[i])]
    };
    outlines.map(head).collect()
}

#[track_caller]
fn assert_heads(scene: &str, expected: &[[Point; 2]]) {
    let found = heads(scene);
    let is_found = |[middle, step]: &[Point; 2]| {
        found.iter().any(|it| distance(it[0], *middle) < 0.3 && distance(it[1], *step) < 0.3)
    };
    assert!(found.len() == expected.len() && expected.iter().all(is_found), "{found:?} in {scene}");
}

fn rightward(xs: &[f64]) -> Vec<[Point; 2]> {
    xs.iter().map(|&x| [[x, 300.0], [10.0, 0.0]]).collect()
}

#[test]
fn heads_are_in_the_middles_of_equal_lengths() {
    assert_heads("line (0,0) (2,0) heads=mid", &rightward(&[400.0]));
    assert_heads("arrow (0,0) (0.1,0) (2,0) heads=2", &rightward(&[350.0, 450.0]));
    assert_heads("curve (t^2, 0, 0) t=0..1 heads=2", &rightward(&[325.0, 375.0]));
    assert_heads("line (2,0) (0,0) heads=1", &[[[400.0, 300.0], [-10.0, 0.0]]]);
    assert_heads("arc (0,0) (1,0) (-1,0) heads=mid", &[[[300.0, 200.0], [-10.0, 0.0]]]);
    assert_heads("line (0,0) (2,0) heads=0", &[]);
    assert_heads("let mid = 2; line (0,0) (2,0) heads=mid", &rightward(&[350.0, 450.0]));
}

#[test]
fn heads_run_anticlockwise_about_a_circles_normal() {
    for (options, sense) in [
        ("", 1.0),
        ("normal=(0,0,-1)", -1.0),
        ("fill=gold", 1.0),
        ("fill=gold normal=(0,0,-1)", -1.0),
    ] {
        let found = heads(&format!("circle (0,0) 1 heads=5 {options}"));
        assert_eq!(found.len(), 5, "{options}");
        for [[x, y], [right, down]] in found {
            let turning = (y - 300.0) * right - (x - 300.0) * down;
            assert!((turning - sense * 1000.0).abs() < 5.0, "{turning} with {options}");
        }
    }
}

#[test]
fn a_head_keeps_its_size_unless_its_line_is_seen_end_on() {
    assert_heads("line (-0.02,0,-1) (0.02,0,1) heads=mid", &rightward(&[300.0]));
    assert_heads("line (0,0,-1) (0,0,1) heads=mid", &[]);
    assert_heads("arrow (0,0) (2,0) headsize=30", &[[[485.0, 300.0], [30.0, 0.0]]]);
}

#[test]
fn a_head_goes_with_its_stretch_of_line() {
    let line = "line (-2,0) (2,0) heads=4";
    assert_heads(
        &format!("{line}; plane (1.5,0,1) size=1 gold"),
        &rightward(&[150.0, 250.0, 350.0]),
    );
    assert_eq!(heads(&format!("{line} hidden=dashed; plane (1.5,0,1) size=1 gold")).len(), 4);
    assert_heads(&format!("cut (0,0) normal=(-1,0) {{ {line} }}"), &rightward(&[350.0, 450.0]));
    let ring = "circle (0,0) 1 heads=8";
    for (normal, axis, sign) in
        [("(1,0)", 0, 1.0), ("(-1,0)", 0, -1.0), ("(0,1)", 1, -1.0), ("(0,-1)", 1, 1.0)]
    {
        let mut kept = heads(ring);
        kept.retain(|head| (head[0][axis] - 300.0) * sign < 0.0);
        assert_heads(&format!("cut (0,0) normal={normal} {{ {ring} }}"), &kept);
    }
    assert_eq!(heads("curve (t, 0*sqrt(t^2 - 1), 0) t=-2..2 heads=4").len(), 4);
}

#[test]
fn a_head_slides_off_a_corner_and_out_of_a_gap() {
    assert_heads("line (-1,0) (0,0) (0,1) heads=mid", &[[[300.0, 295.0], [0.0, -10.0]]]);
    let found = heads(
        "set gap=4 width=2; line (-1,0,0) (1,0,0) heads=mid; line (0,-1,1) (0,1,1) heads=mid",
    );
    assert_eq!(found.len(), 2);
    for [middle, _] in found {
        assert!((10.0..=20.0).contains(&distance(middle, [300.0; 2])), "{middle:?}");
    }
}

#[test]
fn a_translucent_shaft_does_not_show_through_its_head() {
    let drawn = picture(&format!("{TOP}; line (-1,0) (1,0) heads=mid opacity=0.5"));
    let shaft = drawn.strokes().next().unwrap();
    assert!(shaft.distance_to([300.0, 300.0]) > 2.0 && shaft.distance_to([305.0, 300.0]) < 0.01);
}

#[test]
fn a_centre_line_starts_and_ends_on_a_long_dash() {
    let drawn = picture(&format!("{TOP}; line (0,0) (1.07,0) dashdot"));
    let [long, space, dot, other] = drawn.strokes().next().unwrap().dashes[..] else { panic!() };
    assert!(long > 5.0 * dot && space == other);
    let periods = (107.0 - long) / (long + dot + 2.0 * space);
    assert!((periods - periods.round()).abs() < 0.03, "{periods}");
}

#[test]
fn a_short_curve_has_a_head_of_full_size() {
    for length in [0.01, 0.05, 0.1, 1.0] {
        let scene = format!("curve (1 + t, 0, 0) t=-{length}..0 heads=end");
        assert_heads(&scene, &rightward(&[395.0]));
    }
}
