//! A file's first rows: what separates their cells, how wide the table is, and which columns hold
//! numbers.

use std::collections::BTreeMap;

use super::Dialect;
use super::number::{Notation, Reading};
use super::records::{BLANKS, Opening, Record, Records};
use crate::base::Fault;

/// In order of preference. The comma is late because it may be a decimal mark.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', BLANKS];
/// Enough rows to outvote any title. Wide tables stop at `MOST_CELLS`, after `FEWEST_ROWS`.
const MOST_ROWS: usize = 100;
const MOST_CELLS: usize = 20_000;
const FEWEST_ROWS: usize = 8;

pub struct FirstRows<'a> {
    pub separator: u8,
    decimal: Option<char>,
    /// With comments, but only the last of several in a row.
    pub rows: Vec<Row<'a>>,
    /// How many cells most rows of data fill.
    pub width: usize,
    /// Whether each column holds mostly numbers.
    numeric: Vec<bool>,
    /// Why the row after the last could not be split.
    pub fault: Option<Fault>,
}

/// A record, and what each of its filled cells reads as.
pub struct Row<'a> {
    pub record: Record<'a>,
    pub readings: Vec<Reading>,
}

impl Row<'_> {
    pub fn filled(&self) -> usize {
        self.readings.len()
    }

    pub fn has_number(&self) -> bool {
        self.readings.iter().any(|reading| reading.is_number())
    }

    pub fn has_text(&self) -> bool {
        self.readings.contains(&Reading::Text)
    }
}

impl<'a> FirstRows<'a> {
    /// Splits the rows with the stated separator, or else with the one that fits them best.
    pub fn of(text: &'a str, dialect: &Dialect) -> Self {
        let split = |separator| Self::split(text, separator, dialect);
        let better = |best: Self, next: Self| if next.merit() > best.merit() { next } else { best };
        let [first, others @ ..] = SEPARATORS;
        dialect
            .separator
            .map_or_else(|| others.into_iter().map(split).fold(split(first), better), split)
    }

    fn split(text: &'a str, separator: u8, dialect: &Dialect) -> Self {
        let decimal = dialect.decimal;
        let mut head =
            Self { separator, decimal, rows: vec![], width: 0, numeric: vec![], fault: None };
        let mut records = Records::new(text, separator, dialect.skip.unwrap_or(0));
        let (mut plain, mut cells) = (0, 0);
        let has_room = |rows, cells| rows < FEWEST_ROWS || (rows < MOST_ROWS && cells < MOST_CELLS);
        while has_room(plain, cells) {
            let record = match records.next() {
                Ok(Some(record)) => record,
                Ok(None) => break,
                Err(fault) => {
                    head.fault = Some(fault);
                    break;
                }
            };
            let is_full = !has_room(head.rows.len(), cells);
            head.rows.pop_if(|last| match (last.record.opening, record.opening) {
                (Opening::Plain, _) | (_, Opening::Plain) => false,
                (Opening::Comment, _) => true,
                (Opening::Hash, _) => is_full,
            });
            if record.opening == Opening::Plain {
                (plain, cells) = (plain + 1, cells + record.fields.len());
            }
            head.rows.push(head.read(record));
        }
        head.measure();
        head
    }

    fn read(&self, record: &Record<'a>) -> Row<'a> {
        let mut notation = Notation::new(self.separator, self.decimal);
        let cells = record.fields[..record.filled()].iter();
        Row { record: record.clone(), readings: cells.map(|it| notation.read(&it.text)).collect() }
    }

    /// The rows that are surest to be data: those with numbers, if any have.
    fn likely_data(&self) -> Vec<&Row<'a>> {
        let is_plain = |row: &&Row| row.record.opening == Opening::Plain;
        // Below the header, every row may start with a colour.
        let header = self.rows.iter().position(|row| is_plain(&row)).unwrap_or(0);
        let uncommented =
            || self.rows[header..].iter().filter(|it| it.record.opening != Opening::Comment);
        let choices: [Vec<_>; 4] = [
            uncommented().filter(is_plain).filter(|row| row.has_number()).collect(),
            uncommented().filter(|row| row.has_number()).collect(),
            uncommented().filter(is_plain).collect(),
            uncommented().collect(),
        ];
        choices.into_iter().find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    fn measure(&mut self) {
        let data = self.likely_data();
        // Each width's count of rows, and the last of them, since a title comes first.
        let mut votes = BTreeMap::new();
        for (index, row) in data.iter().enumerate() {
            let vote = votes.entry(row.filled()).or_insert((0, 0));
            *vote = (vote.0 + 1, index);
        }
        let width = votes.into_iter().max_by_key(|&(_, vote)| vote).map_or(0, |(width, _)| width);
        let count = |column: usize, wanted: fn(Reading) -> bool| {
            data.iter().filter(|row| row.filled() >= width && wanted(row.readings[column])).count()
        };
        let is_numeric = |column| {
            count(column, Reading::is_number) >= count(column, |it| it == Reading::Text).max(1)
        };
        (self.numeric, self.width) = ((0..width).map(is_numeric).collect(), width);
    }

    /// Best is a separator that makes most rows all numbers, then one that makes the most rows with
    /// numbers equally wide, then the most rows of any kind. If none splits the rows, a fault
    /// that one of them met is the likely reason.
    fn merit(&self) -> impl Ord + use<> {
        let data = self.likely_data();
        let is_regular = |row: &Row| row.filled() == self.width;
        let with_numbers = || data.iter().filter(|row| is_regular(row) && row.has_number());
        let is_all_numbers = 2 * with_numbers().filter(|row| !row.has_text()).count() > data.len();
        let is_plausible = match (self.width, self.separator) {
            (0, _) => false,
            // A lone column of decimal commas must be stated, as it looks like two columns.
            (1, _) => is_all_numbers && self.decimal == Some(','),
            // Text has spaces too.
            (_, BLANKS) => with_numbers().count() > 0,
            _ => true,
        };
        let regular = self.rows.iter().filter(|row| is_regular(row) && !self.is_comment(row));
        let merit = is_plausible.then(|| (is_all_numbers, with_numbers().count(), regular.count()));
        (merit, self.fault.is_some())
    }

    pub fn has_numbers(&self) -> bool {
        self.numeric.contains(&true)
    }

    /// What the row has in the columns that hold numbers.
    pub fn under_numbers<'s>(&'s self, row: &'s Row) -> impl Iterator<Item = Reading> + 's {
        row.readings.iter().zip(&self.numeric).filter(|cell| *cell.1).map(|cell| *cell.0)
    }

    /// Whether the row could be data, having no text where numbers belong.
    pub fn fits(&self, row: &Row) -> bool {
        self.under_numbers(row).all(|reading| reading != Reading::Text)
    }

    /// A line that starts like `#f80` is a row if it is as wide as one and has a row's values.
    pub fn is_comment(&self, row: &Row) -> bool {
        match row.record.opening {
            Opening::Plain => false,
            Opening::Comment => true,
            Opening::Hash => {
                let starts_with_text = self.numeric.first() == Some(&false);
                let has_values = self.fits(row)
                    || (starts_with_text && self.under_numbers(row).any(Reading::is_number));
                row.record.fields.len() < self.width || !has_values
            }
        }
    }

    /// [`Self::is_comment`] for a record anywhere in the file.
    pub fn skips(&self, record: &Record<'a>) -> bool {
        record.opening != Opening::Plain && self.is_comment(&self.read(record))
    }
}
