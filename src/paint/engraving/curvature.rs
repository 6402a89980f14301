//! The direction in which a mesh bends most, smoothed until only its larger forms count.

use glam::DMat3;

use super::ruling::{Plate, weight_gradients};
use crate::base::geometry::{Vec2, Vec3};

/// Details smaller than about this many spacings do not turn the strokes.
const SMOOTHING: f64 = 6.0;
/// The most rounds of smoothing, and visits to triangles in all. A finer mesh is smoothed less far.
const MOST_ROUNDS: usize = 150;
const MOST_VISITS: usize = 6_000_000;
/// Where the surface bends alike every way, strokes go round the shape's own z axis, and where it
/// faces along that, they follow x. These are the strengths of the two, against 1 for a cylinder.
const ROUND_Z: f64 = 0.2;
const ALONG_X: f64 = 0.004;

fn outer(a: Vec3, b: Vec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// A unit vector, to either side, for each vertex of the `triangles`.
pub fn directions(plate: &Plate, triangles: &[u32], area: f64) -> Vec<Vec3> {
    let mut bends = bends(plate, triangles, area);
    let facet = area / triangles.len() as f64;
    let reach = SMOOTHING * plate.pitch();
    let rounds =
        ((reach * reach / facet) as usize).min(MOST_ROUNDS).min(MOST_VISITS / triangles.len());
    let mut valences = vec![0.0; bends.len()];
    for vertex in triangles.iter().flat_map(|&triangle| plate.vertices(triangle)) {
        valences[vertex as usize] += 3.0;
    }
    let mut sums = bends.clone();
    for _ in 0..rounds {
        sums.fill(DMat3::ZERO);
        for &triangle in triangles {
            let [a, b, c] = plate.vertices(triangle).map(|vertex| vertex as usize);
            let sum = bends[a] + bends[b] + bends[c];
            [a, b, c].into_iter().for_each(|vertex| sums[vertex] += sum);
        }
        for ((bend, sum), valence) in bends.iter_mut().zip(&sums).zip(&valences) {
            *bend = *sum * f64::max(*valence, 1.0).recip();
        }
    }
    let (x, z) = (plate.axes.x_axis, plate.axes.z_axis);
    let bias = outer(x, x) * ALONG_X - outer(z, z) * ROUND_Z;
    let normals = plate.patch.normals.iter();
    bends.iter().zip(normals).map(|(&bend, &normal)| greatest(bend + bias, normal)).collect()
}

/// For each vertex, a tensor that is greatest the way that it bends most. Its size tells how much
/// more that is than the other way, so a tight fillet counts for no more than a broad limb.
fn bends(plate: &Plate, triangles: &[u32], area: f64) -> Vec<DMat3> {
    let mut sums = vec![(DMat3::ZERO, 0.0); plate.patch.positions.len()];
    let mut convexity = 0.0;
    for &triangle in triangles {
        let corners @ [a, b, c] = plate.corners(triangle);
        let (normal, own_area) = (b - a).cross(c - a).normalize_and_length();
        let changes = plate.normals(triangle).into_iter().zip(weight_gradients(corners));
        let plane = DMat3::IDENTITY - outer(normal, normal);
        let shape = plane * changes.map(|(normal, slope)| outer(normal, slope)).sum::<DMat3>();
        let shape = (shape + shape.transpose()) * 0.5;
        let trace = shape.x_axis.x + shape.y_axis.y + shape.z_axis.z;
        let size = shape.to_cols_array().iter().map(|it| it * it).sum::<f64>().sqrt();
        let bend = (shape - plane * (trace / 2.0)) * (own_area / (size + area.sqrt().recip()));
        if bend.is_finite() {
            convexity += trace * own_area;
            for vertex in plate.vertices(triangle) {
                let (sum, weight) = &mut sums[vertex as usize];
                (*sum, *weight) = (*sum + bend, *weight + own_area);
            }
        }
    }
    // The inside of a pipe is cut round, as its outside is.
    let side = convexity.signum();
    sums.into_iter().map(|(sum, weight)| sum * (side / weight.max(f64::MIN_POSITIVE))).collect()
}

/// The direction square to a normal in which a symmetric tensor is greatest.
fn greatest(tensor: DMat3, normal: Vec3) -> Vec3 {
    let (u, v) = normal.normalize_or(Vec3::Z).any_orthonormal_pair();
    let doubled = Vec2::new(u.dot(tensor * u) - v.dot(tensor * v), 2.0 * u.dot(tensor * v));
    let halved = (doubled.normalize_or(Vec2::X) + Vec2::X).normalize_or(Vec2::Y);
    u * halved.x + v * halved.y
}
