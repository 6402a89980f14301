//! Completion, hover and signatures.

use std::fs;
use std::ops::Range;

use scenec::blocks::OPTIONS;
use scenec::editor::{Completion, Kind};
use serde_json::{Value, json};

use super::Query;
use crate::cli::inputs::has_extension;
use crate::cli::lsp::page::option_name;
use crate::cli::lsp::text::Encoding;
use crate::cli::lsp::transport::Answer;

/// The protocol's numbers for the kinds of completion.
mod icon {
    pub const METHOD: u8 = 2;
    pub const FUNCTION: u8 = 3;
    pub const FIELD: u8 = 5;
    pub const VARIABLE: u8 = 6;
    pub const PROPERTY: u8 = 10;
    pub const KEYWORD: u8 = 14;
    pub const COLOR: u8 = 16;
    pub const FILE: u8 = 17;
    pub const FOLDER: u8 = 19;
    pub const ENUM_MEMBER: u8 = 20;
    pub const CONSTANT: u8 = 21;
}

const SNIPPET_FORMAT: u8 = 2;
/// The kind of trigger that is the user's own command. The others come from typing.
const ASKED_FOR: u64 = 1;

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}

impl Query<'_> {
    /// The name of the block option that the cursor is on.
    fn block_option(&self, offset: usize) -> Option<Range<usize>> {
        let name = option_name(&self.open.text, self.open.text.line_of(offset))?;
        (self.open.is_page && (name.start..=name.end).contains(&offset)).then_some(name)
    }

    pub(super) fn completion(&self) -> Answer {
        let Some((offset, part)) = self.cursor()? else { return Ok(Value::Null) };
        let text = &self.open.text;
        let mut items: Vec<_> = if let Some(name) = self.block_option(offset) {
            let colon = if text.content[name.end..].starts_with(':') { "" } else { ":" };
            let items = OPTIONS.iter().map(|option| {
                let edit = text.edit(name.clone(), &[option.name, colon].concat());
                json!({
                    "label": option.name, "kind": icon::PROPERTY, "textEdit": edit,
                    "detail": format!(":{}: {}", option.name, option.example).trim_end(),
                    "documentation": markdown(option.meaning),
                })
            });
            items.collect()
        } else if text.line_of(offset) < part.first_line + part.header_lines
            && !text.content[text.line(text.line_of(offset))].trim().is_empty()
        {
            Vec::new()
        } else {
            let offered = self.ask(part, |it| it.complete(offset));
            let range = text.range(offered.replaces.clone());
            // After a `/` that divides, the dots of a range or the `=` of a `let`, a number is as
            // likely as a name, so the list does not come up by itself.
            let is_wanted = match self.params["context"]["triggerCharacter"].as_str() {
                Some("=") => {
                    offered.items.iter().all(|it| it.kind != Kind::Keyword)
                        || offered.items[0].kind == Kind::Word
                }
                Some(_) => offered.items.iter().all(|it| it.kind == Kind::Field),
                None => true,
            };
            let words =
                offered.items.iter().filter(|_| is_wanted).map(|item| self.item(item, &range));
            words
                .chain(self.file_names(
                    offered.replaces.start..offset,
                    offered.replaces.end,
                    offered.file_extensions,
                ))
                .collect()
        };
        for (rank, item) in items.iter_mut().enumerate() {
            item["sortText"] = format!("{rank:06}").into();
        }
        Ok(json!({ "isIncomplete": false, "items": items }))
    }

    fn item(&self, item: &Completion, range: &Value) -> Value {
        let kind = match item.kind {
            Kind::Statement => icon::METHOD,
            Kind::Keyword => icon::KEYWORD,
            Kind::Option => icon::PROPERTY,
            Kind::Word => icon::ENUM_MEMBER,
            Kind::Name => icon::VARIABLE,
            Kind::Constant => icon::CONSTANT,
            Kind::Function => icon::FUNCTION,
            Kind::Color => icon::COLOR,
            Kind::Field => icon::FIELD,
        };
        let mut made = json!({ "label": item.label, "kind": kind, "detail": item.detail });
        let has_snippets =
            self.server.client["completion"]["completionItem"]["snippetSupport"] == true;
        let text = match item.insert.strip_suffix("()") {
            Some(name) if has_snippets => {
                made["insertTextFormat"] = SNIPPET_FORMAT.into();
                format!("{name}($0)")
            }
            name => name.unwrap_or(&item.insert).into(),
        };
        made["textEdit"] = json!({ "range": range, "newText": text });
        match item.color {
            // Editors take a colour's swatch from here.
            Some(color) => made["documentation"] = hex(color).into(),
            None if item.documentation.is_empty() => {}
            None => made["documentation"] = markdown(&item.documentation),
        }
        made
    }

    /// The folders, and the files of some kinds, that could go on from the path that is `typed`.
    fn file_names(&self, typed: Range<usize>, end: usize, extensions: &[&str]) -> Vec<Value> {
        let text = &self.open.text;
        let Some(path) = text.content.get(typed.clone()).filter(|_| !extensions.is_empty()) else {
            return Vec::new();
        };
        let within = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let folder = self.open.path.with_file_name("").join(within);
        let files = self.server.workspace.files(&self.open.root);
        let entries = files.allows(&folder).then(|| fs::read_dir(&folder).ok()).flatten();
        let mut paths: Vec<_> =
            entries.into_iter().flatten().flatten().map(|it| it.path()).collect();
        paths.sort();
        let items = paths.iter().filter(|path| **path != self.open.path).filter_map(|path| {
            let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
            let (label, kind) = if path.is_dir() {
                (format!("{name}/"), icon::FOLDER)
            } else if has_extension(path, extensions) {
                (name.into(), icon::FILE)
            } else {
                return None;
            };
            let edit = text.edit(typed.start + within.len()..end, &label);
            Some(json!({ "label": label, "kind": kind, "textEdit": edit }))
        });
        items.collect()
    }

    pub(super) fn hover(&self) -> Answer {
        let Some((offset, part)) = self.cursor()? else { return Ok(Value::Null) };
        let found = match self.block_option(offset) {
            Some(name) => {
                let written = &self.open.text.content[name.clone()];
                let option = OPTIONS.iter().find(|it| it.name.eq_ignore_ascii_case(written));
                option.map(|option| (name, option.meaning.into()))
            }
            None => self.ask(part, |it| it.hover(offset)).map(|it| (it.range, it.markdown)),
        };
        let hover = |(range, help): (_, String)| json!({ "range": self.open.text.range(range), "contents": markdown(&help) });
        Ok(found.map(hover).into())
    }

    pub(super) fn signature(&self) -> Answer {
        let Some((offset, part)) = self.cursor()? else { return Ok(Value::Null) };
        let Some(found) = self.ask(part, |it| it.signature(offset)) else { return Ok(Value::Null) };
        // Every space in a statement asks for this, so it keeps away once it has nothing to point at.
        if found.active.is_none()
            && self.params["context"]["triggerKind"].as_u64() > Some(ASKED_FOR)
        {
            return Ok(Value::Null);
        }
        let support = &self.server.client["signatureHelp"]["signatureInformation"];
        let parameters = found.parameters.iter().map(|parameter| {
            let Range { start, end } = parameter.range;
            // These count UTF-16, whatever positions do.
            let label = match support["parameterInformation"]["labelOffsetSupport"] == true {
                true => json!([start, end].map(|at| Encoding::Utf16.length(&found.label[..at]))),
                false => json!(found.label[start..end]),
            };
            json!({ "label": label, "documentation": markdown(&parameter.documentation) })
        });
        let signature = json!({
            "label": found.label,
            "documentation": markdown(&found.documentation),
            "parameters": parameters.collect::<Value>(),
        });
        let active = found.active.unwrap_or(found.parameters.len());
        Ok(json!({ "signatures": [signature], "activeSignature": 0, "activeParameter": active }))
    }
}

fn hex([r, g, b, _]: [u8; 4]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}
