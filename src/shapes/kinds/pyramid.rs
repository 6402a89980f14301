//! `pyramid`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds};
use crate::base::triangles::polygon::{sides, turn_over};
use crate::model::{Course, Hint};
use crate::scene::kind::Pyramid;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::face::FlatFace;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Pyramid {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&self.base, transform).including(transform.transform_point3(self.apex))
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { ref base, apex } = *self;
        let face = FlatFace::new(base)?;
        let center = face.center();
        let mut face = face.facing(apex - center);
        builder.label(|| (center.lerp(apex, 0.25), Hint::Center));
        let tip = face.positions.len() as u32;
        turn_over(&mut face.triangles);
        for ring in &face.rings {
            face.triangles.extend(sides(ring).map(|[a, b]| [a, b, tip]));
            builder.ring(&face.positions, ring);
            for corner in face.true_corners(ring) {
                builder.wire(vec![corner, apex], Course::Straight);
            }
        }
        face.positions.push(apex);
        builder.flat_body(face.positions, face.triangles, true);
        Ok(())
    }
}
