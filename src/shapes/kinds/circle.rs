//! `circle`, which with a fill is a disc.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3, basis_around};
use crate::model::{Course, Hint};
use crate::scene::kind::Circle;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::lathe::{Lathe, chords_of_curve, spokes};
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Circle {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_circle(self.center, self.normal, self.radius, transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { center, radius, normal, disc, heads } = *self;
        if disc {
            let patch = Lathe::for_ruled(builder, center, normal, radius)
                .disc(builder, Vec2::new(radius, 0.0));
            if let Some(rim) = builder.world.model.wires.last_mut() {
                rim.heads_along = heads.places(&rim.points);
            }
            builder.body(vec![patch], false);
            builder.label(|| (center, Hint::Center));
            return Ok(());
        }
        let basis = basis_around(normal);
        let count = chords_of_curve(radius * builder.pixels_per_unit(basis));
        let mut points: Vec<Vec3> =
            spokes(basis, count).map(|spoke| center + spoke * radius).collect();
        points.push(points[0]);
        let camera = builder.context.projection.camera;
        let upper_right = builder.to_world.matrix3.transpose() * (camera.h + camera.v);
        builder.label(|| {
            let spoke = upper_right.reject_from(normal).normalize_or(basis.0);
            (center + spoke * radius, Hint::Beyond(spoke))
        });
        builder.arrow(points, Course::Curved, heads);
        Ok(())
    }
}
