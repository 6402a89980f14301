//! A compiled scene.

use std::fmt;
use std::sync::Arc;

use crate::base::timing::timed;
use crate::base::{Fault, Origin};
use crate::drawing::Drawing;
use crate::evaluated::Evaluated;
use crate::language::diagnostic::{Diagnostic, Error};
use crate::language::eval::Places;
use crate::output::{self, Format, Rendering};
use crate::scene::View;
use crate::view;

/// A compiled scene, ready to be written in any format.
pub struct Figure {
    /// One for each frame, all of one size.
    drawings: Vec<Drawing>,
    fps: Option<f64>,
    view: View,
    pub(crate) can_turn: bool,
    canvas_origin: Option<Origin>,
    warnings: Vec<Diagnostic>,
    places: Arc<Places>,
}

impl Figure {
    pub(crate) fn new(drawings: Vec<Drawing>, view: View, scene: &Evaluated) -> Self {
        Self {
            drawings,
            fps: scene.fps,
            view,
            can_turn: scene.can_turn(),
            canvas_origin: scene.artwork.whole[0].canvas.origin,
            warnings: scene.warnings.clone(),
            places: scene.places.clone(),
        }
    }

    /// What may not be as the author meant, in the order of the source.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The figure if it has no warnings, and otherwise those as errors.
    pub fn deny_warnings(self) -> Result<Self, Error> {
        Error::deny(self.warnings()).map(|()| self)
    }

    /// The figure as an SVG file in the light theme.
    pub fn svg(&self) -> String {
        output::svg(&self.drawings, self.fps, &Rendering::default())
    }

    /// The whole figure. A still format gets the first frame of an animation.
    ///
    /// SVG never fails. The other formats refuse a label with characters that no font has, and the
    /// raster formats refuse more than 100 million pixels.
    ///
    /// ```
    /// use scenec::{Format, Rendering, Theme};
    ///
    /// let figure = scenec::compile("sphere (0,0,0) 1")?;
    /// let for_a_page = Rendering { theme: Theme::Auto, inline: true, ..Rendering::default() };
    /// assert!(!figure.render(Format::Svg, &for_a_page)?.contains(&b'\n'));
    /// # Ok::<(), scenec::Error>(())
    /// ```
    pub fn render(&self, format: Format, rendering: &Rendering) -> Result<Vec<u8>, Error> {
        match format {
            Format::Svg => {
                Ok(timed("write", || output::svg(&self.drawings, self.fps, rendering)).into_bytes())
            }
            _ => self.render_frame(0, format, rendering),
        }
    }

    /// One frame, counted from 0, as a still picture.
    pub fn render_frame(
        &self,
        frame: usize,
        format: Format,
        rendering: &Rendering,
    ) -> Result<Vec<u8>, Error> {
        let last = self.drawings.len() - 1;
        (self.drawings.get(frame))
            .ok_or_else(|| Fault::new(format!("there is no frame {frame}: the last is {last}")))
            .and_then(|drawing| timed("write", || output::still(drawing, format, rendering)))
            .map_err(|fault| {
                self.places.explain(Fault { origin: fault.origin.or(self.canvas_origin), ..fault })
            })
    }

    /// How many frames there are: 1 unless the scene is animated.
    pub fn frame_count(&self) -> usize {
        self.drawings.len()
    }

    /// The canvas's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.drawings[0].width, self.drawings[0].height)
    }

    /// The canvas's width and height in millimetres, if the scene gives its size in a unit of paper.
    pub fn paper_size(&self) -> Option<(f64, f64)> {
        use crate::base::paper::millimetres;
        self.drawings[0].paper.map(|size| (millimetres(size.x), millimetres(size.y)))
    }

    /// The scene's `title`.
    pub fn title(&self) -> Option<&str> {
        self.drawings[0].title.as_deref()
    }

    /// The scene's `describe`.
    pub fn description(&self) -> Option<&str> {
        self.drawings[0].description.as_deref()
    }

    /// The `view` statement, of the scene's own kind, that shows the figure turned this many
    /// degrees to the right and downward, as if dragged.
    ///
    /// ```
    /// let figure = scenec::compile("view orbit 30 20")?;
    /// assert_eq!(figure.turned_view(10.0, 5.0), "view orbit 20 25");
    /// # Ok::<(), scenec::Error>(())
    /// ```
    pub fn turned_view(&self, right: f64, down: f64) -> String {
        view::turned_statement(&self.view, right, down)
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (formatter.debug_struct("Figure"))
            .field("title", &self.title())
            .field("size", &self.size())
            .field("frames", &self.frame_count())
            .finish_non_exhaustive()
    }
}
