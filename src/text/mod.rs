//! Sets labels, with their maths, as outlines.

mod built_in;
mod face;
mod font_file;
mod fonts;
mod markup;
mod maths;
mod phrases;
mod restyle;
mod runs;
mod shaping;

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

pub use self::built_in::{FontSupply, embedded_font};
use self::face::Face;
use self::fonts::{Fonts, Library};
use self::markup::Span;
use self::shaping::Line;
use crate::base::geometry::{Path, Rect, Vec2};
use crate::base::parallel::lock;
use crate::base::{Fault, limits};
use crate::drawing::{Baseline, Glyph, Label, Paint, UnsetRun};
use crate::scene::{Align, FontChoice, Macro, Text, TextStyle};

/// From one baseline to the next, in ems, as in TeX's 10 pt type on 12 pt.
const LINE_SPACING: f64 = 1.2;
/// The least room between the ink of two lines, in ems, so that tall formulas stay apart.
const LINE_CLEARANCE: f64 = 0.15;
/// How far the viewer's own glyphs are taken to reach above and below the baseline, in ems: the
/// top of an ideograph, and the foot of a Latin descender.
const UNSET_ASCENT: f64 = 0.88;
const UNSET_DESCENT: f64 = 0.22;

/// Holds the fonts, which load on first use. Shared between threads.
pub struct Typesetter {
    library: Library,
    cache: Mutex<FxHashMap<CacheKey, Arc<SetText>>>,
}

/// A label's source, its plain ranges, its macros, its style and the bits of its font size.
type CacheKey = (Arc<str>, Vec<Range<usize>>, Option<Arc<[Macro]>>, TextStyle, u64);

/// A label in pixels, y down, with its first baseline at y = 0 and its widest line starting at
/// x = 0.
pub struct SetText {
    pub outlines: Path,
    /// From the centre of `bounds`.
    glyphs: Arc<[Glyph]>,
    pub unset: Vec<UnsetRun>,
    /// The box round all of its ink; empty if it has none.
    pub bounds: Rect,
}

impl SetText {
    /// Level, opaque and where it was set. `text` is what it was set from.
    pub fn label(&self, text: &Text, paint: Paint) -> Label {
        Label {
            source: text.as_typed(),
            outlines: self.outlines.clone(),
            glyphs: self.glyphs.clone(),
            unset: self.unset.clone(),
            bounds: self.bounds,
            size: self.bounds.size().max(Vec2::ZERO),
            baseline: Baseline::LEVEL,
            paint,
            opacity: 1.0,
            halo: None,
            origin: text.origin,
        }
    }
}

impl Typesetter {
    pub fn new(fonts: &FontChoice, supply: FontSupply) -> Result<Self, Fault> {
        Ok(Self { library: Library::new(fonts, supply)?, cache: Mutex::default() })
    }

    pub fn set(
        &self,
        text: &Text,
        font_size: f64,
        style: TextStyle,
    ) -> Result<Arc<SetText>, Fault> {
        let Text { source, plain, macros, .. } = text;
        let key = (source.clone(), plain.clone(), macros.clone(), style, font_size.to_bits());
        if let Some(set) = lock(&self.cache).get(&key) {
            return Ok(set.clone());
        }
        let set = self.compose(text, style).and_then(|label| label.finish(font_size));
        let set = Arc::new(set.map_err(|fault| fault.at(text.origin))?);
        lock(&self.cache).insert(key, set.clone());
        Ok(set)
    }

    /// Stacks the lines.
    fn compose(&self, text: &Text, style: TextStyle) -> Result<TextBox, Fault> {
        if text.source.chars().nth(limits::LABEL_CHARACTERS).is_some() {
            return Err(Fault::new(format!(
                "this label is past the limit of {} characters",
                limits::LABEL_CHARACTERS
            )));
        }
        let fonts = Fonts { library: &self.library, emphasis: style.emphasis };
        let macros = text.macros.as_deref().unwrap_or_default();
        let (mut lines, mut segments) = (Vec::new(), 0);
        for spans in markup::lines(text) {
            let mut line = Line::default();
            // Macros let a short formula ask for any number of glyphs.
            let mut with_formulas = segments;
            for span in spans {
                match span {
                    Span::Words(words) => line.push_words(&words),
                    Span::Maths(formula) => {
                        let formula = maths::set(&formula, macros, fonts)?;
                        with_formulas += formula.segments;
                        check_segments(with_formulas)?;
                        line.push_formula(formula);
                    }
                }
            }
            let line = line.set(fonts);
            segments += line.segments;
            check_segments(segments)?;
            lines.push(line);
        }
        let width = lines.iter().map(|line| line.width).fold(0.0, f64::max);
        let mut label = TextBox::default();
        let mut baseline = 0.0;
        let indent = match style.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        for line in lines {
            baseline = f64::max(baseline, label.ink.max.y + LINE_CLEARANCE - line.ink.min.y);
            label.append(Vec2::new((width - line.width) * indent, baseline), 1.0, line);
            baseline += LINE_SPACING;
        }
        Ok(label)
    }
}

/// Refuses labels whose outlines have more segments than a figure may hold.
pub fn check_segments(segments: usize) -> Result<(), Fault> {
    match limits::LABEL_SEGMENTS {
        limit if segments > limit => {
            Err(Fault::new(format!("the labels are past the limit of {limit} outline segments")))
        }
        _ => Ok(()),
    }
}

/// Type being set, in ems, y down from a baseline.
#[derive(Clone)]
struct TextBox {
    glyphs: Vec<Glyph>,
    unset: Vec<UnsetRun>,
    /// The advance: where the next box starts.
    width: f64,
    ink: Rect,
    segments: usize,
}

impl Default for TextBox {
    fn default() -> Self {
        Self { glyphs: Vec::new(), unset: Vec::new(), width: 0.0, ink: Rect::EMPTY, segments: 0 }
    }
}

impl TextBox {
    /// One character, unshaped, with its origin at `at`.
    fn of_character(face: &Face, character: char, at: Vec2) -> Option<Self> {
        let glyph = face.character(character, at, 1.0)?;
        let mut set = Self { width: face.advance(face.glyph(character)?), ..Self::default() };
        set.add_glyph(glyph);
        Some(set)
    }

    fn add_glyph(&mut self, glyph: Glyph) {
        let Glyph { ref outline, at, scale, .. } = glyph;
        let Rect { min, max } = outline.bounds();
        let segments = outline.segment_count();
        if segments > 0 {
            self.ink = self.ink.including(at + min * scale).including(at + max * scale);
        }
        if segments > 0 || glyph.reading.is_some() {
            // Macros can repeat a space, so that counts towards the limit too.
            self.segments += segments.max(1);
            self.glyphs.push(glyph);
        }
    }

    fn add_unset(&mut self, run: UnsetRun) {
        let top_left = Vec2::new(0.0, -UNSET_ASCENT * run.font_size);
        let bottom_right = Vec2::new(run.width, UNSET_DESCENT * run.font_size);
        self.ink = self.ink.including(run.start + top_left).including(run.start + bottom_right);
        // Macros can repeat a phrase, so text counts towards the limit too.
        self.segments += run.text.len();
        self.unset.push(run);
    }

    /// Adds `other` at the right-hand end.
    fn push(&mut self, other: Self) {
        let start = Vec2::X * self.width;
        self.width += other.width;
        self.append(start, 1.0, other);
    }

    fn append(&mut self, shift: Vec2, by: f64, other: Self) {
        self.glyphs.reserve(other.glyphs.len());
        for glyph in other.glyphs {
            self.add_glyph(Glyph { at: shift + glyph.at * by, scale: glyph.scale * by, ..glyph });
        }
        for UnsetRun { text, start, width, font_size } in other.unset {
            let (start, width, font_size) = (shift + start * by, width * by, font_size * by);
            self.add_unset(UnsetRun { text, start, width, font_size });
        }
    }

    fn finish(self, font_size: f64) -> Result<SetText, Fault> {
        let mut pixels = Self::default();
        pixels.append(Vec2::ZERO, font_size, self);
        let allowed = Rect::of([Vec2::ZERO]).grown(limits::LABEL_PIXELS);
        let Self { mut glyphs, unset, ink, .. } = pixels;
        if !(ink.is_empty() || allowed.contains(ink.min) && allowed.contains(ink.max)) {
            return Err(Fault::new(format!(
                "this label is past the limit of {} pixels across",
                limits::LABEL_PIXELS
            )));
        }
        let mut outlines = Path::default();
        glyphs.retain(|_| !ink.is_empty());
        for glyph in &mut glyphs {
            glyph.outline.write(glyph.at, glyph.scale, font_size, &mut outlines);
            glyph.at -= ink.center();
        }
        Ok(SetText { outlines, glyphs: glyphs.into(), unset, bounds: ink })
    }
}
