//! Every built-in function. Neighbours with the same text share a row of `grammar.md`.

use super::Presence::{self, Optional, Required};
use super::{Body, FunctionSpec, General, Parameter, Type, bodies, data, dates, lists};
use crate::language::value::Value;

const fn parameter(name: &'static str, takes: &'static [Type]) -> Parameter {
    Parameter { name, takes, presence: Required }
}

const fn number(name: &'static str) -> Parameter {
    parameter(name, &[Type::Number])
}

const fn angle(name: &'static str) -> Parameter {
    parameter(name, &[Type::Angle])
}

const fn point(name: &'static str) -> Parameter {
    parameter(name, &[Type::Point])
}

const fn color(name: &'static str) -> Parameter {
    parameter(name, &[Type::Color])
}

const fn string(name: &'static str) -> Parameter {
    parameter(name, &[Type::String])
}

/// Anything that there is a half way between.
const fn blendable(name: &'static str) -> Parameter {
    parameter(name, &[Type::Point, Type::Number, Type::Color])
}

impl Parameter {
    const fn optional(self) -> Self {
        Self { presence: Optional, ..self }
    }

    const fn default(self, value: f64) -> Self {
        Self { presence: Presence::Default(value), ..self }
    }
}

const fn builtin(
    name: &'static str,
    parameters: &'static [Parameter],
    text: &'static str,
    body: Body,
) -> FunctionSpec {
    FunctionSpec { name, parameters, variadic: false, text, body }
}

const fn function(
    name: &'static str,
    parameters: &'static [Parameter],
    text: &'static str,
    body: General,
) -> FunctionSpec {
    builtin(name, parameters, text, Body::General(body))
}

const fn real(name: &'static str, text: &'static str, body: fn(f64) -> f64) -> FunctionSpec {
    builtin(name, X, text, Body::Real(body))
}

const fn inverse(name: &'static str, body: fn(f64) -> f64) -> FunctionSpec {
    builtin(name, X, INVERSE, Body::Inverse(body))
}

const fn circular(
    name: &'static str,
    plain: fn(f64) -> f64,
    exact: fn(f64, f64) -> f64,
) -> FunctionSpec {
    const A: &[Parameter] = &[parameter("a", &[Type::Angle, Type::Number])];
    let text = "exact at right angles written with a unit or with `pi`";
    builtin(name, A, text, Body::Circular(plain, exact))
}

impl FunctionSpec {
    const fn variadic(self) -> Self {
        Self { variadic: true, ..self }
    }
}

const X: &[Parameter] = &[number("x")];
const NUMBERS: &[Parameter] =
    &[parameter("a", &[Type::Number, Type::List]), number("b").optional()];
const POWERS: &str = "roots, powers and logarithms";
const MAGNITUDE: &str = "x without its sign, and its sign as −1, 0 or 1";
const ROUNDING: &str = "a whole number; halves round away from zero";
const EXTREME: &str = "of the arguments, or of one list without its missing cells";
const INVERSE: &str = "an angle";
const HYPERBOLIC: &str = "the hyperbolic functions";
const SPECIAL: &str = "the error and gamma functions";
const VECTORS: &str = "products, length, direction and distance";

const LIST: &[Parameter] = &[parameter("list", &[Type::List])];

/// Checks the last argument of `iterate`. No scene can name it.
pub static STEPS: FunctionSpec = function("iterate", X, "", lists::steps);

#[rustfmt::skip]
pub static FUNCTIONS: &[FunctionSpec] = &[
    real("sqrt", POWERS, f64::sqrt),
    real("cbrt", POWERS, libm::cbrt),
    function("pow", &[number("x"), number("y")], POWERS,
        |a, _| Ok(libm::pow(a[0].number()?, a[1].number()?).into())),
    real("exp", POWERS, libm::exp),
    real("ln", POWERS, libm::log),
    real("log10", POWERS, libm::log10),
    real("log2", POWERS, libm::log2),
    function("abs", X, MAGNITUDE, |a, _| a[0].quantity().map(|(x, u)| Value::Number(x.abs(), u))),
    real("sign", MAGNITUDE, |x| if x == 0.0 { 0.0 } else { x.signum() }),
    builtin("floor", X, ROUNDING, Body::Rounding(libm::floor)),
    builtin("ceil", X, ROUNDING, Body::Rounding(libm::ceil)),
    builtin("trunc", X, ROUNDING, Body::Rounding(libm::trunc)),
    builtin("round", X, ROUNDING, Body::Rounding(libm::round)),
    function("min", NUMBERS, EXTREME, |a, meter| bodies::extreme(a, meter, f64::le)).variadic(),
    function("max", NUMBERS, EXTREME, |a, meter| bodies::extreme(a, meter, f64::ge)).variadic(),
    function("clamp", &[number("x"), number("low"), number("high")],
        "x, held between the two", bodies::clamp),
    function("hypot", &[number("x"), number("y")],
        "the root of the sum of the squares", bodies::hypot).variadic(),

    circular("sin", libm::sin, |sin, _| sin),
    circular("cos", libm::cos, |_, cos| cos),
    circular("tan", libm::tan, |sin, cos| sin / cos),
    inverse("asin", |x| libm::asin(bodies::within_one(x))),
    inverse("acos", |x| libm::acos(bodies::within_one(x))),
    inverse("atan", libm::atan),
    function("atan2", &[number("y"), number("x")], INVERSE,
        |a, _| Ok(bodies::angle(libm::atan2(a[0].number()?, a[1].number()?)))),
    real("sinh", HYPERBOLIC, libm::sinh),
    real("cosh", HYPERBOLIC, libm::cosh),
    real("tanh", HYPERBOLIC, libm::tanh),
    real("asinh", HYPERBOLIC, libm::asinh),
    real("acosh", HYPERBOLIC, libm::acosh),
    real("atanh", HYPERBOLIC, libm::atanh),
    real("sinc", "sin(x)/x, and 1 at 0", |x| if x == 0.0 { 1.0 } else { libm::sin(x) / x }),
    real("erf", SPECIAL, libm::erf),
    real("gamma", SPECIAL, libm::tgamma),
    function("random", &[number("i")],
        "a number in [0, 1) that depends only on the arguments", bodies::random).variadic(),

    function("len", &[parameter("list", &[Type::List, Type::Table, Type::String])],
        "how many items, rows or characters it has, or the cells of a row", bodies::len),
    function("sum", LIST, "the total of its numbers or points", bodies::sum),
    function("reverse", &[parameter("list", &[Type::List, Type::Colormap])],
        "its items from last to first, or the colour map turned round", lists::reverse),
    function("sort", LIST,
        "its numbers or strings in rising order, with missing cells last; points and lists go by \
        their first difference", lists::sort),
    function("unique", LIST, "the first of each set of equal items, in order", lists::unique),
    function("index", &[parameter("list", &[Type::List]), parameter("item", &[Type::Any])],
        "where the item first stands; an error if it is not there", lists::index),
    builtin("iterate",
        &[parameter("f", &[Type::Function]), parameter("start", &[Type::Any]), number("n")],
        "the list start, f(start), f(f(start)) …, of n + 1 items", Body::Iterate),
    function("str", &[parameter("x", &[Type::Any]), number("digits").optional()],
        "x as a string; a number or a point with that many decimals", bodies::str),

    function("dot", &[point("a"), point("b")], VECTORS,
        |a, _| bodies::points(a).map(|[a, b]| a.dot(b).into())),
    function("cross", &[point("a"), point("b")], VECTORS,
        |a, _| bodies::points(a).map(|[a, b]| Value::from(a.cross(b)))),
    function("norm", &[point("v")], VECTORS, |a, _| bodies::points(a).map(|[v]| v.length().into())),
    function("unit", &[point("v")], VECTORS,
        |a, _| bodies::points(a).map(|[v]| Value::from(v / v.length()))),
    function("dist", &[point("P"), point("Q")], VECTORS,
        |a, _| bodies::points(a).map(|[p, q]| p.distance(q).into())),
    function("mid", &[blendable("P"), blendable("Q")],
        "half way from P to Q", |a, _| bodies::lerp(&a[0], &a[1], 0.5)),
    function("lerp", &[blendable("P"), blendable("Q"), number("t")],
        "t of the way from P to Q", |a, _| bodies::lerp(&a[0], &a[1], a[2].number()?)),
    function("polar", &[number("r"), angle("a")], "the point (r cos a, r sin a, 0)", bodies::polar),
    function("spherical", &[number("r"), angle("theta"), angle("phi")],
        "the point theta from +z, and phi round from +x", bodies::spherical),
    function("foot", &[point("P"), point("A"), point("B"), point("C").optional()],
        "the point nearest P on the line AB, or on the plane ABC", bodies::foot),
    function("meet", &[point("P"), point("Q"), point("A"), point("B"), point("C").optional()],
        "where the line PQ crosses the line AB, or the plane ABC", bodies::meet),
    function("rotate",
        &[
            point("P"), parameter("axis", &[Type::Axis, Type::Point]),
            parameter("angle", &[Type::Angle, Type::Number]),
        ],
        "P, turned as the statement `rotate` turns it", bodies::rotate),

    function("rgb", &[number("r"), number("g"), number("b"), number("opacity").default(1.0)],
        "a colour; channels run from 0 to 255, opacity from 0 to 1", bodies::rgb),
    function("mix", &[color("a"), color("b"), number("t").default(0.5)],
        "the colour t of the way from a to b", bodies::mix),
    function("colormap", &[parameter("map", &[Type::Colormap]), number("t")],
        "the map's colour at t, which is held between 0 and 1", bodies::colormap),

    builtin("csv",
        &[
            string("file"), parameter("header", &[Type::Boolean]).optional(),
            number("skip").optional(), string("separator").optional(),
            string("decimal").optional(), string("encoding").optional(),
            number("footer").optional(),
        ],
        "the file's [table](docs/data.md); the other arguments settle what it leaves ambiguous",
        Body::ReadTable),
    function("blocks", &[parameter("table", &[Type::Table])],
        "the list of the tables between its empty rows", data::blocks),
    function("date",
        &[
            parameter("when", &[Type::String, Type::Number]), number("month").optional(),
            number("day").optional(),
        ],
        "the [date or time](docs/data.md#dates) that `when` spells, or a date in the year `when`",
        dates::date),
    function("strftime", &[number("date"), string("pattern")],
        "the date as a string, by a pattern such as `\"%-d %b %Y\"`", dates::strftime),
    function("missing", &[parameter("v", &[Type::Any])],
        "whether v is a missing cell, or was computed from one",
        |a, _| Ok(Value::Bool(a[0].is_missing()))),
];
