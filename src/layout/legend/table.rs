//! The entries of a legend, set in columns.

use super::swatch::{Sample, SwatchKind, swatch};
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::base::limits::LEGEND_ENTRIES;
use crate::drawing::{Item, Label};
use crate::layout::lettering::{Letterer, body, item, shift};
use crate::model::Look;
use crate::scene::{Align, Interval, Scene, Text, TextStyle};

/// In ems: between a swatch and its text, between rows, and between columns.
const TEXT_GAP: f64 = 0.5;
const ROW_GAP: f64 = 0.3;
const COLUMN_GAP: f64 = 1.4;
/// A swatch is level with the middle of small letters, this many ems above the baseline.
const AXIS_HEIGHT: f64 = 0.27;
/// The ems of a line that a swatch and the rim round a legend take.
const BESIDE_TEXT: f64 = 3.5;

/// An entry's text, and the first shape of each kind of swatch that has it.
pub struct EntrySpec<'a> {
    pub text: &'a Text,
    pub samples: Vec<Sample<'a>>,
}

/// Adds the entries of a scene's shapes, in the order written.
pub fn gather<'a>(
    scene: &'a Scene,
    colors: Option<Interval>,
    specs: &mut Vec<EntrySpec<'a>>,
) -> Result<(), Fault> {
    let mut surplus = None;
    scene.each_shape(|shape| {
        let Some(text) = shape.style.legend.as_deref().filter(|it| !it.source.is_empty()) else {
            return;
        };
        let Some(swatch_kind) = SwatchKind::of(shape).filter(|_| surplus.is_none()) else { return };
        let sample = Sample { swatch_kind, shape, colors };
        match specs.iter().rposition(|entry| entry.text.source == text.source) {
            Some(known) => {
                let samples = &mut specs[known].samples;
                if let Err(at) =
                    samples.binary_search_by_key(&swatch_kind, |sample| sample.swatch_kind)
                {
                    samples.insert(at, sample);
                }
            }
            None if specs.len() == LEGEND_ENTRIES => surplus = Some(text.origin),
            None => specs.push(EntrySpec { text, samples: vec![sample] }),
        }
    });
    surplus.map_or(Ok(()), |origin| {
        let fault = Fault::limit("this is", format!("{} entries in a legend", LEGEND_ENTRIES));
        Err(fault.hint("for many values, use `value=` and a `colorbar`").at(origin))
    })
}

/// With its first baseline at y = 0, and its swatch and its text each starting at x = 0.
struct Entry {
    swatch: Vec<Item>,
    swatch_width: f64,
    label: Label,
    /// Its top and its bottom.
    reach: [f64; 2],
}

/// One frame's legend.
pub struct Table {
    title: Option<Label>,
    entries: Vec<Entry>,
    em: f64,
}

impl Table {
    /// Text is wrapped to keep one column within `width`.
    pub fn new(
        title: Option<&Text>,
        specs: &[EntrySpec],
        look: &Look,
        width: f64,
        letterer: &Letterer,
    ) -> Result<Self, Fault> {
        let em = look.font_size;
        let text_style = TextStyle { align: Align::Left, ..look.text_style };
        let flush_left = &Look { text_style, ..look.clone() };
        let entry = |EntrySpec { text, samples }: &EntrySpec| {
            let mut label = letterer.set(text, flush_left, width - BESIDE_TEXT * em)?;
            shift(&mut label, |ink| Vec2::new(-ink.min.x, 0.0));
            let swatch = swatch(samples, em, &letterer.palette).map_err(|it| it.at(text.origin))?;
            let marks = swatch.iter().map(|item| item.mark.bounds());
            let marks = marks.fold(Rect::of([Vec2::ZERO]), Rect::union);
            let whole = body(&label, em).union(marks.translated(Vec2::NEG_Y * AXIS_HEIGHT * em));
            let swatch_width = 2.0 * marks.max.x.max(-marks.min.x);
            Ok(Entry { swatch, swatch_width, label, reach: [whole.min.y, whole.max.y] })
        };
        let title = title.filter(|_| !specs.is_empty());
        Ok(Self {
            title: title.map(|title| letterer.set(title, look, width - em)).transpose()?,
            entries: specs.iter().map(entry).collect::<Result<_, Fault>>()?,
            em,
        })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Its size in so many `rows`. Calls `visit` with each entry, the middle of its swatch, and the
    /// left of its text, from the top left of the first.
    fn walk(&self, rows: usize, mut visit: impl FnMut(&Entry, Vec2, f64)) -> Vec2 {
        let Self { entries, em, .. } = self;
        let (mut middles, mut size) = (Vec::new(), Vec2::new(-COLUMN_GAP, -ROW_GAP) * em);
        for row in 0..rows.min(entries.len()) {
            let across = || entries.iter().skip(row).step_by(rows).map(|entry| entry.reach);
            let top = across().map(|reach| reach[0]).fold(0.0, f64::min);
            // On a whole pixel, where a line is crisp.
            let middle = (size.y + (ROW_GAP - AXIS_HEIGHT) * em - top).round();
            size.y = middle + AXIS_HEIGHT * em + across().map(|it| it[1]).fold(0.0, f64::max);
            middles.push(middle);
        }
        for column in entries.chunks(rows) {
            let half = column.iter().map(|entry| entry.swatch_width / 2.0).fold(0.0, f64::max);
            let middle = (size.x + COLUMN_GAP * em + half).round();
            let left = middle + half + TEXT_GAP * em;
            for (entry, &y) in column.iter().zip(&middles) {
                visit(entry, Vec2::new(middle, y), left);
                size.x = size.x.max(left + entry.label.size.x);
            }
        }
        size.max(Vec2::ZERO)
    }

    /// The box round the title, from the start of its first baseline, and how far it moves the entries:
    /// a single row runs on from it, and more stand beneath it.
    fn title_room(&self, rows: usize) -> Option<(Rect, Vec2)> {
        let room = body(self.title.as_ref()?, self.em);
        let is_inline = rows == 1 && self.len() > 1 && room.size().y < 1.5 * self.em;
        let push = match is_inline {
            true => Vec2::X * (room.size().x + COLUMN_GAP * self.em),
            false => Vec2::Y * (room.size().y + ROW_GAP * self.em),
        };
        Some((room, push.round()))
    }

    pub fn size(&self, rows: usize) -> Vec2 {
        let entries = self.walk(rows, |_, _, _| {});
        self.title_room(rows).map_or(entries, |(room, push)| (entries + push).max(room.size()))
    }

    /// Its marks, with its top left corner at the origin.
    pub fn items(&self, rows: usize) -> Vec<Item> {
        let title_room = self.title_room(rows);
        let push = title_room.map_or(Vec2::ZERO, |(_, push)| push);
        let (mut swatches, mut labels, mut first_baseline) = (Vec::new(), Vec::new(), None);
        self.walk(rows, |entry, middle, left| {
            for mut item in entry.swatch.iter().cloned() {
                item.mark.translate(middle + push);
                swatches.push(item);
            }
            let (mut label, baseline) = (entry.label.clone(), middle.y + AXIS_HEIGHT * self.em);
            shift(&mut label, |_| Vec2::new(left, baseline) + push);
            first_baseline.get_or_insert(baseline);
            labels.push(item(label));
        });
        let title = self.title.clone().zip(title_room).map(|(mut title, (room, _))| {
            let baseline = first_baseline.filter(|_| push.y == 0.0).unwrap_or(-room.min.y);
            let indent =
                if push.y == 0.0 { 0.0 } else { (self.size(rows).x - room.size().x) / 2.0 };
            shift(&mut title, |ink| Vec2::new(indent - ink.min.x, baseline));
            item(title)
        });
        swatches.into_iter().chain(title).chain(labels).collect()
    }
}
