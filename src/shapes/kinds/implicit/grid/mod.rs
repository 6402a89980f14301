//! Divides the unit square into triangles, or the cube into tetrahedra, finely wherever a level is
//! near zero and far from linear. So thin parts and singular points are found, at little cost
//! elsewhere.
//!
//! Simplices are halved as Maubach describes, and one is halved exactly when the middle of its
//! longest edge is a node. Each node brings in those that it depends on, so neighbours always match.

mod layers;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::field::{Field, wall};
use crate::base::geometry::Vec3;
use crate::base::parallel::filter_map;
use crate::scene::Detail;

/// The side of the cube, in the finest steps.
const SIDE: u32 = 1 << 20;
/// Bends the grid a little along each axis, so that it misses the round numbers and the diagonals
/// where formulas have their zeros and creases.
const WARP: Vec3 = Vec3::new(0.0231, -0.0377, 0.0149);
/// A node this near to the zero is on it, whatever rounding says.
const ON_ZERO: f64 = 1e-11;
/// A level is linear enough if it strays by this share of its rise over a simplex.
const BEND: f64 = 0.2;
/// The cosines within which two slopes are one, and above which those of a crease are blunt.
const ONE_SLOPE: f64 = 0.996;
const BLUNT: f64 = -0.5;
/// A zero that comes less far through a wall than this only touches it.
const GRAZE: f64 = 2e-5;
const SIMPLICES_PER_THREAD: usize = 10_000;

/// How fine a grid may become, in halvings of its side.
struct Depths {
    /// Everywhere.
    first: u32,
    /// Before a layer is left to `layers`.
    layers: u32,
    /// Along a blunt crease, which a skin finds for itself.
    creases: u32,
    /// Along other lines, such as those where sheets cross.
    lines: u32,
    /// Round points.
    last: u32,
    /// No more simplices than this are halved at once round points, or at all.
    few: usize,
    most: usize,
}

const FLAT: Depths =
    Depths { first: 6, layers: 10, creases: 17, lines: 11, last: 17, few: 4_000, most: 60_000 };
const SOLID: Depths =
    Depths { first: 4, layers: 5, creases: 6, lines: 6, last: 13, few: 3_000, most: 120_000 };
/// With each halving of the side, the simplices along a line double in number, those over a surface
/// quadruple, and noise has a large share of all that there could be.
const SPREADS_OVER_SURFACE: f64 = 3.0;
const NOISY_SHARE: f64 = 0.3;
/// A level is noise too if its slope is quite another this far away, at most of so many nodes.
const BESIDE: Vec3 = Vec3::new(1.1e-5, 0.7e-5, 0.9e-5);
const NODES_TRIED: usize = 32;

/// A place in the grid, in its finest steps.
type Index = [u32; 3];

#[derive(Clone, Copy)]
pub struct Node {
    index: Index,
    pub at: Vec3,
    pub value: f64,
    gradient: Vec3,
    pub walls: u8,
    /// It is off the grid, and has no index.
    is_in_layer: bool,
}

impl Node {
    fn new(field: &Field, at: Vec3, walls: u8) -> Self {
        let value = field.value(at);
        let gradient = if value.is_nan() { Vec3::ZERO } else { field.gradient(at, value) };
        let gradient = if gradient.is_finite() { gradient } else { Vec3::ZERO };
        let value = if value.abs() < ON_ZERO * gradient.length() { 0.0 } else { value };
        Self { index: [0; 3], at, value, gradient, walls, is_in_layer: false }
    }

    pub fn is_inside(&self) -> bool {
        self.value < 0.0
    }
}

#[derive(Clone, Copy)]
struct Simplex {
    /// A triangle leaves the last unused.
    nodes: [u32; 4],
    /// The edge to halve runs from the first node to this one.
    tag: usize,
}

pub struct Grid<'a> {
    field: &'a Field,
    pub nodes: Vec<Node>,
    numbers: FxHashMap<Index, u32>,
    /// Those of the even grid that it starts as.
    first: Vec<Simplex>,
    /// The side of that grid's cells.
    stride: u32,
    /// The node, if one was found, on each edge that was searched for a layer.
    in_layers: FxHashMap<[u32; 2], Option<u32>>,
    thicknesses: Vec<f64>,
    pub detail: Detail,
    /// The side of the cells at which it first left many that were still too coarse.
    pub stopped_at: Option<f64>,
}

impl<'a> Grid<'a> {
    /// `samples` is the least number of them along each side. If it `has_threads`, lines are followed
    /// as closely as points are.
    pub fn new(field: &'a Field, samples: Option<u32>, has_threads: bool) -> Self {
        let depths = if field.dimensions == 2 { FLAT } else { SOLID };
        let depths =
            Depths { lines: if has_threads { depths.last } else { depths.lines }, ..depths };
        let first = first_depth(field.dimensions, samples);
        let mut grid = Self {
            field,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            first: Vec::new(),
            stride: SIDE >> first,
            in_layers: FxHashMap::default(),
            thicknesses: Vec::new(),
            detail: Detail::Followed,
            stopped_at: None,
        };
        grid.start();
        grid.refine(first, &depths);
        if !grid.in_layers.is_empty() && grid.detail != Detail::Noise {
            let mut smallest = Vec::new();
            grid.each_smallest(|simplex| smallest.push(*simplex));
            smallest.iter().for_each(|simplex| _ = grid.search_edges(simplex));
        }
        grid
    }

    /// Kuhn's simplices, mirrored from each cell to the next.
    fn start(&mut self) {
        let (dimensions, cells) = (self.field.dimensions, SIDE / self.stride);
        let places = move |count: u32| {
            (0..count.pow(dimensions as u32))
                .map(move |at| [at % count, at / count % count, at / count / count])
        };
        places(cells + 1).for_each(|place| _ = self.add(place.map(|it| it * self.stride)));
        let number = |[x, y, z]: Index| x + (cells + 1) * (y + (cells + 1) * z);
        let orders: &[&[usize]] = match dimensions {
            2 => &[&[0, 1], &[1, 0]],
            _ => &[&[0, 1, 2], &[0, 2, 1], &[1, 0, 2], &[1, 2, 0], &[2, 0, 1], &[2, 1, 0]],
        };
        for cell in places(cells) {
            for order in orders {
                let mut corner = cell.map(|it| it.next_multiple_of(2));
                let mut nodes = [number(corner); 4];
                for (node, &axis) in nodes[1..].iter_mut().zip(*order) {
                    corner[axis] = cell[axis] | 1;
                    *node = number(corner);
                }
                self.first.push(Simplex { nodes, tag: dimensions });
            }
        }
    }

    fn refine(&mut self, first: u32, depths: &Depths) {
        let (mut tested, mut before, mut has_layers) = (self.first.clone(), 0, false);
        for depth in first..depths.last {
            let side = 1.0 / f64::from(1 << depth);
            for turn in 0..self.field.dimensions {
                let all = tested.len();
                tested = filter_map(&tested, SIMPLICES_PER_THREAD, |simplex| {
                    self.is_too_coarse(simplex, depth == first).then_some(*simplex)
                });
                if depth >= depths.creases {
                    tested.retain(|simplex| !self.is_at_plain_crease(simplex));
                }
                if turn == 0 && tested.len() > depths.few / 2 {
                    if depth == first + 1 && self.is_restless(&tested) {
                        self.detail = Detail::Noise;
                        return;
                    }
                    let across = || tested.iter().filter(|it| self.is_across_layer(it)).count();
                    has_layers = has_layers || depth >= depths.layers && across() > depths.few / 4;
                }
                if has_layers {
                    tested.retain(|simplex| !self.follows_layer(simplex));
                }
                let count = tested.len();
                if count > depths.most.max(self.first.len()) {
                    self.stopped_at = self.stopped_at.or(Some(side));
                    let is_hidden = |it: &&Simplex| !self.is_crossed(it);
                    let everywhere = (self.first.len() as u64)
                        << (self.field.dimensions * (depth - first) as usize + turn);
                    if count as f64 > NOISY_SHARE * everywhere.max(all as u64) as f64 {
                        self.detail = Detail::Noise;
                    } else if 4 * tested.iter().filter(is_hidden).count() > count {
                        self.detail = Detail::TooThin;
                    }
                    return;
                } else if turn == 0 {
                    let spreads = count as f64 > SPREADS_OVER_SURFACE * before as f64;
                    if depth >= depths.lines && count > depths.few && !spreads {
                        // Where a line's wedge closes to nothing, it is a point again.
                        tested.retain(|simplex| self.is_across_layer(simplex));
                        self.stopped_at = self.stopped_at.or(Some(side));
                        if tested.len() > depths.few {
                            return;
                        }
                    }
                    before = count;
                }
                let halves = tested.iter().map(|simplex| {
                    let middle = self.insert(self.middle(simplex));
                    self.halves(simplex, middle)
                });
                tested = halves.flatten().collect();
            }
        }
        let side = 1.0 / f64::from(1 << depths.last);
        self.stopped_at = self.stopped_at.or((tested.len() > depths.few).then_some(side));
    }

    /// Whether the level swings far faster than any grid could follow.
    fn is_restless(&self, simplices: &[Simplex]) -> bool {
        let tried = simplices.iter().step_by(simplices.len() / NODES_TRIED + 1);
        // The slope of a root does change that fast at the wall where it starts.
        let tried = tried.filter_map(|simplex| self.corners(simplex).find(|node| node.walls == 0));
        let swings = |&&Node { at, gradient, .. }: &&Node| {
            let beside = Node::new(self.field, at + BESIDE.copysign(0.5 - at), 0);
            2.0 * beside.gradient.distance(gradient) > gradient.length()
        };
        2 * tried.clone().filter(swings).count() > tried.count()
    }

    fn add(&mut self, index: Index) -> u32 {
        let even = Vec3::from(index.map(f64::from)) / f64::from(SIDE);
        let at = even + WARP * even * (1.0 - even);
        let on =
            |axis: usize| index[axis].is_multiple_of(SIDE).then(|| wall(axis, index[axis] > 0));
        let walls = (0..self.field.dimensions).filter_map(on).sum();
        self.nodes.push(Node { index, ..Node::new(self.field, at, walls) });
        self.nodes.len() as u32 - 1
    }

    /// The node at the middle of an edge that is to be halved.
    fn insert(&mut self, index: Index) -> u32 {
        if let Some(&known) = self.numbers.get(&key(index)) {
            return known;
        }
        let axes = 0..self.field.dimensions;
        let step = 1 << (index[0] | index[1] | index[2]).trailing_zeros();
        let mut needed = SmallVec::<[Index; 4]>::new();
        for axis in axes.clone().filter(|&axis| index[axis] & step == 0) {
            needed.extend((index[axis] > 0).then(|| with(index, axis, index[axis] - step)));
            needed.extend((index[axis] < SIDE).then(|| with(index, axis, index[axis] + step)));
        }
        if needed.is_empty() && 2 * step < self.stride {
            // The centre of a cell needs the middles of the larger cell's edges that it touches.
            let corner = index.map(|it| (it + 2 * step) / (4 * step) * (4 * step));
            needed.extend(axes.map(|axis| with(corner, axis, 2 * index[axis] - corner[axis])));
        }
        needed.into_iter().for_each(|other| _ = self.insert(other));
        let number = self.add(index);
        self.numbers.insert(key(index), number);
        number
    }

    fn middle(&self, simplex: &Simplex) -> Index {
        let [from, to] = [0, simplex.tag].map(|end| self.nodes[simplex.nodes[end] as usize].index);
        [0, 1, 2].map(|axis| from[axis].midpoint(to[axis]))
    }

    fn halves(&self, &Simplex { nodes, tag }: &Simplex, middle: u32) -> [Simplex; 2] {
        let mut halves = [nodes; 2];
        halves[1].copy_within(1..=tag, 0);
        halves.map(|mut nodes| {
            nodes[tag] = middle;
            Simplex { nodes, tag: if tag == 1 { self.field.dimensions } else { tag - 1 } }
        })
    }

    fn corners<'s>(&'s self, simplex: &'s Simplex) -> impl Iterator<Item = &'s Node> + Clone {
        simplex.nodes[..=self.field.dimensions].iter().map(|&node| &self.nodes[node as usize])
    }

    fn is_crossed(&self, simplex: &Simplex) -> bool {
        let inside = self.corners(simplex).filter(|node| node.is_inside()).count();
        inside > 0 && inside <= self.field.dimensions
    }

    /// Whether the level has just two slopes in a simplex, at a blunt angle.
    fn is_at_plain_crease(&self, simplex: &Simplex) -> bool {
        let mut ways = self.corners(simplex).map(|node| node.gradient.normalize_or_zero());
        let first = ways.next().unwrap_or_default();
        let mut others = ways.filter(|way| way.dot(first) < ONE_SLOPE);
        others.next().is_some_and(|second| {
            second != Vec3::ZERO
                && first != Vec3::ZERO
                && second.dot(first) > BLUNT
                && others.all(|way| way.dot(second) >= ONE_SLOPE)
        })
    }

    /// Judged by the cubic along each edge that has the values and slopes of its ends.
    fn is_too_coarse(&self, simplex: &Simplex, is_first: bool) -> bool {
        let (mut low, mut high, mut steepest, mut has_gap) = (f64::MAX, f64::MIN, 0.0f64, false);
        for node in self.corners(simplex) {
            (low, high) = (-greater(-low, -node.value), greater(high, node.value));
            steepest = greater(steepest, node.gradient.length_squared());
            has_gap |= node.value.is_nan();
        }
        let [from, to] = [0, simplex.tag].map(|end| self.nodes[simplex.nodes[end] as usize].at);
        let (steepest, clearance) = (steepest.sqrt(), low.max(-high));
        let reach = steepest * from.distance(to);
        if has_gap {
            return clearance < reach || (is_first && low < 0.0);
        } else if clearance > reach / 2.0 {
            return false;
        }
        let (mut bend, mut may_cross) = (0.0f64, clearance <= 0.0);
        for (nth, a) in self.corners(simplex).enumerate() {
            for b in self.corners(simplex).take(nth) {
                let (way, rise) = (b.at - a.at, b.value - a.value);
                let [leaves, arrives] = [a, b].map(|end| end.gradient.dot(way));
                bend = greater(bend, greater((leaves - rise).abs(), (arrives - rise).abs()));
                let side = if a.is_inside() { -1.0 } else { 1.0 };
                let is_valley = side * leaves < 0.0 && side * arrives > 0.0;
                let halfway = [a.value + leaves / 2.0, b.value - arrives / 2.0];
                may_cross = may_cross || is_valley && halfway.iter().any(|it| side * it < 0.0);
                if self.field.dimensions == 3
                    && !is_first
                    && breaks([a.value, b.value], [leaves, arrives])
                {
                    return false;
                }
                let dips = |t: f64| {
                    let bulge = (leaves - rise) * (1.0 - t) - (arrives - rise) * t;
                    side * (a.value + rise * t + bulge * t * (1.0 - t)) < -GRAZE * steepest
                };
                let is_one_sided = a.walls & b.walls != 0 && a.is_inside() == b.is_inside();
                if is_one_sided && [0.25, 0.5, 0.75].into_iter().any(dips) {
                    return true;
                }
            }
        }
        may_cross && bend / 3.0 > BEND * (high - low)
    }

    /// Visits the nodes of each simplex that has some inside and some not.
    pub fn each_crossed(&self, mut visit: impl FnMut(&[u32])) {
        let mut visit = |simplex: &Simplex| {
            if self.is_crossed(simplex) {
                visit(&simplex.nodes[..=self.field.dimensions]);
            }
        };
        match self.in_layers.is_empty() {
            true => self.each_smallest(visit),
            false => self.each_smallest(|&simplex| self.each_part(simplex, &mut visit)),
        }
    }

    fn each_smallest(&self, mut visit: impl FnMut(&Simplex)) {
        let mut pending = Vec::new();
        for &first in &self.first {
            pending.push(first);
            while let Some(simplex) = pending.pop() {
                match self.numbers.get(&key(self.middle(&simplex))) {
                    Some(&middle) => pending.extend(self.halves(&simplex, middle)),
                    None => visit(&simplex),
                }
            }
        }
    }
}

fn first_depth(dimensions: usize, samples: Option<u32>) -> u32 {
    let least = if dimensions == 2 { FLAT.first } else { SOLID.first };
    samples.map_or(0, |it| it.next_power_of_two().ilog2()).max(least)
}

/// How many nodes a grid starts with.
pub fn first_nodes(dimensions: usize, samples: Option<u32>) -> usize {
    ((1_usize << first_depth(dimensions, samples)) + 1).pow(dimensions as u32)
}

/// Whether an edge with these values and slopes at its ends changes sign at a jump or a pole. Either
/// looks the same however close one gets, and over a surface that would be costly.
fn breaks([start, end]: [f64; 2], [leaves, arrives]: [f64; 2]) -> bool {
    /// How nearly the slopes must be those of a step, or of 1/x.
    const LIKENESS: f64 = 0.2;
    let rise = end - start;
    let is_jump = || greater(leaves.abs(), arrives.abs()) < LIKENESS * rise.abs();
    let is_pole = || leaves * rise < 0.0 && (start / leaves - end / arrives - 1.0).abs() < LIKENESS;
    (start < 0.0) != (end < 0.0) && (is_jump() || is_pole())
}

/// One instruction, where `max` takes several to pass over a first that is no number.
fn greater(known: f64, other: f64) -> f64 {
    if other > known { other } else { known }
}

fn with(mut index: Index, axis: usize, value: u32) -> Index {
    index[axis] = value;
    index
}

/// Indices differ mostly in their high bits, which the hash neglects.
fn key(index: Index) -> Index {
    index.map(|it| it ^ (it >> 10))
}
