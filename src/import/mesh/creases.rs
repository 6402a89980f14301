//! Decides where a mesh is sharp.

use std::borrow::Cow;
use std::f64::consts::PI;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::mend::Triangles;
use crate::base::geometry::{Vec3, sin_cos};

/// Above the 30° between the sides of a coarse cylinder, and below the 45° of a chamfer.
pub const DEFAULT_CREASE_DEGREES: f64 = 35.0;
/// Faces that meet at exactly the stated angle are smooth, however the file rounded them.
const ROUNDING: f64 = 1e-4;
/// A true crease bends this many times more than the smooth edges that touch it.
const STANDS_OUT: f64 = 5.0;
/// Where a crease has been unpicked, the rest of it goes too for as long as it bends less than this.
const MARGINAL_DEGREES: f64 = 42.0;

/// Whether each half-edge is a crease, a border or a meeting of more than two triangles.
/// `units` holds each triangle's normal.
pub fn find(mesh: &Triangles, units: &[Vec3], angle: Option<f64>) -> Vec<bool> {
    let least =
        sin_cos((angle.unwrap_or(DEFAULT_CREASE_DEGREES.to_radians()) + ROUNDING).min(PI)).1;
    let normals = polygon_normals(mesh, units);
    let cosine = |half: usize| {
        let twin = mesh.edges.twin(half)?;
        // Across the seam of a one-sided surface, the windings disagree.
        let side = if mesh.ends(half)[0] == mesh.ends(twin)[0] { -1.0 } else { 1.0 };
        Some((normals[half / 3].dot(normals[twin / 3]) * side).clamp(-1.0, 1.0))
    };
    let is_sharp = |half: usize| cosine(half).is_none_or(|cosine| cosine < least);
    let sides = |at: usize| [is_sharp(3 * at), is_sharp(3 * at + 1), is_sharp(3 * at + 2)];
    let mut sharp = mesh.each_triangle(sides).into_flattened();
    if angle.is_none() {
        drop_strays(mesh, cosine, &mut sharp);
    }
    sharp
}

/// Each triangle takes its whole polygon's normal, so that a warped one has no crease across it.
fn polygon_normals<'a>(mesh: &Triangles, units: &'a [Vec3]) -> Cow<'a, [Vec3]> {
    if mesh.polygons.array_windows().all(|[a, b]| a < b) {
        return Cow::Borrowed(units);
    }
    let mut sums =
        vec![Vec3::ZERO; mesh.polygons.iter().max().map_or(0, |&last| last as usize + 1)];
    for (triangle, &polygon) in mesh.polygons.iter().enumerate() {
        sums[polygon as usize] += mesh.area_vector(triangle);
    }
    mesh.polygons.iter().map(|&polygon| sums[polygon as usize].normalize_or_zero()).collect()
}

/// The creases at a vertex, and the cosine of the most that its other edges bend.
struct Junction {
    creases: SmallVec<[usize; 2]>,
    smooth: f64,
    is_unpicked: bool,
}

/// A coarse model of a smooth thing passes the crease angle here and there. Such creases have loose
/// ends and bend little more than their surroundings, so they are unpicked from those ends.
fn drop_strays(mesh: &Triangles, cosine: impl Fn(usize) -> Option<f64>, sharp: &mut [bool]) {
    let once = |&half: &usize| half <= mesh.edges.next_around(half);
    let mut junctions = FxHashMap::default();
    for half in mesh.halves().filter(|&half| sharp[half]).filter(once) {
        for vertex in mesh.ends(half) {
            let junction = junctions.entry(vertex).or_insert(Junction {
                creases: SmallVec::new(),
                smooth: 1.0,
                is_unpicked: false,
            });
            junction.creases.push(half);
        }
    }
    let loose = junctions.iter().filter(|(_, junction)| junction.creases.len() == 1);
    let mut loose: Vec<u32> = loose.map(|(&vertex, _)| vertex).collect();
    if loose.is_empty() {
        return;
    }
    for half in mesh.halves().filter(|&half| !sharp[half]) {
        if let Some(junction) = junctions.get_mut(&mesh.ends(half)[0]) {
            junction.smooth = junction.smooth.min(cosine(half).unwrap_or(1.0));
        }
    }
    // The order of unpicking does not change what is left.
    while let Some(vertex) = loose.pop() {
        let [half] = junctions[&vertex].creases[..] else { continue };
        let ends = mesh.ends(half);
        let around = ends.map(|end| libm::acos(junctions[&end].smooth)).iter().sum::<f64>() / 2.0;
        let marginal = if junctions[&vertex].is_unpicked { MARGINAL_DEGREES } else { 0.0 };
        let least = (STANDS_OUT * around).max(marginal.to_radians());
        if cosine(half).is_some_and(|cosine| libm::acos(cosine) < least) {
            (sharp[half], sharp[mesh.edges.next_around(half)]) = (false, false);
            for end in ends {
                junctions.entry(end).and_modify(|junction| {
                    junction.creases.retain(|c| *c != half);
                    junction.is_unpicked = true;
                });
            }
            loose.extend(ends);
        }
    }
}
