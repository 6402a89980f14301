//! Stops scenes that are short to write and ruinous to draw.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::Fault;
use crate::base::limits::{VISIBILITY_STEPS, frame_share};

/// Keeping a fragment costs as much as this many overlap tests, which bounds memory too.
pub const KEEPING: u64 = 40;

/// Measuring the gap between two true surfaces costs as much as this many.
pub const TRUE_SAMPLE: u64 = 10;

/// Setting two faces face on, before any gap between them is measured, costs as much as this many.
pub const FACING: u64 = 20;

/// What each face and segment adds to the allowance, so that large, plain scenes always pass.
const STEPS_PER_ELEMENT: u64 = 150;

/// A forecast tries one item in this many, up to the most.
const FORECAST_STRIDE: usize = 16;
const MOST_TRIED: usize = 512;
/// It refuses work that would take this many times the allowance. No item is believed to stand for
/// more than one part in so many of that, so a few costly ones among cheap ones cannot mislead it.
const HOPELESS: f64 = 1.5;
const FEWEST_WITNESSES: usize = 32;

/// Counts work across threads. The total does not depend on their timing, so neither does the
/// verdict.
pub struct Budget {
    spent: AtomicU64,
    limit: u64,
    allowed: u64,
}

impl Budget {
    /// For one of so many frames.
    pub fn for_elements(count: usize, frames: usize) -> Self {
        let limit = frame_share(VISIBILITY_STEPS, frames);
        Self { spent: AtomicU64::new(0), limit, allowed: limit + STEPS_PER_ELEMENT * count as u64 }
    }

    /// Moves a worker's `steps` to the total once they are worth the shared write.
    pub fn tally(&self, steps: &mut u64) -> Result<(), Fault> {
        if *steps < 1 << 16 { Ok(()) } else { self.spend(std::mem::take(steps)) }
    }

    pub fn spend(&self, steps: u64) -> Result<(), Fault> {
        if self.spent.fetch_add(steps, Ordering::Relaxed) + steps <= self.allowed {
            return Ok(());
        }
        Err(self.refusal())
    }

    /// Wraps `work` on runs of `0..count`, `run` long, so that what is far past the limit is refused
    /// long before that is reached. The first run to take more than its share calls for a forecast.
    pub fn with_forecast<R>(
        &self,
        count: usize,
        run: usize,
        work: impl Fn(Range<usize>, &Self) -> Result<R, Fault> + Sync,
    ) -> impl Fn(Range<usize>) -> Result<R, Fault> + Sync {
        let share = HOPELESS * self.allowed as f64 / count.div_ceil(run) as f64;
        let can_forecast = count >= FORECAST_STRIDE * FEWEST_WITNESSES && count > 2 * run;
        let is_hopeless = OnceLock::new();
        move |items| {
            if can_forecast && is_hopeless.get().is_none() {
                let trial = self.trial(share);
                if let Ok(done) = work(items.clone(), &trial) {
                    return self.spend(trial.spent.into_inner()).map(|()| done);
                }
            }
            match can_forecast && *is_hopeless.get_or_init(|| self.is_hopeless(count, &work)) {
                true => Err(self.refusal()),
                false => work(items, self),
            }
        }
    }

    fn is_hopeless<R>(&self, count: usize, work: impl Fn(Range<usize>, &Self) -> R) -> bool {
        /// Multiples of the golden ratio fall in step with no loop of a scene.
        const GOLDEN: f64 = 0.618_033_988_749_895;
        let tried = (count / FORECAST_STRIDE).min(MOST_TRIED);
        let mut left = HOPELESS * self.allowed as f64 * tried as f64 / count as f64;
        let most = left / FEWEST_WITNESSES as f64;
        let cost = |items: Range<usize>, most: f64| {
            let trial = self.trial(most);
            work(items, &trial);
            trial.spent.into_inner() as f64
        };
        (1..=tried).any(|nth| {
            let item = ((nth as f64 * GOLDEN).fract() * (count - 1) as f64) as usize;
            // Within a run, an item profits by what was learnt of the one before.
            left -= match cost(item..item + 1, most) {
                first if first > most => most,
                first => most.min(cost(item..item + 2, first + most) - first),
            };
            left < 0.0
        })
    }

    fn trial(&self, allowed: f64) -> Self {
        Self { spent: AtomicU64::new(0), limit: self.limit, allowed: allowed as u64 }
    }

    fn refusal(&self) -> Fault {
        Fault::new(format!(
            "too many shapes overlap: finding what is visible passes the limit of {} million steps \
             in a frame",
            self.limit / 1_000_000
        ))
        .hint("translucent faces and hidden lines cost the most; use fewer of them")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNT: usize = 10_000;
    const RUN: usize = 100;
    const FAIR: u64 = VISIBILITY_STEPS / COUNT as u64;

    /// Whether the work is allowed, and the share of the limit that is spent on finding out.
    fn outcome(cost: impl Fn(usize) -> u64 + Sync) -> (bool, f64) {
        let (budget, done) = (Budget::for_elements(0, 1), AtomicU64::new(0));
        let work = budget.with_forecast(COUNT, RUN, |mut items, budget| {
            items.try_for_each(|item| {
                done.fetch_add(cost(item), Ordering::Relaxed);
                budget.spend(cost(item))
            })
        });
        let is_allowed = (0..COUNT).step_by(RUN).all(|first| work(first..first + RUN).is_ok());
        (is_allowed, done.load(Ordering::Relaxed) as f64 / VISIBILITY_STEPS as f64)
    }

    #[test]
    fn work_far_past_the_limit_is_refused_after_a_small_part_of_it() {
        for times in [2, 10, 40] {
            let (is_allowed, spent) = outcome(|_| times * FAIR);
            assert!(!is_allowed && spent < 0.3, "{times}: {spent}");
        }
    }

    #[test]
    fn work_within_the_limit_passes_however_it_is_spread() {
        for period in [1, 2, 16, 19, 100, 1000, COUNT] {
            let each = FAIR * period as u64 * 99 / 100;
            assert!(outcome(|item| if item % period == 0 { each } else { 0 }).0, "{period}");
            let each = VISIBILITY_STEPS / period as u64;
            assert!(outcome(|item| if item < period { each } else { 0 }).0, "{period}");
        }
    }

    #[test]
    fn what_only_the_first_item_of_a_run_costs_is_not_foretold_of_all() {
        let budget = Budget::for_elements(0, 1);
        let work = budget.with_forecast(COUNT, RUN, |items, budget| {
            let first_run = if items.start == 0 { 200 * FAIR } else { 0 };
            budget.spend(first_run + 10 * FAIR + items.len() as u64 * FAIR / 2)
        });
        assert!((0..COUNT).step_by(RUN).all(|first| work(first..first + RUN).is_ok()));
    }

    #[test]
    fn work_just_past_the_limit_is_still_refused() {
        assert!(!outcome(|_| FAIR + 1).0);
    }
}
