//! A model in the making, held to the limits on its size.

use std::sync::Arc;

use glam::DMat3;
use rustc_hash::FxHashMap;

use super::Context;
use crate::base::Fault;
use crate::base::geometry::{Vec3, basis_around};
use crate::base::limits::{BOOLEAN_FACES, FACES_AND_SEGMENTS, LABELS, frame_share};
use crate::base::recent::Recent;
use crate::model::{Anchor, Ball, Body, Course, Dot, Look, Model, Part, PartId, Wire};
use crate::scene::{Inks, Kind, Shape, Style, Values};

pub struct ModelBuilder<'a> {
    pub context: &'a Context<'a>,
    /// Cuts and booleans rework what is here; shapes only add to it.
    pub(in crate::shapes) model: &'a mut Model,
    /// Inside a boolean, the one pixel size of all its solids, so that like ones get like facets.
    pub(in crate::shapes) boolean_pixel: Option<f64>,
    /// What has been used of [`BOOLEAN_FACES`].
    pub(in crate::shapes) boolean_faces: u64,
    /// The parts of the caps to hatch, in increasing order.
    pub(in crate::shapes) hatched: Vec<PartId>,
    faces_and_segments: usize,
    /// By a style's inks, and whether it is a solid's.
    recent_looks: Recent<(Inks, bool), (Arc<Style>, Arc<Look>)>,
    /// By the address of a style, whether it is a solid's, and a band of its colour map.
    tinted_looks: FxHashMap<(usize, bool, u32), Arc<Look>>,
}

/// What was built apart from a model, with what it used of the limits.
pub struct Branch {
    model: Model,
    hatched: Vec<PartId>,
    boolean_faces: u64,
    faces_and_segments: usize,
}

impl<'a> ModelBuilder<'a> {
    pub fn new(context: &'a Context<'a>, model: &'a mut Model) -> Self {
        Self {
            context,
            model,
            boolean_pixel: None,
            boolean_faces: 0,
            hatched: Vec::new(),
            faces_and_segments: 0,
            recent_looks: Recent::default(),
            tinted_looks: FxHashMap::default(),
        }
    }

    /// Lets `build` add to a model of its own, as if to this one.
    pub fn branch(
        &self,
        build: impl FnOnce(&mut ModelBuilder) -> Result<(), Fault>,
    ) -> Result<Branch, Fault> {
        let mut model = Model::default();
        let Self { context, boolean_pixel, boolean_faces, faces_and_segments, .. } = *self;
        let fresh = ModelBuilder::new(context, &mut model);
        let mut own = ModelBuilder { boolean_pixel, boolean_faces, faces_and_segments, ..fresh };
        build(&mut own)?;
        Ok(Branch {
            boolean_faces: own.boolean_faces - boolean_faces,
            faces_and_segments: own.faces_and_segments - faces_and_segments,
            hatched: own.hatched,
            model,
        })
    }

    pub fn merge(&mut self, branch: Branch) -> Result<(), Fault> {
        let first = self.model.parts.len() as u32;
        self.hatched.extend(branch.hatched.iter().map(|part| PartId(first + part.0)));
        self.model.append(branch.model);
        self.count(branch.faces_and_segments)?;
        self.count_boolean_faces(branch.boolean_faces)
    }

    /// Counts the faces that booleans go through against their limit.
    pub fn count_boolean_faces(&mut self, faces: u64) -> Result<(), Fault> {
        let allowed = frame_share(BOOLEAN_FACES, self.context.frames);
        self.boolean_faces += faces;
        if self.boolean_faces <= allowed {
            return Ok(());
        }
        Err(Fault::new(format!(
            "combining these solids passes the limit of {allowed} faces worked over in a frame"
        ))
        .hint("solids that are only to overlap need no `union`"))
    }

    pub fn model(&self) -> &Model {
        self.model
    }

    pub fn add_part(&mut self, shape: &Shape, look: impl Into<Arc<Look>>) -> PartId {
        let look = look.into();
        let axes = look.is_engraved().then(|| {
            let own = self.context.plot.map.after(&shape.transform).matrix3;
            let z = own.z_axis.normalize_or(Vec3::Z);
            let x = own.x_axis.reject_from(z).normalize_or(basis_around(z).0);
            Arc::new(DMat3::from_cols(x, z.cross(x), z))
        });
        self.model.add_part(Part { look, order: shape.order, origin: shape.origin, axes })
    }

    pub fn add_body(&mut self, body: Body) {
        self.model.bodies.push(body);
    }

    pub fn add_ball(&mut self, ball: Ball) {
        self.model.balls.push(ball);
    }

    pub fn add_wire(&mut self, part: PartId, points: Vec<Vec3>, course: Course) {
        self.add_arrow(Wire::new(part, points, course));
    }

    pub fn add_arrow(&mut self, wire: Wire) {
        self.model.wires.push(wire);
    }

    pub fn add_dot(&mut self, dot: Dot) {
        self.model.dots.push(dot);
    }

    pub fn add_anchors(&mut self, anchors: impl IntoIterator<Item = Anchor>) {
        self.model.anchors.extend(anchors);
    }

    /// Counts faces and segments against the limit. Those of a shape are counted for it once it is
    /// built.
    pub fn count(&mut self, faces_and_segments: usize) -> Result<(), Fault> {
        self.check_room(faces_and_segments)?;
        self.faces_and_segments += faces_and_segments;
        Ok(())
    }

    /// Refuses early what would be costly to build only to be refused.
    pub fn check_room(&self, faces_and_segments: usize) -> Result<(), Fault> {
        if self.faces_and_segments.saturating_add(faces_and_segments) <= FACES_AND_SEGMENTS {
            return Ok(());
        }
        Err(Fault::too_many_faces("the scene").hint(
            "draw fewer shapes, or use a smaller canvas so that curved ones need fewer facets",
        ))
    }

    pub fn check_label_count(&self) -> Result<(), Fault> {
        let allowed = frame_share(LABELS, self.context.frames);
        let Some(surplus) = self.model.anchors.get(allowed as usize) else { return Ok(()) };
        Err(Fault::new(format!("this label is past the limit of {allowed} labels in a frame"))
            .at(surplus.text.origin))
    }

    /// The shape's own look.
    pub fn look_of(&mut self, shape: &Shape) -> Arc<Look> {
        let solid = shape.kind.makeup().has_faces;
        let Some(Values::One(value)) = shape.values else { return self.look(&shape.style, solid) };
        let Context { plot, palette, .. } = self.context;
        let resolve = if solid { Look::of_solid } else { Look::of_line };
        let new = || Arc::new(resolve(&plot.style_of(shape), palette));
        // A `label` takes its colour in another way than the shapes that may share its style.
        if let Kind::Label(_) = shape.kind {
            return new();
        }
        let key = (Arc::as_ptr(&shape.style).addr(), solid, plot.band_of(value));
        self.tinted_looks.entry(key).or_insert_with(new).clone()
    }

    pub fn look(&mut self, style: &Arc<Style>, solid: bool) -> Arc<Look> {
        let resolve = if solid { Look::of_solid } else { Look::of_line };
        let is_same = |known: &(Arc<Style>, _)| Arc::ptr_eq(&known.0, style) || known.0 == *style;
        let new = || (style.clone(), Arc::new(resolve(style, self.context.palette)));
        self.recent_looks.find_or_make((style.inks(), solid), is_same, new).1.clone()
    }
}

/// Refuses a shape that would have too many faces or segments.
pub fn check_count(count: f64, remedy: &str) -> Result<(), Fault> {
    if count <= FACES_AND_SEGMENTS as f64 {
        return Ok(());
    }
    Err(Fault::too_many_faces("this").hint(remedy))
}
