//! Measures models against formulas. A unit is 100 pixels.

mod booleans;
mod cuts;
mod marks;
mod primitives;
mod regions;
mod voxels;

use std::path::Path;

use super::{Context, set_inscriptions, tessellate};
use crate::base::Fault;
use crate::base::color::Color;
use crate::base::geometry::{Vec2, Vec3};
use crate::base::triangles::Welder;
use crate::base::triangles::polygon::{area_vector, cancel_opposites, sides};
use crate::drawing::Palette;
use crate::import::files::{FileError, Files};
use crate::language::eval::evaluate;
use crate::language::source::Source;
use crate::layout::plan;
use crate::model::{Coloring, Model, Patch};
use crate::scene::View;
use crate::view::{Camera, Projection};

/// `cube.off` is 0.1 on a side in single precision; `tray.off` lacks its top.
struct Meshes;

impl Files for Meshes {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        let faces = if path.ends_with("cube.off") { 6 } else { 5 };
        let vertices = "0 0 0\ns 0 0\n0 s 0\ns s 0\n0 0 s\ns 0 s\n0 s s\ns s s\n"
            .replace('s', "0.100000001490116");
        let quads = "4 0 2 3 1\n4 0 1 5 4\n4 2 6 7 3\n4 0 4 6 2\n4 1 3 7 5\n4 4 5 7 6\n";
        Ok(format!("OFF\n8 {faces} 0\n{vertices}{quads}").into())
    }
}

fn try_model(text: &str) -> Result<Model, Fault> {
    let evaluated = evaluate(Source::new("test.scene", text), &[], None, &Meshes);
    let mut scenes = evaluated.unwrap_or_else(|error| panic!("{error}")).scenes;
    set_inscriptions(&mut scenes, crate::text::embedded_font)?;
    let plot = plan(&[&scenes[0]], &View::default());
    let camera = Camera::new(&View::default(), &plot.bounds)?;
    let projection = Projection { camera, scale: Vec2::splat(100.0), zero: Vec2::ZERO };
    tessellate(
        &scenes[0].nodes,
        &Context {
            plot: &plot,
            projection: &projection,
            palette: &Palette::THEMED,
            frames: 1,
            coarseness: 1.0,
        },
    )
}

/// Checks what every model promises: closed bodies are watertight, and normals face outward.
#[track_caller]
fn model(text: &str) -> Model {
    let model = try_model(text).unwrap_or_else(|fault| panic!("{fault} in {text}"));
    for body in model.bodies.iter().filter(|body| body.closed) {
        let (mut welder, mut edges) = (Welder::default(), Vec::new());
        for corners in body.patches.iter().flat_map(triangles) {
            edges.extend(sides(&corners.map(|corner| welder.index(corner))));
        }
        assert_eq!(cancel_opposites(edges).len(), 0, "open edges in {text}");
    }
    for patch in patches(&model).filter(|patch| !patch.normals.is_empty()) {
        for &triangle in &patch.triangles {
            let area = area_vector(&patch.positions, triangle);
            for normal in triangle.map(|vertex| patch.normals[vertex as usize]) {
                assert!(
                    normal.is_normalized() && normal.dot(area) > -SPECK,
                    "a bad normal in {text}"
                );
            }
        }
    }
    model
}

#[track_caller]
fn refusal(text: &str) -> String {
    let fault = try_model(text).err().expect("an error");
    assert!(fault.origin.is_some());
    fault.to_string()
}

fn patches(model: &Model) -> impl Iterator<Item = &Patch> {
    model.bodies.iter().flat_map(|body| &body.patches)
}

fn triangles(patch: &Patch) -> impl Iterator<Item = [Vec3; 3]> {
    patch.triangles.iter().map(|triangle| triangle.map(|vertex| patch.positions[vertex as usize]))
}

fn volume(model: &Model) -> f64 {
    let closed = model.bodies.iter().filter(|body| body.closed).flat_map(|body| &body.patches);
    let origin = model.bounds().center();
    closed.flat_map(triangles).map(|[a, b, c]| (a - origin).dot((b - a).cross(c - a)) / 6.0).sum()
}

fn area_of<'a>(patches: impl Iterator<Item = &'a Patch>) -> f64 {
    patches.flat_map(triangles).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

fn area(model: &Model) -> f64 {
    area_of(patches(model))
}

fn area_coloured(model: &Model, rgb: u32) -> f64 {
    let fill = |patch: &&Patch| model.look(patch.part).fill.clone();
    area_of(patches(model).filter(
        |p| matches!(fill(p), Some(Coloring::Plain(paint)) if paint.light == Color::hex(rgb)),
    ))
}

/// The length of all wires.
fn ink(model: &Model) -> f64 {
    model.wires.iter().flat_map(|wire| wire.points.windows(2)).map(|p| p[0].distance(p[1])).sum()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, fraction: f64) {
    assert!(
        (found - expected).abs() <= fraction * expected.abs().max(1.0),
        "{found} is not {expected}"
    );
}

/// Volume, area and length of wires, each within a fraction.
#[track_caller]
fn assert_measures(text: &str, expected: [f64; 3], fraction: f64) {
    let model = model(text);
    let found = [volume(&model), area(&model), ink(&model)];
    let near = found.iter().zip(expected).all(|(x, y)| (x - y).abs() <= fraction * y.max(1.0));
    assert!(near, "{found:?} is not {expected:?} in {text}");
}

/// Twice a tenth of a square pixel. A boolean may leave a triangle this small facing any way.
const SPECK: f64 = 2e-5;
/// For flat faces, and for facets.
const EXACT: f64 = 1e-8;
const FACETED: f64 = 0.01;
