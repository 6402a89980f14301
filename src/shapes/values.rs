//! From a shape's values to its colours.

use std::borrow::Cow;

use super::sampling::breaks::SIDESTEP;
use super::sampling::survey::Survey;
use super::{Plot, drawable};
use crate::base::color::{Color, Colormap};
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::scene::{Ink, Interval, Kind, Shade, Shape, Style, Values};

/// A key runs no further than this, so that its length is a number.
const LARGEST: f64 = 1e150;

/// The map that a shape takes its colours from, if it does.
pub fn colormap_of(shape: &Shape) -> Option<Colormap> {
    shape.values.as_ref().map(|_| shape.style.colormap.clone().unwrap_or_default())
}

/// The least and the greatest value that a shape asks the colour key to show. `frame` is that of
/// `axes box`, in the shape's own coordinates.
pub fn value_range(shape: &Shape, frame: impl FnOnce() -> Option<Bounds>) -> Option<(f64, f64)> {
    let (low, high) = match shape.values.as_ref()? {
        Values::One(value) => (*value, *value),
        Values::Heights => drawable(&shape.kind).traits().heights?.range_within(frame().as_ref()),
        Values::AtPoints(values) => ends(values),
        Values::Formula { ranges, .. } => {
            let second = &ranges[1];
            let value_at = formula_of(shape)?;
            let lifted = |place: Vec2| Vec3::new(0.0, 0.0, value_at(place));
            let survey = match second.start == second.end {
                true => Survey::of_curve(|u| lifted(Vec2::splat(u))),
                false => Survey::of_surface(lifted, 2..3),
            };
            (survey.bounds.min.z, survey.bounds.max.z)
        }
    };
    (low <= high).then_some((low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST)))
}

/// The shape's formula for its values, if it has one, on fractions of its ranges. It steps aside
/// from a lone bad value, as the shape does.
pub fn formula_of(shape: &Shape) -> Option<impl Fn(Vec2) -> f64 + Sync> {
    let Some(Values::Formula { at, ranges }) = &shape.values else { return None };
    let [first, second] = &**ranges;
    let at = |place: Vec2| at(Vec2::new(first.at(place.x), second.at(place.y)));
    Some(move |place: Vec2| match at(place) {
        value if value.is_finite() => value,
        _ => at(place + Vec2::new(1.0, 0.7).copysign(0.5 - place) * SIDESTEP),
    })
}

/// The least and the greatest of those that are numbers.
pub fn ends(values: &[f64]) -> (f64, f64) {
    let none = (f64::INFINITY, f64::NEG_INFINITY);
    values.iter().fold(none, |(low, high), &value| (low.min(value), high.max(value)))
}

/// Where a value is in a range, from 0 to 1. It is rounded a little, so that a plateau is level.
pub fn place_in(range: Interval, value: f64) -> f64 {
    const GRAINS: f64 = (1u64 << 30) as f64;
    ((value - range.start) * (GRAINS / (range.end - range.start))).round() / GRAINS
}

impl Plot {
    /// Where a value is in every colour map. It may lie beyond an end.
    pub fn place_in_map(&self, value: f64) -> f64 {
        self.colors.map_or(0.5, |range| place_in(range, value))
    }

    /// The same for a value that others will be found between: finite, and not so far beyond an end
    /// that it would swamp them.
    pub fn bounded_place(&self, value: f64) -> f64 {
        const FARTHEST: f64 = 100.0;
        Some(self.place_in_map(value))
            .filter(|it| !it.is_nan())
            .unwrap_or(0.0)
            .clamp(-FARTHEST, FARTHEST)
    }

    /// The band of the key that a value is in.
    pub fn band_of(&self, value: f64) -> u32 {
        Colormap::band_at(self.place_in_map(value))
    }

    /// The shape's style, with the colour that its one value picks if it has one.
    pub fn style_of<'s>(&self, shape: &'s Shape) -> Cow<'s, Style> {
        match (&shape.values, colormap_of(shape)) {
            (Some(Values::One(value)), Some(map)) => {
                Cow::Owned(tinted(shape, map.band(self.band_of(*value))))
            }
            _ => Cow::Borrowed(&shape.style),
        }
    }
}

/// The colour goes where `color=` would, but not to a shape's label, which must stay easy to read.
/// It is not lit unless the author asks, so that it matches the key.
fn tinted(shape: &Shape, color: Color) -> Style {
    let mut style = Style::clone(&shape.style);
    let is_filled = style.wire != Some(true) && style.fill != Some(Ink::None);
    if let Kind::Label(_) = shape.kind {
        style.color = Some(color);
    } else if is_filled && shape.kind.makeup().has_faces {
        style.fill.get_or_insert(Ink::Color(color));
        style.shade.get_or_insert(Shade::None);
    } else {
        style.stroke.get_or_insert(Ink::Color(color));
    }
    style
}
