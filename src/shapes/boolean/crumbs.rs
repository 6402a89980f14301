//! Finds the crumbs that facets leave where a curved surface should take off exactly a rim or an edge.

use super::operand::SourceFace;
use crate::base::geometry::{Bounds, Vec3};
use crate::base::triangles::Groups;
use crate::model::FACET_TOLERANCE;

/// A crumb's mean thickness is at most the first of these in pixels, and its girth the second.
const THICKEST: f64 = FACET_TOLERANCE / 3.0;
const WIDEST: f64 = 3.0;
/// A tool made at least this share of its surface, which a fine wire's cut end does not.
const CARVED: f64 = 0.1;

#[derive(Clone, Copy)]
struct Piece {
    bounds: Bounds,
    /// Six times its volume, and twice its area.
    volume: f64,
    area: f64,
    carved_area: f64,
    is_curved: bool,
}

/// For each triangle, whether it is part of a separate piece that is no thicker than facets stray.
pub fn find<'a>(
    positions: &[Vec3],
    triangles: &[[u32; 3]],
    source: impl Fn(usize) -> &'a SourceFace<'a>,
    pixel: f64,
) -> Vec<bool> {
    let mut groups = Groups::new(positions.len());
    for &[a, b, c] in triangles {
        groups.join(a as usize, b as usize);
        groups.join(a as usize, c as usize);
    }
    let names = groups.names();
    let name = |triangle: &[u32; 3]| names[triangle[0] as usize] as usize;
    let empty =
        Piece { bounds: Bounds::EMPTY, volume: 0.0, area: 0.0, carved_area: 0.0, is_curved: false };
    let mut pieces = vec![empty; positions.len()];
    for (index, triangle) in triangles.iter().enumerate() {
        let (piece, origin) = (&mut pieces[name(triangle)], positions[name(triangle)]);
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize] - origin);
        piece.bounds = piece.bounds.union(Bounds::of([a, b, c]));
        piece.volume += a.dot(b.cross(c));
        let area = (b - a).cross(c - a).length();
        piece.area += area;
        piece.carved_area += if source(index).tool { area } else { 0.0 };
        piece.is_curved |= source(index).is_curved();
    }
    let is_crumb = |piece: &Piece| {
        let thickness = 2.0 * (piece.volume.abs() / 6.0) / (piece.area / 2.0);
        piece.is_curved
            && thickness < THICKEST * pixel
            && piece.area / 2.0 < WIDEST * pixel * piece.bounds.size().length()
            && piece.carved_area > CARVED * piece.area
    };
    triangles.iter().map(|triangle| is_crumb(&pieces[name(triangle)])).collect()
}
