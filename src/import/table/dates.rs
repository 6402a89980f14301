//! Columns of dates, and dates in forms that cannot be read safely.

use super::{Cell, Table};
use crate::base::Fault;
use crate::base::calendar::Dating;
use crate::base::wording::escaped;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

impl Table {
    /// The rows that have a value in this column.
    pub(super) fn filled_rows(&self, column: usize) -> impl Iterator<Item = usize> {
        (0..self.row_count()).filter(move |&row| self.cell(row, column) != Cell::Missing)
    }

    /// What the column holds, going by its first value, or by its second since the first may be a unit.
    pub fn dating(&self, column: usize) -> Dating {
        self.filled_rows(column)
            .take(2)
            .find_map(|row| self.days(row, column))
            .unwrap_or_default()
            .1
    }
}

/// Whether text starts like `01/02/2024`, `1.2.24`, `1-Feb-24` or `Feb 1, 2024`.
pub fn looks_like_date(text: &str) -> bool {
    let is_count =
        |part: &str| matches!(part.len(), 1 | 2 | 4) && part.bytes().all(|it| it.is_ascii_digit());
    let is_month = |part: &str| {
        part.get(..3).is_some_and(|start| MONTHS.iter().any(|it| it.eq_ignore_ascii_case(start)))
    };
    let mut parts = text.split(['/', '.', '-', ' ', ',', 'T']).filter(|part| !part.is_empty());
    let [Some(a), Some(b), Some(c)] = [(); 3].map(|()| parts.next()) else { return false };
    let is_joined =
        || text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['/', '.', '-']);
    is_count(c)
        && c.len() > 1
        && match (is_count(a), is_count(b)) {
            (true, true) => is_joined(),
            (true, false) => is_month(b),
            (false, true) => is_month(a),
            (false, false) => false,
        }
}

pub fn unreadable(text: &str) -> Fault {
    Fault::new(format!("`{}` is not a date in ISO form", escaped(text))).hint(
        "write dates as `2024-03-01` or `2024-03-01 14:30`; a spreadsheet's format is YYYY-MM-DD",
    )
}
