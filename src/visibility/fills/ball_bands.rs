//! The light on a ball, as circles cut to its visible region.

use super::bands::{Painted, Scale};
use super::region::{Region, is_visible};
use crate::geometry::Vec2;
use crate::model::{Coat, Look};
use crate::visibility::convex;
use crate::visibility::light::{HIGHLIGHT, radius_of};
use crate::visibility::stage::Ellipsoid;
use crate::visibility::tolerance::FIT_FILL;

/// The darkest band is painted over the whole `region`, and the others over it in turn.
pub fn ball_bands(
    ball: &Ellipsoid,
    far_side: bool,
    region: Region,
    coat: Coat,
    look: &Look,
) -> Painted {
    let scale = Scale::of_light(coat, look, 1.4 * ball.radius());
    // The inside of the far half is lit as the near half is, turned half round.
    let highlight = if far_side { -HIGHLIGHT } else { HIGHLIGHT };
    let from_highlight = |at: &Vec2| ball.to_unit(at.extend(0.0)).truncate() - highlight;
    let rings: Vec<Vec<Vec2>> =
        region.rings().iter().map(|ring| ring[1..].iter().map(from_highlight).collect()).collect();
    let reach = rings.iter().flatten().map(|at| at.length_squared()).fold(0.0, f64::max).sqrt();
    let darkest =
        (1..scale.count).take_while(|&band| radius_of(scale.start(band)) < reach).count() as u32;

    let mut overlays = Vec::new();
    for band in (0..darkest).rev() {
        let radius = radius_of(scale.start(band + 1));
        let step = (4.0 * FIT_FILL / (radius * ball.radius())).sqrt().clamp(0.01, 0.6);
        let mut lit = Vec::new();
        for ring in &rings {
            let mut within = within_circle(ring, radius, step);
            for at in &mut within {
                *at = ball.point((*at + highlight).extend(0.0)).truncate();
            }
            if is_visible(&within) {
                within.push(within[0]);
                lit.push(within);
            }
        }
        if lit.is_empty() {
            break;
        }
        overlays.push(scale.overlay(band, darkest, &lit, look));
    }
    Painted { bases: vec![(scale.paint(darkest), region)], overlays }
}

/// Pulls the parts of a ring that lie outside a circle round the origin onto that circle, in arcs
/// of `step` radians. Every point inside the circle keeps its winding number.
fn within_circle(ring: &[Vec2], radius: f64, step: f64) -> Vec<Vec2> {
    let mut result = Vec::new();
    let add_arc = |result: &mut Vec<Vec2>, from: Vec2, sweep: f64| {
        let count = (sweep.abs() / step).ceil();
        let turn = Vec2::from_angle(sweep / count.max(1.0));
        let points = std::iter::successors(Some(from), |&at| Some(turn.rotate(at)));
        result.extend(points.take(count as usize));
    };
    // The present excursion: where it left the circle, and its net passes across the negative x axis.
    let (mut exit, mut passes) = (None, 0);
    // The same, for the excursion that the ring starts in.
    let mut first_entry = None;
    let sweep = |from: Vec2, to: Vec2, passes: i32| {
        to.to_angle() - from.to_angle() + std::f64::consts::TAU * f64::from(passes)
    };
    for (from, to) in convex::edges(ring) {
        let inside = |at: Vec2| at.length_squared() < radius * radius;
        if inside(from) && inside(to) {
            result.push(to);
            continue;
        }
        let along = to - from;
        let nearest = -from.dot(along) / along.length_squared();
        let clearance = radius * radius - (from + along * nearest).length_squared();
        if !inside(from) && !inside(to) && !(clearance > 0.0 && (0.0..1.0).contains(&nearest)) {
            passes += pass(from, to);
            continue;
        }
        let half = (clearance.max(0.0) / along.length_squared()).sqrt();
        if !inside(from) {
            let entry = from + along * (nearest - half);
            passes += pass(from, entry);
            match exit.take() {
                Some(exit) => add_arc(&mut result, exit, sweep(exit, entry, passes)),
                None => first_entry = Some((entry, passes)),
            }
            result.push(entry);
        }
        if inside(to) {
            result.push(to);
        } else {
            let leaving = from + along * (nearest + half);
            (exit, passes) = (Some(leaving), pass(leaving, to));
        }
    }
    match (exit, first_entry) {
        (Some(exit), Some((entry, before))) => {
            add_arc(&mut result, exit, sweep(exit, entry, passes + before))
        }
        _ if result.is_empty() => {
            add_arc(&mut result, Vec2::X * radius, sweep(Vec2::X, Vec2::X, passes))
        }
        _ => {}
    }
    result
}

/// 1 or −1 if the segment crosses the negative x axis, by the way that it turns round the origin.
fn pass(from: Vec2, to: Vec2) -> i32 {
    match (from.y.is_sign_negative(), to.y.is_sign_negative()) {
        (false, true) => i32::from(from.perp_dot(to) > 0.0),
        (true, false) => -i32::from(from.perp_dot(to) < 0.0),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    fn area_within_unit_circle(left: f64, top: f64, right: f64, bottom: f64) -> f64 {
        let ring = [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from);
        convex::area(&within_circle(&ring, 1.0, 0.01))
    }

    #[test]
    fn a_ring_keeps_the_area_that_it_shares_with_the_circle() {
        let cases = [
            (area_within_unit_circle(-2.0, -2.0, 2.0, 2.0), PI),
            (area_within_unit_circle(-3.0, -2.0, 0.0, 2.0), PI / 2.0),
            (area_within_unit_circle(0.0, 0.0, 2.0, 2.0), PI / 4.0),
            (area_within_unit_circle(-0.5, -0.5, 0.5, 0.5), 1.0),
            (area_within_unit_circle(-4.0, -1.0, -2.0, 1.0), 0.0),
        ];
        for (found, expected) in cases {
            assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
        }
    }
}
