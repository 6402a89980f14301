//! Moves a line's label off a solid that hides that part of the line, and would seem to be named.

use std::borrow::Cow;

use super::Frame;
use super::along::Lines;
use super::depth_buffer::DepthBuffer;
use super::obstacles::Obstacles;
use super::project::{ProjectedLabel, baseline, follow_hint};
use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Rect, Vec3};
use crate::model::{Anchor, Hint, Wire};
use crate::scene::{Hidden, Turn};

/// A line is tried at points this many pixels apart, or at this many if it is longer.
const STEP: f64 = 4.0;
const MOST_STEPS: f64 = 500.0;
/// A stretch that shows for fewer ems than this is too little to name.
const SHORTEST: f64 = 1.0;

/// Puts each such label beside the longest stretch of its line that shows, or drops it if there is
/// none. Returns whether it changed any.
pub fn follow_lines(
    labels: &mut Vec<ProjectedLabel>,
    frame: &Frame,
    obstacles: &Obstacles,
    walls: Option<Rect>,
) -> bool {
    let (model, projection) = (frame.model, frame.projection);
    let (lines, mut depths, mut has_changed) = (Lines::new(model), None, false);
    labels.retain_mut(|label| {
        let (anchor, look) = (&*label.anchor, model.look(label.anchor.part));
        let is_by_line =
            matches!(anchor.hint, Hint::Beyond(_) | Hint::Beside(_) | Hint::Flank { .. });
        let is_free = is_by_line && label.request.is_movable();
        let is_drawn = || obstacles.has_ink_at(label.request.anchor, lines.is_at_tip(anchor));
        if !is_free || look.hidden != Hidden::None || is_drawn() {
            return true;
        }
        let off = |wire: &Wire| {
            let spans = wire.points.array_windows();
            spans.map(|&span| off_segment(anchor.position, span)).fold(f64::INFINITY, f64::min)
        };
        let near = STEP * projection.pixel_size(anchor.position);
        let mut wires = lines.of(anchor).into_iter().flatten();
        let Some(wire) = wires.find(|wire| off(wire) < near) else { return true };
        let depths = depths.get_or_insert_with(|| DepthBuffer::new(model, projection, walls));
        let is_hidden = |point: Vec3| depths.hides(model.part(anchor.part).order, point);
        if !is_hidden(anchor.position) {
            return true;
        }
        has_changed = true;
        let points = spaced(wire, near);
        let shows = |&point: &Vec3| {
            projection.pixel(point).is_some_and(|at| walls.is_none_or(|it| it.contains(at)))
                && !is_hidden(point)
        };
        let Some(stretch) = points.split(|point| !shows(point)).max_by_key(|it| it.len()) else {
            return false;
        };
        let ends = [stretch.first(), stretch.get(stretch.len() / 2), stretch.last()];
        let [Some(first), Some(middle), Some(last)] = ends.map(|it| projection.pixel(*it?)) else {
            return false;
        };
        if first.distance(middle) + middle.distance(last) < SHORTEST * label.request.em {
            return false;
        }
        let half = stretch.len() / 2;
        let reach = (stretch[half] - stretch[half - 1]) * (half as f64 / 2.0);
        let mut moved =
            Anchor { position: stretch[half], hint: Hint::Beside(reach), ..anchor.clone() };
        if let Turn::Along(way) = &mut moved.placement.turn {
            *way = reach;
        }
        (label.request.anchor, label.request.baseline) = (middle, baseline(&moved, projection));
        follow_hint(&mut label.request, &moved, projection);
        label.anchor = Cow::Owned(moved);
        true
    });
    has_changed
}

/// Points along a wire, about `step` apart.
fn spaced(wire: &Wire, step: f64) -> Vec<Vec3> {
    let length: f64 = wire.points.array_windows().map(|[from, to]| from.distance(*to)).sum();
    let step = step.max(length / MOST_STEPS);
    let (mut points, mut ahead) = (Vec::new(), 0.0);
    for &[from, to] in wire.points.array_windows() {
        while ahead < from.distance(to) {
            points.push(from.move_towards(to, ahead));
            ahead += step;
        }
        ahead -= from.distance(to);
    }
    points
}
