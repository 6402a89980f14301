//! Keeps the files of a block that is gone for as long as some page links to them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use scenec::Folder;
use scenec::blocks::folder_of;

use crate::cli::hosts::{FIGURE_FOLDER, reference};
use crate::cli::inputs::{has_extension, real};

/// The kinds of file that a `<picture>` or an image's address is copied into.
const PAGE_EXTENSIONS: [&str; 13] = [
    "md", "markdown", "mdx", "qmd", "rmd", "rst", "adoc", "ipynb", "html", "htm", "astro", "vue",
    "svelte",
];

/// Where links to a page's figures are sought: its Git checkout or, outside one, the scenes' root.
pub fn project_of(page: &Path, root: Option<&Path>) -> PathBuf {
    let folder = real(folder_of(page));
    let checkout = folder.ancestors().find(|folder| folder.join(".git").exists());
    let named = root.into_iter().chain([Path::new(".")]).map(real);
    let mut around = checkout.map(Path::to_owned).into_iter().chain(named);
    around.find(|project| folder.starts_with(project)).unwrap_or_else(|| folder.clone())
}

/// Those of the figure files that a page of the projects or of this run links to. `updated` has the
/// text that this run gives its own pages, by their real paths.
pub fn linked<'a>(
    figures: &'a [PathBuf],
    projects: BTreeSet<PathBuf>,
    updated: &BTreeMap<PathBuf, &str>,
) -> BTreeSet<&'a PathBuf> {
    let mut linked = BTreeSet::new();
    let mut read = |page: &Path, text: &str| {
        if text.contains(FIGURE_FOLDER) {
            linked.extend(figures.iter().filter(|figure| links_to(page, text, figure)));
        }
    };
    updated.iter().for_each(|(page, text)| read(page, text));
    for page in pages(projects).into_iter().filter(|page| !updated.contains_key(page)) {
        read(&page, &String::from_utf8_lossy(&fs::read(&page).unwrap_or_default()));
    }
    linked
}

fn pages(projects: BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    let mut folders = Vec::from_iter(projects);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            match entry.file_type() {
                Ok(kind) if kind.is_dir() && !belongs_to_a_tool(&path) => folders.push(path),
                Ok(kind) if kind.is_file() && has_extension(&path, &PAGE_EXTENSIONS) => {
                    pages.push(path)
                }
                _ => {}
            }
        }
    }
    pages
}

/// Such folders are large, and hold nothing that the author wrote. GitHub shows pages from its own.
fn belongs_to_a_tool(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    (name.as_encoded_bytes().starts_with(b".") && name != ".github")
        || name == "node_modules"
        || folder.join("CACHEDIR.TAG").exists()
}

/// An address that starts at the figures' folder means the one beside the page. Any longer one
/// counts, since it may be a URL or start from a site's root, and a spare file does no harm.
fn links_to(page: &Path, text: &str, figure: &Path) -> bool {
    let name = figure.file_name().unwrap_or_default().to_string_lossy();
    let is_beside = || {
        let beside = folder_of(page).join(FIGURE_FOLDER).join(&*name);
        Folder::resolve(&beside).ok() == Folder::resolve(figure).ok()
    };
    [reference::address(&name), format!("{FIGURE_FOLDER}/{name}")].iter().any(|address| {
        text.match_indices(address).any(|(at, _)| {
            let before = &text[..at];
            (before.ends_with('/') && !before.ends_with("(./")) || is_beside()
        })
    })
}
