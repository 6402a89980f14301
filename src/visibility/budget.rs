//! Stops scenes that are short to write and ruinous to draw.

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
        Err(Fault::new(format!(
            "too many shapes overlap: finding what is visible passes the limit of {} million steps \
             in a frame",
            self.limit / 1_000_000
        ))
        .hint("translucent faces and hidden lines cost the most; use fewer of them"))
    }
}
