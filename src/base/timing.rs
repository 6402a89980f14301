//! How long each stage of the compiler takes, for `scenec --timings`.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::parallel::lock;

static IS_ON: AtomicBool = AtomicBool::new(false);
static TOTALS: Mutex<Vec<(&str, Duration)>> = Mutex::new(Vec::new());

/// Does `work`, and gives the time that each stage took in all, in the order in which they first
/// ended. Stages that run side by side each count in full.
pub fn time_stages<T>(work: impl FnOnce() -> T) -> (T, Vec<(&'static str, Duration)>) {
    IS_ON.store(true, Relaxed);
    let result = work();
    IS_ON.store(false, Relaxed);
    (result, std::mem::take(&mut lock(&TOTALS)))
}

/// Counts `work` toward a stage. Stages do not nest.
#[inline]
pub fn timed<T>(stage: &'static str, work: impl FnOnce() -> T) -> T {
    let start = IS_ON.load(Relaxed).then(Instant::now);
    let result = work();
    if let Some(start) = start {
        record(stage, start.elapsed());
    }
    result
}

fn record(stage: &'static str, time: Duration) {
    let mut totals = lock(&TOTALS);
    match totals.iter_mut().find(|total| total.0 == stage) {
        Some(total) => total.1 += time,
        None => totals.push((stage, time)),
    }
}
