//! Copies shapes' layers into a model of their own, each clear in front of the one before.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::layers::{Piece, ShapeLayer};
use crate::base::geometry::Vec3;
use crate::model::{Checkpoint, Look, Model, Part, PartId};
use crate::scene::Shade;

/// In pixels. It is more than any line is allowed to lie behind a face and still show.
const CLEARANCE: f64 = 8.0;

pub struct Stacker<'a> {
    model: &'a Model,
    /// The world length of a pixel.
    pixel: f64,
    /// By the address of the look that each stands for.
    unlit_looks: FxHashMap<usize, Arc<Look>>,
}

impl<'a> Stacker<'a> {
    pub fn new(model: &'a Model, pixel: f64) -> Self {
        Self { model, pixel, unlit_looks: FxHashMap::default() }
    }

    /// The new model, and for each of its parts the one that it was copied from.
    pub fn stack(&mut self, layers: &[ShapeLayer]) -> (Model, Vec<PartId>) {
        let (mut stacked, mut top) = (Model::default(), 0.0);
        let (mut sources, mut copies) = (Vec::new(), FxHashMap::default());
        let mut renumber = |part: &mut PartId| {
            *part = *copies.entry(*part).or_insert_with(|| {
                sources.push(*part);
                PartId(sources.len() as u32 - 1)
            });
        };
        for layer in layers {
            let before = stacked.checkpoint();
            layer
                .pieces
                .iter()
                .for_each(|&(_, piece)| self.copy(piece, &mut stacked, &mut renumber));
            top = raise(&mut stacked, before, top, layer.has_faces()) + CLEARANCE * self.pixel;
        }
        stacked.parts = sources.iter().map(|&part| self.unlit(part)).collect();
        (stacked, sources)
    }

    fn copy(&self, piece: Piece, stacked: &mut Model, renumber: &mut impl FnMut(&mut PartId)) {
        fn append<'v, T: Clone>(to: &'v mut Vec<T>, from: &[T], at: u32) -> &'v mut T {
            to.push_mut(from[at as usize].clone())
        }
        let Model { bodies, balls, wires, dots, .. } = self.model;
        match piece {
            Piece::Body(at) => {
                for patch in &mut append(&mut stacked.bodies, bodies, at).patches {
                    renumber(&mut patch.part);
                    // It does not move with the facets, and nothing else comes near them.
                    patch.surface = None;
                }
            }
            Piece::Ball(at) => renumber(&mut append(&mut stacked.balls, balls, at).part),
            Piece::Wire(at) => renumber(&mut append(&mut stacked.wires, wires, at).part),
            Piece::Dot(at) => renumber(&mut append(&mut stacked.dots, dots, at).part),
        }
    }

    fn unlit(&mut self, part: PartId) -> Part {
        let part = self.model.part(part);
        if !part.look.is_lit() && !part.look.is_engraved() {
            return part.clone();
        }
        let look = (self.unlit_looks.entry(Arc::as_ptr(&part.look).addr()))
            .or_insert_with(|| Arc::new(Look { shade: Shade::None, ..Look::clone(&part.look) }));
        Part { look: look.clone(), ..part.clone() }
    }
}

/// Stands all that was added since `before` on the level `floor`, and returns the level of its top.
/// A shape with faces keeps its depth, so that it still hides its own far side.
fn raise(model: &mut Model, before: Checkpoint, floor: f64, keeps_depth: bool) -> f64 {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    each_point(model, before, |point, radius| {
        point.z = if keeps_depth { point.z } else { 0.0 };
        (low, high) = (low.min(point.z - radius), high.max(point.z + radius));
    });
    each_point(model, before, |point, _| point.z = point.z - low + floor);
    floor + (high - low).max(0.0)
}

/// Visits each point that was added since `before`, with the radius of the ball that it centres.
fn each_point(model: &mut Model, before: Checkpoint, mut visit: impl FnMut(&mut Vec3, f64)) {
    let patches = model.bodies[before.bodies..].iter_mut().flat_map(|body| &mut body.patches);
    let wires = model.wires[before.wires..].iter_mut();
    (patches.flat_map(|patch| &mut patch.positions))
        .chain(wires.flat_map(|wire| wire.points.iter_mut().chain(&mut wire.heads_along)))
        .chain(model.dots[before.dots..].iter_mut().map(|dot| &mut dot.position))
        .for_each(|point| visit(point, 0.0));
    model.balls[before.balls..].iter_mut().for_each(|ball| visit(&mut ball.center, ball.radius));
}
