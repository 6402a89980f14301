//! Highlighting, for editors that read no TextMate grammar.

use scenec::{Class, highlight};
use serde_json::{Value, json};

use super::Query;
use crate::cli::lsp::transport::Answer;

/// The protocol's name for each class, whose place here is its number.
const TYPES: [(Class, &str); 9] = [
    (Class::Comment, "comment"),
    (Class::Keyword, "keyword"),
    (Class::Statement, "method"),
    (Class::Option, "property"),
    (Class::Function, "function"),
    (Class::Constant, "enumMember"),
    (Class::Number, "number"),
    (Class::String, "string"),
    (Class::Operator, "operator"),
];

pub fn legend() -> Value {
    json!({ "tokenTypes": TYPES.map(|it| it.1), "tokenModifiers": [] })
}

impl Query<'_> {
    /// Each token is five numbers, of which its line and column count from the token before it.
    pub(super) fn tokens(&self) -> Answer {
        let (text, encoding) = (&self.open.text, self.server.workspace.encoding);
        let (mut data, mut last_line, mut last_start) = (Vec::new(), 0, 0);
        for part in &self.open.parts {
            for piece in highlight(&part.scene) {
                let Some(kind) = TYPES.iter().position(|it| it.0 == piece.class) else { continue };
                let start = part.range.start + piece.range.start;
                let line = text.line_of(start);
                let from = if line == last_line { last_start } else { text.line(line).start };
                let [column, length] = [&text.content[from..start], &part.scene[piece.range]]
                    .map(|between| encoding.length(between));
                data.extend([line - last_line, column, length, kind, 0]);
                (last_line, last_start) = (line, start);
            }
        }
        Ok(json!({ "data": data }))
    }
}
