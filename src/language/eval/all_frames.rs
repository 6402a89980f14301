//! Evaluates every frame, within limits that they share.

use super::frame::{FrameResult, run};
use crate::base::limits::{EVALUATION_STEPS, FACES_AND_SEGMENTS};
use crate::base::{Fault, parallel};
use crate::language::faults::{Errors, Warnings};
use crate::language::statements::{Animation, Budget, Environment, too_many_primitives};
use crate::language::value::meter::too_many_steps;
use crate::scene::Scene;

/// A scene of more faces and segments than this is first only counted, so that one past the limit
/// is refused before it fills the memory.
const STORED_ON_FIRST_PASS: usize = 1_500_000;
/// Frames that start from the same budget. Fixed, so that errors do not depend on the machine.
const BATCH: usize = 8;
/// A frame of more steps than this takes far longer than handing it to another thread.
const HEAVY_FRAME: u64 = 50_000;

pub struct Frames {
    pub scenes: Vec<Scene>,
    /// Frames a second, if the scene is animated.
    pub fps: Option<f64>,
    pub warnings: Warnings,
}

/// Gives `None` only if there are `errors`.
pub fn evaluate(environment: &Environment, errors: &mut Errors) -> Option<Frames> {
    if errors.is_full() {
        return None;
    }
    let whole = Budget {
        steps: EVALUATION_STEPS,
        primitives: FACES_AND_SEGMENTS,
        stored: STORED_ON_FIRST_PASS,
    };
    let mut animation = None;
    if let Some((_, span)) = environment.program.time_variable {
        let dry_run = run(environment, None, Budget { stored: 0, ..whole }, errors.clone());
        animation = dry_run.animation;
        if animation.is_none() {
            *errors = dry_run.errors;
            if errors.is_empty() {
                errors.add(Fault::new("`animate` depends on its own variable").at(span));
            }
            return None;
        }
    }
    let (mut frames, left) = run_frames(environment, animation.as_ref(), whole, errors)?;
    if whole.primitives - left.primitives > whole.stored {
        frames.scenes.clear();
        environment.places.monitor.reset();
        let store_all = Budget { stored: whole.primitives, ..whole };
        (frames, _) = run_frames(environment, animation.as_ref(), store_all, errors)?;
    }
    environment.places.monitor.start_from(whole.steps - left.steps);
    Some(frames)
}

fn run_frames(
    environment: &Environment,
    animation: Option<&Animation>,
    mut left: Budget,
    errors: &mut Errors,
) -> Option<(Frames, Budget)> {
    let count = animation.map_or(1, |animation| animation.frames);
    let mut scenes = Vec::with_capacity(count);
    let mut warnings = Warnings::default();
    let mut heavy = false;
    while scenes.len() < count {
        let first = scenes.len();
        let batch = (first..count.min(if first == 0 { 1 } else { first + BATCH })).collect();
        let results = parallel::map(batch, heavy, |frame| {
            let time = animation.map(|animation| animation.time(frame));
            run(environment, time, left, errors.clone())
        });
        for result in results {
            if !result.errors.is_empty() {
                *errors = result.errors;
                if let Some(animation) = animation.filter(|_| !scenes.is_empty()) {
                    errors.hint_all(&animation.describe(scenes.len()));
                }
                return None;
            }
            heavy = result.steps > HEAVY_FRAME;
            match left.after(&result) {
                Ok(less) => left = less,
                Err(fault) => {
                    let span =
                        environment.program.time_variable.map(|(_, span)| span).unwrap_or_default();
                    errors.add(fault.hint("all frames count together").at(span));
                    return None;
                }
            }
            scenes.push(result.scene);
            warnings.merge(result.warnings);
        }
    }
    Some((Frames { scenes, fps: animation.map(|animation| animation.fps), warnings }, left))
}

impl Budget {
    fn after(self, frame: &FrameResult) -> Result<Self, Fault> {
        Ok(Self {
            steps: self.steps.checked_sub(frame.steps).ok_or_else(too_many_steps)?,
            primitives: self
                .primitives
                .checked_sub(frame.primitives)
                .ok_or_else(too_many_primitives)?,
            stored: self.stored.saturating_sub(frame.primitives),
        })
    }
}
