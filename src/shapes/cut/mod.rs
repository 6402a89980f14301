//! Section cuts, made on the pieces of a model so that they work on any shape.

mod cap;
mod hatch;
mod patch;
mod wire;

pub use hatch::add_hatching;

use super::ModelBuilder;
use super::contact::refine_along_plane;
use super::kinds::faceted;
use crate::base::geometry::{Bounds, Vec3};
use crate::base::{Fault, parallel};
use crate::model::{Body, Checkpoint, Foot, Patch};
use crate::scene::Cut;
use crate::view::Projection;
use cap::{Caps, Section};
use wire::Survivors;

/// Points within this many pixels of a cutting plane lie in it. That covers a mesh file's rounding.
const IN_PLANE: f64 = 2e-4;
/// Cutting this many faces takes longer than starting threads does.
const WORTH_THREADS: usize = 3000;
/// Bounds what is built past a limit before that is noticed.
const BODIES_IN_BATCH: usize = 16;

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

    fn slice(&self, mut body: Body, projection: &Projection) -> Sliced {
        let surface = Foot { point: self.point, normal: self.normal, is_exact: true };
        let mut added = 0;
        for patch in body.patches.iter_mut().filter(|patch| patch.surface.is_some()) {
            let pixel = projection.finest_pixel_size(&patch.bounds());
            added += refine_along_plane(patch, &surface, pixel);
        }
        let mut vertices = body.patches.iter().flat_map(|patch| &patch.positions);
        let left = vertices.any(|&vertex| self.removes(vertex)).then(|| {
            let trim = |whole| patch::trim(whole, self, body.closed);
            let patches: Vec<Patch> = body.patches.iter().filter_map(trim).collect();
            let section = Section::of(&patches, self);
            (patches, section)
        });
        Sliced { body, added, left }
    }
}

struct Sliced {
    /// Whole, with this many triangles added where the plane grazes it.
    body: Body,
    added: usize,
    /// `None` if the plane removes nothing.
    left: Option<(Vec<Patch>, Section)>,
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
    let is_heavy = builder.model.size_since(before) > WORTH_THREADS;
    let projection = builder.context.projection;
    let mut bodies = builder.model.bodies.split_off(before.bodies).into_iter();
    let batches = std::iter::from_fn(|| {
        let batch: Vec<Body> = bodies.by_ref().take(BODIES_IN_BATCH).collect();
        (!batch.is_empty())
            .then(|| parallel::map(batch, is_heavy, |it| plane.slice(it, projection)))
    });
    for Sliced { body, added, left } in batches.flatten() {
        builder.count(added)?;
        let Some((patches, section)) = left else {
            untouched.push(builder.model.bodies.len());
            builder.model.bodies.push(body);
            continue;
        };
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
