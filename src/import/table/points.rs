//! Reads a table's rows as points.

use super::dates::{looks_like_date, unreadable};
use super::{AXES, Cell, Table};
use crate::base::Fault;
use crate::base::calendar::Dating;
use crate::base::geometry::Vec3;

/// Where a table has its points.
pub struct PointColumns {
    /// Each column, with the axis that it counts along. A date and a time of day share one.
    columns: Vec<(usize, usize)>,
    pub dating: [Dating; 3],
    pub warning: Option<Fault>,
}

impl Table {
    /// How many columns come before the data. pandas and R give their row numbers no header, and
    /// pandas reads that back as "Unnamed: 0". An index of dates is data.
    pub(super) fn index_columns(&self) -> usize {
        let is_unnamed = matches!(self.headers()[0].as_str(), "" | "Unnamed: 0");
        usize::from(is_unnamed && self.dating(0) == Dating::None)
    }

    /// The columns x, y and perhaps z: those so named, or else the first that hold numbers or dates.
    pub fn point_columns(&self) -> Result<PointColumns, Fault> {
        let cells = |column: usize| (0..self.row_count()).map(move |row| self.cell(row, column));
        let has_number = |&column: &usize| {
            self.dating(column) != Dating::None
                || cells(column).any(|it| matches!(it, Cell::Number(_)))
        };
        let is_empty = |&column: &usize| cells(column).all(|it| it == Cell::Missing);
        let follows_date = |column: usize| {
            (1..self.headers().len()).contains(&column)
                && [column - 1, column].map(|it| self.dating(it))
                    == [Dating::Calendar, Dating::Clock]
        };
        let data = self.index_columns()..self.headers().len();
        let last = data.clone().rfind(has_number).unwrap_or(usize::MAX);
        // An empty column keeps its place, or the next would pass for it.
        let numeric = data.filter(|it| *it <= last && (has_number(it) || is_empty(it)));
        let numeric: Vec<_> =
            numeric.filter(|&it| !follows_date(it)).take(AXES.len() + 1).collect();
        let plain: Vec<_> =
            numeric.iter().copied().filter(|&it| self.dating(it) == Dating::None).collect();
        let mut warning = None;
        let chosen = match (AXES.map(|name| self.column(name)), &plain[..]) {
            ([Some(x), Some(y), Some(z)], _) => vec![x, y, z],
            ([Some(x), Some(y), None], &[a, b, height]) if [a, b] == [x.min(y), x.max(y)] => {
                vec![x, y, height]
            }
            ([Some(x), Some(y), None], _) => vec![x, y],
            _ if numeric.len() < 2 => {
                return Err(self.unread_dates().unwrap_or_else(|| self.lacks_points()));
            }
            _ => {
                warning = self.unread_dates().map(|it| it.hint("so this column is not drawn"));
                numeric.into_iter().take(AXES.len()).collect()
            }
        };
        let (mut columns, mut dating) = (Vec::new(), [Dating::None; 3]);
        for (axis, &column) in chosen.iter().enumerate() {
            dating[axis] = self.dating(column);
            columns.push((column, axis));
            if follows_date(column + 1) && !chosen.contains(&(column + 1)) {
                columns.push((column + 1, axis));
            }
        }
        Ok(PointColumns { columns, dating, warning })
    }

    /// The fault with the first column of dates that are not in ISO form.
    fn unread_dates(&self) -> Option<Fault> {
        (0..self.headers().len()).find_map(|column| {
            let row = self.filled_rows(column).next()?;
            let Cell::Text(text) = self.cell(row, column) else { return None };
            (self.days(row, column).is_none() && looks_like_date(text))
                .then(|| self.file.fault_at(self.rows.start + row, column, unreadable(text)))
        })
    }

    fn lacks_points(&self) -> Fault {
        Fault::new(format!("`{}` has no two columns of numbers", self.file.name)).hint(
            "to plot one against its row number, write `[(i, t[i][0]) for i in 0..len(t) - 1]`",
        )
    }

    /// A row's point, or else the column of a missing cell that it needs.
    pub fn point(&self, row: usize, columns: &PointColumns) -> Result<Result<Vec3, usize>, Fault> {
        let mut point = Vec3::ZERO;
        for &(column, axis) in &columns.columns {
            if self.cell(row, column) == Cell::Missing {
                return Ok(Err(column));
            }
            point[axis] += self.number(row, column)?;
        }
        Ok(Ok(point))
    }
}
