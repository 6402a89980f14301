//! Counts the translucent faces in front of a face without cutting it, where that count is even.
//!
//! The edges between a sheet's own facets would cut a face to confetti and change nothing. They run
//! once each way, so a sheet whose edges over the face all cancel covers all of it equally.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::base::geometry::Vec2;
use crate::base::geometry::convex::{self, ON_EDGE};
use crate::base::hash::scrambled;
use crate::visibility::projected::{Face, Projected};
use crate::visibility::tolerance::TOUCHING;

/// Past this many sheets, looking each one up would cost more than it spares.
const MOST_SHEETS: usize = 64;

#[derive(Default)]
pub struct Census {
    tallies: SmallVec<[Tally; 8]>,
    pub steps: u64,
}

struct Tally {
    sheet: u32,
    /// Its edges in front of the face, each way with its own sign. They cancel if this is zero.
    balance: u64,
    /// How many of its faces are in front of one point. `None` if that takes cutting to tell.
    count: Option<u32>,
}

impl Tally {
    fn even_count(&self) -> Option<u32> {
        self.count.filter(|_| self.balance == 0)
    }
}

impl Census {
    /// Of the translucent faces that `counts`. `None` if it could tell nothing.
    pub fn over(id: u32, projected: &Projected, counts: impl Fn(&Face) -> bool) -> Option<Self> {
        let face = Some(projected.face(id)).filter(|face| !face.is_ball())?;
        let corners = projected.corners(face);
        let &[a, b, c, ..] = corners else { return None };
        // These shares keep clear of the lines of symmetry that edges run along.
        let probe = a * 0.2917 + b * 0.3371 + c * 0.3712;
        let (extent, mut census) = (face.extent_of(corners).inset(TOUCHING), Self::default());
        let searched = projected.translucent.each(
            |node| node.may_cover(&extent),
            |other| {
                let cover = projected.face(other);
                if other != id
                    && counts(cover)
                    && !convex::are_apart(corners, projected.corners(cover))
                {
                    census.add(face, cover, probe, projected);
                }
                match census.tallies.len() > MOST_SHEETS {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            },
        );
        census.steps += searched;
        (census.tallies.len() <= MOST_SHEETS).then_some(census)
    }

    /// How many faces lie in front all over, of the sheets that are not [`Self::uneven_sheets`].
    pub fn even_depth(&self) -> u32 {
        self.tallies.iter().filter_map(Tally::even_count).sum()
    }

    /// The sheets that cover some of the face more than the rest, or may.
    pub fn uneven_sheets(&self) -> SmallVec<[u32; 8]> {
        self.tallies.iter().filter(|it| it.even_count().is_none()).map(|it| it.sheet).collect()
    }

    fn add(&mut self, face: &Face, cover: &Face, probe: Vec2, projected: &Projected) {
        let at = self.tallies.iter().position(|it| it.sheet == cover.sheet).unwrap_or_else(|| {
            self.tallies.push(Tally { sheet: cover.sheet, balance: 0, count: Some(0) });
            self.tallies.len() - 1
        });
        let tally = &mut self.tallies[at];
        let Some(count) = tally.count else { return };
        self.steps += 4;
        tally.count = match is_in_front(cover, face, projected) {
            None => None,
            Some(false) => Some(count),
            Some(true) => {
                let mut inset = f64::INFINITY;
                for (from, to) in convex::edges(projected.corners(cover)) {
                    let is_forward = from.to_array() < to.to_array();
                    let ends = if is_forward { [from, to] } else { [to, from] };
                    if convex::clip_segment(projected.corners(face), ends).is_some() {
                        let weight =
                            if is_forward { weight(ends) } else { weight(ends).wrapping_neg() };
                        tally.balance = tally.balance.wrapping_add(weight);
                    }
                    let along = to - from;
                    inset = inset.min(along.perp_dot(probe - from) / along.abs().element_sum());
                }
                (inset.abs() > ON_EDGE).then_some(count + u32::from(inset > 0.0))
            }
        };
    }
}

/// `None` unless their planes plainly say the same wherever they overlap.
fn is_in_front(cover: &Face, face: &Face, projected: &Projected) -> Option<bool> {
    if cover.is_ball() || projected.may_be_in_contact(cover, face) {
        return None;
    }
    let tolerance = cover.depth_tolerance().max(face.depth_tolerance());
    let throughout = |corners: &[Vec2]| match convex::range(corners, cover.nearness - face.nearness)
    {
        (least, _) if least > tolerance => Some(true),
        (_, greatest) => (greatest < -tolerance).then_some(false),
    };
    let [own, theirs] = [face, cover].map(|it| projected.corners(it));
    let overlap = || Some(convex::intersection(own, theirs)).filter(|it| !it.is_empty());
    throughout(own).or_else(|| throughout(theirs)).or_else(|| throughout(&overlap()?))
}

fn weight(ends: [Vec2; 2]) -> u64 {
    let numbers = ends.into_iter().flat_map(|end| end.to_array());
    numbers.fold(0, |hash, number| scrambled(hash ^ number.to_bits()))
}
