//! `dimension`: a measured length between two extension lines.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::model::{Course, Hint};
use crate::scene::kind::Dimension;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits, bounds};

/// How far the line stands off by default, in pixels.
const STANDOFF: f64 = 24.0;
/// Extension lines start this many pixels clear of the object, and end this many past the line.
const EXTENSION_GAP: f64 = 3.0;
const EXTENSION_OVERSHOOT: f64 = 5.0;
/// A line of fewer pixels has no room for its arrowheads, which then point in from outside.
const SHORTEST_LINE: f64 = 24.0;
const OUTER_ARROW: f64 = 16.0;
/// Sizes in pixels make up for foreshortening down to this ratio.
const FORESHORTENING: f64 = 0.35;
/// The thing measured is sought among this many of the latest bodies, of this many vertices at
/// most. Failing that it is the whole scene.
const BODIES_SEARCHED: usize = 16;
const MOST_VERTICES: usize = 5000;
/// A point this share of a body's size outside its box still lies on it, for facets fall short.
const ON_BODY: f64 = 1e-3;
/// A part of a unit vector smaller than this is rounding.
const NONE: f64 = 1e-6;

impl Drawable for Dimension {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let (from, to, offset) = (self.from, self.to, self.offset.unwrap_or_default());
        bounds::of_points(&[from, to, from + offset, to + offset], transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::MEASURE
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let transform = *builder.shape.transform;
        let ends = [self.from, self.to].map(|end| transform.transform_point3(end));
        builder.use_data_coordinates();
        add(builder, ends, self.offset.map(|offset| transform.transform_vector3(offset)))
    }
}

fn add(
    builder: &mut ShapeBuilder,
    [from, to]: [Vec3; 2],
    offset: Option<Vec3>,
) -> Result<(), Fault> {
    let Some(along) = (to - from).try_normalize() else {
        return Err(super::no_length("this dimension"));
    };
    let middle = from.midpoint(to);
    let offset = offset.unwrap_or_else(|| default_offset(builder, middle, along, STANDOFF));
    builder.use_thin_lines(&builder.instance.style());
    let (start, end) = (from + offset, to + offset);

    if let Some(out) = offset.try_normalize() {
        let pixel = seen_pixel(builder, middle, out);
        let gap = (EXTENSION_GAP * pixel).min(offset.length() / 2.0);
        for point in [from, to] {
            let ends = [point + out * gap, point + offset + out * EXTENSION_OVERSHOOT * pixel];
            builder.wire(ends.to_vec(), Course::Straight);
        }
    }
    let pixel = seen_pixel(builder, middle, along);
    let roomy = from.distance(to) >= SHORTEST_LINE * pixel;
    builder.arrow(vec![start, end], Course::Straight, [roomy; 2]);
    if !roomy {
        let tail = along * OUTER_ARROW * pixel;
        builder.arrow(vec![start - tail, start], Course::Straight, [false, true]);
        builder.arrow(vec![end + tail, end], Course::Straight, [false, true]);
    }

    let text = builder.shape.label().unwrap_or_else(|| builder.text(&tidy(from.distance(to))));
    builder.anchor(text, (middle + offset, Hint::Flank { reach: to - middle, side: offset }), true);
    Ok(())
}

/// How a unit vector looks in the picture, with 1 for its length when seen square on.
fn seen(builder: &ShapeBuilder, direction: Vec3) -> Vec2 {
    let camera = &builder.context.projection.camera;
    let direction = builder.place_vector(direction).normalize_or_zero();
    Vec2::new(direction.dot(camera.h), direction.dot(camera.v))
}

/// The length along the unit vector `direction` that spans a pixel in this view.
pub fn seen_pixel(builder: &ShapeBuilder, at: Vec3, direction: Vec3) -> f64 {
    builder.pixel_along(at, direction) / seen(builder, direction).length().max(FORESHORTENING)
}

/// The box round the latest body that reaches the point.
fn measured_body(builder: &ShapeBuilder, point: Vec3) -> Option<Bounds> {
    let point = Bounds::of([builder.place(point)]);
    let recent = builder.world.model().bodies.iter().rev().take(BODIES_SEARCHED);
    let vertices = recent.map(|body| body.patches.iter().map(|patch| &patch.positions));
    (vertices.filter(|patches| patches.clone().map(Vec::len).sum::<usize>() <= MOST_VERTICES))
        .map(|patches| Bounds::of(patches.flatten().copied()))
        .filter(|bounds| !bounds.is_empty())
        .find(|bounds| {
            !bounds.grown(ON_BODY * bounds.size().length()).intersection(point).is_empty()
        })
}

/// Stands off by so many `pixels`, square to the line, along the shape's own axis that leads most plainly out of the
/// thing measured.
pub fn default_offset(builder: &ShapeBuilder, middle: Vec3, along: Vec3, pixels: f64) -> Vec3 {
    let bounds = measured_body(builder, middle).unwrap_or(builder.context.plot.bounds);
    let outward = if bounds.is_empty() {
        Vec3::ZERO
    } else {
        (builder.place(middle) - bounds.center()) / bounds.size().length()
    };
    let camera = &builder.context.projection.camera;
    let sideways = seen(builder, along).perp().normalize_or(Vec2::Y);
    let side = Vec2::new(outward.dot(camera.h), outward.dot(camera.v)).dot(sideways);
    // A line through the middle of the picture gets its dimension underneath.
    let side = if side.abs() > NONE { side } else { sideways.dot(Vec2::new(0.1, -1.0)) };
    let clearance = |direction: Vec3| seen(builder, direction).dot(sideways) * side.signum();
    let merit = |direction: Vec3| {
        let leaves = builder.place_vector(direction).normalize_or_zero().dot(outward) > NONE;
        clearance(direction) + if leaves { FORESHORTENING } else { 0.0 }
    };
    let best = (Vec3::AXES.into_iter())
        .map(|axis| builder.shape.transform.transform_vector3(axis).normalize())
        .map(|axis| axis.reject_from_normalized(along))
        .filter(|across| across.length() > NONE)
        .flat_map(|across| [across.normalize(), -across.normalize()])
        .max_by(|&a, &b| merit(a).total_cmp(&merit(b)))
        .unwrap_or_else(|| along.any_orthonormal_vector());
    best * pixels * builder.pixel_along(middle, best) / clearance(best).max(FORESHORTENING)
}

/// Two decimals, or three figures if that is more, without trailing zeros.
pub fn tidy(length: f64) -> String {
    let trimmed = |digits: &str| digits.trim_end_matches('0').trim_end_matches('.').to_owned();
    let scientific = format!("{length:.2e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    match exponent.parse::<i32>() {
        Ok(exponent @ -4..=8) => trimmed(&format!("{length:.*}", (2 - exponent).max(2) as usize)),
        _ => format!(r"${}\times10^{{{exponent}}}$", trimmed(mantissa)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn lengths_are_rounded_tidily() {
        for (length, expected) in [
            (60.0, "60"),
            (99.9999, "100"),
            (0.1 + 0.2, "0.3"),
            (2f64.sqrt(), "1.41"),
            (1234.5, "1234.5"),
            (0.012_345, "0.0123"),
            (1.5e-7, r"$1.5\times10^{-7}$"),
            (2e12, r"$2\times10^{12}$"),
        ] {
            assert_eq!(super::tidy(length), expected);
        }
    }
}
