//! `scenec markdown`: figures as files, for readers of Markdown that run no plug-ins.

mod edit;
mod store;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use scenec::{Folder, Theme};

use super::fences::{self, Fence};
use super::figure::Written;
use super::origin::Place;
use super::{Failures, gather, reference, report};
use crate::cli::args::root_parser;
use crate::cli::report::Failure;
use crate::cli::write;
use store::Store;

#[derive(Args)]
pub struct MarkdownArgs {
    /// The pages to bring up to date
    #[arg(required = true, value_name = "FILE")]
    pages: Vec<PathBuf>,
    /// Change nothing, and fail if anything is out of date
    #[arg(long)]
    check: bool,
    /// Link one SVG that adapts to the theme, as a Markdown image; the default for MDX and Docusaurus
    #[arg(long)]
    adaptive: bool,
    /// Let scenes read files under this folder only
    #[arg(long, value_name = "DIR", value_parser = root_parser())]
    root: Option<PathBuf>,
}

/// One step towards an up-to-date page.
enum Change {
    Write(PathBuf, Vec<u8>),
    Delete(PathBuf),
}

pub fn run(args: &MarkdownArgs) -> Result<(), Failure> {
    let pages = args.pages.par_iter().map(|page| {
        let changes = plan(page, args)?;
        if args.check { check(page, &changes) } else { apply(changes).map_err(|error| vec![error]) }
    });
    gather(pages.collect()).map(drop).map_err(report)
}

/// The changes in an order that leaves no broken link if the run stops half way.
fn plan(page: &Path, args: &MarkdownArgs) -> Result<Vec<Change>, Failures> {
    let old = read(page).map_err(|error| vec![error])?;
    let scan = fences::scan(&old);
    let files = args.root.as_ref().map_or_else(|| Folder::around(page), Folder::new);
    let store = Store::of(page);
    let adaptive = args.adaptive || is_bundled(page);

    let drawn = scan.fences.par_iter().map(|fence| draw(page, fence, &files, &store, adaptive));
    let (references, figures): (Vec<_>, Vec<_>) = gather(drawn.collect())?.into_iter().unzip();
    let figures: BTreeMap<String, Vec<u8>> = figures.into_iter().flatten().collect();

    let mut changes = store.writes(&figures).map_err(|error| vec![error])?;
    let new = edit::with_references(&old, &scan, &references);
    if new != old {
        changes.push(Change::Write(page.to_owned(), new.into_bytes()));
    }
    changes.extend(store.leftovers(&figures).into_iter().map(Change::Delete));
    Ok(changes)
}

fn read(page: &Path) -> Result<String, Failure> {
    let bytes = fs::read(page).map_err(|error| Failure::cannot("read", page, error))?;
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let cause = match text {
        None => "it is not UTF-8 text; save it as UTF-8",
        Some(text) if text.contains('\r') && !text.contains('\n') => {
            "its lines end in a bare CR; save it with LF or CRLF"
        }
        Some(text) => return Ok(text),
    };
    Err(Failure::cannot("read", page, cause))
}

/// Whether a site bundler will build the page. Those leave the addresses in HTML tags as they are
/// and do not copy the files, so a `<picture>` would be a broken link.
fn is_bundled(page: &Path) -> bool {
    let configured = |folder: &Path| {
        let config = |kind| folder.join("docusaurus.config").with_added_extension(kind).is_file();
        ["js", "ts", "mjs", "cjs", "mts"].into_iter().any(config)
    };
    page.extension().is_some_and(|extension| extension == "mdx")
        || Folder::resolve(page).is_ok_and(|page| page.ancestors().any(configured))
}

/// A file's name and contents.
type FigureFile = (String, Vec<u8>);

/// A block's reference, and the files that it links to.
fn draw(
    page: &Path,
    fence: &Fence,
    files: &Folder,
    store: &Store,
    adaptive: bool,
) -> Result<(String, Vec<FigureFile>), Failures> {
    let written = Written { text: &fence.text, place: Place::of(page, fence), scattered: None };
    let drawn = written.draw_fence(fence, files)?;
    let file = |theme| -> Result<FigureFile, Failures> {
        Ok((store.name(&drawn.block, theme), store::signed(drawn.sized_svg(theme)?)))
    };
    if adaptive {
        let only = file(Theme::Auto)?;
        Ok((reference::image(&drawn, &only.0), vec![only]))
    } else {
        let (light, dark) = (file(Theme::Light)?, file(Theme::Dark)?);
        Ok((reference::picture(&drawn, &light.0, &dark.0), vec![light, dark]))
    }
}

fn check(page: &Path, changes: &[Change]) -> Result<(), Failures> {
    if changes.is_empty() {
        return Ok(());
    }
    let list = changes.iter().map(|change| match change {
        Change::Write(path, _) => format!("\n  would write {}", path.display()),
        Change::Delete(path) => format!("\n  would delete {}", path.display()),
    });
    let (page, list) = (page.display(), list.collect::<String>());
    let message = format!("the figures of {page} are stale; run `scenec markdown {page}`{list}");
    Err(vec![Failure::Other(message)])
}

fn apply(changes: Vec<Change>) -> Result<(), Failure> {
    for change in changes {
        match change {
            Change::Write(path, bytes) => {
                write::file(&path, &bytes)
                    .map_err(|error| Failure::cannot("write", &path, error))?;
            }
            Change::Delete(path) => {
                fs::remove_file(&path).map_err(|error| Failure::cannot("delete", &path, error))?;
            }
        }
    }
    Ok(())
}
