//! The light on a ball, as circles cut to its visible region.

use super::bands::{Banding, Nest, Painted};
use super::region::{Region, is_visible};
use crate::base::geometry::Vec2;
use crate::base::geometry::circle::{self, Boundary};
use crate::model::{Coloring, Look};
use crate::paint::light::{HIGHLIGHT, radius_of};
use crate::paint::tolerance::FIT_FILL;
use crate::visibility::Ellipsoid;

/// The darkest band is painted over the whole `region`, and the others over it in turn.
pub fn ball_bands(
    ball: &Ellipsoid,
    far_side: bool,
    region: Region,
    fill: &Coloring,
    look: &Look,
) -> Painted {
    let banding = Banding::of_light(fill, look, 1.4 * ball.radius());
    // The inside of the far half is lit as the near half is, turned half round.
    let highlight = if far_side { -HIGHLIGHT } else { HIGHLIGHT };
    let from_highlight = |at: &Vec2| ball.locate(at.extend(0.0)).truncate() - highlight;
    let rings: Vec<Vec<Vec2>> =
        region.rings().iter().map(|ring| ring[1..].iter().map(from_highlight).collect()).collect();
    let reach = rings.iter().flatten().map(|at| at.length_squared()).fold(0.0, f64::max).sqrt();
    let radii = (1..banding.count).map(|band| radius_of(banding.start(band)));
    let radii: Vec<f64> = radii.take_while(|&radius| radius < reach).collect();

    let mut nest = Nest::new(banding, radii.len() as u32, look);
    for (band, &radius) in (0..).zip(&radii) {
        let step = circle::step(radius * ball.radius(), FIT_FILL);
        let within_circle = |ring: &Vec<Vec2>| {
            let mut within = Vec::new();
            circle::clip(ring, radius, |boundary| match boundary {
                Boundary::Corner(corner) => within.push(corner),
                Boundary::Arc { from, sweep } => {
                    within.extend(circle::arc_points(from, sweep, step));
                    within.pop();
                }
            });
            for at in &mut within {
                *at = ball.point((*at + highlight).extend(0.0)).truncate();
            }
            is_visible(&within).then(|| {
                within.push(within[0]);
                within
            })
        };
        nest.add(band, rings.iter().filter_map(within_circle).collect());
    }
    Painted { bases: vec![(banding.paint(radii.len() as u32), region)], overlays: nest.overlays }
}
