//! The pixel-snapped PPM.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;

use crate::common::{BLACK, Pixels, Random, WHITE, distance, picture, pixels};

/// Draws on a canvas where the point (x, y) is the pixel (x, y).
fn flat(width: u32, height: u32, shapes: &str) -> Pixels {
    pixels(&format!(
        "view top; canvas {width} {height} scale=1 origin=(0,0); scale (1,-1,1) {{\n{shapes}\n}}"
    ))
}

#[track_caller]
fn assert_sketch(pixels: Pixels, rows: &[&str]) {
    assert_eq!(pixels.sketch(), rows.join("\n") + "\n");
}

fn neighbours(inked: &[(usize, usize)], (x, y): (usize, usize)) -> usize {
    inked.iter().filter(|&&(a, b)| a.abs_diff(x).max(b.abs_diff(y)) == 1).count()
}

#[test]
fn a_dot_of_size_one_is_the_pixel_that_its_centre_rounds_to() {
    for (point, pixel) in [("(3,4)", (3, 4)), ("(2.5,4.49)", (3, 4)), ("(0.49,8.5)", (0, 9))] {
        assert_eq!(flat(10, 10, &format!("point {point} size=1")).inked(), [pixel]);
    }
}

#[test]
fn points_just_off_the_canvas_snap_and_farther_ones_are_clipped() {
    for (point, pixel) in [("(-1,4)", (0, 4)), ("(10,10)", (9, 9)), ("(5,-0.7)", (5, 0))] {
        assert_eq!(flat(10, 10, &format!("point {point} size=1")).inked(), [pixel]);
    }
    for shape in [
        "point (-1.01,4) size=1",
        "point (4,10.1) size=1",
        "line (-2,0) (-2,9)",
        "line (10,12) (40,3)",
    ] {
        assert_eq!(flat(10, 10, shape).inked(), []);
    }
    assert_sketch(flat(3, 2, "line (3,-50) (3,50)"), &["..#", "..#"]);
}

#[test]
fn the_corners_of_stretched_bounds_are_the_corner_pixels() {
    let scene = "view front; canvas 8 6 fit=stretch margin=0; bounds (0,0,0) (1,0.3,0.7)
                 point (0,0,0) size=1; point (0,0.3,0.7) size=1";
    assert_eq!(pixels(scene).inked(), [(7, 0), (0, 5)]);
}

#[test]
fn thin_lines_are_one_pixel_thick_and_connected_between_rounded_ends() {
    let mut random = Random(7);
    for width in ["", "width=1", "thin"].repeat(20) {
        let [a, b, c, d] = [(); 4].map(|()| random.between(0.0, 39.0));
        let inked = flat(40, 40, &format!("line ({a},{b}) ({c},{d}) {width}")).inked();
        let [a, b, c, d] = [a, b, c, d].map(|value| (value + 0.5).floor() as usize);
        assert_eq!(inked.len(), a.abs_diff(c).max(b.abs_diff(d)) + 1);
        for &pixel in inked.iter().filter(|_| inked.len() > 1) {
            let is_end = pixel == (a, b) || pixel == (c, d);
            assert_eq!(neighbours(&inked, pixel), if is_end { 1 } else { 2 });
        }
    }
}

#[test]
fn a_circle_is_one_pixel_thick_and_unbroken() {
    for radius in [4.0, 9.3, 17.5, 28.0] {
        let inked = flat(64, 64, &format!("circle (31.2,30.9) {radius} width=1")).inked();
        assert!(inked.len() as f64 > 5.0 * radius);
        for &(x, y) in &inked {
            assert!((distance([x as f64, y as f64], [31.2, 30.9]) - radius).abs() < 0.8);
            assert_eq!(neighbours(&inked, (x, y)), 2, "({x}, {y}) at radius {radius}");
        }
    }
}

#[test]
fn a_clipped_line_keeps_its_slope() {
    let inked = flat(50, 50, "line (0,10) (5000,1510) width=1").inked();
    assert_eq!(inked.len(), 50);
    assert!(inked.iter().all(|&(x, y)| (y as f64 - (10.0 + 0.3 * x as f64)).abs() < 0.51));
}

#[test]
fn widths_dashes_and_dots_are_whole_pixels() {
    assert_sketch(flat(14, 1, "line (0,0) (13,0) dash=[4,2] width=1"), &["####..####..##"]);
    assert_sketch(flat(14, 1, "line (0,0) (12,0) dotted width=1"), &["#..#..#..#..#."]);
    assert_sketch(flat(3, 5, "line (-9,2) (9,2) width=3"), &["...", "###", "###", "###", "..."]);
    assert_sketch(flat(3, 4, "line (-9,1) (9,1) thick"), &["...", "###", "###", "..."]);
    assert_sketch(flat(5, 5, "point (2,2)"), &[".###.", "#####", "#####", "#####", ".###."]);
}

#[test]
fn translucent_ink_is_blended_once() {
    let crossing = flat(9, 9, "line (0,0) (8,8) (8,0) (0,8) opacity=0.5 width=3");
    let colours: BTreeSet<_> = crossing.places().map(|(x, y)| crossing.at(x, y)).collect();
    assert_eq!(Vec::from_iter(colours), [[128; 3], WHITE]);
    let glass = flat(9, 9, "polygon (0,0) (8,0) (8,8) (0,8) red opacity=0.25 shade=none");
    assert_eq!(glass.at(4, 4), [255, 191, 191]);
}

#[test]
fn neighbouring_faces_leave_no_gap() {
    let fan = "for i in 0..22 { polygon (30.3,29.6) (30,30) + polar(90, i*360deg/23) \
               (30,30) + polar(90, (i + 1)*360deg/23) colormap(viridis, i/23) stroke=none }";
    assert_eq!(flat(60, 60, fan).inked().len(), 3600);
    let ball = pixels("canvas 60 60 scale=60; sphere (0,0,0) 1 teal stroke=none");
    assert_eq!(ball.inked().len(), 3600);
}

#[test]
fn letters_are_unbroken_and_not_smoothed() {
    let letter = flat(30, 30, "label (15,15) \"O\" at=center");
    let inked = letter.inked();
    assert!(inked.len() > 20);
    assert!(
        inked.iter().all(|&(x, y)| letter.at(x, y) == BLACK && neighbours(&inked, (x, y)) >= 2)
    );
}

#[test]
fn svg_and_ppm_agree_on_where_things_are() {
    let views =
        ["orbit 40 25", "oblique 20 35", "perspective Z=5 rot x 20", "camera (2,3,1) (0,0,0)"];
    for seed in 0..24 {
        let mut random = Random(seed as u64);
        let [a, b, c, d, e, f, g, h] = [(); 8].map(|()| random.point(1.0));
        let scene = format!(
            "view {}; canvas 70 60 {}\npolygon {a} {b} {c} gold; box {d} {e} teal opacity=0.5
             line {f} {g}; circle {h} 0.5 normal={a}; point {g} size=3",
            views[seed % 4],
            ["", "scale=40", "fit=stretch"][seed % 3]
        );
        let (picture, pixels) = (picture(&scene), pixels(&scene));
        assert_eq!((picture.width, picture.height), (pixels.width as f64, pixels.height as f64));
        // Away from every edge, a pixel has the fills' colour.
        for (x, y) in pixels.places() {
            let center = [x as f64, y as f64];
            if picture
                .shapes
                .iter()
                .all(|shape| shape.distance_to(center) > 1.2 + shape.width / 2.0)
            {
                let (expected, actual) = (picture.fill_at(center), pixels.at(x, y));
                let alike = expected.iter().zip(actual).all(|(a, b)| a.abs_diff(b) <= 2);
                assert!(alike, "({x}, {y}) is {actual:?}, not {expected:?}, in\n{scene}");
            }
        }
        // Beside every point of a line there is a pixel of ink, perhaps seen through the box.
        let is_ink = |&(x, y): &(usize, usize)| pixels.at(x, y)[0] < 0x38;
        let ink: Vec<_> =
            pixels.places().filter(is_ink).map(|(x, y)| [x as f64, y as f64]).collect();
        let lines = picture.strokes().filter(|shape| shape.stroke == Some(BLACK));
        for [from, to] in lines.flat_map(|shape| shape.segments()) {
            let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
            let inside = (0.0..69.0).contains(&middle[0]) && (0.0..59.0).contains(&middle[1]);
            assert!(
                !inside || ink.iter().any(|&at| distance(at, middle) < 1.5),
                "{middle:?} in\n{scene}"
            );
        }
    }
}
