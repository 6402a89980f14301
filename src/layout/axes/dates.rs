//! The ticks of an axis of dates or times, whose values are days.

use crate::base::calendar::{Dating, Moment, SECONDS_PER_DAY, day_number};
use crate::base::round_numbers::{multiples, round_step};

const DAYS_PER_YEAR: f64 = 365.2425;
const DAYS_PER_MONTH: f64 = DAYS_PER_YEAR / 12.0;
/// Half of the millisecond that times are rounded to.
const ROUNDING: f64 = 0.0005 / SECONDS_PER_DAY;
/// Past about a million years, days are better read as plain numbers.
const FARTHEST: f64 = 4e8;

/// The steps that divide a day evenly, from a second to twelve hours.
#[rustfmt::skip]
const SECONDS: [f64; 17] = [
    1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0,
    3600.0, 7200.0, 10_800.0, 21_600.0, 43_200.0,
];
const DAYS: [i64; 4] = [1, 2, 7, 14];
const MONTHS: [i64; 5] = [1, 2, 3, 4, 6];

#[derive(Clone, Copy)]
enum Step {
    Seconds(f64),
    /// Counted from the first of each month.
    Days(i64),
    Months(i64),
}

impl Step {
    fn days(self) -> f64 {
        match self {
            Self::Seconds(seconds) => seconds / SECONDS_PER_DAY,
            Self::Days(days) => days as f64,
            Self::Months(months) => months as f64 * DAYS_PER_MONTH,
        }
    }

    fn values(self, low: f64, high: f64) -> Vec<f64> {
        let month_of = |days: f64| (12 * Moment::of(days).year + Moment::of(days).month - 1) as f64;
        let months = |step: i64| multiples(step as f64, month_of(low) - 0.5, month_of(high) + 0.5);
        let first_of = |month: f64| day_number(0, month as i64 + 1, 1);
        let mut values: Vec<f64> = match self {
            Self::Seconds(_) => return multiples(self.days(), low, high).collect(),
            Self::Days(step) => {
                // The last of a month is left out if it would crowd the first of the next.
                let end = |month: f64| first_of(month + 1.0) - step * 2 / 3;
                let days = |month: f64| (first_of(month)..end(month)).step_by(step as usize);
                months(1).flat_map(days).map(|day| day as f64).collect()
            }
            Self::Months(step) => months(step).map(|month| first_of(month) as f64).collect(),
        };
        values.retain(|value| (low - ROUNDING..=high + ROUNDING).contains(value));
        values
    }
}

/// Whether a calendar and a clock can label this range.
pub fn can_label(low: f64, high: f64) -> bool {
    low.abs().max(high.abs()) < FARTHEST && high - low > 8.0 * ROUNDING
}

/// Two round moments or more, dividing `low..high` into `parts` at most if that is possible.
pub fn round(low: f64, high: f64, parts: f64, dating: Dating) -> Vec<f64> {
    let least = (high - low) / parts;
    let fractions = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5];
    let mut steps: Vec<_> = fractions.into_iter().chain(SECONDS).map(Step::Seconds).collect();
    let rounds =
        |unit: f64| [10.0, 4.0, 2.0, 1.0].map(|part| round_step((least / unit / part).max(1.0)));
    if dating == Dating::Calendar {
        steps.extend(DAYS.map(Step::Days).into_iter().chain(MONTHS.map(Step::Months)));
        steps.extend(rounds(DAYS_PER_YEAR).map(|years| Step::Months(12 * years as i64)));
    } else {
        steps.extend(rounds(1.0).map(|days| Step::Seconds(days * SECONDS_PER_DAY)));
    }
    // Months differ in length, so a step that is a little short still fits.
    let fitting = steps.iter().position(|step| step.days() >= 0.97 * least);
    let steps = steps[..=fitting.unwrap_or(steps.len() - 1)].iter().rev();
    steps.map(|step| step.values(low, high)).find(|values| values.len() >= 2).unwrap_or_default()
}

/// For each value, the finest parts of the calendar that tell them apart, and the coarser ones,
/// which need saying only where they change.
pub fn labels(values: &[f64], dating: Dating) -> Vec<(String, String)> {
    let moments: Vec<_> = values.iter().map(|&days| Moment::of(days)).collect();
    let any = |differs: fn(&Moment) -> bool| moments.iter().any(differs);
    let day = if dating == Dating::Calendar { "%-d %b %Y" } else { "" };
    let (own, period) = match () {
        () if any(|it| it.millisecond != 0) => ("%H:%M:%S.%f", day),
        () if any(|it| it.second != 0) => ("%H:%M:%S", day),
        () if any(|it| it.minute != 0 || it.hour != 0) || day.is_empty() => ("%H:%M", day),
        () if any(|it| it.day != 1) => ("%-d %b", "%Y"),
        () if any(|it| it.month != 1) => ("%b", "%Y"),
        () => ("%-Y", ""),
    };
    let fill = |moment: &Moment, pattern| moment.format(pattern).unwrap_or_default();
    let mut labels: Vec<_> = moments.iter().map(|it| (fill(it, own), fill(it, period))).collect();
    // A clock with no calendar counts on past midnight, as a duration does.
    for ((label, _), &days) in labels.iter_mut().zip(values).filter(|_| day.is_empty()) {
        let hours = ((days.abs() + ROUNDING) * 24.0).floor();
        let sign = if days < -ROUNDING { "−" } else { "" };
        *label = format!("{sign}{hours:02}{}", fill(&Moment::of(days.abs()), &own[2..]));
    }
    let ends_in_zero = |(label, _): &(String, String)| label.ends_with('0');
    while own.ends_with("%f") && labels.iter().all(ends_in_zero) {
        labels.iter_mut().for_each(|(label, _)| _ = label.pop());
    }
    labels
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::base::calendar::parse;

    fn read(from: &str, to: &str) -> String {
        let ((low, dating), (high, _)) = (parse(from).unwrap(), parse(to).unwrap());
        let labels = labels(&round(low, high, 5.0, dating), dating);
        let own: Vec<_> = labels.iter().map(|label| label.0.as_str()).collect();
        format!("{} | {}", own.join(", "), labels[0].1)
    }

    #[test]
    fn ticks_fall_on_the_calendar() {
        assert_eq!(read("1987-06-01", "2024-01-01"), "1990, 2000, 2010, 2020 | ");
        assert_eq!(read("2024-01-01", "2024-12-31"), "Jan, Apr, Jul, Oct | 2024");
        assert_eq!(read("2024-02-10", "2024-03-10"), "15 Feb, 22 Feb, 1 Mar, 8 Mar | 2024");
        assert_eq!(read("1969-12-30", "1970-01-02"), "30 Dec, 31 Dec, 1 Jan, 2 Jan | 1969");
    }

    #[test]
    fn ticks_fall_on_the_clock() {
        assert_eq!(
            read("2024-03-01 17:00", "2024-03-02 07:00"),
            "18:00, 21:00, 00:00, 03:00, 06:00 | 1 Mar 2024"
        );
        assert_eq!(read("00:00", "24:00"), "00:00, 06:00, 12:00, 18:00, 24:00 | ");
        assert_eq!(read("09:00:10", "09:01:10"), "09:00:15, 09:00:30, 09:00:45, 09:01:00 | ");
        assert_eq!(read("09:00:00", "09:00:00.5").split(", ").nth(1), Some("09:00:00.1"));
    }
}
