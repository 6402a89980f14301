//! Surfaces and solids of revolution: from a function or a table to a sheet of triangles, and from
//! there to a body with its borders, grid lines and contours.

mod dress;
mod field;
mod function;
mod knots;
mod lattice;
mod levels;
mod refine;
pub mod revolve;
mod sheet;
mod table;
pub mod tube;

use super::stage::{Stage, along};
use super::survey::Survey;
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::import::table::Heights;
use crate::model::Model;
use crate::scene::{Interval, Sampler, Surface, SurfaceSource};

/// How many grid lines each way show a surface that nothing else would.
const UNFILLED_LINES: u32 = 31;

pub fn survey(surface: &Surface) -> Survey {
    match &surface.source {
        SurfaceSource::Function { at, ranges, height_field } => {
            Survey::of_surface(on_unit_square(at, *ranges), if *height_field { 2..3 } else { 0..3 })
        }
        // A bad table is reported when the surface is added.
        SurfaceSource::Data(table) => {
            Survey::exact(table.heights().map_or(Bounds::EMPTY, Heights::bounds))
        }
    }
}

pub fn add(surface: &Surface, stage: &Stage, model: &mut Model) -> Result<(), Fault> {
    match &surface.source {
        SurfaceSource::Function { at, ranges, height_field } => {
            ranges.iter().copied().try_for_each(super::stage::check_range)?;
            function::add(surface, &on_unit_square(at, *ranges), *height_field, stage, model)
        }
        SurfaceSource::Data(data) => table::add(surface, data.heights()?, stage, model),
    }
}

fn on_unit_square(
    at: &Sampler<Vec2, Vec3>,
    [first, second]: [Interval; 2],
) -> impl Fn(Vec2) -> Vec3 + Sync {
    move |place| at(Vec2::new(along(first, place.x), along(second, place.y)))
}

/// Whether the surface has no fill and asks for no lines, so that it gets a grid to show its shape.
fn needs_grid(surface: &Surface, stage: &Stage) -> bool {
    surface.lines.is_none() && surface.contours.is_none() && stage.solid_look().coat.is_none()
}

/// The `index`th of the places that divide 0..1 evenly. Equal fractions give equal numbers.
fn fraction(index: usize, parts: usize) -> f64 {
    index as f64 / parts as f64
}

/// Into how many parts `count` lines or samples divide a range. A range that ends where it began
/// has no separate last one.
fn parts_between(count: u32, wraps: bool) -> usize {
    (count as usize).saturating_sub(usize::from(!wraps)).max(1)
}

/// Where grid lines run, leaving out the borders.
fn line_places(count: Option<u32>, wraps: bool) -> Result<Vec<f64>, Fault> {
    let count = count.unwrap_or(0);
    super::stage::check_count(f64::from(count), "use fewer `lines`")?;
    let parts = parts_between(count, wraps);
    let end = if wraps && count > 0 { parts + 1 } else { parts };
    Ok((1..end).map(|index| fraction(index, parts)).collect())
}
