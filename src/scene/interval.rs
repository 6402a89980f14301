use crate::base::Fault;

/// A range as it was written, which may rise or fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub start: f64,
    pub end: f64,
}

impl Interval {
    /// The value a fraction of the way along, exact at both ends.
    pub fn at(self, fraction: f64) -> f64 {
        self.start * (1.0 - fraction) + self.end * fraction
    }

    /// The lower and the upper end.
    pub fn ends(self) -> (f64, f64) {
        (self.start.min(self.end), self.start.max(self.end))
    }

    /// The rising range that holds both.
    pub fn union(self, other: Self) -> Self {
        let (ours, theirs) = (self.ends(), other.ends());
        Self { start: ours.0.min(theirs.0), end: ours.1.max(theirs.1) }
    }

    pub fn check_length(self) -> Result<(), Fault> {
        if self.start == self.end {
            return Err(Fault::new(format!("the range {0}..{0} has no length", self.start))
                .hint("give it two different ends"));
        }
        Ok(())
    }
}
