//! What the functions of numbers, points, lists and colours compute.

use crate::base::Fault;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Vec3, sin_cos};
use crate::base::paper::MILLIMETRE;
use crate::language::Result;
use crate::language::syntax::Operator;
use crate::language::value::meter::{ALLOCATION, Meter, PRINTING};
use crate::language::value::{AXES, Str, Unit, Value, operators};

/// The relative error that a few operations on vectors can build up, with a wide margin. Within it,
/// a cosine is not past 1, and directions are parallel.
const ROUNDING: f64 = 1e-12;
/// Lines that pass within this share of their size meet, as they may if typed to six places.
const NEAR_MISS: f64 = 1e-6;
/// More decimals than a double holds for any number of ordinary size.
const MOST_DIGITS: f64 = 20.0;

pub fn angle(radians: f64) -> Value {
    Value::Number(radians, Unit::Angle)
}

/// Forgives the rounding that takes the dot product of two unit vectors past 1.
pub fn within_one(x: f64) -> f64 {
    if x.abs() < 1.0 + ROUNDING { x.clamp(-1.0, 1.0) } else { x }
}

/// Exact at the right angles that are written as such.
pub fn circular(of: &Value, plain: fn(f64) -> f64, pick: fn(f64, f64) -> f64) -> Result<Value> {
    Ok(match of.quantity()? {
        (radians, Unit::Bare | Unit::Time | Unit::Date) => plain(radians).into(),
        angle => {
            let (sin, cos) = sin_cos(Unit::radians(angle)?);
            pick(sin, cos).into()
        }
    })
}

pub fn hypot(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let mut length = arguments[0].number()?;
    for side in &arguments[1..] {
        length = hypotenuse(length, side.number()?);
    }
    Ok(length.into())
}

#[inline]
pub fn hypotenuse(a: f64, b: f64) -> f64 {
    let square = a * a + b * b;
    // The careful way is several times slower, and needed only where squaring overflows.
    if square.is_normal() { square.sqrt() } else { libm::hypot(a, b) }
}

/// Whether to keep the first of two numbers.
type Prefers = fn(&f64, &f64) -> bool;

/// The items of a list, paid for.
pub fn items<'a>(
    list: &'a Value,
    meter: &mut Meter,
) -> Result<impl Iterator<Item = Value> + use<'a>> {
    let count = list.item_count()?;
    meter.spend((count as u64).saturating_mul(2))?;
    Ok((0..count).map(|at| list.item(at)))
}

/// The least or greatest of the arguments, or of the items of a lone list.
pub fn extreme(arguments: &[Value], meter: &mut Meter, prefers: Prefers) -> Result<Value> {
    let [list] = arguments else {
        let first = arguments[0].clone();
        return arguments[1..].iter().try_fold(first, |best, next| preferred(&best, next, prefers));
    };
    let mut present = items(list, meter)?.filter(|item| !item.is_missing());
    match present.next() {
        Some(first) => present.try_fold(first, |best, next| preferred(&best, &next, prefers)),
        None if list.item_count()? == 0 => Err(Fault::new("this list is empty")),
        None => Ok(list.item(0).as_missing().unwrap_or_default()),
    }
}

fn preferred(a: &Value, b: &Value, prefers: Prefers) -> Result<Value> {
    let (a, b) = (a.quantity()?, b.quantity()?);
    let number = if prefers(&a.0, &b.0) || a.0.is_nan() { a.0 } else { b.0 };
    match Unit::common(a, b) {
        // Beside a bare number, an angle reads as radians.
        Err(_) if a.1.max(b.1) == Unit::Angle => Ok(Value::Number(number, Unit::Pi)),
        unit => Ok(Value::Number(number, unit?)),
    }
}

pub fn clamp(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    preferred(&preferred(&arguments[0], &arguments[1], f64::ge)?, &arguments[2], f64::le)
}

/// Missing if any item is, since a total without it would pass for the whole.
pub fn sum(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let mut total = None;
    for item in items(&arguments[0], meter)? {
        if let Some(missing) = item.as_missing() {
            return Ok(missing);
        }
        let item = if let Value::Cell(..) = item { item.number()?.into() } else { item };
        total = Some(match total {
            Some(total) => operators::binary(Operator::Add, &total, &item, meter)?,
            None => item,
        });
    }
    Ok(total.unwrap_or(0.0.into()))
}

pub fn len(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let count = match (&arguments[0], arguments[0].characters()) {
        (_, Some(text)) => {
            meter.spend(text.len() as u64 / ALLOCATION).map(|()| text.chars().count())?
        }
        (Value::Row(table, _), _) => table.headers().len(),
        (point @ Value::Point(..), _) => {
            return Err(point.mismatch("a list").hint("a vector's length is `norm(v)`"));
        }
        (other, _) => return Ok((other.exact_count()? as f64).into()),
    };
    Ok((count as f64).into())
}

pub fn str(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let Some(digits) = arguments.get(1) else { return Str::joined(&[&arguments[0]], meter) };
    let digits = digits.defined_number()?;
    if digits.fract() != 0.0 || !(0.0..=MOST_DIGITS).contains(&digits) {
        return Err(Fault::new(format!(
            "the number of digits must be a whole number from 0 to {MOST_DIGITS}"
        )));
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
        Value::Point(point, _) => format!("({})", point.to_array().map(fixed).join(", ")),
        Value::Number(angle, Unit::Angle) => fixed(angle.to_degrees()) + "°",
        Value::Number(pixels, Unit::Pixels) => fixed(*pixels) + "px",
        Value::Number(pixels, Unit::Paper) => fixed(pixels / MILLIMETRE) + "mm",
        other => fixed(other.number()?),
    };
    meter.spend(PRINTING)?;
    Str::computed(&text, false, meter)
}

pub fn points<const N: usize>(arguments: &[Value]) -> Result<[Vec3; N]> {
    let mut points = [Vec3::ZERO; N];
    for (point, argument) in points.iter_mut().zip(arguments) {
        *point = argument.point()?;
    }
    Ok(points)
}

pub fn lerp(from: &Value, to: &Value, t: f64) -> Result<Value> {
    Ok(match from {
        Value::Point(start, datings) => {
            Value::Point(*start * (1.0 - t) + to.point()? * t, datings.either(to.datings()))
        }
        Value::Color(from) => Value::Color(from.mix(to.color()?, t.clamp(0.0, 1.0))),
        _ => {
            let (from, to) = (from.quantity()?, to.quantity()?);
            Value::Number(from.0 * (1.0 - t) + to.0 * t, Unit::common(from, to)?)
        }
    })
}

pub fn polar(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let (sin, cos) = sin_cos(Unit::radians(arguments[1].quantity()?)?);
    Ok(Value::from(Vec3::new(cos, sin, 0.0) * arguments[0].number()?))
}

pub fn spherical(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let (across, up) = sin_cos(Unit::radians(arguments[1].quantity()?)?);
    let (sin, cos) = sin_cos(Unit::radians(arguments[2].quantity()?)?);
    Ok(Value::from(Vec3::new(across * cos, across * sin, up) * arguments[0].number()?))
}

/// Not finite for points on one line.
fn plane_normal(a: Vec3, b: Vec3, c: Vec3) -> Vec3 {
    let normal = (b - a).cross(c - a);
    if normal.length() <= ROUNDING * a.distance(b) * a.distance(c) { Vec3::NAN } else { normal }
}

pub fn foot(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let [p, a, b, c] = points(arguments)?;
    let along = |direction: Vec3| direction * ((p - a).dot(direction) / direction.length_squared());
    Ok(Value::from(match arguments.len() {
        3 => a + along(b - a),
        _ => p - along(plane_normal(a, b, c)),
    }))
}

pub fn meet(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let [p, q, a, b, c] = points(arguments)?;
    if arguments.len() == 4 {
        return Ok(Value::from(meeting_of_lines([p, q], [a, b])));
    }
    let normal = plane_normal(a, b, c);
    let rate = (q - p).dot(normal);
    let is_parallel = rate.abs() <= ROUNDING * p.distance(q) * normal.length();
    let t = if is_parallel { f64::NAN } else { (a - p).dot(normal) / rate };
    Ok(Value::from(p + (q - p) * t))
}

/// Not finite for lines that are parallel or skew.
fn meeting_of_lines([p, q]: [Vec3; 2], [a, b]: [Vec3; 2]) -> Vec3 {
    let normal = plane_normal(Vec3::ZERO, q - p, b - a);
    let size = p.distance(q).max(a.distance(b)).max(p.distance(a));
    if (a - p).dot(normal).abs() > NEAR_MISS * size * normal.length() {
        return Vec3::NAN;
    }
    p + (q - p) * ((a - p).cross(b - a).dot(normal) / normal.length_squared())
}

/// Rodrigues' formula, exact for right angles about x, y and z.
pub fn rotation(axis: Vec3, angle: f64) -> Affine {
    let (sin, cos) = sin_cos(angle);
    let [x, y, z] = Vec3::AXES.map(|v| {
        let along = axis * axis.dot(v);
        along + (v - along) * cos + axis.cross(v) * sin
    });
    Affine::from_cols(x, y, z, Vec3::ZERO)
}

pub fn rotate(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let axis = match &arguments[1] {
        Value::Point(axis, _) => (*axis / axis.abs().max_element()).normalize(),
        word if matches!(word, Value::Word(_)) || word.characters().is_some() => {
            Vec3::AXES[word.word_index(AXES)?]
        }
        other => {
            let hint = "where `x`, `y` or `z` is a name of yours, write the axis as `\"z\"`";
            return Err(other.mismatch("an axis or a vector").hint(hint));
        }
    };
    let turn = rotation(axis, arguments[2].turn()?);
    Ok(Value::from(turn.transform_point3(arguments[0].point()?)))
}

/// Runs each argument's bits through the SplitMix64 finaliser.
pub fn random(arguments: &[Value], _: &mut Meter) -> Result<Value> {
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

pub fn rgb(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let mut channels = [0; 4];
    for (at, argument) in arguments.iter().enumerate() {
        let scale = if at == 3 { 255.0 } else { 1.0 };
        channels[at] = (argument.defined_number()? * scale).round() as u8;
    }
    let [r, g, b, a] = channels;
    Ok(Value::Color(Color { r, g, b, a }))
}

pub fn mix(arguments: &[Value], _: &mut Meter) -> Result<Value> {
    let t = arguments[2].defined_number()?;
    lerp(&Value::Color(arguments[0].color()?), &arguments[1], t)
}

pub fn colormap(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let map = arguments[0].colormap()?;
    meter.spend(arguments[0].weight())?;
    meter.colormap.get_or_insert_with(|| map.clone());
    Ok(Value::Color(map.at(arguments[1].defined_number()?)))
}
