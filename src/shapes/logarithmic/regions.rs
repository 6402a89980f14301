//! Equations and regions on log axes. They are solved in the logarithms of their ranges.

use std::sync::Arc;

use super::bend::Bend;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::scene::{Implicit, Levels, Swept, Values};

/// A range that starts at zero is shown down to about this share of its length.
const TOWARD_ZERO: f64 = 0.01;

/// Those of its box, and a point near the first.
pub fn corners(shape: &Implicit) -> Vec<Vec3> {
    let max = Vec3::new(1.0, 1.0, if shape.is_flat { 0.0 } else { 1.0 });
    let places = Bounds { min: Vec3::ZERO, max }.corners().into_iter().chain([max * TOWARD_ZERO]);
    places.map(|place| shape.from_unit.transform_point3(place)).collect()
}

/// The shape's own axes must lie along those of the plot. Returns whether any of it is left.
pub fn bend_implicit(shape: &mut Implicit, values: Option<&Values>, bend: Bend) -> bool {
    let own = shape.from_unit;
    let place = |at: Vec3| bend.floored(own.transform_point3(at));
    let origin = place(Vec3::ZERO);
    let [x, y, mut z] = Vec3::AXES.map(|axis| place(axis) - origin);
    if shape.is_flat {
        z = x.cross(y).normalize_or_zero();
    }
    let (bent, to_unit) = (Affine::from_cols(x, y, z, origin), (bend.to_axes * own).inverse());
    let original = move |at: Vec3| {
        let at = to_unit.transform_point3(bend.values_at(bent.transform_point3(at)));
        at.clamp(Vec3::ZERO, Vec3::ONE)
    };
    for level in shape.equation.iter_mut().chain(&mut shape.condition.levels) {
        *level = level.after(original);
    }
    if let Some(Values::Heights) = values {
        let value = shape.value.take().unwrap_or(Arc::new(move |at| own.transform_point3(at).z));
        shape.value = Some(Arc::new(move |at| value(original(at))));
    }
    if let Some(Levels::At(levels)) = &mut shape.contours {
        let places = levels.iter().map(|&level| bend.each_log(own.translation.with_z(level)).z);
        *levels = places.filter(|place| place.is_finite()).collect();
    }
    shape.from_unit = bent;
    bent.inverse().is_finite()
}

pub fn bend_swept(shape: &mut Swept, bend: Bend) {
    let (at, height) = (shape.at.clone(), shape.at.clone());
    shape.at = Arc::new(move |place| bend.floored(at(place)));
    if !shape.is_flat {
        shape.value.get_or_insert(Arc::new(move |place| height(place).z));
    }
}
