//! Rulings along the coordinates of a true surface.

use super::levels::{self, ScalarTriangle};
use super::ruling::{Family, Order, Plate, Ruling};
use crate::base::geometry::{Vec2, Vec3};
use crate::model::{Chart, Coordinate, Place, Run};

/// Rings round a rod of less girth than this many spacings would be stubs, so it is cut lengthwise.
const SLENDER: f64 = 12.0;
/// How many crossing strokes pass along each coordinate, for each spacing of its length. They meet
/// the main ones at about 55°, and leave lozenges where a right angle would leave a mesh of squares.
const SLANT: Vec2 = Vec2::new(0.57, 0.82);
/// A triangle that spans this much of an open coordinate may have corners on both sides of a seam.
const WIDE: f64 = 0.3;
/// Corners are then located this share of the way to its middle.
const INSET: f64 = 1e-3;

pub fn rule(plate: &Plate, chart: &dyn Chart) -> Vec<Ruling> {
    let coordinates = chart.coordinates();
    let lengths = Vec2::from(coordinates.map(|it| it.length / plate.pitch()));
    if !lengths.is_finite() {
        return Vec::new();
    }
    let placed = place_triangles(plate, chart, coordinates);
    let runs = coordinates.map(|it| it.run);
    let family = |family: Family, strokes: Vec2| {
        let strokes = strokes.map(|count| if count > 0.0 { halvable(count) } else { 0.0 });
        let is_fanned = runs[0] == Run::Fanned && strokes.y == 0.0;
        let scalars = placed.iter().map(|(triangle, places)| ScalarTriangle {
            triangle: *triangle,
            counts: places.map(|place| place.at.dot(strokes)).into(),
            spreads: if is_fanned { places.map(|place| place.spread).into() } else { Vec3::ONE },
        });
        let period = common_factor(strokes.x, strokes.y);
        levels::rule(plate, (family, Order::Nested), Some(period), scalars)
    };
    let (first, second) = (lengths * Vec2::X, lengths * Vec2::Y);
    let (main, crossing) = match runs {
        [Run::Fanned, _] => (first, Some(second)),
        [_, Run::Round] if lengths.y < SLENDER && lengths.x > lengths.y => (second, None),
        _ => (first, Some(lengths * SLANT)),
    };
    let mut rulings = family(Family::Main, main);
    rulings.extend(crossing.into_iter().flat_map(|strokes| family(Family::Crossing, strokes)));
    rulings
}

/// A whole number within a sixteenth or so, which can be halved often. Lines that go right round a
/// shape can be thinned out evenly only that often.
fn halvable(count: f64) -> f64 {
    let step = libm::exp2((libm::log2(count).floor() - 3.0).max(0.0));
    ((count / step).round() * step).max(1.0)
}

fn common_factor(a: f64, b: f64) -> f64 {
    if b == 0.0 { a } else { common_factor(b, a % b) }
}

/// The triangles that are seen, with the places of their corners all on one side of any seam.
fn place_triangles(
    plate: &Plate,
    chart: &dyn Chart,
    coordinates: [Coordinate; 2],
) -> Vec<(u32, [Place; 3])> {
    let mut known: Vec<Option<Option<Place>>> = vec![None; plate.patch.positions.len()];
    let place = |triangle: u32| {
        let corners = plate.corners(triangle);
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let [a, b, c] = plate.vertices(triangle).map(|vertex| {
            let locate = || chart.locate(plate.patch.positions[vertex as usize]);
            *known[vertex as usize].get_or_insert_with(locate)
        });
        let mut places = unwrapped([a?, b?, c?], coordinates);
        let spans = |axis: usize| {
            let values = Vec3::from(places.map(|place| place.at[axis]));
            values.max_element() - values.min_element()
        };
        let at_apex = places.iter().any(|place| place.spread < INSET);
        if at_apex || spans(0).max(spans(1)) > WIDE {
            let [a, b, c] = corners.map(|corner| chart.locate(corner.lerp(middle, INSET)));
            let inner = unwrapped([a?, b?, c?], coordinates);
            for (place, inner) in places.iter_mut().zip(inner) {
                // The vertex's own place is kept if it is right, since its neighbours share that.
                let is_astray = (place.at - inner.at).abs().cmpgt(Vec2::splat(INSET));
                place.at = Vec2::select(is_astray, inner.at, place.at);
            }
        }
        Some((triangle, places))
    };
    let triangles = 0..plate.patch.triangles.len() as u32;
    triangles.filter(|&triangle| plate.shows(triangle)).filter_map(place).collect()
}

fn unwrapped(mut places: [Place; 3], coordinates: [Coordinate; 2]) -> [Place; 3] {
    for axis in (0..2).filter(|&axis| coordinates[axis].run != Run::Open) {
        let first = places[0].at[axis];
        places.iter_mut().for_each(|place| place.at[axis] -= (place.at[axis] - first).round());
    }
    places
}
