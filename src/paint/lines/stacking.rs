//! Stacks lines, arrowheads and dots so that wherever two of different colours overlap, the nearer is
//! on top.
//!
//! Marks are painted tier by tier, and within a tier pen by pen. Each stretch of a line that overlaps
//! something takes the lowest tier that keeps it over all that it covers. So a line may change tier
//! between two crossings, and a figure whose pens are already in a right order keeps one tier.

use crate::base::graph::strong_components;
use crate::base::limits::CROSSOVERS;
use crate::base::parallel;
use std::ops::Range;

use super::capsule::Capsule;
use super::crossovers::{Crossover, Pairs, crossovers, has_overtaken};
use crate::base::color::Color;

/// Where crossovers are too many to settle, marks go into this many tiers by depth alone.
const SLABS: f64 = 32.0;
/// Crossovers are also too many if, crowding together, they cut one another into this many times
/// their limit.
const CROWDING: usize = 4;
/// An overlap longer than this many times its width is settled in parts, up to so many.
const LONG_OVERLAP: f64 = 3.0;
const MOST_PARTS: f64 = 16.0;

/// What is known of a capsule's mark before it is stacked.
#[derive(Clone, Copy)]
pub struct Ink {
    /// Marks of one colour look the same in either order.
    pub color: Color,
    /// Its place within a tier.
    pub turn: u32,
    /// It is the dashes of a hidden line, which stay beneath all else.
    pub is_hidden: bool,
}

/// The places where the tier changes, each as a capsule's index plus a fraction of the way along it.
/// They rise, and all before the first is in tier 0.
pub type Tiers = Vec<(f64, u32)>;

/// Dots come last among the `capsules`, from far to near.
pub fn stack(capsules: &[Capsule], inks: &[Ink]) -> Tiers {
    let Some(crossovers) = crossovers(capsules, &OtherColors::among(capsules, inks)) else {
        return slabs(capsules);
    };
    let is_in_turn = |crossover: &Crossover| {
        inks[crossover.upper].turn > inks[crossover.lower].turn
            && !parts_of_overlap(crossover, capsules).any(|(_, is_reversed)| is_reversed)
    };
    if crossovers.iter().all(is_in_turn) {
        return Tiers::new();
    }
    let Some(mut graph) = Graph::new(capsules, inks, crossovers) else { return slabs(capsules) };
    let order = graph.lowest_tiers();
    graph.level_out(&order);
    graph.tiers(capsules)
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
    fn is_listed(&self, id: usize) -> bool {
        let unlisted =
            self.unlisted.map_or(self.capsules[id].is_dot(), |color| self.inks[id].color == color);
        !unlisted && !self.inks[id].is_hidden
    }

    fn matters(&self, [first, second]: [usize; 2]) -> bool {
        let [a, b] = [first, second].map(|id| self.inks[id]);
        a.color != b.color && !a.is_hidden && !b.is_hidden && !self.capsules[first].is_dot()
    }
}

fn slabs(capsules: &[Capsule]) -> Tiers {
    let depths = || capsules.iter().map(|capsule| capsule.at(0.5).z);
    let (far, near) =
        (depths().fold(f64::INFINITY, f64::min), depths().fold(f64::NEG_INFINITY, f64::max));
    let slab = |depth: f64| ((depth - far) / (near - far) * SLABS) as u32;
    depths().enumerate().map(|(id, depth)| (id as f64, slab(depth))).collect()
}

/// A place on a line: the capsule with which the line starts, and a capsule's index plus a fraction.
type Place = (usize, f64);

/// A stretch of one line that overlaps the same marks all along.
struct Site {
    start: Place,
    end: f64,
}

/// A site, or a crossover between the sites under it and those over it.
struct Node {
    depth: f64,
    turn: u32,
    tier: u32,
}

struct Graph {
    /// In order along the capsules.
    sites: Vec<Site>,
    /// One for each site, and then one for each crossover.
    nodes: Vec<Node>,
    /// Each node with one that must be over it, sorted.
    edges: Vec<(u32, u32)>,
    /// Where each node's edges start, and where the last one's end.
    starts: Vec<u32>,
}

impl Graph {
    fn new(capsules: &[Capsule], inks: &[Ink], mut crossovers: Vec<Crossover>) -> Option<Self> {
        // Dots are not compared with one another, so those of different colours must keep their order.
        let dots = capsules.partition_point(|capsule| !capsule.is_dot())..capsules.len();
        if inks[dots.clone()].windows(2).any(|pair| pair[0].color != pair[1].color) {
            crossovers.extend(dots.skip(1).map(|upper| Crossover {
                lower: upper - 1,
                upper,
                is_tie: true,
            }));
        }
        let mut lines = Vec::with_capacity(capsules.len());
        for (id, capsule) in capsules.iter().enumerate() {
            lines.push(if capsule.continues { lines[id - 1] } else { id });
        }
        let mut stretches: Vec<[[Place; 2]; 2]> = Vec::with_capacity(crossovers.len());
        for crossover @ Crossover { lower, upper, .. } in crossovers {
            let (under, over) = (&capsules[lower], &capsules[upper]);
            let reach = under.radius + over.radius;
            for (own, is_reversed) in parts_of_overlap(&crossover, capsules) {
                let near = over
                    .stretch_near(&Capsule { ends: own.map(|at| under.at(at)), ..*under }, reach);
                let other = <[f64; 2]>::from(near.unwrap_or((0.0, 1.0)));
                let places = |id: usize, ends: [f64; 2]| {
                    let ends = if capsules[id].is_rigid { [0.0, 1.0] } else { ends };
                    ends.map(|fraction| (lines[id], id as f64 + fraction))
                };
                let (lower, upper) = (places(lower, own), places(upper, other));
                stretches.push(if is_reversed { [upper, lower] } else { [lower, upper] });
            }
        }

        let (sites, bounds) = sites(stretches.as_flattened());
        let node = |site: &Site| {
            let middle = site.start.1.midpoint(site.end);
            let id = (middle as usize).min(capsules.len() - 1);
            Node { depth: capsules[id].at(middle.fract()).z, turn: inks[id].turn, tier: 0 }
        };
        let (mut nodes, mut edges): (Vec<Node>, _) = (sites.iter().map(node).collect(), Vec::new());
        for ([_, [(upper, _), _]], &[lower_sites, upper_sites]) in
            stretches.into_iter().zip(bounds.as_chunks().0)
        {
            let crossover = nodes.len() as u32;
            nodes.push(Node { depth: f64::INFINITY, turn: inks[upper].turn, tier: 0 });
            edges.extend((lower_sites[0]..lower_sites[1]).map(|site| (site, crossover)));
            edges.extend((upper_sites[0]..upper_sites[1]).map(|site| (crossover, site)));
            if edges.len() > CROWDING * CROSSOVERS {
                return None;
            }
        }
        parallel::sort(&mut edges);
        let mut starts = vec![0; nodes.len() + 1];
        edges.iter().for_each(|edge| starts[edge.0 as usize + 1] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        Some(Self { sites, nodes, edges, starts })
    }

    /// The places in `edges` of those that lead up from a node.
    fn edges_from(&self, node: usize) -> Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    /// How many tiers above `lower` its `upper` must be.
    fn rise(&self, lower: usize, upper: usize) -> u32 {
        u32::from(self.nodes[upper].turn < self.nodes[lower].turn)
    }

    /// Settles each node after all that it covers, and returns that order. Sites that cover one
    /// another in a ring go from far to near.
    fn lowest_tiers(&mut self) -> Vec<usize> {
        let count = self.nodes.len();
        let mut waiting = vec![0; count];
        self.edges.iter().for_each(|edge| waiting[edge.1 as usize] += 1);
        let mut by_depth: Vec<usize> = (0..self.sites.len()).collect();
        let rings = strong_components(count, &self.edges);
        by_depth.sort_by(|&a, &b| {
            rings[b].cmp(&rings[a]).then(self.nodes[a].depth.total_cmp(&self.nodes[b].depth))
        });
        let mut by_depth = by_depth.into_iter();
        let mut ready: Vec<usize> = (0..count).filter(|&node| waiting[node] == 0).collect();
        let (mut order, mut settled) = (Vec::with_capacity(count), vec![false; count]);
        while let Some(node) = ready.pop().or_else(|| by_depth.find(|&site| !settled[site])) {
            settled[node] = true;
            order.push(node);
            for edge in self.edges_from(node) {
                let upper = self.edges[edge].1 as usize;
                if !settled[upper] {
                    let least = self.nodes[node].tier + self.rise(node, upper);
                    self.nodes[upper].tier = self.nodes[upper].tier.max(least);
                    waiting[upper] -= 1;
                    ready.extend((waiting[upper] == 0).then_some(upper));
                }
            }
        }
        order
    }

    /// Lifts sites toward the highest tier of their line, so that fewer lines are split.
    fn level_out(&mut self, order: &[usize]) {
        let mut wanted = Vec::with_capacity(self.sites.len());
        for line in self.sites.chunk_by(|a, b| a.start.0 == b.start.0) {
            let highest =
                self.nodes[wanted.len()..][..line.len()].iter().map(|node| node.tier).max();
            wanted.resize(wanted.len() + line.len(), highest.unwrap_or(0));
        }
        for &node in order.iter().rev() {
            let uppers = self.edges[self.edges_from(node)].iter().map(|edge| edge.1 as usize);
            let allowed = uppers
                .map(|upper| self.nodes[upper].tier.saturating_sub(self.rise(node, upper)))
                .min();
            let highest =
                allowed.unwrap_or(u32::MAX).min(wanted.get(node).copied().unwrap_or(u32::MAX));
            self.nodes[node].tier = self.nodes[node].tier.max(highest);
        }
    }

    /// A site's tier holds along its line as far as half way to the next site.
    fn tiers(&self, capsules: &[Capsule]) -> Tiers {
        let mut tiers = Tiers::new();
        for (index, (site, node)) in self.sites.iter().zip(&self.nodes).enumerate() {
            let on_line = |other: &&Site| other.start.0 == site.start.0;
            match self.sites[..index].last().filter(on_line) {
                Some(_) if self.nodes[index - 1].tier == node.tier => {}
                Some(before) => tiers.push((before.end.midpoint(site.start.1), node.tier)),
                None => tiers.push((site.start.0 as f64, node.tier)),
            }
            if self.sites.get(index + 1).filter(on_line).is_none() {
                let rest =
                    capsules[site.start.0 + 1..].iter().take_while(|capsule| capsule.continues);
                tiers.push(((site.start.0 + 1 + rest.count()) as f64, 0));
            }
        }
        tiers
    }
}

/// The stretches of the lower that the upper overlaps, each with whether they change places there.
/// One long overlap would tie together all that crosses either line anywhere along it.
fn parts_of_overlap(
    crossover: &Crossover,
    capsules: &[Capsule],
) -> impl Iterator<Item = ([f64; 2], bool)> {
    let (under, over) = (&capsules[crossover.lower], &capsules[crossover.upper]);
    let reach = under.radius + over.radius;
    let (from, to) = under.stretch_near(over, reach).unwrap_or((0.0, 1.0));
    let length = (to - from) * under.flat_length();
    let parts = (length / (LONG_OVERLAP * reach)).ceil().clamp(1.0, MOST_PARTS);
    let may_reverse = parts > 1.0 && !crossover.is_tie && !under.is_rigid && !over.is_rigid;
    (0..parts as u32).map(move |part| {
        let [start, end] = [part, part + 1].map(|end| from + (to - from) * f64::from(end) / parts);
        ([start, end], may_reverse && has_overtaken(under, over, start.midpoint(end)))
    })
}

/// Cuts lines at the ends of all the stretches, and keeps the parts that some stretch covers. Also
/// gives the first of them in each stretch, and the first after it.
fn sites(stretches: &[[Place; 2]]) -> (Vec<Site>, Vec<[u32; 2]>) {
    // Numbers that are not negative are in the order of their bits.
    let keyed = |(&(line, at), end): (&Place, u32)| (line as u32, (at + 0.0).to_bits(), end);
    let mut ends: Vec<_> = stretches.as_flattened().iter().zip(0..).map(keyed).collect();
    parallel::sort(&mut ends);
    let (mut sites, mut bounds, mut cover) = (Vec::new(), vec![[0; 2]; stretches.len()], 0);
    for (nth, &(line, at, end)) in ends.iter().enumerate() {
        bounds.as_flattened_mut()[end as usize] = sites.len() as u32;
        cover += if end % 2 == 0 { 1 } else { -1 };
        if let Some(next) =
            ends.get(nth + 1).filter(|next| cover > 0 && (line, at) < (next.0, next.1))
        {
            sites.push(Site {
                start: (line as usize, f64::from_bits(at)),
                end: f64::from_bits(next.1),
            });
        }
    }
    (sites, bounds)
}
