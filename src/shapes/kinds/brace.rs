//! `brace`: a curly brace, whose point leads to its label.

use std::f64::consts::FRAC_PI_2;

use super::dimension::{default_offset, seen_pixel};
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3, sin_cos};
use crate::model::Course;
use crate::scene::marks::Brace;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::lathe::chords_of_curve;
use crate::shapes::{Drawable, Traits};

/// In pixels: how far its ends stand off by default, and how far each curl reaches out and along.
const STANDOFF: f64 = 5.0;
const CURL_DEPTH: f64 = 5.5;
const CURL_LENGTH: f64 = 8.0;
/// A part of an offset smaller than this share of it is rounding.
const NONE: f64 = 1e-9;

impl Drawable for Brace {
    fn bounds(&self, transform: &Affine) -> Bounds {
        self.0.bounds(transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits { sized_in_pixels: true, ..Traits::PLAIN }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let transform = *builder.shape.transform;
        let [from, to] = [self.0.from, self.0.to].map(|end| transform.transform_point3(end));
        builder.use_data_coordinates();
        let Some(along) = (to - from).try_normalize() else {
            return Err(super::no_length("this brace"));
        };
        let middle = from.midpoint(to);
        let usual = default_offset(builder, middle, along, STANDOFF);
        let offset = self.0.offset.map_or(usual, |offset| transform.transform_vector3(offset));
        // Square to the line in the world, which on stretched axes is not so in the data.
        let square = |side: Vec3| {
            let across = builder.place_vector(side).reject_from(builder.place_vector(along));
            builder.to_world.inverse().transform_vector3(across)
        };
        let side = Some(square(offset)).filter(|it| it.length() > NONE * offset.length());
        let out =
            side.unwrap_or_else(|| square(usual)).normalize_or(along.any_orthonormal_vector());

        let wanted = CURL_LENGTH * seen_pixel(builder, middle, along);
        let length = wanted.min(from.distance(to) / 4.0);
        let depth = out * CURL_DEPTH * seen_pixel(builder, middle, out) * (length / wanted).sqrt();
        let tip = middle + offset + 2.0 * depth;
        for (end, inward) in [(from, along), (to, -along)] {
            let mut half: Vec<_> = curl(end + offset, depth, inward * length).collect();
            half.extend(curl(tip, -depth, -inward * length).rev());
            half.dedup();
            builder.wire(half, Course::Curved);
        }
        builder.label_beside(tip, along * length, depth);
        Ok(())
    }
}

/// A quarter of an ellipse that sets off along `first` and ends along `second`.
fn curl(start: Vec3, first: Vec3, second: Vec3) -> impl DoubleEndedIterator<Item = Vec3> {
    let count = chords_of_curve(CURL_LENGTH) / 4;
    (0..=count).map(move |step| {
        let (sin, cos) = sin_cos(FRAC_PI_2 * step as f64 / count as f64);
        start + first * sin + second * (1.0 - cos)
    })
}
