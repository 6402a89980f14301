//! The built-in functions. One that has no answer returns NaN, which the machine turns into an
//! error or, in a sample, a gap.

use std::ops::RangeInclusive;

use super::Result;
use super::meter::Meter;
use super::value::{Str, Unit, Value};
use crate::base::color::Color;
use crate::base::geometry::{Vec3, sin_cos};
use crate::language::diagnostic::Problem;

pub struct Builtin {
    pub name: &'static str,
    /// How it is called, for messages.
    pub parameters: &'static str,
    pub arity: RangeInclusive<usize>,
    body: Body,
}

enum Body {
    Real(fn(f64) -> f64),
    /// Returns an angle.
    Inverse(fn(f64) -> f64),
    /// Of radians, and of an angle's exact sine and cosine.
    Circular(fn(f64) -> f64, fn(f64, f64) -> f64),
    General(General),
}

type General = fn(&[Value], &mut Meter) -> Result<Value>;

impl Builtin {
    #[inline]
    pub fn apply(&self, arguments: &[Value], meter: &mut Meter) -> Result<Value> {
        match self.body {
            Body::Real(function) => Ok(function(arguments[0].number()?).into()),
            Body::Inverse(function) => Ok(angle(function(arguments[0].number()?))),
            Body::Circular(plain, exact) => circular(&arguments[0], plain, exact),
            Body::General(function) => function(arguments, meter),
        }
    }

    /// What it does to one bare number, if that gives another.
    #[inline]
    pub fn on_bare_number(&self) -> Option<fn(f64) -> f64> {
        match self.body {
            Body::Real(function) | Body::Circular(function, _) => Some(function),
            _ => None,
        }
    }
}

const fn real(name: &'static str, function: fn(f64) -> f64) -> Builtin {
    Builtin { name, parameters: "x", arity: 1..=1, body: Body::Real(function) }
}

const fn inverse(name: &'static str, function: fn(f64) -> f64) -> Builtin {
    Builtin { name, parameters: "x", arity: 1..=1, body: Body::Inverse(function) }
}

const fn of_angle(
    name: &'static str,
    plain: fn(f64) -> f64,
    exact: fn(f64, f64) -> f64,
) -> Builtin {
    Builtin { name, parameters: "a", arity: 1..=1, body: Body::Circular(plain, exact) }
}

const fn general(
    name: &'static str,
    parameters: &'static str,
    arity: RangeInclusive<usize>,
    function: General,
) -> Builtin {
    Builtin { name, parameters, arity, body: Body::General(function) }
}

const ANY: usize = usize::MAX;

pub static BUILTINS: &[Builtin] = &[
    real("sqrt", libm::sqrt),
    real("cbrt", libm::cbrt),
    real("floor", libm::floor),
    real("ceil", libm::ceil),
    real("round", libm::round),
    real("trunc", libm::trunc),
    real("sign", |x| if x == 0.0 { 0.0 } else { x.signum() }),
    real("exp", libm::exp),
    real("ln", libm::log),
    real("log10", libm::log10),
    real("log2", libm::log2),
    real("sinh", libm::sinh),
    real("cosh", libm::cosh),
    real("tanh", libm::tanh),
    real("asinh", libm::asinh),
    real("acosh", libm::acosh),
    real("atanh", libm::atanh),
    real("erf", libm::erf),
    real("gamma", libm::tgamma),
    real("sinc", |x| if x == 0.0 { 1.0 } else { libm::sin(x) / x }),
    inverse("asin", |x| libm::asin(within_one(x))),
    inverse("acos", |x| libm::acos(within_one(x))),
    inverse("atan", libm::atan),
    of_angle("sin", libm::sin, |sin, _| sin),
    of_angle("cos", libm::cos, |_, cos| cos),
    of_angle("tan", libm::tan, |sin, cos| sin / cos),
    general("atan2", "y, x", 2..=2, |a, _| Ok(angle(libm::atan2(a[0].number()?, a[1].number()?)))),
    general("pow", "x, y", 2..=2, |a, _| Ok(libm::pow(a[0].number()?, a[1].number()?).into())),
    general("hypot", "x, y, …", 2..=ANY, hypot),
    general("abs", "x", 1..=1, |a, _| a[0].quantity().map(|(x, u)| Value::Number(x.abs(), u))),
    general("min", "a, b, …", 1..=ANY, |a, meter| fold(a, meter, least)),
    general("max", "a, b, …", 1..=ANY, |a, meter| fold(a, meter, greatest)),
    general("clamp", "x, low, high", 3..=3, |a, m| least(&greatest(&a[0], &a[1], m)?, &a[2], m)),
    general("sum", "list", 1..=1, sum),
    general("len", "list", 1..=1, len),
    general("str", "x, digits", 1..=2, str),
    general("dot", "a, b", 2..=2, |a, _| points(a).map(|[a, b]| a.dot(b).into())),
    general("cross", "a, b", 2..=2, |a, _| points(a).map(|[a, b]| Value::Point(a.cross(b)))),
    general("norm", "v", 1..=1, |a, _| points(a).map(|[v]| v.length().into())),
    general("unit", "v", 1..=1, |a, _| points(a).map(|[v]| Value::Point(v / v.length()))),
    general("dist", "P, Q", 2..=2, |a, _| points(a).map(|[p, q]| p.distance(q).into())),
    general("mid", "P, Q", 2..=2, |a, _| lerp(&a[0], &a[1], 0.5)),
    general("lerp", "P, Q, t", 3..=3, |a, _| lerp(&a[0], &a[1], a[2].number()?)),
    general("polar", "r, a", 2..=2, polar),
    general("spherical", "r, theta, phi", 3..=3, spherical),
    general("foot", "P, A, B, C", 3..=4, foot),
    general("meet", "P, Q, A, B, C", 5..=5, meet),
    general("random", "i, …", 1..=ANY, random),
    general("rgb", "r, g, b, opacity", 3..=4, rgb),
    general("mix", "a, b, t", 2..=3, mix),
    general("colormap", "viridis, t", 2..=2, colormap),
];

fn angle(radians: f64) -> Value {
    Value::Number(radians, Unit::Angle)
}

/// Forgives the rounding that takes the dot product of two unit vectors past 1.
fn within_one(x: f64) -> f64 {
    if x.abs() < 1.0 + 1e-12 { x.clamp(-1.0, 1.0) } else { x }
}

/// Exact at the right angles that are written as such.
fn circular(of: &Value, plain: fn(f64) -> f64, pick: fn(f64, f64) -> f64) -> Result<Value> {
    Ok(match of.quantity()? {
        (radians, Unit::Bare) => plain(radians).into(),
        (radians, _) => {
            let (sin, cos) = sin_cos(radians);
            pick(sin, cos).into()
        }
    })
}

fn hypot(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let mut length = arguments[0].number()?;
    for side in &arguments[1..] {
        let side = side.number()?;
        let square = length * length + side * side;
        // The careful way is several times slower, and needed only where squaring overflows.
        length = if square.is_normal() { square.sqrt() } else { libm::hypot(length, side) };
    }
    Ok(length.into())
}

type Combine = fn(&Value, &Value, &mut Meter) -> Result<Value>;

/// Combines the arguments, or the items of a lone list.
fn fold(arguments: &[Value], meter: &mut Meter, combine: Combine) -> Result<Value> {
    let [list] = arguments else {
        let first = arguments[0].clone();
        return arguments[1..].iter().try_fold(first, |so_far, next| combine(&so_far, next, meter));
    };
    let count = list.item_count()?;
    if count == 0 {
        return Err(Problem::new("this list is empty"));
    }
    meter.spend((count as u64).saturating_mul(2))?;
    (1..count).try_fold(list.item(0), |so_far, at| combine(&so_far, &list.item(at), meter))
}

fn extreme(a: &Value, b: &Value, prefers_first: fn(&f64, &f64) -> bool) -> Result<Value> {
    let (a, b) = (a.quantity()?, b.quantity()?);
    let number = if prefers_first(&a.0, &b.0) || a.0.is_nan() { a.0 } else { b.0 };
    // Beside a bare number, an angle reads as radians.
    Ok(Value::Number(number, Unit::common(a, b).unwrap_or(Unit::Pi)))
}

fn least(a: &Value, b: &Value, _: &mut Meter) -> Result<Value> {
    extreme(a, b, f64::le)
}

fn greatest(a: &Value, b: &Value, _: &mut Meter) -> Result<Value> {
    extreme(a, b, f64::ge)
}

fn sum(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    if arguments[0].item_count()? == 0 {
        return Ok(0.0.into());
    }
    fold(arguments, meter, |a, b, meter| {
        if let Value::Cell(..) = b {
            b.number()?;
        }
        super::operators::binary(crate::language::syntax::Operator::Add, a, b, meter)
    })
}

fn len(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let count = match (&arguments[0], arguments[0].characters()) {
        (_, Some(text)) => meter.spend(text.len() as u64 / 8).map(|()| text.chars().count())?,
        (Value::Row(table, _), _) => table.headers().len(),
        (point @ Value::Point(_), _) => {
            return Err(point.mismatch("a list").hint("a vector's length is `norm(v)`"));
        }
        (other, _) => other.item_count()?,
    };
    Ok((count as f64).into())
}

fn str(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let Some(digits) = arguments.get(1) else { return Str::joined(&[&arguments[0]], meter) };
    let digits = digits.defined_number()?;
    if digits.fract() != 0.0 || !(0.0..=20.0).contains(&digits) {
        return Err(Problem::new("the number of digits must be a whole number from 0 to 20"));
    }
    let fixed = |number: f64| {
        // Formatting rounds halves to even; readers expect 2.5 to show as 3.
        let is_half = (number * libm::pow(10.0, digits)).fract().abs() == 0.5;
        let number = if is_half { number * (1.0 + f64::EPSILON) } else { number };
        let text = format!("{number:.*}", digits as usize);
        let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
        if is_zero { text.replace('-', "") } else { text }
    };
    let text = match &arguments[0] {
        Value::Point(point) => format!("({})", point.to_array().map(fixed).join(", ")),
        Value::Number(angle, Unit::Angle) => fixed(angle.to_degrees()) + "°",
        other => fixed(other.number()?),
    };
    meter.spend(32)?;
    Str::computed(&text, false, meter)
}

fn points<const N: usize>(arguments: &[Value]) -> Result<[Vec3; N]> {
    let mut points = [Vec3::ZERO; N];
    for (point, argument) in points.iter_mut().zip(arguments) {
        *point = argument.point()?;
    }
    Ok(points)
}

fn lerp(from: &Value, to: &Value, t: f64) -> Result<Value> {
    Ok(match from {
        Value::Point(from) => Value::Point(*from * (1.0 - t) + to.point()? * t),
        Value::Color(from) => Value::Color(from.mix(to.color()?, t.clamp(0.0, 1.0))),
        _ => {
            let (from, to) = (from.quantity()?, to.quantity()?);
            Value::Number(from.0 * (1.0 - t) + to.0 * t, Unit::common(from, to)?)
        }
    })
}

fn polar(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let (sin, cos) = sin_cos(Unit::radians(arguments[1].quantity()?)?);
    Ok(Value::Point(Vec3::new(cos, sin, 0.0) * arguments[0].number()?))
}

fn spherical(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let (across, up) = sin_cos(Unit::radians(arguments[1].quantity()?)?);
    let (sin, cos) = sin_cos(Unit::radians(arguments[2].quantity()?)?);
    Ok(Value::Point(Vec3::new(across * cos, across * sin, up) * arguments[0].number()?))
}

/// Not finite for points on one line.
fn plane_normal(a: Vec3, b: Vec3, c: Vec3) -> Vec3 {
    let normal = (b - a).cross(c - a);
    if normal.length() <= 1e-12 * a.distance(b) * a.distance(c) { Vec3::NAN } else { normal }
}

fn foot(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let [p, a, b, c] = points(arguments)?;
    let along = |direction: Vec3| direction * ((p - a).dot(direction) / direction.length_squared());
    Ok(Value::Point(match arguments.len() {
        3 => a + along(b - a),
        _ => p - along(plane_normal(a, b, c)),
    }))
}

fn meet(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let [p, q, a, b, c] = points(arguments)?;
    let normal = plane_normal(a, b, c);
    let rate = (q - p).dot(normal);
    let is_parallel = rate.abs() <= 1e-12 * p.distance(q) * normal.length();
    let t = if is_parallel { f64::NAN } else { (a - p).dot(normal) / rate };
    Ok(Value::Point(p + (q - p) * t))
}

/// Runs each argument's bits through the SplitMix64 finaliser.
fn random(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let mut state = 0u64;
    for argument in arguments {
        state ^= (argument.defined_number()? + 0.0).to_bits();
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        state ^= state >> 31;
    }
    Ok(((state >> 11) as f64 / (1u64 << 53) as f64).into())
}

fn rgb(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let mut channels = [255; 4];
    for (at, argument) in arguments.iter().enumerate() {
        let scale = if at == 3 { 255.0 } else { 1.0 };
        channels[at] = (argument.defined_number()? * scale).round() as u8;
    }
    let [r, g, b, a] = channels;
    Ok(Value::Color(Color { r, g, b, a }))
}

fn mix(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let t = arguments.get(2).map_or(Ok(0.5), Value::defined_number)?;
    lerp(&Value::Color(arguments[0].color()?), &arguments[1], t)
}

fn colormap(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let map = arguments[0].colormap()?;
    meter.colormap.get_or_insert(map);
    Ok(Value::Color(map.at(arguments[1].defined_number()?.clamp(0.0, 1.0))))
}
