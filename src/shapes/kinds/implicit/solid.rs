//! The surface of an equation, and the solid of inequalities.

use std::sync::Arc;

use super::Stage;
use super::field::{LevelSurface, Metric, into_cube};
use super::skin::skin;
use crate::base::Fault;
use crate::base::geometry::{Vec2, Vec3};
use crate::scene::{Condition, Implicit, Kind, Level, Logic, Node, Operation};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::kinds::compound;
use crate::shapes::sampling::line_places;
use crate::shapes::sampling::markings::Markings;
use crate::shapes::sampling::trim::trim;
use crate::shapes::{Instance, ModelBuilder};

/// The two sides of a trimmed crease or a cusp are this many pixels apart at most, by rounding.
const JOIN: f64 = 1e-5;

/// One level's zeros, or the solid inside it.
pub fn add_level(
    level: &Level,
    stage @ &Stage { shape, to_world, pixel }: &Stage,
    instance: &Instance,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let (field, is_sheet) = (shape.field(level), shape.equation.is_some());
    let draft = shape.draft(level);
    let mut mesh = skin(draft, &field, Metric::new(&to_world, pixel), is_sheet);
    model.check_room(mesh.triangles.len())?;
    mesh.transform(&to_world);
    let to_unit = to_world.inverse();
    let in_cube = |_: Vec2, point: Vec3| into_cube(to_unit.transform_point3(point));
    let is_trimmed = is_sheet && !shape.condition.levels.is_empty();
    if is_trimmed {
        trim(&mut mesh, &shape.condition, pixel, in_cube);
    }
    let lines = line_places(shape.lines, false)?;
    let markings = Markings {
        lines: [lines.clone(), lines],
        height_axis: 2,
        contours: shape.contours.clone(),
        join: Some(if is_trimmed || !draft.rooms.is_empty() { JOIN * pixel } else { 0.0 }),
        surface: Some(Arc::new(LevelSurface::new(field, &to_world, pixel))),
        ..Markings::default()
    };
    stage.add_mesh(mesh, &markings, instance, model)
}

/// Each inequality is a solid in the box, and booleans combine them.
pub fn add_region(stage: &Stage, builder: &mut ShapeBuilder) -> Result<(), Fault> {
    let (shape, whole) = (stage.shape, builder.instance.shape);
    let of_level = |level: Level| {
        let condition = Condition { levels: vec![level], logic: Logic::Inside(0) };
        let kind = Kind::Implicit(Box::new(Implicit {
            condition,
            outline: Default::default(),
            ..shape.clone()
        }));
        compound::operand(whole, kind)
    };
    let combined = |operation, children| {
        Node::Boolean(Box::new(compound::combined(whole, operation, children)))
    };
    let levels = &shape.condition.levels;
    let logic = match simplified(&shape.condition.logic, shape) {
        Err(false) => return Ok(()),
        Err(true) => {
            return add_level(&Level::new(|_| -1.0), stage, &builder.instance, builder.world);
        }
        Ok(Logic::Inside(only)) => {
            return add_level(&levels[only], stage, &builder.instance, builder.world);
        }
        Ok(logic) => logic,
    };
    let Node::Boolean(root) = tree(&logic, &|nth| of_level(levels[nth].clone()), &combined) else {
        unreachable!("it has several levels")
    };
    compound::add(&root, stage.pixel, builder)
}

fn tree(
    logic: &Logic,
    leaf: &impl Fn(usize) -> Node,
    branch: &impl Fn(Operation, Vec<Node>) -> Node,
) -> Node {
    let (operation, parts) = match logic {
        Logic::Inside(level) => return leaf(*level),
        Logic::All(parts) => (Operation::Intersection, parts),
        Logic::Any(parts) => (Operation::Union, parts),
    };
    branch(operation, parts.iter().map(|part| tree(part, leaf, branch)).collect())
}

/// The logic without the levels that hold everywhere or nowhere, or else whether it always holds.
fn simplified(logic: &Logic, shape: &Implicit) -> Result<Logic, bool> {
    let (parts, decisive) = match logic {
        Logic::Inside(level) => {
            let draft = shape.draft(&shape.condition.levels[*level]);
            return if draft.cells.is_empty() { Err(draft.corners[0]) } else { Ok(logic.clone()) };
        }
        Logic::All(parts) => (parts, false),
        Logic::Any(parts) => (parts, true),
    };
    let mut kept = Vec::new();
    for part in parts {
        match simplified(part, shape) {
            Ok(part) => kept.push(part),
            Err(holds) if holds == decisive => return Err(holds),
            Err(_) => {}
        }
    }
    match kept.len() {
        0 | 1 => kept.pop().ok_or(!decisive),
        _ => Ok(if decisive { Logic::Any(kept) } else { Logic::All(kept) }),
    }
}
