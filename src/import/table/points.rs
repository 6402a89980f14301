//! Reads a table's rows as points.

use super::{AXES, Cell, Table};
use crate::base::Fault;
use crate::base::geometry::Vec3;

impl Table {
    /// How many columns come before the data. pandas and R give their row numbers no header, and
    /// pandas reads that back as "Unnamed: 0".
    pub(super) fn index_columns(&self) -> usize {
        usize::from(matches!(self.headers()[0].as_str(), "" | "Unnamed: 0"))
    }

    /// The columns x, y and perhaps z: those so named, or else the first that hold numbers.
    pub fn point_columns(&self) -> Result<Vec<usize>, Fault> {
        let cells = |column: usize| (0..self.row_count()).map(move |row| self.cell(row, column));
        let has_number = |&column: &usize| cells(column).any(|it| matches!(it, Cell::Number(_)));
        let is_empty = |&column: &usize| cells(column).all(|it| it == Cell::Missing);
        let data = self.index_columns()..self.headers().len();
        let last = data.clone().rfind(has_number).unwrap_or(usize::MAX);
        // An empty column keeps its place, or the next would pass for it.
        let numeric = data.filter(|it| *it <= last && (has_number(it) || is_empty(it)));
        let mut numeric: Vec<_> = numeric.take(AXES.len() + 1).collect();
        match (AXES.map(|name| self.column(name)), &numeric[..]) {
            ([Some(x), Some(y), Some(z)], _) => Ok(vec![x, y, z]),
            ([Some(x), Some(y), None], &[a, b, height]) if [a, b] == [x.min(y), x.max(y)] => {
                Ok(vec![x, y, height])
            }
            ([Some(x), Some(y), None], _) => Ok(vec![x, y]),
            (_, [_, _, ..]) => {
                numeric.truncate(AXES.len());
                Ok(numeric)
            }
            _ => Err(Fault::new(format!("`{}` has no two columns of numbers", self.file.name))
                .hint("to plot one against its row number, write `[(i, t[i][0]) for i in 0..len(t) - 1]`")),
        }
    }

    /// A row's point, or else the column of a missing cell that it needs.
    pub fn point(&self, row: usize, columns: &[usize]) -> Result<Result<Vec3, usize>, Fault> {
        let mut point = Vec3::ZERO;
        for (axis, &column) in columns.iter().enumerate() {
            if self.cell(row, column) == Cell::Missing {
                return Ok(Err(column));
            }
            point[axis] = self.number(row, column)?;
        }
        Ok(Ok(point))
    }
}
