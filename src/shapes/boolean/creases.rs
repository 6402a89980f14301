//! Finds the edges of a combined solid that a draughtsman would draw.
//!
//! The facets of tangent surfaces leave ledges too narrow to see. So a curved surface has an edge only
//! if it faces different ways a little distance to either side of it.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::result::{Combined, Facet, SMOOTH};
use crate::base::geometry::Vec3;
use crate::base::triangles::edges::{ends, next_in_triangle};
use crate::base::triangles::{Groups, chain};
use crate::model::{Course, FACET_TOLERANCE, Model, PartId, Wire};

/// Curved creases that fit within this many pixels would be a dot of ink round nothing.
const SPECK: f64 = 1.0;
/// The cosine of 0.05°: faces closer than this are level.
const LEVEL: f64 = 0.999_999_6;
/// The cosine of 4°. Where curved surfaces meet more gently than this all along, they are tangent.
const TANGENT: f64 = 0.997_56;
/// The cosine of 45°. The sides of a ledge are steeper than this.
const STEEP: f64 = std::f64::consts::FRAC_1_SQRT_2;
/// In pixels, the widest ledge that facets leave beside a tangent surface.
const FACET_LEDGE: f64 = 3.0 * FACET_TOLERANCE;
/// A true ledge is this many pixels high within half a pixel of a point of tangency.
const LEAST_LEDGE: f64 = 2e-3;
/// Shares of the way along an edge, clear of where a symmetrical figure would have a vertex. All but
/// the first are for edges between flat faces, longer than so many pixels.
const TESTED_AT: [f64; 3] = [0.4871, 0.1129, 0.8713];
const LONG: f64 = 4.0;
/// How many triangles a walk away from an edge may cross.
const LONGEST_WALK: usize = 64;

struct Crease {
    vertices: [u32; 2],
    surfaces: [u32; 2],
    part: PartId,
    curved: bool,
    /// Too sharp to be a tangent join. A gentle crease or a ledge is drawn only where it continues one.
    sharp: bool,
}

pub fn stroke(solid: &Combined, pixel: f64, model: &mut Model) {
    let halves = (0..3 * solid.triangles.len()).filter(|&half| half < solid.twins[half]);
    let creases: Vec<Crease> =
        halves.filter_map(|half| crease(solid, half, pixel, model)).collect();
    let mut seams = Groups::new(creases.len());
    let mut seen = FxHashMap::default();
    for (index, crease) in creases.iter().enumerate() {
        for vertex in crease.vertices {
            seams.join(index, *seen.entry((vertex, crease.surfaces)).or_insert(index));
        }
    }
    let seams = seams.names();
    let sharp: FxHashSet<u32> =
        creases.iter().zip(&seams).filter(|c| c.0.sharp).map(|c| *c.1).collect();
    let specks = specks(solid, &creases, pixel);
    let mut strokes = BTreeMap::<_, Vec<[u32; 2]>>::new();
    let is_drawn = |(crease, seam): &(&Crease, &u32)| {
        sharp.contains(seam) && !specks[crease.vertices[0] as usize]
    };
    for (crease, _) in creases.iter().zip(&seams).filter(is_drawn) {
        // Parts with one pen share their strokes, so that an edge that they continue is one line.
        let look = model.look(crease.part);
        let alike =
            strokes.keys().map(|&(part, _)| part).take(8).find(|&part| model.look(part) == look);
        strokes
            .entry((alike.unwrap_or(crease.part), crease.curved))
            .or_default()
            .push(crease.vertices);
    }
    for ((part, curved), edges) in strokes {
        let course = if curved { Course::OnFacets } else { Course::Straight };
        let polylines = chain(edges, &solid.positions).into_iter();
        model.wires.extend(polylines.map(|points| Wire::new(part, points, course)));
    }
}

/// For each vertex, whether all the creases that it is joined to are too small to see. Facets leave
/// such crumbs where a curved surface only just takes off a corner.
fn specks(solid: &Combined, creases: &[Crease], pixel: f64) -> Vec<bool> {
    let mut networks = Groups::new(solid.positions.len());
    creases
        .iter()
        .for_each(|crease| networks.join(crease.vertices[0] as usize, crease.vertices[1] as usize));
    let networks = networks.names();
    let mut sizes = vec![FACET_LEDGE * pixel; networks.len()];
    for crease in creases.iter().filter(|crease| crease.curved) {
        sizes[networks[crease.vertices[0] as usize] as usize] = SPECK * pixel;
    }
    let mut is_speck = vec![true; networks.len()];
    for (position, &network) in solid.positions.iter().zip(&networks) {
        let network = network as usize;
        is_speck[network] &= position.distance(solid.positions[network]) < sizes[network];
    }
    networks.iter().map(|&network| is_speck[network as usize]).collect()
}

/// A long edge may be tangent to another surface at one point, so it is sharp if it is so anywhere.
fn crease(solid: &Combined, half: usize, pixel: f64, model: &Model) -> Option<Crease> {
    let ([a, b], faces) =
        (solid.ends(half), [half, solid.twins[half]].map(|it| solid.facets[it / 3]));
    let is_long = a.distance(b) > LONG * pixel && faces.iter().all(|it| !it.source.is_curved());
    let places = if is_long { &TESTED_AT[..] } else { &TESTED_AT[..1] };
    let mut gentle = None;
    for crease in places.iter().filter_map(|&share| crease_at(solid, half, share, pixel, model)) {
        if crease.sharp {
            return Some(crease);
        }
        gentle = Some(crease);
    }
    gentle
}

/// As it is a `share` of the way along.
fn crease_at(
    solid: &Combined,
    half: usize,
    share: f64,
    pixel: f64,
    model: &Model,
) -> Option<Crease> {
    let vertices = ends(&solid.triangles, half);
    let halves = [half, solid.twins[half]];
    let ([a, b], [left, right]) = (solid.ends(half), halves.map(|half| &solid.facets[half / 3]));
    let cosine = bend([left, right].map(|facet| (facet, a.midpoint(b))))?;
    let point = a.lerp(b, share);
    let curved = left.source.is_curved() || right.source.is_curved();
    let farther = halves.map(|half| walk(solid, half, point, FACET_LEDGE * pixel));
    let faceted = curved || farther.iter().any(|(facet, _)| facet.source.is_curved());
    let differ_by = |angle: f64| bend(farther).is_some_and(|cosine| cosine < angle);
    let is_ledge = faceted && cosine < STEEP && !differ_by(SMOOTH);
    if is_ledge && !is_true_ledge([left, right], farther, point, pixel) {
        return None;
    }
    let sharp = !is_ledge && (!curved || (cosine < TANGENT && differ_by(TANGENT)));
    let rank = |facet: &&Facet| (!facet.source.tool, model.part(facet.part).order);
    let (one, other) = (left.source.surface, right.source.surface);
    let part = std::cmp::max_by_key(left, right, rank).part;
    Some(Crease { vertices, surfaces: [one.min(other), one.max(other)], part, curved, sharp })
}

/// Whether the true surfaces leave a ledge at a point of the edge between two facets, as they do on
/// the way to a point of tangency. `farther` is what lies a little to each side.
fn is_true_ledge(own: [&Facet; 2], farther: [(&Facet, Vec3); 2], point: Vec3, pixel: f64) -> bool {
    let foot = |facet: &Facet, point: Vec3| match &facet.source.patch.surface {
        Some(surface) => Some(surface.foot(point)?.point),
        None => (!facet.source.is_curved())
            .then(|| point - facet.source.normal * facet.source.height(point)),
    };
    let Some(point) = own.into_iter().try_fold(point, |point, facet| foot(facet, point)) else {
        return false;
    };
    let mut feet = farther.into_iter().filter_map(|(facet, _)| foot(facet, point));
    feet.any(|foot| foot.distance(point) > LEAST_LEDGE * pixel)
}

/// The cosine of the angle between the surface's normals at two places, unless it is smooth.
fn bend([(left, here), (right, there)]: [(&Facet, Vec3); 2]) -> Option<f64> {
    let cosine = left.normal_at(here).dot(right.normal_at(there));
    let one_curved_surface = left.source.is_curved() && left.source.surface == right.source.surface;
    (cosine < if one_curved_surface { SMOOTH } else { LEVEL }).then_some(cosine)
}

/// Crosses the surface at right angles to a half-edge, from a point of it, until `distance` from it.
fn walk<'a>(
    solid: &'a Combined<'a>,
    mut half: usize,
    start: Vec3,
    distance: f64,
) -> (&'a Facet<'a>, Vec3) {
    let [a, b] = solid.ends(half);
    let ahead = |point: Vec3| (point - start).dot(b - a);
    let mut here = start;
    for _ in 0..LONGEST_WALK {
        // A half-edge that is entered runs from behind the line of the walk to ahead of it.
        let next = next_in_triangle(half);
        let exit = if ahead(solid.ends(next)[1]) <= 0.0 { next } else { next_in_triangle(next) };
        let [from, to] = solid.ends(exit);
        let there = from.lerp(to, ahead(from) / (ahead(from) - ahead(to)));
        if there.distance(start) >= distance {
            here += (there - here).clamp_length_max(distance);
            break;
        }
        (half, here) = (solid.twins[exit], there);
    }
    (&solid.facets[half / 3], here)
}
