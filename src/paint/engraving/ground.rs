//! The shadow on the ground, as level strokes. The ground is unseen, so they belong to the page.

use super::burin::{Cuts, SHORTEST, write};
use crate::base::geometry::{Path, Rect, Vec2};
use crate::paint::tolerance::SPECK;
use crate::visibility::Umbra;

/// The strokes are this many spacings apart and of this grade, which is a little lighter than the
/// dark side of the shape that stands on them.
const APART: f64 = 0.8;
const GRADE: u8 = 4;

pub fn bounds(shadow: &Umbra) -> Rect {
    Rect::of(shadow.polygons().flat_map(|(corners, _)| corners.iter().copied()))
}

pub fn cut(shadow: &Umbra, spacing: f64) -> Cuts {
    let (Rect { min, max }, pitch, mut path) = (bounds(shadow), APART * spacing, Path::default());
    for row in (min.y / pitch).ceil() as i64..=(max.y / pitch).floor() as i64 {
        let ends = [min.x, max.x].map(|x| Vec2::new(x, row as f64 * pitch));
        let place = |(from, to)| [from, to].map(|t| ends[0].lerp(ends[1], t));
        let mut strokes: Vec<_> = shadow.stretches(ends).into_iter().map(place).collect();
        strokes.dedup_by(|next, last| {
            (next[0].x - last[1].x < SPECK).then(|| last[1] = next[1]).is_some()
        });
        strokes.retain(|[from, to]| to.x - from.x >= SHORTEST * spacing);
        strokes.into_iter().for_each(|stroke| write(stroke.to_vec(), &mut path));
    }
    (!path.is_empty()).then_some(((None, GRADE), path)).into_iter().collect()
}
