use std::f64::consts::PI;

use libm::{cos, sin};

use super::*;
use crate::common::{BLACK, Random, WHITE, distance};

#[test]
fn a_smooth_line_passes_through_its_points() {
    assert_follows(&plotted("flat", "line (-1,1) (0,0) (1,1) smooth"), |s| {
        [2.0 * s - 1.0, (2.0 * s - 1.0) * (2.0 * s - 1.0)]
    });
    assert_follows(&plotted("flat", "line (0,0) (0,0) (1,2) (1,2) smooth"), |s| [s, 2.0 * s]);
    for seed in 0..12 {
        let mut random = Random(seed);
        let points = [(); 7].map(|()| [(); 2].map(|()| random.between(-2.0, 2.0)));
        let run = points.map(|[x, y]| format!("({x}, {y})")).join(" ");
        let shape = ["line", "line closed", "polygon fill=none"][seed as usize % 3];
        let picture = plotted("flat", &format!("{shape} {run} smooth"));
        assert!(points.iter().all(|&point| distance_to_ink(&picture, point) < NEAR), "{run}");
    }
}

#[test]
fn a_bend_is_a_circular_arc_to_the_left_in_every_view() {
    let views =
        ["flat", "orbit 30 20", "orbit 200 -50", "top", "cabinet", "camera (2,5,4) (0,0,0)"];
    for (view, degrees) in views.into_iter().zip([30.0, -45.0, 90.0, 120.0, -10.0, 60.0]) {
        for z in [0.0, 0.7] {
            let scene = format!("line (-1,-0.5,0) (0.8,1,{z}) bend={degrees}");
            let picture = plotted(view, &format!("{scene}; point (-1,-0.5,0) size=0.5"));
            let (from, line) = (units(picture.dots()[0]), lines(&picture));
            let line = line.iter().max_by_key(|line| line.len()).unwrap();
            let ends = [line[0], line[line.len() - 1]];
            let first = usize::from(distance(ends[1], from) < distance(ends[0], from));
            let (from, to) = (ends[first], ends[1 - first]);
            let angle: f64 = degrees * PI / 180.0;
            let (chord, radius) = ([to[0] - from[0], to[1] - from[1]], 0.5 / sin(angle));
            assert_follows(&picture, |s| {
                let turn = angle * (2.0 * s - 1.0);
                let (along, left) = (0.5 + radius * sin(turn), radius * (cos(turn) - cos(angle)));
                [
                    from[0] + along * chord[0] - left * chord[1],
                    from[1] + along * chord[1] + left * chord[0],
                ]
            });
        }
    }
}

#[test]
fn bends_and_ticks_on_a_face_are_not_hidden_by_it() {
    for shape in
        ["(0,-1,0) (0,1,0) bend=40", "(0,-1,0) (0,1,0) bend=-40", "(0,-1,0) (0,1,0) marks=3"]
    {
        let alone = length(&plotted("orbit 20 25", &format!("line {shape}")));
        let on_face =
            plotted("orbit 20 25", &format!("plane (0,0,0) size=6 stroke=none; line {shape}"));
        assert!((length(&on_face) - alone).abs() < NEAR, "{shape}");
    }
}

#[test]
fn ticks_cross_the_middle_of_each_side_at_one_size() {
    for view in ["flat", "orbit 10 30", "orbit 100 -70"] {
        let picture = plotted(view, "line (-2,-1) (2,-1) (0,2) closed marks=2 dashed");
        let solid = picture.strokes().filter(|shape| shape.dashes.is_empty());
        let ticks: Vec<_> = solid.flat_map(|shape| &shape.subpaths).collect();
        assert_eq!(ticks.len(), 6);
        assert!(ticks.iter().all(|tick| (distance(tick[0], tick[1]) - 10.2).abs() < 0.2));
    }
    let picture = plotted("flat", "line (0,0) (2,0) marks=3");
    assert!(distance_to_ink(&picture, [1.0, 0.05]) < NEAR);
    assert!(distance_to_ink(&picture, [1.038, -0.05]) < NEAR);
}

#[test]
fn an_angle_has_as_many_arcs_as_its_marks() {
    for (to, count) in [("(1,2)", 3), ("(0,2)", 2), ("(0,2)", 1), ("(1,2)", 0)] {
        let scene = format!("angle (2,0) (0,0) {to} radius=1 marks={count} fill=gold");
        let arcs = lines(&plotted("flat", &scene));
        let mut radii: Vec<_> = arcs.iter().map(|arc| distance(arc[0], [0.0; 2])).collect();
        for (arc, radius) in arcs.iter().zip(&radii) {
            assert!(arc.iter().all(|&at| (distance(at, [0.0; 2]) - radius).abs() < NEAR));
        }
        radii.sort_by(|a, b| b.total_cmp(a));
        assert_eq!(radii.len(), count);
        assert!((0..).zip(radii).all(|(nth, it)| (it + 0.035 * f64::from(nth) - 1.0).abs() < NEAR));
    }
}

#[test]
fn a_brace_spans_its_points_and_leads_to_its_label() {
    for (offset, side) in [("", -1.0), ("offset=(0,0.05)", 1.0)] {
        let picture = plotted("flat", &format!("brace (-1,0) (2,0) \"a\" {offset}"));
        for [x, y] in [[-1.0, 0.05], [2.0, 0.05], [-0.2, 0.105], [1.2, 0.105], [0.5, 0.16]] {
            assert!(distance_to_ink(&picture, [x, y * side]) < NEAR, "({x}, {y})");
        }
        let [x, y] = label_at(&picture, "a");
        assert!((x - 0.5).abs() < 0.02 && (0.2..0.35).contains(&(y * side)), "({x}, {y})");
    }
}

#[test]
fn a_flat_spring_has_its_turns_and_its_label_beside_them() {
    let picture = plotted("flat", "spring (-2,0) (2,0) turns=5 radius=0.4 \"k\"");
    let line = lines(&picture).concat();
    assert_eq!(line.windows(2).filter(|s| s[0][1] < 0.39 && s[1][1] >= 0.39).count(), 5);
    assert!([-2.0, 2.0].iter().all(|&x| distance_to_ink(&picture, [x, 0.0]) < NEAR));
    assert!(line.iter().all(|point| point[1].abs() < 0.4 + NEAR));
    assert!((0.42..0.6).contains(&label_at(&picture, "k")[1]));
}

#[test]
fn text_shows_on_a_face_and_is_hidden_behind_one() {
    let scene = r#"box (-1,-1,-1) (1,1,1) red shade=none
        onto (1,0,0) normal=(1,0,0) { text (0,0) "$\rule{1em}{1em}$" }"#;
    for azimuth in (0..360).step_by(30).filter(|azimuth| azimuth % 180 != 90) {
        let angle = f64::from(azimuth).to_radians();
        let picture = plotted(&format!("orbit {azimuth} 0"), scene);
        let expected = if cos(angle) > 0.0 { BLACK } else { [255, 0, 0] };
        assert_eq!(picture.fill_at(pixel([-sin(angle), 0.0])), expected, "from {azimuth}");
    }
}

#[test]
fn text_with_no_colour_reads_on_its_face_in_both_themes() {
    let words = r#"text (0,0) "$\rule{1em}{1em}$""#;
    for view in ["flat", "orbit 20 40"] {
        for (page, face, ink) in
            [("white", "navy", WHITE), ("black", "wheat", BLACK), ("white", "wheat", BLACK)]
        {
            let scene = format!("canvas background={page}; plane (0,0) size=3 {face}; {words}");
            assert_eq!(plotted(view, &scene).fill_at(pixel([0.0; 2])), ink, "{scene}");
        }
    }
}

#[test]
fn an_arrow_to_the_foot_of_a_wall_keeps_its_head_from_above() {
    for wall in ["box (1,-1,0) (2,1,1) fill=none", "cylinder (2,0,0) (2,0,1) 1 fill=none"] {
        let picture = plotted("top", &format!("{wall}; arrow (-1,0,0) (1,0,0) red"));
        assert_eq!(picture.fill_at(pixel([0.95, 0.0])), [255, 0, 0], "{wall}");
    }
}

#[test]
fn a_label_ignores_the_lines_that_a_flat_face_covers() {
    let spokes = "for i in 1..9 { line (0,0) polar(2, 40deg*i) }";
    let picture = plotted("flat", &format!("{spokes}; circle (0,0) 0.2 \"h\" fill=gold"));
    assert!(distance(label_at(&picture, "h"), [0.0; 2]) < 0.02);
}
