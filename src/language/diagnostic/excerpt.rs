//! Finds a span's line and column, and the source text to show with it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Origin, Snippet};

use super::Location;
use crate::base::Span;
use crate::language::source::{SourceFile, Sources};

/// How many characters of a long line are kept before the place, of the place, and after it:
/// nearly a terminal's line of each.
const KEPT: usize = 70;
/// Wide enough that the renderer never trims an excerpt again.
pub const WIDEST: usize = 16 * KEPT;

/// The first line of a place, shortened if it is long.
#[derive(Clone, Debug)]
pub struct Excerpt {
    line: String,
    marked: Range<usize>,
}

pub fn locate(span: Span, sources: &Sources) -> (Location, Excerpt) {
    let file = sources.file(span);
    let start = (span.start - file.start) as usize;
    let end = (start + span.len()).min(file.text.len());
    let ((line, column), (end_line, end_column)) = (position(file, start), position(file, end));
    let location = Location { file: file.path.clone(), line, column, end_line, end_column };

    let before = last_line(&file.text[..start]);
    let rest = file.text[start..].lines().next().unwrap_or("");
    let (marked, after) = rest.split_at(span.len().min(rest.len()));
    let mut line = match before.char_indices().nth_back(KEPT) {
        Some((cut, _)) => format!("...{}", &before[cut..]),
        None => before.to_owned(),
    };
    let from = line.len();
    line += &head(marked);
    let marked = from..line.len();
    line += &head(after);
    (location, Excerpt { line, marked })
}

fn position(file: &SourceFile, offset: usize) -> (usize, usize) {
    let before = &file.text[..offset];
    let line = before.bytes().filter(|&byte| byte == b'\n').count();
    (file.lines_before + line + 1, file.columns_before + last_line(before).chars().count() + 1)
}

fn last_line(text: &str) -> &str {
    text.rsplit_once('\n').map_or(text, |(_, last)| last)
}

fn head(text: &str) -> String {
    match text.char_indices().nth(KEPT) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// The renderer passes hints through as they are, and they may quote a data file.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// The renderer follows a path with the column in the excerpt, which is not the file's when the
/// line was shortened or stands in a page. So the true place is given as the path, ending in this
/// noncharacter, and what the renderer adds after it is removed.
const END_OF_PLACE: char = '\u{ffff}';

pub fn show<'a>(group: Group<'a>, at: &'a Location, excerpt: Option<&'a Excerpt>) -> Group<'a> {
    let Some(Excerpt { line, marked }) = excerpt else {
        return group.element(Origin::path(at.file.to_string_lossy()));
    };
    let snippet = Snippet::source(line).line_start(at.line).path(format!("{at}{END_OF_PLACE}"));
    group.element(snippet.annotation(AnnotationKind::Primary.span(marked.clone())))
}

pub fn with_true_places(rendered: &str) -> String {
    let mut parts = rendered.split(END_OF_PLACE);
    let first = parts.next();
    let later = parts.map(|part| part.trim_start_matches(|c: char| c == ':' || c.is_ascii_digit()));
    first.into_iter().chain(later).collect()
}
