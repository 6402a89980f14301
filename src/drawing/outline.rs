//! The shape of one glyph or rule, kept in few segments and short numbers.

use crate::base::geometry::{Path, Rect, Segment, Vec2};

/// How far, in ems, one curve may stray from the several that it replaces: a tenth of a
/// pixel at 50 pixels to the em.
const TOLERANCE: f64 = 0.002;
/// Points are rounded to a decimal step of at most this many ems, which keeps stems even.
const GRAIN: f64 = 1.0 / 250.0;
/// The steps to a pixel that are tried for that, coarsest first. Each is short to write in decimals.
const STEPS_PER_PIXEL: [f64; 3] = [10.0, 20.0, 100.0];
/// The most curves that one may replace. Longer runs seldom fit, and each try costs time.
const LONGEST_MERGE: usize = 8;
/// Where along each curve its bounds are taken. Fonts put points at the extremes, so few will do.
const BOUNDS_SAMPLES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Where along each curve a fit is measured: two places fix a cubic's handles, and then its end.
const FIT_SAMPLES: [f64; 3] = [0.33, 0.67, 1.0];
/// A fit that is not close after its samples have slid along it this many times is given up.
const FIT_ROUNDS: usize = 4;
/// The step in a curve's parameter over which its velocity is measured.
const VELOCITY_STEP: f64 = 0.01;
/// Outlines that enclose fewer square ems than this are blank: a full stop has about 0.01. Bitmap
/// fonts give their glyphs stray points, only to fix their bounds.
const LEAST_AREA: f64 = 1e-5;
/// Thickening moves a sharp corner at most this many times as far as a side.
const MITER_LIMIT: f64 = 2.0;

/// The control points of a cubic. A straight one has its handles on its ends.
pub type Curve = [Vec2; 4];

/// Closed contours in ems, y down. All outlines wind the same way, so that they never cancel where
/// they overlap.
#[derive(Debug)]
pub struct Outline {
    contours: Vec<Vec<Curve>>,
    bounds: Rect,
    has_ink: bool,
}

impl Outline {
    pub fn new(mut contours: Vec<Vec<Curve>>) -> Self {
        let curves = || contours.iter().flatten();
        let bounds =
            Rect::of(curves().flat_map(|curve| BOUNDS_SAMPLES.map(|t| point_at(curve, t))));
        let sides = curves().flat_map(|curve| curve.windows(2));
        let area = sides.map(|side| side[0].perp_dot(side[1])).sum::<f64>() / 2.0;
        if area < 0.0 {
            for contour in &mut contours {
                contour.reverse();
                contour.iter_mut().for_each(|curve| curve.reverse());
            }
        }
        Self { contours, bounds, has_ink: area.abs() > LEAST_AREA }
    }

    pub fn polygon(corners: [Vec2; 4]) -> Self {
        Self::new(vec![(0..4).map(|at| straight(corners[at], corners[(at + 1) % 4])).collect()])
    }

    /// Reads the closed subpaths of a path made of lines and Béziers.
    pub fn of_path(path: &Path) -> Self {
        let mut contours: Vec<Vec<Curve>> = Vec::new();
        let (mut contour, mut from) = (Vec::new(), Vec2::ZERO);
        for &segment in path.segments.iter().chain([&Segment::Close]) {
            let curve = match segment {
                Segment::Line(to) | Segment::Arc { to, .. } => straight(from, to),
                Segment::Quad(control, to) => {
                    [from, from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to]
                }
                Segment::Cubic(a, b, to) => [from, a, b, to],
                Segment::Move(_) | Segment::Close => {
                    let start = contour.first().map_or(from, |curve: &Curve| curve[0]);
                    contour.extend((start != from).then(|| straight(from, start)));
                    contours.extend((contour.len() > 1).then(|| merged(&contour)));
                    contour.clear();
                    from = if let Segment::Move(to) = segment { to } else { start };
                    continue;
                }
            };
            contour.extend(curve.iter().any(|&point| point != from).then_some(curve));
            from = curve[3];
        }
        Self::new(contours)
    }

    /// Several outlines as one, each from its own origin.
    pub fn joined<'a>(parts: impl IntoIterator<Item = (&'a Self, Vec2)>) -> Self {
        let moved =
            parts.into_iter().flat_map(|(part, at)| part.mapped(|point| point + at).contours);
        Self::new(moved.collect())
    }

    pub fn mapped(&self, map: impl Fn(Vec2) -> Vec2) -> Self {
        let contour = |curves: &Vec<Curve>| curves.iter().map(|curve| curve.map(&map)).collect();
        Self::new(self.contours.iter().map(contour).collect())
    }

    /// With every side moved outward, by `by.x` if it is upright and `by.y` if it is level.
    pub fn thickened(&self, by: Vec2) -> Self {
        let contour = |curves: &Vec<Curve>| {
            let points = curves.as_flattened();
            let moved = |at: usize| {
                let toward = |step: usize| {
                    let others = (1..points.len()).map(|n| points[(at + n * step) % points.len()]);
                    others.filter_map(|other| (other - points[at]).try_normalize()).next()
                };
                let [before, after] =
                    [points.len() - 1, 1].map(|step| toward(step).unwrap_or_default());
                let miter = (before - after).perp() / (1.0 - before.dot(after)).max(f64::EPSILON);
                points[at] + miter.clamp_length_max(MITER_LIMIT) * by
            };
            (0..curves.len()).map(|curve| std::array::from_fn(|at| moved(4 * curve + at))).collect()
        };
        Self::new(self.contours.iter().map(contour).collect())
    }

    pub fn contours(&self) -> &[Vec<Curve>] {
        &self.contours
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn has_ink(&self) -> bool {
        self.has_ink
    }

    pub fn segment_count(&self) -> usize {
        self.contours.iter().map(Vec::len).sum()
    }

    /// Appends the outline, `scale` pixels to the em, rounded as finely as `font_size` needs.
    pub fn write(&self, at: Vec2, scale: f64, font_size: f64, path: &mut Path) {
        let [.., finest] = STEPS_PER_PIXEL;
        let is_fine_enough = |steps: &f64| 1.0 / steps <= GRAIN * font_size;
        let steps = STEPS_PER_PIXEL.into_iter().find(is_fine_enough).unwrap_or(finest);
        // Rounding the origin apart gives a letter the same shape wherever it stands.
        let origin = (at * steps).round();
        let place = |point: Vec2| (origin + (point * scale * steps).round()) / steps;
        for contour in &self.contours {
            path.segments.push(Segment::Move(place(contour[0][0])));
            let closing = usize::from(contour.last().is_some_and(is_straight));
            for curve in &contour[..contour.len() - closing] {
                let [from, a, b, to] = curve.map(place);
                if !is_straight(&[from, a, b, to]) {
                    path.segments.push(Segment::Cubic(a, b, to));
                } else if from != to {
                    path.segments.push(Segment::Line(to));
                }
            }
            path.segments.push(Segment::Close);
        }
    }
}

fn straight(from: Vec2, to: Vec2) -> Curve {
    [from, from, to, to]
}

pub fn is_straight(&[from, a, b, to]: &Curve) -> bool {
    a == from && b == to
}

fn weights(t: f64) -> [f64; 4] {
    let s = 1.0 - t;
    [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t]
}

fn point_at(curve: &Curve, t: f64) -> Vec2 {
    let [a, b, c, d] = weights(t);
    curve[0] * a + curve[1] * b + curve[2] * c + curve[3] * d
}

/// Joins runs of curves into one where that changes nothing visible. The maths fonts spend about
/// three quadratics on each stroke that one cubic can draw.
fn merged(contour: &[Curve]) -> Vec<Curve> {
    let mut curves = Vec::new();
    let mut rest = contour;
    while let Some(&first) = rest.first() {
        let longer = (2..=rest.len().min(LONGEST_MERGE)).map_while(|n| Some((n, fit(&rest[..n])?)));
        let (used, curve) = longer.last().unwrap_or((1, first));
        curves.push(curve);
        rest = &rest[used..];
    }
    curves
}

/// One cubic with the ends and end directions of `run`, by least squares, if it lies close enough.
fn fit(run: &[Curve]) -> Option<Curve> {
    let (first, last) = (run[0], run[run.len() - 1]);
    if is_straight(&first) || is_straight(&last) {
        return None;
    }
    let (from, to) = (first[0], last[3]);
    let (out, back) = ((first[1] - from).try_normalize()?, (last[2] - to).try_normalize()?);
    let mut samples = Vec::with_capacity(FIT_SAMPLES.len() * run.len());
    let (mut length, mut previous) = (0.0, from);
    for point in run.iter().flat_map(|curve| FIT_SAMPLES.map(|t| point_at(curve, t))) {
        length += point.distance(previous);
        samples.push((point, length));
        previous = point;
    }
    samples.iter_mut().for_each(|(_, t)| *t /= length);
    for _ in 0..FIT_ROUNDS {
        let (mut aa, mut ab, mut bb, mut wanted) = (0.0, 0.0, 0.0, Vec2::ZERO);
        for &(point, t) in &samples {
            let [_, a, b, _] = weights(t);
            let miss = point - point_at(&straight(from, to), t);
            (aa, ab, bb) = (aa + a * a, ab + a * b * out.dot(back), bb + b * b);
            wanted += Vec2::new(a * out.dot(miss), b * back.dot(miss));
        }
        let handles = Vec2::new(bb * wanted.x - ab * wanted.y, aa * wanted.y - ab * wanted.x)
            / (aa * bb - ab * ab);
        if !(handles.min_element() > 0.0 && handles.max_element() < length) {
            return None;
        }
        let curve = [from, from + out * handles.x, to + back * handles.y, to];
        let mut worst = 0.0f64;
        for (point, t) in &mut samples {
            let ahead = point_at(&curve, *t + VELOCITY_STEP);
            let behind = point_at(&curve, *t - VELOCITY_STEP);
            let velocity = (ahead - behind) / (2.0 * VELOCITY_STEP);
            let slide = (*point - point_at(&curve, *t)).dot(velocity) / velocity.length_squared();
            *t = (*t + slide).clamp(0.0, 1.0);
            worst = worst.max(point.distance_squared(point_at(&curve, *t)));
        }
        if worst <= TOLERANCE * TOLERANCE {
            return Some(curve);
        }
    }
    None
}
