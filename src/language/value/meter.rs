//! Keeps evaluation within its limits of time and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::base::Fault;
use crate::base::color::Colormap;
use crate::base::limits::{EVALUATION_STEPS, LIVE_ELEMENTS};
use crate::language::Result;

/// How many list elements and characters one frame has alive.
pub type LiveCount = Arc<AtomicUsize>;

/// What an expression uses up, and the one trace it leaves.
pub struct Meter<'a> {
    pub steps_left: u64,
    pub live: &'a LiveCount,
    /// The map that `colormap()` was first called with.
    pub colormap: Option<Colormap>,
}

/// What an allocation costs beside its length, in steps.
pub const ALLOCATION: u64 = 8;
/// What writing out one number costs, in steps.
pub const PRINTING: u64 = 4 * ALLOCATION;

impl<'a> Meter<'a> {
    pub fn new(steps_left: u64, live: &'a LiveCount) -> Self {
        Self { steps_left, live, colormap: None }
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.check_steps(steps)?;
        self.steps_left -= steps;
        Ok(())
    }

    /// Refuses now what is sure to be refused later.
    #[inline]
    pub fn check_steps(&self, steps: u64) -> Result<()> {
        if steps > self.steps_left { Err(too_many_steps()) } else { Ok(()) }
    }

    pub fn check_elements(&self, count: usize) -> Result<()> {
        if count.saturating_add(self.live.load(Relaxed)) <= LIVE_ELEMENTS {
            return Ok(());
        }
        let limit = LIVE_ELEMENTS / 1_000_000;
        let limit = format!("{limit} million list elements or characters alive at once");
        Err(Fault::limit("this goes", limit))
    }

    /// Pays for a new list or string, before it is allocated.
    pub fn lease(&mut self, count: usize) -> Result<Lease> {
        let mut lease = Lease { count: 0, live: self.live.clone() };
        self.spend(ALLOCATION)?;
        self.extend(&mut lease, count)?;
        Ok(lease)
    }

    pub fn extend(&mut self, lease: &mut Lease, count: usize) -> Result<()> {
        self.check_elements(count)?;
        self.spend(count as u64)?;
        lease.count += count;
        lease.live.fetch_add(count, Relaxed);
        Ok(())
    }
}

#[cold]
pub fn too_many_steps() -> Fault {
    let limit = format!("{} million evaluation steps", EVALUATION_STEPS / 1_000_000);
    Fault::limit("this takes the scene", limit)
}

/// Counts some elements as alive until it is dropped.
pub struct Lease {
    count: usize,
    live: LiveCount,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.live.fetch_sub(self.count, Relaxed);
    }
}
