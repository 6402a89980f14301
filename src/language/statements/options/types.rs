//! The types of options: how each checks a value, and what it says that it accepts.

use std::f64::consts::PI;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::Fault;
use crate::base::color::{Color, Colormap};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::limits::{FACES_AND_SEGMENTS, PLOT_LINES};
use crate::base::wording::alternatives;
use crate::language::Result;
use crate::language::statements::builder::too_many_primitives;
use crate::language::statements::given::Given;
use crate::language::value::{AXES, ROUNDING, Value, shown};
use crate::scene::{Axis, Dash, Ink, Interval, Ticks};

/// The most pixels that a width, dot, font or dash may measure: far past any page, and small enough
/// for every format to hold.
const MOST_PIXELS: f64 = 10_000.0;
/// A shorter dash pattern, in pixels, would cut a line into more dashes than can be seen.
const SHORTEST_PATTERN: f64 = 0.1;
const MOST_DASH_LENGTHS: usize = 64;

pub type WordList = SmallVec<[&'static str; 16]>;

pub trait OptionType {
    type Value;

    fn read(&self, given: Given) -> Result<Self::Value>;

    /// What may be given, in words.
    fn accepts(&self) -> String;

    fn words(&self) -> WordList {
        WordList::new()
    }

    fn is_flag(&self) -> bool {
        false
    }
}

/// A type that can have a default.
pub trait ShowValue: OptionType {
    /// As a scene would write it.
    fn show(&self, value: &Self::Value) -> String;
}

/// What errors call the number, and what it must be.
pub struct Number(pub &'static str, pub Rule);

#[derive(Clone, Copy)]
pub enum Rule {
    Positive,
    NotNegative,
    Between(f64, f64),
    /// From 0 to 1, give or take rounding.
    Fraction,
    /// The rest take a length, or a bare number of pixels.
    Pixels,
    PositivePixels,
    Length,
    PositiveLength,
}

impl Rule {
    fn takes_length(self) -> bool {
        matches!(self, Self::Pixels | Self::PositivePixels | Self::Length | Self::PositiveLength)
    }

    fn holds(self, number: f64) -> bool {
        match self {
            Self::Positive | Self::PositiveLength => number > 0.0,
            Self::NotNegative | Self::Length => number >= 0.0,
            Self::Between(least, most) => (least..=most).contains(&number),
            Self::Fraction => (-ROUNDING..=1.0 + ROUNDING).contains(&number),
            Self::Pixels => (0.0..=MOST_PIXELS).contains(&number),
            Self::PositivePixels => number > 0.0 && number <= MOST_PIXELS,
        }
    }

    fn text(self) -> String {
        match self {
            Self::Positive | Self::PositiveLength => "greater than zero".into(),
            Self::NotNegative | Self::Length => "zero or more".into(),
            Self::Between(least, most) => format!("from {least} to {most}"),
            Self::Fraction => "from 0 to 1".into(),
            Self::Pixels => format!("from 0 to {MOST_PIXELS} px"),
            Self::PositivePixels => format!("above 0 and at most {MOST_PIXELS} px"),
        }
    }
}

impl OptionType for Number {
    type Value = f64;

    fn read(&self, given: Given) -> Result<f64> {
        let Self(what, rule) = self;
        let number = given.read(if rule.takes_length() { Value::pixels } else { Value::number })?;
        match rule {
            _ if !rule.holds(number) => Err(given.breaks_rule(what, &rule.text(), number)),
            Rule::Fraction => Ok(number.clamp(0.0, 1.0)),
            _ => Ok(number),
        }
    }

    fn accepts(&self) -> String {
        format!("a {}, {}", if self.1.takes_length() { "length" } else { "number" }, self.1.text())
    }
}

impl ShowValue for Number {
    fn show(&self, value: &f64) -> String {
        shown(*value)
    }
}

/// A whole number of `things`, of which `most` is a limit.
pub struct Count {
    pub things: &'static str,
    pub least: u32,
    pub most: u32,
}

impl OptionType for Count {
    type Value = u32;

    fn read(&self, given: Given) -> Result<u32> {
        let (&Self { things, least, most }, number) = (self, given.read(Value::number)?);
        let count = number.round();
        if !((number - count).abs() < ROUNDING && count >= f64::from(least)) {
            let rule = format!("whole and at least {least}");
            return Err(given.breaks_rule(&format!("the number of {things}"), &rule, number));
        } else if count > f64::from(most) {
            let fault = Fault::limit(&format!("{} is", shown(count)), format!("{most} {things}"));
            return Err(fault.at(given.span));
        }
        Ok(count as u32)
    }

    fn accepts(&self) -> String {
        format!("a whole number from {} to {}", self.least, self.most)
    }
}

impl ShowValue for Count {
    fn show(&self, value: &u32) -> String {
        value.to_string()
    }
}

pub enum Boolean {
    Stated,
    /// Also set by its bare name.
    Flag,
}

impl OptionType for Boolean {
    type Value = bool;

    fn read(&self, given: Given) -> Result<bool> {
        given.read(Value::boolean)
    }

    fn accepts(&self) -> String {
        if self.is_flag() { "the word alone, or a boolean" } else { "a boolean" }.into()
    }

    fn is_flag(&self) -> bool {
        matches!(self, Self::Flag)
    }
}

impl ShowValue for Boolean {
    fn show(&self, value: &bool) -> String {
        format!("`{value}`")
    }
}

/// Words, and what each stands for.
pub struct Choices<T: 'static>(pub &'static [(&'static str, T)]);

pub const AXIS: Choices<Axis> = Choices(&[("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z)]);

impl<T: Copy> OptionType for Choices<T> {
    type Value = T;

    fn read(&self, given: Given) -> Result<T> {
        Ok(self.0[given.read(|value| value.word_index(&self.words()))?].1)
    }

    fn accepts(&self) -> String {
        alternatives(self.words())
    }

    fn words(&self) -> WordList {
        self.0.iter().map(|choice| choice.0).collect()
    }
}

impl<T: Copy + PartialEq> ShowValue for Choices<T> {
    fn show(&self, value: &T) -> String {
        alternatives(self.0.iter().filter(|choice| choice.1 == *value).map(|choice| choice.0))
    }
}

/// A unit vector, and what errors call it.
pub struct Direction {
    pub what: &'static str,
    /// Whether a bare `x`, `y` or `z` is that axis.
    pub takes_axis: bool,
}

impl OptionType for Direction {
    type Value = Vec3;

    fn read(&self, given: Given) -> Result<Vec3> {
        if given.value.characters().is_some() || matches!(given.value, Value::Word(_)) {
            return Ok(Vec3::AXES[AXIS.read(given)? as usize]);
        }
        let Value::Point(vector, _) = *given.value else {
            return Err(given.value.mismatch("a vector, such as `(0, 0, 1)`").at(given.span));
        };
        let direction = (vector / vector.abs().max_element()).try_normalize();
        direction.ok_or_else(|| given.error(format!("{} cannot be the zero vector", self.what)))
    }

    fn accepts(&self) -> String {
        if self.takes_axis { format!("a vector, {}", AXIS.accepts()) } else { "a vector".into() }
    }

    fn words(&self) -> WordList {
        if self.takes_axis { AXIS.words() } else { WordList::new() }
    }
}

impl ShowValue for Direction {
    fn show(&self, value: &Vec3) -> String {
        format!("`({})`", value.to_array().map(shown).join(","))
    }
}

pub struct ColormapName;

impl OptionType for ColormapName {
    type Value = Colormap;

    fn read(&self, given: Given) -> Result<Colormap> {
        given.read(Value::colormap)
    }

    fn accepts(&self) -> String {
        "a [colour map](#functions), or a list of colours".into()
    }

    fn words(&self) -> WordList {
        Colormap::names().collect()
    }
}

/// A type with a reader of its own, which takes `words` and, in words, `others`.
pub struct Custom<T> {
    others: &'static str,
    words: &'static [&'static str],
    read: fn(Given) -> Result<T>,
}

pub const fn custom<T>(
    others: &'static str,
    words: &'static [&'static str],
    read: fn(Given) -> Result<T>,
) -> Custom<T> {
    Custom { others, words, read }
}

impl<T> OptionType for Custom<T> {
    type Value = T;

    fn read(&self, given: Given) -> Result<T> {
        (self.read)(given)
    }

    fn accepts(&self) -> String {
        match self.words {
            [] => self.others.into(),
            words => format!("{}, or {}", self.others, alternatives(words.iter().copied())),
        }
    }

    fn words(&self) -> WordList {
        self.words.into()
    }
}

pub const COLOR: Custom<Color> = custom("a colour", &[], |given| given.read(Value::color));
pub const INK: Custom<Ink> = custom("a colour", &["none"], |given| match given.is_none() {
    true => Ok(Ink::None),
    false => given.read(Value::color).map(Ink::Color),
});
/// Only checked here, as it is read as a label is.
pub const TEXT: Custom<()> = custom("a string or a number", &[], |given| match given.value {
    Value::Number(..) => Ok(()),
    _ => given.string().map(|_| ()),
});
pub const VALUE: Custom<f64> = custom("a number", &[], |given| given.read(Value::number));
pub const VECTOR: Custom<Vec3> = custom("a vector", &[], |given| given.point());
pub const PIXEL_PAIR: Custom<Vec2> =
    custom("`(x, y)`, two lengths", &[], |given| match given.value {
        Value::Offset(pair) => Ok(*pair),
        _ if given.point()?.z == 0.0 => Ok(given.point()?.truncate()),
        _ => Err(given.error("this is in pixels on the page, so it has only two coordinates")),
    });
pub const INTERVAL: Custom<Interval> = custom("a range", &[], |given| given.interval());
pub const ANGLE: Custom<f64> = custom("an angle", &[], |given| given.angle());
pub const POINT: Custom<Vec3> = custom("a point", &[], |given| given.point());
pub const FONT_INDEX: Custom<u32> = custom("a whole number from 0", &[], |given| {
    let index = given.read(Value::number)?;
    match index >= 0.0 && index.fract() == 0.0 {
        true => Ok(index as u32),
        false => Err(given.breaks_rule("an index", "whole and at least 0", index)),
    }
});
pub const CREASE_ANGLE: Custom<f64> = custom("an angle", &[], |given| match given.angle()? {
    angle if (0.0..=PI).contains(&angle) => Ok(angle),
    _ => Err(given.error("a crease angle must be from 0° to 180°")),
});
pub const FIELD_OF_VIEW: Custom<f64> = custom("an angle", &[], |given| match given.angle()? {
    angle if angle > 0.0 && angle < PI => Ok(angle),
    _ => Err(given.error("a field of view must be between 0° and 180°")),
});
pub const SAMPLES: Custom<u32> = custom("a whole number from 2", &[], |given| {
    if given.read(Value::number)? - 1.0 > (FACES_AND_SEGMENTS as f64).sqrt() {
        return Err(too_many_primitives().at(given.span));
    }
    Count { things: "samples", least: 2, most: u32::MAX }.read(given)
});
pub const AXIS_LABELS: Custom<Vec<Value>> =
    custom("a list of up to three strings", &["none"], |given| match given.value {
        Value::List(list) if list.items().len() <= AXES.len() => Ok(list.items().to_vec()),
        _ if given.is_none() => Ok(Vec::new()),
        _ => Err(given.error("expected a list of up to three strings, or `none`")),
    });
pub const TICK_LABELS: Custom<Vec<Value>> =
    custom("a list of strings", &["none"], |given| match given.value {
        Value::List(list) if list.items().len() > PLOT_LINES as usize => {
            Err(Fault::limit("this is", format!("{PLOT_LINES} ticks")).at(given.span))
        }
        Value::List(list) => Ok(list.items().to_vec()),
        _ if given.is_none() => Ok(Vec::new()),
        _ => Err(given
            .error("expected a list of strings, one for each tick, or `none`")
            .hint("the axis's title is a string among its arguments")),
    });
pub const TICKS: Custom<Ticks> = custom("a step, a list", &["auto", "none"], ticks);
pub const DASH: Custom<Dash> =
    custom("a list of lengths", &["solid", "dashed", "dotted", "dashdot", "none"], dash);

fn ticks(given: Given) -> Result<Ticks> {
    Ok(match given.value {
        Value::Number(..) => {
            Ticks::Step(Number("the step between ticks", Rule::Positive).read(given)?)
        }
        Value::Bool(true) => Ticks::Auto,
        Value::Bool(false) => Ticks::None,
        Value::List(_) | Value::Range(_) => Ticks::List(given.line_values("ticks")?),
        _ if given.read(|value| value.word(TICKS.words))? == "auto" => Ticks::Auto,
        _ => Ticks::None,
    })
}

fn dash(given: Given) -> Result<Dash> {
    let lengths = match given.value {
        Value::List(list) => list.items(),
        Value::Number(..) => std::slice::from_ref(given.value),
        Value::Point(..) => return Err(given.error("a dash pattern is a list, such as `[4, 2]`")),
        _ => {
            return Ok(match given.read(|value| value.word(DASH.words))? {
                "dashed" => Dash::Dashed,
                "dotted" => Dash::Dotted,
                "dashdot" => Dash::Chain,
                _ => Dash::Solid,
            });
        }
    };
    if lengths.is_empty() {
        return Ok(Dash::Solid);
    }
    let length = |item| Number("a dash's length", Rule::Length).read(given.with(item));
    let mut lengths = lengths.iter().map(length).collect::<Result<Vec<_>>>()?;
    let period: f64 = lengths.iter().sum();
    if lengths.len() > MOST_DASH_LENGTHS || !(SHORTEST_PATTERN..=MOST_PIXELS).contains(&period) {
        return Err(given.error(format!(
            "a dash pattern has up to {MOST_DASH_LENGTHS} lengths that add up to between \
             {SHORTEST_PATTERN} and {MOST_PIXELS} px"
        )));
    }
    if lengths.len() % 2 == 1 {
        lengths.extend_from_within(..);
    }
    Ok(Dash::Pattern(Arc::from(lengths)))
}
