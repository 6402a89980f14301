//! Answers the requests about a document, by putting what `scenec::editor` says in the protocol's
//! terms.

mod names;
pub mod tokens;
mod typing;

use std::path::PathBuf;

use lsp_server::ErrorCode;
use scenec::editor::{Document, spellings};
use serde_json::{Value, json};

use super::page::Part;
use super::server::Server;
use super::transport::{Answer, RequestError};
use super::workspace::OpenDocument;

/// Editors show no more swatches than about this, and a generated scene may have a million.
const MOST_SWATCHES: usize = 2_000;

pub struct Query<'a> {
    server: &'a Server,
    open: &'a OpenDocument,
    params: &'a Value,
}

impl<'a> Query<'a> {
    pub fn answer(server: &'a Server, method: &str, params: &'a Value) -> Answer {
        let answer: fn(&Self) -> Answer = match method {
            "textDocument/completion" => Self::completion,
            "textDocument/hover" => Self::hover,
            "textDocument/signatureHelp" => Self::signature,
            "textDocument/definition" => Self::definition,
            "textDocument/references" => Self::references,
            "textDocument/documentHighlight" => Self::highlights,
            "textDocument/documentSymbol" => Self::outline,
            "textDocument/prepareRename" => Self::prepare_rename,
            "textDocument/rename" => Self::rename,
            "textDocument/codeAction" => Self::fixes,
            "textDocument/documentColor" => Self::swatches,
            "textDocument/colorPresentation" => Self::color_spellings,
            "textDocument/formatting" => Self::formatting,
            "textDocument/semanticTokens/full" => Self::tokens,
            "scenec/setView" => Self::set_view,
            _ => {
                return Err(RequestError(
                    ErrorCode::MethodNotFound,
                    format!("there is no `{method}`"),
                ));
            }
        };
        let uri =
            params["textDocument"]["uri"].as_str().ok_or(RequestError::lacking("textDocument"))?;
        match server.workspace.open.get(uri) {
            Some(open) => answer(&Self { server, open, params }),
            None => Ok(Value::Null),
        }
    }

    /// The request's offset and the scene there, unless it is in the prose of a page.
    fn cursor(&self) -> Result<Option<(usize, &'a Part)>, RequestError> {
        let offset = self.open.text.offset(&self.params["position"]);
        let offset = offset.ok_or(RequestError::lacking("position"))?;
        Ok(self
            .open
            .parts
            .iter()
            .find(|part| part.holds(offset, &self.open.text))
            .map(|part| (offset, part)))
    }

    /// The open scenes that include this document.
    fn includers(&self) -> Vec<(PathBuf, String)> {
        let Server { checks, workspace, .. } = self.server;
        let mut documents: Vec<_> =
            checks.includers(self.open, workspace).map(|it| &it.uri).collect();
        documents.dedup();
        let scenes = |open: &'a OpenDocument| {
            open.parts.iter().map(|it| (open.path.clone(), it.at_offsets()))
        };
        documents.into_iter().flat_map(|uri| scenes(&workspace.open[uri])).collect()
    }

    fn ask<T>(&self, part: &Part, question: impl FnOnce(Document) -> T) -> T {
        self.ask_among(&self.includers(), part, question)
    }

    fn ask_among<T>(
        &self,
        neighbors: &[(PathBuf, String)],
        part: &Part,
        question: impl FnOnce(Document) -> T,
    ) -> T {
        let (files, text) = (self.server.workspace.files(&self.open.root), part.at_offsets());
        question(Document::new(&self.open.path, &text).files(&files).neighbors(neighbors))
    }

    fn fixes(&self) -> Answer {
        let text = &self.open.text;
        let asked = text.bytes(&self.params["range"]).ok_or(RequestError::lacking("range"))?;
        let actions = self.server.published.of(self.open).iter().filter_map(|diagnostic| {
            let (at, edit) = (text.bytes(&diagnostic["range"])?, diagnostic.get("data")?);
            (at.start <= asked.end && asked.start <= at.end).then_some(())?;
            Some(json!({
                "title": format!("Change to `{}`", edit["newText"].as_str()?),
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [diagnostic],
                "edit": { "changes": { &self.open.uri: [edit] } },
            }))
        });
        Ok(actions.collect())
    }

    fn swatches(&self) -> Answer {
        let all = self.open.parts.iter().flat_map(|part| self.ask(part, |it| it.swatches()));
        let swatches = all.take(MOST_SWATCHES).map(|swatch| {
            let shares = swatch.color.map(|channel| json!(f64::from(channel) / f64::from(u8::MAX)));
            let color: Value = CHANNELS.into_iter().zip(shares).collect();
            json!({ "range": self.open.text.range(swatch.range), "color": color })
        });
        Ok(swatches.collect())
    }

    fn color_spellings(&self) -> Answer {
        let share = |channel: &str| self.params["color"][channel].as_f64().unwrap_or(1.0);
        let color = CHANNELS.map(|channel| (share(channel) * f64::from(u8::MAX)).round() as u8);
        Ok(spellings(color).into_iter().map(|label| json!({ "label": label })).collect())
    }

    fn formatting(&self) -> Answer {
        let changes = self.open.parts.iter().filter_map(|part| part.formatted(&self.open.text));
        Ok(changes.map(|(bytes, text)| self.open.text.edit(bytes, &text)).collect())
    }
}

const CHANNELS: [&str; 4] = ["red", "green", "blue", "alpha"];
