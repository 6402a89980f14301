//! Ways to find that two things are one.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::base::geometry::Vec3;

/// Gives equal positions one index.
#[derive(Default)]
pub struct Welder {
    pub positions: Vec<Vec3>,
    /// Indices by the hash of their position, or `FREE`. A map that held the positions too would be
    /// eight times the size, and miss the cache that much more.
    slots: Vec<u32>,
}

const FREE: u32 = u32::MAX;

impl Welder {
    pub fn with_capacity(count: usize) -> Self {
        let slots = vec![FREE; (2 * count + 2).next_power_of_two()];
        Self { positions: Vec::with_capacity(count), slots }
    }

    #[inline]
    pub fn index(&mut self, position: Vec3) -> u32 {
        if 2 * self.positions.len() >= self.slots.len() {
            self.grow();
        }
        let slot = self.slot_of(position);
        if self.slots[slot] == FREE {
            self.slots[slot] = self.positions.len() as u32;
            self.positions.push(position);
        }
        self.slots[slot]
    }

    /// Starts fetching what [`Self::index`] will need. In a large table, several fetches at once take
    /// little longer than one.
    #[inline]
    pub fn expect(&self, position: Vec3) {
        std::hint::black_box(self.slots.get(self.first_slot(key(position))).copied());
    }

    #[inline]
    fn first_slot(&self, [x, y, z]: [u64; 3]) -> usize {
        let hash = FxBuildHasher.hash_one((x, y, z));
        (hash ^ hash >> 32) as usize & self.slots.len().wrapping_sub(1)
    }

    /// The one that holds its index, or else the free one that should.
    #[inline]
    fn slot_of(&self, position: Vec3) -> usize {
        let (wanted, mask) = (key(position), self.slots.len() - 1);
        let mut slot = self.first_slot(wanted);
        while self.positions.get(self.slots[slot] as usize).is_some_and(|&it| key(it) != wanted) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![FREE; (4 * self.slots.len()).max(32)];
        for (index, &position) in (0..).zip(&self.positions) {
            let slot = self.slot_of(position);
            self.slots[slot] = index;
        }
    }
}

#[inline]
fn key(position: Vec3) -> [u64; 3] {
    // Adding zero turns -0 into 0. Round numbers differ only in high bits, which the hash neglects.
    let mixed = |number: f64| (number + 0.0).to_bits() ^ (number + 0.0).to_bits() >> 32;
    [mixed(position.x), mixed(position.y), mixed(position.z)]
}

/// Sets of indices that can be merged. Each is named by its least member.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    #[inline]
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// The name of each index's set.
    pub fn names(mut self) -> Vec<u32> {
        for member in 0..self.0.len() {
            self.0[member] = self.0[self.0[member] as usize];
        }
        self.0
    }
}
