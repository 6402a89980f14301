//! The kinds of shape, each in its own coordinates.

use std::sync;

use super::marks::{Brace, Field, Inscription, LineForm, SmoothPolygon, Spring};
use super::{Axes, Axis, Condition, Heads, Implicit, Interval, Levels, Swept};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::limits::{FACES_AND_SEGMENTS, LIVE_ELEMENTS};
use crate::import::mesh;
use crate::import::table::{Heights, Table};

/// The larger kinds are boxed, since every shape takes the room of the largest.
#[derive(Clone)]
pub enum Kind {
    Point(Point),
    Label(Label),
    Line(Box<Line>),
    Circle(Box<Circle>),
    Arc(Box<Arc>),
    Curve(Box<Curve>),
    Grid(Box<Grid>),
    Axes(Box<Axes>),
    Angle(Box<Angle>),
    Dimension(Box<Dimension>),
    Brace(Brace),
    Spring(Box<Spring>),
    Field(Box<Field>),
    Inscription(Box<Inscription>),
    Polygon(Polygon),
    SmoothPolygon(SmoothPolygon),
    Plane(Plane),
    Cuboid(Cuboid),
    Prism(Prism),
    Pyramid(Pyramid),
    Hull(Hull),
    Sphere(Sphere),
    Cone(Cone),
    Torus(Torus),
    Surface(Box<Surface>),
    Contour(Box<Contour>),
    Revolve(Box<Revolve>),
    Implicit(Box<Implicit>),
    Swept(Box<Swept>),
    Mesh(Mesh),
}

/// What a shape is made of, as far as that is known before it is tessellated.
#[derive(Clone, Copy)]
pub struct Makeup {
    /// Whether a colour written on it is a fill rather than a stroke.
    pub has_faces: bool,
    /// The fewest faces and segments that it can come to, so that a scene far past their limit is
    /// refused while it is still being evaluated.
    pub least_size: usize,
}

const SIDES_OF_A_HEAD: usize = 4;

impl Kind {
    pub fn makeup(&self) -> Makeup {
        let (has_faces, least_size) = match self {
            Self::Point(_) | Self::Label(_) | Self::Arc(_) | Self::Grid(_) => (false, 1),
            Self::Axes(_) | Self::Angle(_) | Self::Dimension(_) => (false, 1),
            Self::Line(line) => (line.form.tube.is_some(), line.points.len() - 1),
            Self::Brace(_) => (false, 4),
            Self::Spring(spring) => (spring.tube.is_some(), 4 * spring.turns as usize),
            Self::Field(field) => (false, field.arrow_count()),
            Self::Inscription(_) => (true, 1),
            Self::SmoothPolygon(SmoothPolygon { points }) => (true, points.len()),
            Self::Circle(circle) => (circle.disc, 1),
            Self::Curve(curve) => {
                (curve.tube.is_some(), curve.knots.as_ref().map_or(4, |knots| knots.len()))
            }
            Self::Polygon(Polygon { points }) | Self::Hull(Hull { points }) => {
                (true, points.len() - 2)
            }
            Self::Prism(Prism { base, .. }) | Self::Pyramid(Pyramid { base, .. }) => {
                (true, base.len())
            }
            Self::Contour(contour) => (false, contour.source.least_size()),
            Self::Implicit(it) => (!it.is_curve() || it.tube.is_some(), it.least_size()),
            Self::Swept(_) => (true, 200),
            Self::Cuboid(_) => (true, 6),
            Self::Surface(surface) => (true, surface.source.least_size()),
            Self::Revolve(_) => (true, 4),
            Self::Sphere(_) => (true, 8),
            Self::Plane(_) | Self::Cone(_) | Self::Torus(_) => (true, 1),
            Self::Mesh(mesh) => (mesh.file.has_faces(), 1),
        };
        Makeup { has_faces, least_size: least_size + SIDES_OF_A_HEAD * self.heads().along as usize }
    }

    pub fn heads(&self) -> Heads {
        match self {
            Self::Line(line) => line.heads,
            Self::Circle(circle) => circle.heads,
            Self::Arc(arc) => arc.heads,
            Self::Curve(curve) => curve.heads,
            Self::Implicit(shape) => shape.heads,
            Self::Field(_) => Heads::at_ends(false, true),
            _ => Heads::NONE,
        }
    }
}

#[derive(Clone)]
pub struct Point(pub Vec3);

/// Only the shape's label, at this point.
#[derive(Clone)]
pub struct Label {
    pub at: Vec3,
    /// What a callout points to.
    pub to: Option<Vec3>,
}

/// `line` and `arrow`.
#[derive(Clone)]
pub struct Line {
    pub points: Vec<Vec3>,
    pub closed: bool,
    /// It has a face inside it.
    pub is_filled: bool,
    pub heads: Heads,
    pub form: LineForm,
}

impl Line {
    /// Straight and open.
    pub fn new(points: Vec<Vec3>, heads: Heads) -> Self {
        Self { points, closed: false, is_filled: false, heads, form: LineForm::default() }
    }
}

#[derive(Clone)]
pub struct Circle {
    pub center: Vec3,
    pub radius: f64,
    pub normal: Vec3,
    pub disc: bool,
    /// They run anticlockwise about the normal.
    pub heads: Heads,
}

/// From `start` to the ray through `toward`: anticlockwise about `normal` if there is one,
/// otherwise the short way.
#[derive(Clone)]
pub struct Arc {
    pub center: Vec3,
    pub start: Vec3,
    pub toward: Vec3,
    pub normal: Option<Vec3>,
    pub heads: Heads,
}

/// In the plane of its two ranges, through the origin.
#[derive(Clone)]
pub struct Grid {
    pub ranges: [(Axis, Interval); 2],
    pub step: Option<f64>,
}

#[derive(Clone)]
pub struct Angle {
    pub from: Vec3,
    pub vertex: Vec3,
    pub to: Vec3,
    pub radius: Option<f64>,
    pub sector: bool,
    /// How many arcs it has, if the author said.
    pub marks: Option<u32>,
}

#[derive(Clone)]
pub struct Dimension {
    pub from: Vec3,
    pub to: Vec3,
    pub offset: Option<Vec3>,
}

#[derive(Clone)]
pub struct Polygon {
    pub points: Vec<Vec3>,
}

#[derive(Clone)]
pub struct Plane {
    pub center: Vec3,
    pub normal: Vec3,
    pub size: f64,
}

/// `box`, by two opposite corners.
#[derive(Clone)]
pub struct Cuboid(pub [Vec3; 2]);

#[derive(Clone)]
pub struct Prism {
    pub base: Vec<Vec3>,
    pub along: Vec3,
}

#[derive(Clone)]
pub struct Pyramid {
    pub base: Vec<Vec3>,
    pub apex: Vec3,
}

#[derive(Clone)]
pub struct Hull {
    pub points: Vec<Vec3>,
}

#[derive(Clone)]
pub struct Sphere {
    pub center: Vec3,
    pub radius: f64,
}

/// A cylinder, cone or frustum. `top_radius` may be zero.
#[derive(Clone)]
pub struct Cone {
    pub base: Vec3,
    pub top: Vec3,
    pub base_radius: f64,
    pub top_radius: f64,
}

#[derive(Clone)]
pub struct Torus {
    pub center: Vec3,
    pub major: f64,
    pub minor: f64,
    pub normal: Vec3,
}

/// `up=y` is part of the shape's transform.
#[derive(Clone)]
pub struct Mesh {
    pub file: sync::Arc<mesh::Mesh>,
    pub crease: Option<f64>,
    pub all_edges: bool,
}

/// A pure function from the scene. A result that is not finite is a gap.
pub type Sampler<In, Out> = sync::Arc<dyn Fn(In) -> Out + Send + Sync>;

#[derive(Clone)]
pub struct Curve {
    pub at: Sampler<f64, Vec3>,
    pub range: Interval,
    /// Where it is known to be made of simple pieces, the rising parameters that bound them.
    pub knots: Option<sync::Arc<[f64]>>,
    pub tube: Option<f64>,
    /// It has a face inside it.
    pub is_filled: bool,
    pub heads: Heads,
}

#[derive(Clone)]
pub struct Surface {
    pub source: SurfaceSource,
    /// What it is trimmed to. The levels take its two variables as x and y.
    pub within: Condition,
    pub samples: Option<u32>,
    pub lines: Option<u32>,
    pub contours: Option<Levels>,
}

/// The level lines of a surface's heights.
#[derive(Clone)]
pub struct Contour {
    pub source: SurfaceSource,
    pub samples: Option<u32>,
    pub levels: Levels,
    pub is_labelled: bool,
    /// The z that each level is drawn at, if they do not all lie in z = 0.
    pub raised: Option<Sampler<f64, f64>>,
}

#[derive(Clone)]
pub enum SurfaceSource {
    /// A height field's sampler returns its two arguments along with the height.
    Function {
        at: Sampler<Vec2, Vec3>,
        ranges: [Interval; 2],
        height_field: bool,
        /// It is a height over a plane, though one range may depend on the other.
        is_graph: bool,
    },
    Data(sync::Arc<Table>),
}

impl SurfaceSource {
    /// Data may be thinned to few faces, but each use of it goes through all its points. At this
    /// many to a face, the limit on faces allows as many as the limit on list elements.
    const POINTS_PER_FACE: usize = LIVE_ELEMENTS / FACES_AND_SEGMENTS;

    fn least_size(&self) -> usize {
        let points = match self {
            Self::Function { .. } => 0,
            Self::Data(table) => table.heights().map_or(0, Heights::point_count),
        };
        (points / Self::POINTS_PER_FACE).max(4)
    }
}

#[derive(Clone)]
pub struct Revolve {
    pub radius: Sampler<f64, f64>,
    pub axis: Axis,
    pub range: Interval,
    /// How far it turns, anticlockwise from the next axis round.
    pub angle: f64,
    pub samples: Option<u32>,
    pub lines: Option<u32>,
    pub contours: Option<Levels>,
}
