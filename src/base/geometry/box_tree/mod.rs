//! A bounding-box tree with four boxes to a node. Searches meet nearer boxes first, so they can stop
//! early under deep piles.

mod build;

use std::ops::ControlFlow;

use glam::{Vec3A, Vec4};

use super::{Ramp, Vec3};

/// Covers rounding to single precision, which moves a number by up to 6e-8 of itself, a few times over.
const RELATIVE_PAD: f32 = 4e-7;
/// Covers the tolerances with which callers compare pixels near zero.
const LEAST_PAD: f32 = 1e-5;

/// A box in single precision, rounded outward. Its units should be about a pixel.
#[derive(Clone, Copy, Debug)]
pub struct TreeBox {
    pub min: [f32; 3],
    pub max: [f32; 3],
}

impl TreeBox {
    pub const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    #[inline]
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let (mut min, mut max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
        for point in points {
            (min, max) = (min.min(point.as_vec3a()), max.max(point.as_vec3a()));
        }
        let pad = min.abs().max(max.abs()) * RELATIVE_PAD + LEAST_PAD;
        Self { min: (min - pad).into(), max: (max + pad).into() }
    }

    /// Narrower on screen by `margin` each side. Its ends may pass each other.
    pub fn inset(mut self, margin: f64) -> Self {
        for axis in 0..2 {
            self.min[axis] += margin as f32;
            self.max[axis] -= margin as f32;
        }
        self
    }

    /// So far back that all that shares its place on screen may cover it.
    #[inline]
    pub fn at_any_depth(mut self) -> Self {
        self.min[2] = f32::MIN;
        self
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        let least = |a: f32, b: f32| if a < b { a } else { b };
        let greatest = |a: f32, b: f32| if a > b { a } else { b };
        Self {
            min: std::array::from_fn(|axis| least(self.min[axis], other.min[axis])),
            max: std::array::from_fn(|axis| greatest(self.max[axis], other.max[axis])),
        }
    }

    /// Whether something in this box could lie in front of something in `other`.
    #[inline]
    pub fn may_cover(&self, other: &Self) -> bool {
        (self.min[0] <= other.max[0])
            & (self.max[0] >= other.min[0])
            & (self.min[1] <= other.max[1])
            & (self.max[1] >= other.min[1])
            & (self.max[2] >= other.min[2])
    }

    pub fn center(&self) -> [f32; 3] {
        std::array::from_fn(|axis| self.min[axis] * 0.5 + self.max[axis] * 0.5)
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub extent: TreeBox,
    pub id: u32,
}

/// Up to four boxes, the nearest first, laid out to be tested at once. A test gives a bit for each.
#[derive(Clone, Copy)]
pub struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
}

/// Marks a child that is an entry's id and not a node's.
const LEAF: u32 = 1 << 31;
/// Below that bit, a node's id has its bank, and then so many bits for its place there.
const PLACE_BITS: u32 = 29;

pub enum Child<'a> {
    Entry(u32),
    Node(&'a Node),
}

impl Node {
    /// Which boxes could hold something in front of something in `other`.
    #[inline]
    pub fn may_cover(&self, other: &TreeBox) -> u32 {
        let reaches = |axis: usize| self.max[axis].cmpge(Vec4::splat(other.min[axis]));
        (self.starts_by(0, other) & self.starts_by(1, other) & reaches(0) & reaches(1) & reaches(2))
            .bitmask()
    }

    #[inline]
    fn leaves(&self) -> u32 {
        let [a, b, c, d] = self.children;
        a / LEAF + 2 * (b / LEAF) + 4 * (c / LEAF) + 8 * (d / LEAF)
    }

    #[inline]
    pub fn meets(&self, other: &TreeBox) -> u32 {
        self.may_cover(other) & self.starts_by(2, other).bitmask()
    }

    #[inline]
    fn starts_by(&self, axis: usize, other: &TreeBox) -> glam::BVec4A {
        self.min[axis].cmple(Vec4::splat(other.max[axis]))
    }

    /// Which boxes the line `ramp = 0` passes within `reach` of. Its slope must be about 1.
    #[inline]
    pub fn straddles(&self, ramp: &Ramp, reach: f64) -> u32 {
        /// Covers the rounding of single precision.
        const MARGIN: f32 = 0.1;
        let (slope, offset) = (ramp.slope.as_vec2(), ramp.offset as f32);
        let twice_middle = (self.min[0] + self.max[0]) * slope.x
            + (self.min[1] + self.max[1]) * slope.y
            + 2.0 * offset;
        let width = (self.max[0] - self.min[0]) * slope.x.abs()
            + (self.max[1] - self.min[1]) * slope.y.abs();
        twice_middle.abs().cmple(width + (2.0 * reach as f32 + MARGIN)).bitmask()
    }

    #[inline]
    pub fn extent(&self, slot: usize) -> TreeBox {
        let corner = |[x, y, z]: &[Vec4; 3]| [x.as_ref()[slot], y.as_ref()[slot], z.as_ref()[slot]];
        TreeBox { min: corner(&self.min), max: corner(&self.max) }
    }
}

#[derive(Default)]
pub struct BoxTree {
    /// The subtrees of a large tree are built side by side, each in a bank. The root is the last
    /// node of the first.
    banks: [Vec<Node>; 4],
}

/// The nodes that hold the entries near some place, for a run of queries there to scan.
#[derive(Default)]
pub struct Vicinity<'a> {
    /// Each with a bit for each slot that holds such an entry. The nearer come first.
    nodes: Vec<(&'a Node, u32)>,
    /// How many more places to pass over, since a crowded one is likely to be followed by others.
    rest: u32,
}

/// Scanning more nodes than this is slower than a search from the root.
const MOST_NEAR: usize = 64;
const REST_AFTER_CROWD: u32 = 3;

impl<'a> Vicinity<'a> {
    /// Takes in all that may cover `extent`, unless that is too much to be worth it.
    pub fn move_to(&mut self, tree: &'a BoxTree, extent: &TreeBox) -> bool {
        self.nodes.clear();
        if self.rest > 0 {
            self.rest -= 1;
            return false;
        }
        let is_whole = tree.root().is_none_or(|root| self.gather(tree, root, extent));
        self.rest = if is_whole { 0 } else { REST_AFTER_CROWD };
        is_whole
    }

    fn gather(&mut self, tree: &'a BoxTree, node: &'a Node, extent: &TreeBox) -> bool {
        let (wanted, leaves) = (node.may_cover(extent), node.leaves());
        if wanted & leaves != 0 {
            self.nodes.push((node, wanted & leaves));
        }
        self.nodes.len() <= MOST_NEAR
            && slots(wanted & !leaves)
                .all(|slot| self.gather(tree, tree.node(node.children[slot]), extent))
    }

    pub fn nodes(&self) -> &[(&'a Node, u32)] {
        &self.nodes
    }

    /// As [`BoxTree::search`], for a query within the place.
    pub fn search(&self, search: &mut impl Search) -> u64 {
        let mut steps = self.nodes.len() as u64 / 4;
        for &(node, near) in &self.nodes {
            for slot in slots(search.wants(node) & near) {
                steps += 1;
                if search.visit(node.children[slot] ^ LEAF).is_break() {
                    return steps;
                }
            }
        }
        steps
    }
}

/// Those whose bits are set, in rising order.
#[inline]
fn slots(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (bits != 0).then(|| bits.trailing_zeros() as usize % 4)?;
        bits &= bits - 1;
        Some(slot)
    })
}

impl BoxTree {
    pub fn root(&self) -> Option<&Node> {
        self.banks[0].last()
    }

    #[inline]
    fn node(&self, id: u32) -> &Node {
        &self.banks[(id >> PLACE_BITS) as usize % 4][id as usize % (1 << PLACE_BITS)]
    }

    #[inline]
    pub fn child(&self, node: &Node, slot: usize) -> Child<'_> {
        match node.children[slot] {
            id if id & LEAF != 0 => Child::Entry(id ^ LEAF),
            id => Child::Node(self.node(id)),
        }
    }

    /// Offers `search` each entry whose box it wants, and returns the steps taken.
    pub fn search(&self, search: &mut impl Search) -> u64 {
        let mut steps = 0;
        if let Some(root) = self.root() {
            let _ = self.descend(root, search, &mut steps);
        }
        steps
    }

    /// Whether any entry's box could hold something in front of something in `other`.
    pub fn may_cover(&self, other: &TreeBox) -> bool {
        let mut found = false;
        self.each(
            |node| node.may_cover(other),
            |_| {
                found = true;
                ControlFlow::Break(())
            },
        );
        found
    }

    /// Visits each entry whose box passes `wants`, until `visit` breaks.
    pub fn each(
        &self,
        wants: impl Fn(&Node) -> u32,
        visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> u64 {
        self.search(&mut Every { wants, visit })
    }

    fn descend<'a>(
        &'a self,
        mut node: &'a Node,
        search: &mut impl Search,
        steps: &mut u64,
    ) -> ControlFlow<()> {
        let mut wanted = search.wants(node);
        while wanted != 0 {
            let slot = wanted.trailing_zeros() as usize % 4;
            wanted &= wanted - 1;
            *steps += 1;
            match self.child(node, slot) {
                Child::Entry(id) => search.visit(id)?,
                Child::Node(last) if wanted == 0 => (node, wanted) = (last, search.wants(last)),
                Child::Node(child) => self.descend(child, search, steps)?,
            }
        }
        ControlFlow::Continue(())
    }
}

/// A query that may narrow, or stop, as it meets entries.
pub trait Search {
    fn wants(&self, node: &Node) -> u32;
    fn visit(&mut self, id: u32) -> ControlFlow<()>;
}

struct Every<W, V> {
    wants: W,
    visit: V,
}

impl<W: Fn(&Node) -> u32, V: FnMut(u32) -> ControlFlow<()>> Search for Every<W, V> {
    fn wants(&self, node: &Node) -> u32 {
        (self.wants)(node)
    }

    fn visit(&mut self, id: u32) -> ControlFlow<()> {
        (self.visit)(id)
    }
}
