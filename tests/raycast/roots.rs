//! Zeros of functions of one number.

/// A number, with the function's value there.
pub type Sample = (f64, f64);

/// The zero between two samples of which just one is positive, by the Illinois method.
pub fn between(function: impl Fn(f64) -> f64, mut old: Sample, mut new: Sample) -> f64 {
    for _ in 0..60 {
        if new.1 == 0.0 {
            break;
        }
        let step = new.1 * (old.0 - new.0) / (new.1 - old.1);
        if step.abs() < 1e-13 {
            break;
        }
        let next = (new.0 + step, function(new.0 + step));
        old = if (next.1 > 0.0) == (new.1 > 0.0) { (old.0, old.1 / 2.0) } else { new };
        new = next;
    }
    new.0
}

/// Both zeros of a quadratic, which is sampled near `center`.
pub fn of_quadratic(function: impl Fn(f64) -> f64, center: f64, found: impl FnMut(f64)) {
    let [before, c, after] = [-1.0, 0.0, 1.0].map(|step| function(center + step));
    let (a, b) = ((after + before) / 2.0 - c, (after - before) / 2.0);
    let q = -(b + (b * b - 4.0 * a * c).sqrt().copysign(b)) / 2.0;
    [q / a, c / q].into_iter().filter(|t| t.is_finite()).map(|t| center + t).for_each(found);
}

/// The zeros in a range, even two within one step, of a function that turns at most once a step.
pub fn march(
    function: impl Fn(f64) -> f64,
    [start, end]: [f64; 2],
    step: f64,
    mut found: impl FnMut(f64),
) {
    let sample = |t: f64| (t, function(t));
    let (mut before, mut here) = (sample(start - step), sample(start));
    while here.0 < end + step {
        let after = sample(here.0 + step);
        if (here.1 > 0.0) != (after.1 > 0.0) {
            found(between(&function, here, after));
        } else if let Some(dip) = dip(&function, [before, here, after]) {
            [before, after].into_iter().for_each(|side| found(between(&function, side, dip)));
        }
        (before, here) = (here, after);
    }
}

/// A sample of the other sign, if the function dips through zero between three of one sign.
fn dip(function: impl Fn(f64) -> f64, samples: [Sample; 3]) -> Option<Sample> {
    let sign = if samples[1].1 > 0.0 { 1.0 } else { -1.0 };
    let [before, least, after] = samples.map(|sample| sample.1 * sign);
    // A parabola drops below its middle sample by at most an eighth of this second difference.
    (least < before && least <= after && least < before + after - 2.0 * least).then_some(())?;
    let ([mut low, mut middle, mut high], mut least) = (samples.map(|sample| sample.0), least);
    for _ in 0..24 {
        let wider = if middle - low > high - middle { low } else { high };
        let t = middle + 0.382 * (wider - middle);
        let value = function(t) * sign;
        if value < 0.0 {
            return Some((t, value * sign));
        }
        let dropped = if value < least { std::mem::replace(&mut middle, t) } else { t };
        *(if dropped < middle { &mut low } else { &mut high }) = dropped;
        least = least.min(value);
    }
    None
}
