//! Builds each frame's model and fits them all to the canvas.
//!
//! Tessellation needs the scale, and the scale comes from what was tessellated. So the scale is
//! first guessed, erring fine, and the work is done again only where the guess would show.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::geometry::Bounds;
use crate::base::{Fault, limits, parallel};
use crate::canvas::{self, Layout};
use crate::drawing::Palette;
use crate::model::Model;
use crate::plot::{self, Plot};
use crate::scene::{Kind, Node, Scene};
use crate::tessellate::{self, Context};
use crate::text::Typesetter;
use crate::view::Projection;

/// How many times too small a guessed scale may be before facets show.
const COARSENESS_ALLOWED: f64 = 1.5;
/// How far off it may be either way for angle marks, dimensions and hatching, sized in pixels.
const MARK_ERROR_ALLOWED: f64 = 1.2;
/// The same for axes, whose ticks are chosen so that their labels just clear one another.
const AXES_ERROR_ALLOWED: f64 = 1.04;
/// Sizes in pixels feed back into the scale, so it need not settle.
const MOST_PASSES: usize = 3;

/// The frames of a scene and what they share.
pub struct Stage<'a> {
    pub scenes: &'a [Scene],
    pub plot: &'a Plot,
    pub palette: &'a Palette,
    pub typesetter: &'a Typesetter,
}

impl Stage<'_> {
    pub fn tessellate_and_fit(&self) -> Result<(Vec<Model>, Layout), Fault> {
        let has_marks = self.any_node(is_sized_in_pixels);
        let mut guess = canvas::guess(self)?;
        let mut passes = 1;
        loop {
            let mut models = self.tessellate(&guess)?;
            let content = bounds_of(&models);
            let layout = self.add_axes_and_fit(&mut models, &content, &guess)?;
            let growth = growth(&guess, &layout.projections, &content);
            let shows = growth > COARSENESS_ALLOWED
                || (has_marks && growth.max(growth.recip()) > MARK_ERROR_ALLOWED);
            if !shows || passes == MOST_PASSES {
                return Ok((models, layout));
            }
            (guess, passes) = (layout.projections, passes + 1);
        }
    }

    fn tessellate(&self, projections: &[Projection]) -> Result<Vec<Model>, Fault> {
        let total = AtomicUsize::new(0);
        let within_limit = || match total.load(Ordering::Relaxed) > limits::FACES_AND_SEGMENTS {
            true => Err(Fault::too_many_faces("the animation as a whole")
                .hint("lower `frames=`, or draw less in each")),
            false => Ok(()),
        };
        let frames = self.scenes.iter().zip(projections).collect();
        let models = parallel::try_map(frames, |(scene, projection)| {
            within_limit()?;
            let model = tessellate::tessellate(&scene.nodes, &self.context(projection))?;
            total.fetch_add(faces_and_segments(&model), Ordering::Relaxed);
            Ok(model)
        })?;
        // A single frame has been held to the limit already, with the shape at fault named.
        if models.len() > 1 {
            within_limit()?;
        }
        Ok(models)
    }

    fn add_axes_and_fit(
        &self,
        models: &mut [Model],
        content: &Bounds,
        guess: &[Projection],
    ) -> Result<Layout, Fault> {
        if !self.any_node(|node| matches!(node, Node::Shape(s) if matches!(s.kind, Kind::Axes(_))))
        {
            return canvas::fit(self, models, content);
        }
        let before_axes: Vec<_> = models.iter().map(Lengths::of).collect();
        let mut guess = guess.to_vec();
        let mut passes = 1;
        loop {
            let frames = self.scenes.iter().zip(&guess).zip(&mut *models).collect();
            parallel::try_map(frames, |((scene, projection), model)| {
                plot::add_axes(scene, content, &self.context(projection), self.typesetter, model)
            })?;
            let whole = bounds_of(models);
            let layout = canvas::fit(self, models, &whole)?;
            let growth = growth(&guess, &layout.projections, &whole);
            if growth.max(growth.recip()) <= AXES_ERROR_ALLOWED || passes == MOST_PASSES {
                return Ok(layout);
            }
            before_axes.iter().zip(&mut *models).for_each(|(before, model)| before.restore(model));
            (guess, passes) = (layout.projections, passes + 1);
        }
    }

    fn context<'a>(&'a self, projection: &'a Projection) -> Context<'a> {
        Context { plot: self.plot, projection, palette: self.palette, frames: self.scenes.len() }
    }

    fn any_node(&self, test: fn(&Node) -> bool) -> bool {
        fn among(nodes: &[Node], test: fn(&Node) -> bool) -> bool {
            nodes.iter().any(|node| match node {
                _ if test(node) => true,
                Node::Shape(_) => false,
                Node::Cut(cut) => among(&cut.children, test),
                Node::Boolean(boolean) => among(&boolean.children, test),
            })
        }
        self.scenes.iter().any(|scene| among(&scene.nodes, test))
    }
}

fn is_sized_in_pixels(node: &Node) -> bool {
    match node {
        Node::Shape(shape) => matches!(shape.kind, Kind::Angle { .. } | Kind::Dimension { .. }),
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

fn faces_and_segments(model: &Model) -> usize {
    let patches = model.bodies.iter().flat_map(|body| &body.patches);
    let faces: usize = patches.map(|patch| patch.triangles.len()).sum();
    let segments: usize = model.wires.iter().map(|wire| wire.points.len() - 1).sum();
    faces + segments + model.balls.len() + model.dots.len()
}

/// How much a model held at some moment, so that what was added since can be taken back.
struct Lengths([usize; 6]);

impl Lengths {
    fn of(model: &Model) -> Self {
        let Model { parts, bodies, balls, wires, dots, anchors } = model;
        Self([parts.len(), bodies.len(), balls.len(), wires.len(), dots.len(), anchors.len()])
    }

    fn restore(&self, model: &mut Model) {
        let [parts, bodies, balls, wires, dots, anchors] = self.0;
        model.parts.truncate(parts);
        model.bodies.truncate(bodies);
        model.balls.truncate(balls);
        model.wires.truncate(wires);
        model.dots.truncate(dots);
        model.anchors.truncate(anchors);
    }
}
