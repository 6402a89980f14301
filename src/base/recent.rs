//! Remembers values that were made lately, so that equal ones can be shared.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// More than a colour map has colours.
const MOST_KEYS: usize = 4096;
/// More than a loop's body usually makes, and few enough to search one by one.
const MOST_PER_KEY: usize = 8;

pub struct Recent<K, V>(FxHashMap<K, SmallVec<[V; 1]>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Eq + Hash, V> Recent<K, V> {
    /// The value under `key` that `is_wanted`, or else a new one.
    pub fn find_or_make(
        &mut self,
        key: K,
        is_wanted: impl Fn(&V) -> bool,
        make: impl FnOnce() -> V,
    ) -> &V {
        if self.0.len() > MOST_KEYS {
            self.0.clear();
        }
        let latest_first = self.0.entry(key).or_default();
        match latest_first.iter().position(is_wanted) {
            Some(0) => {}
            Some(at) => latest_first[..=at].rotate_right(1),
            None => {
                latest_first.truncate(MOST_PER_KEY - 1);
                latest_first.insert(0, make());
            }
        }
        &latest_first[0]
    }
}
