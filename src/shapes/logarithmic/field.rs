//! A field of arrows on log axes.

use std::sync::Arc;

use super::bend::Bend;
use crate::base::geometry::{Bounds, Vec3};
use crate::scene::marks::Field;

/// Spaces the grid evenly along the axes, and turns each arrow to follow its flow there. The field's
/// own axes must lie along the plot's.
pub fn bend_field(field: &mut Field, bend: Bend) {
    let (at, from_axes, counts) = (field.at.clone(), bend.to_axes.inverse(), field.counts);
    for (own, count) in counts.into_iter().enumerate() {
        field.counts[bend.to_axes.matrix3.col(own).abs().max_position()] = count;
    }
    field.extent = Bounds::of([field.extent.min, field.extent.max].map(|end| bend.floored(end)));
    field.at = Arc::new(move |place: Vec3| {
        let (vector, value) = at(from_axes.transform_point3(bend.values_at(place)));
        (bend.to_axes.transform_vector3(vector) * bend.slope_at(place), value)
    });
}
