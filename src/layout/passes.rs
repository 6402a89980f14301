//! Builds each frame's model and fits them all to the canvas.
//!
//! Tessellation needs the scale, and the scale comes from what was tessellated. So the scale is
//! first guessed, erring fine, and the work is done again only where the guess would show.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::placement::Layout;
use super::{Setting, axes, fit};
use crate::base::geometry::Bounds;
use crate::base::{Fault, limits, parallel};
use crate::model::{Checkpoint, Model};
use crate::scene::Node;
use crate::shapes::{self, Context, ModelBuilder, drawable};
use crate::view::Projection;

/// How many times too small a guessed scale may be before facets show.
const COARSENESS_ALLOWED: f64 = 1.5;
/// How far off it may be either way for angle marks, dimensions and hatching, sized in pixels.
const MARK_ERROR_ALLOWED: f64 = 1.2;
/// The same for axes, whose ticks are chosen so that their labels just clear one another.
const AXES_ERROR_ALLOWED: f64 = 1.04;
/// Sizes in pixels feed back into the scale, so it need not settle.
const MOST_PASSES: usize = 3;

pub fn tessellate_and_fit(setting: &Setting) -> Result<(Vec<Model>, Layout), Fault> {
    let mut has_marks = false;
    for scene in setting.frames.scenes {
        scene.each_node(|node| has_marks |= is_sized_in_pixels(node));
    }
    let mut guess = fit::guess(setting)?;
    let mut passes = 1;
    loop {
        let mut models = tessellate(setting, &guess)?;
        let content = bounds_of(&models);
        let layout = add_axes_and_fit(setting, &mut models, &content, &guess)?;
        let growth = growth(&guess, &layout.projections, &content);
        let shows = growth > COARSENESS_ALLOWED
            || (has_marks && growth.max(growth.recip()) > MARK_ERROR_ALLOWED);
        if !shows || passes == MOST_PASSES {
            return Ok((models, layout));
        }
        (guess, passes) = (layout.projections, passes + 1);
    }
}

fn tessellate(setting: &Setting, projections: &[Projection]) -> Result<Vec<Model>, Fault> {
    let total = AtomicUsize::new(0);
    let within_limit = || match total.load(Ordering::Relaxed) > limits::FACES_AND_SEGMENTS {
        true => Err(Fault::too_many_faces("the animation as a whole")
            .hint("lower `frames=`, or draw less in each")),
        false => Ok(()),
    };
    let frames = setting.frames.scenes.iter().zip(projections).collect();
    let models = parallel::try_map(frames, |(scene, projection)| {
        within_limit()?;
        let model = shapes::tessellate(&scene.nodes, &context(setting, projection))?;
        total.fetch_add(model.size_since(Checkpoint::default()), Ordering::Relaxed);
        Ok(model)
    })?;
    // A single frame has been held to the limit already, with the shape at fault named.
    if models.len() > 1 {
        within_limit()?;
    }
    Ok(models)
}

fn add_axes_and_fit(
    setting: &Setting,
    models: &mut [Model],
    content: &Bounds,
    guess: &[Projection],
) -> Result<Layout, Fault> {
    let all_axes: Vec<_> = setting.frames.scenes.iter().map(axes::all_in).collect();
    if all_axes.iter().all(Vec::is_empty) {
        return fit::fit(setting, models, content);
    }
    let before_axes: Vec<_> = models.iter().map(Model::checkpoint).collect();
    let mut guess = guess.to_vec();
    let mut passes = 1;
    loop {
        let frames = all_axes.iter().zip(&guess).zip(&mut *models).collect();
        parallel::try_map(frames, |((all_axes, projection), model)| {
            let context = context(setting, projection);
            axes::add(
                all_axes,
                content,
                &setting.typesetter,
                &mut ModelBuilder::new(&context, model),
            )
        })?;
        let whole = bounds_of(models);
        let layout = fit::fit(setting, models, &whole)?;
        let growth = growth(&guess, &layout.projections, &whole);
        if growth.max(growth.recip()) <= AXES_ERROR_ALLOWED || passes == MOST_PASSES {
            return Ok(layout);
        }
        before_axes.iter().zip(&mut *models).for_each(|(before, model)| model.rewind(*before));
        (guess, passes) = (layout.projections, passes + 1);
    }
}

fn context<'a>(setting: &'a Setting, projection: &'a Projection) -> Context<'a> {
    Context {
        plot: &setting.plot,
        projection,
        palette: &setting.palette,
        frames: setting.frames.scenes.len(),
    }
}

fn is_sized_in_pixels(node: &Node) -> bool {
    match node {
        Node::Shape(shape) => drawable(&shape.kind).traits().sized_in_pixels,
        Node::Cut(cut) => cut.hatch,
        Node::Boolean(_) => false,
    }
}

fn bounds_of(models: &[Model]) -> Bounds {
    models.iter().map(Model::bounds).fold(Bounds::EMPTY, Bounds::union)
}

/// How many times larger `content` is in truth than was guessed, in the frame where that is most.
fn growth(guess: &[Projection], truth: &[Projection], content: &Bounds) -> f64 {
    if content.is_empty() {
        return 1.0;
    }
    (guess.iter().zip(truth))
        .map(|(guess, truth)| guess.finest_pixel_size(content) / truth.finest_pixel_size(content))
        .fold(0.0, f64::max)
}
