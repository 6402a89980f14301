//! Lengths on the page. A pixel is CSS's: 96 to the inch.

pub const INCH: f64 = 96.0;
pub const MILLIMETRE: f64 = INCH / 25.4;

/// The units other than the pixel, each with its size in pixels.
pub const UNITS: [(&str, f64); 4] =
    [("mm", MILLIMETRE), ("cm", INCH / 2.54), ("in", INCH), ("pt", INCH / 72.0)];

/// Rounded to a tenth of a micrometre, which hides the way through pixels.
pub fn millimetres(pixels: f64) -> f64 {
    (pixels / MILLIMETRE * 1e4).round() / 1e4
}
