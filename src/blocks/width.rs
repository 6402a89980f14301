//! A figure's width in a page, in the units that CSS, Sphinx and Pandoc all read.

use std::fmt;

use crate::base::paper::{INCH, MILLIMETRE};

/// Each unit, and its size in pixels unless that depends on the column.
const UNITS: [(&str, Option<f64>); 7] = [
    ("px", Some(1.0)),
    ("%", None),
    ("em", Some(16.0)),
    ("pt", Some(INCH / 72.0)),
    ("cm", Some(INCH / 2.54)),
    ("mm", Some(MILLIMETRE)),
    ("in", Some(INCH)),
];

#[derive(Clone, Copy)]
pub struct Width {
    number: f64,
    unit: &'static str,
    pixels_each: Option<f64>,
}

impl Width {
    /// A bare number is in pixels.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.find(|letter: char| !letter.is_ascii_digit() && letter != '.');
        let (number, unit) = text.split_at(digits.unwrap_or(text.len()));
        let number = number.parse().ok().filter(|it: &f64| *it > 0.0 && it.is_finite())?;
        let unit = if unit.is_empty() { "px" } else { unit.trim_start() };
        let (unit, pixels_each) = UNITS.into_iter().find(|(known, _)| *known == unit)?;
        Some(Self { number, unit, pixels_each })
    }

    pub fn of_pixels(number: f64) -> Self {
        Self { number, unit: "px", pixels_each: Some(1.0) }
    }

    pub fn of_millimetres(number: f64) -> Self {
        Self { number, unit: "mm", pixels_each: Some(MILLIMETRE) }
    }

    /// The same width, in points if it is in pixels.
    pub fn without_pixels(self) -> Self {
        match self.unit {
            "px" => Self { number: self.number * 0.75, unit: "pt", pixels_each: Some(INCH / 72.0) },
            _ => self,
        }
    }

    pub fn hint() -> String {
        format!("write a number and one of {}, such as 60%", UNITS.map(|(unit, _)| unit).join(", "))
    }

    /// Whole pixels, unless this is a percentage.
    pub fn pixels(&self) -> Option<f64> {
        Some((self.number * self.pixels_each?).round())
    }
}

impl fmt::Display for Width {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.number, self.unit)
    }
}
