//! Makes choices from a fuzzer's bytes, one byte each, so that a small mutation is a small change.

pub struct Dice<'a>(pub &'a [u8]);

impl Dice<'_> {
    /// Once the bytes have run out, this is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.split_off_first().map_or(0, |&byte| usize::from(byte) % bound)
    }

    /// Once the bytes have run out, this is false.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }
}
