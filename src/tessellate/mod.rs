//! Turns shapes into a [`Model`], finely enough for the view, with cuts and booleans applied.

mod bounds;
mod builder;
mod face;
mod hull;
mod lines;
mod polyhedra;
mod round;
mod shape;
mod site;

pub use bounds::rough_bounds;

use crate::drawing::Palette;
use crate::model::Model;
use crate::plot::Plot;
use crate::scene::{Fault, Node};
use crate::view::Projection;
use builder::Builder;

/// What a shape needs to know to become part of a model.
pub struct Context<'a> {
    pub plot: &'a Plot,
    /// Close to the final projection, for sizes and tolerances in pixels.
    pub projection: &'a Projection,
    pub palette: &'a Palette,
}

/// Everything but `axes`, which [`crate::plot::add_axes`] adds once the content's size is known.
pub fn tessellate(nodes: &[Node], context: &Context) -> Result<Model, Fault> {
    let mut builder = Builder::new(context);
    add_nodes(nodes, &mut builder)?;
    Ok(builder.model)
}

fn add_nodes(nodes: &[Node], builder: &mut Builder) -> Result<(), Fault> {
    nodes.iter().try_for_each(|node| match node {
        Node::Shape(shape) => shape::add(shape, builder).map_err(|fault| fault.at(shape.origin)),
        Node::Cut(cut) => add_nodes(&cut.children, builder),
        Node::Boolean(boolean) => add_nodes(&boolean.children, builder),
    })
}
