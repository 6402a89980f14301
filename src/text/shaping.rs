//! Shapes and kerns the text outside maths, and puts a line's words and formulas in order.

use std::sync::Arc;

use harfrust::{Buffer, Direction};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_bidi::{BidiClass, bidi_class};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::TextBox;
use super::face::{Face, is_default_ignorable};
use super::fonts::Fonts;
use super::runs::{self, OBJECT_REPLACEMENT, Run};
use crate::base::geometry::Vec2;
use crate::drawing::{Glyph, Outline, UnsetRun};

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

    pub fn set(mut self, fonts: Fonts) -> TextBox {
        let mut line = TextBox::default();
        for run in runs::in_visual_order(&self.text, fonts) {
            let set = self.formulas.remove(&run.range.start).or_else(|| shape(&self.text, &run));
            line.push(set.unwrap_or_else(|| leave_to_viewer(&self.text, &run)));
        }
        line
    }
}

pub fn set(words: &str, fonts: Fonts) -> TextBox {
    Line { text: words.into(), ..Line::default() }.set(fonts)
}

fn shape(line: &str, run: &Run) -> Option<TextBox> {
    let face = run.face.as_deref()?;
    let mut buffer = Buffer::new();
    let text = &line[run.range.clone()];
    buffer.push_str(text);
    // Arabic letters join across a change of font.
    buffer.set_pre_context(&line[..run.range.start]);
    buffer.set_post_context(&line[run.range.end..]);
    buffer.set_direction(match run.right_to_left {
        true => Direction::RightToLeft,
        false => Direction::LeftToRight,
    });
    buffer.guess_segment_properties();
    face.shape(&mut buffer)?;
    let glyphs = buffer.glyph_infos();
    let mut starts: Vec<_> = glyphs.iter().map(|glyph| glyph.cluster as usize).collect();
    starts.sort_unstable();
    let (mut set, em) = (TextBox::default(), face.units_per_em());
    let mut positions = buffer.glyph_positions().iter();
    for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
        let (mut parts, mut advance, left) = (Parts::new(), 0.0, set.width);
        for (glyph, position) in cluster.iter().zip(&mut positions) {
            let glyph = glyph.glyph_id.into();
            // Characters that have outlines may make a ligature that has none, as a flag's two do.
            if face.is_color_only(glyph) {
                return None;
            }
            let offset = Vec2::new(position.x_offset.into(), -f64::from(position.y_offset)) / em;
            parts.push((face.outline(glyph), Vec2::X * set.width + offset));
            if position.x_advance != 0 {
                set.width += f64::from(position.x_advance) / em + face.widening();
                advance += face.advance(glyph) + face.widening();
            }
        }
        let start = cluster[0].cluster as usize;
        let end = starts.get(starts.partition_point(|&other| other <= start));
        let characters = text.get(start..*end.unwrap_or(&text.len())).unwrap_or_default();
        let (outline, at) = as_one(parts, Vec2::X * left);
        let glyph = Glyph { outline, at, scale: 1.0, reading: None };
        add_cluster(&mut set, glyph, characters, advance, run.right_to_left, face);
    }
    Some(set)
}

type Parts = SmallVec<[(Arc<Outline>, Vec2); 2]>;

/// A letter and its marks are one glyph, so that it can stand for all of their characters.
fn as_one(mut parts: Parts, origin: Vec2) -> (Arc<Outline>, Vec2) {
    match parts[..] {
        [_] => parts.remove(0),
        _ => {
            let parts = parts.iter().map(|(outline, at)| (&**outline, *at - origin));
            (Arc::new(Outline::joined(parts)), origin)
        }
    }
}

fn add_cluster(
    set: &mut TextBox,
    glyph: Glyph,
    characters: &str,
    advance: f64,
    right_to_left: bool,
    face: &Face,
) {
    // Joiners change a word's spelling; the other invisible characters only steer the shaper.
    let is_spelling = |c: &char| !is_default_ignorable(*c) || matches!(c, '\u{200c}' | '\u{200d}');
    let characters = characters.chars().filter(is_spelling);
    let count = characters.clone().count();
    if count < 2 || !right_to_left {
        let reading = face.reading(characters, advance).filter(|_| count > 0);
        return set.add_glyph(Glyph { reading, ..glyph });
    }
    // Readers of PDF turn such text round, but differ on whether they do so within a glyph.
    let share = advance / count as f64;
    for (index, character) in characters.rev().enumerate() {
        let outline =
            if index == 0 { glyph.outline.clone() } else { Arc::new(Outline::new(Vec::new())) };
        let at = glyph.at + Vec2::X * share * index as f64;
        set.add_glyph(Glyph { outline, at, scale: 1.0, reading: face.reading([character], share) });
    }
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
