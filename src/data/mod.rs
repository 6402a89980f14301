//! Tables of data, read from CSV files.

use crate::scene::Fault;

pub struct Table {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Number(f64),
    Text(&'a str),
}

impl Table {
    /// `name` is the file as the scene wrote it, for messages.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        todo!()
    }

    pub fn row_count(&self) -> usize {
        todo!()
    }

    pub fn headers(&self) -> &[String] {
        todo!()
    }

    /// The column with this header, in any case.
    pub fn column(&self, header: &str) -> Option<usize> {
        todo!()
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        todo!()
    }

    /// The cell as a number, or an error that names its row and column in the file.
    pub fn number(&self, row: usize, column: usize) -> Result<f64, Fault> {
        todo!()
    }
}
