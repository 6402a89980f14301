//! `rotate=`, `sloped` and `along=`.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;

use crate::picture::{Label, Picture, bounds, flat};

/// A dash and a stop, so that its direction can be told from its two contours.
const POINTER: &str = "\"—.\"";

fn center(contour: &[DVec2]) -> DVec2 {
    let (min, max) = bounds(contour.iter());
    min.midpoint(max)
}

/// The angle by which a `POINTER` is turned anticlockwise.
fn turn_of(label: &Label) -> f64 {
    let spoke = |label: &Label| center(&label.contours[1]) - center(&label.contours[0]);
    spoke(label).angle_to(spoke(&Picture::flat(&format!("label (0,0) {POINTER}")).labels[0]))
}

fn assert_turned(label: &Label, angle: f64, case: &str) {
    let miss = DVec2::from_angle(turn_of(label)).angle_to(DVec2::from_angle(angle));
    assert!(miss.abs() < 0.02, "{case}: {}° off", miss.to_degrees());
}

fn points(label: &Label) -> impl Iterator<Item = DVec2> {
    label.contours.iter().flatten().copied()
}

#[test]
fn rotate_turns_the_same_ink_anticlockwise_about_its_centre() {
    let set = |degrees: i32| {
        Picture::flat(&format!("label (0,0) \"Fg $x^2$\" offset=(0,0) rotate={degrees}"))
    };
    let level = set(0);
    for degrees in [17, 45, 90, 180, 270, -30, 360] {
        let turn = DVec2::from_angle(-f64::from(degrees).to_radians());
        let turned = set(degrees);
        let starts = |picture: &Picture| -> Vec<_> {
            picture.labels[0].contours.iter().map(|it| it[0] - flat(0.0, 0.0)).collect()
        };
        for (before, after) in starts(&level).into_iter().zip(starts(&turned)) {
            assert!(turn.rotate(before).distance(after) < 0.2, "{degrees}°");
        }
    }
}

#[test]
fn a_sloped_label_runs_beside_its_line_and_is_never_upside_down() {
    for degrees in (0..360).step_by(15) {
        for shape in ["line", "arrow", "dimension"] {
            let scene = format!("{shape} (0,0) polar(150, {degrees}deg) {POINTER} sloped");
            let picture = Picture::flat(&scene);
            // Into (−90°, 90°], so that a vertical one reads upward.
            let expected = f64::from(90 - (450 - degrees) % 180).to_radians();
            assert_turned(&picture.labels[0], expected, &scene);
            let direction = DVec2::from_angle(-f64::from(degrees).to_radians());
            let from_start = picture.labels[0].center() - flat(0.0, 0.0);
            assert!((from_start.dot(direction) - 75.0).abs() < 2.0, "{scene}");
        }
    }
}

#[test]
fn a_long_sloped_label_hugs_its_line_without_breaking_it() {
    for degrees in [10.0_f64, 30.0, 45.0, 80.0, 135.0] {
        let scene = format!("line (0,0) polar(190, {degrees}deg) \"minimum maximum\" sloped");
        let picture = Picture::flat(&scene);
        let normal = DVec2::from_angle(-degrees.to_radians()).perp();
        let away = points(&picture.labels[0]).map(|at| (at - flat(0.0, 0.0)).dot(normal).abs());
        let nearest = away.fold(f64::INFINITY, f64::min);
        assert!((3.0..6.0).contains(&nearest), "{scene}: {nearest}");
        assert!((picture.inked_length() - 190.0).abs() < 0.1, "{scene}");
    }
}

#[test]
fn a_sloped_label_follows_its_line_as_seen() {
    for view in ["orbit 30 20", "orbit 200 50 distance=4", "cavalier", "orbit -70 -35 distance=3"] {
        let picture = Picture::of(&format!("view {view}; line (0,0,0) (1,2,1) {POINTER} sloped"));
        let line = &picture.strokes[0].points;
        let run = line[1] - line[0];
        assert_turned(&picture.labels[0], libm::atan(-run.y / run.x), view);
    }
    let end_on = Picture::of(&format!("view top; arrow (0,0,0) (0,0,1) {POINTER} sloped"));
    assert_turned(&end_on.labels[0], 0.0, "end on");
}

#[test]
fn along_is_a_share_of_the_length() {
    let on_circle = |share: f64| DVec2::from_angle(TAU * share) * 100.0;
    for (shape, share, expected) in [
        ("line (0,0) (100,0)", 0.3, DVec2::new(30.0, 0.0)),
        ("line (0,0) (100,0)", 0.0, DVec2::ZERO),
        ("arrow (0,0) (100,0)", 1.0, DVec2::new(100.0, 0.0)),
        ("line (0,0) (150,0) (150,50)", 0.9, DVec2::new(150.0, 30.0)),
        ("line (0,0) (100,0) (100,100) (0,100) closed", 0.875, DVec2::new(0.0, 50.0)),
        ("curve (100*t^3, 0) t=0..1", 0.25, DVec2::new(25.0, 0.0)),
        ("circle (0,0) 100", 0.375, on_circle(0.375)),
        ("circle (0,0) 100 fill=gold", 0.5, on_circle(0.5)),
        ("arc (0,0) (100,0) (0,100)", 0.2, on_circle(0.05)),
    ] {
        let picture = Picture::flat(&format!("{shape} \"o\" along={share} offset=(0,0)"));
        let miss = picture.labels[0].center().distance(flat(expected.x, expected.y));
        assert!(miss < 0.3, "{shape}: {miss}");
    }
    let dimension = Picture::flat("dimension (0,0) (100,0) offset=(0,50) along=0.2");
    assert!((dimension.labels[0].center().x - flat(20.0, 0.0).x).abs() < 1.0);
}

#[test]
fn a_label_along_a_circle_is_outside_it_and_on_its_tangent() {
    for eighth in 0..8 {
        let share = f64::from(eighth) / 8.0 + 0.02;
        let picture = Picture::flat(&format!("circle (0,0) 100 {POINTER} along={share} sloped"));
        let label = &picture.labels[0];
        assert!(points(label).all(|at| (102.0..115.0).contains(&at.distance(flat(0.0, 0.0)))));
        let tangent = libm::atan(libm::tan(TAU * share + FRAC_PI_2));
        let miss = turn_of(label) - tangent;
        assert!(miss.abs() < 0.04, "{share}: {miss}");
    }
}

#[test]
fn a_canvas_is_fitted_to_the_turned_extent() {
    for degrees in [0, 30, 45, 90, 120] {
        let label = format!("label (0,0) \"HHHHHHHHHH\" rotate={degrees} at=below");
        let picture =
            Picture::of(&format!("view top; canvas 300 300 margin=4; line (0,0) (0,1); {label}"));
        let bottom = picture.size.y - 0.5 - picture.labels[0].max.y;
        assert!((bottom - 4.0).abs() < 1.5, "{degrees}°: {bottom}");
    }
}

#[test]
fn other_labels_keep_clear_of_the_turned_ink_and_not_of_its_upright_box() {
    let point = "point (-30,30) \"P\"";
    let alone = Picture::flat(point);
    let turned = "label (0,0) \"HHHHHHHHHHHH\" rotate=45 at=center";
    let beside = Picture::flat(&format!("{turned}; {point}"));
    assert_eq!(beside.label("P").center(), alone.label("P").center());

    let near = Picture::flat(&format!("{turned}; point (-9,9) \"P\" "));
    let letter = near.label("P");
    assert!(points(near.label("HHHHHHHHHHHH")).all(|at| letter.distance(at) > 1.5));
}

#[test]
fn text_left_to_the_viewer_turns_too() {
    let svg = scenec::compile("label (0,0) \"高\" rotate=90").unwrap().svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let text = document.descendants().find(|node| node.has_tag_name("text")).unwrap();
    let [x, y] = ["x", "y"].map(|name| text.attribute(name).unwrap());
    assert_eq!(text.attribute("transform").unwrap(), format!("rotate(-90 {x} {y})"));
}
