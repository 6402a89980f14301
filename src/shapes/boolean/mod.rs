//! Unions, differences and intersections.
//!
//! Faces that an author means to be flush differ by rounding, which would leave skins and slits.
//! So each solid is first grown or shrunk a hair, the way that removes them, and afterwards each
//! vertex is moved back onto the true faces that meet there.

mod creases;
mod crumbs;
mod curved;
mod faces;
mod fold;
mod nudge;
mod operand;
mod result;
mod slivers;

use std::ops::Range;

use manifold_rust::types::{Error, OpType};

use super::{ModelBuilder, add_nodes, rough_bounds};
use crate::base::Fault;
use crate::base::geometry::Bounds;
use crate::model::{Anchor, Body, Checkpoint, Hint, Part};
use crate::scene::{Boolean, Kind, Node, Operation, Placement, Shape};
use faces::Plane;
use fold::fold;
use operand::SourceFaces;
use result::Combined;

/// How far solids are nudged, as a fraction of the size of the whole. It covers single-precision
/// mesh files, and is a thousandth of a pixel in a figure of ordinary size.
const NUDGE: f64 = 1e-6;
/// Mending a face of an inner boolean, and nudging it again, costs as much as combining this many.
const NESTED_COST: u64 = 3;
/// What is wrong with an open surface, and the remedy.
const SHEET: (&str, &str) = (
    "this shape is a sheet with no inside",
    "give it thickness with `box`, `prism` or `cylinder`, or use `cut` to cut along a plane",
);

pub fn add(boolean: &Boolean, builder: &mut ModelBuilder) -> Result<(), Fault> {
    let before = builder.model.checkpoint();
    let outer_pixel = builder.boolean_pixel;
    let pixel = outer_pixel.unwrap_or_else(|| {
        let bounds = builder.context.plot.map.bounds(&rough_bounds(&boolean.children));
        let bounds = if bounds.is_empty() { Bounds::of([Default::default()]) } else { bounds };
        builder.context.projection.finest_pixel_size(&bounds)
    });
    builder.boolean_pixel = Some(pixel);
    let mut operands = Vec::new();
    for child in flattened(boolean) {
        let start = builder.model.bodies.len() - before.bodies;
        add_nodes(std::slice::from_ref(child), builder)?;
        operands.push(start..builder.model.bodies.len() - before.bodies);
    }
    builder.boolean_pixel = outer_pixel;
    builder.model.wires.truncate(before.wires);
    let mut bodies = builder.model.bodies.split_off(before.bodies);
    if let Some((face, plane)) = bodies.iter().find_map(|it| Some((it, Plane::of(it, pixel)?))) {
        check_one_plane(face, plane, &bodies, pixel, builder)?;
        let body = faces::combine(boolean.operation, plane, &bodies, &operands, builder)?;
        // Faces that look alike become one, and so cannot tell their labels whether they are seen.
        let anchors = builder.model.anchors[before.anchors..].iter_mut();
        anchors.for_each(|anchor| anchor.follows_shape &= boolean.operation != Operation::Union);
        add_result(boolean, body, builder);
        return Ok(());
    }
    if bodies.iter().any(|body| !body.closed) {
        return Err(Fault::new(
            "a cut with `cap=none` leaves its solids open, so they cannot be combined",
        )
        .hint("put the cut round the boolean, not inside it"));
    }
    builder.count(curved::prepare(&mut bodies, &operands, boolean.operation, pixel))?;
    combine(boolean, &bodies, &operands, pixel, builder)
}

/// `face` is one of `bodies`, and lies in `plane`.
fn check_one_plane(
    face: &Body,
    plane: Plane,
    bodies: &[Body],
    pixel: f64,
    builder: &ModelBuilder,
) -> Result<(), Fault> {
    let origin = |body: &Body| builder.model.part(body.patches[0].part).origin;
    match bodies.iter().find(|body| !plane.holds(body, pixel)) {
        None => Ok(()),
        Some(other) if Plane::of(other, pixel).is_some() => {
            Err(not_an_operand("this face is not in the plane of the first", SHEET.1)
                .at(origin(other)))
        }
        Some(_) => Err(not_an_operand("this is a face among solids", SHEET.1).at(origin(face))),
    }
}

fn not_an_operand(what: &str, hint: &str) -> Fault {
    let rule = "a union, difference or intersection needs solids, or faces that share a plane";
    Fault::new(format!("{what}, and {rule}")).hint(hint)
}

/// The operands, with inner unions opened up where that changes nothing. Solids that touch only
/// along an edge cannot be nudged cleanly once they are one body.
fn flattened(boolean: &Boolean) -> Vec<&Node> {
    let mut operands = Vec::new();
    for (index, child) in boolean.children.iter().enumerate() {
        let joins = boolean.operation == Operation::Union
            || (boolean.operation == Operation::Difference && index > 0);
        match child {
            Node::Boolean(inner)
                if joins && inner.operation == Operation::Union && inner.label.is_none() =>
            {
                operands.extend(flattened(inner));
            }
            _ => operands.push(child),
        }
    }
    operands
}

/// Refuses a shape inside a boolean unless all that it added since `before` is solid, or a face.
pub fn check_operand(
    shape: &Shape,
    before: Checkpoint,
    builder: &ModelBuilder,
) -> Result<(), Fault> {
    let bodies = &builder.model.bodies[before.bodies..];
    let is_face = |body| builder.boolean_pixel.and_then(|pixel| Plane::of(body, pixel)).is_some();
    if !bodies.is_empty() && bodies.iter().all(|body| body.closed || is_face(body)) {
        return Ok(());
    }
    let (what, hint) = match shape.kind {
        Kind::Mesh(_) => (
            "this mesh is open: it has edges with a face on one side only, so it has no inside",
            "close its holes in a mesh editor, or use `cut`, which trims open meshes too",
        ),
        _ if bodies.is_empty() => ("this is not a solid", "move it out of the block"),
        _ => SHEET,
    };
    Err(not_an_operand(what, hint))
}

fn combine(
    boolean: &Boolean,
    bodies: &[Body],
    operands: &[Range<usize>],
    pixel: f64,
    builder: &mut ModelBuilder,
) -> Result<(), Fault> {
    let Some(first) = operands.first() else { return Ok(()) };
    let operation = boolean.operation;
    let measured = if operation == Operation::Difference { &bodies[first.clone()] } else { bodies };
    let patches = measured.iter().flat_map(|body| &body.patches);
    let bounds = Bounds::of(patches.flat_map(|patch| patch.positions.iter().copied()));
    if bounds.is_empty() {
        return Ok(());
    }
    let nudge = (NUDGE * bounds.size().length()).min(pixel / 400.0);
    let plain = builder.look(&boolean.style, true).fill.clone();
    let mut sources = SourceFaces::new(bounds.center(), nudge, plain);
    let mut solids = Vec::new();
    for (index, range) in operands.iter().enumerate() {
        // Later solids go a little farther, so that theirs is the face that shows where two are flush.
        let farther = 1.0 + index as f64 / operands.len() as f64;
        let growth = match operation {
            Operation::Difference if index == 0 => 0.0,
            Operation::Difference | Operation::Union => farther,
            Operation::Intersection => -farther,
        };
        let tool = index > 0 && operation != Operation::Union;
        let shells = bodies[range.clone()]
            .iter()
            .map(|body| sources.add(body, growth * nudge, tool, builder));
        solids.push(fold(shells.collect::<Result<_, _>>()?, OpType::Add, builder)?);
    }
    let solid = match operation {
        Operation::Union => fold(solids, OpType::Add, builder)?,
        Operation::Intersection => fold(solids, OpType::Intersect, builder)?,
        Operation::Difference => {
            let tools = fold(solids.split_off(1), OpType::Add, builder)?;
            solids.push(tools);
            fold(solids, OpType::Subtract, builder)?
        }
    };
    if solid.status() != Error::NoError {
        return Err(Fault::new(format!(
            "these solids could not be combined: {:?}",
            solid.status()
        )));
    }

    let given: usize =
        bodies.iter().flat_map(|body| &body.patches).map(|p| p.triangles.len()).sum();
    builder.count(solid.num_tri().saturating_sub(given))?;
    if builder.boolean_pixel.is_some() {
        builder.boolean_faces += NESTED_COST * solid.num_tri() as u64;
    }
    let combined = Combined::new(&solid, &sources, operation, pixel);
    creases::stroke(&combined, pixel, &mut *builder.model);
    add_result(boolean, combined.body(), builder);
    Ok(())
}

fn add_result(boolean: &Boolean, body: Body, builder: &mut ModelBuilder) {
    add_label(boolean, &body, builder);
    builder.model.bodies.extend(Some(body).filter(|body| !body.patches.is_empty()));
}

fn add_label(boolean: &Boolean, body: &Body, builder: &mut ModelBuilder) {
    let (Some(text), Some(patch)) = (boolean.label.clone(), body.patches.first()) else { return };
    let look = builder.look(&boolean.style, true);
    let order = builder.model.part(patch.part).order;
    let part = builder.model.add_part(Part { look, order, origin: boolean.origin, axes: None });
    let vertices = body.patches.iter().flat_map(|patch| patch.positions.iter().copied());
    builder.model.anchors.push(Anchor {
        part,
        text,
        position: Bounds::of(vertices).center(),
        hint: Hint::Center,
        placement: Placement::default(),
        follows_shape: true,
    });
}
