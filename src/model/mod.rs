//! A scene reduced to facets, balls, polylines and dots: all that visibility needs to know.
//!
//! Everything is in world space, after transforms, cuts, booleans and the plot's stretch.

mod chart;
mod lighting;
mod look;
mod true_surface;

use std::sync::Arc;

use glam::DMat3;

pub use chart::{Chart, Coordinate, Place, Run};
pub use lighting::{Ground, Lighting};
pub use look::{Coloring, Look, Steps, Stratum, dash_pattern};
pub use true_surface::{Foot, TrueSurface, no_gap_at};

use crate::base::Origin;
use crate::base::geometry::{Bounds, Vec3};
use crate::scene::{Heads, Placement, Text};

/// How far, in pixels, a polyline may stray from the curve that it stands for.
pub const CURVE_TOLERANCE: f64 = 0.03;
/// The same for the facets of a surface that bends one way, as a cylinder's does.
pub const RULED_TOLERANCE: f64 = 0.05;
/// The same for the facets of a surface that bends both ways.
pub const FACET_TOLERANCE: f64 = 0.15;

#[derive(Clone, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    pub bodies: Vec<Body>,
    pub balls: Vec<Ball>,
    pub wires: Vec<Wire>,
    pub dots: Vec<Dot>,
    pub anchors: Vec<Anchor>,
    pub lighting: Lighting,
}

/// A shape, or a piece of one that looks different from the rest.
#[derive(Clone)]
pub struct Part {
    pub look: Arc<Look>,
    /// The later part wins a tie.
    pub order: u32,
    pub origin: Origin,
    /// Its shape's own axes in the world, square and of unit length. Only a part with them is
    /// engraved.
    pub axes: Option<Arc<DMat3>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PartId(pub u32);

/// The faces of one solid or surface. Its creases and borders are separate [`Wire`]s; its outlines
/// and its crossings with other bodies depend on the view, so visibility finds those.
#[derive(Clone, Default)]
pub struct Body {
    pub patches: Vec<Patch>,
    /// The patches enclose a volume and wind anticlockwise as seen from outside it.
    pub closed: bool,
    /// Look for lines where the body passes through itself.
    pub crosses_itself: bool,
    /// Seen from some direction, no two of its faces overlap, so none can cross.
    pub is_height_field: bool,
    /// Some patches may meet, flush or at a tangent, with no edge stroked between them.
    pub has_bare_joins: bool,
}

/// Triangles with one look. Those that meet smoothly share vertices; those at a crease do not.
#[derive(Clone)]
pub struct Patch {
    pub part: PartId,
    pub positions: Vec<Vec3>,
    /// A unit normal for each vertex, on the side from which its triangles wind anticlockwise.
    /// Empty when every face is flat, in which case vertices may be shared across creases.
    pub normals: Vec<Vec3>,
    /// For each vertex of a colour-mapped patch, its place in the map, from 0 to 1.
    pub values: Vec<f64>,
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, how far the true surface may lie from it, in world units. Curves and dots
    /// that close are not hidden by it. Empty when the facets are exact or within tolerance.
    pub slack: Vec<f32>,
    /// `None` where the facets are the truth, as flat faces and those of a mesh file are.
    pub surface: Option<Arc<dyn TrueSurface>>,
}

impl Patch {
    /// Flat faces.
    pub fn new(part: PartId, positions: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        let (normals, values, slack) = Default::default();
        Self { part, positions, normals, values, triangles, slack, surface: None }
    }

    pub fn empty(part: PartId) -> Self {
        Self::new(part, Vec::new(), Vec::new())
    }

    #[inline]
    pub fn corners(&self, [a, b, c]: [u32; 3]) -> [Vec3; 3] {
        [self.positions[a as usize], self.positions[b as usize], self.positions[c as usize]]
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.positions.iter().copied())
    }

    /// The plane of a facet.
    pub fn plane_of(&self, triangle: [u32; 3]) -> Foot {
        Foot {
            point: self.positions[triangle[0] as usize],
            normal: self.normal_of(triangle),
            is_exact: true,
        }
    }

    /// The unit normal of a facet, or zero if it has no area.
    pub fn normal_of(&self, triangle: [u32; 3]) -> Vec3 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// The true surface, if all the facets are well within tolerance of it.
    pub fn fitted_surface(&self) -> Option<&dyn TrueSurface> {
        self.surface.as_deref().filter(|_| self.slack.is_empty() && self.is_curved())
    }

    pub fn is_curved(&self) -> bool {
        !self.normals.is_empty()
    }
}

/// A whole, round sphere, well in front of the eye. It needs no facets.
#[derive(Clone, Copy)]
pub struct Ball {
    pub part: PartId,
    pub center: Vec3,
    pub radius: f64,
}

/// A polyline of two points or more. A closed one ends on its first point.
#[derive(Clone)]
pub struct Wire {
    pub part: PartId,
    pub points: Vec<Vec3>,
    pub course: Course,
    /// Whether the first and the last point have an arrowhead.
    pub heads: [bool; 2],
    /// The middles of the arrowheads along it, in order.
    pub heads_along: Box<[Vec3]>,
    /// It lies in the facets of an opaque body that is not closed, so only a second face can hide it.
    pub is_on_sheet: bool,
}

impl Wire {
    /// Without arrowheads.
    pub fn new(part: PartId, points: Vec<Vec3>, course: Course) -> Self {
        Self::arrow(part, points, course, Heads::NONE)
    }

    pub fn arrow(part: PartId, points: Vec<Vec3>, course: Course, heads: Heads) -> Self {
        let heads_along = heads.places(&points);
        Self { part, points, course, heads: heads.ends, heads_along, is_on_sheet: false }
    }

    pub fn has_heads(&self) -> bool {
        self.heads != [false; 2] || !self.heads_along.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// Straight between its points, which are written as they are.
    Straight,
    /// Samples of a true curve, written as arcs and Béziers.
    Curved,
    /// Lies exactly in a body's facets, as a rim or a surface's grid line does. Written as arcs and
    /// Béziers where those fit.
    OnFacets,
}

#[derive(Clone, Copy)]
pub struct Dot {
    pub part: PartId,
    pub position: Vec3,
}

/// A label waiting for a place.
#[derive(Clone)]
pub struct Anchor {
    /// Gives the label its look.
    pub part: PartId,
    pub text: Text,
    pub position: Vec3,
    pub hint: Hint,
    pub placement: Placement,
    /// The label goes when nothing with its part's `order` is drawn.
    pub follows_shape: bool,
}

/// A label's natural place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    /// Anywhere round a point, outside a solid that the point is a corner of.
    Around,
    /// Further along this direction if there is room: past an arrow's tip.
    Beyond(Vec3),
    /// On either side of the middle of a line, which reaches this far each way.
    Beside(Vec3),
    /// As `Beside`, but on the side that `side` points to if there is room.
    Flank { reach: Vec3, side: Vec3 },
    /// Inside an angle. The vectors lead from its vertex to the two ends of its mark, and to the
    /// anchor in the middle of the mark.
    Between { arms: [Vec3; 2], middle: Vec3 },
    /// On the point if there is room: the centre of a face or a solid.
    Center,
    /// On the point, and never moved: the text of a callout.
    Over,
    /// At its offset, unless a line runs through there: the label of a tick or an axis.
    Pinned,
}

impl Hint {
    /// The hint with each of its vectors mapped.
    pub fn map(self, map: impl Fn(Vec3) -> Vec3) -> Self {
        match self {
            Self::Around | Self::Center | Self::Over | Self::Pinned => self,
            Self::Beyond(way) => Self::Beyond(map(way)),
            Self::Beside(reach) => Self::Beside(map(reach)),
            Self::Flank { reach, side } => Self::Flank { reach: map(reach), side: map(side) },
            Self::Between { arms, middle } => {
                Self::Between { middle: map(middle), arms: arms.map(map) }
            }
        }
    }
}

/// How much a model held at some moment, which tells what has been added since.
#[derive(Clone, Copy, Default)]
pub struct Checkpoint {
    pub parts: usize,
    pub bodies: usize,
    pub balls: usize,
    pub wires: usize,
    pub dots: usize,
    pub anchors: usize,
}

impl Model {
    pub fn checkpoint(&self) -> Checkpoint {
        let Self { parts, bodies, balls, wires, dots, anchors, lighting: _ } = self;
        Checkpoint {
            parts: parts.len(),
            bodies: bodies.len(),
            balls: balls.len(),
            wires: wires.len(),
            dots: dots.len(),
            anchors: anchors.len(),
        }
    }

    /// Takes back all that was added after `checkpoint`.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.parts.truncate(checkpoint.parts);
        self.bodies.truncate(checkpoint.bodies);
        self.balls.truncate(checkpoint.balls);
        self.wires.truncate(checkpoint.wires);
        self.dots.truncate(checkpoint.dots);
        self.anchors.truncate(checkpoint.anchors);
    }

    /// How many faces, segments, balls and dots were added after `checkpoint`.
    pub fn size_since(&self, checkpoint: Checkpoint) -> usize {
        let patches = self.bodies[checkpoint.bodies..].iter().flat_map(|body| &body.patches);
        let faces: usize = patches.map(|patch| patch.triangles.len()).sum();
        let wires = self.wires[checkpoint.wires..].iter();
        let segments: usize = wires.map(|wire| wire.points.len() - 1).sum();
        faces + segments + self.balls.len() - checkpoint.balls + self.dots.len() - checkpoint.dots
    }

    /// Adds all that another model holds, but for its lighting.
    pub fn append(&mut self, other: Self) {
        let Self { parts, mut bodies, mut balls, mut wires, mut dots, mut anchors, .. } = other;
        let patches = bodies.iter_mut().flat_map(|body| &mut body.patches);
        (patches.map(|patch| &mut patch.part))
            .chain(balls.iter_mut().map(|ball| &mut ball.part))
            .chain(wires.iter_mut().map(|wire| &mut wire.part))
            .chain(dots.iter_mut().map(|dot| &mut dot.part))
            .chain(anchors.iter_mut().map(|anchor| &mut anchor.part))
            .for_each(|part| part.0 += self.parts.len() as u32);
        self.parts.extend(parts);
        self.bodies.extend(bodies);
        self.balls.extend(balls);
        self.wires.extend(wires);
        self.dots.extend(dots);
        self.anchors.extend(anchors);
    }

    pub fn add_part(&mut self, part: Part) -> PartId {
        self.parts.push(part);
        PartId(self.parts.len() as u32 - 1)
    }

    pub fn part(&self, id: PartId) -> &Part {
        &self.parts[id.0 as usize]
    }

    pub fn look(&self, id: PartId) -> &Look {
        &self.part(id).look
    }

    /// Every vertex, dot and label anchor, with its part. Balls have none.
    pub fn points(&self) -> impl Iterator<Item = (PartId, &[Vec3])> {
        self.points_since(Checkpoint::default())
    }

    fn points_since(&self, checkpoint: Checkpoint) -> impl Iterator<Item = (PartId, &[Vec3])> {
        let patches = self.bodies[checkpoint.bodies..].iter().flat_map(|body| &body.patches);
        let (wires, dots) = (&self.wires[checkpoint.wires..], &self.dots[checkpoint.dots..]);
        let anchors = &self.anchors[checkpoint.anchors..];
        (patches.map(|patch| (patch.part, &patch.positions[..])))
            .chain(wires.iter().map(|wire| (wire.part, &wire.points[..])))
            .chain(dots.iter().map(|dot| (dot.part, std::slice::from_ref(&dot.position))))
            .chain(anchors.iter().map(|at| (at.part, std::slice::from_ref(&at.position))))
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds_since(Checkpoint::default())
    }

    pub fn bounds_since(&self, checkpoint: Checkpoint) -> Bounds {
        let points = self.points_since(checkpoint).flat_map(|(_, points)| points.iter().copied());
        let balls = self.balls[checkpoint.balls..].iter();
        Bounds::of(points.chain(balls.flat_map(|b| [b.center - b.radius, b.center + b.radius])))
    }
}
