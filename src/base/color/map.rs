//! Maps from 0..1 to colours.

use std::sync::Arc;

use super::Color;
use crate::base::Fault;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Colormap {
    Named {
        index: u8,
        is_reversed: bool,
    },
    /// Evenly spaced, and two or more.
    Stops(Arc<[Color]>),
}

enum Source {
    Gradient(colorous::Gradient),
    Stops(&'static [u32]),
}

/// Each map's name, the name of its reverse, and its colours.
macro_rules! named_maps {
    ($($name:literal $source:expr,)*) => {
        &[$(([$name, concat!("reverse(", $name, ")")], $source),)*]
    };
}

const NAMED: &[([&str; 2], Source)] = {
    use Source::{Gradient, Stops};
    named_maps![
        "viridis" Gradient(colorous::VIRIDIS),
        "plasma" Gradient(colorous::PLASMA),
        "inferno" Gradient(colorous::INFERNO),
        "magma" Gradient(colorous::MAGMA),
        "cividis" Gradient(colorous::CIVIDIS),
        "turbo" Gradient(colorous::TURBO),
        "coolwarm" Stops(&COOLWARM),
        "spectral" Gradient(colorous::SPECTRAL),
        "rdbu" Gradient(colorous::RED_BLUE),
        "rdylbu" Gradient(colorous::RED_YELLOW_BLUE),
        "blues" Gradient(colorous::BLUES),
        "greens" Gradient(colorous::GREENS),
        "reds" Gradient(colorous::REDS),
        "oranges" Gradient(colorous::ORANGES),
        "purples" Gradient(colorous::PURPLES),
        "greys" Gradient(colorous::GREYS),
    ]
};

/// Kenneth Moreland's cool-to-warm diverging map.
const COOLWARM: [u32; 33] = [
    0x3b4cc0, 0x445acc, 0x4d68d7, 0x5775e1, 0x6282ea, 0x6c8ef1, 0x779af7, 0x82a5fb, 0x8db0fe,
    0x98b9ff, 0xa3c2ff, 0xaec9fd, 0xb8d0f9, 0xc2d5f4, 0xccd9ee, 0xd5dbe6, 0xdddddd, 0xe5d8d1,
    0xecd3c5, 0xf1ccb9, 0xf5c4ad, 0xf7bba0, 0xf7b194, 0xf7a687, 0xf49a7b, 0xf18d6f, 0xec7f63,
    0xe57058, 0xde604d, 0xd55042, 0xcb3e38, 0xc0282f, 0xb40426,
];

/// A value this share of a band short of the next is in that one, so that rounding cannot split a
/// plateau at a round value.
pub const HEAD_START: f64 = 1e-7;

impl Default for Colormap {
    fn default() -> Self {
        Self::Named { index: 0, is_reversed: false }
    }
}

impl Colormap {
    /// How many bands of one colour a mapped shape and its key have.
    pub const BANDS: u32 = 48;

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(names, _)| names[0])
    }

    /// By one of [`Self::names`], or a result of [`Self::name_of_reverse`].
    pub fn named(name: &str) -> Option<Self> {
        let mut names = NAMED.iter().flat_map(|(names, _)| names);
        let at = names.position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Self::Named { index: (at / 2) as u8, is_reversed: at % 2 == 1 })
    }

    pub fn through(stops: Arc<[Color]>) -> Result<Self, Fault> {
        if stops.len() < 2 {
            let fault = Fault::new("a colour map needs at least two colours");
            return Err(fault.hint("they are evenly spaced along it, as in `[white, crimson]`"));
        } else if stops.iter().any(|stop| *stop != stop.opaque()) {
            let fault = Fault::new("the colours of a colour map must be opaque");
            return Err(fault.hint("`opacity=` makes a whole shape translucent"));
        }
        Ok(Self::Stops(stops))
    }

    pub fn name_of_reverse(name: &str) -> Option<&'static str> {
        let Self::Named { index, is_reversed } = Self::named(name)? else { return None };
        Some(NAMED[usize::from(index)].0[usize::from(!is_reversed)])
    }

    pub fn at(&self, t: f64) -> Color {
        let t = t.clamp(0.0, 1.0);
        let (index, t) = match *self {
            Self::Named { index, is_reversed } => (index, if is_reversed { 1.0 - t } else { t }),
            Self::Stops(ref stops) => return between(stops, t, |stop| stop),
        };
        match NAMED[usize::from(index)].1 {
            Source::Stops(stops) => between(stops, t, Color::hex),
            Source::Gradient(gradient) => {
                let colorous::Color { r, g, b } = gradient.eval_continuous(t);
                Color { r, g, b, a: 255 }
            }
        }
    }

    pub fn band(&self, index: u32) -> Color {
        self.at((f64::from(index) + 0.5) / f64::from(Self::BANDS))
    }

    /// The band that a place in the map falls in. Places beyond an end are in its band.
    pub fn band_at(t: f64) -> u32 {
        ((t * f64::from(Self::BANDS) + HEAD_START) as u32).min(Self::BANDS - 1)
    }
}

fn between<T: Copy>(stops: &[T], t: f64, color: fn(T) -> Color) -> Color {
    let place = t * (stops.len() - 1) as f64;
    let before = (place as usize).min(stops.len() - 2);
    color(stops[before]).mix(color(stops[before + 1]), place - before as f64)
}
