//! The faces that text and maths are set in.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock};

use harfrust::{FontFuncs, GlyphExtents, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use super::lock;
use super::outline::{Outline, Tracer};
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::scene::FontFile;

static LIBERTINUS: &[u8] = include_bytes!("libertinus/LibertinusSerif-Regular.otf");

/// The maths faces that lend their symbols to words.
const SYMBOL_FACES: [&str; 2] = ["Main-Regular", "AMS-Regular"];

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

    /// The first face that has this character.
    pub fn having(&self, letter: char) -> Option<Arc<Face>> {
        let symbols = SYMBOL_FACES.into_iter().filter_map(|name| self.maths(name));
        self.words.iter().cloned().chain(symbols).find(|face| face.glyph(letter).is_some())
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
    shaper: OnceLock<Option<harfrust::Font>>,
    glyphs: Mutex<FxHashMap<char, Option<GlyphId>>>,
    outlines: Mutex<FxHashMap<GlyphId, Arc<Outline>>>,
}

impl Face {
    fn new<B: AsRef<[u8]> + Send + Sync + 'static>(bytes: B) -> Arc<Self> {
        Arc::new(Self {
            bytes: Arc::new(bytes),
            shaper: OnceLock::new(),
            glyphs: Mutex::default(),
            outlines: Mutex::default(),
        })
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.bytes).as_ref(), 0).ok()
    }

    pub fn shaper(&self) -> Option<&harfrust::Font> {
        self.shaper.get_or_init(|| harfrust::Font::new(self.bytes.clone(), 0)).as_ref()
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

    /// Empty for a glyph that cannot be read.
    pub fn outline(&self, glyph: GlyphId) -> Arc<Outline> {
        let read = || {
            let mut tracer = Tracer::new(self.units_per_em());
            let unhinted = (Size::unscaled(), LocationRef::default());
            self.tables()?.outline_glyphs().get(glyph)?.draw(unhinted, &mut tracer).ok()?;
            Some(tracer.finish())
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
