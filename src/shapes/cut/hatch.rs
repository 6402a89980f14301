//! Rules thin lines across caps and faces.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec3, basis_around, sin_cos};
use crate::base::triangles::polygon::{area_vector, cancel_opposites, sides};
use crate::drawing::{Cap, Pen};
use crate::model::{Body, Course, Look, Part, PartId, Patch, Wire};
use crate::scene::Hidden;
use crate::shapes::ModelBuilder;
use crate::view::Projection;

/// Which way the lines slope, and how many pixels apart they are. Neighbours get different ones.
const PATTERNS: [(f64, f64); 4] = [(1.0, 6.0), (-1.0, 6.0), (1.0, 4.0), (-1.0, 9.0)];
/// Triangles whose unit normals agree to this are ruled as one face.
const SAME_NORMAL: f64 = 1e-6;
const WIDTH: f64 = 0.5;
/// A cap seen nearly edge-on spreads its lines no more than this, to keep them apart on the page.
const MOST_SPREAD: f64 = 4.0;
/// A cap far larger than any canvas gets wider spacing.
const MOST_LINES: f64 = 5000.0;
/// How many of the caps before it a cap compares its pattern with.
const NEIGHBOURS_TRIED: usize = 64;

/// Hatches what is left of the hatched caps and faces.
pub fn add_hatching(builder: &mut ModelBuilder) -> Result<(), Fault> {
    hatch_caps(builder)?;
    for body in 0..builder.model.bodies.len() {
        let Body { patches, .. } = &builder.model.bodies[body];
        let is_flat = !patches.iter().any(Patch::is_curved);
        let ruled = patches.iter().filter_map(|patch| {
            let angle = builder.model.look(patch.part).hatch?;
            (is_flat && builder.hatched.binary_search(&patch.part).is_err())
                .then(|| (patch.part, rule_faces(patch, angle, builder.context.projection)))
        });
        add_lines(ruled.collect(), builder)?;
    }
    Ok(())
}

fn add_lines(
    ruled: Vec<(PartId, Vec<Vec<Vec3>>)>,
    builder: &mut ModelBuilder,
) -> Result<(), Fault> {
    for (face, lines) in ruled {
        builder.count(lines.len())?;
        let part = hatch_part(face, builder);
        let wire = |points| Wire::new(part, points, Course::Straight);
        builder.model.wires.extend(lines.into_iter().map(wire));
    }
    Ok(())
}

/// Rules the triangles in each plane, at an angle from level as they are seen.
fn rule_faces(patch: &Patch, angle: f64, projection: &Projection) -> Vec<Vec<Vec3>> {
    let mut planes: BTreeMap<[i64; 3], Vec<[u32; 3]>> = BTreeMap::new();
    for &triangle in &patch.triangles {
        let key = patch.normal_of(triangle).to_array().map(|it| (it / SAME_NORMAL).round() as i64);
        planes.entry(key).or_default().push(triangle);
    }
    let (sin, cos) = sin_cos(angle);
    let ruled = planes.values().filter_map(|triangles| {
        let (normal, corner) = (normal_of(patch, triangles)?, patch.corners(triangles[0])[0]);
        let (u, v) =
            basis_around(normal * normal.dot(projection.camera.toward_eye(corner)).signum());
        Some(rule(
            patch,
            triangles,
            [u * cos + v * sin, v * cos - u * sin],
            PATTERNS[0].1,
            projection,
        ))
    });
    ruled.flatten().collect()
}

fn hatch_caps(builder: &mut ModelBuilder) -> Result<(), Fault> {
    if builder.hatched.is_empty() {
        return Ok(());
    }
    let projection = builder.context.projection;
    let mut done: Vec<(Bounds, usize)> = Vec::new();
    for body in 0..builder.model.bodies.len() {
        let patches = builder.model.bodies[body].patches.iter();
        let caps: Vec<&Patch> =
            patches.filter(|p| builder.hatched.binary_search(&p.part).is_ok()).collect();
        let bounds = Bounds::of(caps.iter().flat_map(|cap| cap.positions.iter().copied()));
        if bounds.is_empty() {
            continue;
        }
        let reach = bounds.grown(projection.pixel_size(bounds.center()));
        let near = done
            .iter()
            .rev()
            .take(NEIGHBOURS_TRIED)
            .filter(|cap| !cap.0.intersection(reach).is_empty());
        let uses = |pattern: &usize| near.clone().filter(|cap| cap.1 == *pattern).count();
        let pattern = (0..PATTERNS.len()).min_by_key(uses).unwrap_or_default();
        done.push((bounds, pattern));
        let ruled = caps.iter().map(|cap| (cap.part, rule_cap(cap, PATTERNS[pattern], projection)));
        add_lines(ruled.collect(), builder)?;
    }
    Ok(())
}

fn hatch_part(cap: PartId, builder: &mut ModelBuilder) -> PartId {
    let cap = builder.model.part(cap).clone();
    let paint = cap.look.pen.as_ref().map_or(builder.context.palette.ink, |pen| pen.paint);
    let pen = Some(Pen { paint, opacity: 1.0, width: WIDTH, dash: Vec::new(), cap: Cap::Butt });
    let own = Look::clone(&cap.look);
    let look = Arc::new(Look { pen, hidden: Hidden::None, recedes: true, is_shading: true, ..own });
    builder.model.add_part(Part { look, ..cap })
}

fn normal_of(patch: &Patch, triangles: &[[u32; 3]]) -> Option<Vec3> {
    triangles.iter().map(|&t| area_vector(&patch.positions, t)).sum::<Vec3>().try_normalize()
}

fn rule_cap(cap: &Patch, (slope, pixels): (f64, f64), projection: &Projection) -> Vec<Vec<Vec3>> {
    let Some(normal) = normal_of(cap, &cap.triangles) else { return Vec::new() };
    let (u, v) = basis_around(normal);
    rule(
        cap,
        &cap.triangles,
        [u + v * slope, v - u * slope].map(Vec3::normalize),
        pixels,
        projection,
    )
}

/// The lines, `pixels` apart, across some triangles that lie in one plane.
fn rule(
    patch: &Patch,
    triangles: &[[u32; 3]],
    [along, across]: [Vec3; 2],
    pixels: f64,
    projection: &Projection,
) -> Vec<Vec<Vec3>> {
    let bounds = Bounds::of(triangles.iter().flat_map(|&triangle| patch.corners(triangle)));
    let spacing = spacing(bounds.center(), along, across, projection) * pixels;
    let spacing = spacing.max(bounds.size().length() / MOST_LINES);
    // Lines are numbered from the world's origin, so the two halves of a section are in step.
    let level = |point: Vec3| point.dot(across) / spacing - 0.5;
    let mut crossings: Vec<(i64, Vec3)> = Vec::new();
    for edge in cancel_opposites(triangles.iter().flat_map(|t| sides(t)).collect()) {
        let [a, b] = edge.map(|vertex| patch.positions[vertex as usize]);
        let (from, to) = (level(a), level(b));
        let lines = from.min(to).ceil() as i64..from.max(to).ceil() as i64;
        crossings.extend(lines.map(|line| (line, a.lerp(b, (line as f64 - from) / (to - from)))));
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.dot(along).total_cmp(&b.1.dot(along))));
    let pairs = crossings.as_chunks::<2>().0.iter().filter(|[a, b]| a.1 != b.1);
    pairs.map(|[a, b]| vec![a.1, b.1]).collect()
}

/// The distance between lines that are one pixel apart on the page.
fn spacing(at: Vec3, along: Vec3, across: Vec3, projection: &Projection) -> f64 {
    let pixel = projection.pixel_size(at);
    let step = |way: Vec3| Some(projection.pixel(at + way * pixel)? - projection.pixel(at)?);
    let apart = step(along).zip(step(across)).map(|(a, b)| a.normalize_or_zero().perp_dot(b).abs());
    pixel / apart.unwrap_or(1.0).max(1.0 / MOST_SPREAD)
}
