//! Statements that change what the statements in a block mean.

use std::sync::Arc;

use super::given::Given;
use super::label::style_and_caption;
use super::options::{Declared, Direction, option};
use super::style::read_styles;
use super::{Arguments, SceneBuilder};
use crate::base::Fault;
use crate::base::geometry::{Affine, Vec3, basis_around};
use crate::base::limits::NESTING;
use crate::language::Result;
use crate::language::functions::rotation;
use crate::language::value::{Cascade, Value};
use crate::scene::{Boolean, Cut, Group, Node, Operation};

/// A whole chain, each link of which starts with its keyword.
pub fn transform(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let mut transform = *builder.scope.transform;
    while let Some(keyword) = arguments.next() {
        transform *= match keyword.value {
            Value::Word("translate") => Affine::from_translation(arguments.point("a vector")?),
            Value::Word("rotate") => {
                let axis =
                    arguments.read("an axis", Direction { what: "an axis", takes_axis: true })?;
                rotation(axis, arguments.require("an angle")?.angle()?)
            }
            Value::Word("onto") => onto(arguments)?,
            _ => scaling(arguments.require("a factor")?)?,
        };
    }
    if !(transform.is_finite() && transform.matrix3.determinant().is_normal()) {
        return Err(Fault::new("the transforms so far are too extreme to compute with"));
    }
    builder.enter_part();
    builder.scope.transform = transform.into();
    Ok(())
}

/// Each of its options follows its name.
fn onto(arguments: &mut Arguments) -> Result<Affine> {
    /// Directions whose angle has a smaller sine than this are one line, but for rounding.
    const PARALLEL: f64 = 1e-9;
    let (origin, mut normal, mut right) = (arguments.point("a point")?, Vec3::Z, None);
    while let Some(name) = arguments.next_if(|it| matches!(it, Value::Word("normal" | "right"))) {
        let given = arguments.require("a vector")?;
        match name.value {
            Value::Word("normal") => normal = option::Normal::read(given)?,
            _ => right = Some((option::Right::read(given)?, given)),
        }
    }
    let x = match right.map(|(right, given)| (right.reject_from_normalized(normal), given)) {
        None => basis_around(normal).0,
        Some((across, _)) if across.length() > PARALLEL => across.normalize(),
        Some((_, given)) => {
            let fault = given.error("`right=` runs along the normal");
            return Err(fault.hint("it is the direction in the plane that x takes"));
        }
    };
    Ok(Affine::from_cols(x, normal.cross(x), normal, origin))
}

fn scaling(given: Given) -> Result<Affine> {
    let factors = match given.value {
        Value::Point(factors, _) => *factors,
        _ => Vec3::splat(given.read(Value::number)?),
    };
    if factors.cmpeq(Vec3::ZERO).any() {
        let fault = given.error("a scale of zero would flatten its block");
        return Err(fault.hint("to leave an axis alone give it 1, as in `scale (2, 2, 1)`"));
    }
    Ok(Affine::from_scale(factors))
}

pub fn set(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    builder.scope.cascade.add(&read_styles(arguments)?);
    Ok(())
}

/// Enters a block that later stages will recurse into.
fn nest(builder: &mut SceneBuilder, cascade: &Cascade) -> Result<()> {
    if builder.scope.depth >= NESTING {
        return Err(Fault::too_deep("this block is"));
    }
    builder.enter_part();
    builder.scope.cascade.add(cascade);
    builder.scope.depth += 1;
    Ok(())
}

pub fn group(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let (cascade, name) = style_and_caption(arguments)?;
    let Some(name) = name else {
        builder.enter_part();
        builder.scope.cascade.add(&cascade);
        return Ok(());
    };
    nest(builder, &cascade)?;
    let innermost = &mut builder.scope.cascade.style.group;
    *innermost = Some(Arc::new(Group { name: name.source.to_string(), parent: innermost.take() }));
    Ok(())
}

pub fn cut(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let transform = *builder.scope.transform;
    let point = transform.transform_point3(arguments.point("a point in the cutting plane")?);
    let normal = transform.matrix3.inverse().transpose() * arguments.get(option::Normal)?;
    let normal = normal.try_normalize().filter(|_| point.is_finite());
    let cut = Cut {
        point,
        normal: normal.ok_or_else(|| Fault::new("this plane is too extreme to compute with"))?,
        cap: arguments.optional(option::Cap)?,
        hatch: arguments.get(option::Hatch)?,
        children: Vec::new(),
        origin: arguments.origin(),
    };
    nest(builder, &read_styles(arguments)?)?;
    builder.collect_into(Node::Cut(Box::new(cut)));
    Ok(())
}

fn boolean(
    operation: Operation,
    arguments: &mut Arguments,
    builder: &mut SceneBuilder,
) -> Result<()> {
    let (cascade, label) = style_and_caption(arguments)?;
    let (style, origin) = (builder.style(&cascade, true), arguments.origin());
    nest(builder, &cascade)?;
    let boolean = Boolean { operation, children: Vec::new(), label, style, origin };
    builder.collect_into(Node::Boolean(Box::new(boolean)));
    Ok(())
}

pub fn union(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    boolean(Operation::Union, arguments, builder)
}

pub fn difference(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    boolean(Operation::Difference, arguments, builder)
}

pub fn intersection(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    boolean(Operation::Intersection, arguments, builder)
}
