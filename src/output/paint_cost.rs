//! Refuses, before any of it is painted, a raster that would take too long to paint.

use super::outline::{Step, for_each_step};
use super::raster::Raster;
use crate::base::Fault;
use crate::base::geometry::{Path, Vec2};
use crate::base::limits::PAINTED_PIXELS;
use crate::drawing::{Drawing, Mark};

/// What each of these costs, in pixels painted. They bound a rasteriser's memory too.
const PIXEL_OF_EDGE: f64 = 8.0;
const SEGMENT: f64 = 200.0;
const DASH: f64 = 1500.0;

pub fn check(drawing: &Drawing, raster: Raster) -> Result<(), Fault> {
    let total: f64 = drawing.items.iter().map(|item| cost(&item.mark, raster)).sum();
    if total <= PAINTED_PIXELS as f64 {
        return Ok(());
    }
    let millions = PAINTED_PIXELS / 1_000_000;
    Err(Fault::new(format!("the picture is past the limit of {millions} million painted pixels"))
        .hint("wide lines, large dots, fine dashes and layers of translucent faces cost the most")
        .hint("lower the zoom or the canvas's size, or write SVG or PDF"))
}

fn cost(mark: &Mark, raster: Raster) -> f64 {
    let zoom = raster.zoom;
    let blot = |diameter: f64| {
        let size = raster.size().min(Vec2::splat(diameter * zoom));
        size.element_product() + PIXEL_OF_EDGE * size.element_sum()
    };
    let filling = |path| {
        let Measure { length, area, segments, .. } = Measure::of(path, zoom);
        area + PIXEL_OF_EDGE * length + SEGMENT * segments
    };
    match mark {
        Mark::Area(area) => area.fills.iter().map(|fill| filling(&fill.path)).sum(),
        Mark::Label(label) => filling(&label.outlines),
        Mark::Dots(dots) => dots.centers.len() as f64 * (SEGMENT + blot(dots.diameter)),
        Mark::Stroke(stroke) => {
            let Measure { length, segments, subpaths, .. } = Measure::of(&stroke.path, zoom);
            let (width, dash) = (stroke.pen.width, &stroke.pen.dash);
            let dashes = match dash.iter().sum::<f64>() * zoom {
                period if period > 0.0 => length / period * dash.len().div_ceil(2) as f64,
                _ => 0.0,
            };
            length * (2.0 * PIXEL_OF_EDGE + width * zoom)
                + SEGMENT * segments
                + DASH * dashes
                + blot(width) * (subpaths + dashes)
        }
    }
}

/// A path in raster pixels, with each curve taken as its control polygon.
#[derive(Default)]
struct Measure {
    length: f64,
    area: f64,
    segments: f64,
    subpaths: f64,
}

impl Measure {
    fn of(path: &Path, zoom: f64) -> Self {
        let (mut sum, mut from) = (Self::default(), Vec2::ZERO);
        for_each_step(path, |step| {
            let corners = match &step {
                Step::Move(to) => {
                    (from, sum.subpaths) = (*to, sum.subpaths + 1.0);
                    return;
                }
                Step::Line(to) | Step::Close(to) => std::slice::from_ref(to),
                Step::Cubic(points) => &points[1..],
            };
            sum.segments += 1.0;
            for &to in corners {
                sum.length += from.distance(to) * zoom;
                sum.area += from.perp_dot(to) * zoom * zoom / 2.0;
                from = to;
            }
        });
        Self { area: sum.area.abs(), ..sum }
    }
}
