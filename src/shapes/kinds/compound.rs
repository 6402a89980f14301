//! Draws one shape as a boolean of simpler ones in its style.

use crate::base::Fault;
use crate::base::geometry::Bounds;
use crate::model::Hint;
use crate::scene::{Boolean, Kind, Node, Operation, Shape};
use crate::shapes::boolean;
use crate::shapes::build::ShapeBuilder;

pub fn operand(whole: &Shape, kind: Kind) -> Node {
    Node::Shape(Shape { kind, label: None, ..whole.clone() })
}

pub fn combined(whole: &Shape, operation: Operation, children: Vec<Node>) -> Boolean {
    Boolean { operation, children, label: None, style: whole.style.clone(), origin: whole.origin }
}

/// Adds the result, and the shape's label. `pixel` is the world length of one.
pub fn add(root: &Boolean, pixel: f64, builder: &mut ShapeBuilder) -> Result<(), Fault> {
    let before = builder.world.model().bodies.len();
    let outer_pixel = builder.world.boolean_pixel.replace(pixel);
    let added = boolean::add(root, builder.world);
    builder.world.boolean_pixel = outer_pixel;
    added?;
    let patches = builder.world.model().bodies[before..].iter().flat_map(|body| &body.patches);
    let bounds = Bounds::of(patches.flat_map(|patch| patch.positions.iter().copied()));
    if !bounds.is_empty() {
        let center = builder.to_world.inverse().transform_point3(bounds.center());
        builder.label(|| (center, Hint::Center));
    }
    Ok(())
}
