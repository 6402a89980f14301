//! The mdBook preprocessor. The book is edited as untyped JSON, which serves both 0.4 and 0.5.

use std::path::Path;

use clap::{Args, Subcommand};
use rayon::prelude::*;
use scenec::Folder;
use scenec::blocks::html::Dialect;
use scenec::blocks::{Module, Top, gather};
use serde_json::{Map, Value};

use super::origin::{read_text, shorten};
use super::page::{self, Parts};
use super::{receive_json, reply, report, warn};
use crate::cli::report::Failure;

#[derive(Args)]
pub struct MdbookArgs {
    #[command(subcommand)]
    question: Option<Question>,
}

#[derive(Subcommand)]
enum Question {
    /// Tell mdBook that figures can be drawn for a renderer
    Supports { renderer: String },
}

pub fn run(args: &MdbookArgs) -> Result<(), Failure> {
    if args.question.is_some() {
        return Ok(());
    }
    let mut input = receive_json("mdBook")?;
    let Some([context, Value::Object(book)]) = input.as_array_mut().map(Vec::as_mut_slice) else {
        return Err(Failure::Other("expected a context and a book from mdBook".into()));
    };
    let text =
        |pointer, default| context.pointer(pointer).and_then(Value::as_str).unwrap_or(default);
    let book_root = Path::new(text("/root", "."));
    let chapter_folder = shorten(&book_root.join(text("/config/book/src", "src")));
    let root = book_root.join(text("/config/preprocessor/scene/root", ""));
    let files = Folder::new(&root);

    let setting = context.pointer("/config/preprocessor/scene/module");
    let module = Module {
        setting: setting.and_then(Value::as_str),
        example: "`module = \"turn\"` under `[preprocessor.scene]`",
        published: Some(&chapter_folder),
        // A chapter is also put in print.html, and the first in index.html.
        top: Top::Variable("path_to_root"),
        read: &read_text,
    };
    let may_turn = text("/renderer", "html") == "html" && setting != Some(&Value::Bool(false));
    let module = may_turn.then_some(&module);

    let mut chapters = Vec::new();
    // The list is `sections` in 0.4 and `items` in 0.5.
    book.values_mut().for_each(|list| collect_chapters(list, &mut chapters));
    let drawn = chapters.into_par_iter().map(|(path, content)| {
        let page = chapter_folder.join(path);
        let parts = page::draw(content, &page, &root, &files, Dialect::Html, module)?;
        *content = joined(&parts);
        Ok(parts.warnings)
    });
    warn(gather(drawn.collect()).map_err(report)?.iter().flatten());
    reply(&input[1])
}

/// Each chapter's source file and its Markdown.
fn collect_chapters<'a>(list: &'a mut Value, chapters: &mut Vec<(String, &'a mut String)>) {
    let items = list.as_array_mut().into_iter().flatten();
    for chapter in items.filter_map(|item| item.get_mut("Chapter")?.as_object_mut()) {
        let path = source_path(chapter);
        let mut nested = None;
        for (key, value) in chapter {
            match (key.as_str(), value) {
                ("content", Value::String(content)) => chapters.push((path.clone(), content)),
                ("sub_items", list) => nested = Some(list),
                _ => {}
            }
        }
        nested.into_iter().for_each(|list| collect_chapters(list, chapters));
    }
}

/// `path` calls README.md index.md, so it serves only for a chapter that a preprocessor made.
fn source_path(chapter: &Map<String, Value>) -> String {
    let mut paths =
        ["source_path", "path"].into_iter().filter_map(|key| chapter.get(key)?.as_str());
    paths.next().unwrap_or("SUMMARY.md").to_owned()
}

fn joined(parts: &Parts) -> String {
    let mut markdown = String::new();
    for (before, fence, html) in &parts.figures {
        // Only a blank line ends an HTML block.
        markdown.extend([before, html, "\n", &fence.margin]);
    }
    markdown + &parts.rest
}
