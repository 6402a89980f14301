//! `curve … tube=`: all that a ball covers as it moves along a curve, with flat ends.

mod pleats;
mod rings;

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use super::revolve::sides_for;
use crate::base::Fault;
use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Vec2, Vec3};
use crate::base::limits::TUBE_OVERLAP;
use crate::model::FACET_TOLERANCE;
use crate::shapes::sampling::breaks::Sample;
use crate::shapes::sampling::fraction;
use crate::shapes::sampling::markings::Markings;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::true_surfaces::Tube;
use crate::shapes::{Instance, ModelBuilder, check_count};
use rings::{Ring, angle_between, rings_along};

/// How far the centre line, and each ring, may stray, in pixels.
pub const TOLERANCE: f64 = 0.6 * FACET_TOLERANCE;
/// A bend within this many pixels of the centre line is a corner.
const CORNER_LENGTH: f64 = 0.05;
/// Rounding its bends takes a tube up to this many triangles, or adds an eighth.
const ROUNDED_TRIANGLES: usize = 200_000;

/// `pieces` are samples of the centre line. They and `pixel` are in the shape's own coordinates.
pub fn add(
    pieces: &[Vec<Sample>],
    surface: Tube,
    pixel: f64,
    instance: &Instance,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let radius = surface.radius;
    let sides = sides_for(radius / pixel, TOLERANCE);
    let mut mesh = SampledMesh::default();
    let all = all_rings(pieces, &surface, sides, pixel);
    if instance.solid_look().occludes {
        check_overlap(&all, sides, radius)?;
    }
    for rings in all {
        let triangles = mesh.triangles.len() + 2 * rings.len() * sides;
        check_count(triangles as f64, "shorten the curve's range")?;
        let start = add_strip(rings.iter().map(|&ring| (ring, radius)), None, sides, &mut mesh);
        for first in [start, mesh.positions.len() - sides - 1] {
            mesh.on_rim[first..=first + sides].fill(true);
        }
        pleats::close(&rings, start, sides, [radius, pixel], &mut mesh);
        let (first, last) = (rings[0], rings[rings.len() - 1]);
        if first.center != last.center {
            add_strip([(first, 0.0), (first, radius)], Some(-first.tangent), sides, &mut mesh);
            add_strip([(last, radius), (last, 0.0)], Some(last.tangent), sides, &mut mesh);
        }
    }
    mesh.transform(&instance.to_world);
    Markings { join: Some(0.0), surface: Some(Arc::new(surface)), ..Markings::default() }
        .add(mesh, instance, model)?;
    Ok(())
}

/// Refuses at once a tube that is so buried in itself that finding what is visible would pass its limit.
fn check_overlap(all: &[Vec<Ring>], sides: usize, radius: f64) -> Result<(), Fault> {
    let cell = |ring: &Ring| (ring.center / radius).floor().to_array().map(|it| it as i64);
    let mut entered: Vec<_> = all.iter().flatten().map(cell).collect();
    let faces = 2 * sides as u64 * entered.len() as u64;
    entered.dedup();
    let entries = entered.len();
    entered.sort_unstable();
    entered.dedup();
    let passes = (entries / entered.len().max(1)) as u64;
    if passes < 2 || faces * passes <= TUBE_OVERLAP {
        return Ok(());
    }
    let fault = Fault::limit(
        &format!("this tube runs through itself about {passes} times over, which takes it"),
        format!("{} million overlapping faces", TUBE_OVERLAP / 1_000_000),
    );
    Err(fault.hint("shorten its range or make it thinner; one turn is `0..tau`, or `0deg..360deg`"))
}

/// The rings of each piece, which turn from one to the next by no more than the sides of a ring do.
/// A curve with too many tight bends for that gets larger steps.
fn all_rings(pieces: &[Vec<Sample>], tube: &Tube, sides: usize, pixel: f64) -> Vec<Vec<Ring>> {
    let samples: usize = pieces.iter().map(Vec::len).sum();
    let most = (ROUNDED_TRIANGLES / (2 * sides)).max(samples + samples / 8);
    let mut step = TAU / sides as f64;
    loop {
        let at = |t| tube.center_line.at(t);
        let lines = pieces.iter().map(|piece| center_line(piece, &at, step, pixel));
        let lines = lines.filter(|points| points.len() > 1);
        let rings: Vec<_> = lines.map(|points| rings_along(&points, step)).collect();
        if rings.iter().map(Vec::len).sum::<usize>() <= most || step > PI {
            return rings;
        }
        step *= 2.0;
    }
}

/// The samples, with more wherever the line turns by over the angle `step` between two. The outside
/// of a tight bend is much longer than its centre line.
fn center_line(samples: &[Sample], at: &dyn Fn(f64) -> Vec3, step: f64, pixel: f64) -> Vec<Sample> {
    let mut ahead: Vec<Sample> = samples.iter().rev().copied().collect();
    let mut passed = Vec::from_iter(ahead.pop());
    while let (Some(&(start, from)), Some(&(end, to))) = (passed.last(), ahead.last()) {
        let t = start.midpoint(end);
        let middle = at(t);
        // Noise is not followed between its samples.
        let is_on_line = off_segment(middle, [from, to]) < 2.0 * TOLERANCE * pixel;
        if is_on_line
            && from.distance(to) > CORNER_LENGTH * pixel
            && 2.0 * angle_between(middle - from, to - middle) > step
            && (start < t && t < end)
        {
            ahead.push((t, middle));
        } else {
            passed.extend(ahead.pop());
        }
    }
    passed.dedup_by_key(|sample| sample.1);
    passed
}

/// Adds rings of the given radii, each with its first vertex repeated, and joins them. `face` is
/// the normal of the cap that they make. Returns the first vertex.
fn add_strip(
    rings: impl IntoIterator<Item = (Ring, f64)>,
    face: Option<Vec3>,
    sides: usize,
    mesh: &mut SampledMesh,
) -> usize {
    let (start, count) = (mesh.positions.len() as u32, sides as u32 + 1);
    for (ring, radius) in rings {
        let first = mesh.positions.len() as u32;
        for side in 0..=sides {
            let normal = ring.turned(TAU * fraction(side % sides, sides));
            let on_rim = side % sides == 0 || face.is_some();
            mesh.add_vertex(
                ring.center + normal * radius,
                face.unwrap_or(normal),
                Vec2::splat(ring.parameter),
                on_rim,
            );
        }
        if first > start {
            mesh.add_band(first - count, first, count);
        }
    }
    if face.is_some() {
        mesh.caps.push(start..mesh.positions.len() as u32);
    }
    start as usize
}
