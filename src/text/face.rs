//! One font at one weight and slant: its glyphs, and how it is shaped.

use std::sync::{Arc, Mutex, OnceLock};

use harfrust::{Buffer, FontFuncs, GlyphExtents, ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{Location, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::font_file::{BOLD, Member, REGULAR, SEMIBOLD};
use super::lock;
use crate::base::geometry::{Path, Rect, Segment, Vec2};
use crate::drawing::{Glyph, Outline, Reading, Typeface};
use crate::scene::Emphasis;

/// In ems, more than a monospaced font's 0.6. An emoji font's space is as wide as its pictures.
const WIDEST_WORD_SPACE: f64 = 0.75;
/// A font with no bold has its strokes widened by this many ems each side, and one with no italic
/// leans by this many degrees, which is this slope. The built-in families differ about as much.
const THICKENING: Vec2 = Vec2::new(0.02, 0.01);
const SLANT_DEGREES: f32 = 12.0;
const SLANT: f64 = 0.21;

/// Bits of OpenType's `fsType`. Of the first three, the most lenient counts.
const RESTRICTED: u16 = 0x2;
const MAY_PRINT: u16 = 0x4;
const MAY_EDIT: u16 = 0x8;
const NO_SUBSETTING: u16 = 0x100;
const BITMAPS_ONLY: u16 = 0x200;
/// PostScript's limit is 127 bytes, which leaves room for what is added to a name.
const LONGEST_NAME: usize = 63;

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

/// How a font is to be set.
#[derive(Clone, Copy)]
pub struct FaceStyle {
    /// For a variable font, whose default may be its thinnest.
    pub weight: f32,
    /// Imitated if the font lacks it.
    pub emphasis: Emphasis,
}

impl FaceStyle {
    pub const PLAIN: Self = Self { weight: REGULAR, emphasis: Emphasis::NONE };
}

/// A font, with what has been read of it so far.
pub struct Face {
    member: Member,
    style: FaceStyle,
    instance: OnceLock<Instance>,
    shaper: OnceLock<Option<harfrust::Font>>,
    /// One for each script and direction met.
    plans: Mutex<Vec<Arc<ShapePlan>>>,
    glyphs: Mutex<FxHashMap<char, Option<GlyphId>>>,
    advances: Mutex<FxHashMap<GlyphId, f64>>,
    outlines: Mutex<FxHashMap<GlyphId, Arc<Outline>>>,
}

/// What a style comes to in a particular font.
struct Instance {
    /// Where it is on its variation axes; empty unless it is a variable font.
    location: Location,
    units_per_em: f64,
    imitated: Emphasis,
    /// `None` if the font may not be embedded.
    typeface: Option<Arc<Typeface>>,
}

impl Instance {
    fn new(member: &Member, FaceStyle { weight, emphasis }: FaceStyle) -> Self {
        let weight = member.weight_near(weight);
        let must_lean = emphasis.italic && !member.is_italic();
        let leanings =
            [(b"ital", 1.0), (b"slnt", -SLANT_DEGREES)].into_iter().filter(|_| must_lean);
        let leaning =
            leanings.filter_map(|(tag, value)| Some((member.axis(tag)?.tag(), value))).next();
        let settings =
            member.weight_axis().map(|axis| (axis.tag(), weight)).into_iter().chain(leaning);
        let imitated = Emphasis {
            bold: emphasis.bold && weight < SEMIBOLD,
            italic: must_lean && leaning.is_none(),
        };
        let font = member.tables();
        let font = font.as_ref();

        let name = member.string(StringId::POSTSCRIPT_NAME).unwrap_or_else(|| "Unnamed".into());
        let is_plain = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
        let mut name: String = name.chars().filter(is_plain).take(LONGEST_NAME).collect();
        name.extend(member.weight_axis().map(|_| format!("_{weight:.0}wght")));
        name.extend(imitated.bold.then_some("-Thickened"));
        name.extend(must_lean.then_some("-Slanted"));
        let permissions = font.and_then(|font| font.os2().ok()).map_or(0, |os2| os2.fs_type());
        let may_embed = permissions & (RESTRICTED | MAY_PRINT | MAY_EDIT) != RESTRICTED
            && permissions & (NO_SUBSETTING | BITMAPS_ONLY) == 0;
        let typeface = Typeface {
            name,
            copyright: member.string(StringId::COPYRIGHT_NOTICE).unwrap_or_default(),
            weight: if imitated.bold { BOLD } else { weight },
            is_italic: must_lean || member.is_italic(),
            permissions,
        };
        Self {
            location: font.map(|font| font.axes().location(settings)).unwrap_or_default(),
            units_per_em: font
                .and_then(|it| it.head().ok())
                .map_or(1.0, |it| it.units_per_em().into()),
            imitated,
            typeface: may_embed.then(|| Arc::new(typeface)),
        }
    }
}

impl Face {
    pub fn new(member: Member, style: FaceStyle) -> Arc<Self> {
        let (instance, shaper, plans, glyphs, advances, outlines) = Default::default();
        Arc::new(Self { member, style, instance, shaper, plans, glyphs, advances, outlines })
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        self.member.tables()
    }

    fn instance(&self) -> &Instance {
        self.instance.get_or_init(|| Instance::new(&self.member, self.style))
    }

    fn shaper(&self) -> Option<&harfrust::Font> {
        let at_location = || {
            let font = harfrust::Font::new(self.member.bytes.clone(), self.member.index)?;
            let coordinates = self.instance().location.coords().iter().copied();
            Some(font.instance_builder().normalized_coords(coordinates).build())
        };
        self.shaper.get_or_init(at_location).as_ref()
    }

    /// Turns a buffer's characters into glyphs. Its script and direction must be set.
    pub fn shape(&self, buffer: &mut Buffer) -> Option<()> {
        let (font, script, direction) = (self.shaper()?, buffer.script(), buffer.direction());
        let mut plans = lock(&self.plans);
        let known = plans.iter().find(|it| it.script() == script && it.direction() == direction);
        let plan = known.cloned().unwrap_or_else(|| {
            let plan = Arc::new(ShapePlan::new(font, direction, script, None, &[]));
            plans.push(plan.clone());
            plan
        });
        drop(plans);
        let font = ShaperFont::new(font).with_font_funcs(Some(self));
        harfrust::shape(&font, buffer, ShapeOptions::new().plan(Some(&plan))).ok()
    }

    /// What an imitated bold adds to each letter's advance, in ems.
    pub fn widening(&self) -> f64 {
        if self.instance().imitated.bold { 2.0 * THICKENING.x } else { 0.0 }
    }

    /// `None` if the font may not be embedded.
    pub fn reading(&self, text: impl IntoIterator<Item = char>, advance: f64) -> Option<Reading> {
        let typeface = self.instance().typeface.clone()?;
        Some(Reading { text: text.into_iter().collect(), advance, typeface })
    }

    /// One character, unshaped, if the font has it.
    pub fn character(&self, character: char, at: Vec2, scale: f64) -> Option<Glyph> {
        let glyph = self.glyph(character)?;
        let reading = self.reading([character], self.advance(glyph));
        Some(Glyph { outline: self.outline(glyph), at, scale, reading })
    }

    pub fn units_per_em(&self) -> f64 {
        self.instance().units_per_em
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

    /// In ems, without kerning.
    pub fn advance(&self, glyph: GlyphId) -> f64 {
        *lock(&self.advances).entry(glyph).or_insert_with(|| {
            let location = &self.instance().location;
            let units =
                |font: FontRef| font.glyph_metrics(Size::unscaled(), location).advance_width(glyph);
            f64::from(self.tables().and_then(units).unwrap_or(0.0)) / self.units_per_em()
        })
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
            let Instance { location, units_per_em, imitated, .. } = self.instance();
            let mut pen = GlyphPen { path: Path::default(), units_per_em: *units_per_em };
            let unhinted = (Size::unscaled(), location);
            self.tables()?.outline_glyphs().get(glyph)?.draw(unhinted, &mut pen).ok()?;
            let mut outline = Outline::of_path(&pen.path);
            if imitated.bold {
                outline = outline.thickened(THICKENING).mapped(|at| at + Vec2::X * THICKENING.x);
            }
            if imitated.italic {
                outline = outline.mapped(|at| at - Vec2::X * SLANT * at.y);
            }
            Some(outline)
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

/// Takes down a glyph as a font draws it, in its own units with y up.
struct GlyphPen {
    path: Path,
    units_per_em: f64,
}

impl GlyphPen {
    fn point(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x.into(), (-y).into()) / self.units_per_em
    }
}

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.segments.push(Segment::Move(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.segments.push(Segment::Line(self.point(x, y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.segments.push(Segment::Quad(self.point(cx, cy), self.point(x, y)));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        let (a, b) = (self.point(ax, ay), self.point(bx, by));
        self.path.segments.push(Segment::Cubic(a, b, self.point(x, y)));
    }

    fn close(&mut self) {
        self.path.segments.push(Segment::Close);
    }
}
