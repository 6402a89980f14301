//! The part of one surface that is in shadow.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::intervals::{Stretch, subtract};
use crate::base::geometry::{Vec2, convex};

/// A region on screen: some convex polygons that do not overlap, less the lit ones within them.
/// Deep in a shadow nothing is left to keep, so that is far fewer than would tile it.
#[derive(Default)]
pub struct Umbra {
    polygons: Vec<(Range<usize>, Exposure)>,
    corners: Vec<Vec2>,
    index: OnceLock<BoxTree>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    Shaded,
    Lit,
}

impl Umbra {
    pub fn is_empty(&self) -> bool {
        self.polygons.is_empty()
    }

    pub(super) fn add(&mut self, corners: &[Vec2], exposure: Exposure) {
        let start = self.corners.len();
        self.corners.extend_from_slice(corners);
        self.polygons.push((start..self.corners.len(), exposure));
    }

    pub(super) fn append(&mut self, other: Self) {
        match self.is_empty() {
            true => *self = other,
            false => other.polygons().for_each(|(corners, exposure)| self.add(corners, exposure)),
        }
    }

    pub fn polygons(&self) -> impl Iterator<Item = (&[Vec2], Exposure)> {
        self.polygons.iter().map(|(corners, exposure)| (&self.corners[corners.clone()], *exposure))
    }

    /// The stretches of a segment on screen that lie in it, in order.
    pub fn stretches(&self, ends: [Vec2; 2]) -> Vec<Stretch> {
        let flat = |points: &[Vec2]| TreeBox::of(points.iter().map(|point| point.extend(0.0)));
        let index = self.index.get_or_init(|| {
            let entry = |(id, (corners, _))| Entry { extent: flat(corners), id };
            BoxTree::new((0..).zip(self.polygons()).map(entry).collect())
        });
        let (extent, mut outside, mut lit) = (flat(&ends), vec![(0.0, 1.0)], Vec::new());
        index.each(
            |node| node.meets(&extent),
            |id| {
                let (corners, exposure) = &self.polygons[id as usize];
                match (convex::clip_segment(&self.corners[corners.clone()], ends), exposure) {
                    (Some(within), Exposure::Shaded) => subtract(&mut outside, within),
                    (Some(within), Exposure::Lit) => lit.push(within),
                    (None, _) => {}
                }
                ControlFlow::Continue(())
            },
        );
        let mut shaded = vec![(0.0, 1.0)];
        outside.into_iter().chain(lit).for_each(|clear| subtract(&mut shaded, clear));
        shaded
    }
}
