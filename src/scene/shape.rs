use std::sync::Arc;

use super::{Axis, Style};
use crate::base::Origin;
use crate::base::color::Colormap;
use crate::base::geometry::{Affine, Vec2, Vec3};
use crate::import::mesh::Mesh;
use crate::import::table::Table;

pub struct Shape {
    /// In the shape's own coordinates.
    pub kind: Kind,
    /// From those to the world.
    pub transform: Affine,
    pub style: Arc<Style>,
    pub label: Option<Text>,
    pub placement: Placement,
    /// Counts up as shapes are evaluated. The later shape wins a tie.
    pub order: u32,
    pub origin: Origin,
}

pub enum Kind {
    Point(Vec3),
    /// Only the shape's label, at this point.
    Label(Vec3),
    /// `line` and `arrow`; `heads` says which of the first and last points has one.
    Line {
        points: Vec<Vec3>,
        closed: bool,
        heads: [bool; 2],
    },
    Circle {
        center: Vec3,
        radius: f64,
        normal: Vec3,
        disc: bool,
    },
    /// From `start` to the ray through `toward`: anticlockwise about `normal` if there is one,
    /// otherwise the short way.
    Arc {
        center: Vec3,
        start: Vec3,
        toward: Vec3,
        normal: Option<Vec3>,
        heads: [bool; 2],
    },
    Curve(Box<Curve>),
    /// In the plane of its two ranges, through the origin.
    Grid {
        ranges: [(Axis, Interval); 2],
        step: Option<f64>,
    },
    Axes(Box<Axes>),
    Angle {
        from: Vec3,
        vertex: Vec3,
        to: Vec3,
        radius: Option<f64>,
        sector: bool,
    },
    Dimension {
        from: Vec3,
        to: Vec3,
        offset: Option<Vec3>,
    },
    Polygon(Vec<Vec3>),
    Plane {
        center: Vec3,
        normal: Vec3,
        size: f64,
    },
    Box(Vec3, Vec3),
    Prism {
        base: Vec<Vec3>,
        along: Vec3,
    },
    Pyramid {
        base: Vec<Vec3>,
        apex: Vec3,
    },
    Hull(Vec<Vec3>),
    Sphere {
        center: Vec3,
        radius: f64,
    },
    /// A cylinder, cone or frustum. `top_radius` may be zero.
    Cone {
        base: Vec3,
        top: Vec3,
        base_radius: f64,
        top_radius: f64,
    },
    Torus {
        center: Vec3,
        major: f64,
        minor: f64,
        normal: Vec3,
    },
    Surface(Box<Surface>),
    Revolve(Box<Revolve>),
    /// `up=y` is part of the shape's transform.
    Mesh {
        mesh: Arc<Mesh>,
        crease: Option<f64>,
        all_edges: bool,
    },
}

/// A pure function from the scene. A result that is not finite is a gap.
pub type Sampler<In, Out> = Arc<dyn Fn(In) -> Out + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub start: f64,
    pub end: f64,
}

pub struct Curve {
    pub at: Sampler<f64, Vec3>,
    pub range: Interval,
    pub tube: Option<f64>,
    pub heads: [bool; 2],
}

pub struct Surface {
    pub source: SurfaceSource,
    pub samples: Option<u32>,
    pub lines: Option<u32>,
    pub contours: Option<u32>,
    pub colormap: Option<Colormap>,
}

pub enum SurfaceSource {
    /// A height field's sampler returns its two arguments along with the height.
    Function {
        at: Sampler<Vec2, Vec3>,
        ranges: [Interval; 2],
        height_field: bool,
    },
    Data(Arc<Table>),
}

pub struct Revolve {
    pub radius: Sampler<f64, f64>,
    pub axis: Axis,
    pub range: Interval,
    pub samples: Option<u32>,
    pub lines: Option<u32>,
    pub contours: Option<u32>,
    pub colormap: Option<Colormap>,
}

pub struct Axes {
    /// `axes box`.
    pub boxed: bool,
    /// `axes 2`.
    pub length: Option<f64>,
    pub ranges: [Option<Interval>; 3],
    /// `None` is x, y and z. An empty text is no label.
    pub labels: Option<Vec<Text>>,
    pub ticks: Option<Ticks>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ticks {
    None,
    Auto,
    Step(f64),
    List(Vec<f64>),
}

/// A label as typed. In `source`, `$…$` is maths, `\n` breaks the line and `\$` is a dollar.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub source: Arc<str>,
    /// The bytes of `source` that came from a data file, where nothing is special.
    pub plain: Vec<std::ops::Range<usize>>,
    pub origin: Origin,
}

/// The author's `at=` and `offset=`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub side: Option<Side>,
    /// In canvas pixels, so y runs down.
    pub offset: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Center,
    Above,
    Below,
    Left,
    Right,
    AboveLeft,
    AboveRight,
    BelowLeft,
    BelowRight,
}
