//! A page's figure files. One is ours to replace or delete only if it has both a name that this
//! page could have given it and our signature inside.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use scenec::Theme;

use super::Change;
use crate::cli::hosts::block::Block;
use crate::cli::hosts::origin::folder_of;
use crate::cli::hosts::{FIGURE_FOLDER, fingerprint};
use crate::cli::report::Failure;

const SIGNATURE: &str = "<!-- Written by `scenec markdown`, which may replace or delete it. -->";

pub struct Store {
    folder: PathBuf,
    /// Sets this page's files apart from those of its neighbours.
    prefix: String,
}

pub fn signed(svg: String) -> Vec<u8> {
    (svg + SIGNATURE + "\n").into_bytes()
}

impl Store {
    pub fn of(page: &Path) -> Self {
        let name = page.file_name().unwrap_or_default().to_string_lossy();
        let prefix = format!("{}-", name.strip_suffix(".md").unwrap_or(&name));
        Self { folder: folder_of(page).join(FIGURE_FOLDER), prefix }
    }

    /// A name that follows the picture, not its position or caption, so that moving blocks or adding
    /// one touches no other file.
    pub fn name(&self, block: &Block, theme: Theme) -> String {
        let scene = block.file.as_ref().map_or(&block.scene, |(file, _)| file);
        let width = block.width.as_ref().map(ToString::to_string).unwrap_or_default();
        let fingerprint = fingerprint(format!("{width}\n{scene}").as_bytes());
        format!("{}{fingerprint}{}", self.prefix, ending(theme))
    }

    fn could_have_named(&self, name: &str) -> bool {
        let Some(rest) = name.strip_prefix(&self.prefix) else { return false };
        let after = rest.trim_start_matches(|letter: char| letter.is_ascii_hexdigit());
        rest.len() - after.len() == fingerprint(b"").len()
            && [Theme::Light, Theme::Dark, Theme::Auto].map(ending).contains(&after)
    }

    /// The figures that are missing or stale.
    pub fn writes(&self, figures: &BTreeMap<String, Vec<u8>>) -> Result<Vec<Change>, Failure> {
        let mut changes = Vec::new();
        for (name, svg) in figures {
            let path = self.folder.join(name);
            match read_ours(&path) {
                Some(old) if old.as_bytes() == svg => {}
                None if path.symlink_metadata().is_ok() => {
                    let cause = "scenec did not write the file that is there; move it away";
                    return Err(Failure::cannot("write", &path, cause));
                }
                _ => changes.push(Change::Write(path, svg.clone())),
            }
        }
        Ok(changes)
    }

    /// Our files for blocks that the page no longer has.
    pub fn leftovers(&self, figures: &BTreeMap<String, Vec<u8>>) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| self.could_have_named(name) && !figures.contains_key(name))
            .map(|name| self.folder.join(name))
            .filter(|path| read_ours(path).is_some())
            .collect();
        paths.sort();
        paths
    }
}

fn ending(theme: Theme) -> &'static str {
    match theme {
        Theme::Light => "-light.svg",
        Theme::Dark => "-dark.svg",
        Theme::Auto => "-auto.svg",
    }
}

/// A signed file's text, with the line endings that it had before Git checked it out on Windows.
fn read_ours(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    let text = fs::read_to_string(path).ok()?;
    text.contains(SIGNATURE).then(|| text.replace("\r\n", "\n"))
}
