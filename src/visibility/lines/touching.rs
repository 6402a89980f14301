//! Tells bodies that pass through each other along an edge from those that only touch there.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Ramp, Vec2, Vec3, basis_around, convex};
use crate::model::Patch;
use crate::view::Projection;
use crate::visibility::projected::{Face, Projected};
use crate::visibility::screen::lower;
use crate::visibility::tolerance::{IN_PLANE, ON_SURFACE, STEEPEST};

/// Off the middle of a segment, where a symmetrical figure would have a vertex.
const TESTED_AT: f64 = 0.4871;
/// Faces that leave a line within this many radians of each other lie in one plane.
const SAME_WAY: f64 = 1e-4;
/// A patch with more triangles than this is not searched for two faces in one plane.
const FEW_TRIANGLES: usize = 64;
/// The cosine of a quarter of a degree, within which two triangles are taken for one face.
const LEVEL: f64 = 0.999_99;
/// Two sets of facets can put a rim this many pixels from the surface that it lies in.
const NEAR_EDGE: f64 = 2.0 * ON_SURFACE;

/// Whether the face is sure to be a whole flat face of its shape, with a stroke along each edge.
pub fn has_stroked_edges(projected: &Projected, face: &Face) -> bool {
    let is_simple = |patch: &&Patch| !patch.is_curved() && patch.triangles.len() <= FEW_TRIANGLES;
    projected.patch(face).filter(is_simple).is_some_and(|patch| {
        let normal = patch.normal_of(patch.triangles[face.fan.first as usize]);
        let level = patch
            .triangles
            .iter()
            .filter(|&&triangle| patch.normal_of(triangle).dot(normal) > LEVEL);
        level.count() + 2 == face.fan.vertices(patch).len()
    })
}

/// Whether, going round a segment that two bodies share, their faces alternate.
pub fn passes_through(
    projected: &Projected,
    bodies: [u32; 2],
    [from, to]: [Vec3; 2],
    steps: &mut u64,
) -> bool {
    let (point, (u, v)) = (from.lerp(to, TESTED_AT), basis_around(to - from));
    let around = TreeBox::of([point - IN_PLANE, point + IN_PLANE]);
    let mut ways: SmallVec<[(f64, bool); 8]> = SmallVec::new();
    let mut visit = |id: u32| {
        let face = projected.face(id);
        let (body, corners) = (projected.sheet(face).body, projected.corners(face));
        let lies_in =
            |end: Vec3| (face.nearness.at(end.truncate()) - end.z).abs() <= face.depth_tolerance();
        let is_inside =
            |(a, b): (Vec2, Vec2)| Ramp::inside_of(a, b).at(point.truncate()) > -IN_PLANE;
        if bodies.contains(&body)
            && lies_in(from)
            && lies_in(to)
            && convex::edges(corners).all(is_inside)
        {
            for offset in corners.iter().map(|&at| at.extend(face.nearness.at(at)) - point) {
                let across = Vec2::new(offset.dot(u), offset.dot(v));
                if across.length() > 2.0 * face.depth_tolerance().min(STEEPEST * IN_PLANE) {
                    ways.push((across.to_angle(), body == bodies[0]));
                }
            }
        }
        ControlFlow::Continue(())
    };
    for tree in [&projected.opaque, &projected.translucent, &projected.backs] {
        *steps += tree.each(|node| node.meets(&around), &mut visit);
    }
    if bodies[0] == bodies[1] {
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        ways.dedup_by(|a, b| a.0 - b.0 < SAME_WAY);
        return ways.len() >= 4;
    }
    // A way that both bodies take is on neither side of the other.
    let is_shared = |way: &(f64, bool)| {
        ways.iter().any(|other| {
            other.1 != way.1
                && libm::remainder(other.0 - way.0, std::f64::consts::TAU).abs() < SAME_WAY
        })
    };
    let mut own: SmallVec<[(f64, bool); 8]> =
        ways.iter().filter(|way| !is_shared(way)).copied().collect();
    own.sort_by(|a, b| a.0.total_cmp(&b.0));
    own.dedup_by_key(|way| way.1);
    own.len() >= 4
}

/// The stroked edges of all bodies, in screen space.
pub struct Edges {
    segments: Vec<[Vec3; 2]>,
    tree: BoxTree,
}

impl Edges {
    pub fn of(projected: &Projected) -> Self {
        let model = projected.model;
        let wires = model
            .wires
            .iter()
            .filter(|wire| model.look(wire.part).occludes && !model.look(wire.part).recedes);
        let lifted = wires
            .flat_map(|wire| wire.points.array_windows())
            .map(|ends: &[Vec3; 2]| ends.map(|end| projected.screen.lift(end)));
        let segments: Vec<[Vec3; 2]> = lifted
            .filter(|ends| ends.iter().all(|end| end.w >= Projection::NEAR))
            .map(|ends| ends.map(lower))
            .collect();
        let entries =
            (0..).zip(&segments).map(|(id, ends)| Entry { extent: TreeBox::of(*ends), id });
        Self { tree: BoxTree::new(entries.collect()), segments }
    }

    /// Whether a line keeps to edges from end to end. A rim that lies in a curved surface pokes
    /// through its facets here and there, which is no crossing.
    pub fn run_along(&self, points: &[Vec3]) -> bool {
        let is_near = |point: Vec3| {
            let (around, mut found) = (TreeBox::of([point - NEAR_EDGE, point + NEAR_EDGE]), false);
            self.tree.each(
                |node| node.meets(&around),
                |id| {
                    found = off_segment(point, self.segments[id as usize]) < NEAR_EDGE;
                    if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            );
            found
        };
        points
            .array_windows()
            .all(|&[from, to]| [from, from.midpoint(to), to].into_iter().all(is_near))
    }
}
