//! The Pandoc filter.

mod ast;
mod inputs;

use std::env;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use scenec::{Format, Theme};
use serde_json::Value;

use super::figure::{Drawn, Written};
use super::origin::Place;
use super::{FIGURE_FOLDER, Failures, gather, html, receive_json, reply, report};
use crate::cli::report::Failure;
use inputs::Inputs;

/// The output format, if Pandoc started this process as a filter. Pandoc passes that alone, and
/// it can look like a subcommand or a folder of scenes.
pub fn requested_format() -> Option<String> {
    env::var_os("PANDOC_VERSION")?;
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [format] = arguments.as_slice() else { return None };
    let format = format.to_str()?;
    // CI scripts often set PANDOC_VERSION for their own use; only Pandoc sets this one.
    let certain = env::var_os("PANDOC_READER_OPTIONS").is_some();
    let means_nothing_else = format.chars().all(|letter| letter.is_ascii_alphanumeric())
        && format != "mdbook"
        && !Path::new(format).exists();
    (certain || means_nothing_else).then(|| format.to_owned())
}

pub fn run(format: &str) -> Result<(), Failure> {
    let mut document = receive_json("Pandoc")?;
    let has_figures = ast::has_figure_element(&document)
        .ok_or_else(|| Failure::Other("expected a document from Pandoc".into()))?;
    let nodes = ast::scene_blocks(&mut document);
    if !nodes.is_empty() {
        let blocks: Vec<_> = nodes.iter().map(|node| ast::CodeBlock::read(node)).collect();
        let inputs = Inputs::discover();
        let mut originals = inputs.originals();
        let claims: Vec<_> = blocks.iter().map(|it| originals.claim(&it.text)).collect();
        let figures = blocks.par_iter().zip(claims).enumerate().map(|(index, (block, claimed))| {
            let file = PathBuf::from(format!("<scene block {}>", index + 1));
            let guess = Place { file, lines_before: 0, columns_before: 0 };
            let written = Written::locate(&block.text, claimed, guess, &originals);
            let drawn = written.draw(&block.options, &inputs.files_for(&written.place.file))?;
            element(&drawn, format, has_figures)
        });
        let figures = gather(figures.collect()).map_err(report)?;
        nodes.into_iter().zip(figures).for_each(|(node, figure)| *node = figure);
    }
    reply(&document)
}

fn element(drawn: &Drawn, format: &str, has_figures: bool) -> Result<Value, Failures> {
    let linked = |format| {
        let path = drawn.save(format, FIGURE_FOLDER.as_ref())?;
        Ok::<_, Failures>(path.to_string_lossy().replace('\\', "/"))
    };
    let address = match format {
        "html" | "html4" | "html5" | "chunkedhtml" | "epub" | "epub2" | "epub3" | "revealjs"
        | "slidy" | "slideous" | "s5" | "dzslides" => return Ok(ast::html(&html::figure(drawn)?)),
        "latex" | "beamer" | "context" | "ms" => linked(Format::Pdf)?,
        // These hold their own images, so no file is left behind.
        "docx" | "odt" | "pptx" | "rtf" | "fb2" => {
            let png = drawn.file(Format::Png, Theme::Light)?;
            format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
        }
        _ => linked(Format::Svg)?,
    };
    Ok(ast::figure(drawn, &address, has_figures))
}
