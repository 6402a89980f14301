//! Remakes a level's draft to suit the picture: no slivers, no more facets than it needs, and none
//! farther than the tolerance from the true surface. Every vertex is on that surface.

mod corners;
mod creases;
mod mesh;
mod output;
mod refine;
mod rooms;
mod simplify;

use smallvec::{SmallVec, smallvec};

use super::field::{Field, Metric, axes_of};
use crate::base::geometry::Vec3;
use crate::model::FACET_TOLERANCE;
use crate::scene::{Crossing, Draft};
use crate::shapes::sampling::mesh::SampledMesh;

/// The middle of a facet strays up to a third farther than the middles of its edges.
const EDGE_TOLERANCE: f64 = 0.7 * FACET_TOLERANCE;
/// The two sides of a thin layer must not weave through each other, so each strays by no more than
/// this share of its thickness. Away from the caps, that is worth only so many more facets.
const LAYER_SHARE: f64 = 0.3;
const FINEST_TOLERANCE: f64 = EDGE_TOLERANCE / 2.0;
/// How many times its tolerance the normals may describe along an edge that is itself straight.
/// More twist than this would show in the light.
const TWIST: f64 = 2.5;
/// Edges are judged on several threads, this many at a time, and then changed on one.
const EDGES_PER_THREAD: usize = 1_500;
/// An edge shorter than this many pixels has no direction to speak of.
const TINY: f64 = 0.02;

type Sides = SmallVec<[Vec3; 2]>;

#[derive(Clone)]
struct Vertex {
    /// In the unit cube.
    at: Vec3,
    /// In pixels.
    point: Vec3,
    /// The unit normal of each smooth piece that meets here.
    sides: Sides,
    walls: u8,
    is_zero: bool,
}

impl Vertex {
    fn new(Crossing { at, normal, walls, is_zero }: Crossing, metric: &Metric) -> Self {
        let sides = smallvec![metric.normal(normal)];
        Self { at, point: metric.to_pixels * at, sides, walls, is_zero }
    }

    fn is_sharp(&self) -> bool {
        self.sides.len() > 1
    }

    /// How nearly one of its normals is this one.
    fn agreement(&self, normal: Vec3) -> f64 {
        match &self.sides[..] {
            [only] => only.dot(normal),
            all => all.iter().map(|side| side.dot(normal)).fold(-1.0, f64::max),
        }
    }

    /// The normal at each end, on the piece that they share.
    #[inline]
    fn normals_with(&self, other: &Self) -> [Vec3; 2] {
        let mut best = [self.sides[0], other.sides[0]];
        if self.is_sharp() || other.is_sharp() {
            // Both ends of an edge across a stair's tread are on risers too, which face alike.
            let way = (other.point - self.point).normalize_or_zero();
            let fit = |[a, b]: [Vec3; 2]| a.dot(b) - (a + b).dot(way).abs() / 8.0;
            for pair in self.sides.iter().flat_map(|&a| other.sides.iter().map(move |&b| [a, b])) {
                best = if fit(pair) > fit(best) { pair } else { best };
            }
        }
        best
    }
}

struct Skin<'a> {
    field: &'a Field,
    metric: Metric,
    /// It is an equation's, so only its zeros are wanted.
    is_sheet: bool,
    has_creases: bool,
    /// How many pixels are sure to be well within a layer.
    leeway: f64,
    /// How many an edge may stray from the surface, and one on a rim from that curve.
    tolerance: f64,
    rim_tolerance: f64,
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    /// The triangles round each vertex.
    fans: Vec<SmallVec<[u32; 8]>>,
    /// Whether anything round each vertex has changed since it was last looked at.
    is_fresh: Vec<bool>,
}

/// The level's zeros if `is_sheet`, or else the whole boundary of its inside, in the unit cube.
pub fn skin(draft: &Draft, field: &Field, metric: Metric, is_sheet: bool) -> SampledMesh {
    match draft.rooms[..] {
        [] => Skin::fitted(draft, field, metric, is_sheet).into_mesh(draft, u8::MAX),
        _ => rooms::joined(&draft.rooms, field, metric, is_sheet),
    }
}

impl<'a> Skin<'a> {
    fn fitted(draft: &Draft, field: &'a Field, metric: Metric, is_sheet: bool) -> Self {
        let mut skin = Self::new(draft, field, metric, is_sheet);
        skin.find_creases();
        skin.simplify(true);
        skin.refine();
        skin.simplify(false);
        if is_sheet {
            skin.end_at_last_zeros();
        }
        skin
    }

    fn wall_normals(&self, walls: u8) -> impl Iterator<Item = Vec3> {
        axes_of(walls).map(|axis| self.metric.normal(Vec3::AXES[axis]))
    }

    /// How far an edge strays from the surface, in tolerances. One along a border or a crease is
    /// held to that curve too.
    fn misfit(&self, ends: [u32; 2], is_rim: bool) -> f64 {
        let [a, b] = ends.map(|end| self.vertex(end));
        let (way, [from, to]) = (b.point - a.point, a.normals_with(b));
        let sag = from.dot(way).abs().max(to.dot(way).abs()) / 4.0;
        let twist = (from.distance_squared(to) * way.length_squared()).sqrt() / (8.0 * TWIST);
        let off_rim = |end: &Vertex| {
            let mut normals = end.sides.iter().copied().chain(self.wall_normals(a.walls & b.walls));
            let (Some(one), Some(other), None) = (normals.next(), normals.next(), normals.next())
            else {
                return 0.0;
            };
            /// The sine of the least angle at which two surfaces give their meeting a direction.
            const GLANCING: f64 = 0.02;
            let along = one.cross(other);
            along.cross(way).length() / along.length().max(GLANCING) / 4.0
        };
        let off_rim = if is_rim { off_rim(a).max(off_rim(b)) } else { 0.0 };
        (sag.max(twist) / self.tolerance).max(off_rim / self.rim_tolerance)
    }

    /// The cosine of the angle between a facet and the surface, at its worst corner.
    fn facing(&self, triangle: [u32; 3]) -> f64 {
        /// A facet that is thinner than this share of its length has no direction.
        const NEEDLE: f64 = 1e-5;
        let [a, b, c] = triangle.map(|corner| self.vertex(corner));
        let [u, v] = [b.point - a.point, c.point - a.point];
        let (normal, size) = (u.cross(v), u.length_squared() + v.length_squared());
        let area = normal.length();
        if area <= NEEDLE * size {
            return -1.0;
        }
        // Among creases, even a facet that is folded over is square to some side of each corner.
        let first = match a.is_sharp() && b.is_sharp() && c.is_sharp() {
            true => a.sides[self.side_in(triangle)].dot(normal),
            false => a.agreement(normal),
        };
        Vec3::new(first, b.agreement(normal), c.agreement(normal)).min_element() / area
    }
}
