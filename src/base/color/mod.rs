//! sRGB colours and colour maps.

mod map;
mod readable;

pub use map::{Colormap, HEAD_START};
pub use readable::{LEGIBLE, Underlay};

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        Self { r: (rgb >> 16) as u8, g: (rgb >> 8) as u8, b: rgb as u8, a: 255 }
    }

    /// From 3, 4, 6 or 8 hex digits. csscolorparser's parser would link the system's maths.
    pub fn from_digits(digits: &str) -> Option<Self> {
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        (is_hex && matches!(digits.len(), 3 | 4 | 6 | 8)).then_some(())?;
        let (width, scale) = if digits.len() < 6 { (1, 0x11) } else { (2, 1) };
        let [r, g, b, a] = [0, 1, 2, 3].map(|channel| {
            let digits = digits.get(channel * width..(channel + 1) * width);
            digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()).map_or(255, |n| n * scale)
        });
        Some(Self { r, g, b, a })
    }

    pub fn opaque(self) -> Self {
        Self { a: 255, ..self }
    }

    pub fn alpha(self) -> f64 {
        f64::from(self.a) / 255.0
    }

    /// The colour a fraction `t` of the way to `other`, channel by channel.
    pub fn mix(self, other: Self, t: f64) -> Self {
        let blend = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * t + 0.5) as u8;
        Self {
            r: blend(self.r, other.r),
            g: blend(self.g, other.g),
            b: blend(self.b, other.b),
            a: blend(self.a, other.a),
        }
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        ratio(self.luminance(), other.luminance())
    }

    fn luminance(self) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            light => libm::pow((light + 0.055) / 1.055, 2.4),
        };
        0.2126 * linear(self.r) + 0.7152 * linear(self.g) + 0.0722 * linear(self.b)
    }
}

/// The contrast of two luminances.
fn ratio(a: f64, b: f64) -> f64 {
    (a.max(b) + 0.05) / (a.min(b) + 0.05)
}
