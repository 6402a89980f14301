//! The order in which translucent sheets are painted.
//!
//! Sheets are painted whole, back to front, wherever such an order exists. Those that pass through
//! or wrap round one another kind a cycle, a strongly connected component of the graph of
//! what covers what, and only they are cut up, by how many of the component's
//! faces lie in front of each fragment.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::carve::{Carver, Effect, Rule};
use super::fragments::Fragments;
use crate::base::{Fault, parallel};
use crate::visibility::budget::Budget;
use crate::visibility::projected::{Face, Projected, Role};

/// A place in the painting order, after all opaque fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer {
    component: u32,
    depth: Reverse<u32>,
}

impl Layer {
    pub const TOP: Self = Self { component: u32::MAX, depth: Reverse(0) };

    pub fn new(component: u32, depth: u32) -> Self {
        Self { component, depth: Reverse(depth) }
    }
}

pub struct Layers {
    /// For each sheet, its component. Components are numbered from the back.
    pub components: Vec<u32>,
    /// For each component, whether any of it lies in front of the rest.
    cyclic: Vec<bool>,
}

/// Collects which sheets lie in front of which.
struct Overlaps<'a> {
    projected: &'a Projected<'a>,
    behind: u32,
    pairs: FxHashSet<(u32, u32)>,
}

impl Rule for Overlaps<'_> {
    const EFFECT: Effect = Effect::Nothing;

    fn applies_to(&self, cover: &Face) -> bool {
        !self.pairs.contains(&(cover.sheet, self.behind)) && self.projected.is_filled(cover)
    }

    fn notice(&mut self, cover: &Face) {
        self.pairs.insert((cover.sheet, self.behind));
    }
}

struct WithinComponent<'a> {
    components: &'a [u32],
    component: u32,
}

impl Rule for WithinComponent<'_> {
    const EFFECT: Effect = Effect::Count;

    fn applies_to(&self, cover: &Face) -> bool {
        self.components[cover.sheet as usize] == self.component
    }
}

impl Layers {
    pub fn order(
        projected: &Projected,
        fragments: &Fragments,
        budget: &Budget,
    ) -> Result<Self, Fault> {
        if projected.translucent.root().is_none() {
            return Ok(Self { components: vec![0; projected.sheets.len()], cyclic: vec![false] });
        }
        let runs = parallel::map_runs(projected.faces.len(), projected.faces_per_run(), |faces| {
            let mut carver = Carver::new(projected, budget);
            let mut overlaps = Overlaps { projected, behind: 0, pairs: FxHashSet::default() };
            for id in faces.map(|id| id as u32) {
                if projected.sheet(projected.face(id)).role == Role::Translucent {
                    overlaps.behind = projected.face(id).sheet;
                    carver.start(id, fragments.of_face(id));
                    carver.carve(&projected.translucent, &mut overlaps)?;
                }
            }
            carver.finish().map(|()| overlaps.pairs)
        });
        let mut pairs = Vec::new();
        for run in runs {
            pairs.extend(run?);
        }
        pairs.sort_unstable();
        pairs.dedup();

        let components = strong_components(projected.sheets.len(), &pairs);
        let mut cyclic = vec![false; projected.sheets.len()];
        for (front, behind) in pairs {
            let component = components[front as usize];
            cyclic[component as usize] |= component == components[behind as usize];
        }
        Ok(Self { components, cyclic })
    }

    /// Cuts the fragments of cyclic components, and gives each its depth.
    pub fn separate(
        &self,
        projected: &Projected,
        fragments: &Fragments,
        budget: &Budget,
    ) -> Result<Option<Fragments>, Fault> {
        if !self.cyclic.contains(&true) {
            return Ok(None);
        }
        Fragments::carved(projected, budget, |carver, id| {
            let component = self.components[projected.face(id).sheet as usize];
            carver.start(id, fragments.of_face(id));
            match self.cyclic[component as usize] {
                true => carver.carve(
                    &projected.translucent,
                    &mut WithinComponent { components: &self.components, component },
                ),
                false => Ok(()),
            }
        })
        .map(Some)
    }
}

/// Numbers the strongly connected components of a graph so that no edge leads to a higher number.
/// This is Tarjan's method with its own stack. `edges` must be sorted.
fn strong_components(count: usize, edges: &[(u32, u32)]) -> Vec<u32> {
    const UNSET: u32 = u32::MAX;
    let (mut found_at, mut lowest) = (vec![UNSET; count], vec![UNSET; count]);
    let mut components = vec![UNSET; count];
    let (mut open, mut found, mut closed) = (Vec::new(), 0, 0);
    let first_edge = |node: usize| edges.partition_point(|edge| (edge.0 as usize) < node);
    for root in 0..count {
        let mut trail = Vec::from_iter((found_at[root] == UNSET).then(|| (root, first_edge(root))));
        while let Some((node, edge)) = trail.pop() {
            if found_at[node] == UNSET {
                (found_at[node], lowest[node]) = (found, found);
                found += 1;
                open.push(node);
            }
            match edges.get(edge).filter(|edge| edge.0 as usize == node).map(|edge| edge.1 as usize)
            {
                Some(next) if found_at[next] == UNSET => {
                    trail.extend([(node, edge), (next, first_edge(next))]);
                }
                Some(next) => {
                    if components[next] == UNSET {
                        lowest[node] = lowest[node].min(lowest[next]);
                    }
                    trail.push((node, edge + 1));
                }
                None if lowest[node] == found_at[node] => {
                    while components[node] == UNSET
                        && let Some(member) = open.pop()
                    {
                        components[member] = closed;
                    }
                    closed += 1;
                }
                None => {}
            }
        }
    }
    components
}

#[cfg(test)]
mod tests {
    use super::strong_components;

    #[test]
    fn a_cycle_is_one_component_between_what_it_covers_and_what_covers_it() {
        let edges = [(0, 1), (1, 2), (2, 3), (3, 1), (3, 4)];
        assert_eq!(strong_components(6, &edges), [2, 1, 1, 1, 0, 3]);
    }
}
