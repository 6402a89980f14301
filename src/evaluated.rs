//! A scene that has been run, and can be drawn from any view.

use std::fmt;
use std::sync::Arc;

use crate::base::limits::CANVAS_SIDE;
use crate::base::timing::timed;
use crate::figure::Figure;
use crate::language::diagnostic::{Diagnostic, Error};
use crate::language::eval::{self, Evaluation, Places};
use crate::layout::{self, Artwork};
use crate::scene::Fit;
use crate::shapes::{set_inscriptions, solve_equations, take_logarithms, warn_of_noise};
use crate::text::FontSupply;

/// A scene whose statements have been run and whose files have been read.
///
/// ```
/// use scenec::{Compiler, Source};
///
/// let mut cube = Compiler::new().evaluate(Source::new("cube.scene", "box (0,0,0) (1,1,1)"))?;
/// let (own, front) = (cube.draw(None)?, cube.draw(Some("view front"))?);
/// assert_ne!(own.svg(), front.svg());
/// # Ok::<(), scenec::Error>(())
/// ```
pub struct Evaluated {
    pub(crate) artwork: Artwork,
    pub(crate) fps: Option<f64>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) places: Arc<Places>,
    fonts: FontSupply,
}

impl Evaluated {
    pub(crate) fn new(
        Evaluation { mut scenes, fps, mut warnings, places }: Evaluation,
        fonts: FontSupply,
    ) -> Result<Self, Error> {
        for scene in &mut scenes {
            warnings.extend(scene.settle_axes().map_err(|fault| places.explain(fault))?);
        }
        set_inscriptions(&mut scenes, fonts).map_err(|fault| places.explain(fault))?;
        warnings.extend(places.while_sampling(|| Ok(take_logarithms(&mut scenes)))?);
        warnings.extend(places.while_sampling(|| timed("equations", || solve_equations(&scenes)))?);
        warnings.extend(places.while_sampling(|| Ok(warn_of_noise(&scenes)))?);
        let artwork = Artwork::new(scenes).map_err(|fault| places.explain(fault))?;
        warnings.extend(artwork.warnings());
        let warnings = places.warnings(warnings);
        Ok(Self { artwork, fps, warnings, places: Arc::new(places), fonts })
    }

    /// What may not be as the author meant, in the order of the source.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Gives the canvas this width in pixels, as `canvas WIDTH` would, unless the scene states a
    /// size or a scale.
    pub fn default_width(&mut self, pixels: u32) {
        for canvas in self.artwork.whole.iter_mut().map(|scene| &mut scene.canvas) {
            if !matches!(canvas.fit, Fit::Fixed { .. }) {
                canvas.width.get_or_insert(pixels.clamp(1, CANVAS_SIDE).into());
            }
        }
    }

    /// Draws the scene from its own view, or from that of a `view` statement. The statement stands
    /// alone, so it cannot use the scene's names. Panels that have a view of their own keep it.
    pub fn draw(&mut self, view: Option<&str>) -> Result<Figure, Error> {
        let view = view.map(eval::evaluate_view).transpose()?;
        let draw = || layout::compose(layout::draw(&self.artwork, view.as_ref(), self.fonts)?);
        let drawings = self.places.while_sampling(draw)?;
        Ok(Figure::new(drawings, view.unwrap_or_else(|| self.artwork.whole[0].view.clone()), self))
    }
}

impl fmt::Debug for Evaluated {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Evaluated")
            .field("frames", &self.artwork.whole.len())
            .finish_non_exhaustive()
    }
}
