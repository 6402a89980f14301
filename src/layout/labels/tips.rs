//! Moves an arrow's label to its shaft where, past the tip, it would seem to name something else.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::along::Lines;
use crate::base::geometry::nearest::{off_segment, on_segment};
use crate::base::geometry::{Bounds, Vec3};
use crate::base::triangles::PointTree;
use crate::model::{Anchor, Ball, Course, Hint, Model, Wire};
use crate::view::Projection;

/// Things this few pixels apart in space touch.
const TOUCHING: f64 = 1.5;
/// A line whose angle with an arrow has a greater cosine than this only prolongs it.
const IN_LINE: f64 = 0.98;
/// More arrows than this share no tip: they are a field, and too many to compare.
const MOST_TIPS: usize = 500;

struct Tip {
    /// Its anchor's index.
    anchor: usize,
    order: u32,
    at: Vec3,
    /// A unit vector.
    heading: Vec3,
    /// In world units, how near a thing must be to touch it, and how far ahead its label starts.
    near: f64,
    ahead: f64,
}

/// New anchors beside the shafts, by the index of those that they replace.
pub fn moved(model: &Model, lines: &Lines, projection: &Projection) -> FxHashMap<usize, Anchor> {
    let contested = contested(model, lines, projection).into_iter();
    let shafts: Vec<_> =
        contested.filter_map(|at| Some((at, lines.place(&model.anchors[at])?))).collect();
    let center = shafts.iter().map(|(_, shaft)| shaft.0).sum::<Vec3>() / shafts.len() as f64;
    let beside = |(at, (position, reach, _)): (usize, (Vec3, Vec3, _))| {
        // Arrows that make a triangle or a parallelogram are labelled outside it.
        let side = (position - center).reject_from(reach);
        let is_off_center = side.length() > TOUCHING * projection.pixel_size(position);
        let hint = if is_off_center { Hint::Flank { reach, side } } else { Hint::Beside(reach) };
        (at, Anchor { position, hint, ..model.anchors[at].clone() })
    };
    shafts.into_iter().map(beside).collect()
}

/// The anchors of arrows that end on another arrow, a named point, a line or the outside of a shape.
fn contested(model: &Model, lines: &Lines, projection: &Projection) -> BTreeSet<usize> {
    let tips = model.anchors.iter().enumerate().filter_map(|(index, anchor)| {
        let Hint::Beyond(heading) = anchor.hint else { return None };
        let is_free = anchor.follows_shape && anchor.placement == Default::default();
        let is_arrow = is_free && !model.look(anchor.part).recedes && lines.is_at_tip(anchor);
        let (heading, pixel) = (heading.try_normalize()?, projection.pixel_size(anchor.position));
        is_arrow.then(|| Tip {
            anchor: index,
            order: model.part(anchor.part).order,
            at: anchor.position,
            heading,
            near: TOUCHING * pixel,
            ahead: model.look(anchor.part).font_size * pixel,
        })
    });
    let tips: Vec<_> = tips.collect();
    let mut contested = BTreeSet::new();
    if !(1..=MOST_TIPS).contains(&tips.len()) {
        return contested;
    }
    let tree = PointTree::new(tips.iter().zip(0..).map(|(tip, index)| (tip.at, index)));
    let reach = tips.iter().map(|tip| tip.ahead.max(tip.near)).fold(0.0, f64::max);
    let mut test = |part, bounds: Bounds, meets: &dyn Fn(&Tip) -> bool| {
        tree.within(&bounds.grown(reach), &mut |_, index| {
            let tip = &tips[index as usize];
            if tip.order != model.part(part).order && !model.look(part).recedes && meets(tip) {
                contested.insert(tip.anchor);
            }
        });
    };
    for named in model.anchors.iter().filter(|anchor| anchor.hint == Hint::Around) {
        test(named.part, Bounds::of([named.position]), &|tip| tip.touches(named.position));
    }
    for wire in &model.wires {
        test(wire.part, Bounds::of(wire.points.iter().copied()), &|tip| tip.ends_on(wire));
    }
    for ball in &model.balls {
        test(ball.part, Bounds::of([ball.center]).grown(ball.radius), &|tip| tip.enters(ball));
    }
    for body in &model.bodies {
        for patch in &body.patches {
            for corners in patch.triangles.iter().map(|&triangle| patch.corners(triangle)) {
                test(patch.part, Bounds::of(corners), &|tip| tip.strikes(corners, body.closed));
            }
        }
    }
    contested
}

impl Tip {
    fn touches(&self, point: Vec3) -> bool {
        point.distance(self.at) <= self.near
    }

    /// Plain lines that only end here or turn a corner, as construction lines do, do not count.
    fn ends_on(&self, wire: &Wire) -> bool {
        let ends = [wire.points[0], wire.points[wire.points.len() - 1]];
        if ends[0] != ends[1] && ends.iter().any(|&end| self.touches(end)) {
            return wire.has_heads();
        }
        wire.points.windows(2).any(|span| {
            let span = [span[0], span[1]];
            let is_corner =
                wire.course == Course::Straight && span.iter().any(|&end| self.touches(end));
            let crosses = (span[1] - span[0]).normalize_or_zero().dot(self.heading).abs() < IN_LINE;
            crosses && !is_corner && off_segment(self.at, span) <= self.near
        })
    }

    fn enters(&self, ball: &Ball) -> bool {
        let path = [self.at, self.at + self.heading * self.ahead];
        self.at.distance(ball.center) >= ball.radius - self.near
            && on_segment(ball.center, path) > 0.0
            && off_segment(ball.center, path) < ball.radius
    }

    /// Whether it runs into a triangle; for one of a solid, from outside.
    fn strikes(&self, [a, b, c]: [Vec3; 3], is_of_solid: bool) -> bool {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let approach = -normal.dot(self.heading);
        let distance = normal.dot(self.at - a) / approach;
        let hit = self.at + self.heading * distance;
        let is_within = |(from, to): (Vec3, Vec3)| {
            (to - from).normalize_or_zero().cross(hit - from).dot(normal) >= -self.near
        };
        (if is_of_solid { approach } else { approach.abs() }) > 1.0 - IN_LINE
            && (-self.near..=self.ahead).contains(&distance)
            && [(a, b), (b, c), (c, a)].into_iter().all(is_within)
    }
}
