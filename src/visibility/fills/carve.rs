//! Carves a face into convex fragments by the faces in front of it.
//!
//! The fragments travel down the index together, each only into the boxes that may cover it, so a
//! floor under a large mesh costs about as much as the mesh does.

use std::ops::Range;

use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::visibility::convex::{self, Side};
use crate::visibility::effort::{Effort, PIECE};
use crate::visibility::index::{Child, Extent, Index, Node};
use crate::visibility::screen::Ramp;
use crate::visibility::stage::{Face, Precedence, Stage};
use crate::visibility::tolerance::{ON_EDGE, TOUCHING};

struct Fragment {
    corners: Range<usize>,
    extent: Extent,
    /// How many counted faces lie in front.
    depth: u32,
}

/// What becomes of the part of a fragment that a face covers.
pub trait Rule {
    const EFFECT: Effect;

    fn applies_to(&self, _cover: &Face) -> bool {
        true
    }

    fn notice(&mut self, _cover: &Face) {}
}

#[derive(PartialEq, Eq)]
pub enum Effect {
    Remove,
    Count,
    Nothing,
}

pub struct Carver<'a> {
    stage: &'a Stage<'a>,
    effort: &'a Effort,
    steps: u64,
    face: u32,
    fragments: Vec<Fragment>,
    /// The corners of all fragments, past and present.
    corners: Vec<Vec2>,
    /// The current fragment: the part still undecided, and the parts that are clear and covered.
    rest: Vec<Vec2>,
    offcuts: Vec<Range<usize>>,
    covered: Vec<Range<usize>>,
    spare: Vec<Vec2>,
}

impl<'a> Carver<'a> {
    pub fn new(stage: &'a Stage, effort: &'a Effort) -> Self {
        Self {
            stage,
            effort,
            steps: 0,
            face: 0,
            fragments: Vec::new(),
            corners: Vec::new(),
            rest: Vec::new(),
            covered: Vec::new(),
            spare: Vec::new(),
            offcuts: Vec::new(),
        }
    }

    pub fn start<'p>(&mut self, face: u32, pieces: impl IntoIterator<Item = &'p [Vec2]>) {
        self.face = face;
        self.fragments.clear();
        self.corners.clear();
        for piece in pieces {
            self.corners.extend_from_slice(piece);
            self.keep(self.corners.len() - piece.len()..self.corners.len(), 0);
        }
    }

    pub fn carve(&mut self, index: &Index, rule: &mut impl Rule) -> Result<(), Fault> {
        index.root().map_or(Ok(()), |root| self.descend(index, root, 0, rule))
    }

    /// Each fragment's corners and depth.
    pub fn fragments(&self) -> impl Iterator<Item = (&[Vec2], u32)> {
        self.fragments.iter().map(|piece| (&self.corners[piece.corners.clone()], piece.depth))
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.effort.spend(self.steps)
    }

    fn keep(&mut self, corners: Range<usize>, depth: u32) {
        let extent =
            self.stage.face(self.face).extent_of(&self.corners[corners.clone()]).inset(TOUCHING);
        self.steps += PIECE / 4;
        self.fragments.push(Fragment { corners, extent, depth });
    }

    /// Moves those of `fragments[from..]` that `extent` may cover to the end, and returns the first.
    fn gather(&mut self, from: usize, extent: &Extent) -> usize {
        let mut first = self.fragments.len();
        self.steps += (first - from) as u64;
        for at in (from..first).rev() {
            if extent.may_cover(&self.fragments[at].extent) {
                first -= 1;
                if at != first {
                    self.fragments.swap(at, first);
                }
            }
        }
        first
    }

    fn descend<R: Rule>(
        &mut self,
        index: &Index,
        node: &Node,
        from: usize,
        rule: &mut R,
    ) -> Result<(), Fault> {
        self.steps += (self.fragments.len() - from) as u64;
        let wanted = self.fragments[from..]
            .iter()
            .fold(0, |bits, piece| bits | node.may_cover(&piece.extent));
        // What lies just in front of a face usually hides the most of it.
        for slot in (0..4).rev().filter(|slot| wanted >> slot & 1 == 1) {
            match index.child(node, slot) {
                Child::Node(child) => {
                    let first = self.gather(from, &node.extent(slot));
                    self.descend(index, child, first, rule)?;
                }
                Child::Entry(id) if id != self.face && rule.applies_to(self.stage.face(id)) => {
                    let covered = self.gather(from, &node.extent(slot))..self.fragments.len();
                    if !covered.is_empty() {
                        let precedence =
                            self.stage.precedence(self.stage.face(id), self.stage.face(self.face));
                        // Backward, since what replaces a fragment goes on the end.
                        covered.rev().for_each(|at| self.apply(at, id, &precedence, rule));
                    }
                }
                Child::Entry(_) => {}
            }
        }
        self.effort.tally(&mut self.steps)
    }

    fn apply<R: Rule>(&mut self, at: usize, cover: u32, precedence: &Precedence, rule: &mut R) {
        let mark = self.corners.len();
        self.offcuts.clear();
        self.covered.clear();
        let is_covered = self.divide(self.fragments[at].corners.clone(), cover, precedence);
        if is_covered {
            rule.notice(self.stage.face(cover));
            // A rule that changes nothing keeps a record instead.
            self.steps += if R::EFFECT == Effect::Nothing { 2 * PIECE } else { 0 };
        }
        if !is_covered || R::EFFECT == Effect::Nothing {
            self.corners.truncate(mark);
            return;
        }
        let Fragment { depth, .. } = self.fragments.swap_remove(at);
        while let Some(offcut) = self.offcuts.pop() {
            self.keep(offcut, depth);
        }
        while let Some(covered) = self.covered.pop().filter(|_| R::EFFECT == Effect::Count) {
            self.keep(covered, depth + 1);
        }
    }

    /// Sorts the fragment into `covered` and `offcuts`, and says whether any of it is covered.
    fn divide(&mut self, fragment: Range<usize>, cover: u32, precedence: &Precedence) -> bool {
        let stage = self.stage;
        let (face, cover_face) = (stage.face(self.face), stage.face(cover));
        let lead = cover_face.nearness - face.nearness;
        let tolerance = face.depth_tolerance().max(cover_face.depth_tolerance());
        let corners = &self.corners[fragment];
        self.steps += 1 + corners.len() as u64 / 4;
        match precedence {
            Precedence::Nowhere => return false,
            Precedence::ByPlanes if convex::range(corners, lead).1 < -tolerance => return false,
            _ => corners.clone_into(&mut self.rest),
        }
        if !self.trim_to(stage.corners(cover_face)) {
            return false;
        }
        let rest_is_covered = match precedence {
            Precedence::Within(outline) => self.trim_to(outline),
            Precedence::Outside(outline) => {
                let clear = self.offcuts.len();
                let spared = self.trim_to(outline);
                self.covered.extend(self.offcuts.drain(clear..));
                !spared
            }
            Precedence::ByPlanes => match convex::range(&self.rest, lead) {
                (least, _) if least > tolerance => true,
                _ if stage.coplanar(face, cover_face) => {
                    let order = |face: &Face| stage.model.part(stage.sheet(face).part).order;
                    (order(cover_face), cover) > (order(face), self.face)
                }
                (_, greatest) => greatest > 0.0 && self.trim(lead),
            },
            _ => true,
        };
        let rest = self.corners.len()..self.corners.len() + self.rest.len();
        self.corners.extend_from_slice(&self.rest);
        if rest_is_covered { &mut self.covered } else { &mut self.offcuts }.push(rest);
        !self.covered.is_empty()
    }

    /// Keeps the part of `rest` within a convex polygon, and says whether there is one.
    fn trim_to(&mut self, polygon: &[Vec2]) -> bool {
        self.steps += polygon.len() as u64 / 2;
        if polygon.len() > 6 {
            return self.trim_to_round(polygon);
        }
        // A cheap test first, since most faces that are offered miss the fragment altogether.
        let outside = |(from, to): (Vec2, Vec2)| {
            let along = to - from;
            let margin = ON_EDGE * (along.x.abs() + along.y.abs());
            self.rest.iter().all(|&corner| along.perp_dot(corner - from) <= margin)
        };
        !convex::edges(polygon).any(outside)
            && convex::edges(polygon).all(|(from, to)| self.trim(Ramp::inside_of(from, to)))
    }

    /// Only the edges near `rest` can cut it. What they leave is wholly inside or wholly outside.
    fn trim_to_round(&mut self, polygon: &[Vec2]) -> bool {
        let mut near = Rect::of(self.rest.iter().copied());
        for (from, to) in convex::edges(polygon) {
            if near.overlaps(&Rect { min: from.min(to), max: from.max(to) }) {
                if !self.trim(Ramp::inside_of(from, to)) {
                    return false;
                }
                near = Rect::of(self.rest.iter().copied());
            }
        }
        let middle = self.rest.iter().sum::<Vec2>() / self.rest.len() as f64;
        convex::edges(polygon).all(|(from, to)| (to - from).perp_dot(middle - from) > 0.0)
    }

    /// Keeps the part of `rest` where `ramp` is positive, and says whether there is one.
    fn trim(&mut self, ramp: Ramp) -> bool {
        // Callers have paid for a few corners, but a piece of a ball has hundreds.
        self.steps += self.rest.len().saturating_sub(8) as u64;
        match convex::side(&self.rest, ramp) {
            Side::Negative => return false,
            Side::Positive => {}
            Side::Both => {
                let start = self.corners.len();
                self.spare.clear();
                convex::split(&self.rest, ramp, &mut self.spare, &mut self.corners);
                self.offcuts.push(start..self.corners.len());
                std::mem::swap(&mut self.rest, &mut self.spare);
            }
        }
        true
    }
}
