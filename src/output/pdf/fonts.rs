//! Gathers the glyphs that a page shows, and embeds them.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Ref, Str};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{cff, compress};
use crate::base::geometry::{Rect, Vec2};
use crate::base::hash::stable_hash;
use crate::drawing::{Glyph, Reading, Typeface};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// CIDs have two bytes, and the first is for a missing glyph.
const MOST_GLYPHS: usize = 65_534;
/// A glyph may stand for 512 bytes of UTF-16.
const LONGEST_TEXT: usize = 128;
/// Viewers use these, in thousandths of an em, only to highlight a selection.
const ASCENT: f32 = 750.0;
const DESCENT: f32 = -250.0;
const CAP_HEIGHT: f32 = 680.0;
/// A stem's width for each unit of weight. It is required, but matters only if a font is missing.
const STEM_WIDTH: f32 = 0.2;

#[derive(Default)]
pub struct Fonts {
    subsets: Vec<Subset>,
    /// By the addresses of a glyph's outline and typeface, its text and its width.
    known: FxHashMap<(usize, usize, Text, i32), Option<Code>>,
}

type Text = SmallVec<[char; 4]>;

/// How a content stream shows a glyph.
#[derive(Clone, Copy)]
pub struct Code {
    pub font: usize,
    pub cid: u16,
    /// In thousandths of an em.
    pub width: i32,
}

struct Subset {
    typeface: Arc<Typeface>,
    /// One shape has two CIDs if it stands for two texts, as `K` and the kelvin sign may.
    cids: FxHashMap<Character, u16>,
    bounds: Rect,
}

#[derive(PartialEq, Eq, Hash)]
struct Character {
    charstring: Vec<u8>,
    text: Text,
    width: i32,
}

impl Fonts {
    /// `None` if the glyph must be drawn as a path.
    pub fn code(&mut self, glyph: &Glyph) -> Option<Code> {
        let reading = glyph.reading.as_ref()?;
        let [width, _] = cff::units(Vec2::X * reading.advance);
        let (outline, typeface) = (Arc::as_ptr(&glyph.outline), Arc::as_ptr(&reading.typeface));
        match self.known.entry((outline.addr(), typeface.addr(), reading.text.clone(), width)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => *place.insert(add(&mut self.subsets, glyph, reading, width)),
        }
    }

    /// Returns each font's object, in the order of their numbers.
    pub fn write(&self, pdf: &mut Pdf, next: &mut Ref) -> Vec<Ref> {
        self.subsets.iter().map(|subset| subset.write(pdf, next)).collect()
    }
}

fn add(subsets: &mut Vec<Subset>, glyph: &Glyph, reading: &Reading, width: i32) -> Option<Code> {
    let bounds = glyph.outline.bounds().including(Vec2::ZERO);
    let charstring = cff::charstring(&glyph.outline, width);
    let reach = bounds.min.abs().max(bounds.max).max_element().max(reading.advance.abs());
    if reach > cff::FARTHEST
        || charstring.len() > cff::LONGEST_CHARSTRING
        || reading.text.len() > LONGEST_TEXT
    {
        return None;
    }
    let takes_it = |it: &Subset| it.typeface == reading.typeface && it.cids.len() < MOST_GLYPHS;
    let font = subsets.iter().position(takes_it).unwrap_or_else(|| {
        let (typeface, cids) = (reading.typeface.clone(), FxHashMap::default());
        subsets.push(Subset { typeface, cids, bounds });
        subsets.len() - 1
    });
    let subset = &mut subsets[font];
    subset.bounds = subset.bounds.union(bounds);
    let next = subset.cids.len() as u16 + 1;
    let character = Character { charstring, text: reading.text.clone(), width };
    Some(Code { font, cid: *subset.cids.entry(character).or_insert(next), width })
}

impl Subset {
    fn write(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, descendant, descriptor, file, to_unicode] = [(); 5].map(|()| next.bump());
        let mut characters: Vec<_> = self.cids.iter().collect();
        characters.sort_unstable_by_key(|(_, cid)| **cid);
        let charstrings: Vec<_> = characters.iter().map(|(it, _)| &it.charstring[..]).collect();
        let name = format!("{}+{}", subset_tag(&charstrings), self.typeface.name);
        let ([left, top], [right, bottom]) =
            (cff::units(self.bounds.min), cff::units(self.bounds.max));
        let program = cff::font(&name, &self.typeface, [left, bottom, right, top], &charstrings);
        let name = Name(name.as_bytes());

        (pdf.type0_font(font).base_font(name).encoding_predefined(Name(b"Identity-H")))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        let mut glyphs = pdf.cid_font(descendant);
        glyphs.subtype(CidFontType::Type0).base_font(name).system_info(IDENTITY);
        glyphs.font_descriptor(descriptor);
        glyphs.widths().consecutive(1, characters.iter().map(|(it, _)| it.width as f32));
        glyphs.finish();

        let mut flags = FontFlags::SYMBOLIC;
        flags.set(FontFlags::ITALIC, self.typeface.is_italic);
        (pdf.font_descriptor(descriptor).name(name).flags(flags))
            .bbox(pdf_writer::Rect::new(left as f32, bottom as f32, right as f32, top as f32))
            .italic_angle(if self.typeface.is_italic { -12.0 } else { 0.0 })
            .ascent(ASCENT)
            .descent(DESCENT)
            .cap_height(CAP_HEIGHT)
            .stem_v((STEM_WIDTH * self.typeface.weight).round())
            .font_file3(file);
        (pdf.stream(file, &compress(&program)).filter(Filter::FlateDecode))
            .pair(Name(b"Subtype"), Name(b"CIDFontType0C"));

        let mut texts = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (character, &cid) in characters {
            texts.pair_with_multiple(cid, character.text.iter().copied());
        }
        pdf.stream(to_unicode, &compress(&texts.finish())).filter(Filter::FlateDecode);
        font
    }
}

/// Six capitals from the glyphs, by their hash, so that a document which includes several
/// figures does not take one subset for another.
fn subset_tag(charstrings: &[&[u8]]) -> String {
    let hash = stable_hash(charstrings.iter().copied().flatten());
    (0..6).map(|place| char::from(b'A' + (hash / 26u64.pow(place) % 26) as u8)).collect()
}
