//! Reads the `value=` of a grid, which has a number for each of its points.

use std::sync::Arc;

use super::grids::Array;
use super::{Arguments, values};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::wording::counted;
use crate::import::table::Heights;
use crate::language::Result;
use crate::language::value::Value;
use crate::scene::{Interval, Values};

/// `points` are in rows of `width`. Each whose value is missing loses its height.
pub fn read(points: &mut [Vec3], width: usize, arguments: &Arguments) -> Result<Option<Values>> {
    let Some(given) = values::listed(arguments) else { return Ok(None) };
    let Value::List(list) = given.value else { return Ok(None) };
    let Array { numbers, row_length, .. } = given.read(|_| Array::of(list))?;
    if (numbers.len(), row_length) != (points.len(), Some(width)) {
        let (rows, values) = (counted(points.len() / width, "row"), counted(width, "value"));
        return Err(given.error(format!("this is not {rows} of {values}, as the surface needs")));
    }
    // As the heights of a like surface, the values are put in the same order as the real ones.
    let lift = |(point, value): (&mut Vec3, f64)| {
        if value.is_nan() {
            point.z = f64::NAN;
        }
        if point.z.is_nan() { *point } else { point.with_z(value) }
    };
    let even = |count: usize| (0..count).map(|at| at as f64).collect::<Vec<_>>();
    let (xs, ys, values) =
        match Heights::of_rows(points.iter_mut().zip(numbers).map(lift).collect(), width) {
            Heights::Grid { xs, ys, heights } => (xs, ys, heights),
            Heights::Parametric { points, .. } | Heights::Scattered(points) => {
                (even(width), even(points.len() / width), points.iter().map(|it| it.z).collect())
            }
        };
    let ranges = [&xs, &ys].map(|all| Interval { start: all[0], end: all[all.len() - 1] });
    let at = move |place: Vec2| {
        let (across, down) = (neighbors(&xs, place.x), neighbors(&ys, place.y));
        let corners = down.into_iter().flat_map(|(row, tall)| {
            across.map(|(column, wide)| (values[row * xs.len() + column], tall * wide))
        });
        let known = corners.filter(|(value, _)| !value.is_nan());
        let (sum, total) = known
            .fold((0.0, 0.0), |(sum, total), (value, share)| (sum + value * share, total + share));
        sum / total
    };
    Ok(Some(Values::Formula { at: Arc::new(at), ranges: ranges.into() }))
}

/// The two of some rising coordinates that a place lies between, each with its share in it.
fn neighbors(coordinates: &[f64], place: f64) -> [(usize, f64); 2] {
    let after = coordinates.partition_point(|&it| it <= place).clamp(1, coordinates.len() - 1);
    let share = (place - coordinates[after - 1]) / (coordinates[after] - coordinates[after - 1]);
    [(after - 1, 1.0 - share), (after, share)]
}
