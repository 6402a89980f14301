//! Scene blocks, for the plug-ins of Markdown processors.
//!
//! Scenes may read only under a root, but a page and the site's folder of scripts may lie anywhere.
//! So `page` is one call, with any file in reach, and each `block` is given the texts that it read.

use std::path::Path;
use std::sync::Mutex;

use scenec::Files;
use scenec::blocks::html::{self, Dialect};
use scenec::blocks::{self, Module, Opening, Originals, Place, ReadText, Top, Written};
use serde_json::{Map, Value, json};

use crate::reply::{Failure, Reply};
use crate::request::Request;

/// No page comes near this.
const MOST_PAGE_BYTES: u64 = 64 << 20;

/// Reads what the blocks of a page will need to know of the site.
pub fn page(request: &Request) -> Result<Reply, Failure> {
    let texts = Mutex::new(Map::new());
    let read = |path: &Path| {
        let text = String::from_utf8(request.files.read(path, MOST_PAGE_BYTES).ok()?).ok()?;
        texts.lock().ok()?.insert(path.to_string_lossy().into(), text.as_str().into());
        Some(text)
    };
    originals(request, &read)?;
    module(request, &read)?.inspect(Module::look);
    Ok(Reply::field("texts", texts.into_inner().unwrap_or_default()))
}

/// Whether a fence with this opening line holds a scene.
pub fn is_scene(request: &Request) -> Result<Reply, Failure> {
    Ok(Reply::field("scene", blocks::opens_scene(request.text("info")?)))
}

/// Draws one fenced block.
pub fn block(request: &Request) -> Result<Reply, Failure> {
    let texts = request.optional("texts", "an object", Value::as_object)?;
    let read = |path: &Path| Some(texts?.get(path.to_str()?)?.as_str()?.to_owned());
    let (info, text) = (request.text("info")?, request.text("text")?);
    let guess = Place {
        file: request.text("page")?.into(),
        lines_before: request.count("line")?.unwrap_or(0),
        columns_before: request.count("indent")?.unwrap_or(0),
    };
    let originals = originals(request, &read)?;
    let fenced = format!("{}{info}\n{text}", request.optional_text("fence")?.unwrap_or(""));
    let found = match originals.pages().next() {
        Some(_) => originals.find(&fenced, guess.lines_before).map(|opening| opening.down(1)),
        None => Some(guess.clone()),
    };
    let opening = Opening::of_fence(info, request.flag("closed")?);
    let module = module(request, &read)?;
    let drawn = Written::locate(text, found, guess, &originals).draw_fence(opening, &request.files);
    let answer = drawn.and_then(|drawn| {
        let html = html::figure(&drawn, Dialect::Html, module.as_ref())?;
        Ok(json!({ "html": html, "name": drawn.block.name, "told": drawn.warnings }))
    });
    Ok(match answer {
        Ok(fields) => fields.into(),
        Err(failures) => {
            Reply::field("errors", failures.iter().flat_map(errors).collect::<Value>())
        }
    })
}

/// The files in which to seek blocks, if the host's own line numbers may be wrong.
fn originals(request: &Request, read: ReadText) -> Result<Originals, Failure> {
    let page = request.flag("seek")?.then_some(request.text("page")?.into());
    Ok(Originals::read(page, request.text("root")?.as_ref(), read))
}

/// Nothing, if the host cannot run the module.
fn module<'a>(request: &'a Request, read: ReadText<'a>) -> Result<Option<Module<'a>>, Failure> {
    let Some(example) = request.optional_text("example")? else { return Ok(None) };
    Ok(Some(Module {
        setting: request.optional_text("module")?,
        example,
        published: request.optional_text("published")?.map(Path::new),
        top: Top::Address(request.optional_text("base")?.unwrap_or("")),
        read,
    }))
}

fn errors(failure: &blocks::Failure) -> Vec<Value> {
    let rendered = failure.to_string();
    match failure {
        blocks::Failure::Scene(error) => error.diagnostics().iter().map(|it| it.json()).collect(),
        blocks::Failure::Block(_, place) => {
            let (line, column) = (place.lines_before + 1, place.columns_before + 1);
            let file = place.file.to_string_lossy();
            vec![json!({ "rendered": rendered, "file": file, "line": line, "column": column })]
        }
        blocks::Failure::Other(_) => vec![json!({ "rendered": rendered })],
    }
}
