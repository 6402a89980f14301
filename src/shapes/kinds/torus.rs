//! `torus`.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3, sin_cos};
use crate::model::{FACET_TOLERANCE, Hint, PartId, Patch, RULED_TOLERANCE};
use crate::scene::kind::Torus;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::lathe::{Lathe, ProfilePoint, chords};
use crate::shapes::true_surfaces::Profile;
use crate::shapes::{Drawable, Traits, bounds};

/// More facets round a doubly curved solid than this would cost more than they could show.
const MOST_FACETS_ROUND: usize = 384;
/// In a boolean, how many pixels inside a doubly curved surface its vertices lie. The facets of a
/// cylinder or cone that it touches from within then stay outside it, and leave no slivers.
const SUNK: f64 = 1.5 * RULED_TOLERANCE;

impl Drawable for Torus {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let core = bounds::of_circle(self.center, self.normal, self.major, transform);
        bounds::thickened(core, self.minor, transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::ROUND
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let planes = [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)];
        let pixels_per_unit =
            planes.map(|plane| builder.pixels_per_unit(plane)).into_iter().fold(0.0, f64::max);
        let (sunk, pixels_per_unit) = match builder.is_in_boolean() {
            true => (SUNK, pixels_per_unit),
            false => (0.0, pixels_per_unit / builder.context.coarseness),
        };
        let patch = facets(self, builder.part(), pixels_per_unit, sunk, &builder.to_world);
        builder.body(vec![patch], true);
        builder.label(|| (self.center, Hint::Center));
        Ok(())
    }
}

/// A torus whose major radius is zero is a sphere. The facets are in its own coordinates, and their
/// true surface is where `to_world` will take them.
pub fn facets(
    torus: &Torus,
    part: PartId,
    pixels_per_unit: f64,
    sunk: f64,
    to_world: &Affine,
) -> Patch {
    // The errors of a facet's two directions add up.
    let count =
        |radius: f64| chords(radius * pixels_per_unit, FACET_TOLERANCE / 2.0, MOST_FACETS_ROUND);
    let minor = torus.minor - (sunk / pixels_per_unit).min(torus.minor / 8.0);
    // Without a hole, only the part of the circle on this side of the axis is swept.
    let reach = match torus.major {
        0.0 => FRAC_PI_2,
        major => libm::acos((-major / minor).max(-1.0)),
    };
    let rows = ((count(torus.minor) as f64 * reach / PI).ceil() as usize).next_multiple_of(2);
    let columns = count(torus.major + torus.minor);
    let point = |row: usize| {
        let (sin, cos) = sin_cos(reach * (2.0 * row as f64 / rows as f64 - 1.0));
        let on_axis = torus.major <= minor && row.is_multiple_of(rows);
        let out = if on_axis { 0.0 } else { torus.major + minor * cos };
        ProfilePoint { at: Vec2::new(out, minor * sin), normal: Vec2::new(cos, sin) }
    };
    let profile: Vec<ProfilePoint> = (0..=rows).map(point).collect();
    let lathe = Lathe::new(torus.center, torus.normal, columns);
    let circle = Profile::Circle { center: Vec2::X * torus.major, radius: torus.minor };
    Patch { surface: lathe.surface(circle, to_world), ..lathe.turn(part, &profile) }
}
