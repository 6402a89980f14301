//! The built-in functions. One that has no answer returns NaN, which the machine turns into an
//! error or, in a sample, a gap.

mod bodies;
mod data;
mod dates;
mod lists;
mod table;

use std::ops::RangeInclusive;

pub use bodies::hypotenuse;
pub use bodies::rotation;
pub use data::dialect;
pub use table::{FUNCTIONS, STEPS};

use crate::language::Result;
use crate::language::value::meter::Meter;
use crate::language::value::{EACH_ITEM, Value};

/// All that is known of a function, to the compiler, the reference and an editor.
pub struct FunctionSpec {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// Whether more arguments like the last may follow.
    pub variadic: bool,
    /// What it gives.
    pub text: &'static str,
    pub body: Body,
}

pub struct Parameter {
    pub name: &'static str,
    /// The kinds of value that the function's body accepts here, which a test holds it to.
    pub takes: &'static [Type],
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    /// A number with a unit, or a multiple of `pi`.
    Angle,
    Boolean,
    Point,
    Color,
    Colormap,
    /// `x`, `y` or `z`.
    Axis,
    /// The name of one.
    Function,
    String,
    /// Or a range.
    List,
    Table,
    Any,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Required,
    /// If it is left out before one that is given, the body finds [`Value::Unset`] in its place.
    Optional,
    Default(f64),
}

pub enum Body {
    Real(fn(f64) -> f64),
    /// Gives a whole number, or for a date a midnight.
    Rounding(fn(f64) -> f64),
    /// Returns an angle.
    Inverse(fn(f64) -> f64),
    /// Of radians, and of an angle's exact sine and cosine.
    Circular(fn(f64) -> f64, fn(f64, f64) -> f64),
    General(General),
    /// Needs the scene's files, so it is compiled to a request and never applied.
    ReadTable,
    /// Calls another function, so it is compiled to a loop.
    Iterate,
}

type General = fn(&[Value], &mut Meter) -> Result<Value>;

impl Type {
    fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Angle => "angle",
            Self::Boolean => "boolean",
            Self::Point => "point",
            Self::Color => "colour",
            Self::Colormap => "colour map",
            Self::Axis => "axis",
            Self::Function => "function's name",
            Self::String => "string",
            Self::List => "list",
            Self::Table => "table",
            Self::Any => "anything",
        }
    }
}

impl Parameter {
    /// Its types and its default, in words.
    pub fn accepts(&self) -> String {
        let types = self.takes.iter().map(|it| it.name()).collect::<Vec<_>>().join(" or ");
        let types = types.replacen(" or ", ", ", self.takes.len().saturating_sub(2));
        match self.presence {
            Presence::Required => types,
            Presence::Optional => format!("{types}, optional"),
            Presence::Default(value) => format!("{types}, by default {value}"),
        }
    }
}

impl FunctionSpec {
    pub fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name.eq_ignore_ascii_case(name))
    }

    /// How many arguments it takes.
    pub fn arity(&self) -> RangeInclusive<usize> {
        let required = self.parameters.iter().filter(|it| it.presence == Presence::Required);
        required.count()..=if self.variadic { usize::MAX } else { self.parameters.len() }
    }

    /// The one that an argument with this name fills or, if it has none, one in this place.
    pub fn parameter_for(&self, name: Option<&str>, place: usize) -> Option<&'static Parameter> {
        match name {
            Some(name) => self.parameters.iter().find(|it| it.name.eq_ignore_ascii_case(name)),
            None => self.parameters.get(place).or(self.parameters.last().filter(|_| self.variadic)),
        }
    }

    /// A call with the names of its parameters, such as `mix(a, b, t)`.
    pub fn signature(&self) -> String {
        let names = self.parameters.iter().map(|parameter| parameter.name);
        let names: Vec<_> = names.chain(self.variadic.then_some("…")).collect();
        format!("{}({})", self.name, names.join(", "))
    }

    #[inline]
    pub fn apply(&self, arguments: &[Value], meter: &mut Meter) -> Result<Value> {
        match self.body {
            _ if matches!(arguments, [Value::List(_)]) && self.on_bare_number().is_some() => {
                Err(arguments[0].mismatch("a number").hint(EACH_ITEM))
            }
            Body::Real(function) => Ok(function(arguments[0].number()?).into()),
            Body::Rounding(function) => {
                let dating = arguments[0].dating();
                Ok(Value::Number(function(arguments[0].number()?), dating.into()))
            }
            Body::Inverse(function) => Ok(bodies::angle(function(arguments[0].number()?))),
            Body::Circular(plain, exact) => bodies::circular(&arguments[0], plain, exact),
            Body::General(function) => function(arguments, meter),
            Body::ReadTable | Body::Iterate => unreachable!("`{}` is never applied", self.name),
        }
    }

    /// What it does to one bare number, if that gives another.
    #[inline]
    pub fn on_bare_number(&self) -> Option<fn(f64) -> f64> {
        match self.body {
            Body::Real(function) | Body::Rounding(function) | Body::Circular(function, _) => {
                Some(function)
            }
            _ => None,
        }
    }
}
