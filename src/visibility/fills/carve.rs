//! Carves a face into convex fragments by the faces in front of it.
//!
//! The fragments travel down the index together, each only into the boxes that may cover it, so a
//! floor under a large mesh costs about as much as the mesh does.

use std::ops::Range;

use crate::geometry::Vec2;
use crate::scene::Fault;
use crate::visibility::convex::{self, Side};
use crate::visibility::effort::{Effort, PIECE};
use crate::visibility::index::{Content, Extent, Index, Node};
use crate::visibility::screen::Ramp;
use crate::visibility::stage::{Face, Stage};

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
    /// The part of the current fragment that is covered so far, and the parts that are not.
    covered: Vec<Vec2>,
    spare: Vec<Vec2>,
    offcuts: Vec<Range<usize>>,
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
        let extent = self.stage.face(self.face).extent_of(&self.corners[corners.clone()]);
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
        match index.content(node) {
            Content::Children(children) => {
                for child in children {
                    let first = self.gather(from, &child.extent);
                    if first < self.fragments.len() {
                        self.descend(index, child, first, rule)?;
                    }
                }
                Ok(())
            }
            Content::Entries(entries) => {
                for entry in entries {
                    let first = self.gather(from, &entry.extent);
                    // Backward, since what replaces a fragment goes on the end.
                    for at in (first..self.fragments.len()).rev() {
                        if entry.id != self.face && rule.applies_to(self.stage.face(entry.id)) {
                            self.apply(at, entry.id, rule);
                        }
                    }
                }
                self.effort.tally(&mut self.steps)
            }
        }
    }

    fn apply<R: Rule>(&mut self, at: usize, cover: u32, rule: &mut R) {
        let mark = self.corners.len();
        self.steps += 2;
        if !self.find_covered(self.fragments[at].corners.clone(), cover) {
            self.corners.truncate(mark);
            return;
        }
        rule.notice(self.stage.face(cover));
        if R::EFFECT == Effect::Nothing {
            self.corners.truncate(mark);
            return;
        }
        let Fragment { depth, .. } = self.fragments.swap_remove(at);
        self.steps += PIECE / 4 * self.offcuts.len() as u64;
        while let Some(offcut) = self.offcuts.pop() {
            self.keep(offcut, depth);
        }
        if R::EFFECT == Effect::Count {
            let start = self.corners.len();
            self.corners.extend_from_slice(&self.covered);
            self.keep(start..self.corners.len(), depth + 1);
        }
    }

    /// Whether `cover` hides any of the fragment. If so, sets `covered` and `offcuts`.
    fn find_covered(&mut self, fragment: Range<usize>, cover_id: u32) -> bool {
        let stage = self.stage;
        let (face, cover) = (stage.face(self.face), stage.face(cover_id));
        let lead = cover.nearness - face.nearness;
        let tolerance = face.depth_tolerance().max(cover.depth_tolerance());
        let corners = &self.corners[fragment];
        if convex::range(corners, lead).1 < -tolerance {
            return false;
        }
        self.covered.clear();
        self.covered.extend_from_slice(corners);
        self.offcuts.clear();
        let mut edges = convex::edges(stage.corners(cover));
        if !edges.all(|(from, to)| self.trim(Ramp::inside_of(from, to))) {
            return false;
        }
        let (least, greatest) = convex::range(&self.covered, lead);
        if least > tolerance {
            true
        } else if stage.coplanar(face, cover) {
            let order = |face: &Face| stage.model.part(stage.sheet(face).part).order;
            (order(cover), cover_id) > (order(face), self.face)
        } else {
            greatest > 0.0 && self.trim(lead)
        }
    }

    /// Keeps the part of `covered` where `ramp` is positive, and says whether there is one.
    fn trim(&mut self, ramp: Ramp) -> bool {
        match convex::side(&self.covered, ramp) {
            Side::Negative => return false,
            Side::Positive => {}
            Side::Both => {
                let start = self.corners.len();
                self.spare.clear();
                convex::split(&self.covered, ramp, &mut self.spare, &mut self.corners);
                self.offcuts.push(start..self.corners.len());
                std::mem::swap(&mut self.covered, &mut self.spare);
            }
        }
        true
    }
}
