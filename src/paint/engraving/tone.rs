//! How wide a stroke is, from the darkness of its place and the room that it has.

use super::ruling::{Family, Order, Ruling};
use crate::base::geometry::Vec3;
use crate::model::Body;

/// Strokes thin out before they come closer than these shares of the spacing: as measured on the
/// shape, and as foreshortened on the page.
pub const CLOSEST_ON_SHAPE: f64 = 0.62;
const CLOSEST_ON_PAGE: f64 = 0.42;
/// On a flat face, whose strokes are all as close as the closest.
const CLOSEST_ON_FLAT: f64 = 0.55;
/// A stroke that is crowded out tapers over this much of a halving of its room.
const TAPER: f64 = 0.3;

/// The widths that there are, as shares of the spacing. Each is about `SWELL` times the last, which
/// is too little to be seen as a step.
const WIDTHS: [f64; 6] = [0.09, 0.12, 0.16, 0.22, 0.3, 0.4];
const SWELL: f64 = 1.35;

/// The darkness at which each family starts, and the share of the paper that it covers at the most.
const MAIN: (f64, f64) = (0.13, 0.4);
const CROSSING: (f64, f64) = (0.58, 0.26);
/// Every other stroke starts this much darker than its neighbours, and every fourth this much lighter.
const STAGGER: [f64; 3] = [0.06, 0.0, -0.015];
/// The darkness over which a stroke may swell by one grade, from its tip.
const TIP: f64 = 0.04;

/// The darkness where the light grazes, and how much of it the light reflected from round about
/// takes from the side that faces straight away.
const CORE: f64 = 0.92;
const REFLECTED: f64 = 0.3;
/// A curved form darkens by this much toward its outline, even in the light, or it would look flat.
const RIM: f64 = 0.35;
/// That fades out below this darkness, so a highlight is bare wherever it falls.
const HIGHLIGHT: f64 = 0.1;
/// The least darkness in a cast shadow.
pub const IN_SHADOW: f64 = 0.8;

/// A flat face whose normal has this cosine with the light is as bright as can be.
const FLAT_WHITE: f64 = 0.85;
/// The same for a curved solid is its own brightest, so that a cylinder too has a highlight, unless
/// that is less than this.
const DIMMEST_WHITE: f64 = 0.55;

/// The light as one shape takes it.
#[derive(Clone, Copy)]
pub struct Light {
    toward: Vec3,
    white: f64,
    /// Glass is engraved more lightly.
    strength: f64,
}

impl Light {
    /// A ball has no `body`.
    pub fn new(toward: Vec3, body: Option<&Body>, opacity: f64) -> Self {
        let white = body.map_or(1.0, |Body { patches, closed, .. }| {
            let cosines = patches.iter().flat_map(|it| &it.normals).map(|it| it.dot(toward));
            match closed {
                true => cosines.fold(DIMMEST_WHITE, f64::max),
                false => cosines.map(f64::abs).fold(FLAT_WHITE, f64::max),
            }
        });
        Self { toward, white, strength: opacity.sqrt() }
    }

    /// From 0 to 1, for unit vectors.
    pub fn darkness(&self, normal: Vec3, toward_eye: Vec3, order: Order) -> f64 {
        let is_flat = order == Order::Parallel;
        let own = match normal.dot(self.toward) {
            cosine @ 0.0.. => CORE * (1.0 - cosine / if is_flat { FLAT_WHITE } else { self.white }),
            cosine => CORE - REFLECTED * cosine * cosine,
        };
        let turning = if is_flat { 0.0 } else { 1.0 - normal.dot(toward_eye).clamp(0.0, 1.0) };
        let rim = RIM * turning * turning.sqrt() * (own / HIGHLIGHT).min(1.0);
        self.strength * (own + (1.0 - own) * rim)
    }
}

pub fn width_of(grade: u8, spacing: f64) -> f64 {
    (WIDTHS[usize::from(grade)] * spacing * 100.0).round().max(1.0) / 100.0
}

/// The grade of width that a weight stands for. A negative weight is bare paper.
pub fn grade_of(weight: f64) -> Option<u8> {
    (weight >= 0.0).then(|| (weight as u8).min(WIDTHS.len() as u8 - 1))
}

/// The distance between lines of rank 0, in spacings.
pub struct Room {
    pub on_shape: f64,
    pub on_page: f64,
    /// As [`super::ruling::Knot::share`].
    pub share: f64,
    /// Whether it is the same all over a face, as it is on a flat one in a parallel view.
    pub is_even: bool,
}

/// A grade of width with a fraction, which changes smoothly along a stroke.
pub fn weight(ruling: &Ruling, darkness: f64, room: &Room) -> f64 {
    let on_shape = (CLOSEST_ON_SHAPE / room.on_shape).max(1.0);
    let crowding = libm::log2(match ruling.order {
        Order::Parallel => on_shape.max(CLOSEST_ON_FLAT / room.on_page),
        Order::Nested => on_shape.max(CLOSEST_ON_PAGE / room.on_page),
        Order::Traced => CLOSEST_ON_SHAPE.max(CLOSEST_ON_PAGE / room.on_page),
    });
    // The lowest rank that has room, and how far this line is above it.
    let lowest = crowding.floor() + 1.0;
    let rank_above = f64::from(ruling.rank) - lowest;
    if rank_above < 0.0 || rank_above.is_nan() {
        return -1.0;
    }
    // The ink that a tapering line gives up goes to its neighbours.
    let presence = if room.is_even { 1.0 } else { ((lowest - crowding) / TAPER).min(1.0) };
    let portion = if rank_above == 0.0 { presence } else { 2.0 - presence };
    let (start, most) = if ruling.family == Family::Main { MAIN } else { CROSSING };
    let depth = (darkness - start) / (1.0 - start);
    let cover = WIDTHS[0] + (most - WIDTHS[0]) * depth * depth.abs().sqrt();
    let width = cover * room.on_page * room.share * libm::exp2(lowest) * portion;
    let grade = libm::log((width / WIDTHS[0]).max(1.0)) / libm::log(SWELL) + 0.5;
    // Spread over a whole face, a few lone strokes would read as lines and not as tone.
    let stagger = STAGGER[match (ruling.order, ruling.family) {
        (Order::Parallel, Family::Crossing) => 1,
        (Order::Parallel, Family::Main) => (rank_above as usize).min(1),
        _ => (rank_above as usize).min(2),
    }];
    let from_tip = (darkness - start - stagger) / TIP;
    // One width all along looks best on a flat face.
    if ruling.order == Order::Parallel && from_tip >= 0.0 { grade } else { grade.min(from_tip) }
}
