//! Styles as values, and how one is laid over another.

use crate::scene::{Dash, Ink, Style};

/// Styles laid over one another. `color` stands for the fill of some shapes and the stroke of
/// others, so which was given later matters until the shape is known.
#[derive(Clone, Default, PartialEq)]
pub struct Cascade {
    pub style: Style,
    color_beats_fill: bool,
    color_beats_stroke: bool,
}

impl Cascade {
    pub const BUILT_IN: [&str; 6] = ["dashed", "dotted", "solid", "thin", "thick", "wire"];

    pub fn built_in(name: &str) -> Option<Self> {
        let mut style = Style::default();
        match name {
            "dashed" => style.dash = Some(Dash::Dashed),
            "dotted" => style.dash = Some(Dash::Dotted),
            "solid" => style.dash = Some(Dash::Solid),
            "thin" => style.width = Some(Style::THIN),
            "thick" => style.width = Some(Style::THICK),
            "wire" => style.wire = Some(true),
            _ => return None,
        }
        Some(Self::single(style))
    }

    /// The option word that a built-in dash style also is, as in `let h = dashed`.
    pub fn dash_word(&self) -> Option<&'static str> {
        ["solid", "dashed", "dotted"]
            .into_iter()
            .find(|word| Self::built_in(word).as_ref() == Some(self))
    }

    pub fn single(style: Style) -> Self {
        Self {
            color_beats_fill: style.color.is_some() && style.fill.is_none(),
            color_beats_stroke: style.color.is_some() && style.stroke.is_none(),
            style,
        }
    }

    pub fn add(&mut self, upper: &Self) {
        let (lower, over) = (&mut self.style, &upper.style);
        if over.color.is_some() || over.fill.is_some() {
            self.color_beats_fill = upper.color_beats_fill;
        }
        if over.color.is_some() || over.stroke.is_some() {
            self.color_beats_stroke = upper.color_beats_stroke;
        }
        if let Some(Ink::Color(_)) = over.fill {
            lower.wire = None;
        }
        macro_rules! inherit {
            ($($field:ident)*) => {$(
                if over.$field.is_some() {
                    lower.$field.clone_from(&over.$field);
                }
            )*};
        }
        inherit!(color fill stroke opacity width size dash hidden shade crossings wire font_size);
    }

    /// The style for a shape with or without faces.
    pub fn settle(self, has_faces: bool) -> Style {
        let mut style = self.style;
        let is_filled = has_faces && style.wire != Some(true) && style.fill != Some(Ink::None);
        if is_filled && self.color_beats_fill {
            style.fill = None;
        } else if !is_filled && self.color_beats_stroke {
            style.stroke = None;
        }
        style
    }
}
