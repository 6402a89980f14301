//! Shows a label's glyphs as text.

use pdf_writer::{Content, Name, Str, TextStr};
use unicode_bidi::{BidiClass, bidi_class};

use super::cff::UNITS_PER_EM;
use super::fonts::{Code, Fonts};
use super::{font_name, rounded};
use crate::base::geometry::{Path, TurnedRect, Vec2};
use crate::drawing::{Glyph, Label};

/// A label, divided into what can be text and what cannot.
pub struct Lettering<'a> {
    ink: TurnedRect,
    text: Vec<(&'a Glyph, Code)>,
    /// Rules, and the glyphs of fonts that may not be embedded.
    pub paths: Path,
}

impl<'a> Lettering<'a> {
    pub fn of(label: &'a Label, fonts: &mut Fonts) -> Self {
        let (ink, mut text, mut paths) = (label.ink(), Vec::new(), Path::default());
        for glyph in label.glyphs.iter() {
            match fonts.code(glyph) {
                Some(code) => text.push((glyph, code)),
                None => glyph.outline.write(glyph.at, glyph.scale, 0.0, &mut paths),
            }
        }
        paths.move_rigidly(|point| place(&ink, point));
        Self { ink, text, paths }
    }

    pub fn has_text(&self) -> bool {
        !self.text.is_empty()
    }

    pub fn show(&self, content: &mut Content) {
        let [cos, sin] = self.ink.axis.to_array().map(short);
        let continues = |(a, a_code): &(&Glyph, Code), (b, b_code): &(&Glyph, Code)| {
            (a_code.font, a.scale, a.at.y) == (b_code.font, b.scale, b.at.y)
        };
        let mut in_force = None;
        content.begin_text();
        let whole = self.as_a_whole();
        if let Some(text) = &whole {
            let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(text));
        }
        for run in self.text.chunk_by(continues) {
            let (first, Code { font, .. }) = run[0];
            if in_force.replace((font, first.scale)) != Some((font, first.scale)) {
                content.set_font(Name(font_name(font).as_bytes()), short(first.scale));
            }
            // The page has y down, and a font has it up.
            let (x, y) = rounded(place(&self.ink, first.at));
            content.set_text_matrix([cos, sin, sin, 0.0 - cos, x, y]);
            show_run(run, content);
        }
        if whole.is_some() {
            content.end_marked_content();
        }
        content.end_text();
    }

    /// The text of a label that runs aslant, which Poppler would otherwise read in scraps. Readers
    /// differ on the order of such a string if it runs from right to left, so that has none.
    fn as_a_whole(&self) -> Option<String> {
        if self.ink.is_square_on() {
            return None;
        }
        let (mut whole, mut previous) = (String::new(), f64::NEG_INFINITY);
        for (glyph, _) in &self.text {
            let starts_line =
                glyph.at.x < std::mem::replace(&mut previous, glyph.at.x) - glyph.scale / 2.0;
            whole.extend(starts_line.then_some(' '));
            whole.extend(glyph.reading.iter().flat_map(|reading| &reading.text));
        }
        whole
            .chars()
            .all(|c| !matches!(bidi_class(c), BidiClass::R | BidiClass::AL))
            .then_some(whole)
    }
}

fn place(ink: &TurnedRect, point: Vec2) -> Vec2 {
    ink.center + ink.axis.rotate(point)
}

/// Glyphs of one font and size on one baseline, kerned to the nearest thousandth of an em.
fn show_run(run: &[(&Glyph, Code)], content: &mut Content) {
    let mut operation = content.show_positioned();
    let mut items = operation.items();
    let (start, mut pen, mut string) = (run[0].0.at.x, 0.0, Vec::new());
    for &(glyph, code) in run {
        let wanted = (glyph.at.x - start) / glyph.scale * UNITS_PER_EM;
        // The widths were rounded, so a slip of less than one is let pass.
        let kern = (wanted - pen).trunc();
        if kern.abs() >= 1.0 {
            items.show(Str(&std::mem::take(&mut string))).adjust(-kern as f32);
            pen += kern;
        }
        string.extend(code.cid.to_be_bytes());
        pen += f64::from(code.width);
    }
    items.show(Str(&string));
}

/// To five decimals, which keeps the far end of a long line within a hundredth of a pixel.
fn short(number: f64) -> f32 {
    ((number * 1e5).round() / 1e5 + 0.0) as f32
}
