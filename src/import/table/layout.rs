//! Finds a file's delimiter, and where its table starts under any title.

use std::collections::BTreeMap;

use super::number::{Notation, Reading};
use super::records::Records;
use crate::base::Fault;

/// In order of preference.
const DELIMITERS: [u8; 5] = *b"\t;,| ";
/// The layout is judged from this many rows, or as many as hold this many cells.
const ROWS_SEEN: usize = 100;
const CELLS_SEEN: usize = 20_000;
const MOST_COLUMNS: usize = 100_000;

pub struct Layout {
    pub delimiter: u8,
    /// The line of the header, or else of the first row.
    pub first_line: usize,
    pub width: usize,
    pub headers: Option<Vec<String>>,
}

struct Row {
    line: usize,
    is_comment: bool,
    /// Without the empty cells at the end.
    cells: Vec<String>,
    readings: Vec<Reading>,
}

impl Row {
    fn is_number(&self, column: usize) -> bool {
        matches!(self.readings.get(column), Some(Reading::Number(_) | Reading::Unsure))
    }

    fn numbers(&self) -> usize {
        (0..self.cells.len()).filter(|&column| self.is_number(column)).count()
    }
}

/// The first rows of a file as one delimiter splits them.
struct Trial {
    delimiter: u8,
    rows: Vec<Row>,
    /// The commonest number of cells in a row.
    width: usize,
}

impl Layout {
    pub fn of(name: &str, text: &str) -> Result<Self, Fault> {
        let mut best = Trial::new(name, text, b',');
        let mut best_merit = 0.0;
        for delimiter in DELIMITERS {
            if let Ok(trial) = Trial::new(name, text, delimiter)
                && trial.merit() > best_merit
            {
                best_merit = trial.merit();
                best = Ok(trial);
            }
        }
        best?.layout(name)
    }
}

impl Trial {
    fn new(name: &str, text: &str, delimiter: u8) -> Result<Self, Fault> {
        let mut records = Records::new(name, text, delimiter);
        let (mut rows, mut data_rows, mut seen) = (Vec::<Row>::new(), 0, 0);
        while data_rows < ROWS_SEEN
            && (data_rows < 8 || seen < CELLS_SEEN)
            && let Some(record) = records.next()?
        {
            let mut cells: Vec<String> =
                record.cells().take(MOST_COLUMNS + 1).map(Into::into).collect();
            if cells.len() > MOST_COLUMNS {
                return Err(Fault::new(format!(
                    "`{name}` is past the limit of {MOST_COLUMNS} columns"
                )));
            }
            cells.truncate(
                cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1),
            );
            let readings = cells.iter().map(|cell| Notation::new(delimiter).read(cell)).collect();
            // Only the last of a run of comments can be a header.
            rows.pop_if(|last| last.is_comment && record.is_comment());
            data_rows += usize::from(!record.is_comment());
            seen += cells.len();
            rows.push(Row { line: record.line, is_comment: record.is_comment(), cells, readings });
        }
        // Rows with numbers are the likeliest to be data, so a long title does not outvote them.
        let mut votes = BTreeMap::new();
        for row in rows.iter().filter(|row| !row.is_comment) {
            *votes.entry(row.cells.len()).or_insert(0) += if row.numbers() > 0 { 10 } else { 1 };
        }
        let width = votes.into_iter().max_by_key(|&(_, votes)| votes).map_or(0, |(width, _)| width);
        Ok(Self { delimiter, rows, width })
    }

    /// The share of cells that are numbers, and a little for splitting rows at all.
    fn merit(&self) -> f64 {
        let rows =
            || self.rows.iter().filter(|row| !row.is_comment && row.cells.len() >= self.width);
        let filled = rows().flat_map(|row| &row.readings).filter(|&&cell| cell != Reading::Empty);
        let share = rows().map(Row::numbers).sum::<usize>() as f64 / filled.count().max(1) as f64;
        // Text and grouped numbers have spaces too.
        let weight = if self.delimiter == b' ' { 0.4 } else { 1.0 };
        let splits = self.delimiter != b' ' || share > 0.0;
        if self.width > 1 && splits { weight * (share + 0.3) } else { 0.0 }
    }

    fn layout(&self, name: &str) -> Result<Layout, Fault> {
        let rows: Vec<&Row> = self.rows.iter().filter(|row| !row.is_comment).collect();
        let is_wide = |row: &Row| row.cells.len() >= self.width;
        let mut start = rows.iter().position(|row| is_wide(row)).ok_or_else(|| {
            Fault::new(format!("`{name}` has no rows"))
                .hint("it needs a header such as `x,y,z`, then data")
        })?;
        // A title may be as wide as the header under it, but a blank line or a gap gives it away.
        let first_numbers =
            rows.iter().position(|row| is_wide(row) && row.numbers() > 0).unwrap_or(0);
        for next in start + 1..first_numbers {
            let set_apart = rows[next].line > rows[next - 1].line + 1 || self.width == 1;
            if is_wide(rows[next])
                && (set_apart || rows[start].cells.len() != rows[next].cells.len())
            {
                start = next;
            }
        }
        // The first rows of a grid may end in holes.
        while start > 0
            && rows[start - 1].numbers() > 0
            && !rows[start - 1].readings.contains(&Reading::Text)
            && rows[start].numbers() > 0
        {
            start -= 1;
        }
        let (first, below) = (rows[start], &rows[start + 1..]);
        let names_numbers = |column: usize| {
            first.readings[column] == Reading::Text && below.iter().any(|row| row.is_number(column))
        };
        if (first.numbers() == 0 && first.readings.contains(&Reading::Text))
            || (0..first.cells.len()).any(names_numbers)
        {
            return self.headed(name, first);
        }
        let above = self.rows.iter().rfind(|row| row.line < first.line);
        match above {
            Some(comment)
                if comment.is_comment
                    && comment.cells.len() == self.width
                    && comment.numbers() == 0 =>
            {
                self.headed(name, comment)
            }
            Some(title) if !title.is_comment && self.may_be_header(title, first) => {
                Err(too_wide(name, first.line, title.cells.len(), title.cells.len()))
            }
            _ => Ok(Layout {
                delimiter: self.delimiter,
                first_line: first.line,
                width: rows[start..].iter().map(|row| row.cells.len()).max().unwrap_or(0),
                headers: None,
            }),
        }
    }

    /// Whether a row that is too short for a header could be one, with decimal commas under it.
    fn may_be_header(&self, title: &Row, first: &Row) -> bool {
        let whole_numbers = first.cells.iter().all(|cell| !cell.contains('.'));
        let names = title.cells.len();
        match self.delimiter {
            b' ' => false,
            b',' if names == 1 => self.width == 2 && whole_numbers,
            _ => names > 1 && title.line + 1 == first.line,
        }
    }

    fn headed(&self, name: &str, header: &Row) -> Result<Layout, Fault> {
        let mut seen = BTreeMap::new();
        for (column, cell) in header.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            if let Some(earlier) = seen.insert(cell, column) {
                return Err(Fault::new(format!(
                    "`{name}`, row {}, column {}: column {} is called `{cell}` too",
                    header.line,
                    column + 1,
                    earlier + 1
                ))
                .hint("rename one of them"));
            }
        }
        let (first_line, width) = (header.line, header.cells.len());
        Ok(Layout {
            delimiter: self.delimiter,
            first_line,
            width,
            headers: Some(header.cells.clone()),
        })
    }
}

/// The error for a cell, counted from 0, beyond the table's last column.
pub fn too_wide(name: &str, line: usize, column: usize, width: usize) -> Fault {
    Fault::new(format!(
        "`{name}`, row {line}, column {}: this row has more cells than the {width} above it",
        column + 1
    ))
    .hint("give every column a header; a cell that holds a comma, decimal or not, needs quotes")
}
