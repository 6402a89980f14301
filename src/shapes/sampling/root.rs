//! Finds where a function stops being negative.

/// As a share of the interval.
const PRECISION: f64 = 1e-9;
/// A smooth function takes fewer steps than this. After them, every other step is a halving.
const QUICK_STEPS: usize = 8;
const MOST_STEPS: usize = 80;
/// A function that comes no nearer to zero than this share of its rise has jumped over it.
const JUMP: f64 = 1e-3;

pub struct Root {
    pub at: f64,
    /// The function passes through zero there, rather than jumping or ending.
    pub is_zero: bool,
}

/// `function` is `inside`, which is negative, at 0. At 1 it is `outside`, which is not, and may be
/// no number. This is false position, with the weights of Anderson and Björck.
pub fn root(function: impl Fn(f64) -> f64, inside: f64, outside: f64) -> Root {
    if outside == 0.0 {
        return Root { at: 1.0, is_zero: true };
    }
    let rise = outside.max(0.0) - inside;
    let negligible = PRECISION * outside.min(-inside);
    let (mut ends, mut weights, mut nearest) = ([0.0, 1.0], [inside, outside], [inside, outside]);
    let mut last_side = None;
    for step in 0..MOST_STEPS {
        let [low, high] = ends;
        let secant = low + (high - low) * (weights[0] / (weights[0] - weights[1]));
        let is_trusted = low < secant && secant < high && (step < QUICK_STEPS || step % 2 == 0);
        let at = if is_trusted { secant } else { low.midpoint(high) };
        let value = function(at);
        if value.abs() <= negligible {
            return Root { at, is_zero: true };
        }
        let side = if value < 0.0 { 0 } else { 1 };
        if last_side.replace(side) == Some(side) {
            let gain = 1.0 - value / weights[side];
            weights[1 - side] *= if gain > 0.0 { gain } else { 0.5 };
        }
        (ends[side], weights[side], nearest[side]) = (at, value, value);
        if ends[1] - ends[0] < PRECISION {
            break;
        }
    }
    let jumps = nearest[1] > JUMP * rise;
    Root { at: ends[0], is_zero: -nearest[0] < JUMP * rise && !jumps }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zeros_are_told_from_poles_jumps_and_ends() {
        type Function = fn(f64) -> f64;
        let cases: [(Function, bool); 8] = [
            (|t| t * t - 0.09, true),
            (|t| libm::pow(t - 0.3, 3.0), true),
            (|t| libm::exp(60.0 * (t - 0.3)) - 1.0, true),
            (|t| 1.0 / (t - 0.3), false),
            (|t| (t - 0.3).signum(), false),
            (|t| if t < 0.3 { -1e-4 } else { 1.0 }, false),
            (|t| -(0.3 - t).sqrt(), true),
            (|t| -1.0 - (0.3 - t).sqrt(), false),
        ];
        for (function, is_zero) in cases {
            let found = root(function, function(0.0), function(1.0));
            assert!((found.at - 0.3).abs() < 1e-3, "{}", found.at);
            assert_eq!(found.is_zero, is_zero);
        }
    }
}
