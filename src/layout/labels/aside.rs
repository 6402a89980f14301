//! Moves a tick's label, or one given a side, just off a line that it would break.

use super::obstacles::Obstacles;
use super::project::ProjectedLabel;
use super::spots::{COMPASS, Preference, Request};
use crate::base::geometry::{TurnedRect, Vec2};
use crate::model::Hint;
use crate::scene::Placement;

/// The farthest that a label steps, in ems, and in how many tries.
const FARTHEST: f64 = 0.8;
const TRIES: u32 = 16;
/// A tick's label steps toward its axis at no greater cosine than this, and counts a step away from
/// it this much more than one along it. If no step will do, it tries the other side.
const INWARD: f64 = 0.2;
const OUT_OF_LINE: f64 = 4.0;
/// Each is checked against all the others, so a figure with more than this is left as it is.
const MOST_FIXED: usize = 2_000;
/// The room kept between two labels, in ems.
const APART: f64 = 0.15;

pub fn step_aside(labels: &mut [ProjectedLabel], obstacles: &Obstacles) {
    let offset = |request: &Request| {
        if let Preference::Fixed(at) = request.preference { Some(at) } else { None }
    };
    let mut fixed: Vec<(usize, Vec2, TurnedRect)> = (labels.iter().enumerate())
        .filter_map(|(at, it)| offset(&it.request).map(|home| (at, home, it.request.box_at(home))))
        .collect();
    if fixed.len() > MOST_FIXED {
        return;
    }
    for nth in 0..fixed.len() {
        let (at, home, ink) = fixed[nth];
        let label = &mut labels[at];
        if !obstacles.breaks_a_line(&ink) {
            continue;
        }
        let request = label.request.clone();
        let is_free = |&offset: &Vec2| {
            let ink = request.box_at(offset);
            let room = ink.grown(APART * request.em);
            obstacles.is_clear(&ink) && fixed.iter().all(|it| it.0 == at || !it.2.overlaps(&room))
        };
        if let Some(offset) = steps(label, home).into_iter().find(is_free) {
            label.request.preference = Preference::Fixed(offset);
            fixed[nth].2 = request.box_at(offset);
        }
    }
}

/// The other offsets that it may take, the best first.
fn steps(label: &ProjectedLabel, home: Vec2) -> Vec<Vec2> {
    let em = label.request.em;
    let distances = (1..=TRIES).map(|step| FARTHEST * em * f64::from(step) / f64::from(TRIES));
    match (label.anchor.hint, label.anchor.placement) {
        (Hint::Pinned, _) => {
            let ways =
                COMPASS.iter().step_by(4).filter(|way| way.dot(home) > -INWARD * home.length());
            let mut steps: Vec<_> =
                ways.flat_map(|&way| distances.clone().map(move |far| way * far)).collect();
            // Sideways, it stays in line with the other ticks' labels.
            let cost = |step: &Vec2| {
                step.length() + OUT_OF_LINE * step.dot(home.normalize_or_zero()).abs()
            };
            steps.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
            let near = steps.iter().map(|&step| home + step);
            near.clone().chain([-home]).chain(near.map(|offset| -offset)).collect()
        }
        (_, Placement { offset: None, .. }) if label.outward != Vec2::ZERO => {
            distances.map(|far| home + label.outward * far).collect()
        }
        _ => Vec::new(),
    }
}
