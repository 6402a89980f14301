//! Puts vertices exactly on the creases of a level, which `abs`, `min` and `max` make.
//!
//! Two points of the surface have tangent planes that meet near any crease between them. Planes taken
//! ever closer to that meeting settle on a crease, and become one plane on a smooth bend.

use smallvec::SmallVec;

use super::{Sides, Skin, TINY, Vertex};
use crate::base::geometry::{Vec3, basis_around};
use crate::shapes::kinds::implicit::field::{into_cube, onto_walls};

/// The cosine of the least angle that is a crease, about five degrees.
pub const SMOOTH: f64 = 0.996;
/// How many edges are tried to learn whether a level has any creases.
const TRIED: usize = 48;
/// Only edges longer than this share of the cube are tried. Shorter ones crowd round singular points.
const LONG: f64 = 4e-3;
/// Where more pieces than this seem to meet is the tip of a cone, not a corner.
pub const MOST_SIDES: usize = 8;
/// Planes are first taken this share of an edge from the meeting, and then this many times closer.
const FIRST_SPREAD: f64 = 0.15;
const CLOSER: f64 = 8.0;
/// The spread, in pixels, at which planes have settled, and the same for those found by search.
const SETTLED: f64 = 2e-3;
const SETTLED_BY_SEARCH: f64 = 0.03;
const MOST_ROUNDS: usize = 8;
/// The tip of a thin wedge may be this many lengths from an edge across it.
pub const FARTHEST: f64 = 3.0;
/// The sine of the least angle at which a plane adds something to others.
const INDEPENDENT: f64 = 0.03;
/// The tangent of a turn that misses the planes of symmetry of any usual corner.
const ASKEW: f64 = 0.23;
/// Ways round a sharp point, at no round angle. The tip of a cone has another slope along each.
const ASIDE: [[f64; 2]; 4] = [[0.96, 0.28], [-0.47, 0.88], [-0.82, -0.57], [0.16, -0.99]];
/// Splitting the edges across one crease makes others that cross the next.
const PASSES: usize = 3;

/// A unit normal, and a point.
type Plane = (Vec3, Vec3);

impl Skin<'_> {
    pub fn find_creases(&mut self) {
        let mut edges = self.take_fresh_edges();
        let turn = |&[a, b]: &[u32; 2]| 1.0 - self.vertex(a).agreement(self.vertex(b).sides[0]);
        edges.retain(|edge| turn(edge) > 1.0 - SMOOTH && self.length(*edge) > TINY);
        let is_long = |&&[a, b]: &&[u32; 2]| self.vertex(a).at.distance(self.vertex(b).at) > LONG;
        // A crease turns as much over a short edge as over a long one.
        let mut abrupt: Vec<_> =
            edges.iter().filter(is_long).map(|it| (turn(it) / self.length(*it), *it)).collect();
        abrupt.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let spread = abrupt.iter().step_by(abrupt.len() / TRIED + 1);
        self.has_creases =
            abrupt.iter().take(TRIED).chain(spread).any(|it| self.on_crease(it.1).is_some());
        for _ in 0..if self.has_creases { PASSES } else { 0 } {
            for edge in edges {
                if let Some(vertex) = self.on_crease(edge) {
                    self.split(edge, vertex);
                }
            }
            self.add_corners();
            edges = self.take_fresh_edges();
        }
    }

    /// Where to split an edge that runs along a crease or across one.
    pub fn sharp_middle(&self, edge: [u32; 2]) -> Option<Vertex> {
        let [a, b] = edge.map(|end| self.vertex(end));
        match self.wings(edge) {
            _ if !self.has_creases => None,
            [Some(left), Some(right)] if self.is_rim(edge) => {
                let triangles = [[edge[0], edge[1], left], [edge[0], right, edge[1]]];
                let sides = triangles.iter().map(|&it| a.sides[self.side_in(it)]).collect();
                let found =
                    self.settle(a.point.midpoint(b.point), sides, self.length(edge), &[a, b], 0);
                found.filter(|it| [a, b].iter().all(|end| end.point.distance(it.point) > TINY))
            }
            _ => self.on_crease(edge),
        }
    }

    /// Gives the end of a tiny edge the normals of its start, which is about to be moved there.
    pub fn pass_on_sides(&mut self, edge @ [from, to]: [u32; 2]) {
        // A normal that was taken all but on a crease may be a blend of its two sides.
        let is_blend = !self.vertex(from).is_sharp() && self.vertex(to).is_sharp();
        if self.has_creases && !is_blend && self.length(edge) < TINY {
            let both = edge.iter().rev().flat_map(|&end| &self.vertex(end).sides);
            let planes = distinct(both.map(|&side| (side, Vec3::ZERO)));
            self.vertices[to as usize].sides =
                planes.iter().take(MOST_SIDES).map(|it| it.0).collect();
        }
    }

    /// Where an edge crosses a crease, if it does.
    fn on_crease(&self, edge: [u32; 2]) -> Option<Vertex> {
        let ([a, b], length) = (edge.map(|end| self.vertex(end)), self.length(edge));
        let [from, to] = a.normals_with(b);
        if from.dot(to) > SMOOTH || length < TINY || self.is_sheet && !(a.is_zero && b.is_zero) {
            return None;
        }
        let (middle, walls) = (a.point.midpoint(b.point), self.walls_of(edge));
        let upright = (b.point - a.point).cross(from + to).normalize_or_zero();
        let planes = [(from, a.point), (to, b.point), (upright, middle)];
        let start = self.meeting(middle, &planes, walls);
        let found = self.settle(start, [from, to].into_iter().collect(), length, &[a, b], walls)?;
        let is_known = |end: &Vertex| end.is_sharp() && end.point.distance(found.point) < TINY;
        (found.point.distance(middle) < FARTHEST * length && !is_known(a) && !is_known(b))
            .then_some(found)
    }

    /// The sharp point near `point` where pieces with about these normals meet. `size` is that of
    /// the edge or triangle whose corners are `around` it.
    pub fn settle(
        &self,
        point: Vec3,
        sides: Sides,
        size: f64,
        around: &[&Vertex],
        walls: u8,
    ) -> Option<Vertex> {
        let is_zero = around.iter().all(|it| it.is_zero);
        let by = |trusts_slopes| {
            self.close_in(point, sides.clone(), size, [trusts_slopes, !is_zero], walls)
        };
        // Slopes mislead beside a jump, and where two sheets cross.
        let found = is_zero.then(|| by(true)).flatten().or_else(|| by(false))?;
        Some(Vertex { is_zero, ..found })
    }

    fn close_in(
        &self,
        mut point: Vec3,
        mut sides: Sides,
        size: f64,
        [trusts_slopes, is_at_jump]: [bool; 2],
        walls: u8,
    ) -> Option<Vertex> {
        let settled = if trusts_slopes { SETTLED } else { SETTLED_BY_SEARCH };
        let mut spread = settled.max(FIRST_SPREAD * size);
        for _ in 0..MOST_ROUNDS {
            let mean = sides.iter().sum::<Vec3>() / sides.len() as f64;
            let outward = self.wall_normals(walls).fold(mean, Vec3::reject_from_normalized);
            let ways = sides.iter().take(if sides.len() == 2 { 1 } else { sides.len() });
            let ways = ways.map(|&side| (side - mean).normalize_or_zero() * spread);
            // Straight across a corner from one side, there is often a crease, which has no one slope.
            let askew =
                if sides.len() == 2 { Vec3::ZERO } else { mean.normalize_or_zero() * ASKEW };
            let near = ways.flat_map(|way| [point + way, point - way + askew.cross(way)]);
            let plane_at = |point: Vec3| match trusts_slopes {
                true => self.tangent_plane(point),
                false => self.plane_over(point, outward.try_normalize()? * spread),
            };
            let planes = distinct(near.filter_map(plane_at));
            if !(2..=MOST_SIDES).contains(&planes.len()) {
                return None;
            }
            let last = point;
            (point, sides) =
                (self.meeting(last, &planes, walls), planes.iter().map(|it| it.0).collect());
            if spread == settled {
                let at = onto_walls(self.metric.to_unit * point, walls);
                let point = self.metric.to_pixels * at;
                let is_on = |&(normal, on): &Plane| normal.dot(point - on).abs() < settled / 2.0;
                let is_found = planes.iter().all(is_on) && point.distance(last) < settled;
                let (u, v) = basis_around(outward.normalize_or(Vec3::Z));
                let aside = ASIDE
                    .iter()
                    .filter_map(|at| plane_at(point + (u * at[0] + v * at[1]) * spread));
                let is_side = |plane: Plane| sides.iter().any(|side| side.dot(plane.0) > SMOOTH);
                // Among the six creases where steps meet, some of these ways may run along one.
                let most_odd = if is_at_jump && sides.len() == 3 { ASIDE.len() / 2 } else { 0 };
                let mut odd = aside.filter(|&plane| !is_side(plane));
                return (is_found && odd.nth(most_odd).is_none()).then_some(Vertex {
                    at,
                    point,
                    sides,
                    walls,
                    is_zero: true,
                });
            }
            spread = (spread / CLOSER).max(point.distance(last) / 2.0).max(settled);
        }
        None
    }

    /// Where the level would be zero if it went on as it does at a point.
    fn tangent_plane(&self, point: Vec3) -> Option<Plane> {
        let at = into_cube(self.metric.to_unit * point);
        let value = self.field.value(at);
        let slope = self.metric.slope(self.field.gradient(at, value));
        let foot = self.metric.to_pixels * at - slope * (value / slope.length_squared());
        Some((slope.try_normalize()?, foot))
    }

    /// The tangent plane where a line through a point meets the surface.
    fn plane_over(&self, point: Vec3, step: Vec3) -> Option<Plane> {
        let [start, reach] = [point, step * CLOSER].map(|it| self.metric.to_unit * it);
        let found = Vertex::new(self.field.meet(start, reach, CLOSER.recip(), 0)?, &self.metric);
        Some((found.sides[0], found.point))
    }

    /// The nearest point to `near` that is in these planes, moving only along `walls`.
    pub fn meeting(&self, near: Vec3, planes: &[Plane], walls: u8) -> Vec3 {
        let mut fixed: SmallVec<[Vec3; 3]> = SmallVec::new();
        let mut point = near;
        for (normal, on) in
            self.wall_normals(walls).map(|it| (it, near)).chain(planes.iter().copied())
        {
            let free = fixed.iter().copied().fold(normal, Vec3::reject_from_normalized);
            if free.length() > INDEPENDENT {
                point += free * (normal.dot(on - point) / free.length_squared());
                fixed.push(free.normalize());
            }
        }
        point
    }
}

pub fn distinct(planes: impl Iterator<Item = Plane>) -> SmallVec<[Plane; 4]> {
    let mut kept: SmallVec<[Plane; 4]> = SmallVec::new();
    for plane in planes {
        if kept.iter().all(|other| other.0.dot(plane.0) < SMOOTH) {
            kept.push(plane);
        }
    }
    kept
}
