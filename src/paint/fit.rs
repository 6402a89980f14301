//! Writes polylines as few lines, circular arcs and Béziers.
//!
//! From each point, the longest run that one segment can follow is found by doubling and halving.
//! Arcs pass through three of the points; a cubic is a least-squares polynomial over the chord. Both
//! are closed forms, and both are checked between the points too, so real corners stay corners.

use super::tolerance::FIT_CURVE;
use crate::base::geometry::{Path, Segment, Vec2};

/// Rounding the ends of an arc moves its centre far when its chord is nearly a diameter, or when it
/// is nearly a whole circle. Between these shares of the diameter, the centre moves at most about
/// four times as far as the ends do.
const NEARLY_HALF: f64 = 0.96;
const NEARLY_WHOLE: f64 = 0.52;
/// The search for the longest run stops within one part in this many, since the last few points
/// cost as much to try as all before.
const SEARCH_PRECISION: usize = 12;
/// Renderers draw an arc of a larger radius, in pixels, inexactly.
const FLATTEST: f64 = 1e4;
/// The most that 3t(1 − t)(1 − 2t)/2 reaches, which is how far making a cubic's two heights equal
/// moves it for each unit between them.
const SKEW: f64 = 0.145;
/// A step that is this share of the chord is long enough for a cubic to cross it in the middle.
const LONG_STEP: f64 = 0.3;
/// The estimate of a parabola's error holds for arcs that rise less than this share of their
/// radius.
const DEEPEST_PARABOLA: f64 = 0.4;
/// The squared cosine of 45°. A ring that turns by more has a corner.
const CORNER: f64 = 0.5;

/// How closely a path follows its points.
#[derive(Clone, Copy)]
pub struct Precision {
    tolerance: f64,
    /// How much further a curve may bulge between two points; `None` allows only lines.
    bulge: Option<f64>,
    /// Whether tenths of a pixel are enough.
    rough: bool,
}

impl Precision {
    /// Less than the last digit written, so only points that add nothing are dropped.
    pub const STRAIGHT: Self = Self { tolerance: 0.004, bulge: None, rough: false };

    pub fn curved(tolerance: f64) -> Self {
        Self { tolerance, bulge: Some(tolerance), rough: false }
    }

    pub fn rough(tolerance: f64) -> Self {
        Self { rough: true, ..Self::curved(tolerance) }
    }
}

/// Each ring ends on its first point.
pub fn fit_rings(rings: &[Vec<Vec2>], precision: Precision) -> Path {
    let mut path = Path::default();
    let mut turned = Vec::new();
    for ring in rings {
        // Starting at a corner saves a segment.
        let open = &ring[1..];
        let straightness = |at: usize| {
            let [a, b, c] = [open.len() - 1, 0, 1].map(|step| open[(at + step) % open.len()]);
            let dot = (b - a).dot(c - b);
            dot * dot.abs() / ((b - a).length_squared() * (c - b).length_squared())
        };
        let corner = (0..open.len()).find(|&at| straightness(at) < CORNER).unwrap_or(0);
        turned.clear();
        turned.extend(open[corner..].iter().chain(&open[..=corner]));
        let start = path.segments.len();
        path.segments.push(Segment::Move(turned[0]));
        fit_polyline(&turned, precision, &mut path);
        close(&mut path);
        if let [Segment::Move(_), Segment::Close]
        | [Segment::Move(_), Segment::Line(_), Segment::Close] = path.segments[start..]
        {
            path.segments.truncate(start);
        }
    }
    if precision.rough {
        roughen(&mut path, precision.tolerance / 2.0);
    }
    path
}

/// Closes a subpath that has come back to its start.
pub fn close(path: &mut Path) {
    path.segments.pop_if(|last| matches!(last, Segment::Line(_)));
    path.segments.push(Segment::Close);
}

/// Continues `path`, which has reached the first point.
pub fn fit_polyline(mut points: &[Vec2], precision: Precision, path: &mut Path) {
    let straight = |points: &[Vec2]| {
        longest(points, 2, |run| line(run, precision.tolerance)).map_or(1, |(steps, _)| steps)
    };
    while points.len() > 1 {
        let mut steps = straight(points);
        let mut segment = Segment::Line(points[steps]);
        // A curve is as long to write as two lines, so it must go further than they would.
        if precision.bulge.is_some() && steps + 2 < points.len() {
            let two_lines = steps + straight(&points[steps..]);
            let least =
                if precision.tolerance <= FIT_CURVE { two_lines.max(3) } else { two_lines + 1 };
            if let Some(curve) = longest_curve(points, least, precision) {
                (steps, segment) = curve;
            }
        }
        path.segments.push(segment);
        points = &points[steps..];
    }
}

fn longest_curve(
    mut points: &[Vec2],
    least: usize,
    precision: Precision,
) -> Option<(usize, Segment)> {
    let limits = (precision.tolerance, precision.tolerance + precision.bulge?);
    loop {
        let (steps, curve) =
            longest(points, least, |run| arc(run, limits).or_else(|| cubic(run, limits)))?;
        let Segment::Arc { radius, large, to, .. } = curve else { return Some((steps, curve)) };
        let half_chord = points[0].distance(to) / 2.0;
        if half_chord < NEARLY_HALF * radius && (!large || half_chord > NEARLY_WHOLE * radius) {
            return Some((steps, curve));
        }
        points = &points[..=steps * 9 / 10];
    }
}

/// Nearly the most steps, `least` or more, that `fit` accepts, and what it made of them.
fn longest(
    points: &[Vec2],
    least: usize,
    fit: impl Fn(&[Vec2]) -> Option<Segment>,
) -> Option<(usize, Segment)> {
    let last = points.len() - 1;
    let attempt = |steps: usize| Some((steps, fit(points.get(..=steps)?)?));
    let mut best = attempt(least)?;
    let mut too_many = last + 1;
    while best.0 + 1 < too_many
        && (too_many > last || (too_many - best.0) * SEARCH_PRECISION > best.0)
    {
        let steps = if too_many > last { (best.0 * 2).min(last) } else { (best.0 + too_many) / 2 };
        match attempt(steps) {
            Some(longer) => best = longer,
            None => too_many = steps,
        }
    }
    Some(best)
}

fn line(run: &[Vec2], tolerance: f64) -> Option<Segment> {
    let (from, to) = (run[0], run[run.len() - 1]);
    let (chord, square) = (to - from, from.distance_squared(to));
    let on_chord = |&point: &Vec2| {
        let (across, along) = (chord.perp_dot(point - from), chord.dot(point - from));
        let off = across.abs().max(-along).max(along - square);
        off * off < tolerance * tolerance * square
    };
    run[1..run.len() - 1].iter().all(on_chord).then_some(Segment::Line(to))
}

/// `limits` are the greatest errors at the points and between them.
fn arc(run: &[Vec2], limits: (f64, f64)) -> Option<Segment> {
    let (from, to) = (run[0], run[run.len() - 1]);
    let chord = to - from;
    let farther = |a: Vec2, b: &Vec2| {
        if chord.perp_dot(*b - from).abs() > chord.perp_dot(a).abs() { *b - from } else { a }
    };
    let apex = run.iter().fold(Vec2::ZERO, farther);
    let turn = apex.perp_dot(chord);
    let center =
        (apex * chord.length_squared() - chord * apex.length_squared()).perp() / (2.0 * turn);
    let radius = center.length();
    let large = apex.dot(chord - apex) < 0.0;
    let center = from + center;
    let near = |point: Vec2, limit: f64| {
        (point.distance_squared(center) - radius * radius).abs() < 2.0 * radius * limit
    };
    let follows = |pair: &[Vec2]| {
        near(pair[1], limits.0)
            && near(pair[0].midpoint(pair[1]), limits.1)
            && (pair[0] - center).perp_dot(pair[1] - pair[0]) * turn.signum() > -limits.0 * radius
    };
    (radius < FLATTEST && run.windows(2).all(follows)).then_some(Segment::Arc {
        radius,
        large,
        clockwise: turn > 0.0,
        to,
    })
}

fn cubic(run: &[Vec2], limits: (f64, f64)) -> Option<Segment> {
    let (from, to) = (run[0], run[run.len() - 1]);
    let chord = to - from;
    let (along, length) = (chord / chord.length_squared(), chord.length());
    let local = |point: Vec2| Vec2::new(along.dot(point - from), along.perp_dot(point - from));
    let basis = |t: f64| Vec2::new(1.0 - t, t) * (3.0 * t * (1.0 - t));

    let (mut squares, mut mixed, mut target) = (Vec2::ZERO, 0.0, Vec2::ZERO);
    for &point in &run[1..run.len() - 1] {
        let point = local(point);
        let weights = basis(point.x);
        squares += weights * weights;
        mixed += weights.x * weights.y;
        target += weights * point.y;
    }
    let heights =
        Vec2::new(target.x * squares.y - target.y * mixed, target.y * squares.x - target.x * mixed)
            / (squares.x * squares.y - mixed * mixed);

    let near =
        |point: Vec2, limit: f64| (basis(point.x).dot(heights) - point.y).abs() * length < limit;
    let follows = |pair: &[Vec2]| {
        let (a, b) = (local(pair[0]), local(pair[1]));
        let between = |t: f64| near(a.lerp(b, t), limits.1);
        (b.x - a.x) * length > -limits.0
            && near(b, limits.0)
            && between(0.5)
            && (b.x - a.x < LONG_STEP || between(0.25) && between(0.75))
    };
    let control = |t: f64, height: f64| from + chord * t + chord.perp() * height;
    let skew = SKEW * (heights.x - heights.y).abs() * length;
    run.windows(2).all(follows).then(|| match skew < limits.0 / 3.0 {
        true => Segment::Quad(control(0.5, 0.75 * heights.element_sum()), to),
        false => Segment::Cubic(control(1.0 / 3.0, heights.x), control(2.0 / 3.0, heights.y), to),
    })
}

/// Rounds to tenths of a pixel, and writes each arc as briefly as `tolerance` allows.
pub fn roughen(path: &mut Path, tolerance: f64) {
    let mut from = Vec2::ZERO;
    let round = |point: Vec2| (point * 10.0).round() / 10.0;
    for segment in &mut path.segments {
        (*segment, from) = match *segment {
            Segment::Move(to) => (Segment::Move(round(to)), to),
            Segment::Line(to) => (Segment::Line(round(to)), to),
            Segment::Quad(control, to) => (Segment::Quad(round(control), round(to)), to),
            Segment::Cubic(a, b, to) => (Segment::Cubic(round(a), round(b), round(to)), to),
            Segment::Arc { radius, large, clockwise, to } => {
                let half = (to - from) / 2.0;
                let height = |radius: f64| {
                    let rise = (radius * radius - half.length_squared()).sqrt();
                    if large { radius + rise } else { radius - rise }
                };
                let own = height(radius);
                // A parabola through the arc's middle strays from it by about this much.
                let rough =
                    if own * own / (8.0 * radius) < tolerance && own < DEEPEST_PARABOLA * radius {
                        let outward = half.perp().normalize() * if clockwise { -1.0 } else { 1.0 };
                        Segment::Quad(round(from + half + outward * 2.0 * own), round(to))
                    } else {
                        let whole = (height(radius.round()) - own).abs() < tolerance;
                        let radius =
                            if whole { radius.round() } else { (radius * 10.0).round() / 10.0 };
                        Segment::Arc { radius, large, clockwise, to: round(to) }
                    };
                (rough, to)
            }
            Segment::Close => (Segment::Close, from),
        };
    }
}
