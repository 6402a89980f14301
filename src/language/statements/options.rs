//! The options' names, and the words that each may be given.

use std::borrow::Cow;

use crate::base::color::Colormap;
use crate::scene::{Axis, Hidden, Shade, Side};

macro_rules! keys {
    ($($key:ident $name:literal,)*) => {
        /// What a value on the stack is to its statement.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            Positional,
            /// A positional value from a row, which can be a label even if it reads as a number.
            Column,
            /// The range of a range variable.
            Variable,
            /// The name of a range variable or of a point.
            Name,
            $($key,)*
        }

        impl Key {
            const OPTIONS: &[Self] = &[$(Self::$key,)*];

            pub fn name(self) -> &'static str {
                match self {
                    Self::Positional | Self::Column | Self::Variable | Self::Name => "",
                    $(Self::$key => $name,)*
                }
            }
        }
    };
}

keys! {
    Color "color", Fill "fill", Stroke "stroke", Opacity "opacity", Width "width", Size "size",
    Dash "dash", Hidden "hidden", Shade "shade", Crossings "crossings", FontSize "fontsize",
    At "at", Offset "offset", Closed "closed", Heads "heads", Normal "normal", Radius "radius",
    Top "top", Tube "tube", Side "size", Shift "offset", X "x", Y "y", Z "z", Step "step",
    Box "box", Labels "labels", Ticks "ticks", Samples "samples", Lines "lines",
    Contours "contours", Colormap "colormap", Range "range", Crease "crease", Edges "edges",
    Up "up", Cap "cap", Hatch "hatch", Eye "Z", Distance "distance", Fov "fov", Margin "margin",
    Scale "scale", Origin "origin", Fit "fit", Background "background", Frames "frames", Fps "fps",
}

pub const STYLE_OPTIONS: &[Key] = &[
    Key::Color,
    Key::Fill,
    Key::Stroke,
    Key::Opacity,
    Key::Width,
    Key::Size,
    Key::Dash,
    Key::Hidden,
    Key::Shade,
    Key::Crossings,
    Key::FontSize,
];

/// Words, and what each stands for.
pub struct Choices<T: 'static>(pub &'static [&'static str], pub &'static [T]);

pub const AXES: &[&str] = &["x", "y", "z"];
pub const AXIS: Choices<Axis> = Choices(AXES, &[Axis::X, Axis::Y, Axis::Z]);
pub const HIDDEN: Choices<Hidden> = Choices(
    &["none", "dashed", "dotted", "faint", "solid"],
    &[Hidden::None, Hidden::Dashed, Hidden::Dotted, Hidden::Faint, Hidden::Solid],
);
pub const SHADE: Choices<Shade> =
    Choices(&["auto", "flat", "none"], &[Shade::Auto, Shade::Flat, Shade::None]);
pub const HEADS: Choices<[bool; 2]> = Choices(
    &["end", "start", "both", "none"],
    &[[false, true], [true, false], [true, true], [false, false]],
);
pub const ALL_EDGES: Choices<bool> = Choices(&["auto", "all"], &[false, true]);
pub const STRETCH: Choices<bool> = Choices(&["uniform", "stretch"], &[false, true]);
#[rustfmt::skip]
pub const SIDE: Choices<Side> = Choices(
    &[
        "center", "above", "below", "left", "right",
        "above_left", "above_right", "below_left", "below_right",
    ],
    &[
        Side::Center, Side::Above, Side::Below, Side::Left, Side::Right,
        Side::AboveLeft, Side::AboveRight, Side::BelowLeft, Side::BelowRight,
    ],
);
pub const DASHES: &[&str] = &["solid", "dashed", "dotted", "none"];
pub const TICKS: &[&str] = &["auto", "none"];

impl Key {
    const FLAGS: [Self; 3] = [Self::Closed, Self::Hatch, Self::Box];

    pub fn named(name: &str) -> Option<Self> {
        Self::OPTIONS.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// The option that this bare word sets to true.
    pub fn flag(word: &str) -> Option<Self> {
        Self::FLAGS.into_iter().find(|flag| flag.name().eq_ignore_ascii_case(word))
    }

    pub fn is_positional(self) -> bool {
        matches!(self, Self::Positional | Self::Column)
    }

    pub fn is_flag(self) -> bool {
        Self::FLAGS.contains(&self)
    }

    /// The words that win over names as this option's value.
    pub fn words(self) -> Cow<'static, [&'static str]> {
        Cow::Borrowed(match self {
            Self::Fill | Self::Stroke | Self::Cap | Self::Background | Self::Labels => &["none"],
            Self::Hidden => HIDDEN.0,
            Self::Shade => SHADE.0,
            Self::Heads => HEADS.0,
            Self::Edges => ALL_EDGES.0,
            Self::Fit => STRETCH.0,
            Self::At => SIDE.0,
            Self::Dash => DASHES,
            Self::Ticks => TICKS,
            Self::Up => AXES,
            Self::Colormap => return Colormap::names().collect(),
            _ => &[],
        })
    }
}
