//! Curves, surfaces, axes, grids and the colour key.

mod axes;
mod colorbar;
mod curve;
mod gaps;
mod grid;
mod plan;
mod stage;
mod surface;
mod survey;

pub use axes::add_axes;
pub use colorbar::colorbar;
pub use plan::Plot;

use crate::base::Fault;
use crate::base::geometry::Bounds;
use crate::model::Model;
use crate::scene::{Kind, Shape};
use crate::tessellate::Context;
use stage::Stage;
use survey::Survey;

/// A box round a curve, surface, solid of revolution or grid, in its own coordinates.
pub fn rough_bounds(shape: &Shape) -> Bounds {
    let bounds = survey(shape).bounds;
    match &shape.kind {
        Kind::Curve(curve) => bounds.grown(curve.tube.unwrap_or(0.0)),
        _ => bounds,
    }
}

fn survey(shape: &Shape) -> Survey {
    match &shape.kind {
        Kind::Curve(curve) => curve::survey(curve),
        Kind::Surface(surface) => surface::survey(surface),
        Kind::Revolve(revolve) => surface::revolve::survey(revolve),
        Kind::Grid { ranges, .. } => Survey::exact(grid::bounds(ranges)),
        _ => Survey::exact(Bounds::EMPTY),
    }
}

/// Adds a curve, surface, solid of revolution or grid, with its label.
pub fn add_shape(shape: &Shape, context: &Context, model: &mut Model) -> Result<(), Fault> {
    let stage = Stage::new(shape, context);
    match &shape.kind {
        Kind::Curve(curve) => curve::add(curve, &stage, model),
        Kind::Surface(surface) => surface::add(surface, &stage, model),
        Kind::Revolve(revolve) => surface::revolve::add(revolve, &stage, model),
        Kind::Grid { ranges, step } => grid::add(ranges, *step, &stage, model),
        _ => Ok(()),
    }
    .map_err(|fault| fault.at(shape.origin))
}
