//! The [`Chart`] of each true surface: which way an engraver would cut it.

use std::f64::consts::{PI, TAU};

use super::{FollowedCurve, FormulaSurface, Profile, Start, Tube, Turned};
use crate::base::geometry::nearest::on_segment;
use crate::base::geometry::{Affine, Vec2, Vec3, basis_around};
use crate::model::{Chart, Coordinate, Place, Run};

/// Strokes that fan out are counted at this share of their widest, so they are never far too open.
const FANNED: f64 = 0.8;
/// A cone is cut as a cylinder is, unless one end is narrower than this share of the other.
const TAPERED: f64 = 0.85;
/// A formula's lengths are measured along this many lines each way, in as many steps.
const SURVEYED: u32 = 12;

fn turns(x: f64, y: f64) -> f64 {
    libm::atan2(y, x) / TAU
}

/// What a map does to lengths round its z axis, and along it.
fn scales(map: &Affine) -> Vec2 {
    let [x, y, z] = [0, 1, 2].map(|axis| map.matrix3.col(axis).length());
    Vec2::new(x.midpoint(y), z)
}

fn is_tapered([from, to]: [Vec2; 2]) -> bool {
    from.x.min(to.x) < TAPERED * from.x.max(to.x)
}

impl Chart for Turned {
    fn coordinates(&self) -> [Coordinate; 2] {
        let scale = scales(&self.to_world);
        let round = |radius: f64, run| Coordinate { length: TAU * radius * scale.x, run };
        let along = |length: f64| Coordinate { length, run: Run::Open };
        let mean_scale = scale.x.midpoint(scale.y);
        match self.profile {
            Profile::Line(ends @ [from, to]) => {
                let (side, widest) = (along(((to - from) * scale).length()), from.x.max(to.x));
                match is_tapered(ends) {
                    true => [round(FANNED * widest, Run::Fanned), side],
                    false => [side, round(widest, Run::Round)],
                }
            }
            Profile::Circle { center, radius } if center.x == 0.0 => {
                [along(PI * radius * mean_scale), round(radius, Run::Round)]
            }
            Profile::Circle { center, radius } => [
                round(FANNED * (center.x + radius), Run::Round),
                Coordinate { length: TAU * radius * mean_scale, run: Run::Round },
            ],
            Profile::Formula(ref curve) => {
                let widest = curve.chords.iter().map(|chord| chord[0].1.x).fold(0.0, f64::max);
                [along(curve.length() * mean_scale), round(FANNED * widest, Run::Round)]
            }
        }
    }

    fn locate(&self, point: Vec3) -> Option<Place> {
        let own = self.from_world.transform_point3(point);
        let (angle, at) = (turns(own.x, own.y), Vec2::new(own.truncate().length(), own.z));
        Some(match self.profile {
            Profile::Line(ends @ [from, to]) => {
                let along = (at - from).dot(to - from) / from.distance_squared(to);
                match is_tapered(ends) {
                    true => Place { spread: at.x / from.x.max(to.x), ..Place::new(angle, along) },
                    false => Place::new(along, angle),
                }
            }
            Profile::Circle { center, .. } if center.x == 0.0 => {
                Place::new(2.0 * turns(at.x, at.y) + 0.5, angle)
            }
            Profile::Circle { center, .. } => Place::new(angle, turns(at.x - center.x, at.y)),
            Profile::Formula(ref curve) => {
                Place::new(curve.station(Vec3::new(at.x, 0.0, at.y), 0.0)?.0, angle)
            }
        })
    }
}

impl Chart for Tube {
    fn coordinates(&self) -> [Coordinate; 2] {
        let scale = scales(&self.to_world).element_sum() / 2.0;
        let run = if self.center_line.is_closed() { Run::Round } else { Run::Open };
        [
            Coordinate { length: self.center_line.length() * scale, run },
            Coordinate { length: TAU * self.radius * scale, run: Run::Round },
        ]
    }

    fn locate(&self, point: Vec3) -> Option<Place> {
        let own = self.to_world.inverse().transform_point3(point);
        let (along, angle) = self.center_line.station(own, self.radius)?;
        Some(Place::new(along, angle))
    }
}

/// The start of a chord.
pub struct ChordStart {
    distance: f64,
    /// Square to the chord, and carried along the curve without twisting.
    side: Vec3,
}

impl FollowedCurve {
    /// One for each chord, and one for the first chord again, as it is reached from the last.
    fn chord_starts(&self) -> &[ChordStart] {
        self.chord_starts.get_or_init(|| {
            let (mut distance, mut side) = (0.0, Vec3::ZERO);
            let chords = self.chords.iter().chain(self.chords.first());
            let passed = chords.map(|&[(_, from), (_, to)]| {
                let way = (to - from).normalize_or(Vec3::Z);
                side = side.reject_from_normalized(way).normalize_or(basis_around(way).0);
                let chord_start = ChordStart { distance, side };
                distance += from.distance(to);
                chord_start
            });
            passed.collect()
        })
    }

    fn length(&self) -> f64 {
        self.chord_starts().last().map_or(0.0, |last| last.distance)
    }

    fn is_closed(&self) -> bool {
        let ends = self.chords.first().zip(self.chords.last());
        ends.is_some_and(|(first, last)| first[0].1.distance(last[1].1) < self.pixel)
    }

    /// For a point about `distance` from the curve: its share of the way along, and its turns round.
    fn station(&self, near: Vec3, distance: f64) -> Option<(f64, f64)> {
        let (chord, chord_starts) = (self.nearest_chord(near, distance)?, self.chord_starts());
        let angle = |chord: usize, offset: Vec3| {
            let ([(_, from), (_, to)], side) = (self.chords[chord], chord_starts[chord].side);
            turns(offset.dot(side), offset.dot((to - from).normalize_or_zero().cross(side)))
        };
        let [(start, from), (end, to)] = self.chords[chord];
        let on_chord = |point: Vec3| on_segment(point, [from, to]);
        // Inside a bend, the chords are nearer than the point of the curve that a vertex belongs to.
        let foot = self.nearest(near, distance).filter(|it| it.is_exact && start != end);
        let fraction = on_chord(foot.map_or(near, |foot| foot.point));
        let along = (chord_starts[chord].distance + fraction * from.distance(to)) / self.length();
        // A loop comes back twisted, and the twist is undone evenly along it.
        let twist = if self.is_closed() { angle(0, chord_starts.last()?.side) } else { 0.0 };
        Some((along, angle(chord, near - from.lerp(to, fraction)) + twist * along))
    }
}

impl Chart for FormulaSurface {
    fn coordinates(&self) -> [Coordinate; 2] {
        [0, 1].map(|axis| {
            let length = match &self.start {
                // Its heights may change from frame to frame, but its ground does not.
                Start::Below(map) => map.matrix3.inverse().col(axis).length() / FANNED,
                Start::OnFacets { .. } => self.mean_length(axis),
            };
            Coordinate { length, run: Run::Open }
        })
    }

    fn locate(&self, point: Vec3) -> Option<Place> {
        self.first_guess(point).map(|at| Place::new(at.x, at.y))
    }
}

impl FormulaSurface {
    fn mean_length(&self, axis: usize) -> f64 {
        let step = f64::from(SURVEYED).recip();
        let (along, across) = (Vec2::AXES[axis] * step, Vec2::AXES[1 - axis] * step);
        let lengths = (0..SURVEYED * SURVEYED).map(|nth| {
            let from =
                along * f64::from(nth % SURVEYED) + across * (f64::from(nth / SURVEYED) + 0.5);
            (self.at)(from).distance((self.at)(from + along))
        });
        let lengths: Vec<f64> = lengths.filter(|length| length.is_finite()).collect();
        lengths.iter().sum::<f64>() / lengths.len() as f64 / step
    }
}
