//! Numbers for a `view` statement that a person will read and paste.

use crate::base::geometry::Vec3;

/// `value` with at most this many decimals, and no trailing zeros. Fewer than none round to tens,
/// hundreds and so on.
pub fn number(value: f64, decimals: i32) -> String {
    let unit = libm::exp10(f64::from(-decimals));
    let rounded = (value / unit).round() * unit + 0.0;
    let text = format!("{rounded:.*}", decimals.max(0) as usize);
    match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text,
    }
}

/// How many decimals show `digits` significant digits of a positive length.
pub fn decimals_for(length: f64, digits: i32) -> i32 {
    digits - 1 - libm::log10(length).floor() as i32
}

pub fn point(point: Vec3, decimals: i32) -> String {
    let [x, y, z] = point.to_array().map(|coordinate| number(coordinate, decimals));
    format!("({x}, {y}, {z})")
}
