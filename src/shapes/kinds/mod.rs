//! A file or folder for each kind of shape.

mod angle;
mod arc;
mod axes;
mod brace;
mod circle;
mod compound;
mod cone;
mod cuboid;
mod curve;
mod dimension;
mod field;
mod grid;
mod hull;
mod implicit;
mod inscription;
mod line;
mod mesh;
mod point;
mod polygon;
mod prism;
mod pyramid;
mod revolve;
mod route;
mod smooth_polygon;
mod sphere;
mod spring;
mod surface;
mod swept;
mod torus;
mod tube;
mod wedge;

pub use arc::arc_path;
pub use dimension::tidy as length_text;
pub use implicit::solve_equations;
pub use inscription::set_inscriptions;
pub use polygon::corners as plane_corners;
pub use sphere::faceted;

use super::Drawable;
use crate::base::Fault;
use crate::scene::Kind;

pub fn drawable(kind: &Kind) -> &dyn Drawable {
    match kind {
        Kind::Point(shape) => shape,
        Kind::Label(shape) => shape,
        Kind::Line(shape) => &**shape,
        Kind::Circle(shape) => &**shape,
        Kind::Arc(shape) => &**shape,
        Kind::Curve(shape) => &**shape,
        Kind::Grid(shape) => &**shape,
        Kind::Axes(shape) => &**shape,
        Kind::Angle(shape) => &**shape,
        Kind::Dimension(shape) => &**shape,
        Kind::Brace(shape) => shape,
        Kind::Spring(shape) => &**shape,
        Kind::Field(shape) => &**shape,
        Kind::Inscription(shape) => &**shape,
        Kind::Polygon(shape) => shape,
        Kind::SmoothPolygon(shape) => shape,
        Kind::Plane(shape) => shape,
        Kind::Cuboid(shape) => shape,
        Kind::Prism(shape) => shape,
        Kind::Pyramid(shape) => shape,
        Kind::Hull(shape) => shape,
        Kind::Sphere(shape) => shape,
        Kind::Cone(shape) => shape,
        Kind::Torus(shape) => shape,
        Kind::Surface(shape) => &**shape,
        Kind::Contour(shape) => &**shape,
        Kind::Revolve(shape) => &**shape,
        Kind::Implicit(shape) => &**shape,
        Kind::Swept(shape) => &**shape,
        Kind::Mesh(shape) => shape,
    }
}

/// For a line whose ends differ as written, but not once they are placed.
fn no_length(subject: &str) -> Fault {
    Fault::new(format!("{subject} has no length"))
        .hint("it is too small for its distance from the origin")
}
