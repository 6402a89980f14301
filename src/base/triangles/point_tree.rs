//! A k-d tree, for finding the points in a box.

use crate::base::geometry::{Bounds, Vec3};

const LEAF: usize = 8;

pub struct PointTree {
    /// Each range is split at its middle point, which also holds the axis of the split.
    points: Vec<(Vec3, u32, u8)>,
}

impl PointTree {
    pub fn new(points: impl Iterator<Item = (Vec3, u32)>) -> Self {
        let mut points: Vec<_> = points.map(|(at, name)| (at, name, 0)).collect();
        split(&mut points);
        Self { points }
    }

    /// Calls `found` with the place and name of each point in the box.
    pub fn within(&self, bounds: &Bounds, found: &mut impl FnMut(Vec3, u32)) {
        search(&self.points, bounds, found);
    }
}

fn split(points: &mut [(Vec3, u32, u8)]) {
    if points.len() > LEAF {
        let axis = Bounds::of(points.iter().map(|point| point.0)).size().max_position();
        let (below, middle, above) =
            points.select_nth_unstable_by(points.len() / 2, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        middle.2 = axis as u8;
        split(below);
        split(above);
    }
}

fn search(points: &[(Vec3, u32, u8)], bounds: &Bounds, found: &mut impl FnMut(Vec3, u32)) {
    let middle = points.len() / 2;
    let tried = if points.len() > LEAF { &points[middle..=middle] } else { points };
    for &(at, name, _) in tried {
        if at.cmpge(bounds.min).all() && at.cmple(bounds.max).all() {
            found(at, name);
        }
    }
    if points.len() > LEAF {
        let (at, axis) = (points[middle].0, usize::from(points[middle].2));
        if bounds.min[axis] <= at[axis] {
            search(&points[..middle], bounds, found);
        }
        if bounds.max[axis] >= at[axis] {
            search(&points[middle + 1..], bounds, found);
        }
    }
}
