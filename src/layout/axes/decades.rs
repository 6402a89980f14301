//! The ticks of a log axis. Its places are the logarithms of its values.

use super::TickScale;
use crate::base::round_numbers::{exponent, multiples, power_of_ten, round_step};

/// A decade of fewer pixels has no room to tell its minor ticks at 8 and 9 apart.
const SHORTEST_DIVIDED: f64 = 26.0;
/// The least pixels between minor ticks that stand for whole decades.
const MINOR_SPACING: f64 = 3.0;
/// An axis may be drawn longer than this many decades, but no number lies out there.
const FARTHEST: f64 = 308.0;
/// The powers of ten that read well written out.
const WRITTEN_OUT: std::ops::RangeInclusive<i32> = -3..=4;

/// The labelled ticks and the minor ones on `low..high`, which is `pixels` long. The labelled ones
/// divide it into about `parts` at most.
pub fn ticks(low: f64, high: f64, parts: f64, pixels: f64) -> (TickScale, Vec<f64>) {
    let decade = pixels / (high - low);
    let [low, high] = [low, high].map(|end| end.clamp(-FARTHEST, FARTHEST));
    if low >= high {
        return Default::default();
    }
    let within = |digits: &[f64]| -> Vec<f64> {
        let decades = multiples(1.0, low.floor(), high.ceil());
        let places =
            decades.flat_map(|power| digits.iter().map(move |&it| power + libm::log10(it)));
        let slack = 1e-9 * (high - low);
        places.filter(|place| (low - slack..=high + slack).contains(place)).collect()
    };
    let mut minor = match () {
        () if decade >= SHORTEST_DIVIDED => within(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]),
        () if decade >= MINOR_SPACING => within(&[1.0]),
        () => Vec::new(),
    };
    let scale = match (within(&[1.0]).len(), within(&[1.0, 2.0, 5.0])) {
        (2.., _) => powers(low, high, parts),
        (_, round) if round.len() >= 3 => written(round.into_iter().map(libm::exp10)),
        _ => {
            minor.clear();
            placed(TickScale::round(libm::exp10(low), libm::exp10(high), parts))
        }
    };
    minor.retain(|place| scale.ticks.iter().all(|tick| (tick.0 - place).abs() > 1e-6));
    (scale, minor)
}

/// Takes a scale's values to their places.
pub fn placed(mut scale: TickScale) -> TickScale {
    scale.ticks.retain(|tick| tick.0 > 0.0);
    scale.ticks.iter_mut().for_each(|tick| tick.0 = libm::log10(tick.0));
    scale
}

fn powers(low: f64, high: f64, parts: f64) -> TickScale {
    let count = multiples(1.0, low, high).count() as f64;
    let mut stride = round_step(((count - 1.0) / parts.ceil()).max(1.0));
    while stride > 1.0 && multiples(stride, low, high).count() < 2 {
        stride = (stride / 2.0).floor();
    }
    let tick = |power: f64| (power, format!("$10^{{{}}}$", power as i32));
    TickScale { ticks: multiples(stride, low, high).map(tick).collect(), note: None }
}

/// Ticks at these values, each with only the digits that it needs.
pub fn written(values: impl Iterator<Item = f64> + Clone) -> TickScale {
    let is_plain = values.clone().all(|value| WRITTEN_OUT.contains(&exponent(value)));
    let digits = |value: f64| crate::view::tidy::number(value, 5 - exponent(value));
    let label = |value: f64| {
        let power = exponent(value);
        match digits(value / power_of_ten(power)).as_str() {
            _ if is_plain => digits(value),
            "1" => format!("$10^{{{power}}}$"),
            mantissa => format!(r"${mantissa}{{\times}}10^{{{power}}}$"),
        }
    };
    placed(TickScale { ticks: values.map(|value| (value, label(value))).collect(), note: None })
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn read(low: f64, high: f64) -> (String, usize) {
        let (scale, minor) = ticks(libm::log10(low), libm::log10(high), 5.0, 200.0);
        let labels = scale.ticks.into_iter().map(|(_, label)| label);
        (labels.collect::<Vec<_>>().join(" "), minor.len())
    }

    #[test]
    fn ticks_are_powers_of_ten_with_digits_between() {
        assert_eq!(read(0.1, 30.0), ("$10^{-1}$ $10^{0}$ $10^{1}$".into(), 18));
    }

    #[test]
    fn many_decades_are_labelled_at_round_powers() {
        assert_eq!(read(1e-11, 1e6), ("$10^{-10}$ $10^{-5}$ $10^{0}$ $10^{5}$".into(), 14));
    }

    #[test]
    fn a_short_range_is_labelled_between_the_powers() {
        assert_eq!(read(1.5, 60.0), ("2 5 10 20 50".into(), 9));
        assert_eq!(read(20.0, 28.0), ("20 22 24 26 28".into(), 0));
        assert_eq!(read(4e6, 2e7).0, r"$5{\times}10^{6}$ $10^{7}$ $2{\times}10^{7}$");
    }
}
