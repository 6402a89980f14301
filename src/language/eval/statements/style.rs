//! Reads style options, and lays styles over one another.

use std::sync::Arc;

use super::arguments::Given;
use super::options::{DASHES, HIDDEN, SHADE};
use super::{Arguments, Key};
use crate::language::eval::Result;
use crate::language::eval::value::Value;
use crate::scene::{Dash, Ink, Style};

/// The most pixels that a width, dot, font or dash may measure.
const LARGEST: f64 = 10_000.0;
const MOST_DASH_LENGTHS: usize = 64;

/// Styles laid over one another. `color` stands for the fill of some shapes and the stroke of
/// others, so which was given later matters until the shape is known.
#[derive(Clone, Default, PartialEq)]
pub struct Layers {
    pub style: Style,
    color_beats_fill: bool,
    color_beats_stroke: bool,
}

impl Layers {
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
        DASHES.iter().copied().find(|word| Self::built_in(word).as_ref() == Some(self))
    }

    fn single(style: Style) -> Self {
        Self {
            color_beats_fill: style.color.is_some() && style.fill.is_none(),
            color_beats_stroke: style.color.is_some() && style.stroke.is_none(),
            style,
        }
    }

    /// From a statement whose remaining arguments are all colours and styles.
    pub fn read(arguments: &mut Arguments) -> Result<Self> {
        Self::read_with(arguments, |arguments, other| Err(arguments.surplus(other)))
    }

    /// Named styles apply in order, then the colour and the options. `other` takes the rest.
    pub fn read_with<'a>(
        arguments: &mut Arguments<'a>,
        mut other: impl FnMut(&Arguments<'a>, Given<'a>) -> Result<()>,
    ) -> Result<Self> {
        let (mut layers, mut own) = (Self::default(), Style::default());
        while let Some(given) = arguments.next() {
            match given.value {
                Value::Style(style) => layers.add(style),
                Value::Color(_) => set_option(&mut own, Key::Color, given)?,
                _ => other(arguments, given)?,
            }
        }
        for (key, given) in arguments.keyed() {
            set_option(&mut own, key, given)?;
        }
        layers.add(&Self::single(own));
        Ok(layers)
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

fn set_option(style: &mut Style, key: Key, given: Given) -> Result<()> {
    let pixels = |what, may_be_zero: bool| {
        let rule = if may_be_zero { "from 0 to 10000 px" } else { "above 0 and at most 10000 px" };
        given.number_that(what, rule, |n| n <= LARGEST && (n > 0.0 || may_be_zero && n == 0.0))
    };
    match key {
        Key::Color if style.color.is_some() => {
            let problem = given.error("this is a second colour");
            return Err(problem.hint("for faces and edges apart, write `fill=` and `stroke=`"));
        }
        Key::Color => style.color = Some(given.color()?),
        Key::Fill => style.fill = Some(given.ink()?),
        Key::Stroke => style.stroke = Some(given.ink()?),
        Key::Opacity => {
            let within = |opacity: f64| (-1e-9..=1.0 + 1e-9).contains(&opacity);
            let opacity = given.number_that("opacity", "from 0 to 1", within)?;
            style.opacity = Some(opacity.clamp(0.0, 1.0));
        }
        Key::Width => style.width = Some(pixels("a width", true)?),
        Key::Size => style.size = Some(pixels("a dot's size", true)?),
        Key::FontSize => style.font_size = Some(pixels("a font size", false)?),
        Key::Dash => style.dash = Some(dash(given)?),
        Key::Hidden => style.hidden = Some(given.choice(&HIDDEN)?),
        Key::Shade => style.shade = Some(given.choice(&SHADE)?),
        Key::Crossings => style.crossings = Some(given.boolean()?),
        _ => {}
    }
    Ok(())
}

fn dash(given: Given) -> Result<Dash> {
    let lengths = match given.value {
        Value::List(list) => list.items(),
        Value::Number(..) => std::slice::from_ref(given.value),
        Value::Point(_) => return Err(given.error("a dash pattern is a list, such as `[4, 2]`")),
        _ => {
            return Ok(match given.read(|value| value.word(DASHES))? {
                "dashed" => Dash::Dashed,
                "dotted" => Dash::Dotted,
                _ => Dash::Solid,
            });
        }
    };
    if lengths.is_empty() {
        return Ok(Dash::Solid);
    }
    let length = |item| given.with(item).not_negative("a dash's length");
    let mut lengths = lengths.iter().map(length).collect::<Result<Vec<_>>>()?;
    if lengths.len() > MOST_DASH_LENGTHS || !(0.1..=LARGEST).contains(&lengths.iter().sum()) {
        let rule =
            format!("up to {MOST_DASH_LENGTHS} lengths that add up to between 0.1 and {LARGEST}");
        return Err(given.error(format!("a dash pattern has {rule} px")));
    }
    if lengths.len() % 2 == 1 {
        lengths.extend_from_within(..);
    }
    Ok(Dash::Pattern(Arc::from(lengths)))
}
