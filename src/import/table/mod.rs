//! Tables of data, read from CSV files and their relatives. `docs/data.md` has the rules.
//!
//! `records` splits the text into cells, `first_rows` chooses the separator from the first rows,
//! `header` finds the title and the header among them, and `number` reads each cell.

mod blocks;
mod dates;
mod first_rows;
mod given;
mod header;
mod heights;
mod number;
mod points;
mod read;
mod records;
mod totals;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use heights::{Heights, TableSurface};
pub use records::BLANKS;

use super::text::Encoding;
use crate::base::Fault;
use crate::base::calendar::{self, Dating};
use crate::base::limits::LIVE_ELEMENTS;
use crate::base::wording::escaped;
use header::Header;

/// What a scene states about a file. The file itself must settle the rest.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Dialect {
    pub header: Option<bool>,
    /// How many lines come before the table.
    pub skip: Option<usize>,
    /// An ASCII character, or [`BLANKS`].
    pub separator: Option<u8>,
    pub decimal: Option<char>,
    pub encoding: Option<&'static Encoding>,
    /// How many rows at the end are no part of the table.
    pub footer: Option<usize>,
}

pub struct Table {
    file: Arc<TableFile>,
    /// Which of the file's rows it has: all but the header, or those of one block.
    rows: Range<usize>,
    surface: OnceLock<Result<TableSurface, Fault>>,
    blocks: OnceLock<Vec<Arc<Table>>>,
}

/// All that was read from a file, or given by a program.
#[derive(Default)]
struct TableFile {
    /// As the scene wrote it, for messages.
    name: String,
    header: Header,
    /// Without a header, these are the [`default_name`]s.
    names: Vec<String>,
    /// Row by row, starting with the header if that is a row.
    cells: Vec<Stored>,
    /// The line of the file that each row starts on. It is empty if there is no file.
    lines: Vec<usize>,
    /// How many rows at the end seem to sum up the others.
    totals: usize,
    /// The rows that follow empty ones, each with the count of those.
    gaps: Vec<(usize, usize)>,
    /// The text of every cell that has any, end to end.
    text: String,
    warnings: Vec<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    /// Empty, or a word such as `NA`.
    Missing,
    Number(f64),
    Text(&'a str),
    /// Only a program gives these.
    Bool(bool),
}

#[derive(Clone, Copy)]
enum Stored {
    Missing,
    Number(f64),
    Text {
        start: u32,
        end: u32,
    },
    /// A date that a program gave, which has no text.
    Days(f64, Dating),
    Bool(bool),
}

impl Stored {
    /// Adds the cell's text to `all`.
    fn text(own: &str, all: &mut String) -> Self {
        let start = all.len() as u32;
        all.push_str(own);
        Self::Text { start, end: all.len() as u32 }
    }
}

impl Table {
    /// `name` is the file as the scene wrote it, for messages.
    pub fn read(name: &str, bytes: &[u8], dialect: &Dialect) -> Result<Self, Fault> {
        let file = read::read(name, bytes, dialect)?;
        let rows = usize::from(file.has_header_row())..file.lines.len();
        Ok(Self::of_rows(file.into(), rows))
    }

    fn of_rows(file: Arc<TableFile>, rows: Range<usize>) -> Self {
        Self { file, rows, surface: OnceLock::new(), blocks: OnceLock::new() }
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// How many rows come before any that sum up the others.
    pub fn data_row_count(&self) -> usize {
        let totals = self.file.lines.len() - self.file.totals..self.file.lines.len();
        self.row_count() - totals.filter(|row| self.rows.contains(row)).count()
    }

    pub fn headers(&self) -> &[String] {
        &self.file.names
    }

    /// Where the reader made a choice that may have cost a row.
    pub fn warnings(&self) -> &[Fault] {
        &self.file.warnings
    }

    /// The column with this header, in any case. `max_height` also finds `Max height (m)`.
    pub fn column(&self, header: &str) -> Option<usize> {
        let names = self.headers();
        let only = |matches: &dyn Fn(usize) -> bool| {
            let mut found = (0..names.len()).filter(|&at| matches(at));
            found.next().filter(|_| found.next().is_none())
        };
        let alike = |key: fn(&str) -> String| {
            let wanted = key(header);
            only(&|at| key(&names[at]) == wanted)
        };
        let may_be_remark = self.file.header == Header::Comment;
        (names.iter().position(|known| known == header))
            .or_else(|| only(&|at| names[at].eq_ignore_ascii_case(header)))
            .or_else(|| alike(str::to_lowercase))
            .or_else(|| alike(identifier).filter(|_| !header.contains(UNIT_BRACKETS)))
            .or_else(|| {
                let is_default = |at| default_name(at, names.len()).eq_ignore_ascii_case(header);
                let has_axis = names.iter().any(|name| AXES.contains(&identifier(name).as_str()));
                only(&is_default).filter(|_| may_be_remark && !has_axis)
            })
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.file.cell(self.rows.start + row, column)
    }

    /// The cell as a number, or an error that names its row and column in the file.
    pub fn number(&self, row: usize, column: usize) -> Result<f64, Fault> {
        self.file.number(self.rows.start + row, column)
    }

    /// The same, with whether the number is a date.
    pub fn quantity(&self, row: usize, column: usize) -> Result<(f64, Dating), Fault> {
        self.file.quantity(self.rows.start + row, column)
    }

    /// The cell as a count of days, if it is a date or a time.
    pub fn days(&self, row: usize, column: usize) -> Option<(f64, Dating)> {
        self.file.days(self.rows.start + row, column)
    }

    /// The file, and the cell's row and column as an editor counts them.
    pub fn place(&self, row: usize, column: usize) -> String {
        self.file.place(self.rows.start + row, column)
    }

    /// The table as a surface, worked out once.
    pub fn surface(&self) -> Result<&TableSurface, Fault> {
        self.surface.get_or_init(|| TableSurface::of(self)).as_ref().map_err(Fault::clone)
    }

    pub fn heights(&self) -> Result<&Heights, Fault> {
        Ok(&self.surface()?.heights)
    }

    /// The same rows, standing for another surface.
    pub fn with_heights(&self, heights: Heights) -> Self {
        let (file, rows) = (self.file.clone(), self.rows.clone());
        Self { file, rows, surface: OnceLock::from(Ok(heights.into())), blocks: OnceLock::new() }
    }
}

impl TableFile {
    fn has_header_row(&self) -> bool {
        matches!(self.header, Header::Row | Header::RowOneShort)
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        match self.cells[row * self.names.len() + column] {
            Stored::Missing => Cell::Missing,
            Stored::Number(number) | Stored::Days(number, _) => Cell::Number(number),
            Stored::Bool(truth) => Cell::Bool(truth),
            Stored::Text { start, end } => Cell::Text(&self.text[start as usize..end as usize]),
        }
    }

    /// A date in a file is kept as it was written, since it serves as text too.
    fn days(&self, row: usize, column: usize) -> Option<(f64, Dating)> {
        match (self.cells[row * self.names.len() + column], self.cell(row, column)) {
            (Stored::Days(days, dating), _) => Some((days, dating)),
            (_, Cell::Text(text)) => calendar::parse(text),
            _ => None,
        }
    }

    fn number(&self, row: usize, column: usize) -> Result<f64, Fault> {
        Ok(self.quantity(row, column)?.0)
    }

    fn quantity(&self, row: usize, column: usize) -> Result<(f64, Dating), Fault> {
        let fault = match self.cell(row, column) {
            _ if let Some(days) = self.days(row, column) => return Ok(days),
            Cell::Number(number) => return Ok((number, Dating::None)),
            Cell::Bool(truth) => return Ok((truth.into(), Dating::None)),
            Cell::Text(text) if dates::looks_like_date(text) => dates::unreadable(text),
            Cell::Missing => Fault::new("this cell has no value, and a number is needed"),
            Cell::Text(text) => {
                let fault = Fault::new(format!("`{}` is not a number", escaped(text)));
                let is_numeric = |part: &&str| part.parse::<f64>().is_ok();
                match text.split([' ', '\t', ';', '|', ':']).filter(is_numeric).count() {
                    0 | 1 => fault,
                    _ => fault.hint(
                        "if it is several cells, state what parts them: `csv(…, separator=\" \")`",
                    ),
                }
            }
        };
        Err(self.fault_at(row, column, fault))
    }

    /// A row's number as an editor counts it or, with no file, as an index does.
    fn line(&self, row: usize) -> usize {
        self.lines.get(row).copied().unwrap_or(row.saturating_sub(1))
    }

    fn place(&self, row: usize, column: usize) -> String {
        if self.lines.is_empty() {
            let header = self.names.get(column).map(|name| format!("[\"{}\"]", escaped(name)));
            return format!("`{}[{}]{}`", self.name, self.line(row), header.unwrap_or_default());
        }
        let header = match self.names[column].as_str() {
            name if self.header != Header::None && !name.is_empty() => format!(" (`{name}`)"),
            _ => String::new(),
        };
        format!("`{}`, row {}, column {}{header}", self.name, self.lines[row], column + 1)
    }

    fn fault_at(&self, row: usize, column: usize, fault: Fault) -> Fault {
        fault.prefixed(format_args!("{}: ", self.place(row, column)))
    }
}

fn too_many_cells(name: &str) -> Fault {
    let millions = LIVE_ELEMENTS / 1_000_000;
    Fault::new(format!("`{name}` is past the limit of {millions} million cells"))
}

const AXES: [&str; 3] = ["x", "y", "z"];
/// What opens the unit after a column's name.
const UNIT_BRACKETS: [char; 3] = ['(', '[', '（'];

/// A header as it would be written after `r.`.
fn identifier(header: &str) -> String {
    let name = header.split(UNIT_BRACKETS).next().unwrap_or(header);
    name.trim().trim_start_matches('#').to_lowercase().replace([' ', '-'], "_")
}

/// What a column is called in a file with no header.
fn default_name(column: usize, width: usize) -> String {
    if width <= AXES.len() { AXES[column].into() } else { format!("c{}", column + 1) }
}

#[cfg(test)]
mod tests;
