//! Reads numbers with either decimal mark, and with their thousands grouped.

use crate::base::Fault;

/// What programs and spreadsheets write for a missing value, besides `NaN` and `inf`.
const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "null", "-", "–"];
const SEPARATORS: [char; 8] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Empty,
    Number(f64),
    /// A number such as 1,234, whose value depends on the file's decimal mark.
    Unsure,
    Text,
}

/// How one file writes numbers, as far as its cells have shown.
pub struct Notation {
    /// The decimal mark that goes with the file's delimiter.
    usual: char,
    seen_point: bool,
    seen_comma: bool,
}

impl Notation {
    pub fn new(delimiter: u8) -> Self {
        Self {
            usual: if delimiter == b';' { ',' } else { '.' },
            seen_point: false,
            seen_comma: false,
        }
    }

    pub fn read(&mut self, cell: &str) -> Reading {
        if let Ok(number) = cell.parse::<f64>() {
            let has_point = cell.contains('.');
            // No comma-separated or tab-separated file that has shown a point groups with them.
            let settled = self.seen_point && !self.seen_comma && self.usual == '.';
            return match () {
                () if !number.is_finite() && cell.bytes().any(|byte| byte.is_ascii_digit()) => {
                    Reading::Text
                }
                () if !number.is_finite() => Reading::Empty,
                () if has_point && !settled && with_mark(cell, ',').is_some() => Reading::Unsure,
                () => {
                    self.seen_point |= has_point;
                    Reading::Number(number)
                }
            };
        }
        match (with_mark(cell, '.'), with_mark(cell, ',')) {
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
            _ if MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell)) => Reading::Empty,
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
                .hint(format!("write {whole} with no separator, or the fraction as {cell}0"))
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
    let mut groups = whole.split(SEPARATORS);
    let first = groups.next()?;
    let is_group =
        |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let grouped = first.len() < whole.len();
    if grouped && (first.len() > 3 || first.starts_with('0') || !groups.all(is_group)) {
        return None;
    }
    let mut plain = String::with_capacity(cell.len());
    let point = (digits.len() > whole.len()).then_some('.');
    let letters = whole.chars().filter(|letter| !SEPARATORS.contains(letter)).chain(point);
    plain.extend(
        letters.chain(fraction.chars()).map(|letter| if letter == '−' { '-' } else { letter }),
    );
    let number = plain.parse::<f64>().ok().filter(|number| number.is_finite())?;
    Some(if cell.starts_with(['-', '−']) { -number } else { number })
}
