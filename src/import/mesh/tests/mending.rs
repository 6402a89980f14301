use std::f64::consts::{FRAC_PI_2, TAU};

use super::*;
use crate::base::geometry::sin_cos;

fn flat(points: &[(f64, f64)], z: f64) -> Polygon {
    points.iter().map(|&(x, y)| Vec3::new(x, y, z)).collect()
}

/// The sides that a line in the plane z = 0 sweeps out up to z = 1.
fn walls(line: &[(f64, f64)]) -> Vec<Polygon> {
    line.windows(2).map(|p| [flat(p, 0.0), flat(&[p[1], p[0]], 1.0)].concat()).collect()
}

#[test]
fn any_winding_is_mended() {
    for flips in 0..64 {
        let mut faces = cube(Vec3::ZERO, 1.0);
        (0..6).filter(|face| flips >> face & 1 == 1).for_each(|face| faces[face].reverse());
        assert_measures(&mesh_of(&faces), 1.0, 12.0);
    }
}

#[test]
fn a_shell_inside_another_is_a_cavity_and_one_inside_that_is_solid() {
    let nested =
        [(1.0, 3.0), (0.0, 5.0), (2.0, 1.0)].map(|(min, side)| cube(Vec3::splat(min), side));
    let mesh = mesh_of(&nested.concat());
    assert_measures(&mesh, 125.0 - 27.0 + 1.0, 108.0);
    assert_eq!(shaded(&mesh, None, false).shells.len(), 2);
}

#[test]
fn shells_that_overlap_are_both_solid() {
    assert_measures(
        &mesh_of(&[cube(Vec3::ZERO, 2.0), cube(Vec3::splat(1.5), 1.0)].concat()),
        9.0,
        36.0,
    );
}

#[test]
fn an_open_shell_has_a_border_and_no_inside() {
    assert_measures(&mesh_of(&cube(Vec3::ZERO, 1.0)[1..]), 0.0, 12.0);
}

#[test]
fn t_junctions_leave_no_edge_and_no_leak() {
    let mut faces = cube(Vec3::ZERO, 1.0);
    faces[1] = flat(&[(0., 0.), (0.3, 0.), (0.3, 1.), (0., 1.)], 1.0);
    faces.push(flat(&[(0.3, 0.), (1., 0.), (1., 0.6), (0.3, 0.6)], 1.0));
    faces.push(flat(&[(0.3, 0.6), (1., 0.6), (1., 1.), (0.3, 1.)], 1.0));
    assert_measures(&mesh_of(&faces), 1.0, 12.0);
}

#[test]
fn corners_that_were_rounded_differently_are_welded() {
    let mut faces = cube(Vec3::ZERO, 1.0);
    (0..6).for_each(|face| faces[face].iter_mut().for_each(|at| *at += 3e-7 * face as f64));
    assert_measures(&mesh_of(&faces), 1.0, 12.0);
}

#[test]
fn copies_and_faces_with_no_area_change_nothing() {
    let faces = cube(Vec3::ZERO, 1.0);
    let empty = vec![
        flat(&[(0., 0.), (0.5, 0.), (1., 0.)], 0.0),
        flat(&[(0., 0.), (1., 1.), (1., 1.)], 0.0),
    ];
    let mesh = mesh_of(&[faces.clone(), faces[..2].to_vec(), empty, faces[..1].to_vec()].concat());
    assert_eq!(mesh.size(), 12);
    assert_measures(&mesh, 1.0, 12.0);
}

#[test]
fn a_face_listed_from_both_sides_is_one_face() {
    let mut faces = cube(Vec3::ZERO, 1.0);
    faces.extend(faces.clone().into_iter().map(|face| face.into_iter().rev().collect::<Polygon>()));
    assert_measures(&mesh_of(&faces), 1.0, 12.0);
}

#[test]
fn solids_that_touch_stay_closed() {
    let pair = |offset: Vec3| mesh_of(&[cube(Vec3::ZERO, 1.0), cube(offset, 1.0)].concat());
    assert_measures(&pair(Vec3::new(1.0, 1.0, 0.0)), 2.0, 23.0);
    assert_measures(&pair(Vec3::X), 2.0, 16.0);
}

#[test]
fn a_keyhole_face_has_a_hole_and_no_slit() {
    let outer = [(0., 0.), (3., 0.), (3., 3.), (0., 3.), (0., 0.)];
    let inner = [(1., 1.), (1., 2.), (2., 2.), (2., 1.), (1., 1.)];
    let mesh = mesh_of(&[flat(&[outer, inner].concat(), 1e4)]);
    assert_eq!(mesh.size(), 8);
    assert_measures(&mesh, 0.0, 16.0);
    assert_eq!(shaded(&mesh, None, true).strokes.len(), 2);
}

#[test]
fn a_warped_quad_has_no_diagonal() {
    let quad = vec![Vec3::ZERO, Vec3::X + Vec3::Z, Vec3::X + Vec3::Y, Vec3::Y + Vec3::Z];
    let strokes = shaded(&mesh_of(&[quad]), None, true).strokes;
    assert_eq!(strokes.iter().map(Vec::len).collect::<Vec<_>>(), [5]);
}

#[test]
fn the_crease_angle_chooses_between_a_cylinder_and_a_prism() {
    let round: Vec<_> = (0..=12).map(|step| sin_cos(TAU * f64::from(step) / 12.0)).collect();
    let mesh = mesh_of(&walls(&round));
    let rims = 48.0 * sin_cos(TAU / 24.0).0;
    assert_measures(&mesh, 0.0, rims);
    let tube = &shaded(&mesh, None, false).shells[0];
    for (position, normal) in tube.positions.iter().zip(&tube.normals) {
        assert!(position.with_z(0.0).dot(*normal).abs() > 1.0 - 1e-12);
    }
    let prism = shaded(&mesh, Some(20f64.to_radians()), false);
    assert!((ink(&prism) - rims - 12.0).abs() < 1e-9 && prism.shells[0].normals.is_empty());
    assert!((ink(&shaded(&mesh, None, true)) - rims - 12.0).abs() < 1e-9);
}

#[test]
fn a_flat_face_stays_flat_beside_a_fillet() {
    let fillet = (0..=4).map(|step| sin_cos(FRAC_PI_2 * f64::from(step) / 4.0));
    let line: Vec<_> = [(-5.0, 1.0)].into_iter().chain(fillet).chain([(1.0, -5.0)]).collect();
    let patch = &shaded(&mesh_of(&walls(&line)), None, false).shells[0];
    let on_face = patch.positions.iter().zip(&patch.normals).filter(|(at, _)| at.y == 1.0);
    assert_eq!(on_face.map(|(_, normal)| normal.abs()).collect::<Vec<_>>(), [Vec3::Y; 4]);
}

#[test]
fn a_coarse_bump_has_no_creases_unless_an_angle_is_given() {
    let at = |x: i32, y: i32| {
        let (x, y) = (f64::from(x), f64::from(y));
        Vec3::new(x, y, 2.0 * libm::exp(-x * x / 3.0 - y * y / 4.0))
    };
    let cells = (-5..5).flat_map(|x| (-5..5).map(move |y| (x, y)));
    let quads = cells.map(|(x, y)| vec![at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)]);
    let mesh = mesh_of(&quads.collect::<Vec<_>>());
    assert_eq!(shaded(&mesh, None, false).strokes.len(), 1);
    assert!(shaded(&mesh, Some(35f64.to_radians()), false).strokes.len() > 1);
}
