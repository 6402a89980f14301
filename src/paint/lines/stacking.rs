//! Stacks lines, arrowheads and dots so that wherever two of different colours overlap, the nearer is
//! on top.
//!
//! Marks are painted tier by tier, and within a tier pen by pen. Each stretch of a line that overlaps
//! something takes the lowest tier that keeps it over all that it covers. So a line may change tier
//! between two crossings, and a figure whose pens are already in a right order keeps one tier.

use super::capsule::Capsule;
use super::crossovers::{Crossover, Pairs, crossovers};
use crate::base::color::Color;

/// Where crossovers are too many to settle, marks go into this many tiers by depth alone.
const SLABS: f64 = 32.0;

/// What is known of a capsule's mark before it is stacked.
#[derive(Clone, Copy)]
pub struct Ink {
    /// Marks of one colour look the same in either order.
    pub color: Color,
    /// Its place within a tier.
    pub turn: u32,
}

/// The places where the tier changes, each as a capsule's index plus a fraction of the way along it.
/// They rise, and all before the first is in tier 0.
pub type Tiers = Vec<(f64, u32)>;

/// Dots come last among the `capsules`, from far to near.
pub fn stack(capsules: &[Capsule], inks: &[Ink]) -> Tiers {
    let Some(crossovers) = crossovers(capsules, &OtherColors::among(capsules, inks)) else {
        return slabs(capsules);
    };
    if crossovers.iter().all(|crossover| inks[crossover.upper].turn > inks[crossover.lower].turn) {
        return Tiers::new();
    }
    let mut graph = Graph::new(capsules, inks, &crossovers);
    let order = graph.lowest_tiers();
    graph.level_out(&order);
    graph.tiers()
}

struct OtherColors<'a> {
    capsules: &'a [Capsule],
    inks: &'a [Ink],
    /// Either dots, or the colour of the most capsules, need not be listed: they never pair up.
    unlisted: Option<Color>,
}

impl<'a> OtherColors<'a> {
    fn among(capsules: &'a [Capsule], inks: &'a [Ink]) -> Self {
        // Boyer and Moore's vote, which finds the majority if there is one.
        let (color, _) = inks.iter().fold((Color::BLACK, 0), |(leader, lead), ink| match lead {
            0 => (ink.color, 1),
            _ => (leader, if ink.color == leader { lead + 1 } else { lead - 1 }),
        });
        let dots = capsules.iter().filter(|capsule| capsule.is_dot()).count();
        let alike = inks.iter().filter(|ink| ink.color == color).count();
        Self { capsules, inks, unlisted: (alike > dots).then_some(color) }
    }
}

impl Pairs for OtherColors<'_> {
    fn listed(&self, id: usize) -> Option<f64> {
        let unlisted =
            self.unlisted.map_or(self.capsules[id].is_dot(), |color| self.inks[id].color == color);
        (!unlisted).then_some(0.0)
    }

    fn matters(&self, [first, second]: [usize; 2]) -> bool {
        self.inks[first].color != self.inks[second].color && !self.capsules[first].is_dot()
    }
}

fn slabs(capsules: &[Capsule]) -> Tiers {
    let depths = || capsules.iter().map(|capsule| capsule.at(0.5).z);
    let (far, near) =
        (depths().fold(f64::INFINITY, f64::min), depths().fold(f64::NEG_INFINITY, f64::max));
    let slab = |depth: f64| ((depth - far) / (near - far) * SLABS) as u32;
    depths().enumerate().map(|(id, depth)| (id as f64, slab(depth))).collect()
}

/// A stretch of one line that overlaps others all along, and so has one tier.
struct Site {
    start: f64,
    end: f64,
    /// The capsule with which its line starts.
    line: usize,
    depth: f64,
    turn: u32,
    tier: u32,
}

struct Graph {
    /// In order along the capsules.
    sites: Vec<Site>,
    /// Each site with one that must be over it, sorted.
    edges: Vec<(usize, usize)>,
}

impl Graph {
    fn new(capsules: &[Capsule], inks: &[Ink], crossovers: &[Crossover]) -> Self {
        let mut pairs: Vec<[usize; 2]> =
            crossovers.iter().map(|each| [each.lower, each.upper]).collect();
        // Dots are not compared with one another, so those of different colours must keep their order.
        let dots = capsules.partition_point(|capsule| !capsule.is_dot())..capsules.len();
        if inks[dots.clone()].windows(2).any(|pair| pair[0].color != pair[1].color) {
            pairs.extend(dots.skip(1).map(|id| [id - 1, id]));
        }
        let mut stretches = Vec::with_capacity(2 * pairs.len());
        for (at, ids) in pairs.iter().enumerate() {
            let reach = capsules[ids[0]].radius + capsules[ids[1]].radius;
            for side in 0..2 {
                let (own, other) = (&capsules[ids[side]], &capsules[ids[1 - side]]);
                let (from, to) = own.stretch_near(other, reach).unwrap_or((0.0, 1.0));
                stretches.push((ids[side], from, to, 2 * at + side));
            }
        }
        stretches
            .sort_unstable_by(|a, b| (a.0.cmp(&b.0)).then(a.1.total_cmp(&b.1)).then(a.3.cmp(&b.3)));

        let mut lines = Vec::with_capacity(capsules.len());
        for (id, capsule) in capsules.iter().enumerate() {
            lines.push(if capsule.continues { lines[id - 1] } else { id });
        }
        let (mut sites, mut site_of) = (Vec::<Site>::new(), vec![0; 2 * pairs.len()]);
        for (id, from, to, end_of_pair) in stretches {
            let (start, end, line) = (id as f64 + from, id as f64 + to, lines[id]);
            match sites.last_mut() {
                Some(last) if last.line == line && start <= last.end => {
                    last.end = last.end.max(end)
                }
                _ => {
                    let depth = capsules[id].at(from.midpoint(to)).z;
                    sites.push(Site { start, end, line, depth, turn: inks[id].turn, tier: 0 });
                }
            }
            site_of[end_of_pair] = sites.len() - 1;
        }
        let mut edges: Vec<_> =
            site_of.as_chunks().0.iter().map(|&[lower, upper]| (lower, upper)).collect();
        edges.sort_unstable();
        edges.dedup();
        let ends =
            |site: &Site| lines[site.line..].partition_point(|&line| line == site.line) + site.line;
        let limits: Vec<usize> = sites.iter().map(ends).collect();
        for index in 0..sites.len() {
            // A site takes in its line as far as half way to the next.
            let next = sites.get(index + 1).filter(|next| next.line == sites[index].line);
            sites[index].end =
                next.map_or(limits[index] as f64, |next| next.start.midpoint(sites[index].end));
        }
        Self { sites, edges }
    }

    fn over(&self, site: usize) -> impl Iterator<Item = usize> {
        let first = self.edges.partition_point(|edge| edge.0 < site);
        self.edges[first..].iter().take_while(move |edge| edge.0 == site).map(|edge| edge.1)
    }

    /// How many tiers above `lower` its `upper` must be.
    fn rise(&self, lower: usize, upper: usize) -> u32 {
        u32::from(self.sites[upper].turn < self.sites[lower].turn)
    }

    /// Settles each site after all that it covers, and returns that order. Sites that cover one
    /// another in a ring go from far to near.
    fn lowest_tiers(&mut self) -> Vec<usize> {
        let count = self.sites.len();
        let mut waiting = vec![0; count];
        self.edges.iter().for_each(|edge| waiting[edge.1] += 1);
        let mut by_depth: Vec<usize> = (0..count).collect();
        by_depth.sort_by(|&a, &b| self.sites[a].depth.total_cmp(&self.sites[b].depth));
        let mut by_depth = by_depth.into_iter();
        let mut ready: Vec<usize> = (0..count).filter(|&site| waiting[site] == 0).collect();
        let (mut order, mut settled) = (Vec::with_capacity(count), vec![false; count]);
        while let Some(site) = ready.pop().or_else(|| by_depth.find(|&site| !settled[site])) {
            settled[site] = true;
            order.push(site);
            for upper in self.over(site).filter(|&upper| !settled[upper]).collect::<Vec<_>>() {
                let least = self.sites[site].tier + self.rise(site, upper);
                self.sites[upper].tier = self.sites[upper].tier.max(least);
                waiting[upper] -= 1;
                ready.extend((waiting[upper] == 0).then_some(upper));
            }
        }
        order
    }

    /// Lifts sites toward the highest tier of their line, so that fewer lines are split.
    fn level_out(&mut self, order: &[usize]) {
        let lines = self.sites.chunk_by(|a, b| a.line == b.line);
        let highest =
            |line: &[Site]| vec![line.iter().map(|site| site.tier).max().unwrap_or(0); line.len()];
        let wanted: Vec<u32> = lines.flat_map(highest).collect();
        for &site in order.iter().rev() {
            let allows =
                |upper: usize| self.sites[upper].tier >= wanted[site] + self.rise(site, upper);
            if self.over(site).all(allows) {
                self.sites[site].tier = wanted[site];
            }
        }
    }

    fn tiers(&self) -> Tiers {
        let mut tiers = Tiers::new();
        for line in self.sites.chunk_by(|a, b| a.line == b.line) {
            let mut start = line[0].line as f64;
            for site in line {
                tiers.push((std::mem::replace(&mut start, site.end), site.tier));
            }
            tiers.push((start, 0));
        }
        tiers
    }
}
