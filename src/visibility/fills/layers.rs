//! The order in which translucent sheets are painted.
//!
//! Sheets are painted whole, back to front, wherever such an order exists. Those that pass through
//! or wrap round one another form a tangle, and only they are cut up, by how many of the tangle's
//! faces lie in front of each piece.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::carve::{Carver, Effect, Rule};
use super::pieces::{Pieces, is_filled};
use crate::base::{Fault, parallel};
use crate::visibility::effort::Effort;
use crate::visibility::stage::{Face, Role, Stage};

/// A place in the painting order, after all opaque fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer {
    tangle: u32,
    depth: Reverse<u32>,
}

impl Layer {
    pub const TOP: Self = Self { tangle: u32::MAX, depth: Reverse(0) };

    pub fn new(tangle: u32, depth: u32) -> Self {
        Self { tangle, depth: Reverse(depth) }
    }
}

pub struct Layers {
    /// For each sheet, its tangle. Tangles are numbered from the back.
    pub tangles: Vec<u32>,
    /// For each tangle, whether any of it lies in front of the rest.
    knotted: Vec<bool>,
}

/// Collects which sheets lie in front of which.
struct Overlaps<'a> {
    stage: &'a Stage<'a>,
    behind: u32,
    pairs: FxHashSet<(u32, u32)>,
}

impl Rule for Overlaps<'_> {
    const EFFECT: Effect = Effect::Nothing;

    fn applies_to(&self, cover: &Face) -> bool {
        !self.pairs.contains(&(cover.sheet, self.behind)) && is_filled(self.stage, cover)
    }

    fn notice(&mut self, cover: &Face) {
        self.pairs.insert((cover.sheet, self.behind));
    }
}

struct WithinTangle<'a> {
    tangles: &'a [u32],
    tangle: u32,
}

impl Rule for WithinTangle<'_> {
    const EFFECT: Effect = Effect::Count;

    fn applies_to(&self, cover: &Face) -> bool {
        self.tangles[cover.sheet as usize] == self.tangle
    }
}

impl Layers {
    pub fn order(stage: &Stage, pieces: &Pieces, effort: &Effort) -> Result<Self, Fault> {
        if stage.veils.root().is_none() {
            return Ok(Self { tangles: vec![0; stage.sheets.len()], knotted: vec![false] });
        }
        let runs = parallel::map_runs(stage.faces.len(), stage.faces_per_run(), |faces| {
            let mut carver = Carver::new(stage, effort);
            let mut overlaps = Overlaps { stage, behind: 0, pairs: FxHashSet::default() };
            for id in faces.map(|id| id as u32) {
                if stage.sheet(stage.face(id)).role == Role::Veil {
                    overlaps.behind = stage.face(id).sheet;
                    carver.start(id, pieces.of_face(id));
                    carver.carve(&stage.veils, &mut overlaps)?;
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

        let tangles = strong_components(stage.sheets.len(), &pairs);
        let mut knotted = vec![false; stage.sheets.len()];
        for (front, behind) in pairs {
            let tangle = tangles[front as usize];
            knotted[tangle as usize] |= tangle == tangles[behind as usize];
        }
        Ok(Self { tangles, knotted })
    }

    /// Cuts the pieces of knotted tangles, and gives each its depth.
    pub fn separate(
        &self,
        stage: &Stage,
        pieces: Pieces,
        effort: &Effort,
    ) -> Result<Pieces, Fault> {
        if !self.knotted.contains(&true) {
            return Ok(pieces);
        }
        Pieces::carved(stage, effort, |carver, id| {
            let tangle = self.tangles[stage.face(id).sheet as usize];
            carver.start(id, pieces.of_face(id));
            match self.knotted[tangle as usize] {
                true => {
                    carver.carve(&stage.veils, &mut WithinTangle { tangles: &self.tangles, tangle })
                }
                false => Ok(()),
            }
        })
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
