//! Where a cut or another solid meets a surface at a shallow angle, a facet's small error in height
//! moves their edge far along it, and at a point of tangency changes how edges join. So facets are
//! split there, onto the true surface, until the edge is where it should be.

use rustc_hash::FxHashMap;

use crate::base::geometry::Vec3;
use crate::base::triangles::polygon::split_sides;
use crate::model::{FACET_TOLERANCE, Foot, Patch, TrueSurface};

/// How many pixels the edge may be from its true place.
const EDGE_TOLERANCE: f64 = 0.4;
/// A facet may stray by this share of the gap between the surfaces, and so cannot close it.
const GAP_SHARE: f64 = 0.25;
/// Facets that stray by fewer pixels than this are under a pixel across, at any usual curvature.
const FINEST: f64 = 3e-4;
/// Farther apart than this many pixels, no facet can stray by that share of the gap.
const NEAR: f64 = 2.0 * FACET_TOLERANCE / GAP_SHARE;
/// Surfaces cross, and do not only touch, if each passes this many pixels through the other.
const CROSSES: f64 = 0.01;
/// Along a long side, the other surface is looked for this many pixels apart, or at this many places
/// if it runs far off the canvas, as the side of a long tool may.
const SPACING: f64 = 6.0;
const MOST_PLACES: f64 = 400.0;
/// Each pass quarters the error, so this many reach `FINEST`, with some to spare for long facets.
const PASSES: usize = 10;
/// Surfaces that run close together for a long way stop being split at this many new vertices.
const MOST_VERTICES: usize = 20_000;

/// Returns how many triangles were added. Facets that the author asked for are left alone.
pub fn refine_where_tangent(
    patch: &mut Patch,
    other: &(impl TrueSurface + ?Sized),
    pixel: f64,
) -> usize {
    let Some(surface) = patch.surface.clone().filter(|_| patch.slack.is_empty()) else { return 0 };
    let pair = Pair { surface: &*surface, other, pixel };
    let is_near = |triangle: &[u32; 3]| pair.is_near(patch.corners(*triangle));
    let near: Vec<bool> = patch.triangles.iter().map(is_near).collect();
    let mut open: Vec<[u32; 3]> =
        (patch.triangles.iter().zip(&near)).filter(|pair| *pair.1).map(|pair| *pair.0).collect();
    if !open.iter().flat_map(sides).any(|side| pair.is_too_coarse(patch, side))
        || !pair.crosses(patch, &open)
    {
        return 0;
    }
    let (triangles, vertices) = (patch.triangles.len(), patch.positions.len());
    let mut near = near.into_iter();
    patch.triangles.retain(|_| near.next() == Some(false));
    for _ in 0..PASSES {
        // A side with one open triangle is a border, or is shared with a facet that stays whole.
        let mut all: Vec<[u32; 2]> = open.iter().flat_map(sides).collect();
        all.sort_unstable();
        let inner = all.array_windows().filter(|[a, b]| a == b).map(|[side, _]| *side);
        let coarse: Vec<[u32; 2]> = inner.filter(|&side| pair.is_too_coarse(patch, side)).collect();
        if coarse.is_empty() || patch.positions.len() + coarse.len() > vertices + MOST_VERTICES {
            break;
        }
        let middles: FxHashMap<_, _> =
            coarse.into_iter().filter_map(|side| Some((side, pair.split(patch, side)?))).collect();
        for triangle in std::mem::take(&mut open) {
            let length = |from: u32, to: u32| {
                patch.positions[from as usize].distance_squared(patch.positions[to as usize])
            };
            split_sides(
                triangle,
                sides(&triangle).map(|side| middles.get(&side).copied()),
                length,
                &mut open,
            );
        }
        let is_far = |triangle: &mut [u32; 3]| !pair.is_near(patch.corners(*triangle));
        let far: Vec<_> = open.extract_if(.., is_far).collect();
        patch.triangles.extend(far);
    }
    patch.triangles.extend(open);
    patch.triangles.len() - triangles
}

/// The same for a plane, which most patches keep clear of.
pub fn refine_along_plane(patch: &mut Patch, plane: &Foot, pixel: f64) -> usize {
    let is_clear_on =
        |side: f64| patch.positions.iter().all(|&at| side * plane.height_of(at) > NEAR * pixel);
    if is_clear_on(1.0) || is_clear_on(-1.0) {
        0
    } else {
        refine_where_tangent(patch, plane, pixel)
    }
}

/// Each with its lesser vertex first.
fn sides(&[a, b, c]: &[u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)])
}

struct Pair<'a, Other: ?Sized> {
    surface: &'a dyn TrueSurface,
    other: &'a Other,
    pixel: f64,
}

impl<Other: TrueSurface + ?Sized> Pair<'_, Other> {
    /// Points along a side, about `SPACING` apart, with both its ends.
    fn along(&self, [from, to]: [Vec3; 2]) -> impl Iterator<Item = Vec3> {
        let parts = (from.distance(to) / (SPACING * self.pixel)).ceil().clamp(2.0, MOST_PLACES);
        (0..=parts as usize).map(move |part| from.lerp(to, part as f64 / parts))
    }

    fn is_near(&self, corners @ [a, b, c]: [Vec3; 3]) -> bool {
        let middle = (a + b + c) / 3.0;
        let squares = corners.map(|corner| corner.distance_squared(middle));
        let radius = squares.into_iter().fold(0.0, f64::max).sqrt();
        match self.other.foot(middle) {
            Some(foot) => foot.point.distance(middle) < radius + NEAR * self.pixel,
            None => {
                self.other.clearance(middle) < radius + NEAR * self.pixel
                    && [[a, b], [b, c], [c, a]].into_iter().any(|side| self.has_foot_along(side))
            }
        }
    }

    fn has_foot_along(&self, side: [Vec3; 2]) -> bool {
        let (mut points, mut skipped) = (self.along(side), 0);
        let spacing = (SPACING * self.pixel).max(side[0].distance(side[1]) / MOST_PLACES);
        while let Some(point) = points.nth(skipped) {
            skipped = (self.other.clearance(point) / spacing) as usize;
            if skipped == 0 && self.other.foot(point).is_some() {
                return true;
            }
        }
        false
    }

    /// Whether the true surface is on both sides of the other one over these triangles. Each side
    /// is told by the other's normal, which keeps to one side of it.
    fn crosses(&self, patch: &Patch, triangles: &[[u32; 3]]) -> bool {
        let ends = triangles
            .iter()
            .flat_map(sides)
            .map(|side| side.map(|vertex| patch.positions[vertex as usize]));
        let mut heights = ends.flat_map(|ends| self.along(ends)).filter_map(|point| {
            let point = self.surface.foot(point)?.point;
            Some(self.other.foot(point).filter(|foot| foot.is_exact)?.height_of(point) / self.pixel)
        });
        let (mut above, mut below) = (false, false);
        heights.any(|height| {
            (above, below) = (above || height > CROSSES, below || height < -CROSSES);
            above && below
        })
    }

    fn is_too_coarse(&self, patch: &Patch, side: [u32; 2]) -> bool {
        let [from, to] = side.map(|vertex| patch.positions[vertex as usize]);
        let Some(foot) = self.surface.foot(from.midpoint(to)).filter(|foot| foot.is_exact) else {
            return false;
        };
        let (sag, length) =
            (foot.point.distance(from.midpoint(to)) / self.pixel, from.distance(to) / self.pixel);
        let [first, last] = side.map(|vertex| patch.normals[vertex as usize]);
        let mut travelled = 0.0;
        while sag > FINEST && travelled <= length {
            let point = from.lerp(to, travelled / length);
            let gap;
            if let Some(other) = self.other.foot(point) {
                gap = other.point.distance(point) / self.pixel;
                let sine = first
                    .lerp(last, travelled / length)
                    .normalize_or_zero()
                    .cross(other.normal)
                    .length();
                if (GAP_SHARE * gap).max(EDGE_TOLERANCE * sine) < sag.min(FACET_TOLERANCE) {
                    return true;
                }
            } else {
                gap = self.other.clearance(point) / self.pixel;
            }
            // The other surface cannot be near until the gap has been covered.
            travelled += (gap - NEAR).max(SPACING.min(length / 2.0).max(length / MOST_PLACES));
        }
        false
    }

    /// Adds the vertex in the middle of a side.
    fn split(&self, patch: &mut Patch, side: [u32; 2]) -> Option<u32> {
        let [from, to] = side.map(|vertex| vertex as usize);
        let foot = self.surface.foot(patch.positions[from].midpoint(patch.positions[to]))?;
        patch.positions.push(foot.point);
        patch.normals.push(foot.facing(patch.normals[from] + patch.normals[to]).normal);
        if !patch.values.is_empty() {
            patch.values.push(patch.values[from].midpoint(patch.values[to]));
        }
        Some(patch.positions.len() as u32 - 1)
    }
}
