//! A scene's top level: the names that it defines there, and its view.

use std::ops::Range;

use super::analysis::range_of;
use super::{Document, Edit, Kind, describe};
use crate::language::syntax::{Form, TokenKind, parse};

/// A name that is defined at top level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// The name's bytes.
    pub name: Range<usize>,
    /// Those of the statement that defines it.
    pub statement: Range<usize>,
    /// What it names.
    pub kind: Kind,
}

impl Document<'_> {
    /// The values, functions and `def`s of the top level, and the anchors, in order.
    pub fn outline(&self) -> Vec<Heading> {
        let analysis = self.analyze_alone();
        let index = &analysis.scene.index;
        let own =
            index.visible_at_end().into_iter().filter(|it| it.span.end as usize <= self.text.len());
        let headings = own.map(|it| Heading {
            name: range_of(it.span),
            statement: range_of(index.statements[it.statement].span),
            kind: describe::kind_of(it),
        });
        headings.rev().collect()
    }

    /// The change that makes this the scene's `view` statement. It replaces the one at top level,
    /// which may be in an included file, or else goes in under the scene's opening comment.
    pub fn set_view(&self, statement: &str) -> Edit {
        let analysis = self.analyze_alone();
        let top_level = analysis.scene.index.statements.iter().filter(|it| it.is_top_level);
        let mut views = top_level.filter_map(|it| {
            let written = analysis.text(it.span);
            written.get(.."view".len()).filter(|start| start.eq_ignore_ascii_case("view"))?;
            let view = parse(written).statements.into_iter().next()?;
            let Form::Command(command) = view.form else { return None };
            let mut place = analysis.place(it.span);
            place.range.end = place.range.start + command.head.len();
            view.keyword.text.eq_ignore_ascii_case("view").then_some(place)
        });
        if let Some(place) = views.next() {
            return Edit { place, text: statement.into() };
        }
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let tokens = parse(self.text).tokens;
        match tokens.iter().find(|token| token.kind != TokenKind::Comment) {
            Some(first) => {
                let at = first.span.start as usize;
                Edit { place: self.place(at..at), text: [statement, ending].concat() }
            }
            None => {
                let (end, is_open) = (self.text.len(), !self.text.ends_with('\n'));
                let lead = if is_open && end > 0 { ending } else { "" };
                Edit { place: self.place(end..end), text: [lead, statement, ending].concat() }
            }
        }
    }
}
