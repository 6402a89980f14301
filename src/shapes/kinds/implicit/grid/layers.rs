//! Follows layers that are thinner than the grid's cells, such as `abs(r - 1) <= 0.001`.
//!
//! Halving cells until they fit in one would take millions. But the level's slopes on its two sides
//! oppose each other, which leads a search along any edge across it to a point within. A node there
//! gives both sides of the layer, however thin it is.

use smallvec::SmallVec;

use super::{Grid, Node, Simplex};
use crate::scene::Crossing;

/// The cosine within which the slopes round a layer are in line with each other.
const IN_LINE: f64 = 0.9;
/// Below this cosine, two slopes may be on the two sides of a layer, if it is folded.
const FOLDED: f64 = 0.5;
/// Halvings of an edge, which come to a millionth of the box.
const HALVINGS: usize = 15;
/// A level may fall this many times as far as its slope says, as a square root does.
const STEEPENING: f64 = 3.0;

impl Grid<'_> {
    /// Whether the level changes in one direction only within a simplex, and turns back there.
    pub(super) fn is_across_layer(&self, simplex: &Simplex) -> bool {
        self.slopes_are_in_line(simplex) && self.edges(simplex).any(|it| self.is_valley(it))
    }

    /// Whether any layer in a simplex has been found wherever it passes through an edge.
    pub(super) fn follows_layer(&mut self, simplex: &Simplex) -> bool {
        self.slopes_are_in_line(simplex) && self.search_edges(simplex)
    }

    /// Returns false if a valley was too shallow to hold a layer.
    pub(super) fn search_edges(&mut self, simplex: &Simplex) -> bool {
        let valleys: SmallVec<[_; 6]> =
            self.edges(simplex).filter(|&it| self.is_valley(it)).collect();
        valleys.into_iter().filter(|&edge| self.node_in_layer(edge).is_none()).count() == 0
    }

    /// Visits the parts that the nodes in layers divide a simplex into. Neighbours divide their common
    /// face alike, since the oldest node always goes first.
    pub(super) fn each_part(&self, simplex: Simplex, visit: &mut impl FnMut(&Simplex)) {
        let found = |edge| Some(((*self.in_layers.get(&edge)?)?, edge));
        let Some((middle, edge)) = self.edges(&simplex).filter_map(found).min() else {
            return visit(&simplex);
        };
        for end in edge {
            let nodes = simplex.nodes.map(|node| if node == end { middle } else { node });
            self.each_part(Simplex { nodes, ..simplex }, visit);
        }
    }

    /// The boundary along an edge from a node inside to one outside.
    pub fn crossing(&self, edge: [u32; 2]) -> Crossing {
        let [inside, outside] = edge.map(|end| &self.nodes[end as usize]);
        let walls = inside.walls & outside.walls;
        let between = |inside: &Node, outside: &Node| {
            self.field.between((inside.at, inside.value), (outside.at, outside.value), walls)
        };
        let found = between(inside, outside);
        let [within, beside] =
            if outside.is_in_layer { [outside, inside] } else { [inside, outside] };
        if !within.is_in_layer || found.normal.dot(beside.gradient) >= 0.0 {
            return found;
        }
        // An edge that grazes a curved layer may leave by its far side first, and come back through.
        let (mut near, mut far) = (*within, *beside);
        for _ in 0..HALVINGS {
            let middle = self.halfway(&near, &far);
            let is_beside = middle.is_inside() == beside.is_inside()
                && middle.gradient.dot(beside.gradient) > 0.0;
            *if is_beside { &mut far } else { &mut near } = middle;
        }
        match (near.is_inside(), far.is_inside()) {
            (true, false) => between(&near, &far),
            (false, true) => between(&far, &near),
            _ => found,
        }
    }

    /// The usual thickness of its layers, if it has any.
    pub fn layer_thickness(&self) -> Option<f64> {
        let mut all = self.thicknesses.clone();
        let middle = all.len().checked_sub(1)? / 2;
        Some(*all.select_nth_unstable_by(middle, f64::total_cmp).1)
    }

    /// Each with its lesser node first.
    fn edges(&self, &Simplex { nodes, .. }: &Simplex) -> impl Iterator<Item = [u32; 2]> + use<> {
        let edge = move |(a, b): (usize, usize)| [nodes[a].min(nodes[b]), nodes[a].max(nodes[b])];
        (1..=self.field.dimensions).flat_map(|a| (0..a).map(move |b| (a, b))).map(edge)
    }

    fn slopes_are_in_line(&self, simplex: &Simplex) -> bool {
        let mut corners = self.corners(simplex);
        corners.next().is_some_and(|first| corners.all(|it| turn(first, it).abs() > IN_LINE))
    }

    fn is_valley(&self, edge: [u32; 2]) -> bool {
        let [a, b] = edge.map(|end| &self.nodes[end as usize]);
        turn(a, b) < FOLDED && a.is_inside() == b.is_inside() && may_reach_zero(a, b)
    }

    fn node_in_layer(&mut self, edge: [u32; 2]) -> Option<u32> {
        if let Some(&known) = self.in_layers.get(&edge) {
            return known;
        }
        let number = self.search(edge).map(|(node, thickness)| {
            self.thicknesses.push(thickness);
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        });
        self.in_layers.insert(edge, number);
        number
    }

    /// A point of an edge that is on the other side from both of its ends, and about how thick the
    /// layer is there, to judge by how soon it was found.
    fn search(&self, edge: [u32; 2]) -> Option<(Node, f64)> {
        let [mut from, mut to] = edge.map(|end| self.nodes[end as usize]);
        let way = from.gradient.normalize_or_zero() - to.gradient.normalize_or_zero();
        for _ in 0..HALVINGS {
            let middle = self.halfway(&from, &to);
            if middle.is_inside() != from.is_inside() {
                let thickness = (middle.at - from.at).dot(way.normalize_or_zero()).abs();
                return Some((Node { is_in_layer: true, ..middle }, thickness));
            }
            *if middle.gradient.dot(way) > 0.0 { &mut from } else { &mut to } = middle;
            if !may_reach_zero(&from, &to) {
                break;
            }
        }
        None
    }

    fn halfway(&self, a: &Node, b: &Node) -> Node {
        Node::new(self.field, a.at.midpoint(b.at), a.walls & b.walls)
    }
}

/// The cosine of the angle between the level's slopes at two nodes.
fn turn(a: &Node, b: &Node) -> f64 {
    a.gradient.normalize_or_zero().dot(b.gradient.normalize_or_zero())
}

fn may_reach_zero(a: &Node, b: &Node) -> bool {
    let reach = STEEPENING * a.at.distance(b.at);
    [a, b].iter().all(|end| end.value.abs() <= reach * end.gradient.length())
}
