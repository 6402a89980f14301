//! Puts tick marks and their labels along axes, so that no two labels touch.

use std::f64::consts::FRAC_PI_4;

use super::graduation::{Graduation, Span, Tick};
use crate::base::Fault;
use crate::base::geometry::{Rect, TurnedRect, Vec2, Vec3};
use crate::drawing::Baseline;
use crate::layout::labels;
use crate::layout::lettering::{broken, spaces};
use crate::model::{Anchor, Course, Hint, Look, PartId};
use crate::scene::{Axes, AxisSettings, Placement, Text, Ticks, Turn};
use crate::shapes::{Instance, ModelBuilder};
use crate::text::Typesetter;

/// The size of tick labels beside that of titles.
const TICK_FONT_SCALE: f64 = 0.8;
/// In pixels: 7 pt, below which journals refuse lettering. Tick labels shrink no further.
const SMALLEST_TICK_FONT: f64 = 28.0 / 3.0;
/// In ems of the tick labels, as are the rest.
const TICK_LENGTH: f64 = 0.3125;
const MINOR_TICK_LENGTH: f64 = 0.18;
const LABEL_GAP: f64 = 0.25;
/// The least room between two labels. It allows for the final scale being a little smaller.
const CLEARANCE: f64 = 0.3;
/// Where two axes meet, their labels stay as they are whatever the scale, so need less.
const CORNER_CLEARANCE: f64 = 0.2;
const TITLE_CLEARANCE: f64 = 0.4;
/// Names, and the labels of automatic ticks, need more than that side by side.
const WORD_SPACE: f64 = 0.7;
/// Automatic ticks are no closer than this, or past `USUAL_PARTS` than twice this.
const TICK_SPACING: f64 = 2.03;
const USUAL_PARTS: f64 = 7.0;
/// A flat plot is read off more closely than one in space.
const USUAL_FLAT_PARTS: f64 = 8.5;
const MOST_PARTS: f64 = 12.0;
/// How far a label may step aside for one of another axis.
const SIDESTEP: f64 = 0.6;
/// The height of digits and capitals.
pub const CAP_HEIGHT: f64 = 0.66;
/// Ticks that point this nearly up or down have their labels in a row.
const IN_A_ROW: f64 = 0.9;

pub fn tick_font_size(font_size: f64) -> f64 {
    (font_size * TICK_FONT_SCALE).max(font_size.min(SMALLEST_TICK_FONT))
}

/// Those of these axes that are shown. Where labels meet, the first axis keeps its own, so names
/// go ahead of numbers.
pub fn lettering_order(axes: &Axes, usual: &[usize]) -> Vec<usize> {
    let mut shown = usual.to_vec();
    shown.retain(|&axis| !axes.each[axis].is_hidden());
    shown.sort_by_key(|&axis| !axes.each[axis].has_names());
    shown
}

/// A stretch of axis, and the side that its labels stand on.
pub struct Ruler {
    pub from: Vec3,
    pub to: Vec3,
    pub low: f64,
    pub high: f64,
    /// The unit direction on the canvas in which ticks point.
    pub outward: Vec2,
    /// The unit direction square to the ruler, on that side.
    pub normal: Vec2,
}

impl Ruler {
    pub fn at(&self, place: f64) -> Vec3 {
        self.from.lerp(self.to, (place - self.low) / (self.high - self.low))
    }

    pub fn middle(&self) -> Vec3 {
        self.from.midpoint(self.to)
    }
}

/// A label that stays where it is put, and its ink on the canvas.
pub struct Pinned {
    pub anchor: Anchor,
    pub ink: TurnedRect,
}

impl Pinned {
    pub fn shift(&mut self, by: Vec2) {
        *self.anchor.placement.offset.get_or_insert_default() += by;
        self.ink.center += by;
    }
}

/// How tick labels are set. Each needs less room along the axis than the one before.
#[derive(Clone, Copy)]
enum LabelLayout {
    Level,
    TwoLines,
    Slanted,
    Square,
}

pub struct Letterer<'a> {
    pub instance: &'a Instance<'a>,
    typesetter: &'a Typesetter,
    /// Draws tick marks and sets their labels.
    pub tick_part: PartId,
    /// Of tick labels.
    pub em: f64,
    taken: Vec<TurnedRect>,
}

impl<'a> Letterer<'a> {
    /// It keeps clear of the labels that the model already has in fixed places.
    pub fn new(
        instance: &'a Instance<'a>,
        typesetter: &'a Typesetter,
        look: &Look,
        model: &mut ModelBuilder,
    ) -> Result<Self, Fault> {
        let mut look = Look { font_size: tick_font_size(look.font_size), ..look.clone() };
        look.pen.iter_mut().for_each(|pen| pen.dash.clear());
        let taken = labels::fixed(model.model(), instance.context.projection, typesetter)?;
        let (em, tick_part) = (look.font_size, model.add_part(instance.shape, look));
        Ok(Self { instance, typesetter, tick_part, em, taken })
    }

    pub fn length(&self, ruler: &Ruler) -> f64 {
        self.instance.on_canvas(ruler.middle(), ruler.to - ruler.from).length()
    }

    pub fn tick_length(&self) -> f64 {
        TICK_LENGTH * self.em
    }

    /// From a ruler to its labels.
    pub fn label_distance(&self) -> f64 {
        (TICK_LENGTH + LABEL_GAP) * self.em
    }

    /// The ticks for a ruler. Automatic ones are as many as have room for their labels.
    pub fn graduate(
        &self,
        settings: &AxisSettings,
        default: &Ticks,
        ruler: &Ruler,
        model: &ModelBuilder,
    ) -> Result<Graduation, Fault> {
        let (ticks, pixels) = (settings.ticks.as_ref().unwrap_or(default), self.length(ruler));
        let (low, high, origin) = (ruler.low, ruler.high, self.instance.shape.origin);
        let span = Span { settings, ticks, low, high, pixels, origin };
        let spaces = pixels / (TICK_SPACING * self.em);
        let is_flat = self.instance.context.projection.camera.is_flat;
        let usual = if is_flat { USUAL_FLAT_PARTS } else { USUAL_PARTS };
        let mut parts = spaces.clamp(1.0, (spaces / 2.0).clamp(usual, MOST_PARTS));
        loop {
            let graduation = span.graduate(parts)?;
            if *ticks != Ticks::Auto || settings.has_names() || parts <= 1.0 {
                return Ok(graduation);
            }
            let labels = self.labels(graduation.ticks.iter(), ruler, LabelLayout::Level, model)?;
            if are_clear(&labels, Vec2::new(WORD_SPACE, CLEARANCE) * self.em) {
                return Ok(graduation);
            }
            parts /= 1.5;
        }
    }

    /// Adds marks that reach `inward` of their lengths across the ruler.
    pub fn add_marks(
        &self,
        graduation: &Graduation,
        ruler: &Ruler,
        inward: f64,
        model: &mut ModelBuilder,
    ) {
        let major = graduation.ticks.iter().map(|tick| (tick.place, TICK_LENGTH));
        for (place, ems) in major.chain(graduation.minor.iter().map(|&at| (at, MINOR_TICK_LENGTH)))
        {
            let position = ruler.at(place);
            let length = self.instance.in_world(position, ruler.outward * ems * self.em);
            let mark = vec![position - length * inward, position + length];
            model.add_wire(self.tick_part, mark, Course::Straight);
        }
    }

    /// Adds the labels that fit, and returns the boxes round them. Names are turned rather than
    /// left out, since unlike numbers they cannot be guessed from their neighbours.
    pub fn add_labels(
        &mut self,
        ticks: &[Tick],
        are_names: bool,
        ruler: &Ruler,
        model: &mut ModelBuilder,
    ) -> Result<Vec<TurnedRect>, Fault> {
        let layouts = match are_names {
            false => &[LabelLayout::Level][..],
            true if ruler.normal.y.abs() > IN_A_ROW => &[
                LabelLayout::Level,
                LabelLayout::TwoLines,
                LabelLayout::Slanted,
                LabelLayout::Square,
            ],
            true => &[LabelLayout::Level, LabelLayout::Square],
        };
        let zero = ticks.iter().position(|tick| tick.place >= 0.0).filter(|_| !are_names);
        let mut stride = 1;
        let labels = 'found: loop {
            for &layout in layouts {
                let some = ticks.iter().skip(zero.unwrap_or(0) % stride).step_by(stride);
                let labels = self.labels(some, ruler, layout, model)?;
                let space = if are_names { WORD_SPACE } else { CLEARANCE };
                if are_clear(&labels, Vec2::new(space, CLEARANCE) * self.em) {
                    break 'found labels;
                }
            }
            stride += 1 + stride / 10;
        };
        let first = self.taken.len();
        for label in labels {
            self.add_outward(label, ruler.normal, SIDESTEP * self.em, model);
        }
        Ok(self.taken[first..].to_vec())
    }

    /// Adds a label at the first free place in a direction, if there is one within `reach`.
    pub fn add_outward(
        &mut self,
        mut label: Pinned,
        direction: Vec2,
        reach: f64,
        model: &mut ModelBuilder,
    ) {
        let is_tick = label.anchor.part == self.tick_part;
        let clearance = self.em * if is_tick { CORNER_CLEARANCE } else { TITLE_CLEARANCE };
        let mut moved = 0.0;
        while moved <= reach {
            let room = label.ink.grown(clearance);
            if !self.taken.iter().any(|other| other.overlaps(&room)) {
                self.taken.push(label.ink);
                return model.add_anchors([label.anchor]);
            }
            let step = 1.0 + moved / 50.0;
            label.shift(direction * step);
            moved += step;
        }
    }

    /// The box round a text's ink, from the start of its first baseline.
    pub fn measure(&self, part: PartId, text: &Text, model: &ModelBuilder) -> Result<Rect, Fault> {
        let look = model.model().look(part);
        Ok(self.typesetter.set(text, look.font_size, look.text_style)?.bounds)
    }

    /// A text centred on a point, and its measure, unless it will not be shown.
    pub fn pin(
        &self,
        (part, text): (PartId, Text),
        position: Vec3,
        turn: Turn,
        model: &ModelBuilder,
    ) -> Result<Option<(Pinned, Rect)>, Fault> {
        let bounds = self.measure(part, &text, model)?;
        let pixel = self.instance.context.projection.pixel(position);
        let Some(center) = pixel.filter(|at| at.is_finite() && !bounds.is_empty()) else {
            return Ok(None);
        };
        let baseline = match turn {
            Turn::None | Turn::Sloped => Baseline::LEVEL,
            Turn::By(angle) => Baseline::at_angle(angle),
            Turn::Along(vector) => Baseline::along(self.instance.on_canvas(position, vector)),
            Turn::Rising(vector) => Baseline::rising(self.instance.on_canvas(position, vector)),
        };
        let placement = Placement { offset: Some(Vec2::ZERO), turn, ..Placement::default() };
        let anchor = Anchor { placement, ..anchor(part, text, position, Hint::Pinned) };
        let ink = TurnedRect { center, half: bounds.size() / 2.0, axis: baseline.direction() };
        Ok(Some((Pinned { anchor, ink }, bounds)))
    }

    fn labels<'t>(
        &self,
        ticks: impl Iterator<Item = &'t Tick>,
        ruler: &Ruler,
        layout: LabelLayout,
        model: &ModelBuilder,
    ) -> Result<Vec<Pinned>, Fault> {
        let turn = match layout {
            LabelLayout::Level | LabelLayout::TwoLines => Turn::None,
            LabelLayout::Slanted => Turn::By(FRAC_PI_4),
            LabelLayout::Square => {
                Turn::Along(self.instance.in_world(ruler.middle(), ruler.normal))
            }
        };
        let (mut labels, mut period) = (Vec::new(), "");
        for tick in ticks {
            let mut text = tick.label.clone();
            if std::mem::replace(&mut period, &tick.period) != tick.period {
                text.source = match &*text.source {
                    own if ruler.normal.y > IN_A_ROW && ruler.outward.y > IN_A_ROW => {
                        format!("{own}\n{period}")
                    }
                    "00:00" | "00:00:00" => period.into(),
                    own if own.contains(':') => format!("{period}, {own}"),
                    own => format!("{own} {period}"),
                }
                .into();
            }
            if let (LabelLayout::TwoLines, spaces @ [_, ..]) = (layout, &spaces(&text)[..]) {
                text = Text { spoken: Some(text.as_typed()), ..broken(&text, spaces, 2) };
            }
            labels.extend(self.pin((self.tick_part, text), ruler.at(tick.place), turn, model)?);
        }
        // Labels in a row share a baseline, so all reach as high and as low as any.
        let capitals = Rect::of([Vec2::ZERO, Vec2::NEG_Y * CAP_HEIGHT * self.em]);
        let row = labels.iter().fold(capitals, |row, (_, bounds)| row.union(*bounds));
        let placed = labels.into_iter().map(|(mut label, bounds)| {
            label.shift(self.beside_tick(&label.ink, bounds, row, ruler));
            label
        });
        Ok(placed.collect())
    }

    /// From the foot of a tick to the centre of its label, whose measure is `bounds`.
    fn beside_tick(&self, ink: &TurnedRect, bounds: Rect, row: Rect, ruler: &Ruler) -> Vec2 {
        let gap = self.label_distance();
        let is_one_line = bounds.max.y < CAP_HEIGHT * self.em;
        let middle = if is_one_line { -CAP_HEIGHT * self.em / 2.0 } else { bounds.center().y };
        // The side or the corner of the label that faces the tick is at its tip.
        let way = ink.resolve(ruler.outward + ruler.normal);
        let way = match ink.axis == Vec2::X {
            true => way / way.abs().max_element(),
            false => Vec2::new(way.x.signum(), 0.0),
        };
        let reach = if way.y > 0.0 { middle - row.min.y } else { row.max.y - middle };
        let own = Vec2::new(way.x * ink.half.x, way.y * reach + bounds.center().y - middle);
        let offset = ruler.outward * gap + ink.axis.rotate(own);
        let short = ink.reach(ruler.normal) + gap * ruler.outward.dot(ruler.normal)
            - offset.dot(ruler.normal);
        offset + ruler.normal * short.max(0.0)
    }
}

/// Whether each label is this clear of the next two, along its baseline and across it.
fn are_clear(labels: &[Pinned], clearance: Vec2) -> bool {
    labels.iter().enumerate().all(|(nth, label)| {
        let room = TurnedRect { half: label.ink.half + clearance, ..label.ink };
        !labels[nth + 1..].iter().take(2).any(|next| next.ink.overlaps(&room))
    })
}

pub fn anchor(part: PartId, text: Text, position: Vec3, hint: Hint) -> Anchor {
    Anchor { part, text, position, hint, placement: Placement::default(), follows_shape: false }
}
