//! Shapes and kerns the text outside maths.

use std::sync::Arc;

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use unicode_width::UnicodeWidthChar;

use super::Block;
use super::fonts::{Face, Fonts};
use crate::base::geometry::Vec2;
use crate::drawing::UnsetRun;

/// Characters that one face sets in one direction.
struct Run {
    text: String,
    face: Option<Arc<Face>>,
    leftward: bool,
}

/// Adds `words` to the end of `line`.
pub fn set(words: &str, fonts: &Fonts, line: &mut Block) {
    for Run { text, face, .. } in runs(words, fonts) {
        if face.and_then(|face| shape(&text, &face, line)).is_none() {
            let (start, width) = (Vec2::new(line.width, 0.0), text.chars().map(room_for).sum());
            line.add_unset(UnsetRun { text, start, width, font_size: 1.0 });
            line.width += width;
        }
    }
}

/// The ems that a character is likely to take in a font that we cannot see.
fn room_for(letter: char) -> f64 {
    match letter.width() {
        _ if letter == ' ' => 0.3,
        Some(0) | None => 0.0,
        Some(1) => 0.6,
        Some(_) => 1.0,
    }
}

fn runs(words: &str, fonts: &Fonts) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (at, letter) in words.char_indices() {
        // A space between two words of one run stays in it, so that right-to-left words keep
        // their order.
        let spaced = letter == ' ' && runs.last().is_some_and(|run| run.leftward);
        let next = words[at..].chars().find(|&next| !(spaced && next == ' '));
        let deciding = next.filter(|&next| runs_leftward(next)).unwrap_or(letter);
        let (face, leftward) = (fonts.having(deciding), runs_leftward(deciding));
        let same_face =
            |run: &Run| run.face.as_ref().map(Arc::as_ptr) == face.as_ref().map(Arc::as_ptr);
        let is_mark = letter.width() == Some(0);
        match runs.last_mut() {
            Some(run) if same_face(run) && run.leftward == leftward => run.text.push(letter),
            Some(run) if is_mark && takes_mark(run, letter) => run.text.push(letter),
            _ => runs.push(Run { text: letter.into(), face, leftward }),
        }
    }
    runs
}

/// The shaper hides joiners and variation selectors, so a face need not have those.
fn takes_mark(run: &Run, mark: char) -> bool {
    matches!(mark, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        || run.face.as_ref().is_none_or(|face| face.glyph(mark).is_some())
}

/// Hebrew, Arabic and their neighbours, apart from the digits.
fn runs_leftward(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && !letter.is_numeric()
}

fn shape(text: &str, face: &Face, line: &mut Block) -> Option<()> {
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    buffer.guess_segment_properties();
    let font = ShaperFont::new(face.shaper()?).with_font_funcs(Some(face));
    harfrust::shape(&font, &mut buffer, ShapeOptions::new()).ok()?;
    let em = face.units_per_em();
    for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        let offset = Vec2::new(position.x_offset.into(), -f64::from(position.y_offset)) / em;
        line.add_glyph(face.outline(glyph.glyph_id.into()), Vec2::X * line.width + offset, 1.0);
        line.width += f64::from(position.x_advance) / em;
    }
    Some(())
}
