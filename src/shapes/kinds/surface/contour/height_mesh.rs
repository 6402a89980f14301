//! Flat triangles with a value at each corner, which are small wherever a level line needs it.

use super::super::field::Field;
use super::super::function::{is_noisy, refined, sample};
use super::super::refine::Goal;
use super::super::{knots, on_unit_square, table};
use super::ground;
use super::interpolation::SmoothGrid;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::import::table::Heights;
use crate::scene::kind::{Contour, SurfaceSource};
use crate::shapes::sampling::fraction;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::sampling::subdivide::{Edge, subdivide};
use crate::shapes::sampling::survey::Survey;
use crate::shapes::{Instance, check_count};

/// The side of a first cell in pixels, and the fewest and most of them each way.
const CELL: f64 = 8.0;
const CELLS: (f64, f64) = (24.0, 200.0);
/// How far, in pixels, a level line may lie from the true one.
const TOLERANCE: f64 = 0.06;
/// Jumps are looked for as if the levels spanned about this many pixels.
const RELIEF: f64 = 256.0;
/// Values are taken this share of a range inside its ends, so that a level which is met all along
/// a side, as that of sin(x) is at pi, draws no border.
const INSET: f64 = 1e-9;
/// A value this share of the levels' span from one of them misses it only by rounding.
const ROUNDING: f64 = 1e-14;

pub struct HeightMesh {
    /// In the world.
    pub mesh: SampledMesh,
    pub values: Vec<f64>,
}

impl HeightMesh {
    pub fn new(
        contour: &Contour,
        survey: &Survey,
        levels: &[f64],
        instance: &Instance,
    ) -> Result<Self, Fault> {
        let pixel = instance.finest_pixel(&ground(survey.bounds));
        let span = Span::new(levels, &survey.bounds);
        let sheet = match &contour.source {
            SurfaceSource::Function { at, ranges, .. } => {
                let at = on_unit_square(at, *ranges);
                let at = |place: Vec2| {
                    let point = at(place.clamp(Vec2::splat(INSET), Vec2::splat(1.0 - INSET)));
                    point.with_z(span.held(point.z))
                };
                let per_unit =
                    [Vec3::X, Vec3::Y].map(|way| instance.place_vector(way).length() / pixel);
                let (mesh, is_smooth) = sampled(&at, contour.samples, survey, per_unit, &span)?;
                let mut sheet = Self::flattened(mesh, instance);
                if is_smooth {
                    sheet.follow(levels, pixel, |place| at(place).z);
                }
                sheet
            }
            SurfaceSource::Data(data) => {
                let heights = data.heights()?;
                let pixels = |it: Vec3| instance.place_vector(it.with_z(0.0)).length() / pixel;
                let (mesh, _) = table::mesh(heights, &|point| point, &pixels, 0.0)?;
                let mut sheet = Self::flattened(mesh, instance);
                if let Heights::Grid { xs, ys, heights } = heights {
                    let grid = SmoothGrid { xs, ys, heights };
                    sheet.mesh.on_rim.fill(false);
                    sheet.follow(levels, pixel, |place| grid.at(place));
                }
                sheet
            }
        };
        Ok(sheet.snapped(levels, ROUNDING * (span.high - span.low)))
    }

    /// From a mesh in the shape's own coordinates, with its values for heights.
    fn flattened(mut mesh: SampledMesh, instance: &Instance) -> Self {
        let values = mesh.positions.iter().map(|point| point.z).collect();
        mesh.positions.iter_mut().for_each(|point| *point = instance.place(point.with_z(0.0)));
        Self { mesh, values }
    }

    /// Edges along a hole or a jump stay whole, since their middles may lie on its other side.
    fn follow(&mut self, levels: &[f64], pixel: f64, value_at: impl Fn(Vec2) -> f64) {
        let misfits = |edge: &Edge| {
            let ([a, b, c], error) = (edge.values, edge.error());
            let next = levels.partition_point(|&level| level < a.min(b).min(c) - error);
            let is_near = levels.get(next).is_some_and(|&level| level <= a.max(b).max(c) + error);
            let is_on_border = edge.place.min_element() == 0.0 || edge.place.max_element() == 1.0;
            (is_on_border || !edge.is_on_rim)
                && (edge.is_long() || (is_near && error > TOLERANCE * edge.slope))
        };
        subdivide(&mut self.mesh, &mut self.values, pixel, |place, _| value_at(place), misfits);
    }

    fn snapped(mut self, levels: &[f64], within: f64) -> Self {
        for value in &mut self.values {
            let next = levels.get(levels.partition_point(|&level| level < *value - within));
            *value = next.copied().filter(|&level| level <= *value + within).unwrap_or(*value);
        }
        self
    }
}

/// The values that matter: those of the levels, and some way beyond.
struct Span {
    low: f64,
    high: f64,
}

impl Span {
    fn new(levels: &[f64], bounds: &Bounds) -> Self {
        let (low, high) = match *levels {
            [first, .., last] => (first, last),
            [only] => (only.min(bounds.min.z), only.max(bounds.max.z)),
            [] => (bounds.min.z, bounds.max.z),
        };
        let beyond = if high > low { high - low } else { 1.0 + low.abs() };
        Self { low: low - beyond, high: high + beyond }
    }

    /// Makes a plateau of a pole. What is no number stays so.
    fn held(&self, value: f64) -> f64 {
        value.clamp(self.low, self.high)
    }
}

/// The mesh in the shape's own coordinates, with a rim along its holes and jumps, and whether closer samples
/// would improve it. `per_unit` is the pixels in a unit of x and of y.
fn sampled(
    at: &(dyn Fn(Vec2) -> Vec3 + Sync),
    samples: Option<u32>,
    survey: &Survey,
    per_unit: [f64; 2],
    span: &Span,
) -> Result<(SampledMesh, bool), Fault> {
    let side = f64::from(samples.unwrap_or(0));
    check_count(2.0 * side * side, "use fewer `samples`")?;
    // Powers of two can be undone exactly.
    let scale = Vec2::from(per_unit).extend(3.0 * RELIEF / (span.high - span.low));
    let scale = scale.map(|factor| libm::exp2(libm::log2(factor).round()));
    let window = Bounds { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };
    let field = Field { at, to_world: Affine::from_scale(scale), window, pixel: 1.0 };
    let size = survey.bounds.size();
    let knots = [0, 1].map(|axis| {
        let cells = (size[axis] * per_unit[axis] / CELL).clamp(CELLS.0, CELLS.1) as usize;
        let cells = samples.map_or(cells.next_multiple_of(4), |count| count as usize - 1);
        let mut knots = (0..=cells).map(|at| fraction(at, cells)).collect();
        if samples.is_none() {
            knots::include(&mut knots, survey.landmarks.iter().map(|place| place[axis]));
        }
        knots
    });
    let (lattice, is_noisy) = (sample(&field, knots), is_noisy(&field));
    let mut mesh = match is_noisy {
        true => lattice.into_sheet().without_holes(),
        false => {
            refined(lattice, &field, Goal { view: None, has_creases: false, is_wild: false }).0
        }
    };
    mesh.positions.iter_mut().for_each(|point| *point /= scale);
    Ok((mesh, !is_noisy && samples.is_none()))
}
