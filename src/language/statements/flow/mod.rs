//! Reads `flow`, and solves it. Each solution becomes a curve.

mod integrate;
mod stepper;

use std::cell::Cell;
use std::sync::Arc;

use self::integrate::{Ending, Trajectory, contains, over_time, streamline};
use super::field::{PointFormula, formulas, vector};
use super::options::option;
use super::plots::extents;
use super::{Arguments, Drawn};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Spline, State, Vec2, Vec3};
use crate::base::limits::FLOW_STEPS;
use crate::language::Result;
use crate::language::value::{Value, shown};
use crate::scene::kind::Curve;
use crate::scene::{Interval, Kind, Values};

/// What each vector that is worked out costs of the scene's steps. The first steps of a sample are
/// otherwise free, and nothing else would bound their sum.
const STEPS_FOR_A_VECTOR: u64 = 16;

pub fn flow(arguments: &mut Arguments) -> Result<Drawn> {
    let (vectors, value) = formulas(arguments)?;
    let starts = arguments.optional(option::From)?.ok_or_else(|| arguments.lacks("`from=`"))?;
    let (times, ranges) = (arguments.optional(option::Time)?, extents(arguments)?);
    if times.is_none() && ranges.iter().flatten().count() < 2 {
        return Err(arguments.lacks("`t=`, or ranges for two or three of `x`, `y` and `z`"));
    }
    let (tube, heads) = (arguments.optional(option::Tube)?, arguments.get(option::Heads)?);
    let (window, sides) = window(ranges);
    let (value, count) = (value.map(Arc::new), Cell::new(0));
    let velocity = |point: Vec3, time: f64| {
        count.set(count.get() + 1);
        Ok(vectors.evaluate(point, time, vector)?.unwrap_or(Vec3::NAN))
    };

    let mut curves = Vec::new();
    for point in starts {
        let time = times.map_or(0.0, |times| times.start);
        let start = State { time, point, velocity: velocity(point, time)? };
        let (trajectory, mut trouble) = match times {
            _ if !contains(&window, point) => (None, Some(outside(point))),
            _ if !start.velocity.is_finite() => (None, Some(no_vector(point))),
            Some(times) => (Some(over_time(&velocity, start, times, &window)?), None),
            None => (streamline(&velocity, point, &window, sides)?, None),
        };
        vectors.formula.spend(STEPS_FOR_A_VECTOR * count.take())?;
        trouble = trouble.or_else(|| cut_short(trajectory.as_ref()?, point, times.is_some()));
        if let Some(warning) = trouble {
            arguments.warnings.add(arguments.span(), || warning);
        }
        let Some(Trajectory { states, .. }) = trajectory.filter(|it| it.states.len() > 1) else {
            continue;
        };
        let curve = Curve { tube, heads, ..Curve::along(Spline::hermite(&states)) };
        let values = value.clone().map(|value| values_along(&curve, value)).transpose()?;
        curves.push((Kind::Curve(Box::new(curve)), values));
    }
    Ok(curves)
}

/// The box, which is endless along an axis with no range, and a length to measure each axis in.
fn window(ranges: [Option<Interval>; 3]) -> (Bounds, Vec3) {
    let ends = ranges.map(|it| it.map_or((f64::NEG_INFINITY, f64::INFINITY), Interval::ends));
    let window = Bounds { min: ends.map(|it| it.0).into(), max: ends.map(|it| it.1).into() };
    let has_range = window.size().is_finite_mask();
    let longest = Vec3::select(has_range, window.size(), Vec3::ZERO).max_element();
    (window, Vec3::select(has_range, window.size(), Vec3::splat(longest)))
}

fn values_along(curve: &Curve, value: Arc<PointFormula>) -> Result<Values> {
    let (path, start) = (curve.at.clone(), curve.range.start);
    value.evaluate(path(start), start, Value::number)?;
    let at = Arc::new(move |time: Vec2| value.sample_number(path(time.x), time.x));
    Ok(Values::Formula { at, ranges: [curve.range, Interval { start: 0.0, end: 0.0 }].into() })
}

fn named(point: Vec3) -> String {
    let count = if point.z == 0.0 { 2 } else { 3 };
    format!("({})", point.to_array().map(rounded)[..count].join(", "))
}

/// To four figures.
fn rounded(number: f64) -> String {
    shown(format!("{number:.3e}").parse().unwrap_or(number))
}

fn outside(start: Vec3) -> Fault {
    Fault::new(format!("{} is outside this flow's ranges, so no line starts there", named(start)))
}

fn no_vector(start: Vec3) -> Fault {
    Fault::new(format!("this flow has no value at {}, so no line starts there", named(start)))
        .hint("start a little way from a singular point")
}

fn cut_short(trajectory: &Trajectory, start: Vec3, is_timed: bool) -> Option<Fault> {
    let time = || rounded(trajectory.states[trajectory.states.len() - 1].time);
    let (what, hint) = match trajectory.ending {
        Ending::Natural | Ending::Closed => return None,
        Ending::BlowsUp => (
            format!("blows up at t = {}", time()),
            "end `t=` sooner, or add `x=` and `y=` to stop it where it leaves them",
        ),
        Ending::Stuck if !is_timed => {
            ("cannot be followed to its end".into(), "its vector jumps at every step")
        }
        Ending::Stuck => (
            format!("cannot be followed past t = {}", time()),
            "its vector is singular there, or has no value; end `t=` sooner",
        ),
        Ending::TooManySteps if is_timed => (
            format!("stops at t = {}, after the limit of {FLOW_STEPS} steps", time()),
            "its vector changes too fast for so long a time; end `t=` sooner",
        ),
        Ending::TooManySteps => (
            format!("stops after the limit of {FLOW_STEPS} steps"),
            "its vector changes too fast to follow",
        ),
        Ending::Endless => (
            "neither leaves its ranges nor closes, so it is cut short".into(),
            "`t=` says how long to follow it",
        ),
    };
    Some(Fault::new(format!("the flow from {} {what}", named(start))).hint(hint))
}
