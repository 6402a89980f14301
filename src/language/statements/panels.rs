//! Reads panels, their layout, headings and keys.

use std::sync::Arc;

use super::label::style_and_caption;
use super::options::option;
use super::setup::only_once;
use super::{Arguments, SceneBuilder};
use crate::base::{Fault, limits};
use crate::language::Result;
use crate::language::value::Cascade;
use crate::scene::{Arrangement, Caption, Colorbar, Legend, Panel, Scene, Style};

/// The panels of one frame so far.
#[derive(Default)]
pub struct Panels {
    /// Each with how many of the nodes outside came before it.
    opened: Vec<(Panel, usize)>,
    /// While the last is open it holds the scene outside, and the builder has its own.
    is_open: bool,
    /// The faces and segments outside, which each panel repeats.
    repeated: usize,
}

impl Panels {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// How many faces and segments it makes in all to draw `size` of them here.
    pub fn count(&mut self, size: usize) -> usize {
        if self.is_open {
            return size;
        }
        self.repeated = self.repeated.saturating_add(size);
        size.saturating_mul(self.opened.len().max(1))
    }

    /// Goes into or out of the last panel.
    pub fn switch(&mut self, scene: &mut Scene) {
        if let Some((panel, _)) = self.opened.last_mut() {
            std::mem::swap(&mut panel.scene, scene);
            self.is_open = !self.is_open;
        }
    }

    /// Moves what stands `outside` the panels into each of them.
    pub fn fill(self, outside: &mut Scene) {
        let filled = |(panel, earlier): (Panel, usize)| Panel {
            scene: panel.scene.within(outside, earlier),
            ..panel
        };
        outside.panels = self.opened.into_iter().map(filled).collect();
        if !outside.panels.is_empty() {
            outside.nodes = Vec::new();
        }
    }
}

impl SceneBuilder {
    /// The scene outside the panels, for what only a whole figure has.
    pub fn figure(&mut self) -> &mut Scene {
        match self.panels.opened.last_mut() {
            Some((panel, _)) if self.panels.is_open => &mut panel.scene,
            _ => &mut self.scene,
        }
    }
}

pub fn panel(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    if builder.panels.is_open {
        let fault = Fault::new("a panel cannot be inside another");
        return Err(fault.hint("close the first; `layout columns=` and `span=` arrange them"));
    } else if builder.is_collecting() {
        let fault = Fault::new("a panel cannot be inside a cut or a boolean");
        return Err(fault.hint("put that inside the panel"));
    } else if builder.panels.opened.len() == limits::PANELS {
        return Err(Fault::limit("this is", format!("{} panels", limits::PANELS)));
    }
    let panel = Panel {
        scene: Scene::default(),
        caption: caption(arguments, builder, 1.0)?,
        span: arguments.get(option::Span)? as usize,
        origin: arguments.origin(),
    };
    if !builder.panels.opened.is_empty() {
        builder.spend(builder.panels.repeated)?;
    }
    builder.panels.opened.push((panel, builder.scene.nodes.len()));
    builder.enter_panel();
    Ok(())
}

pub fn layout(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let arrangement = Arrangement {
        columns: arguments.optional(option::Columns)?.map(|columns| columns as usize),
        gap: arguments.optional(option::PanelGap)?,
        shares_scale: arguments.get(option::SharedScale)?,
        origin: arguments.origin(),
    };
    only_once(&mut builder.scene.arrangement, arrangement, "layout")
}

pub fn heading(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    if !arguments.has_label() {
        return Err(arguments.lacks("a string"));
    }
    let scale = if builder.panels.is_open { 1.0 } else { Caption::HEADING_SCALE };
    let Some(heading) = caption(arguments, builder, scale)? else { return Ok(()) };
    only_once(&mut builder.scene.heading, heading, "heading")
}

pub fn legend(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let (cascade, title) = style_and_caption(arguments)?;
    let legend = Legend {
        title,
        side: arguments.optional(option::LegendAt)?,
        is_outside: arguments.get(option::Outside)?,
        style: lettering(cascade, Legend::FONT_SCALE, builder),
        origin: arguments.origin(),
    };
    only_once(&mut builder.scene.legend, legend, "legend")
}

pub fn colorbar(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let (cascade, label) = style_and_caption(arguments)?;
    let colorbar = Colorbar {
        label,
        range: arguments.optional(option::Range)?,
        side: arguments.optional(option::ColorbarAt)?,
        style: builder.style(&cascade, false),
        origin: arguments.origin(),
    };
    only_once(&mut builder.scene.colorbar, colorbar, "colorbar")
}

fn caption(
    arguments: &mut Arguments,
    builder: &mut SceneBuilder,
    scale: f64,
) -> Result<Option<Caption>> {
    let (cascade, text) = style_and_caption(arguments)?;
    Ok(text.map(|text| Caption { text, style: lettering(cascade, scale, builder) }))
}

/// A statement's style, at `scale` times the font size in force unless it has a size of its `own`.
fn lettering(mut own: Cascade, scale: f64, builder: &mut SceneBuilder) -> Arc<Style> {
    let in_force = builder.scope.cascade.style.font_size.unwrap_or(Style::FONT_SIZE);
    own.style.font_size.get_or_insert(scale * in_force);
    builder.style(&own, false)
}
