//! The Pandoc filter.

mod ast;
mod inputs;
mod listing;

use std::env;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use scenec::Format;
use scenec::blocks::html::{self, Dialect};
use scenec::blocks::{Drawn, Failures, Place, Written, gather};
use serde_json::Value;

use super::origin::FenceMatcher;
use super::{FIGURE_FOLDER, receive_json, reply, report, save, warn};
use crate::cli::report::Failure;
use ast::Image;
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
    let blocks = ast::scene_blocks(&mut document);
    if !blocks.is_empty() {
        let inputs = Inputs::discover();
        let originals = inputs.originals();
        let mut matcher = FenceMatcher::of(&originals);
        let claims: Vec<_> = blocks.iter().map(|it| matcher.claim(&it.text)).collect();
        let figures = blocks.par_iter().zip(claims).enumerate().map(|(index, (block, claimed))| {
            let file = PathBuf::from(format!("<scene block {}>", index + 1));
            let guess = Place { file, lines_before: 0, columns_before: 0 };
            let written = Written::locate(&block.text, claimed, guess, &originals);
            let files = inputs.files_for(&written.place.file);
            let mut drawn = written.draw(written.parse(&block.options)?, &files)?;
            drawn.block.caption = drawn.block.caption.or_else(|| block.title.clone());
            Ok((elements(&drawn, format, has_figures, inputs.is_quarto)?, drawn.warnings))
        });
        let figures = gather(figures.collect()).map_err(report)?;
        warn(figures.iter().flat_map(|(_, warnings)| warnings));
        ast::replace_scene_blocks(&mut document, &mut figures.into_iter().map(|figure| figure.0));
    }
    reply(&document)
}

/// The blocks that stand for a figure in this output format.
fn elements(
    drawn: &Drawn,
    format: &str,
    has_figure_element: bool,
    is_quarto: bool,
) -> Result<Vec<Value>, Failures> {
    let inline = |dialect| Ok(vec![ast::html(&html::figure(drawn, dialect, None)?)]);
    let linked = |format| {
        let path = save(drawn, format, FIGURE_FOLDER.as_ref())?;
        Ok::<_, Failures>(path.to_string_lossy().replace('\\', "/"))
    };
    let embedded = |format, kind: &str| {
        let data = BASE64_STANDARD.encode(drawn.image(format)?);
        Ok::<_, Failures>(format!("data:image/{kind};base64,{data}"))
    };
    let address = match format {
        "html" | "html4" | "html5" if is_quarto => return inline(Dialect::LinkedStyle),
        "revealjs" => return inline(Dialect::LinkedStyle),
        "html" | "html4" | "html5" | "chunkedhtml" | "slidy" | "slideous" | "s5" | "dzslides" => {
            return inline(Dialect::Html);
        }
        "epub" | "epub3" => return inline(Dialect::Epub),
        "latex" | "beamer" | "context" | "ms" => linked(Format::Pdf)?,
        // These hold their own images, so no file is left behind.
        "docx" | "odt" | "pptx" | "rtf" | "fb2" => embedded(Format::Png, "png")?,
        "epub2" => embedded(Format::Svg, "svg+xml")?,
        _ => linked(Format::Svg)?,
    };
    // Typst has no pixels, and Quarto hands it the width as written.
    let width = if format == "typst" { drawn.width().without_pixels() } else { drawn.width() };
    // A slide drops any picture that is inside another block.
    let may_nest = format != "pptx";
    let mut blocks = drawn.shown_source().map_or(Vec::new(), |it| listing::listing(&it, format));
    blocks.push(ast::figure(drawn, &Image { address, width, has_figure_element, may_nest }));
    Ok(blocks)
}
