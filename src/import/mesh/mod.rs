//! Meshes, read from glTF, 3MF, OBJ, STL, PLY and OFF files.

mod creases;
mod mend;
mod piece;
mod read;
mod shells;
mod smooth;
#[cfg(test)]
mod tests;

use crate::base::Fault;
use crate::base::color::Color;
use crate::base::geometry::Vec3;
pub use creases::DEFAULT_CREASE_DEGREES;
use piece::Piece;
use read::{Neighbors, Soup};

/// Faces or, in a file with none, points.
pub struct Mesh {
    pieces: Vec<Piece>,
    points: Soup,
    /// Whether its format has y upward. The others have z, or do not say.
    pub has_y_up: bool,
}

/// One piece of a mesh, ready to draw.
pub struct Shaded {
    pub shells: Vec<Shell>,
    pub strokes: Vec<Vec<Vec3>>,
}

/// A solid with its cavities, or an open surface. Vertices are shared only between creases.
pub struct Shell {
    pub positions: Vec<Vec3>,
    /// Empty if every face is flat.
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The file's colour for each triangle, or empty.
    pub colors: Vec<Option<Color>>,
    pub closed: bool,
}

impl Mesh {
    /// `name` is the file as the scene wrote it; its extension gives the format.
    pub fn read(name: &str, bytes: &[u8], neighbors: Neighbors) -> Result<Self, Fault> {
        let named = |fault: Fault| fault.prefixed(format_args!("cannot read `{name}`: "));
        let (objects, has_y_up) = read::read(name, bytes, neighbors).map_err(named)?;
        let (with_faces, others): (Vec<_>, _) =
            objects.into_iter().partition(|it| !it.ends.is_empty());
        let mut points = Soup::default();
        if with_faces.is_empty() {
            others.into_iter().for_each(|soup| points.append(soup));
        }
        let pieces = Piece::all(with_faces);
        if pieces.is_empty() && points.positions.is_empty() {
            return Err(named(Fault::new("none of its faces has any area")));
        }
        Ok(Self { pieces, points, has_y_up })
    }

    pub fn has_faces(&self) -> bool {
        !self.pieces.is_empty()
    }

    /// All its vertices and points, in a few runs.
    pub fn positions(&self) -> impl Iterator<Item = &[Vec3]> {
        let vertices = self.pieces.iter().map(|piece| &piece.triangles.positions[..]);
        vertices.chain([&self.points.positions[..]])
    }

    /// Each with its colour, if the file gives one.
    pub fn points(&self) -> impl Iterator<Item = (Vec3, Option<Color>)> {
        let colors = self.points.colors.iter().copied().chain(std::iter::repeat(None));
        self.points.positions.iter().copied().zip(colors)
    }

    /// How many triangles or points it has.
    pub fn size(&self) -> usize {
        let triangles = self.pieces.iter().map(|piece| piece.triangles.corners.len());
        triangles.sum::<usize>() + self.points.positions.len()
    }

    /// Strokes borders and the creases sharper than `crease`, or with `all_edges` every side of the
    /// file's polygons.
    pub fn shaded(&self, crease: Option<f64>, all_edges: bool) -> impl Iterator<Item = Shaded> {
        self.pieces.iter().map(move |piece| piece.shaded(crease, all_edges))
    }
}
