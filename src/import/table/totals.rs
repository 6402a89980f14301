//! Finds the rows of totals that a spreadsheet often ends in.

use std::ops::Range;

use super::{Cell, TableFile};
use crate::base::Fault;

/// What such a row is called in the languages that spreadsheets are most used in.
#[rustfmt::skip]
const TOTALS: [&str; 16] = [
    "total", "totals", "subtotal", "sum", "totale", "totaal", "totalt", "summe", "summa", "suma",
    "gesamt", "итого", "合計", "合计", "总计", "합계",
];
/// These may as well name a method or a group, so their numbers must bear them out.
const MEANS: [&str; 6] = ["mean", "average", "avg", "all", "mittelwert", "moyenne"];
/// Such as a total, then a mean.
const MOST_ROWS: usize = 3;
/// Fewer rows than this add up to the next by chance, as 1 and 2 do.
const FEWEST_SUMMED: usize = 4;
/// The part by which a sum of rounded cells may miss its own rounded cell. A mean is often shown
/// to three digits.
const SUM_ROUNDING: f64 = 1e-4;
const MEAN_ROUNDING: f64 = 5e-3;

impl TableFile {
    /// How many of these rows, at their end, sum up the others.
    pub(super) fn count_totals(&self, rows: Range<usize>) -> usize {
        let ends_in = |&count: &usize| {
            let body = rows.start..rows.end - count;
            (body.end..rows.end).all(|row| self.sums_up(row, body.clone()))
        };
        (1..=MOST_ROWS.min(rows.len().saturating_sub(2))).rfind(ends_in).unwrap_or(0)
    }

    fn sums_up(&self, row: usize, body: Range<usize>) -> bool {
        let columns = 0..self.names.len();
        let label = |row| {
            columns.clone().find_map(|column| match self.cell(row, column) {
                Cell::Text(text) => Some(text),
                _ => None,
            })
        };
        let is_called = |row, words: &[&str]| {
            let label = label(row).unwrap_or("").to_lowercase();
            let mut parts = label.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
            parts.find(|&part| part != "grand").is_some_and(|first| words.contains(&first))
        };
        // Rows such as "Total sales" and "Total costs" are data.
        if is_called(row, &TOTALS) {
            return !is_called(body.end - 1, &TOTALS);
        }
        let number = |row, column| match self.cell(row, column) {
            Cell::Number(number) => Some(number),
            _ => None,
        };
        let own = || columns.clone().filter_map(|column| Some((column, number(row, column)?)));
        let count = own().count();
        if count == 0 || count == columns.len() {
            return false;
        }
        let all_are = |is_mean: bool, rounding: f64| {
            own().all(|(column, own)| {
                let above = body.clone().filter_map(|row| number(row, column));
                let (sum, count) =
                    above.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
                let expected = if is_mean { sum / count } else { sum };
                (own - expected).abs() < rounding * own.abs()
            })
        };
        let is_mean = is_called(row, &MEANS);
        let is_telling =
            is_mean || (body.len() >= FEWEST_SUMMED && (count > 1 || label(row).is_none()));
        (is_telling && all_are(false, SUM_ROUNDING)) || (is_mean && all_are(true, MEAN_ROUNDING))
    }

    pub(super) fn doubt_totals(&self) -> Fault {
        let (name, count) = (&self.name, self.totals);
        let line = self.lines[self.lines.len() - count];
        Fault::new(format!("`{name}`, row {line}: this seems to sum up the rows above it"))
            .hint("a line, dots or a surface of the whole table leave it out; loops and columns have it")
            .hint(format!("write `csv(…, footer={count})` to drop it everywhere, or `footer=0` if it is data"))
    }
}
