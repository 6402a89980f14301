//! A connected whole within a mesh file, mended and ready to be shaded.

use super::mend::Triangles;
use super::read::Soup;
use super::shells::{self, Component};
use super::{Shaded, Shell, creases, smooth};
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::base::triangles::chain;

/// Welded triangles with no slivers, copies or T-junctions. Closed components wind outward.
pub struct Piece {
    pub triangles: Triangles,
    components: Vec<Component>,
    /// Of each of the file's polygons, or empty.
    colors: Vec<Option<Color>>,
}

impl Piece {
    /// Each closed object is a piece, so that parts that touch stay two solids. The open ones are
    /// mended together, since programs split one surface by its materials or its size.
    pub fn all(objects: Vec<Soup>) -> Vec<Self> {
        let (mut pieces, mut open, is_alone) = (Vec::new(), Soup::default(), objects.len() == 1);
        for soup in objects {
            let piece = Self::of(&soup);
            if is_alone || piece.components.iter().all(|component| component.closed) {
                pieces.push(piece);
            } else {
                open.append(soup);
            }
        }
        pieces.extend((!open.ends.is_empty()).then(|| Self::of(&open)));
        pieces.retain(|piece| !piece.components.is_empty());
        pieces
    }

    fn of(soup: &Soup) -> Self {
        let mut triangles = Triangles::split(soup);
        triangles.mend();
        let is_colored = soup.colors.iter().any(Option::is_some);
        let colors = if is_colored { soup.colors.clone() } else { Vec::new() };
        Self { components: shells::orient(&mut triangles), triangles, colors }
    }

    fn color(&self, triangle: u32) -> Option<Color> {
        *self.colors.get(self.triangles.polygons[triangle as usize] as usize)?
    }

    pub fn shaded(&self, crease: Option<f64>, all_edges: bool) -> Shaded {
        let mesh = &self.triangles;
        let units = mesh.each_triangle(|at| mesh.area_vector(at).normalize_or(Vec3::Z));
        let sharp = creases::find(mesh, &units, crease);
        let smoothing = smooth::smooth(mesh, units, &sharp);
        let stroked = |&half: &usize| {
            let other = mesh.edges.next_around(half);
            (sharp[half] || all_edges && mesh.polygons[half / 3] != mesh.polygons[other / 3])
                && half <= other
        };
        let strokes = chain(
            mesh.halves().filter(stroked).map(|half| mesh.ends(half)).collect(),
            &mesh.positions,
        );
        let mut vertices = vec![None; smoothing.normals.len()];
        let shells = self.components.iter().map(|component| {
            let curved =
                component.triangles.iter().any(|&triangle| smoothing.curved[triangle as usize]);
            let (mut positions, mut normals) = (Vec::new(), Vec::new());
            let mut vertex = |corner: usize| {
                let fan = smoothing.fans[corner] as usize;
                *vertices[fan].get_or_insert_with(|| {
                    positions.push(mesh.positions[mesh.ends(corner)[0] as usize]);
                    normals.extend(curved.then(|| smoothing.normals[fan]));
                    positions.len() as u32 - 1
                })
            };
            let corners = component
                .triangles
                .iter()
                .map(|&triangle| [0, 1, 2].map(|c| 3 * triangle as usize + c));
            let triangles = corners.map(|corners| corners.map(&mut vertex)).collect();
            let colored = component.triangles.iter().filter(|_| !self.colors.is_empty());
            let colors = colored.map(|&triangle| self.color(triangle)).collect();
            Shell { positions, normals, triangles, colors, closed: component.closed }
        });
        Shaded { shells: shells.collect(), strokes }
    }
}
