//! Sorts a model into what each shape has drawn, from the lowest to the topmost.

use std::collections::BTreeMap;

use crate::drawing::Pen;
use crate::model::{Model, PartId, Stratum};

/// A place in one of the model's lists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Body(u32),
    Ball(u32),
    Wire(u32),
    Dot(u32),
}

/// A piece after the stratum and the order of its shape.
pub type Ranked = ((Stratum, u32), Piece);

/// All of one shape, or of one boolean.
#[derive(Clone, Copy)]
pub struct ShapeLayer<'a> {
    pub stratum: Stratum,
    pub pieces: &'a [Ranked],
    appearance: Appearance<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Appearance<'a> {
    Opaque(Option<&'a Pen>),
    /// Faces that what lies beneath shows through.
    SeeThrough,
    Lines(Option<&'a Pen>),
    Dots,
}

impl ShapeLayer<'_> {
    pub fn has_faces(&self) -> bool {
        matches!(self.appearance, Appearance::Opaque(_) | Appearance::SeeThrough)
    }

    /// Whether all the faces of both, then all their lines, then all their dots can be painted.
    pub fn is_drawn_like(&self, other: &Self) -> bool {
        self.appearance == other.appearance && self.appearance != Appearance::SeeThrough
    }
}

/// Every piece, in painting order.
pub fn pieces(model: &Model) -> Vec<Ranked> {
    let booleans = boolean_orders(model);
    let ranked = |piece: Piece| {
        let part = model.part(part_of(piece, model));
        let boolean = booleans.range(..=part.order).next_back();
        let order = boolean.filter(|(_, last)| part.order <= **last).map_or(part.order, |it| *it.0);
        ((part.look.stratum, order), piece)
    };
    let bodies = (0..).zip(&model.bodies).filter(|(_, body)| !body.patches.is_empty());
    let mut pieces: Vec<_> = (bodies.map(|(at, _)| Piece::Body(at)))
        .chain((0..model.balls.len() as u32).map(Piece::Ball))
        .chain((0..model.wires.len() as u32).map(Piece::Wire))
        .chain((0..model.dots.len() as u32).map(Piece::Dot))
        .map(ranked)
        .collect();
    pieces.sort_unstable();
    pieces
}

pub fn layers<'a>(model: &'a Model, pieces: &'a [Ranked]) -> Vec<ShapeLayer<'a>> {
    let layer = |pieces: &'a [Ranked]| {
        let ((stratum, _), first) = pieces[0];
        let look = model.look(part_of(first, model));
        let appearance = match first {
            Piece::Dot(_) => Appearance::Dots,
            Piece::Wire(_) => Appearance::Lines(look.pen.as_ref()),
            _ if look.is_filled() && look.opacity >= 1.0 => Appearance::Opaque(look.pen.as_ref()),
            _ => Appearance::SeeThrough,
        };
        ShapeLayer { stratum, pieces, appearance }
    };
    pieces.chunk_by(|a, b| a.0 == b.0).map(layer).collect()
}

/// The first and the last order of the shapes in each body that was made of several.
fn boolean_orders(model: &Model) -> BTreeMap<u32, u32> {
    let ends = model.bodies.iter().filter_map(|body| {
        let orders = body.patches.iter().map(|patch| model.part(patch.part).order);
        orders.clone().min().zip(orders.max())
    });
    ends.filter(|(first, last)| first < last).collect()
}

fn part_of(piece: Piece, model: &Model) -> PartId {
    match piece {
        Piece::Body(at) => model.bodies[at as usize].patches[0].part,
        Piece::Ball(at) => model.balls[at as usize].part,
        Piece::Wire(at) => model.wires[at as usize].part,
        Piece::Dot(at) => model.dots[at as usize].part,
    }
}
