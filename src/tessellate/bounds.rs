//! Boxes round shapes, found without tessellating them.

use super::lines::Sweep;
use super::polyhedra::square;
use crate::base::geometry::{Affine, Bounds, Vec3, basis_around};
use crate::plot;
use crate::scene::{Axes, Cut, Kind, Node, Operation, Shape};

/// A box round the shapes before the plot's stretch, found without fine sampling. It leaves out
/// axes that size themselves from the content.
pub fn rough_bounds(nodes: &[Node]) -> Bounds {
    nodes.iter().map(of_node).fold(Bounds::EMPTY, Bounds::union)
}

fn of_node(node: &Node) -> Bounds {
    match node {
        Node::Shape(shape) => of_shape(shape),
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

pub fn of_shape(shape: &Shape) -> Bounds {
    let transform = &shape.transform;
    let of = |points: &[Vec3]| Bounds::of(points.iter().map(|&at| transform.transform_point3(at)));
    let circle = |center: Vec3, normal: Vec3, radius: f64| {
        let (u, v) = basis_around(normal);
        padded(of(&[center]), transform, &[u * radius, v * radius])
    };
    let balled =
        |core: Bounds, radius: f64| padded(core, transform, &Vec3::AXES.map(|a| a * radius));
    match shape.kind {
        Kind::Point(position) | Kind::Label(position) => of(&[position]),
        Kind::Line { ref points, .. } | Kind::Polygon(ref points) | Kind::Hull(ref points) => {
            of(points)
        }
        Kind::Circle { center, radius, normal, .. } => circle(center, normal, radius),
        Kind::Arc { center, start, toward, normal, .. } => {
            Sweep::new(center, start, toward, normal)
                .map_or(of(&[start]), |sweep| of(&sweep.points(24).collect::<Vec<_>>()))
        }
        Kind::Curve(_) | Kind::Surface(_) | Kind::Revolve(_) | Kind::Grid { .. } => {
            plot::rough_bounds(shape).transformed(transform)
        }
        Kind::Axes(ref axes) => of(&stated_ends(axes)),
        Kind::Angle { from, vertex, to, radius, .. } => {
            let reach =
                |end: Vec3| vertex + (end - vertex).normalize_or_zero() * radius.unwrap_or(0.0);
            of(&[vertex, reach(from), reach(to)])
        }
        Kind::Dimension { from, to, offset } => {
            let offset = offset.unwrap_or_default();
            of(&[from, to, from + offset, to + offset])
        }
        Kind::Plane { center, normal, size } => of(&square(center, normal, size)),
        Kind::Box(a, b) => Bounds::of([a, b]).transformed(transform),
        Kind::Prism { ref base, along } => {
            let (base, along) = (of(base), transform.transform_vector3(along));
            base.including(base.min + along).including(base.max + along)
        }
        Kind::Pyramid { ref base, apex } => of(base).union(of(&[apex])),
        Kind::Sphere { center, radius } => balled(of(&[center]), radius),

        Kind::Cone { base, top, base_radius, top_radius } => {
            circle(base, top - base, base_radius).union(circle(top, top - base, top_radius))
        }
        Kind::Torus { center, major, minor, normal } => {
            balled(circle(center, normal, major), minor)
        }
        Kind::Mesh { ref mesh, .. } => of(mesh.positions()),
    }
}

/// Grows a box by the ellipse or ellipsoid that has these semi-axes before the transform.
fn padded(core: Bounds, transform: &Affine, semi_axes: &[Vec3]) -> Bounds {
    let turned = semi_axes.iter().map(|&axis| transform.transform_vector3(axis));
    let reach = turned.map(|axis| axis * axis).sum::<Vec3>().map(f64::sqrt);
    Bounds { min: core.min - reach, max: core.max + reach }
}

/// The points that axes are sure to reach, whatever the content.
fn stated_ends(axes: &Axes) -> Vec<Vec3> {
    if axes.boxed {
        let [Some(x), Some(y), Some(z)] = axes.ranges else { return Vec::new() };
        let ends = [Vec3::new(x.start, y.start, z.start), Vec3::new(x.end, y.end, z.end)];
        return Bounds::of(ends).corners().to_vec();
    }
    let spans = axes.ranges.iter().zip(Vec3::AXES).filter_map(|(range, axis)| {
        let ends = range.map(|range| [range.start, range.end]).or(axes.length.map(|to| [0.0, to]));
        Some(ends?.map(|end| axis * end))
    });
    spans.flatten().collect()
}
