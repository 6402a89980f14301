//! Sets labels, with their maths, as outlines.

mod fonts;
mod markup;
mod maths;
mod outline;
mod words;

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use self::fonts::Fonts;
use self::markup::Piece;
use self::outline::Outline;
use crate::base::geometry::{Path, Rect, Vec2};
use crate::base::{Fault, limits};
use crate::drawing::UnsetRun;
use crate::scene::{FontFile, Text};

/// From one baseline to the next, in ems.
const LINE_SPACING: f64 = 1.2;
/// The least room between the ink of two lines, in ems.
const LINE_CLEARANCE: f64 = 0.15;
/// How far the viewer's own glyphs are taken to reach above and below the baseline, in ems.
const UNSET_ASCENT: f64 = 0.88;
const UNSET_DESCENT: f64 = 0.22;

/// Holds the fonts, which load on first use. Shared between threads.
pub struct Typesetter {
    fonts: Fonts,
    done: Mutex<FxHashMap<Job, Arc<SetText>>>,
}

/// A label's source, its plain ranges and the bits of its font size.
type Job = (Arc<str>, Vec<Range<usize>>, u64);

/// A label in pixels, y down, with its first baseline at y = 0 and its widest line starting at
/// x = 0.
pub struct SetText {
    pub outlines: Path,
    pub unset: Vec<UnsetRun>,
    /// The box round all of its ink; empty if it has none.
    pub bounds: Rect,
}

impl Typesetter {
    pub fn new(fonts: &[FontFile]) -> Result<Self, Fault> {
        Ok(Self { fonts: Fonts::new(fonts)?, done: Mutex::default() })
    }

    pub fn set(&self, text: &Text, font_size: f64) -> Result<Arc<SetText>, Fault> {
        let job = (text.source.clone(), text.plain.clone(), font_size.to_bits());
        if let Some(set) = lock(&self.done).get(&job) {
            return Ok(set.clone());
        }
        let set = self.compose(text).and_then(|block| block.finish(font_size));
        let set = Arc::new(set.map_err(|fault| fault.at(text.origin))?);
        lock(&self.done).insert(job, set.clone());
        Ok(set)
    }

    /// Stacks the lines, centred on one another.
    fn compose(&self, text: &Text) -> Result<Block, Fault> {
        if text.source.chars().nth(limits::LABEL_CHARACTERS).is_some() {
            return Err(Fault::new(format!(
                "this label is past the limit of {} characters",
                limits::LABEL_CHARACTERS
            )));
        }
        let (mut lines, mut segments) = (Vec::new(), 0);
        for pieces in markup::lines(text) {
            let mut line = Block::default();
            for piece in pieces {
                match piece {
                    Piece::Words(words) => words::set(&words, &self.fonts, &mut line),
                    Piece::Maths(formula) => maths::set(&formula, &self.fonts, &mut line)?,
                }
                // Macros let a short label ask for any number of glyphs.
                check_segments(segments + line.segments)?;
            }
            segments += line.segments;
            lines.push(line);
        }
        let width = lines.iter().map(|line| line.width).fold(0.0, f64::max);
        let mut block = Block::default();
        let mut baseline = 0.0;
        for line in lines {
            baseline = f64::max(baseline, block.ink.max.y + LINE_CLEARANCE - line.ink.min.y);
            block.append(Vec2::new((width - line.width) / 2.0, baseline), 1.0, line);
            baseline += LINE_SPACING;
        }
        Ok(block)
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

/// The caches stay whole if a thread panics, since each change is one insertion.
fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Type being set, in ems, y down from a baseline.
struct Block {
    glyphs: Vec<Glyph>,
    unset: Vec<UnsetRun>,
    /// Where the next piece starts.
    width: f64,
    ink: Rect,
    segments: usize,
}

struct Glyph {
    outline: Arc<Outline>,
    at: Vec2,
    scale: f64,
}

impl Default for Block {
    fn default() -> Self {
        Self { glyphs: Vec::new(), unset: Vec::new(), width: 0.0, ink: Rect::EMPTY, segments: 0 }
    }
}

impl Block {
    fn add_glyph(&mut self, outline: Arc<Outline>, at: Vec2, scale: f64) {
        let Rect { min, max } = outline.bounds();
        if outline.segment_count() > 0 {
            self.ink = self.ink.including(at + min * scale).including(at + max * scale);
            self.segments += outline.segment_count();
            self.glyphs.push(Glyph { outline, at, scale });
        }
    }

    fn add_unset(&mut self, run: UnsetRun) {
        let top_left = Vec2::new(0.0, -UNSET_ASCENT * run.font_size);
        let bottom_right = Vec2::new(run.width, UNSET_DESCENT * run.font_size);
        self.ink = self.ink.including(run.start + top_left).including(run.start + bottom_right);
        self.unset.push(run);
    }

    fn append(&mut self, shift: Vec2, by: f64, other: Self) {
        for Glyph { outline, at, scale } in other.glyphs {
            self.add_glyph(outline, shift + at * by, scale * by);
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
        let Self { glyphs, unset, ink, .. } = pixels;
        if !(ink.is_empty() || allowed.contains(ink.min) && allowed.contains(ink.max)) {
            return Err(Fault::new(format!(
                "this label is past the limit of {} pixels across",
                limits::LABEL_PIXELS
            )));
        }
        let mut outlines = Path::default();
        for Glyph { outline, at, scale } in glyphs {
            outline.write(at, scale, font_size, &mut outlines);
        }
        Ok(SetText { outlines, unset, bounds: ink })
    }
}
