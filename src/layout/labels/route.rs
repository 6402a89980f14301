//! Chooses one label's spot in each frame, so that it glides and ends where it began.

use super::obstacles::Obstacles;
use super::spots::{Request, Spot};
use crate::base::geometry::Vec2;

/// A label may shift this many ems against its anchor from one frame to the next, and this share
/// of the anchor's own movement more.
const STRIDE: f64 = 0.3;
const STRIDE_SHARE: f64 = 0.15;
/// The cost of a full stride, and of what goes beyond one. Both grow as the square.
const MOVING: f64 = 1.0;
const LEAPING: f64 = 30.0;
/// The cost of a leader's coming or going.
const BLINKING: f64 = 10.0;
/// Spots that cost this much more than a frame's best are left out.
const SPREAD: f64 = 13.0;
/// Only this share of that may be spent on standing far off; the rest is for crossing lines.
const DETOUR_SHARE: f64 = 0.33;
const EASING_PASSES: usize = 200;

/// A label in one frame.
type Stop<'a> = (&'a Request, &'a Obstacles);

pub fn plan(stops: &[Stop]) -> Vec<Spot> {
    if stops.len() == 1 || stops.iter().any(|(request, _)| !request.is_movable()) {
        return stops.iter().filter_map(|&stop| choices(stop, 0.0).pop()).collect();
    }
    let choices: Vec<_> = stops.iter().map(|&stop| choices(stop, SPREAD)).collect();
    let strides: Vec<_> = (0..stops.len())
        .map(|at| {
            let (here, before) = (stops[at].0, stops[(at + stops.len() - 1) % stops.len()].0);
            STRIDE * here.em + STRIDE_SHARE * here.anchor.distance(before.anchor)
        })
        .collect();
    // An open route is surest of its middle, so the loop starts and ends there.
    let (count, middle) = (stops.len(), stops.len() / 2);
    let open: Vec<_> = choices.iter().map(Vec::as_slice).zip(strides.iter().copied()).collect();
    let pivot = [cheapest_route(&open)[middle]];
    let mut closed: Vec<_> = (0..=count).map(|step| open[(middle + step) % count]).collect();
    (closed[0].0, closed[count].0) = (&pivot, &pivot);
    let mut route = cheapest_route(&closed);
    route.pop();
    route.rotate_right(middle);
    ease(&mut route, stops, &strides);
    route
}

/// The spots within `spread` of the cheapest. With no spread, the last is the cheapest.
fn choices((request, obstacles): Stop, spread: f64) -> Vec<Spot> {
    let (mut spots, mut limit) = (Vec::new(), f64::INFINITY);
    let offer = |spot: Spot| {
        if let Some(spot) = obstacles.price(request, spot, limit) {
            limit = limit.min(spot.cost + spread);
            spots.push(spot);
        }
        limit - (1.0 - DETOUR_SHARE) * spread
    };
    request.spots(|| obstacles.open_direction(request), offer);
    spots.retain(|spot| spot.cost <= limit);
    spots
}

/// Viterbi's algorithm over each frame's spots and the stride allowed on entering it.
fn cheapest_route(frames: &[(&[Spot], f64)]) -> Vec<Spot> {
    struct Arrival {
        spot: Spot,
        total: f64,
        from: usize,
    }
    let mut table: Vec<Vec<Arrival>> = Vec::new();
    for &(spots, stride) in frames {
        let weight = 1.0 / (stride * stride);
        let arrive = |&spot: &Spot| {
            let (mut least, mut from) = (if table.is_empty() { 0.0 } else { f64::INFINITY }, 0);
            for (index, before) in table.last().into_iter().flatten().enumerate() {
                if before.total >= least {
                    break;
                }
                let blink = if before.spot.leader == spot.leader { 0.0 } else { BLINKING };
                let strides = weight * before.spot.offset.distance_squared(spot.offset);
                let total =
                    before.total + blink + MOVING * strides + LEAPING * (strides - 1.0).max(0.0);
                if total < least {
                    (least, from) = (total, index);
                }
            }
            Arrival { spot, total: least + spot.cost, from }
        };
        let mut arrivals: Vec<_> = spots.iter().map(arrive).collect();
        arrivals.sort_by(|a, b| a.total.total_cmp(&b.total));
        table.push(arrivals);
    }
    let mut index = 0;
    let backward = table.iter().rev().map(|arrivals| {
        let Arrival { spot, from, .. } = arrivals[index];
        index = from;
        spot
    });
    let mut route: Vec<_> = backward.collect();
    route.reverse();
    route
}

/// Spreads any move longer than a stride over its neighbours, then rounds off the small steps
/// between spots wherever there is room.
fn ease(route: &mut [Spot], stops: &[Stop], strides: &[f64]) {
    let count = route.len();
    let before = |at: usize| (at + count - 1) % count;
    for _ in 0..EASING_PASSES {
        let mut settled = true;
        for at in 0..count {
            let step = route[at].offset - route[before(at)].offset;
            if step.length() > 1.1 * strides[at] {
                let excess = (step - step.clamp_length_max(strides[at])) / 2.0;
                for (at, shift) in [(at, -excess), (before(at), excess)] {
                    route[at].offset = stops[at].0.off_anchor(route[at].offset + shift);
                }
                settled = false;
            }
        }
        if settled {
            break;
        }
    }
    for _ in 0..3 {
        let offsets: Vec<Vec2> = route.iter().map(|spot| spot.offset).collect();
        for (at, &(request, obstacles)) in stops.iter().enumerate() {
            let between = offsets[before(at)].midpoint(offsets[(at + 1) % count]);
            let eased = offsets[at].midpoint(between);
            let eased = offsets[at].move_towards(eased, 0.1 * request.em);
            let offset = if obstacles.blocks(request, eased) { offsets[at] } else { eased };
            route[at].offset = obstacles.confine(request, offset);
        }
    }
}
