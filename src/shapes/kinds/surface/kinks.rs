//! Finds where a surface's slope changes at once, as that of `abs` does at 0.
//!
//! Normals are compared over far less than a pixel. That tells a kink from a bend, however tight.

use smallvec::SmallVec;

use super::field::Field;
use crate::base::geometry::{Vec2, Vec3};

/// The least change of direction that is a kink, in radians: about 1°.
pub const LEAST_TURN: f64 = 0.017;
/// How far round a place, in the unit square, the surface is looked at.
const PROBE: f64 = 4e-7;
const WIDE_PROBE: f64 = 100.0 * PROBE;
/// A kink is found to within this, which is well inside a probe.
const PRECISION: f64 = PROBE / 200.0;
/// Splits fall off centre, so that they miss the round numbers where kinks are.
const SPLIT: f64 = 0.47;
/// A normal within a span is measured over this share of it, but over no less than `PRECISION`, and
/// over well less than a probe.
const NORMAL_SPAN: f64 = 1.0 / 256.0;
/// For this many halvings both halves are searched, since a bend may outweigh a slight kink.
const BROAD_HALVINGS: usize = 3;
/// A point of a probe that is this many pixels from its middle is across a jump.
const JUMP: f64 = 0.5;
/// A facet of a probe has no reliable normal if the sine of its angle, or the ratio of its sides, is
/// less than these.
const THINNEST: f64 = 2e-3;
const MOST_UNEQUAL: f64 = 1e-7;

/// What the surface is like at one place.
#[derive(Clone, Copy)]
pub enum Spot {
    /// With this normal.
    Smooth(Vec3),
    /// On a crease or a tip, round which the unit normals are up to this far apart.
    Sharp(f64),
    /// One parameter does not move the point, as at a sphere's pole.
    Pole,
    /// At the edge of a hole or a jump.
    Broken,
}

impl Field<'_> {
    pub fn spot(&self, place: Vec2) -> Spot {
        match self.probe(place, PROBE) {
            // A crease shows at any scale. The formula's rounding does not.
            sharp @ Spot::Sharp(_) => match self.probe(place, WIDE_PROBE) {
                smooth @ Spot::Smooth(_) => smooth,
                _ => sharp,
            },
            other => other,
        }
    }

    /// Compares the normals of eight tiny facets round a place.
    fn probe(&self, place: Vec2, radius: f64) -> Spot {
        const WAYS: [[i8; 2]; 8] =
            [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
        let Some(here) = self.point(place) else { return Spot::Broken };
        let mut spokes = [Vec3::ZERO; 8];
        for (spoke, way) in spokes.iter_mut().zip(WAYS) {
            let beside = place + Vec2::from(way.map(f64::from)) * radius;
            if beside.min_element() >= 0.0 && beside.max_element() <= 1.0 {
                match self.point(beside) {
                    Some(point) if point.distance(here) < JUMP * self.pixel => {
                        *spoke = point - here
                    }
                    _ => return Spot::Broken,
                }
            }
        }
        let facet = |index: usize| {
            let (a, b) = (spokes[index], spokes[(index + 1) % spokes.len()]);
            let (area, sides) = (a.cross(b), Vec2::new(a.length(), b.length()));
            (area.length() > THINNEST * sides.element_product()
                && sides.min_element() > MOST_UNEQUAL * sides.max_element())
            .then(|| area.normalize())
        };
        let normals: SmallVec<[Vec3; 8]> = (0..spokes.len()).filter_map(facet).collect();
        match spread(&normals) {
            _ if normals.is_empty() => Spot::Pole,
            turn if turn > LEAST_TURN => Spot::Sharp(turn),
            _ => Spot::Smooth(normals.iter().sum::<Vec3>().normalize()),
        }
    }

    /// Whether the way between two places crosses a crease, or ends on one.
    pub fn meets_crease(&self, [from, to]: [Vec2; 2]) -> bool {
        match [from, to].map(|end| self.spot(end)) {
            [Spot::Sharp(_), _] | [_, Spot::Sharp(_)] => true,
            [Spot::Smooth(first), Spot::Smooth(last)] => {
                self.kink([(from, first), (to, last)]).is_some()
            }
            _ => false,
        }
    }

    /// A sharp place between two others, which are given with their normals.
    pub fn kink(&self, [(from, first), (to, last)]: [(Vec2, Vec3); 2]) -> Option<Vec2> {
        let search = Search { field: self, from, way: (to - from).try_normalize()? };
        search.within([(0.0, first), (from.distance(to), last)], 0)
    }
}

/// Halves a line's spans, and keeps those where the normal turns unevenly.
struct Search<'a> {
    field: &'a Field<'a>,
    from: Vec2,
    way: Vec2,
}

/// A distance along the line, and the normal there.
type Sample = (f64, Vec3);

impl Search<'_> {
    fn sample(&self, distance: f64, step: f64) -> Option<Sample> {
        let place = self.from + self.way * distance;
        let inward = self.way.perp().dot(0.5 - place).signum();
        let here = self.field.point(place)?;
        let [along, across] =
            [self.way, self.way.perp() * inward].map(|way| self.field.point(place + way * step));
        Some((distance, (along? - here).cross(across? - here).try_normalize()? * inward))
    }

    fn within(&self, [low, high]: [Sample; 2], halvings: usize) -> Option<Vec2> {
        let length = high.0 - low.0;
        if length < PRECISION {
            let place = self.from + self.way * high.0;
            return matches!(self.field.spot(place), Spot::Sharp(_)).then_some(place);
        }
        let step = (length * NORMAL_SPAN).clamp(PRECISION, PROBE / 4.0);
        let middle = self.sample(low.0 + length * SPLIT, step)?;
        let turns = [(middle.1 - low.1) / SPLIT, (high.1 - middle.1) / (1.0 - SPLIT)];
        // Very near a kink, a normal measured across it may part its turn evenly.
        if length > PROBE / SPLIT && turns[0].distance(turns[1]) < LEAST_TURN {
            return None;
        }
        let mut halves = [[low, middle], [middle, high]];
        if turns[0].length_squared() < turns[1].length_squared() {
            halves.reverse();
        }
        let searched = if halvings < BROAD_HALVINGS { 2 } else { 1 };
        halves[..searched].iter().find_map(|&half| self.within(half, halvings + 1))
    }
}

/// The greatest distance between two of the vectors.
pub fn spread(vectors: &[Vec3]) -> f64 {
    let pairs = (0..vectors.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.map(|(a, b)| vectors[a].distance_squared(vectors[b])).fold(0.0, f64::max).sqrt()
}
