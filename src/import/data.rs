//! Values that a program hands to a scene in place of a file.

/// A value for a name in a scene. See [`Source::with_data`](crate::Source::with_data).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Data {
    /// As an empty cell in a table is.
    Missing,
    /// One that is not finite is missing, as are such dates and times.
    Number(f64),
    /// In days since 1970-01-01.
    Date(f64),
    /// In days since midnight.
    Time(f64),
    /// `true` or `false`.
    Bool(bool),
    /// Plain text, in which `$` starts no maths.
    Text(Box<str>),
    /// If its items are all pairs of numbers, or all triples, they are points.
    List(Box<[Data]>),
    /// A point if it is two or three numbers, and otherwise a list.
    Tuple(Box<[Data]>),
    /// Each column's header and cells. No cell is a list or a table.
    Table(Box<[(Data, Vec<Data>)]>),
}
