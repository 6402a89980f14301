//! The contours of the opaque faces: edges that have no face on their other side on screen, as at a
//! border or a fold. Only across those does the number of faces over a point change.

use super::{Face, Role, Sheet};
use crate::base::geometry::{Vec2, convex};
use crate::base::hash::scrambled;
use crate::model::Patch;
use crate::visibility::screen::Screen;

pub type Edge = [Vec2; 2];

/// Adds every contour of the opaque ones among the faces of a patch, and a few other edges, but none
/// with an end that is out of view.
pub fn add_contours(
    faces: &[Face],
    sheets: &[Sheet],
    patch: &Patch,
    screen: &Screen,
    edges: &mut Vec<Edge>,
) {
    // An edge adds to the balance of a vertex going out, and takes the same from it coming back, so
    // that is zero where faces close round the vertex.
    let mut balances = vec![0_u64; patch.positions.len()];
    let opaque = || faces.iter().filter(|face| sheets[face.sheet as usize].role == Role::Opaque);
    for Face { fan, .. } in opaque() {
        for &triangle in fan.triangles(patch) {
            let [a, b, c] = triangle.map(|vertex| scrambled(vertex.into()));
            let turns =
                if fan.faces_viewer { [(b, c), (c, a), (a, b)] } else { [(c, b), (a, c), (b, a)] };
            for (vertex, (next, previous)) in triangle.into_iter().zip(turns) {
                let balance = &mut balances[vertex as usize];
                *balance = balance.wrapping_add(next).wrapping_sub(previous);
            }
        }
    }
    let is_open = |vertex: u32| balances[vertex as usize] != 0;
    let place = |vertex: u32| Some(screen.place(patch.positions[vertex as usize], 0.0)?.truncate());
    for triangle in opaque().flat_map(|face| face.fan.triangles(patch)) {
        for (from, to) in convex::edges(triangle).filter(|&(from, to)| is_open(from) && is_open(to))
        {
            edges.extend(place(from).zip(place(to)).map(Edge::from));
        }
    }
}
