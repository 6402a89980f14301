//! Finds the scene blocks of a Markdown page.

use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use scenec::blocks::{Mistake, Opening, Place, is_blank, is_margin, opens_scene};

use super::reference;

/// A fenced `scene` block.
pub struct Fence {
    /// From the first backtick to the last.
    pub range: Range<usize>,
    /// The rest of the opening line.
    pub info: String,
    /// The lines between the fences, without their list or quote indentation.
    pub text: String,
    /// Where the pieces of that text lie in the page.
    pub pieces: Vec<Range<usize>>,
    /// The line of the opening fence, counted from 1.
    pub line: usize,
    /// The characters before the opening fence.
    pub columns_before: usize,
    /// What a further line needs in front of it to stay in the same list or quote.
    pub margin: String,
    pub closed: bool,
}

/// What scenec looks for in a page.
pub struct Scan {
    pub fences: Vec<Fence>,
    /// The image references that `scenec markdown` wrote, without whatever was typed beside them.
    pub references: Vec<Range<usize>>,
}

pub fn scan(page: &str) -> Scan {
    let disguised = as_commonmark(page);
    let mut events = Parser::new_ext(&disguised, Options::ENABLE_FOOTNOTES).into_offset_iter();
    let mut fences = Vec::new();
    let mut verbatim = Vec::new();
    let (mut line, mut counted) = (1, 0);
    while let Some((event, range)) = events.next() {
        if let Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) | Event::Code(_) = event {
            verbatim.push(range.clone());
        }
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        if opens_scene(&info) {
            line += page[counted..range.start].matches('\n').count();
            counted = range.start;
            let content = events
                .by_ref()
                .take_while(|(event, _)| *event != Event::End(TagEnd::CodeBlock))
                .map(|(_, range)| range);
            fences.push(Fence::new(page, range, line, info.into_string(), content));
        }
    }
    let is_verbatim = |at: usize| {
        let next = verbatim.partition_point(|range: &Range<usize>| range.end <= at);
        verbatim.get(next).is_some_and(|range| range.contains(&at))
    };
    let is_under_fence = |at: usize| {
        let above = &fences[..fences.partition_point(|fence| fence.range.end <= at)];
        above.last().is_some_and(|fence| is_blank(&page[fence.range.end..at]))
    };
    let references = lines(page)
        .filter_map(|(at, text)| {
            let found = reference::find(text)?;
            let is_ours =
                !is_verbatim(at + found.start) && (found.start == 0 || is_under_fence(at));
            is_ours.then_some(at + found.start..at + found.end)
        })
        .collect();
    Scan { fences, references }
}

impl Fence {
    fn new(
        page: &str,
        whole: Range<usize>,
        line: usize,
        info: String,
        content: impl Iterator<Item = Range<usize>>,
    ) -> Self {
        let written = &page[whole.clone()];
        let start = whole.start + written.find(['`', '~']).unwrap_or(0);
        let opening_end = whole.start + written.find('\n').unwrap_or(written.len());
        let pieces: Vec<_> = content.collect();
        let content_end = pieces.last().map_or(opening_end, |piece| piece.end);
        let before = page[line_start(page, start)..start].trim_start_matches('\u{feff}');
        Self {
            range: start..whole.start + written.trim_end().len(),
            info,
            text: pieces.iter().map(|piece| &page[piece.clone()]).collect(),
            pieces,
            line,
            columns_before: before.chars().count(),
            margin: before.replace(|letter| letter != '>' && letter != '\t', " "),
            closed: page[content_end..whole.end].contains(['`', '~']),
        }
    }

    /// What the opening line says, if the block is whole.
    pub fn opening(&self) -> Result<Opening, Mistake> {
        Opening::of_fence(&self.info, self.closed)
    }

    pub fn place_in(&self, file: &Path) -> Place {
        Place { file: file.into(), lines_before: self.line, columns_before: self.columns_before }
    }
}

pub fn line_start(page: &str, at: usize) -> usize {
    page[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Each line without its margin and ending, and where that starts.
fn lines(page: &str) -> impl Iterator<Item = (usize, &str)> {
    page.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        let text = line.trim_start_matches(is_margin);
        Some((*end - text.len(), text.trim_end()))
    })
}

/// The page with every byte in its place, but with other dialects' syntax disguised so that a
/// CommonMark parser sees the fences that they would. Their containers hold indented text, which
/// CommonMark takes for code, so each becomes a list item.
fn as_commonmark(page: &str) -> String {
    let mut bytes = page.as_bytes().to_vec();
    for (at, line) in lines(page) {
        let mut text = line;
        let position = |text: &str| at + line.len() - text.len();
        while let Some(rest) = after_item_marker(text) {
            if text.starts_with(':') {
                bytes[position(text)] = b'-';
            }
            text = rest;
        }
        let item = if text == line { disguise_tag(text) } else { None };
        let item = item.or_else(|| disguise_admonition(text)).unwrap_or("");
        let replaced = &mut bytes[position(text)..][..text.ceil_char_boundary(item.len())];
        replaced.fill(b'x');
        replaced[..item.len()].copy_from_slice(item.as_bytes());
    }
    bytes[..preamble_length(page)].fill(b'\n');
    String::from_utf8(bytes).expect("whole characters were replaced by ASCII")
}

/// What follows the bullet, the number or the colon that starts a list item or a definition.
fn after_item_marker(text: &str) -> Option<&str> {
    let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let marks: &[char] = if after_digits == text { &['-', '+', '*', ':'] } else { &['.', ')'] };
    let rest = after_digits.strip_prefix(marks)?.strip_prefix([' ', '\t'])?;
    Some(rest.trim_start_matches(is_margin))
}

/// Python-Markdown's `!!! note`, `???+ note` and `=== "Tab"`, in each of their spellings.
fn disguise_admonition(text: &str) -> Option<&'static str> {
    let (mark, rest) = text.split_at_checked(3)?;
    let rest = rest.trim_start_matches(['+', '!']).trim_start();
    let opens = match mark {
        "!!!" | "???" => !rest.is_empty(),
        _ => mark == "===" && rest.starts_with('"'),
    };
    ["-   x", "- x"].into_iter().find(|item| opens && item.len() <= text.len())
}

fn disguise_tag(line: &str) -> Option<&'static str> {
    let tag = line.strip_prefix("</").or(line.strip_prefix('<'))?;
    let name = tag.split(|letter: char| !letter.is_ascii_alphabetic()).next()?;
    let verbatim = ["pre", "script", "style", "textarea"];
    if name.is_empty() || verbatim.iter().any(|it| name.eq_ignore_ascii_case(it)) {
        None
    } else if line.contains("</") || line.ends_with("/>") || matches!(name, "img" | "br" | "hr") {
        // A heading, since this tag holds nothing more, and as HTML it would hide the lines below.
        Some("# ")
    } else {
        Some("- ")
    }
}

/// The length of the byte order mark and YAML front matter.
fn preamble_length(page: &str) -> usize {
    let body = page.trim_start_matches('\u{feff}');
    let mut lines = body.split_inclusive('\n');
    let mut length = 0;
    let mut next = || lines.next().inspect(|line| length += line.len()).map(str::trim_end);
    let has_front_matter = next() == Some("---")
        && next().is_some_and(|line| line.contains(':'))
        && std::iter::from_fn(next).any(|line| line == "---" || line == "...");
    page.len() - body.len() + if has_front_matter { length } else { 0 }
}
