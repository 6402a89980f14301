//! The places that a label could take, and what each costs before anything is in the way.
//!
//! Costs share one scale with `obstacles`: about 1 is a matter of taste, and about 6 a blemish.

use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};

use super::mask::Mask;
use crate::base::geometry::{Rect, TurnedRect, Vec2, sin_cos};
use crate::drawing::Baseline;

pub const DIRECTIONS: usize = 32;

/// Unit vectors at even steps round a circle.
pub static COMPASS: LazyLock<[Vec2; DIRECTIONS]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let (sin, cos) = sin_cos(TAU * step as f64 / DIRECTIONS as f64);
        Vec2::new(cos, sin)
    })
});

/// How far past its usual gap a label may stand, in ems: alone, and on a leader.
const RINGS: [f64; 4] = [0.0, 0.2, 0.45, 0.75];
const LEADER_RINGS: [f64; 5] = [1.3, 1.9, 2.6, 3.4, 4.4];
/// The cost of each em of that distance. Without a leader it also grows as the square.
const DISTANCE: f64 = 3.8;
const LEADER_DISTANCE: f64 = 0.7;
const LEADER: f64 = 7.0;
/// A leader stops this many pixels short of the ink at either end.
const LEADER_GAP: f64 = 2.5;
/// A label lies along a line if the sine of the angle between them is less than this.
const PARALLEL: f64 = 0.01;

/// A label that wants a place, in canvas pixels.
#[derive(Clone)]
pub struct Request {
    pub anchor: Vec2,
    /// Half the size of its ink, along its baseline and across it.
    pub half: Vec2,
    pub baseline: Baseline,
    pub em: f64,
    /// The radius of the dot on the anchor, or 0.
    pub dot: f64,
    pub preference: Preference,
    /// Where it would seem to name another shape than its own.
    pub foreign: Option<Arc<Mask>>,
}

/// Directions are unit vectors.
#[derive(Clone, Copy)]
pub enum Preference {
    /// With its centre exactly this far from the anchor.
    Fixed(Vec2),
    /// On the shape, with its centre about this far from the anchor.
    Center(Vec2),
    /// Along the middle of an angle, as far out as it must go to fit between the arms.
    Inside(Vec2),
    Beyond(Vec2),
    /// By a line that reaches this far each way, on the side of `normal` if it `insists`.
    Beside {
        reach: Vec2,
        normal: Vec2,
        insists: bool,
    },
    Around,
}

#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// From the anchor to the label's centre.
    pub offset: Vec2,
    pub cost: f64,
    pub leader: bool,
}

impl Request {
    pub fn is_movable(&self) -> bool {
        !matches!(self.preference, Preference::Fixed(_))
    }

    /// A unit vector if the label runs along the line that it names, or else zero.
    pub fn away_from_own_line(&self, offset: Vec2) -> Vec2 {
        match self.preference {
            Preference::Beside { normal, .. } if self.slope(normal).x < PARALLEL => {
                normal * normal.dot(offset).signum()
            }
            _ => Vec2::ZERO,
        }
    }

    pub fn freedom(&self) -> u8 {
        match self.preference {
            Preference::Fixed(_) => 0,
            Preference::Inside(_) => 1,
            Preference::Around if self.dot > 0.0 => 2,
            Preference::Beyond(_) => 3,
            Preference::Around => 4,
            Preference::Beside { .. } => 5,
            Preference::Center(_) => 6,
        }
    }

    /// The usual distance from the anchor to the label's ink.
    pub fn gap(&self) -> f64 {
        self.dot.max(1.5) + (0.2 * self.em).max(2.5)
    }

    pub fn box_at(&self, offset: Vec2) -> TurnedRect {
        self.box_round(self.anchor + offset)
    }

    pub fn box_round(&self, center: Vec2) -> TurnedRect {
        TurnedRect { center, half: self.half, axis: self.baseline.direction() }
    }

    /// How steeply a direction crosses the label's length and its height.
    fn slope(&self, direction: Vec2) -> Vec2 {
        self.box_round(Vec2::ZERO).resolve(direction).abs()
    }

    /// The point of the label's box that is nearest the anchor.
    pub fn nearest_point(&self, offset: Vec2) -> Vec2 {
        self.anchor + self.box_round(offset).nearest(Vec2::ZERO)
    }

    /// The offset along `direction` at which the box is `gap` from the anchor.
    pub fn along(&self, direction: Vec2, gap: f64) -> Vec2 {
        let (slope, half) = (self.slope(direction), self.half);
        let to_side = ((half + gap) / slope).min_element();
        if (slope * to_side).cmple(half).any() {
            return direction * to_side;
        }
        let miss = slope.perp_dot(half);
        direction * (slope.dot(half) + (gap * gap - miss * miss).max(0.0).sqrt())
    }

    /// The offset along `normal` at which the box is `gap` from a line through the anchor.
    pub fn off_line(&self, normal: Vec2, gap: f64) -> Vec2 {
        normal * (gap + self.half.dot(self.slope(normal)))
    }

    /// Pushes an offset outward, if need be, until the label leaves its anchor in view.
    pub fn off_anchor(&self, offset: Vec2) -> Vec2 {
        let gap = self.gap() - 1.0;
        let crowds = self.nearest_point(offset).distance(self.anchor) < gap;
        match self.preference {
            Preference::Center(_) => offset,
            _ if crowds => self.along(offset.normalize_or(Vec2::NEG_Y), gap),
            _ => offset,
        }
    }

    /// From the anchor to the point that the label names, which on a shape is one that shows.
    pub fn home(&self) -> Vec2 {
        if let Preference::Center(home) = self.preference { home } else { Vec2::ZERO }
    }

    /// The ends of the spot's leader.
    pub fn leader(&self, spot: &Spot) -> Option<[Vec2; 2]> {
        let (from, way) = (self.anchor + self.home(), spot.offset - self.home());
        let direction = way.try_normalize().filter(|_| spot.leader)?;
        let start = if self.dot > 0.0 { self.dot + LEADER_GAP / 2.0 } else { 0.0 };
        let end = way.length() - ((self.half + LEADER_GAP) / self.slope(direction)).min_element();
        (end > start).then(|| [start, end].map(|length| from + direction * length))
    }

    /// A box round every spot, with room to look about.
    pub fn reach(&self) -> Rect {
        let moves = self.half.max_element() * 2.0 + self.gap() + 5.0 * self.em;
        let at = |offset: Vec2| self.box_at(offset).bounds();
        match self.preference {
            Preference::Fixed(offset) => {
                at(offset).union(at(-offset.clamp_length_max(moves))).grown(8.0 + self.em)
            }
            Preference::Center(home) => at(home).union(at(Vec2::ZERO)).grown(moves),
            _ => at(Vec2::ZERO).grown(moves),
        }
    }

    /// The box, measured from the anchor, that the label takes if little is in its way.
    pub fn likely_room(&self) -> Rect {
        let at = |offset: Vec2| self.box_round(offset).bounds();
        match self.preference {
            Preference::Fixed(offset) | Preference::Center(offset) => at(offset),
            Preference::Inside(direction) | Preference::Beyond(direction) => {
                at(self.along(direction, self.gap()))
            }
            Preference::Beside { normal, insists, .. } => {
                let offset = self.off_line(normal, self.gap());
                at(offset).union(at(if insists { offset } else { -offset }))
            }
            Preference::Around => {
                // A long label can sit above or below, so it needs less than its length each way.
                let offset = self.half.with_x(self.half.x.min(self.em)) + self.gap();
                let offset = TurnedRect { half: offset, ..self.box_round(Vec2::ZERO) }.extent();
                at(offset).union(at(-offset))
            }
        }
    }

    /// Offers the spots, roughly the best first, and stops early when `offer` returns a cost that
    /// no later spot can beat. `open` is the direction in which the anchor has most room.
    pub fn spots(&self, open: impl FnOnce() -> Vec2, mut offer: impl FnMut(Spot) -> f64) {
        let (gap, em) = (self.gap(), self.em);
        let mut near = |offset: Vec2, cost: f64| offer(Spot { offset, cost, leader: false });
        // Each preference has spots of its own, and then a leaning and a price for those all round.
        let (leaning, turning, price) = match self.preference {
            Preference::Fixed(offset) => {
                near(offset, 0.0);
                return;
            }
            Preference::Center(home) => {
                let mut best = near(home, 0.0);
                for ring in [0.25, 0.5, 0.8, 1.15, 1.55, 2.0] {
                    for &direction in COMPASS.iter().step_by(2) {
                        if 2.0 * ring < best {
                            best = near(home + direction * ring * em, 2.0 * ring);
                        }
                    }
                }
                (open(), 0.5, 4.0)
            }
            Preference::Inside(direction) => {
                for extra in (0..14).map(|step| f64::from(step) / 8.0) {
                    near(self.along(direction, gap - 0.5 + extra * em), 1.5 * extra);
                }
                (direction, 3.0, 1.5)
            }
            Preference::Beyond(direction) => {
                near(self.along(direction, gap), 0.0);
                (direction, 2.0, 0.2)
            }
            Preference::Beside { reach, normal, insists } => {
                let reach = reach.clamp_length_max(4.0 * em);
                for slide in [0.0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5, 0.7, -0.7] {
                    for (normal, cost) in
                        [(normal, 0.0), (-normal, if insists { 2.5 } else { 0.1 })]
                    {
                        let cost = cost + 3.0 * f64::abs(slide);
                        near(self.off_line(normal, gap - 0.5) + reach * slide, cost);
                    }
                }
                (normal, 0.3, 3.0)
            }
            Preference::Around => {
                let open = open();
                near(self.along(open, gap), 0.0);
                (open, 0.9, 0.05)
            }
        };
        let alone = RINGS.map(|ring| (ring, price + DISTANCE * ring * (1.0 + ring), false));
        let led = LEADER_RINGS.map(|ring| (ring, LEADER + LEADER_DISTANCE * ring, true));
        let mut best = f64::INFINITY;
        for (index, (ring, price, leader)) in alone.into_iter().chain(led).enumerate() {
            // Rings of leaders take every other direction, by turns.
            let step = 1 + usize::from(leader);
            for &direction in COMPASS.iter().skip(index % step).step_by(step) {
                let turning = if leader { 0.5 } else { turning };
                let cost = price + turning * (1.0 - direction.dot(leaning));
                if cost < best {
                    let offset = self.home() + self.along(direction, gap + ring * em);
                    best = offer(Spot { offset, cost, leader });
                }
            }
        }
    }
}
