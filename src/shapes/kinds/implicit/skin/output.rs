//! A finished skin as a mesh, capped at the walls if it is a solid's.

use rustc_hash::FxHashMap;

use super::Skin;
use super::mesh::GONE;
use crate::base::geometry::Vec3;
use crate::base::triangles::polygon::{fill, rings, sides, turned};
use crate::scene::Draft;
use crate::shapes::kinds::implicit::draft::sides_inside;
use crate::shapes::kinds::implicit::field::wall;
use crate::shapes::sampling::mesh::SampledMesh;

impl Skin<'_> {
    /// `capped` has a bit for each wall that may need a cap.
    pub fn into_mesh(self, draft: &Draft, capped: u8) -> SampledMesh {
        let is_kept = |&corner: &u32| !self.is_sheet || self.vertex(corner).is_zero;
        let (mut mesh, mut numbers) = (SampledMesh::default(), FxHashMap::default());
        for &triangle in self.triangles.iter().filter(|&it| *it != GONE && it.iter().all(is_kept)) {
            let corners = [0, 1, 2].map(|turn| {
                let (number, side) = (triangle[turn], self.side_in(turned(triangle, turn)));
                *numbers.entry((number, side)).or_insert_with(|| {
                    let vertex = self.vertex(number);
                    let normal =
                        (self.metric.to_pixels.transpose() * vertex.sides[side]).normalize();
                    let is_last = !self.fan(number).flatten().all(|it| is_kept(&it));
                    let on_rim = vertex.walls != 0 || vertex.is_sharp() || is_last;
                    mesh.add_vertex(vertex.at, normal, vertex.at.truncate(), on_rim)
                })
            });
            mesh.triangles.push(corners);
        }
        if !self.is_sheet {
            self.add_caps(draft, capped, &mut mesh);
        }
        mesh
    }

    fn add_caps(&self, draft: &Draft, capped: u8, mesh: &mut SampledMesh) {
        let triangles = self.triangles.iter().filter(|&it| *it != GONE);
        let borders =
            triangles.flat_map(|it| sides(it)).map(|[a, b]| ([b, a], self.walls_of([a, b])));
        let borders: Vec<_> = borders.filter(|it| it.1 != 0).collect();
        let mut places: Vec<Vec3> = self.vertices.iter().map(|vertex| vertex.at).collect();
        let walls = (0..3).flat_map(|axis| [(axis, false), (axis, true)]);
        for (axis, is_high) in walls.filter(|&(axis, is_high)| capped & wall(axis, is_high) != 0) {
            let (own, mut numbers) = (wall(axis, is_high), FxHashMap::default());
            let mut edges: Vec<_> =
                borders.iter().filter(|it| it.1 & own != 0).map(|it| it.0).collect();
            let on_side = |other: u8| {
                let all = (0..).zip(&self.vertices).filter(|it| it.1.walls == own | other);
                all.map(|(number, vertex)| (vertex.at, number)).collect()
            };
            let first = places.len();
            let corner = |at: Vec3| {
                places.extend(Some(at).filter(|at| !places[first..].contains(at)));
                (first + places[first..].iter().take_while(|&&it| it != at).count()) as u32
            };
            let axes = if is_high { [1, 2] } else { [2, 1] }.map(|ahead| (axis + ahead) % 3);
            edges.extend(sides_inside(draft, axes, usize::from(is_high) << axis, corner, on_side));
            let normal = Vec3::AXES[axis] * if is_high { 1.0 } else { -1.0 };
            let mut triangles = Vec::new();
            fill(&places, &rings(&places, edges, normal), normal, &mut triangles);
            for triangle in triangles {
                let corners = triangle.map(|number| {
                    let at = places[number as usize];
                    *numbers
                        .entry(number)
                        .or_insert_with(|| mesh.add_vertex(at, normal, at.truncate(), true))
                });
                mesh.triangles.push(corners);
            }
        }
    }
}
