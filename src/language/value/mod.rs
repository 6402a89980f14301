//! What expressions evaluate to.

mod cascade;
mod dates;
mod given;
mod list;
pub mod meter;
mod number;
pub mod operators;
mod point;
mod predefined;
mod string;

use std::sync::Arc;

pub use cascade::{BUILT_IN_STYLES, Cascade, Mapping};
pub use dates::Datings;
pub use given::given_value;
pub use list::List;
pub use number::{ROUNDING, Range, Unit, shown};
pub use point::point;
pub use predefined::{predefined, predefined_names};
pub use string::Str;

use crate::base::color::{Color, Colormap};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::wording::{abridged, alternatives, closest};
use crate::base::{Effect, Fault, calendar};
use crate::import::table::{Cell, Table};
use crate::language::Result;

pub const EACH_ITEM: &str = "to compute with each item of a list, write `[2*x for x in xs]`";
pub const AXES: &[&str] = &["x", "y", "z"];

#[derive(Clone, Default)]
pub enum Value {
    /// A name that is out of scope, or whose definition failed.
    #[default]
    Unset,
    Number(f64, Unit),
    Bool(bool),
    Point(Vec3, Datings),
    /// A pair of lengths on the page, in pixels.
    Offset(Vec2),
    Color(Color),
    /// An option's word, an axis or a colour map.
    Word(&'static str),
    Text(Arc<Str>),
    List(Arc<List>),
    Range(Arc<Range>),
    Style(Arc<Cascade>),
    Table(Arc<Table>),
    Row(Arc<Table>, usize),
    /// A cell of text, which remembers its row and column in case it is taken for a number. One
    /// that spells a date is both.
    Cell(Arc<Table>, usize, usize),
    /// Anything computed from this missing cell. The cell itself also serves as an empty string.
    Missing(Arc<Table>, usize, usize),
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number, Unit::Bare)
    }
}

impl From<Vec3> for Value {
    fn from(point: Vec3) -> Self {
        Self::Point(point, Datings::NONE)
    }
}

impl Value {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unset => "nothing",
            Self::Number(_, Unit::Angle) => "an angle",
            Self::Number(_, Unit::Pixels | Unit::Paper) => "a length",
            Self::Number(_, Unit::Date) => "a date",
            Self::Number(_, Unit::Time) => "a time",
            Self::Number(..) => "a number",
            Self::Offset(_) => "a pair of lengths",
            Self::Bool(_) => "a boolean",
            Self::Point(..) => "a point",
            Self::Color(_) => "a colour",
            Self::Word("none") => "`none`",
            Self::Word(_) => "a colour map",
            Self::Text(_) | Self::Cell(..) => "a string",
            Self::List(_) => "a list",
            Self::Range(_) => "a range",
            Self::Style(_) => "a style",
            Self::Table(_) => "a table",
            Self::Row(..) => "a row",
            Self::Missing(..) => "a missing value",
        }
    }

    #[cold]
    pub fn mismatch(&self, wanted: &str) -> Fault {
        let fault = Fault::new(format!("expected {wanted}, found {}", self.kind()));
        match self {
            Self::Number(_, Unit::Pixels | Unit::Paper) | Self::Offset(_) => {
                fault.hint("a length is on the page; scene units are free, so write a bare number")
            }
            Self::Text(string) if calendar::parse(&string.text).is_some() => {
                fault.hint(format!("a date is written `date(\"{}\")`", string.text))
            }
            _ => self.blame_missing().unwrap_or(fault),
        }
    }

    fn missing_cell(&self) -> Option<(&Arc<Table>, usize, usize)> {
        match *self {
            Self::Missing(ref table, row, column) => Some((table, row, column)),
            Self::Cell(ref table, row, column) if table.cell(row, column) == Cell::Missing => {
                Some((table, row, column))
            }
            _ => None,
        }
    }

    pub fn is_missing(&self) -> bool {
        self.missing_cell().is_some()
    }

    /// The result of computing with this value, if it is missing.
    pub fn as_missing(&self) -> Option<Self> {
        self.missing_cell().map(|(table, row, column)| Self::Missing(table.clone(), row, column))
    }

    /// The fault with needing this value, if it is missing.
    pub fn blame_missing(&self) -> Option<Fault> {
        self.missing_cell().map(|(table, row, column)| missing_cell(table, row, column))
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Number(number, _) => number.is_finite(),
            Self::Point(point, _) => point.is_finite(),
            Self::Offset(pair) => pair.is_finite(),
            _ => true,
        }
    }

    #[inline]
    pub fn quantity(&self) -> Result<(f64, Unit)> {
        match self {
            Self::Number(number, unit) => Ok((*number, *unit)),
            Self::Cell(table, row, column) if !self.is_missing() => {
                table.quantity(*row, *column).map(|(number, dating)| (number, dating.into()))
            }
            _ => Err(self.mismatch("a number")),
        }
    }

    /// An angle reads as radians.
    #[inline]
    pub fn number(&self) -> Result<f64> {
        match self.quantity()? {
            (_, Unit::Pixels | Unit::Paper) => Err(self.mismatch("a number")),
            (number, _) => Ok(number),
        }
    }

    /// An angle to turn by, in radians. A bare number is degrees.
    pub fn turn(&self) -> Result<f64> {
        match self {
            Self::Number(radians, Unit::Pi | Unit::Angle) => Ok(*radians),
            Self::Number(_, Unit::Bare) | Self::Cell(..) => Ok(self.number()?.to_radians()),
            _ => Err(self.mismatch("an angle")),
        }
    }

    /// A length, or a bare number of pixels.
    pub fn pixels(&self) -> Result<f64> {
        Ok(self.quantity()?.0)
    }

    pub fn is_length(&self) -> bool {
        matches!(self, Self::Number(_, unit) if unit.is_length())
    }

    /// A number that a choice depends on. In a sample, one that is undefined makes a gap.
    pub fn defined_number(&self) -> Result<f64> {
        Some(self.number()?).filter(|number| !number.is_nan()).ok_or_else(Fault::silent)
    }

    pub fn point(&self) -> Result<Vec3> {
        match self {
            Self::Point(point, _) => Ok(*point),
            Self::Number(..) => {
                Err(self.mismatch("a point").hint("a point is written `(1, 2, 3)`"))
            }
            _ => Err(self.mismatch("a point")),
        }
    }

    pub fn boolean(&self) -> Result<bool> {
        match self {
            Self::Bool(truth) => Ok(*truth),
            _ => Err(self.mismatch("`true` or `false`")),
        }
    }

    /// The characters of a string or of a cell.
    pub fn characters(&self) -> Option<&str> {
        match self {
            Self::Text(string) => Some(&string.text),
            Self::Cell(table, row, column) => match table.cell(*row, *column) {
                Cell::Text(text) => Some(text),
                _ => Some(""),
            },
            _ => None,
        }
    }

    pub fn string(&self) -> Result<&str> {
        self.characters().ok_or_else(|| self.mismatch("a string"))
    }

    /// A string that spells a colour serves too, as a data file has no other way to give one.
    pub fn color(&self) -> Result<Color> {
        match (self, self.characters()) {
            (Self::Color(color), _) => Ok(*color),
            (_, Some(text)) if !self.is_missing() => predefined::spelled_color(text)
                .ok_or_else(|| Fault::new(format!("\"{}\" is not a colour", abridged(text)))),
            _ => Err(self.mismatch("a colour")),
        }
    }

    /// Which of `words` this is, written bare or as a string.
    pub fn word(&self, words: &[&'static str]) -> Result<&'static str> {
        Ok(words[self.word_index(words)?])
    }

    pub fn word_index(&self, words: &[&'static str]) -> Result<usize> {
        let wanted = || alternatives(words.iter().copied());
        let text = match self {
            Self::Word(word) => Some(*word),
            Self::Style(style) => style.dash_word(),
            _ => self.characters().filter(|_| !self.is_missing()),
        };
        let text = text.ok_or_else(|| self.mismatch(&wanted()))?;
        words.iter().position(|word| word.eq_ignore_ascii_case(text)).ok_or_else(|| {
            Fault::new(format!("expected {}, found `{}`", wanted(), abridged(text)))
                .suggest(text, closest(text, words.iter().copied()))
        })
    }

    pub fn colormap(&self) -> Result<Colormap> {
        if let Self::List(list) = self {
            let stops = list.items().iter().map(Self::color).collect::<Result<Arc<[_]>>>()?;
            return Colormap::through(stops);
        }
        let known = if let Self::Word(word) = self { Colormap::named(word) } else { None };
        if let Some(colormap) = known {
            return Ok(colormap);
        }
        let name = self.word(&Colormap::names().collect::<Vec<_>>())?;
        Colormap::named(name).ok_or_else(|| self.mismatch("a colour map"))
    }

    /// Roughly the steps that a statement takes to read it.
    pub fn weight(&self) -> u64 {
        match self {
            Self::List(list) => list.items().len() as u64,
            _ => self.characters().map_or(0, |text| text.len() as u64),
        }
    }

    /// How many items a list, range or table has. A range may have more than a `usize` can count.
    pub fn exact_count(&self) -> Result<u64> {
        match self {
            Self::List(list) => Ok(list.items().len() as u64),
            Self::Range(range) => Ok(range.count()),
            Self::Table(table) => Ok(table.row_count() as u64),
            _ => Err(self.mismatch("a list or a range")),
        }
    }

    /// The same, to go through them. Where it falls short, a limit stops that first.
    pub fn item_count(&self) -> Result<usize> {
        Ok(self.exact_count()?.try_into().unwrap_or(usize::MAX))
    }

    /// The item at an index below [`Self::item_count`].
    #[inline]
    pub fn item(&self, index: usize) -> Self {
        match self {
            Self::List(list) => list.items()[index].clone(),
            Self::Range(range) => Self::Number(range.at(index as u64), range.unit),
            Self::Table(table) => Self::Row(table.clone(), index),
            _ => Self::Unset,
        }
    }
}

pub fn missing_cell(table: &Table, row: usize, column: usize) -> Fault {
    Fault::new(format!("{} has no value", table.place(row, column))).with_effect(Effect::Missing)
}
