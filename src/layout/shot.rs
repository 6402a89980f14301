//! One frame's model. Those of a large animation would not fit in memory together, so each of them
//! is built again whenever its faces and lines are wanted.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::base::Fault;
use crate::base::geometry::Bounds;
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::base::timing::timed;
use crate::drawing::Palette;
use crate::model::{Checkpoint, Model};
use crate::scene::Node;
use crate::shapes::{self, Context, Plot};
use crate::view::Projection;

pub struct Shot<'a> {
    /// It has every part, dot and label, and all that layout has added, but may lack the rest.
    pub held: Model,
    /// Where in `held` the shapes end, and what layout has added begins.
    bare: Checkpoint,
    /// Round the shapes.
    pub content: Bounds,
    /// The shapes' faces and segments.
    pub size: usize,
    /// How to build them again, unless they are all held.
    recipe: Option<Box<Recipe<'a>>>,
}

struct Recipe<'a> {
    nodes: &'a [Node],
    plot: Plot,
    projection: Projection,
    palette: Palette,
    frames: usize,
    coarseness: f64,
}

impl<'a> Shot<'a> {
    pub fn new(nodes: &'a [Node], context: &Context, is_animated: bool) -> Result<Self, Fault> {
        let mut held = tessellate(nodes, context)?;
        let (content, size) = (held.bounds(), held.size_since(Checkpoint::default()));
        let Context { plot, projection, palette, frames, coarseness } = *context;
        let recipe = (is_animated && size > FACES_AND_SEGMENTS / frames).then(|| {
            keep_what_labels_need(&mut held);
            let (plot, projection, palette) = (plot.clone(), *projection, *palette);
            Box::new(Recipe { nodes, plot, projection, palette, frames, coarseness })
        });
        Ok(Self { bare: held.checkpoint(), held, content, size, recipe })
    }

    /// Takes back all that layout has added.
    pub fn rewind(&mut self) {
        self.held.rewind(self.bare);
    }

    pub fn bounds(&self) -> Bounds {
        self.content.union(self.held.bounds_since(self.bare))
    }

    pub fn whole(&self) -> Result<Cow<'_, Model>, Fault> {
        let Some(recipe) = &self.recipe else { return Ok(Cow::Borrowed(&self.held)) };
        let Recipe { nodes, ref plot, ref projection, ref palette, frames, coarseness } = **recipe;
        let Model { mut bodies, mut balls, mut wires, .. } =
            tessellate(nodes, &Context { plot, projection, palette, frames, coarseness })?;
        bodies.extend_from_slice(&self.held.bodies[self.bare.bodies..]);
        balls.extend_from_slice(&self.held.balls[self.bare.balls..]);
        wires.extend_from_slice(&self.held.wires[self.bare.wires..]);
        Ok(Cow::Owned(Model { bodies, balls, wires, ..self.held.clone() }))
    }

    /// The whole model if it has labels, which are placed by what is round them.
    pub fn labelled(&self) -> Result<Cow<'_, Model>, Fault> {
        if self.held.anchors.is_empty() { Ok(Cow::Borrowed(&self.held)) } else { self.whole() }
    }
}

fn tessellate(nodes: &[Node], context: &Context) -> Result<Model, Fault> {
    timed("shapes", || shapes::tessellate(nodes, context))
}

/// Axes keep their numbers off other labels, which may stand along lines.
fn keep_what_labels_need(model: &mut Model) {
    let Model { parts, bodies, balls, wires, anchors, .. } = model;
    let labelled: FxHashSet<_> = anchors.iter().map(|it| parts[it.part.0 as usize].order).collect();
    wires.retain(|wire| labelled.contains(&parts[wire.part.0 as usize].order));
    wires.shrink_to_fit();
    (*bodies, *balls) = Default::default();
}
