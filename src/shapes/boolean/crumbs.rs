//! Finds the crumbs that facets leave where a curved tool should take off exactly a rim or an edge.

use super::operand::SourceFace;
use crate::base::geometry::Vec3;
use crate::base::triangles::Groups;
use crate::model::FACET_TOLERANCE;

/// A piece is truly there if it reaches this many pixels past the tool, which is more than a nudge.
const LEAST_REACH: f64 = 0.01;

#[derive(Clone, Copy, Default)]
struct Piece<'a> {
    volume: f64,
    area: f64,
    /// A face that a curved tool gave it.
    carved: Option<&'a SourceFace<'a>>,
    is_true: bool,
}

/// For each triangle, whether it is part of a separate piece, no thicker than facets stray, that the
/// tool's true surface would not leave. `kept` is 1 if what is outside tools is kept, or else −1.
pub fn find<'a>(
    positions: &[Vec3],
    triangles: &[[u32; 3]],
    source: impl Fn(usize) -> &'a SourceFace<'a>,
    kept: f64,
    pixel: f64,
) -> Vec<bool> {
    let mut groups = Groups::new(positions.len());
    for &[a, b, c] in triangles {
        groups.join(a as usize, b as usize);
        groups.join(a as usize, c as usize);
    }
    let names = groups.names();
    let name = |triangle: &[u32; 3]| names[triangle[0] as usize] as usize;
    let mut pieces = vec![Piece::default(); positions.len()];
    for (index, triangle) in triangles.iter().enumerate() {
        let (piece, origin) = (&mut pieces[name(triangle)], positions[name(triangle)]);
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize] - origin);
        piece.volume += a.dot(b.cross(c)) / 6.0;
        piece.area += (b - a).cross(c - a).length() / 2.0;
        piece.carved = piece.carved.or(Some(source(index)).filter(|it| it.tool && it.is_curved()));
    }
    for (&position, &name) in positions.iter().zip(&names) {
        let piece = &mut pieces[name as usize];
        let reach = |face: &SourceFace| {
            let surface = face.patch.fitted_surface()?;
            let outward = surface.foot(face.corners()[0])?.normal.dot(face.normal).signum();
            Some(kept * outward * surface.foot(position)?.height_of(position))
        };
        piece.is_true = piece.is_true
            || 2.0 * piece.volume.abs() > FACET_TOLERANCE * pixel * piece.area
            || piece.carved.and_then(reach).is_none_or(|reach| reach > LEAST_REACH * pixel);
    }
    triangles.iter().map(|triangle| !pieces[name(triangle)].is_true).collect()
}
