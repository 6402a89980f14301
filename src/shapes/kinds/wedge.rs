//! The two flat faces that close a `revolve` of less than a whole turn.

use crate::base::geometry::{Vec2, Vec3, sin_cos};
use crate::base::triangles::polygon::{fill, turn_over};
use crate::shapes::sampling::mesh::SampledMesh;

/// `outline` is the solid's section as (radius, height), rising from the axis and back to it. The
/// axis is z, and the solid runs from +x through `angle`.
pub fn add_cut_faces(outline: &[Vec2], angle: f64, mesh: &mut SampledMesh) {
    for (turn, outward) in [(0.0, -1.0), (angle, 1.0)] {
        let (sin, cos) = sin_cos(turn);
        let (spoke, first) = (Vec2::new(cos, sin), mesh.positions.len() as u32);
        let (normal, mut triangles) = (spoke.perp().extend(0.0), Vec::new());
        for strip in strips(outline) {
            // As the curved surface's are worked out, so that the two meet bit for bit.
            let place = |at: &Vec2| (spoke * at.x + 0.0).extend(at.y);
            let add = |at: Vec3| mesh.add_vertex(at, normal * outward, Vec2::NAN, true);
            let ring: Vec<u32> = strip.iter().map(place).map(add).collect();
            fill(&mesh.positions, &[ring], -normal, &mut triangles);
        }
        if outward > 0.0 {
            turn_over(&mut triangles);
        }
        mesh.triangles.extend(triangles);
        mesh.caps.push(first..mesh.positions.len() as u32);
    }
}

/// The section in level strips, so that colours that follow the height are true across it. Each
/// has a corner where a narrower one ends on it.
fn strips(outline: &[Vec2]) -> impl Iterator<Item = Vec<Vec2>> {
    (1..outline.len()).filter_map(move |at| {
        let (low, high) = (outline[at - 1], outline[at]);
        let step = |end: Vec2, next: Option<&Vec2>| {
            next.copied().filter(|next| next.y == end.y && next.x < end.x)
        };
        let mut strip = vec![low.with_x(0.0)];
        strip.extend(step(low, outline[..at - 1].last()));
        strip.extend([low, high]);
        strip.extend(step(high, outline.get(at + 1)));
        strip.push(high.with_x(0.0));
        strip.dedup();
        (low.y < high.y && strip.len() > 2).then_some(strip)
    })
}
