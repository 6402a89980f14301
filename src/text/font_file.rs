//! What a font file holds, and whether it can be used.

use std::sync::Arc;

use skrifa::attribute::Style;
use skrifa::raw::{FileRef, TableProvider};
use skrifa::string::StringId;
use skrifa::{Axis, FontRef, MetadataProvider, Tag};

use crate::base::Fault;
use crate::base::wording::abridged;
use crate::scene::FontFile;

/// On OpenType's scale of weights.
pub const REGULAR: f32 = 400.0;
pub const SEMIBOLD: f32 = 600.0;
pub const BOLD: f32 = 700.0;
pub const BLACK: f32 = 900.0;
/// Fonts older than OpenType's variations count weight in multiples of regular, so stay below this,
/// and their default is regular already.
const THIN: f32 = 100.0;
/// A collection is searched this far, which is past the 45 fonts of Noto Sans CJK.
const MOST_MEMBERS: u32 = 256;

/// One font of a file.
#[derive(Clone)]
pub struct Member {
    pub bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub index: u32,
}

impl Member {
    pub fn only(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { bytes: Arc::new(bytes), index: 0 }
    }

    /// The font that a `font` statement means.
    pub fn chosen(file: &FontFile) -> Result<Self, Fault> {
        let mut member = Self { index: file.index.unwrap_or(0), ..Self::only(file.bytes.clone()) };
        member.check()?;
        let Some(wanted) = file.weight else { return Ok(member) };
        let family = if file.index.is_some() { vec![member.clone()] } else { member.family() };
        let is_italic = member.is_italic();
        let miss = |it: &&Self| (it.weight_near(wanted) != wanted, it.is_italic() != is_italic);
        member = family.iter().min_by_key(miss).unwrap_or(&member).clone();
        if member.weight_axis().is_none() && member.weight_near(wanted) != wanted {
            let mut weights: Vec<_> =
                family.iter().map(|it| it.weight_near(wanted) as u32).collect();
            weights.sort_unstable();
            weights.dedup();
            let weights: Vec<_> = weights.iter().map(u32::to_string).collect();
            return Err(Fault::new(format!("this font has no weight {wanted}"))
                .hint(format!("it is not a variable font, and has only {}", weights.join(", "))));
        }
        Ok(member)
    }

    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.bytes).as_ref(), self.index).ok()
    }

    pub fn string(&self, id: StringId) -> Option<String> {
        Some(self.tables()?.localized_strings(id).english_or_first()?.to_string())
    }

    pub fn family_name(&self) -> Option<String> {
        (self.string(StringId::TYPOGRAPHIC_FAMILY_NAME))
            .or_else(|| self.string(StringId::FAMILY_NAME))
    }

    /// Itself, then the usable fonts of its family in the same file.
    pub fn family(&self) -> Vec<Self> {
        let name = self.family_name();
        let others = (0..self.count().min(MOST_MEMBERS)).filter(|&index| index != self.index);
        let others = others.map(|index| Self { index, ..self.clone() });
        let related = others.filter(|other| other.family_name() == name && other.check().is_ok());
        [self.clone()].into_iter().chain(related).collect()
    }

    pub fn axis(&self, tag: &[u8; 4]) -> Option<Axis> {
        self.tables()?.axes().get_by_tag(Tag::new(tag)).filter(|it| it.min_value() < it.max_value())
    }

    pub fn weight_axis(&self) -> Option<Axis> {
        self.axis(b"wght").filter(|axis| axis.max_value() >= THIN)
    }

    /// The weight that it can be set at that is nearest to `wanted`.
    pub fn weight_near(&self, wanted: f32) -> f32 {
        match self.weight_axis() {
            Some(axis) => wanted.clamp(axis.min_value(), axis.max_value()),
            None => self.tables().map_or(REGULAR, |font| font.attributes().weight.value()),
        }
    }

    pub fn is_italic(&self) -> bool {
        self.tables().is_some_and(|font| font.attributes().style != Style::Normal)
    }

    fn count(&self) -> u32 {
        match FileRef::new((*self.bytes).as_ref()) {
            Ok(FileRef::Collection(collection)) => collection.len(),
            Ok(FileRef::Font(_)) => 1,
            Err(_) => 0,
        }
    }

    fn check(&self) -> Result<(), Fault> {
        let bytes = (*self.bytes).as_ref();
        if bytes.starts_with(b"wOF") {
            return Err(Fault::new("this font is compressed for the web (WOFF)")
                .hint("use its .ttf or .otf file"));
        }
        if (1..=self.index).contains(&self.count()) {
            return Err(Fault::new(format!("this file has no font at index {}", self.index))
                .hint(self.contents()));
        }
        let font = self.tables().ok_or_else(|| {
            Fault::new("this file is not a font").hint("`font` takes a .ttf, .otf or .ttc file")
        })?;
        let tables = font.table_directory().table_records();
        let whole = tables
            .iter()
            .all(|at| u64::from(at.offset()) + u64::from(at.length()) <= bytes.len() as u64);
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
            return Err(
                Fault::new("this font has no outlines").hint("bitmap fonts cannot be drawn")
            );
        }
        Ok(())
    }

    fn contents(&self) -> String {
        let entry = |index| {
            let name = Self { index, ..self.clone() }.string(StringId::FULL_NAME);
            name.map_or(format!("{index}"), |name| {
                format!("{index} ({})", abridged(&name).escape_debug())
            })
        };
        let entries: Vec<_> = (0..self.count().min(MOST_MEMBERS)).map(entry).collect();
        format!("it has {}", entries.join(", "))
    }
}
