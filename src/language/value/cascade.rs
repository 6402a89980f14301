//! Styles as values, and how one is laid over another.

use crate::scene::{Dash, Ink, Style};

pub struct BuiltInStyle {
    pub name: &'static str,
    apply: fn(&mut Style),
}

impl BuiltInStyle {
    pub fn meaning(&self) -> String {
        let mut style = Style::default();
        (self.apply)(&mut style);
        match (Cascade::single(style.clone()).dash_word(), style.width, style.wire) {
            (Some(word), None, None) => format!("`dash={word}`"),
            (None, Some(width), None) => format!("`width={width}`"),
            (None, None, Some(true)) => "Draws only edges, and hides nothing.".into(),
            _ if style.bold.is_some() => "Sets labels in bold, maths included.".into(),
            _ if style.italic.is_some() => "Sets the words of labels in italic.".into(),
            _ => unreachable!("say what `{}` means", self.name),
        }
    }
}

pub static BUILT_IN_STYLES: &[BuiltInStyle] = &[
    BuiltInStyle { name: "dashed", apply: |style| style.dash = Some(Dash::Dashed) },
    BuiltInStyle { name: "dotted", apply: |style| style.dash = Some(Dash::Dotted) },
    BuiltInStyle { name: "dashdot", apply: |style| style.dash = Some(Dash::Chain) },
    BuiltInStyle { name: "solid", apply: |style| style.dash = Some(Dash::Solid) },
    BuiltInStyle { name: "thin", apply: |style| style.width = Some(Style::THIN) },
    BuiltInStyle { name: "thick", apply: |style| style.width = Some(Style::THICK) },
    BuiltInStyle { name: "wire", apply: |style| style.wire = Some(true) },
    BuiltInStyle { name: "bold", apply: |style| style.bold = Some(true) },
    BuiltInStyle { name: "italic", apply: |style| style.italic = Some(true) },
];

/// Styles laid over one another. `color` stands for the fill of some shapes and the stroke of
/// others, so which was given later matters until the shape is known.
#[derive(Clone, Default, PartialEq)]
pub struct Cascade {
    pub style: Style,
    pub mapping: Option<Mapping>,
    color_beats_fill: bool,
    color_beats_stroke: bool,
}

/// What picks colours from the colour map, until a colour is given over it.
#[derive(Clone, Copy, PartialEq)]
pub enum Mapping {
    /// It stands where `color` would.
    Value(f64),
    /// `colormap=` with no value, which suits only the shapes that have heights.
    Heights,
}

impl Cascade {
    pub fn built_in(name: &str) -> Option<Self> {
        let mut style = Style::default();
        (BUILT_IN_STYLES.iter().find(|known| known.name == name)?.apply)(&mut style);
        Some(Self::single(style))
    }

    /// The option word that a built-in dash style also is, as in `let h = dashed`.
    pub fn dash_word(&self) -> Option<&'static str> {
        let mut names = BUILT_IN_STYLES.iter().map(|known| known.name);
        names.find(|name| self.style.dash.is_some() && Self::built_in(name).as_ref() == Some(self))
    }

    pub fn single(style: Style) -> Self {
        Self::with_value(style, None)
    }

    pub fn with_value(style: Style, value: Option<f64>) -> Self {
        let is_colored = style.color.is_some() || value.is_some();
        Self {
            mapping: value
                .map(Mapping::Value)
                .or(style.colormap.as_ref().map(|_| Mapping::Heights)),
            color_beats_fill: is_colored && style.fill.is_none(),
            color_beats_stroke: is_colored && style.stroke.is_none(),
            style,
        }
    }

    pub fn add(&mut self, upper: &Self) {
        let (lower, over) = (&mut self.style, &upper.style);
        let is_colored = over.color.is_some() || matches!(upper.mapping, Some(Mapping::Value(_)));
        self.mapping = match self.mapping {
            Some(Mapping::Value(_)) if !is_colored => self.mapping,
            _ if is_colored || matches!(over.fill, Some(Ink::Color(_))) => upper.mapping,
            _ => upper.mapping.or(self.mapping),
        };
        if is_colored || over.fill.is_some() {
            self.color_beats_fill = upper.color_beats_fill;
        }
        if is_colored || over.stroke.is_some() {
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
        inherit!(shadow marker colormap hatch spacing);
        inherit!(legend gap head_size bold italic align);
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
