//! The ink of a stretch of line, an arrowhead or a dot, as all that lies within a radius of a segment.

use crate::base::geometry::box_tree::TreeBox;
use crate::base::geometry::intervals::{self, Stretch, where_positive, within_radius};
use crate::base::geometry::{Vec2, Vec3};
use crate::model::{Model, PartId};

/// A line's boxes are about this many pixels thick, unless that would take more than so many.
const TIGHT: f64 = 10.0;
const MOST_BOXES: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Capsule {
    /// In screen space. A dot's are one point.
    pub ends: [Vec3; 2],
    pub radius: f64,
    /// How far, in pixels, it may lie from what it stands for.
    pub slack: f64,
    pub rank: TieRank,
    /// It is the outline of a surface, as its facets place that.
    pub is_outline: bool,
    /// It is an outline or a crossing, which no statement drew as a line.
    pub is_derived: bool,
    /// It carries on from the capsule before it.
    pub continues: bool,
    /// It is an arrowhead, all of which is painted at once.
    pub is_rigid: bool,
}

/// At equal depth the greater is on top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TieRank {
    pub stands_out: bool,
    pub order: u32,
}

impl TieRank {
    pub fn of(part: PartId, model: &Model) -> Self {
        Self { stands_out: !model.look(part).recedes, order: model.part(part).order }
    }
}

impl Capsule {
    pub fn is_dot(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub fn at(&self, fraction: f64) -> Vec3 {
        self.ends[0].lerp(self.ends[1], fraction)
    }

    pub fn flat_ends(&self) -> [Vec2; 2] {
        self.ends.map(Vec3::truncate)
    }

    /// The depth that it gains for each pixel on the page.
    pub fn climb(&self) -> f64 {
        let run = self.ends[1] - self.ends[0];
        run.z.abs() / run.truncate().length().max(f64::MIN_POSITIVE)
    }

    pub fn flat_length(&self) -> f64 {
        (self.ends[1] - self.ends[0]).truncate().length()
    }

    /// The box round it on screen.
    pub fn flat_box(&self) -> TreeBox {
        let [a, b] = self.flat_ends();
        TreeBox::of(
            [a.min(b) - self.radius, a.max(b) + self.radius].map(|corner| corner.extend(0.0)),
        )
    }

    /// Boxes that together hold it. One round a long, slanting line would be mostly empty.
    pub fn tight_boxes(self) -> impl Iterator<Item = TreeBox> {
        let slant = (self.ends[1] - self.ends[0]).truncate().abs().min_element();
        let parts = (slant / TIGHT).ceil().clamp(1.0, MOST_BOXES);
        (0..parts as u32).map(move |part| {
            Self { ends: [part, part + 1].map(|end| self.at(f64::from(end) / parts)), ..self }
                .flat_box()
        })
    }

    /// The stretch of its centre line that passes within `reach` of the other's, on screen.
    pub fn stretch_near(&self, other: &Self, reach: f64) -> Option<Stretch> {
        let (ends, [from, to]) = (self.flat_ends(), other.flat_ends());
        let around =
            |center: Vec2| within_radius(ends.map(|end| (end - center).extend(0.0)), reach);
        let beside = (to - from).try_normalize().and_then(|along| {
            let sides = [
                (along, from, 0.0),
                (-along, to, 0.0),
                (along.perp(), from, reach),
                (-along.perp(), from, reach),
            ];
            sides.into_iter().try_fold((0.0, 1.0), |stretch, (inward, through, margin)| {
                let [a, b] = ends.map(|end| (end - through).dot(inward) + margin);
                where_positive(stretch, a, b)
            })
        });
        // The three parts of a capsule make one convex set.
        [around(from), beside, around(to)].into_iter().flatten().reduce(intervals::hull)
    }
}

/// How far along each of two segments they come closest.
pub fn closest_approach([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> [f64; 2] {
    let share =
        |offset: f64, whole: f64| if whole > 0.0 { (offset / whole).clamp(0.0, 1.0) } else { 0.0 };
    let (first, second, between) = (b - a, d - c, c - a);
    let normal = first.cross(second);
    let s = share(between.cross(second).dot(normal), normal.length_squared());
    let t = share((first * s - between).dot(second), second.length_squared());
    [share((second * t + between).dot(first), first.length_squared()), t]
}
