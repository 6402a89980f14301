use super::{Rect, Vec2};

/// One step of a [`Path`], with the meaning of the SVG command of the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Vec2),
    Line(Vec2),
    Quad(Vec2, Vec2),
    Cubic(Vec2, Vec2, Vec2),
    /// A circular arc. `clockwise` is as seen on the canvas, which is SVG's sweep flag.
    Arc {
        radius: f64,
        large: bool,
        clockwise: bool,
        to: Vec2,
    },
    Close,
}

/// Subpaths in canvas pixels. Each starts with a [`Segment::Move`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub segments: Vec<Segment>,
}

impl Path {
    pub fn rect(Rect { min, max }: Rect) -> Self {
        let mut path = Self::default();
        path.push_polygon([min, min.with_x(max.x), max, min.with_y(max.y)]);
        path
    }

    pub fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    pub fn push_polyline(&mut self, points: impl IntoIterator<Item = Vec2>) {
        let mut points = points.into_iter();
        self.segments.extend(points.next().map(Segment::Move));
        self.segments.extend(points.map(Segment::Line));
    }

    pub fn push_polygon(&mut self, corners: impl IntoIterator<Item = Vec2>) {
        self.push_polyline(corners);
        self.segments.push(Segment::Close);
    }

    pub fn translate(&mut self, by: Vec2) {
        self.move_rigidly(|point| point + by);
    }

    /// `moved` may shift and turn, but not scale or mirror, which would change arcs.
    pub fn move_rigidly(&mut self, moved: impl Fn(Vec2) -> Vec2) {
        for segment in &mut self.segments {
            *segment = match *segment {
                Segment::Move(to) => Segment::Move(moved(to)),
                Segment::Line(to) => Segment::Line(moved(to)),
                Segment::Quad(control, to) => Segment::Quad(moved(control), moved(to)),
                Segment::Cubic(a, b, to) => Segment::Cubic(moved(a), moved(b), moved(to)),
                Segment::Arc { radius, large, clockwise, to } => {
                    Segment::Arc { radius, large, clockwise, to: moved(to) }
                }
                Segment::Close => Segment::Close,
            };
        }
    }

    /// The sides of its subpaths, each closed and flattened to within `tolerance`.
    pub fn edges(&self, tolerance: f64) -> Vec<[Vec2; 2]> {
        let mut edges = Vec::new();
        self.flatten(tolerance, |points, _| {
            edges.extend(super::convex::edges(points).map(<[Vec2; 2]>::from));
        });
        edges
    }

    /// Calls `visit` with each subpath as a polyline within `tolerance` of it, and whether it is
    /// closed. A closed polyline ends on its first point.
    pub fn flatten(&self, tolerance: f64, mut visit: impl FnMut(&[Vec2], bool)) {
        let mut points: Vec<Vec2> = Vec::new();
        for segment in &self.segments {
            let from = points.last().copied().unwrap_or_default();
            match *segment {
                Segment::Move(to) => {
                    if !points.is_empty() {
                        visit(&points, false);
                    }
                    points.clear();
                    points.push(to);
                }
                Segment::Line(to) => points.push(to),
                Segment::Quad(control, to) => {
                    flatten_cubic(quad_as_cubic(from, control, to), tolerance, &mut points);
                }
                Segment::Cubic(a, b, to) => flatten_cubic([from, a, b, to], tolerance, &mut points),
                Segment::Arc { radius, large, clockwise, to } => {
                    for cubic in arc_as_cubics(from, radius, large, clockwise, to) {
                        flatten_cubic(cubic, tolerance, &mut points);
                    }
                }
                Segment::Close => {
                    if let Some(&first) = points.first() {
                        points.extend((first != from).then_some(first));
                        visit(&points, true);
                    }
                    points.clear();
                }
            }
        }
        if !points.is_empty() {
            visit(&points, false);
        }
    }
}

fn flatten_cubic([from, a, b, to]: [Vec2; 4], tolerance: f64, points: &mut Vec<Vec2>) {
    let bend = (from - 2.0 * a + b).length().max((a - 2.0 * b + to).length());
    let steps = (0.75 * bend / tolerance).sqrt().ceil().clamp(1.0, 1000.0) as u32;
    points.extend((1..steps).map(|step| {
        let t = f64::from(step) / f64::from(steps);
        let s = 1.0 - t;
        s * s * (s * from + 3.0 * t * a) + t * t * (3.0 * s * b + t * to)
    }));
    points.push(to);
}

pub fn quad_as_cubic(from: Vec2, control: Vec2, to: Vec2) -> [Vec2; 4] {
    [from, from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to]
}

/// The control points of cubics that follow a [`Segment::Arc`], an eighth of a turn each at most.
pub fn arc_as_cubics(
    from: Vec2,
    radius: f64,
    large: bool,
    clockwise: bool,
    to: Vec2,
) -> impl Iterator<Item = [Vec2; 4]> {
    let half_chord = (to - from) / 2.0;
    let radius = radius.max(half_chord.length());
    let rise = (radius * radius - half_chord.length_squared()).max(0.0).sqrt();
    let side = if large == clockwise { -1.0 } else { 1.0 };
    let center = from + half_chord + half_chord.perp().normalize_or_zero() * rise * side;
    let short = 2.0 * libm::atan2(half_chord.length(), rise);
    let sweep = if large { std::f64::consts::TAU - short } else { short };
    let steps = (sweep / std::f64::consts::FRAC_PI_4).ceil().max(1.0) as u32;
    let step = sweep / f64::from(steps) * if clockwise { 1.0 } else { -1.0 };
    let (turn, handle) = (Vec2::from_angle(step), 4.0 / 3.0 * libm::tan(step / 4.0));
    let mut spoke = from - center;
    (1..=steps).map(move |index| {
        let start = spoke;
        spoke = if index == steps { to - center } else { turn.rotate(spoke) };
        [start, start + start.perp() * handle, spoke - spoke.perp() * handle, spoke]
            .map(|point| center + point)
    })
}
