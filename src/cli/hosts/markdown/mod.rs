//! `scenec markdown`: figures as files, for readers of Markdown that run no plug-ins.

mod edit;
mod ids;
mod links;
mod store;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use scenec::blocks::{Drawn, Failures, Written, gather};
use scenec::{Folder, Theme};

use super::fences::{self, Fence};
use super::{reference, report, warn};
use crate::cli::args::root_parser;
use crate::cli::report::Failure;
use crate::cli::write;
use ids::Candidate;
use store::{Store, Svgs};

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

/// What brings one page up to date.
struct Update<'a> {
    page: &'a Path,
    text: String,
    /// The figures and then the page, so that a run that stops half way leaves no broken link.
    writes: Vec<(PathBuf, String)>,
    deletions: Vec<PathBuf>,
    warnings: Vec<String>,
}

pub fn run(args: &MarkdownArgs) -> Result<(), Failure> {
    let mut updates: Vec<_> = args.pages.par_iter().map(|page| plan(page, args)).collect();
    warn(updates.iter().flatten().flat_map(|update| &update.warnings));
    spare_linked(&mut updates.iter_mut().flatten().collect::<Vec<_>>(), args);
    let done = updates.into_par_iter().map(|update| {
        let update = update?;
        if args.check { update.check() } else { update.apply() }.map_err(|error| vec![error.into()])
    });
    gather(done.collect()).map(drop).map_err(report)
}

fn plan<'a>(page: &'a Path, args: &MarkdownArgs) -> Result<Update<'a>, Failures> {
    let old = read(page).map_err(|error| vec![error.into()])?;
    let scan = fences::scan(&old);
    let readable = args.root.as_ref().map_or_else(|| Folder::around(page), Folder::new);
    let adaptive = args.adaptive || is_bundled(page);
    let themes: &[Theme] = if adaptive { &[Theme::Auto] } else { &[Theme::Light, Theme::Dark] };
    let figures = scan.fences.par_iter().map(|fence| draw(page, fence, &readable, themes));
    let figures = gather(figures.collect())?;
    let warnings = figures.iter().flat_map(|(drawn, _)| drawn.warnings.clone()).collect();

    let store = Store::of(page);
    let candidates = figures.iter().zip(&scan.fences).map(|((drawn, svgs), fence)| {
        let under = edit::reference_under(&old, &scan, fence);
        let linked = under.and_then(|reference| store.id_in(&old[reference.clone()]));
        Candidate { block: &drawn.block, svgs, linked }
    });
    let ids = ids::assign(&candidates.collect::<Vec<_>>(), &store);

    let mut files = BTreeMap::new();
    let mut references = Vec::new();
    for ((drawn, svgs), id) in figures.into_iter().zip(ids) {
        let name = |theme| store.name(&id, theme);
        files.extend(svgs.into_iter().map(|(theme, svg)| (name(theme), svg)));
        references.push(match adaptive {
            true => reference::image(&drawn, &name(Theme::Auto)),
            false => reference::picture(&drawn, &name(Theme::Light), &name(Theme::Dark)),
        });
    }
    let text = edit::with_references(&old, &scan, &references);
    let mut writes = store.writes(&files).map_err(|error| vec![error.into()])?;
    writes.extend((text != old).then(|| (page.to_owned(), text.clone())));
    Ok(Update { page, text, writes, deletions: store.leftovers(&files), warnings })
}

/// Calls off the deletion of any file that a copied link still needs.
fn spare_linked(updates: &mut [&mut Update], args: &MarkdownArgs) {
    let deleting = || updates.iter().filter(|update| !update.deletions.is_empty());
    let doomed: Vec<_> = deleting().flat_map(|update| update.deletions.clone()).collect();
    let projects = deleting().map(|update| links::project_of(update.page, args.root.as_deref()));
    let texts = updates.iter().filter_map(|it| Some((Folder::resolve(it.page).ok()?, &*it.text)));
    let linked = links::linked(&doomed, projects.collect(), &texts.collect());
    for update in updates {
        update.deletions.retain(|path| !linked.contains(path));
    }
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

fn draw(
    page: &Path,
    fence: &Fence,
    files: &Folder,
    themes: &[Theme],
) -> Result<(Drawn, Svgs), Failures> {
    let written = Written { text: &fence.text, place: fence.place_in(page), scattered: None };
    let drawn = written.draw_fence(fence.opening(), files)?;
    let svgs = themes.iter().map(|&theme| Ok((theme, store::signed(drawn.sized_svg(theme)?))));
    let svgs = svgs.collect::<Result<_, Failures>>()?;
    Ok((drawn, svgs))
}

impl Update<'_> {
    fn check(&self) -> Result<(), Failure> {
        let writes = self.writes.iter().map(|(path, _)| ("write", path));
        let list: String = (writes.chain(self.deletions.iter().map(|path| ("delete", path))))
            .map(|(verb, path)| format!("\n  would {verb} {}", path.display()))
            .collect();
        if list.is_empty() {
            return Ok(());
        }
        let page = self.page.display();
        let message =
            format!("the figures of {page} are stale; run `scenec markdown {page}`{list}");
        Err(Failure::Other(message))
    }

    fn apply(&self) -> Result<(), Failure> {
        for (path, text) in &self.writes {
            write::file(path, text.as_bytes())
                .map_err(|error| Failure::cannot("write", path, error))?;
        }
        for path in &self.deletions {
            fs::remove_file(path).map_err(|error| Failure::cannot("delete", path, error))?;
        }
        Ok(())
    }
}
