//! Turns shapes into a [`Model`], finely enough for the view, with cuts and booleans applied.

mod boolean;
mod bounds;
mod builder;
mod cut;
mod face;
mod hull;
mod imported;
mod lines;
mod polyhedra;
mod round;
mod shape;
mod site;
#[cfg(test)]
mod tests;

pub use bounds::rough_bounds;

use crate::base::Fault;
use crate::base::limits::{LABELS, frame_share};
use crate::drawing::Palette;
use crate::model::Model;
use crate::plot::Plot;
use crate::scene::Node;
use crate::view::Projection;
use builder::Builder;

/// What a shape needs to know to become part of a model.
pub struct Context<'a> {
    pub plot: &'a Plot,
    /// Close to the final projection, for sizes and tolerances in pixels.
    pub projection: &'a Projection,
    pub palette: &'a Palette,
    /// How many frames share the limits on work.
    pub frames: usize,
}

impl Context<'_> {
    pub fn check_label_count(&self, model: &Model) -> Result<(), Fault> {
        let allowed = frame_share(LABELS, self.frames);
        let Some(surplus) = model.anchors.get(allowed as usize) else { return Ok(()) };
        Err(Fault::new(format!("this label is past the limit of {allowed} labels in a frame"))
            .at(surplus.text.origin))
    }
}

/// Everything but `axes`, which [`crate::plot::add_axes`] adds once the content's size is known.
pub fn tessellate(nodes: &[Node], context: &Context) -> Result<Model, Fault> {
    let mut builder = Builder::new(context);
    add_nodes(nodes, &mut builder)?;
    if let Some(bounds) = &context.plot.clip {
        cut::clip(bounds, &mut builder)?;
    }
    cut::add_hatching(&mut builder)?;
    context.check_label_count(&builder.model)?;
    Ok(builder.model)
}

fn add_nodes(nodes: &[Node], builder: &mut Builder) -> Result<(), Fault> {
    for node in nodes {
        let mark = builder.mark();
        match node {
            Node::Shape(shape) => {
                shape::add(shape, builder).map_err(|fault| fault.at(shape.origin))?;
                if builder.boolean_pixel.is_some() {
                    boolean::check_operand(shape, mark, builder).map_err(|f| f.at(shape.origin))?;
                }
            }
            Node::Cut(cut) => {
                add_nodes(&cut.children, builder)?;
                cut::apply(cut, mark, builder)?;
            }
            Node::Boolean(boolean) => boolean::add(boolean, builder)?,
        }
    }
    Ok(())
}
