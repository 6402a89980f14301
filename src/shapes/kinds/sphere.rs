//! `sphere`. One that stays round is a [`Ball`], which needs no facets.

use std::sync::Arc;

use super::torus;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::model::{Ball, Body, Hint, Model};
use crate::scene::Shade;
use crate::scene::kind::{Sphere, Torus};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::lathe::{MOST_RULINGS, chords};
use crate::shapes::true_surfaces::{Profile, Turned};
use crate::shapes::{Drawable, Traits, bounds};
use crate::view::Projection;

/// A ball has no facets, so it counts as the chords of its outline, drawn to this many pixels.
const OUTLINE_TOLERANCE: f64 = 0.1;
/// A transform that is this near to keeping angles does, but for rounding.
const ROUND: f64 = 1e-9;
/// A ball's outline is an ellipse only while it is clear of the eye, by this many radii to be safe.
const EYE_CLEARANCE: f64 = 1.2;

impl Drawable for Sphere {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::thickened(bounds::of_points(&[self.center], transform), self.radius, transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::ROUND
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { center, radius } = *self;
        let linear = builder.to_world.matrix3;
        let (camera, map) = (&builder.context.projection.camera, &builder.context.plot.map);
        let seen = (0..if camera.is_flat { 2 } else { 3 }).map(|axis| linear.col(axis));
        let squared_scale = match map.rounds_spheres {
            true => seen.map(Vec3::length_squared).fold(0.0, f64::max),
            false => linear.x_axis.length_squared(),
        };
        let distortion = linear.transpose() * linear / squared_scale;
        let ball = Ball {
            part: builder.part(),
            center: builder.place(center),
            radius: radius * squared_scale.sqrt(),
        };
        let is_ball = (map.rounds_spheres || distortion.abs_diff_eq(glam::DMat3::IDENTITY, ROUND))
            && camera.remoteness(ball.center + camera.back * ball.radius * EYE_CLEARANCE) > 0.0
            && builder.shape.style.shade != Some(Shade::Flat);
        // In a boolean, facets that turn with the sphere stay in step with its neighbours'.
        if builder.is_in_boolean() || !is_ball {
            return Torus { center, major: 0.0, minor: radius, normal: Vec3::Z }.build(builder);
        }
        let pixels = radius * builder.pixels_per_unit((Vec3::X, Vec3::Y));
        builder.world.count(chords(pixels, OUTLINE_TOLERANCE, MOST_RULINGS))?;
        builder.label(|| (center, Hint::Center));
        builder.world.add_ball(ball);
        Ok(())
    }
}

/// A ball as facets, with its parallels round `axis`, or else round its own.
pub fn faceted(ball: &Ball, axis: Option<Vec3>, model: &Model, projection: &Projection) -> Body {
    let own = model.part(ball.part).axes.as_deref();
    let axis = axis.or(own.map(|axes| axes.z_axis)).unwrap_or(Vec3::Z);
    let pixel = projection.finest_pixel_size(&Bounds::of([ball.center]).grown(ball.radius));
    let sphere = Torus { center: ball.center, major: 0.0, minor: ball.radius, normal: axis };
    let mut patch = torus::facets(&sphere, ball.part, 1.0 / pixel, 0.0, &Affine::IDENTITY);
    if let Some(axes) = own {
        // Engraved strokes follow the true surface, so that must turn with the shape.
        let z = axis.normalize();
        let x = axes.x_axis.reject_from(z).normalize_or(axes.y_axis);
        let circle = Profile::Circle { center: Vec2::ZERO, radius: ball.radius };
        let to_world = Affine::from_cols(x, z.cross(x), z, ball.center);
        patch.surface = Some(Arc::new(Turned::new(circle, to_world)));
    }
    Body { patches: vec![patch], closed: true, ..Body::default() }
}
