//! Tables of data, read from CSV files.

mod heights;
mod layout;
mod number;
mod records;

use std::sync::OnceLock;

pub use heights::Heights;

use crate::base::Fault;
use crate::base::limits::LIVE_ELEMENTS;
use layout::Layout;
use number::{Notation, Reading};
use records::{Record, Records};

pub struct Table {
    name: String,
    headers: Vec<String>,
    /// Whether the file has a header. Without one, up to three columns are x, y and z.
    headed: bool,
    /// Row by row, after the header's own cells if it has any.
    cells: Vec<Stored>,
    /// The line of the file that each of those rows starts on.
    lines: Vec<usize>,
    /// The text of every cell that has any, end to end.
    text: String,
    heights: OnceLock<Result<Heights, Fault>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Number(f64),
    Text(&'a str),
}

#[derive(Clone, Copy)]
enum Stored {
    Empty,
    Number(f64),
    Text { start: u32, end: u32 },
}

impl Table {
    /// `name` is the file as the scene wrote it, for messages.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let line =
                1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            Fault::new(format!("`{name}`, row {line}: this is not UTF-8 text"))
                .hint("save the file as CSV with the UTF-8 encoding")
        })?;
        let text = text.trim_start_matches('\u{feff}');
        let layout = Layout::of(name, text)?;
        let mut table = Self {
            name: name.into(),
            headed: layout.headers.is_some(),
            headers: layout.headers.clone().unwrap_or_else(|| default_headers(layout.width)),
            cells: Vec::new(),
            lines: Vec::new(),
            text: String::new(),
            heights: OnceLock::new(),
        };
        let mut notation = Notation::new(layout.delimiter);
        let mut unsure = Vec::new();
        let mut records = Records::new(name, text, layout.delimiter);
        while let Some(record) = records.next()? {
            if record.line == layout.first_line
                || (record.line > layout.first_line && !record.is_comment())
            {
                table.push_row(&record, &mut notation, &mut unsure)?;
            }
        }
        for index in unsure {
            if let Cell::Text(text) = table.stored(index) {
                let number = notation.settle(text).map_err(|fault| table.fault_at(index, fault))?;
                table.cells[index] = Stored::Number(number);
            }
        }
        Ok(table)
    }

    /// `unsure` gathers the cells whose value depends on how the rest of the file writes numbers.
    fn push_row(
        &mut self,
        record: &Record,
        notation: &mut Notation,
        unsure: &mut Vec<usize>,
    ) -> Result<(), Fault> {
        let (name, width) = (&self.name, self.headers.len());
        let end = self.cells.len() + width;
        if end > LIVE_ELEMENTS {
            let millions = LIVE_ELEMENTS / 1_000_000;
            return Err(Fault::new(format!(
                "`{name}` is past the limit of {millions} million cells"
            )));
        }
        self.lines.push(record.line);
        for (column, cell) in record.cells().enumerate() {
            if column >= width {
                if cell.is_empty() {
                    continue;
                }
                return Err(layout::too_wide(name, record.line, column, width));
            }
            let reading = notation.read(cell);
            if reading == Reading::Unsure {
                unsure.push(self.cells.len());
            }
            self.cells.push(match reading {
                Reading::Empty => Stored::Empty,
                Reading::Number(number) => Stored::Number(number),
                Reading::Text | Reading::Unsure => {
                    let start = self.text.len() as u32;
                    self.text.push_str(cell);
                    Stored::Text { start, end: self.text.len() as u32 }
                }
            });
        }
        self.cells.resize(end, Stored::Empty);
        Ok(())
    }

    pub fn row_count(&self) -> usize {
        self.lines.len() - usize::from(self.headed)
    }

    pub fn headers(&self) -> &[String] {
        &self.headers
    }

    /// The column with this header, in any case. `max_height` also finds `Max height (m)`.
    pub fn column(&self, header: &str) -> Option<usize> {
        let only = |key: fn(&str) -> String| {
            let wanted = key(header);
            let mut found = (0..self.headers.len()).filter(|&at| key(&self.headers[at]) == wanted);
            found.next().filter(|_| found.next().is_none())
        };
        let bare = |header: &str| {
            let name = header.split(['(', '[']).next().unwrap_or(header);
            name.trim().to_lowercase().replace([' ', '-'], "_")
        };
        let mut alike =
            (0..self.headers.len()).filter(|&at| self.headers[at].eq_ignore_ascii_case(header));
        (self.headers.iter().position(|known| known == header))
            .or_else(|| alike.next().filter(|_| alike.next().is_none()))
            .or_else(|| only(str::to_lowercase))
            .or_else(|| only(bare).filter(|_| !header.contains(['(', '['])))
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.stored(self.index(row, column))
    }

    /// The cell as a number, or an error that names its row and column in the file.
    pub fn number(&self, row: usize, column: usize) -> Result<f64, Fault> {
        self.number_at(self.index(row, column))
    }

    /// The table as a surface, worked out once.
    pub fn heights(&self) -> Result<&Heights, Fault> {
        self.heights.get_or_init(|| Heights::of(self)).as_ref().map_err(Fault::clone)
    }

    fn index(&self, row: usize, column: usize) -> usize {
        (row + usize::from(self.headed)) * self.headers.len() + column
    }

    fn stored(&self, index: usize) -> Cell<'_> {
        match self.cells[index] {
            Stored::Empty => Cell::Empty,
            Stored::Number(number) => Cell::Number(number),
            Stored::Text { start, end } => Cell::Text(&self.text[start as usize..end as usize]),
        }
    }

    fn number_at(&self, index: usize) -> Result<f64, Fault> {
        let problem = match self.stored(index) {
            Cell::Number(number) => return Ok(number),
            Cell::Empty => "this cell has no value, and a number is needed".into(),
            Cell::Text(text) => {
                let shown: String = text.escape_debug().take(40).collect();
                format!("`{shown}` is not a number")
            }
        };
        Err(self.fault_at(index, Fault::new(problem)))
    }

    /// Puts a cell's place in the file in front of a message.
    fn fault_at(&self, index: usize, fault: Fault) -> Fault {
        let (line, column) = (self.lines[index / self.headers.len()], index % self.headers.len());
        let header = match self.headers[column].as_str() {
            header if self.headed && !header.is_empty() => format!(" (`{header}`)"),
            _ => String::new(),
        };
        let place = format!("`{}`, row {line}, column {}{header}", self.name, column + 1);
        Fault { message: format!("{place}: {}", fault.message), ..fault }
    }
}

fn default_headers(width: usize) -> Vec<String> {
    match ["x", "y", "z"].get(..width) {
        Some(names) => names.iter().map(|&name| name.into()).collect(),
        None => (1..=width).map(|column| format!("c{column}")).collect(),
    }
}

#[cfg(test)]
mod tests;
