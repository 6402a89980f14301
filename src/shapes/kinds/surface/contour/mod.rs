//! `contour`: a surface's level lines, and the bands between them, laid in the plane z = 0 or raised.

mod height_mesh;
mod interpolation;
mod labels;
mod terraces;

use std::sync::Arc;

use super::{check, survey};
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::model::{Body, Coloring, Course, Hint, Look, Patch, Steps};
use crate::scene::kind::Contour;
use crate::scene::{Heads, Ink, Levels, Shade, Style, Values};
use crate::shapes::build::{ShapeBuilder, TintedLines};
use crate::shapes::sampling::levels::{level_lines, level_values};
use crate::shapes::sampling::markings::{LINE_SCALE, is_speck, pen_over_map};
use crate::shapes::sampling::mesh::compacted;
use crate::shapes::values::colormap_of;
use crate::shapes::{Drawable, Instance, MappedValues, ModelBuilder, Traits};
use height_mesh::HeightMesh;

impl Drawable for Contour {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let bounds = survey(&self.source).bounds;
        let Some(height) = self.raised.as_ref().filter(|_| !bounds.is_empty()) else {
            return ground(bounds).transformed(transform);
        };
        let range = (bounds.min.z, bounds.max.z);
        let values = band_ends(&level_values(&self.levels, range), range).into_iter();
        let heights = values.map(|value| height(value.clamp(range.0, range.1)));
        let corners = heights.flat_map(|z| [bounds.min.with_z(z), bounds.max.with_z(z)]);
        Bounds::of(corners.filter(|corner| corner.is_finite())).transformed(transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits { heights: Some(self), sized_in_pixels: self.is_labelled, ..Traits::PLAIN }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let (instance, model) = (&builder.instance, &mut *builder.world);
        check(&self.source)?;
        let survey = survey(&self.source);
        if survey.bounds.is_empty() {
            return Ok(());
        }
        let range = (survey.bounds.min.z, survey.bounds.max.z);
        let levels = level_values(&self.levels, range);
        let sheet = HeightMesh::new(self, &survey, &levels, instance)?;
        let mut lines = level_lines(
            &sheet.mesh,
            |at| sheet.values[at],
            &levels,
            |level, on| (on.point(&sheet.mesh), level),
        )?;
        lines.retain(|line| !is_speck(line.iter().map(|at| at.0), instance));

        let style = instance.style();
        let style = Style { width: style.width.or(Some(Style::EDGE_WIDTH)), ..style.into_owned() };
        let mut look = Look::of_line(&style, instance.context.palette);
        let is_mapped = matches!(instance.shape.values, Some(Values::Heights));
        let is_filled = is_mapped && style.wire != Some(true) && style.fill != Some(Ink::None);
        let lifts = self.raised.as_ref().map(|height| {
            let lift =
                |value: f64| instance.place_vector(Vec3::Z * height(value.clamp(range.0, range.1)));
            let ends: Vec<Vec3> = band_ends(&levels, range).into_iter().map(lift).collect();
            match is_filled {
                true => ends.windows(2).map(|ends| ends[0].midpoint(ends[1])).collect(),
                false => ends,
            }
        });
        if is_filled {
            look = add_bands(sheet, &levels, range, lifts.as_deref(), instance, model);
        }
        let mut lower_rims = Vec::new();
        if let Some(lifts) = &lifts {
            // Between bands that lie apart, a line is the rim of both.
            if is_filled {
                lower_rims = lifted(&lines, &levels, lifts);
            }
            lines = lifted(&lines, &levels, &lifts[1..]);
        }
        let mut tinted =
            TintedLines::new(instance, look.clone()).filter(|_| is_mapped && !is_filled);
        let part = model.add_part(instance.shape, look);
        if self.is_labelled {
            labels::add(&lines, ground(survey.bounds), instance, model);
        }
        let middle = instance.place(ground(survey.bounds).center());
        model.add_anchors(instance.label(part, middle, Hint::Center));
        for line in lines.into_iter().chain(lower_rims) {
            let (place, points) =
                (instance.context.plot.place_in_map(line[0].1), line.iter().map(|at| at.0));
            match &mut tinted {
                Some(tinted) => {
                    let line: Vec<_> = points.map(|point| (point, place)).collect();
                    tinted.add(&line, Course::OnFacets, Heads::NONE, model)?;
                }
                None => model.add_wire(part, points.collect(), Course::OnFacets),
            }
        }
        Ok(())
    }
}

impl MappedValues for Contour {
    /// Levels that the author lists are what the colours must tell apart.
    fn range_within(&self, _: Option<&Bounds>) -> (f64, f64) {
        if let Levels::At(levels) = &self.levels
            && let [first, .., last] = levels[..]
        {
            return (first, last);
        }
        let Bounds { min, max } = survey(&self.source).bounds;
        (min.z, max.z)
    }
}

fn ground(bounds: Bounds) -> Bounds {
    if bounds.is_empty() {
        return bounds;
    }
    Bounds { min: bounds.min.with_z(0.0), max: bounds.max.with_z(0.0) }
}

/// Moves each line by the lift of its level. A log axis has none for a level that it leaves out.
fn lifted(lines: &[Vec<(Vec3, f64)>], levels: &[f64], lifts: &[Vec3]) -> Vec<Vec<(Vec3, f64)>> {
    let moved = lines.iter().filter_map(|line| {
        let lift = lifts[levels.partition_point(|&level| level < line[0].1)];
        lift.is_finite().then(|| line.iter().map(|&(point, level)| (point + lift, level)).collect())
    });
    moved.collect()
}

/// The levels, between the least and the greatest value of all.
fn band_ends(levels: &[f64], (low, high): (f64, f64)) -> Vec<f64> {
    let inner = levels.iter().copied();
    let first = inner.clone().fold(low, f64::min);
    [first].into_iter().chain(inner.clone()).chain([inner.fold(high, f64::max)]).collect()
}

/// Gives each band the key's colour for its middle, and moves it by its lift if there are any. Returns
/// the look of the lines between them.
fn add_bands(
    sheet: HeightMesh,
    levels: &[f64],
    range: (f64, f64),
    lifts: Option<&[Vec3]>,
    instance: &Instance,
    model: &mut ModelBuilder,
) -> Look {
    let (plot, style) = (instance.context.plot, &instance.shape.style);
    let map = colormap_of(instance.shape).unwrap_or_default();
    let middles: Vec<f64> =
        band_ends(levels, range).windows(2).map(|ends| ends[0].midpoint(ends[1])).collect();
    let colors: Vec<_> = middles.iter().map(|&middle| map.band(plot.band_of(middle))).collect();

    let opaque = Style { opacity: None, ..Style::clone(style) };
    let mut lines = Look { recedes: true, ..Look::of_line(&opaque, instance.context.palette) };
    if let Some(pen) = &mut lines.pen {
        pen.width = style.width.unwrap_or(LINE_SCALE * Style::EDGE_WIDTH);
        if style.stroke.is_none() && style.color.is_none() {
            *pen = pen_over_map(pen.clone(), &colors);
        }
    }
    let look = Look {
        fill: Some(Coloring::Stepped(Arc::new(Steps { levels: levels.to_vec(), colors }))),
        opacity: style.opacity.unwrap_or(Style::OPACITY),
        shade: Shade::None,
        occludes: true,
        pen: None,
        hatch: None,
        ..instance.line_look()
    };
    let part = model.add_part(instance.shape, look);
    let patches = match lifts {
        Some(lifts) => {
            let bands = terraces::cut(&sheet, levels, part).into_iter().zip(lifts).zip(middles);
            let raised = bands.filter(|((_, lift), _)| lift.is_finite());
            let raised = raised.map(|((mut patch, &lift), middle)| {
                patch.positions.iter_mut().for_each(|point| *point += lift);
                Patch { values: vec![middle; patch.positions.len()], ..patch }
            });
            raised.collect()
        }
        None => {
            let HeightMesh { mesh, values } = sheet;
            vec![Patch { values, ..Patch::new(part, mesh.positions, mesh.triangles) }]
        }
    };
    for patch in patches.into_iter().filter(|patch| !patch.triangles.is_empty()) {
        let patch = compacted(patch, |vertex| vertex);
        model.add_body(Body { patches: vec![patch], ..Body::default() });
    }
    lines
}
