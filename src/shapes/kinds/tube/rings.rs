//! The circles along a tube, with no twist from one to the next.

use crate::base::geometry::{Vec3, basis_around, sin_cos};
use crate::shapes::sampling::breaks::Sample;

/// A line that turns back to within this many radians has only rounding to say which way it turns.
const STRAIGHT_BACK: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Ring {
    /// That of the curve, at its centre.
    pub parameter: f64,
    pub center: Vec3,
    pub tangent: Vec3,
    /// The unit vector to the first vertex.
    spoke: Vec3,
}

impl Ring {
    /// The unit vector at an angle from the spoke.
    pub fn turned(&self, angle: f64) -> Vec3 {
        let (sin, cos) = sin_cos(angle);
        self.spoke * cos + self.tangent.cross(self.spoke) * sin
    }
}

/// Where the line turns by more than the angle `step`, the ring swings round on the spot by steps,
/// and so sweeps part of a ball. A loop ends on its first ring.
pub fn rings_along(samples: &[Sample], step: f64) -> Vec<Ring> {
    let points: Vec<Vec3> = samples.iter().map(|sample| sample.1).collect();
    let last = points.len() - 1;
    let closed = points[0] == points[last];
    let run = |span: usize| points[span + 1] - points[span];
    let mut rings: Vec<Ring> = Vec::with_capacity(points.len());
    for (index, &(parameter, center)) in samples.iter().enumerate() {
        let mut add = |tangent: Vec3| {
            let spoke = rings.last().map_or(basis_around(tangent).0, |ring| carried(ring, tangent));
            rings.push(Ring { parameter, center, tangent, spoke });
        };
        let (before, after) = match index {
            _ if closed => (run((index + last - 1) % last), run(index % last)),
            _ => (run(index.max(1) - 1), run(index.min(last - 1))),
        };
        let (into, onward) = (before.normalize(), after.normalize());
        let turn = angle_between(into, onward);
        if turn <= step {
            // Weighting by the other side's length gives the tangent of the circle through all three.
            add((into * after.length() + onward * before.length()).normalize_or(into));
        } else if index == 0 {
            add(onward);
        } else {
            let aside = onward.reject_from_normalized(into);
            let aside = if aside.length() > STRAIGHT_BACK { aside } else { basis_around(into).0 };
            let steps = (turn / step).ceil();
            for part in 0..=steps as u32 {
                let (sin, cos) = sin_cos(turn * f64::from(part) / steps);
                add(into * cos + aside.normalize() * sin);
            }
        }
    }
    if closed {
        untwist(&mut rings);
    } else if last > 1 {
        // An end leans from its chord as far as its neighbour does, the other way.
        for (end, inner, span) in [(0, 1, 0), (rings.len() - 1, rings.len() - 2, last - 1)] {
            let (chord, beside) = (run(span).normalize(), rings[inner].tangent);
            rings[end].tangent = (chord * 2.0 * chord.dot(beside) - beside).normalize();
            rings[end].spoke = carried(&rings[inner], rings[end].tangent);
        }
    }
    rings
}

pub fn angle_between(a: Vec3, b: Vec3) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b))
}

/// A ring's spoke after the least turn that takes its tangent to another.
fn carried(ring: &Ring, tangent: Vec3) -> Vec3 {
    let mirror = (ring.tangent + tangent).normalize_or_zero();
    let spoke = ring.spoke.reflect(mirror).reject_from_normalized(tangent);
    spoke.normalize_or(basis_around(tangent).0)
}

/// Spreads the turn that a spoke gains round a loop along all of it, so that the ends meet.
fn untwist(rings: &mut [Ring]) {
    let (first, last) = (rings[0], rings.len() - 1);
    let end = rings[last].spoke;
    let gained = libm::atan2(first.spoke.cross(end).dot(first.tangent), first.spoke.dot(end));
    let length: f64 = rings.windows(2).map(|pair| pair[0].center.distance(pair[1].center)).sum();
    let mut travelled = 0.0;
    for index in 1..last {
        travelled += rings[index - 1].center.distance(rings[index].center);
        rings[index].spoke = rings[index].turned(-gained * travelled / length);
    }
    rings[last] = Ring { parameter: rings[last].parameter, ..first };
}
