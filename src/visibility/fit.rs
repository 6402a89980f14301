//! Writes polylines as few lines, circular arcs and Béziers.
//!
//! From each point, the longest run that one segment can follow is found by doubling and halving.
//! Arcs pass through three of the points; a cubic is a least-squares polynomial over the chord. Both
//! are closed forms, and both are checked between the points too, so real corners stay corners.

use crate::geometry::{Path, Segment, Vec2};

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
        let corner = (0..open.len()).find(|&at| straightness(at) < 0.5).unwrap_or(0);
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
        path.segments.iter_mut().for_each(round_to_tenths);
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
    while points.len() > 1 {
        let straight = |run: &[Vec2]| line(run, precision.tolerance);
        let (mut length, mut segment) =
            longest(points, 2, straight).unwrap_or((1, Segment::Line(points[1])));
        if let Some(bulge) = precision.bulge {
            let limits = (precision.tolerance, precision.tolerance + bulge);
            let bent = |run: &[Vec2]| arc(run, limits).or_else(|| cubic(run, limits));
            // A curve is longer to write than a line, so it must go further.
            let span = |length: usize| points[0].distance(points[length]);
            if let Some(curve) = longest(points, length + 2, bent)
                && (curve.0 > 2 * length + 2 || span(curve.0) > 1.8 * span(length))
            {
                (length, segment) = curve;
            }
        }
        path.segments.push(segment);
        points = &points[length..];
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
    while best.0 + 1 < too_many && (too_many > last || (too_many - best.0) * 12 > best.0) {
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
    // Rounding the ends of a nearly half or nearly whole circle would move its centre.
    let (large, half_chord) = (apex.dot(chord - apex) < 0.0, chord.length() / 2.0);
    let steady = half_chord < 0.96 * radius && (!large || half_chord > 0.4 * radius);
    let center = from + center;
    let near = |point: Vec2, limit: f64| {
        (point.distance_squared(center) - radius * radius).abs() < 2.0 * radius * limit
    };
    let follows = |pair: &[Vec2]| {
        near(pair[1], limits.0)
            && near(pair[0].midpoint(pair[1]), limits.1)
            && (pair[0] - center).perp_dot(pair[1] - pair[0]) * turn.signum() > -limits.0 * radius
    };
    (steady && radius < 1e4 && run.windows(2).all(follows)).then_some(Segment::Arc {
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
        // A long step is checked twice, since a cubic can cross it in the middle.
        let between = |t: f64| near(a.lerp(b, t), limits.1);
        (b.x - a.x) * length > -limits.0
            && near(b, limits.0)
            && between(0.5)
            && (b.x - a.x < 0.3 || between(0.25) && between(0.75))
    };
    let control = |t: f64, height: f64| from + chord * t + chord.perp() * height;
    run.windows(2)
        .all(follows)
        .then(|| Segment::Cubic(control(1.0 / 3.0, heights.x), control(2.0 / 3.0, heights.y), to))
}

fn round_to_tenths(segment: &mut Segment) {
    let round = |point: &mut Vec2| *point = (*point * 10.0).round() / 10.0;
    match segment {
        Segment::Move(to) | Segment::Line(to) => round(to),
        Segment::Quad(control, to) => [control, to].into_iter().for_each(round),
        Segment::Cubic(a, b, to) => [a, b, to].into_iter().for_each(round),
        Segment::Arc { radius, to, .. } => {
            *radius = (*radius * 10.0).round() / 10.0;
            round(to);
        }
        Segment::Close => {}
    }
}
