//! Puts one vertex exactly on each corner, where three or more smooth pieces meet.

use super::creases::{FARTHEST, MOST_SIDES, SMOOTH, distinct};
use super::mesh::GONE;
use super::{Skin, TINY, Vertex};
use crate::base::triangles::polygon::turned;

/// The grid crowds round a corner, too closely for creases to be told apart. So the corner takes the
/// place of all that is within this many pixels.
const CROWD: f64 = 0.6;

impl Skin<'_> {
    /// Mends each fresh triangle that cuts off a corner.
    pub fn add_corners(&mut self) {
        for number in 0..if self.has_creases { self.triangles.len() } else { 0 } {
            let triangle = self.triangles[number];
            if triangle != GONE
                && triangle.iter().any(|&it| self.is_fresh[it as usize])
                && let Some(corner) = self.corner_beyond(triangle)
            {
                let corner = self.join(triangle, corner);
                self.clear_round(corner);
            }
        }
    }

    fn corner_beyond(&self, triangle: [u32; 3]) -> Option<Vertex> {
        let around @ [a, b, c] = triangle.map(|corner| self.vertex(corner));
        let size = || a.point.distance(b.point).max(a.point.distance(c.point));
        let sharp = around.iter().filter(|it| it.is_sharp()).count();
        if sharp == 0
            || sharp < 3 && size() > CROWD
            || a.sides.iter().any(|&side| b.agreement(side).min(c.agreement(side)) > SMOOTH)
        {
            return None;
        }
        let all = around.iter().flat_map(|it| it.sides.iter().map(|&side| (side, it.point)));
        let planes = Some(distinct(all)).filter(|it| it.len() <= MOST_SIDES)?;
        let (middle, size) = ((a.point + b.point + c.point) / 3.0, size().max(CROWD));
        let sides = planes.iter().map(|it| it.0).collect();
        let found = self.settle(self.meeting(middle, &planes, 0), sides, size, &around, 0);
        found.filter(|it| it.sides.len() > 2 && it.point.distance(middle) < FARTHEST * size)
    }

    /// Makes a corner a vertex of the triangle's, unless it is there or next door already.
    fn join(&mut self, triangle: [u32; 3], corner: Vertex) -> u32 {
        let is_there = |skin: &Self, at: u32| skin.vertex(at).point.distance(corner.point) < TINY;
        if let Some(known) = triangle.into_iter().find(|&it| is_there(self, it)) {
            let vertex = &mut self.vertices[known as usize];
            if vertex.sides.len() < corner.sides.len() {
                *vertex = match vertex.walls {
                    0 => corner,
                    _ => Vertex { sides: corner.sides, ..*vertex },
                };
            }
            return known;
        }
        for [from, to, left] in [0, 1, 2].map(|turn| turned(triangle, turn)) {
            if let [_, Some(right)] = self.wings([from, to])
                && is_there(self, right)
                && self.may_join([left, right])
            {
                self.flip([from, to], [left, right]);
                return self.join([from, right, left], corner);
            }
        }
        self.split_triangle(triangle, corner)
    }

    fn clear_round(&mut self, corner: u32) {
        let is_needless = |skin: &Self, other: u32| {
            let [from, to] = [other, corner].map(|it| skin.vertex(it));
            from.point.distance(to.point) < CROWD
                && from.walls == 0
                && from.sides.iter().all(|&side| to.agreement(side) > SMOOTH)
                && skin.stays_whole([other, corner], &skin.neighbours(other))
        };
        while let Some(other) =
            self.neighbours(corner).into_iter().find(|&it| is_needless(self, it))
        {
            self.collapse([other, corner]);
        }
    }
}
