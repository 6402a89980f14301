//! What the word under the pointer means.

use std::ops::Range;

use super::analysis::range_of;
use super::cursor::{is_name, token_at};
use super::describe::{self, Description};
use super::{Completion, Document, Kind};
use crate::language::compile::Namespace;
use crate::language::statements::StatementSpec;
use crate::language::syntax::{TokenKind, parse};
use crate::language::value::predefined;

/// Help on one word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The word.
    pub range: Range<usize>,
    /// Its usage in a `scene` block, then its meaning, its default or its value.
    pub markdown: String,
}

impl Document<'_> {
    /// Help on the word at an offset.
    ///
    /// To tell the value of a name, this runs the start of the scene, for a few milliseconds at most.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let tree = parse(self.text);
        let is_word = |token: &_| is_name(token) || token.kind == TokenKind::Keyword;
        let mut near = [offset, offset.saturating_sub(1)].into_iter();
        let token = near.find_map(|at| token_at(&tree, at).filter(is_word))?;
        let range = range_of(token.span);
        let word = &self.text[range.clone()];
        let Description { usage, markdown } = match token.kind {
            TokenKind::Keyword => describe::statement(StatementSpec::named(word)?),
            kind => self.own_name(range.start).or_else(|| self.offered(word, range.start, kind))?,
        };
        let markdown = format!("{}\n\n{markdown}", describe::code_block(&usage));
        Some(Hover { range, markdown: markdown.trim_end().into() })
    }

    fn own_name(&self, offset: usize) -> Option<Description> {
        let analysis = self.analyze();
        let (span, symbol) = analysis.mention_at(self.path, offset)?;
        let definition = analysis.scene.index.definition(symbol)?;
        let mut about = describe::own(&analysis, definition);
        if symbol.0 == Namespace::Value {
            let mut values = describe::values(&analysis.values(span, definition));
            if analysis.scene.time.is_some() && !values.is_empty() {
                values += " (in the first frame)";
            }
            about.markdown = format!("{values}\n\n{}", about.markdown).trim().into();
        }
        Some(about)
    }

    /// A word means what completion would say of it in that place.
    fn offered(&self, word: &str, offset: usize, token: TokenKind) -> Option<Description> {
        let is_it = |item: &Completion| {
            let name = if token == TokenKind::OptionName { &item.insert } else { &item.label };
            let is_call = token == TokenKind::Function || item.insert == item.label;
            let is_spelled =
                if item.is_own { name == word } else { name.eq_ignore_ascii_case(word) };
            is_spelled && !item.detail.is_empty() && (item.kind != Kind::Function || is_call)
        };
        match self.candidates(offset).items.into_iter().find(is_it) {
            Some(item) => Some(Description { usage: item.detail, markdown: item.documentation }),
            None if token == TokenKind::Name => {
                Some(describe::predefined(word, &predefined(word)?))
            }
            None => None,
        }
    }
}
