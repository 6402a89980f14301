//! Turns a mesh into a body with its colours, borders, creases, grid lines, contours and label.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::levels::{OnEdge, level_lines, level_values};
use super::mesh::{Rims, SampledMesh};
use super::solid::ValueAt;
use super::survey::cropped;
use crate::base::color::Color;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::base::round_numbers::is_flat;
use crate::base::{Fault, parallel};
use crate::drawing::{Paint, Pen};
use crate::model::{Body, Coloring, Course, FACET_TOLERANCE, Hint, Look, PartId, TrueSurface};
use crate::scene::{Heads, Ink, Interval, Levels, Shade, Style, Values};
use crate::shapes::build::{Tinted, TintedLines};
use crate::shapes::values::{colormap_of, ends, formula_of, place_in};
use crate::shapes::{Instance, ModelBuilder};

/// The width of grid lines and contours beside that of borders.
pub const LINE_SCALE: f64 = 0.6;
/// A border or line that spans fewer pixels than this would be a speck.
const SPECK: f64 = 0.5;
/// Past this many, grid lines are worth a second thread.
const MANY_TRIANGLES: usize = 8_000;
/// A mesh shows its facets if one in twenty strays by this many pixels.
const COARSE: f64 = 2.0;
/// How many vertices a thread finds the values of at a time.
const VALUES_PER_THREAD: usize = 5_000;

#[derive(Default)]
pub struct Markings {
    /// The rising values of each parameter that get a grid line.
    pub lines: [Vec<f64>; 2],
    /// Which of the shape's own coordinates its colours and contours follow.
    pub height_axis: usize,
    pub contours: Option<Levels>,
    /// The height, and not the mesh's parameters, is the variable of a formula for its values.
    pub is_height_variable: bool,
    /// How close rim vertices must be to be joined, if the mesh may meet itself.
    pub join: Option<f64>,
    pub crosses_itself: bool,
    pub is_height_field: bool,
    /// The samples were not chosen to fit the view.
    pub may_be_coarse: bool,
    pub surface: Option<Arc<dyn TrueSurface>>,
}

impl Markings {
    /// Adds the mesh, and returns the part that has its faces and borders.
    pub fn add(
        &self,
        mesh: SampledMesh,
        instance: &Instance,
        model: &mut ModelBuilder,
    ) -> Result<PartId, Fault> {
        self.add_valued(mesh, None, instance, model)
    }

    /// Adds a mesh that may have flat faces, and values that are not those of its two parameters.
    pub fn add_solid(
        &self,
        mut mesh: SampledMesh,
        value_at: Option<ValueAt>,
        pixel: f64,
        instance: &Instance,
        model: &mut ModelBuilder,
    ) -> Result<(), Fault> {
        let value_at = value_at.filter(|_| matches!(instance.shape.values, Some(Values::Heights)));
        value_at.into_iter().for_each(|value_at| mesh.follow_colors(value_at, pixel, instance));
        mesh.find_caps();
        self.add_valued(mesh, value_at, instance, model).map(drop)
    }

    fn add_valued(
        &self,
        mut mesh: SampledMesh,
        value_at: Option<ValueAt>,
        instance: &Instance,
        model: &mut ModelBuilder,
    ) -> Result<PartId, Fault> {
        let mut values = self.values(&mesh, 0, value_at, instance);
        // Lines come first. They reach a pole through triangles that welding drops.
        let mut lines = self.contour_lines(&mesh, &values, value_at.is_none(), instance)?;
        let heavy = !self.lines[0].is_empty() && mesh.triangles.len() > MANY_TRIANGLES;
        let along = |axis: usize| {
            let point = |_, on| tinted(on, &mesh, &values);
            level_lines(&mesh, |at| mesh.parameters[at][axis], &self.lines[axis], point)
        };
        for grid_lines in parallel::map(vec![0, 1], heavy, along) {
            lines.extend(grid_lines?);
        }
        mesh.part_at_creases();
        values.extend(self.values(&mesh, values.len(), value_at, instance));
        let mut welds = mesh.weld(self.join);
        welds.part_where_unlike(&values);
        let mut look = instance.solid_look();
        let is_coarse = self.may_be_coarse && is_coarse(&mesh, instance);
        if look.shade == Shade::Auto && is_coarse {
            look.shade = Shade::Flat;
        }
        let colormap = colormap_of(instance.shape).filter(|_| !values.is_empty());
        let tinted_lines = TintedLines::new(instance, Look { recedes: true, ..look.clone() })
            .filter(|_| colormap.is_some() && look.fill.is_none());
        look.fill = look.fill.map(|fill| colormap.map_or(fill, Coloring::Mapped));
        if tinted_lines.is_some() && !look.occludes && !lines.is_empty() {
            // An outline has no one value, and among lines that do it would be taken for one.
            look.pen = None;
        }

        let line_look = (!lines.is_empty()).then(|| line_look(&look, &mesh, &values, instance));
        // The later part wins where a grid line runs along a border.
        let line_part = line_look.map(|look| model.add_part(instance.shape, look));
        let part = model.add_part(instance.shape, look);
        let Rims { borders, creases, sealed } = mesh.rims(&welds);
        let rims = borders.into_iter().chain(creases);
        let rims = rims.filter(|rim| !is_speck(rim.iter().copied(), instance));
        lines.retain(|line| !is_speck(line.iter().map(|at| at.0), instance));
        let first_wire = model.model.wires.len();
        if let Some(mut tinted_lines) = tinted_lines {
            for line in lines.into_iter().chain(with_values(rims, &mesh, &values)) {
                tinted_lines.add(&line, Course::OnFacets, Heads::NONE, model)?;
            }
        } else {
            for (line, part) in lines.into_iter().zip(line_part.into_iter().cycle()) {
                model.add_wire(part, line.into_iter().map(|at| at.0).collect(), Course::OnFacets);
            }
            rims.for_each(|rim| model.add_wire(part, rim, Course::OnFacets));
        }
        if !mesh.triangles.is_empty() {
            let closed = sealed && mesh.turn_outward(self.crosses_itself);
            let is_on_sheet = !closed && model.model.look(part).is_opaque();
            model.model.wires[first_wire..].iter_mut().for_each(|it| it.is_on_sheet = is_on_sheet);
            if instance.shape.label.is_some() {
                model.add_anchors(instance.label(part, middle(&mesh, closed), Hint::Center));
            }
            // Facets that are plain to see are the shape. So are a draft's, since asking the formula
            // where surfaces meet would be half of its work, unless engraving must follow it.
            let is_rough = instance.context.is_draft() && model.model().part(part).axes.is_none();
            let surface = self.surface.clone().filter(|_| !is_coarse && !is_rough);
            if is_rough && mesh.slack.is_empty() {
                // A curve that lies in the surface is then not hidden by its facets.
                let pixel = instance.context.projection.pixel_size(mesh.positions[0]);
                let slack = FACET_TOLERANCE * instance.context.coarseness * pixel;
                mesh.slack = vec![slack as f32; mesh.triangles.len()];
            }
            let patches = mesh.into_patches(part, values, &welds, surface);
            model.add_body(Body {
                patches,
                closed,
                crosses_itself: self.crosses_itself,
                is_height_field: self.is_height_field,
                ..Body::default()
            });
        }
        Ok(part)
    }

    /// The places in the colour map of the vertices from `first` on, if its colour varies.
    fn values(
        &self,
        mesh: &SampledMesh,
        first: usize,
        value_at: Option<ValueAt>,
        instance: &Instance,
    ) -> Vec<f64> {
        let heights = || heights(&mesh.positions[first..], instance, self.height_axis);
        let values = match (&instance.shape.values, formula_of(instance.shape)) {
            _ if let Some(value_at) = value_at => {
                let vertices = mesh.parameters.iter().zip(&mesh.positions).skip(first);
                vertices.map(|(&place, &point)| value_at(place, point)).collect()
            }
            (Some(Values::Heights), _) => heights(),
            (Some(Values::Formula { at, .. }), _) if self.is_height_variable => {
                heights().into_iter().map(|height| at(Vec2::splat(height))).collect()
            }
            (_, Some(value_at)) => {
                let places = &mesh.parameters[first..];
                let run = |run: Range<usize>| {
                    places[run].iter().map(|&place| value_at(place)).collect::<Vec<_>>()
                };
                parallel::map_runs(places.len(), VALUES_PER_THREAD, run).concat()
            }
            _ => Vec::new(),
        };
        values.into_iter().map(|value| instance.context.plot.bounded_place(value)).collect()
    }

    fn contour_lines(
        &self,
        mesh: &SampledMesh,
        values: &[f64],
        may_be_heights: bool,
        instance: &Instance,
    ) -> Result<Vec<Vec<Tinted>>, Fault> {
        let Some(contours) = &self.contours else { return Ok(Vec::new()) };
        let heights = heights(&mesh.positions, instance, self.height_axis);
        let (mut start, mut end) = ends(&heights);
        if let Some(frame) = instance.frame() {
            let shown = cropped(Bounds { min: Vec3::splat(start), max: Vec3::splat(end) }, &frame);
            (start, end) = (shown.min[self.height_axis], shown.max[self.height_axis]);
        }
        if is_flat(start, end) {
            return Ok(Vec::new());
        }
        let (range, levels) = (Interval { start, end }, level_values(contours, (start, end)));
        let relative = |all: &[f64]| all.iter().map(|&it| place_in(range, it)).collect::<Vec<_>>();
        let (heights, places) = (relative(&heights), relative(&levels));
        let point = |place: f64, on: OnEdge| match instance.shape.values {
            // A level on the boundary of two bands must not flicker between them.
            Some(Values::Heights) if may_be_heights => {
                let level = levels[places.partition_point(|&other| other < place)];
                (on.point(mesh), instance.context.plot.bounded_place(level))
            }
            _ => tinted(on, mesh, values),
        };
        level_lines(mesh, |at| heights[at], &places, point)
    }
}

fn tinted(on: OnEdge, mesh: &SampledMesh, values: &[f64]) -> Tinted {
    (on.point(mesh), if values.is_empty() { 0.0 } else { on.value(values) })
}

/// For lines that run from vertex to vertex of the rim.
fn with_values(
    rims: impl Iterator<Item = Vec<Vec3>>,
    mesh: &SampledMesh,
    values: &[f64],
) -> impl Iterator<Item = Vec<Tinted>> {
    let key = |point: Vec3| (point + 0.0).to_array().map(f64::to_bits);
    let on_rim = (0..values.len()).filter(|&at| mesh.on_rim[at]);
    let known: FxHashMap<_, _> = on_rim.map(|at| (key(mesh.positions[at]), values[at])).collect();
    rims.map(move |rim| {
        rim.into_iter().map(|at| (at, known.get(&key(at)).copied().unwrap_or(0.0))).collect()
    })
}

/// The heights of world points in the shape's own coordinates.
pub fn heights(points: &[Vec3], instance: &Instance, axis: usize) -> Vec<f64> {
    let from_world = instance.to_world.inverse();
    points.iter().map(|&point| from_world.transform_point3(point)[axis]).collect()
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

pub fn is_speck(mut line: impl Iterator<Item = Vec3>, instance: &Instance) -> bool {
    let Some(first) = line.next() else { return true };
    let reach = SPECK * instance.context.projection.pixel_size(first);
    line.all(|point| point.distance(first) < reach)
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
    let style = &*instance.style();
    let stroke = style.stroke.filter(|&ink| ink != Ink::None);
    let pen =
        Look::of_solid(&Style { stroke, ..Style::clone(style) }, instance.context.palette).pen;
    let pen = pen.map(|pen| {
        let pen = Pen { width: pen.width * LINE_SCALE, ..pen };
        match &look.fill {
            &Some(Coloring::Plain(fill)) if stroke.is_none() => {
                let faces = instance.context.palette.background.mix(fill, look.opacity);
                Pen { paint: faces.mix(ink_over(faces, pen.paint), 0.55), ..pen }
            }
            Some(Coloring::Mapped(colormap)) if stroke.is_none() => {
                let some = mesh.triangles.iter().step_by(mesh.triangles.len().div_ceil(199).max(1));
                let colors = some.map(|corners| colormap.at(values[corners[0] as usize]));
                pen_over_map(pen, &colors.collect::<Vec<_>>())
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

/// A soft black, unless many of the `colors` beneath are too dark for it, and more than are too pale
/// for white.
pub fn pen_over_map(pen: Pen, colors: &[Color]) -> Pen {
    let lost = |ink: Color, least: f64| colors.iter().filter(|c| c.contrast(ink) < least).count();
    let is_dark = lost(Color::BLACK, 2.6) > lost(Color::WHITE, 1.8);
    Pen {
        paint: Paint::fixed(if is_dark { Color::WHITE } else { Color::BLACK }),
        opacity: 0.45,
        ..pen
    }
}
