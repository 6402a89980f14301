//! The round values at which ticks, grid lines and contours fall.

/// A value this share short of a round one misses it only by rounding.
const NEARLY: f64 = 1e-6;
/// A multiple this share of a step past the end of a range still counts, as 0.3 does for 3 × 0.1.
const OVERRUN: f64 = 1e-4;
/// Keeps the logarithm of an exact power of ten from rounding down.
const LOG_ROUNDING: f64 = 1e-9;

/// The smallest of 1, 2 or 5 times a power of ten that is `least` or more.
pub fn round_step(least: f64) -> f64 {
    let unit = power_of_ten(exponent(least));
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * unit);
    steps.into_iter().find(|&step| step >= least * (1.0 - NEARLY)).unwrap_or(10.0 * unit)
}

/// The multiples of `step` from `low` to `high`, with those that miss an end only by rounding.
pub fn multiples(step: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    let slack = OVERRUN * ((high - low) / step).min(1.0);
    let (first, last) = ((low / step - slack).ceil(), (high / step + slack).floor());
    (0..(last - first + 1.0) as usize).map(move |index| (first + index as f64) * step)
}

pub fn exponent(value: f64) -> i32 {
    (libm::log10(value) + LOG_ROUNDING).floor() as i32
}

pub fn power_of_ten(exponent: i32) -> f64 {
    libm::pow(10.0, f64::from(exponent))
}

/// Whether two values differ by no more than rounding.
pub fn is_flat(low: f64, high: f64) -> bool {
    /// Some hundreds of units in the last place, which a chain of transforms can lose.
    const RELATIVE: f64 = 1e-13;
    high - low <= RELATIVE * low.abs().max(high.abs()) + NEGLIGIBLE
}

/// A length whose square would underflow.
pub const NEGLIGIBLE: f64 = 1e-150;
