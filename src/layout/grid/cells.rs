//! Assigns panels to rows and columns.

use crate::base::Fault;
use crate::base::wording::counted;
use crate::layout::artwork::Slot;

/// The most columns that panels take of their own accord.
const USUAL_COLUMNS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub row: usize,
    /// Its first and last column.
    pub columns: [usize; 2],
}

impl Cell {
    pub fn span(self) -> usize {
        self.columns[1] + 1 - self.columns[0]
    }
}

/// Fills rows in order, of the `stated` number of columns or else of as many as there is `room` for.
pub fn assign(panels: &[Slot], stated: Option<usize>, room: usize) -> Result<Vec<Cell>, Fault> {
    let widest = panels.iter().map(|panel| panel.span).max().unwrap_or(1);
    let columns = stated.unwrap_or(USUAL_COLUMNS.max(widest).min(room.max(1)));
    let (mut row, mut next) = (0, 0);
    let cell = |panel: &Slot| {
        if stated.is_some() && panel.span > columns {
            let (span, has) = (panel.span, counted(columns, "column"));
            let fault =
                Fault::new(format!("this panel spans {span} columns, but the layout has {has}"));
            return Err(fault.hint("lower `span=`, or raise `columns=`").at(panel.origin));
        }
        let span = panel.span.min(columns);
        if next + span > columns {
            (row, next) = (row + 1, 0);
        }
        next += span;
        Ok(Cell { row, columns: [next - span, next - 1] })
    };
    panels.iter().map(cell).collect()
}
