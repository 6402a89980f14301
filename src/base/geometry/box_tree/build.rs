//! Builds a tree by sorting along a Morton curve.
//!
//! Crowded cells are sorted again at their own scale, so detail in one corner costs no more than
//! detail everywhere. A key holds an entry's cell in its upper half, and its place in the lower.

use glam::{Vec3A, Vec4};

use super::{BoxTree, Entry, LEAF, Node, PLACE_BITS, TreeBox};
use crate::base::parallel;

/// Building for this many entries takes longer than starting threads does.
const WORTH_THREADS: usize = 4000;
/// Each coordinate of a cell has this many bits, and so has each digit of the radix sort.
const CELL_BITS: u32 = 10;
const CELLS: usize = 1 << CELL_BITS;

/// A box, with the id of the node or entry in it.
type Child = (TreeBox, u32);

const NO_CHILD: Child = (TreeBox::EMPTY, LEAF);

impl BoxTree {
    pub fn new(entries: Vec<Entry>) -> Self {
        let mut tree = Self::default();
        if entries.is_empty() {
            return tree;
        }
        let mut keys: Vec<u64> = (0..entries.len() as u64).collect();
        let parts = (0..).zip(quarters(&entries, &mut keys)).collect();
        let subtrees = parallel::map(parts, entries.len() > WORTH_THREADS, |(number, keys)| {
            let mut bank =
                Bank { entries: &entries, number, nodes: Vec::with_capacity(keys.len() / 2) };
            (bank.add(keys), bank.nodes)
        });
        let mut children = [NO_CHILD; 4];
        for (at, subtree) in subtrees.into_iter().enumerate() {
            (children[at], tree.banks[at]) = subtree;
        }
        tree.banks[0].push(node_of(&children));
        tree
    }
}

struct Bank<'a> {
    entries: &'a [Entry],
    number: u32,
    nodes: Vec<Node>,
}

impl Bank<'_> {
    fn add(&mut self, keys: &mut [u64]) -> Child {
        let mut children = [NO_CHILD; 4];
        if keys.len() <= 4 {
            for (child, &key) in children.iter_mut().zip(&*keys) {
                let Entry { extent, id } = self.entries[key as u32 as usize];
                *child = (extent, id | LEAF);
            }
            if keys.len() <= 1 {
                return children[0];
            }
        } else {
            for (child, part) in children.iter_mut().zip(quarters(self.entries, keys)) {
                *child = self.add(part);
            }
        }
        self.nodes.push(node_of(&children));
        let [(a, _), (b, _), (c, _), (d, _)] = children;
        (a.union(b).union(c.union(d)), self.number << PLACE_BITS | (self.nodes.len() as u32 - 1))
    }
}

fn node_of(children: &[Child; 4]) -> Node {
    let nearness = Vec4::from_array(std::array::from_fn(|at| children[at].0.max[2]));
    let mut node =
        Node { min: [Vec4::INFINITY; 3], max: [Vec4::NEG_INFINITY; 3], children: [LEAF; 4] };
    // Not a number would have no place in the order.
    let nearness = Vec4::select(nearness.cmpeq(nearness), nearness, Vec4::NEG_INFINITY);
    for (at, (extent, id)) in children.iter().enumerate() {
        let own = Vec4::splat(nearness[at]);
        let before =
            nearness.cmpgt(own).bitmask() | nearness.cmpeq(own).bitmask() & ((1 << at) - 1);
        let slot = before.count_ones() as usize % 4;
        for axis in 0..3 {
            node.min[axis].as_mut()[slot] = extent.min[axis];
            node.max[axis].as_mut()[slot] = extent.max[axis];
        }
        node.children[slot] = *id;
    }
    node
}

/// Splits the largest part three times over.
fn quarters<'a>(entries: &[Entry], keys: &'a mut [u64]) -> [&'a mut [u64]; 4] {
    let mut parts: [&mut [u64]; 4] = [keys, &mut [], &mut [], &mut []];
    for spare in 1..4 {
        let largest = (0..spare).max_by_key(|&part| parts[part].len()).unwrap_or(0);
        let keys = std::mem::take(&mut parts[largest]);
        let lower = split(entries, keys);
        (parts[spare], parts[largest]) = keys.split_at_mut(lower);
    }
    parts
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
    let center = |key: u64| Vec3A::from(entries[key as u32 as usize].extent.center());
    let (min, max) =
        keys.iter().fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), |(min, max), &key| {
            (center(key).min(min), center(key).max(max))
        });
    let size = max - min;
    let across = size.x.max(size.y);
    let last = (CELLS - 1) as f32;
    // Depth separates boxes less usefully than position does, so it gets coarser cells.
    let scale = last / Vec3A::new(across, across, 2.0 * across.max(size.z));
    for key in keys.iter_mut() {
        let cell = ((center(*key) - min) * scale).max(Vec3A::ZERO).min(Vec3A::splat(last));
        let code = interleave(cell.x as u32) << 2
            | interleave(cell.y as u32) << 1
            | interleave(cell.z as u32);
        *key = u64::from(code) << 32 | u64::from(*key as u32);
    }
    if keys.len() < CELLS { keys.sort_unstable() } else { radix_sort(keys) }
}

/// Spreads ten bits to every third place.
fn interleave(bits: u32) -> u32 {
    let bits = (bits | bits << 16) & 0x0300_00ff;
    let bits = (bits | bits << 8) & 0x0300_f00f;
    let bits = (bits | bits << 4) & 0x030c_30c3;
    (bits | bits << 2) & 0x0924_9249
}

fn radix_sort(keys: &mut [u64]) {
    let mut spare = keys.to_vec();
    let (mut from, mut to) = (&mut spare[..], keys);
    for pass in 0..3 {
        let digit = |key: u64| (key >> (32 + pass * CELL_BITS)) as usize % CELLS;
        let mut places = [0_u32; CELLS];
        from.iter().for_each(|&key| places[digit(key)] += 1);
        places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
        for &key in &*from {
            to[places[digit(key)] as usize] = key;
            places[digit(key)] += 1;
        }
        (from, to) = (to, from);
    }
}
