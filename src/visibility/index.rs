//! A bounding-box tree, built by sorting along a Morton curve.
//!
//! Crowded cells are sorted again at their own scale, so detail in one corner costs no more than
//! detail everywhere. Searches meet nearer boxes first, so they can stop early under deep piles.

use std::ops::{ControlFlow, Range};

use crate::geometry::{Bounds, Vec3};

const LEAF_SIZE: usize = 4;

/// A box in single precision, rounded outward.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub min: [f32; 3],
    pub max: [f32; 3],
}

impl Extent {
    pub const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::around(Bounds::of(points))
    }

    pub fn around(Bounds { min, max }: Bounds) -> Self {
        let pad = min.abs().max(max.abs()) * 2e-7 + 1e-5;
        Self { min: (min - pad).as_vec3().into(), max: (max + pad).as_vec3().into() }
    }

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

    pub fn meets(&self, other: &Self) -> bool {
        self.may_cover(other) & (self.min[2] <= other.max[2])
    }

    pub fn center(&self) -> [f32; 3] {
        std::array::from_fn(|axis| self.min[axis] * 0.5 + self.max[axis] * 0.5)
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub extent: Extent,
    pub id: u32,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub extent: Extent,
    /// The first entry or child. Children are adjacent, the nearer one first.
    first: u32,
    /// How many entries; 0 for a branch.
    count: u32,
}

pub enum Content<'a> {
    Entries(&'a [Entry]),
    Children(&'a [Node]),
}

#[derive(Default)]
pub struct Index {
    nodes: Vec<Node>,
    entries: Vec<Entry>,
}

impl Index {
    pub fn new(entries: Vec<Entry>) -> Self {
        if entries.is_empty() {
            return Self::default();
        }
        let mut keys: Vec<u64> = (0..entries.len() as u64).collect();
        let mut nodes = Vec::with_capacity(entries.len());
        nodes.push(Node { extent: Extent::EMPTY, first: 0, count: 0 });
        let all = 0..keys.len();
        nodes[0] = build(&entries, &mut keys, all, &mut nodes);
        Self { nodes, entries: keys.iter().map(|&key| entries[key as u32 as usize]).collect() }
    }

    pub fn root(&self) -> Option<&Node> {
        self.nodes.first()
    }

    pub fn content(&self, node: &Node) -> Content<'_> {
        let first = node.first as usize;
        match node.count as usize {
            0 => Content::Children(&self.nodes[first..first + 2]),
            count => Content::Entries(&self.entries[first..first + count]),
        }
    }

    /// Offers `search` each entry whose box it wants, and returns how many boxes were tested.
    pub fn search(&self, search: &mut impl Search) -> u64 {
        let mut steps = 0;
        if let Some(root) = self.root().filter(|root| search.wants(&root.extent)) {
            let _ = self.descend(root, search, &mut steps);
        }
        steps
    }

    /// Visits each entry whose box passes `wants`.
    pub fn each(&self, wants: impl Fn(&Extent) -> bool, visit: impl FnMut(u32)) -> u64 {
        self.search(&mut Every { wants, visit })
    }

    fn descend(&self, node: &Node, search: &mut impl Search, steps: &mut u64) -> ControlFlow<()> {
        *steps += 1;
        match self.content(node) {
            Content::Entries(entries) => {
                for entry in entries {
                    if search.wants(&entry.extent) {
                        *steps += 1;
                        search.visit(entry.id)?;
                    }
                }
            }
            Content::Children(children) => {
                for child in children {
                    if search.wants(&child.extent) {
                        self.descend(child, search, steps)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// A query that may narrow, or stop, as it meets entries.
pub trait Search {
    fn wants(&self, extent: &Extent) -> bool;
    fn visit(&mut self, id: u32) -> ControlFlow<()>;
}

struct Every<W, V> {
    wants: W,
    visit: V,
}

impl<W: Fn(&Extent) -> bool, V: FnMut(u32)> Search for Every<W, V> {
    fn wants(&self, extent: &Extent) -> bool {
        (self.wants)(extent)
    }

    fn visit(&mut self, id: u32) -> ControlFlow<()> {
        (self.visit)(id);
        ControlFlow::Continue(())
    }
}

/// A key holds an entry's cell in its upper half and its place in `entries` in the lower.
fn build(entries: &[Entry], keys: &mut [u64], run: Range<usize>, nodes: &mut Vec<Node>) -> Node {
    let own = &mut keys[run.clone()];
    if own.len() <= LEAF_SIZE {
        let extents = own.iter().map(|&key| entries[key as u32 as usize].extent);
        let extent = extents.fold(Extent::EMPTY, Extent::union);
        return Node { extent, first: run.start as u32, count: own.len() as u32 };
    }
    let spread = |keys: &[u64]| (keys[0] ^ keys[keys.len() - 1]) >> 32;
    if spread(own) == 0 {
        sort_by_cell(entries, own);
    }
    let lower = match spread(own).checked_ilog2() {
        Some(bit) => own.partition_point(|key| key >> (32 + bit) & 1 == 0),
        None => own.len() / 2,
    };
    let first = nodes.len();
    nodes.extend([nodes[0]; 2]);
    let a = build(entries, keys, run.start..run.start + lower, nodes);
    let b = build(entries, keys, run.start + lower..run.end, nodes);
    let nearer_first = if a.extent.max[2] > b.extent.max[2] { [a, b] } else { [b, a] };
    nodes[first..first + 2].copy_from_slice(&nearer_first);
    Node { extent: a.extent.union(b.extent), first: first as u32, count: 0 }
}

fn sort_by_cell(entries: &[Entry], keys: &mut [u64]) {
    let center = |key: u64| entries[key as u32 as usize].extent.center();
    let points = keys.iter().map(|&key| Extent { min: center(key), max: center(key) });
    let Extent { min, max } = points.fold(Extent::EMPTY, Extent::union);
    let across = (max[0] - min[0]).max(max[1] - min[1]);
    // Depth separates boxes less usefully than position does, so it gets coarser cells.
    let scale = [across, across, 2.0 * across.max(max[2] - min[2])].map(|side| 1023.0 / side);
    for key in keys.iter_mut() {
        let center = center(*key);
        let cell = |axis: usize| interleave(((center[axis] - min[axis]) * scale[axis]) as u64);
        *key = (cell(0) << 2 | cell(1) << 1 | cell(2)) << 32 | u64::from(*key as u32);
    }
    keys.sort_unstable();
}

/// Spreads ten bits to every third place.
fn interleave(bits: u64) -> u64 {
    let bits = bits.min(1023);
    let bits = (bits | bits << 16) & 0x0300_00ff;
    let bits = (bits | bits << 8) & 0x0300_f00f;
    let bits = (bits | bits << 4) & 0x030c_30c3;
    (bits | bits << 2) & 0x0924_9249
}
