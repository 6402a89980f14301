//! Sends each kind of shape to the code that makes it.

use super::builder::Builder;
use super::site::Site;
use super::{hull, imported, lines, polyhedra, round};
use crate::base::Fault;
use crate::scene::{Kind, Shape};
use crate::{annotation, plot};

pub fn add(shape: &Shape, builder: &mut Builder) -> Result<(), Fault> {
    let mark = builder.mark();
    match shape.kind {
        Kind::Axes(_) => {}
        Kind::Curve(_) | Kind::Surface(_) | Kind::Revolve(_) | Kind::Grid { .. } => {
            plot::add_shape(shape, builder.context, &mut builder.model)?;
        }
        Kind::Angle { .. } | Kind::Dimension { .. } => {
            annotation::add_shape(shape, builder.context, &mut builder.model)?;
        }
        _ => return add_own(&shape.kind, &mut Site::new(shape, has_faces(&shape.kind), builder)),
    }
    builder.count_since(mark)
}

fn has_faces(kind: &Kind) -> bool {
    match kind {
        Kind::Point(_) | Kind::Label(_) | Kind::Line { .. } | Kind::Arc { .. } => false,
        Kind::Circle { disc, .. } => *disc,
        _ => true,
    }
}

fn add_own(kind: &Kind, site: &mut Site) -> Result<(), Fault> {
    match *kind {
        Kind::Point(position) => lines::point(site, position, true),
        Kind::Label(position) => lines::point(site, position, false),
        Kind::Line { ref points, closed, heads } => lines::line(site, points, closed, heads),
        Kind::Circle { center, radius, normal, disc: false } => {
            lines::circle(site, center, radius, normal)
        }
        Kind::Circle { center, radius, normal, disc: true } => {
            round::disc(site, center, radius, normal)
        }
        Kind::Arc { center, start, toward, normal, heads } => {
            lines::arc(site, &lines::Sweep::new(center, start, toward, normal)?, heads)
        }
        Kind::Polygon(ref points) => polyhedra::polygon(site, points),
        Kind::Plane { center, normal, size } => {
            polyhedra::polygon(site, &polyhedra::square(center, normal, size))
        }
        Kind::Box(a, b) => polyhedra::cuboid(site, a, b),
        Kind::Prism { ref base, along } => polyhedra::prism(site, base, along),
        Kind::Pyramid { ref base, apex } => polyhedra::pyramid(site, base, apex),
        Kind::Hull(ref points) => hull::hull(site, points),
        Kind::Sphere { center, radius } => round::sphere(site, center, radius),
        Kind::Cone { base, top, base_radius, top_radius } => {
            round::cone(site, [base, top], [base_radius, top_radius])
        }
        Kind::Torus { center, major, minor, normal } => {
            round::torus(site, center, normal, major, minor)
        }
        Kind::Mesh { ref mesh, crease, all_edges } => imported::mesh(site, mesh, crease, all_edges),
        _ => unreachable!("other modules add these"),
    }
}
