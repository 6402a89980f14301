//! Log axes. Before anything is planned, each shape is restated with the logarithms of its
//! coordinates, so that every later step sees a linear plot.

mod bend;
mod field;
mod formulas;
mod kinds;
mod regions;

use std::mem::take;

use self::bend::{Bend, LogAxes};
use self::kinds::{Loss, bent, corners};
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::base::wording::counted;
use crate::base::{Fault, Origin};
use crate::scene::{AxisSettings, Kind, Node, Scene, View};

/// A face that reaches zero stands on a power of ten that is at least this many decades below the
/// data, and this share of its range.
const FLOOR_DROP: f64 = 0.3;
const FLOOR_SHARE: f64 = 0.05;

/// Restates the pictures that have log axes, in every frame. Returns the warnings.
pub fn take_logarithms(frames: &mut [Scene]) -> Vec<Fault> {
    let asks = |scene: &Scene| scene.axis.iter().any(AxisSettings::is_log);
    if !frames.iter().any(|it| asks(it) || it.panels.iter().any(|panel| asks(&panel.scene))) {
        return Vec::new();
    }
    let is_shared = frames[0].arrangement.is_some_and(|it| it.shares_scale);
    let panels = frames.iter().map(|scene| scene.panels.len()).max().unwrap_or(0);
    // What each picture holds, or all of them where they share their ranges.
    let mut spreads = vec![Bounds::EMPTY; panels.max(1)];
    let group = |nth: usize| if is_shared { 0 } else { nth };
    for (nth, picture) in frames.iter_mut().flat_map(pictures) {
        if let Some(axes) = log_axes(picture) {
            spreads[group(nth)] = spreads[group(nth)].union(spread(picture, &axes));
        }
    }
    let mut warnings = Vec::new();
    for frame in frames {
        let mut losses = Losses::default();
        for (nth, picture) in pictures(frame) {
            let Some(axes) = log_axes(picture) else { continue };
            let axes = LogAxes { floor: floor(spreads[group(nth)], &axes), ..axes };
            picture.nodes = restated(take(&mut picture.nodes), &axes, &mut losses);
            let bend = Bend::new(&axes, &Affine::IDENTITY);
            let placed = |corner| axes.transform.transform_point3(bend.floored(corner));
            picture.bounds = picture.bounds.map(|it| Bounds::of(it.corners().map(placed)));
        }
        if warnings.is_empty() {
            warnings = losses.warnings();
        }
    }
    warnings
}

/// The scene itself, or its panels, each with its number.
fn pictures(scene: &mut Scene) -> Vec<(usize, &mut Scene)> {
    match scene.panels.is_empty() {
        true => vec![(0, scene)],
        false => scene.panels.iter_mut().map(|panel| &mut panel.scene).enumerate().collect(),
    }
}

/// Those of the picture's frame, or else of its first axes, if any is logarithmic.
fn log_axes(picture: &Scene) -> Option<LogAxes> {
    let mut found = None;
    picture.each_shape(|shape| match &shape.kind {
        Kind::Axes(axes) if axes.boxed || found.is_none() => found = Some((axes, *shape.transform)),
        _ => {}
    });
    let (axes, transform) = found?;
    let is_seen = |axis: usize| axis < 2 || picture.view != View::Flat;
    let is_log = [0, 1, 2].map(|axis| axes.each[axis].is_log() && is_seen(axis));
    let starts = axes.each.each_ref().map(|axis| axis.range.map(|range| range.start));
    is_log.contains(&true).then_some(LogAxes { is_log, transform, starts, floor: Vec3::ZERO })
}

/// Roughly the box round the logarithms that there are.
fn spread(picture: &Scene, axes: &LogAxes) -> Bounds {
    let mut spread = Bounds::EMPTY;
    picture.each_shape(|shape| {
        let bend = Bend::new(axes, &shape.transform);
        for logs in corners(&shape.kind).into_iter().map(|corner| bend.each_log(corner)) {
            let (low, high) = (spread.min, spread.max);
            let is_known = logs.is_finite_mask();
            spread.min = Vec3::select(is_known, low.min(logs), low);
            spread.max = Vec3::select(is_known, high.max(logs), high);
        }
    });
    spread
}

fn floor(spread: Bounds, axes: &LogAxes) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| {
        let (low, length) = (spread.min[axis], spread.size()[axis]);
        let under = if low.is_finite() { low - FLOOR_DROP.max(FLOOR_SHARE * length) } else { 0.0 };
        axes.starts[axis].map_or(under, |start| under.min(libm::log10(start))).floor()
    }))
}

fn restated(nodes: Vec<Node>, axes: &LogAxes, losses: &mut Losses) -> Vec<Node> {
    let mut all = Vec::with_capacity(nodes.len());
    for node in nodes {
        let container = match node {
            Node::Shape(shape) => {
                let origin = shape.origin;
                let loss = bent(shape, axes, &mut |shape| all.push(Node::Shape(shape)));
                losses.add(loss, origin);
                continue;
            }
            Node::Cut(mut cut) => {
                (cut.point, cut.normal) =
                    Bend::new(axes, &Affine::IDENTITY).plane(cut.point, cut.normal);
                cut.children = restated(take(&mut cut.children), axes, losses);
                Node::Cut(cut)
            }
            Node::Boolean(mut boolean) => {
                boolean.children = restated(take(&mut boolean.children), axes, losses);
                Node::Boolean(boolean)
            }
        };
        if !container.children().is_empty() {
            all.push(container);
        }
    }
    all
}

/// What one frame's log axes could not show truly, and the first shape at fault.
#[derive(Default)]
struct Losses {
    points: usize,
    shapes: usize,
    first_left_out: Option<Origin>,
    first_unbent: Option<Origin>,
}

impl Losses {
    fn add(&mut self, loss: Loss, origin: Origin) {
        match loss {
            Loss::None | Loss::Points(0) => return,
            Loss::Unbent => {
                self.first_unbent.get_or_insert(origin);
                return;
            }
            Loss::Points(count) => self.points += count,
            Loss::Part => self.shapes += 1,
        }
        self.first_left_out.get_or_insert(origin);
    }

    fn warnings(&self) -> Vec<Fault> {
        let left_out = self.first_left_out.map(|origin| {
            let points = (self.points > 0).then(|| counted(self.points, "point"));
            let shapes = (self.shapes > 0)
                .then(|| format!("all or part of {}", counted(self.shapes, "shape")));
            let lost: Vec<_> = points.into_iter().chain(shapes).collect();
            Fault::new(format!("a log axis leaves out {}", lost.join(" and ")))
                .hint("it has no place for values that are not above zero")
                .at(origin)
        });
        let unbent = self.first_unbent.map(|origin| {
            Fault::new(
                "a log axis cannot bend this shape, so only its two ends are where the axis says",
            )
            .hint("a `surface`, a `curve` and any shape that is given by points follow the axis")
            .at(origin)
        });
        left_out.into_iter().chain(unbent).collect()
    }
}
