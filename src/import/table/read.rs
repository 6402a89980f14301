//! Reads every cell of a file.

use super::first_rows::FirstRows;
use super::header::{self, Header};
use super::number::{Notation, Reading};
use super::records::{Record, Records, line_breaks};
use super::{Cell, Dialect, Stored, TableFile, default_name, too_many_cells};
use crate::base::Fault;
use crate::base::limits::LIVE_ELEMENTS;
use crate::import::text::{UTF_8, decode};

pub(super) fn read(name: &str, bytes: &[u8], dialect: &Dialect) -> Result<TableFile, Fault> {
    let in_file = |fault: Fault| fault.prefixed(format_args!("`{name}`, "));
    let encoding = dialect.encoding.unwrap_or(UTF_8);
    let decoded = decode(bytes, encoding);
    if let Some(flaw) = decoded.first_flaw() {
        let line = 1 + line_breaks(&decoded.text[..flaw]);
        let fault = Fault::new(format!("row {line}: this is not {} text", encoding.name()));
        return Err(in_file(fault).hint(
            "save the file as CSV in UTF-8, or state its encoding: `csv(…, encoding=\"latin1\")`",
        ));
    }
    let head = FirstRows::of(&decoded.text, dialect);
    if let Some(fault) = &head.fault {
        return Err(in_file(fault.clone()));
    }
    let rows: Vec<_> = head.rows.iter().filter(|row| !head.is_comment(row)).collect();
    if rows.is_empty() {
        return Err(Fault::new(format!("`{name}` has no rows")).hint(match dialect.skip {
            Some(1..) => "`skip=` may be too large",
            _ => "it needs a header such as `x,y,z`, then data",
        }));
    }
    let top = header::find(&head, &rows, dialect).map_err(in_file)?;
    let names = match top.header {
        Header::None => (0..top.width).map(|column| default_name(column, top.width)).collect(),
        _ => top.names,
    };
    let file = TableFile {
        name: name.into(),
        header: top.header,
        names,
        warnings: top.warnings.into_iter().map(in_file).collect(),
        ..TableFile::default()
    };
    let notation = Notation::new(head.separator, dialect.decimal);
    let mut reader = RowReader { file, notation, unsure: Vec::new() };
    let mut records = Records::new(&decoded.text, head.separator, top.line - 1);
    // A footer is never read, so it may be prose.
    let (mut gap, mut room) = (0, usize::MAX);
    if let Some(footer @ 1..) = dialect.footer {
        let (mut all, mut count) =
            (Records::new(&decoded.text, head.separator, top.line - 1), 0usize);
        while let Some(record) = all.next().map_err(in_file)? {
            count += usize::from(!head.skips(record));
        }
        room = count.saturating_sub(footer);
        if room == 0 {
            return Err(
                Fault::new(format!("`{name}` has no rows")).hint("`footer=` may be too large")
            );
        }
    }
    while reader.file.lines.len() < room
        && let Some(record) = records.next().map_err(in_file)?
    {
        gap += record.gap;
        if !head.skips(record) {
            reader.add(record, std::mem::take(&mut gap))?;
        }
    }
    let mut file = reader.finish()?;
    if dialect.footer.is_none() {
        file.totals = file.count_totals(usize::from(file.has_header_row())..file.lines.len());
        file.warnings.extend((file.totals > 0).then(|| file.doubt_totals()));
    }
    Ok(file)
}

struct RowReader {
    file: TableFile,
    notation: Notation,
    /// The cells whose value depends on how the rest of the file writes numbers.
    unsure: Vec<usize>,
}

impl RowReader {
    /// `gap` counts the empty rows since the last one.
    fn add(&mut self, record: &Record, gap: usize) -> Result<(), Fault> {
        let TableFile { name, header, names, cells, lines, gaps, text, .. } = &mut self.file;
        let end = cells.len() + names.len();
        if end > LIVE_ELEMENTS {
            return Err(too_many_cells(name));
        }
        if record.filled() > names.len() {
            return Err(too_wide(name, record.line, names.len()));
        }
        if lines.is_empty() && *header == Header::RowOneShort {
            cells.push(Stored::Missing);
        }
        gaps.extend((gap > 0).then_some((lines.len(), gap)));
        lines.push(record.line);
        for field in &record.fields[..record.filled()] {
            let reading = self.notation.read(&field.text);
            self.unsure.extend((reading == Reading::Unsure).then_some(cells.len()));
            cells.push(match reading {
                Reading::Missing => Stored::Missing,
                Reading::Number(number) => Stored::Number(number),
                Reading::Text | Reading::Unsure => Stored::text(&field.text, text),
            });
        }
        cells.resize(end, Stored::Missing);
        Ok(())
    }

    fn finish(self) -> Result<TableFile, Fault> {
        let Self { mut file, notation, unsure } = self;
        for index in unsure {
            let (row, column) = (index / file.names.len(), index % file.names.len());
            if let Cell::Text(text) = file.cell(row, column) {
                let number = notation.settle(text).map_err(|it| file.fault_at(row, column, it))?;
                file.cells[index] = Stored::Number(number);
            }
        }
        Ok(file)
    }
}

fn too_wide(name: &str, line: usize, width: usize) -> Fault {
    Fault::new(format!(
        "`{name}`, row {line}, column {}: this row has more cells than the {width} above it",
        width + 1
    ))
    .hint("give every column a header; a cell that holds a comma, decimal or not, needs quotes")
    .hint("if the cells were split wrongly, state what parts them: `csv(…, separator=\";\")`")
}
