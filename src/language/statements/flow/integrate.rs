//! Integrates a flow from one point with adaptive steps, over a time or as far as it goes.

use std::mem::replace;

use super::stepper::{Step, TOLERANCE, Velocity, step, step_factor};
use crate::base::geometry::{Bounds, Spline, State, Vec3};
use crate::base::limits::FLOW_STEPS;
use crate::language::Result;
use crate::scene::Interval;

/// As shares of a range of time. No step is so long that it could pass over much, and none so short
/// that the time would hardly change.
const LONGEST_TIME: f64 = 1.0 / 64.0;
const SHORTEST_TIME: f64 = 1e-13;
/// A coordinate that is less than this share of its reach is followed no more closely than that.
const SMALLEST_SIZE: f64 = 1e-4;
/// What rounding leaves in each coordinate of a step, as a share of its length.
const ROUNDING: f64 = 1e-13;
/// A flow is stuck if this many steps pass less than this share of its time. So is a line in a box
/// that has met this many jumps in its direction.
const PATIENCE: usize = 2_000;
const STALLED: f64 = 1e-7;
/// A flow that gets this far from its start has blown up.
const FARTHEST: f64 = 1e50;

/// The rest are in sides of the box.
const LONGEST_STRIDE: f64 = 0.04;
const SHORTEST_STRIDE: f64 = 1e-6;
/// A line that comes back this near to where it was has closed, as far as can be seen.
const CLOSES: f64 = 1e-4;
/// A line this long is winding round for ever.
const LONGEST_LINE: f64 = 100.0;
/// Enough to find a place in a step to within rounding.
const HALVINGS: u32 = 48;

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// Its time ran out, or it left the box, met a singular point or settled on a cycle.
    Natural,
    /// It came back to its start.
    Closed,
    BlowsUp,
    /// Its vector has no value, or keeps turning back.
    Stuck,
    TooManySteps,
    Endless,
}

pub struct Trajectory {
    /// In rising order. There may be only one.
    pub states: Vec<State>,
    pub ending: Ending,
}

/// The solution from `start` at the beginning of `times`, for as long as it stays in `window`.
pub fn over_time(
    velocity: Velocity,
    start: State,
    times: Interval,
    window: &Bounds,
) -> Result<Trajectory> {
    let whole = times.end - times.start;
    let shortest = SHORTEST_TIME * whole.max(times.start.abs()).max(times.end.abs());
    let (mut states, mut reach) = (vec![start], Bounds::of([start.point]));
    let (mut length, mut forced) = (LONGEST_TIME * whole, ForcedRun::NONE);
    let mut checked = f64::NEG_INFINITY;
    for attempt in 0..FLOW_STEPS {
        let from = states[states.len() - 1];
        if attempt % PATIENCE == 0 && from.time - replace(&mut checked, from.time) < STALLED * whole
        {
            return Ok(Trajectory { states, ending: Ending::Stuck });
        }
        let left = times.end - from.time;
        length = length.min(LONGEST_TIME * whole).max(shortest).min(left);
        if left <= shortest {
            return Ok(Trajectory { states, ending: Ending::Natural });
        }
        let taken = step(velocity, from, length)?;
        let error_ratio =
            taken.as_ref().map_or(f64::INFINITY, |taken| error_ratio(from, taken, reach));
        let is_forced = error_ratio > 1.0 && length <= shortest;
        length *= step_factor(error_ratio);
        if error_ratio > 1.0 && !is_forced {
            continue;
        }
        let is_sound = |end: &State| {
            (end.point - start.point).abs().max_element() < FARTHEST
                && (!is_forced || forced.admits([from, *end], reach, whole))
        };
        let Some(end) = taken.map(|it| it.end).filter(is_sound) else {
            let ending = if runs_away(&states) { Ending::BlowsUp } else { Ending::Stuck };
            return Ok(Trajectory { states, ending });
        };
        if !contains(window, end.point) {
            states.extend(exit([from, end], window));
            return Ok(Trajectory { states, ending: Ending::Natural });
        }
        reach = reach.including(end.point);
        states.push(end);
    }
    Ok(Trajectory { states, ending: Ending::TooManySteps })
}

/// Steps that were taken together though they missed the tolerance, since none could be shorter. A
/// jump in the vector takes a few, and a start from rest some dozens. A singular point takes more, or
/// throws the solution far.
struct ForcedRun {
    count: u32,
    latest: f64,
    /// How far the solution had reached before them.
    reach: f64,
}

impl ForcedRun {
    const NONE: Self = Self { count: 0, latest: f64::NEG_INFINITY, reach: 0.0 };
    const LONGEST: u32 = 256;
    /// A pause of this share of the whole time ends a run.
    const PAUSE: f64 = 1e-6;
    /// As a share of the reach.
    const LONGEST_LEAP: f64 = 1e-3;

    fn admits(&mut self, [from, to]: [State; 2], reach: Bounds, whole: f64) -> bool {
        if from.time - self.latest > Self::PAUSE * whole {
            (self.count, self.reach) = (0, reach.size().max_element());
        }
        (self.count, self.latest) = (self.count + 1, from.time);
        let leap = (to.point - from.point).abs().max_element();
        self.count <= Self::LONGEST
            && (self.reach == 0.0 || leap <= Self::LONGEST_LEAP * self.reach)
    }
}

/// A step's error over that allowed. Each coordinate is judged by itself, since axes may be
/// stretched, and by its own size if that is less than its reach, since they may be logarithmic.
fn error_ratio(from: State, taken: &Step, reach: Bounds) -> f64 {
    let (start, end) = (from.point, taken.end.point);
    let reach = reach.including(end).size();
    let size = start.abs().max(end.abs()).max(reach * SMALLEST_SIZE).min(reach);
    let noise = ROUNDING * (end - start).abs().max_element() + f64::MIN_POSITIVE;
    (taken.error / (size * TOLERANCE + noise)).max_element()
}

/// Whether it ends far beyond where it was for nearly all of its time.
fn runs_away(states: &[State]) -> bool {
    let (first, last) = (states[0], states[states.len() - 1]);
    let late = Interval { start: first.time, end: last.time }.at(0.9);
    let early = states.iter().take_while(|state| state.time <= late).map(|state| state.point);
    last.point.distance(first.point) > 5.0 * Bounds::of(early).size().length()
}

/// The line through `start` that runs along `velocity` both ways. Its time is its length, with each
/// coordinate measured in `sides`. `None` if there is no direction at the start.
pub fn streamline(
    velocity: Velocity,
    start: Vec3,
    window: &Bounds,
    sides: Vec3,
) -> Result<Option<Trajectory>> {
    // In coordinates that make the box a cube.
    let direction = |sign: f64| {
        move |point: Vec3, _| {
            let vector = velocity(point * sides, 0.0)? / sides;
            Ok((vector / vector.abs().max_element()).normalize_or(Vec3::NAN) * sign)
        }
    };
    let (point, window) =
        (start / sides, Bounds { min: window.min / sides, max: window.max / sides });
    let first = State { time: 0.0, point, velocity: direction(1.0)(point, 0.0)? };
    if first.velocity.is_nan() {
        return Ok(None);
    }
    let mut line = half_streamline(&direction(1.0), first, &window)?;
    if line.ending != Ending::Closed {
        let turned = |it: &State| State { time: -it.time, velocity: -it.velocity, ..*it };
        let back =
            half_streamline(&direction(-1.0), State { time: 0.0, ..turned(&first) }, &window)?;
        line.states.splice(..0, back.states[1..].iter().rev().map(turned));
        if line.ending == Ending::Natural {
            line.ending = back.ending;
        }
    }
    for state in &mut line.states {
        (state.point, state.velocity) = (state.point * sides, state.velocity * sides);
    }
    Ok(Some(line))
}

fn half_streamline(direction: Velocity, start: State, window: &Bounds) -> Result<Trajectory> {
    let (mut states, mut length) = (vec![start], LONGEST_STRIDE);
    // Brent's method: a line that settles on a cycle comes back to the landmark, which moves on
    // each time that the length doubles.
    let (mut landmark, mut jumps) = (start, 0);
    for _ in 0..FLOW_STEPS {
        let from = states[states.len() - 1];
        let taken = step(direction, from, length)?;
        let error_ratio =
            taken.as_ref().map_or(f64::INFINITY, |it| it.error.max_element() / TOLERANCE);
        let is_shortest = length <= SHORTEST_STRIDE;
        length = (length * step_factor(error_ratio)).clamp(SHORTEST_STRIDE, LONGEST_STRIDE);
        if error_ratio > 1.0 && !is_shortest {
            continue;
        }
        let Some(Step { end, .. }) = taken.filter(|taken| !taken.turns_back) else {
            return Ok(Trajectory { states, ending: Ending::Natural });
        };
        jumps += usize::from(error_ratio > 1.0);
        let (last, ending) = if !contains(window, end.point) {
            (exit([from, end], window), Ending::Natural)
        } else if let Some(back) = return_to(start, [from, end]) {
            (Some(State { time: back.time, ..start }), Ending::Closed)
        } else if let Some(back) = return_to(landmark, [from, end]) {
            (Some(back), Ending::Natural)
        } else if jumps > PATIENCE {
            (None, Ending::Stuck)
        } else if end.time > LONGEST_LINE {
            (Some(end), Ending::Endless)
        } else {
            if end.time > 2.0 * landmark.time {
                landmark = end;
            }
            states.push(end);
            continue;
        };
        states.extend(last);
        return Ok(Trajectory { states, ending });
    }
    Ok(Trajectory { states, ending: Ending::TooManySteps })
}

/// Where a step passes an earlier state, going the same way.
fn return_to(earlier: State, [from, to]: [State; 2]) -> Option<State> {
    let is_behind = |point: Vec3| (point - earlier.point).dot(earlier.velocity) < 0.0;
    let is_near = from.point.distance(earlier.point) < to.time - from.time + CLOSES;
    if !(is_near && is_behind(from.point) && !is_behind(to.point)) {
        return None;
    }
    let back = last_where([from, to], is_behind).unwrap_or(to);
    // A small loop must close in proportion, or a spiral that starts small would end at once.
    let gap = CLOSES * (back.time - earlier.time).min(1.0);
    (back.point.distance(earlier.point) < gap).then_some(back)
}

pub fn contains(window: &Bounds, point: Vec3) -> bool {
    point.clamp(window.min, window.max) == point
}

fn exit(ends: [State; 2], window: &Bounds) -> Option<State> {
    last_where(ends, |point| contains(window, point))
}

/// The last state of a step whose point is `wanted`, unless that is its first.
fn last_where(ends: [State; 2], wanted: impl Fn(Vec3) -> bool) -> Option<State> {
    let ([from, to], piece) = (ends, Spline::hermite(&ends));
    let (mut early, mut late) = (from.time, to.time);
    for _ in 0..HALVINGS {
        let middle = early.midpoint(late);
        *(if wanted(piece.at(middle)) { &mut early } else { &mut late }) = middle;
    }
    let share = (early - from.time) / (to.time - from.time);
    (share > SHORTEST_STRIDE).then(|| piece.state_at(early))
}
