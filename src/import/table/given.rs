//! Tables that come from a program or from a scene's own lists, and not from a file.

use std::sync::OnceLock;

use super::header::Header;
use super::{Heights, Stored, Table, TableFile, TableSurface, too_many_cells};
use crate::base::Fault;
use crate::base::calendar::{self, Dating};
use crate::base::limits::LIVE_ELEMENTS;
use crate::import::data::Data;

impl Table {
    /// A column that is shorter than the others ends in missing cells.
    pub fn of_columns(name: &str, columns: &[(Data, Vec<Data>)]) -> Result<Self, Fault> {
        let count = columns.iter().map(|column| column.1.len()).max();
        let count = count.ok_or_else(|| Fault::new(format!("`{name}` has no columns")))?;
        if count.saturating_mul(columns.len()) > LIVE_ELEMENTS {
            return Err(too_many_cells(name));
        }
        let mut file = TableFile::given(name, columns.iter().map(|it| header(&it.0)).collect());
        file.cells.reserve((count + 1) * columns.len());
        columns.iter().try_for_each(|column| file.push(&column.0))?;
        for row in 0..count {
            columns.iter().try_for_each(|it| file.push(it.1.get(row).unwrap_or(&Data::Missing)))?;
        }
        Ok(Self::of_rows(file.into(), 1..count + 1))
    }

    /// A table of no cells, which only gives a list's missing items their [`Self::place`].
    pub fn of_list(name: &str) -> Self {
        Self::of_rows(TableFile::given(name, Vec::new()).into(), 1..1)
    }

    /// A table of no cells, which only stands for this surface.
    pub fn of_heights(heights: Heights) -> Self {
        Self { surface: OnceLock::from(Ok(TableSurface::from(heights))), ..Self::of_list("") }
    }
}

impl TableFile {
    fn given(name: &str, names: Vec<String>) -> Self {
        Self { name: name.into(), header: Header::Row, names, ..Self::default() }
    }

    fn push(&mut self, cell: &Data) -> Result<(), Fault> {
        let stored = match *cell {
            Data::Number(number) if number.is_finite() => Stored::Number(number),
            Data::Date(days) if days.is_finite() => Stored::Days(days, Dating::Calendar),
            Data::Time(days) if days.is_finite() => Stored::Days(days, Dating::Clock),
            Data::Bool(truth) => Stored::Bool(truth),
            Data::Text(ref text) if self.text.len() + text.len() > u32::MAX as usize => {
                return Err(Fault::limit(&format!("`{}` is", self.name), "4 GiB of text"));
            }
            Data::Text(ref text) if !text.is_empty() => Stored::text(text, &mut self.text),
            Data::List(_) | Data::Tuple(_) | Data::Table(_) => {
                let column = &self.names[self.cells.len() % self.names.len()];
                let message = format!("the column `{column}` of `{}` holds lists", self.name);
                return Err(Fault::new(message).hint("a cell holds one number, date or text"));
            }
            _ => Stored::Missing,
        };
        self.cells.push(stored);
        Ok(())
    }
}

fn header(label: &Data) -> String {
    match *label {
        Data::Text(ref text) => text.to_string(),
        Data::Number(number) => number.to_string(),
        Data::Date(days) => calendar::shown(days, Dating::Calendar),
        Data::Time(days) => calendar::shown(days, Dating::Clock),
        Data::Bool(truth) => truth.to_string(),
        _ => String::new(),
    }
}
