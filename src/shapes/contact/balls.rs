//! Visibility meets a ball with each facet in an exact circle. That serves where a curved surface
//! passes through the ball, or touches it from outside. One that lies in the ball's own surface, or
//! grazes it otherwise, must be compared with it as true surfaces are, and for that it needs facets.

use crate::base::Fault;
use crate::base::geometry::nearest::{Neighbourhood, on_triangle, weighted};
use crate::base::geometry::{Bounds, Vec3};
use crate::model::{Ball, FACET_TOLERANCE, Patch, no_gap_at};
use crate::shapes::ModelBuilder;
use crate::shapes::kinds::faceted;

/// The cosine of 15°. At a wider angle, facets meet a ball within about half a pixel of the true line.
const GRAZING: f64 = 0.966;
/// How many pixels from the ball a facet can be while its true surface is on it.
const NEAR: f64 = 3.0 * FACET_TOLERANCE;
/// With more balls than this near a patch, each facet looks up those near itself.
const FEW_BALLS: usize = 4;

pub fn facet_grazed_balls(builder: &mut ModelBuilder) -> Result<(), Fault> {
    let (model, projection) = (&*builder.model, builder.context.projection);
    let patches = || {
        model.bodies.iter().flat_map(|body| &body.patches).filter(|patch| patch.surface.is_some())
    };
    let (Some(first), Some(_)) = (model.balls.first(), patches().next()) else { return Ok(()) };
    let pixel = |ball: &Ball| projection.pixel_size(ball.center);
    let around = |ball: &Ball| Bounds::of([ball.center]).grown(ball.radius + NEAR * pixel(ball));
    let neighbourhood = Neighbourhood::new(model.balls.iter().map(around), pixel(first));

    let (mut grazed, mut near) = (vec![false; model.balls.len()], Vec::new());
    for patch in patches() {
        near.clear();
        neighbourhood.each_meeting(&patch.bounds(), |id| near.push(id));
        for &triangle in patch.triangles.iter().take_while(|_| !near.is_empty()) {
            let mut test = |id: usize| {
                grazed[id] = grazed[id]
                    || grazes(patch, triangle, &model.balls[id], pixel(&model.balls[id]));
            };
            match near.len() {
                ..=FEW_BALLS => near.iter().copied().for_each(test),
                _ => neighbourhood.each_meeting(&Bounds::of(patch.corners(triangle)), &mut test),
            }
        }
    }
    let mut grazed = grazed.into_iter();
    for ball in
        builder.model.balls.extract_if(.., |_| grazed.next() == Some(true)).collect::<Vec<_>>()
    {
        let body = faceted(&ball, None, builder.model, projection);
        builder.count(body.patches[0].triangles.len())?;
        builder.add_body(body);
    }
    Ok(())
}

/// Whether the true surface over a facet is nearly tangent to the ball, and in its surface or under it.
fn grazes(patch: &Patch, triangle: [u32; 3], ball: &Ball, pixel: f64) -> bool {
    let corners @ [a, b, c] = patch.corners(triangle);
    let area = (b - a).cross(c - a);
    let (reach, least) = ((a - ball.center).dot(area), GRAZING * ball.radius);
    if reach * reach <= least * least * area.length_squared() {
        return false;
    }
    let nearest = weighted(corners, on_triangle(ball.center, corners));
    let height = |point: Vec3| point.distance(ball.center) - ball.radius;
    if height(nearest) > NEAR * pixel
        || corners.iter().all(|&corner| height(corner) < -NEAR * pixel)
    {
        return false;
    }
    let no_gap = no_gap_at(ball.center, pixel);
    let true_heights = [nearest, a, b, c, (a + b + c) / 3.0].map(|point| {
        patch
            .surface
            .as_ref()
            .and_then(|surface| surface.foot(point))
            .map_or(f64::NAN, |foot| height(foot.point))
    });
    true_heights.iter().any(|&height| height < -no_gap)
        || true_heights.iter().all(|height| height.abs() <= no_gap)
}
