//! Carves a face into convex fragments by the faces in front of it.
//!
//! What remains of it travels down the tree together, each only into the boxes that may cover it, so a
//! floor under a large mesh costs about as much as the mesh does.

use std::ops::Range;
use std::sync::Arc;

use super::layers::Layer;
use crate::base::Fault;
use crate::base::geometry::box_tree::{BoxTree, Child, Node, TreeBox, Vicinity};
use crate::base::geometry::clipper::Clipper;
use crate::base::geometry::convex::{self, ON_EDGE};
use crate::base::geometry::{Ramp, Rect, Vec2};
use crate::visibility::budget::{Budget, KEEPING, TRUE_SAMPLE};
use crate::visibility::contact::{Contact, Division};
use crate::visibility::projected::{Face, Precedence, Projected};
use crate::visibility::tolerance::TOUCHING;

/// How many faces share a search for those near them.
const TOGETHER: u32 = 12;

struct Remainder {
    corners: Range<usize>,
    extent: TreeBox,
    layer: Layer,
}

/// What becomes of the part of a remainder that a face covers.
pub trait Rule {
    const EFFECT: Effect;
    /// Its covers are the faces behind, and not those in front.
    const LOOKS_BEHIND: bool = false;

    fn applies_to(&self, _cover: &Face) -> bool {
        true
    }

    /// The new layer of what it covers of a remainder, or `None` if it leaves that one alone.
    fn moves(&self, _cover: &Face, from: Layer) -> Option<Layer> {
        Some(from)
    }

    fn notice(&mut self, _cover: &Face) {}

    /// What a cover's box must reach, for a remainder with this one.
    #[inline]
    fn target(extent: TreeBox) -> TreeBox {
        if Self::LOOKS_BEHIND { extent.at_any_depth() } else { extent }
    }
}

#[derive(PartialEq, Eq)]
pub enum Effect {
    Remove,
    Move,
    Nothing,
}

/// Where the first of two faces is in front of the second.
enum Order {
    Simple(Precedence),
    /// For a cell whose sign is negative, zero and positive, whether it is.
    ByCells(Arc<Division>, [bool; 3]),
}

pub struct Carver<'a, 'b> {
    projected: &'a Projected<'a>,
    budget: &'b Budget,
    steps: u64,
    face: u32,
    vicinity: Vicinity<'a>,
    /// The faces that it was last moved to, and whether it holds all that may cover them.
    approached: (Range<u32>, bool),
    contacts_turn: bool,
    has_contacts: bool,
    remainders: Vec<Remainder>,
    /// The corners of all remainders, past and present.
    corners: Vec<Vec2>,
    /// The current remainder: the part still undecided, and the parts that are clear and covered.
    clipper: Clipper,
    covered: Vec<Range<usize>>,
}

impl<'a, 'b> Carver<'a, 'b> {
    pub fn new(projected: &'a Projected, budget: &'b Budget) -> Self {
        Self {
            projected,
            budget,
            steps: 0,
            face: 0,
            vicinity: Vicinity::default(),
            approached: (0..0, false),
            contacts_turn: false,
            has_contacts: false,
            remainders: Vec::new(),
            corners: Vec::new(),
            clipper: Clipper::default(),
            covered: Vec::new(),
        }
    }

    pub fn start<'p>(&mut self, face: u32, pieces: impl IntoIterator<Item = &'p [Vec2]>) {
        self.face = face;
        self.remainders.clear();
        self.corners.clear();
        for piece in pieces {
            self.corners.extend_from_slice(piece);
            self.keep(self.corners.len() - piece.len()..self.corners.len(), Layer::default());
        }
    }

    /// Puts all that remains in a layer, which took so many steps to find.
    pub fn move_to(&mut self, layer: Layer, steps: u64) {
        self.remainders.iter_mut().for_each(|remainder| remainder.layer = layer);
        self.steps += steps;
    }

    /// `index` is the same each time.
    pub fn carve(&mut self, index: &'a BoxTree, rule: &mut impl Rule) -> Result<(), Fault> {
        let Some(root) = index.root().filter(|_| !self.remainders.is_empty()) else {
            return Ok(());
        };
        if !self.approached.0.contains(&self.face) {
            self.approach(index);
        }
        // Faces in contact are costly to compare, so they wait to see what the others leave.
        (self.contacts_turn, self.has_contacts) = (false, false);
        self.search(index, root, rule)?;
        self.contacts_turn = true;
        if self.has_contacts { self.search(index, root, rule) } else { Ok(()) }
    }

    /// Faces that follow one another are mostly neighbours.
    fn approach(&mut self, index: &'a BoxTree) {
        let projected = self.projected;
        let ids = self.face..(self.face + TOGETHER).min(projected.faces.len() as u32);
        let boxes =
            ids.clone().map(|id| projected.face(id)).map(|it| it.extent_of(projected.corners(it)));
        let extent = boxes.fold(TreeBox::EMPTY, TreeBox::union);
        self.approached = (ids, self.vicinity.move_to(index, &extent));
    }

    fn search<R: Rule>(&mut self, index: &BoxTree, root: &Node, rule: &mut R) -> Result<(), Fault> {
        if R::LOOKS_BEHIND || !self.approached.1 {
            return self.descend(index, (root, !0), 0, rule);
        }
        let extent = self.remainders.iter().fold(TreeBox::EMPTY, |all, it| all.union(it.extent));
        // From far to near, as in the tree.
        for at in (0..self.vicinity.nodes().len()).rev() {
            let (node, near) = self.vicinity.nodes()[at];
            if node.may_cover(&extent) & near != 0 {
                self.descend(index, (node, near), 0, rule)?;
                if self.remainders.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Each remainder's corners and layer.
    pub fn remainders(&self) -> impl Iterator<Item = (&[Vec2], Layer)> {
        self.remainders.iter().map(|piece| (&self.corners[piece.corners.clone()], piece.layer))
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.budget.spend(self.steps)
    }

    fn keep(&mut self, corners: Range<usize>, layer: Layer) {
        let extent = self
            .projected
            .face(self.face)
            .extent_of(&self.corners[corners.clone()])
            .inset(TOUCHING);
        self.steps += KEEPING / 4;
        self.remainders.push(Remainder { corners, extent, layer });
    }

    /// Moves those of `remainders[from..]` that `extent` may cover to the end, and returns the first.
    fn gather<R: Rule>(&mut self, from: usize, extent: &TreeBox) -> usize {
        let mut first = self.remainders.len();
        self.steps += (first - from) as u64;
        for at in (from..first).rev() {
            if extent.may_cover(&R::target(self.remainders[at].extent)) {
                first -= 1;
                if at != first {
                    self.remainders.swap(at, first);
                }
            }
        }
        first
    }

    /// Into those of a node's `slots` whose bits are set.
    fn descend<R: Rule>(
        &mut self,
        index: &BoxTree,
        (node, slots): (&Node, u32),
        from: usize,
        rule: &mut R,
    ) -> Result<(), Fault> {
        self.steps += (self.remainders.len() - from) as u64;
        let remainders = self.remainders[from..].iter();
        let mut wanted =
            slots & remainders.fold(0, |bits, it| bits | node.may_cover(&R::target(it.extent)));
        // What lies just in front of a face usually hides the most of it.
        while let Some(slot) = wanted.checked_ilog2().filter(|_| self.remainders.len() > from) {
            wanted ^= 1 << slot;
            let slot = slot as usize % 4;
            match index.child(node, slot) {
                Child::Node(child) => {
                    let first = self.gather::<R>(from, &node.extent(slot));
                    self.descend(index, (child, !0), first, rule)?;
                }
                Child::Entry(id)
                    if self.may_overlap(id) && rule.applies_to(self.projected.face(id)) =>
                {
                    let covered = self.gather::<R>(from, &node.extent(slot))..self.remainders.len();
                    let pair = if R::LOOKS_BEHIND { [self.face, id] } else { [id, self.face] };
                    if !covered.is_empty()
                        && let Some(order) = self.order(pair)
                    {
                        // Backward, since what replaces a remainder goes on the end.
                        covered.rev().for_each(|at| self.apply(at, id, (pair, &order), rule));
                    }
                }
                Child::Entry(_) => {}
            }
        }
        self.budget.tally(&mut self.steps)
    }

    /// Most of the faces whose boxes meet the face's are only its neighbours.
    #[inline]
    fn may_overlap(&mut self, other: u32) -> bool {
        let corners = |id: u32| self.projected.corners(self.projected.face(id));
        self.steps += 1;
        other != self.face && !convex::are_apart(corners(self.face), corners(other))
    }

    /// `None` unless it is this pair's turn.
    #[inline]
    fn order(&mut self, pair: [u32; 2]) -> Option<Order> {
        let projected = self.projected;
        let [first, second] = pair.map(|id| projected.face(id));
        let in_contact = projected.may_be_in_contact(first, second);
        self.has_contacts |= in_contact;
        if in_contact != self.contacts_turn {
            return None;
        }
        let (division, swapped) = match in_contact.then(|| projected.contact(pair)) {
            None => return Some(Order::Simple(projected.precedence(first, second))),
            Some(Contact::Transverse) => {
                return Some(Order::Simple(Precedence::ByPlanes));
            }
            Some(Contact::Coincident) => {
                return Some(Order::Simple(Precedence::wherever(self.wins_tie(pair))));
            }
            Some(Contact::Divided(division, swapped)) => (division, swapped),
        };
        self.steps += TRUE_SAMPLE * division.samples;
        let in_front = [swapped, self.wins_tie(pair), !swapped];
        Some(match division.uniform {
            Some(sign) => {
                Order::Simple(Precedence::wherever(in_front[(sign as isize + 1) as usize]))
            }
            None => Order::ByCells(division, in_front),
        })
    }

    /// Whether the first is on top where the two are in one place.
    fn wins_tie(&self, [first, second]: [u32; 2]) -> bool {
        let projected = self.projected;
        let rank =
            |id: u32| (projected.model.part(projected.sheet(projected.face(id)).part).order, id);
        rank(first) > rank(second)
    }

    fn apply<R: Rule>(
        &mut self,
        at: usize,
        cover: u32,
        (pair, order): ([u32; 2], &Order),
        rule: &mut R,
    ) {
        let layer = self.remainders[at].layer;
        let Some(moved) = rule.moves(self.projected.face(cover), layer) else { return };
        let mark = self.corners.len();
        self.clipper.offcuts.clear();
        self.covered.clear();
        let remainder = self.remainders[at].corners.clone();
        let is_covered = match order {
            Order::Simple(precedence) => self.divide(remainder, cover, pair, precedence),
            Order::ByCells(division, in_front) => {
                self.divide_by_cells(remainder, cover, division, *in_front)
            }
        };
        if is_covered {
            rule.notice(self.projected.face(cover));
            // A rule that changes nothing keeps a record instead.
            self.steps += if R::EFFECT == Effect::Nothing { 2 * KEEPING } else { 0 };
        }
        if !is_covered || R::EFFECT == Effect::Nothing {
            self.corners.truncate(mark);
            return;
        }
        self.remainders.swap_remove(at);
        while let Some(offcut) = self.clipper.offcuts.pop() {
            self.keep(offcut, layer);
        }
        while let Some(covered) = self.covered.pop().filter(|_| R::EFFECT == Effect::Move) {
            self.keep(covered, moved);
        }
    }

    /// Sorts the remainder into `covered` and `offcuts`, and says whether any of it is covered.
    fn divide(
        &mut self,
        remainder: Range<usize>,
        cover: u32,
        pair: [u32; 2],
        precedence: &Precedence,
    ) -> bool {
        let projected = self.projected;
        let [first, second] = pair.map(|id| projected.face(id));
        let lead = first.nearness - second.nearness;
        let tolerance = first.depth_tolerance().max(second.depth_tolerance());
        let corners = &self.corners[remainder];
        self.steps += 1 + corners.len() as u64 / 4;
        match precedence {
            Precedence::Nowhere => return false,
            Precedence::ByPlanes if convex::range(corners, lead).1 < -tolerance => return false,
            _ => corners.clone_into(&mut self.clipper.rest),
        }
        if !self.trim_to(projected.corners(projected.face(cover))) {
            return false;
        }
        let rest_is_covered = match precedence {
            Precedence::Within(outline) => self.trim_to(outline),
            Precedence::Outside(outline) => {
                let clear = self.clipper.offcuts.len();
                let spared = self.trim_to(outline);
                self.covered.extend(self.clipper.offcuts.drain(clear..));
                !spared
            }
            Precedence::ByPlanes => match convex::range(&self.clipper.rest, lead) {
                (least, _) if least > tolerance => true,
                _ if projected.coplanar(first, second) => self.wins_tie(pair),
                (_, greatest) => greatest > 0.0 && self.trim(lead),
            },
            _ => true,
        };
        let rest = self.corners.len()..self.corners.len() + self.clipper.rest.len();
        self.corners.extend_from_slice(&self.clipper.rest);
        if rest_is_covered { &mut self.covered } else { &mut self.clipper.offcuts }.push(rest);
        !self.covered.is_empty()
    }

    /// The same, for a cover whose overlap with the face is divided into cells.
    fn divide_by_cells(
        &mut self,
        remainder: Range<usize>,
        cover: u32,
        division: &Division,
        in_front: [bool; 3],
    ) -> bool {
        self.corners[remainder].clone_into(&mut self.clipper.rest);
        if !self.trim_to(self.projected.corners(self.projected.face(cover))) {
            return false;
        }
        for (cell, sign) in &division.cells {
            let (shared, start) =
                (convex::intersection(cell, &self.clipper.rest), self.corners.len());
            self.steps += 1 + self.clipper.rest.len() as u64;
            if convex::area(&shared) > 0.0 {
                self.corners.extend(shared);
                let list = if in_front[(*sign as isize + 1) as usize] {
                    &mut self.covered
                } else {
                    &mut self.clipper.offcuts
                };
                list.push(start..self.corners.len());
            }
        }
        !self.covered.is_empty()
    }

    /// Keeps the part of the rest within a convex polygon, and says whether there is one.
    fn trim_to(&mut self, polygon: &[Vec2]) -> bool {
        self.steps += polygon.len() as u64 / 2;
        if polygon.len() > 6 {
            return self.trim_to_round(polygon);
        }
        // A cheap test first, since most faces that are offered miss the remainder altogether.
        let outside = |(from, to): (Vec2, Vec2)| {
            let along = to - from;
            let margin = ON_EDGE * (along.x.abs() + along.y.abs());
            self.clipper.rest.iter().all(|&corner| along.perp_dot(corner - from) <= margin)
        };
        !convex::edges(polygon).any(outside)
            && convex::edges(polygon).all(|(from, to)| self.trim(Ramp::inside_of(from, to)))
    }

    /// Only the edges near the rest can cut it. What they leave is wholly inside or wholly outside.
    fn trim_to_round(&mut self, polygon: &[Vec2]) -> bool {
        let mut near = Rect::of(self.clipper.rest.iter().copied());
        for (from, to) in convex::edges(polygon) {
            if near.overlaps(&Rect { min: from.min(to), max: from.max(to) }) {
                if !self.trim(Ramp::inside_of(from, to)) {
                    return false;
                }
                near = Rect::of(self.clipper.rest.iter().copied());
            }
        }
        let middle = self.clipper.middle();
        convex::edges(polygon).all(|(from, to)| (to - from).perp_dot(middle - from) > 0.0)
    }

    /// Keeps the part of the rest where `ramp` is positive, and says whether there is one.
    fn trim(&mut self, ramp: Ramp) -> bool {
        // Callers have paid for a few corners, but a piece of a ball has hundreds.
        self.steps += self.clipper.rest.len().saturating_sub(8) as u64;
        self.clipper.trim(ramp, &mut self.corners)
    }
}
