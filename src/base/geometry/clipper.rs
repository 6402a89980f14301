//! Cuts a convex polygon down by half-planes, and keeps what is cut off.

use std::ops::Range;

use super::convex::{self, Sidedness};
use super::{Ramp, Vec2};

#[derive(Default)]
pub struct Clipper {
    /// What is left of the polygon.
    pub rest: Vec<Vec2>,
    /// Where the corners of each part that was cut off have been put.
    pub offcuts: Vec<Range<usize>>,
    spare: Vec<Vec2>,
}

impl Clipper {
    /// Keeps the part where `ramp` is positive, and says whether there is one. If so, any other part
    /// is added to `corners`.
    #[inline]
    pub fn trim(&mut self, ramp: Ramp, corners: &mut Vec<Vec2>) -> bool {
        match convex::side(&self.rest, ramp) {
            Sidedness::Negative => return false,
            Sidedness::Positive => {}
            Sidedness::Both => {
                let start = corners.len();
                self.spare.clear();
                convex::split(&self.rest, ramp, &mut self.spare, corners);
                self.offcuts.push(start..corners.len());
                std::mem::swap(&mut self.rest, &mut self.spare);
            }
        }
        true
    }

    pub fn middle(&self) -> Vec2 {
        self.rest.iter().sum::<Vec2>() / self.rest.len() as f64
    }
}
