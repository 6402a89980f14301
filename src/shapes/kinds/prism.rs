//! `prism`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::base::triangles::polygon::{sides, turn_over};
use crate::model::{Course, Hint};
use crate::scene::kind::Prism;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::face::FlatFace;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Prism {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let (base, along) =
            (bounds::of_points(&self.base, transform), transform.transform_vector3(self.along));
        base.including(base.min + along).including(base.max + along)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { ref base, along } = *self;
        let face = FlatFace::new(base)?.facing(along);
        builder.label(|| (face.center() + along / 2.0, Hint::Center));
        let up = face.positions.len() as u32;
        let top: Vec<Vec3> = face.positions.iter().map(|&corner| corner + along).collect();
        let mut triangles = face.triangles.clone();
        turn_over(&mut triangles);
        triangles.extend(face.triangles.iter().map(|triangle| triangle.map(|corner| corner + up)));
        for ring in &face.rings {
            triangles.extend(sides(ring).flat_map(|[a, b]| [[a, b, b + up], [a, b + up, a + up]]));
            builder.ring(&face.positions, ring);
            builder.ring(&top, ring);
            for corner in face.true_corners(ring) {
                builder.wire(vec![corner, corner + along], Course::Straight);
            }
        }
        builder.flat_body([face.positions, top].concat(), triangles, true);
        Ok(())
    }
}
