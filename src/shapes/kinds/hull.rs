//! `hull`: the convex hull of some points.

use manifold_rust::linalg;
use manifold_rust::quickhull::convex_hull;

use super::polygon::add_polygon;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3, basis_around, convex};
use crate::base::limits::HULL_POINTS;
use crate::base::triangles::chain;
use crate::base::triangles::edges::{Edges, ends};
use crate::base::triangles::polygon::{area_vector, fill, rings};
use crate::model::{Course, Hint};
use crate::scene::kind::Hull;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::face::{is_flat, span};
use crate::shapes::{Drawable, Traits, bounds};

/// The cosine of half a degree. Facets this near to parallel are one face, so that a dodecahedron
/// typed to a few decimals has pentagons.
const SAME_FACE: f64 = 0.999_962;
/// A facet smaller than this share of its neighbour has no direction worth the name.
const SPECK: f64 = 1e-9;

impl Drawable for Hull {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&self.points, transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let points = &self.points;
        if points.len() > HULL_POINTS {
            return Err(Fault::new(format!("this hull is past the limit of {HULL_POINTS} points")));
        }
        let plane = span(points)?;
        if is_flat(points, plane) {
            let (u, v) = basis_around(plane.0);
            let in_plane =
                |point: Vec3| Vec2::new((point - points[0]).dot(u), (point - points[0]).dot(v));
            return add_polygon(builder, &convex::hull(points.clone(), in_plane));
        }
        // The library's tolerances suit a hull about a unit across, near the origin.
        let bounds = Bounds::of(points.iter().copied());
        let (center, size) = (bounds.center(), bounds.size());
        let scaled = points.iter().map(|&point| (point - center) / size);
        let solid =
            convex_hull(&scaled.map(|p| linalg::Vec3::new(p.x, p.y, p.z)).collect::<Vec<_>>());
        let positions: Vec<Vec3> =
            solid.vert_pos.iter().map(|p| Vec3::new(p.x, p.y, p.z) * size + center).collect();
        let halves = solid.halfedge.as_chunks::<3>().0.iter();
        let facets: Vec<[u32; 3]> =
            halves.map(|t| [0, 1, 2].map(|c| t[c].start_vert as u32)).collect();
        let (mut triangles, mut strokes) = (Vec::new(), Vec::new());
        for (normal, border) in faces(&positions, &facets) {
            strokes.extend(&border);
            fill(&positions, &rings(&positions, border, normal), normal, &mut triangles);
        }
        chain(strokes, &positions)
            .into_iter()
            .for_each(|edge| builder.wire(edge, Course::Straight));
        builder.label(|| (positions.iter().sum::<Vec3>() / positions.len() as f64, Hint::Center));
        builder.flat_body(positions, triangles, true);
        Ok(())
    }
}

/// The normal and the border of each face, grown from its largest facet.
fn faces(positions: &[Vec3], facets: &[[u32; 3]]) -> Vec<(Vec3, Vec<[u32; 2]>)> {
    let edges = Edges::of(facets, positions.len());
    let areas: Vec<Vec3> = facets.iter().map(|&facet| area_vector(positions, facet)).collect();
    let mut seeds: Vec<usize> = (0..facets.len()).collect();
    seeds.sort_by(|&a, &b| areas[b].length_squared().total_cmp(&areas[a].length_squared()));
    let mut owners = vec![None; facets.len()];
    let mut faces = Vec::new();
    for seed in seeds {
        if owners[seed].is_some() {
            continue;
        }
        owners[seed] = Some(seed);
        let (normal, speck) = (areas[seed].normalize_or(Vec3::Z), areas[seed].length() * SPECK);
        let (mut waiting, mut border) = (vec![seed], Vec::new());
        while let Some(facet) = waiting.pop() {
            for half in 3 * facet..3 * facet + 3 {
                let next = edges.next_around(half) / 3;
                let level = areas[next].dot(normal) + speck >= SAME_FACE * areas[next].length();
                if owners[next].is_none() && level {
                    owners[next] = Some(seed);
                    waiting.push(next);
                } else if owners[next] != Some(seed) {
                    border.push(ends(facets, half));
                }
            }
        }
        faces.push((normal, border));
    }
    faces
}
