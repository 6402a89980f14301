//! Divides the unit square into triangles, or the cube into tetrahedra, finely wherever a level is
//! near zero and far from linear. So thin parts and singular points are found, at little cost
//! elsewhere.
//!
//! Simplices are halved as Maubach describes, and one is halved exactly when the middle of its
//! longest edge is a node. Each node brings in those that it depends on, so neighbours always match.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::field::{Field, wall};
use crate::base::geometry::Vec3;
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
/// A zero that comes less far through a wall than this only touches it.
const GRAZE: f64 = 2e-5;

/// How fine a grid may become, in halvings of its side.
struct Depths {
    /// Everywhere.
    first: u32,
    /// Along lines, where a level has a crease.
    lines: u32,
    /// Round points.
    last: u32,
    /// No more simplices than this are halved at once round points, or at all.
    few: usize,
    most: usize,
}

const FLAT: Depths = Depths { first: 6, lines: 11, last: 17, few: 4_000, most: 60_000 };
const SOLID: Depths = Depths { first: 4, lines: 6, last: 13, few: 3_000, most: 120_000 };
/// With each halving of the side, the simplices along a line double in number, those over a surface
/// quadruple, and noise has a large share of all that there could be.
const SPREADS_OVER_SURFACE: f64 = 3.0;
const NOISY_SHARE: f64 = 0.3;

/// A place in the grid, in its finest steps.
type Index = [u32; 3];

pub struct Node {
    index: Index,
    pub at: Vec3,
    pub value: f64,
    gradient: Vec3,
    pub walls: u8,
}

impl Node {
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
    pub detail: Detail,
}

impl<'a> Grid<'a> {
    /// `samples` is the least number of them along each side.
    pub fn new(field: &'a Field, samples: Option<u32>) -> Self {
        let depths = if field.dimensions == 2 { FLAT } else { SOLID };
        let first = samples.map_or(0, |it| it.next_power_of_two().ilog2()).max(depths.first);
        let mut grid = Self {
            field,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            first: Vec::new(),
            stride: SIDE >> first,
            detail: Detail::Followed,
        };
        grid.start();
        grid.refine(first, &depths);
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
        let (mut tested, mut before) = (self.first.clone(), 0);
        for depth in first..depths.last {
            for turn in 0..self.field.dimensions {
                let all = tested.len();
                tested.retain(|simplex| self.is_too_coarse(simplex, depth == first));
                let count = tested.len();
                if count > depths.most.max(self.first.len()) {
                    let is_hidden = |it: &&Simplex| !self.is_crossed(it);
                    let everywhere = self.first.len()
                        << (self.field.dimensions * (depth - first) as usize + turn);
                    if count as f64 > NOISY_SHARE * everywhere.max(all) as f64 {
                        self.detail = Detail::Noise;
                    } else if 4 * tested.iter().filter(is_hidden).count() > count {
                        self.detail = Detail::TooThin;
                    }
                    return;
                } else if turn == 0 {
                    let spreads = count as f64 > SPREADS_OVER_SURFACE * before as f64;
                    if depth >= depths.lines && count > depths.few && !spreads {
                        return;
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
    }

    fn add(&mut self, index: Index) -> u32 {
        let even = Vec3::from(index.map(f64::from)) / f64::from(SIDE);
        let at = even + WARP * even * (1.0 - even);
        let value = self.field.value(at);
        let gradient = if value.is_nan() { Vec3::ZERO } else { self.field.gradient(at, value) };
        let gradient = if gradient.is_finite() { gradient } else { Vec3::ZERO };
        let value = if value.abs() < ON_ZERO * gradient.length() { 0.0 } else { value };
        let on =
            |axis: usize| index[axis].is_multiple_of(SIDE).then(|| wall(axis, index[axis] > 0));
        let walls = (0..self.field.dimensions).filter_map(on).sum();
        self.nodes.push(Node { index, at, value, gradient, walls });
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

    /// Judged by the cubic along each edge that has the values and slopes of its ends.
    fn is_too_coarse(&self, simplex: &Simplex, is_first: bool) -> bool {
        let (mut low, mut high, mut steepest, mut has_gap) = (f64::MAX, f64::MIN, 0.0f64, false);
        for node in self.corners(simplex) {
            (low, high) = (low.min(node.value), high.max(node.value));
            steepest = steepest.max(node.gradient.length_squared());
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
                bend = bend.max((leaves - rise).abs()).max((arrives - rise).abs());
                let side = if a.is_inside() { -1.0 } else { 1.0 };
                let is_valley = side * leaves < 0.0 && side * arrives > 0.0;
                let nearest =
                    f64::min(side * (a.value + leaves / 2.0), side * (b.value - arrives / 2.0));
                may_cross |= is_valley && nearest < 0.0;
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
        let mut pending = Vec::new();
        for &first in &self.first {
            pending.push(first);
            while let Some(simplex) = pending.pop() {
                match self.numbers.get(&key(self.middle(&simplex))) {
                    Some(&middle) => pending.extend(self.halves(&simplex, middle)),
                    None if self.is_crossed(&simplex) => {
                        visit(&simplex.nodes[..=self.field.dimensions]);
                    }
                    None => {}
                }
            }
        }
    }
}

/// Whether an edge with these values and slopes at its ends changes sign at a jump or a pole. Either
/// looks the same however close one gets, and over a surface that would be costly.
fn breaks([start, end]: [f64; 2], [leaves, arrives]: [f64; 2]) -> bool {
    /// How nearly the slopes must be those of a step, or of 1/x.
    const LIKENESS: f64 = 0.2;
    let rise = end - start;
    let is_jump = leaves.abs().max(arrives.abs()) < LIKENESS * rise.abs();
    let is_pole = leaves * rise < 0.0 && (start / leaves - end / arrives - 1.0).abs() < LIKENESS;
    (start < 0.0) != (end < 0.0) && (is_jump || is_pole)
}

fn with(mut index: Index, axis: usize, value: u32) -> Index {
    index[axis] = value;
    index
}

/// Indices differ mostly in their high bits, which the hash neglects.
fn key(index: Index) -> Index {
    index.map(|it| it ^ (it >> 10))
}
