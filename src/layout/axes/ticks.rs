//! Round tick values and their labels.

use std::f64::consts::PI;

use crate::base::Fault;
use crate::base::limits::PLOT_LINES;
use crate::base::round_numbers::{exponent, multiples, power_of_ten, round_step};
use crate::scene::Ticks;

/// A stated tick this share of the range past its end is on it, but for rounding.
pub const OVERRUN: f64 = 1e-9;
/// Keeps a whole number that rounding has left just short from being rounded down.
const NEARLY_WHOLE: f64 = 1e-6;
/// A label within this share of a step of its value shows it truly.
const TRUE_ENOUGH: f64 = 1e-4;
/// A value this near a fraction of π, in proportion, was written as one.
const PI_ROUNDING: f64 = 1e-12;
/// Any round step times this rounds up to the round step before it.
const NEXT_SMALLER: f64 = 0.39;

/// The ticks along one axis.
#[derive(Debug, Default, PartialEq)]
pub struct TickScale {
    /// Each value, rising, with its label's source.
    pub ticks: Vec<(f64, String)>,
    /// What the labels leave out, as TeX: a common factor, an offset, or both.
    pub note: Option<String>,
}

impl TickScale {
    /// The ticks within `low..high`. Automatic ones divide it into `parts` at most.
    pub fn new(ticks: &Ticks, low: f64, high: f64, parts: f64) -> Result<Self, Fault> {
        Ok(match *ticks {
            Ticks::None => Self::default(),
            Ticks::Auto => Self::round(low, high, parts),
            Ticks::Step(step) if (high - low) / step > f64::from(PLOT_LINES) => {
                return Err(Fault::new(format!(
                    "this step is past the limit of {PLOT_LINES} ticks on an axis"
                ))
                .hint("use a larger step, or `ticks=auto`"));
            }
            Ticks::Step(step) => Self::labelled(multiples(step, low, high).collect(), step),
            Ticks::List(ref values) => {
                let margin = (high - low) * OVERRUN;
                let mut values = values.clone();
                values.retain(|value| (low - margin..=high + margin).contains(value));
                let values = rising(values);
                let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
                let closest = gaps.fold(high - low, f64::min);
                Self::labelled(values, closest)
            }
        })
    }

    /// Two round ticks or more, dividing `low..high` into `parts` at most if that is possible.
    pub fn round(low: f64, high: f64, parts: f64) -> Self {
        let mut step = round_step((high - low) / parts);
        while multiples(step, low, high).count() < 2 && step > (high - low) / 4.0 {
            step = round_step(step * NEXT_SMALLER);
        }
        Self::labelled(multiples(step, low, high).collect(), step)
    }

    fn labelled(values: Vec<f64>, step: f64) -> Self {
        if let Some(labels) = in_terms_of_pi(&values) {
            return Self { ticks: values.into_iter().zip(labels).collect(), note: None };
        }
        let largest = |offset: f64| values.iter().fold(0.0, |most, v| (v - offset).abs().max(most));
        let factor_for = |offset: f64| {
            let most = Some(largest(offset)).filter(|&most| most > 0.0);
            most.map(exponent).filter(|power| !(-3..5).contains(power))
        };
        // Labels that need a note anyway take an offset sooner than plain ones, such as years.
        let most_steps = if factor_for(0.0).is_some() { 1e3 } else { 1e5 };
        let offset = match values[..] {
            [first, .., last]
                if largest(0.0) / step >= most_steps && largest(first) / step < 1e3 =>
            {
                let unit = power_of_ten(exponent(last - first) + 1);
                // The one round value that the ticks can hold, or else the one below them.
                (last / unit + NEARLY_WHOLE).floor() * unit
            }
            _ => 0.0,
        };
        let power = factor_for(offset).unwrap_or(0);
        let unit = power_of_ten(power);
        let shown: Vec<f64> = values.iter().map(|value| (value - offset) / unit).collect();
        let decimals = decimals_for(&shown, step / unit);
        let labels = shown.iter().map(|&value| decimal(value, decimals));
        let factor = (power != 0).then(|| format!(r"\times 10^{{{power}}}"));
        let shift = (offset != 0.0).then(|| signed_tex(offset, step));
        let note = [factor, shift].into_iter().flatten().reduce(|both, next| both + &next);
        Self { ticks: values.iter().copied().zip(labels).collect(), note }
    }
}

/// In order, and each once.
pub fn rising(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

/// The fewest decimals that show every value truly, or else tell them well apart.
fn decimals_for(values: &[f64], step: f64) -> usize {
    let most = (3 - exponent(step)).clamp(0, 15);
    let exact = |&decimals: &i32| {
        let unit = power_of_ten(-decimals);
        values
            .iter()
            .all(|value| (value - (value / unit).round() * unit).abs() < step * TRUE_ENOUGH)
    };
    (0..=most).find(exact).unwrap_or((most - 1).max(0)) as usize
}

fn decimal(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    match digits.bytes().all(|digit| matches!(digit, b'0' | b'.')) {
        true => "0".into(),
        false if value < 0.0 => format!("−{digits}"),
        false => digits,
    }
}

fn signed_tex(offset: f64, step: f64) -> String {
    let sign = if offset < 0.0 { '-' } else { '+' };
    let power = exponent(offset.abs());
    let unit = power_of_ten(power);
    let digits = |value: f64, step| decimal(value, decimals_for(&[value], step));
    let (plain, mantissa) = (digits(offset.abs(), step), digits(offset.abs() / unit, step / unit));
    match mantissa.as_str() {
        _ if plain.len() <= mantissa.len() + 5 => format!("{sign}{plain}"),
        "1" => format!("{sign}10^{{{power}}}"),
        _ => format!(r"{sign}{mantissa}\times 10^{{{power}}}"),
    }
}

/// Labels such as π/2, if every value is a simple fraction of π.
fn in_terms_of_pi(values: &[f64]) -> Option<Vec<String>> {
    let label = |&value: &f64| {
        let (over, under) = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0].into_iter().find_map(|under| {
            let over = value.abs() / PI * under;
            let whole = (over - over.round()).abs() <= PI_ROUNDING * over && over < 1000.0;
            whole.then_some((over.round(), under))
        })?;
        let sign = if value < 0.0 { "-" } else { "" };
        let count = if over == 1.0 { String::new() } else { over.to_string() };
        let divisor = if under == 1.0 { String::new() } else { format!("/{under}") };
        Some(if over == 0.0 { "0".into() } else { format!(r"${sign}{count}\pi{divisor}$") })
    };
    values.iter().map(label).collect()
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn read(ticks: Ticks, low: f64, high: f64) -> String {
        let scale = TickScale::new(&ticks, low, high, 5.0).unwrap();
        let labels = scale.ticks.into_iter().map(|(_, label)| label);
        labels.chain(scale.note).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn automatic_ticks_are_round() {
        assert_eq!(read(Ticks::Auto, -10.0, 10.0), "−10 −5 0 5 10");
        assert_eq!(read(Ticks::Auto, -0.22, 1.0), "0 0.5 1.0");
        assert_eq!(read(Ticks::Auto, 0.1, 0.3), "0.10 0.15 0.20 0.25 0.30");
        assert_eq!(read(Ticks::Auto, 2019.0, 2023.0), "2019 2020 2021 2022 2023");
    }

    #[test]
    fn extreme_ranges_share_a_factor_or_an_offset() {
        assert_eq!(read(Ticks::Auto, 0.0, 1e-6), r"0 0.2 0.4 0.6 0.8 1.0 \times 10^{-6}");
        assert_eq!(read(Ticks::Auto, 1e9, 2e9), r"1.0 1.2 1.4 1.6 1.8 2.0 \times 10^{9}");
        assert_eq!(read(Ticks::Auto, 1e9, 1e9 + 4.0), "0 1 2 3 4 +10^{9}");
        assert_eq!(read(Ticks::Auto, 1.0, 1.000004), r"0 1 2 3 4 \times 10^{-6}+1");
        assert_eq!(
            read(Ticks::Auto, 1.0 - 1e-9, 1.0 + 1e-9),
            r"−1.0 −0.5 0 0.5 1.0 \times 10^{-9}+1"
        );
    }

    #[test]
    fn stated_ticks_keep_their_values() {
        assert_eq!(read(Ticks::Step(0.25), 0.0, 0.8), "0 0.25 0.50 0.75");
        assert_eq!(read(Ticks::List(vec![3.0, 9.0, 0.5]), 0.0, 4.0), "0.5 3.0");
        assert_eq!(read(Ticks::Step(PI / 2.0), -2.0, 4.0), r"$-\pi/2$ 0 $\pi/2$ $\pi$");
        assert!(
            TickScale::new(&Ticks::Step(1e-9), 0.0, 1.0, 5.0)
                .unwrap_err()
                .message
                .contains("limit")
        );
    }
}
