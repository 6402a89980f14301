//! Each canvas form against its formula, and scenes of awkward sizes.

use pretty_assertions::assert_eq;

use crate::common::{Picture, Random, distance, figure, picture};
use crate::{assert_lands, landing, refusal};

/// The room between the ink and the left, top, right and bottom edges.
fn margins(picture: &Picture) -> [f64; 4] {
    let [min, max] = picture.ink_bounds();
    [min[0] + 0.5, min[1] + 0.5, picture.width - 0.5 - max[0], picture.height - 0.5 - max[1]]
}

#[test]
fn with_no_canvas_the_longer_side_is_400_px_and_the_canvas_hugs_it() {
    let wide = picture("view front\nline (0,1,1) (0,9,3) width=3");
    assert_eq!(wide.shapes[0].bounds(), [[11.0, 11.0], [411.0, 111.0]]);
    assert_eq!((wide.width, wide.height), (423.0, 123.0));
    assert_eq!(
        figure("view front\ncanvas margin=0\nline (0,0,0) (0,1,4) width=1").size(),
        (101, 401)
    );
}

#[test]
fn a_hugging_canvas_is_cropped_round_its_labels() {
    let picture = picture("axes 1\npoint (0,1,0) \"a label that reaches far out\" at=right");
    assert!(
        margins(&picture).iter().all(|margin| (9.9..11.1).contains(margin)),
        "{:?}",
        margins(&picture)
    );
}

#[test]
fn a_given_size_scales_uniformly_and_centres() {
    let square = "view front\npolygon (0,0,0) (0,2,0) (0,2,2) (0,0,2) width=4";
    let picture = picture(&format!("canvas 800 600 margin=48\n{square}"));
    assert_eq!(margins(&picture), [148.0, 48.0, 148.0, 48.0]);
}

#[test]
fn a_width_alone_leaves_the_height_to_hug() {
    let picture = picture("view front; canvas 804 margin=1\nline (0,0,0) (0,4,1) width=2");
    assert_eq!((picture.width, picture.height), (804.0, 205.0));
    assert_eq!(picture.shapes[0].bounds(), [[1.5, 2.0], [801.5, 202.0]]);
    assert!(figure("view front; canvas 300\nline (0,0,0) (0,1e-6,1)").size().1 < 3000);
}

#[test]
fn scale_and_origin_fix_the_frame() {
    let point = [0.0, 3.0, 2.0];
    assert_lands(
        landing("view front; canvas 480 500 scale=7 origin=(40,250)", point),
        [61.0, 236.0],
    );
    assert_lands(landing("view front; canvas 480 500 scale=7", point), [260.5, 235.5]);
}

#[test]
fn bounds_are_fitted_in_place_of_the_content() {
    let setup =
        "view front; canvas 400 200 margin=0; bounds (0,0,0) (1,4,2)\nline (0,-9,0) (0,9,9)";
    assert_lands(landing(setup, [0.0, 1.0, 0.5]), [99.5, 149.5]);
    let hugging = "view front; bounds (0,0,0) (1,4,2)";
    assert_eq!(figure(&format!("{hugging}\npoint (0,1,1)")).size(), (421, 221));
    assert_lands(landing(hugging, [0.0, 1.0, 1.0]), [110.0, 110.0]);
}

#[test]
fn stretch_follows_its_formula_and_is_not_mirrored() {
    let setup = "view oblique 30 30; canvas 800 600 fit=stretch margin=0; bounds (0,0,0) (2,3,4)";
    let cos = 0.75f64.sqrt();
    let ([h_min, h_max], [v_min, v_max]) = ([-2.0 * cos, 3.0 * cos], [-2.5, 4.0]);
    for [x, y, z] in
        [[0.0, 0.0, 0.0], [0.0, 3.0, 0.0], [2.0, 3.0, 0.0], [0.0, 0.0, 4.0], [1.0, 0.3, 2.0]]
    {
        let (h, v) = ((y - x) * cos, z - (x + y) / 2.0);
        let expected =
            [(h - h_min) * 800.0 / (h_max - h_min), 599.0 - (v - v_min) * 600.0 / (v_max - v_min)];
        assert_lands(landing(setup, [x, y, z]), expected);
    }
    assert!(landing(setup, [0.0, 1.0, 0.0])[0] > landing(setup, [0.0; 3])[0]);
}

#[test]
fn stretch_without_bounds_fills_the_canvas_with_the_content() {
    let picture = picture("canvas 300 500 fit=stretch margin=5\nbox (0,0,0) (9,1,1) wire");
    assert!(margins(&picture).iter().all(|margin| (margin - 5.0).abs() < 0.02));
}

#[test]
fn a_ball_is_fitted_by_its_true_outline() {
    for view in ["oblique 20 50", "camera (3,0,0) (0,1.5,0.7)"] {
        let scene =
            format!("view {view}; canvas 300 200 fit=stretch margin=7; sphere (0,0,0) 1 fill=none");
        let margins = margins(&picture(&scene));
        assert!(margins.iter().all(|margin| (margin - 7.0).abs() < 0.15), "{view}: {margins:?}");
    }
}

#[test]
fn nothing_is_cropped_in_a_fitted_frame() {
    let views =
        ["orbit 70 -30", "oblique 10 40", "perspective Z=6 rot y 20", "camera (5,4,3) (1,0,0)"];
    let canvases = ["margin=0", "320 200 margin=0", "260 margin=0", "200 300 fit=stretch margin=0"];
    for seed in 0..48 {
        let mut random = Random(seed as u64);
        let [a, b, c, d, e] = [(); 5].map(|()| random.point(1.0));
        let scene = format!(
            "view {}; canvas {}\narrow {a} {b} width=4; point {c} size=25; sphere {d} 0.4 width=3
             point {e} \"a long label\"",
            views[seed % 4],
            canvases[seed / 4 % 4]
        );
        let margins = margins(&picture(&scene));
        assert!(margins.iter().all(|&margin| margin > -0.11), "{margins:?} in\n{scene}");
    }
}

#[test]
fn the_colour_key_stands_clear_to_the_right() {
    for canvas in ["", "canvas 500 400", "canvas 500", "canvas 500 400 scale=100"] {
        let plot = "group \"plot\" { surface x*y x=-1..1 y=-1..1 colormap=viridis samples=9 }";
        let picture = picture(&format!("{canvas}\n{plot}\ncolorbar"));
        let edges = |in_plot: bool, corner: usize| {
            let shapes = picture.shapes.iter().filter(move |s| s.groups.is_empty() != in_plot);
            shapes.map(move |shape| shape.bounds()[corner][0])
        };
        let key_left = edges(false, 0).reduce(f64::min).unwrap();
        assert!(edges(true, 1).reduce(f64::max).unwrap() + 10.0 < key_left, "{canvas}");
        assert!(margins(&picture).iter().all(|&margin| margin > 9.0), "{canvas}");
    }
}

#[test]
fn scenes_with_no_width_or_height_get_a_sensible_canvas() {
    assert_eq!(figure("").size(), (101, 101));
    assert_eq!(figure("canvas 300 200").size(), (300, 200));
    assert_eq!(figure("point (3,4,5)").size(), (25, 25));
    assert_eq!(figure("view front; line (0,0,0) (0,5,0) width=1").size(), (421, 21));
    assert_eq!(figure("view front; line (0,0,0) (0,0,5) width=1").size(), (21, 421));
    assert_eq!(figure("view isometric; point (0,0,0); point (1,1,1)").size(), (25, 25));
    for canvas in
        ["canvas 301 201", "canvas 301 201 fit=stretch", "view perspective; canvas 301 201"]
    {
        assert_lands(landing(canvas, [1e12, -7.0, 0.1]), [150.0, 100.0]);
    }
}

#[test]
fn size_and_offset_do_not_change_the_picture() {
    let shapes = "{ box (0,0,0) (1,2,1) fill=none hidden=dashed; circle (0,0,2) 1 }";
    let plain = picture(&format!("scale 1 {shapes}"));
    for transform in ["scale 1e-9", "scale 1e12", "translate (1e6,-1e6,1e6)"] {
        let moved = picture(&format!("{transform} {shapes}"));
        assert_eq!((moved.width, moved.height), (plain.width, plain.height), "{transform}");
        assert_eq!(moved.shapes.len(), plain.shapes.len(), "{transform}");
        for (moved, plain) in moved.shapes.iter().zip(&plain.shapes) {
            assert!(
                moved.segments().all(|[point, _]| plain.distance_to(point) < 0.15),
                "{transform}"
            );
        }
    }
}

#[test]
fn a_curve_is_smooth_however_much_of_the_scene_a_cut_removes() {
    let picture =
        picture("view top; circle (0,0,0) 1; cut (0,0,-900) normal=(0,0,1) { sphere (0,0,0) 500 }");
    let center = [(picture.width - 1.0) / 2.0, (picture.height - 1.0) / 2.0];
    let mut points = picture.shapes[0].segments();
    assert!(points.all(|[point, _]| (distance(point, center) - 200.0).abs() < 0.1));
}

#[test]
fn a_line_that_leaves_the_canvas_keeps_its_slope() {
    let picture = picture(
        "view front; canvas 100 100 scale=1 origin=(0,0); line (0,10,-20) (0,1e6+10,-3e5-20)",
    );
    let [min, max] = picture.shapes[0].bounds();
    assert!(max[0] > 100.0 && ((max[1] - min[1]) / (max[0] - min[0]) - 0.3).abs() < 1e-3);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (scene, complaint) in [
        ("line (-1e308,0,0) (1e308,1e308,0)", "too large"),
        ("line (0,0,0) (0,1e-320,0)", "too small"),
        ("canvas 60 60 scale=1e100; circle (0,0,0) 1 fill=gold", "limit"),
        ("canvas scale=1e7; box (0,0,0) (1,1,1)", "limit"),
        ("canvas scale=1e12; line (0,0,0) (0,1,0)", "limit"),
        ("view camera (5,0,0) (0,0,0) fov=30; canvas margin=200", "no room"),
        ("canvas 60 60; label (0,0,0) \"much too long for this canvas\"", "cannot hold"),
        ("view camera (5,0,0) (0,0,0) fov=30; canvas 90 90 scale=2", "fov="),
    ] {
        let message = refusal(scene).message;
        assert!(message.contains(complaint), "{scene}: {message}");
    }
}
