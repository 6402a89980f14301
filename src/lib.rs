//! Compiles `.scene` text to 3D figures.
#![allow(unused)]

mod annotation;
mod color;
mod data;
mod diagnostic;
mod drawing;
mod eval;
mod files;
mod geometry;
mod labels;
mod limits;
mod mesh;
mod model;
mod output;
mod parallel;
mod plot;
mod scene;
mod source;
mod syntax;
mod tessellate;
mod text;
mod view;
mod visibility;

pub use diagnostic::{Diagnostic, Error, Location};
pub use files::{FileError, Files, Folder};
pub use output::{Format, Rendering, Theme};
pub use source::Source;

/// Compiles a scene that names no files.
pub fn compile(text: &str) -> Result<Figure, Error> {
    Compiler::new().compile(Source::new("<scene>", text))
}

/// Compiles scenes with files, definitions or another view.
#[derive(Clone, Default)]
pub struct Compiler<'a> {
    files: Option<&'a dyn Files>,
    defines: Vec<(String, String)>,
    view: Option<String>,
}

impl<'a> Compiler<'a> {
    /// A compiler with no access to files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets scenes read from `files`.
    pub fn files(self, files: &'a dyn Files) -> Self {
        Self { files: Some(files), ..self }
    }

    /// Replaces the value of a top-level `let`, as `-D name=value` does.
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.defines.push((name.into(), value.into()));
        self
    }

    /// Uses this `view` statement in place of the scene's own.
    pub fn view(self, statement: impl Into<String>) -> Self {
        Self { view: Some(statement.into()), ..self }
    }

    /// Compiles one scene.
    pub fn compile(&self, source: Source) -> Result<Figure, Error> {
        todo!()
    }
}

/// A compiled scene, ready to be written in any format.
pub struct Figure {}

impl Figure {
    /// The figure as an SVG file in the light theme.
    pub fn svg(&self) -> String {
        todo!()
    }

    /// The whole figure. A still format gets the first frame of an animation.
    pub fn render(&self, format: Format, rendering: &Rendering) -> Result<Vec<u8>, Error> {
        todo!()
    }

    /// One frame, counted from 0, as a still picture.
    pub fn render_frame(
        &self,
        frame: usize,
        format: Format,
        rendering: &Rendering,
    ) -> Result<Vec<u8>, Error> {
        todo!()
    }

    /// How many frames there are: 1 unless the scene is animated.
    pub fn frame_count(&self) -> usize {
        todo!()
    }

    /// The canvas's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        todo!()
    }

    /// The scene's `title`.
    pub fn title(&self) -> Option<&str> {
        todo!()
    }

    /// The scene's `describe`.
    pub fn description(&self) -> Option<&str> {
        todo!()
    }

    /// The `view` statement, of the scene's own kind, that shows the figure turned this many
    /// degrees to the right and downward, as if dragged.
    pub fn turned_view(&self, right: f64, down: f64) -> String {
        todo!()
    }
}
