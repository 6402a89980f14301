//! Reads numbers with either decimal mark, and with their thousands grouped.

use crate::base::Fault;

/// What programs and spreadsheets write for a missing value, besides `NaN` and `inf`.
const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "null", "-", "–"];
/// What may stand between groups of three digits.
const GROUP_MARKS: [char; 8] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Missing,
    Number(f64),
    /// A number such as 1,234, whose value depends on the file's decimal mark.
    Unsure,
    Text,
}

impl Reading {
    pub fn value(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(_) | Self::Unsure)
    }
}

/// How one file writes numbers, as far as the scene states and its cells have shown.
pub struct Notation {
    stated: Option<char>,
    /// The decimal mark that goes with the file's separator.
    usual: char,
    seen_point: bool,
    seen_comma: bool,
}

impl Notation {
    pub fn new(separator: u8, stated: Option<char>) -> Self {
        Self {
            stated,
            usual: if separator == b';' { ',' } else { '.' },
            seen_point: false,
            seen_comma: false,
        }
    }

    pub fn read(&mut self, cell: &str) -> Reading {
        match cell.parse::<f64>() {
            Ok(number) if number.is_finite() && !cell.contains('.') => Reading::Number(number),
            Ok(number) if number.is_finite() && self.has_points() => Reading::Number(number),
            // `NaN` and `inf`, but not `1e999`.
            Ok(_) if !cell.contains(|c: char| c.is_ascii_digit()) => Reading::Missing,
            _ => self.read_with_marks(cell),
        }
    }

    /// Whether a point is sure to be the decimal mark. No file that has shown one between commas or
    /// tabs groups thousands with it.
    fn has_points(&self) -> bool {
        let is_shown = self.seen_point && !self.seen_comma && self.usual == '.';
        self.stated.map_or(is_shown, |mark| mark == '.')
    }

    fn read_with_marks(&mut self, cell: &str) -> Reading {
        let with = |mark| with_mark(cell, mark).filter(|_| self.stated.is_none_or(|it| it == mark));
        match (with('.'), with(',')) {
            (Some(one), Some(other)) if one != other => Reading::Unsure,
            (Some(number), Some(_)) => Reading::Number(number),
            (Some(number), None) => {
                self.seen_point = true;
                Reading::Number(number)
            }
            (None, Some(number)) => {
                self.seen_comma = true;
                Reading::Number(number)
            }
            _ if MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell)) => Reading::Missing,
            _ => Reading::Text,
        }
    }

    /// The value of an unsure cell, once every cell has been read.
    pub fn settle(&self, cell: &str) -> Result<f64, Fault> {
        let mark = match (self.seen_point, self.seen_comma) {
            (true, false) => Some('.'),
            (false, true) if self.usual == ',' || cell.contains(',') => Some(','),
            _ => Some(self.usual).filter(|&usual| cell.contains(usual) && !self.seen_comma),
        };
        mark.and_then(|mark| with_mark(cell, mark)).ok_or_else(|| {
            let (whole, fraction) = (cell.replace(['.', ','], ""), cell.replace(',', "."));
            Fault::new(format!("`{cell}` is ambiguous: it could be {whole} or {fraction}"))
                .hint(r#"state the decimal mark: `csv(…, decimal=".")` or `decimal=","`"#)
        })
    }
}

/// The cell's value if `mark` is the decimal mark, and any other separators group thousands.
fn with_mark(cell: &str, mark: char) -> Option<f64> {
    let digits = cell.strip_prefix(['-', '−', '+']).unwrap_or(cell);
    if !digits.starts_with(|first: char| first.is_ascii_digit() || first == mark) {
        return None;
    }
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let mut groups = whole.split(GROUP_MARKS);
    let first = groups.next()?;
    let is_group =
        |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let grouped = first.len() < whole.len();
    if grouped && (first.len() > 3 || first.starts_with('0') || !groups.all(is_group)) {
        return None;
    }
    let mut plain = String::with_capacity(cell.len());
    let point = (digits.len() > whole.len()).then_some('.');
    let letters = whole.chars().filter(|letter| !GROUP_MARKS.contains(letter)).chain(point);
    plain.extend(
        letters.chain(fraction.chars()).map(|letter| if letter == '−' { '-' } else { letter }),
    );
    let number = plain.parse::<f64>().ok().filter(|number| number.is_finite())?;
    Some(if cell.starts_with(['-', '−']) { -number } else { number })
}
