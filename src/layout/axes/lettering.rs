//! Puts tick marks, tick labels and titles along axes, so that no two labels touch.

use super::TickScale;
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2, Vec3};
use crate::base::limits::LABEL_PIXELS;
use crate::layout::labels;
use crate::model::{Anchor, Course, Hint, Look, Model, PartId};
use crate::scene::kind::{Axes, Ticks};
use crate::scene::{Placement, Text};
use crate::shapes::{Instance, ModelBuilder};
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
const MOST_PARTS: f64 = 7.0;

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
    instance: &'a Instance<'a>,
    typesetter: &'a Typesetter,
    /// Draws tick marks and sets their labels.
    tick_part: PartId,
    taken: Vec<Rect>,
}

impl<'a> Letterer<'a> {
    pub fn new(
        instance: &'a Instance<'a>,
        typesetter: &'a Typesetter,
        look: &Look,
        model: &mut ModelBuilder,
    ) -> Self {
        let mut look = Look { font_size: look.font_size * TICK_FONT_SCALE, ..look.clone() };
        look.pen.iter_mut().for_each(|pen| pen.dash.clear());
        Self {
            instance,
            typesetter,
            tick_part: model.add_part(instance.shape, look),
            taken: Vec::new(),
        }
    }

    /// The ticks for a ruler. Automatic ones are as many as have room for their labels.
    pub fn scale(
        &self,
        ticks: &Ticks,
        ruler: &Ruler,
        model: &ModelBuilder,
    ) -> Result<TickScale, Fault> {
        let length =
            self.instance.on_canvas(ruler.from.midpoint(ruler.to), ruler.to - ruler.from).length();
        let mut parts = (length / TICK_SPACING).clamp(1.0, MOST_PARTS);
        loop {
            let scale = TickScale::new(ticks, ruler.low, ruler.high, parts)?;
            if *ticks != Ticks::Auto
                || parts <= 1.0
                || stride(&self.labels(&scale, ruler, model)?) == 1
            {
                return Ok(scale);
            }
            parts /= 1.5;
        }
    }

    /// Adds marks that reach `inward` tick lengths across the ruler, and the labels that fit.
    /// Returns the boxes round those labels.
    pub fn add_ticks(
        &mut self,
        scale: &TickScale,
        ruler: &Ruler,
        inward: f64,
        model: &mut ModelBuilder,
    ) -> Result<Vec<Rect>, Fault> {
        for &(value, _) in &scale.ticks {
            let position = ruler.at(value);
            let length = self.instance.in_world(position, ruler.outward * TICK_LENGTH);
            let mark = vec![position - length * inward, position + length];
            model.add_wire(self.tick_part, mark, Course::Straight);
        }
        let labels = self.labels(scale, ruler, model)?;
        let stride = stride(&labels);
        let zero = scale.ticks.iter().position(|(value, _)| *value >= 0.0).unwrap_or(0);
        let first = self.taken.len();
        for (label, room) in labels.into_iter().skip(zero % stride).step_by(stride) {
            if self.is_free(&room) {
                self.taken.push(room);
                model.add_anchors([label]);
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
        model: &mut ModelBuilder,
    ) -> Result<(), Fault> {
        let Some(pixel) = self.instance.context.projection.pixel(position) else { return Ok(()) };
        let depth = |room: &Rect, side: f64| {
            (room.center() - pixel).dot(normal) + side * room.size().dot(normal.abs()) / 2.0
        };
        let far_side = labels.iter().map(|room| depth(room, 1.0)).fold(TICK_LENGTH, f64::max);
        let toward = self.instance.in_world(position, normal);
        let mut gap = TITLE_GAP;
        // In a view that is all but flat, `toward` may lead nowhere.
        while gap < LABEL_PIXELS {
            let label = anchor(part, title.clone(), position, Hint::Pinned { toward, gap });
            let Some(room) = self.room(&label, model)? else { return Ok(()) };
            let short = far_side + TITLE_GAP - depth(&room, -1.0);
            if short < 1.0 && self.is_free(&room) {
                self.taken.push(room);
                model.add_anchors([label]);
                return Ok(());
            }
            gap += (short / 2.0).max(1.0 + gap / 50.0);
        }
        Ok(())
    }

    fn is_free(&self, room: &Rect) -> bool {
        let room = room.grown(CLEARANCE);
        !self.taken.iter().any(|other| other.overlaps(&room))
    }

    /// The box that a pinned label will take on the canvas, unless it will not be shown.
    fn room(&self, label: &Anchor, model: &ModelBuilder) -> Result<Option<Rect>, Fault> {
        let mut alone = Model::default();
        let part = alone.add_part(model.model().part(label.part).clone());
        alone.anchors.push(Anchor { part, ..label.clone() });
        let projection = self.instance.context.projection;
        let room = labels::room(&alone, projection, self.typesetter)?.pop();
        Ok(room
            .zip(projection.pixel(label.position))
            .map(|((_, room), pixel)| Rect { min: room.min + pixel, max: room.max + pixel }))
    }

    fn labels(
        &self,
        scale: &TickScale,
        ruler: &Ruler,
        model: &ModelBuilder,
    ) -> Result<Vec<(Anchor, Rect)>, Fault> {
        let mut labels = Vec::new();
        for (value, source) in &scale.ticks {
            let position = ruler.at(*value);
            let toward = self.instance.in_world(position, ruler.outward);
            let hint = Hint::Pinned { toward, gap: LABEL_GAP };
            let label = anchor(self.tick_part, self.instance.text(source), position, hint);
            labels.extend(self.room(&label, model)?.map(|room| (label, room)));
        }
        Ok(labels)
    }
}

/// The least n for which every nth label is clear of the next.
fn stride(labels: &[(Anchor, Rect)]) -> usize {
    let clear = |&stride: &usize| {
        labels.iter().zip(&labels[stride..]).all(|(a, b)| !a.1.grown(CLEARANCE).overlaps(&b.1))
    };
    (1..labels.len()).find(clear).unwrap_or(labels.len().max(1))
}

pub fn anchor(part: PartId, text: Text, position: Vec3, hint: Hint) -> Anchor {
    Anchor { part, text, position, hint, placement: Placement::default(), follows_shape: false }
}

/// An axis's title, with whatever its tick labels leave out.
pub fn title(axes: &Axes, axis: usize, scale: &TickScale, instance: &Instance) -> Option<Text> {
    let named = match &axes.labels {
        Some(labels) => labels.get(axis).filter(|text| !text.source.is_empty()).cloned(),
        None => Some(instance.text(["$x$", "$y$", "$z$"][axis])),
    };
    match (named, &scale.note) {
        (Some(text), Some(note)) => {
            Some(Text { source: format!("{} (${note}$)", text.source).into(), ..text })
        }
        (None, Some(note)) => Some(instance.text(&format!("${note}$"))),
        (named, None) => named,
    }
}
