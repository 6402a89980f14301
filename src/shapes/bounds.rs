//! Boxes round shapes, found without tessellating them.

use super::drawable;
use crate::base::geometry::{Affine, Bounds, Vec3, basis_around};
use crate::scene::{Cut, Node, Operation};

/// A box round the shapes in the coordinates of the data, found without fine sampling. It leaves out
/// axes that size themselves from the content.
pub fn rough_bounds(nodes: &[Node]) -> Bounds {
    nodes.iter().map(of_node).fold(Bounds::EMPTY, Bounds::union)
}

fn of_node(node: &Node) -> Bounds {
    match node {
        Node::Shape(shape) => drawable(&shape.kind).bounds(&shape.transform),
        Node::Cut(cut) => kept(rough_bounds(&cut.children), cut),
        Node::Boolean(boolean) => {
            let mut each = boolean.children.iter().map(of_node);
            match boolean.operation {
                Operation::Union => each.reduce(Bounds::union),
                Operation::Difference => each.next(),
                Operation::Intersection => each.reduce(Bounds::intersection),
            }
            .unwrap_or(Bounds::EMPTY)
        }
    }
}

/// The box round what a cut leaves of a box.
fn kept(bounds: Bounds, cut: &Cut) -> Bounds {
    if bounds.is_empty() {
        return bounds;
    }
    let corners = bounds.corners();
    let heights = corners.map(|corner| (corner - cut.point).dot(cut.normal));
    let reaches = (0..8).filter(|&from| heights[from] <= 0.0).flat_map(|from| {
        [from, from ^ 1, from ^ 2, from ^ 4].map(|to| match heights[to] > 0.0 {
            true => corners[from].lerp(corners[to], heights[from] / (heights[from] - heights[to])),
            false => corners[to],
        })
    });
    Bounds::of(reaches)
}

pub fn of_points(points: &[Vec3], transform: &Affine) -> Bounds {
    Bounds::of(points.iter().map(|&at| transform.transform_point3(at)))
}

pub fn of_circle(center: Vec3, normal: Vec3, radius: f64, transform: &Affine) -> Bounds {
    let (u, v) = basis_around(normal);
    padded(of_points(&[center], transform), transform, &[u * radius, v * radius])
}

/// Grows a box by a ball that has this radius before the transform.
pub fn thickened(core: Bounds, radius: f64, transform: &Affine) -> Bounds {
    padded(core, transform, &Vec3::AXES.map(|axis| axis * radius))
}

/// Grows a box by the ellipse or ellipsoid that has these semi-axes before the transform.
fn padded(core: Bounds, transform: &Affine, semi_axes: &[Vec3]) -> Bounds {
    let turned = semi_axes.iter().map(|&axis| transform.transform_vector3(axis));
    let reach = turned.map(|axis| axis * axis).sum::<Vec3>().map(f64::sqrt);
    Bounds { min: core.min - reach, max: core.max + reach }
}
