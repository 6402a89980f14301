//! Section cuts, made on the pieces of a model so that they work on any shape.

mod cap;
mod hatch;
mod patch;
mod wire;

pub use hatch::add_hatching;

use super::ModelBuilder;
use super::contact::refine_along_plane;
use super::kinds::faceted;
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec3};
use crate::model::{Body, Checkpoint, Foot, Patch};
use crate::scene::Cut;
use cap::{Caps, Section};
use wire::Survivors;

/// Points within this many pixels of a cutting plane lie in it. That covers a mesh file's rounding.
const IN_PLANE: f64 = 2e-4;

/// Removes the side that its unit normal points to.
#[derive(Clone, Copy)]
struct CuttingPlane {
    point: Vec3,
    normal: Vec3,
    tolerance: f64,
}

impl CuttingPlane {
    fn new(point: Vec3, normal: Vec3, builder: &ModelBuilder) -> Self {
        let tolerance = IN_PLANE / builder.context.projection.scale.max_element();
        Self { point, normal: normal.normalize(), tolerance }
    }

    /// Positive on the removed side, and exactly zero in the plane.
    fn height(&self, point: Vec3) -> f64 {
        let height = (point - self.point).dot(self.normal);
        if height.abs() <= self.tolerance { 0.0 } else { height }
    }

    fn removes(&self, point: Vec3) -> bool {
        self.height(point) > 0.0
    }

    /// How far from `kept` toward `removed` the plane lies.
    fn crossing(&self, kept: Vec3, removed: Vec3) -> f64 {
        self.height(kept) / (self.height(kept) - self.height(removed))
    }
}

/// Cuts all that has been added since `before`.
pub fn apply(cut: &Cut, before: Checkpoint, builder: &mut ModelBuilder) -> Result<(), Fault> {
    let (point, normal) = builder.context.plot.map.plane(cut.point, cut.normal);
    let plane = CuttingPlane::new(point, normal, builder);
    cut_since(before, plane, Caps::new(cut.cap, cut.hatch), builder)
}

/// Cuts away all that lies outside a box, some of whose sides may be infinite.
pub fn clip(bounds: &Bounds, builder: &mut ModelBuilder) -> Result<(), Fault> {
    for axis in 0..3 {
        for (limit, outward) in [(bounds.min[axis], -1.0), (bounds.max[axis], 1.0)] {
            if limit.is_finite() {
                let plane = CuttingPlane::new(
                    Vec3::AXES[axis] * limit,
                    Vec3::AXES[axis] * outward,
                    builder,
                );
                cut_since(Checkpoint::default(), plane, Caps::new(None, false), builder)?;
            }
        }
    }
    Ok(())
}

fn cut_since(
    before: Checkpoint,
    plane: CuttingPlane,
    caps: Caps,
    builder: &mut ModelBuilder,
) -> Result<(), Fault> {
    for ball in builder.model.balls.split_off(before.balls) {
        if !plane.removes(ball.center + plane.normal * ball.radius) {
            builder.model.balls.push(ball);
        } else if plane.height(ball.center - plane.normal * ball.radius) < 0.0 {
            let body =
                faceted(&ball, Some(plane.normal), builder.model, builder.context.projection);
            builder.count(body.patches[0].triangles.len())?;
            builder.model.bodies.push(body);
        }
    }
    let wires = builder.model.wires.split_off(before.wires);
    let (mut survivors, mut untouched) = (Survivors::default(), Vec::new());
    for mut body in builder.model.bodies.split_off(before.bodies) {
        for patch in body.patches.iter_mut().filter(|patch| patch.surface.is_some()) {
            let pixel = builder.context.projection.finest_pixel_size(&patch.bounds());
            let surface = Foot { point: plane.point, normal: plane.normal, is_exact: true };
            builder.count(refine_along_plane(patch, &surface, pixel))?;
        }
        let mut vertices = body.patches.iter().flat_map(|patch| &patch.positions);
        if !vertices.any(|&vertex| plane.removes(vertex)) {
            untouched.push(builder.model.bodies.len());
            builder.model.bodies.push(body);
            continue;
        }
        let patches: Vec<Patch> = body
            .patches
            .iter()
            .filter_map(|whole| patch::trim(whole, &plane, body.closed))
            .collect();
        let section = Section::of(&patches, &plane);
        let model = &mut *builder.model;
        if body.closed || patches.is_empty() {
            let shapes = body.patches.iter().map(|patch| model.part(patch.part).order);
            survivors.cut_shapes.extend(shapes);
            survivors.inner_edges.extend(section.inner_edges());
        }
        if !patches.is_empty() {
            section.stroke(body.closed && caps.are_plain(), model);
            let mut body = Body { patches, ..body };
            if body.closed {
                caps.close(&mut body, &section, builder)?;
            }
            builder.model.bodies.push(body);
        }
    }
    let model = &mut *builder.model;
    // One shell of a mesh may be cut while another only touches the plane.
    for Body { patches, .. } in untouched.into_iter().map(|body| &model.bodies[body]) {
        if patches.iter().any(|patch| survivors.cut_shapes.contains(&model.part(patch.part).order))
        {
            survivors.inner_edges.extend(Section::of(patches, &plane).inner_edges());
        }
    }
    wire::trim_all(wires, &plane, &survivors, model);
    model.dots.extract_if(before.dots.., |dot| plane.removes(dot.position)).for_each(drop);
    model.anchors.extract_if(before.anchors.., |at| plane.removes(at.position)).for_each(drop);
    Ok(())
}
