//! A surface given by a function.

use std::sync::Arc;

use super::crowding::Crowding;
use super::field::{Field, JOIN, Join};
use super::knots::{self, Demand};
use super::lattice::Lattice;
use super::refine::{Goal, refine};
use super::{UNFILLED_LINES, creases, line_places, needs_grid, parts_between, pleats};
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::base::parallel::{map_runs, tabulate};
use crate::model::{FACET_TOLERANCE, TrueSurface};
use crate::scene::Interval;
use crate::scene::kind::{Surface, SurfaceSource};
use crate::shapes::sampling::markings::Markings;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::sampling::noise::{Extent, across, is_noise};
use crate::shapes::sampling::subdivide::is_speckled;
use crate::shapes::sampling::survey::Survey;
use crate::shapes::sampling::trim::trim;
use crate::shapes::true_surfaces::{FormulaSurface, Start};
use crate::shapes::values::formula_of;
use crate::shapes::{Instance, ModelBuilder, check_count};
use crate::view::Projection;

/// How far past what is kept a trimmed surface is followed towards a pole, as a share of its size.
const TRIM_MARGIN: f64 = 0.5;
const NOISE_SAMPLES: u32 = 31;
const SAMPLES_PER_THREAD: usize = 2_000;
/// A sample this many pixels out of line with its neighbours may stand beside a jump, or where
/// facets fit badly. A facet strays a quarter as far.
const ROUGH: f64 = 3.0 * FACET_TOLERANCE;
const ROUGH_WHEN_STATED: f64 = 1.5;
/// A lattice with fewer points than this has found little to follow, and is not searched for more.
const FEW_POINTS: usize = 5_000;
/// While more pairs of a wild surface's cells than this overlap, it keeps this share of its rows and
/// columns, down to the least.
const MOST_OVERLAPS: f64 = 4e7;
const THINNING: f64 = 0.75;
const LEAST_SHARE: f64 = 0.1;
/// Up to this many triangles, their distance from the true surface is measured, not estimated.
const MEASURED_TRIANGLES: usize = 4_000;

pub fn add(
    surface: &Surface,
    at: impl Fn(Vec2) -> Vec3 + Send + Sync + Clone + 'static,
    ranges: [Interval; 2],
    height_field: bool,
    instance: &Instance,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let lines = match needs_grid(surface, instance) {
        true => surface.samples.or(Some(UNFILLED_LINES)),
        false => surface.lines,
    };
    let side = f64::from(surface.samples.or(lines).unwrap_or(1)) - 1.0;
    check_count(2.0 * side * side, "use fewer `samples` or `lines`")?;
    let survey = super::survey(&surface.source);
    let (mut window, mut pixel) = (window(&survey, height_field, instance), survey.pixel(instance));
    if let Some(kept) = super::survey_of_kept(surface) {
        // A pole that is trimmed away must not cut short what is kept.
        let roomy = kept.bounds.grown(TRIM_MARGIN * kept.bounds.size().max_element());
        (window, pixel) = (window.union(roomy), kept.pixel(instance));
    }
    let field = Field { at: &at, to_world: instance.to_world, window, pixel };
    let joins = [0, 1].map(|axis| if height_field { Join::default() } else { field.join(axis) });
    let demands = [0, 1].map(|axis| Demand {
        line_parts: lines.map_or(1, |count| parts_between(count, joins[axis].wraps)),
        symmetric: joins[1 - axis].twisted,
    });
    let noisy = is_noisy(&field);
    let samples = surface.samples.or(noisy.then(|| lines.unwrap_or(0).max(NOISE_SAMPLES)));
    let view = samples.is_none().then_some(instance.context.projection);
    let (lattice, is_wild) = match samples {
        Some(count) => (
            sample(
                &field,
                [0, 1].map(|axis| {
                    let parts = parts_between(count, joins[axis].wraps);
                    let halves = demands[axis].symmetric && joins[axis].wraps;
                    knots::stated(parts.next_multiple_of(if halves { 2 } else { 1 }), demands[axis])
                }),
            ),
            false,
        ),
        None => fitted(&field, demands, &survey.landmarks, instance.context.projection),
    };
    // This quick look spares a smooth surface the search for creases along every edge.
    let has_creases =
        !noisy && lattice.uneven_edges().into_iter().any(|edge| field.meets_crease(edge));
    let (mut mesh, is_resolved) = match noisy {
        true => (lattice.into_sheet().without_holes(), false),
        false => refined(lattice, &field, Goal { view, has_creases, is_wild }),
    };
    if samples.is_none() && is_resolved && !has_creases {
        pleats::split(&mut mesh, &field, &instance.context.projection.camera);
    }
    mesh.fill_missing_normals();
    let variables = |on: Vec2, _| Vec3::new(ranges[0].at(on.x), ranges[1].at(on.y), 0.0);
    trim(&mut mesh, &surface.within, field.pixel, variables);
    if samples.is_some() && !noisy {
        mesh.slack = slack(&mesh, &field);
    }
    let markings = Markings {
        lines: [line_places(lines, joins[0].wraps)?, line_places(lines, joins[1].wraps)?],
        height_axis: 2,
        contours: surface.contours.clone(),
        is_height_variable: false,
        join: if height_field { has_creases.then_some(0.0) } else { Some(JOIN * field.pixel) },
        crosses_itself: !matches!(surface.source, SurfaceSource::Function { is_graph: true, .. }),
        is_height_field: height_field,
        may_be_coarse: samples.is_some(),
        surface: (!noisy)
            .then(|| true_surface(at.clone(), height_field.then_some(ranges), &mesh, &field)),
    };
    if samples.is_none() {
        follow_colors(&mut mesh, &field, instance);
    }
    markings.add(mesh, instance, model)?;
    Ok(())
}

pub fn is_noisy(field: &Field) -> bool {
    is_noise(&|t| field.point(across(t)), field.pixel, Extent::Surface)
}

/// Adds the vertices that colours need and the form does not.
fn follow_colors(mesh: &mut SampledMesh, field: &Field, instance: &Instance) {
    let Some(value_at) = formula_of(instance.shape) else { return };
    let place_at = |place: Vec2| instance.context.plot.place_in_map(value_at(place));
    if is_speckled(&|t| place_at(across(t)), Extent::Colors) {
        return;
    }
    mesh.follow_colors(&|place, _| value_at(place), field.pixel, instance);
}

/// `ground` has the ranges of x and y, if the surface is a height over them.
fn true_surface(
    at: impl Fn(Vec2) -> Vec3 + Send + Sync + 'static,
    ground: Option<[Interval; 2]>,
    mesh: &SampledMesh,
    field: &Field,
) -> Arc<dyn TrueSurface> {
    let to_world = field.to_world;
    let start = match ground {
        Some([x, y]) => {
            let size = Affine::from_scale(Vec3::new(x.end - x.start, y.end - y.start, 1.0));
            let from_unit_square =
                Affine::from_translation(Vec3::new(x.start, y.start, 0.0)) * size;
            Start::Below((to_world * from_unit_square).inverse())
        }
        None => Start::OnFacets {
            parameters: mesh.parameters.clone(),
            triangles: mesh.triangles.clone(),
        },
    };
    Arc::new(FormulaSurface::new(
        move |place| to_world.transform_point3(at(place)),
        start,
        field.pixel,
    ))
}

/// Cuts poles short, and spares the work on heights that the plot will clip anyway.
fn window(survey: &Survey, height_field: bool, instance: &Instance) -> Bounds {
    let mut window = survey.window(instance.frame().as_ref());
    if let (Some(frame), Some(clip), true) =
        (instance.frame(), instance.context.plot.clip, height_field)
    {
        let up = instance.to_world.matrix3.z_axis;
        if up.x == 0.0 && up.y == 0.0 && clip.size().z.is_finite() {
            let margin = 0.05 * frame.size().z;
            window.min.z = window.min.z.max(frame.min.z - margin);
            window.max.z = window.max.z.min(frame.max.z + margin);
        }
    }
    window
}

pub fn sample(field: &Field, knots: [Vec<f64>; 2]) -> Lattice {
    let [columns, rows] = &knots;
    let runs = map_runs(rows.len(), SAMPLES_PER_THREAD.div_ceil(columns.len()), |run| {
        let mut points = Vec::with_capacity(run.len() * columns.len());
        for &v in &rows[run] {
            points.extend(columns.iter().map(|&u| field.vertex(Vec2::new(u, v))));
        }
        points
    });
    Lattice { points: runs.concat(), knots }
}

/// As fine as the view needs, unless that piles up too many facets. Also says whether the surface is
/// wild.
fn fitted(
    field: &Field,
    demands: [Demand; 2],
    landmarks: &[Vec2],
    view: &Projection,
) -> (Lattice, bool) {
    let thinned = |share: f64| sample(field, knots::fitted(field, demands, landmarks, share));
    let overlaps =
        |lattice: &Lattice| Crowding::new(view, field.pixel).overlaps(lattice.diagonals());
    let (mut lattice, mut share) = (thinned(1.0), 1.0);
    let is_wild = lattice.points.len() > FEW_POINTS && lattice.is_aliased(field);
    while is_wild && share > LEAST_SHARE && overlaps(&lattice) > MOST_OVERLAPS {
        share *= THINNING;
        lattice = thinned(share);
    }
    (lattice, is_wild)
}

/// Also says whether the surface had no more detail than could be followed.
pub fn refined(lattice: Lattice, field: &Field, goal: Goal) -> (SampledMesh, bool) {
    let mut suspect =
        lattice.rough(if goal.view.is_some() { ROUGH } else { ROUGH_WHEN_STATED } * field.pixel);
    let mut mesh = lattice.into_sheet();
    // The two sides of a join must be split alike, and the rim has no neighbours to be judged by.
    suspect.iter_mut().zip(&mesh.on_rim).for_each(|(suspect, on_rim)| *suspect |= on_rim);
    for (suspect, &point) in suspect.iter_mut().zip(&mesh.positions) {
        *suspect |= goal.pixel_at(point, field) < field.pixel;
    }
    // Creases that crowd closer than facets can follow would only be scribble.
    let is_resolved = refine(&mut mesh, field, suspect, goal);
    if is_resolved && goal.has_creases {
        creases::cut(&mut mesh, field);
    }
    (mesh, is_resolved)
}

/// How far the true surface may lie from each triangle.
fn slack(mesh: &SampledMesh, field: &Field) -> Vec<f32> {
    let measured = |corners: [u32; 3]| {
        let corners = corners.map(|corner| corner as usize);
        let ([a, b, c], [u, v, w]) =
            (corners.map(|at| mesh.positions[at]), corners.map(|at| mesh.parameters[at]));
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let quarters = (0..=4).flat_map(|i| (0..=4 - i).map(move |j| (f64::from(i), f64::from(j))));
        let places = quarters.map(|(i, j)| u + (v - u) * (i / 4.0) + (w - u) * (j / 4.0));
        let points = places.filter_map(|place| field.point(place));
        // At a break, a sample may land on the far side.
        let reach = a.distance(b) + b.distance(c) + c.distance(a);
        points.map(|point| (point - a).dot(normal).abs()).fold(0.0, f64::max).min(reach)
    };
    let few = mesh.triangles.len() <= MEASURED_TRIANGLES;
    let slack = |at| if few { 1.25 * measured(at) } else { 1.6 * mesh.sag(at) };
    let count = mesh.triangles.len();
    tabulate(count, count > MEASURED_TRIANGLES / 8, |at| slack(mesh.triangles[at]) as f32)
}
