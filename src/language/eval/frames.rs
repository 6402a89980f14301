//! Evaluates every frame, within limits that they share.

use super::meter::too_many_steps;
use super::run::{Budget, Outcome, World, run, too_many_pieces};
use super::statements::Animation;
use crate::base::limits::{EVALUATION_STEPS, FACES_AND_SEGMENTS};
use crate::base::parallel;
use crate::language::diagnostic::{Problem, Problems, Warnings};
use crate::scene::Scene;

/// A scene of more faces and segments than this is first only counted, so that one past the limit
/// is refused before it fills the memory.
const KEPT_ON_TRUST: usize = 400_000;
/// Frames that start from the same budget. Fixed, so that errors do not depend on the machine.
const BATCH: usize = 8;
/// A frame of more steps than this is worth a thread.
const HEAVY_FRAME: u64 = 50_000;

pub struct Frames {
    pub scenes: Vec<Scene>,
    /// Frames a second, if the scene is animated.
    pub fps: Option<f64>,
    pub warnings: Warnings,
}

/// Gives `None` only if there are `problems`.
pub fn evaluate(world: &World, problems: &mut Problems) -> Option<Frames> {
    if problems.is_full() {
        return None;
    }
    let whole = Budget { steps: EVALUATION_STEPS, pieces: FACES_AND_SEGMENTS, kept: KEPT_ON_TRUST };
    let mut animation = None;
    if let Some((_, span)) = world.program.clock {
        let rehearsal = run(world, None, Budget { kept: 0, ..whole }, problems.clone());
        animation = rehearsal.animation;
        if animation.is_none() {
            *problems = rehearsal.problems;
            if problems.is_empty() {
                problems.add(Problem::new("`animate` depends on its own variable").at(span));
            }
            return None;
        }
    }
    let (mut frames, left) = run_frames(world, animation.as_ref(), whole, problems)?;
    if whole.pieces - left.pieces > whole.kept {
        frames.scenes.clear();
        world.places.watch.reset();
        let trusting = Budget { kept: whole.pieces, ..whole };
        (frames, _) = run_frames(world, animation.as_ref(), trusting, problems)?;
    }
    world.places.watch.start_from(whole.steps - left.steps);
    Some(frames)
}

fn run_frames(
    world: &World,
    animation: Option<&Animation>,
    mut left: Budget,
    problems: &mut Problems,
) -> Option<(Frames, Budget)> {
    let count = animation.map_or(1, |animation| animation.frames);
    let mut scenes = Vec::with_capacity(count);
    let mut warnings = Warnings::default();
    let mut heavy = false;
    while scenes.len() < count {
        let first = scenes.len();
        let batch = (first..count.min(if first == 0 { 1 } else { first + BATCH })).collect();
        let outcomes = parallel::map(batch, heavy, |frame| {
            let time = animation.map(|animation| animation.time(frame));
            run(world, time, left, problems.clone())
        });
        for outcome in outcomes {
            if !outcome.problems.is_empty() {
                *problems = outcome.problems;
                if let Some(animation) = animation.filter(|_| !scenes.is_empty()) {
                    problems.hint_all(&animation.describe(scenes.len()));
                }
                return None;
            }
            heavy = outcome.steps > HEAVY_FRAME;
            match left.after(&outcome) {
                Ok(less) => left = less,
                Err(problem) => {
                    let span = world.program.clock.map(|(_, span)| span).unwrap_or_default();
                    problems.add(problem.hint("all frames count together").at(span));
                    return None;
                }
            }
            scenes.push(outcome.scene);
            warnings.merge(outcome.warnings);
        }
    }
    Some((Frames { scenes, fps: animation.map(|animation| animation.fps), warnings }, left))
}

impl Budget {
    fn after(self, frame: &Outcome) -> Result<Self, Problem> {
        Ok(Self {
            steps: self.steps.checked_sub(frame.steps).ok_or_else(too_many_steps)?,
            pieces: self.pieces.checked_sub(frame.pieces).ok_or_else(too_many_pieces)?,
            kept: self.kept.saturating_sub(frame.pieces),
        })
    }
}
