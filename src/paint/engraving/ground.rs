//! The shadow on the ground, as straight strokes. The ground is unseen, so they belong to the page.

use super::stroker::{SHORTEST, StrokePaths, write};
use crate::base::geometry::{Rect, Vec2};
use crate::paint::tolerance::SPECK;
use crate::visibility::Umbra;

/// The direction, the distance apart in spacings, and the grade of each family. Level strokes alone
/// would lose the edges of a foreshortened shadow, which are nearly level too.
const FAMILIES: [(Vec2, f64, u8); 2] = [(Vec2::X, 0.8, 3), (Vec2::new(0.8, -0.6), 0.8, 1)];

fn corners(shadow: &Umbra) -> impl Iterator<Item = Vec2> {
    shadow.polygons().flat_map(|(corners, _)| corners.iter().copied())
}

/// No less than it covers, in square pixels.
pub fn area(shadow: &Umbra) -> f64 {
    Rect::of(corners(shadow)).size().element_product()
}

pub fn cut(shadow: &Umbra, spacing: f64) -> StrokePaths {
    let mut cuts = StrokePaths::new();
    for (way, apart, grade) in FAMILIES {
        let Rect { min, max } =
            Rect::of(corners(shadow).map(|at| Vec2::new(way.dot(at), way.perp_dot(at))));
        let pitch = apart * spacing;
        for row in (min.y / pitch).ceil() as i64..=(max.y / pitch).floor() as i64 {
            let ends = [min.x, max.x].map(|x| way.rotate(Vec2::new(x, row as f64 * pitch)));
            let place = |(from, to)| [from, to].map(|t| ends[0].lerp(ends[1], t));
            let mut strokes: Vec<_> = shadow.stretches(ends).into_iter().map(place).collect();
            strokes.dedup_by(|next, last| {
                (next[0].distance(last[1]) < SPECK).then(|| last[1] = next[1]).is_some()
            });
            for stroke in strokes.iter().filter(|[a, b]| a.distance(*b) >= SHORTEST * spacing) {
                write(stroke.to_vec(), cuts.entry((None, grade)).or_default());
            }
        }
    }
    cuts
}
