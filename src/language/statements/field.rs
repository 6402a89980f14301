//! Reads `field`, and the formulas that it shares with `flow`.

use std::sync::Arc;

use super::options::option;
use super::plots::extents;
use super::{Arguments, Drawn, OptionId, too_many_primitives};
use crate::base::geometry::{Bounds, Vec3};
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::base::{Effect, Fault};
use crate::language::Result;
use crate::language::machine::Formula;
use crate::language::value::{Unit, Value};
use crate::scene::marks::Field;
use crate::scene::{Interval, Kind, Values};

/// How many arrows lie along the longest side of a flat field, and of one in space, where they
/// overlap as seen. Odd counts put one in the middle.
const FLAT_ARROWS: f64 = 15.0;
const SPATIAL_ARROWS: f64 = 5.0;
/// Ranges whose lengths differ by more than this are taken to be in unrelated units.
const MOST_OBLONG: f64 = 4.0;
/// Where a field is tried, as fractions of its ranges, off the round values where it may have poles.
const PROBES: [[f64; 3]; 3] = [[0.47, 0.54, 0.58], [0.09, 0.88, 0.14], [0.93, 0.12, 0.91]];

/// A formula of x, y, z and a time.
pub struct PointFormula {
    pub formula: Formula,
    units: [Unit; 4],
}

impl PointFormula {
    /// Each variable is of the same kind as its range, which may be one of angles or dates.
    pub fn new(formula: Formula, arguments: &Arguments) -> Self {
        let unit = |id| match arguments.option(id).map(|given| given.value) {
            Some(Value::Range(range)) => range.unit,
            _ => Unit::Bare,
        };
        Self { formula, units: [OptionId::X, OptionId::Y, OptionId::Z, OptionId::Time].map(unit) }
    }

    fn inputs(&self, point: Vec3, time: f64) -> [(f64, Unit); 4] {
        let numbers = point.extend(time);
        std::array::from_fn(|at| (numbers[at], self.units[at]))
    }

    /// `None` where it has no value.
    pub fn evaluate<T>(
        &self,
        point: Vec3,
        time: f64,
        convert: fn(&Value) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.formula.evaluate(self.inputs(point, time), convert) {
            Err(fault) if fault.effect == Effect::Silent => Ok(None),
            result => result.map(Some),
        }
    }

    /// NaN where it has no value. A mistake is reported with the drawing.
    pub fn sample_number(&self, point: Vec3, time: f64) -> f64 {
        self.formula.sample(self.inputs(point, time), Value::number).unwrap_or(f64::NAN)
    }
}

pub fn vector(value: &Value) -> Result<Vec3> {
    match value {
        Value::Point(vector, _) => Ok(*vector),
        _ => Err(value.mismatch("a vector").hint("the slopes of dy/dx = f are those of `(1, f)`")),
    }
}

/// The statement's vector, and its `value=` if that varies.
pub fn formulas(arguments: &mut Arguments) -> Result<(PointFormula, Option<PointFormula>)> {
    let formula = arguments.formula.take().ok_or_else(|| arguments.lacks("a vector"))?;
    let value = arguments.value_formula.take().map(|value| PointFormula::new(value, arguments));
    Ok((PointFormula::new(formula, arguments), value))
}

pub fn field(arguments: &mut Arguments) -> Result<Drawn> {
    let ((vectors, value), ranges) = (formulas(arguments)?, extents(arguments)?);
    if ranges.iter().flatten().count() < 2 {
        return Err(arguments.lacks("ranges for two or three of `x`, `y` and `z`"));
    }
    let ends = ranges.map(|range| range.map_or((0.0, 0.0), Interval::ends));
    let extent = Bounds { min: ends.map(|it| it.0).into(), max: ends.map(|it| it.1).into() };
    let counts = match arguments.optional(option::Arrows)? {
        Some(count) => ranges.map(|range| if range.is_some() { count } else { 1 }),
        None => even_counts(extent.size()),
    };
    if counts.iter().map(|&count| f64::from(count)).product::<f64>() > FACES_AND_SEGMENTS as f64 {
        return Err(too_many_primitives());
    }
    let mut has_value = false;
    for point in PROBES.map(|shares| extent.min + extent.size() * Vec3::from(shares)) {
        has_value |= vectors.evaluate(point, 0.0, vector)?.is_some();
        value.iter().try_for_each(|it| it.evaluate(point, 0.0, Value::number).map(drop))?;
    }
    let values = value.is_some().then_some(Values::Heights);
    let at = move |point: Vec3| {
        let arrow = vectors.formula.sample(vectors.inputs(point, 0.0), vector).unwrap_or(Vec3::NAN);
        (arrow, value.as_ref().map_or(arrow.length(), |value| value.sample_number(point, 0.0)))
    };
    let field = Field { at: Arc::new(at), extent, counts };
    if !has_value && field.points().all(|point| (field.at)(point).0.is_nan()) {
        arguments.warnings.add(arguments.span(), || {
            Fault::new("this field has no value on its grid").hint("check its ranges")
        });
    }
    Ok(vec![(Kind::Field(Box::new(field)), values)])
}

/// Counts that make the cells about square.
fn even_counts(size: Vec3) -> [u32; 3] {
    let longest = size.max_element();
    let most = if size.min_element() > 0.0 { SPATIAL_ARROWS } else { FLAT_ARROWS };
    let is_oblong = size.to_array().iter().any(|&side| side > 0.0 && MOST_OBLONG * side < longest);
    size.to_array().map(|side| match side > 0.0 {
        true if is_oblong => most as u32,
        true => 1 + 2 * ((most - 1.0) / 2.0 * side / longest).round().max(1.0) as u32,
        false => 1,
    })
}
