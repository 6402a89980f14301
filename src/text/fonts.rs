//! The faces that text and maths are set in.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock};

use harfrust::{FontFuncs, GlyphExtents, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{Location, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use super::lock;
use super::outline::{GlyphPen, Outline};
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::scene::FontFile;

static LIBERTINUS: &[u8] = include_bytes!("libertinus/LibertinusSerif-Regular.otf");

/// The maths faces that lend their symbols to words.
const SYMBOL_FACES: [&str; 2] = ["Main-Regular", "AMS-Regular"];

/// Regular, on OpenType's scale of weights. A variable font's default may be its thinnest.
const REGULAR_WEIGHT: f32 = 400.0;
/// Thin, on that scale. Fonts older than OpenType's variations count weight in multiples of regular,
/// so stay below this, and their default is regular already.
const THIN_WEIGHT: f32 = 100.0;

/// In ems, more than a monospaced font's 0.6. An emoji font's space is as wide as its pictures.
const WIDEST_WORD_SPACE: f64 = 0.75;

pub struct Fonts {
    /// The scene's own faces, then the built-in one.
    words: Vec<Arc<Face>>,
    maths: Mutex<FxHashMap<String, Option<Arc<Face>>>>,
}

impl Fonts {
    pub fn new(files: &[FontFile]) -> Result<Self, Fault> {
        let mut words = Vec::new();
        for file in files {
            check(&file.bytes).map_err(|fault| fault.at(file.origin))?;
            words.push(Face::new(file.bytes.clone()));
        }
        words.push(Face::new(LIBERTINUS));
        Ok(Self { words, maths: Mutex::default() })
    }

    /// The first face that has all of a grapheme cluster.
    pub fn having(&self, cluster: &str) -> Option<Arc<Face>> {
        let symbols = SYMBOL_FACES.into_iter().filter_map(|name| self.maths(name));
        self.words.iter().cloned().chain(symbols).find(|face| face.has(cluster))
    }

    /// A KaTeX face, by RaTeX's name for it.
    pub fn maths(&self, name: &str) -> Option<Arc<Face>> {
        let mut faces = lock(&self.maths);
        if let Some(face) = faces.get(name) {
            return face.clone();
        }
        let bytes = ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{name}.ttf"));
        let face = bytes.map(Face::new::<Cow<[u8]>>);
        faces.insert(name.to_owned(), face.clone());
        face
    }
}

/// Joiners, variation selectors, direction marks and the like. The shaper hides them, so a face
/// need not have them.
pub fn is_default_ignorable(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{180b}'..='\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// Whether a character is meant to have no ink, as are the empty Braille cell and Hangul's fillers.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || is_default_ignorable(character)
        || matches!(character, '\u{2800}' | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}')
}

fn check(bytes: &[u8]) -> Result<(), Fault> {
    if bytes.starts_with(b"wOF") {
        return Err(Fault::new("this font is compressed for the web (WOFF)")
            .hint("use its .ttf or .otf file"));
    }
    let font = FontRef::from_index(bytes, 0).map_err(|_| {
        Fault::new("this file is not a font").hint("`font` takes a .ttf, .otf or .ttc file")
    })?;
    let tables = font.table_directory().table_records();
    let whole = tables.iter().all(|at| at.offset() as usize + at.length() as usize <= bytes.len());
    let sized = font.head().is_ok_and(|head| head.units_per_em() > 0);
    if !(whole && sized && font.charmap().has_map()) {
        return Err(Fault::new("this font file is damaged or cut short"));
    }
    // skrifa would turn such components with the system's maths.
    if font.table_data(Tag::new(b"VARC")).is_some() {
        return Err(Fault::new("this font is built from variable components (VARC)")
            .hint("use a static version of it"));
    }
    if font.outline_glyphs().format().is_none() {
        return Err(Fault::new("this font has no outlines").hint("bitmap fonts cannot be drawn"));
    }
    Ok(())
}

/// A font file, with what has been read of it so far.
pub struct Face {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Where it is on its variation axes; empty unless it is a variable font.
    location: OnceLock<Location>,
    shaper: OnceLock<Option<harfrust::Font>>,
    glyphs: Mutex<FxHashMap<char, Option<GlyphId>>>,
    outlines: Mutex<FxHashMap<GlyphId, Arc<Outline>>>,
}

impl Face {
    fn new<B: AsRef<[u8]> + Send + Sync + 'static>(bytes: B) -> Arc<Self> {
        Arc::new(Self {
            bytes: Arc::new(bytes),
            location: OnceLock::new(),
            shaper: OnceLock::new(),
            glyphs: Mutex::default(),
            outlines: Mutex::default(),
        })
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.bytes).as_ref(), 0).ok()
    }

    fn location(&self) -> &Location {
        self.location.get_or_init(|| {
            let Some(axes) = self.tables().map(|font| font.axes()) else {
                return Location::default();
            };
            let weight = axes.get_by_tag(Tag::new(b"wght"));
            let weight = weight.filter(|axis| axis.max_value() >= THIN_WEIGHT);
            axes.location(weight.map(|axis| (axis.tag(), REGULAR_WEIGHT)))
        })
    }

    pub fn shaper(&self) -> Option<&harfrust::Font> {
        let at_location = || {
            let font = harfrust::Font::new(self.bytes.clone(), 0)?;
            let coordinates = self.location().coords().iter().copied();
            Some(font.instance_builder().normalized_coords(coordinates).build())
        };
        self.shaper.get_or_init(at_location).as_ref()
    }

    pub fn units_per_em(&self) -> f64 {
        let head = self.tables().and_then(|font| font.head().ok());
        head.map_or(1.0, |head| head.units_per_em().into())
    }

    pub fn glyph(&self, letter: char) -> Option<GlyphId> {
        *lock(&self.glyphs).entry(letter).or_insert_with(|| {
            self.tables()?.charmap().map(letter).filter(|&glyph| glyph != GlyphId::NOTDEF)
        })
    }

    /// Whether it can draw a grapheme cluster, either part by part or as one composed character.
    pub fn has(&self, cluster: &str) -> bool {
        let shown = || cluster.chars().filter(|&character| !is_default_ignorable(character));
        let composed = || {
            let mut parts = shown().map(u32::from);
            let base = parts.next()?;
            char::from_u32(parts.try_fold(base, harfrust::unicode::compose)?)
        };
        shown().all(|character| self.draws(character)) || composed().is_some_and(|c| self.draws(c))
    }

    /// A colour font lists its pictures, and the digits that its keycaps start with, but has no
    /// outlines for them. Nor is its space one to put between words.
    fn draws(&self, character: char) -> bool {
        self.glyph(character).is_some_and(|glyph| match character {
            ' ' | '\u{a0}' => self.advance(glyph) <= WIDEST_WORD_SPACE,
            _ => is_blank(character) || self.outline(glyph).has_ink(),
        })
    }

    /// In ems.
    fn advance(&self, glyph: GlyphId) -> f64 {
        let units = self.tables().and_then(|font| font.hmtx().ok()?.advance(glyph));
        f64::from(units.unwrap_or(0)) / self.units_per_em()
    }

    /// Whether a glyph is a colour picture with no outline to stand in for it.
    pub fn is_color_only(&self, glyph: GlyphId) -> bool {
        let is_picture = |font: FontRef| {
            font.color_glyphs().get(glyph).is_some()
                || font.svg().is_ok_and(|svg| svg.glyph_data(glyph).is_some())
        };
        !self.outline(glyph).has_ink() && self.tables().is_some_and(is_picture)
    }

    /// Empty for a glyph that cannot be read.
    pub fn outline(&self, glyph: GlyphId) -> Arc<Outline> {
        let read = || {
            let mut pen = GlyphPen::new(self.units_per_em());
            let unhinted = (Size::unscaled(), self.location());
            self.tables()?.outline_glyphs().get(glyph)?.draw(unhinted, &mut pen).ok()?;
            Some(pen.finish())
        };
        let mut outlines = lock(&self.outlines);
        let empty = || Outline::new(Vec::new());
        outlines.entry(glyph).or_insert_with(|| Arc::new(read().unwrap_or_else(empty))).clone()
    }
}

/// The shaper's own way to measure a glyph can call the system's maths.
impl FontFuncs for Face {
    fn glyph_extents(&self, _: &ShaperFont, glyph: GlyphId) -> Option<GlyphExtents> {
        let ink = self.outline(glyph).bounds();
        let ink = if ink.is_empty() { Rect::of([Vec2::ZERO]) } else { ink };
        // Font units, with y up.
        let [[x_bearing, y_bearing], [width, height]] = [ink.min, ink.size()]
            .map(|ems| [ems.x, -ems.y].map(|length| (length * self.units_per_em()).round() as i32));
        Some(GlyphExtents { x_bearing, y_bearing, width, height })
    }
}
