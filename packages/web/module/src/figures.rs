//! The calls that give a figure.

use scenec::{Figure, Format, Rendering, Theme};
use serde_json::json;

use crate::reply::{Failure, Reply, diagnostics};
use crate::request::Request;
use crate::scenes::with_scene;
use crate::turn::turn_of;

pub fn compile(request: &Request) -> Result<Reply, Failure> {
    let writing = Writing::of(request)?;
    writing.reply(with_scene(request, |scene| Ok(scene.draw(None)?))?)
}

/// Keeps a scene for later calls.
pub fn evaluate(request: &Request) -> Result<Reply, Failure> {
    with_scene(request, |scene| Ok(Reply::field("warnings", diagnostics(scene.warnings()))))
}

/// Draws a kept scene from the `view` statement called `from`, or else from its own after any
/// turn.
pub fn draw(request: &Request) -> Result<Reply, Failure> {
    let (writing, view) = (Writing::of(request)?, request.optional_text("from")?);
    let turn = turn_of(request)?;
    writing.reply(with_scene(request, |scene| match view {
        Some(_) => Ok(scene.draw(view)?),
        None => Ok(scene.turn(&turn).figure?),
    })?)
}

/// How a request wants its figure written.
pub struct Writing {
    format: Format,
    pub rendering: Rendering,
    frame: Option<usize>,
    denies_warnings: bool,
}

impl Writing {
    pub fn of(request: &Request) -> Result<Self, Failure> {
        let themes = [("light", Theme::Light), ("dark", Theme::Dark), ("auto", Theme::Auto)];
        Ok(Self {
            format: request.choice("format", &Format::ALL.map(|it| (it.extension(), it)))?,
            rendering: Rendering {
                theme: request.choice("theme", &themes)?,
                inline: request.flag("inline")?,
                zoom: request.number("zoom")?.unwrap_or(1.0),
            },
            frame: request.count("frame")?,
            denies_warnings: request.flag("denyWarnings")?,
        })
    }

    pub fn reply(&self, figure: Figure) -> Result<Reply, Failure> {
        let figure = if self.denies_warnings { figure.deny_warnings()? } else { figure };
        let (width, height) = figure.size();
        let fields = json!({
            "format": self.format.extension(),
            "width": width,
            "height": height,
            "paper": figure.paper_size().map(|(width, height)| json!({ "width": width, "height": height })),
            "frames": figure.frame_count(),
            "title": figure.title(),
            "description": figure.description(),
            "view": figure.turned_view(0.0, 0.0),
            "warnings": diagnostics(figure.warnings()),
        });
        Ok(Reply { fields, bytes: self.write(&figure)? })
    }

    fn write(&self, figure: &Figure) -> Result<Vec<u8>, Failure> {
        // With the format a constant, the small module is linked without the other writers.
        let format = match self.format {
            format if cfg!(feature = "full") => format,
            Format::Svg => Format::Svg,
            _ => return Err(Failure::new("this module writes only SVG: use scenec-full.wasm")),
        };
        Ok(match self.frame {
            Some(frame) => figure.render_frame(frame, format, &self.rendering)?,
            None => figure.render(format, &self.rendering)?,
        })
    }
}
