//! Finding and changing a scene's own names.

use lsp_server::ErrorCode;
use scenec::editor::{Document, Edit, Kind, Place};
use serde_json::{Value, json};

use super::Query;
use crate::cli::lsp::page::Part;
use crate::cli::lsp::transport::{Answer, RequestError};
use crate::cli::lsp::workspace::Texts;

fn failed(cause: impl ToString) -> RequestError {
    RequestError(ErrorCode::RequestFailed, cause.to_string())
}

impl Query<'_> {
    /// With every scene under the root, open or not.
    fn ask_everywhere<T>(
        &self,
        part: &Part,
        question: impl FnOnce(Document) -> T,
    ) -> Result<T, RequestError> {
        let neighbors = self.server.workspace.including_scenes(&self.open.root).map_err(failed)?;
        Ok(self.ask_among(&neighbors, part, question))
    }

    fn locations(&self, places: impl IntoIterator<Item = Place>) -> Vec<Value> {
        let mut texts = Texts::new(&self.server.workspace);
        let located = places.into_iter().filter_map(|Place { file, range }| {
            let (uri, text) = texts.get(&file, self.open)?;
            Some(json!({ "uri": uri, "range": text.range(range) }))
        });
        located.collect()
    }

    fn workspace_edit(&self, edits: Vec<Edit>) -> Answer {
        let (mut texts, mut changes) = (Texts::new(&self.server.workspace), serde_json::Map::new());
        // Links may lead to one file by several paths.
        let mut made = std::collections::HashSet::new();
        for Edit { place: Place { file, range }, text: new } in edits {
            let unreadable = || failed(format!("cannot read {}", file.display()));
            let (uri, text) = texts.get(&file, self.open).ok_or_else(unreadable)?;
            if made.insert((uri.clone(), range.start))
                && let Value::Array(all) = changes.entry(uri).or_insert(json!([]))
            {
                all.push(text.edit(range, &new));
            }
        }
        Ok(json!({ "changes": changes }))
    }

    pub(super) fn definition(&self) -> Answer {
        let Some((offset, part)) = self.cursor()? else { return Ok(Value::Null) };
        let place = match &part.file {
            Some((name, _)) => {
                Some(Place { file: self.open.path.with_file_name(name), range: 0..0 })
            }
            None => self.ask(part, |it| it.definition(offset)),
        };
        Ok(self.locations(place).pop().into())
    }

    pub(super) fn references(&self) -> Answer {
        let Some((offset, part)) = self.cursor()? else { return Ok(Value::Null) };
        let wants_definition = self.params["context"]["includeDeclaration"] != false;
        let places = self.ask_everywhere(part, |document| {
            let left_out = (!wants_definition).then(|| document.definition(offset)).flatten();
            let all = document.references(offset).into_iter();
            all.filter(|place| left_out.as_ref() != Some(place)).collect::<Vec<_>>()
        })?;
        Ok(self.locations(places).into())
    }

    pub(super) fn highlights(&self) -> Answer {
        let Some((offset, part)) = self.cursor()? else { return Ok(Value::Null) };
        let all = self.locations(self.ask(part, |it| it.references(offset)));
        let here = all.iter().filter(|location| location["uri"] == *self.open.uri);
        Ok(here.map(|location| json!({ "range": location["range"] })).collect())
    }

    pub(super) fn prepare_rename(&self) -> Answer {
        let Some((offset, part)) = self.cursor()? else { return Ok(Value::Null) };
        let name = self.ask_everywhere(part, |it| it.renamable(offset))?.map_err(failed)?;
        Ok(self.open.text.range(name))
    }

    pub(super) fn rename(&self) -> Answer {
        let name = self.params["newName"].as_str().ok_or(RequestError::lacking("newName"))?;
        let Some((offset, part)) = self.cursor()? else { return Ok(Value::Null) };
        self.workspace_edit(
            self.ask_everywhere(part, |it| it.rename(offset, name))?.map_err(failed)?,
        )
    }

    /// The edit that makes `statement` the scene's view.
    pub(super) fn set_view(&self) -> Answer {
        let statement =
            self.params["statement"].as_str().ok_or(RequestError::lacking("statement"))?;
        let scene = self.open.parts.first().filter(|_| !self.open.is_page);
        self.workspace_edit(
            scene.map(|it| self.ask(it, |it| it.set_view(statement))).into_iter().collect(),
        )
    }

    /// A page has an outline of its own.
    pub(super) fn outline(&self) -> Answer {
        let (text, scene) =
            (&self.open.text, self.open.parts.iter().filter(|_| !self.open.is_page));
        let symbols = scene.flat_map(|part| self.ask(part, |it| it.outline())).map(|heading| {
            // The protocol's numbers for a function, a method and a variable.
            let kind = match heading.kind {
                Kind::Function => 12,
                Kind::Statement => 6,
                _ => 13,
            };
            let name = &text.content[heading.name.clone()];
            let (whole, own) = (text.range(heading.statement), text.range(heading.name));
            match self.server.client["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true {
                true => json!({ "name": name, "kind": kind, "range": whole, "selectionRange": own }),
                false => json!({ "name": name, "kind": kind, "location": { "uri": self.open.uri, "range": whole } }),
            }
        });
        Ok(symbols.collect())
    }
}
