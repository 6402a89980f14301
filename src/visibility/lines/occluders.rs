//! What lies in front of each part of a segment.

use std::ops::ControlFlow;

use super::grazing::GrazingFacet;
use super::segment::{Against, ScreenSegment, behind, behind_far_side, over_or_under};
use crate::base::geometry::box_tree::{Node, Search, TreeBox, Vicinity};
use crate::base::geometry::intervals::{self, Stretch, holds, subtract};
use crate::base::geometry::{Ramp, Vec3};
use crate::visibility::faces::Crowd;
use crate::visibility::projected::{Face, Projected};
use crate::visibility::tolerance::REMNANT;
use crate::visibility::{Layer, Layers, Seen};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Visibility {
    Hidden,
    /// Behind translucent faces only.
    BehindGlass,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cover {
    pub visibility: Visibility,
    /// Painted just before this layer, it is tinted by exactly the faces in front of it.
    pub layer: Layer,
}

impl Cover {
    pub const OPEN: Self = Self { visibility: Visibility::Clear, layer: Layer::TOP };
}

/// Tests segments and points against the faces, and counts the steps that it takes.
pub struct Occluders<'a> {
    projected: &'a Projected<'a>,
    layers: &'a Layers,
    pub steps: u64,
    vicinity: Vicinity<'a>,
    /// Whether that holds all that may hide the segments that are being tested.
    is_in_vicinity: bool,
    seen: Vec<Stretch>,
    grazing: Vec<(GrazingFacet<'a>, Stretch)>,
    changes: Vec<Change>,
    stack: Stack,
    /// The translucent faces in front of the segment, with the stretch behind each.
    veils: Vec<(&'a Face, Stretch)>,
}

/// Where a segment passes into or out of a translucent face's place on screen.
#[derive(Clone, Copy)]
struct Change {
    at: f64,
    enters: bool,
    /// The face's, if it is filled.
    level: Option<u32>,
    /// The share of light that the face lets by, unless it is listed whatever its depth.
    clearness: Option<f64>,
}

impl Change {
    fn over((from, to): Stretch, level: Option<u32>, clearness: Option<f64>) -> [Self; 2] {
        [(from, true), (to, false)].map(|(at, enters)| Self { at, enters, level, clearness })
    }
}

/// The levels of the translucent faces at a point, rising.
#[derive(Default)]
struct Stack {
    in_front: Vec<Option<u32>>,
    /// At any depth. It is kept only among a crowd.
    all: Vec<Option<u32>>,
    /// The share of light that gets through those in front.
    clearness: f64,
}

impl Stack {
    fn apply(&mut self, change: &Change) {
        let levels = if change.clearness.is_some() { &mut self.in_front } else { &mut self.all };
        let at = levels.partition_point(|&level| level < change.level);
        if change.enters {
            levels.insert(at, change.level);
            self.clearness *= change.clearness.unwrap_or(1.0);
        } else {
            levels.remove(at);
            self.clearness /= change.clearness.unwrap_or(1.0);
        }
    }

    /// The layer from which on as many filled faces are painted as there are in front.
    fn layer(&self) -> Layer {
        let filled = self.filled_in_front();
        let over = self.all.len().checked_sub(filled.len()).map_or(filled, |it| &self.all[it..]);
        let Some(&Some(level)) = over.first() else { return Layer::TOP };
        Layer::new(level, over.partition_point(|&other| other == Some(level)) as u32 - 1)
    }

    /// The same where the highest level behind puts off the lower ones in front.
    fn layer_among_put_off(&self) -> Layer {
        let filled = self.filled_in_front();
        let Some(&Some(lowest)) = filled.first() else { return Layer::TOP };
        let mut in_front = filled.iter().rev().peekable();
        let highest_behind = self.all.iter().rev().find(|&level| {
            while in_front.next_if(|&other| other > level).is_some() {}
            in_front.next_if_eq(&level).is_none()
        });
        match highest_behind {
            Some(&Some(level)) if level >= lowest => {
                Layer::new(level + 1, filled.partition_point(|&it| it <= Some(level)) as u32 - 1)
            }
            _ => Layer::new(lowest, 0),
        }
    }

    fn filled_in_front(&self) -> &[Option<u32>] {
        &self.in_front[self.in_front.partition_point(Option::is_none)..]
    }
}

impl<'a> Occluders<'a> {
    pub fn new(Seen { projected, layers, .. }: &'a Seen) -> Self {
        Self {
            projected,
            layers,
            steps: 0,
            vicinity: Vicinity::default(),
            is_in_vicinity: false,
            seen: Vec::new(),
            grazing: Vec::new(),
            changes: Vec::new(),
            stack: Stack::default(),
            veils: Vec::new(),
        }
    }

    /// Readies for some segments that follow on, so that they share one search of the tree.
    pub(super) fn approach(&mut self, segments: &[ScreenSegment]) {
        let doubtful = || segments.iter().filter(|segment| segment.is_seen.is_none());
        let extent = || doubtful().map(ScreenSegment::extent).fold(TreeBox::EMPTY, TreeBox::union);
        self.is_in_vicinity = doubtful().count() >= FEWEST_TOGETHER
            && self.vicinity.move_to(&self.projected.opaque, &extent());
    }

    /// What covers a point in screen space.
    pub fn point(&mut self, point: Vec3) -> Cover {
        let mut found = Cover::OPEN;
        self.is_in_vicinity = false;
        let segment = ScreenSegment {
            ends: [point; 2],
            stand_in: None,
            slack: f64::INFINITY,
            is_wire: true,
            is_seen: None,
        };
        self.inspect(&segment, true, |_, _, cover| found = cover);
        found
    }

    /// Whether all of a segment is seen or none, if that is so whatever slack it is allowed.
    pub(super) fn sure_verdict(&mut self, segment: &ScreenSegment) -> Option<bool> {
        self.is_in_vicinity = false;
        self.find_seen(segment);
        if self.seen.is_empty() {
            return Some(false);
        }
        let (projected, strict) = (self.projected, ScreenSegment { slack: 0.0, ..*segment });
        let (reach, mut is_clear) = (Reach::of(segment, (0.0, 1.0)), true);
        self.steps += projected.opaque.each(
            |node| reach.meets(node),
            |id| {
                is_clear = behind(projected, projected.face(id), &strict).is_none();
                if is_clear { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        is_clear.then_some(true)
    }

    /// Reports stretches that together make up the segment, in order. Without `hidden_too`, the
    /// layer of a wholly hidden segment is not worked out.
    pub(super) fn inspect(
        &mut self,
        segment: &ScreenSegment,
        hidden_too: bool,
        mut report: impl FnMut(f64, f64, Cover),
    ) {
        self.find_seen(segment);
        self.changes.clear();
        if hidden_too || !self.seen.is_empty() {
            self.find_translucent(segment);
        }
        if self.changes.is_empty() && matches!(self.seen[..], [] | [(0.0, 1.0)]) {
            let visibility =
                if self.seen.is_empty() { Visibility::Hidden } else { Visibility::Clear };
            return report(0.0, 1.0, Cover { visibility, layer: Layer::TOP });
        }
        self.stack.in_front.clear();
        self.stack.all.clear();
        self.stack.clearness = 1.0;
        let mut changes = self.changes.iter().peekable();
        let mut at = 0.0;
        while at < 1.0 {
            let (seen, seen_until) = holds(&self.seen, at);
            while let Some(change) = changes.next_if(|change| change.at <= at) {
                self.stack.apply(change);
            }
            let is_drowned = self.layers.crowd.is_some() && self.stack.clearness < FAINTEST;
            let visibility = match (seen && !is_drowned, self.stack.in_front.is_empty()) {
                (false, _) => Visibility::Hidden,
                (true, false) => Visibility::BehindGlass,
                (true, true) => Visibility::Clear,
            };
            let next = seen_until.min(changes.peek().map_or(1.0, |change| change.at));
            let layer = match self.layers.crowd {
                Some(Crowd::Exact) => self.stack.layer_among_put_off(),
                _ => self.stack.layer(),
            };
            report(at, next, Cover { visibility, layer });
            at = next;
        }
    }

    fn find_seen(&mut self, segment: &ScreenSegment) {
        let projected = self.projected;
        self.seen.clear();
        self.seen.extend((segment.is_seen != Some(false)).then_some((0.0, 1.0)));
        if segment.is_seen.is_some() {
            return;
        }
        let reach = Reach::of(segment, (0.0, 1.0));
        let (seen, grazing) = (&mut self.seen, &mut self.grazing);
        let mut hiding = Hiding { projected, segment, seen, grazing, reach };
        self.steps += match self.is_in_vicinity {
            true => self.vicinity.search(&mut hiding),
            false => projected.opaque.search(&mut hiding),
        };
        // True surfaces are slow to ask, so they wait to see what the other faces leave.
        for (facet, (from, to)) in grazing.drain(..) {
            let left = seen.iter().map(|it| (it.0.max(from), it.1.min(to)));
            let left = left.filter(|(from, to)| from < to).reduce(intervals::hull);
            if let Some(hidden) = left.and_then(|left| facet.settle(left)) {
                subtract(seen, hidden);
            }
        }
    }

    fn find_translucent(&mut self, segment: &ScreenSegment) {
        let (projected, changes, veils) = (self.projected, &mut self.changes, &mut self.veils);
        if projected.translucent.root().is_none() {
            return;
        }
        let segment = &segment.off_edges();
        let reach = Reach::of(segment, (0.0, 1.0));
        veils.clear();
        self.steps += projected.translucent.each(
            |node| reach.meets(node),
            |id| {
                let face = projected.face(id);
                let stretches = match projected.ball(face) {
                    Some((ball, true)) => behind_far_side(projected, ball, segment),
                    _ => {
                        let settle =
                            |stretch| match GrazingFacet::of(projected, face, segment, stretch) {
                                Some(facet) => facet.settle(stretch),
                                None => Some(stretch),
                            };
                        [behind(projected, face, segment).and_then(settle), None]
                    }
                };
                veils.extend(stretches.into_iter().flatten().map(|stretch| (face, stretch)));
                ControlFlow::Continue(())
            },
        );
        if matches!(segment.stand_in, Some((Against::Body(..), _))) {
            count_neighbours_once(projected, veils);
        }
        let level = |face: &Face| {
            projected.look(face).is_filled().then(|| self.layers.levels[face.sheet as usize])
        };
        for &(face, stretch) in veils.iter().filter(|(_, (from, to))| from < to) {
            let clearness = level(face).map_or(1.0, |_| 1.0 - projected.look(face).opacity);
            changes.extend(Change::over(stretch, level(face), Some(clearness)));
        }
        if self.layers.crowd.is_some() && !changes.is_empty() {
            let lowest = changes.iter().filter_map(|change| change.level).min().unwrap_or(u32::MAX);
            let reach = Reach { extent: reach.extent.at_any_depth(), ..reach };
            self.steps += projected.translucent.each(
                |node| reach.meets(node),
                |id| {
                    let face = projected.face(id);
                    if self.layers.levels[face.sheet as usize] >= lowest
                        && let Some(stretch) = over_or_under(projected, face, segment)
                        && let level @ Some(_) = level(face)
                    {
                        changes.extend(Change::over(stretch, level, None));
                    }
                    ControlFlow::Continue(())
                },
            );
        }
        self.steps += 4 * changes.len() as u64;
        changes.sort_unstable_by(|a, b| a.at.total_cmp(&b.at));
    }
}

/// An outline and its stand-in may be behind neighbouring facets of one sheet, which is one layer.
fn count_neighbours_once(projected: &Projected, veils: &mut [(&Face, Stretch)]) {
    veils.sort_by(|(a, at), (b, other)| a.sheet.cmp(&b.sheet).then(at.0.total_cmp(&other.0)));
    let extent = |face: &Face| face.extent_of(projected.corners(face));
    for own in veils.chunk_by_mut(|a, b| a.0.sheet == b.0.sheet) {
        for next in 1..own.len() {
            let (before, [(face, (from, _)), ..]) = own.split_at_mut(next) else { continue };
            for (other, (_, to)) in before.iter().rev().take(MOST_NEIGHBOURS) {
                let [a, b] = [*face, *other].map(extent);
                if *to > *from && a.min[2] <= b.max[2] && b.min[2] <= a.max[2] {
                    *from = *to;
                }
            }
        }
    }
}

/// This share of a line's ink is less than a step of colour.
const FAINTEST: f64 = 1.0 / 256.0;

/// Fewer segments than this would not repay finding their vicinity.
const FEWEST_TOGETHER: usize = 5;

/// No more facets than this meet at a vertex, but for a pole.
const MOST_NEIGHBOURS: usize = 8;

/// A segment that runs this many pixels both across and down is worth testing by its line.
const LONG: f64 = 4.0;

/// Tells which boxes may cover a stretch of a segment.
struct Reach {
    extent: TreeBox,
    /// The line of a long segment, which misses most of the boxes that its own box meets.
    line: Option<Ramp>,
}

impl Reach {
    #[inline]
    fn of(segment: &ScreenSegment, stretch: Stretch) -> Self {
        let ([a, b], extent) = (segment.ends, Self::extent(segment, stretch));
        let is_long = (b - a).truncate().abs().min_element() > LONG && segment.stand_in.is_none();
        Self { extent, line: is_long.then(|| Ramp::inside_of(a.truncate(), b.truncate())) }
    }

    #[inline]
    fn extent(segment: &ScreenSegment, (from, to): Stretch) -> TreeBox {
        // Whatever covers only the very ends would leave remnants, which are dropped anyway.
        let length = (segment.ends[1] - segment.ends[0]).truncate().abs().max_element();
        let inset = (REMNANT / 2.0 / length).min((to - from) / 2.0);
        let around = |&[a, b]: &[Vec3; 2]| {
            TreeBox::of([a + (b - a) * (from + inset), a + (b - a) * (to - inset)])
        };
        let own = around(&segment.ends);
        segment.stand_in.as_ref().map_or(own, |(_, ends)| own.union(around(ends)))
    }

    #[inline]
    fn meets(&self, node: &Node) -> u32 {
        node.may_cover(&self.extent)
            & self.line.as_ref().map_or(!0, |line| node.straddles(line, 0.0))
    }
}

/// Takes from `seen` whatever opaque faces hide.
struct Hiding<'a, 'b> {
    projected: &'a Projected<'a>,
    segment: &'b ScreenSegment,
    seen: &'b mut Vec<Stretch>,
    grazing: &'b mut Vec<(GrazingFacet<'a>, Stretch)>,
    reach: Reach,
}

impl Search for Hiding<'_, '_> {
    #[inline]
    fn wants(&self, node: &Node) -> u32 {
        self.reach.meets(node)
    }

    #[inline]
    fn visit(&mut self, id: u32) -> ControlFlow<()> {
        let face = self.projected.face(id);
        let hidden = behind(self.projected, face, self.segment);
        hidden.map_or(ControlFlow::Continue(()), |hidden| self.hide(face, hidden))
    }
}

impl<'a> Hiding<'a, '_> {
    fn hide(&mut self, face: &'a Face, hidden: Stretch) -> ControlFlow<()> {
        if let Some(facet) = GrazingFacet::of(self.projected, face, self.segment, hidden) {
            self.grazing.push((facet, hidden));
            return ControlFlow::Continue(());
        }
        subtract(self.seen, hidden);
        match (self.seen.first(), self.seen.last()) {
            (Some(first), Some(last)) => {
                self.reach.extent = Reach::extent(self.segment, (first.0, last.1));
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        }
    }
}
