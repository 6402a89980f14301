//! Tells a formula that no sampling could follow. Its samples are simply joined, since looking closer
//! would never end.

use super::breaks::{before_jump, is_usable};
use super::survey::jitter;
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::scene::kind::{Contour, Surface, SurfaceSource};
use crate::scene::{Kind, Scene, Shape, Values};
use crate::shapes::values::formula_of;

/// So short that a function with a few jumps is all but sure to have none in it.
const JUMP_SPAN: f64 = 1e-6;
/// Where waves are sought, and how many of those places must have them. Waves that are too short
/// show at seven in ten, so if the first few have none, there are none.
const PLACES: usize = 32;
const ENOUGH: usize = 14;
const FIRST_FEW: usize = 6;
/// A wave counts if it is this share of the function's range, and more than rounding.
const LEAST_WAVE: f64 = 1e-3;
const ROUNDING: f64 = 1e-9;
/// About how many pixels a shape spans, before its scale is known.
const USUAL_PIXELS: f64 = 400.0;

/// What a function on 0..1 runs along.
#[derive(Clone, Copy)]
pub enum Extent {
    Curve,
    /// By way of [`across`].
    Surface,
    /// The same for its values, which are followed no more finely than pixels.
    Colors,
}

/// A path over the unit square that follows neither of its sides.
pub fn across(t: f64) -> Vec2 {
    Vec2::new(t, (0.13 + 3.0 * t).fract())
}

pub fn is_noise(at: &impl Fn(f64) -> Option<Vec3>, pixel: f64, extent: Extent) -> bool {
    jumps(at, pixel) || swing(at, extent).is_some()
}

/// Whether it jumps nearly everywhere, as `random` does.
fn jumps(at: &impl Fn(f64) -> Option<Vec3>, pixel: f64) -> bool {
    let jumps = |start: f64| {
        let end = start + JUMP_SPAN;
        let (from, to) = ((start, at(start)?), (end, at(end)?));
        Some(before_jump(at, from, to, pixel).is_some())
    };
    let places = [0.0731, 0.2113, 0.3417, 0.4759, 0.5923, 0.7291, 0.8573, 0.9467];
    places.into_iter().filter(|&start| jumps(start) == Some(true)).count() >= 3
}

/// The size of its range, if it has more waves than samples could follow: about 20,000 along a curve,
/// 2,000 across a surface, or 400 in its colours.
fn swing(at: &impl Fn(f64) -> Option<Vec3>, extent: Extent) -> Option<f64> {
    let step = match extent {
        Extent::Curve => 4e-6,
        Extent::Surface => 4e-5,
        Extent::Colors => 2e-4,
    };
    let (mut range, mut bends) = (Bounds::EMPTY, Vec::new());
    for nth in 1..=PLACES {
        let (place, step) = (0.5 + 0.98 * jitter(nth), step * (1.5 + jitter(nth + PLACES)));
        if let [Some(a), Some(b), Some(c)] = [-step, 0.0, step].map(|by| at(place + by)) {
            let bend = (a + c).distance(2.0 * b);
            range = range.including(b);
            bends.extend((2.0 * bend > a.distance(c) + ROUNDING * b.length()).then_some(bend));
        }
        if nth == FIRST_FEW && bends.is_empty() {
            return None;
        }
    }
    let size = range.size().max_element();
    (bends.into_iter().filter(|&bend| bend > LEAST_WAVE * size).count() >= ENOUGH).then_some(size)
}

/// A warning for each formula with too many waves. Noise from `random` is meant, and gets none.
pub fn warn_of_noise(frames: &[Scene]) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for frame in frames {
        for picture in frame.panels.iter().map(|panel| &panel.scene).chain([frame]) {
            picture.each_shape(|shape| {
                let noisy = [
                    ("this formula", has_noisy_form(shape)),
                    ("`value=`", has_noisy_values(shape)),
                ];
                warnings.extend(noisy.into_iter().filter(|it| it.1).map(|(what, _)| {
                    Fault::new(format!(
                        "{what} swings too fast to be followed, so it looks like noise"
                    ))
                    .hint("narrow its ranges, or smooth it")
                    .at(shape.origin)
                }));
            });
        }
    }
    warnings
}

fn has_noisy_form(shape: &Shape) -> bool {
    let of_surface = |source: &SurfaceSource| {
        let SurfaceSource::Function { at, ranges: [u, v], .. } = source else { return false };
        is_unmeant(|t| at(Vec2::new(u.at(t), v.at(across(t).y))), Extent::Surface)
    };
    match &shape.kind {
        Kind::Curve(it) if it.knots.is_none() => {
            is_unmeant(|t| (it.at)(it.range.at(t)), Extent::Curve)
        }
        Kind::Revolve(it) => is_unmeant(|t| Vec3::X * (it.radius)(it.range.at(t)), Extent::Curve),
        // With `samples=`, the author has said where to look.
        Kind::Surface(it) if let Surface { source, samples: None, .. } = &**it => {
            of_surface(source)
        }
        Kind::Contour(it) if let Contour { source, samples: None, .. } = &**it => {
            of_surface(source)
        }
        _ => false,
    }
}

fn has_noisy_values(shape: &Shape) -> bool {
    let through = |at: &dyn Fn(Vec3) -> f64| {
        is_unmeant(|t| Vec3::Z * at(across(t).extend(1.0 - t)), Extent::Colors)
    };
    match (&shape.kind, &shape.values, formula_of(shape)) {
        (_, Some(Values::Formula { ranges, .. }), Some(at)) => {
            let second = &ranges[1];
            let extent = if second.start == second.end { Extent::Curve } else { Extent::Colors };
            is_unmeant(|t| Vec3::Z * at(across(t)), extent)
        }
        (Kind::Implicit(it), ..) => it.value.as_ref().is_some_and(|at| through(&**at)),
        (Kind::Swept(it), ..) => it.value.as_ref().is_some_and(|at| through(&**at)),
        _ => false,
    }
}

fn is_unmeant(at: impl Fn(f64) -> Vec3, extent: Extent) -> bool {
    let at = |t: f64| Some(at(t)).filter(|&point| is_usable(point));
    swing(&at, extent).is_some_and(|size| !jumps(&at, size / USUAL_PIXELS))
}
