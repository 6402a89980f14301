//! Splits text into rows of trimmed cells, and keeps count of lines.

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::base::Fault;

pub struct Records<'a> {
    name: &'a str,
    text: &'a str,
    reader: Reader<&'a [u8]>,
    delimiter: u8,
    fields: StringRecord,
    /// The byte where the last row started, and its line.
    last: (usize, usize),
}

/// A row that is not blank.
pub struct Record<'a> {
    /// Counted from 1.
    pub line: usize,
    fields: &'a StringRecord,
    spaced: bool,
}

impl<'a> Records<'a> {
    /// A space as the delimiter stands for any run of them.
    pub fn new(name: &'a str, text: &'a str, delimiter: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self { name, text, reader, delimiter, fields: StringRecord::new(), last: (0, 1) }
    }

    pub fn next(&mut self) -> Result<Option<Record<'_>>, Fault> {
        let name = self.name;
        loop {
            let from = self.reader.position().byte() as usize;
            let found = self.reader.read_record(&mut self.fields);
            if !found.map_err(|error| Fault::new(format!("`{name}`: {error}")))? {
                return Ok(None);
            }
            let line = self.line_at(from);
            let (bytes, to) = (self.text.as_bytes(), self.reader.position().byte() as usize);
            // A quote that is never closed swallows the rows after it.
            if self.fields.as_slice().contains(['\n', '\r'])
                && bytes[from..to].iter().filter(|&&byte| byte == b'"').count() % 2 == 1
            {
                let column = self.fields.len();
                return Err(Fault::new(format!(
                    "`{name}`, row {line}, column {column}: this cell's quote is never closed"
                )));
            }
            if self.fields.iter().any(|field| !field.trim().is_empty()) {
                let spaced = self.delimiter == b' ';
                return Ok(Some(Record { line, fields: &self.fields, spaced }));
            }
        }
    }

    /// The line of the first thing at or after a byte. The reader's own count lags by blank lines.
    fn line_at(&mut self, from: usize) -> usize {
        let bytes = self.text.as_bytes();
        let start = from + bytes[from..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        self.last = (start, self.last.1 + (self.last.0..start).filter(ends_line).count());
        self.last.1
    }
}

impl Record<'_> {
    pub fn is_comment(&self) -> bool {
        let first = self.fields[0].trim_start();
        first.starts_with("# ") || (first == "#" && (self.spaced || self.fields.len() == 1))
    }

    /// Without the `#` of a comment, which may be a header.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let mark = usize::from(self.is_comment());
        let cells = self.fields.iter().enumerate().map(move |(column, field)| {
            let cell = field.trim()[if column == 0 { mark } else { 0 }..].trim_start();
            // The reader leaves quotes that follow a space.
            let padded = field.starts_with(' ').then(|| cell.strip_prefix('"')?.strip_suffix('"'));
            padded.flatten().unwrap_or(cell)
        });
        cells.filter(|cell| !(self.spaced && cell.is_empty()))
    }
}
