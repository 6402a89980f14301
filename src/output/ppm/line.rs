//! Strokes and dots: a chain of single pixels, widened with a round brush.

use super::pixels::Pixels;
use crate::base::geometry::{Path, Vec2};
use crate::drawing::{Cap, Pen};
use crate::output::outline::{Step, for_each_step, visible_dashes};
use crate::output::raster::Raster;

/// Keeps a point that is on a tie by its formula from falling either way by rounding error.
const NUDGE: f64 = 1e-7;

pub fn dot(pixels: &mut Pixels, center: Vec2, diameter: f64) {
    let raster = pixels.raster;
    let size = brush_size(&raster, diameter);
    let center = raster.place(center) - lean(size);
    stamp(pixels, snapped(&raster, center).unwrap_or(pixel(center)), size, None);
}

pub fn stroke(pixels: &mut Pixels, path: &Path, pen: &Pen) {
    let raster = pixels.raster;
    let size = brush_size(&raster, pen.width);
    let dashes = Dashes::new(pen, raster.zoom, size);
    let mut chain = Chain { raster, links: Vec::new(), at: Vec2::ZERO, length: 0.0 };
    let place = |point: Vec2| raster.place(point) - lean(size);
    let mut ink = |chain: &mut Chain| {
        let (mut before, mut stamped) = (-NUDGE, None);
        for link in chain.links.drain(..) {
            if dashes.is_on(before, link.distance) {
                stamp(pixels, link.pixel, size, stamped.replace(link.pixel));
            }
            before = link.distance;
        }
    };
    for_each_step(path, |step| match step {
        Step::Move(to) => {
            ink(&mut chain);
            (chain.at, chain.length) = (place(to), 0.0);
        }
        Step::Line(to) | Step::Close(to) => chain.line_to(place(to)),
        Step::Cubic(points) => chain.curve(points.map(place)),
    });
    ink(&mut chain);
}

/// A width in whole pixels.
fn brush_size(raster: &Raster, width: f64) -> f64 {
    (width * raster.zoom).round().max(1.0)
}

/// A brush of even size has no middle pixel, so its centre is this far right of and below one.
fn lean(size: f64) -> f64 {
    if size % 2.0 == 0.0 { 0.5 } else { 0.0 }
}

/// Leaves out what the brush covered at the pixel `before`, so a step costs its width, not its area.
fn stamp(pixels: &mut Pixels, pixel: Vec2, size: f64, before: Option<Vec2>) {
    let radius = size / 2.0;
    let run = |pixel: Vec2, row: i64| {
        let center = pixel + lean(size);
        let rise = row as f64 - center.y;
        let half = (radius * radius - rise * rise).sqrt();
        (half >= 0.0).then(|| ((center.x - half).ceil() as i64, (center.x + half).floor() as i64))
    };
    let middle = pixel.y + lean(size);
    let top = ((middle - radius).ceil() as i64).max(0);
    let bottom = ((middle + radius).floor() as i64).min(i64::from(pixels.raster.height) - 1);
    for row in top..=bottom {
        let Some((first, last)) = run(pixel, row) else { continue };
        match before.and_then(|before| run(before, row)) {
            Some((from, to)) => {
                pixels.span(first, last.min(from - 1), row);
                pixels.span(first.max(to + 1), last, row);
            }
            None => pixels.span(first, last, row),
        }
    }
}

fn pixel(point: Vec2) -> Vec2 {
    (point + 0.5 + NUDGE).floor()
}

/// The pixel of a coordinate that is at most one pixel beyond the outermost centres.
fn snapped_along(raster: &Raster, point: Vec2, axis: usize) -> Option<f64> {
    let last = f64::from([raster.width, raster.height][axis] - 1);
    let reach = raster.zoom.max(1.0).midpoint(1.0) + NUDGE;
    (-reach..=last + reach).contains(&point[axis]).then(|| pixel(point)[axis].clamp(0.0, last))
}

fn snapped(raster: &Raster, point: Vec2) -> Option<Vec2> {
    Some(Vec2::new(snapped_along(raster, point, 0)?, snapped_along(raster, point, 1)?))
}

/// The 8-connected pixels of one subpath.
struct Chain {
    raster: Raster,
    links: Vec<Link>,
    /// The true end of the subpath so far, and its length.
    at: Vec2,
    length: f64,
}

struct Link {
    pixel: Vec2,
    distance: f64,
    /// On a curve, so it may go if its neighbours touch without it.
    spare: bool,
}

impl Chain {
    fn line_to(&mut self, to: Vec2) {
        let from = std::mem::replace(&mut self.at, to);
        // An end that is off the canvas stays where it is, so the line keeps its slope.
        let mut ends = [from, to].map(|end| snapped(&self.raster, end).unwrap_or(end));
        for axis in 0..2 {
            let [a, b] = [from, to].map(|end| snapped_along(&self.raster, end, axis));
            if let Some(shared) = a.filter(|_| a == b) {
                ends.iter_mut().for_each(|end| end[axis] = shared);
            }
        }
        self.join(ends, from.distance(to), false);
    }

    /// Takes a pixel wherever the curve crosses a row or column that is more across it than along.
    fn curve(&mut self, [from, a, b, to]: [Vec2; 4]) {
        let reach = from.distance(a) + a.distance(b) + b.distance(to);
        let steps = (2.0 * reach).ceil().clamp(1.0, 1e6);
        let place = |raster: &Raster, point| snapped(raster, point).unwrap_or(pixel(point));
        let mut last = (place(&self.raster, from), 0.0);
        let mut travelled = 0.0;
        for step in 1..=steps as u32 {
            let (t, s) = (f64::from(step) / steps, 1.0 - f64::from(step) / steps);
            let next = s * s * (s * from + 3.0 * t * a) + t * t * (3.0 * s * b + t * to);
            let before = std::mem::replace(&mut self.at, next);
            let stride = next - before;
            let axis = usize::from(stride.y.abs() > stride.x.abs());
            let line = before[axis].max(next[axis]).floor();
            if line > before[axis].min(next[axis]) {
                let share = (line - before[axis]) / stride[axis];
                let crossing =
                    (pixel(before + stride * share), travelled + stride.length() * share);
                self.join([last.0, crossing.0], crossing.1 - last.1, true);
                last = crossing;
            }
            travelled += stride.length();
        }
        self.join([last.0, place(&self.raster, to)], travelled - last.1, true);
    }

    /// Adds the pixels of a straight run that stands for `length` of the path.
    fn join(&mut self, [from, to]: [Vec2; 2], length: f64, spare: bool) {
        let stride = to - from;
        let axis = usize::from(stride.y.abs() > stride.x.abs());
        let (first, last) = (pixel(from)[axis], pixel(to)[axis]);
        for step in 0..=(last - first).abs() as u64 {
            let along = first + (step as f64).copysign(last - first);
            let share = if first == last { 0.0 } else { (along - from[axis]) / stride[axis] };
            let distance = self.length + length * share.clamp(0.0, 1.0);
            self.push(Link { pixel: pixel(from + stride * share), distance, spare });
        }
        self.length += length;
    }

    fn push(&mut self, link: Link) {
        let gap = |other: &Link| (other.pixel - link.pixel).abs().max_element();
        match &mut self.links[..] {
            [.., last] if gap(last) == 0.0 => last.spare &= link.spare,
            [.., before, last] if last.spare && gap(before) == 1.0 => *last = link,
            _ => self.links.push(link),
        }
    }
}

/// The stretches of one period of a dash pattern along which the brush is down.
struct Dashes {
    period: f64,
    down: Vec<(f64, f64)>,
}

impl Dashes {
    fn new(pen: &Pen, zoom: f64, brush_size: f64) -> Self {
        // The brush is round, so a butt dash starts late and ends early.
        let trim = if pen.cap == Cap::Butt { (brush_size - 1.0) / 2.0 } else { 0.0 };
        let mut dashes = Self { period: 0.0, down: Vec::new() };
        for pair in visible_dashes(&pen.dash).chunks(2) {
            let (start, on) = (dashes.period, pair[0] * zoom);
            let trim = trim.min(on / 2.0);
            dashes.down.push((start + trim, start + on - trim));
            dashes.period += on + pair[1] * zoom;
        }
        dashes
    }

    /// Whether to ink the pixel at `distance`. A dash shorter than a step inks the pixel after it.
    fn is_on(&self, before: f64, distance: f64) -> bool {
        let phase = (distance + NUDGE) % self.period;
        let step = distance - before;
        self.down.is_empty()
            || self.down.iter().any(|&(start, end)| {
                (start..end).contains(&phase)
                    || (phase - start).rem_euclid(self.period) < step.max(2.0 * NUDGE)
            })
    }
}
