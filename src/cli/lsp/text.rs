//! A text, and positions in it as the client counts them.

use std::ops::Range;

use serde_json::{Value, json};

/// What a column counts.
#[derive(Clone, Copy, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    /// The first of those that the client offers.
    pub fn chosen(offered: &Value) -> Self {
        let all = [Self::Utf8, Self::Utf16, Self::Utf32];
        let known = |name: &Value| all.into_iter().find(|it| name == it.name());
        offered.as_array().into_iter().flatten().find_map(known).unwrap_or_default()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    pub fn length(self, text: &str) -> usize {
        match self {
            Self::Utf8 => text.len(),
            Self::Utf16 => text.chars().map(char::len_utf16).sum(),
            Self::Utf32 => text.chars().count(),
        }
    }

    /// How many bytes make up this many columns, or all of them.
    fn bytes(self, line: &str, columns: usize) -> usize {
        let mut counted = 0;
        let past = line.char_indices().find(|&(at, letter)| {
            counted += self.length(&line[at..at + letter.len_utf8()]);
            counted > columns
        });
        past.map_or(line.len(), |(at, _)| at)
    }
}

pub struct Text {
    pub content: String,
    /// Where each line starts. To the protocol, a lone carriage return ends one too.
    starts: Vec<usize>,
    encoding: Encoding,
}

impl Text {
    pub fn new(content: String, encoding: Encoding) -> Self {
        let bytes = content.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let later = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        Self { starts: std::iter::once(0).chain(later).collect(), content, encoding }
    }

    /// Without its ending. A line past the last is empty, at the end of the text.
    pub fn line(&self, index: usize) -> Range<usize> {
        let start = |index: usize| self.starts.get(index).copied().unwrap_or(self.content.len());
        let (start, next) = (start(index), start(index.saturating_add(1)));
        start..start + self.content[start..next].trim_end_matches(['\r', '\n']).len()
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// A position past the end of its line is at that end.
    pub fn offset(&self, position: &Value) -> Option<usize> {
        let number = |key: &str| usize::try_from(position[key].as_u64()?).ok();
        Some(self.offset_in(number("line")?, number("character")?, self.encoding))
    }

    /// Of a line and a column as the compiler gives them.
    pub fn located(&self, line: &Value, column: &Value) -> usize {
        let from_zero = |number: &Value| (number.as_u64().unwrap_or(1) as usize).saturating_sub(1);
        self.offset_in(from_zero(line), from_zero(column), Encoding::Utf32)
    }

    fn offset_in(&self, line: usize, column: usize, encoding: Encoding) -> usize {
        let line = self.line(line);
        line.start + encoding.bytes(&self.content[line], column)
    }

    pub fn bytes(&self, range: &Value) -> Option<Range<usize>> {
        let (start, end) = (self.offset(&range["start"])?, self.offset(&range["end"])?);
        Some(start.min(end)..end.max(start))
    }

    fn position(&self, offset: usize) -> Value {
        let offset = self.content.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let Range { start, end } = self.line(line);
        json!({ "line": line, "character": self.encoding.length(&self.content[start..offset.min(end)]) })
    }

    pub fn range(&self, bytes: Range<usize>) -> Value {
        json!({ "start": self.position(bytes.start), "end": self.position(bytes.end) })
    }

    pub fn edit(&self, bytes: Range<usize>, text: &str) -> Value {
        json!({ "range": self.range(bytes), "newText": text })
    }

    /// The text after one of the client's changes, unless that is malformed.
    pub fn changed(&self, change: &Value) -> Option<Self> {
        let replaced = match &change["range"] {
            Value::Null => 0..self.content.len(),
            range => self.bytes(range)?,
        };
        let (before, after) = (&self.content[..replaced.start], &self.content[replaced.end..]);
        Some(Self::new([before, change["text"].as_str()?, after].concat(), self.encoding))
    }
}
