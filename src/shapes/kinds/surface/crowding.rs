//! Where a surface's facets pile up, as they do round waves too quick to resolve and poles without
//! end. More facets there would show nothing new, and hiding them costs the square of their number.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::geometry::Vec3;
use crate::view::Projection;

/// In pixels, the sides of a cell of the screen and of a voxel.
const CELL: f64 = 16.0;
const VOXEL: f64 = 6.0;
/// A surface is unresolved where its folds are fewer pixels apart than this, so that their outlines
/// run together.
const CLOSEST_FOLDS: f64 = 1.25;
/// A facet is shared among at most this many cells or voxels.
const MOST_STEPS: f64 = 64.0;
/// Facets that are shorter than this many pixels in all cannot crowd enough to matter.
const HARMLESS: f64 = 2e5;

/// A facet's longest side and its area. One with a corner in a hole is not a number.
#[derive(Clone, Copy)]
pub struct Sliver {
    pub ends: [Vec3; 2],
    pub area: f64,
}

impl Sliver {
    pub fn of([a, b, c]: [Vec3; 3]) -> Self {
        let length = |[from, to]: [Vec3; 2]| from.distance_squared(to);
        let longer = |one, other| if length(other) > length(one) { other } else { one };
        Self {
            ends: longer(longer([a, b], [b, c]), [c, a]),
            area: (b - a).cross(c - a).length() / 2.0,
        }
    }

    fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }
}

/// Sums `amount` over the slivers, sharing each among the places that it passes, `step` apart.
fn tally<K: Eq + Hash>(
    slivers: &[Sliver],
    step: f64,
    amount: impl Fn(&Sliver) -> f64,
    place: impl Fn(Vec3) -> Option<K>,
) -> FxHashMap<K, f64> {
    let mut sums = FxHashMap::default();
    for sliver @ Sliver { ends: [from, to], .. } in slivers {
        let steps = (sliver.length() / step).ceil().max(1.0);
        let (share, taken) = (amount(sliver) / steps, steps.min(MOST_STEPS));
        let points = (0..taken as u32).map(|nth| from.lerp(*to, (f64::from(nth) + 0.5) / taken));
        points.filter_map(&place).for_each(|place| *sums.entry(place).or_default() += share);
    }
    sums
}

/// The cell of the screen that a point is in.
fn cell(point: Vec3, projection: &Projection) -> Option<[i64; 2]> {
    Some((projection.pixel(point)? / CELL).floor().to_array().map(|it| it as i64))
}

/// Those that have a size, unless they are too few to crowd. `pixel` is the world length of a pixel.
fn many(slivers: impl Iterator<Item = Sliver> + Clone, pixel: f64) -> Option<Vec<Sliver>> {
    let slivers = slivers.filter(|sliver| sliver.area.is_finite());
    let length: f64 = slivers.clone().map(|sliver| sliver.length()).sum();
    (length > HARMLESS * pixel).then(|| slivers.collect())
}

/// About how many pairs of facets overlap in each cell, from the fewest to the most.
fn overlaps(
    slivers: &[Sliver],
    pixel: f64,
    cell: impl Fn(Vec3) -> Option<[i64; 2]>,
) -> Vec<(f64, [i64; 2])> {
    let across = |sliver: &Sliver| sliver.length() / (CELL * pixel);
    let facets = tally(slivers, CELL * pixel, across, cell).into_iter();
    let mut overlaps: Vec<_> = facets.map(|(cell, count)| (count * count, cell)).collect();
    overlaps.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    overlaps
}

/// About how many pairs of facets overlap where the surface is unresolved.
pub fn unresolved_overlaps(
    slivers: impl Iterator<Item = Sliver> + Clone,
    pixel: f64,
    projection: &Projection,
) -> f64 {
    let Some(slivers) = many(slivers, pixel) else { return 0.0 };
    let voxel = |point: Vec3| (point / (VOXEL * pixel)).floor().to_array().map(|it| it as i64);
    let area = |sliver: &Sliver| sliver.area / (pixel * pixel);
    let mut unresolved = tally(&slivers, VOXEL * pixel, area, |point| Some(voxel(point)));
    unresolved.retain(|_, area| *area * CLOSEST_FOLDS > VOXEL * VOXEL * VOXEL);
    if unresolved.is_empty() {
        return 0.0;
    }
    let cell = |point| unresolved.get(&voxel(point)).and_then(|_| cell(point, projection));
    overlaps(&slivers, pixel, cell).iter().map(|cell| cell.0).sum()
}

/// The cells of the screen that have too many facets.
pub struct Crowded<'a> {
    projection: &'a Projection,
    cells: FxHashSet<[i64; 2]>,
}

impl<'a> Crowded<'a> {
    pub fn nowhere(projection: &'a Projection) -> Self {
        Self { projection, cells: FxHashSet::default() }
    }

    /// Adds the cells that would have to be thinned, all to one level, to leave so many overlaps.
    pub fn add(
        &mut self,
        slivers: impl Iterator<Item = Sliver> + Clone,
        pixel: f64,
        mut allowed: f64,
    ) {
        let slivers = many(slivers, pixel).unwrap_or_default();
        let cells = overlaps(&slivers, pixel, |point| cell(point, self.projection));
        let full = cells.iter().zip((1..=cells.len()).rev()).skip_while(|&(&(own, _), left)| {
            let has_room = own * left as f64 <= allowed;
            allowed -= own;
            has_room
        });
        self.cells.extend(full.map(|(cell, _)| cell.1));
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn holds(&self, point: Vec3) -> bool {
        cell(point, self.projection).is_some_and(|cell| self.cells.contains(&cell))
    }
}
