//! Turns the blocks of a Markdown page into HTML, for a host that is about to render the page.

use std::path::Path;

use rayon::prelude::*;
use scenec::Files;
use scenec::blocks::html::{self, Dialect};
use scenec::blocks::{Failures, Module, Originals, Written, gather};

use super::fences::{self, Fence, Scan};
use super::origin::{FenceMatcher, read_text};

/// A page cut at its blocks.
pub struct Parts {
    /// Each block, with the Markdown that precedes it and its HTML.
    pub figures: Vec<(String, Fence, String)>,
    /// The Markdown after the last block.
    pub rest: String,
    /// The ids of the figures.
    pub names: Vec<String>,
    pub warnings: Vec<String>,
}

/// Draws each block of `markdown`, which the host made from the file `page`. References left by
/// `scenec markdown` are dropped, or the figures would show twice.
pub fn draw(
    markdown: &str,
    page: &Path,
    root: &Path,
    files: &dyn Files,
    dialect: Dialect,
    module: Option<&Module>,
) -> Result<Parts, Failures> {
    let Scan { fences, references } = fences::scan(markdown);
    let originals =
        Originals::read((!fences.is_empty()).then(|| page.to_owned()), root, &read_text);
    let mut matcher = FenceMatcher::of(&originals);
    let claims: Vec<_> = fences.iter().map(|it| matcher.claim(&it.text)).collect();
    let drawn = fences.par_iter().zip(claims).map(|(fence, claimed)| {
        let written = Written::locate(&fence.text, claimed, fence.place_in(page), &originals);
        let drawn = written.draw_fence(fence.opening(), files)?;
        Ok((html::figure(&drawn, dialect, module)?, drawn.block.name, drawn.warnings))
    });
    let drawn = gather(drawn.collect())?;

    let mut references = references.into_iter().peekable();
    let mut between = |mut start: usize, end: usize| {
        let mut text = String::new();
        while let Some(reference) = references.next_if(|reference| reference.start < end) {
            text.push_str(&markdown[start..reference.start]);
            start = reference.end;
        }
        text + &markdown[start..end]
    };
    let mut done = 0;
    let (mut figures, mut names, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for (fence, (html, name, its_warnings)) in fences.into_iter().zip(drawn) {
        let before = between(done, fence.range.start);
        done = fence.range.end;
        figures.push((before, fence, html));
        names.extend(name);
        warnings.extend(its_warnings);
    }
    Ok(Parts { figures, rest: between(done, markdown.len()), names, warnings })
}
