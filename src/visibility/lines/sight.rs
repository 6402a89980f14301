//! What lies in front of each part of a segment.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::geometry::Vec3;
use crate::visibility::convex;
use crate::visibility::fills::{Layer, Layers};
use crate::visibility::index::{Extent, Node, Search};
use crate::visibility::screen::Ramp;
use crate::visibility::stage::{Face, PlacedBall, Stage};
use crate::visibility::tolerance::{IN_PLANE, ON_BALL, ON_EDGE, REMNANT, STEEPEST};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sight {
    Hidden,
    /// Behind translucent faces only.
    Veiled,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exposure {
    pub sight: Sight,
    /// Painted just before this layer, it is tinted by exactly the faces in front of it.
    pub layer: Layer,
}

/// A segment in screen space. Its ends may be one point.
#[derive(Clone, Copy)]
pub struct Leg {
    pub ends: [Vec3; 2],
    /// For an outline, the segment that is tested in its place, and against what.
    pub stand_in: Option<(Against, [Vec3; 2])>,
    /// The most of a face's slack that it may claim, in pixels.
    pub slack: f64,
}

impl Leg {
    /// The part between two fractions of the way along.
    pub fn part(&self, between: [f64; 2]) -> Self {
        let part = |[a, b]: [Vec3; 2]| [a.lerp(b, between[0]), a.lerp(b, between[1])];
        let stand_in = self.stand_in.map(|(against, ends)| (against, part(ends)));
        Self { ends: part(self.ends), stand_in, slack: self.slack }
    }
}

#[derive(Clone, Copy)]
pub enum Against {
    /// The faces of this body that are not wholly nearer than this.
    Body(u32, f64),
    Facets,
}

/// Fractions of the way along a leg.
type Stretch = (f64, f64);

pub struct Inspector<'a> {
    stage: &'a Stage<'a>,
    layers: &'a Layers,
    pub steps: u64,
    seen: Vec<Stretch>,
    /// Where the leg passes behind or out from behind a veil, and that veil's tangle if it is filled.
    changes: Vec<(f64, i32, Option<u32>)>,
}

impl<'a> Inspector<'a> {
    pub fn new(stage: &'a Stage, layers: &'a Layers) -> Self {
        Self { stage, layers, steps: 0, seen: Vec::new(), changes: Vec::new() }
    }

    pub fn point(&mut self, point: Vec3) -> Exposure {
        let mut found = Exposure { sight: Sight::Clear, layer: Layer::TOP };
        let leg = Leg { ends: [point; 2], stand_in: None, slack: f64::INFINITY };
        self.inspect(&leg, true, |_, _, exposure| found = exposure);
        found
    }

    /// Reports stretches that together make up the leg, in order. Without `hidden_too`, the layer of
    /// a wholly hidden leg is not worked out.
    pub fn inspect(
        &mut self,
        leg: &Leg,
        hidden_too: bool,
        mut report: impl FnMut(f64, f64, Exposure),
    ) {
        self.find_seen(leg);
        self.changes.clear();
        if hidden_too || !self.seen.is_empty() {
            self.find_veils(leg);
        }
        if self.changes.is_empty() && matches!(self.seen[..], [] | [(0.0, 1.0)]) {
            let sight = if self.seen.is_empty() { Sight::Hidden } else { Sight::Clear };
            return report(0.0, 1.0, Exposure { sight, layer: Layer::TOP });
        }
        let mut cover: BTreeMap<Option<u32>, i32> = BTreeMap::new();
        let mut changes = self.changes.iter().peekable();
        let mut bounds = self.seen.iter().flat_map(|&(from, to)| [from, to]).peekable();
        let (mut at, mut seen) = (0.0, false);
        while at < 1.0 {
            while bounds.next_if(|&bound| bound <= at).is_some() {
                seen = !seen;
            }
            while let Some(&(_, change, tangle)) = changes.next_if(|change| change.0 <= at) {
                *cover.entry(tangle).or_default() += change;
                if cover[&tangle] == 0 {
                    cover.remove(&tangle);
                }
            }
            let sight = match (seen, cover.is_empty()) {
                (false, _) => Sight::Hidden,
                (true, false) => Sight::Veiled,
                (true, true) => Sight::Clear,
            };
            let rearmost = cover.iter().find_map(|(&tangle, &count)| Some((tangle?, count as u32)));
            let layer =
                rearmost.map_or(Layer::TOP, |(tangle, count)| Layer::new(tangle, count - 1));
            let next = bounds
                .peek()
                .map_or(1.0, |&at| at)
                .min(changes.peek().map_or(1.0, |change| change.0));
            report(at, next, Exposure { sight, layer });
            at = next;
        }
    }

    fn find_seen(&mut self, leg: &Leg) {
        let stage = self.stage;
        self.seen.clear();
        self.seen.push((0.0, 1.0));
        let reach = Reach::of(leg, (0.0, 1.0));
        self.steps += stage.opaque.search(&mut Hiding { stage, leg, seen: &mut self.seen, reach });
    }

    fn find_veils(&mut self, leg: &Leg) {
        let (stage, changes) = (self.stage, &mut self.changes);
        if stage.veils.root().is_none() {
            return;
        }
        let mut add = |sheet: u32, (from, to): Stretch| {
            let look = stage.model.look(stage.sheets[sheet as usize].part);
            let tangle = (look.coat.is_some() && look.opacity > 0.0)
                .then(|| self.layers.tangles[sheet as usize]);
            if from < to {
                changes.extend([(from, 1, tangle), (to, -1, tangle)]);
            }
        };
        let reach = Reach::of(leg, (0.0, 1.0));
        self.steps += stage.veils.each(
            |node| reach.meets(node),
            |id| {
                let face = stage.face(id);
                let stretches = match stage.ball(face) {
                    Some((ball, true)) => behind_far_side(ball, leg),
                    _ => [behind(stage, face, leg), None],
                };
                stretches.into_iter().flatten().for_each(|stretch| add(face.sheet, stretch));
                ControlFlow::Continue(())
            },
        );
        self.steps += 4 * changes.len() as u64;
        changes.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }
}

/// Tells which boxes may cover a stretch of a leg.
struct Reach {
    extent: Extent,
    /// The line of a long leg, which misses most of the boxes that its own box meets.
    line: Option<Ramp>,
}

impl Reach {
    fn of(leg: &Leg, (from, to): Stretch) -> Self {
        // Whatever covers only the very ends would leave remnants, which are dropped anyway.
        let length = (leg.ends[1] - leg.ends[0]).truncate().abs().max_element();
        let inset = (REMNANT / 2.0 / length).min((to - from) / 2.0);
        let Leg { ends: [a, b], stand_in, .. } = leg.part([from + inset, to - inset]);
        let extent = Extent::of([a, b]);
        match stand_in {
            Some((_, ends)) => Self { extent: extent.union(Extent::of(ends)), line: None },
            None => {
                let long = (b - a).truncate().abs().min_element() > 4.0;
                Self { extent, line: long.then(|| Ramp::inside_of(a.truncate(), b.truncate())) }
            }
        }
    }

    fn meets(&self, node: &Node) -> u32 {
        node.may_cover(&self.extent) & self.line.as_ref().map_or(!0, |line| node.straddles(line))
    }
}

/// Takes from `seen` whatever opaque faces hide.
struct Hiding<'a> {
    stage: &'a Stage<'a>,
    leg: &'a Leg,
    seen: &'a mut Vec<Stretch>,
    reach: Reach,
}

impl Search for Hiding<'_> {
    fn wants(&self, node: &Node) -> u32 {
        self.reach.meets(node)
    }

    fn visit(&mut self, id: u32) -> ControlFlow<()> {
        let hidden = behind(self.stage, self.stage.face(id), self.leg);
        let Some(hidden) = hidden else { return ControlFlow::Continue(()) };
        subtract(self.seen, hidden);
        match (self.seen.first(), self.seen.last()) {
            (Some(first), Some(last)) => {
                self.reach = Reach::of(self.leg, (first.0, last.1));
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        }
    }
}

/// Removes a stretch from sorted, separate ones.
pub fn subtract(stretches: &mut Vec<Stretch>, (from, to): Stretch) {
    let first = stretches.partition_point(|stretch| stretch.1 <= from);
    let end = stretches.partition_point(|stretch| stretch.0 < to);
    if first < end {
        let remains = [(stretches[first].0, from), (to, stretches[end - 1].1)];
        match remains.map(|(from, to)| from < to) {
            [true, true] => drop(stretches.splice(first..end, remains)),
            [false, false] => drop(stretches.drain(first..end)),
            [before, _] => {
                stretches[first] = remains[usize::from(!before)];
                stretches.drain(first + 1..end);
            }
        }
    }
}

/// The part of a stretch where a value that runs from `a` to `b` along the leg is positive.
fn where_positive((from, to): Stretch, a: f64, b: f64) -> Option<Stretch> {
    let (from, to) = match (a > 0.0, b > 0.0) {
        (true, true) => (from, to),
        (false, false) => return None,
        (true, false) => (from, to.min(a / (a - b))),
        (false, true) => (from.max(a / (a - b)), to),
    };
    (from < to).then_some((from, to))
}

fn behind(stage: &Stage, face: &Face, leg: &Leg) -> Option<Stretch> {
    if let Some((ball, _)) = stage.ball(face) {
        return behind_near_side(ball, leg);
    }
    let ([a, b], slack) = match leg.stand_in {
        Some((Against::Body(body, nearest), ends))
            if body == stage.sheet(face).body
                && face.extent_of(stage.corners(face)).min[2] as f64 <= nearest =>
        {
            (ends, 0.0)
        }
        Some((Against::Facets, ends)) => (ends, 0.0),
        _ => (leg.ends, leg.slack.min(f64::from(face.slack))),
    };
    let steepness = f64::from(face.steepness);
    let tolerance =
        IN_PLANE * steepness + slack * steepness.min(STEEPEST * stage.screen.depth_unit(a.z));
    let [a_depth, b_depth] = [a, b].map(|end| face.nearness.at(end.truncate()) - end.z);
    if a_depth <= tolerance && b_depth <= tolerance {
        return None;
    }
    let mut within = (0.0, 1.0);
    for (from, to) in convex::edges(stage.corners(face)) {
        let along = to - from;
        let margin = ON_EDGE * (along.x.abs() + along.y.abs());
        let [a, b] = [a, b].map(|end| along.perp_dot(end.truncate() - from) + margin);
        within = where_positive(within, a, b)?;
    }
    // The tolerance only tells lying in a face from passing behind it. The cut itself is exact, so
    // that a hidden edge leaves no stub.
    let depth = |t: f64| a_depth + (b_depth - a_depth) * t;
    (depth(within.0).max(depth(within.1)) > tolerance)
        .then(|| where_positive(within, a_depth, b_depth))?
}

/// Where the leg from `a` to `b` is within `radius` of the origin.
fn within_radius(a: Vec3, b: Vec3, radius: f64) -> Option<Stretch> {
    let along = b - a;
    if along.length_squared() < 1e-24 {
        return (a.length() < radius).then_some((0.0, 1.0));
    }
    let nearest = -a.dot(along) / along.length_squared();
    let room = radius * radius - (a + along * nearest).length_squared();
    let half = (room / along.length_squared()).sqrt();
    let (from, to) = ((nearest - half).max(0.0), (nearest + half).min(1.0));
    (room > 0.0 && from < to).then_some((from, to))
}

/// The leg's ends where the ball is the unit ball, and the ball's slack there.
fn in_units(ball: &PlacedBall, leg: &Leg) -> ([Vec3; 2], f64) {
    (leg.ends.map(|end| ball.shape.to_unit(end)), (ON_BALL / ball.shape.radius()).min(0.5))
}

fn behind_middle([a, b]: [Vec3; 2], radius: f64) -> Option<Stretch> {
    where_positive(within_radius(a.with_z(0.0), b.with_z(0.0), radius)?, -a.z, -b.z)
}

fn behind_near_side(ball: &PlacedBall, leg: &Leg) -> Option<Stretch> {
    let (ends @ [a, b], slack) = in_units(ball, leg);
    // The ball and its shadow are one convex set.
    let parts = [within_radius(a, b, 1.0 - slack), behind_middle(ends, 1.0 - slack)];
    parts.into_iter().flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn behind_far_side(ball: &PlacedBall, leg: &Leg) -> [Option<Stretch>; 2] {
    let (ends @ [a, b], slack) = in_units(ball, leg);
    let Some((from, to)) = behind_middle(ends, 1.0 - slack) else { return [None; 2] };
    let (enters, leaves) = within_radius(a, b, 1.0 + slack).unwrap_or((1.0, 1.0));
    [(from, to.min(enters)), (from.max(leaves), to)].map(Some)
}
