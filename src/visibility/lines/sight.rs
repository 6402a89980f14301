//! What lies in front of each part of a segment.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::backdrop::{Backdrop, adapts};
use super::leg::{Leg, behind, behind_far_side};
use super::stretch::{Stretch, holds, subtract};
use crate::base::geometry::Vec3;
use crate::model::Look;
use crate::visibility::fills::{Layer, Layers};
use crate::visibility::index::{Extent, Node, Search};
use crate::visibility::screen::Ramp;
use crate::visibility::stage::Stage;
use crate::visibility::tolerance::REMNANT;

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
    pub over_pale: bool,
}

impl Exposure {
    pub const OPEN: Self = Self { sight: Sight::Clear, layer: Layer::TOP, over_pale: false };
}

pub struct Inspector<'a> {
    stage: &'a Stage<'a>,
    layers: &'a Layers,
    backdrop: &'a Backdrop<'a>,
    pub steps: u64,
    seen: Vec<Stretch>,
    /// Over no pale fill.
    clear: Vec<Stretch>,
    /// Where the leg passes behind or out from behind a veil, and that veil's tangle if it is filled.
    changes: Vec<(f64, i32, Option<u32>)>,
}

impl<'a> Inspector<'a> {
    pub fn new(stage: &'a Stage, layers: &'a Layers, backdrop: &'a Backdrop) -> Self {
        Self {
            stage,
            layers,
            backdrop,
            steps: 0,
            seen: Vec::new(),
            clear: Vec::new(),
            changes: Vec::new(),
        }
    }

    pub fn point(&mut self, point: Vec3, look: &Look) -> Exposure {
        let mut found = Exposure::OPEN;
        let leg =
            Leg { ends: [point; 2], stand_in: None, slack: f64::INFINITY, adapts: adapts(look) };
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
        self.clear.clear();
        self.clear.push((0.0, 1.0));
        if hidden_too || !self.seen.is_empty() {
            self.find_veils(leg);
            if leg.adapts {
                self.steps +=
                    self.backdrop.find_clear(leg.ends.map(Vec3::truncate), &mut self.clear);
            }
        }
        let is_even = |stretches: &[Stretch]| matches!(stretches, [] | [(0.0, 1.0)]);
        if self.changes.is_empty() && is_even(&self.seen) && is_even(&self.clear) {
            let sight = if self.seen.is_empty() { Sight::Hidden } else { Sight::Clear };
            return report(
                0.0,
                1.0,
                Exposure { sight, layer: Layer::TOP, over_pale: self.clear.is_empty() },
            );
        }
        let mut cover: BTreeMap<Option<u32>, i32> = BTreeMap::new();
        let mut changes = self.changes.iter().peekable();
        let mut at = 0.0;
        while at < 1.0 {
            let ((seen, seen_until), (clear, clear_until)) =
                (holds(&self.seen, at), holds(&self.clear, at));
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
            let next =
                seen_until.min(clear_until).min(changes.peek().map_or(1.0, |change| change.0));
            report(at, next, Exposure { sight, layer, over_pale: !clear });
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
