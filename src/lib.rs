//! Compiles `.scene` text to 3D figures with exact hidden lines.
//!
//! [`compile`] turns text into a [`Figure`], which is written as SVG, PNG, PDF or PPM. A scene
//! reads only what the [`Files`] given to its [`Compiler`] supply, and nothing is ever written.
//!
//! ```
//! use scenec::{Format, Rendering};
//!
//! let figure = scenec::compile("box (0,0,0) (1,1,1) skyblue hidden=dashed")?;
//! assert!(figure.svg().starts_with("<svg"));
//!
//! let png = figure.render(Format::Png, &Rendering { zoom: 2.0, ..Rendering::default() })?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), scenec::Error>(())
//! ```

mod base;
pub mod blocks;
mod drawing;
pub mod editor;
mod evaluated;
mod figure;
mod import;
mod language;
mod layout;
mod model;
mod output;
mod paint;
mod scene;
mod shapes;
mod text;
mod turn;
mod view;
mod visibility;

/// For the command.
#[doc(hidden)]
pub use base::{hash::stable_hash, parallel::lock, timing::time_stages};
pub use blocks::highlight_html;
pub use evaluated::Evaluated;
pub use figure::Figure;
pub use import::data::Data;
pub use import::files::{FileError, Files, Folder};
pub use language::diagnostic::{Diagnostic, Error, Fix, Location, Severity};
pub use language::format::{format, format_source};
pub use language::highlight::{Class, Highlight, highlight};
pub use language::source::Source;
pub use output::{Format, Rendering, Theme};
pub use turn::{Turn, Turned};

/// Compiles a scene that names no files.
///
/// ```
/// let error = scenec::compile("sphre (0,0,0) 1").unwrap_err();
/// assert_eq!(error.diagnostics()[0].location.line, 1);
/// ```
pub fn compile(text: &str) -> Result<Figure, Error> {
    Compiler::new().compile(Source::new("<scene>", text))
}

/// Compiles scenes with files, definitions or another view.
///
/// ```
/// use scenec::{Compiler, Source};
///
/// let source = Source::new("ball.scene", "let width = 200\ncanvas width 100\nsphere (0,0,0) 1");
/// let figure = Compiler::new().define("width", "300").view("view top").compile(source)?;
/// assert_eq!(figure.size(), (300, 100));
/// # Ok::<(), scenec::Error>(())
/// ```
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
        self.evaluate(source)?.draw(None)
    }

    /// Runs a scene's statements and reads its files, so that it can be drawn many times.
    pub fn evaluate(&self, source: Source) -> Result<Evaluated, Error> {
        self.evaluate_with_fonts(source, text::embedded_font)
    }

    /// The same, with the built-in fonts from elsewhere, for a WebAssembly module without them.
    #[doc(hidden)]
    pub fn evaluate_with_fonts(
        &self,
        source: Source,
        fonts: text::FontSupply,
    ) -> Result<Evaluated, Error> {
        let files = self.files.unwrap_or(&import::files::NoFiles);
        let evaluate =
            || language::eval::evaluate(source, &self.defines, self.view.as_deref(), files);
        base::timing::timed("evaluate", evaluate)
            .and_then(|evaluation| Evaluated::new(evaluation, fonts))
    }
}

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
