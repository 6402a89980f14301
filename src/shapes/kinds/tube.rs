//! `curve … tube=`: a solid swept by a circle along a curve, with no twist.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::revolve::sides_for;
use crate::base::Fault;
use crate::base::geometry::{Vec2, Vec3, basis_around, sin_cos};
use crate::model::{Course, FACET_TOLERANCE};
use crate::shapes::sampling::fraction;
use crate::shapes::sampling::markings::Markings;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::true_surfaces::Tube;
use crate::shapes::{Instance, ModelBuilder, check_count};

/// How far the centre line, and each ring, may stray, in pixels.
pub const TOLERANCE: f64 = 0.6 * FACET_TOLERANCE;
/// A ring at a corner is widened to keep the tube's thickness, up to this many times.
const LONGEST_MITRE: f64 = 3.0;

/// `pieces` and `pixel` are in the shape's own coordinates.
pub fn add(
    pieces: &[Vec<Vec3>],
    surface: Tube,
    pixel: f64,
    instance: &Instance,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let radius = surface.radius;
    let sides = sides_for(radius / pixel, TOLERANCE);
    let rings: usize = pieces.iter().map(Vec::len).sum();
    check_count(2.0 * rings as f64 * sides as f64, "shorten the curve's range")?;
    let mut mesh = SampledMesh::default();
    let mut rims = Vec::new();
    for piece in pieces {
        let rings = rings_along(piece, radius);
        let (first, last) = (rings[0], rings[rings.len() - 1]);
        let mut add_strip = |rings: &mut dyn Iterator<Item = (Ring, Option<Vec3>)>| {
            let starts: Vec<u32> =
                rings.map(|(ring, face)| ring.add(face, sides, &mut mesh)).collect();
            starts.windows(2).for_each(|pair| mesh.add_band(pair[0], pair[1], sides as u32 + 1));
            [starts[0] as usize, starts[starts.len() - 1] as usize]
        };
        let ends = add_strip(&mut rings.iter().map(|&ring| (ring, None)));
        if first.center != last.center {
            let hub = |ring: Ring| Ring { radius: 0.0, ..ring };
            add_strip(&mut [hub(first), first].into_iter().map(|ring| (ring, Some(-ring.tangent))));
            add_strip(&mut [last, hub(last)].into_iter().map(|ring| (ring, Some(ring.tangent))));
            rims.extend(ends);
        }
        ends.into_iter().for_each(|first| mesh.on_rim[first..=first + sides].fill(true));
    }
    mesh.transform(&instance.to_world);
    let rims: Vec<Vec<Vec3>> =
        rims.into_iter().map(|first| mesh.positions[first..=first + sides].to_vec()).collect();
    let part =
        Markings { join: Some(0.0), surface: Some(Arc::new(surface)), ..Markings::default() }
            .add(mesh, instance, model)?;
    rims.into_iter().for_each(|rim| model.add_wire(part, rim, Course::OnFacets));
    Ok(())
}

#[derive(Clone, Copy)]
struct Ring {
    center: Vec3,
    tangent: Vec3,
    /// The unit vector to the first vertex.
    spoke: Vec3,
    radius: f64,
    /// The direction in which a corner widens the ring, and by what part.
    mitre: (Vec3, f64),
}

impl Ring {
    /// Adds the ring with its first vertex repeated. `face` is the normal of the cap it is part of.
    fn add(&self, face: Option<Vec3>, sides: usize, mesh: &mut SampledMesh) -> u32 {
        let first = mesh.positions.len() as u32;
        let (bend, widening) = self.mitre;
        for side in 0..=sides {
            let normal = self.turned(TAU * fraction(side % sides, sides));
            let offset = (normal + bend * bend.dot(normal) * widening) * self.radius;
            let on_rim = side % sides == 0 || face.is_some();
            mesh.add_vertex(self.center + offset, face.unwrap_or(normal), Vec2::NAN, on_rim);
        }
        if face.is_some() {
            mesh.caps.push(first..mesh.positions.len() as u32);
        }
        first
    }

    fn turned(&self, angle: f64) -> Vec3 {
        let (sin, cos) = sin_cos(angle);
        self.spoke * cos + self.tangent.cross(self.spoke) * sin
    }
}

fn rings_along(points: &[Vec3], radius: f64) -> Vec<Ring> {
    let last = points.len() - 1;
    let closed = points[0] == points[last];
    let run = |span: usize| points[span + 1] - points[span];
    let mut rings: Vec<Ring> = Vec::with_capacity(points.len());
    for (index, &center) in points.iter().enumerate() {
        let (before, after) = match index {
            _ if closed => (run((index + last - 1) % last), run(index % last)),
            _ => (run(index.max(1) - 1), run(index.min(last - 1))),
        };
        let (into, onward) = (before.normalize(), after.normalize());
        let is_corner = into.dot(onward) < 0.9;
        // Weighting by the other side's length gives the tangent of the circle through all three.
        let blend = if is_corner {
            into + onward
        } else {
            into * after.length() + onward * before.length()
        };
        let tangent = blend.normalize_or(into);
        let widening =
            if is_corner { tangent.dot(into).recip().min(LONGEST_MITRE) - 1.0 } else { 0.0 };
        let spoke = rings.last().map_or(basis_around(tangent).0, |ring| carried(ring, tangent));
        let mitre = ((onward - into).normalize_or_zero(), widening);
        rings.push(Ring { center, tangent, spoke, radius, mitre });
    }
    if closed {
        untwist(&mut rings);
    } else if last > 1 {
        // An end leans from its chord as far as its neighbour does, the other way.
        for (end, inner, span) in [(0, 1, 0), (last, last - 1, last - 1)] {
            if rings[inner].mitre.1 == 0.0 {
                let (chord, beside) = (run(span).normalize(), rings[inner].tangent);
                rings[end].tangent = (chord * 2.0 * chord.dot(beside) - beside).normalize();
                rings[end].spoke = carried(&rings[inner], rings[end].tangent);
            }
        }
    }
    rings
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
    rings[last] = first;
}
