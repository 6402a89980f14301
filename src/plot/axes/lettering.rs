//! Puts tick marks, tick labels and titles along axes, so that no two labels touch.

use super::Scale;
use crate::geometry::{Rect, Vec2, Vec3};
use crate::model::{Anchor, Course, Hint, Look, Model, PartId};
use crate::plot::stage::{Stage, add_wire};
use crate::scene::{Axes, Fault, Placement, Text, Ticks};
use crate::text::Typesetter;

/// The size of tick labels beside that of titles.
pub const TICK_FONT_SCALE: f64 = 0.8;
/// In pixels, as are the rest.
const TICK_LENGTH: f64 = 4.0;
const LABEL_GAP: f64 = TICK_LENGTH + 3.0;
const TITLE_GAP: f64 = 7.0;
/// The least room between two labels. It allows for the final scale being a little smaller.
const CLEARANCE: f64 = 4.0;
/// Automatic ticks are no closer than this.
const TICK_SPACING: f64 = 26.0;
const MOST_PARTS: f64 = 8.0;

/// A stretch of axis, and the side that its labels stand on.
pub struct Ruler {
    pub from: Vec3,
    pub to: Vec3,
    pub low: f64,
    pub high: f64,
    /// The unit direction on the canvas in which ticks point.
    pub outward: Vec2,
}

impl Ruler {
    fn at(&self, value: f64) -> Vec3 {
        self.from.lerp(self.to, (value - self.low) / (self.high - self.low))
    }
}

pub struct Letterer<'a> {
    stage: &'a Stage<'a>,
    typesetter: &'a Typesetter,
    /// Draws tick marks and sets their labels.
    tick_part: PartId,
    tick_font_size: f64,
    taken: Vec<Rect>,
}

impl<'a> Letterer<'a> {
    pub fn new(
        stage: &'a Stage<'a>,
        typesetter: &'a Typesetter,
        look: &Look,
        model: &mut Model,
    ) -> Self {
        let tick_font_size = look.font_size * TICK_FONT_SCALE;
        let mut look = Look { font_size: tick_font_size, ..look.clone() };
        look.pen.iter_mut().for_each(|pen| pen.dash.clear());
        let tick_part = stage.add_part(look, model);
        Self { stage, typesetter, tick_part, tick_font_size, taken: Vec::new() }
    }

    /// The ticks for a ruler. Automatic ones are as many as have room for their labels.
    pub fn scale(&self, ticks: &Ticks, ruler: &Ruler) -> Result<Scale, Fault> {
        let length = self.stage.on_canvas(ruler.from, ruler.to - ruler.from).length();
        let mut parts = (length / TICK_SPACING).clamp(1.0, MOST_PARTS);
        loop {
            let scale = Scale::new(ticks, ruler.low, ruler.high, parts)?;
            if *ticks != Ticks::Auto || parts <= 1.0 || self.stride(&scale, ruler)? == 1 {
                return Ok(scale);
            }
            parts /= 1.5;
        }
    }

    /// Adds marks that reach `inward` tick lengths across the ruler, and the labels that fit.
    /// Returns the boxes round those labels.
    pub fn add_ticks(
        &mut self,
        scale: &Scale,
        ruler: &Ruler,
        inward: f64,
        model: &mut Model,
    ) -> Result<Vec<Rect>, Fault> {
        let stride = self.stride(scale, ruler)?;
        let zero = scale.ticks.iter().position(|(value, _)| *value >= 0.0).unwrap_or(0);
        let first = self.taken.len();
        for (index, (value, label)) in scale.ticks.iter().enumerate() {
            let position = ruler.at(*value);
            let toward = self.stage.in_world(position, ruler.outward);
            let mark = [-inward, 1.0].map(|end| position + toward * TICK_LENGTH * end);
            add_wire(self.tick_part, mark.to_vec(), Course::Straight, model);
            if index % stride == zero % stride
                && let Some(room) = self.tick_room(label, position, ruler)?
                && self.is_free(&room)
            {
                self.taken.push(room);
                let hint = Hint::Pinned { toward, gap: LABEL_GAP };
                model.anchors.push(anchor(self.tick_part, self.stage.text(label), position, hint));
            }
        }
        Ok(self.taken[first..].to_vec())
    }

    /// Sets a title off a point along the unit `normal`, past the `labels` of its own ticks.
    pub fn add_title(
        &mut self,
        (part, title): (PartId, Text),
        position: Vec3,
        normal: Vec2,
        labels: &[Rect],
        model: &mut Model,
    ) -> Result<(), Fault> {
        let Some(pixel) = self.stage.context.projection.pixel(position) else { return Ok(()) };
        let size = self.typesetter.set(&title, model.look(part).font_size)?.bounds.size();
        let depth = |room: &Rect| (room.center() - pixel).dot(normal) + extent(room.size(), normal);
        let beyond = labels.iter().map(depth).fold(TICK_LENGTH, f64::max) + TITLE_GAP;
        let mut gap = TITLE_GAP;
        let room = loop {
            let room = pinned(pixel, normal, gap, size);
            let near_side = (room.center() - pixel).dot(normal) - extent(size, normal);
            if !(near_side < beyond - 1.0) && self.is_free(&room) {
                break room;
            }
            gap += (beyond - near_side).max(2.0);
        };
        self.taken.push(room);
        let hint = Hint::Pinned { toward: self.stage.in_world(position, normal), gap };
        model.anchors.push(anchor(part, title, position, hint));
        Ok(())
    }

    fn is_free(&self, room: &Rect) -> bool {
        let room = room.grown(CLEARANCE);
        !self.taken.iter().any(|other| other.overlaps(&room))
    }

    fn tick_room(&self, label: &str, at: Vec3, ruler: &Ruler) -> Result<Option<Rect>, Fault> {
        let size = self.typesetter.set(&self.stage.text(label), self.tick_font_size)?.bounds.size();
        let pixel = self.stage.context.projection.pixel(at);
        Ok(pixel.map(|pixel| pinned(pixel, ruler.outward, LABEL_GAP, size)))
    }

    /// The least n for which every nth tick can be labelled.
    fn stride(&self, scale: &Scale, ruler: &Ruler) -> Result<usize, Fault> {
        let rooms =
            scale.ticks.iter().map(|(at, label)| self.tick_room(label, ruler.at(*at), ruler));
        let rooms: Vec<Rect> = rooms.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        let clear = |&stride: &usize| {
            rooms.iter().zip(&rooms[stride..]).all(|(a, b)| !a.grown(CLEARANCE).overlaps(b))
        };
        Ok((1..rooms.len()).find(clear).unwrap_or(rooms.len().max(1)))
    }
}

/// How far a box of this size reaches from its centre along a unit direction.
fn extent(size: Vec2, direction: Vec2) -> f64 {
    size.dot(direction.abs()) / 2.0
}

fn pinned(point: Vec2, direction: Vec2, gap: f64, size: Vec2) -> Rect {
    let center = point + direction * (gap + extent(size, direction));
    Rect { min: center - size / 2.0, max: center + size / 2.0 }
}

pub fn anchor(part: PartId, text: Text, position: Vec3, hint: Hint) -> Anchor {
    Anchor { part, text, position, hint, placement: Placement::default(), follows_shape: false }
}

/// An axis's title, with whatever its tick labels leave out.
pub fn title(axes: &Axes, axis: usize, scale: &Scale, stage: &Stage) -> Option<Text> {
    let named = match &axes.labels {
        Some(labels) => labels.get(axis).filter(|text| !text.source.is_empty()).cloned(),
        None => Some(stage.text(["$x$", "$y$", "$z$"][axis])),
    };
    match (named, &scale.note) {
        (Some(text), Some(note)) => {
            Some(Text { source: format!("{} (${note}$)", text.source).into(), ..text })
        }
        (None, Some(note)) => Some(stage.text(&format!("${note}$"))),
        (named, None) => named,
    }
}
