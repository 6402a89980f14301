//! Shapes and kerns the text outside maths, and puts a line's words and formulas in order.

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use rustc_hash::FxHashMap;
use unicode_bidi::{BidiClass, bidi_class};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::TextBox;
use super::fonts::{Fonts, is_default_ignorable};
use super::runs::{self, OBJECT_REPLACEMENT, Run};
use crate::base::geometry::Vec2;
use crate::drawing::UnsetRun;

/// The ems kept for characters that the viewer draws: a little more than a serif font's usual space
/// and letter, so that neighbours do not touch, and the square of an ideograph.
const SPACE_ROOM: f64 = 0.3;
const NARROW_ROOM: f64 = 0.6;
const WIDE_ROOM: f64 = 1.0;

const RIGHT_TO_LEFT_MARK: &str = "\u{200f}";

/// One line of a label, in the order written.
#[derive(Default)]
pub struct Line {
    text: String,
    /// By the byte of `text` where each stands.
    formulas: FxHashMap<usize, TextBox>,
}

impl Line {
    pub fn push_words(&mut self, words: &str) {
        self.text += words;
    }

    pub fn push_formula(&mut self, formula: TextBox) {
        self.formulas.insert(self.text.len(), formula);
        self.text.push(OBJECT_REPLACEMENT);
    }

    pub fn set(mut self, fonts: &Fonts) -> TextBox {
        let mut line = TextBox::default();
        for run in runs::in_visual_order(&self.text, fonts) {
            let set = self.formulas.remove(&run.range.start).or_else(|| shape(&self.text, &run));
            line.push(set.unwrap_or_else(|| leave_to_viewer(&self.text, &run)));
        }
        line
    }
}

pub fn set(words: &str, fonts: &Fonts) -> TextBox {
    Line { text: words.into(), ..Line::default() }.set(fonts)
}

fn shape(line: &str, run: &Run) -> Option<TextBox> {
    let face = run.face.as_deref()?;
    let mut buffer = Buffer::new();
    buffer.push_str(&line[run.range.clone()]);
    // Arabic letters join across a change of font.
    buffer.set_pre_context(&line[..run.range.start]);
    buffer.set_post_context(&line[run.range.end..]);
    buffer.set_direction(match run.right_to_left {
        true => Direction::RightToLeft,
        false => Direction::LeftToRight,
    });
    buffer.guess_segment_properties();
    let font = ShaperFont::new(face.shaper()?).with_font_funcs(Some(face));
    harfrust::shape(&font, &mut buffer, ShapeOptions::new()).ok()?;
    let (mut set, em) = (TextBox::default(), face.units_per_em());
    for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        let glyph = glyph.glyph_id.into();
        // Characters that have outlines may make a ligature that has none, as a flag's two do.
        if face.is_color_only(glyph) {
            return None;
        }
        let offset = Vec2::new(position.x_offset.into(), -f64::from(position.y_offset)) / em;
        set.add_glyph(face.outline(glyph), Vec2::X * set.width + offset, 1.0);
        set.width += f64::from(position.x_advance) / em;
    }
    Some(set)
}

fn leave_to_viewer(line: &str, run: &Run) -> TextBox {
    let text = &line[run.range.clone()];
    let width = text.graphemes(true).map(room_for).sum();
    // The viewer sees the run alone, so would put punctuation at its ends on the wrong side.
    let mark = |end: Option<char>| match end.map(bidi_class) {
        Some(BidiClass::R | BidiClass::AL) => "",
        _ if run.right_to_left => RIGHT_TO_LEFT_MARK,
        _ => "",
    };
    let text = [mark(text.chars().next()), text, mark(text.chars().next_back())].concat();
    let mut set = TextBox { width, ..TextBox::default() };
    set.add_unset(UnsetRun { text, start: Vec2::ZERO, width, font_size: 1.0 });
    set
}

fn room_for(cluster: &str) -> f64 {
    match cluster.width() {
        _ if cluster == " " => SPACE_ROOM,
        _ if cluster.chars().all(is_default_ignorable) => 0.0,
        0 => 0.0,
        1 => NARROW_ROOM,
        // An Indic syllable is one cluster of several letters.
        columns => WIDE_ROOM * columns as f64 / 2.0,
    }
}
