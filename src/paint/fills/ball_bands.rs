//! The light on a ball, as circles or ellipses cut to its visible region.

use super::bands::{Banding, Nest, Painted};
use super::region::{Region, is_visible};
use crate::base::geometry::circle::{self, Boundary};
use crate::base::geometry::convex::{self, ON_EDGE};
use crate::base::geometry::{Ramp, Rect, Vec2};
use crate::model::{Coloring, Look};
use crate::paint::light::{Beam, HIGHLIGHT, Light, radius_of};
use crate::paint::tolerance::FIT_FILL;
use crate::visibility::{Ellipsoid, PlacedBall, Projected, Screen};

/// The darkest band is painted over the whole `region`, and the others over it in turn.
pub fn ball_bands(
    projected: &Projected,
    ball: &PlacedBall,
    far_side: bool,
    region: Region,
    fill: &Coloring,
    look: &Look,
) -> Painted {
    let banding = Banding::of_light(fill, look, 1.4 * ball.shape.radius());
    let camera = &projected.screen.projection.camera;
    let rings = match Light::along(&projected.model.lighting, camera, camera.back) {
        Light::Soft { .. } => circles(&ball.shape, far_side, &region, banding),
        Light::Directed(beam) => caps(ball, projected.screen, far_side, &region, banding, beam),
    };
    let darkest = rings.len() as u32;
    let mut nest = Nest::new(banding, darkest, look);
    (0..).zip(rings).for_each(|(band, rings)| nest.add(band, rings));
    Painted { bases: vec![(banding.paint(darkest), region)], overlays: nest.overlays }
}

/// For each band but the darkest, the rings round it and all that is brighter.
type Nested = Vec<Vec<Vec<Vec2>>>;

fn circles(ball: &Ellipsoid, far_side: bool, region: &Region, banding: Banding) -> Nested {
    // The inside of the far half is lit as the near half is, turned half round.
    let highlight = if far_side { -HIGHLIGHT } else { HIGHLIGHT };
    let from_highlight = |at: &Vec2| ball.locate(at.extend(0.0)).truncate() - highlight;
    let rings: Vec<Vec<Vec2>> =
        region.rings().iter().map(|ring| ring[1..].iter().map(from_highlight).collect()).collect();
    let reach = rings.iter().flatten().map(|at| at.length_squared()).fold(0.0, f64::max).sqrt();
    let radii = (1..banding.count).map(|band| radius_of(banding.start(band)));
    let within = |radius: f64| {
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
            closed(within)
        };
        rings.iter().filter_map(within_circle).collect()
    };
    radii.take_while(|&radius| radius < reach).map(within).collect()
}

fn caps(
    ball: &PlacedBall,
    screen: &Screen,
    far_side: bool,
    region: &Region,
    banding: Banding,
    beam: Beam,
) -> Nested {
    let (rings, side) = (region.rings(), if far_side { -1.0 } else { 1.0 });
    // It takes more than the rim's own error to hide any of it.
    let is_on_rim = |at: Vec2| {
        (1.0 - ball.shape.locate(at.extend(0.0)).truncate().length()) * ball.shape.radius()
            < FIT_FILL
    };
    let is_whole = matches!(&rings[..], [ring] if ring.array_windows().all(|&[a, b]| is_on_rim(a.midpoint(b))));
    let brighter = |cosine: f64| {
        if cosine >= 1.0 {
            return Some(Vec::new());
        }
        let cap = ball.cap_toward(beam.toward * side, cosine, screen);
        // Whichever of the cap and the rest leans toward this half has a convex outline on it.
        let leans = cap.normal.z * side >= 0.0;
        let outline = ball.shape.around_cap(if leans { cap } else { cap.remainder() });
        let within = |ring: &Vec<Vec2>| {
            let within = if is_whole { outline.clone() } else { part_within(ring, &outline) };
            closed(within)
        };
        let within = rings.iter().filter_map(within);
        if leans {
            // A cap that holds all of this half leaves nothing for darker bands.
            return (cap.height > -cap.normal.truncate().length()).then(|| within.collect());
        }
        let holes = within.map(|ring| ring.into_iter().rev().collect());
        Some(rings.iter().cloned().chain(holes).collect())
    };
    (1..banding.count).map_while(|band| brighter(beam.cosine_of(banding.start(band)))).collect()
}

/// Cuts a ring, which need not be convex, to a convex outline.
fn part_within(ring: &[Vec2], outline: &[Vec2]) -> Vec<Vec2> {
    let (mut rest, bounds) = (ring[1..].to_vec(), Rect::of(ring.iter().copied()));
    let (middle, half) = (bounds.center(), bounds.size() / 2.0);
    for (from, to) in convex::edges(outline).filter(|(from, to)| !from.abs_diff_eq(*to, ON_EDGE)) {
        // Most edges pass by the box round the ring.
        let inside = Ramp::inside_of(from, to);
        if inside.at(middle) < half.dot(inside.slope.abs()) {
            rest = convex::halves(rest, inside).0;
        }
    }
    if outline.len() > 2 { rest } else { Vec::new() }
}

fn closed(mut ring: Vec<Vec2>) -> Option<Vec<Vec2>> {
    is_visible(&ring).then(|| {
        ring.push(ring[0]);
        ring
    })
}
