//! Arrangements that are known to trip hidden-line programs.

use std::f64::consts::{PI, TAU};

use crate::body::{Body, Look};
use crate::camera::{Camera, sin_cos};
use crate::common::{self, Picture, distance};
use crate::dice::{FILLS, INKS};
use crate::scene::{Hidden, Scene};
use crate::shapes::{circle, cone, cuboid, cylinder, line, plane, polygon, sphere, torus};
use crate::strokes::{doubled, runs, specks, total_length};
use crate::{Vec3, ink, xyz};

const ORIGIN: Vec3 = Vec3::ZERO;

/// Gives each body a fill of its own, and black lines.
pub fn painted(bodies: impl IntoIterator<Item = Body>) -> Vec<Body> {
    let look = |fill: &_| Look { fill: Some(*fill), ink: Some(INKS[0]), opacity: 1.0 };
    bodies
        .into_iter()
        .zip(FILLS.iter().cycle())
        .map(|(body, fill)| body.painted(look(fill)))
        .collect()
}

fn cube() -> Body {
    cuboid(-Vec3::ONE, Vec3::ONE)
}

fn general_views() -> [Camera; 3] {
    [
        Camera::orbit(30.0, 20.0),
        Camera::oblique(15.0, 40.0),
        Camera::looking(xyz(6, -4, 3), ORIGIN, 40.0),
    ]
}

/// Checks that the picture is true and tidy, in at most `most` solid strokes, both
/// without hidden lines and with them. Returns the second picture.
#[track_caller]
fn drawn(camera: &Camera, bodies: &[Body], most: usize) -> Picture {
    let [_, dashed] = [Hidden::None, Hidden::Dashed].map(|hidden| {
        let scene = Scene::new(camera.clone(), hidden, bodies.to_vec());
        let picture = common::picture(&scene.text());
        let mut faults = scene.faults(hidden == Hidden::None);
        faults.extend(doubled(&picture).into_iter().chain(specks(&picture)));
        assert!(faults.is_empty(), "\n{}", scene.report(&faults));
        let counts = [false, true].map(|dashed| runs(&picture, dashed).len());
        // Dashes start afresh at each corner, so there are more runs of them.
        assert!(
            counts[0] <= most && counts[1] <= 2 * most,
            "{counts:?} strokes in\n{}",
            scene.text()
        );
        picture
    });
    dashed
}

/// The lengths of all solid and all dashed strokes, in pixels.
#[track_caller]
fn assert_lengths(picture: &Picture, expected: [f64; 2]) {
    let actual = [false, true].map(|dashed| total_length(picture, dashed));
    let is_close = |i: usize| (actual[i] - expected[i]).abs() <= 0.01 * expected[i];
    assert!(is_close(0) && is_close(1), "{actual:.1?} should be {expected:.1?}");
}

#[track_caller]
fn assert_dashed_at(picture: &Picture, camera: &Camera, point: Vec3) {
    let place = camera.project(point).unwrap();
    let mut dashed = ink::pens(picture).filter(|pen| !pen.dashes.is_empty());
    assert!(dashed.any(|pen| pen.distance_to(place) < 0.4), "no dashes at {point}");
}

#[test]
fn a_turned_square_in_a_cubes_face_is_on_top_if_it_comes_later() {
    let corners = [17.0, 107.0, 197.0, 287.0].map(sin_cos).map(|(s, c)| xyz(1, c / 2.0, s / 2.0));
    for camera in general_views() {
        let centre = camera.project(Vec3::X).unwrap();
        for bodies in [[cube(), polygon(&corners)], [polygon(&corners), cube()]] {
            assert_eq!(drawn(&camera, &painted(bodies), 5).fill_at(centre), FILLS[1]);
        }
    }
}

#[test]
fn boxes_that_share_part_of_a_face() {
    let bodies =
        painted([cuboid(xyz(-1, -1, -1), xyz(0, 0.5, 0.5)), cuboid(xyz(0, -0.5, -0.5), Vec3::ONE)]);
    for camera in general_views().into_iter().chain([Camera::isometric(), Camera::orbit(90.0, 0.0)])
    {
        drawn(&camera, &bodies, 10);
    }
}

fn touching_cubes() -> Vec<Body> {
    let corners = (0..27).map(|n| xyz(n % 3, n / 3 % 3, n / 9) - 1.5);
    painted(corners.map(|corner| cuboid(corner, corner + 1.0)))
}

/// Three faces ruled in thirds are 21 lines of three edges each. Of the lattice's other edges, those
/// that are not behind one of these complete a hexagon of 90 edges.
fn assert_cubes_are_ruled(picture: &Picture) {
    let edge = 35.0 * (2.0_f64 / 3.0).sqrt();
    assert_lengths(picture, [63.0 * edge, 27.0 * edge]);
}

#[test]
fn touching_cubes_in_exact_isometric_view() {
    assert_cubes_are_ruled(&drawn(&Camera::isometric().scaled(35.0), &touching_cubes(), 24));
}

#[test]
fn touching_cubes_a_million_units_out() {
    for shift in [xyz(1e6, 1e6, 1e6), xyz(1e6, 0, 0)] {
        let head = format!("translate {}", crate::spell(shift));
        let bodies: Vec<_> = touching_cubes().into_iter().map(|cube| cube.within(&head)).collect();
        assert_cubes_are_ruled(&drawn(
            &Camera::isometric().scaled(35.0).following(shift),
            &bodies,
            24,
        ));
    }
}

#[test]
fn three_planes_through_one_line_with_the_axes_in_them() {
    let planes = [Vec3::X, Vec3::Y, xyz(1, 1, 0)].map(|normal| plane(ORIGIN, normal, 2.4));
    let axes = Vec3::AXES.map(|axis| line(&[axis * -1.8, axis * 1.8]));
    let bodies = painted(planes.into_iter().chain(axes));
    for camera in general_views() {
        assert_dashed_at(&drawn(&camera, &bodies, 14), &camera, xyz(-0.2, 0, 0));
    }
}

#[test]
fn a_thin_rod_through_a_box() {
    let (block, rod) = (xyz(1, 0.5, 0.5), xyz(0.05, 1, 0.05));
    let bodies = painted([cuboid(-block, block), cuboid(-rod, rod)]);
    for camera in general_views() {
        assert_dashed_at(&drawn(&camera, &bodies, 14), &camera, rod.with_y(0.0));
    }
}

#[test]
fn two_equal_crossing_cylinders() {
    let bodies = painted([Vec3::X, Vec3::Y].map(|axis| cylinder(axis * -1.5, axis * 1.5, 0.6)));
    for camera in general_views().into_iter().chain([Camera::orbit(0.0, 90.0)]) {
        drawn(&camera, &bodies, 14);
    }
}

#[test]
fn two_overlapping_spheres() {
    let bodies = painted([-0.6, 0.6].map(|y| sphere(xyz(0, y, 0), 1.0)));
    for camera in general_views() {
        assert_dashed_at(&drawn(&camera, &bodies, 3), &camera, xyz(-0.8, 0, 0));
    }
    // From the side, the circle in which they meet is one straight line.
    let buried = 2.0 * libm::acos(0.6);
    let picture = drawn(&Camera::orbit(0.0, 0.0), &bodies, 3);
    assert_lengths(&picture, [100.0 * (TAU - buried) + 80.0, 100.0 * buried]);
}

#[test]
fn a_sphere_inscribed_in_a_cylinder() {
    let (ball, can) = (sphere(ORIGIN, 1.0), cylinder(Vec3::NEG_Z, Vec3::Z, 1.0));
    let glass = Look { fill: Some(FILLS[2]), ink: Some(INKS[0]), opacity: 0.3 };
    let in_glass = [painted([ball.clone()]).remove(0), can.clone().painted(glass)];
    for camera in general_views() {
        for bodies in [painted([can.clone(), ball.clone()]), painted([ball.clone(), can.clone()])] {
            // The sphere is inside, so nothing of it shows even where the two touch.
            let picture = drawn(&camera, &bodies, 4);
            let wall = bodies.iter().find(|body| body.faces.len() > 1).unwrap().look.fill.unwrap();
            let touching = camera.project(xyz(0.96, 0.28, 0)).unwrap();
            for step in -6..=6_i32 {
                let at = [touching[0], touching[1] + f64::from(step)];
                assert!(
                    step.abs() < 2 || picture.fill_at(at) == wall,
                    "the sphere shows at {at:?}"
                );
            }
        }
        // Five strokes of the cylinder, and an outline that is untinted where it touches the wall.
        drawn(&camera, &in_glass, 9);
    }
}

#[test]
fn an_equator_is_half_solid_and_half_dashed() {
    let bodies = painted([sphere(ORIGIN, 2.0), circle(ORIGIN, 2.0, Vec3::Z)]);
    for elevation in [5.0, 20.0, 45.0, 60.0] {
        // Ramanujan's formula for the length of an ellipse.
        let b = sin_cos(elevation).0;
        let half = 50.0 * PI * (3.0 * (1.0 + b) - ((3.0 + b) * (1.0 + 3.0 * b)).sqrt());
        let picture = drawn(&Camera::orbit(30.0, elevation), &bodies, 2);
        let lengths = [total_length(&picture, false) - 100.0 * TAU, total_length(&picture, true)];
        // Its ends run along the outline, where a few pixels either way cannot be seen.
        assert!(
            lengths.iter().all(|length| (length - half).abs() < 0.08 * half),
            "{lengths:?}, {half}"
        );
    }
    assert_lengths(&drawn(&Camera::orbit(30.0, 0.0), &bodies, 2), [100.0 * TAU + 200.0, 0.0]);
    assert_lengths(&drawn(&Camera::orbit(30.0, 90.0), &bodies, 1), [100.0 * TAU, 0.0]);
}

#[test]
fn a_torus_from_every_elevation() {
    let bodies = painted([torus(ORIGIN, 3.0, 1.0, Vec3::Z)]);
    for elevation in (0..=90).step_by(5).map(f64::from) {
        let picture = drawn(&Camera::orbit(30.0, elevation).scaled(28.0), &bodies, 4);
        // The hole's outline has cusps, and so hidden parts, until the sine reaches √(r/R).
        let has_cusps = sin_cos(elevation).0 < (1.0_f64 / 3.0).sqrt();
        assert!(
            elevation == 35.0 || runs(&picture, true).is_empty() != has_cusps,
            "at {elevation}°"
        );
        if elevation == 90.0 {
            assert_lengths(&picture, [28.0 * TAU * (4.0 + 2.0), 0.0]);
        }
    }
}

#[test]
fn a_face_seen_edge_on_is_one_line_and_hides_nothing() {
    let bodies = painted([plane(ORIGIN, Vec3::Z, 2.0), line(&[xyz(-2, 0, -1), xyz(-2, 0, 1)])]);
    for (azimuth, width) in [(0.0, 100.0), (45.0, 100.0 * 2.0_f64.sqrt())] {
        let picture = drawn(&Camera::orbit(azimuth, 0.0), &bodies, 2);
        assert_lengths(&picture, [width + 100.0, 0.0]);
        assert_eq!(picture.fills().count(), 0);
    }
}

#[test]
fn an_arrow_aimed_at_the_eye_is_a_small_mark() {
    for (camera, tip) in [
        (Camera::orbit(0.0, 0.0), "(1,0,0)"),
        (Camera::isometric(), "(1,1,1)"),
        (Camera::looking(xyz(4, 2, 2), ORIGIN, 40.0), "(2,1,1)"),
    ] {
        let arrow = format!("{}\narrow (0,0,0) {tip}", camera.text("none"));
        let picture = common::picture(&arrow);
        assert!(!picture.shapes.is_empty(), "nothing is drawn for\n{arrow}");
        let centre = camera.project(ORIGIN).unwrap();
        assert!(
            picture.ink_bounds().iter().all(|&corner| distance(corner, centre) < 10.0),
            "{arrow}"
        );
        let buried = common::picture(&format!("{arrow}\nsphere (0,0,0) 2.6 fill=none stroke=none"));
        assert!(buried.shapes.is_empty(), "{buried:?}");
    }
}

#[test]
fn a_plane_through_a_cones_apex() {
    let solid = cone(xyz(0, 0, -1.2), xyz(0, 0, 0.6), 1.0, 0.0);
    // Through the axis, through two slanting lines, and through the apex alone.
    for normal in [Vec3::Y, xyz(1, 0, -0.25), xyz(0.2, 0, 1)] {
        let bodies = painted([solid.clone(), plane(xyz(0, 0, 0.6), normal, 3.0)]);
        for camera in general_views() {
            drawn(&camera, &bodies, 7);
        }
    }
}

#[test]
fn a_cube_seen_face_on_is_one_square() {
    for (azimuth, elevation) in [(0.0, 0.0), (90.0, 0.0), (-90.0, 90.0), (30.0, -90.0)] {
        assert_lengths(
            &drawn(&Camera::orbit(azimuth, elevation), &painted([cube()]), 1),
            [400.0, 0.0],
        );
    }
}

#[test]
fn shapes_without_extent_are_refused_by_cause() {
    for (shape, cause) in [
        ("sphere (0,0,0) 0", "radius"),
        ("circle (0,0,0) 0", "radius"),
        ("cylinder (0,0,0) (0,0,1) 0", "radius"),
        ("cone (0,0,0) (0,0,1) 0", "radius"),
        ("torus (0,0,0) 1 0", "radius"),
        ("plane (0,0,0) normal=(0,0,0)", "normal"),
        ("circle (0,0,0) 1 normal=(0,0,0)", "normal"),
        ("cut (0,0,0) normal=(0,0,0) { sphere (0,0,0) 1 }", "normal"),
        ("polygon (0,0,0) (1,1,1) (3,3,3)", "line"),
    ] {
        let error = scenec::compile(&format!("point (0,0,0)\n{shape}")).unwrap_err();
        let diagnostic = &error.diagnostics()[0];
        assert_eq!(diagnostic.location.line, 2, "{error}");
        assert!(diagnostic.message.contains(cause), "{error}");
    }
}
