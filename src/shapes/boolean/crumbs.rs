//! Finds the crumbs that facets leave where a curved surface should take off exactly a rim or an edge.

use crate::base::geometry::{Bounds, Vec3};
use crate::base::triangles::Groups;
use crate::model::FACET_TOLERANCE;

/// A crumb's mean thickness is at most this many pixels, and its size this share of the solids'.
const THICKEST: f64 = FACET_TOLERANCE / 4.0;
const LARGEST: f64 = 0.1;

#[derive(Clone, Copy)]
struct Piece {
    bounds: Bounds,
    /// Six times its volume, and twice its area.
    volume: f64,
    area: f64,
    is_curved: bool,
}

/// For each triangle, whether it is part of a small, separate piece that is no thicker than facets
/// stray. `size` is that of the solids.
pub fn find(
    positions: &[Vec3],
    triangles: &[[u32; 3]],
    is_curved: impl Fn(usize) -> bool,
    size: f64,
    pixel: f64,
) -> Vec<bool> {
    let mut groups = Groups::new(positions.len());
    for &[a, b, c] in triangles {
        groups.join(a as usize, b as usize);
        groups.join(a as usize, c as usize);
    }
    let names = groups.names();
    let name = |triangle: &[u32; 3]| names[triangle[0] as usize] as usize;
    let empty = Piece { bounds: Bounds::EMPTY, volume: 0.0, area: 0.0, is_curved: false };
    let mut pieces = vec![empty; positions.len()];
    for (index, triangle) in triangles.iter().enumerate() {
        let (piece, origin) = (&mut pieces[name(triangle)], positions[name(triangle)]);
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize] - origin);
        piece.bounds = piece.bounds.union(Bounds::of([a, b, c]));
        piece.volume += a.dot(b.cross(c));
        piece.area += (b - a).cross(c - a).length();
        piece.is_curved |= is_curved(index);
    }
    let is_crumb = |piece: &Piece| {
        let thickness = 2.0 * (piece.volume.abs() / 6.0) / (piece.area / 2.0);
        piece.is_curved
            && thickness < THICKEST * pixel
            && piece.bounds.size().length() < LARGEST * size
    };
    triangles.iter().map(|triangle| is_crumb(&pieces[name(triangle)])).collect()
}
