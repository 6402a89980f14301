//! Each view against its formula.

use pretty_assertions::assert_eq;
use scenec::{Compiler, Source};

use crate::common::{Picture, Point, Random, distance, figure, picture};
use crate::{assert_lands, landing, refusal};

type Triple = [f64; 3];

fn sin_cos(degrees: f64) -> (f64, f64) {
    libm::sincos(degrees.to_radians())
}

fn dot(a: Triple, b: Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Checks seeded points of the cube from −1 to 1, whose centre is the scene's.
#[track_caller]
fn assert_follows(view: &str, formula: impl Fn(Triple) -> Point) {
    let setup =
        format!("view {view}\ncanvas 900 900 scale=100 origin=(440,460)\nline (-1,-1,-1) (1,1,1)");
    let mut random = Random(1);
    for _ in 0..6 {
        let point = [(); 3].map(|()| random.between(-1.0, 1.0));
        let [h, v] = formula(point);
        assert_lands(landing(&setup, point), [440.0 + 100.0 * h, 460.0 - 100.0 * v]);
    }
}

/// (h, v) and the distance toward the viewer.
fn orbit(azimuth: f64, elevation: f64, point: Triple) -> Triple {
    let ((sa, ca), (se, ce)) = (sin_cos(azimuth), sin_cos(elevation));
    [[-sa, ca, 0.0], [-se * ca, -se * sa, ce], [ce * ca, ce * sa, se]].map(|axis| dot(axis, point))
}

fn rotated(rotations: &[(char, f64)], [x, y, z]: Triple) -> Triple {
    rotations.iter().fold([x, -y, z], |[i, j, k], &(axis, angle)| {
        let (s, c) = sin_cos(angle);
        match axis {
            'x' => [i, j * c - k * s, j * s + k * c],
            'y' => [k * s + i * c, j, k * c - i * s],
            _ => [i * c - j * s, i * s + j * c, k],
        }
    })
}

#[test]
fn oblique_30_30_sends_the_unit_axes_to_their_places() {
    let setup = "view oblique 30 30\ncanvas 30000 30000 scale=10000 origin=(15000,15000)";
    assert_lands(landing(setup, [1.0, 0.0, 0.0]), [15000.0 - 8660.25, 20000.0]);
    assert_lands(landing(setup, [0.0, 1.0, 0.0]), [15000.0 + 8660.25, 20000.0]);
    assert_lands(landing(setup, [0.0, 0.0, 1.0]), [15000.0, 5000.0]);
}

#[test]
fn perspective_with_three_rotations_lands_on_known_pixels() {
    let setup = "view perspective Z=500 rot x 20 rot y 30 rot z 40
                 canvas 480 500 scale=1 origin=(240,250)";
    assert_lands(landing(setup, [100.0, 0.0, 0.0]), [300.310, 300.606]);
    assert_lands(landing(setup, [100.0, 100.0, 100.0]), [412.227, 226.609]);
}

#[test]
fn oblique_views() {
    for (phi, theta) in [(30.0, 30.0), (30.0, -10.0), (0.0, 45.0), (70.0, 5.0)] {
        let ((sp, cp), (st, ct)) = (sin_cos(phi), sin_cos(theta));
        let formula = |[x, y, z]: Triple| [y * cp - x * ct, z - y * sp - x * st];
        assert_follows(&format!("oblique {phi} {theta}"), formula);
    }
    for (name, k) in [("cavalier", sin_cos(45.0).1), ("cabinet", sin_cos(45.0).1 / 2.0)] {
        assert_follows(name, |[x, y, z]| [y - k * x, z - k * x]);
    }
}

#[test]
fn rotations_apply_in_the_order_written() {
    for rotations in
        [&[][..], &[('z', 40.0), ('x', -20.0)], &[('x', 20.0), ('y', 130.0), ('x', 5.0)]]
    {
        let list: String =
            rotations.iter().map(|(axis, angle)| format!(" rot {axis} {angle}")).collect();
        assert_follows(&format!("orthographic{list}"), |point| {
            let [i, j, _] = rotated(rotations, point);
            [i, -j]
        });
        assert_follows(&format!("perspective Z=4{list}"), |point| {
            let [i, j, k] = rotated(rotations, point);
            [4.0 * i / (4.0 - k), -4.0 * j / (4.0 - k)]
        });
    }
}

#[test]
fn orbit_and_its_presets() {
    let isometric = libm::atan(0.5f64.sqrt()).to_degrees();
    for (view, azimuth, elevation) in [
        ("orbit -130 -40", -130.0, -40.0),
        ("isometric", 45.0, isometric),
        ("front", 0.0, 0.0),
        ("side", 90.0, 0.0),
        ("top", -90.0, 90.0),
    ] {
        assert_follows(view, |point| {
            let [h, v, _] = orbit(azimuth, elevation, point);
            [h, v]
        });
    }
    assert_eq!(
        figure("box (0,0,0) (1,2,3)").svg(),
        figure("view orbit 30 20; box (0,0,0) (1,2,3)").svg()
    );
}

#[test]
fn orbit_at_a_distance_is_a_perspective_on_the_scenes_centre() {
    assert_follows("orbit 30 20 distance=5", |point| {
        let [h, v, ahead] = orbit(30.0, 20.0, point);
        [h, v].map(|length| length * 5.0 / (5.0 - ahead))
    });
    // The cut leaves z from 10 to 12, whatever the box's own size.
    let setup = "view orbit 30 20 distance=9; canvas 401 401 scale=50
                 cut (0,0,12) normal=(0,0,1) { box (4,6,10) (6,8,30) wire }";
    assert_lands(landing(setup, [5.0, 7.0, 11.0]), [200.0, 200.0]);
}

#[test]
fn a_cameras_field_of_view_spans_the_height() {
    let setup = "view camera (11,2,3) (1,2,3) fov=90\ncanvas 600 400";
    assert_lands(landing(setup, [1.0, 2.0, 3.0]), [299.5, 199.5]);
    assert_lands(landing(setup, [1.0, 12.0, 8.0]), [499.5, 99.5]);
    assert_lands(landing(setup, [6.0, 2.0, -2.0]), [299.5, 399.5]);
    let rolled = "view camera (11,2,3) (1,2,3) fov=90 up=(0,1,0)\ncanvas 600 400";
    assert_lands(landing(rolled, [1.0, 7.0, 3.0]), [299.5, 99.5]);
    assert_eq!(figure("view camera (5,0,0) (0,0,0) fov=40").size(), (600, 400));
}

#[test]
fn angles_that_flatten_the_picture_are_refused() {
    let refusal = refusal("point (0,0,0)\nview oblique 90 90");
    assert_eq!((refusal.location.line, refusal.message.contains("flatten")), (2, true));
}

#[test]
fn a_fitted_frame_refuses_what_is_behind_the_eye_and_says_what_works() {
    let shapes = "point (0,0,0)\nsphere (100,0,0) 800\nline (0,0,0) (-600,0,0)";
    for (view, old, before, after) in [
        ("perspective Z=500 rot y 90", "500", "`Z=", "` works"),
        ("orbit 180 0 distance=500", "500", "`distance=", "` works"),
        ("camera (-500,0,0) (0,0,0)", "(-500,0,0)", "an eye at ", " works"),
    ] {
        let refusal = refusal(&format!("view {view}\n{shapes}"));
        assert!(refusal.message.contains("move the observation point farther"), "{refusal:?}");
        assert_eq!(refusal.location.line, 3);
        let new = refusal.hints[0].strip_prefix(before).unwrap().strip_suffix(after).unwrap();
        figure(&format!("view {}\n{shapes}", view.replace(old, new)));
    }
}

#[test]
fn a_fixed_frame_clips_what_is_behind_the_eye() {
    let setup = "view perspective Z=500 rot y 90\ncanvas 480 500 scale=1 origin=(240,250)";
    assert!(picture(&format!("{setup}\npoint (-600,0,0)")).dots().is_empty());
    let passing = picture(&format!("{setup}\nline (0,-50,0) (-600,-50,0)"));
    let [min, max] = passing.shapes[0].bounds();
    assert_lands(min, [240.0, 300.0]);
    assert!(max[0] == 240.0 && (500.0..520.0).contains(&max[1]), "{max:?}");
}

#[test]
fn a_turned_view_is_of_the_scenes_own_kind() {
    for (view, right, down, turned) in [
        ("orbit 30 20", 10.0, 5.0, "orbit 20 25"),
        ("orbit -170 80 distance=7.5", 25.04, 30.0, "orbit 165 90 distance=7.5"),
        ("isometric", 5.0, 10.0, "orbit 40 45.3"),
        ("cabinet", 10.0, 1.0, "orbit 9.5 19.4"),
        ("oblique 30 30", 10.0, 4.0, "oblique 27 37"),
        ("oblique 30 30", 0.0, 400.0, "oblique 60 60"),
        ("oblique 30 30", 400.0, 400.0, "oblique 0 120"),
        ("orthographic", 15.0, 10.0, "orthographic rot y 15 rot x -10"),
        ("perspective Z=500 rot y 30 rot x 20", 15.0, 20.0, "perspective Z=500 rot y 45"),
        ("camera (6,1,1) (1,1,1) fov=40", -90.0, 0.0, "camera (1, 6, 1) (1, 1, 1) fov=40"),
        (
            "camera (0,0,2) (0,0,0) up=(0,1,0)",
            0.0,
            30.0,
            "camera (0, 1, 1.732) (0, 0, 0) up=(0, 1, 0)",
        ),
    ] {
        assert_eq!(
            figure(&format!("view {view}")).turned_view(right, down),
            format!("view {turned}")
        );
    }
}

#[test]
fn no_drag_flattens_an_oblique_view() {
    let drags = [-900.0, -150.0, -60.0, 0.0, 60.0, 150.0, 900.0];
    for own in ["30 30", "10 40", "0 90", "-20 35", "150 150", "0 180"] {
        let square = format!("view oblique {own}\ncanvas 600 600 scale=100\n");
        let square = square + "for x in [0,1] { for y in [0,1] { point (x, y, 0.01*x + 0.02*y) } }";
        let unturned = figure(&square);
        for (right, down) in drags.into_iter().flat_map(|right| drags.map(|down| (right, down))) {
            let view = unturned.turned_view(right, down);
            let turned = Compiler::new().view(&view).compile(Source::new("turned.scene", &*square));
            let dots = Picture::parse(&turned.unwrap().svg()).dots();
            let width =
                dots.iter().flat_map(|a| dots.iter().map(|b| a[0] - b[0])).fold(0.0, f64::max);
            assert!(width > 85.0, "{view} is {width} px wide");
        }
    }
}

#[test]
fn a_drag_moves_the_near_side_with_it_and_no_drag_moves_nothing() {
    for (view, near) in [
        ("isometric", "(0.6,0.6,0.6)"),
        ("cavalier", "(1,0,0)"),
        ("oblique 20 40", "(0.6,0.5,0.6)"),
        ("orthographic rot x 20 rot y 30 rot z 70", "(-0.5,-0.3,0.8)"),
        ("perspective Z=9 rot z 170 rot y 100", "(1,0,0)"),
        ("camera (4,5,3) (0,0,0)", "(0.6,0.7,0.4)"),
    ] {
        let scene = format!("view {view}\ncanvas 400 400 scale=100\npoint {near}");
        let turned = |right, down| {
            let compiler = Compiler::new().view(figure(&scene).turned_view(right, down));
            let figure = compiler.compile(Source::new("turned.scene", scene.as_str())).unwrap();
            Picture::parse(&figure.svg()).dots()[0]
        };
        assert!(distance(turned(0.0, 0.0), picture(&scene).dots()[0]) < 0.02, "{view}");
        assert!(turned(20.0, 1.0)[0] > turned(1.0, 1.0)[0] + 8.0, "{view}");
        assert!(turned(1.0, 20.0)[1] > turned(1.0, 1.0)[1] + 8.0, "{view}");
    }
}
