//! Turns shapes into a [`Model`], finely enough for the view, with cuts and booleans applied.
//!
//! Each kind of shape is a file in `kinds` that implements [`Drawable`]. `build` is how they add to
//! the model, and `sampling` is shared by those that follow a formula.

mod boolean;
mod bounds;
mod build;
mod contact;
mod cut;
mod kinds;
mod logarithmic;
mod sampling;
#[cfg(test)]
mod tests;
mod true_surfaces;
mod values;

pub use bounds::rough_bounds;
pub use build::{Context, DataMap, Instance, ModelBuilder, Plot, check_count};
pub use kinds::solve_equations;
pub use kinds::{drawable, faceted, set_inscriptions};
pub use logarithmic::take_logarithms;
pub use sampling::noise::warn_of_noise;
pub use values::{colormap_of, value_range};

use smallvec::SmallVec;

use crate::base::geometry::{Affine, Bounds};
use crate::base::{Fault, parallel};
use crate::model::Model;
use crate::scene::{Hatch, Kind, Node, Values};
use build::ShapeBuilder;

/// All that the compiler asks of a kind of shape. Nothing has a default, so nothing can be forgotten.
pub trait Drawable {
    /// A box round the shape after `transform`, found without fine sampling.
    fn bounds(&self, transform: &Affine) -> Bounds;

    fn traits(&self) -> Traits<'_>;

    /// Adds the shape's faces, lines, dots and label.
    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault>;
}

/// How a shape bears on the layout of the figure.
pub struct Traits<'a> {
    /// It would look wrong stretched, so `axes box` keeps the data's proportions.
    pub keeps_proportions: bool,
    /// Some of its geometry is sized in pixels, so it must be built at very nearly the final scale.
    pub sized_in_pixels: bool,
    /// What a colour map follows, unless the shape is given values.
    pub heights: Option<&'a dyn MappedValues>,
}

impl Traits<'_> {
    /// Of lines and flat faces.
    const PLAIN: Self = Self { keeps_proportions: false, sized_in_pixels: false, heights: None };
    const ROUND: Self = Self { keeps_proportions: true, ..Self::PLAIN };
    /// Of a mark that measures other shapes.
    const MEASURE: Self = Self { sized_in_pixels: true, ..Self::ROUND };
}

pub trait MappedValues {
    /// The least and greatest value that is drawn within a frame in the shape's own coordinates.
    fn range_within(&self, frame: Option<&Bounds>) -> (f64, f64);
}

/// Whether some of what a node draws is sized in pixels, so that it must be built at very nearly
/// the final scale.
pub fn is_sized_in_pixels(node: &Node) -> bool {
    match node {
        Node::Shape(shape) => {
            let is_tinted = !matches!(shape.values, None | Some(Values::One(_)));
            drawable(&shape.kind).traits().sized_in_pixels
                || matches!(shape.style.hatch, Some(Hatch::At(_)))
                || (is_tinted && shape.style.dash.is_some())
        }
        Node::Cut(cut) => cut.hatch,
        Node::Boolean(_) => false,
    }
}

/// Builds all but the axes, which layout adds once the content's size is known.
pub fn tessellate(nodes: &[Node], context: &Context) -> Result<Model, Fault> {
    let mut model = Model::default();
    let mut builder = ModelBuilder::new(context, &mut model);
    add_nodes(nodes, &mut builder)?;
    if let Some(bounds) = &context.plot.clip {
        cut::clip(bounds, &mut builder)?;
    }
    contact::facet_grazed_balls(&mut builder)?;
    cut::add_hatching(&mut builder)?;
    builder.check_label_count()?;
    Ok(model)
}

/// In the units of [`effort`]: enough to be worth handing to another thread.
const BRANCH_EFFORT: usize = 32;
/// Bounds what is built past a limit before that is noticed.
const MOST_BRANCHES: usize = 4;

fn add_nodes(mut nodes: &[Node], builder: &mut ModelBuilder) -> Result<(), Fault> {
    let add = |nodes: &[Node], builder: &mut ModelBuilder| {
        nodes
            .iter()
            .try_for_each(|node| add_node(node, builder).map_err(|fault| fault.at(node.origin())))
    };
    while !nodes.is_empty() {
        let mut runs = SmallVec::<[_; MOST_BRANCHES]>::new();
        while runs.len() < MOST_BRANCHES
            && let Some(run) = take_slow_run(&mut nodes)
        {
            runs.push(run);
        }
        match runs[..] {
            [] => add(nodes.split_off(..1).unwrap_or_default(), builder)?,
            [only] => add(only, builder)?,
            _ => {
                let branch = |run| builder.branch(|own| add(run, own));
                for (branch, run) in
                    parallel::map(runs.to_vec(), true, branch).into_iter().zip(runs)
                {
                    builder
                        .merge(branch?)
                        .map_err(|fault| fault.at(run[run.len() - 1].origin()))?;
                }
            }
        }
    }
    Ok(())
}

/// Takes the first nodes, if together they are worth a thread and can be built on their own.
fn take_slow_run<'a>(nodes: &mut &'a [Node]) -> Option<&'a [Node]> {
    let mut total = 0;
    let last = nodes.iter().map_while(effort).position(|own| {
        total += own;
        total >= BRANCH_EFFORT
    })?;
    nodes.split_off(..=last)
}

/// Roughly how long it takes to build. `None` if that is no time at all, or if it may look at the
/// shapes before it, as a dimension does.
fn effort(node: &Node) -> Option<usize> {
    match node {
        Node::Shape(shape) => match shape.kind {
            Kind::Surface(_) | Kind::Implicit(_) | Kind::Swept(_) | Kind::Mesh(_) => {
                Some(BRANCH_EFFORT)
            }
            Kind::Curve(_) | Kind::Torus(_) | Kind::Revolve(_) => Some(2),
            _ => None,
        },
        Node::Cut(_) => None,
        Node::Boolean(_) => Some(BRANCH_EFFORT),
    }
}

fn add_node(node: &Node, builder: &mut ModelBuilder) -> Result<(), Fault> {
    let before = builder.model.checkpoint();
    match node {
        Node::Shape(shape) => {
            drawable(&shape.kind).build(&mut ShapeBuilder::new(shape, builder))?;
            builder.count(builder.model.size_since(before))?;
            if builder.boolean_pixel.is_some() {
                boolean::check_operand(shape, before, builder)?;
            }
            Ok(())
        }
        Node::Cut(cut) => {
            add_nodes(&cut.children, builder)?;
            cut::apply(cut, before, builder)
        }
        Node::Boolean(boolean) => boolean::add(boolean, builder),
    }
}
