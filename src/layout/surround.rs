//! Stands keys and titles round a picture.

use crate::base::geometry::{Rect, Vec2};
use crate::drawing::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

impl Edge {
    /// The axis that runs along it.
    pub fn along(self) -> usize {
        usize::from(matches!(self, Self::Left | Self::Right))
    }
}

/// Where a piece stands along its edge of the picture's frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Start,
    /// With its zero at the middle, or as near as keeps it beside the picture.
    Middle,
    End,
    /// With its zero exactly at the middle.
    Flush,
}

/// A key or a title, about an origin of its own.
pub struct Piece {
    /// Its marks in each frame.
    pub frames: Vec<Vec<Item>>,
    pub bounds: Rect,
    pub edge: Edge,
    /// In pixels, between it and whatever is nearer the picture.
    pub gap: f64,
    pub align: Align,
}

impl Piece {
    pub fn new(frames: Vec<Vec<Item>>, edge: Edge, gap: f64, align: Align) -> Self {
        let marks = frames.iter().flatten().map(|item| item.mark.bounds());
        Self { bounds: marks.fold(Rect::EMPTY, Rect::union), frames, edge, gap, align }
    }

    /// The move that stands it beside `ink`: by whole pixels, which keep its lines crisp.
    fn shift(&self, ink: Rect, frame: Rect) -> Vec2 {
        let Rect { min, max } = self.bounds;
        let (along, across) = (self.edge.along(), 1 - self.edge.along());
        let mut shift = Vec2::ZERO;
        shift[across] = match self.edge {
            Edge::Top | Edge::Left => (ink.min[across] - self.gap - max[across]).ceil(),
            Edge::Bottom | Edge::Right => (ink.max[across] + self.gap - min[across]).floor(),
        };
        let (least, most) = ((ink.min - min)[along], (ink.max - max)[along]);
        shift[along] = match self.align {
            Align::Flush => frame.center()[along],
            _ if least.ceil() > most => least.midpoint(most).round(),
            Align::Start => (frame.min - min)[along].round().clamp(least.ceil(), most.floor()),
            Align::Middle => frame.center()[along].round().clamp(least.ceil(), most.floor()),
            Align::End => (frame.max - max)[along].round().clamp(least.ceil(), most.floor()),
        };
        shift
    }
}

/// Pieces in order from the picture outward.
#[derive(Default)]
pub struct Surround(Vec<Piece>);

impl Surround {
    pub fn add(&mut self, piece: Piece) {
        if !piece.bounds.is_empty() {
            self.0.push(piece);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, edge: Edge) -> bool {
        self.0.iter().any(|piece| piece.edge == edge)
    }

    /// How far the pieces reach past each side of a picture that is long enough for them.
    pub fn thickness(&self) -> Margins {
        let mut margins = Margins::default();
        for piece in &self.0 {
            let side = match piece.edge {
                Edge::Top => &mut margins.before.y,
                Edge::Bottom => &mut margins.after.y,
                Edge::Left => &mut margins.before.x,
                Edge::Right => &mut margins.after.x,
            };
            *side += piece.gap + piece.bounds.size()[1 - piece.edge.along()];
        }
        margins
    }

    /// The width of the widest piece.
    pub fn width(&self) -> f64 {
        self.0.iter().map(|piece| piece.bounds.size().x).fold(0.0, f64::max)
    }

    /// The box round a picture's `ink` and the pieces, which line up with its `frame`.
    pub fn outline(&self, ink: Rect, frame: Rect) -> Rect {
        self.0
            .iter()
            .fold(ink, |ink, piece| ink.union(piece.bounds.translated(piece.shift(ink, frame))))
    }

    /// The room that they need round the picture, wherever it falls among the pixels.
    pub fn room(&self, ink: Rect, frame: Rect) -> Margins {
        Margins::between(ink, self.outline(ink, frame)).max(self.thickness())
    }

    /// Adds the pieces to each frame's items, and returns the [`Self::outline`].
    pub fn draw(self, mut ink: Rect, frame: Rect, frames: &mut [Vec<Item>]) -> Rect {
        for piece in self.0 {
            let shift = piece.shift(ink, frame);
            ink = ink.union(piece.bounds.translated(shift));
            for (items, mut own) in frames.iter_mut().zip(piece.frames) {
                own.iter_mut().for_each(|item| item.mark.translate(shift));
                items.append(&mut own);
            }
        }
        ink
    }
}

/// Room on the four sides of a box, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    /// To the left and above.
    pub before: Vec2,
    pub after: Vec2,
}

impl Margins {
    pub fn between(inner: Rect, outer: Rect) -> Self {
        Self { before: inner.min - outer.min, after: outer.max - inner.max }
    }

    pub fn total(self) -> Vec2 {
        self.before + self.after
    }

    pub fn max(self, other: Self) -> Self {
        Self { before: self.before.max(other.before), after: self.after.max(other.after) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { before: self.before + other.before, after: self.after + other.after }
    }

    pub fn around(self, rect: Rect) -> Rect {
        Rect { min: rect.min - self.before, max: rect.max + self.after }
    }

    pub fn inside(self, rect: Rect) -> Rect {
        Rect { min: rect.min + self.before, max: rect.max - self.after }
    }
}

/// Keys are sized to their picture, and take room from it, so the two are tried in turn. This is
/// how often.
const MOST_TRIES: usize = 5;
/// A key that outgrows its room by less than this many pixels eats into a margin unnoticed.
const SLACK: f64 = 0.5;

/// Calls `attempt` with the room that it last asked for, until that is what it needs.
pub fn settle<T, E>(mut attempt: impl FnMut(Margins) -> Result<(T, Margins), E>) -> Result<T, E> {
    let mut room = Margins::default();
    for tries in 1.. {
        let (result, needed) = attempt(room)?;
        let excess =
            |a: Margins, b: Margins| (a.before - b.before).max(a.after - b.after).max_element();
        // After a first correction, room is only ever added, which cannot go round in circles.
        let may_shrink = tries <= 2;
        let is_snug = !may_shrink || excess(room, needed) < SLACK;
        if excess(needed, room) < SLACK && is_snug || tries == MOST_TRIES {
            return Ok(result);
        }
        room = if may_shrink { needed } else { needed.max(room) };
    }
    unreachable!("the loop has no end")
}
