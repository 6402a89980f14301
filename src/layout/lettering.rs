//! Sets the text of keys, headings and captions.

use super::surround::{Align, Edge, Piece, Surround};
use crate::base::geometry::{Rect, Vec2};
use crate::base::{Fault, Origin};
use crate::drawing::{Item, Label, Mark, Paint, Palette};
use crate::model::Look;
use crate::scene::{Caption, Style, Text};
use crate::text::Typesetter;

/// In ems: how far a line of type reaches above and below its baseline, whatever its letters, and
/// the step to the next.
const ASCENT: f64 = 0.74;
const DESCENT: f64 = 0.22;
const LINE_SPACING: f64 = 1.2;
/// In ems, between a heading or a caption and its picture.
const TITLE_GAP: f64 = 0.6;
/// Room for the likes of f(x).
const WIDEST_SYMBOL: f64 = 2.1;
/// This many letters together, outside maths, are a word.
const SHORTEST_WORD: usize = 3;
/// Words differ in width, so wrapped text may need this many lines more than its length suggests.
const SPARE_LINES: usize = 5;

#[derive(Clone, Copy)]
pub struct Letterer<'a> {
    pub typesetter: &'a Typesetter,
    pub palette: Palette,
}

impl Letterer<'_> {
    pub fn look(&self, style: &Style) -> Look {
        Look::of_line(style, &self.palette)
    }

    /// With its first baseline at y = 0, in lines of even length that fit `width` if any can.
    pub fn set(&self, text: &Text, look: &Look, width: f64) -> Result<Label, Fault> {
        let paint = self.palette.ink;
        let set = |text: &Text| {
            let set = self.typesetter.set(text, look.font_size, look.text_style)?;
            Ok::<_, Fault>(set.label(text, paint))
        };
        let mut label = set(text)?;
        if label.size.x > width {
            let spaces = spaces(text);
            let least = ((label.size.x / width.max(1.0)).ceil() as usize).min(spaces.len() + 1);
            for lines in (least..=spaces.len() + 1).take(SPARE_LINES) {
                label = Label { source: label.source, ..set(&broken(text, &spaces, lines))? };
                if label.size.x <= width {
                    break;
                }
            }
        }
        Ok(label)
    }

    /// A picture's heading and caption in each frame, at most `width` wide.
    pub fn titles<'c>(
        &self,
        headings: impl Iterator<Item = Option<&'c Caption>>,
        captions: impl Iterator<Item = Option<&'c Caption>>,
        width: f64,
    ) -> Result<Surround, Fault> {
        let mut titles = Surround::default();
        titles.add(self.title(headings, Edge::Top, width)?);
        titles.add(self.title(captions, Edge::Bottom, width)?);
        Ok(titles)
    }

    fn title<'c>(
        &self,
        frames: impl Iterator<Item = Option<&'c Caption>>,
        edge: Edge,
        width: f64,
    ) -> Result<Piece, Fault> {
        let mut piece = Piece::new(Vec::new(), edge, 0.0, Align::Middle);
        for caption in frames {
            piece.frames.push(Vec::new());
            let Some(Caption { text, style }) = caption else { continue };
            let look = self.look(style);
            let mut label = self.set(text, &look, width)?;
            if label.bounds.is_empty() {
                continue;
            }
            label.paint = look.label_color.map_or(label.paint, Paint::fixed);
            shift(&mut label, |ink| Vec2::new(-ink.center().x, 0.0));
            piece.bounds = piece.bounds.union(body(&label, look.font_size));
            piece.gap = piece.gap.max(TITLE_GAP * look.font_size);
            piece.frames.last_mut().into_iter().for_each(|items| items.push(item(label.clone())));
        }
        Ok(piece)
    }
}

/// The box round a label's whole lines, so that neighbours share a baseline. The first is at y = 0.
pub fn body(label: &Label, em: f64) -> Rect {
    let step = LINE_SPACING * em;
    let last_baseline = (label.bounds.max.y / step).round().max(0.0) * step;
    let x = if label.bounds.is_empty() { 0.0 } else { label.bounds.min.x };
    let ends = [-ASCENT * em, last_baseline.min(label.bounds.max.y).max(0.0) + DESCENT * em];
    label.bounds.union(Rect::of(ends.map(|y| Vec2::new(x, y))))
}

/// Moves a label by what `by` makes of its ink, in whole tenths of a pixel to keep numbers short.
pub fn shift(label: &mut Label, by: impl FnOnce(Rect) -> Vec2) {
    if !label.bounds.is_empty() {
        label.translate((by(label.bounds) * 10.0).round() / 10.0);
    }
}

pub fn item(label: Label) -> Item {
    Item { mark: Mark::Label(label.into()), group: None }
}

/// Whether a title this many ems wide is a symbol or two, which reads best level.
pub fn is_symbol(text: &Text, width: f64) -> bool {
    let letters = outside_maths(text).map(|(_, it)| it).collect::<String>();
    let mut words = letters.split(|it: char| !it.is_alphabetic());
    width <= WIDEST_SYMBOL && !words.any(|word| word.chars().count() >= SHORTEST_WORD)
}

/// A title with the `note` of whatever its tick labels leave out.
pub fn with_note(title: Option<Text>, note: Option<&str>, origin: Origin) -> Option<Text> {
    match (title, note) {
        (Some(text), Some(note)) => {
            Some(Text { source: format!("{} (${note}$)", text.source).into(), ..text })
        }
        (None, Some(note)) => Some(Text::new(format!("${note}$"), origin)),
        (title, None) => title,
    }
}

/// Each character that is not between dollars, after its place.
pub fn outside_maths(text: &Text) -> impl Iterator<Item = (usize, char)> {
    let (mut in_maths, mut previous) = (false, ' ');
    text.source.char_indices().filter(move |&(at, character)| {
        let is_markup = || !text.plain.iter().any(|plain| plain.contains(&at));
        in_maths ^= character == '$' && !matches!(previous, '\\' | '$') && is_markup();
        previous = character;
        !in_maths
    })
}

/// The bytes where a line may break: the spaces outside maths.
pub fn spaces(text: &Text) -> Vec<usize> {
    outside_maths(text).filter(|&(_, character)| character == ' ').map(|(at, _)| at).collect()
}

/// The text with the `spaces` nearest to an even division into `lines` turned into breaks.
pub fn broken(text: &Text, spaces: &[usize], lines: usize) -> Text {
    let (mut source, mut rest) = (text.source.to_string(), spaces);
    let mut start = 0;
    for left in (2..=lines).rev() {
        let ideal = start + (source.len() - start) / left;
        let choices = rest[..=rest.len() + 1 - left].iter().enumerate();
        let Some((nth, &at)) = choices.min_by_key(|(_, at)| at.abs_diff(ideal)) else { break };
        source.replace_range(at..=at, "\n");
        (start, rest) = (at + 1, &rest[nth + 1..]);
    }
    Text { source: source.into(), ..text.clone() }
}
