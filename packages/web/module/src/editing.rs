//! The calls that an editor in a page makes. Their offsets count UTF-16 units, as JavaScript does.

use std::ops::Range;
use std::path::Path;

use scenec::Class;
use scenec::editor::{Completion, Document, Edit};
use serde_json::{Map, Value, json};

use crate::reply::{Failure, Reply};
use crate::request::Request;

/// How each statement that draws or uses a file is written, before and after the file's name.
const USES: [(&str, &str); 3] = [("mesh \"", "\""), ("point csv(\"", "\")"), ("font \"", "\"")];

type Call = fn(&Request) -> Result<Reply, Failure>;

pub fn call(name: &str) -> Option<Call> {
    Some(match name {
        "highlight" => highlight,
        "complete" => complete,
        "hover" => hover,
        "set_view" => set_view,
        "format" => format,
        "use_file" => use_file,
        _ => return None,
    })
}

/// Gives `spans` of `[from, to, class]`, and each class's `colors`.
fn highlight(request: &Request) -> Result<Reply, Failure> {
    let text = request.text("source")?;
    // The spans are in order, so the text is counted through only once.
    let (mut bytes, mut units) = (0, 0);
    let mut advance = |to: usize| {
        (bytes, units) = (to, units + length(&text[bytes..to]));
        units
    };
    let spans: Vec<_> = (scenec::highlight(text).into_iter())
        .map(|it| json!([advance(it.range.start), advance(it.range.end), it.class.name()]))
        .collect();
    let colors: Map<_, _> =
        Class::ALL.iter().map(|class| (class.name().into(), json!(class.colors()))).collect();
    Ok(json!({ "spans": spans, "colors": colors }).into())
}

/// Gives the `items` that may stand `from` and `to`, or the `extensions` of a file to name there.
fn complete(request: &Request) -> Result<Reply, Failure> {
    let offered = document(request)?.complete(cursor(request)?);
    let item = |it: &Completion| {
        json!({
            "label": it.label, "detail": it.detail, "documentation": it.documentation,
            "insert": it.insert, "color": it.color,
        })
    };
    let mut reply = stretch(request, offered.replaces)?;
    reply["items"] = offered.items.iter().map(item).collect();
    reply["extensions"] = offered.file_extensions.into();
    Ok(reply.into())
}

fn hover(request: &Request) -> Result<Reply, Failure> {
    let Some(hover) = document(request)?.hover(cursor(request)?) else {
        return Ok(json!({}).into());
    };
    let mut reply = stretch(request, hover.range)?;
    reply["markdown"] = hover.markdown.into();
    Ok(reply.into())
}

/// Gives the `text` with this `statement` for its view, or the `other_file` that holds the view.
fn set_view(request: &Request) -> Result<Reply, Failure> {
    let Edit { place, text: statement } = document(request)?.set_view(request.text("statement")?);
    if place.file != Path::new(request.text("name")?) {
        return Ok(Reply::field("other_file", place.file.to_string_lossy()));
    }
    let mut text = request.text("source")?.to_owned();
    text.replace_range(place.range, &statement);
    Ok(Reply::field("text", text))
}

fn format(request: &Request) -> Result<Reply, Failure> {
    Ok(Reply::field("text", scenec::format(request.text("source")?)?))
}

/// Gives the `statement`, if any, that would use the file of this `name`.
fn use_file(request: &Request) -> Result<Reply, Failure> {
    let name = request.text("name")?;
    let extension = name.rsplit_once('.').map_or("", |(_, it)| it).to_ascii_lowercase();
    let statement = USES.into_iter().find_map(|(before, after)| {
        let offered = Document::new("", &[before, after].concat()).complete(before.len());
        let fits = offered.file_extensions.contains(&extension.as_str());
        fits.then(|| [before, &name.replace('"', "\\\""), after].concat())
    });
    Ok(Reply::field("statement", statement))
}

fn document<'a>(request: &'a Request) -> Result<Document<'a>, Failure> {
    Ok(Document::new(request.text("name")?, request.text("source")?).files(&request.files))
}

/// The byte offset of `at`.
fn cursor(request: &Request) -> Result<usize, Failure> {
    let (text, at) = (request.text("source")?, request.count("at")?.unwrap_or(0));
    let mut units = 0;
    let mut later = text.char_indices().skip_while(|(_, letter)| {
        units += letter.len_utf16();
        units <= at
    });
    Ok(later.next().map_or(text.len(), |(offset, _)| offset))
}

fn stretch(request: &Request, bytes: Range<usize>) -> Result<Value, Failure> {
    let text = request.text("source")?;
    Ok(json!({ "from": length(&text[..bytes.start]), "to": length(&text[..bytes.end]) }))
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
