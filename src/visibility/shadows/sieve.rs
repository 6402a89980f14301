//! Takes from a face on screen all that the light cannot reach.
//!
//! Each edge of a caster is carried back to a line on screen, and the face is cut there. Nothing is
//! cut in the light's own view, where a face that it grazes has no area.

use std::ops::Range;

use glam::DMat3;

use super::casters::{Caster, Casters, across};
use crate::base::Fault;
use crate::base::geometry::box_tree::{Child, Node, TreeBox};
use crate::base::geometry::clipper::Clipper;
use crate::base::geometry::convex;
use crate::base::geometry::{Ramp, Rect, Vec2, Vec3};
use crate::visibility::budget::{Budget, KEEPING};
use crate::visibility::screen::Screen;

/// A caster with more corners than this is round, and most of its edges are far from any one piece.
const FEW_CORNERS: usize = 6;

/// A plane that takes shadows.
#[derive(Clone, Copy)]
pub struct Receiver {
    /// From a pixel's (x, y, 1) to its place among the casters, times its weight.
    place: DMat3,
    /// From the same to that weight, which is 1 in a parallel view.
    weight: Vec3,
    /// Whether every caster is nearer the light, wherever it is.
    pub is_lowest: bool,
    /// The casters of this body count only where they are this much nearer the light.
    pub spared: Option<(u32, f64)>,
}

impl Receiver {
    /// The screen itself, under casters that are faces on it.
    pub const SCREEN: Self =
        Self { place: DMat3::IDENTITY, weight: Vec3::Z, is_lowest: true, spared: None };

    /// Through three points of the world, which are at `places` among the casters. Also gives a ramp
    /// with the sign of what has `values` there. `None` if it is seen edge-on.
    pub fn through(
        screen: &Screen,
        points: [Vec3; 3],
        places: [Vec3; 3],
        values: Vec3,
    ) -> Option<(Self, Ramp)> {
        let [a, b, c] = points.map(|at| screen.lift(at)).map(|at| Vec3::new(at.x, at.y, at.w));
        let shares = DMat3::from_cols(a, b, c).inverse();
        let place = DMat3::from_cols(places[0], places[1], places[2]) * shares;
        let [weight, value] = [Vec3::ONE, values].map(|it| shares.transpose() * it);
        place
            .is_finite()
            .then(|| (Self { place, weight, is_lowest: false, spared: None }, ramp(value)))
    }

    fn locate(&self, pixel: Vec2) -> Vec3 {
        self.place * pixel.extend(1.0) / self.weight.dot(pixel.extend(1.0))
    }

    /// The ramp on screen with the sign of `normal · place + offset`.
    fn carried_back(&self, normal: Vec3, offset: f64) -> Ramp {
        ramp(self.place.transpose() * normal + self.weight * offset)
    }

    fn extent_of(&self, corners: &[Vec2]) -> TreeBox {
        let mut extent = TreeBox::of(corners.iter().map(|&at| self.locate(at)));
        if self.is_lowest {
            extent.min[2] = f32::NEG_INFINITY;
        }
        extent
    }
}

fn ramp(coefficients: Vec3) -> Ramp {
    Ramp { slope: coefficients.truncate(), offset: coefficients.z }
}

struct Piece {
    corners: Range<usize>,
    extent: TreeBox,
}

pub struct Sieve<'a> {
    casters: &'a Casters,
    budget: &'a Budget,
    steps: u64,
    receiver: Receiver,
    has_taken: bool,
    /// What is still lit.
    pieces: Vec<Piece>,
    corners: Vec<Vec2>,
    /// Of the piece in hand, the part that may yet be in shadow, and the parts that are not.
    clipper: Clipper,
}

impl<'a> Sieve<'a> {
    pub fn new(casters: &'a Casters, budget: &'a Budget) -> Self {
        let (pieces, corners, clipper) = Default::default();
        let receiver = Receiver::SCREEN;
        Self { casters, budget, steps: 0, receiver, has_taken: false, pieces, corners, clipper }
    }

    /// Returns whether any of a convex polygon is in shadow. What is not is then [`Self::lit`].
    pub fn sift(&mut self, receiver: Receiver, polygon: &[Vec2]) -> Result<bool, Fault> {
        (self.receiver, self.has_taken) = (receiver, false);
        self.pieces.clear();
        polygon.clone_into(&mut self.corners);
        self.keep(0..polygon.len());
        if let Some(root) = self.casters.tree.root() {
            self.descend(root, 0)?;
        }
        Ok(self.has_taken)
    }

    pub fn lit(&self) -> impl Iterator<Item = &[Vec2]> {
        self.pieces.iter().map(|piece| &self.corners[piece.corners.clone()])
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.budget.spend(self.steps)
    }

    fn keep(&mut self, corners: Range<usize>) {
        self.steps += KEEPING / 4;
        let extent = self.receiver.extent_of(&self.corners[corners.clone()]);
        self.pieces.push(Piece { corners, extent });
    }

    /// The pieces `from` there on go down the tree together, each into the boxes that may shade it.
    fn descend(&mut self, node: &Node, from: usize) -> Result<(), Fault> {
        let wanted =
            self.pieces[from..].iter().fold(0, |bits, it| bits | node.may_cover(&it.extent));
        for slot in (0..4).rev().filter(|slot| wanted >> slot & 1 == 1) {
            let (extent, mut first) = (node.extent(slot), self.pieces.len());
            self.steps += (first - from) as u64;
            for at in (from..first).rev() {
                if extent.may_cover(&self.pieces[at].extent) {
                    first -= 1;
                    self.pieces.swap(at, first);
                }
            }
            let casters = self.casters;
            match casters.tree.child(node, slot) {
                Child::Node(child) => self.descend(child, first)?,
                // Backward, since what replaces a piece goes on the end.
                Child::Entry(id) => (first..self.pieces.len())
                    .rev()
                    .for_each(|at| self.shade(at, &casters.list[id as usize])),
            }
        }
        self.budget.tally(&mut self.steps)
    }

    fn shade(&mut self, at: usize, caster: &Caster) {
        let mark = self.corners.len();
        self.clipper.offcuts.clear();
        if !self.trim_to_shadow(at, caster) {
            return self.corners.truncate(mark);
        }
        self.has_taken = true;
        self.pieces.swap_remove(at);
        while let Some(offcut) = self.clipper.offcuts.pop() {
            self.keep(offcut);
        }
    }

    /// Leaves in `rest` the part of a piece that is in a caster's shadow, and says if there is one.
    fn trim_to_shadow(&mut self, at: usize, caster: &Caster) -> bool {
        let (receiver, outline) = (self.receiver, self.casters.corners(caster));
        let Piece { corners, extent } = &self.pieces[at];
        let own = &self.corners[corners.clone()];
        let lead = receiver.spared.filter(|it| it.0 == caster.body).map_or(0.0, |it| it.1);
        let behind = match receiver.is_lowest {
            true => Ramp::level(1.0),
            false => receiver
                .carried_back(caster.nearness.slope.extend(-1.0), caster.nearness.offset - lead),
        };
        self.steps += 1 + (own.len() + outline.len()) as u64 / 4;
        let holds = caster.holds(extent);
        if holds == Some(false) || convex::range(own, behind).1 <= 0.0 {
            return false;
        }
        let inside = |(from, to): (Vec2, Vec2)| {
            let inward = (to - from).perp();
            receiver.carried_back(inward.extend(0.0), -inward.dot(from))
        };
        own.clone_into(&mut self.clipper.rest);
        if holds == Some(true) {
            return self.trim(behind);
        }
        if outline.len() <= FEW_CORNERS {
            return convex::edges(outline).all(|edge| self.trim(inside(edge))) && self.trim(behind);
        }
        // Only the edges near the piece can cut it. What they leave is wholly inside or wholly outside.
        let near = across(extent);
        let is_near = |&(from, to): &(Vec2, Vec2)| {
            near.overlaps(&Rect { min: from.min(to), max: from.max(to) })
        };
        convex::edges(outline).filter(is_near).all(|edge| self.trim(inside(edge)))
            && self.trim(behind)
            && {
                let middle = self.clipper.middle();
                let middle = receiver.locate(middle).truncate();
                convex::edges(outline).all(|(from, to)| (to - from).perp_dot(middle - from) > 0.0)
            }
    }

    /// Keeps the part of the rest where `ramp` is positive, and says whether there is one.
    fn trim(&mut self, ramp: Ramp) -> bool {
        self.steps += self.clipper.rest.len() as u64 / 4;
        self.clipper.trim(ramp, &mut self.corners)
    }
}
