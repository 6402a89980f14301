//! Dates and times as days since 1970-01-01 00:00, in the Gregorian calendar, with no time zones.

use std::fmt::Write;

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, map_res, opt, recognize, value, verify};
use nom::sequence::preceded;
use nom::{IResult, Parser};

pub const SECONDS_PER_DAY: f64 = 86_400.0;
/// Printing rounds to a millisecond, which is well above the rounding in any count of days.
const MILLISECONDS_PER_DAY: i64 = 86_400_000;
/// The calendar repeats every 400 years.
const DAYS_PER_ERA: i64 = 146_097;
/// From 0000-03-01 to day 0. In a year that starts in March, the leap day comes last.
const DAYS_BEFORE_EPOCH: i64 = 719_468;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// What a number counts. Where two meet, the greater holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dating {
    /// It is no date or time.
    #[default]
    None,
    /// Days since a midnight: a time of day with no date.
    Clock,
    /// Days since 1970-01-01.
    Calendar,
}

/// The number of a day. Months and days count from 1, and any beyond the usual ones run on into
/// the next year or month, or back into the last.
pub fn day_number(year: i64, month: i64, day: i64) -> i64 {
    let months = 12 * year + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    365 * year + leap_days + days_from_march(month) + day - 1 - DAYS_BEFORE_EPOCH
}

/// From March on, the months' lengths repeat in fives of 153 days.
fn days_from_march(months: i64) -> i64 {
    (153 * months + 2) / 5
}

/// A count of days as a calendar and a clock show it, to the nearest millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub year: i64,
    /// These three count from 1, and the week starts on Monday.
    pub month: i64,
    pub day: i64,
    pub weekday: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
    pub millisecond: i64,
}

impl Moment {
    pub fn of(days: f64) -> Self {
        let total = (days * MILLISECONDS_PER_DAY as f64).round() as i64;
        let (number, time) =
            (total.div_euclid(MILLISECONDS_PER_DAY), total.rem_euclid(MILLISECONDS_PER_DAY));
        // A year of average length is never more than two days out.
        let guess = (400 * (number + DAYS_BEFORE_EPOCH + 2)).div_euclid(DAYS_PER_ERA);
        let year = guess - i64::from(day_number(guess, 3, 1) > number);
        let in_year = number - day_number(year, 3, 1);
        let months = (5 * in_year + 2) / 153;
        Self {
            year: year + (months + 2) / 12,
            month: (months + 2) % 12 + 1,
            day: in_year - days_from_march(months) + 1,
            weekday: (number + 3).rem_euclid(7) + 1,
            hour: time / 3_600_000,
            minute: time / 60_000 % 60,
            second: time / 1000 % 60,
            millisecond: time % 1000,
        }
    }

    pub fn day_of_year(&self) -> i64 {
        day_number(self.year, self.month, self.day) - day_number(self.year, 1, 0)
    }

    /// Fills in the codes of C's `strftime`, in English. `%-d` and its like have no leading zero,
    /// and `%f` is milliseconds. The error is a code that it does not know.
    pub fn format(&self, pattern: &str) -> Result<String, String> {
        let (mut text, mut rest) = (String::new(), pattern);
        while let Some((before, after)) = rest.split_once('%') {
            text.push_str(before);
            let mut letters = after.strip_prefix('-').unwrap_or(after).chars();
            let (is_padded, code) = (!after.starts_with('-'), letters.next());
            rest = letters.as_str();
            let (month, weekday) =
                (MONTHS[self.month as usize - 1], WEEKDAYS[self.weekday as usize - 1]);
            let number = |value, width| {
                format!("{value:0width$}", width = if is_padded { width } else { 0 })
            };
            text += &match code {
                Some('Y') => number(self.year, 4),
                Some('y') => number(self.year.rem_euclid(100), 2),
                Some('m') => number(self.month, 2),
                Some('d') => number(self.day, 2),
                Some('j') => number(self.day_of_year(), 3),
                Some('H') => number(self.hour, 2),
                Some('I') => number((self.hour + 11) % 12 + 1, 2),
                Some('M') => number(self.minute, 2),
                Some('S') => number(self.second, 2),
                Some('f') => number(self.millisecond, 3),
                Some('p') => if self.hour < 12 { "AM" } else { "PM" }.into(),
                Some('B') => month.into(),
                Some('b') => month[..3].into(),
                Some('A') => weekday.into(),
                Some('a') => weekday[..3].into(),
                Some('%') => "%".into(),
                _ => return Err(format!("%{}", &after[..after.len() - rest.len()])),
            };
        }
        Ok(text + rest)
    }
}

/// In ISO 8601's order, leaving off the smaller parts that are zero.
pub fn shown(days: f64, dating: Dating) -> String {
    let Moment { year, month, day, hour, minute, second, millisecond, .. } = Moment::of(days);
    let mut text = String::new();
    if dating == Dating::Calendar {
        _ = write!(text, "{year:04}-{month:02}-{day:02}");
        if [hour, minute, second, millisecond] == [0; 4] {
            return text;
        }
        text.push(' ');
    }
    _ = write!(text, "{hour:02}:{minute:02}");
    _ = match (second, millisecond) {
        (0, 0) => Ok(()),
        (_, 0) => write!(text, ":{second:02}"),
        _ => write!(text, ":{second:02}.{millisecond:03}"),
    };
    text
}

/// Reads `2024-03-01`, `2024/3/1`, `2024-03`, `14:30:05.2`, or a date and a time with `T` or a
/// space between them. A date and time with an offset, such as `+01:00`, is taken to UTC.
pub fn parse(text: &str) -> Option<(f64, Dating)> {
    let time_of_date =
        preceded(one_of("Tt "), (clock, opt(zone))).map(|(at, zone)| at - zone.unwrap_or(0.0));
    let dated = (date, opt(time_of_date)).map(|(day, seconds)| {
        (day as f64 + seconds.unwrap_or(0.0) / SECONDS_PER_DAY, Dating::Calendar)
    });
    let timed = clock.map(|seconds| (seconds / SECONDS_PER_DAY, Dating::Clock));
    let whole_month = (digits(4, 4), char('-'), verify(digits(2, 2), |it| (1..=12).contains(it)))
        .map(|(year, _, month)| (day_number(year, month, 1) as f64, Dating::Calendar));
    all_consuming(alt((dated, timed, whole_month))).parse(text).ok().map(|parsed| parsed.1)
}

fn digits(least: usize, most: usize) -> impl Fn(&str) -> IResult<&str, i64> {
    move |text| {
        map_res(take_while_m_n(least, most, |c: char| c.is_ascii_digit()), str::parse).parse(text)
    }
}

fn date(text: &str) -> IResult<&str, i64> {
    let parts = (digits(4, 4), one_of("-/"), digits(1, 2), one_of("-/"), digits(1, 2));
    let exists = |&(year, first, month, second, day): &(i64, char, i64, char, i64)| {
        let length = day_number(year, month + 1, 1) - day_number(year, month, 1);
        first == second && (1..=12).contains(&month) && (1..=length).contains(&day)
    };
    verify(parts, exists).map(|(year, _, month, _, day)| day_number(year, month, day)).parse(text)
}

/// In seconds. `24:00` ends a day, and a leap second is the 60th.
fn clock(text: &str) -> IResult<&str, f64> {
    let seconds = recognize((digits(2, 2), opt((one_of(".,"), digit1))));
    let seconds =
        map_res(seconds, |it: &str| it.parse().or_else(|_| it.replace(',', ".").parse::<f64>()));
    let minutes = preceded(char(':'), verify(digits(2, 2), |&it| it < 60));
    let parts = (digits(1, 2), minutes, opt(preceded(char(':'), verify(seconds, |&it| it < 61.0))));
    let total = parts.map(|(hours, minutes, seconds)| {
        (3600 * hours + 60 * minutes) as f64 + seconds.unwrap_or(0.0)
    });
    verify(total, |&it| it <= SECONDS_PER_DAY + 1.0).parse(text)
}

/// In seconds ahead of UTC.
fn zone(text: &str) -> IResult<&str, f64> {
    let offset = (one_of("+-"), digits(2, 2), opt(preceded(opt(char(':')), digits(2, 2))));
    let offset = offset.map(|(sign, hours, minutes)| {
        (3600 * hours + 60 * minutes.unwrap_or(0)) as f64 * if sign == '-' { -1.0 } else { 1.0 }
    });
    let utc = alt((recognize(one_of("Zz")), nom::bytes::complete::tag("UTC")));
    preceded(opt(char(' ')), alt((value(0.0, utc), offset))).parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_numbered_as_a_walk_through_the_calendar_counts_them() {
        // 1600-01-01 was a Saturday, 135,140 days before 1970.
        let (mut number, mut weekday) = (-135_140, 6);
        for year in 1600..2410 {
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            let lengths = [31, 28 + i64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
            for (month, length) in (1..).zip(lengths) {
                for day in 1..=length {
                    assert_eq!(day_number(year, month, day), number);
                    let it = Moment::of(number as f64 + 0.75);
                    assert_eq!(
                        [it.year, it.month, it.day, it.weekday, it.hour],
                        [year, month, day, weekday, 18]
                    );
                    (number, weekday) = (number + 1, weekday % 7 + 1);
                }
            }
        }
        assert_eq!(day_number(2023, 14, 0), day_number(2024, 1, 31));
    }

    #[test]
    fn what_is_read_is_shown_again() {
        for (text, again) in [
            ("2024-02-29", "2024-02-29"),
            ("2024/3/1", "2024-03-01"),
            ("2024-03", "2024-03-01"),
            ("0001-01-01", "0001-01-01"),
            ("1969-12-31T23:59:59", "1969-12-31 23:59:59"),
            ("2024-03-01 9:05", "2024-03-01 09:05"),
            ("2024-03-01T00:30:00.250+01:00", "2024-02-29 23:30:00.250"),
            ("2024-03-01 12:00:00 -0330", "2024-03-01 15:30"),
            ("2024-03-01T12:00:00,5Z", "2024-03-01 12:00:00.500"),
            ("2024-03-01 24:00 UTC", "2024-03-02"),
            ("14:30", "14:30"),
        ] {
            let (days, dating) = parse(text).unwrap_or_else(|| panic!("{text}"));
            assert_eq!(shown(days, dating), again);
        }
        for text in ["2023-02-29", "2024-13", "2024-03/01", "1/3/2024", "25:00", "1:2", "2024", ""]
        {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_pattern_is_filled_in() {
        let moment = Moment::of(parse("2024-03-01 15:04:05").unwrap().0);
        assert_eq!(moment.format("%a %-d %b %y, %-I %p").unwrap(), "Fri 1 Mar 24, 3 PM");
        assert_eq!(moment.format("%j %H:%M:%S 9%%").unwrap(), "061 15:04:05 9%");
        assert_eq!(moment.format("%-é!"), Err("%-é".into()));
    }
}
