//! The nearest point of a segment or a triangle, and the nearest of many things in space.

use std::ops::ControlFlow;

use super::box_tree::{BoxTree, Entry, TreeBox};
use super::{Bounds, Vec3};

/// How far along a segment it comes nearest to a point.
pub fn on_segment(point: Vec3, [from, to]: [Vec3; 2]) -> f64 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE))
        .clamp(0.0, 1.0)
}

/// How far a point is from a segment.
pub fn off_segment(point: Vec3, [from, to]: [Vec3; 2]) -> f64 {
    point.distance(from + (to - from) * on_segment(point, [from, to]))
}

/// The weights of a triangle's corners in its nearest point.
pub fn on_triangle(point: Vec3, corners @ [a, b, c]: [Vec3; 3]) -> Vec3 {
    let normal = (b - a).cross(c - a);
    let area = |from: Vec3, to: Vec3| (from - point).cross(to - point).dot(normal);
    let weights = Vec3::new(area(b, c), area(c, a), area(a, b));
    if weights.min_element() > 0.0 {
        return weights / weights.element_sum();
    }
    let on_side = |side: usize| {
        let next = (side + 1) % 3;
        let fraction = on_segment(point, [corners[side], corners[next]]);
        (
            Vec3::AXES[side].lerp(Vec3::AXES[next], fraction),
            point.distance_squared(corners[side].lerp(corners[next], fraction)),
        )
    };
    (1..3).map(on_side).fold(on_side(0), |best, next| if next.1 < best.1 { next } else { best }).0
}

pub fn weighted([a, b, c]: [Vec3; 3], weights: Vec3) -> Vec3 {
    a * weights.x + b * weights.y + c * weights.z
}

/// Boxes in space, at any distance from the origin.
pub struct Neighbourhood {
    origin: Vec3,
    pixel: f64,
    tree: BoxTree,
}

impl Neighbourhood {
    /// Empty boxes are left out. `pixel` is about the finest detail that matters.
    pub fn new(boxes: impl Iterator<Item = Bounds>, pixel: f64) -> Self {
        let mut boxes = (0..).zip(boxes).filter(|(_, bounds)| !bounds.is_empty()).peekable();
        let origin = boxes.peek().map_or(Vec3::ZERO, |(_, first)| first.min);
        let empty = Self { origin, pixel, tree: BoxTree::default() };
        let entries = boxes.map(|(id, bounds)| Entry { extent: empty.scaled(&bounds), id });
        Self { tree: BoxTree::new(entries.collect()), ..empty }
    }

    fn scaled(&self, bounds: &Bounds) -> TreeBox {
        TreeBox::of([bounds.min, bounds.max].map(|corner| (corner - self.origin) / self.pixel))
    }

    /// Visits the number of each box that meets `bounds`.
    pub fn each_meeting(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        let extent = self.scaled(bounds);
        self.tree.each(
            |node| node.meets(&extent),
            |id| {
                visit(id as usize);
                ControlFlow::Continue(())
            },
        );
    }

    /// Of the boxes within `reach` of a point, the one whose thing has the least `distance`.
    pub fn nearest(
        &self,
        point: Vec3,
        reach: f64,
        distance: impl Fn(usize) -> f64,
    ) -> Option<usize> {
        let within = |reach: f64| {
            let mut best = (f64::INFINITY, None);
            self.each_meeting(&Bounds::of([point]).grown(reach), |id| {
                let own = distance(id);
                if own < best.0 {
                    best = (own, Some(id));
                }
            });
            best
        };
        // Where things are far finer than the reach, it would meet thousands.
        for short in [reach / 256.0, reach / 16.0] {
            if let (least, found @ Some(_)) = within(short) {
                return if least <= short { found } else { within(least.min(reach)).1 };
            }
        }
        within(reach).1
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn the_nearest_of_a_fine_crowd_is_found_among_a_few() {
        let places = (0..10_000).map(|n| Vec3::new(f64::from(n % 100), f64::from(n / 100), 0.0));
        let places: Vec<Vec3> = places.map(|at| at / 100.0).collect();
        let all = Neighbourhood::new(places.iter().map(|&at| Bounds::of([at])), 1.0);
        for height in [0.0, 0.003, 0.05] {
            let (point, tried) = (Vec3::new(0.313, 0.678, height), Cell::new(0));
            let distance = |id: usize| {
                tried.update(|count| count + 1);
                places[id].distance(point)
            };
            assert_eq!(all.nearest(point, 1.0, distance), Some(6831));
            assert!(tried.get() < 200, "{}", tried.get());
        }
    }
}
