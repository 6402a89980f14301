//! `gap=`, measured on the page.

use pretty_assertions::assert_eq;

use crate::common::{Picture, Point, Rgb, distance, distance_to_segment, picture};

/// One unit is 100 px, and the origin is at (300, 300).
const TOP: &str = "canvas 601 601 scale=100; view top";
const RED: Rgb = [255, 0, 0];
const TREFOIL: &str = "curve (sin(t) + 2*sin(2*t), cos(t) - 2*cos(2*t), -sin(3*t))*0.8 t=0..tau";

fn strokes(drawn: &Picture) -> Vec<Vec<Point>> {
    drawn.strokes().flat_map(|shape| shape.subpaths.clone()).collect()
}

/// The ends of the red strokes that are not closed.
fn red_ends(drawn: &Picture) -> Vec<Point> {
    let red = drawn.strokes().filter(|shape| shape.stroke == Some(RED));
    let ends = red.flat_map(|shape| &shape.subpaths).map(|line| [line[0], line[line.len() - 1]]);
    let ends: Vec<_> = ends.flatten().collect();
    let is_alone = |end: &Point| ends.iter().filter(|it| distance(**it, *end) < 0.02).count() == 1;
    ends.iter().copied().filter(is_alone).collect()
}

/// How far from the other lines the red one stops, wherever that is within 30 px.
fn clearances(scene: &str) -> Vec<f64> {
    let drawn = picture(scene);
    let others = || drawn.strokes().filter(|shape| shape.stroke != Some(RED));
    let clearance = |end| others().map(|it| it.distance_to(end)).fold(f64::INFINITY, f64::min);
    red_ends(&drawn).into_iter().map(clearance).filter(|&it| it < 30.0).collect()
}

#[track_caller]
fn assert_clears(scene: &str, count: usize, expected: f64) {
    let found = clearances(scene);
    let is_right = found.len() == count && found.iter().all(|it| (it - expected).abs() < 0.15);
    assert!(is_right, "{found:?} should be {count} of {expected} in {scene}");
}

#[test]
fn a_break_clears_the_ink_at_any_angle_width_and_order() {
    for (angle, over, under) in [(90, 1, 1), (30, 2, 6), (10, 12, 1), (135, 1, 10)] {
        let upper = format!("line (-2,0,1) (2,0,1) gap=4 width={over}");
        let lower = format!("rotate z {angle} {{ line (-2.5,0,0) (2.5,0,0) red width={under} }}");
        let expected = 4.0 + f64::from(over + under) / 2.0;
        assert_clears(&format!("{TOP}; {upper}; {lower}"), 2, expected);
        assert_clears(&format!("{TOP}; {lower}; {upper}"), 2, expected);
    }
}

#[test]
fn dashes_neither_hide_a_break_nor_widen_it() {
    let lower = "line (0,-2,0) (0,2,0) red width=6";
    assert_clears(&format!("{TOP}; line (-2,0,1) (2,0,1) gap=4 width=2 dashed; {lower}"), 2, 8.0);
    assert_clears(&format!("{TOP}; line (-2,0,1) (2,0,1) gap=4 width=2; {lower} dashed"), 2, 5.0);
}

#[test]
fn a_break_is_as_long_in_perspective() {
    for depth in [1, 30] {
        let lower = format!("line (-9,-9,-{depth}) (9,9,-{depth} - 1) red");
        let view = "canvas 601 601 scale=100; view perspective Z=6";
        assert_clears(
            &format!("{view}; set width=2; line (-1,0,2) (1,0,3) gap=3; {lower}"),
            2,
            5.0,
        );
    }
}

#[test]
fn a_ring_breaks_alike_wherever_it_starts() {
    for turn in [0, 1, 88, 90, 179, 180] {
        let ring = format!("rotate z {turn} {{ curve (cos(t), sin(t), 0) t=0..tau red }}");
        assert_clears(&format!("{TOP}; set width=2; line (-2,0,1) (2,0,1) gap=5; {ring}"), 4, 7.0);
    }
}

#[test]
fn a_line_stops_short_of_a_solid_that_has_a_gap() {
    for solid in ["sphere (0,0,0) 1", "box (-1,-1,0) (1,1,1)"] {
        assert_clears(
            &format!("{TOP}; set width=2; {solid} gap=5; line (-2,0.2,-2) (2,0.3,-2) red"),
            2,
            7.0,
        );
    }
}

#[test]
fn a_trefoil_is_three_arcs_that_each_pass_over_once() {
    let arcs = strokes(&picture(&format!("{TOP}; {TREFOIL} width=2 gap=5")));
    assert_eq!(arcs.len(), 3);
    for (index, arc) in arcs.iter().enumerate() {
        let ends = arcs.iter().flat_map(|other| [other[0], other[other.len() - 1]]);
        let to_arc = |end| {
            let distances = arc.windows(2).map(|pair| distance_to_segment(end, pair[0], pair[1]));
            distances.fold(f64::INFINITY, f64::min)
        };
        assert_eq!(ends.filter(|&end| (to_arc(end) - 7.0).abs() < 0.15).count(), 2, "arc {index}");
    }
}

#[test]
fn a_line_breaks_itself_once_at_each_loop() {
    for (line, pieces) in [
        ("line (-1,0,0) (1,0,0) (0,1,1) (0,-1,1)", 2),
        ("curve (t^3 - 0.3*t, t^2, t) t=-1.2..1.2", 2),
        ("curve (t/8 - 0.3*sin(t), 0.3*cos(t), sin(t)) t=-3*pi..3*pi", 4),
    ] {
        assert_eq!(strokes(&picture(&format!("{TOP}; {line} gap=3"))).len(), pieces, "{line}");
    }
}

#[test]
fn an_edge_breaks_behind_one_whose_neighbour_it_meets() {
    let scene = "canvas 200; view orbit 20 25; box (0,0,0) (1,1,1) wire";
    let length = |gap| {
        let lines = strokes(&picture(&format!("{scene} gap={gap} width=1")));
        lines.iter().flat_map(|line| line.windows(2)).map(|it| distance(it[0], it[1])).sum::<f64>()
    };
    // Two edges are crossed, nearly at right angles.
    assert!((length(0) - length(5) - 24.0).abs() < 0.5, "{}", length(0) - length(5));
}

#[test]
fn lines_that_meet_or_only_run_close_stay_whole() {
    for scene in [
        "view top; line (-1,0,-1) (1,0,1); line (0,-1,2) (0,1,-2)",
        "view top; line (-1,0,0) (1,0,0); line (0,0,0) (0,1,-3)",
        "view top; line (-1,0,1) (1,0,1); line (-1,0.03,0) (1,0.03,0)",
        "view top; curve (sin(2*t), sin(t), 0) t=0..tau",
        "view top; curve (t^3, t^2, 40*t) t=-1..1",
        "view orbit 20 50; circle (0,0,0) 1; line (-2,0,0) (2,0,0); arrow (0,0,0) (0,1,0)",
        "view orbit 30 20; sphere (0,0,0) 1; circle (0,0,0) 1",
        "view orbit 30 20; box (0,0,0) (1,1,1)",
        "view orbit 30 20 distance=5; cylinder (0,0,0) (0,0,1) 1",
    ] {
        let [plain, gapped] =
            [0, 5].map(|gap| strokes(&picture(&format!("set gap={gap}; {scene}"))));
        assert!(plain == gapped, "{scene}");
    }
}

#[test]
fn only_a_visible_line_in_front_makes_a_break() {
    let red = "line (0,-2,0) (0,2,0) red";
    assert_clears(&format!("{TOP}; line (-2,0,-1) (2,0,-1) gap=4; {red}"), 0, 0.0);
    let cover = "plane (0,0,2) fill=none stroke=none; set hidden=solid";
    assert_clears(&format!("{TOP}; {cover}; line (-2,0,1) (2,0,1) gap=4; {red}"), 0, 0.0);
}
