//! Readies the curved faces of a boolean's solids, by what their true surfaces say.
//!
//! Two sets of facets for one surface weave through each other, and would leave a skin of slivers.
//! So the later set is moved just clear of the earlier, the way that a flush flat face is nudged.

use std::ops::Range;

use super::nudge::Nudge;
use crate::base::geometry::nearest::{Neighbourhood, on_triangle, weighted};
use crate::base::geometry::{Bounds, Vec3};
use crate::base::triangles::Welder;
use crate::model::{Body, Foot, Patch, no_gap_at};
use crate::scene::Operation;
use crate::shapes::contact::{refine_along_plane, refine_where_tangent};

/// How many facets of a patch are tried, to tell whether it lies in another's surface.
const SAMPLES: usize = 64;
/// The cosine of a tenth of a degree, within which the normals of one surface agree.
const PARALLEL: f64 = 0.999_998;
/// Facets within this many pixels of one plane are the same facet.
const SAME_FACET: f64 = 1e-3;
/// How far a facet strays is measured at a few points, so it moves this much farther.
const MARGIN: f64 = 1.2;
const LEAST_CLEARANCE: f64 = 0.01;
/// Facets that would have to move more pixels than this are plain to see, and so are the shape.
const MOST_CLEARANCE: f64 = 1.0;
/// A corner between faces that are nearly tangent moves at most this many times as far as they do.
const LONGEST_MOVE: f64 = 8.0;
/// A solid with more flat faces than this is not searched for planes tangent to another.
const FEW_FLATS: usize = 12;
/// The cosine of 2°, within which a vertex next to a line of tangency faces as the plane does.
const TANGENT: f64 = 0.9994;
/// The cosine of 20°, within which a vertex that pokes through a wall's facets faces as the wall does.
const ALONG: f64 = 0.94;

/// This many pixels from where two surfaces touch, it is plain which is the outer.
const BESIDE: f64 = 6.0;

/// Returns how many triangles were added.
pub fn prepare(
    bodies: &mut [Body],
    operands: &[Range<usize>],
    operation: Operation,
    pixel: f64,
) -> usize {
    if bodies.iter().flat_map(|body| &body.patches).all(|patch| patch.surface.is_none()) {
        return 0;
    }
    let around = |body: &Body| {
        body.patches.iter().map(Patch::bounds).fold(Bounds::EMPTY, Bounds::union).grown(pixel)
    };
    let boxes: Vec<Bounds> = bodies.iter().map(around).collect();
    let neighbourhood = Neighbourhood::new(boxes.iter().copied(), pixel);
    let (mut added, mut earlier) = (0, Vec::new());
    for (operand, later) in
        operands.iter().flat_map(|range| range.clone().map(move |body| (range, body)))
    {
        earlier.clear();
        neighbourhood.each_meeting(&boxes[later], |body| {
            earlier.extend((body < operand.start).then_some(body))
        });
        earlier.sort_unstable();
        let (before, rest) = bodies.split_at_mut(later);
        for &other in &earlier {
            // Which way a face of the later solid moves, if it faces as the earlier one does, or not.
            let ways = match operation {
                Operation::Difference if operands[0].contains(&other) => [1.0, -1.0],
                Operation::Difference | Operation::Union => [1.0, 1.0],
                Operation::Intersection => [-1.0, -1.0],
            };
            added += prepare_pair(&mut rest[0], &mut before[other], ways, pixel);
        }
    }
    added
}

fn prepare_pair(later: &mut Body, earlier: &mut Body, ways: [f64; 2], pixel: f64) -> usize {
    let mut added = 0;
    for index in 0..later.patches.len() {
        for other in &mut earlier.patches {
            let patch = &mut later.patches[index];
            if patch.surface.is_none() && other.surface.is_none()
                || patch.bounds().grown(pixel).intersection(other.bounds()).is_empty()
            {
                continue;
            }
            let Some(agreement) =
                coincidence(patch, other, pixel).or_else(|| coincidence(other, patch, pixel))
            else {
                let refined = refine(patch, other, pixel) + refine(other, patch, pixel);
                added += refined;
                // What only touches a wall from within must not get through it. Solids that are
                // being united may, since nothing is drawn where they meet at a tangent.
                let (is_hole, is_united) = (ways[0] != ways[1], ways == [1.0; 2]);
                let shift = |overlap: f64| MARGIN * overlap + LEAST_CLEARANCE * pixel;
                let outward = match () {
                    () if is_hole && touches_from_within(patch, other, pixel) => Some(-shift(0.0)),
                    () if is_united || refined > 0 => None,
                    () => (pokes_through(patch, other, pixel).map(|overlap| -shift(overlap)))
                        .or_else(|| pokes_through(other, patch, pixel).map(shift)),
                };
                outward.into_iter().for_each(|distance| offset(later, index, distance));
                continue;
            };
            let way = ways[usize::from(agreement < 0.0)];
            if weaves_through(patch, other, pixel) || weaves_through(other, patch, pixel) {
                let clearance = MARGIN * (farthest(other, way * agreement) + farthest(patch, -way))
                    + LEAST_CLEARANCE * pixel;
                if (0.0..MOST_CLEARANCE * pixel).contains(&clearance) {
                    offset(later, index, way * clearance);
                }
            }
        }
    }
    added
}

fn refine(patch: &mut Patch, other: &Patch, pixel: f64) -> usize {
    match &other.surface {
        Some(surface) => refine_where_tangent(patch, &**surface, pixel),
        None if other.is_curved() => 0,
        None => planes(other).iter().map(|plane| refine_along_plane(patch, plane, pixel)).sum(),
    }
}

/// Whether a curved patch has vertices where it is tangent to a plane of a flat one, and none beyond.
fn touches_from_within(patch: &Patch, flat: &Patch, pixel: f64) -> bool {
    let touches = |plane: Foot| {
        let mut reaching = (patch.positions.iter().zip(&patch.normals))
            .filter(|(position, _)| plane.height_of(**position) > -LEAST_CLEARANCE * pixel / 2.0)
            .peekable();
        reaching.peek().is_some()
            && reaching.all(|(&position, normal)| {
                plane.height_of(position) < SAME_FACET * pixel && normal.dot(plane.normal) > TANGENT
            })
    };
    !flat.is_curved() && planes(flat).into_iter().any(touches)
}

/// How far a patch stands out through the facets of a curved wall, if it is truly within that wall.
fn pokes_through(patch: &Patch, wall: &Patch, pixel: f64) -> Option<f64> {
    let (surface, own) = (wall.fitted_surface()?, patch.fitted_surface()?);
    let (around, corners) =
        (patch.bounds().grown(pixel), |id: usize| wall.corners(wall.triangles[id]));
    let boxes = (0..wall.triangles.len()).map(|id| Bounds::of(corners(id)).intersection(around));
    let (facets, mut farthest) = (Neighbourhood::new(boxes, pixel), 0.0_f64);
    let mut pokes = vec![false; patch.positions.len()];
    for ((&point, normal), pokes) in patch.positions.iter().zip(&patch.normals).zip(&mut pokes) {
        let distance = |id| point.distance(weighted(corners(id), on_triangle(point, corners(id))));
        let reach = MOST_CLEARANCE * pixel;
        let Some(id) = facets.nearest(point, reach, distance).filter(|&id| distance(id) < reach)
        else {
            continue;
        };
        let facet = wall.plane_of(wall.triangles[id]);
        if facet.height_of(point) > SAME_FACET * pixel {
            let foot = surface.foot(point)?.facing(facet.normal);
            if foot.height_of(point) > LEAST_CLEARANCE * pixel || normal.dot(foot.normal) < ALONG {
                return None;
            }
            (farthest, *pokes) = (farthest.max(facet.height_of(point)), true);
        }
    }
    // A patch that touches a wall from without pokes through its facets too, but then bends away.
    let leaves = |&triangle: &[u32; 3]| {
        let corner = triangle.into_iter().find(|&corner| pokes[corner as usize])? as usize;
        let middle = patch.corners(triangle).into_iter().sum::<Vec3>() / 3.0;
        let beside = own.foot(patch.positions[corner].move_towards(middle, BESIDE * pixel))?.point;
        let height = surface.foot(beside)?.facing(patch.normals[corner]).height_of(beside);
        Some(height > LEAST_CLEARANCE * pixel)
    };
    (farthest > 0.0 && !patch.triangles.iter().any(|it| leaves(it) == Some(true)))
        .then_some(farthest)
}

/// The planes of a flat patch, if they are few.
fn planes(flat: &Patch) -> Vec<Foot> {
    let mut planes: Vec<Foot> = Vec::new();
    for plane in flat.triangles.iter().map(|&triangle| flat.plane_of(triangle)) {
        if planes.last().is_none_or(|last| last.normal.dot(plane.normal) <= PARALLEL) {
            planes.push(plane);
        }
        if planes.len() > FEW_FLATS {
            return Vec::new();
        }
    }
    planes
}

/// Some of the patch's triangles that are near `other`, each with its middle.
fn samples(patch: &Patch, other: &Patch, pixel: f64) -> Vec<([u32; 3], Vec3)> {
    let around = other.bounds().grown(pixel);
    let with_middle =
        |&triangle: &[u32; 3]| (triangle, patch.corners(triangle).into_iter().sum::<Vec3>() / 3.0);
    let near: Vec<_> = (patch.triangles.iter().map(with_middle))
        .filter(|&(_, middle)| around.including(middle) == around)
        .collect();
    near.iter().step_by(near.len().div_ceil(SAMPLES).max(1)).copied().collect()
}

/// If some of the patch lies in the other's surface: 1 if they face the same way there, else −1.
fn coincidence(patch: &Patch, other: &Patch, pixel: f64) -> Option<f64> {
    let (own, theirs) = (patch.surface.as_ref()?, other.surface.as_ref()?);
    let mut shared = samples(patch, other, pixel).into_iter().filter_map(|(triangle, middle)| {
        let foot = own.foot(middle)?.facing(patch.normal_of(triangle));
        let beside = theirs.foot(foot.point).filter(|beside| beside.is_exact)?;
        let is_shared = beside.height_of(foot.point).abs() <= no_gap_at(middle, pixel)
            && beside.normal.dot(foot.normal).abs() > PARALLEL;
        is_shared.then_some((foot, beside))
    });
    let (foot, beside) = shared.next()?;
    // A true surface's normals keep to one side of it, so any facet tells which side is outside.
    let outward = other.triangles[other.triangles.len() / 2..].iter().find_map(|&triangle| {
        let middle = other.corners(triangle).into_iter().sum::<Vec3>() / 3.0;
        Some(theirs.foot(middle)?.normal.dot(other.normal_of(triangle)))
            .filter(|cosine| cosine.abs() > 0.5)
    })?;
    Some((beside.normal.dot(foot.normal) * outward).signum())
}

/// Whether some facet of the patch lies over one of the other's, in another plane. Like shapes on one
/// axis have the same facets, and the two halves of a solid only adjoin.
fn weaves_through(patch: &Patch, other: &Patch, pixel: f64) -> bool {
    let corners = |id: usize| other.corners(other.triangles[id]);
    let facets =
        Neighbourhood::new((0..other.triangles.len()).map(|id| Bounds::of(corners(id))), pixel);
    let is_over_another = |point: Vec3| {
        let foot = |id: usize| on_triangle(point, corners(id));
        let distance = |id: usize| point.distance(weighted(corners(id), foot(id)));
        facets.nearest(point, MOST_CLEARANCE * pixel, distance).is_some_and(|id| {
            foot(id).min_element() > 0.0
                && (SAME_FACET..MOST_CLEARANCE).contains(&(distance(id) / pixel))
        })
    };
    patch.triangles.iter().any(|&triangle| {
        let corners = patch.corners(triangle);
        let middle = corners.into_iter().sum::<Vec3>() / 3.0;
        is_over_another(middle)
            || corners.iter().any(|corner| is_over_another(corner.move_towards(middle, pixel)))
    })
}

/// How far the facets reach beyond their true surface, outward if `way` is 1 and inward if it is −1.
fn farthest(patch: &Patch, way: f64) -> f64 {
    let heights = patch.triangles.iter().flat_map(|&triangle| {
        let ([a, b, c], normal) = (patch.corners(triangle), patch.normal_of(triangle) * way);
        [a, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0].into_iter().filter_map(
            move |point| {
                let foot = patch
                    .surface
                    .as_ref()?
                    .foot(point)
                    .filter(|foot| foot.is_exact && normal != Vec3::ZERO)?;
                Some(foot.facing(normal).height_of(point))
            },
        )
    });
    heights.fold(f64::NEG_INFINITY, f64::max)
}

/// Moves one patch of a solid outward, and keeps the others in their own surfaces.
fn offset(body: &mut Body, moved: usize, distance: f64) {
    let (mut welder, mut nudges) = (Welder::default(), Vec::new());
    let mut welded = Vec::new();
    for (index, patch) in body.patches.iter().enumerate() {
        let names: Vec<u32> =
            patch.positions.iter().map(|&position| welder.index(position)).collect();
        nudges.resize(welder.positions.len(), Nudge::default());
        for &triangle in &patch.triangles {
            for vertex in triangle.map(|vertex| vertex as usize) {
                let normal =
                    patch.normals.get(vertex).copied().unwrap_or_else(|| patch.normal_of(triangle));
                nudges[names[vertex] as usize]
                    .add(normal, if index == moved { distance } else { 0.0 });
            }
        }
        welded.push(names);
    }
    let moves: Vec<Vec3> = nudges
        .iter()
        .map(|nudge| nudge.solve().clamp_length_max(LONGEST_MOVE * distance.abs()))
        .collect();
    for (patch, names) in body.patches.iter_mut().zip(welded) {
        patch
            .positions
            .iter_mut()
            .zip(names)
            .for_each(|(position, name)| *position += moves[name as usize]);
    }
}
