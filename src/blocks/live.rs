//! What a reader's browser needs to draw a figure again: its scene, its files and its sliders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, json};

use super::block::Block;
use super::failure::Mistake;
use super::lets::top_level_lets;
use super::module::VERSION;
use super::slider::Slider;
use crate::Compiler;
use crate::base::parallel::lock;
use crate::import::files::{FileError, Files};
use crate::language::source::Source;

/// What the scene is called in the browser, which learns no path of the author's.
const NAME: &str = "figure.scene";
/// Every reader downloads a figure's scene and files with the page, whether or not they turn it.
const MOST_BYTES: usize = 16 << 20;
/// A slider that chooses among files is tried at each of its steps, if it has no more than this.
const MOST_STEPS_TRIED: f64 = 1000.0;
/// So is one with no more than this, which is likely to switch between cases.
const FEW_STEPS: f64 = 32.0;

/// A figure that can be turned, or has sliders.
pub struct Live {
    /// The line of the block's first option that asks for it.
    pub line: isize,
    pub turns: bool,
    pub sliders: Vec<Slider>,
    /// By the paths that the scene asks for when it is at `NAME`.
    files: BTreeMap<PathBuf, Vec<u8>>,
}

/// Runs a scene as the browser will, and keeps each file that it reads.
pub struct DryRun<'a> {
    source: &'a str,
    /// Where the scene really is.
    folder: &'a Path,
    files: &'a dyn Files,
    read: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
}

impl Files for DryRun<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let bytes = self.files.read(&self.folder.join(path), limit)?;
        let mut read = lock(&self.read);
        read.entry(path.into()).or_insert_with(|| bytes.clone());
        Ok(bytes)
    }
}

impl<'a> DryRun<'a> {
    pub fn new(source: &'a str, folder: &'a Path, files: &'a dyn Files) -> Self {
        Self { source, folder, files, read: Mutex::default() }
    }

    /// Checks the block's sliders, and gathers the files that any of their values needs.
    pub fn run(
        self,
        block: &Block,
        turns: bool,
        warnings: &mut Vec<Mistake>,
    ) -> Result<Option<Live>, Mistake> {
        let lines = block.sliders.iter().map(|slider| slider.line);
        let Some(line) = lines.chain(block.turn.filter(|_| turns)).min() else { return Ok(None) };
        let lets = top_level_lets(Source::new(NAME, self.source), &self)
            .map_err(|error| Mistake::new(line, &error.diagnostics()[0].message, ""))?;
        let mut sliders = Vec::new();
        for stated in &block.sliders {
            let mut slider = stated.bind(&lets)?;
            warnings.extend(self.try_out(&mut slider)?);
            sliders.push(slider);
        }
        let files = self.read.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Some(Live { line, turns, sliders, files }))
    }

    /// A slider that fails at both ends is a mistake. One end is often a radius of zero, and earns
    /// only the warning that this returns.
    fn try_out(&self, slider: &mut Slider) -> Result<Option<Mistake>, Mistake> {
        let files_before = self.files_read();
        let ends = [0.0, slider.steps()].map(|steps| self.try_at(slider, steps).err());
        let warning = match ends {
            [Some(mistake), Some(_)] => return Err(mistake),
            [first, last] => first.or(last),
        };
        let is_whole = [slider.min, slider.max, slider.value].iter().all(|it| it.fract() == 0.0);
        let may_be_count = is_whole && !slider.has_own_step && slider.step < 1.0;
        if may_be_count
            && [1.0, slider.steps() - 1.0].iter().all(|&it| self.try_at(slider, it).is_err())
        {
            slider.step = 1.0;
        }
        if self.files_read() > files_before || slider.steps() <= FEW_STEPS {
            if slider.steps() > MOST_STEPS_TRIED {
                let message =
                    format!("this slider chooses files, and has over {MOST_STEPS_TRIED} steps");
                return Err(Mistake::new(slider.line, message, "give it a larger `step`"));
            }
            let between = 1..slider.steps() as u32;
            let failures: Vec<_> =
                between.filter_map(|it| self.try_at(slider, it.into()).err()).collect();
            return Ok(warning.or(failures.into_iter().next()));
        }
        Ok(warning)
    }

    fn try_at(&self, slider: &Slider, steps: f64) -> Result<(), Mistake> {
        let (name, value) = (&slider.name, slider.at(steps));
        let compiler = Compiler::new().files(self).define(name, &value);
        compiler.evaluate(Source::new(NAME, self.source)).map(drop).map_err(|error| {
            let cause = &error.diagnostics()[0].message;
            let message = format!("the scene fails when `{name}` is {value}: {cause}");
            Mistake::new(slider.line, message, "narrow the slider's range")
        })
    }

    fn files_read(&self) -> usize {
        lock(&self.read).len()
    }
}

impl Live {
    /// All that is published beside the still figure, as JSON with no control characters.
    pub fn json(&self, source: &str, alt: &str) -> Result<String, Mistake> {
        if let Some(path) = self.files.keys().find(|path| path.has_root()) {
            let message = format!("this figure would publish the path {}", path.display());
            return Err(Mistake::new(self.line, message, "name the file by a relative path"));
        }
        if source.len() + self.files.values().map(Vec::len).sum::<usize>() > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            let message =
                format!("this figure's scene and files are past the limit of {limit} MiB");
            let hint = "the page would have to hold them; remove `:turn:` and `:slider:`";
            return Err(Mistake::new(self.line, message, hint));
        }
        let files: Map<_, _> = (self.files.iter())
            .map(|(path, bytes)| (with_slashes(path), BASE64_STANDARD.encode(bytes).into()))
            .collect();
        let sliders: Vec<_> = self.sliders.iter().map(Slider::json).collect();
        let all = json!({
            "version": VERSION, "name": NAME, "source": source, "files": files, "defines": {},
            "turn": self.turns, "alt": alt, "sliders": sliders,
        });
        // JSON lets the control characters above 31 stand, but HTML does not.
        let mut text = String::new();
        for letter in all.to_string().chars() {
            match letter.is_control() {
                true => text += &format!("\\u{:04x}", u32::from(letter)),
                false => text.push(letter),
            }
        }
        Ok(text)
    }
}

/// The path as the module spells it, on any system.
fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
