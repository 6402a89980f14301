//! A page's figure files. One is ours to replace or delete only if it has both a name that this
//! page could have given it and our signature inside.
//!
//! A name is the page's, then an id that the figure's files share, then the theme.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use scenec::Theme;
use scenec::blocks::folder_of;

use crate::cli::hosts::{FIGURE_FOLDER, fingerprint, reference};
use crate::cli::report::Failure;

const SIGNATURE: &str = "<!-- Written by `scenec markdown`, which may replace or delete it. -->";

/// The contents of a figure's files, one for each theme.
pub type Svgs = Vec<(Theme, String)>;

pub struct Store {
    folder: PathBuf,
    /// Sets this page's files apart from those of its neighbours.
    prefix: String,
    /// The contents of our files, by name.
    held: BTreeMap<String, String>,
}

pub fn signed(svg: String) -> String {
    svg + SIGNATURE + "\n"
}

impl Store {
    pub fn of(page: &Path) -> Self {
        let name = page.file_name().unwrap_or_default().to_string_lossy();
        let prefix = format!("{}-", name.strip_suffix(".md").unwrap_or(&name));
        let folder = folder_of(page).join(FIGURE_FOLDER);
        let mut store = Self { folder, prefix, held: BTreeMap::new() };
        let entries = fs::read_dir(&store.folder).into_iter().flatten().flatten();
        store.held = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| store.id_of(name).is_some())
            .filter_map(|name| read_ours(&store.folder.join(&name)).map(|svg| (name, svg)))
            .collect();
        store
    }

    pub fn name(&self, id: &str, theme: Theme) -> String {
        format!("{}{id}{}", self.prefix, ending(theme))
    }

    fn id_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        let (id, rest) = split_id(name.strip_prefix(&self.prefix)?)?;
        [Theme::Light, Theme::Dark, Theme::Auto].map(ending).contains(&rest).then_some(id)
    }

    /// The id of the files that a reference links to, if they are this page's.
    pub fn id_in<'a>(&self, reference: &'a str) -> Option<&'a str> {
        let (_, linked) = reference.rsplit_once(&reference::address(&self.prefix))?;
        split_id(linked).map(|(id, _)| id)
    }

    /// The ids that have a file.
    pub fn ids(&self) -> BTreeSet<&str> {
        self.held.keys().filter_map(|name| self.id_of(name)).collect()
    }

    /// Whether the files with this id are up to date for this figure.
    pub fn holds(&self, id: &str, svgs: &Svgs) -> bool {
        svgs.iter().all(|(theme, svg)| self.held.get(&self.name(id, *theme)) == Some(svg))
    }

    /// Of the page's files, by name, those that are missing or stale.
    pub fn writes(
        &self,
        files: &BTreeMap<String, String>,
    ) -> Result<Vec<(PathBuf, String)>, Failure> {
        let mut writes = Vec::new();
        for (name, svg) in files {
            let path = self.folder.join(name);
            match self.held.get(name) {
                Some(old) if old == svg => {}
                None if path.symlink_metadata().is_ok() && read_ours(&path).is_none() => {
                    let cause = "scenec did not write the file that is there; move it away";
                    return Err(Failure::cannot("write", &path, cause));
                }
                _ => writes.push((path, svg.clone())),
            }
        }
        Ok(writes)
    }

    /// Our files for blocks that the page no longer has.
    pub fn leftovers(&self, files: &BTreeMap<String, String>) -> Vec<PathBuf> {
        let names = self.held.keys().filter(|name| !files.contains_key(*name));
        names.map(|name| self.folder.join(name)).collect()
    }
}

fn split_id(text: &str) -> Option<(&str, &str)> {
    let split = text.split_at_checked(fingerprint(b"").len());
    split.filter(|(id, _)| id.chars().all(|letter| letter.is_ascii_hexdigit()))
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
