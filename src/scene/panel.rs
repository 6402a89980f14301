//! The pictures that a figure is divided into, and the lettering round a picture.

use std::sync::Arc;

use super::{Kind, Node, Scene, Side, Style, Text};
use crate::base::Origin;

/// A picture of its own within a figure.
pub struct Panel {
    /// Whole, with all that stands outside the panels. It has no panels of its own.
    pub scene: Scene,
    pub caption: Option<Caption>,
    /// How many columns it takes.
    pub span: usize,
    pub origin: Origin,
}

/// Text that belongs to a picture rather than to a point in it.
#[derive(Clone)]
pub struct Caption {
    pub text: Text,
    pub style: Arc<Style>,
}

impl Caption {
    /// The size of the heading over a whole figure, beside the size in force.
    pub const HEADING_SCALE: f64 = 1.15;
}

/// The `layout` statement.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub columns: Option<usize>,
    /// In pixels.
    pub gap: Option<f64>,
    pub shares_scale: bool,
    pub origin: Origin,
}

/// The `legend` statement.
#[derive(Clone)]
pub struct Legend {
    pub title: Option<Text>,
    pub side: Option<Side>,
    pub is_outside: bool,
    pub style: Arc<Style>,
    pub origin: Origin,
}

impl Legend {
    /// The size of its text, beside the size in force.
    pub const FONT_SCALE: f64 = 0.85;
}

impl Scene {
    /// A panel's own statements, together with those `outside` the panels, of whose nodes the first
    /// `earlier` were written before it.
    pub fn within(mut self, outside: &Self, earlier: usize) -> Self {
        let axis = self.inherit_axis(outside);
        let has_axes = self.nodes.iter().any(is_axes);
        let is_kept = |node: &&Node| !(has_axes && is_axes(node));
        let (before, after) = outside.nodes.split_at(earlier.min(outside.nodes.len()));
        let [before, after] = [before, after].map(|nodes| nodes.iter().filter(is_kept).cloned());
        Self {
            view: if self.view_origin.is_some() { self.view } else { outside.view.clone() },
            view_origin: self.view_origin.or(outside.view_origin),
            light: self.light.or(outside.light),
            shadows: self.shadows.or(outside.shadows),
            canvas: outside.canvas.clone(),
            fonts: outside.fonts.clone(),
            bounds: self.bounds.or(outside.bounds),
            aspect: self.aspect.or(outside.aspect),
            axis,
            dating: std::array::from_fn(|axis| self.dating[axis].max(outside.dating[axis])),
            sampled_colormap: self.sampled_colormap.or(outside.sampled_colormap.clone()),
            nodes: before.chain(self.nodes).chain(after).collect(),
            // Outside the panels, these belong to the figure as a whole.
            title: self.title,
            description: self.description,
            heading: self.heading,
            colorbar: self.colorbar,
            legend: self.legend,
            arrangement: self.arrangement,
            panels: self.panels,
        }
    }
}

fn is_axes(node: &Node) -> bool {
    matches!(node, Node::Shape(shape) if matches!(shape.kind, Kind::Axes(_)))
}
