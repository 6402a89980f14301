//! Spreads work over threads only when there is enough of it, so small figures start none.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// WebAssembly has one thread, and this leaves the code for others out of its module.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// Enough that threads seldom wait for the last run of a batch.
const RUNS_IN_BATCH: usize = 48;
/// Work is dealt out in at least this many shares. A thread cannot take over part of another's.
const SHARES: usize = 64;

/// What a mutex guards is whole between any two statements here, so a panic elsewhere leaves it usable.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on consecutive runs of `0..count`, `run` long, and returns the results in order.
/// The runs do not depend on the number of threads, so neither does the result. A single run stays
/// on the calling thread.
pub fn map_runs<R: Send>(
    count: usize,
    run: usize,
    work: impl Fn(Range<usize>) -> R + Sync,
) -> Vec<R> {
    let runs = count.div_ceil(run);
    let nth = |index: usize| work(index * run..count.min((index + 1) * run));
    if HAS_THREADS && runs > 1 {
        (0..runs).into_par_iter().with_max_len(runs.div_ceil(SHARES)).map(nth).collect()
    } else {
        (0..runs).map(nth).collect()
    }
}

/// As [`map_runs`], but works on a batch of runs only when its results are asked for, so that a
/// caller who merges them never holds them all.
pub fn stream_runs<R: Send>(
    count: usize,
    run: usize,
    work: impl Fn(Range<usize>) -> R + Sync,
) -> impl Iterator<Item = R> {
    let batch = run * RUNS_IN_BATCH;
    (0..count).step_by(batch).flat_map(move |first| {
        map_runs(batch.min(count - first), run, |run| work(first + run.start..first + run.end))
    })
}

/// What `work` gives for each item, in order, taking them in runs as [`map_runs`] does.
pub fn filter_map<T: Sync, R: Send>(
    items: &[T],
    run: usize,
    work: impl Fn(&T) -> Option<R> + Sync,
) -> Vec<R> {
    let of_run = |run: Range<usize>| items[run].iter().filter_map(&work).collect::<Vec<_>>();
    map_runs(items.len(), run, of_run).into_iter().flatten().collect()
}

/// Maps `items` in order, on several threads if `heavy`.
pub fn map<T: Send, R: Send>(
    items: Vec<T>,
    heavy: bool,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    if HAS_THREADS && heavy && items.len() > 1 {
        let most = items.len().div_ceil(SHARES);
        items.into_par_iter().with_max_len(most).map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}

/// Does both, side by side if they are `heavy`.
pub fn join<A: Send, B: Send>(
    heavy: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if HAS_THREADS && heavy { rayon::join(first, second) } else { (first(), second()) }
}

/// What `work` gives for each of `0..count`, on several threads if they are `heavy`.
pub fn tabulate<R: Send>(count: usize, heavy: bool, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    if HAS_THREADS && heavy {
        (0..count).into_par_iter().map(&work).collect()
    } else {
        (0..count).map(work).collect()
    }
}

/// Does `work` for each frame, on several threads if there are several. The error is the earliest
/// frame's, whichever thread finishes first, and no frame after a failed one is started.
pub fn try_map<T: Send, R: Send, E: Send>(
    frames: Vec<T>,
    work: impl Fn(T) -> Result<R, E> + Sync + Send,
) -> Result<Vec<R>, E> {
    let failed = AtomicUsize::new(usize::MAX);
    let attempt = |(index, frame)| {
        let done = (index < failed.load(Relaxed)).then(|| work(frame))?;
        Some(done.inspect_err(|_| _ = failed.fetch_min(index, Relaxed)))
    };
    map(frames.into_iter().enumerate().collect(), true, attempt).into_iter().flatten().collect()
}

/// Sorts, on several threads if there is much to sort.
pub fn sort<T: Ord + Send>(items: &mut [T]) {
    if HAS_THREADS && items.len() > 15_000 {
        items.par_sort_unstable();
    } else {
        items.sort_unstable();
    }
}
