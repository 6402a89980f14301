//! The title of an axis, which runs along it beyond its tick labels.

use super::lettering::{CAP_HEIGHT, Letterer, Ruler};
use crate::base::Fault;
use crate::base::calendar::Dating;
use crate::base::geometry::{Rect, TurnedRect, Vec2};
use crate::base::limits::LABEL_PIXELS;
use crate::layout::lettering::{self, broken, outside_maths, spaces};
use crate::model::PartId;
use crate::scene::{AxisSettings, Text, Turn};
use crate::shapes::{Instance, ModelBuilder};

/// In ems of the title, as are the next two: between it and the tick labels.
const GAP: f64 = 0.42;
/// A title is set as if it reached this far below its baseline, so that neighbours line up.
const DESCENT: f64 = 0.15;
/// A title that is this many times as long as its axis is broken into lines.
const OVERHANG: f64 = 1.15;
/// In space, an upright title may be this much longer again: the box is taller than its upright edge,
/// and another line would take from its width.
const UPRIGHT_OVERHANG: f64 = 0.65;
const MOST_LINES: usize = 3;

/// What the author wrote, or else the coordinate's letter, unless the ticks speak for themselves.
pub fn title(settings: &AxisSettings, axis: usize, instance: &Instance) -> Option<Text> {
    match &settings.title {
        Some(title) => Some(title.text.clone()).filter(|text| !text.source.is_empty()),
        None if settings.dating != Dating::None || settings.has_names() => None,
        None => Some(instance.text(["$x$", "$y$", "$z$"][axis])),
    }
}

/// A title with the `note` of whatever its tick labels leave out.
pub fn with_note(title: Option<Text>, note: Option<&str>, instance: &Instance) -> Option<Text> {
    lettering::with_note(title, note, instance.shape.origin)
}

impl Letterer<'_> {
    /// Whether a title is a symbol or two, which reads best level.
    pub fn is_symbol(
        &self,
        part: PartId,
        text: &Text,
        model: &ModelBuilder,
    ) -> Result<bool, Fault> {
        let em = model.model().look(part).font_size;
        Ok(lettering::is_symbol(text, self.measure(part, text, model)?.size().x / em))
    }

    /// Sets a title off the middle of a ruler, past the `labels` of its ticks.
    pub fn add_title(
        &mut self,
        (part, text): (PartId, Text),
        ruler: &Ruler,
        labels: &[TurnedRect],
        model: &mut ModelBuilder,
    ) -> Result<(), Fault> {
        let along = Turn::Rising(ruler.to - ruler.from);
        let (text, turn) = match self.is_symbol(part, &text, model)? {
            true => (text, Turn::None),
            false => (self.in_lines(part, text, ruler, model)?, along),
        };
        let Some((mut title, bounds)) = self.pin((part, text), ruler.middle(), turn, model)? else {
            return Ok(());
        };
        let em = model.model().look(part).font_size;
        let line = [-CAP_HEIGHT, DESCENT].map(|ems| bounds.center().with_y(ems * em));
        let body = if turn == Turn::None { bounds } else { bounds.union(Rect::of(line)) };
        let reach = TurnedRect { half: body.size() / 2.0, ..title.ink }.reach(ruler.normal);
        let distance = self.far_side(labels, title.ink.center, ruler) + GAP * em + reach;
        title.shift(
            ruler.normal * distance + title.ink.axis.rotate(bounds.center() - body.center()),
        );
        self.add_outward(title, ruler.normal, LABEL_PIXELS, model);
        Ok(())
    }

    /// Sets the note of a flat axis at its far end: over an upright one, and under a level one's
    /// `labels`.
    pub fn add_note(
        &mut self,
        note: &str,
        ruler: &Ruler,
        labels: &[TurnedRect],
        model: &mut ModelBuilder,
    ) -> Result<(), Fault> {
        let is_upright = ruler.normal.x.abs() > ruler.normal.y.abs();
        let toward_end = if is_upright { Vec2::NEG_Y } else { Vec2::X };
        let is_forward =
            self.instance.on_canvas(ruler.from, ruler.to - ruler.from).dot(toward_end) > 0.0;
        let (end, text) = (if is_forward { ruler.to } else { ruler.from }, format!("${note}$"));
        let text = (self.tick_part, self.instance.text(&text));
        let Some((mut note, _)) = self.pin(text, end, Turn::None, model)? else { return Ok(()) };
        let (half, gap) = (note.ink.half, GAP * self.em);
        let below = self.far_side(labels, note.ink.center, ruler) + gap;
        let (shift, outward) = match is_upright {
            true => (Vec2::new(half.x, -half.y - gap), Vec2::NEG_Y),
            false => (Vec2::new(-half.x, half.y + below), Vec2::Y),
        };
        note.shift(shift);
        self.add_outward(note, outward, LABEL_PIXELS, model);
        Ok(())
    }

    /// How far the ticks and their `labels` reach from a `pixel` of the ruler.
    fn far_side(&self, labels: &[TurnedRect], pixel: Vec2, ruler: &Ruler) -> f64 {
        let reach =
            |ink: &TurnedRect| (ink.center - pixel).dot(ruler.normal) + ink.reach(ruler.normal);
        labels.iter().map(reach).fold(self.tick_length(), f64::max)
    }

    /// A title in as few lines as keep it near the length of its ruler, unless the author broke it.
    fn in_lines(
        &self,
        part: PartId,
        text: Text,
        ruler: &Ruler,
        model: &ModelBuilder,
    ) -> Result<Text, Fault> {
        let is_flat = self.instance.context.projection.camera.is_flat;
        let more = if is_flat { 0.0 } else { UPRIGHT_OVERHANG * ruler.normal.x.abs() };
        let (room, mut best) = ((OVERHANG + more) * self.length(ruler), text.clone());
        let mut width = self.measure(part, &text, model)?.size().x;
        let is_broken = text.source.contains('\n')
            || outside_maths(&text).any(|(at, _)| text.source[at..].starts_with(r"\n"));
        let spaces = if is_broken { Vec::new() } else { spaces(&text) };
        for lines in 2..=MOST_LINES.min(spaces.len() + 1) {
            if width <= room {
                break;
            }
            let shorter = Text { spoken: Some(text.as_typed()), ..broken(&text, &spaces, lines) };
            let narrower = self.measure(part, &shorter, model)?.size().x;
            if narrower < width {
                (best, width) = (shorter, narrower);
            }
        }
        Ok(best)
    }
}
