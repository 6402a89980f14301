//! Splits polygons, with or without holes, into triangles that keep every corner.

use manifold_rust::polygon::triangulate_idx;
use manifold_rust::types::PolyVert;

use crate::base::Fault;
use crate::base::geometry::{Vec2, Vec3, basis_around};
use crate::base::limits::POLYGON_CORNERS;

/// A corner whose turn has a smaller tangent than this is straight, but for rounding.
const NO_TURN: f64 = 1e-9;

/// Filling a polygon can take time as the square of its corners.
pub fn check_corners(count: usize) -> Result<(), Fault> {
    if count <= POLYGON_CORNERS {
        return Ok(());
    }
    Err(Fault::new(format!("a face is past the limit of {POLYGON_CORNERS} corners and crossings")))
}

/// Twice the area of a triangle, along the normal that it winds anticlockwise round.
pub fn area_vector(positions: &[Vec3], triangle: [u32; 3]) -> Vec3 {
    let corner = |at: usize| positions[triangle[at] as usize];
    (corner(1) - corner(0)).cross(corner(2) - corner(0))
}

/// The same for a polygon.
pub fn ring_area_vector(positions: &[Vec3], ring: &[u32]) -> Vec3 {
    fan(ring).map(|triangle| area_vector(positions, triangle)).sum()
}

pub fn fan(ring: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    (2..ring.len()).map(|at| [ring[0], ring[at - 1], ring[at]])
}

/// Each corner of a ring with the next.
pub fn sides(ring: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// Adds triangles that fill `rings`, which wind anticlockwise round `normal`, or clockwise for
/// holes. A convex polygon becomes a fan.
pub fn fill(
    positions: &[Vec3],
    rings: &[impl AsRef<[u32]>],
    normal: Vec3,
    out: &mut Vec<[u32; 3]>,
) {
    if let [ring] = rings
        && is_convex(positions, ring.as_ref(), normal)
    {
        return out.extend(fan(ring.as_ref()));
    }
    let rings: Vec<&[u32]> = rings.iter().map(AsRef::as_ref).filter(|r| r.len() > 2).collect();
    let Some(first) = rings.first() else { return };
    let (u, v) = basis_around(normal);
    let origin = positions[first[0] as usize];
    let corners = rings.concat();
    let mut numbers = 0..;
    let mut flatten = |&vertex: &u32| {
        let offset = positions[vertex as usize] - origin;
        let pos = manifold_rust::linalg::Vec2::new(offset.dot(u), offset.dot(v));
        PolyVert { pos, idx: numbers.next().unwrap_or_default() }
    };
    let flat: Vec<_> = rings.iter().map(|ring| ring.iter().map(&mut flatten).collect()).collect();
    let triangles = triangulate_idx(&flat, -1.0, false).into_iter();
    let triangles = triangles.map(|t| [t.x, t.y, t.z].map(|corner| corners[corner as usize]));
    out.extend(triangles.filter(|[a, b, c]| a != b && b != c && c != a));
}

fn is_convex(positions: &[Vec3], ring: &[u32], normal: Vec3) -> bool {
    let turns_left = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        let turn = (b - a).cross(c - b).dot(normal);
        turn > NO_TURN * (b - a).dot(c - b).abs() * normal.length()
    };
    let corner = |at: usize| [0, 1, 2].map(|ahead| ring[(at + ahead) % ring.len()]);
    // A star turns left at every corner too, but its fan folds over.
    ring.len() == 3 || ((0..ring.len()).map(corner).all(turns_left) && fan(ring).all(turns_left))
}

/// Removes each pair of edges that run opposite ways between the same vertices.
pub fn cancel_opposites(mut edges: Vec<[u32; 2]>) -> Vec<[u32; 2]> {
    let undirected = |&[a, b]: &[u32; 2]| [a.min(b), a.max(b)];
    edges.sort_unstable_by_key(undirected);
    let copies = edges.chunk_by(|a, b| undirected(a) == undirected(b));
    copies
        .flat_map(|copies| {
            let [low, high] = undirected(&copies[0]);
            let net: isize = copies.iter().map(|[a, b]| b.cmp(a) as isize).sum();
            std::iter::repeat_n(if net > 0 { [low, high] } else { [high, low] }, net.unsigned_abs())
        })
        .collect()
}

/// Follows directed edges in a plane round into rings, keeping to the region on their left where
/// rings touch. Edges that lead nowhere are left out.
pub fn rings(positions: &[Vec3], mut edges: Vec<[u32; 2]>, normal: Vec3) -> Vec<Vec<u32>> {
    edges.sort_unstable();
    let (u, v) = basis_around(normal);
    let heading = |[a, b]: [u32; 2]| {
        let along = positions[b as usize] - positions[a as usize];
        Vec2::new(along.dot(u), along.dot(v))
    };
    let mut used = vec![false; edges.len()];
    let mut rings = Vec::new();
    for start in 0..edges.len() {
        let (mut ring, mut at) = (Vec::new(), start);
        while !std::mem::replace(&mut used[at], true) {
            let [from, to] = edges[at];
            ring.push(from);
            let left_turn = |next: usize| {
                let (before, after) = (heading(edges[at]), heading(edges[next]));
                libm::atan2(before.perp_dot(after), before.dot(after))
            };
            let leaving = edges.partition_point(|edge| edge[0] < to)..edges.len();
            let leaving = leaving.take_while(|&next| edges[next][0] == to);
            let free = leaving.filter(|&next| !used[next] || next == start);
            at = free.max_by(|&a, &b| left_turn(a).total_cmp(&left_turn(b))).unwrap_or(at);
        }
        if at == start && ring.len() > 2 {
            rings.push(ring);
        }
    }
    rings
}

/// Adds the parts of a triangle whose sides, from each corner to the next, are split at `middles`.
/// Of two ways to do that, it takes the one whose new side has the lesser `length`.
pub fn split_sides(
    corners: [u32; 3],
    middles: [Option<u32>; 3],
    length: impl Fn(u32, u32) -> f64,
    out: &mut Vec<[u32; 3]>,
) {
    for turn in 0..3 {
        let [a, b, c] = turned(corners, turn);
        return match turned(middles, turn) {
            [None, None, None] => out.push(corners),
            [Some(ab), None, None] => out.extend([[a, ab, c], [ab, b, c]]),
            [Some(ab), Some(bc), None] if length(a, bc) < length(ab, c) => {
                out.extend([[ab, b, bc], [a, ab, bc], [a, bc, c]]);
            }
            [Some(ab), Some(bc), None] => out.extend([[ab, b, bc], [a, ab, c], [ab, bc, c]]),
            [Some(ab), Some(bc), Some(ca)] => {
                out.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]);
            }
            _ => continue,
        };
    }
}

/// The three, starting from another.
pub fn turned<T: Copy>(three: [T; 3], turn: usize) -> [T; 3] {
    [three[turn % 3], three[(turn + 1) % 3], three[(turn + 2) % 3]]
}

/// Reverses the winding. A fan stays a fan.
pub fn turn_over(triangles: &mut [[u32; 3]]) {
    triangles.reverse();
    triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
}
