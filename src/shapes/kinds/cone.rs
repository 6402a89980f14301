//! `cylinder` and `cone`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2};
use crate::base::triangles::polygon::turn_over;
use crate::model::{Hint, Patch};
use crate::scene::kind::Cone;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::lathe::{Lathe, ProfilePoint};
use crate::shapes::true_surfaces::Profile;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Cone {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let end =
            |center, radius| bounds::of_circle(center, self.top - self.base, radius, transform);
        end(self.base, self.base_radius).union(end(self.top, self.top_radius))
    }

    fn traits(&self) -> Traits<'_> {
        Traits::ROUND
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let (base, top, radii) = (self.base, self.top, [self.base_radius, self.top_radius]);
        let lathe = Lathe::for_ruled(builder, base, top - base, radii[0].max(radii[1]));
        let ends = [Vec2::new(radii[0], 0.0), Vec2::new(radii[1], base.distance(top))];
        let normal = (ends[0] - ends[1]).perp().normalize();
        let side = lathe.turn(builder.part(), &ends.map(|at| ProfilePoint { at, normal }));
        let mut patches =
            vec![Patch { surface: lathe.surface(Profile::Line(ends), &builder.to_world), ..side }];
        for end in ends.into_iter().filter(|end| end.x > 0.0) {
            let mut lid = lathe.disc(builder, end);
            if end.y == 0.0 {
                turn_over(&mut lid.triangles);
            }
            patches.push(lid);
        }
        builder.body(patches, true);
        let balance = (radii[0] + 2.0 * radii[1]) / (3.0 * (radii[0] + radii[1]));
        builder.label(|| (base.lerp(top, balance), Hint::Center));
        Ok(())
    }
}
