//! Ways to find that two things are one.

use rustc_hash::FxHashMap;

use crate::base::geometry::Vec3;

/// Gives equal positions one index.
#[derive(Default)]
pub struct Welder {
    pub positions: Vec<Vec3>,
    indices: FxHashMap<[u64; 3], u32>,
}

impl Welder {
    pub fn with_capacity(count: usize) -> Self {
        let indices = FxHashMap::with_capacity_and_hasher(count, Default::default());
        Self { positions: Vec::with_capacity(count), indices }
    }

    pub fn index(&mut self, position: Vec3) -> u32 {
        *self.indices.entry(key(position)).or_insert_with(|| {
            self.positions.push(position);
            self.positions.len() as u32 - 1
        })
    }
}

fn key(position: Vec3) -> [u64; 3] {
    // Adding zero turns -0 into 0. Round numbers differ only in high bits, which the hash neglects.
    (position + 0.0).to_array().map(f64::to_bits).map(|bits| bits ^ (bits >> 32))
}

/// Sets of indices that can be merged. Each is named by its least member.
pub struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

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
