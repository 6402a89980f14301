//! Where the sides of `axes box` stand, in the axes' own coordinates.

use super::graduation::{Graduation, named_places};
use super::lettering::Ruler;
use crate::base::calendar::Dating;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::base::round_numbers::{NEGLIGIBLE, is_flat, round_step};
use crate::scene::{Axes, AxisSettings};
use crate::shapes::Instance;

/// A side moves out to a round value that is within this part of a step.
const SNAP: f64 = 0.45;
/// On a log axis it moves to a power of ten within this share of the range, and `SNAP` decades.
const LOG_SNAP: f64 = 0.12;
/// The share of a plane's size that turning it may give it as thickness.
const TURN_ROUNDING: f64 = 1e-15;
/// Sampling may overshoot a round value by this share of a step, or of the range, and still be at
/// it.
pub const ON_TICK: f64 = 1e-3;
/// Data thinner than this share of the planned frame is flat.
const FLAT: f64 = 1e-6;

/// What a frame must hold.
#[derive(Clone, Copy)]
pub struct Content {
    pub bounds: Bounds,
    /// With padding round the marks that should not touch the frame.
    pub padded: Bounds,
}

impl From<Bounds> for Content {
    fn from(bounds: Bounds) -> Self {
        Self { bounds, padded: bounds }
    }
}

pub fn frame_around(axes: &Axes, content: Content, stretched: bool) -> Bounds {
    let is_blank = content.bounds.is_empty();
    let Content { bounds: mut frame, padded } =
        if is_blank { Bounds { min: Vec3::ZERO, max: Vec3::ONE }.into() } else { content };
    for axis in 0..3 {
        let (low, high) = (frame.min[axis], frame.max[axis]);
        let named = named_places(&axes.each[axis]).map(|(place, _)| place);
        (frame.min[axis], frame.max[axis]) = (axes.stated_ends(axis)).unwrap_or_else(|| {
            named.fold((low, high), |(low, high), at| (at.min(low), at.max(high)))
        });
    }
    let longest = frame.size().max_element();
    for axis in (0..3).filter(|&axis| axes.stated_ends(axis).is_none()) {
        let (settings, mut low, mut high) = (&axes.each[axis], frame.min[axis], frame.max[axis]);
        // Next to the other sides, a turned plane's thickness is rounding too.
        if is_flat(low, high)
            || (high - low < TURN_ROUNDING * longest && low * high <= 0.0 && !stretched)
        {
            let margin = match () {
                () if settings.dating == Dating::Clock => 1.0 / 24.0,
                () if !settings.is_plain() => 1.0,
                () if !stretched && longest > 0.0 => round_step(longest / 10.0),
                () if low.abs() < NEGLIGIBLE => 1.0,
                () => round_step(low.abs() / 10.0),
            };
            (low, high) = (low - margin, high + margin);
        }
        let outward = |end: f64, padded: f64| {
            let round = rounded_up(end, high - low, settings);
            if padded <= end || 2.0 * round >= end + padded { round } else { padded }
        };
        (frame.min[axis], frame.max[axis]) =
            (-outward(-low, -padded.min[axis]), outward(high, padded.max[axis]));
    }
    frame
}

/// The length in the world of a unit along each axis.
pub fn unit_lengths(to_world: &Affine) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|axis| to_world.matrix3.col(axis).length()))
}

/// The frame round `content`, which is in the world as finally sampled. The plan knew it only
/// roughly.
pub fn final_frame(axes: &Axes, content: &Bounds, instance: &Instance) -> Bounds {
    let plot = instance.context.plot;
    let mut own = content.transformed(&instance.to_world.inverse());
    if let Some(mut frame) = plot.settled_frame {
        for axis in 0..3 {
            let slack = ON_TICK * frame.size()[axis];
            (frame.min[axis], frame.max[axis]) = axes.stated_ends(axis).unwrap_or((
                if own.min[axis] < frame.min[axis] - slack { own.min } else { frame.min }[axis],
                if own.max[axis] > frame.max[axis] + slack { own.max } else { frame.max }[axis],
            ));
        }
        return frame;
    }
    if let Some(planned) = instance.frame() {
        for axis in 0..3 {
            // Flat data keeps the depth that the stretch was planned for.
            if own.size()[axis] <= FLAT * planned.size()[axis] {
                (own.min[axis], own.max[axis]) = (planned.min[axis], planned.max[axis]);
            }
        }
    }
    frame_around(axes, own.into(), !plot.map.keeps_proportions())
}

/// The round value just past the end of a range, if there is one.
fn rounded_up(end: f64, length: f64, settings: &AxisSettings) -> f64 {
    if settings.dating != Dating::None || settings.has_names() {
        return end;
    }
    let step = if settings.is_log() { 1.0 } else { round_step(length / 7.0) };
    let reach = if settings.is_log() { SNAP.min(LOG_SNAP * length) } else { SNAP * step };
    let round = (end / step - ON_TICK * (length / step).min(1.0)).ceil() * step;
    if round - end <= reach { round } else { end }
}

/// The ticks that get a grid line. Those at the ends have the frame for one.
pub fn grid_places(
    settings: &AxisSettings,
    by_default: bool,
    graduation: &Graduation,
    ruler: &Ruler,
) -> Vec<f64> {
    let margin = ON_TICK * (ruler.high - ruler.low);
    let inner = ruler.low + margin..ruler.high - margin;
    let places = graduation.ticks.iter().map(|tick| tick.place);
    places
        .filter(|place| settings.has_grid.unwrap_or(by_default) && inner.contains(place))
        .collect()
}
