//! What a scene says, fully evaluated: shapes and styles in the coordinates of its data, with no source text.
//!
//! The evaluator guarantees that every number here is finite, that radii and sizes are positive,
//! that normals and axes are not zero, and that transforms can be inverted. Angles are in radians.

mod axes;
mod gaps;
mod heads;
mod implicit;
mod interval;
pub mod kind;
mod lettering;
mod marker;
pub mod marks;
mod panel;
mod setup;
mod shape;
mod style;
mod values;

use std::sync::Arc;

pub use axes::{Axes, AxisSettings, Ticks, Title};
pub use heads::Heads;
pub use implicit::{Condition, Crossing, Detail, Draft, Implicit, Level, Logic, Swept};
pub use interval::Interval;
pub use kind::Kind;
pub use lettering::{Align, Emphasis, Family, FontChoice, FontFile, Macro, TextStyle, commands};
pub use marker::Marker;
pub use panel::{Arrangement, Caption, Legend, Panel};
pub use setup::{Aspect, Axis, Background, Canvas, Colorbar, Fit, Shadows, View};
pub use shape::{Placement, Shape, Side, Text, Turn};
pub use style::{Dash, Group, Hatch, Hidden, Ink, Inks, Shade, Style};
pub use values::{Levels, Values};

use crate::base::Origin;
use crate::base::calendar::Dating;
use crate::base::color::Colormap;
use crate::base::geometry::{Bounds, Vec3};

/// A figure, or one of its panels.
#[derive(Default)]
pub struct Scene {
    pub title: Option<String>,
    pub description: Option<String>,
    pub fonts: FontChoice,
    pub view: View,
    pub view_origin: Option<Origin>,
    /// The unit vector toward the light.
    pub light: Option<Vec3>,
    pub shadows: Option<Shadows>,
    pub canvas: Canvas,
    pub bounds: Option<Bounds>,
    pub aspect: Option<Aspect>,
    /// What the `axis` statements say of x, y and z.
    pub axis: [AxisSettings; 3],
    /// Whether x, y and z were given dates or times, which count in days.
    pub dating: [Dating; 3],
    pub colorbar: Option<Colorbar>,
    pub legend: Option<Legend>,
    pub heading: Option<Caption>,
    /// The map that the `colormap()` function was first called with.
    pub sampled_colormap: Option<Colormap>,
    pub nodes: Vec<Node>,
    pub arrangement: Option<Arrangement>,
    /// If there are any, the nodes are all in them.
    pub panels: Vec<Panel>,
}

#[derive(Clone)]
pub enum Node {
    Shape(Shape),
    Cut(Box<Cut>),
    Boolean(Box<Boolean>),
}

impl Node {
    pub fn origin(&self) -> Origin {
        match self {
            Self::Shape(shape) => shape.origin,
            Self::Cut(cut) => cut.origin,
            Self::Boolean(boolean) => boolean.origin,
        }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Shape(_) => &[],
            Self::Cut(cut) => &cut.children,
            Self::Boolean(boolean) => &boolean.children,
        }
    }
}

impl Scene {
    /// Visits every node, each before those inside it.
    pub fn each_node<'a>(&'a self, mut visit: impl FnMut(&'a Node)) {
        fn descend<'a>(nodes: &'a [Node], visit: &mut impl FnMut(&'a Node)) {
            for node in nodes {
                visit(node);
                descend(node.children(), visit);
            }
        }
        descend(&self.nodes, &mut visit);
    }

    pub fn each_shape<'a>(&'a self, mut visit: impl FnMut(&'a Shape)) {
        self.each_node(|node| {
            if let Node::Shape(shape) = node {
                visit(shape);
            }
        });
    }
}

/// Removes the side of a plane that `normal` points to. Transforms have already moved the plane.
#[derive(Clone)]
pub struct Cut {
    pub point: Vec3,
    pub normal: Vec3,
    /// `None` takes each solid's own fill.
    pub cap: Option<Ink>,
    pub hatch: bool,
    pub children: Vec<Node>,
    pub origin: Origin,
}

/// Combines solids. Styles written on the statement have already reached its children.
#[derive(Clone)]
pub struct Boolean {
    pub operation: Operation,
    pub children: Vec<Node>,
    pub label: Option<Text>,
    pub style: Arc<Style>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Union,
    Difference,
    Intersection,
}
