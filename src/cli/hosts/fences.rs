//! Finds the scene blocks of a Markdown page.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::reference;

/// A fenced `scene` block.
pub struct Fence {
    /// From the first backtick to the last.
    pub range: Range<usize>,
    /// Whatever follows `scene` on the opening line.
    pub argument: String,
    /// The lines between the fences, without their list or quote indentation.
    pub text: String,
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

/// Whether this word, from a fence or a list of classes, marks a scene.
pub fn is_scene(language: &str) -> bool {
    language.trim_matches(['{', '}', '.']).eq_ignore_ascii_case("scene")
}

/// The other words of a fence's opening line, if it opens a scene. In braces, the class `.scene`
/// may come anywhere.
fn scene_argument(info: &str) -> Option<String> {
    let mut words: Vec<_> =
        info.split([' ', '\t', ',', '{', '}']).filter(|word| !word.is_empty()).collect();
    let class = words.iter().position(|word| *word == ".scene" && info.starts_with('{'));
    let language = class.or_else(|| is_scene(words.first()?).then_some(0))?;
    words.remove(language);
    Some(words.join(" "))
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
        if let Some(argument) = scene_argument(&info) {
            line += page[counted..range.start].matches('\n').count();
            counted = range.start;
            let content = events
                .by_ref()
                .take_while(|(event, _)| *event != Event::End(TagEnd::CodeBlock))
                .map(|(_, range)| range);
            fences.push(Fence::new(page, range, line, argument, content));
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
        argument: String,
        content: impl Iterator<Item = Range<usize>>,
    ) -> Self {
        let written = &page[whole.clone()];
        let start = whole.start + written.find(['`', '~']).unwrap_or(0);
        let mut content_end = whole.start + written.find('\n').unwrap_or(written.len());
        let mut text = String::new();
        for piece in content {
            content_end = piece.end;
            text.push_str(&page[piece]);
        }
        let before = page[line_start(page, start)..start].trim_start_matches('\u{feff}');
        Self {
            range: start..whole.start + written.trim_end().len(),
            argument,
            text,
            line,
            columns_before: before.chars().count(),
            margin: before.replace(|letter| letter != '>' && letter != '\t', " "),
            closed: page[content_end..whole.end].contains(['`', '~']),
        }
    }
}

pub fn line_start(page: &str, at: usize) -> usize {
    page[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Whether a line, or several, hold nothing but indentation and quote marks.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(is_margin)
}

fn is_margin(letter: char) -> bool {
    letter.is_ascii_whitespace() || letter == '>'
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
    for (at, text) in lines(page) {
        let item = disguise(text).as_bytes();
        let length = text.ceil_char_boundary(item.len());
        bytes[at..at + length].fill(b'x');
        bytes[at..at + item.len()].copy_from_slice(item);
    }
    bytes[..preamble_length(page)].fill(b'\n');
    String::from_utf8(bytes).expect("whole characters were replaced by ASCII")
}

fn disguise(line: &str) -> &'static str {
    let admonition = ["!!! ", "??? ", "???+ ", "=== \"", "===! ", "===+ ", ":   "];
    if admonition.iter().any(|opening| line.starts_with(opening)) {
        return "-   x";
    }
    let tag = line.strip_prefix("</").or(line.strip_prefix('<')).unwrap_or("");
    let name = tag.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or("");
    let verbatim = ["pre", "script", "style", "textarea"];
    if name.is_empty() || verbatim.iter().any(|it| name.eq_ignore_ascii_case(it)) {
        ""
    } else if line.contains("</") || line.ends_with("/>") || matches!(name, "img" | "br" | "hr") {
        // A heading, since this tag holds nothing more, and as HTML it would hide the lines below.
        "# "
    } else {
        "- "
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
