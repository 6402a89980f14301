//! `surface`: from a function or a table to a mesh of samples.

mod contour;
mod creases;
mod crowding;
mod field;
mod function;
mod kinks;
mod knots;
mod lattice;
mod pleats;
mod refine;
mod table;
mod thin;

use std::sync::Arc;

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::import::table::Heights;
use crate::scene::Interval;
use crate::scene::kind::{Sampler, Surface, SurfaceSource};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::sampling::survey::Survey;
use crate::shapes::sampling::{fraction, line_places, parts_between};
use crate::shapes::{Drawable, Instance, MappedValues, Traits};

/// How many grid lines each way show a surface that nothing else would.
const UNFILLED_LINES: u32 = 31;

impl Drawable for Surface {
    fn bounds(&self, transform: &Affine) -> Bounds {
        survey_of_kept(self).unwrap_or_else(|| survey(&self.source)).bounds.transformed(transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits { heights: Some(self), ..Traits::PLAIN }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let (instance, model) = (&builder.instance, &mut *builder.world);
        check(&self.source)?;
        match &self.source {
            SurfaceSource::Function { at, ranges, height_field, .. } => function::add(
                self,
                on_unit_square(at, *ranges),
                *ranges,
                *height_field,
                instance,
                model,
            ),
            SurfaceSource::Data(data) => table::add(self, data.heights()?, instance, model),
        }
    }
}

impl MappedValues for Surface {
    fn range_within(&self, frame: Option<&Bounds>) -> (f64, f64) {
        let shown =
            survey_of_kept(self).unwrap_or_else(|| survey(&self.source)).shown_within(frame);
        (shown.min.z, shown.max.z)
    }
}

fn check(source: &SurfaceSource) -> Result<(), Fault> {
    match source {
        SurfaceSource::Function { ranges, .. } => {
            ranges.iter().try_for_each(|it| it.check_length())
        }
        SurfaceSource::Data(table) => table.heights().map(drop),
    }
}

fn survey(source: &SurfaceSource) -> Survey {
    match source {
        SurfaceSource::Function { at, ranges, height_field, .. } => {
            Survey::of_surface(on_unit_square(at, *ranges), if *height_field { 2..3 } else { 0..3 })
        }
        // A bad table is reported when the surface is added.
        SurfaceSource::Data(table) => {
            Survey::exact(table.heights().map_or(Bounds::EMPTY, Heights::bounds))
        }
    }
}

/// That of what `where=` keeps, if it trims the surface and any of that is found.
fn survey_of_kept(surface: &Surface) -> Option<Survey> {
    let SurfaceSource::Function { ref at, ranges, height_field, is_graph } = surface.source else {
        return None;
    };
    let (whole, within) = (at.clone(), surface.within.clone());
    within.levels.first()?;
    let at =
        Arc::new(move |at: Vec2| if within.holds(at.extend(0.0)) { whole(at) } else { Vec3::NAN });
    let kept = survey(&SurfaceSource::Function { at, ranges, height_field, is_graph });
    (!kept.bounds.is_empty()).then_some(kept)
}

fn on_unit_square(
    at: &Sampler<Vec2, Vec3>,
    [first, second]: [Interval; 2],
) -> impl Fn(Vec2) -> Vec3 + Send + Sync + Clone + use<> {
    let at = at.clone();
    move |place| at(Vec2::new(first.at(place.x), second.at(place.y)))
}

/// Whether the surface has no fill and asks for no lines, so that it gets a grid to show its shape.
fn needs_grid(surface: &Surface, instance: &Instance) -> bool {
    surface.lines.is_none() && surface.contours.is_none() && instance.solid_look().fill.is_none()
}
