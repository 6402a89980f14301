//! Moves a circle's label round it, out of the other named circles that it overlaps.

use rustc_hash::FxHashMap;

use super::along::Lines;
use crate::base::geometry::{Rect, Vec2, Vec3, convex};
use crate::model::{Anchor, Hint, Model};
use crate::view::Projection;

/// Each is compared with every other, so a figure with more than this is left as it is.
const MOST_RINGS: usize = 40;
/// The places tried round each.
const STATIONS: usize = 32;
/// A label this many ems from every other ring is plainly not theirs.
const PLAINLY_CLEAR: f64 = 2.0;
/// It moves if it would be nearer than this to one, or inside it.
const TOO_NEAR: f64 = 0.5;
/// Between places that are both that clear, the one most this way from the centre is taken.
const FAVOURITE: Vec2 = Vec2::new(-0.6, -0.8);

struct Ring {
    /// Its anchor's index.
    anchor: usize,
    points: Vec<Vec3>,
    pixels: Vec<Vec2>,
}

/// New anchors, by the index of those that they replace.
pub fn moved(model: &Model, lines: &Lines, projection: &Projection) -> FxHashMap<usize, Anchor> {
    let rings = model.anchors.iter().enumerate().filter_map(|(index, anchor)| {
        let is_beyond = matches!(anchor.hint, Hint::Beyond(_)) && anchor.follows_shape;
        let [wire] = is_beyond.then(|| lines.of(anchor))?? else { return None };
        let (_, all) = wire.points.split_last().filter(|(last, all)| **last == all[0])?;
        let points: Vec<_> = all.iter().copied().step_by(all.len().div_ceil(STATIONS)).collect();
        let pixels = points.iter().map(|&point| projection.pixel(point)).collect::<Option<_>>()?;
        (!lines.is_at_tip(anchor)).then_some(Ring { anchor: index, points, pixels })
    });
    let rings: Vec<_> = rings.take(MOST_RINGS + 1).collect();
    let moved = rings.iter().filter(|_| rings.len() <= MOST_RINGS).filter_map(|ring| {
        let anchor = &model.anchors[ring.anchor];
        // There is no getting out of one that holds it whole.
        let is_rival = |other: &&Ring| {
            other.anchor != ring.anchor && ring.pixels.iter().any(|&at| other.clearance(at) > 0.0)
        };
        let rivals: Vec<_> = rings.iter().filter(is_rival).collect();
        let em = model.look(anchor.part).font_size;
        let clearance = |at: Vec2| {
            rivals.iter().map(|other| other.clearance(at) / em).fold(PLAINLY_CLEAR, f64::min)
        };
        let middle = Rect::of(ring.pixels.iter().copied()).center();
        // Where the label would stand, if its anchor were here.
        let clearance = |at: Vec2| clearance(at + (at - middle).normalize_or_zero() * em / 2.0);
        let usual = clearance(projection.pixel(anchor.position)?);
        let merit =
            |at: Vec2| clearance(at) + (at - middle).normalize_or_zero().dot(FAVOURITE) / 10.0;
        let stations = ring.points.iter().zip(&ring.pixels);
        let (&position, &pixel) = stations.max_by(|a, b| merit(*a.1).total_cmp(&merit(*b.1)))?;
        let center = ring.points.iter().sum::<Vec3>() / ring.points.len() as f64;
        let hint = Hint::Beyond(position - center);
        let is_better = usual < TOO_NEAR && clearance(pixel) > usual.max(0.0);
        (is_better && anchor.placement == Default::default())
            .then(|| (ring.anchor, Anchor { position, hint, ..anchor.clone() }))
    });
    moved.collect()
}

impl Ring {
    /// How many pixels a point is outside it; negative inside. A circle is convex however it is seen.
    fn clearance(&self, point: Vec2) -> f64 {
        let winding = convex::area(&self.pixels).signum();
        let outside =
            |(from, to): (Vec2, Vec2)| (point - from).perp_dot((to - from).normalize_or_zero());
        convex::edges(&self.pixels)
            .map(|edge| winding * outside(edge))
            .fold(f64::NEG_INFINITY, f64::max)
    }
}
