//! Turns a mesh into a body with its colours, borders, creases, grid lines, contours and label.

use std::sync::Arc;

use super::levels::level_lines;
use super::mesh::{Rims, SampledMesh};
use crate::base::color::{Color, Colormap};
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::base::round_numbers::{is_flat, multiples};
use crate::base::{Fault, parallel};
use crate::drawing::{Paint, Pen};
use crate::model::{Body, Coloring, Course, Hint, Look, PartId, TrueSurface};
use crate::scene::{Ink, Interval, Shade, Style};
use crate::shapes::{Instance, ModelBuilder, check_count};

/// The width of grid lines and contours beside that of borders.
const LINE_SCALE: f64 = 0.6;
/// A border or line that spans fewer pixels than this would be a speck.
const SPECK: f64 = 0.5;
/// Past this many, grid lines are worth a second thread.
const MANY_TRIANGLES: usize = 8_000;
/// A mesh shows its facets if one in twenty strays by this many pixels.
const COARSE: f64 = 2.0;
/// A contour this share of the range from a peak or a pit would be a speck.
const END_MARGIN: f64 = 1e-3;

#[derive(Default)]
pub struct Markings {
    /// The rising values of each parameter that get a grid line.
    pub lines: [Vec<f64>; 2],
    /// Which of the shape's own coordinates its colours and contours follow.
    pub height_axis: usize,
    pub contours: Option<u32>,
    pub colormap: Option<Colormap>,
    /// How close rim vertices must be to be joined, if the mesh may meet itself.
    pub join: Option<f64>,
    pub crosses_itself: bool,
    /// The samples were not chosen to fit the view.
    pub may_be_coarse: bool,
    pub surface: Option<Arc<dyn TrueSurface>>,
}

impl Markings {
    /// Adds the mesh, and returns the part that has its faces and borders.
    pub fn add(
        &self,
        mut mesh: SampledMesh,
        instance: &Instance,
        model: &mut ModelBuilder,
    ) -> Result<PartId, Fault> {
        // Lines come first. They reach a pole through triangles that welding drops.
        let mut lines = self.contour_lines(&mesh, instance)?;
        let heavy = !self.lines[0].is_empty() && mesh.triangles.len() > MANY_TRIANGLES;
        let along =
            |axis: usize| level_lines(&mesh, |at| mesh.parameters[at][axis], &self.lines[axis]);
        for grid_lines in parallel::map(vec![0, 1], heavy, along) {
            lines.extend(grid_lines?);
        }
        mesh.part_at_creases();
        let welds = mesh.weld(self.join);
        let mut look = instance.solid_look();
        let is_coarse = self.may_be_coarse && is_coarse(&mesh, instance);
        if look.shade == Shade::Auto && is_coarse {
            look.shade = Shade::Flat;
        }
        let colormap = self.colormap.filter(|_| look.fill.is_some());
        look.fill = colormap.map(Coloring::Mapped).or(look.fill);
        let values = match (colormap, instance.context.plot.colors) {
            (Some(_), Some(range)) => relative(&heights(&mesh, instance, self.height_axis), range),
            (Some(_), None) => vec![0.5; mesh.positions.len()],
            (None, _) => Vec::new(),
        };

        let line_look = (!lines.is_empty()).then(|| line_look(&look, &mesh, &values, instance));
        // The later part wins where a grid line runs along a border.
        let line_part = line_look.map(|look| model.add_part(instance.shape, look));
        let part = model.add_part(instance.shape, look);
        let Rims { borders, creases, sealed } = mesh.rims(&welds);
        for (part, lines) in
            line_part.into_iter().zip([lines]).chain([(part, borders), (part, creases)])
        {
            for line in lines.into_iter().filter(|line| !is_speck(line, instance)) {
                model.add_wire(part, line, Course::OnFacets);
            }
        }
        if !mesh.triangles.is_empty() {
            let closed = sealed && mesh.turn_outward(self.crosses_itself);
            if instance.shape.label.is_some() {
                model.add_anchors(instance.label(part, middle(&mesh, closed), Hint::Center));
            }
            let values = values.into_iter().map(|value| value.clamp(0.0, 1.0)).collect();
            // Facets that are plain to see are the shape.
            let surface = self.surface.clone().filter(|_| !is_coarse);
            let patches = mesh.into_patches(part, values, &welds, surface);
            model.add_body(Body {
                patches,
                closed,
                crosses_itself: self.crosses_itself,
                ..Body::default()
            });
        }
        Ok(part)
    }

    fn contour_lines(
        &self,
        mesh: &SampledMesh,
        instance: &Instance,
    ) -> Result<Vec<Vec<Vec3>>, Fault> {
        let Some(count) = self.contours.filter(|&count| count > 0) else { return Ok(Vec::new()) };
        check_count(f64::from(count), "use fewer `contours`")?;
        let heights = heights(mesh, instance, self.height_axis);
        let mut start = heights.iter().copied().fold(f64::INFINITY, f64::min);
        let mut end = heights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if let Some(frame) = instance.frame() {
            let axis = self.height_axis;
            (start, end) = (start.max(frame.min[axis]), end.min(frame.max[axis]));
        }
        if is_flat(start, end) {
            return Ok(Vec::new());
        }
        let range = Interval { start, end };
        let (heights, levels) = (relative(&heights, range), contour_levels(range, count));
        level_lines(mesh, |at| heights[at], &relative(&levels, range))
    }
}

/// Each vertex's height in the shape's own coordinates.
fn heights(mesh: &SampledMesh, instance: &Instance, axis: usize) -> Vec<f64> {
    let from_world = instance.to_world.inverse();
    mesh.positions.iter().map(|&point| from_world.transform_point3(point)[axis]).collect()
}

/// Places within a range, rounded a little so that a plateau is exactly level.
fn relative(heights: &[f64], range: Interval) -> Vec<f64> {
    const GRAINS: f64 = (1u64 << 30) as f64;
    let scale = GRAINS / (range.end - range.start);
    heights.iter().map(|height| ((height - range.start) * scale).round() / GRAINS).collect()
}

/// The round values strictly within a range whose number is nearest to `count`.
fn contour_levels(Interval { start, end }: Interval, count: u32) -> Vec<f64> {
    let margin = (end - start) * END_MARGIN;
    let levels = |step: f64| multiples(step, start + margin, end - margin);
    let even = (end - start) / (f64::from(count) + 1.0);
    let decade = libm::pow(10.0, libm::floor(libm::log10(even)));
    let steps = [10.0, 5.0, 2.0, 1.0, 2.5, 0.5].map(|digit| digit * decade);
    let miss = |&step: &f64| match levels(step).count() {
        0 => usize::MAX,
        found => found.abs_diff(count as usize),
    };
    steps.into_iter().min_by_key(miss).into_iter().flat_map(levels).collect()
}

/// Whether the facets are too far from any smooth surface to be lit and outlined as one.
fn is_coarse(mesh: &SampledMesh, instance: &Instance) -> bool {
    let strays = |corners: &&[u32; 3]| {
        let pixel = instance.context.projection.pixel_size(mesh.positions[corners[0] as usize]);
        mesh.sag(**corners) > COARSE * pixel
    };
    let some = mesh.triangles.iter().step_by(mesh.triangles.len() / 2000 * 2 + 1);
    20 * some.clone().filter(strays).count() > some.count()
}

fn is_speck(line: &[Vec3], instance: &Instance) -> bool {
    let reach = SPECK * instance.context.projection.pixel_size(line[0]);
    line.iter().all(|point| point.distance(line[0]) < reach)
}

/// The centre of a solid, or the vertex of a surface nearest the middle of its parameters.
fn middle(mesh: &SampledMesh, closed: bool) -> Vec3 {
    let used = mesh.triangles.iter().flatten().map(|&corner| corner as usize);
    if closed {
        return Bounds::of(used.map(|at| mesh.positions[at])).center();
    }
    let off_center = |&at: &usize| mesh.parameters[at].distance_squared(Vec2::splat(0.5));
    let nearest = used.min_by(|a, b| off_center(a).total_cmp(&off_center(b)));
    nearest.map_or(Vec3::ZERO, |at| mesh.positions[at])
}

/// Thinner than the borders, and softer unless the author named their colour. They were asked for,
/// so `stroke=none` leaves them.
fn line_look(look: &Look, mesh: &SampledMesh, values: &[f64], instance: &Instance) -> Look {
    let style = &instance.shape.style;
    let stroke = style.stroke.filter(|&ink| ink != Ink::None);
    let pen =
        Look::of_solid(&Style { stroke, ..Style::clone(style) }, instance.context.palette).pen;
    let pen = pen.map(|pen| {
        let pen = Pen { width: pen.width * LINE_SCALE, ..pen };
        match look.fill {
            Some(Coloring::Plain(fill)) if stroke.is_none() => {
                let faces = instance.context.palette.background.mix(fill, look.opacity);
                Pen { paint: faces.mix(ink_over(faces, pen.paint), 0.55), ..pen }
            }
            Some(Coloring::Mapped(colormap)) if stroke.is_none() => {
                let ink = ink_over_map(colormap, mesh, values);
                Pen { paint: Paint::fixed(ink), opacity: 0.45, ..pen }
            }
            _ => pen,
        }
    });
    Look { fill: None, occludes: false, recedes: true, pen, ..look.clone() }
}

/// `ink`, or white where that would be lost on the faces.
fn ink_over(faces: Paint, ink: Paint) -> Paint {
    let readable =
        |face: Color, ink: Color| if ink.contrast(face) < 2.0 { Color::WHITE } else { ink };
    Paint { light: readable(faces.light, ink.light), dark: readable(faces.dark, ink.dark) }
}

/// Black, unless much of the surface is too dark for it and more so than is too pale for white.
fn ink_over_map(colormap: Colormap, mesh: &SampledMesh, values: &[f64]) -> Color {
    let some = mesh.triangles.iter().step_by(mesh.triangles.len().div_ceil(199).max(1));
    let colors: Vec<Color> =
        some.map(|corners| colormap.at(values[corners[0] as usize].clamp(0.0, 1.0))).collect();
    let lost = |ink: Color, least: f64| colors.iter().filter(|c| c.contrast(ink) < least).count();
    if lost(Color::BLACK, 2.6) > lost(Color::WHITE, 1.8) { Color::WHITE } else { Color::BLACK }
}
