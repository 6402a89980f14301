//! A bounding-box tree with four boxes to a node, built by sorting along a Morton curve.
//!
//! Crowded cells are sorted again at their own scale, so detail in one corner costs no more than
//! detail everywhere. Searches meet nearer boxes first, so they can stop early under deep piles.

use std::ops::ControlFlow;

use glam::{Vec3A, Vec4};

use super::{Ramp, Vec3};
use crate::base::parallel;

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

    pub fn meets(&self, other: &TreeBox) -> u32 {
        self.may_cover(other) & self.starts_by(2, other).bitmask()
    }

    fn starts_by(&self, axis: usize, other: &TreeBox) -> glam::BVec4A {
        self.min[axis].cmple(Vec4::splat(other.max[axis]))
    }

    /// Which boxes the line `ramp = 0` passes within `reach` of. Its slope must be about 1.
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
    /// The root is last.
    nodes: Vec<Node>,
}

impl BoxTree {
    pub fn new(entries: Vec<Entry>) -> Self {
        let mut keys: Vec<u64> = (0..entries.len() as u64).collect();
        let mut nodes = Vec::with_capacity(entries.len() / 2);
        if !entries.is_empty() {
            build(&entries, &mut keys, &mut nodes);
        }
        Self { nodes }
    }

    pub fn root(&self) -> Option<&Node> {
        self.nodes.last()
    }

    #[inline]
    pub fn child(&self, node: &Node, slot: usize) -> Child<'_> {
        match node.children[slot] {
            id if id & LEAF != 0 => Child::Entry(id ^ LEAF),
            id => Child::Node(&self.nodes[id as usize]),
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

/// Adds a node and all below it. A key holds an entry's cell in its upper half, and its place in
/// `entries` in the lower.
fn build(entries: &[Entry], keys: &mut [u64], nodes: &mut Vec<Node>) -> (TreeBox, u32) {
    let mut parts: [&mut [u64]; 4] = [keys, &mut [], &mut [], &mut []];
    for spare in 1..4 {
        let largest = (0..spare).max_by_key(|&part| parts[part].len()).unwrap_or(0);
        let keys = std::mem::take(&mut parts[largest]);
        let lower = split(entries, keys);
        (parts[spare], parts[largest]) = keys.split_at_mut(lower);
    }
    let mut children = parts.map(|keys| match keys {
        [] => (TreeBox::EMPTY, LEAF),
        &mut [key] => (entries[key as u32 as usize].extent, entries[key as u32 as usize].id | LEAF),
        _ => build(entries, keys, nodes),
    });
    children.sort_by(|a, b| b.0.max[2].total_cmp(&a.0.max[2]));
    let sides = |side: fn(&TreeBox) -> [f32; 3]| {
        let [a, b, c, d] = &children;
        let [a, b, c, d] = [side(&a.0), side(&b.0), side(&c.0), side(&d.0)];
        std::array::from_fn(|axis| Vec4::new(a[axis], b[axis], c[axis], d[axis]))
    };
    nodes.push(Node {
        min: sides(|e| e.min),
        max: sides(|e| e.max),
        children: children.map(|child| child.1),
    });
    (children.iter().fold(TreeBox::EMPTY, |all, child| all.union(child.0)), nodes.len() as u32 - 1)
}

/// How many keys lie before the coarsest boundary between their cells.
fn split(entries: &[Entry], keys: &mut [u64]) -> usize {
    if keys.len() <= 4 {
        return keys.len() / 2;
    }
    let spread = |keys: &[u64]| (keys[0] ^ keys[keys.len() - 1]) >> 32;
    if spread(keys) == 0 {
        sort_by_cell(entries, keys);
    }
    match spread(keys).checked_ilog2() {
        Some(bit) => keys.partition_point(|key| key >> (32 + bit) & 1 == 0),
        None => keys.len() / 2,
    }
}

fn sort_by_cell(entries: &[Entry], keys: &mut [u64]) {
    let center = |key: u64| entries[key as u32 as usize].extent.center();
    let points = keys.iter().map(|&key| TreeBox { min: center(key), max: center(key) });
    let TreeBox { min, max } = points.fold(TreeBox::EMPTY, TreeBox::union);
    let across = (max[0] - min[0]).max(max[1] - min[1]);
    // Depth separates boxes less usefully than position does, so it gets coarser cells.
    let scale = [across, across, 2.0 * across.max(max[2] - min[2])].map(|side| 1023.0 / side);
    for key in keys.iter_mut() {
        let center = center(*key);
        let cell = |axis: usize| interleave(((center[axis] - min[axis]) * scale[axis]) as u64);
        *key = (cell(0) << 2 | cell(1) << 1 | cell(2)) << 32 | u64::from(*key as u32);
    }
    parallel::sort(keys);
}

/// Spreads ten bits to every third place.
fn interleave(bits: u64) -> u64 {
    let bits = bits.min(1023);
    let bits = (bits | bits << 16) & 0x0300_00ff;
    let bits = (bits | bits << 8) & 0x0300_f00f;
    let bits = (bits | bits << 4) & 0x030c_30c3;
    (bits | bits << 2) & 0x0924_9249
}
