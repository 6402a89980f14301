//! Splits text into rows of trimmed cells, and keeps count of lines.
//!
//! Quoting is that of RFC 4180. Unlike it, blanks may stand round a quoted cell, a run of blanks
//! may be the separator, and a line may be a comment.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::char;
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::base::Fault;

/// As a separator, any run of spaces and tabs.
pub const BLANKS: u8 = b' ';
const MOST_COLUMNS: usize = 100_000;
/// What follows the `#` of a formula that failed. Its row is no comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!", "N/A"];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub struct Records<'a> {
    rest: &'a str,
    separator: u8,
    /// The line that `rest` starts on.
    line: usize,
    current: Record<'a>,
}

/// A row that is not empty.
#[derive(Clone, Default)]
pub struct Record<'a> {
    /// Counted from 1.
    pub line: usize,
    /// How many empty rows lie between it and the record before.
    pub gap: usize,
    pub opening: Opening,
    pub fields: Vec<Field<'a>>,
}

/// How a line starts.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Opening {
    #[default]
    Plain,
    /// With `#` and a space, which are no part of the fields.
    Comment,
    /// With `#` and something else: a comment, or a cell such as `#f80`.
    Hash,
}

#[derive(Clone)]
pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub quoted: bool,
}

impl Record<'_> {
    /// How many fields there are, not counting empty ones at the end.
    pub fn filled(&self) -> usize {
        self.fields.iter().rposition(|field| !field.text.is_empty()).map_or(0, |last| last + 1)
    }
}

impl<'a> Records<'a> {
    /// The records that follow the first `skip` lines.
    pub fn new(text: &'a str, separator: u8, skip: usize) -> Self {
        let mut records = Self { rest: text, separator, line: 1, current: Record::default() };
        while records.line <= skip && !records.rest.is_empty() {
            records.next_line();
        }
        records
    }

    /// A fault starts with its place in the file.
    pub fn next(&mut self) -> Result<Option<&Record<'a>>, Fault> {
        self.current.gap = 0;
        while !self.rest.is_empty() {
            self.current.line = self.line;
            self.read_opening();
            self.read_fields()?;
            self.next_line();
            if self.current.filled() > 0 {
                return Ok(Some(&self.current));
            }
            self.current.gap += usize::from(self.current.opening == Opening::Plain);
        }
        Ok(None)
    }

    fn next_line(&mut self) {
        let end = self.rest.trim_start_matches(|c| !LINE_ENDS.contains(&c));
        self.rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or("");
        self.line += 1;
    }

    fn read_opening(&mut self) {
        let after_hash = self.without_padding(self.rest).strip_prefix('#');
        self.current.opening = match after_hash {
            None => Opening::Plain,
            Some(after) if self.ends_at_hash(after) => {
                self.rest = after;
                Opening::Comment
            }
            Some(after) if SPREADSHEET_ERRORS.iter().any(|it| after.starts_with(it)) => {
                Opening::Plain
            }
            Some(_) => Opening::Hash,
        };
    }

    /// Whether the `#` before this text stands alone, and so starts a comment.
    fn ends_at_hash(&self, after: &str) -> bool {
        after.is_empty() || after.starts_with(LINE_ENDS) || after.starts_with(|c| self.pads(c))
    }

    fn read_fields(&mut self) -> Result<(), Fault> {
        self.current.fields.clear();
        loop {
            self.rest = self.without_padding(self.rest);
            let has_remark = self.rest.strip_prefix('#').is_some_and(|it| self.ends_at_hash(it));
            if self.separator == BLANKS && (has_remark || self.at_line_end()) {
                return Ok(());
            }
            if self.current.fields.len() == MOST_COLUMNS {
                return Err(
                    self.fault(&format!("this is past the limit of {MOST_COLUMNS} columns"))
                );
            }
            let field = self.quoted_field()?.unwrap_or_else(|| self.bare_field());
            self.current.fields.push(field);
            if self.at_line_end() {
                return Ok(());
            }
            self.rest = &self.rest[1..];
        }
    }

    fn bare_field(&mut self) -> Field<'a> {
        let end = self.rest.bytes().position(|byte| self.ends_field(byte));
        let text;
        (text, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        Field { text: text.trim().into(), quoted: false }
    }

    /// Quotes that enclose only part of a cell, as in `"Old" wing`, are just characters.
    fn quoted_field(&mut self) -> Result<Option<Field<'a>>, Fault> {
        if !self.rest.starts_with('"') {
            return Ok(None);
        }
        let may_span_lines = self.current.opening == Opening::Plain;
        let Ok((after, inside)) = quoted(self.rest) else {
            let unclosed = self.fault("this cell's quote is never closed");
            return if may_span_lines { Err(unclosed) } else { Ok(None) };
        };
        let after = if self.separator == BLANKS { after } else { self.without_padding(after) };
        let breaks = line_breaks(inside);
        let is_whole = after.bytes().next().is_none_or(|byte| self.ends_field(byte));
        if !is_whole || (breaks > 0 && !may_span_lines) {
            return Ok(None);
        }
        (self.rest, self.line) = (after, self.line + breaks);
        let inside = inside.trim();
        let text =
            if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() };
        Ok(Some(Field { text, quoted: true }))
    }

    fn ends_field(&self, byte: u8) -> bool {
        byte == self.separator
            || matches!(byte, b'\n' | b'\r')
            || (byte == b'\t' && self.separator == BLANKS)
    }

    fn at_line_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(LINE_ENDS)
    }

    /// Whether a character may stand round a cell without being part of it.
    fn pads(&self, c: char) -> bool {
        c.is_whitespace() && !LINE_ENDS.contains(&c) && (c != '\t' || self.separator != b'\t')
    }

    fn without_padding(&self, text: &'a str) -> &'a str {
        text.trim_start_matches(|c| self.pads(c))
    }

    fn fault(&self, message: &str) -> Fault {
        let column = self.current.fields.len() + 1;
        Fault::new(format!("row {}, column {column}: {message}", self.current.line))
    }
}

/// What stands between a quote and its partner, with inner quotes still doubled.
fn quoted(input: &str) -> IResult<&str, &str> {
    let inside = recognize(many0_count(alt((is_not("\""), tag("\"\"")))));
    delimited(char('"'), inside, char('"')).parse(input)
}

/// Each of LF, CRLF and CR counts once.
pub fn line_breaks(text: &str) -> usize {
    text.matches(LINE_ENDS).count() - text.matches("\r\n").count()
}
