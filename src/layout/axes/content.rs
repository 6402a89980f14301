//! Measures what `axes box` must hold, before anything is sampled finely.

use std::slice;

use super::range::Content;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::base::parallel;
use crate::scene::kind::{Curve, Line, Surface, SurfaceSource};
use crate::scene::{Kind, Node, Shape};
use crate::shapes::{Drawable, rough_bounds};

/// The space between the marks of a flat plot and its frame, as a share of their spread.
const PADDING: f64 = 0.04;
/// A line this share of its length from the side of its box ends there.
const AT_END: f64 = 1e-3;

/// How many shapes a thread takes at a time.
const RUN: usize = 500;

/// Measures the shapes that show within a `window`, whose open sides are infinite.
pub struct Gauge {
    window: Option<Bounds>,
    /// Which axes are logarithmic, if the plot is flat.
    flat: Option<[bool; 2]>,
    bounds: Bounds,
    /// How far the marks that must not touch the frame reach on each side.
    needs_padding: Bounds,
}

impl Gauge {
    pub fn new(window: Option<Bounds>, flat: Option<[bool; 2]>) -> Self {
        Self { window, flat, bounds: Bounds::EMPTY, needs_padding: Bounds::EMPTY }
    }

    pub fn add(&mut self, nodes: &[Node]) {
        let runs = parallel::map_runs(nodes.len(), RUN, |run| {
            let mut own = Self::new(self.window, self.flat);
            own.add_run(&nodes[run]);
            own
        });
        for run in runs {
            self.bounds = self.bounds.union(run.bounds);
            self.needs_padding = self.needs_padding.union(run.needs_padding);
        }
    }

    fn add_run(&mut self, nodes: &[Node]) {
        for node in nodes {
            let whole = rough_bounds(slice::from_ref(node));
            let shown = match (self.window, node) {
                (Some(window), _) if whole.intersection(window) == whole => whole,
                (Some(window), Node::Shape(shape)) => {
                    within(shape, window).unwrap_or(whole).intersection(window)
                }
                (Some(window), _) => whole.intersection(window),
                (None, _) => whole,
            };
            self.bounds = self.bounds.union(shown);
            let Some(logs) = self.flat.filter(|_| !shown.is_empty()) else { continue };
            for (axis, is_log) in logs.into_iter().enumerate() {
                let [low, high] = [shown.min[axis], shown.max[axis]];
                if !may_touch(node, axis, low, high - low, is_log) {
                    self.needs_padding.min[axis] = self.needs_padding.min[axis].min(low);
                }
                if !may_touch(node, axis, high, high - low, is_log) {
                    self.needs_padding.max[axis] = self.needs_padding.max[axis].max(high);
                }
            }
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// In the coordinates that `transform` leads to the data's from.
    pub fn content(&self, transform: &Affine) -> Content {
        let padding = PADDING * self.bounds.size().max(Vec3::ZERO);
        let padded = self.bounds.union(Bounds {
            min: self.needs_padding.min - padding,
            max: self.needs_padding.max + padding,
        });
        let [bounds, padded] = [self.bounds, padded].map(|it| it.transformed(&transform.inverse()));
        Content { bounds, padded }
    }
}

/// Whether the frame may stand at this `side` of a shape that is `length` long. An image fills its
/// frame, a graph runs from side to side, and a bar stands on its base.
fn may_touch(node: &Node, axis: usize, side: f64, length: f64, is_log: bool) -> bool {
    let Node::Shape(shape) = node else { return false };
    let ends_there = |ends: [Vec3; 2]| {
        let [first, last] = ends.map(|end| shape.transform.transform_point3(end).x);
        let reaches = |end: f64| (end - side).abs() <= AT_END * length || !end.is_finite();
        axis == 0 && (first - last).abs() > AT_END * length && (reaches(first) || reaches(last))
    };
    let is_base =
        || if is_log { (side - side.round()).abs() < 1e-9 && axis == 1 } else { side == 0.0 };
    match &shape.kind {
        Kind::Surface(_) | Kind::Contour(_) | Kind::Grid(_) | Kind::Axes(_) => true,
        Kind::Line(line) if line.closed || line.heads.ends != [false; 2] => false,
        Kind::Line(_) if shape.style.marker.is_some() => false,
        Kind::Line(line) => ends_there([0, line.points.len() - 1].map(|end| line.points[end])),
        Kind::Implicit(it) => {
            let ends = [Vec3::ZERO, Vec3::ONE]
                .map(|end| (*shape.transform * it.from_unit).transform_point3(end));
            ends.iter().any(|end| (end[axis] - side).abs() <= 1e-9 * length)
        }
        Kind::Curve(curve) => ends_there([curve.range.start, curve.range.end].map(&*curve.at)),
        Kind::Polygon(polygon) if axis == 0 && polygon.points.len() > BAR_CORNERS => true,
        kind => kind.makeup().has_faces && is_base(),
    }
}

/// A polygon with more corners than this is taken for a band that follows a graph.
const BAR_CORNERS: usize = 8;

/// The box round as much of a shape as lies in the window, if there is a better way to find it than
/// to crop the box round it all.
fn within(shape: &Shape, window: Bounds) -> Option<Bounds> {
    let transform = *shape.transform;
    let masked = move |point: Vec3| {
        let placed = transform.transform_point3(point);
        if placed.clamp(window.min, window.max) == placed { point } else { Vec3::NAN }
    };
    let sampled = match &shape.kind {
        Kind::Line(line) => {
            let Line { points, closed, .. } = &**line;
            let ends = points.iter().zip(points[1..].iter().chain(&points[..usize::from(*closed)]));
            let spans =
                ends.map(|(from, to)| [from, to].map(|&end| transform.transform_point3(end)));
            return Some(Bounds::of(spans.filter_map(|span| clipped(span, window)).flatten()));
        }
        Kind::Curve(curve) => {
            let (at, range) = (curve.at.clone(), curve.range);
            Curve { at: std::sync::Arc::new(move |t| masked(at(t))), range, ..Curve::clone(curve) }
                .bounds(&transform)
        }
        Kind::Surface(surface) => {
            let mut surface = Surface::clone(surface);
            let SurfaceSource::Function { at, .. } = &mut surface.source else { return None };
            let whole = at.clone();
            *at = std::sync::Arc::new(move |place| masked(whole(place)));
            surface.bounds(&transform)
        }
        _ => return None,
    };
    Some(sampled).filter(|bounds| !bounds.is_empty())
}

fn clipped([from, to]: [Vec3; 2], window: Bounds) -> Option<[Vec3; 2]> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..3 {
        let [low, high] = [window.min, window.max].map(|side| side[axis] - from[axis]);
        let run = to[axis] - from[axis];
        if run != 0.0 {
            enters = enters.max((low / run).min(high / run));
            leaves = leaves.min((low / run).max(high / run));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enters <= leaves).then(|| [enters, leaves].map(|share| from.lerp(to, share)))
}
