//! Chooses the faces that text and maths are set in.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::built_in::{FontSupply, SANS, SERIF};
use super::face::{Face, FaceStyle};
use super::font_file::{BLACK, BOLD, Member, REGULAR, SEMIBOLD};
use super::lock;
use crate::base::Fault;
use crate::scene::{Emphasis, Family, FontChoice};

/// The maths faces that lend their symbols to words.
const SYMBOL_FACES: [&str; 2] = ["Main-Regular", "AMS-Regular"];

/// Every face, each of which is read only when a label needs it.
pub struct Library {
    supply: FontSupply,
    family: Family,
    own: Vec<OwnFont>,
    /// For each emphasis, the scene's own faces and then the built-in ones.
    words: [OnceLock<Vec<Arc<Face>>>; 4],
    maths: Mutex<FxHashMap<String, Option<Arc<Face>>>>,
}

struct OwnFont {
    member: Member,
    weight: f32,
}

/// The faces for one emphasis.
#[derive(Clone, Copy)]
pub struct Fonts<'a> {
    pub library: &'a Library,
    pub emphasis: Emphasis,
}

impl Fonts<'_> {
    /// The first face that has all of a grapheme cluster.
    pub fn having(&self, cluster: &str) -> Option<Arc<Face>> {
        let bold = self.emphasis.bold.then_some("Main-Bold");
        let symbols = bold.into_iter().chain(SYMBOL_FACES).filter_map(|it| self.library.maths(it));
        let words = self.library.words(self.emphasis).iter().cloned();
        words.chain(symbols).find(|face| face.has(cluster))
    }
}

impl Library {
    pub fn new(choice: &FontChoice, supply: FontSupply) -> Result<Self, Fault> {
        let mut own = Vec::new();
        for file in &choice.files {
            let member = Member::chosen(file).map_err(|fault| fault.at(file.origin))?;
            own.push(OwnFont { member, weight: file.weight.unwrap_or(REGULAR) });
        }
        Ok(Self {
            supply,
            family: choice.family,
            own,
            words: Default::default(),
            maths: Mutex::default(),
        })
    }

    pub fn family(&self) -> Family {
        self.family
    }

    /// The built-in family's own face for an emphasis.
    pub fn built_in(&self, emphasis: Emphasis) -> Arc<Face> {
        self.words(emphasis)[self.own.len()].clone()
    }

    /// A KaTeX face, by RaTeX's name for it.
    pub fn maths(&self, name: &str) -> Option<Arc<Face>> {
        let mut faces = lock(&self.maths);
        if let Some(face) = faces.get(name) {
            return face.clone();
        }
        let bytes = (self.supply)(&format!("KaTeX_{name}.ttf"));
        let face = bytes.map(|bytes| Face::new(Member::only(bytes), FaceStyle::PLAIN));
        faces.insert(name.to_owned(), face.clone());
        face
    }

    fn words(&self, emphasis: Emphasis) -> &[Arc<Face>] {
        let slot = usize::from(emphasis.bold) + 2 * usize::from(emphasis.italic);
        self.words[slot].get_or_init(|| {
            let family = if self.family == Family::Sans { &SANS } else { &SERIF };
            // The regular serif has characters that the others lack.
            let rest = (self.family == Family::Sans || slot > 0).then_some(SERIF[0]);
            let built_in = [family[slot]].into_iter().chain(rest);
            let built_in = built_in.map(|file| (self.supply)(file).unwrap_or_default());
            let style = FaceStyle { weight: REGULAR, emphasis };
            let own = self.own.iter().map(|font| self.emphasised(font, emphasis));
            own.chain(built_in.map(|bytes| Face::new(Member::only(bytes), style))).collect()
        })
    }

    /// The best for `emphasis` of the fonts in the scene's files that are of one family with this.
    fn emphasised(&self, font: &OwnFont, emphasis: Emphasis) -> Arc<Face> {
        if emphasis == Emphasis::default() {
            return Face::new(font.member.clone(), FaceStyle { weight: font.weight, emphasis });
        }
        let weight = match font.member.weight_near(font.weight) {
            usual if !emphasis.bold => usual,
            usual if usual < SEMIBOLD => BOLD,
            _ => BLACK,
        };
        let name = font.member.family_name();
        let related =
            self.own.iter().filter(|it| name.is_some() && it.member.family_name() == name);
        let members = [font].into_iter().chain(related).flat_map(|it| it.member.family());
        let is_italic = emphasis.italic || font.member.is_italic();
        let miss = |member: &Member| {
            (member.is_italic() != is_italic, (member.weight_near(weight) - weight).abs() as u32)
        };
        let member = members.min_by_key(miss).unwrap_or_else(|| font.member.clone());
        Face::new(member, FaceStyle { weight, emphasis })
    }
}
