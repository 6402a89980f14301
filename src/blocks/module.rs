//! Where a site serves the folder of scripts and WebAssembly that brings its figures to life.

use std::path::{Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::failure::Mistake;
use super::origin::ReadText;
use crate::base::wording::escaped;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
const SCRIPT: &str = "turn.js";
const VERSION_FILE: &str = "version";
/// Where to get the folder.
const ORIGINAL: &str = "the `turn` folder of target/packages or of the npm package";
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// A site's one setting for figures that readers turn, and what is needed to follow it.
#[derive(Clone, Copy)]
pub struct Module<'a> {
    /// The folder's name within `published`, or a whole address.
    pub setting: Option<&'a str>,
    /// How this host's users write the setting, for a folder called `turn`.
    pub example: &'a str,
    /// The folder whose files the site publishes as they are, if the host has one.
    pub published: Option<&'a Path>,
    pub top: Top<'a>,
    pub read: ReadText<'a>,
}

/// The way from a page to the top of its site. It is empty or ends with a slash.
#[derive(Clone, Copy)]
pub enum Top<'a> {
    Address(&'a str),
    /// The page's JavaScript has it under this name. This is for a host that puts the same HTML in
    /// pages at different depths.
    Variable(&'a str),
}

/// The address of the script that a figure loads.
pub(super) struct Script<'a> {
    pub address: String,
    /// Holds the start of the address.
    pub variable: Option<&'a str>,
}

impl<'a> Module<'a> {
    /// Reads the files that the check of the folder does, for a caller that must fetch them first.
    pub fn look(&self) {
        _ = self.script(0);
    }

    /// Checks the setting for the option at `line`. An address can be checked only by the browser.
    pub(super) fn script(&self, line: isize) -> Result<Script<'a>, Mistake> {
        let mistake = |message: String| Mistake::new(line, message, self.advice());
        let Some(setting) = self.setting.filter(|it| !it.is_empty()) else {
            return Err(mistake("this figure needs scenec's module, and none is set".into()));
        };
        let script =
            |folder: &str| format!("{}/{SCRIPT}?v={VERSION}", folder.trim_end_matches('/'));
        let version_in = |folder: &Path| (self.read)(&folder.join(VERSION_FILE));
        if setting.starts_with('/') && version_in(setting.as_ref()).is_some() {
            return Err(mistake(format!("the module at {setting} is not part of the site")));
        } else if ["/", "http://", "https://"].iter().any(|start| setting.starts_with(start)) {
            return Ok(Script { address: script(setting), variable: None });
        }
        let descends = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let inside = self.published.filter(|_| Path::new(setting).components().all(descends));
        let Some(folder) = inside.map(|published| published.join(setting)) else {
            return Err(mistake(format!("the module at {setting} is not part of the site")));
        };
        match (version_in(&folder), (self.read)(&folder.join(SCRIPT))) {
            (Some(version), _) if version.trim_matches(is_padding) != VERSION => {
                let (folder, version) =
                    (folder.display(), escaped(version.trim_matches(is_padding)));
                let message =
                    format!("the module in {folder} is of scenec {version}, not {VERSION}");
                return Err(Mistake::new(line, message, format!("replace it with {ORIGINAL}")));
            }
            (Some(_), Some(_)) => {}
            _ => {
                return Err(mistake(format!(
                    "scenec's module is missing from {}",
                    folder.display()
                )));
            }
        }
        let from_top =
            script(&utf8_percent_encode(&setting.replace('\\', "/"), ESCAPED).to_string());
        Ok(match self.top {
            Top::Address(top) => Script { address: format!("{top}{from_top}"), variable: None },
            Top::Variable(name) => Script { address: from_top, variable: Some(name) },
        })
    }

    fn advice(&self) -> String {
        let example = self.example;
        match self.published.map(|folder| Path::new(".").join(folder)) {
            Some(folder) => {
                let folder = folder.strip_prefix(".").unwrap_or(&folder).join("turn");
                format!("copy {ORIGINAL} to {}, and set {example}", folder.display())
            }
            None => format!("publish {ORIGINAL}, and give its address, as in {example}"),
        }
    }
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}
