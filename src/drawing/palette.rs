use crate::base::color::Color;
use crate::scene::Background;

/// An opaque colour for each theme. A colour that the author named is the same in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Paint {
    pub light: Color,
    pub dark: Color,
}

impl Paint {
    pub fn fixed(color: Color) -> Self {
        Self { light: color.opaque(), dark: color.opaque() }
    }

    pub fn map(self, change: impl Fn(Color) -> Color) -> Self {
        Self { light: change(self.light), dark: change(self.dark) }
    }

    pub fn mix(self, other: Self, t: f64) -> Self {
        Self { light: self.light.mix(other.light, t), dark: self.dark.mix(other.dark, t) }
    }
}

/// The default paints, chosen to read against a scene's background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub background: Paint,
    pub ink: Paint,
    pub fill: Paint,
}

impl Palette {
    pub const THEMED: Self = Self {
        background: Paint { light: Color::WHITE, dark: Color::hex(0x16181d) },
        ink: Paint { light: Color::BLACK, dark: Color::hex(0xe8eaed) },
        fill: Paint { light: Color::hex(0xc9d6e8), dark: Color::hex(0x55657f) },
    };

    pub fn against(background: Background) -> Self {
        let Background::Color(color) = background else { return Self::THEMED };
        let Self { background: page, ink, fill } = Self::THEMED;
        let background = page.mix(Paint::fixed(color), color.alpha());
        let suited = |paint: Paint| {
            background.map(|behind| {
                let light_suits = behind.contrast(ink.light) >= behind.contrast(ink.dark);
                if light_suits { paint.light } else { paint.dark }
            })
        };
        Self { background, ink: suited(ink), fill: suited(fill) }
    }
}
