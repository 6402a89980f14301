//! `polygon` and `plane`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3, basis_around};
use crate::model::{Course, Hint};
use crate::scene::kind::{Plane, Polygon};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::face::FlatFace;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Polygon {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&self.points, transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        add_polygon(builder, &self.points)
    }
}

impl Drawable for Plane {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&corners(self), transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        add_polygon(builder, &corners(self))
    }
}

pub fn corners(&Plane { center, normal, size }: &Plane) -> [Vec3; 4] {
    let (u, v) = basis_around(normal);
    [-u - v, u - v, u + v, v - u].map(|corner| center + corner * (size / 2.0))
}

pub fn add_polygon(builder: &mut ShapeBuilder, points: &[Vec3]) -> Result<(), Fault> {
    let face = FlatFace::new(points)?;
    builder.label(|| (face.center(), Hint::Center));
    if face.crossed {
        let mut outline = [points, &points[..1]].concat();
        outline.dedup();
        builder.wire(outline, Course::Straight);
    } else {
        face.rings.iter().for_each(|ring| builder.ring(&face.positions, ring));
    }
    builder.flat_body(face.positions, face.triangles, false);
    Ok(())
}
