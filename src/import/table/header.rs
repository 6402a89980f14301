//! Finds where a table starts under any title, and whether its first row names the columns.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Dialect;
use super::first_rows::{FirstRows, Row};
use super::number::Reading;
use super::records::{BLANKS, Field};
use crate::base::{Fault, calendar};

/// The whole numbers that are taken for years when they head columns.
const YEARS: RangeInclusive<f64> = 1800.0..=2200.0;
const STATE_HEADER: &str =
    "write `csv(…, header=true)` if it names the columns, or `header=false` if it is data";

/// The top of a table.
pub struct Top {
    /// The line of the header, or else of the first row.
    pub line: usize,
    pub header: Header,
    /// Empty without a header.
    pub names: Vec<String>,
    pub width: usize,
    pub warnings: Vec<Fault>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Header {
    #[default]
    None,
    /// In a comment, as NumPy and gnuplot write it. It may be only a remark of that many words.
    Comment,
    Row,
    /// A row with no name for the first column, which holds the rows' names, as R writes it.
    RowOneShort,
}

/// Each fault and warning starts with its place in the file. `rows` are the first rows, without its
/// comments, and there is at least one.
pub fn find(head: &FirstRows, rows: &[&Row], dialect: &Dialect) -> Result<Top, Fault> {
    let start = if dialect.skip.is_some() { 0 } else { end_of_title(head, rows) };
    let (title, table) = rows.split_at(start);
    let (first, below) = (table[0], &table[1..]);
    let commented = commented_names(head, first).filter(|_| dialect.header != Some(false));
    let mut warnings = Vec::new();
    let is_header = match dialect.header {
        Some(stated) => stated && (first.has_text() || commented.is_none()),
        None => is_header(head, first, below, &mut warnings)?,
    };
    let line = first.record.line;
    let (header, names) = match commented {
        _ if is_header => header_row(head, first, below, dialect.header.is_some())?,
        Some(names) => (Header::Comment, names),
        None => (Header::None, Vec::new()),
    };
    let width = match header {
        Header::None => table.iter().map(|row| row.filled()).max().unwrap_or(0),
        _ => names.len(),
    };
    warnings.extend(title_warning(head, title, table, is_header));
    Ok(Top { line, header, names, width, warnings })
}

/// The index of the table's first row.
fn end_of_title(head: &FirstRows, rows: &[&Row]) -> usize {
    let is_wide = |row: &Row| row.filled() >= head.width;
    let is_names = |row: &Row| is_wide(row) && !row.has_number() && !head.fits(row);
    // A title such as `Survey, 2024` looks like data, but an empty row and a header follow it.
    let is_title = |at: usize| rows.get(at + 1).is_some_and(|it| it.record.gap > 0 && is_names(it));
    let is_data = |&at: &usize| is_wide(rows[at]) && head.fits(rows[at]) && rows[at].has_number();
    let mut data_rows = (0..rows.len()).filter(is_data).peekable();
    let title = data_rows.next_if(|&at| at == 0 && is_title(at));
    let Some(data) = data_rows.next().or(title) else {
        return rows.iter().position(|row| is_wide(row)).unwrap_or(0);
    };
    // A title may be as wide as the header. An empty row or another count of cells gives it away.
    let is_new_start = |earlier: &Row, later: &Row| {
        let is_set_off = later.record.gap > 0 || head.width == 1;
        later.record.fields.len() != earlier.record.fields.len()
            || (is_set_off && !later.has_number())
    };
    let headers = (0..data).filter(|&at| is_wide(rows[at]) && !head.fits(rows[at]));
    let header =
        headers.reduce(|kept, at| if is_new_start(rows[kept], rows[at]) { at } else { kept });
    if let Some(header) = header {
        return header;
    }
    if year_run(rows[data]) == YearRun::Regular {
        return data;
    }
    // The first rows of data may end in missing cells.
    let is_short_data = |row: &Row| {
        let has_values = row.has_number() || row.record.fields.len() >= head.width;
        has_values && head.fits(row) && !has_quoted_names(row, rows[data])
    };
    let start = rows[..data].iter().rposition(|row| !is_short_data(row)).map_or(0, |at| at + 1);
    start - usize::from(start > 0 && may_be_short_header(head, rows[start - 1], rows[start]))
}

/// Whether a line that is narrower than the table could be a header, and not a title.
fn may_be_short_header(head: &FirstRows, line: &Row, first: &Row) -> bool {
    let lacks_one = line.filled() + 1 == head.width;
    let has_points = first.record.fields.iter().any(|field| field.text.contains('.'));
    first.record.gap == 0
        && match (line.filled(), head.separator) {
            _ if lacks_one && has_quoted_names(line, first) => true,
            // Two columns of whole numbers may be one of decimal commas.
            (1, b',') => lacks_one && !has_points && !first.has_text(),
            (1, _) => false,
            (_, BLANKS) => lacks_one && !line.has_number(),
            _ => !line.has_number(),
        }
}

fn is_header(
    head: &FirstRows,
    first: &Row,
    below: &[&Row],
    warnings: &mut Vec<Fault>,
) -> Result<bool, Fault> {
    let line = first.record.line;
    let ambiguous = |why: &str| {
        Fault::new(format!("row {line}: this could be a header or data, since {why}"))
            .hint(STATE_HEADER)
    };
    if !first.has_number() {
        let is_date = |field: &Field| calendar::parse(&field.text).is_some();
        let is_header = first.has_text()
            && !(head.has_numbers() && head.fits(first))
            && !is_date(&first.record.fields[0]);
        return match below.first() {
            Some(second) if is_header && is_all_names(head, second) => {
                Err(two_headers(first, second))
            }
            _ => Ok(is_header),
        };
    }
    let Some(second) = below.first() else { return Ok(false) };
    let corner = first.readings[0];
    let numbers = whole_numbers(first);
    let years_below = below.iter().map(|row| year_run(row)).max().unwrap_or(YearRun::None);
    let has_years = year_run(first) == YearRun::Regular && years_below < YearRun::Regular;
    let is_even = numbers.as_deref().is_some_and(has_even_steps);
    let names_columns = match corner {
        Reading::Text => has_years,
        // pandas numbers the columns and the rows of a frame that has no names for them.
        Reading::Missing => has_years || (is_even && has_row_names(below, true)),
        _ => false,
    };
    if names_columns || has_quoted_names(first, second) {
        return Ok(true);
    }
    if !head.fits(first) {
        if corner != Reading::Text || head.under_numbers(first).next() != Some(Reading::Text) {
            return Err(ambiguous("it has both text and numbers above numbers"));
        }
        // A grid's x values are nearly always in order, and its corner no spoilt number.
        let values: Vec<f64> = first.readings.iter().filter_map(|it| it.value()).collect();
        let corner = &first.record.fields[0].text;
        if !is_monotonic(&values) || corner.contains(|c: char| c.is_numeric() || c == '#') {
            let message =
                format!("row {line}: this was taken for a header, as it starts with text");
            warnings.push(Fault::new(message).hint(STATE_HEADER));
        }
        return Ok(true);
    }
    let is_named = corner == Reading::Text;
    if years_below == YearRun::None && (has_years || (is_named && year_run(first) != YearRun::None))
    {
        return Err(ambiguous("only this row's numbers look like years"));
    }
    let numbers = numbers.unwrap_or_default();
    let counts_from_zero = corner == Reading::Number(0.0) && numbers.get(1) == Some(&1.0);
    let has_only_fractions = |row: &&Row| whole_cells(row).next().is_none();
    if is_even
        && numbers.len() > 2
        && (is_named || counts_from_zero)
        && below.iter().all(has_only_fractions)
    {
        return Err(ambiguous("it counts in whole steps above rows of fractions"));
    }
    Ok(false)
}

/// Whether a row has text in every column of numbers, and there are several.
fn is_all_names(head: &FirstRows, row: &Row) -> bool {
    head.under_numbers(row).count() > 1 && head.under_numbers(row).all(|it| it == Reading::Text)
}

fn two_headers(first: &Row, second: &Row) -> Fault {
    let (first, second) = (first.record.line, second.record.line);
    Fault::new(format!("rows {first} and {second}: either could be the header"))
        .hint(format!("write `csv(…, skip={})` if row {second} is", second - 1))
        .hint(format!("write `csv(…, header=true)` if row {first} is, and row {second} is data"))
}

/// Whether a row is all in quotes, as R writes names, above numbers that are not.
fn has_quoted_names(row: &Row, next: &Row) -> bool {
    let mut cells = next.record.fields.iter().zip(&next.readings);
    row.record.fields.iter().all(|field| field.quoted && !field.text.contains(','))
        && cells.any(|(field, reading)| reading.is_number() && !field.quoted)
}

/// Whether the first column is text or in quotes or, if `or_counts`, counts the rows from 0 or 1.
fn has_row_names(rows: &[&Row], or_counts: bool) -> bool {
    let is_name = |row: &&Row| {
        let first = &row.record.fields[0];
        row.readings[0] == Reading::Text || (first.quoted && !first.text.contains(','))
    };
    let counts_from = |first: u32| {
        rows.iter().zip(first..).all(|(row, n)| row.readings[0] == Reading::Number(n.into()))
    };
    rows.iter().all(is_name) || (or_counts && (counts_from(0) || counts_from(1)))
}

/// The values of the numbers that are written with no decimal mark.
fn whole_cells<'a>(row: &'a Row) -> impl Iterator<Item = f64> + 'a {
    let cells = row.record.fields.iter().zip(&row.readings);
    cells.filter(|(field, _)| !field.text.contains(['.', ','])).filter_map(|cell| cell.1.value())
}

/// The row's numbers, if all of them are whole.
fn whole_numbers(row: &Row) -> Option<Vec<f64>> {
    let count = row.readings.iter().filter(|reading| reading.is_number()).count();
    Some(whole_cells(row).collect::<Vec<_>>()).filter(|whole| whole.len() == count)
}

pub fn is_monotonic(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

fn has_even_steps(values: &[f64]) -> bool {
    values.len() > 1
        && is_monotonic(values)
        && values.windows(3).all(|v| v[1] - v[0] == v[2] - v[1])
}

/// How much a row's numbers look like years.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum YearRun {
    None,
    /// One year, or several in order.
    Possible,
    /// Two consecutive years, or more at even steps.
    Regular,
}

fn year_run(row: &Row) -> YearRun {
    let years = whole_numbers(row).filter(|all| all.iter().all(|year| YEARS.contains(year)));
    match years.as_deref().unwrap_or_default() {
        [] => YearRun::None,
        [a, b] if (a - b).abs() == 1.0 => YearRun::Regular,
        years @ [_, _, _, ..] if has_even_steps(years) => YearRun::Regular,
        years if is_monotonic(years) => YearRun::Possible,
        _ => YearRun::None,
    }
}

fn header_row(
    head: &FirstRows,
    row: &Row,
    below: &[&Row],
    is_stated: bool,
) -> Result<(Header, Vec<String>), Fault> {
    let (line, cells) = (row.record.line, row.record.fields.len());
    let mut names = names_in(row);
    let mut seen = BTreeMap::new();
    for (column, name) in (1..).zip(&names).filter(|(_, name)| !name.is_empty()) {
        if let Some(earlier) = seen.insert(name, column) {
            let message =
                format!("row {line}, column {column}: column {earlier} is called `{name}` too");
            return Err(Fault::new(message)
                .hint("rename one, or if this row is data write `csv(…, header=false)`"));
        }
    }
    // Between commas, a first column that counts may be the whole part of a decimal.
    let has_row_names = is_stated || has_row_names(below, head.separator != b',');
    if names.len() >= head.width || (is_stated && cells >= head.width) {
        names.resize(names.len().max(head.width), String::new());
        return Ok((Header::Row, names));
    } else if cells + 1 == head.width && has_row_names {
        names.insert(0, String::new());
        names.resize(head.width, String::new());
        return Ok((Header::RowOneShort, names));
    }
    let (count, width) = (names.len(), head.width);
    let mut fault = Fault::new(format!(
        "row {line}: the rows below have {width} cells, but this names only {count}"
    ))
    .hint(format!("write `csv(…, skip={line})` if it is a title"));
    if cells + 1 == width {
        fault = fault.hint("write `csv(…, header=true)` if the first column holds the rows' names");
    }
    if head.separator == b',' {
        fault = fault.hint(match count {
            1 => "write `csv(…, decimal=\",\")` if this is one column with decimal commas",
            _ => "a cell that holds a comma, decimal or not, needs quotes",
        });
    }
    Err(fault)
}

fn names_in(row: &Row) -> Vec<String> {
    row.record.fields[..row.filled()].iter().map(|field| field.text.to_string()).collect()
}

/// The names in the comment just above the first row, if there is one for each column.
fn commented_names(head: &FirstRows, first: &Row) -> Option<Vec<String>> {
    let above = head.rows.iter().rfind(|row| row.record.line < first.record.line)?;
    let mut names = names_in(above);
    if let Some(name) = names[0].strip_prefix('#').filter(|name| !name.is_empty()) {
        names[0] = name.into();
    }
    let is_widest = head.rows.iter().all(|row| head.is_comment(row) || row.filled() <= names.len());
    let fits =
        names.len() >= head.width && names.len() <= first.record.fields.len().max(head.width);
    (head.is_comment(above) && !above.has_number() && fits && is_widest).then_some(names)
}

/// Warns of a line of the title that could as well be a row.
fn title_warning(
    head: &FirstRows,
    title: &[&Row],
    table: &[&Row],
    has_header: bool,
) -> Option<Fault> {
    let start = table[0].record.line;
    let is_set_off = table[0].record.gap > table.get(1).map_or(0, |next| next.record.gap);
    let is_wide = |row: &Row| row.filled() >= head.width && head.separator != BLANKS;
    let could_be_row = |row: &&&Row| {
        !row.has_text()
            || (row.has_number() && !has_header)
            || (is_wide(row) && (!is_set_off || (row.has_number() && head.fits(row))))
    };
    let line = title.iter().find(could_be_row)?.record.line;
    let message = format!("row {line}: this was left out as a title above the table");
    Some(Fault::new(message).hint(format!(
        "write `csv(…, skip={})` if it is one, or `skip={}` if the table starts there",
        start - 1,
        line - 1
    )))
}
