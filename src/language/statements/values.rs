//! Reads a `value=` that varies over its shape, as a list or a formula.

use std::sync::Arc;

use super::given::Given;
use super::plots::{Variable, probe};
use super::{ArgumentKind, Arguments, OptionId};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::wording::counted;
use crate::base::{Effect, Fault};
use crate::language::Result;
use crate::language::machine::Formula;
use crate::language::value::{Mapping, Value};
use crate::scene::kind::{Sampler, SurfaceSource};
use crate::scene::{Interval, Kind, Values};

/// `value=`, if it is a list.
pub fn listed<'a>(arguments: &Arguments<'a>) -> Option<Given<'a>> {
    let given = arguments.option(OptionId::Value);
    given.filter(|it| matches!(it.value, Value::List(_) | Value::Range(_)))
}

/// The values of a shape that has no list or formula of its own.
pub fn of_mapping(mapping: Mapping, kind: &Kind, arguments: &mut Arguments) -> Option<Values> {
    match (mapping, kind) {
        (Mapping::Value(value), _) => return Some(Values::One(value)),
        (_, Kind::Surface(_) | Kind::Revolve(_) | Kind::Contour(_) | Kind::Field(_)) => {
            return Some(Values::Heights);
        }
        (_, Kind::Implicit(shape)) if !shape.is_flat => return Some(Values::Heights),
        (_, Kind::Swept(shape)) if !shape.is_flat => return Some(Values::Heights),
        _ => {}
    }
    let given = arguments.option(OptionId::Colormap)?;
    arguments.warnings.add(given.span, || {
        Fault::new("`colormap=` has no effect without a value")
            .hint("`value=` gives the number that picks the colour")
    });
    None
}

/// The shape loses the parts that have no value.
pub fn varying(kind: &mut Kind, arguments: &mut Arguments) -> Result<Option<Values>> {
    if let Some(values) = arguments.grid_values.take() {
        return Ok(Some(values));
    } else if let Some(formula) = arguments.value_formula.take() {
        return of_formula(formula, kind, arguments).map(Some);
    }
    match (kind, listed(arguments)) {
        (_, None) => Ok(None),
        (Kind::Line(line), _) => {
            Ok(at_points(&mut line.points, arguments)?.map(|it| Values::AtPoints(it.into())))
        }
        (_, Some(given)) => Err(given.value.mismatch("a number").at(given.span).hint(
            "a list of values fits a `line` or a list of points; on a `curve` or a `surface`, \
             write a formula in its variables",
        )),
    }
}

/// The values of a list, if there is one. Each point whose value is missing becomes NaN.
pub fn at_points(points: &mut [Vec3], arguments: &mut Arguments) -> Result<Option<Vec<f64>>> {
    let Some(given) = listed(arguments) else { return Ok(None) };
    let count = given.read(Value::exact_count)?;
    if count != points.len() as u64 {
        let (values, points) = (counted(count, "value"), counted(points.len(), "point"));
        return Err(given
            .error(format!("this has {values} for {points}"))
            .hint("each point needs one"));
    }
    let value = |(index, point): (usize, &mut Vec3)| match given.read(|it| it.item(index).number())
    {
        Err(missing) if missing.effect == Effect::Missing => {
            if !std::mem::replace(point, Vec3::NAN).is_nan() {
                arguments.warnings.leave_out(1, "point", || missing);
            }
            Ok(f64::NAN)
        }
        value => value,
    };
    points.iter_mut().enumerate().map(value).collect::<Result<_>>().map(Some)
}

fn of_formula(formula: Formula, kind: &mut Kind, arguments: &Arguments) -> Result<Values> {
    let variables = arguments.all(ArgumentKind::Variable).map(Variable::read_allowing_none);
    let (at, ranges): (Sampler<Vec2, f64>, _) = match variables.collect::<Result<Vec<_>>>()?[..] {
        [u, v] => {
            probe(&formula, [u, v], Value::number)?;
            let at = move |at: Vec2| formula.sample([u.at(at.x), v.at(at.y)], Value::number);
            (Arc::new(move |place| at(place).unwrap_or(f64::NAN)), [u.interval, v.interval])
        }
        [t] => {
            probe(&formula, [t], Value::number)?;
            let at = move |at: Vec2| formula.sample([t.at(at.x)], Value::number);
            let none = Interval { start: 0.0, end: 0.0 };
            (Arc::new(move |place| at(place).unwrap_or(f64::NAN)), [t.interval, none])
        }
        _ => unreachable!("a formula has one variable or two"),
    };
    let value = at.clone();
    let has_value = move |place: Vec2| value(place).is_finite();
    match kind {
        Kind::Curve(curve) => {
            keep_where(&mut curve.at, Vec3::NAN, move |t| has_value(Vec2::splat(t)))
        }
        Kind::Revolve(revolve) => {
            keep_where(&mut revolve.radius, f64::NAN, move |t| has_value(Vec2::splat(t)));
        }
        Kind::Surface(surface) => {
            if let SurfaceSource::Function { at, .. } = &mut surface.source {
                keep_where(at, Vec3::NAN, has_value);
            }
        }
        _ => {
            let fault = Fault::new("the `value=` of a `contour` cannot use its variables");
            return Err(fault.hint("`colormap=` colours it by its own levels"));
        }
    }
    Ok(Values::Formula { at, ranges: ranges.into() })
}

fn keep_where<In: Copy + 'static, Out: Copy + Send + Sync + 'static>(
    sampler: &mut Sampler<In, Out>,
    gap: Out,
    is_kept: impl Fn(In) -> bool + Send + Sync + 'static,
) {
    let whole = sampler.clone();
    *sampler = Arc::new(move |at| if is_kept(at) { whole(at) } else { gap });
}
