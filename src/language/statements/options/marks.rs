//! The types of the options of flows, bends and partial turns.

use std::f64::consts::TAU;

use super::types::{Count, Custom, custom};
use crate::base::geometry::Vec3;
use crate::language::statements::plots::Variable;
use crate::language::value::{ROUNDING, Value};
use crate::scene::Interval;

/// Nearer to a half turn, an arc would be many times as large as the gap between its ends.
const SHARPEST_BEND: f64 = 170.0;

pub const MARKS: Count = Count { things: "marks", least: 0, most: 10 };
pub const TURNS: Count = Count { things: "turns", least: 1, most: 1000 };

pub const BEND: Custom<f64> = custom("an angle, from −170° to 170°", &[], |given| {
    Some(given.angle()?)
        .filter(|angle| angle.abs() <= SHARPEST_BEND.to_radians() + ROUNDING)
        .ok_or_else(|| given.error("a bend must be from −170° to 170°"))
});
pub const SWEEP: Custom<f64> =
    custom("an angle, from 0° to 360°", &[], |given| match given.angle()? {
        angle if (angle - TAU).abs() < ROUNDING => Ok(TAU),
        angle if (0.0..TAU).contains(&angle) => Ok(if angle < ROUNDING { 0.0 } else { angle }),
        _ => Err(given.error("this angle must be from 0° to 360°")),
    });
pub const TIMES: Custom<Interval> =
    custom("a range", &[], |given| Ok(Variable::read_allowing_none(given)?.interval));
pub const STARTS: Custom<Vec<Vec3>> =
    custom("a point, or a list of points", &[], |given| match given.value {
        Value::List(list) => list.items().iter().map(|item| given.with(item).point()).collect(),
        _ => Ok(vec![given.point()?]),
    });
