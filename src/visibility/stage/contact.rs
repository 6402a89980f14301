//! Finds the balls that something passes through.

use crate::geometry::{Bounds, Vec3};
use crate::model::{Ball, Body, Model};
use crate::visibility::index::{Entry, Extent, Index};

/// A body with more triangles than this is judged by its box alone.
const FEW_TRIANGLES: usize = 256;
/// Shapes that overlap by less than this share of a radius only touch.
const TOUCHING: f64 = 1e-6;

/// For each ball, whether a face or another ball may reach inside it.
pub fn crossed_balls(model: &Model) -> Vec<bool> {
    let mut crossed = vec![false; model.balls.len()];
    let Some(&Ball { center: origin, radius: unit, .. }) = model.balls.first() else {
        return crossed;
    };
    let extent = |Bounds { min, max }| {
        Extent::around(Bounds { min: (min - origin) / unit, max: (max - origin) / unit })
    };
    let around = |ball: &Ball| extent(Bounds::of([ball.center]).grown(ball.radius));
    let solid = (0..).zip(&model.balls).filter(|(_, ball)| model.look(ball.part).occludes);
    let index =
        Index::new(solid.clone().map(|(id, ball)| Entry { extent: around(ball), id }).collect());

    for (id, ball) in solid {
        let (reach, found) = (around(ball), std::cell::Cell::new(false));
        index.each(
            |other| !found.get() && other.meets(&reach),
            |other_id| {
                let other = &model.balls[other_id as usize];
                let apart = (ball.radius + other.radius) * (1.0 - TOUCHING);
                found.set(other_id != id && ball.center.distance(other.center) < apart);
            },
        );
        crossed[id as usize] = found.get();
    }
    for body in &model.bodies {
        let patches = body.patches.iter().filter(|patch| model.look(patch.part).occludes);
        let reach = extent(Bounds::of(patches.flat_map(|patch| &patch.positions).copied()));
        index.each(
            |other| other.meets(&reach),
            |id| {
                let id = id as usize;
                crossed[id] = crossed[id] || may_enter(body, &model.balls[id]);
            },
        );
    }
    crossed
}

fn may_enter(body: &Body, ball: &Ball) -> bool {
    let radius = ball.radius * (1.0 - TOUCHING);
    let near = |corners: [Vec3; 3]| {
        let Bounds { min, max } = Bounds::of(corners);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
        ball.center.clamp(min, max).distance(ball.center) < radius
            && (ball.center - corners[0]).dot(normal).abs() < radius
    };
    body.patches.iter().any(|patch| {
        let corners = |triangle: &[u32; 3]| triangle.map(|at| patch.positions[at as usize]);
        patch.triangles.len() > FEW_TRIANGLES || patch.triangles.iter().map(corners).any(near)
    })
}
