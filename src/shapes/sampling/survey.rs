//! A quick look at a function: how far it reaches, where its peaks are, and whether it has poles.
//!
//! A few hundred uneven samples are taken, and the most promising are followed uphill. A summit
//! that keeps rising as it is approached is a pole, and the function is then shown only as far as
//! most of its samples go. A peak that leaves no trace in any sample is missed.

use std::ops::Range;

use super::breaks::{Sample, is_usable, within};
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::base::round_numbers::round_step;
use crate::shapes::Instance;

const CURVE_STEPS: usize = 96;
const SURFACE_STEPS: usize = 24;
/// How many of the highest samples, and of the sharpest, are followed uphill.
const CLIMBS: usize = 3;
/// A summit this high was stopped only by the size of numbers, as exp(1/x) is.
const OVERFLOW: f64 = 1e140;
/// Data that pokes out of a frame by no more than this share of it cannot be seen to.
const OVERHANG: f64 = 1e-3;
/// Keeps the logarithm of a range with no length finite.
const LEAST_RANGE: f64 = 1e-100;
/// A summit is reached once all round it is within this share of the function's spread.
const LEVEL: f64 = 1e-4;
/// A shorter stride would hardly change a parameter near 1.
const SHORTEST_STRIDE: f64 = 1e-14;
/// A summit is a pole if it gains `POLE_GAIN` of its height between these two distances from it.
/// Even a logarithm does, and no smooth peak can.
const VERY_NEAR: f64 = 1e-11;
const NEAR: f64 = 1e-7;
const POLE_GAIN: f64 = 0.2;
/// Enough to shrink the stride to its shortest, with a few steps at each length.
const MOST_STRIDES: usize = 200;

pub struct Survey {
    /// Holds all of the function but its poles.
    pub bounds: Bounds,
    /// Whether it runs to infinity below and above, in each coordinate.
    poles: [[bool; 2]; 3],
    /// The parameters of peaks so narrow that a grid might step over them.
    pub landmarks: Vec<Vec2>,
}

impl Survey {
    pub fn exact(bounds: Bounds) -> Self {
        Self { bounds, poles: [[false; 2]; 3], landmarks: Vec::new() }
    }

    /// Surveys a function on 0..1.
    pub fn of_curve(at: impl Fn(f64) -> Vec3) -> Self {
        Samples::take(&|place| at(place.x), [CURVE_STEPS, 0]).survey(0..3)
    }

    /// Takes in the ends of the simple pieces that a curve is made of, however many there are.
    pub fn with_knots(mut self, knots: impl Iterator<Item = Sample>) -> Self {
        let window = self.window(None);
        self.landmarks.clear();
        for (place, point) in knots {
            self.landmarks.push(Vec2::X * place);
            self.bounds =
                within(&window, point).map_or(self.bounds, |it| self.bounds.including(it));
        }
        self
    }

    /// Surveys a function on the unit square. Only the `curved` coordinates can have peaks.
    pub fn of_surface(at: impl Fn(Vec2) -> Vec3, curved: Range<usize>) -> Self {
        Samples::take(&at, [SURFACE_STEPS; 2]).survey(curved)
    }

    /// Where poles are cut off: at the plot's frame if there is one. Other sides are infinite.
    pub fn window(&self, frame: Option<&Bounds>) -> Bounds {
        let mut window = *frame.unwrap_or(&self.bounds);
        for (axis, [below, above]) in self.poles.into_iter().enumerate() {
            if !below {
                window.min[axis] = f64::NEG_INFINITY;
            }
            if !above {
                window.max[axis] = f64::INFINITY;
            }
        }
        window
    }

    /// The world length of a pixel, where what is drawn of the function is nearest.
    pub fn pixel(&self, instance: &Instance) -> f64 {
        instance.finest_pixel(&self.shown_within(instance.frame().as_ref()))
    }

    /// The box round as much of the function as is drawn.
    pub fn shown_within(&self, frame: Option<&Bounds>) -> Bounds {
        let Some(frame) = frame else { return self.bounds };
        let window = self.window(Some(frame));
        let reach = Bounds {
            min: Vec3::select(window.min.is_finite_mask(), window.min, self.bounds.min),
            max: Vec3::select(window.max.is_finite_mask(), window.max, self.bounds.max),
        };
        cropped(reach, frame)
    }
}

/// The part of a box that is within a frame. A side that barely overhangs stays, since a shape that
/// is squashed onto a wall may have half its heights there.
pub fn cropped(bounds: Bounds, frame: &Bounds) -> Bounds {
    let slack = frame.size() * OVERHANG;
    Bounds {
        min: Vec3::select(bounds.min.cmplt(frame.min - slack), frame.min, bounds.min),
        max: Vec3::select(bounds.max.cmpgt(frame.max + slack), frame.max, bounds.max),
    }
}

/// A number in -0.5..0.5 that follows no period, to keep samples from falling in step with one.
pub fn jitter(index: usize) -> f64 {
    ((index * index) as f64 * 0.618_033_988_749_895 + index as f64 * 0.414_213_562_373_095).fract()
        - 0.5
}

/// The `index`th of `steps + 1` uneven places in 0..1, which include the middle and both ends.
pub fn uneven(index: usize, steps: usize) -> f64 {
    let fixed = index == 0 || index == steps || 2 * index == steps;
    (index as f64 + if fixed { 0.0 } else { 0.6 * jitter(index) }) / steps.max(1) as f64
}

struct Samples<'a> {
    at: &'a dyn Fn(Vec2) -> Vec3,
    steps: [usize; 2],
    points: Vec<Vec3>,
}

impl<'a> Samples<'a> {
    fn take(at: &'a dyn Fn(Vec2) -> Vec3, steps: [usize; 2]) -> Self {
        let mut samples = Self { at, steps, points: Vec::new() };
        let count = (steps[0] + 1) * (steps[1] + 1);
        samples.points = (0..count).map(|index| at(samples.place(index))).collect();
        samples
    }

    fn place(&self, index: usize) -> Vec2 {
        let width = self.steps[0] + 1;
        Vec2::new(uneven(index % width, self.steps[0]), uneven(index / width, self.steps[1]))
    }

    fn directions(&self) -> &'static [Vec2] {
        &[Vec2::X, Vec2::Y][..if self.steps[1] == 0 { 1 } else { 2 }]
    }

    fn survey(&self, curved: Range<usize>) -> Survey {
        let usable = || self.points.iter().copied().filter(|&point| is_usable(point));
        let mut survey = Survey::exact(Bounds::of(usable()));
        let sampled = survey.bounds;
        for axis in curved.filter(|&axis| sampled.min[axis] < sampled.max[axis]) {
            let mut sorted: Vec<f64> = usable().map(|point| point[axis]).collect();
            sorted.sort_unstable_by(f64::total_cmp);
            for (side, sign) in [(0, -1.0), (1, 1.0)] {
                let slope = Slope { samples: self, axis, sign, sorted: &sorted };
                let (reach, pole) = slope.explore(&mut survey.landmarks);
                survey.poles[axis][side] = pole;
                [&mut survey.bounds.min, &mut survey.bounds.max][side][axis] = sign * reach;
            }
        }
        survey
    }
}

/// One coordinate of a function, turned so that the side being explored is up.
struct Slope<'a> {
    samples: &'a Samples<'a>,
    axis: usize,
    sign: f64,
    sorted: &'a [f64],
}

impl Slope<'_> {
    /// How high the function is shown, and whether it goes on beyond that.
    fn explore(&self, landmarks: &mut Vec<Vec2>) -> (f64, bool) {
        let spread = self.quantile(0.98) - self.quantile(0.02);
        let (mut highest, mut pole) = (f64::NEG_INFINITY, false);
        for start in self.starts() {
            let from = self.height_of(self.samples.points[start]);
            let (place, height) = self.climb(self.samples.place(start), from, spread);
            if height > OVERFLOW || self.is_pole(place) {
                pole = true;
                continue;
            }
            highest = highest.max(height);
            if self.around(place, 1.0 / 64.0) < height - 0.1 * spread && height > from {
                landmarks.push(place);
            }
        }
        if !pole {
            return (highest, false);
        }
        let (lower, upper) = (self.quantile(0.25), self.quantile(0.75));
        let fence = if upper > lower { upper + 3.0 * (upper - lower) } else { f64::INFINITY };
        let reach = fence.min(self.quantile(0.98) + spread / 4.0).max(highest);
        let step = round_step((reach - self.quantile(0.5)).max(LEAST_RANGE) / 4.0);
        ((reach / step).ceil() * step, true)
    }

    fn quantile(&self, fraction: f64) -> f64 {
        let fraction = if self.sign > 0.0 { fraction } else { 1.0 - fraction };
        self.sign * self.sorted[(fraction * (self.sorted.len() - 1) as f64).round() as usize]
    }

    /// Not a number where the function has no value, so that no comparison holds.
    fn height_of(&self, point: Vec3) -> f64 {
        if is_usable(point) { self.sign * point[self.axis] } else { f64::NAN }
    }

    fn height(&self, place: Vec2) -> f64 {
        let inside = place.min_element() >= 0.0 && place.max_element() <= 1.0;
        if inside { self.height_of((self.samples.at)(place)) } else { f64::NAN }
    }

    /// The highest and the sharpest of the samples that no neighbour overtops.
    fn starts(&self) -> Vec<usize> {
        let Samples { points, steps, .. } = self.samples;
        let width = steps[0] + 1;
        let mut tops: Vec<(usize, f64, f64)> = Vec::new();
        for (index, &point) in points.iter().enumerate().filter(|(_, point)| is_usable(**point)) {
            let height = self.height_of(point);
            let neighbours = [
                (index % width > 0).then(|| index - 1),
                (index % width < steps[0]).then_some(index + 1),
                index.checked_sub(width),
                Some(index + width).filter(|&below| below < points.len()),
            ];
            let heights = neighbours.into_iter().flatten().map(|at| self.height_of(points[at]));
            if !heights.clone().any(|other| other > height) {
                tops.push((index, height, height - heights.fold(height, f64::min)));
            }
        }
        tops.sort_by(|a, b| b.1.total_cmp(&a.1));
        let highest = tops.len().min(CLIMBS);
        tops[highest..].sort_by(|a, b| b.2.total_cmp(&a.2));
        tops.iter().take(2 * CLIMBS).map(|top| top.0).collect()
    }

    fn climb(&self, mut place: Vec2, mut height: f64, spread: f64) -> (Vec2, f64) {
        let mut stride = 0.5 / self.samples.steps[0] as f64;
        for _ in 0..MOST_STRIDES {
            let (from, mut level) = (place, true);
            for direction in self.samples.directions().iter().flat_map(|&way| [way, -way]) {
                let next = (from + direction * stride).clamp(Vec2::ZERO, Vec2::ONE);
                let there = if next == from { height } else { self.height(next) };
                level &= (there - height).abs() <= LEVEL * spread;
                if there > height {
                    (place, height) = (next, there);
                }
            }
            if level || stride < SHORTEST_STRIDE {
                break;
            }
            if place == from {
                stride /= 3.0;
            }
        }
        (place, height)
    }

    /// The height at some distance from a summit, in the direction where it falls fastest. Each
    /// direction counts by its higher side, so that a jump does not read as a fall.
    fn around(&self, place: Vec2, distance: f64) -> f64 {
        let sides = |&way: &Vec2| {
            self.height(place + way * distance).max(self.height(place - way * distance))
        };
        self.samples.directions().iter().map(sides).fold(f64::NAN, f64::min)
    }

    fn is_pole(&self, summit: Vec2) -> bool {
        let (near, far) = (self.around(summit, VERY_NEAR), self.around(summit, NEAR));
        let rise = far - self.quantile(0.5);
        rise > 0.0 && near - far > POLE_GAIN * rise
    }
}
