//! The hidden subcommand behind the Python adapters: text on standard input, JSON back.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use scenec::blocks::html::{self, Dialect};
use scenec::blocks::{Failures, Module, Originals, Place, Top, Written};
use scenec::{Folder, Format};
use serde_json::{Value, json};

use super::origin::{read_text, shorten};
use super::{page, receive, reply, report, save};
use crate::cli::args::format_parser;
use crate::cli::report::Failure;

#[derive(Args)]
pub struct EmbedArgs {
    /// The file that the text came from
    #[arg(long)]
    page: PathBuf,
    /// Let scenes read files under this folder only
    #[arg(long)]
    root: PathBuf,
    /// Let figures be turned; this is how the host's users set where the module is
    #[arg(long)]
    module_example: Option<String>,
    /// The value of that setting
    #[arg(long)]
    module: Option<String>,
    /// The folder whose files the site publishes as they are
    #[arg(long)]
    published: Option<PathBuf>,
    /// The address of the site's top, from the page
    #[arg(long, default_value = "")]
    site_top: String,
    #[command(subcommand)]
    input: Input,
}

#[derive(Subcommand)]
enum Input {
    /// Cut a Markdown page into Markdown and HTML by turns
    Page {
        /// Keep style sheets out of the page's text
        #[arg(long)]
        link_styles: bool,
    },
    /// Colour a scene's text, as HTML, without drawing it
    Listing,
    /// Draw one block's text
    Block {
        /// The line that opens the block, as far as the host knows
        #[arg(long)]
        line: usize,
        /// The folder that a scene file's name starts from if it begins with a slash
        #[arg(long)]
        top: PathBuf,
        /// Replace the block's alt text
        #[arg(long)]
        alt: Option<String>,
        /// Write an image file, in place of HTML
        #[arg(long, value_parser = format_parser(), requires = "out_dir")]
        format: Option<Format>,
        /// The folder for that file
        #[arg(long)]
        out_dir: Option<PathBuf>,
    },
}

pub fn run(args: &EmbedArgs) -> Result<(), Failure> {
    let files = Folder::new(&args.root);
    let mut answer = answer(args, &receive()?, &files).map_err(report)?;
    answer["files"] = files.requested().iter().map(|path| path.to_string_lossy()).collect();
    reply(&answer)
}

fn answer(args: &EmbedArgs, text: &str, files: &Folder) -> Result<Value, Failures> {
    let page = shorten(&args.page);
    let published = args.published.as_deref().map(shorten);
    let module = args.module_example.as_deref().map(|example| Module {
        setting: args.module.as_deref(),
        example,
        published: published.as_deref(),
        top: Top::Address(&args.site_top),
        read: &read_text,
    });
    match &args.input {
        Input::Page { link_styles } => {
            let dialect = if *link_styles { Dialect::LinkedStyle } else { Dialect::Html };
            let parts = page::draw(text, &page, &args.root, files, dialect, module.as_ref())?;
            let figures = parts.figures.into_iter().map(|(before, _, html)| json!([before, html]));
            Ok(json!({
                "figures": figures.collect::<Value>(),
                "rest": parts.rest,
                "names": parts.names,
                "warnings": parts.warnings,
            }))
        }
        Input::Listing => Ok(json!({ "html": html::listing(text.trim_end()) })),
        Input::Block { line, top, alt, format, out_dir } => {
            let originals = Originals::read([page.clone()], &args.root, &read_text);
            let guess = Place { file: page, lines_before: *line, columns_before: 0 };
            let written = Written::locate(text, None, guess, &originals);
            let mut block = written.parse(&[])?;
            block.alt = alt.clone().or(block.alt);
            block.file = block.file.map(|(name, line)| (from_top(name, top), line));
            let drawn = written.draw(block, files)?;
            let picture = match format.zip(out_dir.as_ref()) {
                Some((format, folder)) => save(&drawn, format, folder)?.to_string_lossy().into(),
                None => html::figure_content(&drawn, module.as_ref())?,
            };
            Ok(json!({
                "picture": picture,
                "caption": drawn.block.caption,
                "name": drawn.block.name,
                "alt": drawn.alt(),
                "width": drawn.width().to_string(),
                "source": drawn.shown_source(),
                "is_live": drawn.is_live(),
                "warnings": drawn.warnings,
            }))
        }
    }
}

/// Sphinx starts `/name` from its source folder. A whole path into that folder stays as it is.
fn from_top(name: String, top: &Path) -> String {
    match name.strip_prefix('/') {
        Some(rest) if !Path::new(&name).starts_with(top) => top.join(rest).to_string_lossy().into(),
        _ => name,
    }
}
