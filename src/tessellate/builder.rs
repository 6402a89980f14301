//! A model in the making.

use std::sync::Arc;

use super::Context;
use crate::base::Fault;
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::model::{Look, Model, Part, PartId};
use crate::scene::{Shape, Style};

/// How many looks are remembered, so that the shapes of a loop's body go on sharing theirs.
const RECENT_LOOKS: usize = 6;

pub struct Builder<'a> {
    pub context: &'a Context<'a>,
    pub model: Model,
    /// Inside a boolean, the one pixel size of all its solids, so that like ones get like facets.
    pub boolean_pixel: Option<f64>,
    /// What has been used of [`crate::base::limits::BOOLEAN_FACES`].
    pub boolean_faces: u64,
    /// The parts of the caps to hatch, in increasing order.
    pub hatched: Vec<PartId>,
    faces_and_segments: usize,
    recent_looks: Vec<(Arc<Style>, bool, Arc<Look>)>,
}

/// How much a model held at some moment, which tells what has been added since.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub bodies: usize,
    pub balls: usize,
    pub wires: usize,
    pub dots: usize,
    pub anchors: usize,
}

impl<'a> Builder<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            model: Model::default(),
            boolean_pixel: None,
            boolean_faces: 0,
            hatched: Vec::new(),
            faces_and_segments: 0,
            recent_looks: Vec::new(),
        }
    }

    pub fn mark(&self) -> Mark {
        let Model { bodies, balls, wires, dots, anchors, .. } = &self.model;
        Mark {
            bodies: bodies.len(),
            balls: balls.len(),
            wires: wires.len(),
            dots: dots.len(),
            anchors: anchors.len(),
        }
    }

    /// Counts faces and segments that are about to be made.
    pub fn reserve(&mut self, count: usize) -> Result<(), Fault> {
        self.faces_and_segments += count;
        if self.faces_and_segments <= FACES_AND_SEGMENTS {
            return Ok(());
        }
        Err(Fault::too_many_faces("the scene").hint(
            "draw fewer shapes, or use a smaller canvas so that curved ones need fewer facets",
        ))
    }

    /// Counts the faces and segments added since `mark`.
    pub fn count_since(&mut self, mark: Mark) -> Result<(), Fault> {
        let patches = self.model.bodies[mark.bodies..].iter().flat_map(|body| &body.patches);
        let faces: usize = patches.map(|patch| patch.triangles.len()).sum();
        let wires = self.model.wires[mark.wires..].iter();
        self.reserve(faces + wires.map(|wire| wire.points.len() - 1).sum::<usize>())
    }

    pub fn add_part(&mut self, shape: &Shape, solid: bool) -> PartId {
        let look = self.look(&shape.style, solid);
        self.model.add_part(Part { look, order: shape.order, origin: shape.origin })
    }

    pub fn look(&mut self, style: &Arc<Style>, solid: bool) -> Arc<Look> {
        let mut recent = self.recent_looks.iter().rev();
        let known = recent
            .find(|known| known.1 == solid && (Arc::ptr_eq(&known.0, style) || known.0 == *style));
        if let Some((_, _, look)) = known {
            return look.clone();
        }
        let resolve = if solid { Look::of_solid } else { Look::of_line };
        let look = Arc::new(resolve(style, self.context.palette));
        if self.recent_looks.len() == RECENT_LOOKS {
            self.recent_looks.remove(0);
        }
        self.recent_looks.push((style.clone(), solid, look.clone()));
        look
    }
}
