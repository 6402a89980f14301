//! `view flat`, markers, and the faces that flat figures are made of.

use std::f64::consts::{PI, TAU};

use scenec::{Format, Rendering};

use crate::common::{Pixels, Random, WHITE, distance, figure, pixels};
use crate::{assert_near, is_filled, length, lines, pixel, plotted};

const MARKERS: [&str; 7] = ["dot", "ring", "square", "triangle", "diamond", "cross", "plus"];
const SMALL: &str = "canvas 101 101 scale=10 origin=(50,50)";

pub fn png(scene: &str) -> Pixels {
    Pixels::from_png(&figure(scene).render(Format::Png, &Rendering::default()).unwrap())
}

#[test]
fn the_last_shape_at_a_point_is_seen_unlit_whatever_its_z() {
    let mut random = Random(8);
    for _ in 0..40 {
        let (mut scene, mut expected) = (format!("view flat\n{SMALL}\n"), WHITE);
        for _ in 0..6 {
            expected = [(); 3].map(|()| random.between(0.0, 2.999) as u8 * 100);
            let (z, ink) = (
                random.between(-2.0, 2.0).round(),
                format!("rgb{:?}", <(_, _, _)>::from(expected)),
            );
            scene += &[
                format!("polygon (-2,-2,{z}) (3,-1,0) (0,3,1) {ink}\n"),
                format!("sphere (1,0,{z}) 2 {ink}\n"),
                format!("box (-1,-1,{z}) (2,2,5) {ink} stroke=none\n"),
                format!("line (-3,0,{z}) (3,0,0) width=6 {ink}\n"),
                format!("point (0.1,0,{z}) size=12 marker=square {ink}\n"),
                format!("difference {ink} {{ box (-2,-2,{z}) (2,2,4); sphere (2,2,4) 1 }}\n"),
            ][random.between(0.0, 5.999) as usize];
        }
        assert_eq!(png(&scene).at(50, 50), expected, "{scene}");
        assert_eq!(pixels(&scene).at(50, 50), expected, "{scene}");
    }
}

#[test]
fn a_face_covers_just_its_own_part_of_a_line_or_a_marker() {
    let under = "line (-4,0) (4,0) width=8 red; point (0,3) size=20 red";
    let drawn = png(&format!(
        "view flat\n{SMALL}\n{under}\npolygon (0,0) (4,0) (4,5) (0,5) blue stroke=none"
    ));
    let seen =
        [(70, 52), (70, 48), (30, 48), (45, 20), (55, 20)].map(|(x, y)| drawn.at(x, y)[0] > 0);
    assert_eq!(seen, [true, false, true, true, false]);
}

#[test]
fn the_grid_lies_beneath_the_data_and_the_frame_over_it() {
    let drawn = crate::common::picture("view flat\naxes box\nline (0,0) (1,1) red");
    let inks: Vec<_> = drawn.strokes().map(|shape| shape.stroke.unwrap()).collect();
    let data = inks.iter().position(|&ink| ink == [255, 0, 0]).unwrap();
    assert!(data > 0 && inks[..data].iter().all(|ink| ink[1] > 150), "{inks:?}");
    assert_eq!(inks.last(), Some(&[0; 3]));
}

#[test]
fn a_series_is_one_path_however_it_crosses_another() {
    let series = |seed, ink| format!("line [(i/100, random(i + {seed})) for i in 0..300] {ink}\n");
    assert_eq!(plotted("flat", &(series(0, "red") + &series(999, "blue"))).shapes.len(), 2);
}

#[test]
fn a_covered_line_can_still_be_dashed() {
    let drawn = plotted("flat", "line (-2,0) (2,0) hidden=dashed red\ncircle (0,0) 1 fill=white");
    let [min, max] = drawn.strokes().find(|shape| !shape.dashes.is_empty()).unwrap().bounds();
    assert_near(max[0] - min[0], 200.0, 0.5);
}

#[test]
fn markers_are_centred_distinct_and_of_equal_weight() {
    let mut seen = Vec::new();
    for marker in MARKERS {
        let scene = format!("{SMALL}\npoint (0,0) size=30 marker={marker}");
        for drawn in [png(&scene), pixels(&scene)] {
            let ink: Vec<_> = drawn.places().filter(|&(x, y)| drawn.at(x, y)[0] < 128).collect();
            assert_near(ink.len() as f64 / (PI * 15.0 * 15.0), 1.0, 0.12);
            let (xs, ys) = ink.iter().fold((0, 0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
            assert_near(
                distance([xs, ys].map(|sum| sum as f64 / ink.len() as f64), [50.0; 2]),
                0.0,
                0.75,
            );
        }
        let small = pixels(&format!("{SMALL}\npoint (0,0) marker={marker}")).sketch();
        assert!(!seen.contains(&small), "{marker} looks like another");
        seen.push(small);
    }
}

#[test]
fn markers_are_hidden_and_stacked_as_dots_are() {
    for marker in MARKERS {
        let behind = format!("box (-1,-1,0) (1,1,1)\npoint (0,0,-1) red marker={marker}");
        let reds = |scene: &str| {
            let shapes = plotted("top", scene).shapes.into_iter();
            shapes.filter(|it| it.stroke.or(it.fill) == Some([255, 0, 0])).collect::<Vec<_>>()
        };
        assert!(reds(&behind).is_empty());
        assert!(
            matches!(&reds(&format!("{behind} hidden=dashed"))[..], [it] if it.fill.is_none() && it.width < 1.0)
        );
        let pair = format!(
            "view top\n{SMALL}\nset size=30 marker={marker}\npoint (0,0,1) red\npoint (0,0,0) blue"
        );
        let drawn = pixels(&pair);
        assert!(drawn.inked().iter().all(|&(x, y)| drawn.at(x, y) == [255, 0, 0]));
    }
}

#[test]
fn a_line_has_a_marker_at_each_point_and_an_arrow_has_none() {
    let drawn = plotted("flat", "set marker=dot\nline (0,0) (1,1) (2,0) closed\narrow (0,2) (2,2)");
    assert_eq!(drawn.dots(), [[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]].map(pixel));
    let rings = png(&format!("view flat\n{SMALL}\nline (-4,0) (0,0) (4,0) marker=ring size=10"));
    assert_eq!(rings.at(50, 50), WHITE);
    let size = |count| {
        figure(&format!("view flat\npoint [(i, random(i)) for i in 1..{count}] marker=square"))
            .svg()
            .len()
    };
    assert!(size(200) - size(100) < 100 * 36);
}

#[test]
fn on_a_dark_page_marks_turn_black_over_an_earlier_pale_face() {
    let marks = "line (-4,0) (0,0) (4,0) marker=ring size=10 width=3";
    let scene = format!("view flat\n{SMALL} background=black\ncircle (0,0) 2 fill=white\n{marks}");
    let drawn = png(&scene);
    assert_eq!([22, 38, 50, 10].map(|x| drawn.at(x, 50)[0] > 128), [true, false, true, false]);
}

#[test]
fn a_closed_line_or_curve_takes_a_fill_and_keeps_its_colour() {
    for view in ["flat", "top"] {
        for path in ["line (-1,-1) (2,-1) (0,1.5) closed", "curve (cos(t), sin(t)) t=0..tau"] {
            let drawn = plotted(view, &format!("{path} red fill=blue shade=none"));
            assert_eq!(
                [[0.0, 0.0], [-0.9, 0.9]].map(|at| drawn.fill_at(pixel(at))),
                [[0, 0, 255], WHITE]
            );
            assert!(
                drawn.strokes().all(|line| line.stroke == Some([255, 0, 0]) && line.width == 1.2)
            );
            assert_eq!(plotted(view, &format!("set fill=blue\n{path}")).fills().count(), 0);
        }
    }
    let eight = plotted("flat", "curve (2*sin(t), sin(2*t)) t=0..tau fill=red");
    assert_eq!(
        [[1.4, 0.0], [-1.4, 0.0], [0.0, 0.5]].map(|at| is_filled(&eight, at)),
        [true, true, false]
    );
}

#[test]
fn hatching_runs_at_its_angle_six_pixels_apart_and_stays_inside() {
    let square = "(-1,-1) (1,-1) (1,1) (-1,1)";
    for (option, degrees) in
        [("hatch", 45.0), ("hatch=0", 0.0), ("hatch=90", 90.0), ("hatch=-30", -30.0)]
    {
        let (sin, cos) = libm::sincos(f64::to_radians(degrees));
        for (face, area) in [
            (format!("polygon {square} {option}"), 4.0),
            (format!("scale (-1,1,1) {{ line {square} closed {option} }}"), 4.0),
            (format!("circle (0,0) 1 {option}"), PI),
            (format!("difference {option} {{ circle (0,0) 2; circle (0,0) 1 }}"), 3.0 * PI),
        ] {
            let drawn = plotted("flat", &face);
            let rules =
                drawn.strokes().filter(|line| line.width == 0.5).flat_map(|it| it.segments());
            let mut total = 0.0;
            for [from, to] in rules {
                assert_near((to[0] - from[0]) * sin + (to[1] - from[1]) * cos, 0.0, 0.03);
                total += distance(from, to);
            }
            assert_near(total * 6.0 / 1e4 / area, 1.0, 0.04);
        }
    }
}

#[test]
fn booleans_of_faces_hold_just_the_points_that_they_should() {
    let mut random = Random(21);
    for round in 0..30 {
        let mut halves = |low, high| (random.between(low, high) * 2.0).round() / 2.0;
        let [x, y, radius, left, bottom] = [
            halves(-1.0, 1.0),
            halves(-1.0, 1.0),
            halves(0.5, 2.0),
            halves(-2.0, 0.0),
            halves(-2.0, 0.0),
        ];
        let disc = format!("circle ({x},{y}) {radius}");
        let square = format!("translate ({left},{bottom}) {{ polygon (0,0) (0,2) (2,2) (2,0) }}");
        let (name, holds): (_, fn(bool, bool) -> bool) = match round % 3 {
            0 => ("union", |a, b| a || b),
            1 => ("difference", |a, b| a && !b),
            _ => ("intersection", |a, b| a && b),
        };
        let drawn = plotted("top", &format!("{name} {{ {disc}; {square} }}"));
        let depths = |[h, v]: [f64; 2]| {
            [
                radius - distance([h, v], [x, y]),
                1.0 - (h - left - 1.0).abs().max((v - bottom - 1.0).abs()),
            ]
        };
        for point in (0..200).map(|_| [(); 2].map(|()| random.between(-3.0, 3.0))) {
            let [a, b] = depths(point);
            assert!(
                a.abs().min(b.abs()) < 0.01 || is_filled(&drawn, point) == holds(a > 0.0, b > 0.0)
            );
        }
        for [a, b] in lines(&drawn).concat().into_iter().map(depths) {
            assert_ne!(
                holds(a > 0.003, b > if name == "difference" { -0.003 } else { 0.003 }),
                holds(a > -0.003, b > if name == "difference" { 0.003 } else { -0.003 }),
                "a line is off the outline"
            );
        }
    }
}

#[test]
fn faces_that_meet_along_a_side_become_one_and_keep_their_fills() {
    let drawn = plotted(
        "flat",
        "union { polygon (0,0) (1,0) (1,1) (0,1) red; polygon (1,0) (2,0) (2,1) (1,1) blue }",
    );
    assert_near(length(&drawn), 6.0, 1e-3);
    assert_eq!([0.9, 1.1].map(|x| drawn.fill_at(pixel([x, 0.5]))), [[255, 0, 0], [0, 0, 255]]);
    let ring = "rotate y 90 { difference { circle (0,0) 2; circle (0,0) 1 } }";
    assert_near(length(&plotted("front", ring)), 3.0 * TAU, 0.02);
    assert!(plotted("flat", "difference { circle (0,0) 1; circle (0,0) 1 }").shapes.is_empty());
}
