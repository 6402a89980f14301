mod formats;
mod gltf;
mod mending;
mod three_mf;

use std::fmt::Write;

use super::{Mesh, Shaded};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec3};

type Polygon = Vec<Vec3>;

const QUADS: [[usize; 4]; 6] =
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];

fn corners(min: Vec3, side: f64) -> [Vec3; 8] {
    Bounds { min, max: min + side }.corners()
}

fn cube(min: Vec3, side: f64) -> Vec<Polygon> {
    QUADS.map(|quad| quad.map(|corner| corners(min, side)[corner]).to_vec()).to_vec()
}

/// Through an OBJ file in which no vertex is shared.
fn mesh_of(polygons: &[Polygon]) -> Mesh {
    let mut text = String::new();
    for polygon in polygons {
        polygon.iter().for_each(|p| writeln!(text, "v {} {} {}", p.x, p.y, p.z).unwrap());
        let indices: Vec<_> = (1..=polygon.len()).rev().map(|back| format!("-{back}")).collect();
        writeln!(text, "f {}", indices.join(" ")).unwrap();
    }
    read("test.obj", text.as_bytes()).unwrap()
}

fn read(name: &str, bytes: &[u8]) -> Result<Mesh, Fault> {
    Mesh::read(name, bytes, &|name| Err(Fault::new(format!("`{name}` is absent"))))
}

/// Of a mesh in one piece.
fn shaded(mesh: &Mesh, crease: Option<f64>, all_edges: bool) -> Shaded {
    assert_eq!(mesh.pieces.len(), 1);
    mesh.pieces[0].shaded(crease, all_edges)
}

/// Of the closed shells only.
fn volume(shaded: &Shaded) -> f64 {
    let closed = shaded.shells.iter().filter(|shell| shell.closed);
    let triangles =
        closed.flat_map(|s| s.triangles.iter().map(|t| t.map(|v| s.positions[v as usize])));
    triangles.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn ink(shaded: &Shaded) -> f64 {
    shaded.strokes.iter().flat_map(|stroke| stroke.windows(2)).map(|p| p[0].distance(p[1])).sum()
}

#[track_caller]
fn assert_bounds(mesh: &Mesh, min: [f64; 3], max: [f64; 3]) {
    let found = Bounds::of(mesh.positions().flatten().copied());
    let error = found.min.distance(min.into()) + found.max.distance(max.into());
    assert!(error < 1e-9, "it spans {} to {}", found.min, found.max);
}

#[track_caller]
fn assert_measures(mesh: &Mesh, expected_volume: f64, expected_ink: f64) {
    let total =
        |measure: fn(&Shaded) -> f64| mesh.shaded(None, false).map(|it| measure(&it)).sum::<f64>();
    let (volume, ink) = (total(volume), total(ink));
    assert!((volume - expected_volume).abs() < 1e-4, "the volume is {volume}");
    assert!((ink - expected_ink).abs() < 1e-4, "the strokes are {ink} long");
}
